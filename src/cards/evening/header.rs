//! Telling titles and the header from hands. A first hand with a slip in it must not pass for either.

use parlor_base::memory::{TryPush, copied};
use parlor_base::{Kind, Result};
use parlor_text::persian::digit;
use parlor_text::table::{Form, Row, Table, counts_off, offset};

use super::label::{Label, is_numbered, meaning};
use super::rows::{first_filled, next_row, put_label_back};
use crate::list::{card, words};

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

/// Moves `table` past its titles and header.
pub(super) fn skip_headings<'a>(table: &mut Table<'a>) -> Result<Headings<'a>> {
    let (mut headings, mut ahead, mut whole) = (Headings::default(), table.clone(), Row::default());
    let (mut first_cell, mut doubtful, mut is_past_header) = (None, 0, false);
    while doubtful <= MOST_DOUBTFUL_TITLES && next_row(&mut ahead, &mut whole)? {
        let below = row_below(&ahead)?;
        // "Ali Reza: 5" is a hand among others like it, where "Black Joe: 21" may be a title.
        let is_labelled_hand = whole.label.is_some() && whole.values.iter().all(|cell| holds_cards(cell));
        if is_labelled_hand && (below.label.is_some() || below.values.is_empty()) && doubtful == 0 {
            break;
        }
        put_label_back(table.text(), &mut whole)?;
        let (row, start) = (&whole.values[..], first_filled(&whole.values));
        let first = *first_cell.get_or_insert(start);
        let is_spaced = table.separator().is_none() && whole.form != Form::Bracketed;
        let mut labels = if is_spaced { spaced_labels(table.text(), row)? } else { copied(row)? };
        let is_counting = counts_columns(row) || !is_past_header && is_data_frame(&whole, &below);
        // Where pandas prints a table, nothing stands above the index.
        if is_counting && row[0] == "0" && below.values.len() > row.len() {
            labels.insert(0, &row[0][..0]);
        }
        let is_known = |label: &str| matches!(meaning(label), Label::Card | Label::Hand);
        let known = labels.iter().filter(|label| is_known(label) && (is_counting || !is_card(label))).count();
        let is_heading = is_counting || is_words(&labels);
        // Below a header or a doubtful row, only a header will do.
        if is_heading && (known > 0 || doubtful == 0 && !is_past_header) {
            headings.is_plain = known > 0 && doubtful == 0 && headings.span.is_none();
            headings.span = Some((first, start));
            // A row such as "0,1,2" could be a hand, so it is never passed over in silence.
            headings.is_plain &= !is_card(start) || row[0].is_empty();
            is_past_header = known == labels.len() || known > 1;
            // Spaces also part the words of a title, so there a header must be unmistakable.
            if labels.len() > 1 && (!is_spaced || known > 1) {
                headings.labels = labels;
            }
            (*table, doubtful) = (ahead.clone(), 0);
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

/// Whether the row only counts off the columns: "A,B,C", "Hand,1,2,3", or ",player,0,1,2".
fn counts_columns(row: &[&str]) -> bool {
    let letters = |cells: &[&str]| counts_off(cells) && cells[0].eq_ignore_ascii_case("a");
    let is_margin = |cell: &&&str| match meaning(cell) {
        Label::Hand | Label::Other => !is_numbered(cell) || cell.starts_with("Unnamed"),
        meaning => meaning == Label::Empty,
    };
    let (margin, rest) = row.split_at(row.iter().take_while(is_margin).count());
    let counts_from = |first: i64| counts_off(rest) && card(rest[0]) == Ok(first);
    match margin {
        [] => letters(rest),
        _ if margin.iter().all(|cell| cell.is_empty()) => margin.len() == 1 && counts_from(0),
        _ => counts_from(0) || counts_from(1) || letters(rest),
    }
}

/// Whether `row` is pandas's "0,1,2". Between spaces it is more likely a hand, unless an index follows.
fn is_data_frame(row: &Row, below: &Row) -> bool {
    let (labels, values) = (&row.values, &below.values);
    let has_index = values.len() == labels.len() + 1 && values[0] == "0";
    let fits = match row.form {
        Form::Fields(_) => has_index || (1..=labels.len()).contains(&values.len()),
        _ => has_index && row.text.starts_with(' '),
    };
    labels[0] == "0" && counts_off(labels) && fits
}

fn row_below<'a>(table: &Table<'a>) -> Result<Row<'a>> {
    let mut row = Row::default();
    next_row(&mut table.clone(), &mut row)?;
    Ok(row)
}
