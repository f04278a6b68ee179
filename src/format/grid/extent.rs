//! Which lines of a file are the grid, and which are its title, its size or the prose below it.

use std::ops::Range;

use parlor_base::{Error, Result};
use parlor_text::{quote, table};

use super::alphabet::Alphabet;
use super::row::{GridRow, usual_length};
use crate::draft::Draft;
use crate::input::quote_first;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Cells,
    Blank,
    Comment,
    Other,
}

pub fn role(row: &GridRow, alphabet: &Alphabet) -> Role {
    let is_cells =
        row.kinds().iter().all(|&(kind, _)| alphabet.has(kind)) && !(alphabet.is_drawing && row.has_commas);
    match row.text.trim_ascii_start() {
        _ if row.is_blank() => Role::Blank,
        _ if is_cells => Role::Cells,
        [b'#', ..] if starts_with_error(row) => Role::Other,
        [b'#', ..] if row.length > 3 && alphabet.has('#') && is_mostly_cells(row, alphabet) => Role::Other,
        [b'#' | b'!', ..] | [b'/', b'/', ..] => Role::Comment,
        _ => Role::Other,
    }
}

/// A failed formula, such as `#N/A`, starts as a comment does.
fn starts_with_error(row: &GridRow) -> bool {
    let first = row.text.trim_ascii_start().split(|byte| b" \t,;".contains(byte)).next();
    first.and_then(|first| str::from_utf8(first).ok()).is_some_and(table::is_missing)
}

/// Whether at least half of a line is the grid's symbols, and the rest spells no word or is a small part of a
/// line that has both of them.
fn is_mostly_cells(row: &GridRow, alphabet: &Alphabet) -> bool {
    let strays = row.symbols().filter(|&(_, symbol)| !alphabet.has(symbol));
    let is_word = |((at, first), (next, second)): ((usize, char), (usize, char))| {
        at + first.len_utf8() == next && first != second && first.is_alphabetic() && second.is_alphabetic()
    };
    let (count, length) = (strays.clone().count(), row.length as usize);
    let has = |symbols: &[char]| row.symbols().any(|(_, symbol)| symbols.contains(&symbol));
    2 * count <= length && !strays.clone().zip(strays.skip(1)).any(is_word)
        || 4 * count <= length && has(&alphabet.live) && has(&alphabet.dead)
}

/// The grid's lines, with any empty ones above it. Every other line is a comment, a border, or set aside.
pub fn find(rows: &[GridRow], alphabet: &Alphabet, draft: &mut Draft) -> Result<Range<usize>> {
    let is = |row: &GridRow, wanted: Role| role(row, alphabet) == wanted;
    let mut grid = longest_stretch(rows, alphabet);
    let (length, agreement) = usual_length(rows[grid.clone()].iter().filter(|row| is(row, Role::Cells)));
    // A short number in the grid's own digits is no row either, beside rows that agree on their length.
    let is_caption = |row: &GridRow| {
        !is(row, Role::Cells)
            || !alphabet.is_drawing
                && agreement > 0.5
                && 2 * row.length < length
                && row.is_number()
                && draft.options.read_as.is_none()
    };
    grid.start += rows[grid.clone()].iter().take_while(|row| is_caption(row)).count();
    grid.end -= rows[grid.clone()].iter().rev().take_while(|row| is_caption(row)).count();

    let outside = rows.iter().enumerate().filter(|(index, _)| !grid.contains(index));
    for (index, row) in outside.clone() {
        let is_long = alphabet.is_drawing || 2 * row.length >= length;
        let damaged = match role(row, alphabet) {
            // What parts these cells from the rest is in the middle of the grid.
            Role::Cells if is_long && index < grid.start => {
                rows[index..].iter().find(|row| is(row, Role::Other))
            }
            Role::Cells if is_long => rows[grid.end..].iter().find(|row| is(row, Role::Other)),
            Role::Other if starts_with_error(row) => Some(row),
            Role::Other if row.is_number() && row.length != length => None,
            Role::Other => {
                Some(row).filter(|row| is_long && is_mostly_cells(row, alphabet) && !is_corners(row))
            }
            _ => None,
        };
        damaged.map_or(Ok(()), |row| Err(stray(row, alphabet)))?;
    }
    let mut aside = outside
        .map(|(_, row)| row)
        .filter(|row| is(row, Role::Cells) || is(row, Role::Other) && (grid.is_empty() || !row.is_rule()));
    if !is_credible(&rows[grid.clone()], alphabet, aside.clone().next().is_some(), draft) {
        let first = aside.next().or(rows.iter().find(|row| !row.is_blank()));
        return Err(first.map_or_else(|| no_cells().at(1, 1), |row| not_a_pattern(row, alphabet)));
    }
    aside.for_each(|row| draft.set_aside(row.line));
    let in_frame = rows[grid.start].framed;
    grid.start -=
        rows[..grid.start].iter().rev().take_while(|row| row.is_blank() && row.framed == in_frame).count();
    Ok(grid)
}

