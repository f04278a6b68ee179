//! Run-length encoding, the community's usual format, with Golly's `#CXRLE` line.

mod pasted;
mod runs;
mod short;
mod write;

use num_bigint::BigInt;
use parlor_base::{Error, Kind, Note, Result};
use parlor_pattern::Cells;
use parlor_pattern::rule::Rule;
use parlor_text::quote;

use self::pasted::Join;
pub use self::pasted::{before_closing_tag, header_within, unwrapped};
pub use self::runs::{Dialect, Runs};
pub use self::write::{checked_bounds, write, write_bits, write_states};
use super::draft::{self, Draft, after, big_number, number, words};
use super::input::{Input, Line};
use super::place::{self, Anchor};
use super::rule_text::{self, RuleText};

/// What a web page gives for a space.
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// How much of a line is searched for its header and its first cells.
const WINDOW: usize = 1 << 16;

#[derive(Default)]
struct Header {
    position: Option<(BigInt, BigInt)>,
    size: Option<(i64, i64)>,
    /// The rule's name, if it is one that an `@RULE` could define.
    rule_name: Option<Vec<u8>>,
}

/// Whether a line, with no blanks before it, is the `x = 3, y = 3, rule = B3/S23` of an RLE file.
pub fn is_header(text: &[u8]) -> bool {
    key(text).is_some()
}

/// Whether a line has both a header and cells.
pub fn is_joined(text: &[u8]) -> bool {
    header_within(text).is_some_and(|at| pasted::cells_within(&text[at..]).is_some())
}

/// The first letter of the key that `text` starts with, and what follows its `=`.
fn key(text: &[u8]) -> Option<(char, &[u8])> {
    ["x", "y", "rules", "rule"]
        .into_iter()
        .find_map(|name| Some((name.chars().next()?, past_blanks(after(text, name)?).strip_prefix(b"=")?)))
}

fn past_blanks(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.trim_ascii_start().strip_prefix(NO_BREAK_SPACE) {
        text = rest;
    }
    text.trim_ascii_start()
}

/// How much of a line is the counts and tags of two-state runs, from 0 to 1.
pub fn share_of_runs(text: &[u8]) -> f64 {
    let runs = text.iter().filter(|byte| byte.is_ascii_digit() || b"boxyzBOXYZ$! \t".contains(byte));
    runs.count() as f64 / text.len().max(1) as f64
}

/// Whether a line is all the counts and tags of many-state runs.
pub fn is_state_runs(text: &[u8]) -> bool {
    let is_tag = |(at, &byte): (usize, &u8)| match byte {
        b'p'..=b'y' => matches!(text.get(at + 1), Some(b'A'..=b'X')),
        _ => matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'.' | b'b' | b'o' | b'$'),
    };
    text.iter().enumerate().all(is_tag)
}

/// The rule in a header, unless it is spelled out.
fn rule_name(header: &[u8]) -> Option<&[u8]> {
    let value =
        (0..header.len().min(200)).find_map(|at| key(&header[at..]).filter(|(key, _)| *key == 'r'))?.1;
    let name = past_blanks(value).split(|byte| b":,".contains(byte)).next()?.trim_ascii();
    (!name.contains(&b'/') && !name.is_empty()).then_some(name)
}

