//! Deciding which columns hold cards, from their labels and from what is in them.

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Result};
use parlor_text::quote;
use parlor_text::table::{counts_off, locate};

use super::header::holds_cards;
use super::label::{Label, has, is_numbered, is_player, meaning, place};
use super::rows::Rows;
use super::whole_number;

/// After this many rows of 1, 2, 3..., a column is unlikely to be cards.
const SURELY_COUNTING: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Cards,
    /// The hand's number.
    Number,
    Player,
    LeftOut,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    /// Cells that are not empty.
    cells: usize,
    with_cards: usize,
    with_numbers: usize,
    /// Cells that hold a first number, or one above the number before.
    counting: usize,
    /// Cells that hold the same number as the one before.
    repeating: usize,
    first_number: Option<i64>,
    last_number: Option<i64>,
}

impl Contents {
    fn add(&mut self, cell: &str) {
        let number = whole_number(cell);
        let follows = |number: i64| self.last_number.is_none_or(|last| last.checked_add(1) == Some(number));
        self.counting += usize::from(number.is_some_and(follows));
        self.repeating += usize::from(number.is_some() && number == self.last_number);
        self.first_number = self.first_number.or(number);
        self.cells += 1;
        self.with_cards += usize::from(holds_cards(cell));
        self.with_numbers += usize::from(number.is_some());
        self.last_number = number.or(self.last_number);
    }

    fn is_text(&self) -> bool {
        self.cells > 0 && self.with_cards == 0
    }

    /// Whether it counts up from 0, as the index that pandas saves does.
    pub fn is_index(&self) -> bool {
        self.counts(2) && self.last_number == Some(self.cells as i64 - 1)
    }

    /// Whether it goes up as the hands' numbers would, which repeat where a hand or a round has several rows.
    /// Other than from 1 and by ones, cards often do that for a few rows.
    pub fn may_number_hands(&self) -> bool {
        let is_plain = self.first_number == Some(1) && self.repeating == 0;
        let least = if is_plain { 2 } else { SURELY_COUNTING };
        self.counting + self.repeating == self.cells && self.counting > 1 && self.cells >= least
    }

    /// Whether it counts up from 0 or 1, for at least `rows`.
    pub fn counts(&self, rows: usize) -> bool {
        let starts_low = self.last_number.is_some_and(|last| last <= self.cells as i64);
        self.cells >= rows && self.counting == self.cells && starts_low
    }
}

/// What is in each labelled column, and in the one after them.
pub(super) fn contents(mut rows: Rows) -> Result<Vec<Contents>> {
    let mut columns = collected((0..=rows.labels.len()).map(|_| Contents::default()))?;
    while let Some(row) = rows.next()? {
        for (column, cell) in columns.iter_mut().zip(&row.values).filter(|(_, cell)| !cell.is_empty()) {
            column.add(cell);
        }
    }
    Ok(columns)
}

/// A role for each label. Columns beyond the labels hold cards.
pub(super) fn roles(file: &str, labels: &[&str], contents: &[Contents]) -> Result<Vec<Role>> {
    // A rank is a player's, unless there is a suit.
    let has_suits = labels.iter().any(|label| has(label, "suit"));
    let meaning = |label: &str| if has_suits && has(label, "rank") { Label::Card } else { meaning(label) };
    let mut numbered_hands =
        labels.iter().filter(|label| is_numbered(label) && meaning(label) == Label::Hand);
    if let Some(label) = numbered_hands.nth(1) {
        return Err(locate(
            file,
            label,
            Error::input("the hands seem to be in columns; give one hand a row"),
        ));
    }
    let has_cards = labels.iter().any(|label| meaning(label) == Label::Card);
    let mut hands_to_come = labels.iter().filter(|label| meaning(label) == Label::Hand).count();
    // Labels that are not known may head anything, unless they are A, B, C, or are too few and so a title.
    let unknown = collected(labels.iter().copied().filter(|label| meaning(label) == Label::Unknown))?;
    let says_nothing = counts_off(&unknown) || contents[labels.len()].cells > 0;
    let mut roles = Vec::new();
    for (index, (label, column)) in labels.iter().zip(contents).enumerate() {
        let is_text = column.is_text();
        let is_last = index + 1 == labels.len();
        roles.try_push(match meaning(label) {
            Label::Card => Role::Cards,
            Label::Other => Role::LeftOut,
            Label::Hand => {
                hands_to_come -= 1;
                // "Hand" heads the cards themselves, unless something else does.
                let is_number = column.counts(1) && !is_last && meaning(labels[index + 1]) != Label::Other;
                match has_cards || hands_to_come > 0 || is_number || is_text && !is_last {
                    true if column.with_numbers == column.cells && !roles.contains(&Role::Number) => {
                        Role::Number
                    }
                    true => Role::LeftOut,
                    false => Role::Cards,
                }
            }
            Label::Empty if index == 0 && (is_text || column.counts(1) || has_cards && column.cells > 0) => {
                Role::LeftOut
            }
            Label::Empty => Role::Cards,
            Label::Unknown if is_text && (has_cards || column.cells > 1 || index == 0) => Role::LeftOut,
            Label::Unknown if index == 0 && column.counts(if has_cards { 1 } else { SURELY_COUNTING }) => {
                Role::LeftOut
            }
            Label::Unknown if (has_cards || !says_nothing) && column.cells > 0 => {
                let advice = "label it 'card' or 'note', or remove it";
                let message = format!("cannot tell whether column {} holds cards; {advice}", quote(label));
                return Err(locate(file, label, Error::input(message)));
            }
            Label::Unknown => Role::Cards,
        })?;
    }
    for column in player_columns(labels, contents, &roles)? {
        roles[column] = Role::Player;
    }
    Ok(roles)
}

/// Of the columns that hold no cards: those labelled as names, or else the first that may well hold names.
fn player_columns(labels: &[&str], contents: &[Contents], roles: &[Role]) -> Result<Vec<usize>> {
    let spare = || (0..roles.len()).filter(|&column| roles[column] == Role::LeftOut);
    // "A" and "J" are cards, but may be initials too.
    let has_words = |&column: &usize| contents[column].with_cards < contents[column].cells;
    let labelled = || spare().filter(|&column| is_player(labels[column]));
    let named = collected(labelled().filter(has_words))?;
    if !named.is_empty() {
        return Ok(named);
    }
    let is_unexplained = |&column: &usize| matches!(meaning(labels[column]), Label::Empty | Label::Unknown);
    collected(
        labelled()
            .next()
            .or_else(|| spare().filter(is_unexplained).find(has_words).filter(|&column| column < 2)),
    )
}

/// Each labelled column's place in the hand, if every column of cards names one of its own. Otherwise there
/// are none, and the cards are as dealt from left to right.
pub(super) fn places(labels: &[&str], roles: &[Role]) -> Result<Vec<u32>> {
    let of_cards = labels.iter().zip(roles).filter(|(_, role)| **role == Role::Cards);
    let mut named = collected(of_cards.map(|(label, _)| place(label)))?;
    named.sort_unstable();
    let are_distinct = named.windows(2).all(|pair| pair[0].is_some() && pair[0] < pair[1]);
    collected(labels.iter().filter(|_| are_distinct).map(|label| place(label).unwrap_or_default()))
}
