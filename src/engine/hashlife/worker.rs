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
//! batches, and their look-ups overlap. A worker has one `Request` under way at each level, and those are the
//! recursion's stack: a thousand levels would overflow a thread's own.

use std::mem;
use std::sync::atomic::Ordering::{Relaxed, Release};

use parlor_base::{Result, memory};
use parlor_pattern::tree::{Id, Leaf, NO_MEMO, Tree};

use super::base_case::BaseCase;
use super::crew::{Crew, Gift, WORTH_SHARING, Waited};
use super::finder::{self, Finder};
use super::list::List;
use super::remainders::Remainders;
use super::request::{Memos, PENDING, Request, Stage};

/// The level of a worker that has no request.
const IDLE: usize = usize::MAX;

/// What all the workers of a leap use.
pub struct Shared<'a, K: BaseCase> {
    pub tree: &'a Tree<K::Leaf>,
    pub kernel: &'a K,
    /// Prepared for the leap's length, which is not 0.
    pub remainders: &'a Remainders,
    pub crew: &'a Crew,
    /// The most nodes in a batch.
    pub batch: usize,
}

impl<K: BaseCase> Copy for Shared<'_, K> {}

impl<K: BaseCase> Clone for Shared<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

/// One thread's part in a leap. It shares no cache line with another.
#[repr(align(128))]
pub struct Worker<L> {
    /// Its place in the crew.
    seat: usize,
    /// By level.
    requests: Vec<Request>,
    /// That of its lowest request.
    level: usize,
    finder: Finder<L>,
    /// The futures of the batch that it finished last.
    answers: List<Id>,
    /// How many futures it has computed.
    pub computed: usize,
}

impl<L: Leaf> Worker<L> {
    pub fn new(seat: usize) -> Self {
        Self {
            seat,
            requests: Vec::new(),
            level: IDLE,
            finder: Finder::default(),
            answers: List::default(),
            computed: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.level == IDLE
    }

    /// Readies it for a root of level `top`.
    pub fn reach_up_to(&mut self, top: usize) -> Result<()> {
        memory::at_least(&mut self.requests, top + 1, Request { cost: WORTH_SHARING, ..Request::default() })?;
        self.finder.reach_up_to(top)
    }

    /// Sets it to find the root's remainder, and then be idle.
    pub fn start(&mut self, tree: &Tree<L>, remainders: &Remainders) -> Result<()> {
        let (top, root) = tree.root();
        self.reach_up_to(top)?;
        let request = &mut self.requests[top];
        request.nodes.rewrite(1)?[0] = root;
        (request.is_full, request.caller, self.level) = (false, IDLE, top);
        request.open(Memos::at(tree, remainders, top, false)).inspect_err(|_| self.abandon(tree, remainders))
    }

    /// The (level, node) pairs that it is working on, which a collection should keep.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, Id)> {
        self.requests.iter().enumerate().flat_map(|(level, Request { nodes, earlier, pending, .. })| {
            nodes.iter().chain(&earlier[..]).chain(&pending[..]).map(move |&node| (level, node))
        })
    }

    /// Drops its requests and its claims, but not the futures that it has found.
    pub fn abandon(&mut self, tree: &Tree<L>, remainders: &Remainders) {
        for (level, request) in self.requests.iter_mut().enumerate() {
            if level >= self.level && !request.pending.is_empty() {
                request.release(Memos::at(tree, remainders, level, request.is_full));
            }
            for list in [&mut request.nodes, &mut request.earlier, &mut request.pending] {
                list.truncate(0);
            }
        }
        self.level = IDLE;
    }

    /// The tables were compacted.
    pub fn forget_ids(&mut self) {
        self.finder.forget_ids();
    }

