//! Telling a list of coordinates from a grid of digits.

use std::borrow::Cow;
use std::collections::BTreeSet;

use parlor_text::table;
use parlor_text::table::{Number, Row};

use super::{ListLayout, is_whole};
use crate::values::{Columns, SAMPLE};

pub enum ListLikeness {
    List,
    /// Different pairs of 0 and 1.
    Either,
    None,
}

/// A number such as `1.0` in plain digits.
fn plain(word: &str) -> Cow<'_, str> {
    match table::number(word) {
        Some(Number::Whole(number)) if !word.bytes().all(|byte| byte.is_ascii_digit()) => {
            number.to_string().into()
        }
        _ => word.into(),
    }
}

/// A grid of digits repeats its pairs, has few digits, and has words such as `0010`. A list does not.
pub fn likeness(text: &str, sample: &[Row]) -> ListLikeness {
    let layout = ListLayout::of(text, sample);
    if layout.heading.is_some() || sample.iter().any(|row| Columns::named(&row.keys).is_some()) {
        return ListLikeness::List;
    }
    let is_numbers = |row: &&Row| layout.words(row).next().is_some() && layout.words(row).all(is_whole);
    let (numeric, other): (Vec<_>, Vec<_>) = sample.iter().partition(is_numbers);
    let mut rows: Vec<Vec<_>> =
        numeric.iter().map(|row| layout.words(row).take(SAMPLE).map(plain).collect()).collect();
    let most_have = |rows: &[Vec<Cow<str>>], fits: fn(usize) -> bool| {
        2 * rows.iter().filter(|row| fits(row.len())).count() >= rows.len()
    };
    let paired = most_have(&rows, |length| length == 2) && rows.iter().all(|row| row.len() <= 3);
    // A count or a size on the first line says nothing of the rest.
    if rows.len() > 1
        && rows[0].len() <= if paired { 1 } else { 2 }
        && !matches!(rows[0][0].as_bytes(), [b'0', _, ..])
    {
        rows.remove(0);
    }
    let words: Vec<_> = rows.iter().flatten().map(|word| word.as_bytes()).collect();
    let digits =
        words.iter().copied().flatten().filter(|byte| byte.is_ascii_digit()).collect::<BTreeSet<_>>().len();
    let is_packed =
        |word: &&[u8]| word.len() > 20 || word[0] == b'0' && word.len() > if digits <= 3 { 1 } else { 4 };
    // Any line that is neither numbers nor text could be a row of a grid, with its size above it.
    let is_text =
        |row: &&&Row| row.text.bytes().any(|byte| byte.is_ascii_alphabetic() && !b"oOxX".contains(&byte));
    let text_lines = other.iter().filter(is_text).count();
    if words.len() < 2 * text_lines.max(1)
        || other.len() - text_lines >= rows.len()
        || words.iter().any(is_packed)
    {
        return ListLikeness::None;
    }
    let pairs = words[..words.len().min(SAMPLE)].as_chunks::<2>().0;
    let distinct = pairs.iter().collect::<BTreeSet<_>>().len();
    let varied = 4 * distinct >= 3 * pairs.len();
    // Words such as `111` are a drawing in that digit.
    let binary = words.iter().all(|word| *word == b"0" || word.iter().all(|&digit| digit == b'1'))
        && (digits == 1 || words.iter().all(|word| word.len() == 1));
    match paired {
        true if binary && digits > 1 && distinct == pairs.len() && distinct > 1 => ListLikeness::Either,
        _ if binary => ListLikeness::None,
        // A grid with a slip in it.
        false
            if 10 * words.iter().filter(|word| matches!(word, [b'0' | b'1'])).count() >= 9 * words.len() =>
        {
            ListLikeness::None
        }
        true if varied || digits > 2 => ListLikeness::List,
        false if most_have(&rows, |length| length == 1) && digits > 3 => ListLikeness::List,
        false if varied && (rows.len() == 1 || most_have(&rows, |length| length % 2 == 0)) => {
            ListLikeness::List
        }
        _ => ListLikeness::None,
    }
}
