//! Gosper's recursion: the future of a node's middle half, remembered for each distinct node.
//!
//! A node of level n determines its middle for 2^(n-2) generations. Its sixteen grandchildren make nine
//! overlapping nodes of level n-1, whose futures make four, whose futures make the answer. Each of those two
//! stages covers half of the time.
//!
//! A leap may be of any length. At each level it then needs only two spans of time: the full one, whose
//! futures are the tree's memos and hold for ever, and the leap's remainder, whose futures are kept aside.
//!
//! Taken a node at a time, this spends most of its time waiting for memory. So the recursion is over batches
//! of nodes, which go through each stage together, and their look-ups overlap.

use std::{array, mem};

use super::leaves::{self, Futures, MARGIN};
use super::remainders::Remainders;
use crate::error::Error;
use crate::life::engine::Run;
use crate::life::kernel::Kernel;
use crate::life::pattern::tree::{Branch, EMPTY, Id, LEAF_LEVEL, Leaf, NO_MEMO, Quadrants, Tree};

const BASE_LEVEL: usize = LEAF_LEVEL + 1;

/// Stands for the future of a node that is already in a batch.
const PENDING: Id = NO_MEMO - 1;

/// Nodes computed between looks at the clock: a few hundred microseconds.
const NODES_BETWEEN_LOOKS: usize = 1024;

/// Why a leap ended early. What it has computed stays, so it goes on from there when tried again.
pub enum Stop {
    Late,
    Failed(Error),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Outcome = Result<(), Stop>;

/// The lists of the batch that is under way at one level. All their nodes are of the level below.
#[derive(Default)]
struct Batch {
    /// Nine for each node.
    ninths: Vec<Id>,
    /// Four for each node.
    quarters: Vec<Id>,
    /// Those of either whose futures must be computed.
    pending: Vec<Id>,
}

/// Lists that are kept from leap to leap, to save allocating them.
#[derive(Default)]
pub struct Lists {
    batches: Vec<Batch>,
    /// The branches and leaves about to be looked up, and what was found.
    squares: Vec<Branch>,
    leaves: Vec<Leaf>,
    found: Vec<Id>,
    /// After a stop, the (level, node) pairs that it was working on, which a collection must keep.
    pub in_use: Vec<(usize, Id)>,
}

pub struct Leap<'a, 'b, 'c> {
    pub tree: &'a mut Tree,
    pub kernel: &'a Kernel,
    /// Prepared for the leap's length, which is not 0.
    pub remainders: &'a mut Remainders,
    pub lists: &'a mut Lists,
    pub run: &'a mut Run<'b, 'c>,
    /// The most nodes in a batch.
    pub batch: usize,
    pub since_last_look: usize,
}

