//! An evening of Black Joe, read from a list of hands or from a table.

mod columns;
mod header;
mod label;
mod objects;
mod read;
mod rows;
mod standings;
mod write;

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Note, Result};
use parlor_text::one_line;
use parlor_text::persian::{digit, name_key};
use parlor_text::table::{Table, locate};
use parlor_text::{quote, utf8_bytes};

use super::hand::{Mean, apply_bonus};
use super::list::{append_list, card, is_digits, line_of};

const LARGEST_FILE: usize = 1 << 28;

#[derive(Debug, Default)]
pub struct Evening {
    hands: Vec<Hand>,
    /// After any bonus.
    cards: Vec<i64>,
    /// Each as first spelled.
    players: Vec<String>,
    /// What was left out or guessed.
    notes: Vec<Note>,
}

#[derive(Debug)]
struct Hand {
    number: u64,
    cards: Range<usize>,
    player: Option<u32>,
}

impl Evening {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, false)
    }

    /// For what has been typed so far: a mistake is never taken for a title, and there may be no hands yet.
    pub fn load_typed(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, true)
    }

    fn read(bytes: &[u8], is_typed: bool) -> Result<Self> {
        let file = &text_of(bytes)?;
        let table = Table::new(file).with_labels();
        let mut builder = Builder { file, ..Builder::default() };
        if objects::are_in(&table) {
            objects::read(table, &mut builder)?;
        } else {
            read::read(table, is_typed, &mut builder)?;
        }
        if builder.evening.hands.is_empty() && !is_typed {
            return Err(Error::input("there are no hands; give one a line, such as '5 9 J'"));
        }
        Ok(builder.evening)
    }

    pub fn count(&self) -> usize {
        self.hands.len()
    }

    /// A hand's number, and its cards after any bonus.
    pub fn hand(&self, index: usize) -> Option<(u64, &[i64])> {
        self.hands.get(index).map(|hand| (hand.number, self.cards_of(hand)))
    }

    fn cards_of(&self, hand: &Hand) -> &[i64] {
        &self.cards[hand.cards.clone()]
    }

    /// The indices of the hands whose average is nearest the aim, in order.
    pub fn best(&self) -> Result<Vec<usize>> {
        let (mut best, mut least) = (Vec::new(), None);
        for (index, hand) in self.hands.iter().enumerate() {
            let distance = Mean::of(self.cards_of(hand))?.distance();
            let order = distance.compare(*least.get_or_insert(distance));
            if order.is_lt() {
                best = Vec::new();
                least = Some(distance);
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
}

/// An evening that is being read from `file`. Cells are slices of it, so each knows its place.
#[derive(Default)]
struct Builder<'a> {
    file: &'a str,
    evening: Evening,
    players_by_key: HashMap<String, u32>,
    is_renumbered: bool,
    has_noted_names: bool,
}

impl Builder<'_> {
    /// Adds the hand in `cells`, unless they hold no card. `number` is the cell with the hand's number.
    fn add_hand(&mut self, cells: &[&str], number: Option<&str>, player: &str) -> Result<()> {
        let (file, start) = (self.file, self.evening.cards.len());
        for cell in cells {
            append_cell(file, cell, cells.len() == 1, &mut self.evening.cards)?;
        }
        if self.evening.cards.len() == start {
            return Ok(());
        }
        let number = match number {
            Some(cell) => self.given_number(cell)?,
            None => self.evening.hands.last().map_or(1, |last| last.number + 1),
        };
        apply_bonus(number, &mut self.evening.cards[start..]);
        let player = self.player(player)?;
        self.evening.hands.try_push(Hand { number, cards: start..self.evening.cards.len(), player })
    }

    fn given_number(&mut self, cell: &str) -> Result<u64> {
        let Some(number) = whole_number(cell).filter(|&number| number > 0) else {
            let message = format!("{} is not a hand's number; number the hands from 1", quote(cell));
            return Err(locate(self.file, cell, Error::input(message)));
        };
        if number as usize != self.evening.hands.len() + 1 && !mem::replace(&mut self.is_renumbered, true) {
            self.note(
                cell,
                format!("this is hand {number} by the file's numbers, which decide the bonus hands"),
            );
        }
        Ok(number as u64)
    }

    fn player(&mut self, name: &str) -> Result<Option<u32>> {
        let (name, players) = (one_line(name)?, &mut self.evening.players);
        if name.is_empty() {
            return Ok(None);
        }
        self.players_by_key.try_reserve(1)?;
        let player = *self.players_by_key.entry(name_key(&name)).or_insert(players.len() as u32);
        if player as usize == players.len() {
            players.try_push(name)?;
        }
        Ok(Some(player))
    }

    fn note(&mut self, cell: &str, text: String) {
        self.evening.notes.push(Note::new(line_of(self.file, cell), text));
    }

    /// For names that stand before their hands, with no column or key of their own.
    fn note_names(&mut self, cell: &str) {
        if !mem::replace(&mut self.has_noted_names, true) {
            self.note_players(cell, "each player's name");
        }
    }

    /// Tells those who show the hands without their players. `what` is where the names are.
    fn note_players(&mut self, cell: &str, what: &str) {
        let text = format!("{what} was left out, as not being cards; see who won");
        self.evening.notes.push(Note::new(line_of(self.file, cell), text).with_option("standings"));
    }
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
    let list = if has_decimal_comma { without_zero_fraction(cell) } else { cell };
    if has_decimal_comma && list == cell && !is_alone {
        let message =
            format!("{} may be a fraction or two cards; give each card a cell of its own", quote(cell));
        return Err(locate(file, cell, Error::input(message)));
    }
    append_list(file, list, cards)
}

/// A spreadsheet may save 5 as "5,0" or "5,00". "5,000" stays, since it may be five thousand.
fn without_zero_fraction(cell: &str) -> &str {
    let is_zero = |fraction: &str| fraction.chars().all(|each| digit(each) == Some(0));
    match cell.split_once(',') {
        Some((whole, fraction)) if is_zero(fraction) && !matches!(fraction.chars().count(), 0 | 3) => whole,
        _ => cell,
    }
}

/// The number in a cell such as "3", "#3" or "3.".
fn whole_number(cell: &str) -> Option<i64> {
    let number = without_zero_fraction(cell.trim_start_matches('#').trim_end_matches(['.', ':']));
    let is_one_word = !number.contains(',');
    (is_one_word && number.starts_with(|first| digit(first).is_some())).then(|| card(number).ok())?
}

#[cfg(test)]
mod tests;
