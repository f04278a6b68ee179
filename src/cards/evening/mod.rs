//! An evening of Black Joe, read from a list of hands or from a table.

mod builder;
mod columns;
mod header;
mod label;
mod objects;
mod read;
mod rows;
mod standings;
mod write;

use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Note, Result};
use parlor_text::table::Table;
use parlor_text::utf8_bytes;

use self::builder::{Builder, whole_number};
use super::hand::Mean;
use super::list::with_queens_joined;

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
    /// Whether two hands have one number, as where the file numbers the rounds.
    has_shared_numbers: bool,
}

#[derive(Debug)]
struct Hand {
    number: u64,
    cards: Range<usize>,
    player: Option<u32>,
    is_bonus: bool,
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
        let file = with_queens_joined(text_of(bytes)?.into());
        let table = Table::new(&file).with_labels();
        let evening = if objects::are_in(&table) {
            let mut builder = Builder::new(&file);
            objects::read(table, &mut builder)?;
            builder.finish(is_typed)?
        } else {
            read::read(table, is_typed)?
        };
        if evening.hands.is_empty() && !is_typed { Err(no_hands()) } else { Ok(evening) }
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

fn no_hands() -> Error {
    Error::input("there are no hands; give one a line, such as '5 9 J'")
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

#[cfg(test)]
mod tests;
