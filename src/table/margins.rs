//! The labels that count off a table's columns and rows: a header, and an index.

use super::value::{Number, number};
use super::{Row, Table};
use crate::error::Result;
use crate::script::digit;

/// Whether there are two or more labels, and they count from the start: `0 1 2`, `1 2 3`, `A B C` or
/// `V1 V2 V3`. They may still be values, which is for the caller to judge.
pub fn counts_off(labels: &[&str]) -> bool {
    let mut count = Count::default();
    labels.len() > 1 && labels.iter().all(|label| count.goes_on(label))
}

/// Whether the first values of the rows to come count in that way, and there are at least `least` of them.
/// Rows that start with a word and do not count, such as a total or a remark, are passed over.
pub fn has_index(table: &Table, least: usize) -> Result<bool> {
    let (mut table, mut row, mut count) = (table.clone(), Row::default(), Count::default());
    while table.next_filled(&mut row)? {
        let first = row.values[0];
        if !count.goes_on(first) && (first.chars().count() < 2 || number(first).is_some()) {
            return Ok(false);
        }
    }
    Ok(count.length >= least)
}

#[derive(Default)]
struct Count<'a> {
    last: Option<(&'a str, i64)>,
    length: usize,
}

impl<'a> Count<'a> {
    fn goes_on(&mut self, label: &'a str) -> bool {
        let next = ordinal(label).filter(|&(stem, place)| match self.last {
            Some(last) => (stem, place) == (last.0, last.1 + 1),
            None => matches!(place, 0 | 1),
        });
        (self.last, self.length) = (next.or(self.last), self.length + usize::from(next.is_some()));
        next.is_some()
    }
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
