//! A hand's mean, the shortcuts to it, and Black Joe's rules. Means are exact fractions until shown.

use std::cmp::Ordering;

use parlor_base::memory::copied;
use parlor_base::{Error, Kind, Result};

pub(super) const JACK: i64 = 11;

/// The average that Black Joe's players aim for.
const AIM: i128 = 7;

/// Every 11th of a player's hands is a bonus hand.
const BONUS_EVERY: u64 = 11;

/// `sum / count`, where `count` is positive. No slice is long enough to overflow the sum.
#[derive(Clone, Copy, Debug)]
pub struct Mean {
    sum: i128,
    count: i128,
}

impl Mean {
    pub fn of(hand: &[i64]) -> Result<Self> {
        if hand.is_empty() {
            let message = "the hand is empty, so it has no average; give at least one card";
            return Err(Error::new(Kind::EmptyHand, message));
        }
        Ok(Self::of_some(hand.iter()))
    }

    fn of_some<'a>(cards: impl ExactSizeIterator<Item = &'a i64>) -> Self {
        Self { count: cards.len() as i128, sum: cards.map(|&card| card as i128).sum() }
    }

    /// The sum, which is the mean times the number of cards.
    pub fn sum(self) -> i128 {
        self.sum
    }

    /// How far it is from Black Joe's aim.
    pub fn distance(self) -> Self {
        Self { sum: (self.sum - AIM * self.count).abs(), ..self }
    }

    /// The nearest double. Dividing two doubles would round twice once the sum passes 2^53.
    pub fn nearest(self) -> f64 {
        let (magnitude, count) = (self.sum.unsigned_abs(), self.count as u128);
        let shift = (magnitude | 1).leading_zeros();
        let scaled = magnitude << shift;
        // The quotient has at least 64 bits, so its lowest can stand for the whole remainder.
        let quotient = (scaled / count) | u128::from(!scaled.is_multiple_of(count));
        self.sum.signum() as f64 * quotient as f64 / (1u128 << shift) as f64
    }

    /// Whole parts first, so that the products of the remainders cannot overflow.
    pub fn compare(self, other: Self) -> Ordering {
        let parts =
            |mean: Self, by: i128| (mean.sum.div_euclid(mean.count), mean.sum.rem_euclid(mean.count) * by);
        parts(self, other.count).cmp(&parts(other, self.count))
    }
}

/// Whether the mean of the first and last cards, or the middle card (the later of two), is the true mean.
pub fn approx_average(hand: &[i64]) -> Result<bool> {
    let mean = Mean::of(hand)?;
    let shortcuts = [&[hand[0], hand[hand.len() - 1]][..], &[hand[hand.len() / 2]]];
    Ok(shortcuts.iter().any(|cards| Mean::of_some(cards.iter()).compare(mean).is_eq()))
}

/// Whether the cards at even and at odd positions have the same mean.
pub fn average_even_odd(hand: &[i64]) -> Result<bool> {
    if Mean::of(hand)?.count == 1 {
        let message = "a single card leaves the odd positions with no average; give at least two cards";
        return Err(Error::new(Kind::SingleCard, message));
    }
    let [even, odd] = [0, 1].map(|first| Mean::of_some(hand[first..].iter().step_by(2)));
    Ok(even.compare(odd).is_eq())
}

pub fn maybe_double_last(hand: &[i64]) -> Result<Vec<i64>> {
    let mut hand = copied(hand)?;
    double_last_jack(&mut hand);
    Ok(hand)
}

/// Hands count from 1.
pub fn is_bonus(number: u64) -> bool {
    number != 0 && number.is_multiple_of(BONUS_EVERY)
}

pub(super) fn double_last_jack(hand: &mut [i64]) {
    if let [.., last @ JACK] = hand {
        *last *= 2;
    }
}

/// The shortest decimal that reads back as `value`, with a point and no exponent.
pub fn decimal(value: f64) -> Result<String> {
    if !value.is_finite() {
        return Err(Error::argument("`value` is not finite"));
    }
    Ok(format!("{value}{}", if value.fract() == 0.0 { ".0" } else { "" }))
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_traits::{FromPrimitive, Signed};
    use proptest::prelude::*;

    use super::*;

    const BIG: i64 = 1 << 60;

    #[test]
    fn means_that_are_equal_only_as_floats_differ() {
        assert_eq!(approx_average(&[BIG, BIG, BIG + 1]), Ok(false));
        assert_eq!(average_even_odd(&[BIG, BIG + 1]), Ok(false));
        assert_eq!(average_even_odd(&[i64::MAX, i64::MAX - 1, i64::MAX - 2]), Ok(true));
        assert_eq!(approx_average(&[i64::MIN; 5]), Ok(true));
    }

    #[test]
    fn the_middle_card_is_as_dealt_and_the_later_of_two() {
        assert_eq!(approx_average(&[1, 9, 4, 2]), Ok(true));
        assert_eq!(approx_average(&[1, 4, 9, 2]), Ok(false));
        assert_eq!(approx_average(&[2, 1, 3]), Ok(false));
    }

    #[test]
    fn too_few_cards_have_their_own_errors() {
        assert_eq!(approx_average(&[]).unwrap_err().kind, Kind::EmptyHand);
        assert_eq!(average_even_odd(&[]).unwrap_err().kind, Kind::EmptyHand);
        assert_eq!(average_even_odd(&[7]).unwrap_err().kind, Kind::SingleCard);
        assert_eq!(maybe_double_last(&[]), Ok(vec![]));
    }

    #[test]
    fn an_average_is_the_shortest_decimal_with_a_point() {
        let shown = |hand: &[i64]| decimal(Mean::of(hand).unwrap().nearest()).unwrap();
        assert_eq!(shown(&[5, 6, 7]), "6.0");
        assert_eq!(shown(&[1, 1, 2]), "1.3333333333333333");
        assert_eq!(shown(&[-1, 1]), "0.0");
        assert_eq!(shown(&[-1, -2]), "-1.5");
        assert_eq!(shown(&[i64::MAX; 3]), "9223372036854776000.0");
    }

    proptest! {
        #![proptest_config(parlor_seeded::seeded(2000))]

        #[test]
        fn no_double_is_nearer_the_mean(hand in prop::collection::vec(any::<i64>(), 1..9), shift in 0..60u32) {
            let hand: Vec<i64> = hand.iter().map(|card| card >> shift).collect();
            let scaled_sum = hand.iter().map(|&card| BigInt::from(card)).sum::<BigInt>() << 64u32;
            let scaled = |value: f64| BigInt::from_f64(value * 2f64.powi(64)).unwrap();
            let error = |value: f64| (scaled(value) * hand.len() - &scaled_sum).abs();
            let nearest = Mean::of(&hand).unwrap().nearest();
            prop_assert!(error(nearest) <= error(nearest.next_up()).min(error(nearest.next_down())));
        }

        #[test]
        fn means_compare_as_fractions_do(a in -40..40i128, b in 1..9i128, c in -40..40i128, d in 1..9i128) {
            let order = Mean { sum: a, count: b }.compare(Mean { sum: c, count: d });
            prop_assert_eq!(order, (a * d).cmp(&(c * b)));
        }
    }
}
