//! An evening as a table to read, as CSV or as JSON.

use std::io::{self, Write};

use parlor_base::memory::collected;
use parlor_base::{Error, Result};
use parlor_text::listing::{buffered, never_a_formula, write_aligned, write_csv, write_mark_for_excel};
use parlor_text::quote;
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::{Value, json};

use super::standings::{Standing, standings};
use super::{Evening, no_hands};
use crate::hand::{Mean, approx_average, average_even_odd, decimal};

const JSON_VERSION: u32 = 1;

/// What is shown of a hand.
struct Score<'a> {
    number: u64,
    player: Option<&'a str>,
    cards: &'a [i64],
    average: f64,
    distance: f64,
    shortcuts: Vec<&'static str>,
    is_bonus: bool,
}

impl Score<'_> {
    /// Its number, player, cards, average and distance.
    fn cells(&self) -> Result<Vec<String>> {
        let mut cards = String::new();
        for card in self.cards {
            cards.try_reserve(" -9223372036854775808".len())?;
            cards += &format!("{}{card}", if cards.is_empty() { "" } else { " " });
        }
        let player = self.player.unwrap_or_default().into();
        Ok(vec![self.number.to_string(), player, cards, decimal(self.average)?, decimal(self.distance)?])
    }
}

impl Standing<'_> {
    fn cells(&self, player: String) -> Result<Vec<String>> {
        let distance = decimal(self.mean_distance.nearest())?;
        Ok(vec![self.rank.to_string(), player, self.played.to_string(), distance, self.best_hand.to_string()])
    }
}

impl Evening {
    pub fn write(&self, format: &str, with_standings: bool, out: impl Write) -> Result<()> {
        if self.hands.is_empty() {
            return Err(no_hands());
        } else if with_standings && self.players.is_empty() {
            return Err(Error::input(
                "no hand has a player; write 'Sara: 5 9 J', or add a column headed 'player'",
            ));
        }
        buffered(out, |out| match format {
            "text" => self.write_text(out),
            "last" => self.write_last(out),
            "csv" | "excel" => {
                write_mark_for_excel(
                    self.players.iter().map(String::as_str).filter(|_| format == "excel"),
                    out,
                )?;
                if with_standings { self.write_standings_csv(out) } else { self.write_hands_csv(out) }
            }
            "json" => self.write_json(out),
            _ => Err(Error::argument(format!(
                "an evening has no format {}; use text, csv, excel, json or last",
                quote(format)
            ))),
        })
    }

