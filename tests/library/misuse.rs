//! Every C function refuses NULL and out-of-range arguments, and takes the others, on a small stack. The calls are written
//! from the header, so a new function is covered as soon as it is declared.

use std::fs;

use crate::declarations::{Function, functions};
use crate::ranges::{ranges, samples};
use crate::support::{build_c_against, program, root, run, scratch};

/// One argument, as C: what makes it, its sound form, its other forms, and what frees it.
#[derive(Default)]
struct Argument {
    before: String,
    sound: String,
    /// Each with the `outcome` that is due, as C.
    others: Vec<(String, String)>,
    after: String,
}

/// The `others` are neither plainly right nor plainly wrong, and need only be survived.
fn value(sound: &str, others: &[&str]) -> Argument {
    Argument { sound: sound.into(), ..Argument::default() }.with("EITHER", others)
}

impl Argument {
    fn with(mut self, outcome: &str, others: &[&str]) -> Self {
        self.others.extend(others.iter().map(|other| (other.to_string(), outcome.into())));
        self
    }

    fn nullable(self, may_be_null: bool) -> Self {
        self.with(if may_be_null { "EITHER" } else { "REFUSAL" }, &["NULL"])
    }
}

fn number(function: &Function, kind: &str, name: &str, samples: &[i128]) -> Argument {
    let sound = match kind {
        "size_t" if ["index", "band", "stamp"].contains(&name) => "0",
        "size_t" | "uint64_t" => "2",
        _ => "1",
    };
    let ranges = ranges(function, name);
    samples.iter().fold(value(sound, &[]), |argument, number| {
        let [torus, plane] = ranges
            .each_ref()
            .map(|range| if range.contains(number) { acceptance(function) } else { "OUT_OF_RANGE" });
        argument.with(
            &format!("on_the_plane() ? {plane} : {torus}"),
            &[&format!("({kind}){}ULL", *number as u64)],
        )
    })
}

/// What a function reads from an array or callback, and the array's length.
fn input_of(function: &Function, kind: &str) -> (&'static str, &'static str) {
    match kind {
        _ if ["parlor_history_set_cells", "parlor_history_paint"].contains(&function.name.as_str())
            || function.name == "parlor_universe_set_cells" =>
        {
            ("(const int64_t[]){1, -20}", "2")
        }
        "const int64_t *" => ("(const int64_t[]){INT64_MAX, INT64_MAX, INT64_MIN}", "3"),
        "const uint8_t *" => ("(const uint8_t[16]){1}", "16"),
        "const wchar_t *" => ("L\"abc\"", "3"),
        _ if function.name.starts_with("parlor_universe") => ("GLIDER", "sizeof GLIDER - 1"),
        _ if function.name.starts_with("parlor_evening") => ("\"5 6 7\"", "5"),
        _ => ("LOG", "sizeof LOG - 1"),
    }
}

