//! A tree's population and bounds, in time by its distinct nodes.

use num_bigint::{BigInt, BigUint};
use parlor_base::Result;
use parlor_base::memory::TryPush;

use super::{CENTRE, EMPTY, Id, Leaf, Tree};
use crate::Bounds;

impl<L: Leaf> Tree<L> {
    pub fn population(&self) -> Result<BigUint> {
        self.count(L::population)
    }

    /// The sum of a count over all the leaves.
    pub fn count(&self, of_leaf: impl Fn(&L) -> u32) -> Result<BigUint> {
        // Most sums fit a word, which is many times faster and smaller than a `BigUint`.
        let small = self.sum_over_leaves(|leaf| of_leaf(leaf).into())?;
        if small < u64::MAX {
            return Ok(small.into());
        }
        self.fold(|leaf| Ok(of_leaf(leaf).into()), |_, parts: [&BigUint; 4]| Ok(parts.into_iter().sum()))
    }

    /// How many leaves have live cells; at most `u64::MAX`. This is the cost of flattening.
    pub fn occupied_leaves(&self) -> Result<u64> {
        self.sum_over_leaves(|leaf| u64::from(*leaf != L::EMPTY))
    }

    pub fn highest_state(&self) -> Result<u8> {
        self.fold(|leaf| Ok(leaf.highest_state()), |_, parts| Ok(parts.into_iter().fold(0, |a, &b| b.max(a))))
    }

    fn sum_over_leaves(&self, value: impl Fn(&L) -> u64) -> Result<u64> {
        self.fold(
            |leaf| Ok(value(leaf)),
            |_, parts| Ok(parts.into_iter().fold(0, |a, &b| b.saturating_add(a))),
        )
    }

    pub fn bounds(&self) -> Result<Option<Bounds>> {
        if self.root == EMPTY {
            return Ok(None);
        }
        let columns = |leaf: &L| (0..L::SIDE).fold(0, |all, row| all | leaf.live_in(row));
        let rows =
            |leaf: &L| (0..L::SIDE).rev().fold(0, |all, row| all << 1 | u32::from(leaf.live_in(row) != 0));
        let unused = u32::BITS - L::SIDE as u32;
        let left = self.margin([0, 2], |leaf| columns(leaf).trailing_zeros())?;
        let right = self.margin([1, 3], |leaf| columns(leaf).leading_zeros() - unused)?;
        let top = self.margin([0, 1], |leaf| rows(leaf).trailing_zeros())?;
        let bottom = self.margin([2, 3], |leaf| rows(leaf).leading_zeros() - unused)?;
        let half = BigInt::from(1) << (self.root_level - 1);
        let (width, height) = (2 * &half - &left - right, 2 * &half - &top - bottom);
        Ok(Some(Bounds { x: left - &half + CENTRE.0, y: top - half + CENTRE.1, width, height }))
    }

    /// The empty space at the side of the root where the `outer` quadrants are.
    fn margin(&self, outer: [usize; 2], of_leaf: impl Fn(&L) -> u32) -> Result<BigInt> {
        let mut margin = BigUint::ZERO;
        // The distinct nodes of this level that are nearest to the side and not empty.
        let mut front = vec![self.root];
        for level in (L::LEVEL + 1..=self.root_level).rev() {
            let mut next = self.occupied_children(level, &front, outer)?;
            if next.is_empty() {
                margin.set_bit(level as u64 - 1, true);
                next = self.occupied_children(level, &front, outer.map(|quadrant| 3 - quadrant))?;
            }
            front = next;
        }
        Ok((margin + front.iter().map(|&leaf| of_leaf(&self.leaves.get(leaf))).min().unwrap_or(0)).into())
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
