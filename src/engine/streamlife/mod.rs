//! HashLife's recursion for streams of ships that pass each other: Adam P. Goucher's StreamLife.
//!
//! A self-constructing ship keeps its recipe as a stream of gliders that goes out and comes back. HashLife meets
//! each stretch of the one stream beside each stretch of the other, which takes time by the square of their length.
//! StreamLife holds a square as two layers, with the ships that go backward in the second, and runs the layers apart
//! wherever it can prove that they do not meet.
//!
//! So each stream is remembered by itself. All other squares are cut into ninths and then quarters, in batches, as
//! `hashlife` tells. At the base the layers are united, and their future is parted afresh, cell by cell. Only the union
//! has to be right: a poor parting costs nothing but time. Between leaps the tree's root has that union.

mod base_case;
mod drift;
mod memo;
mod squares;
mod survey;

use std::mem;
use std::ops::Range;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use parlor_base::Result;
use parlor_base::memory::{TryPush, make_room_for};
use parlor_kernel::Kernel;
use parlor_pattern::Logical;
use parlor_pattern::tree::{BitLeaf, EMPTY, Id, Tree};

use self::base_case::{BASE_LEVEL, BASE_SPAN, Futures};
use self::drift::Prover;
use self::memo::{Layers, Level, Memo, NOTHING, Span, UNKNOWN};
use self::squares::Joiner;
pub use self::survey::passing_part;
use crate::Run;

/// Stands for the future of a square that is already in a request.
const PENDING: Layers = [Id::MAX, EMPTY];

const LARGEST_BATCH: usize = 128;

/// Base squares that take longer than handing them to a thread that is awake.
const SQUARES_FOR_A_THREAD: usize = 8;

/// Longer than the other stages take between two such batches.
const BETWEEN_BATCHES: Duration = Duration::from_micros(300);

/// Squares computed between looks at the clock: a few hundred microseconds.
const SQUARES_BETWEEN_LOOKS: usize = 512;

/// What a request's batch is waiting for from the level below.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Nothing,
    Ninths,
    Quarters,
}

/// Squares of one level whose futures the level above has asked for.
#[derive(Default)]
struct Request {
    /// Each is replaced by its future.
    squares: Vec<Layers>,
    span: Span,
    /// The places of those that have not been replaced yet.
    waiting: Vec<u32>,
    /// The squares to compute, each once, and those whose layers pass each other and are computed instead.
    pending: Vec<Layers>,
    passing: Vec<Layers>,
    /// The pending squares that are being computed.
    batch: Range<usize>,
    stage: Stage,
}

impl Request {
    /// The square's future, unless it is unknown. It is then pending, if it was not already.
    #[inline(always)]
    fn claim(&mut self, known: &mut Level, square: Layers) -> Option<Layers> {
        let future = known.future(square, self.span);
        if *future == UNKNOWN {
            *future = PENDING;
            self.pending.push(square);
        }
        (*future != PENDING).then_some(*future)
    }
}

/// A leap that is stopped stays under way, and goes on when it is tried again. After any other failure, or a collection, it must be dropped.
#[derive(Default)]
pub struct StreamLife {
    memo: Memo,
    length: BigUint,
    /// How many futures it has computed, and had at its last look at the clock.
    pub computed: usize,
    at_last_look: usize,
    /// The root's level and id, and the level to go on at.
    under_way: Option<((usize, Id), usize)>,
    /// By level.
    requests: Vec<Request>,
    prover: Prover,
    joiner: Joiner,
    /// The futures that the last request or batch ended with.
    found: Vec<Layers>,
    /// Those that each thread has computed.
    leaves: Vec<Vec<BitLeaf>>,
    leaf_ids: Vec<Id>,
}

impl StreamLife {
    /// What it holds beside the tree, and has taken from the tree's budget.
    pub fn bytes(&self) -> usize {
        self.memo.bytes()
    }

