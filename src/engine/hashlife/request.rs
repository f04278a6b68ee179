//! Nodes of one level whose futures the level above has asked for.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use parlor_base::{Result, memory};
use parlor_pattern::tree::{Branch, EMPTY, Id, Leaf, MEMO, NO_MEMO, Tree};

use super::list::List;
use super::remainders::Remainders;

/// Stands for the future of a node that some worker has claimed.
pub const PENDING: Id = NO_MEMO - 1;

/// Where the futures of a level's nodes are kept.
#[derive(Clone, Copy)]
pub enum Memos<'a> {
    Full(&'a [Branch]),
    Remainder(&'a [AtomicU32]),
}

impl<'a> Memos<'a> {
    #[inline(always)]
    pub fn at<L: Leaf>(tree: &'a Tree<L>, remainders: &'a Remainders, level: usize, is_full: bool) -> Self {
        if is_full { Self::Full(tree.table(level).stored()) } else { Self::Remainder(remainders.at(level)) }
    }

    #[inline(always)]
    pub fn of(self, node: Id) -> &'a AtomicU32 {
        match self {
            Self::Full(branches) => &branches[node as usize][MEMO],
            Self::Remainder(futures) => &futures[node as usize],
        }
    }
}

/// What a request does next.
#[derive(Clone, Copy, Default)]
pub enum Stage {
    #[default]
    NextBatch,
    Ninths,
    Quarters,
    Answers,
    /// It is not for futures, but for the middles as they are.
    Middles,
}

#[derive(Clone, Default)]
pub struct Request {
    pub nodes: List<Id>,
    /// The ninths, while `nodes` are the quarters that their futures made.
    pub earlier: List<Id>,
    /// Whether it is for the full span, or else the remainder.
    pub is_full: bool,
    pub futures: List<Id>,
    /// The places in `futures` that are not known yet.
    pub unknown: List<u32>,
    /// The nodes that this worker is to compute, each once, and those of them that it is computing.
    pub pending: List<Id>,
    pub batch: Range<usize>,
    pub stage: Stage,
    /// The level to go on at afterwards.
    pub caller: usize,
    /// What the worker had computed when the batch began.
    pub at_start: usize,
    /// The futures that one of this level has lately taken, with those of the levels below.
    pub cost: f32,
}

impl Request {
    /// Starts on its `nodes`, and claims those whose futures nobody has begun. It has no branch on which those are,
    /// as that is as good as random.
    pub fn open(&mut self, memos: Memos) -> Result<()> {
        let nodes = &self.nodes[..];
        let (futures, unknown) = (self.futures.rewrite(nodes.len())?, self.unknown.rewrite(nodes.len())?);
        let mut count = 0;
        for place in 0..nodes.len() {
            let future = memos.of(nodes[place]).load(Acquire);
            (futures[place], unknown[count]) = (future, place as u32);
            count += usize::from(future >= PENDING);
        }
        self.unknown.truncate(count);
        let (pending, mut count, elsewhere) = (self.pending.rewrite(count)?, 0, AtomicU32::default());
        for &place in &self.unknown[..] {
            // If another worker claims it or even finds it just now, it is only computed twice.
            let node = nodes[place as usize];
            let is_free = memos.of(node).load(Relaxed) == NO_MEMO;
            select_unpredictable(is_free, memos.of(node), &elsewhere).store(PENDING, Relaxed);
            pending[count] = node;
            count += usize::from(is_free);
        }
        self.pending.truncate(count);
        (self.batch, self.stage) = (0..0, Stage::NextBatch);
        Ok(())
    }

    /// Fills in the futures that have been found, and says whether all are now known.
    #[inline(always)]
    pub fn gather(&mut self, memos: Memos) -> bool {
        let (nodes, futures, mut highest) = (&self.nodes[..], &mut self.futures[..], EMPTY);
        for &place in &self.unknown[..] {
            let future = memos.of(nodes[place as usize]).load(Acquire);
            (futures[place as usize], highest) = (future, highest.max(future));
        }
        highest < PENDING
    }

    /// The nodes that were not known when it last gathered, some perhaps twice.
    pub fn missing(&self) -> impl Iterator<Item = Id> {
        let places = self.unknown.iter().map(|&place| place as usize);
        places.filter(|&place| self.futures[place] >= PENDING).map(|place| self.nodes[place])
    }

    /// Takes on the nodes that were left to other workers.
    pub fn take_over(&mut self) -> Result<()> {
        let mut nodes = memory::collected(self.missing())?;
        nodes.sort_unstable();
        nodes.dedup();
        (self.pending, self.batch) = (nodes.into(), 0..0);
        Ok(())
    }

    /// Frees the nodes that it has claimed and not found.
    pub fn release(&self, memos: Memos) {
        for &node in &self.pending[..] {
            _ = memos.of(node).compare_exchange(PENDING, NO_MEMO, Relaxed, Relaxed);
        }
    }
}
