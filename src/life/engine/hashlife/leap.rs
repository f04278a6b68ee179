//! Gosper's recursion: the future of a node's middle half, remembered for each distinct node.
//!
//! A node of level n determines its middle for 2^(n-2) generations. Its sixteen grandchildren make nine
//! overlapping nodes of level n-1, whose futures make four, whose futures make the answer. Each of those two
//! stages covers half of the time.
//!
//! A leap may be of any length. At each level it then needs only two spans of time: the full one, whose
//! futures are the tree's memos and hold for ever, and the leap's remainder, whose futures are kept aside.
//!
//! Taken a node at a time, this spends most of its time waiting for memory. So nodes go through each stage in
//! batches, and their look-ups overlap. A level has one `Request` under way at a time, and those are the
//! recursion's stack: a thousand levels would overflow a thread's own.

use std::mem;
use std::ops::Range;

use super::base_case::BaseCase;
use super::remainders::Remainders;
use crate::error::{Error, Result};
use crate::life::engine::Run;
use crate::life::pattern::tree::{Branch, EMPTY, Id, Item, Leaf, NO_MEMO, Quadrants, Tree};
use crate::memory::make_room_for;

/// Stands for the future of a node that is already in a request.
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

/// What a request's batch is waiting for from the level below.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Nothing,
    Ninths,
    Quarters,
}

/// Nodes of one level whose futures the level above has asked for.
#[derive(Default)]
struct Request {
    nodes: Vec<Id>,
    /// The ninths, while `nodes` are the quarters that their futures made.
    earlier: Vec<Id>,
    /// Whether it is for the full span, or else the remainder.
    is_full: bool,
    futures: Vec<Id>,
    /// The nodes to compute, each once, and how many they are.
    pending: (Vec<Id>, usize),
    /// The places in `futures` that wait for those. The other nodes have left the cache by then.
    unknown: (Vec<u32>, usize),
    /// The pending nodes that are being computed.
    batch: Range<usize>,
    stage: Stage,
}

/// Lists that are kept from leap to leap, to save allocating them.
pub struct Lists<L> {
    /// By level.
    requests: Vec<Request>,
    /// The branches and leaves about to be looked up, and what was found.
    squares: Vec<Branch>,
    leaves: Vec<L>,
    found: Vec<Id>,
}

impl<L> Lists<L> {
    pub fn new() -> Self {
        Self { requests: Vec::new(), squares: Vec::new(), leaves: Vec::new(), found: Vec::new() }
    }

    /// After a stop, the (level, node) pairs that it was working on, which a collection should keep.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, Id)> {
        let requests = self.requests.iter().enumerate();
        requests.flat_map(|(level, request)| {
            request.nodes.iter().chain(&request.earlier).map(move |&node| (level, node))
        })
    }

    pub fn clear(&mut self) {
        for request in &mut self.requests {
            request.nodes.clear();
            request.earlier.clear();
            request.pending.1 = 0;
        }
    }
}

pub struct Leap<'a, 'b, 'c, K: BaseCase> {
    pub tree: &'a mut Tree<K::Leaf>,
    pub kernel: &'a K,
    /// Prepared for the leap's length, which is not 0.
    pub remainders: &'a mut Remainders,
    pub lists: &'a mut Lists<K::Leaf>,
    pub run: &'a mut Run<'b, 'c>,
    /// The most nodes in a batch.
    pub batch: usize,
    pub since_last_look: usize,
}

