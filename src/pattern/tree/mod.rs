//! A quadtree in which equal squares are stored once: the form of macrocell files and of HashLife.
//!
//! A node of level n is 2^n cells a side. Each level has a table of its own, so a node need not record its
//! level, and a pass over the tree can go a level at a time with no recursion, which a
//! thousand levels would not leave the stack for.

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

use std::sync::atomic::Ordering::Relaxed;

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Kind, Result};

pub use self::index::Search;
pub use self::item::{Branch, Item};
pub use self::leaf::{BitLeaf, ByteLeaf, Leaf};
pub use self::table::{Helpers, Stretch, Table};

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

pub struct Tree<L: Item = BitLeaf> {
    pub leaves: Table<L>,
    /// From level `L::LEVEL + 1` up. There may be tables above the root's.
    branches: Vec<Table<Quadrants>>,
    /// Above `L::LEVEL`.
    root_level: usize,
    root: Id,
    /// What the tables may grow to.
    pub budget: Budget,
    /// Kept to save allocating them.
    searches: Vec<Search>,
}

impl<L: Leaf> Tree<L> {
    pub fn new(budget: Budget) -> Result<Self> {
        let branches = vec![Table::new()?];
        Ok(Self {
            leaves: Table::new()?,
            branches,
            root_level: L::LEVEL + 1,
            root: EMPTY,
            budget,
            searches: Vec::new(),
        })
    }

    /// The root's level, and the root.
    pub fn root(&self) -> (usize, Id) {
        (self.root_level, self.root)
    }

    /// `root` comes from `join` at that level.
    pub fn set_root(&mut self, level: usize, root: Id) {
        (self.root_level, self.root) = (level, root);
    }

    /// The highest level that has a table.
    pub fn top_level(&self) -> usize {
        L::LEVEL + self.branches.len()
    }

    /// More than the highest id of a level.
    pub fn count_at(&self, level: usize) -> usize {
        if level == L::LEVEL { self.leaves.len() } else { self.table(level).len() }
    }

    #[inline(always)]
    pub fn table(&self, level: usize) -> &Table<Quadrants> {
        &self.branches[level - L::LEVEL - 1]
    }

    #[inline(always)]
    fn table_mut(&mut self, level: usize) -> &mut Table<Quadrants> {
        &mut self.branches[level - L::LEVEL - 1]
    }

    #[inline(always)]
    pub fn children(&self, level: usize, node: Id) -> Quadrants {
        self.table(level).get(node)
    }

    pub fn memo(&self, level: usize, node: Id) -> Id {
        self.table(level).stored()[node as usize].memo.load(Relaxed)
    }

    /// The leaf with these rows.
    pub fn leaf(&mut self, rows: L) -> Result<Id> {
        self.reserve(L::LEVEL, 1, None)?;
        Ok(self.leaves.intern(rows))
    }

    /// The node of `level` with these children, which are of the level below.
    pub fn join(&mut self, level: usize, children: Quadrants) -> Result<Id> {
        self.add_levels(level)?;
        self.reserve(level, 1, None)?;
        Ok(self.table_mut(level).intern(children))
    }

    /// `leaf` for many, whose ids replace `ids`. They wait for memory together.
    pub fn leaves_of(&mut self, leaves: &[L], ids: &mut Vec<Id>) -> Result<()> {
        self.reserve(L::LEVEL, leaves.len(), None)?;
        self.leaves.intern_all(leaves, ids, &mut self.searches)
    }

    /// `join` for many, likewise, at a level that has a table.
    pub fn join_all(&mut self, level: usize, squares: &[Quadrants], ids: &mut Vec<Id>) -> Result<()> {
        self.reserve(level, squares.len(), None)?;
        self.branches[level - L::LEVEL - 1].intern_all(squares, ids, &mut self.searches)
    }

    fn add_levels(&mut self, level: usize) -> Result<()> {
        if level > MAX_LEVEL {
            let message = format!(
                "the pattern and the space that it may grow into reach past 2^{} cells from the origin, which is the limit",
                MAX_LEVEL - 1
            );
            return Err(Error::new(Kind::Limit, message));
        }
        while self.top_level() < level {
            self.branches.try_push(Table::new()?)?;
        }
        Ok(())
    }

    /// Makes room for `count` new nodes at `level`.
    #[inline(always)]
    pub fn reserve(&mut self, level: usize, count: usize, helpers: Helpers) -> Result<()> {
        while count > if level == L::LEVEL { self.leaves.room() } else { self.table(level).room() } {
            self.grow(level, helpers)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, level: usize, helpers: Helpers) -> Result<()> {
        let spare = self.budget.less(self.bytes()).bytes();
        let grown = if level == L::LEVEL {
            self.leaves.grow(spare, helpers)?
        } else {
            self.table_mut(level).grow(spare, helpers)?
        };
        if grown { Ok(()) } else { Err(self.budget.exceeded("the pattern")) }
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.iter().map(Table::bytes).sum::<usize>()
    }

    /// Puts the root in the middle of one that is twice as wide.
    pub fn expand(&mut self) -> Result<()> {
        let (level, mut quadrants) = (self.root_level, self.children(self.root_level, self.root));
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let mut children = [EMPTY; 4];
            children[3 - index] = *quadrant;
            *quadrant = self.join(level, children)?;
        }
        self.root = self.join(level + 1, quadrants)?;
        self.root_level += 1;
        Ok(())
    }

    /// The quadrants of the root's middle half, if all else is empty and they are not smaller than leaves.
    pub fn lone_middle(&self) -> Option<Quadrants> {
        if self.root_level <= L::LEVEL + 1 {
            return None;
        }
        let mut middle = self.children(self.root_level, self.root);
        for (index, quadrant) in middle.iter_mut().enumerate() {
            let mut children = self.children(self.root_level - 1, *quadrant);
            *quadrant = std::mem::replace(&mut children[3 - index], EMPTY);
            (children == [EMPTY; 4]).then_some(())?;
        }
        Some(middle)
    }

    /// Takes away the root's empty margins.
    pub fn trim(&mut self) -> Result<()> {
        while let Some(middle) = self.lone_middle() {
            self.root = self.join(self.root_level - 1, middle)?;
            self.root_level -= 1;
        }
        Ok(())
    }
}
