//! Gathering the hands that a reader finds, and scoring them once all are in.
//!
//! The bonus falls on every 11th of a player's own hands. With one player or none, the file's numbers say which
//! those are. With several, each one's hands are counted, in the order of their numbers.

use std::collections::HashMap;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Note, Result};
use parlor_text::persian::{digit, name_key};
use parlor_text::table::locate;
use parlor_text::{one_line, quote};

use super::{Evening, Hand};
use crate::hand::{JACK, double_last_jack, is_bonus};
use crate::list::{DECK, append_list, card, dealt_card, is_digits, line_of};

const DOUBLED_JACK: i64 = 2 * JACK;

/// An evening that is being read from `file`. Cells are slices of it, so each knows its place.
#[derive(Default)]
pub(super) struct Builder<'a> {
    pub file: &'a str,
    pub evening: Evening,
    /// Whether the rows say something of their cards, but not which hand each is in.
    pub has_lone_cards: bool,
    /// Whether `write` made the file. Its jacks are doubled already, and 1.1.0 saved any integer as a card.
    pub is_saved: bool,
    players_by_key: HashMap<String, u32>,
    /// The index of each hand that the file numbers.
    numbered: Vec<usize>,
    /// The first number that is not the hand's place in the file.
    first_renumbered: Option<(&'a str, u64)>,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, ..Self::default() }
    }

    /// Adds the hand in `cells`, unless they hold no card. `number` is the cell with the hand's number.
    pub fn add_hand(&mut self, cells: &[&'a str], number: Option<&'a str>, player: &str) -> Result<()> {
        let (file, start, index) = (self.file, self.evening.cards.len(), self.evening.hands.len());
        let read = if self.is_saved { card } else { dealt_card };
        let mut lists = 0;
        for &cell in cells {
            let before = self.evening.cards.len();
            append_cell(file, cell, cells.len() == 1, read, &mut self.evening.cards)?;
            lists += usize::from(self.evening.cards.len() > before + 1);
            if lists > 1 {
                let message = "this may be another hand, or more of the one before it; give one hand a row";
                return Err(locate(file, cell, Error::input(message)));
            }
        }
        if self.evening.cards.len() == start {
            return Ok(());
        }
        let given = number.map(|cell| self.given_number(cell)).transpose()?;
        if let Some((cell, given)) = number.zip(given) {
            self.numbered.try_push(index)?;
            self.first_renumbered =
                self.first_renumbered.or((given != index as u64 + 1).then_some((cell, given)));
        }
        let number = given.unwrap_or_else(|| self.evening.hands.last().map_or(1, |last| last.number + 1));
        let (cards, player) = (start..self.evening.cards.len(), self.player(player)?);
        self.evening.hands.try_push(Hand { number, cards, player, is_bonus: false })
    }

    pub fn finish(mut self, is_typed: bool) -> Result<Evening> {
        let hands = &self.evening.hands;
        if !self.is_saved && hands.len() > 1 && hands.iter().all(|hand| hand.cards.len() == 1) {
            let lacks_first_number = self.numbered.first().is_some_and(|&first| first > 0);
            if (self.has_lone_cards || lacks_first_number) && !is_typed {
                return Err(Error::input(
                    "each row has one card, so the rows may be hands or parts of hands; number the hands in one \
                     column headed 'hand', or give each a row of its own",
                ));
            } else if self.numbered.first() == Some(&0) {
                self.join_lone_cards()?;
            }
        }
        self.mark_bonus_hands()?;
        let Evening { hands, cards, notes, .. } = &mut self.evening;
        let mut first_odd = None;
        for hand in hands {
            let cards = &mut cards[hand.cards.clone()];
            // Every 11th row was a bonus hand in what 1.1.0 saved, whoever played it.
            if let [.., last @ DOUBLED_JACK] = cards
                && (hand.is_bonus || is_bonus(hand.number))
            {
                *last = JACK;
            }
            first_odd =
                first_odd.or(cards.iter().find(|card| !DECK.contains(card)).map(|&card| (hand.number, card)));
            if hand.is_bonus {
                double_last_jack(cards);
            }
        }
        if let Some((number, card)) = first_odd {
            let text = format!(
                "hand {number} was saved with {card}, which is no card; it counts as it is, as does any other"
            );
            notes.push(Note::new(0, text));
        }
        Ok(self.evening)
    }

    /// With one card to a row, a hand is the rows that have its number and player. A row that leaves those out
    /// goes on with the hand above, as under a spreadsheet's merged cells.
    fn join_lone_cards(&mut self) -> Result<()> {
        let (rows, mut firsts, mut keyed) =
            (std::mem::take(&mut self.evening.hands), HashMap::new(), Vec::new());
        firsts.try_reserve(rows.len())?;
        let mut key = (0, None);
        for (index, row) in rows.iter().enumerate() {
            key = match self.numbered.binary_search(&index) {
                Ok(_) if row.number != key.0 => (row.number, row.player),
                _ => (key.0, row.player.or(key.1)),
            };
            keyed.try_push((*firsts.entry(key).or_insert(index), index, key))?;
        }
        keyed.sort_unstable();
        self.evening.cards = collected(keyed.iter().map(|&(_, index, _)| self.evening.cards[index]))?;
        let mut start = 0;
        for own in keyed.chunk_by(|a, b| a.0 == b.0) {
            let ((number, player), cards) = (own[0].2, start..start + own.len());
            start = cards.end;
            self.evening.hands.try_push(Hand { number, cards, player, is_bonus: false })?;
        }
        if self.evening.hands.iter().zip(1..).all(|(hand, place)| hand.number == place) {
            self.first_renumbered = None;
        }
        Ok(())
    }

    fn mark_bonus_hands(&mut self) -> Result<()> {
        let hands = &mut self.evening.hands;
        let mut order =
            collected(hands.iter().zip(0usize..).map(|(hand, index)| (hand.number, hand.player, index)))?;
        order.sort_unstable();
        self.evening.has_shared_numbers = order.windows(2).any(|pair| pair[0].0 == pair[1].0);
        if hands.iter().all(|hand| hand.player == hands[0].player) {
            hands.iter_mut().for_each(|hand| hand.is_bonus = is_bonus(hand.number));
            if let Some((cell, number)) = self.first_renumbered {
                self.note(
                    cell,
                    format!("this is hand {number} by the file's numbers, which decide the bonus hands"),
                );
            }
            return Ok(());
        }
        // Where the numbers are rounds, a file may start at a later one.
        let earlier = if self.evening.has_shared_numbers { order[0].0 - 1 } else { 0 };
        let mut played = collected((0..=self.evening.players.len()).map(|_| earlier))?;
        for (_, player, index) in order {
            let own = &mut played[player.map_or(0, |player| player as usize + 1)];
            *own += 1;
            hands[index].is_bonus = is_bonus(*own);
        }
        Ok(())
    }

    fn given_number(&self, cell: &str) -> Result<u64> {
        let message = || format!("{} is not a hand's number; number the hands from 1", quote(cell));
        let number = whole_number(cell).filter(|&number| number > 0).map(|number| number as u64);
        number.ok_or_else(|| locate(self.file, cell, Error::input(message())))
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

    pub fn note(&mut self, cell: &str, text: String) {
        self.evening.notes.push(Note::new(line_of(self.file, cell), text));
    }
}

/// A cell holds a card or a list of them. `is_alone` says that it is the only such cell in its row.
fn append_cell(
    file: &str,
    cell: &str,
    is_alone: bool,
    read: fn(&str) -> Result<i64>,
    cards: &mut Vec<i64>,
) -> Result<()> {
    let parts = cell.trim_start_matches('-').split_once(',');
    let has_decimal_comma = parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction));
    let list = if has_decimal_comma { without_zero_fraction(cell) } else { cell };
    if has_decimal_comma && list == cell && !is_alone {
        let message =
            format!("{} may be a fraction or two cards; give each card a cell of its own", quote(cell));
        return Err(locate(file, cell, Error::input(message)));
    }
    append_list(file, list, read, cards)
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
pub(super) fn whole_number(cell: &str) -> Option<i64> {
    let number = without_zero_fraction(cell.trim_start_matches('#').trim_end_matches(['.', ':']));
    let is_one_word = !number.contains(',');
    (is_one_word && number.starts_with(|first| digit(first).is_some())).then(|| card(number).ok())?
}
