//! Which nodes are in use, and the passes over them: folding, copying and collecting garbage.

use std::iter;
use std::marker::PhantomData;
use std::sync::atomic::Ordering::Relaxed;

use parlor_base::{Budget, Result, memory};

use super::{EMPTY, Id, Item, Leaf, NO_MEMO, Quadrants, Tree};

/// A set of one level's nodes, which can number them in order.
struct Marks {
    bits: Vec<u64>,
    /// How many are marked before each word of `bits`, and then in all.
    before: Vec<u32>,
}

impl Marks {
    fn add(&mut self, id: Id) {
        self.bits[id as usize / 64] |= 1 << (id % 64);
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        self.bits.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(index, &word)| {
            iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| 64 * index as Id + rest.trailing_zeros())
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

    fn ranks(&self, children: [Id; 4]) -> [Id; 4] {
        children.map(|child| self.rank(child).expect("a marked node's children are marked"))
    }
}

/// The nodes that can be reached from some roots, for each level from the leaves up.
pub struct Reach<L>(Vec<Marks>, PhantomData<L>);

impl<L: Leaf> Reach<L> {
    /// The memory that a tree of just these nodes would take.
    pub fn bytes(&self) -> usize {
        let branches: usize = self.0[1..].iter().map(Marks::count).sum();
        super::Table::<L>::bytes_for(self.0[0].count()) + super::Table::<Quadrants>::bytes_for(branches)
    }

    /// A node's id after `Tree::keep_only`, if it is kept.
    pub fn new_id(&self, level: usize, id: Id) -> Option<Id> {
        self.0[level - L::LEVEL].rank(id)
    }
}

impl<L: Leaf> Tree<L> {
    /// Marks what lies under the root and under `extra`, given as (level, node). `follow` names other
    /// nodes to keep for a marked branch, one level down, or `NO_MEMO`.
    pub fn reach<const N: usize>(
        &self,
        extra: &[(usize, Id)],
        follow: impl Fn(usize, Id) -> [Id; N],
    ) -> Result<Reach<L>> {
        self.reach_under(extra.iter().copied().chain([self.root()]), follow)
    }

    fn reach_under<const N: usize>(
        &self,
        roots: impl Iterator<Item = (usize, Id)>,
        follow: impl Fn(usize, Id) -> [Id; N],
    ) -> Result<Reach<L>> {
        let mut levels = Vec::new();
        for level in L::LEVEL..=self.top_level() {
            let words = self.count_at(level).div_ceil(64);
            levels.push(Marks { bits: memory::zeroed(words)?, before: memory::zeroed(words + 1)? });
            levels[level - L::LEVEL].add(EMPTY);
        }
        for (level, node) in roots {
            levels[level - L::LEVEL].add(node);
        }
        for level in (L::LEVEL + 1..=self.top_level()).rev() {
            let (below, here) = levels.split_at_mut(level - L::LEVEL);
            let below = &mut below[level - L::LEVEL - 1];
            for node in here[0].ids() {
                self.children(level, node).into_iter().for_each(|child| below.add(child));
                follow(level, node)
                    .into_iter()
                    .filter(|&other| other != NO_MEMO)
                    .for_each(|other| below.add(other));
            }
        }
        for marks in &mut levels {
            for (index, word) in marks.bits.iter().enumerate() {
                marks.before[index + 1] = marks.before[index] + word.count_ones();
            }
        }
        Ok(Reach(levels, PhantomData))
    }

    /// Drops every other node, and the memos that name one. Ids change.
    pub fn keep_only(&mut self, reach: &Reach<L>) {
        self.leaves.compact(|id, _| reach.0[0].rank(id).is_some());
        for (table, marks) in self.branches.iter_mut().zip(reach.0.windows(2)) {
            table.compact(|id, branch| {
                let is_kept = marks[1].rank(id).is_some();
                if is_kept {
                    let memo = marks[0].rank(branch.memo.load(Relaxed)).unwrap_or(NO_MEMO);
                    marks[0].ranks(Quadrants::load(branch)).store(branch);
                    branch.memo.store(memo, Relaxed);
                }
                is_kept
            });
        }
        self.root = reach.new_id(self.root_level, self.root).expect("the root is always reached");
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
        let reach = self.reach_under(nodes.iter().map(|&node| (top, node)), |_, _| [])?;
        let mut values = Vec::new();
        for (level, marks) in (L::LEVEL..=top).zip(&reach.0) {
            let below = std::mem::take(&mut values);
            values.try_reserve_exact(marks.count())?;
            for id in marks.ids() {
                values.push(if level == L::LEVEL {
                    leaf(&self.leaves.get(id))?
                } else {
                    let children = reach.0[level - L::LEVEL - 1].ranks(self.children(level, id));
                    branch(level, children.map(|child| &below[child as usize]))?
                });
            }
        }
        let value_of = |&node: &Id| values[reach.new_id(top, node).expect("it is marked") as usize].clone();
        memory::collected(nodes.iter().map(value_of))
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