    fn score(&self, index: usize) -> Result<Score<'_>> {
        let hand = &self.hands[index];
        let (cards, player) =
            (self.cards_of(hand), hand.player.map(|player| &*self.players[player as usize]));
        let mean = Mean::of(cards)?;
        // The second shortcut does not hold for a single card.
        let held = [
            (approx_average(cards)?, "approx-average"),
            (average_even_odd(cards) == Ok(true), "average-even-odd"),
        ];
        let shortcuts = held.into_iter().filter_map(|(held, name)| held.then_some(name)).collect();
        let (average, distance) = (mean.nearest(), mean.distance().nearest());
        Ok(Score {
            number: hand.number,
            player,
            cards,
            average,
            distance,
            shortcuts,
            is_bonus: hand.is_bonus,
        })
    }

    fn write_last(&self, out: &mut impl Write) -> Result<()> {
        let score = self.score(self.count() - 1)?;
        let (cells, bonus) = (score.cells()?, if score.is_bonus { ", bonus hand" } else { "" });
        let player = score.player.map_or(String::new(), |player| format!(" by {player}"));
        Ok(writeln!(
            out,
            "hand {}{player}: {} (average {}, distance {}{bonus})",
            cells[0], cells[2], cells[3], cells[4]
        )?)
    }

    /// A hand's number, and its player if the number does not tell it from the others.
    fn called(&self, index: usize) -> String {
        let hand = &self.hands[index];
        match hand.player.filter(|_| self.has_shared_numbers) {
            Some(player) => format!("{} by {}", hand.number, self.players[player as usize]),
            None => hand.number.to_string(),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> Result<()> {
        let has_players = !self.players.is_empty();
        let mut header = vec!["hand", "player", "cards", "average", "distance", "shortcuts"];
        header.retain(|&label| has_players || label != "player");
        let row = |index| {
            let score = self.score(index)?;
            let mut cells = score.cells()?;
            let shortcuts =
                if score.shortcuts.is_empty() { "none".into() } else { score.shortcuts.join(", ") };
            cells.push(shortcuts + if score.is_bonus { "  (bonus hand)" } else { "" });
            if !has_players {
                cells.remove(1);
            }
            Ok(cells)
        };
        write_aligned(&header, self.count(), row, out)?;
        let best = self.best()?;
        let (Score { average, distance, .. }, number) = (self.score(best[0])?, self.called(best[0]));
        write!(
            out,
            "\nbest hand: {number} (average {}, distance {})",
            decimal(average)?,
            decimal(distance)?
        )?;
        write_ties(best[1..].iter().map(|&index| self.called(index)), out)?;
        if has_players { self.write_standings(out) } else { Ok(()) }
    }

    fn write_standings(&self, out: &mut impl Write) -> Result<()> {
        let all = standings(self)?;
        writeln!(out)?;
        let header = ["rank", "player", "played", "mean distance", "best hand"];
        write_aligned(&header, all.len(), |index| all[index].cells(all[index].player.into()), out)?;
        write!(out, "\nwinner: {}", all[0].player)?;
        write_ties(all[1..].iter().take_while(|next| next.rank == 1).map(|next| next.player), out)?;
        match self.hands.iter().filter(|hand| hand.player.is_none()).count() {
            0 => Ok(()),
            unnamed => Ok(writeln!(out, "hands with no player, which count for nobody: {unnamed}")?),
        }
    }

    fn write_hands_csv(&self, out: &mut impl Write) -> Result<()> {
        let row = |index| {
            let score = self.score(index)?;
            let mut cells = score.cells()?;
            cells[1] = never_a_formula(&cells[1]);
            cells.extend([score.shortcuts.join(" "), score.is_bonus.to_string()]);
            Ok(cells)
        };
        write_csv(
            &["hand", "player", "cards", "average", "distance", "shortcuts", "bonus"],
            self.count(),
            row,
            out,
        )
    }

    fn write_standings_csv(&self, out: &mut impl Write) -> Result<()> {
        let (all, header) = (standings(self)?, ["rank", "player", "played", "mean_distance", "best_hand"]);
        write_csv(&header, all.len(), |index| all[index].cells(never_a_formula(all[index].player)), out)
    }

    fn write_json(&self, out: &mut impl Write) -> Result<()> {
        let hand = |index| {
            let Score { number, player, cards, average, distance, shortcuts, is_bonus } =
                self.score(index)?;
            Ok(json!({"hand": number, "player": player, "cards": cards, "average": average,
                "distance": distance, "shortcuts": shortcuts, "bonus": is_bonus}))
        };
        let all = standings(self)?;
        let standing = |index: usize| {
            let Standing { rank, player, played, mean_distance, best_hand } = &all[index];
            Ok(json!({"rank": rank, "player": player, "played": played,
                "mean_distance": mean_distance.nearest(), "best_hand": best_hand}))
        };
        let best = collected(self.best()?.into_iter().map(|index| self.hands[index].number))?;
        let mut json = serde_json::Serializer::new(&mut *out);
        let written = json.serialize_map(None).and_then(|mut object| {
            object.serialize_entry("version", &JSON_VERSION)?;
            object.serialize_entry("hands", &List(self.count(), hand))?;
            object.serialize_entry("best", &best)?;
            object.serialize_entry("standings", &List(all.len(), standing))?;
            SerializeMap::end(object)
        });
        written.map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}

/// Ends a line that names the first of those who tie.
fn write_ties(others: impl Iterator<Item = impl std::fmt::Display>, out: &mut impl Write) -> Result<()> {
    for (index, other) in others.enumerate() {
        write!(out, "{} {other}", if index == 0 { ", tied with" } else { "," })?;
    }
    Ok(writeln!(out)?)
}

/// A JSON list of so many items, each made as it is written.
struct List<F>(usize, F);

impl<F: Fn(usize) -> Result<Value>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0))?;
        (0..self.0)
            .try_for_each(|index| list.serialize_element(&self.1(index).map_err(ser::Error::custom)?))?;
        list.end()
    }
}
