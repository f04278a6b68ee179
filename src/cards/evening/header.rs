//! Telling titles and the header from hands. A first hand with a slip in it must not pass for either.

use super::first_filled;
use super::label::{Label, is_numbered, meaning};
use super::sheet::Sheet;
use crate::cards::list::{card, offset, words};
use crate::error::{Kind, Result};
use crate::memory::{TryPush, copied};
use crate::script::digit;

/// How many rows such as "Table,3" may come before a header.
const MOST_DOUBTFUL_TITLES: usize = 10;

/// What lies above the first hand.
#[derive(Default)]
pub(super) struct Headings<'a> {
    /// The header's, a column each. Empty if there is none.
    pub labels: Vec<&'a str>,
    /// The first cell of the first row, and of the last.
    pub span: Option<(&'a str, &'a str)>,
    /// Whether there is only a header, with a label that is known.
    pub is_plain: bool,
}

/// Moves `sheet` past its titles and header.
pub(super) fn skip_headings<'a>(sheet: &mut Sheet<'a>) -> Result<Headings<'a>> {
    let (mut headings, mut ahead, mut row) = (Headings::default(), sheet.clone(), Vec::new());
    let (mut first_cell, mut doubtful, mut is_past_header) = (None, 0, false);
    while doubtful <= MOST_DOUBTFUL_TITLES && ahead.next_row(&mut row)? {
        let start = first_filled(&row);
        let first = *first_cell.get_or_insert(start);
        let is_spaced = sheet.delimiter.is_none();
        let labels = if is_spaced { spaced_labels(sheet.file, &row)? } else { copied(&row)? };
        let is_counting = counts_columns(&row, &ahead)?;
        let is_known = |label: &str| matches!(meaning(label), Label::Card | Label::Hand);
        let known = labels.iter().filter(|label| is_known(label) && (is_counting || !is_card(label))).count();
        let is_heading = is_counting || is_words(&labels);
        // Below a header or a doubtful row, only a header will do.
        if is_heading && (known > 0 || doubtful == 0 && !is_past_header) {
            headings.is_plain = known > 0 && doubtful == 0 && headings.span.is_none();
            headings.span = Some((first, start));
            is_past_header = known == labels.len() || known > 1;
            // Spaces also part the words of a title, so there a header must be unmistakable.
            if labels.len() > 1 && (!is_spaced || known > 1) {
                headings.labels = labels;
            }
            (*sheet, doubtful) = (ahead.clone(), 0);
        } else if words(start).next().is_none_or(is_card) {
            break;
        } else {
            doubtful += 1;
        }
    }
    Ok(headings)
}

/// Whether `cell` holds cards and nothing else, even ones that overflow.
pub(super) fn holds_cards(cell: &str) -> bool {
    words(cell).next().is_some() && words(cell).all(is_card)
}

fn is_card(word: &str) -> bool {
    card(word).map_or_else(|error| error.kind == Kind::Overflow, |_| true)
}

/// Where spaces part the cells, "Card 1" is still one label.
fn spaced_labels<'a>(file: &'a str, row: &[&'a str]) -> Result<Vec<&'a str>> {
    let mut labels: Vec<&str> = Vec::new();
    for &word in row {
        match labels.last_mut() {
            Some(last) if is_card(word) && !is_numbered(last) && meaning(last) == Label::Card => {
                *last = &file[offset(file, last)..offset(file, word) + word.len()];
            }
            _ => labels.try_push(word)?,
        }
    }
    Ok(labels)
}

/// Whether the row reads as words, rather than as a hand with a slip in it.
fn is_words(row: &[&str]) -> bool {
    let is_label = |cell: &str| {
        let cards = words(cell).filter(|word| is_card(word)).count();
        let unsigned = cell.trim_start_matches(['-', '+', '(', '[']);
        // "1st card" starts with a digit, but so do "5x" and "5.5".
        let is_number = unsigned.starts_with(|first| digit(first).is_some())
            && (is_numbered(cell) || meaning(cell) != Label::Card);
        !is_number && !holds_cards(cell) && (cards < 2 || 2 * cards <= words(cell).count())
    };
    // "Evening of 21 December" is a title, for all its number.
    let cards = row.iter().filter(|cell| !cell.is_empty() && !is_label(cell)).count();
    let long_words = row.iter().filter(|cell| cell.len() > 1 && is_label(cell)).count();
    cards == 0 || cards <= 2 && long_words > cards && is_label(row[0])
}

/// Whether the row only counts off the columns: "A,B,C", "Hand,1,2,3", or ",0,1,2" above rows from 0.
fn counts_columns(row: &[&str], below: &Sheet) -> Result<bool> {
    let counts_from = |first: i64| {
        row.len() > 2 && row[1..].iter().zip(first..).all(|(cell, number)| card(cell) == Ok(number))
    };
    let is_letter = |(cell, letter): (&&str, u8)| cell.as_bytes().eq_ignore_ascii_case(&[letter]);
    let letters = |cells: &[&str]| cells.len() > 1 && cells.iter().zip(b'a'..=b'z').all(is_letter);
    let mut next = Vec::new();
    Ok(match meaning(row[0]) {
        Label::Hand | Label::Other => !is_numbered(row[0]) && (counts_from(1) || letters(&row[1..])),
        Label::Empty => counts_from(0) && below.clone().next_row(&mut next)? && next[0] == "0",
        _ => letters(row),
    })
}