fn string(function: &Function, name: &str) -> Argument {
    let sound = match name {
        "board" => "8x8",
        "rule" => "B36/S23",
        "engine" => "auto",
        "symbol" => "O",
        "convention" => "golly",
        "format"
            if function.name.starts_with("parlor_yalda") || function.name.starts_with("parlor_evening") =>
        {
            "csv"
        }
        "format" if function.name == "parlor_search_write" => "json",
        "format" => "rle",
        "goal" => "still-life",
        "topic" => "goal",
        "name" if function.name == "parlor_search_set" => "max-population",
        "value" if function.name == "parlor_search_set" => "9",
        "name" if ["parlor_universe_from_name", "parlor_editor_hold"].contains(&function.name.as_str()) => {
            "block"
        }
        "name" if function.name == "parlor_cards_command" => "get_rounds",
        "name" if function.name == "parlor_yalda_results_add" => "Sara",
        "generation" | "generations" | "frame_step" => "3",
        "name" if function.name == "parlor_options_set_member" => "a.rle",
        "text" => "A glider",
        "path" => "a.rle",
        "key" => "kind",
        "id" | "root" | "origin" => "k_test",
        "symmetry" => "D8_1",
        "language" => "fa",
        "roster_columns" | "name_columns" | "answer_column" => "1",
        "time_column" => "none",
        _ => panic!("give a sound `{name}` for {}", function.name),
    };
    value(
        &format!("{sound:?}"),
        &["NULL", r#""""#, r#""\xff""#, r#""2^65536""#, r#""-99999999999999999999""#],
    )
}

fn is_length((kind, name): &(String, String)) -> bool {
    kind == "size_t" && ["capacity", "length", "count"].iter().any(|word| name.ends_with(word))
}

fn handle(kind: &str, name: &str) -> Argument {
    let object = kind.trim_start_matches("const ").trim_end_matches([' ', '*']);
    let is_output = kind.ends_with("**");
    let made = if is_output { "NULL".into() } else { format!("a_{object}()") };
    Argument {
        before: format!("{object} *{name} = {made};"),
        after: format!("{object}_free({name});"),
        ..value(&format!("{}{name}", if is_output { "&" } else { "" }), &[])
    }
    .nullable(kind == "const parlor_options *" || ["dead", "start", "like"].contains(&name))
}

fn argument(function: &Function, index: usize) -> Argument {
    const AREAS: &[&str] = &[
        "NULL",
        "&(parlor_area){0, 0, 0, INT64_MAX}",
        "&(parlor_area){0, 0, INT64_MAX, INT64_MAX}",
        "&(parlor_area){INT64_MAX, INT64_MIN, 4, 4}",
        "&(parlor_area){INT64_MIN, INT64_MAX, 4, 4}",
    ];
    let (kind, name) = &function.parameters[index];
    let has_length = function.parameters.get(index + 1).is_some_and(is_length);
    if let Some(samples) = samples(kind).filter(|_| !is_length(&function.parameters[index])) {
        return number(function, kind, name, samples);
    }
    match kind.as_str() {
        // A length past the end of its array would be a lie that no library can catch.
        _ if is_length(&function.parameters[index]) => match function.parameters[index - 1].0.as_str() {
            array if array.starts_with("const") => value(input_of(function, array).1, &["0", "1"]),
            _ => value("CAPACITY", &["0", "1"]),
        },
        "bool" => value("true", &["false"]),
        "double" if name == "density" => value("0.5", &[])
            .with(acceptance(function), &["0", "1"])
            .with("OUT_OF_RANGE", &["-1", "1.01", "INFINITY", "NAN"]),
        "double" => value("0.5", &[]).with("SUCCESS", &["0", "-1"]).with("REFUSAL", &["INFINITY", "NAN"]),
        "parlor_key" => value("PARLOR_KEY_POPULATION", &[]).with("REFUSAL", &["-1", "INT32_MAX"]),
        "parlor_edit" => value("PARLOR_EDIT_ADVANCE", &[]).with("REFUSAL", &["-1", "INT32_MAX"]),
        "parlor_editor_part" | "parlor_fact" | "parlor_paste_mode" | "parlor_symmetry" => {
            value(if function.name.ends_with("description") { "PARLOR_FACT_NAME" } else { "0" }, &[])
                .with("REFUSAL", &["-1", "INT32_MAX"])
        }
        "void *" if name.ends_with("context") => value("NULL", &[]),
        "parlor_error **" if name == "error" => {
            Argument { before: "parlor_error *error = NULL;".into(), ..value("&error", &["NULL"]) }
        }
        "parlor_likeness *" => value("&(parlor_likeness){0}", &["NULL"]),
        "parlor_area *" => value("&(parlor_area){0}", &["NULL"]),
        "const parlor_area *" => {
            value("&(parlor_area){0, 0, 4, 4}", AREAS).with("REFUSAL", &["&(parlor_area){0, 0, -1, -1}"])
        }
        _ if kind.ends_with("_fn") => Argument {
            before: format!("unread = {}; patience = 1 << 16;", input_of(function, kind).0),
            ..value(&format!("a_{kind}"), &[])
        }
        .nullable(["parlor_progress_fn", "parlor_rule_fn"].contains(&kind.as_str())),
        _ if kind.contains("parlor_") => handle(kind, name),
        _ if kind.starts_with("const") && has_length => {
            value(input_of(function, kind).0, &[]).nullable(false)
        }
        "const char *" => string(function, name),
        _ if kind.ends_with('*') => value("(void *)(int64_t[CAPACITY]){0}", &["NULL"]),
        _ => panic!("give sound and unsound values of `{kind}` for {}", function.name),
    }
}

/// A block of C that makes one call, with `values` as its arguments.
fn call(function: &Function, arguments: &[Argument], values: &[&str], expected: &str) -> String {
    let call = format!("{}({})", function.name, values.join(", "));
    let error = if values.contains(&"&error") { "&error" } else { "NULL" };
    let statement = match function.result.as_str() {
        "parlor_status" => format!("judge({call:?}, {expected}, {call}, {error}); (void)error;"),
        _ => format!("{call};"),
    };
    let before: String = arguments.iter().map(|argument| argument.before.as_str()).collect();
    let after: String = arguments.iter().map(|argument| argument.after.as_str()).collect();
    format!("{{ {before} {statement} {after} }}\n")
}

/// These succeed only on one kind of board, or with what another call wrote.
const DEPEND_ON_MORE: [&str; 16] = [
    "parlor_band_from_seed",
    "parlor_band_read",
    "parlor_band_copy_edges",
    "parlor_band_step_edges",
    "parlor_band_write_torus",
    "parlor_editor_extract",
    "parlor_report_emission",
    "parlor_report_integer",
    "parlor_search_add_catalyst",
    "parlor_search_merge",
    "parlor_search_read",
    "parlor_search_set_grid",
    "parlor_tally_from_patterns",
    "parlor_tally_from_root",
    "parlor_tally_read",
    "parlor_universe_from_soup",
];

fn acceptance(function: &Function) -> &'static str {
    if DEPEND_ON_MORE.iter().any(|start| function.name.starts_with(start)) { "EITHER" } else { "SUCCESS" }
}

