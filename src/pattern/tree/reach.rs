//! Which nodes are in use, and the passes over them: folding, copying and collecting garbage.

use std::iter;
use std::sync::atomic::Ordering::Relaxed;

use parlor_base::{Budget, Result, memory};

use super::{Branches, EMPTY, Id, Item, Leaf, MEMO, NO_MEMO, NodeTable, Quadrants, Tree};

/// A set of one level's nodes, which can number them in order.
struct Marks {
    bits: Vec<u64>,
    /// How many are marked before each word of `bits`, and then in all.
    before: Vec<u32>,
}

impl Marks {
    #[inline]
    fn add(&mut self, id: Id) {
        self.bits[id as usize / 64] |= 1 << (id % 64);
    }

    #[inline]
    fn ids(&self) -> impl Iterator<Item = Id> {
        let mut words = self.bits.iter();
        let mut end = 0;
        let mut rest = 0u64;
        iter::from_fn(move || {
            while rest == 0 {
                rest = *words.next()?;
                end += 64;
            }
            let id = end - 64 + rest.trailing_zeros();
            rest &= rest - 1;
            Some(id)
        })
    }

    fn count(&self) -> usize {
        self.before[self.bits.len()] as usize
    }

    /// How many marked nodes come before `id`, if it is marked itself.
    #[inline]
    fn rank(&self, id: Id) -> Option<Id> {
        let word = *self.bits.get(id as usize / 64)? << (63 - id % 64);
        (word >> 63 == 1).then(|| self.before[id as usize / 64] + word.count_ones() - 1)
    }

    #[inline]
    fn ranks(&self, children: [Id; 4]) -> [Id; 4] {
        children.map(|child| self.rank(child).expect("a marked node's children are marked"))
    }
}

/// The nodes that can be reached from some roots.
pub struct Reach {
    /// From the leaves up.
    levels: Vec<Marks>,
    leaf_level: usize,
}

impl Reach {
    /// A node's id after `Tree::keep_only`, if it is kept.
    #[inline]
    pub fn new_id(&self, level: usize, id: Id) -> Option<Id> {
        self.levels[level - self.leaf_level].rank(id)
    }
}

/// Gives other nodes to keep for a branch of some level. They are one level down, or `NO_MEMO`.
type Follow<'a> = Option<&'a dyn Fn(usize, Id) -> [Id; 2]>;

impl Branches {
    /// Marks what lies under the `roots`, given as (level, node), in a tree with so many `leaves`.
    fn mark(
        &self,
        leaves: usize,
        roots: &mut dyn Iterator<Item = (usize, Id)>,
        follow: Follow,
    ) -> Result<Reach> {
        let mut levels = Vec::new();
        for count in iter::once(leaves).chain(self.tables.iter().map(NodeTable::len)) {
            let words = count.div_ceil(64);
            let mut marks = Marks { bits: memory::zeroed(words)?, before: memory::zeroed(words + 1)? };
            marks.add(EMPTY);
            levels.push(marks);
        }
        for (level, node) in roots {
            levels[level - self.leaf_level].add(node);
        }
        for (index, table) in self.tables.iter().enumerate().rev() {
            let [below, here] = levels.get_disjoint_mut([index, index + 1]).expect("they differ");
            for node in here.ids() {
                table.get(node).into_iter().for_each(|child| below.add(child));
                if let Some(follow) = follow {
                    let others = follow(self.leaf_level + index + 1, node);
                    others.into_iter().filter(|&other| other != NO_MEMO).for_each(|other| below.add(other));
                }
            }
        }
        for marks in &mut levels {
            for (index, word) in marks.bits.iter().enumerate() {
                marks.before[index + 1] = marks.before[index] + word.count_ones();
            }
        }
        Ok(Reach { levels, leaf_level: self.leaf_level })
    }

