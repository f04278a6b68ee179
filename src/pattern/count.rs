//! Counts of generations, of any size.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

/// The largest count is 2 to this power. Printing one takes time by the square of its length.
const MAX_EXPONENT: u64 = 65536;

/// Reads a count in decimal, or as `2^K`.
pub fn parse(text: &str) -> Result<BigUint> {
    let (digits, is_power) = text.strip_prefix("2^").map_or((text, false), |exponent| (exponent, true));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let message = format!("{} is not a count of generations; write it in digits, or as 2^K", quote(text));
        return Err(Error::argument(message));
    }
    let count = if is_power {
        digits.parse().ok().filter(|&exponent| exponent <= MAX_EXPONENT).map(power_of_two)
    } else if digits.trim_start_matches('0').len() as u64 <= MAX_EXPONENT / 3 {
        digits.parse().ok().filter(|count| *count <= power_of_two(MAX_EXPONENT))
    } else {
        None
    };
    count.ok_or_else(|| {
        let message = format!("{} is too many generations; the most is 2^{MAX_EXPONENT}", quote(text));
        Error::new(Kind::Limit, message)
    })
}

pub fn power_of_two(exponent: u64) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// `part / whole`, even where both are past the range of a float.
pub fn fraction(part: &BigUint, whole: &BigUint) -> f64 {
    let excess = whole.bits().saturating_sub(64);
    let float = |count: &BigUint| (count >> excess).to_f64().unwrap_or(f64::MAX);
    float(part) / float(whole).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_digits_or_powers_of_two() {
        assert_eq!(parse("2^70"), parse("1180591620717411303424"));
        for text in ["", "-1", "+1", "1e3", "1_000", "2^", "3^2"] {
            assert_eq!(parse(text).unwrap_err().kind, Kind::Argument, "{text}");
        }
        assert_eq!(parse("2^999999999").unwrap_err().kind, Kind::Limit);
    }
}
