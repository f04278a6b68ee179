//! Joining, moving and turning trees, in time by their distinct nodes.

use std::hash::Hash;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result};
use rustc_hash::FxHashMap;

use super::{CENTRE, EMPTY, Id, Leaf, Tree};
use crate::{Bounds, Logical, Symmetry};

/// What a key of `Tree::build` stands for above the leaves.
enum Square<K> {
    Known(Id),
    Quadrants([K; 4]),
}

impl<L: Leaf> Tree<L> {
    /// The node of level `top` that `key` stands for. This is a recursion that meets each key of a level once,
    /// taken a level at a time: down to list the keys, and up to make their nodes.
    fn build<K: Copy + Eq + Hash>(
        &mut self,
        top: usize,
        key: K,
        square: impl Fn(&Self, usize, K) -> Square<K>,
        leaf: impl Fn(&Self, K) -> L,
    ) -> Result<Id> {
        // For each level, what its keys stand for, with quadrants by their place in the level below.
        let mut keys = vec![key];
        let mut levels = Vec::new();
        let mut listed = 0;
        for level in (L::LEVEL + 1..=top).rev() {
            let mut places = FxHashMap::default();
            let mut below = Vec::new();
            let mut squares = Vec::new();
            squares.try_reserve_exact(keys.len())?;
            listed += keys.len() * size_of::<Square<u32>>();
            for &key in &keys {
                places.try_reserve(4)?;
                below.try_reserve(4)?;
                squares.push(match square(self, level, key) {
                    Square::Known(node) => Square::Known(node),
                    Square::Quadrants(quadrants) => Square::Quadrants(quadrants.map(|key| {
                        *places.entry(key).or_insert_with(|| {
                            below.push(key);
                            below.len() as u32 - 1
                        })
                    })),
                });
                if listed + 4 * size_of_val(&below[..]) > self.budget.bytes() {
                    return Err(self.budget.exceeded("the pattern"));
                }
            }
            levels.try_push(squares)?;
            keys = below;
        }
        let mut nodes = Vec::new();
        keys.into_iter().try_for_each(|key| nodes.try_push(self.leaf(leaf(self, key))?))?;
        for (level, squares) in (L::LEVEL + 1..).zip(levels.into_iter().rev()) {
            let below = std::mem::take(&mut nodes);
            for square in squares {
                nodes.try_push(match square {
                    Square::Known(node) => node,
                    Square::Quadrants(places) => {
                        self.join(level, places.map(|place| below[place as usize]))?
                    }
                })?;
            }
        }
        Ok(nodes[0])
    }

    /// Takes the cells of `other` as its root, and returns its own old root at the same level.
    fn meet(&mut self, other: &Self) -> Result<Id> {
        self.expand_to(other.root_level)?;
        let (level, own) = self.root();
        self.copy_root(other)?;
        self.expand_to(level).map(|()| own)
    }

    pub fn equals(mut self, other: &Self) -> Result<bool> {
        Ok(self.meet(other)? == self.root)
    }

    pub fn combined(mut self, other: &Self, logical: Logical) -> Result<Self> {
        let own = self.meet(other)?;
        self.root = self.combine(self.root_level, (own, self.root), logical)?;
        self.trim().map(|()| self)
    }

    /// The node that two `nodes` of `level` make, cell by cell.
    pub fn combine(&mut self, level: usize, nodes: (Id, Id), logical: Logical) -> Result<Id> {
        let square = |tree: &Self, level, (own, other): (Id, Id)| match (own, other) {
            (EMPTY, _) => Square::Known(if logical.keeps(false, true) { other } else { EMPTY }),
            (_, EMPTY) => Square::Known(if logical.keeps(true, false) { own } else { EMPTY }),
            _ if own == other => Square::Known(if logical.keeps(true, true) { own } else { EMPTY }),
            _ => Square::Quadrants(
                [0, 1, 2, 3].map(|at| (tree.children(level, own)[at], tree.children(level, other)[at])),
            ),
        };
        let leaf = |tree: &Self, (own, other): (Id, Id)| {
            tree.leaves.get(own).combined(&tree.leaves.get(other), logical)
        };
        self.build(level, nodes, square, leaf)
    }

