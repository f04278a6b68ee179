//! A tree's population and bounds, in time by its distinct nodes.

use num_bigint::{BigInt, BigUint};
use parlor_base::Result;
use parlor_base::memory::TryPush;

use super::{Branches, CENTRE, EMPTY, Id, Leaf, Tree};
use crate::Bounds;

impl<L: Leaf> Tree<L> {
    pub fn population(&self) -> Result<BigUint> {
        self.count(L::population)
    }

    /// The sum of a count over all the leaves.
    pub fn count(&self, of_leaf: impl Fn(&L) -> u32) -> Result<BigUint> {
        let of_leaf: &dyn Fn(&L) -> u32 = &of_leaf;
        // Most sums fit a word, which is many times faster and smaller than a `BigUint`.
        let small = self.sum_over_leaves(of_leaf)?;
        if small < u64::MAX {
            return Ok(small.into());
        }
        self.fold(|leaf| Ok(of_leaf(leaf).into()), |_, parts: [&BigUint; 4]| Ok(parts.into_iter().sum()))
    }

    /// How many leaves have live cells; at most `u64::MAX`. This is the cost of flattening.
    pub fn occupied_leaves(&self) -> Result<u64> {
        self.sum_over_leaves(&|leaf| u32::from(*leaf != L::EMPTY))
    }

    pub fn highest_state(&self) -> Result<u8> {
        self.fold(|leaf| Ok(leaf.highest_state()), |_, parts| Ok(parts.into_iter().fold(0, |a, &b| b.max(a))))
    }

    fn sum_over_leaves(&self, value: &dyn Fn(&L) -> u32) -> Result<u64> {
        self.fold(
            |leaf| Ok(u64::from(value(leaf))),
            |_, parts| Ok(parts.into_iter().fold(0, |a, &b| b.saturating_add(a))),
        )
    }

    pub fn bounds(&self) -> Result<Option<Bounds>> {
        self.bounds_of(&|leaf| {
            let leaf = self.leaves.get(leaf);
            let columns = (0..L::SIDE).fold(0, |all, row| all | leaf.live_in(row));
            let rows = (0..L::SIDE).rev().fold(0, |all, row| all << 1 | u32::from(leaf.live_in(row) != 0));
            [columns, rows]
        })
    }
}

impl Branches {
    /// `live` gives a bit for each column of a leaf that has live cells, and for each row.
    fn bounds_of(&self, live: &dyn Fn(Id) -> [u32; 2]) -> Result<Option<Bounds>> {
        if self.root == EMPTY {
            return Ok(None);
        }
        let unused = u32::BITS - (1 << self.leaf_level);
        let left = self.margin([0, 2], &|leaf| live(leaf)[0].trailing_zeros())?;
        let right = self.margin([1, 3], &|leaf| live(leaf)[0].leading_zeros() - unused)?;
        let top = self.margin([0, 1], &|leaf| live(leaf)[1].trailing_zeros())?;
        let bottom = self.margin([2, 3], &|leaf| live(leaf)[1].leading_zeros() - unused)?;
        let half = BigInt::from(1) << (self.root_level - 1);
        let (width, height) = (2 * &half - &left - right, 2 * &half - &top - bottom);
        Ok(Some(Bounds { x: left - &half + CENTRE.0, y: top - half + CENTRE.1, width, height }))
    }

    /// The empty space at the side of the root where the `outer` quadrants are.
    fn margin(&self, outer: [usize; 2], of_leaf: &dyn Fn(Id) -> u32) -> Result<BigInt> {
        let mut margin = BigUint::ZERO;
        // The distinct nodes of this level that are nearest to the side and not empty.
        let mut front = vec![self.root];
        for level in (self.leaf_level + 1..=self.root_level).rev() {
            let mut next = self.occupied_children(level, &front, outer)?;
            if next.is_empty() {
                margin.set_bit(level as u64 - 1, true);
                next = self.occupied_children(level, &front, outer.map(|quadrant| 3 - quadrant))?;
            }
            front = next;
        }
        Ok((margin + front.iter().map(|&leaf| of_leaf(leaf)).min().unwrap_or(0)).into())
    }

    fn occupied_children(&self, level: usize, nodes: &[Id], quadrants: [usize; 2]) -> Result<Vec<Id>> {
        let mut found = Vec::new();
        for &node in nodes {
            let children = quadrants.map(|quadrant| self.children(level, node)[quadrant]);
            children
                .into_iter()
                .filter(|&child| child != EMPTY)
                .try_for_each(|child| found.try_push(child))?;
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }
}
