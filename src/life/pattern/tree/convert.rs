//! Between trees and bitmaps.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree};
use crate::error::Result;
use crate::life::pattern::area::too_far;
use crate::life::pattern::{Bitmap, Block, Bounds};
use crate::memory::{Budget, TryPush};

/// Splits a place into a count of `2^bits` and the rest.
fn split(place: &BigInt, bits: usize) -> (BigInt, i64) {
    let whole = place >> bits;
    let rest = (place - (&whole << bits)).to_i64().unwrap_or(0);
    (whole, rest)
}

impl Tree {
    /// The bitmap's cells, moved by `offset`.
    pub fn from_bitmap(bitmap: &Bitmap, offset: (&BigInt, &BigInt), budget: Budget) -> Result<Self> {
        let mut tree = Self::new(budget)?;
        tree.plant(bitmap, offset)?;
        Ok(tree)
    }

    /// Takes the bitmap's cells, moved by `offset`. The nodes that are already here stay, with their memos.
    pub fn plant(&mut self, bitmap: &Bitmap, offset: (&BigInt, &BigInt)) -> Result<()> {
        // The nodes of one level. Their places count from `base`, which counts from the centre.
        let mut nodes: Vec<Block<Id>> = Vec::new();
        let (x, y) = (split(&(offset.0 - CENTRE.0), LEAF_LEVEL), split(&(offset.1 - CENTRE.1), LEAF_LEVEL));
        let mut base = (x.0, y.0);
        bitmap.for_each_block::<16>((-x.1, -y.1), |Block { x, y, content }| {
            self.budget.check(size_of_val(&nodes[..]) as u128, "the pattern")?;
            nodes.try_push(Block { x, y, content: self.leaf(content.map(|row| row as u16))? })
        })?;
        for level in LEAF_LEVEL + 1.. {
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

    /// Replaces the nodes, once moved by `offset`, with their parents of `level`.
    fn pair_up(&mut self, level: usize, nodes: &mut Vec<Block<Id>>, offset: (i64, i64)) -> Result<()> {
        let parent = |node: &Block<Id>| ((node.y + offset.1) >> 1, (node.x + offset.0) >> 1);
        nodes.sort_unstable_by_key(parent);
        let (mut read, mut written) = (0, 0);
        while let Some((y, x)) = nodes.get(read).map(parent) {
            let mut children = [EMPTY; 4];
            while let Some(node) = nodes.get(read).filter(|node| parent(node) == (y, x)) {
                children[(2 * ((node.y + offset.1) & 1) + ((node.x + offset.0) & 1)) as usize] = node.content;
                read += 1;
            }
            nodes[written] = Block { x, y, content: self.join(level, children)? };
            written += 1;
        }
        nodes.truncate(written);
        Ok(())
    }

    /// The cells as a bitmap, in which the cell `origin` is at (0, 0). Fails, before it allocates, if they
    /// are too many or too far from there.
    pub fn flatten(&self, origin: (&BigInt, &BigInt), budget: Budget) -> Result<Bitmap> {
        let Some(bounds) = self.bounds()? else { return Ok(Bitmap::default()) };
        let moved = Bounds { x: &bounds.x - origin.0, y: &bounds.y - origin.1, ..bounds.clone() };
        let area = moved.to_area().ok_or_else(too_far)?;
        // A leaf's block, and a few rows that each have a span and a word to themselves.
        const BYTES_PER_LEAF: u128 = 128;
        budget.check(u128::from(self.occupied_leaves()?) * BYTES_PER_LEAF, "the pattern, cell by cell,")?;

        let (x, y) = (split(&(bounds.x - CENTRE.0), LEAF_LEVEL), split(&(bounds.y - CENTRE.1), LEAF_LEVEL));
        let size = ((area.width >> LEAF_LEVEL) + 2, (area.height >> LEAF_LEVEL) + 2);
        let mut leaves = Vec::new();
        self.for_each_in(LEAF_LEVEL, (&x.0, &y.0), size, |x, y, content| {
            leaves.try_push(Block { x, y, content })
        })?;
        Bitmap::from_blocks(16, (area.x - x.1, area.y - y.1), leaves, |&leaf, row| {
            self.leaves[leaf][row].into()
        })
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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_tree_holds_the_cells_of_its_bitmap_at_any_distance(
            cells in prop::collection::vec((-90i64..90, -90i64..90), 0..300),
            (dx, dy, scale) in (-99i64..99, -99i64..99, prop::sample::select(vec![0, 30, 200])),
        ) {
            let bitmap = Bitmap::from_cells(cells).unwrap();
            let offset = ((BigInt::from(dx) << scale) + 3, BigInt::from(dy) << scale);
            let tree = Tree::from_bitmap(&bitmap, (&offset.0, &offset.1), Budget(1 << 24)).unwrap();
            let tree = tree.try_clone().unwrap();
            prop_assert_eq!(tree.population().unwrap(), bitmap.population().into());
            let corner = bitmap.bounds().map(|area| (&offset.0 + area.x, &offset.1 + area.y));
            prop_assert_eq!(tree.bounds().unwrap().map(|bounds| (bounds.x, bounds.y)), corner);
            prop_assert_eq!(tree.flatten((&offset.0, &offset.1), Budget(1 << 24)).unwrap(), bitmap);
        }
    }
}
