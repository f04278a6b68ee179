//! Learning from the start of a log how long its text is.

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Result};

use super::scanner::{Number, Scanner};

pub(super) struct Shape {
    /// The text's length. In a sound log it is the largest index plus one.
    pub length: usize,
    /// Whether most lines hold whole shuffles.
    pub is_by_lines: bool,
}

impl Shape {
    /// Also returns the numbers that it read: enough to pass the first shuffle, and some dozens of a verse's.
    pub fn read(scanner: &mut Scanner) -> Result<(Self, Vec<Number>)> {
        let (mut head, mut wanted, mut ended) = (Vec::new(), 4096, false);
        let sorted = loop {
            while !ended && head.len() < wanted {
                match scanner.number()? {
                    Some(number) => head.try_push(number)?,
                    None => ended = true,
                }
            }
            let mut sorted = collected(head.iter().map(|number| number.value))?;
            sorted.sort_unstable();
            if ended || sorted.windows(2).any(|pair| pair[0] == pair[1]) {
                break sorted;
            }
            wanted += wanted / 2;
        };
        let length = likeliest_length(&sorted, &head, ended)?;
        let lines = || head.chunk_by(|a, b| a.line == b.line);
        let is_by_lines = 2 * lines().filter(|line| line.len() % length == 0).count() >= lines().count();
        Ok((Self { length, is_by_lines }, head))
    }
}

/// The length under which the fewest numbers are wrong, so that one stray index is itself blamed, rather than
/// every line that lacks it.
fn likeliest_length(sorted: &[u32], head: &[Number], ended: bool) -> Result<usize> {
    let (Some(&least), Some(&largest)) = (sorted.first(), sorted.last()) else {
        return Err(Error::input("the log has no indices; give a line of them for each shuffle"));
    };
    let distinct = sorted.chunk_by(u32::eq).count();
    if least == 1
        && distinct == largest as usize
        && sorted.len() > 1
        && (!ended || sorted.len().is_multiple_of(distinct))
    {
        let at = head.iter().find(|number| number.value == largest).unwrap_or(&head[0]);
        let message =
            format!("index {largest} is out of range and 0 is missing; count the indices from 0, not 1");
        return Err(Error::input(message).at(at.line, at.column));
    }
    let by_largest = largest as usize + 1;
    let first_lines = head.chunk_by(|a, b| a.line == b.line).take(3).map(<[Number]>::len);
    let lengths =
        [by_largest].into_iter().chain(first_lines).chain(distinct.saturating_sub(2).max(1)..=distinct + 1);
    Ok(lengths.min_by_key(|&length| wrong_numbers(sorted, length, ended)).unwrap_or(by_largest))
}

/// How many numbers must be changed, added or removed to make shuffles of `length`.
fn wrong_numbers(sorted: &[u32], length: usize, ended: bool) -> usize {
    let nearest = ((sorted.len() + length / 2) / length).max(1);
    let (fewest, most) =
        if ended { (nearest, nearest) } else { (sorted.len() / length, sorted.len().div_ceil(length)) };
    let in_range = &sorted[..sorted.partition_point(|&value| (value as usize) < length)];
    let useful = |cap: usize| in_range.chunk_by(u32::eq).map(|same| same.len().min(cap)).sum::<usize>();
    (sorted.len() - useful(most)).max(fewest * length - useful(fewest))
}