    /// The root's future, unless the run's deadline comes first. `length` is not 0, and is shorter
    /// than the root's full span.
    pub fn future(
        &mut self,
        tree: &mut Tree,
        kernel: &Kernel,
        length: &BigUint,
        run: &mut Run,
    ) -> Result<Option<Id>> {
        let root = tree.root();
        let mut level = match self.under_way.take() {
            Some((same, level)) if same == root && self.length == *length => level,
            _ => self.start(tree, kernel, length)?,
        };
        // All that the batches are working on must fit in a small part of the budget.
        let batch = (tree.budget.bytes() >> 18).clamp(1, LARGEST_BATCH);
        while level <= root.0 {
            if self.computed >= self.at_last_look + SQUARES_BETWEEN_LOOKS {
                self.at_last_look = self.computed;
                self.under_way = Some((root, level));
                run.poll()?;
                if run.is_late() {
                    return Ok(None);
                }
                self.under_way = None;
            }
            level = self.advance(tree, kernel, level, batch, run)?;
        }
        tree.combine(root.0 - 1, self.found[0].into(), Logical::Or).map(Some)
    }

    /// Drops any leap under way, and asks for the root's future.
    fn start(&mut self, tree: &mut Tree, kernel: &Kernel, length: &BigUint) -> Result<usize> {
        for (Request { pending, passing, span, .. }, known) in
            self.requests.iter_mut().zip(&mut self.memo.levels)
        {
            for square in pending.drain(..).chain(passing.drain(..)) {
                let future = known.future(square, *span);
                *future = if *future == PENDING { UNKNOWN } else { *future };
            }
        }
        if self.length != *length {
            self.length.clone_from(length);
            self.memo.forget_remainders();
        }
        let (top, root) = tree.root();
        make_room_for(&mut self.requests, top + 1)?;
        self.requests.resize_with(self.requests.len().max(top + 1), Request::default);
        self.requests[top].squares = vec![[root, EMPTY]];
        self.open(tree, kernel, top, Some(Span::Remainder))
    }

    /// Takes the request at `level` one stage on, and returns the level to go on at.
    fn advance(
        &mut self,
        tree: &mut Tree,
        kernel: &Kernel,
        level: usize,
        batch: usize,
        run: &Run,
    ) -> Result<usize> {
        let [below, request] = self.requests.get_disjoint_mut([level - 1, level]).expect("they differ");
        // A remainder is the next level's remainder, and then a full stage if this bit of the length is set.
        let is_full = request.span == Span::Full;
        let bit = level as u64 - 3;
        match request.stage {
            Stage::Nothing => {
                request.batch = request.batch.end..request.pending.len().min(request.batch.end + batch);
                if request.batch.is_empty() {
                    return self.answer(tree, level).map(|()| level + 1);
                } else if level > BASE_LEVEL {
                    request.stage = Stage::Ninths;
                    self.joiner.ninths(
                        tree,
                        level,
                        &request.pending[request.batch.clone()],
                        &mut below.squares,
                    )?;
                    let takes_time = is_full || self.length.trailing_zeros().is_some_and(|zeros| zeros < bit);
                    let span = takes_time.then_some(request.span);
                    return self.open(tree, kernel, level - 1, span);
                }
                self.compute_base(tree, kernel, run)?;
            }
            Stage::Ninths => {
                request.stage = Stage::Quarters;
                self.joiner.quarters(tree, level - 1, &self.found, &mut below.squares)?;
                return self.open(
                    tree,
                    kernel,
                    level - 1,
                    (is_full || self.length.bit(bit)).then_some(Span::Full),
                );
            }
            Stage::Quarters => request.stage = Stage::Nothing,
        }
        let [below, request] = self.requests.get_disjoint_mut([level - 1, level]).expect("they differ");
        self.joiner.wholes(tree, level - 1, &self.found, &mut below.squares)?;
        for (&square, &future) in request.pending[request.batch.clone()].iter().zip(&below.squares) {
            *self.memo.levels[level].future(square, request.span) = future;
        }
        self.computed += request.batch.len();
        Ok(level)
    }

