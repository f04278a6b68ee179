//! Between trees and flat cells, and between the kinds of leaf.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::memory::{self, TryPush};
use parlor_base::{Budget, Result};

use super::{Branches, CENTRE, EMPTY, Id, Leaf, Tree};
use crate::area::too_far;
use crate::{Block, Bounds, Flat};

/// Splits a place into a count of `2^bits` and the rest.
fn split(place: &BigInt, bits: usize) -> (BigInt, i64) {
    let whole = place >> bits;
    let rest = (place - (&whole << bits)).to_i64().unwrap_or(0);
    (whole, rest)
}

impl<L: Leaf> Tree<L> {
    /// The cells, moved by `offset`.
    pub fn from_flat(cells: &Flat<L::Unit>, offset: (&BigInt, &BigInt), budget: Budget) -> Result<Self> {
        let mut tree = Self::new(budget)?;
        tree.plant(cells, offset)?;
        Ok(tree)
    }

    /// Takes the cells, moved by `offset`. The nodes that are already here stay, with their memos.
    pub fn plant(&mut self, cells: &Flat<L::Unit>, offset: (&BigInt, &BigInt)) -> Result<()> {
        let mut nodes: Vec<Block<Id>> = Vec::new();
        let (x, y) = (split(&(offset.0 - CENTRE.0), L::LEVEL), split(&(offset.1 - CENTRE.1), L::LEVEL));
        L::cut(cells, (-x.1, -y.1), |Block { x, y, content }| {
            self.budget.check(size_of_val(&nodes[..]) as u128, "the pattern")?;
            nodes.try_push(Block { x, y, content: self.leaf(content)? })
        })?;
        self.build_over(nodes, (x.0, y.0))
    }

    /// The cells laid flat, so that the cell `origin` is at (0, 0). Fails, before it allocates, if they
    /// are too many or too far from there.
    pub fn flatten(&self, origin: (&BigInt, &BigInt), budget: Budget) -> Result<Flat<L::Unit>> {
        let Some(bounds) = self.bounds()? else { return Ok(Flat::default()) };
        let moved = Bounds { x: &bounds.x - origin.0, y: &bounds.y - origin.1, ..bounds.clone() };
        let area = moved.to_area().ok_or_else(too_far)?;
        // A leaf's block, and a few rows that each have a span and a word to themselves.
        const BYTES_PER_LEAF: u128 = 128;
        budget.check(u128::from(self.occupied_leaves()?) * BYTES_PER_LEAF, "the pattern, cell by cell,")?;

        let (x, y) = (split(&(bounds.x - CENTRE.0), L::LEVEL), split(&(bounds.y - CENTRE.1), L::LEVEL));
        let size = ((area.width >> L::LEVEL) + 2, (area.height >> L::LEVEL) + 2);
        let mut leaves = Vec::new();
        self.for_each_in(L::LEVEL, (&x.0, &y.0), size, &mut |x, y, content| {
            leaves.try_push(Block { x, y, content })
        })?;
        L::assemble((area.x - x.1, area.y - y.1), leaves, &self.leaves)
    }

    /// The same cells in leaves of another kind, which must be able to hold their states.
    pub fn with_other_leaves<M: Leaf>(&self, budget: Budget) -> Result<Tree<M>> {
        // Squares of this level are a whole number of leaves of either kind, and are copied cell by cell.
        let meeting = L::LEVEL.max(M::LEVEL);
        let mut source = self.try_clone()?;
        let mut copy = Tree::<M>::new(budget)?;
        source.budget = budget;
        source.expand_to(meeting + 1)?;
        let reach = source.reach(&[], None)?;
        source.keep_only(&reach);
        let mut ids = Vec::new();
        for level in meeting..=source.root_level {
            let below = std::mem::take(&mut ids);
            for node in 0..source.count_at(level) as Id {
                ids.try_push(if level == meeting {
                    copy.node_of_states(level, &|column, row| source.state_in(level, node, column, row))?
                } else {
                    copy.join(level, source.children(level, node).map(|child| below[child as usize]))?
                })?;
            }
        }
        copy.set_root(source.root_level, ids[source.root as usize]);
        Ok(copy)
    }

    /// The small node of `level` whose cell at (column, row) has the `state` given.
    pub fn node_of_states(&mut self, level: usize, state: &dyn Fn(usize, usize) -> u8) -> Result<Id> {
        if level == L::LEVEL {
            let mut leaf = L::EMPTY;
            for (row, column) in (0..L::SIDE * L::SIDE).map(|at| (at / L::SIDE, at % L::SIDE)) {
                leaf.set_state(column, row, state(column, row));
            }
            return self.leaf(leaf);
        }
        let half = 1 << (level - 1);
        let mut children = [EMPTY; 4];
        for (at, child) in children.iter_mut().enumerate() {
            *child = self.node_of_states(level - 1, &|column, row| {
                state(at % 2 * half + column, at / 2 * half + row)
            })?;
        }
        self.join(level, children)
    }

    /// A cell of a small node.
    fn state_in(&self, level: usize, node: Id, column: usize, row: usize) -> u8 {
        let quadrant = |level: usize| 2 * (row >> (level - 1) & 1) + (column >> (level - 1) & 1);
        let leaf = (L::LEVEL + 1..=level)
            .rev()
            .fold(node, |node, level| self.children(level, node)[quadrant(level)]);
        self.leaves.get(leaf).state(column % L::SIDE, row % L::SIDE)
    }
}

