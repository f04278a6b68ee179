//! Gosper's recursion: the future of a node's middle half, remembered for each distinct node.
//!
//! A node of level n determines its middle for 2^(n-2) generations. Its sixteen grandchildren make nine
//! overlapping nodes of level n-1, whose futures make four, whose futures make the answer. Each of those two
//! stages covers half of the time.
//!
//! A leap may be of any length. At each level it then needs only two lengths: the full one, whose results
//! are the tree's memos and hold for ever, and the leap's remainder, whose results are kept aside.

use std::array;

use num_bigint::BigUint;

use super::leaves::{self, Futures, MARGIN};
use crate::error::Error;
use crate::life::engine::Run;
use crate::life::kernel::Kernel;
use crate::life::pattern::tree::{Branch, EMPTY, Id, LEAF_LEVEL, NO_MEMO, Quadrants, Tree};

const BASE_LEVEL: usize = LEAF_LEVEL + 1;

/// Nodes computed between looks at the clock: a few hundred microseconds.
const NODES_BETWEEN_LOOKS: u32 = 512;

/// Why a leap ended early. What it has computed stays, so it goes on from there when tried again.
pub enum Stop {
    Late,
    Failed(Error),
}

/// Carries a `Stop` out of the recursion, without making every result large.
struct Stopped;

type Outcome<T> = Result<T, Stopped>;

/// Futures that last for a leap's remainder.
#[derive(Default)]
pub struct Remainders {
    leap: BigUint,
    /// For each level, by id. Nodes past the end have none.
    futures: Vec<Vec<Id>>,
}

impl Remainders {
    pub fn get(&self, level: usize, node: Id) -> Id {
        self.futures.get(level).and_then(|futures| futures.get(node as usize)).copied().unwrap_or(NO_MEMO)
    }

    pub fn set(&mut self, level: usize, node: Id, future: Id) -> crate::error::Result<()> {
        self.futures.resize_with(self.futures.len().max(level + 1), Vec::new);
        let futures = &mut self.futures[level];
        if futures.len() <= node as usize {
            futures.try_reserve(node as usize + 1 - futures.len())?;
            futures.resize(node as usize + 1, NO_MEMO);
        }
        futures[node as usize] = future;
        Ok(())
    }

    /// Forgets the levels whose remainder is different for `leap`.
    pub fn prepare(&mut self, leap: &BigUint) {
        if let Some(lowest_change) = (&self.leap ^ leap).trailing_zeros() {
            self.futures.truncate(lowest_change as usize + 3);
            self.leap = leap.clone();
        }
    }

    /// Renumbers after a collection. `new_id` takes a level and an id.
    pub fn renumber(&mut self, new_id: impl Fn(usize, Id) -> Option<Id>) {
        for (level, futures) in self.futures.iter_mut().enumerate() {
            let mut node = 0;
            futures.retain_mut(|future| {
                node += 1;
                *future = new_id(level - 1, *future).unwrap_or(NO_MEMO);
                new_id(level, node - 1).is_some()
            });
            futures.shrink_to_fit();
        }
    }

    pub fn bytes(&self) -> usize {
        self.futures.iter().map(|futures| size_of_val(&futures[..])).sum()
    }
}

pub struct Leap<'a, 'b, 'c> {
    tree: &'a mut Tree,
    kernel: &'a Kernel,
    remainders: &'a mut Remainders,
    run: &'a mut Run<'b, 'c>,
    /// When it stops, the (level, node) pairs that it was working on, which a collection must keep.
    in_use: &'a mut Vec<(usize, Id)>,
    /// The leap's remainder is 0 at this level and below.
    still_level: usize,
    countdown: u32,
    stop: Option<Stop>,
}

impl<'a, 'b, 'c> Leap<'a, 'b, 'c> {
    /// `remainders` must be prepared for the leap's length, which is not 0.
    pub fn new(
        tree: &'a mut Tree,
        kernel: &'a Kernel,
        remainders: &'a mut Remainders,
        run: &'a mut Run<'b, 'c>,
        in_use: &'a mut Vec<(usize, Id)>,
    ) -> Self {
        let still_level = remainders.leap.trailing_zeros().unwrap_or(0) as usize + 2;
        Self {
            tree,
            kernel,
            remainders,
            run,
            in_use,
            still_level,
            countdown: NODES_BETWEEN_LOOKS,
            stop: None,
        }
    }

