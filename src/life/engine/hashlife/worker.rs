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

use std::hint::select_unpredictable;
use std::mem;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::base_case::BaseCase;
use super::crew::{Crew, Gift, WORTH_SHARING, Waited};
use super::finder::{self, Finder};
use super::remainders::Remainders;
use crate::error::Result;
use crate::life::pattern::tree::{EMPTY, Id, Leaf, NO_MEMO, Tree};
use crate::memory::{self, TryPush, make_room_for};

/// Stands for the future of a node that some worker has claimed.
const PENDING: Id = NO_MEMO - 1;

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

/// Where the futures of a level's nodes are kept, for the full span or else the remainder.
#[inline(always)]
fn futures_at<'a, L: Leaf>(
    tree: &'a Tree<L>,
    remainders: &'a Remainders,
    (level, is_full): (usize, bool),
) -> impl Fn(Id) -> &'a AtomicU32 {
    let (branches, remainders) = (tree.table(level).stored(), remainders.at(level));
    move |node| if is_full { &branches[node as usize].memo } else { &remainders[node as usize] }
}

/// What a request does next.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    NextBatch,
    Ninths,
    Quarters,
    Answers,
    /// It is not for futures, but for the middles as they are.
    Middles,
}

/// Nodes of one level whose futures the level above has asked for.
#[derive(Clone, Default)]
struct Request {
    nodes: Vec<Id>,
    /// The ninths, while `nodes` are the quarters that their futures made.
    earlier: Vec<Id>,
    /// Whether it is for the full span, or else the remainder.
    is_full: bool,
    futures: Vec<Id>,
    /// The places in `futures` that are not known yet.
    unknown: Vec<u32>,
    /// The nodes that this worker is to compute, each once, and those of them that it is computing.
    pending: Vec<Id>,
    batch: Range<usize>,
    stage: Stage,
    /// The level to go on at afterwards.
    caller: usize,
    /// What the worker had computed when the batch began.
    at_start: usize,
    /// The futures that one of this level has lately taken, with those of the levels below.
    cost: f32,
}

impl Request {
    /// Starts on its `nodes`, and claims those whose futures nobody has begun.
    #[inline(always)]
    fn open<'a>(&mut self, future_of: impl Fn(Id) -> &'a AtomicU32, places: &mut Vec<u32>) -> Result<()> {
        let Self { nodes, futures, unknown, pending, .. } = self;
        let (places, mut count) = (memory::at_least(places, nodes.len(), 0)?, 0);
        futures.clear();
        make_room_for(futures, nodes.len())?;
        futures.extend(nodes.iter().map(|&node| future_of(node).load(Acquire)));
        for (place, &future) in futures.iter().enumerate() {
            // No branch, as which ones are new is as good as random.
            places[count] = place as u32;
            count += usize::from(future >= PENDING);
        }
        memory::assign(unknown, &places[..count])?;
        let claimed = memory::at_least(pending, count, EMPTY)?;
        let (mut count, elsewhere) = (0, AtomicU32::default());
        for node in unknown.iter().map(|&place| nodes[place as usize]) {
            // If another worker claims it or even finds it just now, it is only computed twice.
            let is_free = future_of(node).load(Relaxed) == NO_MEMO;
            select_unpredictable(is_free, future_of(node), &elsewhere).store(PENDING, Relaxed);
            claimed[count] = node;
            count += usize::from(is_free);
        }
        pending.truncate(count);
        (self.batch, self.stage) = (0..0, Stage::NextBatch);
        Ok(())
    }

    /// Fills in the futures that have been found, and says whether all are now known.
    #[inline(always)]
    fn gather<'a>(&mut self, future_of: impl Fn(Id) -> &'a AtomicU32) -> bool {
        let mut highest = EMPTY;
        for place in self.unknown.iter().map(|&place| place as usize) {
            self.futures[place] = future_of(self.nodes[place]).load(Acquire);
            highest = highest.max(self.futures[place]);
        }
        if highest >= PENDING {
            self.unknown.retain(|&place| self.futures[place as usize] >= PENDING);
        }
        highest < PENDING
    }

    /// Takes on the nodes that were left to other workers.
    fn take_over(&mut self) -> Result<()> {
        self.pending.clear();
        self.unknown.iter().try_for_each(|&place| self.pending.try_push(self.nodes[place as usize]))?;
        self.pending.sort_unstable();
        self.pending.dedup();
        self.batch = 0..0;
        Ok(())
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
    places: Vec<u32>,
    /// How many futures it has computed.
    pub computed: usize,
}

impl<L: Leaf> Worker<L> {
    pub fn new(seat: usize) -> Self {
        Self {
            seat,
            requests: Vec::new(),
            level: IDLE,
            finder: Finder::new(),
            places: Vec::new(),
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
        memory::assign(&mut request.nodes, &[root])?;
        (request.is_full, request.caller, self.level) = (false, IDLE, top);
        request
            .open(futures_at(tree, remainders, (top, false)), &mut self.places)
            .inspect_err(|_| self.abandon(tree, remainders))
    }

    /// The (level, node) pairs that it is working on, which a collection should keep.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, Id)> {
        self.requests.iter().enumerate().flat_map(|(level, request)| {
            [&request.nodes, &request.earlier, &request.pending]
                .into_iter()
                .flatten()
                .map(move |&node| (level, node))
        })
    }

