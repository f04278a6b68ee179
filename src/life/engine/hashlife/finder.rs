//! The squares that a stage of the recursion needs, listed for a whole batch and looked up together.

use std::array;

use super::base_case::BaseCase;
use crate::error::Error;
use crate::life::pattern::tree::{EMPTY, Id, Item, Leaf, Quadrants, Search, Stretch, Table, Tree};
use crate::memory::{self, make_room_for};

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

/// One thread's means of looking up nodes. Its lists only grow, to save filling them afresh.
#[derive(Default)]
struct Lookups {
    searches: Vec<Search>,
    ids: Vec<Id>,
    /// By level.
    stretches: Vec<Stretch>,
}

impl Lookups {
    #[inline(always)]
    fn ids_of<T: Item>(&mut self, items: &[T], table: &Table<T>, level: usize) -> Result<&[Id]> {
        let ids = memory::at_least(&mut self.ids, items.len(), EMPTY)?;
        let searches = memory::at_least(&mut self.searches, items.len(), Search::default())?;
        table.intern_shared(items, ids, searches, &mut self.stretches[level]).ok_or(Stop::Full(level))?;
        Ok(ids)
    }
}

/// Its methods take the level of the nodes that they are given.
pub struct Finder<L> {
    squares: Vec<Quadrants>,
    leaves: Vec<L>,
    lookups: Lookups,
}

impl<L: Leaf> Finder<L> {
    pub fn new() -> Self {
        Self { squares: Vec::new(), leaves: Vec::new(), lookups: Lookups::default() }
    }

    pub fn reach_up_to(&mut self, top: usize) -> crate::error::Result<()> {
        memory::at_least(&mut self.lookups.stretches, top + 1, EMPTY..EMPTY).map(drop)
    }

    /// The tables were compacted.
    pub fn forget_ids(&mut self) {
        self.lookups.stretches.fill(EMPTY..EMPTY);
    }

    /// Lists the nine overlapping squares of the grandchildren of each node, in reading order. Four are its children.
    pub fn ninths(&mut self, tree: &Tree<L>, level: usize, nodes: &[Id], ninths: &mut Vec<Id>) -> Result<()> {
        let (table, below) = (tree.table(level), tree.table(level - 1));
        let squares = memory::at_least(&mut self.squares, 5 * nodes.len(), [EMPTY; 4])?;
        for &node in nodes {
            table.get(node).into_iter().for_each(|child| below.prefetch(child));
        }
        for (&node, five) in nodes.iter().zip(squares.as_chunks_mut().0) {
            let [nw, ne, sw, se] = table.get(node);
            let [nw, ne, sw, se] = [below.get(nw), below.get(ne), below.get(sw), below.get(se)];
            let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
            let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
            *five = [north, west, [nw[3], ne[2], sw[1], se[0]], east, south];
        }
        let ids = self.lookups.ids_of(squares, below, level - 1)?;
        ninths.clear();
        make_room_for(ninths, 9 * nodes.len())?;
        for (&node, &[north, west, centre, east, south]) in nodes.iter().zip(ids.as_chunks().0) {
            let [nw, ne, sw, se] = table.get(node);
            ninths.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        Ok(())
    }

    /// The four overlapping squares of each nine nodes.
    pub fn quarters(&mut self, tree: &Tree<L>, level: usize, nodes: &[Id]) -> Result<&[Id]> {
        let squares = memory::at_least(&mut self.squares, nodes.len() / 9 * 4, [EMPTY; 4])?;
        for (nine, four) in nodes.as_chunks::<9>().0.iter().zip(squares.as_chunks_mut().0) {
            let quarter = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *four = [quarter(0), quarter(1), quarter(3), quarter(4)];
        }
        self.lookups.ids_of(squares, tree.table(level + 1), level + 1)
    }

    /// The square of each four nodes.
    pub fn squares(&mut self, tree: &Tree<L>, level: usize, nodes: &[Id]) -> Result<&[Id]> {
        self.lookups.ids_of(nodes.as_chunks().0, tree.table(level + 1), level + 1)
    }

    /// The middle of each node, as it is.
    pub fn middles(&mut self, tree: &Tree<L>, level: usize, nodes: &[Id]) -> Result<&[Id]> {
        let children = nodes.iter().map(|&node| tree.children(level, node));
        if level == L::LEVEL + 1 {
            let leaves = memory::at_least(&mut self.leaves, nodes.len(), L::EMPTY)?;
            for (middle, four) in leaves.iter_mut().zip(children) {
                *middle = L::middle(four.map(|leaf| tree.leaves.get(leaf)).each_ref());
            }
            return self.lookups.ids_of(leaves, &tree.leaves, L::LEVEL);
        }
        let (below, squares) =
            (tree.table(level - 1), memory::at_least(&mut self.squares, nodes.len(), [EMPTY; 4])?);
        for (middle, four) in squares.iter_mut().zip(children) {
            *middle = array::from_fn(|at| below.get(four[at])[3 - at]);
        }
        self.lookups.ids_of(squares, below, level - 1)
    }

    /// The middle of each node, which is just above the leaves, after so many `generations`.
    pub fn futures<K: BaseCase<Leaf = L>>(
        &mut self,
        tree: &Tree<L>,
        kernel: &K,
        generations: u32,
        nodes: &[Id],
    ) -> Result<&[Id]> {
        let squares = memory::at_least(&mut self.squares, nodes.len(), [EMPTY; 4])?;
        for (square, &node) in squares.iter_mut().zip(nodes) {
            *square = tree.children(L::LEVEL + 1, node);
            square.iter().for_each(|&leaf| tree.leaves.prefetch(leaf));
        }
        let leaves = memory::at_least(&mut self.leaves, nodes.len(), L::EMPTY)?;
        kernel.futures(&tree.leaves, squares, generations, leaves);
        self.lookups.ids_of(leaves, &tree.leaves, L::LEVEL)
    }
}
