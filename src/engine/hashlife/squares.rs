//! The squares that a stage of the recursion needs, listed for a whole batch and looked up together.

use std::ops::{Deref, DerefMut};

use parlor_base::{Error, memory};
use parlor_pattern::tree::{EMPTY, Id, IdRange, Item, Leaf, Lookup, NodeTable, Quadrants, Tree};

use super::BaseCase;

/// Why a stage failed. It can be run again.
pub enum Stop {
    /// The table of this level must grow.
    Full(usize),
    Failed(Error),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Result<T> = std::result::Result<T, Stop>;

/// One thread's means of looking up nodes.
#[derive(Default)]
struct Lookups {
    pipeline: List<Lookup>,
    /// By level.
    own_ids: Vec<IdRange>,
    /// Whether no other thread has the tree.
    is_alone: bool,
}

impl Lookups {
    #[inline(always)]
    fn find<T: Item>(
        &mut self,
        items: &[T],
        table: &NodeTable<T>,
        level: usize,
        ids: &mut List<Id>,
    ) -> Result<()> {
        let pipeline = self.pipeline.rewrite(items.len())?;
        table
            .intern_shared(
                items,
                ids.rewrite(items.len())?,
                pipeline,
                &mut self.own_ids[level],
                self.is_alone,
            )
            .ok_or(Stop::Full(level))
    }
}

/// Its methods take some `nodes` of a `level`, and list the squares that they make as `found`.
#[derive(Default)]
pub struct Squares<L> {
    squares: List<Quadrants>,
    leaves: List<L>,
    ids: List<Id>,
    lookups: Lookups,
}

impl<L: Leaf> Squares<L> {
    pub fn reach_up_to(&mut self, top: usize) -> parlor_base::Result<()> {
        memory::at_least(&mut self.lookups.own_ids, top + 1, EMPTY..EMPTY).map(drop)
    }

    pub fn set_alone(&mut self, is_alone: bool) {
        self.lookups.is_alone = is_alone;
    }

    /// The tables were compacted.
    pub fn forget_ids(&mut self) {
        self.lookups.own_ids.fill(EMPTY..EMPTY);
    }

    /// The nine overlapping squares of the grandchildren of each node, in reading order. Four are its children.
    pub fn ninths(&mut self, tree: &Tree<L>, level: usize, nodes: &[Id], found: &mut List<Id>) -> Result<()> {
        let table = tree.table(level);
        let below = tree.table(level - 1);
        let squares = self.squares.rewrite(5 * nodes.len())?;
        for &node in nodes {
            for child in table.get(node) {
                below.prefetch(child);
            }
        }
        for (&node, five) in nodes.iter().zip(squares.as_chunks_mut().0) {
            let [nw, ne, sw, se] = table.get(node);
            let [nw, ne, sw, se] = [below.get(nw), below.get(ne), below.get(sw), below.get(se)];
            let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
            let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
            *five = [north, west, [nw[3], ne[2], sw[1], se[0]], east, south];
        }
        self.lookups.find(squares, below, level - 1, &mut self.ids)?;
        let fives = self.ids.as_chunks().0;
        let nines = found.rewrite(9 * nodes.len())?.as_chunks_mut().0;
        for ((&node, &[north, west, centre, east, south]), nine) in nodes.iter().zip(fives).zip(nines) {
            let [nw, ne, sw, se] = table.get(node);
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        Ok(())
    }

    /// The four overlapping squares of each nine nodes.
    pub fn quarters(
        &mut self,
        tree: &Tree<L>,
        level: usize,
        nodes: &[Id],
        found: &mut List<Id>,
    ) -> Result<()> {
        let squares = self.squares.rewrite(nodes.len() / 9 * 4)?;
        for (nine, four) in nodes.as_chunks::<9>().0.iter().zip(squares.as_chunks_mut().0) {
            let quarter = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *four = [quarter(0), quarter(1), quarter(3), quarter(4)];
        }
        self.lookups.find(squares, tree.table(level + 1), level + 1, found)
    }

    /// The square of each four nodes.
    pub fn squares(
        &mut self,
        tree: &Tree<L>,
        level: usize,
        nodes: &[Id],
        found: &mut List<Id>,
    ) -> Result<()> {
        self.lookups.find(nodes.as_chunks().0, tree.table(level + 1), level + 1, found)
    }

    /// The middle of each node, as it is.
    pub fn middles(
        &mut self,
        tree: &Tree<L>,
        level: usize,
        nodes: &[Id],
        found: &mut List<Id>,
    ) -> Result<()> {
        let children = nodes.iter().map(|&node| tree.children(level, node));
        if level == L::LEVEL + 1 {
            let leaves = self.leaves.rewrite(nodes.len())?;
            for (middle, four) in leaves.iter_mut().zip(children) {
                *middle = L::middle(four.map(|leaf| tree.leaves.get(leaf)).each_ref());
            }
            return self.lookups.find(leaves, &tree.leaves, L::LEVEL, found);
        }
        let below = tree.table(level - 1);
        let squares = self.squares.rewrite(nodes.len())?;
        for (middle, [nw, ne, sw, se]) in squares.iter_mut().zip(children) {
            *middle = [below.get(nw)[3], below.get(ne)[2], below.get(sw)[1], below.get(se)[0]];
        }
        self.lookups.find(squares, below, level - 1, found)
    }

    /// The middle of each node, which is just above the leaves, after so many `generations`.
    pub fn futures<K: BaseCase<Leaf = L>>(
        &mut self,
        tree: &Tree<L>,
        kernel: &K,
        generations: u32,
        nodes: &[Id],
        found: &mut List<Id>,
    ) -> Result<()> {
        let squares = self.squares.rewrite(nodes.len())?;
        let leaves = self.leaves.rewrite(nodes.len())?;
        for (square, &node) in squares.iter_mut().zip(nodes) {
            *square = tree.children(L::LEVEL + 1, node);
            for leaf in *square {
                tree.leaves.prefetch(leaf);
            }
        }
        kernel.futures(&tree.leaves, squares, generations, leaves);
        self.lookups.find(leaves, &tree.leaves, L::LEVEL, found)
    }
}

/// A list that is written afresh at every stage.
///
/// Unlike a `Vec`, it lengthens again without being filled first. Most batches are small, and that would be a good
/// part of their cost.
#[derive(Clone, Default)]
pub struct List<T> {
    items: Vec<T>,
    length: usize,
}

impl<T: Clone + Default> List<T> {
    /// Gives it so many items, which are whatever it held before.
    #[inline(always)]
    pub fn rewrite(&mut self, length: usize) -> parlor_base::Result<&mut [T]> {
        let items = memory::at_least(&mut self.items, length, T::default())?;
        self.length = length;
        Ok(items)
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self { length: items.len(), items }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}