    /// `Tree::fold_under`, compiled once for each kind of value.
    fn fold_nodes<T: Clone>(
        &self,
        leaves: usize,
        top: usize,
        nodes: &[Id],
        leaf: &mut dyn FnMut(Id) -> Result<T>,
        branch: &mut dyn FnMut(usize, [&T; 4]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let reach = self.mark(leaves, &mut nodes.iter().map(|&node| (top, node)), None)?;
        let mut values = Vec::new();
        for (level, marks) in (self.leaf_level..=top).zip(&reach.levels) {
            let below = std::mem::take(&mut values);
            values.try_reserve_exact(marks.count())?;
            for id in marks.ids() {
                values.push(if level == self.leaf_level {
                    leaf(id)?
                } else {
                    let children = reach.levels[level - self.leaf_level - 1].ranks(self.children(level, id));
                    branch(level, children.map(|child| &below[child as usize]))?
                });
            }
        }
        let value_of = |&node: &Id| values[reach.new_id(top, node).expect("it is marked") as usize].clone();
        memory::collected(nodes.iter().map(value_of))
    }

    fn compact(&mut self, reach: &Reach) {
        for (table, marks) in self.tables.iter_mut().zip(reach.levels.windows(2)) {
            table.compact(|id, branch| {
                let is_kept = marks[1].rank(id).is_some();
                if is_kept {
                    let memo = marks[0].rank(branch[MEMO].load(Relaxed)).unwrap_or(NO_MEMO);
                    marks[0].ranks(Quadrants::load(branch)).store(branch);
                    branch[MEMO].store(memo, Relaxed);
                }
                is_kept
            });
        }
        self.root = reach.new_id(self.root_level, self.root).expect("the root is always reached");
    }
}

impl<L: Leaf> Tree<L> {
    /// Marks what lies under the root, under `extra`, given as (level, node), and under what it is to `follow`.
    pub fn reach(&self, extra: &[(usize, Id)], follow: Follow) -> Result<Reach> {
        self.mark(self.leaves.len(), &mut extra.iter().copied().chain([self.root()]), follow)
    }

    /// The memory that a tree of just those nodes would take.
    pub fn bytes_of(&self, reach: &Reach) -> usize {
        let branches: usize = reach.levels[1..].iter().map(Marks::count).sum();
        NodeTable::<L>::bytes_for(reach.levels[0].count()) + NodeTable::<Quadrants>::bytes_for(branches)
    }

    /// Drops every other node, and the memos that name one. Ids change.
    pub fn keep_only(&mut self, reach: &Reach) {
        self.leaves.compact(|id, _| reach.levels[0].rank(id).is_some());
        self.leaf_bytes = self.leaves.bytes();
        self.branches.compact(reach);
    }

    /// Computes a value for each distinct node under the root, children first, and returns the root's.
    /// The empty node of each level is among them. `branch` gets the level and the children's values.
    pub fn fold<T: Clone>(
        &self,
        leaf: impl FnMut(&L) -> Result<T>,
        branch: impl FnMut(usize, [&T; 4]) -> Result<T>,
    ) -> Result<T> {
        Ok(self.fold_under(self.root_level, &[self.root], leaf, branch)?.remove(0))
    }

    /// `fold` for several `nodes` of the level `top`, which gives each one's value.
    pub fn fold_under<T: Clone>(
        &self,
        top: usize,
        nodes: &[Id],
        mut leaf: impl FnMut(&L) -> Result<T>,
        mut branch: impl FnMut(usize, [&T; 4]) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.fold_nodes(self.leaves.len(), top, nodes, &mut |id| leaf(&self.leaves.get(id)), &mut branch)
    }

    /// The same cells, with no garbage and no memos.
    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(Budget::UNLIMITED)?;
        copy.copy_root(self)?;
        copy.budget = self.budget;
        Ok(copy)
    }

    /// Takes the cells of `other`. The nodes that are already here stay, with their memos.
    pub fn copy_root(&mut self, other: &Self) -> Result<()> {
        self.copy_root_with(other, |&leaf| leaf)
    }

    /// `copy_root`, with a `change` to each leaf.
    pub fn copy_root_with(&mut self, other: &Self, change: impl Fn(&L) -> L) -> Result<()> {
        let tree = std::cell::RefCell::new(&mut *self);
        let root = other.fold(
            |leaf| tree.borrow_mut().leaf(change(leaf)),
            |level, children| tree.borrow_mut().join(level, children.map(|&child| child)),
        )?;
        self.set_root(other.root_level, root);
        Ok(())
    }
}
