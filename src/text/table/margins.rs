//! The labels that count off a table's columns and rows: a header, and an index.

use super::value::{Number, number};
use crate::persian::digit;

/// Whether there are two or more labels, and they count from the start: `0 1 2`, `1 2 3`, `A B C` or
/// `V1 V2 V3`. They may still be values, which is for the caller to judge.
pub fn counts_off(labels: &[&str]) -> bool {
    let Some((stem, first @ (0 | 1))) = labels.first().and_then(|label| ordinal(label)) else { return false };
    labels.len() > 1 && (first..).zip(labels).all(|(place, label)| ordinal(label) == Some((stem, place)))
}

/// What a label has before its number, and the number. A spreadsheet's `A` is 1, and its `AA` is 27.
fn ordinal(label: &str) -> Option<(&str, i64)> {
    let Some(start) = label.find(|each| digit(each).is_some()) else {
        let is_letters =
            (1..=3).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_alphabetic());
        let place = || label.bytes().fold(0, |place, letter| 26 * place + i64::from(letter & 31));
        return is_letters.then(|| ("letters", place()));
    };
    match number(label[start..].trim_end_matches([':', ')', ']', ',']))? {
        Number::Whole(place) => Some((&label[..start], place)),
        _ => None,
    }
}
