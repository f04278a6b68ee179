//! What a value says: a number in any spelling, true or false, or that it is missing.

use std::borrow::Cow;

use crate::persian::digit;

const POINTS: [char; 3] = ['.', ',', '٫'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Whole(i64),
    /// Whole, and past 64 bits.
    TooLarge,
    Fraction,
}

/// The exact value of `1`, `+1.`, `1,0`, `1.000e+00`, `۱` and the like.
pub fn number(value: &str) -> Option<Number> {
    let unsigned = value.strip_prefix(['-', '−', '+']).unwrap_or(value);
    let sign = if value.starts_with(['-', '−']) { -1 } else { 1 };
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa.split_once(POINTS).unwrap_or((mantissa, ""));
    if whole.is_empty() {
        return None;
    }
    // How many more digits come before the point.
    let mut places = whole.chars().count() as i64 + i64::from(exponent);
    let (mut total, mut is_whole) = (Some(0i64), true);
    for character in whole.chars().chain(fraction.chars()) {
        let digit = i64::from(digit(character)?);
        match places {
            1.. => total = total.and_then(|total| total.checked_mul(10)?.checked_add(sign * digit)),
            _ => is_whole &= digit == 0,
        }
        places -= 1;
    }
    let total = (0..places.min(20)).fold(total, |total, _| total?.checked_mul(10));
    Some(if is_whole { total.map_or(Number::TooLarge, Number::Whole) } else { Number::Fraction })
}

/// Whether a number such as `1,000` or `5.000` has a point that could also part thousands.
pub fn may_be_thousands(value: &str) -> bool {
    value.trim_start_matches(['-', '−', '+']).split_once(POINTS).is_some_and(|(whole, fraction)| {
        (1..=3).contains(&whole.chars().count()) && fraction.chars().count() == 3 && whole != "0"
    })
}

/// `true` or `false`, in any case.
pub fn boolean(value: &str) -> Option<bool> {
    [false, true].into_iter().find(|&truth| value.eq_ignore_ascii_case(if truth { "true" } else { "false" }))
}

/// Whether it is a failed formula such as `#N/A` or `#DIV/0!`, or a program's word for no value.
pub fn is_missing(value: &str) -> bool {
    let is_formula_error = value.strip_prefix('#').is_some_and(|name| {
        name.len() > 2
            && name.ends_with(['!', '?'])
            && name.chars().all(|each| each.is_uppercase() || "/0!?¡¿_".contains(each))
    });
    let words = ["#N/A", "#NV", "#N/D", "#Н/Д", "N/A", "NA", "<NA>", "NaN", "null", "None"];
    is_formula_error || value.starts_with("Err:") || words.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// A value with JSON's escapes, or CSV's doubled quotes, undone.
pub fn unescaped(value: &str) -> Cow<'_, str> {
    if value.contains('\\') {
        serde_json::from_str::<String>(&format!("\"{value}\"")).map_or(value.into(), Cow::Owned)
    } else if value.contains("\"\"") {
        value.replace("\"\"", "\"").into()
    } else {
        value.into()
    }
}
