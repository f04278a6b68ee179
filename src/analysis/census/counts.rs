//! How many there are of each object, and some soups that make it.

use std::sync::Arc;

use parlor_base::{Result, memory};
use rustc_hash::FxHashMap;

use crate::object::Label;
use crate::report::CensusLine;

const SOUPS_KEPT: usize = 10;

#[derive(Default)]
pub struct ObjectCounts(FxHashMap<Arc<str>, CensusLine>);

impl ObjectCounts {
    /// Makes sure that so many objects can be added.
    pub fn make_room(&mut self, objects: usize) -> Result<()> {
        Ok(self.0.try_reserve(objects)?)
    }

    /// Returns whether the object is new. Of all the `soups` that it is given, it keeps those with the least numbers.
    pub fn add(&mut self, Label { apgcode, name }: &Label, count: u64, soups: &[Arc<str>]) -> bool {
        let new =
            || CensusLine { apgcode: apgcode.clone(), name: None, count: 0, seed: None, soups: Vec::new() };
        let entry = self.0.entry(apgcode.clone()).or_insert_with(new);
        let is_new = entry.count == 0;
        entry.name = entry.name.or(*name);
        entry.count = entry.count.saturating_add(count);
        for soup in soups {
            let place = entry.soups.partition_point(|kept| (kept.len(), kept) < (soup.len(), soup));
            if place < SOUPS_KEPT {
                entry.soups.truncate(SOUPS_KEPT - 1);
                entry.soups.insert(place, soup.clone());
            }
        }
        is_new
    }

    /// Commonest first, and then by code.
    pub fn entries(&self) -> Result<Vec<CensusLine>> {
        let mut entries = memory::collected(self.0.values().cloned())?;
        entries.sort_unstable_by(|one, other| (other.count, &one.apgcode).cmp(&(one.count, &other.apgcode)));
        Ok(entries)
    }
}
