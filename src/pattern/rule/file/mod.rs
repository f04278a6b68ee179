//! Golly's `.rule` files, and the `.table` and `.tree` files that came before them, which hold one section each.

mod compile;
mod matcher;
mod state_set;
mod symmetry;
mod table;
#[cfg(test)]
pub mod tests;
mod tree;

use parlor_base::{Error, Kind, Result};
use parlor_text::{quote, utf8_bytes};

pub use self::matcher::Matcher;
use super::colours::{Colour, gradient};
use super::{Rule, RuleTree};

const MAX_BYTES: usize = 64 << 20;

/// With `.rule`, this is the longest name that file systems take.
const MAX_NAME: usize = 250;

/// A line with its number, and without its comment.
type Line<'a> = (u64, &'a str);

/// Whether `text` can name a file without leaving its folder, or upsetting a terminal or a pattern's header.
pub fn is_name(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || c == ' ' || c.is_ascii_graphic() && !"/\\,:".contains(c);
    (1..=MAX_NAME).contains(&text.len()) && text.chars().all(is_plain) && !text.contains("..")
}

/// `bytes` are of NAME.rule, NAME.table or NAME.tree.
pub fn read(name: &str, bytes: &[u8]) -> Result<RuleTree> {
    let in_file = |extension: &str, error: Error| {
        // The place goes in the message, since the error's own line is kept for the pattern that named the rule.
        let line = if error.line == 0 { String::new() } else { format!(", line {}", error.line) };
        Error::new(error.kind, format!("in {}{line}: {error}", quote(format!("{name}.{extension}"))))
    };
    let text = text_of(bytes).map_err(|error| in_file("rule", error))?;
    let extension = bare_section(&text).map_or("rule".into(), |title| title[1..].to_lowercase());
    let tree =
        read_sections(name, &text, compile::FIRST_STEPS).map_err(|error| in_file(&extension, error))?;
    tree.ok_or_else(|| {
        in_file("rule", Error::input("there is no @TABLE or @TREE line; use a file that defines the rule"))
    })
}

impl Rule {
    /// The rule of a file that came with a pattern, unless it holds only colours or the like. An error's line is
    /// in `bytes`.
    pub fn from_pattern_file(name: &str, bytes: &[u8]) -> Result<Option<Self>> {
        if !is_name(name) {
            return Ok(None);
        }
        let tree = read_sections(name, &text_of(bytes)?, compile::FIRST_STEPS)?;
        Ok(tree.map(|tree| RuleTree { came_with_pattern: true, ..tree }.into()))
    }
}

/// With `\n` between its lines.
fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(Kind::Limit, format!("the file is over {} MiB; shorten it", MAX_BYTES >> 20)));
    }
    let mut bytes = utf8_bytes(bytes, bytes.len())?;
    // Descriptions come in any encoding, and only ASCII matters outside them.
    if str::from_utf8(&bytes).is_err() {
        bytes.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'?');
    }
    if bytes.contains(&b'\n') {
        bytes.retain(|&byte| byte != b'\r');
    }
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    Ok(String::from_utf8(bytes).unwrap_or_default())
}

fn lines_of(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    (1..).zip(uncommented).filter(|(_, line)| !line.is_empty())
}

/// The title of the section that an old `.table` or `.tree` file is.
fn bare_section(text: &str) -> Option<&'static str> {
    match lines_of(text).next()? {
        (_, line) if table::setting(line).is_some() => Some("@TABLE"),
        (_, line) if line.starts_with("num_") => Some("@TREE"),
        _ => None,
    }
}

/// `None` if no section defines the rule.
fn read_sections(name: &str, text: &str, steps: usize) -> Result<Option<RuleTree>> {
    let bare = bare_section(text);
    let lines = bare.map(|title| (1, title)).into_iter().chain(lines_of(text));
    // The first section with one of `titles`: its heading, and its lines.
    let section = |titles: &[&str]| {
        let mut rest = lines.clone();
        let heading = rest.find(|(_, line)| titles.iter().any(|title| line.eq_ignore_ascii_case(title)))?;
        Some((heading, rest.take_while(|(_, line)| !line.starts_with('@'))))
    };
    let Some(((line, title), body)) = section(&["@TABLE", "@TREE"]) else { return Ok(None) };
    let tree = if title.eq_ignore_ascii_case("@TREE") {
        tree::read(name, body)
    } else {
        table::read(body).and_then(|table| compile::compile(name, table, steps))
    };
    let mut tree = tree.map_err(|error| if error.line == 0 { error.at(line, 0) } else { error })?;
    for (_, line) in section(&["@COLORS"]).into_iter().flat_map(|(_, body)| body) {
        paint(&mut tree.colours, line);
    }
    Ok(Some(RuleTree { file: Some(as_rule_file(name, bare, text)?), ..tree }))
}

/// `text` under the one `@RULE` line that Golly will take for this name.
fn as_rule_file(name: &str, bare_section: Option<&str>, text: &str) -> Result<String> {
    let mut file = format!("@RULE {name}\n");
    file.try_reserve_exact(text.len() + 8)?;
    let others = text.trim_end().lines().filter(|line| !line.trim_start().starts_with("@RULE"));
    for line in bare_section.into_iter().chain(others) {
        // It is written out again, perhaps to a terminal.
        file.extend(line.chars().map(|each| if each.is_control() && each != '\t' { ' ' } else { each }));
        file.push('\n');
    }
    Ok(file)
}

/// As in Golly, what follows a number's digits is passed over.
fn leading_number(word: &str) -> Option<usize> {
    let word = word.strip_prefix('+').unwrap_or(word);
    word[..word.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// Takes a state and its colour, or the ends of a gradient. Like Golly, it passes over any other line.
fn paint(colours: &mut [Colour], line: &str) {
    let numbers: Vec<u8> = words(line).map_while(|word| word.parse().ok()).take(6).collect();
    match numbers[..] {
        [r, g, b, last_r, last_g, last_b] => {
            let shades = gradient([r, g, b], [last_r, last_g, last_b], colours.len() - 1);
            colours[1..].iter_mut().zip(shades).for_each(|(colour, shade)| *colour = shade);
        }
        [state, r, g, b, ..] if usize::from(state) < colours.len() => colours[usize::from(state)] = [r, g, b],
        _ => {}
    }
}

fn count_of_states(text: &str) -> Result<usize> {
    let states = leading_number(text).filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Error::input(format!("there are {} states; give from 2 to 256", quote(text))))
}