/// A sound call, one with every argument zero, and one for each other form of each argument.
fn calls(function: &Function) -> String {
    if function.name.ends_with("_free") {
        return format!("{}(NULL);\n", function.name);
    }
    let arguments: Vec<_> = (0..function.parameters.len()).map(|index| argument(function, index)).collect();
    let sound: Vec<_> = arguments.iter().map(|argument| argument.sound.as_str()).collect();
    let mut calls = call(function, &arguments, &sound, acceptance(function));
    calls += &call(function, &arguments, &vec!["0"; sound.len()], "EITHER");
    for (index, argument) in arguments.iter().enumerate() {
        for (other, outcome) in &argument.others {
            let values = [&sound[..index], &[other.as_str()], &sound[index + 1..]].concat();
            calls += &call(function, &arguments, &values, outcome);
        }
    }
    calls
}

#[test]
fn every_function_refuses_null_and_out_of_range_arguments_and_takes_the_others() {
    let (mut source, mut main) =
        (format!("#include {:?}\n", root().join("tests/library/misuse.h")), String::new());
    for function in functions() {
        source += &format!("static void try_{}(void) {{\n{}}}\n", function.name, calls(&function));
        main += &format!("fputs(\"{0}\\n\", stderr); try_{0}();\n", function.name);
    }
    source += &format!("static void *try_all(void *named) {{\nboard = named;\n{main}return NULL;\n}}\n");
    source += "int main(int argc, char **argv) { return on_a_small_stack(try_all, argv[argc - 1]); }\n";
    let path = scratch().join("misuse.c");
    fs::write(&path, source).unwrap();
    let built = build_c_against("include", path);
    for board in ["12x12", "plane"] {
        let faults = run(program(&built).arg(board), "").ok();
        assert!(faults.is_empty(), "\n{faults}");
    }
}
