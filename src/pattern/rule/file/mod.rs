//! Golly's `.rule` files.

mod compile;
mod state_set;
mod symmetry;
mod table;
#[cfg(test)]
pub mod tests;
mod tree;

use parlor_base::{Error, Kind, Result};
use parlor_text::{quote, utf8_bytes};

use super::RuleTree;
use super::colours::{Colour, gradient};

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

/// An error's place is in its message, since its own line is kept for the pattern that named the rule.
pub fn read(name: &str, bytes: &[u8]) -> Result<RuleTree> {
    read_sections(name, bytes).map_err(|error| {
        let line = if error.line == 0 { String::new() } else { format!(", line {}", error.line) };
        Error::new(error.kind, format!("in {}{line}: {error}", quote(format!("{name}.rule"))))
    })
}

fn read_sections(name: &str, bytes: &[u8]) -> Result<RuleTree> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(Kind::Limit, format!("the file is over {} MiB; shorten it", MAX_BYTES >> 20)));
    }
    let mut bytes = utf8_bytes(bytes, bytes.len())?;
    // Descriptions come in any encoding, and only ASCII matters outside them.
    if str::from_utf8(&bytes).is_err() {
        bytes.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'?');
    }
    let text = str::from_utf8(&bytes).unwrap_or_default();
    let end = if text.contains('\n') { '\n' } else { '\r' };
    let lines = (1..)
        .zip(text.split(end).map(|line| line.split('#').next().unwrap_or(line).trim()))
        .filter(|(_, line)| !line.is_empty());
    // The first section with one of `titles`: its heading, and its lines.
    let section = |titles: &[&str]| {
        let mut rest = lines.clone();
        let heading = rest.find(|(_, line)| titles.iter().any(|title| line.eq_ignore_ascii_case(title)))?;
        Some((heading, rest.take_while(|(_, line)| !line.starts_with('@'))))
    };
    let ((line, title), body) = section(&["@TABLE", "@TREE"])
        .ok_or_else(|| Error::input("there is no @TABLE or @TREE line; use a file that defines the rule"))?;
    let tree = if title.eq_ignore_ascii_case("@TREE") {
        tree::read(name, body)
    } else {
        table::read(body).and_then(|table| compile::compile(name, &table))
    };
    let mut tree = tree.map_err(|error| if error.line == 0 { error.at(line, 0) } else { error })?;
    for (_, line) in section(&["@COLORS"]).into_iter().flat_map(|(_, body)| body) {
        paint(&mut tree.colours, line);
    }
    Ok(tree)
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
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Error::input(format!("there are {} states; give from 2 to 256", quote(text))))
}
