//! Lists of round numbers.

use parlor_base::memory::collected;
use parlor_base::{Error, Kind, Result};

/// `round` and the next two.
pub fn from(round: i64) -> Result<[i64; 3]> {
    let overflow =
        || Error::new(Kind::Overflow, format!("the rounds after {round} overflow 64 bits; start lower"));
    round.checked_add(2).map(|last| [round, round + 1, last]).ok_or_else(overflow)
}

pub fn concat(first: &[i64], second: &[i64]) -> Result<Vec<i64>> {
    collected(first.iter().chain(second).copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_rounds_that_fit_are_given_and_later_ones_overflow() {
        assert_eq!(from(i64::MAX - 2), Ok([i64::MAX - 2, i64::MAX - 1, i64::MAX]));
        assert_eq!(from(i64::MAX - 1).unwrap_err().kind, Kind::Overflow);
    }
}