    /// Each node of the result is cut from a square of four old ones, at the same offset all over its level.
    pub fn shifted(mut self, dx: &BigInt, dy: &BigInt) -> Result<Self> {
        // With a margin that takes the shift, the old root is the middle of the square for the new one.
        let level = self.root_level.max(dx.bits().max(dy.bits()) as usize + 1) + 2;
        self.expand_to(level)?;
        let top = self.root_level - 1;
        let quadrants = self.children(self.root_level, self.root);
        let half = BigInt::from(1) << (top - 1);
        let (x, y) = (&half - dx, half - dy);
        let aligned_to = x.trailing_zeros().min(y.trailing_zeros()).unwrap_or(0) as usize;
        let square = |tree: &Self, level: usize, four: [Id; 4]| {
            if level <= aligned_to || four == [EMPTY; 4] {
                return Square::Known(four[0]);
            }
            let (column, row) = (usize::from(x.bit(level as u64 - 1)), usize::from(y.bit(level as u64 - 1)));
            let children = four.map(|node| tree.children(level, node));
            let at = |column: usize, row: usize| children[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2];
            let four_at = |column, row| {
                [at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)]
            };
            Square::Quadrants([0, 1, 2, 3].map(|quadrant| four_at(column + quadrant % 2, row + quadrant / 2)))
        };
        let [column, row] = [&x, &y].map(|offset| (offset % L::SIDE).to_usize().unwrap_or(0));
        let leaf = |tree: &Self, four: [Id; 4]| {
            L::cut_from(four.map(|leaf| tree.leaves.get(leaf)).each_ref(), column, row)
        };
        let root = self.build(top, quadrants, square, leaf)?;
        self.set_root(top, root);
        self.trim().map(|()| self)
    }

    /// Turned about the corner that is at the top left of the cell `CENTRE`.
    pub fn transformed(mut self, symmetry: Symmetry) -> Result<Self> {
        let square = |tree: &Self, level, node: Id| {
            let mut quadrants = [EMPTY; 4];
            for (at, child) in tree.children(level, node).into_iter().enumerate() {
                let (column, row) = symmetry.within(2, (at % 2, at / 2));
                quadrants[2 * row + column] = child;
            }
            Square::Quadrants(quadrants)
        };
        let leaf = |tree: &Self, leaf: Id| {
            let old = &tree.leaves.get(leaf);
            let mut new = L::EMPTY;
            for (column, row, state) in old.cells() {
                let (column, row) = symmetry.within(L::SIDE, (column, row));
                new.set_state(column, row, state);
            }
            new
        };
        self.root = self.build(self.root_level, self.root, square, leaf)?;
        Ok(self)
    }

    /// Every cell of `area` in state 1.
    pub fn filled(area: &Bounds, budget: Budget) -> Result<Self> {
        let (left, top) = (&area.x - CENTRE.0, &area.y - CENTRE.1);
        let edges = [&left + &area.width, &top + &area.height, left, top];
        let level = edges.iter().map(|edge| edge.bits() as usize + 1).fold(L::LEVEL + 1, usize::max);
        let edges = edges.map(|edge| edge + (BigInt::from(1) << (level - 1)));
        // A key says which of the right, bottom, left and top edges cross a node, unless the node lies outside.
        let part = |crossing: [bool; 4], at: [usize; 2], edge_at: &dyn Fn(&BigInt) -> usize| {
            let order =
                [0, 1, 2, 3].map(|edge| crossing[edge].then(|| at[edge % 2].cmp(&edge_at(&edges[edge]))));
            let is_outside = order[..2].iter().flatten().any(|order| order.is_gt())
                || order[2..].iter().flatten().any(|order| order.is_lt());
            (!is_outside).then(|| order.map(|order| order.is_some_and(|order| order.is_eq())))
        };
        let square = |_: &Self, level: usize, key: Option<[bool; 4]>| match key {
            None => Square::Known(EMPTY),
            Some(crossing) => Square::Quadrants(
                [0, 1, 2, 3]
                    .map(|at| part(crossing, [at % 2, at / 2], &|edge| edge.bit(level as u64 - 1).into())),
            ),
        };
        let leaf = |_: &Self, key: Option<[bool; 4]>| {
            let (mut leaf, Some(crossing)) = (L::EMPTY, key) else { return L::EMPTY };
            let at = |edge: usize, uncrossed| {
                if crossing[edge] { (&edges[edge] % L::SIDE).to_usize().unwrap_or(0) } else { uncrossed }
            };
            for row in at(3, 0)..at(1, L::SIDE) {
                (at(2, 0)..at(0, L::SIDE)).for_each(|column| leaf.set_state(column, row, 1));
            }
            leaf
        };
        let mut tree = Self::new(budget)?;
        let root = tree.build(level, Some([true; 4]), square, leaf)?;
        tree.set_root(level, root);
        Ok(tree)
    }
}