/// Reads a file whose first `title_lines` lines are comments, or text to set aside.
pub fn read(input: &mut Input, draft: &mut Draft, title_lines: u64) -> Result<(Cells, Anchor)> {
    let mut header = Header::default();
    let mut runs = Runs::new(Dialect::Rle);
    while !input.skip_space()?.is_empty() {
        let (number, column) = input.place();
        let next = input.peek(WINDOW)?;
        let next = &next[..next.len().min(WINDOW)];
        let whole = Line::all(next, number).next().unwrap_or(Line { number, text: next });
        let text = unwrapped(whole.text);
        let wrapping = whole.text.len() - text.len();
        // What stands before a header on its line is a title, or comments that lost their line breaks.
        let may_hold_header = number == title_lines + 1 && (!text.starts_with(b"#") || is_joined(text));
        let title = (may_hold_header && !is_header(text)).then(|| header_within(text)).flatten();
        let is_cells = number > title_lines && !text.starts_with(b"#") && !is_header(text);
        runs.is_quoted |= whole.text[..wrapping].contains(&b'>');
        if wrapping > 0 {
            input.consume(wrapping);
        } else if let Some(length) = title {
            let starts = (1..length).filter(|&at| text[at - 1..].starts_with(b" #"));
            let mut start = 0;
            for end in starts.chain([length]) {
                let piece = text[start..end].trim_ascii_end();
                let marks =
                    piece.iter().rev().take_while(|byte| runs.is_quoted && b"> ".contains(byte)).count();
                header.take(Line { number, text: &piece[..piece.len() - marks] }, draft)?;
                start = end;
            }
            input.consume(length);
        } else if let Some(name) = rule_name(text).filter(|_| is_header(text) && header.rule_name.is_none()) {
            let name = header.rule_name.insert(name.into());
            draft.rule_text = RuleText::ahead(input, name)?;
        } else if let Some(join) = is_header(text).then(|| pasted::cells_within(text)).flatten() {
            let length =
                header.take_joined(whole, join, draft).map_err(|error| moved_right(error, column))?;
            input.consume(length);
            break;
        } else if is_cells {
            break;
        } else if let Some(line) = input.line()? {
            header.take(line, draft).map_err(|error| moved_right(error, column))?;
        }
    }
    draft.size = header.size;
    draft.sieve = header.size.and_then(|size| place::sieve_for(size, header.anchor(), draft));
    loop {
        match runs.read(input, draft)? {
            Some(b'!') => break input.consume(1),
            Some(_) => input.line()?.into_iter().for_each(|line| draft.describe_tagged(line)),
            None => break check_unfinished(&runs, &header, input, draft)?,
        }
    }
    read_trailer(input, draft, &header)?;
    Ok((runs.finish()?, header.anchor()))
}

/// For an error in the part of a line that starts at `column`.
fn moved_right(error: Error, column: u64) -> Error {
    let place = (error.line, error.column + column - 1);
    error.at(place.0, place.1)
}

/// A file with no `!` is whole only if its header says so.
fn check_unfinished(runs: &Runs, header: &Header, input: &Input, draft: &mut Draft) -> Result<()> {
    let line_is_whole = input.place().1 == 1;
    if header.size.is_some_and(|size| runs.has_filled(size, line_is_whole)) {
        draft.note(Note::new(
            0,
            "the closing '!' is missing; the cells reach the header's last row, so they were read",
        ));
        return Ok(());
    }
    let message = "the RLE ends before its closing '!', so it may be cut off; if it is whole, add the '!'";
    Err(input.locate(Error::input(message)))
}

/// Whatever follows the `!` is a comment, unless it is the pattern's rule or another pattern.
fn read_trailer(input: &mut Input, draft: &mut Draft, header: &Header) -> Result<()> {
    let has_own_rule = matches!(&draft.rule, Some(Rule::Tree(tree)) if tree.came_with_pattern);
    while !input.skip_space()?.is_empty()
        && let Some(line) = input.line()?
    {
        let is_in_rule = draft.rule_text.lines.contains(&line.number);
        let text = pasted::trailer(line.text);
        match (rule_text::name_on(text).filter(|_| !is_in_rule), &header.rule_name) {
            (Some(name), Some(own)) if name.eq_ignore_ascii_case(own) && draft.rule_text.lines.is_empty() => {
                let message = "the @RULE is too far from the header to be found in this much memory; \
                               put it in a .rule file of its own";
                return Err(line.locate(text, Error::new(Kind::Limit, message)));
            }
            (Some(name), _) => {
                let text =
                    format!("set aside the @RULE {}, which is not the header's; name it there", quote(name));
                draft.note(Note::new(line.number, text));
            }
            (None, _) => {}
        }
        match text {
            [] => {}
            _ if is_in_rule && has_own_rule => {}
            text @ [b'#', ..] => draft.describe_tagged(Line { text, ..line }),
            text if key(text).is_some_and(|(key, _)| key == 'x') => {
                draft.note(Note::new(line.number, "set aside a second pattern; put it in a file of its own"));
                break;
            }
            // A `!` in the middle of the cells must not pass for their end.
            text if text.ends_with(b"!") && text.contains(&b'$') && share_of_runs(text) == 1.0 => {
                let message = format!(
                    "set aside the cells after the first '!', {}; remove it to read them",
                    quote(text)
                );
                draft.note(Note::new(line.number, message));
                break;
            }
            text => draft.describe(line, b'C', text),
        }
    }
    Ok(())
}

