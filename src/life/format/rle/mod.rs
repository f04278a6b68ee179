//! Run-length encoding, the community's usual format, with Golly's `#CXRLE` line.

mod runs;
mod write;

use num_bigint::BigInt;

pub use self::runs::{Dialect, Runs};
pub use self::write::write;
use super::draft::{Draft, after, big_number, number, words};
use super::input::{Input, Line};
use super::place::Anchor;
use crate::error::{Error, Result};
use crate::life::pattern::Cells;
use crate::text::quote;

#[derive(Default)]
struct Header {
    position: Option<(BigInt, BigInt)>,
    size: Option<(i64, i64)>,
}

/// Whether a line, with no blanks before it, is the `x = 3, y = 3, rule = B3/S23` of an RLE file.
pub fn is_header(text: &[u8]) -> bool {
    key(text).is_some()
}

/// The first letter of the key that `text` starts with, and what follows its `=`.
fn key(text: &[u8]) -> Option<(char, &[u8])> {
    ["x", "y", "rules", "rule"].into_iter().find_map(|name| {
        Some((name.chars().next()?, after(text, name)?.trim_ascii_start().strip_prefix(b"=")?))
    })
}

/// How much of a line is the counts and tags of two-state runs, from 0 to 1.
pub fn share_of_runs(text: &[u8]) -> f64 {
    let runs = text.iter().filter(|byte| byte.is_ascii_digit() || b"boxyBOXY$! \t".contains(byte));
    runs.count() as f64 / text.len().max(1) as f64
}

/// Reads a file whose first `title_lines` lines are comments, or text to set aside.
pub fn read(input: &mut Input, draft: &mut Draft, title_lines: u64) -> Result<(Cells, Anchor)> {
    let mut header = Header::default();
    loop {
        let next = input.skip_space()?;
        let precedes_cells = next.starts_with(b"#") || is_header(next);
        if !precedes_cells && input.place().0 > title_lines {
            break;
        }
        let Some(line) = input.line()? else { break };
        match line.text {
            [b'#', ..] => header.take_tagged(line, draft)?,
            [b'!', ..] => draft.describe_any(line),
            text if is_header(text) => header.take_size(line, draft)?,
            _ => draft.set_aside(line),
        }
    }
    let mut runs = Runs::new(Dialect::Rle);
    loop {
        match runs.read(input, draft)? {
            Some(b'!') => break input.consume(1),
            Some(_) => input.line()?.into_iter().for_each(|line| draft.describe_tagged(line)),
            None => break check_unfinished(&runs, &header, input, draft)?,
        }
    }
    read_trailer(input, draft)?;
    let anchor = header.position.map_or(Anchor::Free(header.size), |(x, y)| Anchor::At(x, y));
    Ok((Cells::Flat(runs.finish()?), anchor))
}

/// A file with no `!` is whole only if its header says so.
fn check_unfinished(runs: &Runs, header: &Header, input: &Input, draft: &mut Draft) -> Result<()> {
    let line_is_whole = input.place().1 == 1;
    if header.size.is_some_and(|size| runs.has_filled(size, line_is_whole)) {
        draft.note(0, "the closing '!' is missing; the cells reach the header's last row, so they were read");
        return Ok(());
    }
    let message = "the RLE ends before its closing '!', so it may be cut off; if it is whole, add the '!'";
    Err(input.locate(Error::input(message)))
}

/// Whatever follows the `!` is a comment, unless it is another pattern.
fn read_trailer(input: &mut Input, draft: &mut Draft) -> Result<()> {
    while !input.skip_space()?.is_empty()
        && let Some(line) = input.line()?
    {
        match line.text.trim_ascii() {
            [b'#', ..] => draft.describe_tagged(line),
            text if key(text).is_some_and(|(key, _)| key == 'x') => {
                draft.note(line.number, "set aside a second pattern; put it in a file of its own");
                break;
            }
            // A `!` in the middle of the cells must not pass for their end.
            text if text.ends_with(b"!") && text.contains(&b'$') && share_of_runs(text) == 1.0 => {
                let message = format!(
                    "set aside the cells after the first '!', {}; remove it to read them",
                    quote(text)
                );
                draft.note(line.number, message);
                break;
            }
            text => draft.describe(line, b'C', text),
        }
    }
    Ok(())
}

impl Header {
    fn take_tagged(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        if let Some(fields) = after(line.text, "#CXRLE") {
            return self.take_extension(line, fields, draft);
        }
        let (tag, rest) = line.text.split_at(line.text.len().min(2));
        let numbers: Vec<_> = words(rest).take(3).map(number).collect();
        match (tag, &numbers[..]) {
            (b"#P" | b"#R", &[Some(x), Some(y)]) => {
                self.position.get_or_insert((x.into(), y.into()));
            }
            (b"#r" | b"#R", [None]) if rest.starts_with(b" ") && (tag == b"#r" || rest.contains(&b'/')) => {
                draft.set_rule(line, rest)?;
            }
            _ => draft.describe_tagged(line),
        }
        Ok(())
    }

    /// `Pos=-3,5 Gen=40`.
    fn take_extension(&mut self, line: Line, fields: &[u8], draft: &mut Draft) -> Result<()> {
        let value = |name: &str| {
            let rest = (0..fields.len()).find_map(|at| after(&fields[at..], name))?;
            let rest = rest.trim_ascii_start().strip_prefix(b"=")?;
            rest.split(u8::is_ascii_alphabetic).next()
        };
        if let Some(place) = value("Pos") {
            let (x, y) = place.split_at(place.iter().position(|&byte| byte == b',').unwrap_or(place.len()));
            self.position = Some((big_number(line, x)?, big_number(line, y.get(1..).unwrap_or(y))?));
        }
        value("Gen").map_or(Ok(()), |generation| draft.set_generation(line, generation))
    }

    /// `x = 3, y = 3, rule = B3/S23`. The size is only a hint, so one that is no number is no error.
    fn take_size(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        let is_separator = |byte: &u8| b",; \t".contains(byte);
        let size = self.size.get_or_insert((0, 0));
        let (mut rest, mut unknown) = (line.text.trim_ascii(), None);
        while !rest.is_empty() {
            let (key, value) = key(rest).map_or((' ', rest), |(key, value)| (key, value.trim_ascii_start()));
            if key == 'r' {
                draft.set_rule(line, value.strip_suffix(b",").unwrap_or(value))?;
                break;
            }
            let word;
            (word, rest) = value.split_at(value.iter().position(is_separator).unwrap_or(value.len()));
            rest = &rest[rest.iter().take_while(|byte| is_separator(byte)).count()..];
            match key {
                _ if word.iter().any(|byte| b"$!".contains(byte)) => {
                    return Err(line.error(word, "the cells are on the header's line; start a new line here"));
                }
                'x' => size.0 = number(word).unwrap_or(0),
                'y' => size.1 = number(word).unwrap_or(0),
                // A rule with no `rule =` before it.
                _ if word.contains(&b'/') => return draft.set_rule(line, value),
                _ => unknown = unknown.or(Some(value)),
            }
        }
        unknown.into_iter().for_each(|text| draft.set_aside(Line { text, ..line }));
        Ok(())
    }
}
