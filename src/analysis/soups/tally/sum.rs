//! What the soups of a tally have left, and which of it is worth telling at once.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use parlor_base::Result;

use super::soup_set::SoupSet;
use crate::census::ObjectCounts;
use crate::object::Label;
use crate::report::{CensusLine, LongLived};
use crate::soups::{LONG_LIFE, Outcome, Soups};

/// Of the long-lived soups, a tally keeps the longest.
const LONG_LIVED_KEPT: usize = 10;
/// Soups of Life give a still life of this size about once in a million.
const LARGE_STILL_LIFE: u64 = 30;

/// All but `finds` is the same in whatever order the soups were added.
#[derive(Default)]
pub struct Sum {
    pub soups: SoupSet,
    pub counts: ObjectCounts,
    /// Longest first.
    pub long_lived: Vec<LongLived>,
    pub finds: Vec<String>,
}

fn is_rare(apgcode: &str) -> bool {
    let class = apgcode.split('_').next().unwrap_or_default();
    match class.strip_prefix("xs") {
        Some(cells) => cells.parse().is_ok_and(|cells: u64| cells >= LARGE_STILL_LIFE),
        None => class != "xp2" && apgcode != "xq4_153",
    }
}

impl Sum {
    pub(in crate::soups) fn add_soup(
        &mut self,
        source: &Soups,
        number: u64,
        outcome: &Outcome,
    ) -> Result<()> {
        self.make_room(outcome.objects.len())?;
        let soup = [Arc::from(source.name_of(number))];
        outcome.objects.iter().for_each(|(label, count)| self.add_object(label, *count, &soup));
        if let Some(lifespan) = outcome.lifespan {
            self.add_lifespan(LongLived { soup: soup[0].clone(), lifespan });
        }
        self.soups.insert(source.root(), number.into()..u128::from(number) + 1);
        Ok(())
    }

    /// Refuses soups that it has already, or that its `plan` would count under another root.
    pub fn merge(&mut self, other: &Self, (root, plan): (&str, Range<u128>)) -> Result<()> {
        let mut soups = self.soups.clone();
        other.soups.stretches().try_for_each(|(root, numbers)| soups.insert_new(root, numbers.clone()))?;
        let mut planned = soups.clone();
        planned.insert(root, plan);
        planned.check_roots()?;

        let entries = other.counts.entries()?;
        self.make_room(entries.len())?;
        for CensusLine { apgcode, name, count, soups, .. } in entries {
            self.add_object(&Label { apgcode, name }, count, &soups);
        }
        other.long_lived.iter().for_each(|soup| self.add_lifespan(soup.clone()));
        self.soups = soups;
        Ok(())
    }

    /// So that a soup or a tally is added whole, or not at all.
    fn make_room(&mut self, objects: usize) -> Result<()> {
        self.finds.try_reserve(objects + LONG_LIVED_KEPT)?;
        self.counts.make_room(objects)
    }

    fn add_object(&mut self, label: &Label, count: u64, soups: &[Arc<str>]) {
        if self.counts.add(label, count, soups) && is_rare(&label.apgcode) {
            let name = label.name.map(|name| format!(" ({name})")).unwrap_or_default();
            self.finds.push(format!("soup {} gives {}{name}", soups[0], label.apgcode));
        }
    }

    pub fn add_lifespan(&mut self, new: LongLived) {
        let rank = |old: &LongLived| (Reverse(old.lifespan), old.soup.len(), old.soup.clone());
        if new.lifespan < LONG_LIFE {
            return;
        }
        let place = self.long_lived.partition_point(|old| rank(old) < rank(&new));
        if place == 0 {
            self.finds.push(format!("soup {} lasts {} generations, the longest yet", new.soup, new.lifespan));
        }
        self.long_lived.insert(place, new);
        self.long_lived.truncate(LONG_LIVED_KEPT);
    }
}