impl Leap<'_, '_, '_> {
    /// The future of the root's middle. The leap must be shorter than the root's full span.
    pub fn of_root(&mut self) -> Result<Id, Stop> {
        let (level, root) = self.tree.root();
        self.lists.batches.resize_with(self.lists.batches.len().max(level + 1), Batch::default);
        self.settle::<false>(level, &[root], &mut Vec::new())?;
        Ok(self.remainders.get(level, root))
    }

    /// Where a node's future is kept, for the full span or else the remainder.
    #[inline(always)]
    fn future<const FULL: bool>(&mut self, level: usize, node: Id) -> &mut Id {
        if FULL { &mut self.tree.table_mut(level)[node].memo } else { self.remainders.get_mut(level, node) }
    }

    /// Computes the futures of those of `nodes` that have none.
    #[inline(always)]
    fn settle<const FULL: bool>(&mut self, level: usize, nodes: &[Id], pending: &mut Vec<Id>) -> Outcome {
        if !FULL {
            self.remainders.cover(level, self.tree.table(level).len())?;
        }
        pending.resize(nodes.len(), EMPTY);
        let mut count = 0;
        for &node in nodes {
            // No branch, as which ones are new is as good as random.
            let future = self.future::<FULL>(level, node);
            let is_new = *future == NO_MEMO;
            (*future, pending[count]) = ((*future).min(PENDING), node);
            count += usize::from(is_new);
        }
        for nodes in pending[..count].chunks(self.batch) {
            if let Err(stop) = self.compute::<FULL>(level, nodes) {
                self.abandon::<FULL>(level, &pending[..count]);
                return Err(stop);
            }
        }
        Ok(())
    }

    #[cold]
    fn abandon<const FULL: bool>(&mut self, level: usize, nodes: &[Id]) {
        for &node in nodes {
            let future = self.future::<FULL>(level, node);
            *future = if *future == PENDING { NO_MEMO } else { *future };
        }
    }

    /// Computes and remembers the futures of a batch.
    fn compute<const FULL: bool>(&mut self, level: usize, nodes: &[Id]) -> Outcome {
        self.since_last_look += nodes.len();
        if level == BASE_LEVEL {
            self.base(
                nodes,
                if FULL {
                    MARGIN
                } else {
                    self.remainders.leap().iter_u32_digits().next().unwrap_or(0) % MARGIN
                },
            )?;
        } else {
            let mut batch = mem::take(&mut self.lists.batches[level]);
            let outcome = self.stages::<FULL>(level, nodes, &mut batch);
            if outcome.is_err() {
                self.lists
                    .in_use
                    .extend(batch.ninths.iter().chain(&batch.quarters).map(|&node| (level - 1, node)));
            }
            self.lists.batches[level] = batch;
            outcome?;
        }
        for (index, &node) in nodes.iter().enumerate() {
            *self.future::<FULL>(level, node) = self.lists.found[index];
        }
        if self.since_last_look >= NODES_BETWEEN_LOOKS { self.look_up() } else { Ok(()) }
    }

    #[cold]
    fn look_up(&mut self) -> Outcome {
        self.since_last_look = 0;
        self.run.poll()?;
        if self.run.is_late() { Err(Stop::Late) } else { Ok(()) }
    }

    fn base(&mut self, nodes: &[Id], generations: u32) -> Outcome {
        self.tree.reserve(LEAF_LEVEL, nodes.len())?;
        let (tree, middles) = (&*self.tree, &mut self.lists.leaves);
        middles.resize(nodes.len(), [0; 16]);
        let (leaves, squares) = (tree.leaves.items(), tree.table(BASE_LEVEL).items());
        self.kernel.run(Futures { leaves, squares, nodes, middles, generations });
        self.tree.leaves.intern_all(middles, &mut self.lists.found);
        Ok(())
    }

    /// Leaves the futures of `nodes` in `found`.
    #[inline(always)]
    fn stages<const FULL: bool>(&mut self, level: usize, nodes: &[Id], batch: &mut Batch) -> Outcome {
        let (below, Batch { ninths, quarters, pending }) = (level - 1, batch);
        ninths.clear();
        quarters.clear();
        // A remainder is the next level's remainder, and then a full stage if this bit of the leap is set.
        let leap = self.remainders.leap();
        let first_takes_time = FULL || leap.trailing_zeros().is_some_and(|zeros| zeros < level as u64 - 3);
        let second_takes_time = FULL || leap.bit(level as u64 - 3);

        self.find_ninths(level, nodes, ninths)?;
        if first_takes_time {
            self.settle::<FULL>(below, ninths, pending)?;
            self.lists.found.clear();
            for &ninth in ninths.iter() {
                let future = *self.future::<FULL>(below, ninth);
                self.lists.found.push(future);
            }
        } else {
            self.find_middles(below, ninths)?;
        }

        let Lists { squares, found, .. } = self.lists;
        squares.clear();
        for nine in found.as_chunks::<9>().0 {
            squares
                .extend([0, 1, 3, 4].map(|at| square([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]])));
        }
        self.join(below)?;
        mem::swap(quarters, &mut self.lists.found);
        if second_takes_time {
            self.settle::<true>(below, quarters, pending)?;
            let table = self.tree.table(below);
            self.lists.found.clear();
            self.lists.found.extend(quarters.iter().map(|&quarter| table[quarter].memo));
        } else {
            self.find_middles(below, quarters)?;
        }

        let Lists { squares, found, .. } = self.lists;
        squares.clear();
        squares.extend(found.as_chunks().0.iter().copied().map(square));
        self.join(below)
    }

    /// Looks up `squares` as nodes of `level`, into `found`.
    #[inline(always)]
    fn join(&mut self, level: usize) -> Outcome {
        self.tree.reserve(level, self.lists.squares.len())?;
        self.tree.table_mut(level).intern_all(&self.lists.squares, &mut self.lists.found);
        Ok(())
    }

    /// The nine overlapping squares of each node's grandchildren, in reading order. Four are its children.
    #[inline(always)]
    fn find_ninths(&mut self, level: usize, nodes: &[Id], ninths: &mut Vec<Id>) -> Outcome {
        let (table, below) = (self.tree.table(level), self.tree.table(level - 1));
        nodes.iter().flat_map(|&node| table[node].children).for_each(|child| below.prefetch(child));
        self.lists.squares.clear();
        for &node in nodes {
            let [nw, ne, sw, se] = table[node].children;
            let [nw, ne, sw, se] =
                [below[nw].children, below[ne].children, below[sw].children, below[se].children];
            let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
            let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
            let centre = [nw[3], ne[2], sw[1], se[0]];
            self.lists.squares.extend([
                square(north),
                square(west),
                square(centre),
                square(east),
                square(south),
            ]);
        }
        self.join(level - 1)?;
        for (&node, &[north, west, centre, east, south]) in nodes.iter().zip(self.lists.found.as_chunks().0) {
            let [nw, ne, sw, se] = self.tree.children(level, node);
            ninths.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        Ok(())
    }

    /// Leaves the middles of `nodes`, as they are, in `found`.
    fn find_middles(&mut self, level: usize, nodes: &[Id]) -> Outcome {
        let (tree, Lists { squares, leaves, found, .. }) = (&mut *self.tree, &mut *self.lists);
        let children = nodes.iter().map(|&node| tree.children(level, node));
        if level == BASE_LEVEL {
            leaves.clear();
            leaves.extend(children.map(|children| leaves::middle(children.map(|leaf| &tree.leaves[leaf]))));
            tree.reserve(LEAF_LEVEL, leaves.len())?;
            tree.leaves.intern_all(leaves, found);
            return Ok(());
        }
        squares.clear();
        squares.extend(children.map(|children| {
            square(array::from_fn(|index| tree.children(level - 1, children[index])[3 - index]))
        }));
        self.join(level - 1)
    }
}

#[inline(always)]
fn square(children: Quadrants) -> Branch {
    Branch { children, memo: NO_MEMO }
}
