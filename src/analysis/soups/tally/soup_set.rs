//! Which soups have been counted.

use std::collections::BTreeMap;
use std::ops::Range;

use parlor_base::{Error, Result};
use rangemap::RangeSet;

/// The numbers that have been counted under each root. They are below 2^64, and a range may end there.
#[derive(Clone, Default)]
pub struct SoupSet(BTreeMap<String, RangeSet<u128>>);

impl SoupSet {
    pub fn len(&self) -> u64 {
        let all: u128 = self.stretches().map(|(_, numbers)| numbers.end - numbers.start).sum();
        all.try_into().unwrap_or(u64::MAX)
    }

    pub fn stretches(&self) -> impl Iterator<Item = (&str, &Range<u128>)> {
        self.0.iter().flat_map(|(root, all)| all.iter().map(move |numbers| (root.as_str(), numbers)))
    }

    /// The stretches of `numbers` that it lacks.
    pub fn gaps(&self, root: &str, numbers: Range<u128>) -> Vec<Range<u128>> {
        match numbers.is_empty() {
            true => Vec::new(),
            false => self.0.get(root).unwrap_or(&RangeSet::new()).gaps(&numbers).collect(),
        }
    }

    /// `numbers` is not empty.
    pub fn insert(&mut self, root: &str, numbers: Range<u128>) {
        self.0.entry(root.into()).or_default().insert(numbers);
    }

    /// Refuses a soup that it has already.
    pub fn insert_new(&mut self, root: &str, numbers: Range<u128>) -> Result<()> {
        self.refuse_any_of(root, &numbers)?;
        self.insert(root, numbers);
        Ok(())
    }

    /// Refuses a soup that it has under two roots: number 2 of "a1" is number 12 of "a".
    pub fn check_roots(&self) -> Result<()> {
        for (root, numbers) in self.stretches() {
            let endings = root.char_indices().rev().map_while(|(at, _)| {
                let (stem, digits) = root.split_at(at);
                Some((stem, digits, digits.parse::<u64>().ok()?))
            });
            for (stem, _, lead) in endings.filter(|(_, digits, _)| !digits.starts_with(['0', '+'])) {
                // The numbers of each length in turn.
                for scale in (1..=u64::MAX.ilog10()).map(|length| 10u128.pow(length)) {
                    let least = if scale == 10 { 0 } else { scale / 10 };
                    let lead = u128::from(lead) * scale;
                    self.refuse_any_of(
                        stem,
                        &(lead + numbers.start.max(least)..lead + numbers.end.min(scale)),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn refuse_any_of(&self, root: &str, numbers: &Range<u128>) -> Result<()> {
        let held = self.0.get(root).filter(|_| !numbers.is_empty());
        let Some(held) = held.and_then(|held| held.overlapping(numbers).next()) else { return Ok(()) };
        let (first, last) = (held.start.max(numbers.start), held.end.min(numbers.end) - 1);
        Err(Error::input(format!(
            "the soups overlap: {root}{first} to {root}{last} would be counted twice; leave one tally out"
        )))
    }
}
