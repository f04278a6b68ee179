//! Futures that are shorter than their nodes allow.

use num_bigint::BigUint;

use crate::error::Result;
use crate::life::pattern::tree::{EMPTY, Id, NO_MEMO};

/// At level n, the futures that last for a leap's length modulo 2^(n-2).
#[derive(Default)]
pub struct Remainders {
    leap: BigUint,
    /// For each level, by id. Nodes past the end have none.
    futures: Vec<Vec<Id>>,
}

impl Remainders {
    pub fn leap(&self) -> &BigUint {
        &self.leap
    }

    pub fn get(&self, level: usize, node: Id) -> Id {
        self.futures.get(level).and_then(|futures| futures.get(node as usize)).copied().unwrap_or(NO_MEMO)
    }

    /// Makes sure that each of a level's `nodes` has a place, and returns those places.
    pub fn cover(&mut self, level: usize, nodes: usize) -> Result<&mut [Id]> {
        self.futures.resize_with(self.futures.len().max(level + 1), || vec![EMPTY]);
        let futures = &mut self.futures[level];
        futures.try_reserve(nodes - futures.len())?;
        futures.resize(nodes, NO_MEMO);
        Ok(futures)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, level: usize, node: Id) -> &mut Id {
        &mut self.futures[level][node as usize]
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
            futures.retain_mut(|future| {
                node += 1;
                *future = new_id(level - 1, *future).unwrap_or(NO_MEMO);
                new_id(level, node - 1).is_some()
            });
            futures.shrink_to_fit();
        }
    }

    pub fn bytes(&self) -> usize {
        self.futures.iter().map(|futures| size_of_val(&futures[..])).sum()
    }
}