    /// Starts the request for the squares listed at `level`, and returns the level to go on at. With no span, it
    /// is for their middles as they are.
    fn open(&mut self, tree: &mut Tree, kernel: &Kernel, level: usize, span: Option<Span>) -> Result<usize> {
        let request = &mut self.requests[level];
        let Some(span) = span else {
            return self.joiner.middles(tree, level, &request.squares, &mut self.found).map(|()| level + 1);
        };
        let count = request.squares.len();
        make_room_for(&mut request.waiting, count)?;
        make_room_for(&mut request.pending, 2 * count)?;
        request.span = span;
        request.batch = 0..0;
        request.stage = Stage::Nothing;
        request.waiting.clear();
        let known = self.memo.cover(tree, level, span, count)?;
        request.squares.iter().for_each(|&square| known.prefetch(square));
        for place in 0..count {
            match request.claim(known, request.squares[place]) {
                Some(future) => request.squares[place] = future,
                None => request.waiting.push(place as u32),
            }
        }
        if level == BASE_LEVEL {
            return Ok(level);
        }
        self.prover.examine(tree, &mut self.memo, kernel, level, &request.pending)?;
        for square in request.pending.extract_if(.., |square| self.memo.pass_each_other(level, *square)) {
            request.passing.try_push(square)?;
        }
        for index in 0..request.passing.len() {
            let [forward, backward] = request.passing[index];
            let known = &mut self.memo.levels[level];
            request.claim(known, [forward, EMPTY]);
            request.claim(known, [EMPTY, backward]);
        }
        Ok(level)
    }

    /// Leaves the futures of a request's squares in `found`, once its pending ones are computed.
    fn answer(&mut self, tree: &mut Tree, level: usize) -> Result<()> {
        let request = &mut self.requests[level];
        let known = &mut self.memo.levels[level];
        for &square in &request.passing {
            let [forward, backward] = square.map(|node| *known.future([node, EMPTY], request.span));
            // An agar can drift both ways at once, and so end up in either layer.
            let mut union = |layer: usize| match (forward[layer], backward[layer]) {
                (node, EMPTY) | (EMPTY, node) => Ok(node),
                nodes => tree.combine(level - 1, nodes, Logical::Or),
            };
            *known.future(square, request.span) = [union(0)?, union(1)?];
        }
        for &place in &request.waiting {
            let square = &mut request.squares[place as usize];
            *square = *known.future(*square, request.span);
        }
        request.pending.clear();
        request.passing.clear();
        mem::swap(&mut self.found, &mut request.squares);
        Ok(())
    }

    /// Leaves the quadrants of the futures of the base level's batch in `found`.
    fn compute_base(&mut self, tree: &mut Tree, kernel: &Kernel, run: &Run) -> Result<()> {
        let Request { pending, batch, span, .. } = &self.requests[BASE_LEVEL];
        let squares = &pending[batch.clone()];
        let remainder = self.length.iter_u32_digits().next().unwrap_or(0);
        let generations = if *span == Span::Full { BASE_SPAN } else { remainder as usize % BASE_SPAN };
        make_room_for(&mut self.found, 4 * squares.len())?;
        self.found.clear();
        self.found.resize(4 * squares.len(), NOTHING);
        let threads = (squares.len() / SQUARES_FOR_A_THREAD).clamp(1, run.threads);
        self.leaves.resize_with(threads.max(self.leaves.len()), Vec::new);
        let share = squares.len().div_ceil(threads);
        self.leaves[..threads].iter_mut().try_for_each(|leaves| make_room_for(leaves, 8 * share + 1))?;
        let shares = squares.chunks(share).zip(self.found.as_flattened_mut().chunks_mut(8 * share));
        let jobs = shares.zip(&mut self.leaves).map(|((squares, places), leaves)| Futures {
            kernel,
            tree,
            squares,
            generations,
            leaves,
            places,
        });
        if threads > 1 {
            run.pool.stay_awake_until(Instant::now() + BETWEEN_BATCHES);
        }
        run.pool
            .for_each(jobs, &mut vec![(); threads], &mut || Ok(()), |(), job| kernel.run_without_rule(job))?;
        for (places, leaves) in self.found.as_flattened_mut().chunks_mut(8 * share).zip(&self.leaves) {
            tree.leaves_of(leaves, &mut self.leaf_ids)?;
            places.iter_mut().for_each(|leaf| *leaf = self.leaf_ids[*leaf as usize]);
        }
        Ok(())
    }
}
