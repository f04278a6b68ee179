//! Futures that are shorter than their nodes allow.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use parlor_base::Result;
use parlor_pattern::tree::{EMPTY, Id, NO_MEMO};

/// At level n, the futures that last for a leap's length modulo 2^(n-2).
#[derive(Default)]
pub struct Remainders {
    leap: BigUint,
    /// For each level, by id. Nodes past the end have none.
    futures: Vec<Vec<AtomicU32>>,
}

impl Remainders {
    pub fn leap(&self) -> &BigUint {
        &self.leap
    }

    /// Whether the leap's remainder at `level` is more than nothing.
    pub fn is_needed_at(&self, level: usize) -> bool {
        self.leap.trailing_zeros().is_some_and(|zeros| zeros + 2 < level as u64)
    }

    pub fn at(&self, level: usize) -> &[AtomicU32] {
        self.futures.get(level).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, level: usize, node: Id) -> Id {
        self.at(level).get(node as usize).map_or(NO_MEMO, |future| future.load(Relaxed))
    }

    /// Makes sure that each of a level's `nodes` has a place, if it could need one.
    pub fn cover(&mut self, level: usize, nodes: usize) -> Result<()> {
        if self.is_needed_at(level) && self.at(level).len() < nodes {
            self.futures.resize_with(self.futures.len().max(level + 1), || vec![EMPTY.into()]);
            let futures = &mut self.futures[level];
            futures.try_reserve(nodes - futures.len())?;
            futures.resize_with(nodes, || NO_MEMO.into());
        }
        Ok(())
    }

    /// Forgets the levels whose remainder is different for `leap`.
    pub fn prepare(&mut self, leap: &BigUint) {
        if let Some(lowest_change) = (&self.leap ^ leap).trailing_zeros() {
            self.futures.truncate(lowest_change as usize + 3);
            self.leap = leap.clone();
        }
    }

    /// Renumbers after a collection. `new_id` takes a level and an id.
    pub fn renumber(&mut self, leaf_level: usize, new_id: impl Fn(usize, Id) -> Option<Id>) {
        for (level, futures) in self.futures.iter_mut().enumerate().skip(leaf_level + 1) {
            let mut node = 0;
            futures.retain(|future| {
                node += 1;
                future.store(new_id(level - 1, future.load(Relaxed)).unwrap_or(NO_MEMO), Relaxed);
                new_id(level, node - 1).is_some()
            });
            futures.shrink_to_fit();
        }
    }

    pub fn bytes(&self) -> usize {
        self.futures.iter().map(|futures| size_of_val(&futures[..])).sum()
    }
}