impl<K: BaseCase> Leap<'_, '_, '_, K> {
    const BASE_LEVEL: usize = K::Leaf::LEVEL + 1;

    /// The future of the root's middle. The leap must be shorter than the root's full span.
    pub fn of_root(&mut self) -> std::result::Result<Id, Stop> {
        let (top, root) = self.tree.root();
        let requests = &mut self.lists.requests;
        make_room_for(requests, top + 1)?;
        requests.resize_with(requests.len().max(top + 1), Request::default);
        requests[top].nodes.push(root);
        let mut level = self.open(top, false)?;
        while level <= top {
            let next = self.advance(level).map_err(Stop::from).and_then(|next| self.look_up().map(|()| next));
            level = next.inspect_err(|_| self.abandon())?;
        }
        Ok(self.lists.found[0])
    }

    /// Takes the request at `level` one stage on, and returns the level to go on at.
    fn advance(&mut self, level: usize) -> Result<usize> {
        let request = &mut self.lists.requests[level];
        // A remainder is the next level's remainder, and then a full stage if this bit of the leap is set.
        let (is_full, leap, bit) = (request.is_full, self.remainders.leap(), level as u64 - 3);
        match request.stage {
            Stage::Nothing => {
                request.batch = request.batch.end..request.pending.1.min(request.batch.end + self.batch);
                if request.batch.is_empty() {
                    self.answer(level)?;
                    return Ok(level + 1);
                } else if level > Self::BASE_LEVEL {
                    let takes_time = is_full || leap.trailing_zeros().is_some_and(|zeros| zeros < bit);
                    request.stage = Stage::Ninths;
                    self.list_ninths(level)?;
                    return if takes_time {
                        self.open(level - 1, is_full)
                    } else {
                        self.find_middles(level - 1)
                    };
                }
                self.compute_base()?;
            }
            Stage::Ninths => {
                let takes_time = is_full || leap.bit(bit);
                request.stage = Stage::Quarters;
                self.list_quarters(level)?;
                return if takes_time { self.open(level - 1, true) } else { self.find_middles(level - 1) };
            }
            Stage::Quarters => {
                request.stage = Stage::Nothing;
                let Lists { squares, found, .. } = self.lists;
                squares.clear();
                squares.extend(found.as_chunks().0.iter().copied().map(square));
                self.join(level - 1)?;
            }
        }
        self.remember(level);
        Ok(level)
    }

    /// Starts the request for the nodes listed at `level`, and returns that level.
    fn open(&mut self, level: usize, is_full: bool) -> Result<usize> {
        let request = &mut self.lists.requests[level];
        let count = request.nodes.len();
        for list in [&mut request.futures, &mut request.pending.0, &mut request.unknown.0] {
            make_room_for(list, count)?;
            list.resize(list.len().max(count), EMPTY);
        }
        if is_full {
            request.claim(self.tree.table_mut(level).items_mut(), |branch| &mut branch.memo);
        } else {
            request.claim(self.remainders.cover(level, self.tree.table(level).len())?, |future| future);
        }
        (request.is_full, request.batch, request.stage) = (is_full, 0..0, Stage::Nothing);
        Ok(level)
    }

    /// Keeps `found` as the futures of the batch at `level`.
    fn remember(&mut self, level: usize) {
        let Lists { requests, found, .. } = self.lists;
        let Request { pending, batch, is_full, .. } = &requests[level];
        for (&node, &future) in pending.0[batch.clone()].iter().zip(&*found) {
            *future_of(self.tree, self.remainders, *is_full, level, node) = future;
        }
        self.since_last_look += batch.len();
    }

    /// Leaves the futures of a request's nodes in `found`, once all are known.
    fn answer(&mut self, level: usize) -> Result<()> {
        let Lists { requests, found, .. } = self.lists;
        let Request { nodes, futures, unknown, is_full, .. } = &mut requests[level];
        for &index in &unknown.0[..unknown.1] {
            futures[index as usize] =
                *future_of(self.tree, self.remainders, *is_full, level, nodes[index as usize]);
        }
        make_room_for(found, nodes.len())?;
        found.clear();
        found.extend_from_slice(&futures[..nodes.len()]);
        Ok(())
    }

    #[cold]
    fn abandon(&mut self) {
        for (level, Request { pending, is_full, .. }) in self.lists.requests.iter().enumerate() {
            for &node in &pending.0[..pending.1] {
                let future = future_of(self.tree, self.remainders, *is_full, level, node);
                *future = if *future == PENDING { NO_MEMO } else { *future };
            }
        }
    }

    #[inline(always)]
    fn look_up(&mut self) -> std::result::Result<(), Stop> {
        if self.since_last_look < NODES_BETWEEN_LOOKS {
            return Ok(());
        }
        self.since_last_look = 0;
        self.run.poll()?;
        if self.run.is_late() { Err(Stop::Late) } else { Ok(()) }
    }

    /// Makes room to list `count` leaves, and to look them up.
    fn reserve_leaves(&mut self, count: usize) -> Result<()> {
        make_room_for(&mut self.lists.leaves, count)?;
        make_room_for(&mut self.lists.found, count)?;
        self.tree.reserve(K::Leaf::LEVEL, count)
    }

    /// Leaves the futures of the batch just above the leaves in `found`.
    fn compute_base(&mut self) -> Result<()> {
        self.reserve_leaves(self.lists.requests[Self::BASE_LEVEL].batch.len())?;
        let Lists { requests, leaves: middles, found, .. } = self.lists;
        let Request { pending, batch, is_full, .. } = &requests[Self::BASE_LEVEL];
        let span = K::Leaf::SIDE as u32 / 2;
        let generations =
            if *is_full { span } else { self.remainders.leap().iter_u32_digits().next().unwrap_or(0) % span };
        middles.resize(batch.len(), K::Leaf::EMPTY);
        self.kernel.futures(self.tree, &pending.0[batch.clone()], generations, middles);
        self.tree.leaves.intern_all(middles, found);
        Ok(())
    }

    /// Looks up `squares` as nodes of `level`, into `found`.
    fn join(&mut self, level: usize) -> Result<()> {
        make_room_for(&mut self.lists.found, self.lists.squares.len())?;
        self.tree.reserve(level, self.lists.squares.len())?;
        self.tree.table_mut(level).intern_all(&self.lists.squares, &mut self.lists.found);
        Ok(())
    }

    /// Lists, a level down, the nine overlapping squares of the grandchildren of each node in the batch, in
    /// reading order. Four are its children.
    fn list_ninths(&mut self, level: usize) -> Result<()> {
        let Lists { requests, squares, .. } = self.lists;
        let nodes = requests[level].batch();
        let (table, below) = (self.tree.table(level), self.tree.table(level - 1));
        for &node in nodes {
            table[node].children.iter().for_each(|&child| below.prefetch(child));
        }
        squares.clear();
        make_room_for(squares, 9 * nodes.len())?;
        for &node in nodes {
            let [nw, ne, sw, se] = table[node].children;
            let [nw, ne, sw, se] =
                [below[nw].children, below[ne].children, below[sw].children, below[se].children];
            let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
            let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
            let centre = [nw[3], ne[2], sw[1], se[0]];
            squares.extend([square(north), square(west), square(centre), square(east), square(south)]);
        }
        self.join(level - 1)?;
        let [below, request] = self.lists.requests.get_disjoint_mut([level - 1, level]).expect("they differ");
        below.earlier.clear();
        below.nodes.clear();
        make_room_for(&mut below.nodes, 9 * request.batch.len())?;
        for (&node, &[north, west, centre, east, south]) in
            request.batch().iter().zip(self.lists.found.as_chunks().0)
        {
            let [nw, ne, sw, se] = self.tree.children(level, node);
            below.nodes.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        Ok(())
    }

    /// Lists, a level down, the four overlapping squares of each nine in `found`.
    fn list_quarters(&mut self, level: usize) -> Result<()> {
        let Lists { squares, found, .. } = self.lists;
        squares.clear();
        for nine in found.as_chunks::<9>().0 {
            let quarter = |at: usize| square([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
            squares.extend([quarter(0), quarter(1), quarter(3), quarter(4)]);
        }
        self.join(level - 1)?;
        let below = &mut self.lists.requests[level - 1];
        mem::swap(&mut below.earlier, &mut below.nodes);
        mem::swap(&mut below.nodes, &mut self.lists.found);
        Ok(())
    }

    /// Leaves the middles of the nodes listed at `level`, as they are, in `found`, and returns the level above.
    fn find_middles(&mut self, level: usize) -> Result<usize> {
        if level == Self::BASE_LEVEL {
            self.reserve_leaves(self.lists.requests[level].nodes.len())?;
        }
        let (tree, Lists { requests, squares, leaves, found }) = (&mut *self.tree, &mut *self.lists);
        let children = requests[level].nodes.iter().map(|&node| tree.children(level, node));
        if level == Self::BASE_LEVEL {
            leaves.clear();
            leaves.extend(children.map(|children| K::Leaf::middle(children.map(|leaf| &tree.leaves[leaf]))));
            tree.leaves.intern_all(leaves, found);
        } else {
            let below = tree.table(level - 1);
            let inner = |[nw, ne, sw, se]: Quadrants| {
                [below[nw].children[3], below[ne].children[2], below[sw].children[1], below[se].children[0]]
            };
            squares.clear();
            squares.extend(children.map(inner).map(square));
            self.join(level - 1)?;
        }
        Ok(level + 1)
    }
}

impl Request {
    fn batch(&self) -> &[Id] {
        &self.pending.0[self.batch.clone()]
    }

    /// Fills the lists from the futures that are `known`, and marks the pending nodes there.
    #[inline(always)]
    fn claim<T>(&mut self, known: &mut [T], future_in: impl Fn(&mut T) -> &mut Id) {
        let (pending, unknown, mut new, mut waiting) =
            (&mut self.pending.0[..], &mut self.unknown.0[..], 0, 0);
        for (index, (&node, copy)) in self.nodes.iter().zip(&mut self.futures).enumerate() {
            // No branch, as which ones are new is as good as random.
            let future = future_in(&mut known[node as usize]);
            *copy = mem::replace(future, PENDING.min(*future));
            (pending[new], unknown[waiting]) = (node, index as u32);
            new += usize::from(*copy == NO_MEMO);
            waiting += usize::from(*copy >= PENDING);
        }
        (self.pending.1, self.unknown.1) = (new, waiting);
    }
}

/// Where a node's future is kept, for the full span or else the remainder.
#[inline(always)]
fn future_of<'a, L: Leaf>(
    tree: &'a mut Tree<L>,
    remainders: &'a mut Remainders,
    is_full: bool,
    level: usize,
    node: Id,
) -> &'a mut Id {
    if is_full { &mut tree.table_mut(level)[node].memo } else { remainders.get_mut(level, node) }
}

#[inline(always)]
fn square(children: Quadrants) -> Branch {
    Branch { children, memo: NO_MEMO }
}
