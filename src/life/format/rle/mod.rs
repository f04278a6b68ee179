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
    /// The line of `x = 3, y = 3`, and its width and height.
    size: Option<(u64, (i64, i64))>,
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

/// Whether a line has only the counts and tags of two-state runs, up to any `!`.
pub fn is_runs(text: &[u8]) -> bool {
    let mut runs = text.iter().take_while(|&&byte| byte != b'!');
    runs.all(|byte| byte.is_ascii_digit() || b"boBO$ \t".contains(byte))
}

pub fn read(input: &mut Input, draft: &mut Draft, title_lines: u64) -> Result<(Cells, Anchor)> {
    let mut header = Header::default();
    while let Some(&first) = input.skip_blanks()?.first() {
        let is_title = input.line_number() <= title_lines;
        if !(b"#\n".contains(&first) || is_title || is_header(input.skip_blanks()?)) {
            break;
        }
        match input.line()? {
            Some(line) if first == b'#' => header.take_tagged(line, draft)?,
            Some(line) if is_header(line.text) => header.take_size(line, draft)?,
            Some(line) if first != b'\n' => draft.set_aside(line),
            _ => {}
        }
    }
    let mut runs = Runs::new(Dialect::Rle, draft);
    loop {
        match runs.read(input, draft)? {
            Some(b'!') => break input.consume(1),
            Some(_) => input.line()?.into_iter().for_each(|line| draft.describe_tagged(line)),
            None => {
                check_unfinished(&runs, &header, input, draft)?;
                break;
            }
        }
    }
    read_trailer(input, draft)?;
    let anchor = match header.position {
        Some((x, y)) => Anchor::At(x, y),
        None => Anchor::Free(header.size.map(|(_, size)| size)),
    };
    Ok((Cells::Flat(runs.finish()?), anchor))
}

/// A file with no `!` is whole only if its header says so.
fn check_unfinished(runs: &Runs, header: &Header, input: &Input, draft: &mut Draft) -> Result<()> {
    match header.size {
        Some((_, size)) if runs.has_filled(size) => {
            draft.note(0, "the closing '!' is missing; the cells fill the header's size, so they were read");
            Ok(())
        }
        _ => Err(input.locate(Error::input(
            "the RLE ends before its closing '!', so it may be cut off; if it is whole, add the '!'",
        ))),
    }
}

/// Whatever follows the `!` is a comment, unless it is another pattern.
fn read_trailer(input: &mut Input, draft: &mut Draft) -> Result<()> {
    while let Some(line) = input.line()? {
        match line.text.trim_ascii() {
            [] => {}
            [b'#', ..] => draft.describe_tagged(line),
            text if key(text).is_some_and(|(key, _)| key == 'x') => {
                draft.note(line.number, "set aside a second pattern; put it in a file of its own");
                break;
            }
            _ => draft.describe(line, b'C', line.text),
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
            (b"#r", [_]) if rest.starts_with(b" ") || rest.contains(&b'/') => draft.set_rule(line, rest)?,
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
            self.position = Some((big_number(line, x)?, big_number(line, y)?));
        }
        value("Gen").map_or(Ok(()), |generation| draft.set_generation(line, generation))
    }

    fn take_size(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        let mut size = self.size.map_or((0, 0), |(_, size)| size);
        let mut rest = line.text.trim_ascii();
        while let Some((key, value)) = key(rest) {
            let value = value.trim_ascii_start();
            if key == 'r' {
                draft.set_rule(line, value.strip_suffix(b",").unwrap_or(value))?;
                rest = &[];
                break;
            }
            let digits;
            (digits, rest) =
                value.split_at(value.iter().take_while(|byte| b"-0123456789".contains(byte)).count());
            *(if key == 'x' { &mut size.0 } else { &mut size.1 }) = number(digits).unwrap_or(0);
            rest = &rest[rest.iter().take_while(|byte| b",; \t".contains(byte)).count()..];
        }
        self.size = Some((line.number, size));
        if rest.is_empty() {
            return Ok(());
        }
        Err(line.error(
            rest,
            format!("{} has no place in an RLE header; write x = 3, y = 3, rule = B3/S23", quote(rest)),
        ))
    }
}