impl Header {
    fn anchor(&self) -> Anchor {
        self.position.clone().map_or(Anchor::Free(self.size), |(x, y)| Anchor::At(x, y))
    }

    fn take(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        match line.text {
            [b'#', ..] => self.take_tagged(line, draft)?,
            [b'!', ..] => draft.describe_any(line),
            text if is_header(text) => self.take_size(line, draft)?,
            _ => draft.set_aside(line),
        }
        Ok(())
    }

    /// Takes a header that has cells after it, and returns its length.
    fn take_joined(&mut self, line: Line, join: Join, draft: &mut Draft) -> Result<usize> {
        let length = match join {
            Join::Spaced(length) => length,
            Join::Tight(length) => {
                let text = format!(
                    "took the header to end at {}; if not, break the line",
                    quote(&line.text[..length])
                );
                draft.note(Note::new(line.number, text));
                length
            }
            Join::Unclear(at) => {
                let message = "the cells are joined to the header's line; start a new line before them";
                return Err(line.error(&line.text[at..], message));
            }
        };
        self.take_size(Line { text: &line.text[..length], ..line }, draft).map(|()| length)
    }

    fn take_tagged(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        if let Some(fields) = after(line.text, "#CXRLE") {
            draft.b0_signs.may_be_old = true;
            return self.take_extension(line, fields, draft);
        }
        let (tag, rest) = line.text.split_at(line.text.len().min(2));
        let numbers: Vec<_> = words(rest).take(3).map(number).collect();
        let is_rule = || rest.contains(&b'/') || Rule::parse(&String::from_utf8_lossy(rest)).is_ok();
        match (tag, &numbers[..]) {
            (b"#P" | b"#R", &[Some(x), Some(y)]) => {
                self.position.get_or_insert((x.into(), y.into()));
            }
            (b"#r" | b"#R", [None]) if rest.starts_with(b" ") && (tag == b"#r" || is_rule()) => {
                draft.set_rule(line, rest)?;
            }
            (b"#r" | b"#R", [None]) if draft::is_rule(rest) => draft.set_rule(line, rest)?,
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
        let is_separator = |byte: &u8| b",; \t".contains(byte) || NO_BREAK_SPACE.contains(byte);

        let size = self.size.get_or_insert((0, 0));
        let (mut rest, mut unknown) = (line.text.trim_ascii(), None);
        while !rest.is_empty() {
            let (key, value) = key(rest).map_or((' ', rest), |(key, value)| (key, past_blanks(value)));
            if key == 'r' {
                // A rule may have commas of its own, so it ends at the last one before another `=`.
                let next = value.iter().position(|&byte| byte == b'=');
                let end = next.and_then(|next| value[..next].iter().rposition(|&byte| byte == b','));
                let (rule, more) = value.split_at(end.unwrap_or(value.len()));
                draft.set_rule(line, rule.strip_suffix(b",").unwrap_or(rule))?;
                rest = past_blanks(more.get(1..).unwrap_or(more));
                continue;
            }
            let word;
            (word, rest) = value.split_at(value.iter().position(is_separator).unwrap_or(value.len()));
            rest = &rest[rest.iter().take_while(|byte| is_separator(byte)).count()..];
            match key {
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