    /// Drops its requests and its claims, but not the futures that it has found.
    pub fn abandon(&mut self, tree: &Tree<L>, remainders: &Remainders) {
        for (level, request) in self.requests.iter_mut().enumerate() {
            if level >= self.level && !request.pending.is_empty() {
                let future_of = futures_at(tree, remainders, (level, request.is_full));
                for future in request.pending.iter().map(|&node| future_of(node)) {
                    _ = future.compare_exchange(PENDING, NO_MEMO, Relaxed, Relaxed);
                }
            }
            [&mut request.nodes, &mut request.earlier, &mut request.pending].into_iter().for_each(Vec::clear);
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
        let (level, &Shared { tree, remainders, crew, .. }) = (self.level, shared);
        let Some([.., lower, request]) = self.requests.get_mut(..=level) else {
            if let Waited::Given(gift) = crew.wait(self.seat, IDLE, f32::MAX, || false) {
                self.accept(gift);
            }
            return Ok(true);
        };
        let (is_full, batch) = (request.is_full, request.batch.clone());
        let future_of = futures_at(tree, remainders, (level, is_full));
        let found = match request.stage {
            Stage::NextBatch if batch.end < request.pending.len() => {
                crew.share((level, is_full), &mut request.pending, batch.end, request.cost)?;
                request.batch = batch.end..request.pending.len().min(batch.end + shared.batch);
                (request.stage, request.at_start) = (Stage::Ninths, self.computed);
                return Ok(false);
            }
            Stage::NextBatch => {
                if request.gather(&future_of) {
                    self.level = request.caller;
                    return Ok(false);
                }
                let last = future_of(request.nodes[request.unknown[request.unknown.len() - 1] as usize]);
                let cost = request.cost * request.unknown.len() as f32;
                match crew.wait(self.seat, level, cost, || last.load(Relaxed) != PENDING) {
                    Waited::Given(gift) => self.accept(gift),
                    Waited::Enough if last.load(Relaxed) != NO_MEMO => {}
                    _ => request.take_over()?,
                }
                return Ok(true);
            }
            Stage::Ninths if level == L::LEVEL + 1 => {
                let span = L::SIDE as u32 / 2;
                let generations = if is_full {
                    span
                } else {
                    remainders.leap().iter_u32_digits().next().unwrap_or(0) % span
                };
                self.finder.futures(tree, shared.kernel, generations, &request.pending[batch.clone()])?
            }
            // A remainder is the remainder of the level below, and then its full span if that bit of the leap is set.
            Stage::Ninths => {
                self.finder.ninths(tree, level, &request.pending[batch], &mut lower.nodes)?;
                lower.earlier.clear();
                request.stage = Stage::Quarters;
                return self
                    .descend(shared, (is_full || remainders.is_needed_at(level - 1)).then_some(is_full));
            }
            Stage::Quarters => {
                let quarters = self.finder.quarters(tree, level - 2, &lower.futures)?;
                mem::swap(&mut lower.earlier, &mut lower.nodes);
                memory::assign(&mut lower.nodes, quarters)?;
                request.stage = Stage::Answers;
                return self
                    .descend(shared, (is_full || remainders.leap().bit(level as u64 - 3)).then_some(true));
            }
            Stage::Answers => self.finder.squares(tree, level - 2, &lower.futures)?,
            Stage::Middles => {
                memory::assign(&mut request.futures, self.finder.middles(tree, level, &request.nodes)?)?;
                self.level += 1;
                return Ok(false);
            }
        };
        self.computed += batch.len();
        let cost = (self.computed - request.at_start) as f32 / batch.len() as f32;
        (request.cost, request.stage) = (0.75 * request.cost + 0.25 * cost, Stage::NextBatch);
        for (&node, &future) in request.pending[batch].iter().zip(found) {
            future_of(node).store(future, Release);
        }
        Ok(false)
    }

    /// Goes down to the nodes just listed: for their full futures, their remainders, or else their middles.
    fn descend<K: BaseCase<Leaf = L>>(
        &mut self,
        shared: &Shared<K>,
        is_full: Option<bool>,
    ) -> finder::Result<bool> {
        self.level -= 1;
        let request = &mut self.requests[self.level];
        request.pending.clear();
        (request.is_full, request.stage, request.caller) =
            (is_full == Some(true), Stage::Middles, self.level + 1);
        if let Some(is_full) = is_full {
            request
                .open(futures_at(shared.tree, shared.remainders, (self.level, is_full)), &mut self.places)?;
        }
        Ok(false)
    }

    /// Starts on another worker's nodes, which are below all its own.
    fn accept(&mut self, Gift { level, is_full, nodes }: Gift) {
        let request = &mut self.requests[level];
        request.unknown.clear();
        (request.pending, request.is_full, request.batch) = (nodes, is_full, 0..0);
        (request.stage, request.caller) = (Stage::NextBatch, mem::replace(&mut self.level, level));
    }
}
