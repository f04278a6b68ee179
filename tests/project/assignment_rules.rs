//! The assignment's rules for the C in `c/`. The checks read lines, so they rely on clang-format's layout,
//! which `make lint` also enforces.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{files_under, root};

const LONGEST_FUNCTION: usize = 40;
const DEEPEST_NESTING: usize = 4;

/// `source` with comments, literals' contents and preprocessor lines blanked, line for line.
fn code_of(source: &str) -> String {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("/*") => rest.find("*/").unwrap() + 2,
            '/' if rest.starts_with("//") => rest.find('\n').unwrap(),
            '#' => rest.match_indices('\n').find(|(at, _)| !rest[..*at].ends_with('\\')).unwrap().0,
            '"' | '\'' => literal_length(rest.as_bytes()),
            _ => 0,
        };
        match length {
            0 => code.push(first),
            _ => code.extend(rest[..length].matches('\n')),
        }
        rest = &rest[length.max(first.len_utf8())..];
    }
    code
}

fn literal_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// The text up to a `;` or a brace, with the statements that opened the blocks around it.
struct Statement {
    line: usize,
    text: String,
    within: Vec<String>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn has(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.contains(&word))
}

fn statements(code: &str) -> Vec<Statement> {
    let (mut all, mut within, mut text) = (Vec::new(), Vec::new(), String::new());
    let mut parentheses = 0;
    for (line, character) in
        code.lines().zip(1..).flat_map(|(text, line)| text.chars().chain([' ']).map(move |c| (line, c)))
    {
        parentheses += i32::from(character == '(') - i32::from(character == ')');
        text.push(character);
        if parentheses == 0 && matches!(character, ';' | '{' | '}') {
            let text = std::mem::take(&mut text).trim().to_owned();
            all.push(Statement { line, text: text.clone(), within: within.clone() });
            match character {
                '{' => within.push(text),
                '}' => drop(within.pop()),
                _ => {}
            }
        }
    }
    all
}

fn opens_function(text: &str) -> bool {
    text.ends_with(") {") && !text.contains('=')
}

/// Whether a statement makes a variable that outlives a call, other than a signal handler's flag.
fn is_global(statement: &Statement) -> bool {
    let declared = statement.text.split(['=', '(', '[']).next().unwrap();
    let is_function = statement.text[declared.len()..].starts_with('(');
    // After a closing brace comes only the name of what the braces described.
    let is_variable = words(declared).count() > 1 && !has(declared, &["typedef", "enum"]);
    let is_type = declared.starts_with("struct") && declared.ends_with('{');
    let is_constant = has(declared.rsplit('*').next().unwrap(), &["const"]);
    (statement.within.is_empty() || has(declared, &["static"]))
        && is_variable
        && !(is_function || is_type || is_constant || declared.contains("volatile sig_atomic_t"))
}

/// What one statement breaks, if anything.
fn statement_fault(statement: &Statement) -> Option<&'static str> {
    let Statement { text, within, .. } = statement;
    let depth =
        within.iter().filter(|opener| has(opener, &["if", "else", "for", "while", "do", "switch"])).count();
    let left = within.iter().rfind(|opener| has(opener, &["for", "while", "do", "switch"]));
    let leaves_loop = has(text, &["break"]) && !left.is_some_and(|opener| has(opener, &["switch"]));
    [
        (has(text, &["goto"]), "goto"),
        (has(text, &["system"]) && text.contains("system("), "system()"),
        (leaves_loop || has(text, &["continue"]), "a second way out of a loop"),
        (depth > DEEPEST_NESTING, "nested too deep"),
        (is_global(statement), "a global variable"),
    ]
    .into_iter()
    .find_map(|(broken, rule)| broken.then_some(rule))
}

/// The first `return` in a function's body that is neither its last statement nor in an opening check.
fn early_return(body: &[Statement]) -> Option<&Statement> {
    let is_check = |statement: &Statement| match &statement.within[1..] {
        [] => statement.text.starts_with("if ") || statement.text.starts_with("const "),
        [opener] => opener.starts_with("if "),
        _ => false,
    };
    let last =
        body.iter().rposition(|statement| statement.within.len() == 1 && has(&statement.text, &["return"]));
    let checks = body.iter().take_while(|statement| is_check(statement)).count();
    (checks..body.len()).find(|&at| Some(at) != last && has(&body[at].text, &["return"])).map(|at| &body[at])
}

