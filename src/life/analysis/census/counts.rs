//! How many there are of each object.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::life::analysis::object::code::Label;
use crate::life::analysis::report::Entry;
use crate::memory;

#[derive(Default)]
pub struct Counts(FxHashMap<Arc<str>, Entry>);

impl Counts {
    /// Counts all of a pattern's objects, or on failure none. An entry keeps the first `seed` that it is given.
    pub fn add(&mut self, objects: &[(Label, u64)], seed: Option<u64>) -> Result<()> {
        self.0.try_reserve(objects.len())?;
        for (Label { apgcode, name }, count) in objects {
            let new = || Entry { apgcode: apgcode.clone(), name: *name, count: 0, seed };
            self.0.entry(apgcode.clone()).or_insert_with(new).count += count;
        }
        Ok(())
    }

    /// Commonest first, and then by code.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = memory::collected(self.0.values().cloned())?;
        entries.sort_unstable_by(|one, other| (other.count, &one.apgcode).cmp(&(one.count, &other.apgcode)));
        Ok(entries)
    }
}