    /// The future of the root's middle. The leap must be shorter than the root's full length.
    pub fn of_root(mut self) -> Result<Id, Stop> {
        let (level, root) = self.tree.root();
        let children = self.tree.children(level, root);
        match self.short_futures(level, [children]) {
            Ok([future]) => Ok(future),
            Err(Stopped) => Err(self.stop.expect("whatever stops says why")),
        }
    }

    #[cold]
    fn fail(&mut self, error: Error) -> Stopped {
        self.stop = Some(Stop::Failed(error));
        Stopped
    }

    #[cold]
    fn hold(&mut self, level: usize, nodes: &[Id]) -> Stopped {
        self.in_use.extend(nodes.iter().filter(|&&node| node != NO_MEMO).map(|&node| (level, node)));
        Stopped
    }

    #[inline(always)]
    fn tick(&mut self) -> Outcome<()> {
        self.countdown -= 1;
        if self.countdown == 0 { self.look_up() } else { Ok(()) }
    }

    #[cold]
    fn look_up(&mut self) -> Outcome<()> {
        self.countdown = NODES_BETWEEN_LOOKS;
        self.run.poll().map_err(|error| self.fail(error))?;
        if self.run.is_late() {
            self.stop = Some(Stop::Late);
            return Err(Stopped);
        }
        Ok(())
    }

    #[inline(always)]
    fn reserve(&mut self, level: usize, count: usize) -> Outcome<()> {
        self.tree.reserve(level, count).map_err(|error| self.fail(error))
    }

    #[inline(always)]
    fn join<const N: usize>(&mut self, level: usize, squares: [Quadrants; N]) -> Outcome<[Id; N]> {
        self.reserve(level, N)?;
        Ok(self.tree.table_mut(level).intern_all(squares.map(|children| Branch { children, memo: NO_MEMO })))
    }

    /// The nine overlapping squares of a node's grandchildren, in reading order.
    #[inline(always)]
    fn ninths(&self, level: usize, children: Quadrants) -> [Quadrants; 9] {
        let [nw, ne, sw, se] = children.map(|child| self.tree.children(level - 1, child));
        let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
        let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
        [nw, north, ne, west, [nw[3], ne[2], sw[1], se[0]], east, sw, south, se]
    }

    /// Computes and remembers the full future of a node above the base level.
    fn full_future(&mut self, level: usize, node: Id) -> Outcome<Id> {
        self.tick()?;
        let children = self.tree.children(level, node);
        let [_, north, _, west, centre, east, _, south, _] = self.ninths(level, children);
        let [north, west, centre, east, south] = self.join(level - 1, [north, west, centre, east, south])?;
        let ninths = [children[0], north, children[1], west, centre, east, children[2], south, children[3]];
        let halfway = self.full_futures(level - 1, ninths)?;
        let future = self.finish(level - 1, quarters(halfway)).map_err(|_| self.hold(level - 1, &ninths))?;
        self.tree.table_mut(level)[node].memo = future;
        Ok(future)
    }

    /// Joins the full futures of four squares of `level`.
    #[inline(always)]
    fn finish(&mut self, level: usize, squares: [Quadrants; 4]) -> Outcome<Id> {
        let quarters = self.join(level, squares)?;
        let futures = self.full_futures(level, quarters)?;
        let [future] = self.join(level, [futures]).map_err(|_| self.hold(level, &quarters))?;
        Ok(future)
    }