/// Each broken rule, as "line: rule".
fn faults(source: &str) -> Vec<String> {
    let code = code_of(source);
    let all = statements(&code);
    let mut faults: Vec<_> =
        all.iter().filter_map(|each| Some((each.line, statement_fault(each)?))).collect();
    for function in
        all.chunk_by(|_, next| !next.within.is_empty()).filter(|item| opens_function(&item[0].text))
    {
        // A signature's later lines are indented.
        let before: Vec<_> = code.lines().take(function[0].line).collect();
        let first = 1 + before.iter().rposition(|line| !line.starts_with(' ')).unwrap();
        if function[function.len() - 1].line - first >= LONGEST_FUNCTION {
            faults.push((first, "a function of over 40 lines"));
        }
        faults.extend(early_return(&function[1..]).map(|statement| (statement.line, "a second return")));
    }
    faults.into_iter().map(|(line, rule)| format!("{line}: {rule}")).collect()
}

#[test]
fn the_c_keeps_the_assignments_rules() {
    let mut found = Vec::new();
    for path in files_under("c").iter().filter(|path| path.ends_with(".c") || path.ends_with(".h")) {
        let source = fs::read_to_string(root().join(path)).unwrap();
        found.extend(faults(&source).iter().map(|fault| format!("{path}:{fault}")));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn each_broken_rule_is_noticed() {
    let function = |body: &str| format!("int f(int a,\n      int b) {{\n{body}\n}}\n");
    for (source, fault) in [
        (function("goto end;"), "3: goto"),
        (function("system(\"clear\");"), "3: system()"),
        (function("switch (a) { case 1: while (b) { if (a) { break; } } }"), "3: a second way out of a loop"),
        (function("for (;;) { continue; }"), "3: a second way out of a loop"),
        (function("if (a) { if (a) { if (a) { if (a) { if (a) {\n} } } } }"), "4: nested too deep"),
        (function("static int calls = 0;"), "3: a global variable"),
        ("const char *name;\n".into(), "1: a global variable"),
        (function(&["a++;"; 38].join("\n")), "1: a function of over 40 lines"),
        (function("a++;\nif (a) { return 1; }\nreturn 0;"), "4: a second return"),
    ] {
        assert_eq!(faults(&source), [fault], "{source}");
    }
    for body in [
        &["a++;"; 37].join("\n"),
        "if (a == '}') { return 1; }\nputs(\"goto \\\" {\");  // goto\nreturn 0;",
        "while (a) { switch (b) { default: break; } }",
    ] {
        assert_eq!(faults(&function(body)), [""; 0], "{body}");
    }
}

/// A module is a source and its header. Each maps to the others that it includes.
type Includes = BTreeMap<String, BTreeSet<String>>;

/// The modules that lie on a cycle, or lead to one.
fn tangled(mut includes: Includes) -> Vec<String> {
    let is_leaf =
        |includes: &Includes, name: &String| !includes[name].iter().any(|to| includes.contains_key(to));
    while let Some(leaf) = includes.keys().find(|name| is_leaf(&includes, name)).cloned() {
        includes.remove(&leaf);
    }
    includes.into_keys().collect()
}

#[test]
fn no_modules_of_the_c_include_each_other_in_a_cycle() {
    let mut includes = Includes::new();
    for path in files_under("c") {
        let Some(module) = path[2..].strip_suffix(".c").or(path[2..].strip_suffix(".h")) else { continue };
        let source = fs::read_to_string(root().join(&path)).unwrap();
        let included = source.lines().filter_map(|line| line.strip_prefix("#include \"")?.split_once(".h\""));
        let others = included.map(|(name, _)| name.to_owned()).filter(|name| name != module);
        includes.entry(module.into()).or_default().extend(others);
    }
    assert_eq!(tangled(includes.clone()), [""; 0]);

    let used = includes["game_of_life"].iter().find(|name| includes.contains_key(*name)).unwrap().clone();
    includes.get_mut(&used).unwrap().insert("game_of_life".into());
    assert!(tangled(includes).contains(&used));
}
