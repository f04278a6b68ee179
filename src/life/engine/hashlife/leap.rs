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

use std::mem;

use super::leaves::{Futures, MARGIN};
use super::remainders::Remainders;
use crate::error::Error;
use crate::life::engine::Run;
use crate::life::kernel::Kernel;
use crate::life::pattern::tree::{BitLeaf, Branch, EMPTY, Id, Leaf, NO_MEMO, Quadrants, Tree};
use crate::memory::make_room_for;

const BASE_LEVEL: usize = BitLeaf::LEVEL + 1;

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
    settling: Settling,
}

/// What is kept of some nodes while their futures are computed. Each list has room for them all.
#[derive(Default)]
struct Settling {
    futures: Vec<Id>,
    /// The nodes to compute, each once.
    pending: Vec<Id>,
    /// The places in `futures` that wait for those. The other nodes have left the cache by then.
    unknown: Vec<u32>,
}

/// Lists that are kept from leap to leap, to save allocating them.
#[derive(Default)]
pub struct Lists {
    batches: Vec<Batch>,
    /// The branches and leaves about to be looked up, and what was found.
    squares: Vec<Branch>,
    leaves: Vec<BitLeaf>,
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
        make_room_for(&mut self.lists.batches, level + 1)?;
        self.lists.batches.resize_with(self.lists.batches.len().max(level + 1), Batch::default);
        self.settle::<false>(level, &[root], &mut Settling::default())?;
        Ok(self.lists.found[0])
    }

    /// Where a node's future is kept, for the full span or else the remainder.
    #[inline(always)]
    fn future<const FULL: bool>(&mut self, level: usize, node: Id) -> &mut Id {
        if FULL { &mut self.tree.table_mut(level)[node].memo } else { self.remainders.get_mut(level, node) }
    }

    /// Leaves the futures of `nodes` in `found`, and computes those that are not known.
    #[inline(always)]
    fn settle<const FULL: bool>(&mut self, level: usize, nodes: &[Id], lists: &mut Settling) -> Outcome {
        let Settling { futures, pending, unknown } = lists;
        for list in [&mut *futures, pending, unknown] {
            make_room_for(list, nodes.len())?;
            list.resize(list.len().max(nodes.len()), EMPTY);
        }
        let (new, waiting) = if FULL {
            let table = self.tree.table_mut(level);
            claim(nodes, table.items_mut(), |branch| &mut branch.memo, [futures, pending, unknown])
        } else {
            let known = self.remainders.cover(level, self.tree.table(level).len())?;
            claim(nodes, known, |future| future, [futures, pending, unknown])
        };
        for nodes in pending[..new].chunks(self.batch) {
            if let Err(stop) = self.compute::<FULL>(level, nodes) {
                self.abandon::<FULL>(level, &pending[..new]);
                return Err(stop);
            }
        }
        for &index in &unknown[..waiting] {
            futures[index as usize] = *self.future::<FULL>(level, nodes[index as usize]);
        }
        make_room_for(&mut self.lists.found, nodes.len())?;
        self.lists.found.clear();
        self.lists.found.extend_from_slice(&futures[..nodes.len()]);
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
            // With no room for the note, those nodes are only computed again.
            let noted = self.lists.in_use.len() + batch.ninths.len() + batch.quarters.len();
            if outcome.is_err() && make_room_for(&mut self.lists.in_use, noted).is_ok() {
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

    /// Makes room to list `count` leaves, and to look them up.
    fn reserve_leaves(&mut self, count: usize) -> Outcome {
        make_room_for(&mut self.lists.leaves, count)?;
        make_room_for(&mut self.lists.found, count)?;
        Ok(self.tree.reserve(BitLeaf::LEVEL, count)?)
    }

    fn base(&mut self, nodes: &[Id], generations: u32) -> Outcome {
        self.reserve_leaves(nodes.len())?;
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
        let (below, Batch { ninths, quarters, settling }) = (level - 1, batch);
        ninths.clear();
        quarters.clear();
        make_room_for(ninths, 9 * nodes.len())?;
        make_room_for(&mut self.lists.squares, 9 * nodes.len())?;
        // A remainder is the next level's remainder, and then a full stage if this bit of the leap is set.
        let leap = self.remainders.leap();
        let first_takes_time = FULL || leap.trailing_zeros().is_some_and(|zeros| zeros < level as u64 - 3);
        let second_takes_time = FULL || leap.bit(level as u64 - 3);

        self.find_ninths(level, nodes, ninths)?;
        if first_takes_time {
            self.settle::<FULL>(below, ninths, settling)?;
        } else {
            self.find_middles(below, ninths)?;
        }

        let Lists { squares, found, .. } = self.lists;
        squares.clear();
        for nine in found.as_chunks::<9>().0 {
            let quarter = |at: usize| square([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
            squares.extend([quarter(0), quarter(1), quarter(3), quarter(4)]);
        }
        self.join(below)?;
        mem::swap(quarters, &mut self.lists.found);
        if second_takes_time {
            self.settle::<true>(below, quarters, settling)?;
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
        make_room_for(&mut self.lists.found, self.lists.squares.len())?;
        self.tree.reserve(level, self.lists.squares.len())?;
        self.tree.table_mut(level).intern_all(&self.lists.squares, &mut self.lists.found);
        Ok(())
    }

    /// The nine overlapping squares of each node's grandchildren, in reading order. Four are its children.
    #[inline(always)]
    fn find_ninths(&mut self, level: usize, nodes: &[Id], ninths: &mut Vec<Id>) -> Outcome {
        let (table, below) = (self.tree.table(level), self.tree.table(level - 1));
        for &node in nodes {
            table[node].children.iter().for_each(|&child| below.prefetch(child));
        }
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
        if level == BASE_LEVEL {
            self.reserve_leaves(nodes.len())?;
        }
        let (tree, Lists { squares, leaves, found, .. }) = (&mut *self.tree, &mut *self.lists);
        let children = nodes.iter().map(|&node| tree.children(level, node));
        if level == BASE_LEVEL {
            leaves.clear();
            leaves.extend(children.map(|children| BitLeaf::middle(children.map(|leaf| &tree.leaves[leaf]))));
            tree.leaves.intern_all(leaves, found);
            return Ok(());
        }
        squares.clear();
        let below = tree.table(level - 1);
        squares.extend(children.map(|[nw, ne, sw, se]| {
            square([
                below[nw].children[3],
                below[ne].children[2],
                below[sw].children[1],
                below[se].children[0],
            ])
        }));
        self.join(level - 1)
    }
}

#[inline(always)]
fn square(children: Quadrants) -> Branch {
    Branch { children, memo: NO_MEMO }
}

/// Fills the lists of a `Settling`, and marks the pending nodes. Returns the lengths of its last two lists.
#[inline(always)]
fn claim<T>(
    nodes: &[Id],
    known: &mut [T],
    future_in: impl Fn(&mut T) -> &mut Id,
    [futures, pending, unknown]: [&mut [Id]; 3],
) -> (usize, usize) {
    let (mut new, mut waiting) = (0, 0);
    for (index, (&node, copy)) in nodes.iter().zip(futures).enumerate() {
        // No branch, as which ones are new is as good as random.
        let future = future_in(&mut known[node as usize]);
        *copy = mem::replace(future, PENDING.min(*future));
        (pending[new], unknown[waiting]) = (node, index as u32);
        new += usize::from(*copy == NO_MEMO);
        waiting += usize::from(*copy >= PENDING);
    }
    (new, waiting)
}