    #[inline(always)]
    fn full_futures<const N: usize>(&mut self, level: usize, nodes: [Id; N]) -> Outcome<[Id; N]> {
        let table = self.tree.table(level);
        let mut futures = nodes.map(|node| table[node].memo);
        let mut unknown =
            futures.iter().rev().fold(0u32, |bits, &future| bits << 1 | u32::from(future == NO_MEMO));
        while unknown != 0 {
            let index = unknown.trailing_zeros() as usize;
            unknown &= unknown - 1;
            // An earlier one may have been the same node.
            futures[index] = match self.tree.table(level)[nodes[index]].memo {
                NO_MEMO if level == BASE_LEVEL => self.full_base(nodes[index]),
                NO_MEMO => self.full_future(level, nodes[index]),
                future => Ok(future),
            }
            .map_err(|_| self.hold(level, &nodes))?;
        }
        Ok(futures)
    }

    fn full_base(&mut self, node: Id) -> Outcome<Id> {
        let future = self.base(self.tree.children(BASE_LEVEL, node), MARGIN)?;
        self.tree.table_mut(BASE_LEVEL)[node].memo = future;
        Ok(future)
    }

    #[inline(always)]
    fn base(&mut self, square: Quadrants, generations: u32) -> Outcome<Id> {
        let mut middles = [[0; 16]];
        self.kernel.run(Futures {
            leaves: self.tree.leaves.items(),
            squares: &[square],
            middles: &mut middles,
            generations,
        });
        self.reserve(LEAF_LEVEL, 1)?;
        Ok(self.tree.leaves.intern(middles[0]))
    }

    /// The middles of squares of `level`, after the leap's remainder there.
    fn short_futures<const N: usize>(&mut self, level: usize, squares: [Quadrants; N]) -> Outcome<[Id; N]> {
        if level <= self.still_level {
            return self.middles(level, squares);
        }
        let (nodes, mut futures) = (self.join(level, squares)?, [EMPTY; N]);
        for (index, node) in nodes.into_iter().enumerate().filter(|&(_, node)| node != EMPTY) {
            futures[index] = match self.remainders.get(level, node) {
                NO_MEMO => self.short_future(level, node).map_err(|_| self.hold(level, &nodes))?,
                future => future,
            };
        }
        Ok(futures)
    }

    fn short_future(&mut self, level: usize, node: Id) -> Outcome<Id> {
        self.tick()?;
        let children = self.tree.children(level, node);
        let future = if level == BASE_LEVEL {
            self.base(children, self.remainders.leap.iter_u32_digits().next().unwrap_or(0) % MARGIN)?
        } else {
            let halfway = self.short_futures(level - 1, self.ninths(level, children))?;
            // The second stage is a full one or takes no time, as this bit of the leap says.
            let second = match self.remainders.leap.bit(level as u64 - 3) {
                true => self.finish(level - 1, quarters(halfway)),
                false => self
                    .middles(level - 1, quarters(halfway))
                    .and_then(|middles| Ok(self.join(level - 1, [middles])?[0])),
            };
            second.map_err(|_| self.hold_ninths(level, children))?
        };
        self.remainders.set(level, node, future).map_err(|error| self.fail(error))?;
        Ok(future)
    }

    /// Holds the ninths of a node that have been made, so that their futures are not computed again.
    #[cold]
    fn hold_ninths(&mut self, level: usize, children: Quadrants) -> Stopped {
        let table = self.tree.table(level - 1);
        let ninths =
            self.ninths(level, children).map(|children| table.find(&Branch { children, memo: NO_MEMO }));
        self.hold(level - 1, &ninths.map(|node| node.unwrap_or(NO_MEMO)))
    }

    /// The middles of squares of `level`, as they are.
    fn middles<const N: usize>(&mut self, level: usize, squares: [Quadrants; N]) -> Outcome<[Id; N]> {
        if level == BASE_LEVEL {
            self.reserve(LEAF_LEVEL, N)?;
            let middles = squares.map(|square| leaves::middle(square.map(|leaf| &self.tree.leaves[leaf])));
            return Ok(self.tree.leaves.intern_all(middles));
        }
        let inner = |square: Quadrants| {
            array::from_fn(|index| self.tree.children(level - 1, square[index])[3 - index])
        };
        self.join(level - 1, squares.map(inner))
    }
}

/// The four overlapping squares of nine nodes in reading order.
#[inline(always)]
fn quarters(nine: [Id; 9]) -> [Quadrants; 4] {
    [0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]])
}
