//! One thread's part in the recursion, taken a stage at a time.

use std::hint::select_unpredictable;
use std::mem;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parlor_base::{Result, memory};
use parlor_pattern::tree::{Branch, Branches, EMPTY, Id, Leaf, MEMO, NO_MEMO, Tree};

use super::BaseCase;
use super::leap::Remainders;
use super::sharing::{Sharing, Subtask, WORTH_SHARING, Waited};
use super::squares::{self, List, Squares};

/// The level of a worker that has no request.
const IDLE: usize = usize::MAX;

/// Stands for the future of a node that some worker has claimed.
const PENDING: Id = NO_MEMO - 1;

/// What all the workers of a leap use.
pub struct Shared<'a, K: BaseCase> {
    pub tree: &'a Tree<K::Leaf>,
    pub kernel: &'a K,
    /// Prepared for the leap's length, which is not 0.
    pub remainders: &'a Remainders,
    pub sharing: &'a Sharing,
    /// The most nodes in a batch.
    pub batch: usize,
}

/// It shares no cache line with another.
#[repr(align(128))]
pub struct Worker<L> {
    /// Its place among the workers.
    number: usize,
    /// By level.
    requests: Vec<Request>,
    /// That of its lowest request.
    level: usize,
    squares: Squares<L>,
    /// The futures of the batch that it finished last.
    answers: List<Id>,
    /// How many futures it has computed.
    pub computed: usize,
}

impl<L: Leaf> Worker<L> {
    pub fn new(number: usize) -> Self {
        Self {
            number,
            requests: Vec::new(),
            level: IDLE,
            squares: Squares::default(),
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
        self.squares.reach_up_to(top)
    }

    /// Sets it to find the root's remainder, and then be idle.
    pub fn start(&mut self, tree: &Branches, remainders: &Remainders) -> Result<()> {
        let (top, root) = tree.root();
        self.reach_up_to(top)?;
        let request = &mut self.requests[top];
        request.nodes.rewrite(1)?[0] = root;
        request.is_full = false;
        request.caller = IDLE;
        self.level = top;
        request.open(Memos::at(tree, remainders, top, false)).inspect_err(|_| self.abandon(tree, remainders))
    }

    /// The (level, node) pairs that it is working on, which a collection should keep.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, Id)> {
        self.requests.iter().enumerate().flat_map(|(level, Request { nodes, earlier, pending, .. })| {
            nodes.iter().chain(&earlier[..]).chain(&pending[..]).map(move |&node| (level, node))
        })
    }

    /// Drops its requests and its claims, but not the futures that it has found.
    pub fn abandon(&mut self, tree: &Branches, remainders: &Remainders) {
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
        self.squares.forget_ids();
    }

