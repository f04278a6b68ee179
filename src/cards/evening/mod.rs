//! An evening of Black Joe, read from a list of hands or from a spreadsheet.

mod columns;
mod header;
mod label;
mod sheet;

use std::mem;
use std::ops::Range;

use self::columns::{Role, SURELY_COUNTING};
use self::header::{Headings, skip_headings};
use self::label::is_summary;
use self::sheet::Sheet;
use super::hand::{Mean, apply_bonus};
use super::list::{append_list, card, is_digits, place_of, placed, without_zero_fraction};
use crate::error::{Error, Kind, Note, Result};
use crate::memory::{TryPush, collected};
use crate::script::digit;
use crate::text::{quote, utf8_bytes};

const LARGEST_FILE: usize = 1 << 28;
const MOST_COLUMNS_NOTED: usize = 20;

#[derive(Debug, Default)]
pub struct Evening {
    /// Each hand's number, and its stretch of `cards`.
    hands: Vec<(u64, Range<usize>)>,
    /// After any bonus.
    cards: Vec<i64>,
    /// What was left out or guessed.
    notes: Vec<Note>,
}

impl Evening {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let file = &text_of(bytes)?;
        let mut sheet = Sheet::new(file);
        let headings = skip_headings(&mut sheet)?;
        let rows = Rows { sheet, labels: &headings.labels, row: Vec::new(), summary: None };
        let contents = columns::contents(rows.clone())?;
        let roles = columns::roles(file, &headings.labels, &contents)?;

        let mut evening = Self::default();
        evening.note_layout(file, &headings, &roles);
        if roles.first().is_none_or(|&role| role == Role::Cards) && contents[0].counts(SURELY_COUNTING) {
            evening.notes.push(Note::new(
                0,
                "the first column counts up, but was read as cards; \
                if it numbers the hands, add a header such as 'hand,cards'",
            ));
        }
        evening.read_hands(rows, &roles)?;
        match headings.span {
            _ if !evening.hands.is_empty() => Ok(evening),
            Some((first, _)) => {
                let message = format!("{} is not a card, and no hands follow; give one a line", quote(first));
                Err(placed(Error::input(message), file, first))
            }
            None => Err(Error::input("there are no hands; give one a line, such as '5 9 J'")),
        }
    }

    pub fn count(&self) -> usize {
        self.hands.len()
    }

    /// A hand's number, and its cards after any bonus.
    pub fn hand(&self, index: usize) -> Option<(u64, &[i64])> {
        self.hands.get(index).map(|(number, cards)| (*number, &self.cards[cards.clone()]))
    }

    /// The indices of the hands whose average is nearest the aim, in order.
    pub fn best(&self) -> Result<Vec<usize>> {
        let (mut best, mut least) = (Vec::new(), None);
        for (index, (_, cards)) in self.hands.iter().enumerate() {
            let distance = Mean::of(&self.cards[cards.clone()])?.distance();
            let order = distance.compare(*least.get_or_insert(distance));
            if order.is_lt() {
                (best, least) = (Vec::new(), Some(distance));
            }
            if order.is_le() {
                best.try_push(index)?;
            }
        }
        Ok(best)
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn note(&mut self, file: &str, cell: &str, text: String) {
        self.notes.push(Note::new(place_of(file, cell).0, text));
    }

    fn note_layout(&mut self, file: &str, headings: &Headings, roles: &[Role]) {
        let Some((first, last)) = headings.span else { return };
        if !headings.is_plain {
            let (first_line, last_line) = (place_of(file, first).0, place_of(file, last).0);
            let more =
                if last_line > first_line { format!(", down to line {last_line}") } else { String::new() };
            self.note(
                file,
                first,
                format!("{} was taken to start a heading{more}, not a hand", quote(first)),
            );
        }
        let left_out = headings.labels.iter().zip(1..).zip(roles).filter(|(_, role)| **role == Role::LeftOut);
        for ((label, column), _) in left_out.take(MOST_COLUMNS_NOTED) {
            self.note(
                file,
                label,
                format!("column {column} ({}) was left out, as not being cards", quote(label)),
            );
        }
    }

    fn read_hands(&mut self, mut rows: Rows, roles: &[Role]) -> Result<()> {
        let file = rows.sheet.file;
        let places = columns::places(rows.labels, roles)?;
        let number_column = roles.iter().position(|&role| role == Role::Number);
        let mut is_renumbered = false;
        while let Some(row) = rows.next()? {
            let filled = |column: usize| row.get(column).copied().filter(|cell| !cell.is_empty());
            let is_cards = |&column: &usize| roles.get(column).is_none_or(|&role| role == Role::Cards);
            let mut dealt = collected((0..row.len()).filter(is_cards))?;
            dealt.sort_unstable_by_key(|&column| (places.get(column).unwrap_or(&u32::MAX), column));
            let cells = || dealt.iter().copied().filter_map(filled);
            let (start, is_alone) = (self.cards.len(), cells().count() == 1);
            for cell in cells() {
                append_cell(file, cell, is_alone, &mut self.cards)?;
            }
            if self.cards.len() == start {
                continue;
            }
            let mut number = self.hands.last().map_or(1, |(last, _)| last + 1);
            if let Some(cell) = number_column.and_then(filled) {
                number = hand_number(cell).map_err(|error| placed(error, file, cell))?;
                if number != self.hands.len() as u64 + 1 && !mem::replace(&mut is_renumbered, true) {
                    let text =
                        format!("this is hand {number} by the file's numbers, which decide the bonus hands");
                    self.note(file, cell, text);
                }
            }
            apply_bonus(number, &mut self.cards[start..]);
            self.hands.try_push((number, start..self.cards.len()))?;
        }
        if let Some(cell) = rows.summary {
            self.note(
                file,
                cell,
                format!("the row {} was left out, as is any other that sums up", quote(cell)),
            );
        }
        Ok(())
    }
}