/// The stretch of lines with the most cells, of those with nothing else but blanks and comments.
fn longest_stretch(rows: &[GridRow], alphabet: &Alphabet) -> Range<usize> {
    let (mut best, mut most, mut start) = (0..0, 0, 0);
    for stretch in rows.split(|row| role(row, alphabet) == Role::Other) {
        let cells = stretch.iter().filter(|row| role(row, alphabet) == Role::Cells);
        let count: u64 = cells.map(|row| u64::from(row.length)).sum();
        if count > most {
            best = start..start + stretch.len();
            most = count;
        }
        start += stretch.len() + 1;
    }
    best
}

/// Prose can have a line such as `...` or `ok`, which must not pass for a board.
fn is_credible(grid: &[GridRow], alphabet: &Alphabet, has_text: bool, draft: &Draft) -> bool {
    let cells = grid.iter().filter(|row| role(row, alphabet) == Role::Cells);
    let (height, count) = (cells.clone().count(), cells.map(|row| u64::from(row.length)).sum::<u64>());
    let is_told = draft.options.live.is_some() || draft.options.read_as.is_some();
    match (alphabet.is_usual(), has_text) {
        _ if height == 0 => false,
        _ if is_told || count >= 100 => true,
        // A lone `#` or `x` is the first byte of some other format.
        (true, false) => count > 1 || !alphabet.has('#') && !alphabet.has('x'),
        (true, true) => height > 1 || count > 2 && !alphabet.live.is_empty(),
        (false, _) => height > 1 && count > 3,
    }
}

fn no_cells() -> Error {
    Error::input("the file has no cells; give a grid of two symbols, pairs of numbers, or RLE")
}

fn not_a_pattern(row: &GridRow, alphabet: &Alphabet) -> Error {
    let text = row.line.text.trim_ascii();
    if role(row, alphabet) == Role::Comment {
        return row.line.locate(text, no_cells());
    }
    let advice = "give a grid of two symbols, pairs of numbers, or RLE, or name the format";
    row.line.error(text, format!("{} is not a pattern; {advice}", quote(text))).with_option("read_as")
}

/// The error for the first character of `row` that is no cell.
fn stray(row: &GridRow, alphabet: &Alphabet) -> Error {
    let symbol = row.symbols().find(|&(_, symbol)| !alphabet.has(symbol)).map(|(at, _)| at);
    let text = &row.text[symbol.or(row.text.iter().position(|byte| b",;".contains(byte))).unwrap_or(0)..];
    let (stray, symbols) = (quote_first(text), alphabet.spelled());
    // A table's symbols are not in its text, where the last value that has this one is the best guess.
    let source = row.line.text;
    let is_in_source = source.as_ptr_range().contains(&text.as_ptr());
    let found =
        || source.iter().rposition(|byte| text.first() == Some(byte)).map_or(source, |at| &source[at..]);
    let message = format!("{stray} has no place in a grid of {symbols}; correct it, or name the live symbol");
    row.line.error(if is_in_source { text } else { found() }, message).with_option("live")
}

/// Whether a line is a border such as `+----+`, whose dashes may be the grid's dead symbol too.
fn is_corners(row: &GridRow) -> bool {
    row.is_rule() && matches!(row.text.trim_ascii(), [b'+', .., b'+'])
}