    /// Takes its lowest request one stage on. Returns whether it had to wait for other workers instead.
    #[inline(always)]
    pub fn advance<K: BaseCase<Leaf = L>>(&mut self, shared: &Shared<K>) -> finder::Result<bool> {
        let (level, &Shared { tree, kernel, remainders, crew, .. }) = (self.level, shared);
        let Some([.., lower, request]) = self.requests.get_mut(..=level) else {
            if let Waited::Given(gift) = crew.wait(self.seat, IDLE, f32::MAX, || false) {
                self.accept(gift);
            }
            return Ok(true);
        };
        let (is_full, batch) = (request.is_full, request.batch.clone());
        let memos = Memos::at(tree, remainders, level, is_full);
        match request.stage {
            Stage::NextBatch if batch.end < request.pending.len() => {
                crew.share((level, is_full), &mut request.pending, batch.end, request.cost)?;
                request.batch = batch.end..request.pending.len().min(batch.end + shared.batch);
                (request.stage, request.at_start) = (Stage::Ninths, self.computed);
            }
            Stage::NextBatch => match request.gather(memos) {
                true => self.level = request.caller,
                false => return Ok(self.wait(crew, memos).map(|()| true)?),
            },
            Stage::Ninths if level == L::LEVEL + 1 => {
                let span = L::SIDE as u32 / 2;
                let generations = if is_full {
                    span
                } else {
                    remainders.leap().iter_u32_digits().next().unwrap_or(0) % span
                };
                self.finder.futures(tree, kernel, generations, &request.pending[batch], &mut self.answers)?;
                self.remember(memos);
            }
            // A remainder is the remainder of the level below, and then its full span if that bit of the leap is set.
            Stage::Ninths => {
                self.finder.ninths(tree, level, &request.pending[batch], &mut lower.nodes)?;
                lower.earlier.truncate(0);
                request.stage = Stage::Quarters;
                self.descend(shared, (is_full || remainders.is_needed_at(level - 1)).then_some(is_full))?;
            }
            Stage::Quarters => {
                self.finder.quarters(tree, level - 2, &lower.futures, &mut lower.earlier)?;
                mem::swap(&mut lower.earlier, &mut lower.nodes);
                request.stage = Stage::Answers;
                self.descend(shared, (is_full || remainders.leap().bit(level as u64 - 3)).then_some(true))?;
            }
            Stage::Answers => {
                self.finder.squares(tree, level - 2, &lower.futures, &mut self.answers)?;
                self.remember(memos);
            }
            Stage::Middles => {
                self.finder.middles(tree, level, &request.nodes, &mut request.futures)?;
                self.level += 1;
            }
        }
        Ok(false)
    }

    /// Goes down to the nodes just listed: for their full futures, their remainders, or else their middles.
    #[inline(always)]
    fn descend<K: BaseCase<Leaf = L>>(&mut self, shared: &Shared<K>, is_full: Option<bool>) -> Result<()> {
        self.level -= 1;
        let request = &mut self.requests[self.level];
        request.pending.truncate(0);
        (request.is_full, request.stage, request.caller) =
            (is_full == Some(true), Stage::Middles, self.level + 1);
        is_full.map_or(Ok(()), |is_full| {
            request.open(Memos::at(shared.tree, shared.remainders, self.level, is_full))
        })
    }

    /// Keeps the `answers` as the futures of the batch.
    #[inline(always)]
    fn remember(&mut self, memos: Memos) {
        let request = &mut self.requests[self.level];
        for (&node, &future) in request.pending[request.batch.clone()].iter().zip(&self.answers[..]) {
            memos.of(node).store(future, Release);
        }
        self.computed += request.batch.len();
        let cost = (self.computed - request.at_start) as f32 / request.batch.len() as f32;
        (request.cost, request.stage) = (0.75 * request.cost + 0.25 * cost, Stage::NextBatch);
    }

    /// Waits a while for the futures that its request lacks, which other workers have claimed.
    #[cold]
    fn wait(&mut self, crew: &Crew, memos: Memos) -> Result<()> {
        let request = &mut self.requests[self.level];
        let (count, last) = request.missing().enumerate().last().expect("it lacks some");
        let (cost, last) = (request.cost * (count + 1) as f32, memos.of(last));
        match crew.wait(self.seat, self.level, cost, || last.load(Relaxed) != PENDING) {
            Waited::Given(gift) => self.accept(gift),
            Waited::Enough if last.load(Relaxed) != NO_MEMO => {}
            _ => request.take_over()?,
        }
        Ok(())
    }

    /// Starts on another worker's nodes, which are below all its own.
    fn accept(&mut self, Gift { level, is_full, nodes }: Gift) {
        let request = &mut self.requests[level];
        request.unknown.truncate(0);
        (request.pending, request.is_full, request.batch) = (nodes.into(), is_full, 0..0);
        (request.stage, request.caller) = (Stage::NextBatch, mem::replace(&mut self.level, level));
    }
}