/// The rows below the header that may be hands.
#[derive(Clone)]
struct Rows<'a> {
    sheet: Sheet<'a>,
    labels: &'a [&'a str],
    row: Vec<&'a str>,
    /// The label of the first row of totals that was passed.
    summary: Option<&'a str>,
}

impl<'a> Rows<'a> {
    /// Passes over comments, code fences, totals, and the header where two files were joined.
    fn next(&mut self) -> Result<Option<&[&'a str]>> {
        while self.sheet.next_row(&mut self.row)? {
            let start = first_filled(&self.row);
            // "#N/A" is a spreadsheet's error, and "#3" a hand's number.
            let is_comment = start == "#" || start.starts_with("# ") || start.starts_with("```");
            if is_summary(start) {
                self.summary.get_or_insert(start);
            } else if !is_comment && self.row != self.labels {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }
}

fn first_filled<'a>(row: &[&'a str]) -> &'a str {
    row.iter().find(|cell| !cell.is_empty()).unwrap_or(&row[0])
}

/// Bytes that are not UTF-8 become U+FFFD: they do no harm in a label, and are no card.
fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.len() > LARGEST_FILE {
        return Err(Error::new(
            Kind::Limit,
            format!("the file has more than {LARGEST_FILE} bytes; split it"),
        ));
    }
    let bytes = utf8_bytes(bytes, bytes.len())?;
    if bytes.contains(&0) || bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::input("this is a workbook or another binary file; save the sheet as CSV").at(1, 1));
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.try_reserve(chunk.valid().len() + 3 * chunk.invalid().len())?;
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Ok(text)
}

/// A cell holds a card or a list of them. `is_alone` says that it is the only such cell in its row.
fn append_cell(file: &str, cell: &str, is_alone: bool, cards: &mut Vec<i64>) -> Result<()> {
    let parts = cell.trim_start_matches('-').split_once(',');
    let has_decimal_comma = parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction));
    let list = if has_decimal_comma { without_zero_fraction(cell, &[',']) } else { cell };
    if has_decimal_comma && list == cell && !is_alone {
        let message =
            format!("{} may be a fraction or two cards; give each card a cell of its own", quote(cell));
        return Err(placed(Error::input(message), file, cell));
    }
    append_list(file, list, cards)
}

/// The number in a cell such as "3", "#3" or "3.".
fn whole_number(cell: &str) -> Option<i64> {
    let number = without_zero_fraction(cell.trim_start_matches('#').trim_end_matches(['.', ':']), &[',']);
    number.starts_with(|first| digit(first).is_some()).then(|| card(number).ok())?
}

fn hand_number(cell: &str) -> Result<u64> {
    let number = whole_number(cell).filter(|&number| number > 0).map(|number| number as u64);
    number.ok_or_else(|| {
        Error::input(format!("{} is not a hand's number; number the hands from 1", quote(cell)))
    })
}

#[cfg(test)]
mod tests;
