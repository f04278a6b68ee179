//! A quadtree in which equal squares are stored once: the form of macrocell files and of HashLife.
//!
//! A node of level n is 2^n cells a side. It is a leaf of cells, or a branch with four children of the level below.
//! Each level has a table of its own, in which a node's id is its place. So a node need not record its level, and a
//! pass over the tree can go a level at a time with no recursion, which a thousand levels would not leave the stack for.

mod branches;
mod convert;
mod hash;
mod index;
mod item;
mod leaf;
mod measure;
mod operations;
mod reach;
mod table;
mod walk;
mod words;

use std::ops::{Deref, DerefMut};

use parlor_base::{Budget, Result};

pub use self::branches::Branches;
pub use self::index::Lookup;
pub use self::item::{Branch, Item, MEMO};
pub use self::leaf::{BitLeaf, ByteLeaf, Leaf};
pub use self::reach::Reach;
pub use self::table::{IdRange, NodeTable, Threads};

/// A node's place in its level's table.
pub type Id = u32;

/// The empty node, at every level.
pub const EMPTY: Id = 0;

/// North-west, north-east, south-west, south-east.
pub type Quadrants = [Id; 4];

/// Room for a pattern that has grown at the speed of light for as long as the plane may run.
pub const MAX_LEVEL: usize = 1100;

/// The top-left cell of the root's south-east quadrant, as in Golly's macrocell files.
pub const CENTRE: (i64, i64) = (0, 1);

pub const NO_MEMO: Id = Id::MAX;

/// All that its `Branches` do, it does too.
pub struct Tree<L: Item = BitLeaf> {
    pub leaves: NodeTable<L>,
    branches: Branches,
}

impl<L: Leaf> Tree<L> {
    pub fn new(budget: Budget) -> Result<Self> {
        let leaves = NodeTable::new()?;
        Ok(Self { branches: Branches::new(L::LEVEL, leaves.bytes(), budget)?, leaves })
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes()
    }

    /// More than the highest id of a level.
    pub fn count_at(&self, level: usize) -> usize {
        if level == L::LEVEL { self.leaves.len() } else { self.table(level).len() }
    }

    /// The leaf with these rows.
    pub fn leaf(&mut self, rows: L) -> Result<Id> {
        self.reserve_leaves(1, None)?;
        Ok(self.leaves.intern(rows))
    }

    /// `leaf` for many, whose ids replace `ids`. They wait for memory together.
    pub fn leaves_of(&mut self, leaves: &[L], ids: &mut Vec<Id>) -> Result<()> {
        self.reserve_leaves(leaves.len(), None)?;
        self.leaves.intern_all(leaves, ids)
    }

    /// Makes room for `count` new leaves.
    pub fn reserve_leaves(&mut self, count: usize, threads: Threads) -> Result<()> {
        while self.leaves.room() < count {
            self.leaves.grow(self.budget.less(self.bytes()), threads)?;
            self.leaf_bytes = self.leaves.bytes();
        }
        Ok(())
    }
}

impl<L: Item> Deref for Tree<L> {
    type Target = Branches;

    #[inline(always)]
    fn deref(&self) -> &Branches {
        &self.branches
    }
}

impl<L: Item> DerefMut for Tree<L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Branches {
        &mut self.branches
    }
}