    /// Works for as long as it `goes_on`, and no other worker has stopped. That is asked after each stage, and
    /// told whether the stage was a wait.
    pub fn work<K: BaseCase<Leaf = L>>(
        &mut self,
        shared: &Shared<K>,
        goes_on: &mut dyn FnMut(&Self, bool) -> Result<bool>,
    ) -> squares::Result<()> {
        /// Even a panic must stop the others, since the pool waits for them.
        struct StopsAll<'a>(&'a Sharing);
        impl Drop for StopsAll<'_> {
            fn drop(&mut self) {
                self.0.stop();
            }
        }
        let sharing = StopsAll(shared.sharing);
        self.squares.set_alone(sharing.0.is_alone());
        while !sharing.0.has_stopped() {
            let has_waited = self.advance(shared)?;
            if !goes_on(self, has_waited)? {
                break;
            }
        }
        Ok(())
    }

    /// Takes its lowest request one stage on. Returns whether it had to wait for other workers instead.
    #[inline(always)]
    fn advance<K: BaseCase<Leaf = L>>(&mut self, shared: &Shared<K>) -> squares::Result<bool> {
        let level = self.level;
        let &Shared { tree, kernel, remainders, sharing, .. } = shared;
        let Some([.., lower, request]) = self.requests.get_mut(..=level) else {
            if let Waited::Given(subtask) = sharing.wait(self.number, IDLE, f32::MAX, || false) {
                self.accept(subtask);
            }
            return Ok(true);
        };
        let is_full = request.is_full;
        let batch = request.batch.clone();
        let memos = Memos::at(tree, remainders, level, is_full);
        match request.stage {
            Stage::NextBatch if batch.end < request.pending.len() => {
                sharing.share((level, is_full), &mut request.pending, batch.end, request.cost)?;
                request.batch = batch.end..request.pending.len().min(batch.end + shared.batch);
                request.stage = Stage::Ninths;
                request.at_start = self.computed;
            }
            Stage::NextBatch => match request.gather(memos) {
                true => self.level = request.caller,
                false => return Ok(self.wait(sharing, memos).map(|()| true)?),
            },
            Stage::Ninths if level == L::LEVEL + 1 => {
                let span = L::SIDE as u32 / 2;
                let generations =
                    if is_full { span } else { remainders.leap.iter_u32_digits().next().unwrap_or(0) % span };
                self.squares.futures(
                    tree,
                    kernel,
                    generations,
                    &request.pending[batch],
                    &mut self.answers,
                )?;
                self.remember(memos);
            }
            Stage::Ninths => {
                self.squares.ninths(tree, level, &request.pending[batch], &mut lower.nodes)?;
                lower.earlier.truncate(0);
                request.stage = Stage::Quarters;
                self.descend(shared, (is_full || remainders.is_needed_at(level - 1)).then_some(is_full))?;
            }
            Stage::Quarters => {
                self.squares.quarters(tree, level - 2, &lower.futures, &mut lower.earlier)?;
                mem::swap(&mut lower.earlier, &mut lower.nodes);
                request.stage = Stage::Answers;
                self.descend(shared, (is_full || remainders.leap.bit(level as u64 - 3)).then_some(true))?;
            }
            Stage::Answers => {
                self.squares.squares(tree, level - 2, &lower.futures, &mut self.answers)?;
                self.remember(memos);
            }
            Stage::Middles => {
                self.squares.middles(tree, level, &request.nodes, &mut request.futures)?;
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
        request.is_full = is_full == Some(true);
        request.stage = Stage::Middles;
        request.caller = self.level + 1;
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
        request.cost = 0.75 * request.cost + 0.25 * cost;
        request.stage = Stage::NextBatch;
    }

    /// Waits a while for the futures that its request lacks, which other workers have claimed.
    #[cold]
    fn wait(&mut self, sharing: &Sharing, memos: Memos) -> Result<()> {
        let request = &mut self.requests[self.level];
        let (count, last) = request.missing().enumerate().last().expect("it lacks some");
        let cost = request.cost * (count + 1) as f32;
        let last = memos.of(last);
        match sharing.wait(self.number, self.level, cost, || last.load(Relaxed) != PENDING) {
            Waited::Given(subtask) => self.accept(subtask),
            Waited::Enough if last.load(Relaxed) != NO_MEMO => {}
            _ => request.take_over()?,
        }
        Ok(())
    }

    /// Starts on another worker's nodes, which are below all its own.
    fn accept(&mut self, Subtask { level, is_full, nodes }: Subtask) {
        let request = &mut self.requests[level];
        request.unknown.truncate(0);
        request.pending = nodes.into();
        request.is_full = is_full;
        request.batch = 0..0;
        request.stage = Stage::NextBatch;
        request.caller = mem::replace(&mut self.level, level);
    }
}

/// Where the futures of a level's nodes are kept.
#[derive(Clone, Copy)]
enum Memos<'a> {
    Full(&'a [Branch]),
    Remainder(&'a [AtomicU32]),
}

impl<'a> Memos<'a> {
    #[inline(always)]
    fn at(tree: &'a Branches, remainders: &'a Remainders, level: usize, is_full: bool) -> Self {
        if is_full { Self::Full(tree.table(level).stored()) } else { Self::Remainder(remainders.at(level)) }
    }

    #[inline(always)]
    fn of(self, node: Id) -> &'a AtomicU32 {
        match self {
            Self::Full(branches) => &branches[node as usize][MEMO],
            Self::Remainder(futures) => &futures[node as usize],
        }
    }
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
    nodes: List<Id>,
    /// The ninths, while `nodes` are the quarters that their futures made.
    earlier: List<Id>,
    /// Whether it is for the full span, or else the remainder.
    is_full: bool,
    futures: List<Id>,
    /// The places in `futures` that are not known yet.
    unknown: List<u32>,
    /// The nodes that this worker is to compute, each once, and those of them that it is computing.
    pending: List<Id>,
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
    /// Starts on its `nodes`, and claims those whose futures nobody has begun. It has no branch on which those are,
    /// as that is as good as random.
    fn open(&mut self, memos: Memos) -> Result<()> {
        let nodes = &self.nodes[..];
        let futures = self.futures.rewrite(nodes.len())?;
        let unknown = self.unknown.rewrite(nodes.len())?;
        let mut count = 0;
        for place in 0..nodes.len() {
            let future = memos.of(nodes[place]).load(Acquire);
            futures[place] = future;
            unknown[count] = place as u32;
            count += usize::from(future >= PENDING);
        }
        self.unknown.truncate(count);
        let pending = self.pending.rewrite(count)?;
        let mut count = 0;
        let elsewhere = AtomicU32::default();
        for &place in &self.unknown[..] {
            // If another worker claims it or even finds it just now, it is only computed twice.
            let node = nodes[place as usize];
            let is_free = memos.of(node).load(Relaxed) == NO_MEMO;
            select_unpredictable(is_free, memos.of(node), &elsewhere).store(PENDING, Relaxed);
            pending[count] = node;
            count += usize::from(is_free);
        }
        self.pending.truncate(count);
        self.batch = 0..0;
        self.stage = Stage::NextBatch;
        Ok(())
    }

    /// Fills in the futures that have been found, and says whether all are now known.
    #[inline(always)]
    fn gather(&mut self, memos: Memos) -> bool {
        let nodes = &self.nodes[..];
        let futures = &mut self.futures[..];
        let mut highest = EMPTY;
        for &place in &self.unknown[..] {
            let future = memos.of(nodes[place as usize]).load(Acquire);
            futures[place as usize] = future;
            highest = highest.max(future);
        }
        highest < PENDING
    }

    /// The nodes that were not known when it last gathered, some perhaps twice.
    fn missing(&self) -> impl Iterator<Item = Id> {
        let places = self.unknown.iter().map(|&place| place as usize);
        places.filter(|&place| self.futures[place] >= PENDING).map(|place| self.nodes[place])
    }

    /// Takes on the nodes that were left to other workers.
    fn take_over(&mut self) -> Result<()> {
        let mut nodes = memory::collected(self.missing())?;
        nodes.sort_unstable();
        nodes.dedup();
        self.pending = nodes.into();
        self.batch = 0..0;
        Ok(())
    }

    /// Frees the nodes that it has claimed and not found.
    fn release(&self, memos: Memos) {
        for &node in &self.pending[..] {
            _ = memos.of(node).compare_exchange(PENDING, NO_MEMO, Relaxed, Relaxed);
        }
    }
}