impl Branches {
    /// Makes the root from leaves. Their places count from `base`, which counts from the centre.
    fn build_over(&mut self, mut nodes: Vec<Block<Id>>, mut base: (BigInt, BigInt)) -> Result<()> {
        for level in self.leaf_level + 1.. {
            if let Some(quadrants) = around_centre(&nodes, &base) {
                let root = self.join(level, quadrants)?;
                self.set_root(level, root);
                break;
            }
            let (x, y) = (split(&base.0, 1), split(&base.1, 1));
            base = (x.0, y.0);
            self.pair_up(level, &mut nodes, (x.1, y.1))?;
        }
        Ok(())
    }

    /// Replaces the nodes, once moved by `offset`, with their parents of `level`. Both are in reading order.
    fn pair_up(&mut self, level: usize, nodes: &mut Vec<Block<Id>>, offset: (i64, i64)) -> Result<()> {
        let parent = |node: &Block<Id>| ((node.y + offset.1) >> 1, (node.x + offset.0) >> 1);
        let mut read = 0;
        let mut written = 0;
        while let Some(&first) = nodes.get(read) {
            // A row of parents is written over the upper of its children's rows, so that is set aside.
            let length = nodes[read..].iter().take_while(|node| node.y == first.y).count();
            let upper = memory::copied(&nodes[read..read + length])?;
            let mut upper = &upper[..];
            let y = parent(&first).0;
            read += length;
            while let Some(place) = upper
                .first()
                .into_iter()
                .chain(nodes.get(read))
                .map(parent)
                .min()
                .filter(|place| place.0 == y)
            {
                let of_upper = upper.iter().take_while(|node| parent(node) == place).count();
                let of_lower = nodes[read..].iter().take_while(|node| parent(node) == place).count();
                let mut children = [EMPTY; 4];
                for node in upper[..of_upper].iter().chain(&nodes[read..read + of_lower]) {
                    children[(2 * ((node.y + offset.1) & 1) + ((node.x + offset.0) & 1)) as usize] =
                        node.content;
                }
                upper = &upper[of_upper..];
                read += of_lower;
                nodes[written] = Block { x: place.1, y, content: self.join(level, children)? };
                written += 1;
            }
        }
        nodes.truncate(written);
        Ok(())
    }
}

/// The nodes as the quadrants of a root, if they all touch the centre.
fn around_centre(nodes: &[Block<Id>], base: &(BigInt, BigInt)) -> Option<[Id; 4]> {
    let mut quadrants = [EMPTY; 4];
    for node in nodes {
        let half = |base: &BigInt, at: i64| (base + at + 1u8).to_usize().filter(|&half| half < 2);
        quadrants[2 * half(&base.1, node.y)? + half(&base.0, node.x)?] = node.content;
    }
    Some(quadrants)
}

#[cfg(test)]
mod tests {
    use parlor_seeded::seeded;
    use proptest::prelude::*;

    use super::*;
    use crate::tree::{BitLeaf, ByteLeaf};
    use crate::{Bitmap, Bytemap};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_tree_holds_the_cells_of_its_bitmap_at_any_distance(
            cells in prop::collection::vec((-90i64..90, -90i64..90), 0..300),
            (dx, dy, scale) in (-99i64..99, -99i64..99, prop::sample::select(vec![0, 30, 200])),
        ) {
            let bitmap = Bitmap::from_cells(cells).unwrap();
            let offset = ((BigInt::from(dx) << scale) + 3, BigInt::from(dy) << scale);
            let tree = Tree::<BitLeaf>::from_flat(&bitmap, (&offset.0, &offset.1), Budget::new(1 << 24)).unwrap();
            let tree = tree.try_clone().unwrap();
            prop_assert_eq!(tree.population().unwrap(), bitmap.population().into());
            let corner = bitmap.bounds().map(|area| (&offset.0 + area.x, &offset.1 + area.y));
            prop_assert_eq!(tree.bounds().unwrap().map(|bounds| (bounds.x, bounds.y)), corner);
            prop_assert_eq!(tree.flatten((&offset.0, &offset.1), Budget::new(1 << 24)).unwrap(), bitmap);
        }

        #[test]
        fn a_tree_holds_states_and_changes_its_leaves(
            cells in prop::collection::vec((-90i64..90, -20i64..20, any::<u8>()), 0..900),
            (dx, dy) in (-99i64..99, -99i64..99),
        ) {
            let bytemap = Bytemap::from_cells(cells).unwrap();
            let budget = Budget::new(1 << 24);
            let offset = (&dx.into(), &dy.into());
            let tree = Tree::<ByteLeaf>::from_flat(&bytemap, offset, budget).unwrap();
            prop_assert!(bytemap.cells().all(|(x, y, state)| tree.get(x + dx, y + dy) == state));
            prop_assert_eq!(&tree.flatten(offset, budget).unwrap(), &bytemap);
            let bits = tree.with_other_leaves::<BitLeaf>(budget).unwrap();
            let live = bytemap.live_cells().unwrap();
            prop_assert_eq!(&bits.flatten(offset, budget).unwrap(), &live);
            let bytes = bits.with_other_leaves::<ByteLeaf>(budget).unwrap();
            prop_assert_eq!(bytes.flatten(offset, budget).unwrap(), Bytemap::from_bitmap(&live, budget).unwrap());
        }
    }
}
