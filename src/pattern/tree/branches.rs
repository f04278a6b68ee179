//! The levels of a tree above its leaves. Nothing here depends on the kind of leaf, so it is compiled once.

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Kind, Result};

use super::{EMPTY, Id, MAX_LEVEL, NodeTable, Quadrants, Threads};

pub struct Branches {
    /// From just above the leaves. There may be tables above the root's.
    pub(super) tables: Vec<NodeTable<Quadrants>>,
    pub(super) leaf_level: usize,
    /// What the leaves take of the budget.
    pub(super) leaf_bytes: usize,
    /// Above `leaf_level`.
    pub(super) root_level: usize,
    pub(super) root: Id,
    /// What the tables, with that of the leaves, may grow to.
    pub budget: Budget,
}

impl Branches {
    pub(super) fn new(leaf_level: usize, leaf_bytes: usize, budget: Budget) -> Result<Self> {
        let tables = vec![NodeTable::new()?];
        Ok(Self { tables, leaf_level, leaf_bytes, root_level: leaf_level + 1, root: EMPTY, budget })
    }

    /// The root's level, and the root.
    pub fn root(&self) -> (usize, Id) {
        (self.root_level, self.root)
    }

    /// `root` comes from `join` at that level.
    pub fn set_root(&mut self, level: usize, root: Id) {
        self.root_level = level;
        self.root = root;
    }

    #[inline(always)]
    pub fn leaf_level(&self) -> usize {
        self.leaf_level
    }

    /// The highest level that has a table.
    pub fn top_level(&self) -> usize {
        self.leaf_level + self.tables.len()
    }

    #[inline(always)]
    pub fn table(&self, level: usize) -> &NodeTable<Quadrants> {
        &self.tables[level - self.leaf_level - 1]
    }

    #[inline(always)]
    fn table_mut(&mut self, level: usize) -> &mut NodeTable<Quadrants> {
        &mut self.tables[level - self.leaf_level - 1]
    }

    #[inline(always)]
    pub fn children(&self, level: usize, node: Id) -> Quadrants {
        self.table(level).get(node)
    }

    /// The node of `level` with these children, which are of the level below.
    pub fn join(&mut self, level: usize, children: Quadrants) -> Result<Id> {
        self.add_levels(level)?;
        self.reserve(level, 1, None)?;
        Ok(self.table_mut(level).intern(children))
    }

    /// `join` for many, at a level that has a table. Their ids replace `ids`. They wait for memory together.
    pub fn join_all(&mut self, level: usize, squares: &[Quadrants], ids: &mut Vec<Id>) -> Result<()> {
        self.reserve(level, squares.len(), None)?;
        self.table_mut(level).intern_all(squares, ids)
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
            self.tables.try_push(NodeTable::new()?)?;
        }
        Ok(())
    }

    /// Makes room for `count` new branches at `level`.
    pub fn reserve(&mut self, level: usize, count: usize, threads: Threads) -> Result<()> {
        while self.table(level).room() < count {
            let spare = self.budget.less(self.bytes());
            self.table_mut(level).grow(spare, threads)?;
        }
        Ok(())
    }

    /// That of the whole tree.
    pub fn bytes(&self) -> usize {
        self.leaf_bytes + self.tables.iter().map(NodeTable::bytes).sum::<usize>()
    }

    /// Puts the root in the middle of one that is twice as wide.
    pub fn expand(&mut self) -> Result<()> {
        let level = self.root_level;
        let mut quadrants = self.children(level, self.root);
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let mut children = [EMPTY; 4];
            children[3 - index] = *quadrant;
            *quadrant = self.join(level, children)?;
        }
        self.root = self.join(level + 1, quadrants)?;
        self.root_level += 1;
        Ok(())
    }

    /// Expands the root until it is of `level` or more.
    pub fn expand_to(&mut self, level: usize) -> Result<()> {
        (self.root_level..level).try_for_each(|_| self.expand())
    }

    /// The quadrants of the root's middle half, if all else is empty and they are not smaller than leaves.
    pub fn lone_middle(&self) -> Option<Quadrants> {
        if self.root_level <= self.leaf_level + 1 {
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
