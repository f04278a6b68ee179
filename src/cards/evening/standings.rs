//! Ranking the players by how far their hands were from the aim, on average. It is compared exactly.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use parlor_base::Result;
use parlor_base::memory::{TryPush, collected};

use super::Evening;
use crate::hand::Mean;

pub(super) struct Standing<'a> {
    /// From 1. Players who tie share one.
    pub rank: usize,
    pub player: &'a str,
    pub played: usize,
    pub mean_distance: Fraction,
    /// The number of the first of their hands that are nearest the aim.
    pub best_hand: u64,
}

/// Not negative. Hands of many sizes make its terms too large for any integer type.
pub(super) struct Fraction {
    above: BigInt,
    below: BigInt,
}

impl Fraction {
    fn add(&mut self, above: i128, below: i128) {
        let common = self.below.lcm(&below.into());
        self.above = &self.above * (&common / &self.below) + above * (&common / below);
        self.below = common;
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.above * &other.below).cmp(&(&other.above * &self.below))
    }

    /// The nearest double.
    pub fn nearest(&self) -> f64 {
        // The quotient has more bits than a double, so its lowest can stand for the whole remainder.
        let (quotient, remainder) = (&self.above << 256u32).div_rem(&self.below);
        let scaled = quotient | BigInt::from(u8::from(remainder != BigInt::ZERO));
        scaled.to_f64().unwrap_or_default() / 2f64.powi(256)
    }
}

/// Best first, and otherwise as they first appear. A hand with no player counts for nobody.
pub(super) fn standings(evening: &Evening) -> Result<Vec<Standing<'_>>> {
    let mut hands = collected(evening.hands.iter().filter(|hand| hand.player.is_some()))?;
    hands.sort_unstable_by_key(|hand| (hand.player, hand.cards.len()));
    let mut standings = Vec::new();
    for (own, player) in hands.chunk_by(|a, b| a.player == b.player).zip(&evening.players) {
        let mut mean_distance = Fraction { above: BigInt::ZERO, below: 1.into() };
        let mut best = (Mean::of(evening.cards_of(own[0]))?.distance(), own[0]);
        // Hands of one size share a denominator, which spares most of the long arithmetic.
        for alike in own.chunk_by(|a, b| a.cards.len() == b.cards.len()) {
            let mut sum = 0;
            for &hand in alike {
                let distance = Mean::of(evening.cards_of(hand))?.distance();
                sum += distance.sum();
                if distance.compare(best.0).then(hand.cards.start.cmp(&best.1.cards.start)).is_lt() {
                    best = (distance, hand);
                }
            }
            mean_distance.add(sum, alike[0].cards.len() as i128);
        }
        mean_distance.below *= own.len();
        let rank = standings.len();
        standings.try_push(Standing {
            rank,
            player,
            played: own.len(),
            mean_distance,
            best_hand: best.1.number,
        })?;
    }
    standings.sort_unstable_by(|a, b| a.mean_distance.compare(&b.mean_distance).then(a.rank.cmp(&b.rank)));
    let mut ahead = 0;
    for tied in standings.chunk_by_mut(|a, b| a.mean_distance.compare(&b.mean_distance).is_eq()) {
        tied.iter_mut().for_each(|standing| standing.rank = ahead + 1);
        ahead += tied.len();
    }
    Ok(standings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(file: &str) -> Vec<(usize, String, usize, f64, u64)> {
        let evening = Evening::load(file.as_bytes()).unwrap();
        let row =
            |it: Standing| (it.rank, it.player.into(), it.played, it.mean_distance.nearest(), it.best_hand);
        standings(&evening).unwrap().into_iter().map(row).collect()
    }

    #[test]
    fn players_tie_exactly_where_doubles_would_part_them() {
        // As doubles, (0.1 + 0.2) / 2 is more than 0.15.
        let hand = |size: usize, extra: usize| format!("{}{}", "7 ".repeat(size - 1), 7 + extra);
        let file = format!("Mina: 9\nSara: {}\nAli: {}\n7\nsara: {}\n", hand(5, 1), hand(20, 3), hand(10, 1));
        assert_eq!(
            ranked(&file),
            [(1, "Sara".into(), 2, 0.15, 5), (1, "Ali".into(), 1, 0.15, 3), (3, "Mina".into(), 1, 2.0, 1)]
        );
    }
}
