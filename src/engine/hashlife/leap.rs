//! A leap: the root's future, found by a worker on each thread.
//!
//! All the workers pause when one does: at a deadline, or for a table to grow. They keep their places, so a leap goes
//! on where it was, unless garbage is collected meanwhile.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use parlor_base::{Result, Task, memory};
use parlor_pattern::tree::{Branches, EMPTY, Id, Leaf, MEMO, NO_MEMO, Reach, Tree};

use super::BaseCase;
use super::sharing::Sharing;
use super::squares::Stop;
use super::worker::{Shared, Worker};
use crate::Run;

/// Futures computed between looks at the clock: a few hundred microseconds. Threads join a leap only after the first.
const FUTURES_BETWEEN_LOOKS: usize = 1024;

const LARGEST_BATCH: usize = 256;

pub struct Leap<L> {
    remainders: Remainders,
    /// The first runs on the calling thread, and has the root.
    workers: Vec<Worker<L>>,
    /// The root's level and id, while a leap is under way.
    root: Option<(usize, Id)>,
    /// What the first worker had computed when the leap began, and at its last look at the clock.
    at_start: usize,
    at_last_look: usize,
}

impl<L: Leaf> Leap<L> {
    pub fn new() -> Self {
        let workers = vec![Worker::new(0)];
        Self { remainders: Remainders::default(), workers, root: None, at_start: 0, at_last_look: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.remainders.futures.iter().map(|futures| size_of_val(&futures[..])).sum()
    }

    pub fn computed(&self) -> usize {
        self.workers.iter().map(|worker| worker.computed).sum()
    }

    /// The root's future, unless the run's deadline comes first. `length` is not 0, and is shorter than the root's
    /// full span.
    pub fn future<K: BaseCase<Leaf = L>>(
        &mut self,
        tree: &mut Tree<L>,
        kernel: &K,
        length: &BigUint,
        run: &mut Run,
    ) -> Result<Option<Id>> {
        let (top, root) = tree.root();
        if self.root != Some((top, root)) || self.remainders.leap != *length {
            self.abandon(tree);
            self.remainders.prepare(length);
        }
        (L::LEVEL + 1..=top).try_for_each(|level| self.remainders.cover(tree, level))?;
        if self.root.is_none() {
            self.workers[0].start(tree, &self.remainders)?;
            self.root = Some((top, root));
            self.at_start = self.workers[0].computed;
            self.at_last_look = self.at_start;
        }
        let before = self.at_last_look;
        while !self.workers[0].is_idle() {
            // However late it is, each call gets somewhere.
            if self.at_last_look > before && run.is_late() {
                return Ok(None);
            }
            let threads = self.prepare_workers(tree, run)?;
            for stop in self.work_until_paused(tree, kernel, threads, run) {
                let threads = Some((run.pool, threads));
                match stop {
                    Stop::Failed(error) => return Err(error),
                    Stop::Full(level) if level == L::LEVEL => tree.reserve_leaves(1, threads)?,
                    Stop::Full(level) => {
                        tree.reserve(level, 1, threads)?;
                        self.remainders.cover(tree, level)?;
                    }
                }
            }
        }
        self.abandon(tree);
        Ok(Some(self.remainders.get(top, root)))
    }

    /// Readies as many as the run allows and there is memory for, and gives that number.
    fn prepare_workers(&mut self, tree: &Branches, run: &Run) -> Result<usize> {
        let wanted = if self.at_last_look == self.at_start { 1 } else { run.threads };
        // Their lists and stacks are not counted, so they must be a small part.
        let threads = tree.budget.part(tree.budget.bytes() / 64).threads(wanted, 0);
        self.workers.extend((self.workers.len()..threads).map(Worker::new));
        let (working, resting) = self.workers.split_at_mut(threads);
        working.iter_mut().try_for_each(|worker| worker.reach_up_to(tree.root().0))?;
        for worker in resting.iter_mut().filter(|worker| !worker.is_idle()) {
            worker.abandon(tree, &self.remainders);
        }
        run.keep_awake(threads);
        Ok(threads)
    }

    /// Runs so many workers until the first is done or late, or any must stop.
    fn work_until_paused<K: BaseCase<Leaf = L>>(
        &mut self,
        tree: &Tree<L>,
        kernel: &K,
        threads: usize,
        run: &mut Run,
    ) -> Vec<Stop> {
        // All that the batches are working on must fit in a small part of the budget.
        let batch = ((tree.budget.bytes() / threads) >> 16).clamp(1, LARGEST_BATCH);
        let sharing = &Sharing::new(threads);
        let shared = &Shared { tree, kernel, remainders: &self.remainders, sharing, batch };
        let (own, others) = self.workers[..threads].split_first_mut().expect("there is a thread");
        let mut stops: Vec<_> = others.iter().map(|_| None).collect();
        let mut tasks: Vec<_> = (others.iter_mut().zip(&mut stops))
            .map(|(worker, stop)| move || *stop = worker.work(shared, &mut |_, _| Ok(true)).err())
            .collect();
        let pool = run.pool;
        let are_threads_due = run.threads > 1 && self.at_last_look == self.at_start;
        let mut goes_on = |worker: &Worker<L>, has_waited: bool| {
            if worker.is_idle() || worker.computed < self.at_last_look + FUTURES_BETWEEN_LOOKS && !has_waited
            {
                return Ok(!worker.is_idle());
            }
            self.at_last_look = worker.computed;
            run.poll().map(|()| !run.is_late() && !are_threads_due)
        };
        let stop = pool.beside(tasks.iter_mut().map(|task| task as Task), || own.work(shared, &mut goes_on));
        drop(tasks);
        stop.err().into_iter().chain(stops.into_iter().flatten()).collect()
    }

    /// Drops the work under way, but not the futures that it has found.
    pub fn abandon(&mut self, tree: &Branches) {
        if self.root.take().is_some() {
            self.workers.iter_mut().for_each(|worker| worker.abandon(tree, &self.remainders));
        }
    }

    /// Abandons the leap, and collects all but the root and what the leap was using. Every kept node keeps its future
    /// if that takes no more than `room`, and otherwise only those in use do.
    pub fn collect(&mut self, tree: &mut Tree<L>, room: usize) -> Result<()> {
        // With no room to list them, those nodes are only computed again.
        let mut in_use = memory::collected(self.workers.iter().flat_map(Worker::in_use)).unwrap_or_default();
        self.abandon(tree);
        let futures = |level: usize, node: Id| {
            [tree.table(level).stored()[node as usize][MEMO].load(Relaxed), self.remainders.get(level, node)]
        };
        let mut reach = tree.reach(&in_use, Some(&futures))?;
        if tree.bytes_of(&reach) > room {
            in_use.try_reserve(2 * in_use.len())?;
            for at in 0..in_use.len() {
                let (level, node) = in_use[at];
                let known = futures(level, node).into_iter().filter(|&id| id != NO_MEMO);
                in_use.extend(known.map(|id| (level - 1, id)));
            }
            reach = tree.reach(&in_use, None)?;
        }
        self.remainders.renumber(L::LEVEL, &reach);
        tree.keep_only(&reach);
        self.workers.iter_mut().for_each(Worker::forget_ids);
        Ok(())
    }
}

/// At level n, the futures that last for a leap's length modulo 2^(n-2).
#[derive(Default)]
pub struct Remainders {
    pub leap: BigUint,
    /// For each level, by id. Nodes past the end have none.
    futures: Vec<Vec<AtomicU32>>,
}

impl Remainders {
    /// Whether the leap's remainder at `level` is more than nothing.
    #[inline]
    pub fn is_needed_at(&self, level: usize) -> bool {
        self.leap.trailing_zeros().is_some_and(|zeros| zeros + 2 < level as u64)
    }

    #[inline]
    pub fn at(&self, level: usize) -> &[AtomicU32] {
        self.futures.get(level).map_or(&[], Vec::as_slice)
    }

    fn get(&self, level: usize, node: Id) -> Id {
        self.at(level).get(node as usize).map_or(NO_MEMO, |future| future.load(Relaxed))
    }

    /// Makes sure of a place for each node that a level has room for, if it could need one.
    fn cover(&mut self, tree: &Branches, level: usize) -> Result<()> {
        let nodes = tree.table(level).stored().len();
        if self.is_needed_at(level) && self.at(level).len() < nodes {
            self.futures.resize_with(self.futures.len().max(level + 1), || vec![EMPTY.into()]);
            let futures = &mut self.futures[level];
            futures.try_reserve_exact(nodes - futures.len())?;
            futures.resize_with(nodes, || NO_MEMO.into());
        }
        Ok(())
    }

    /// Forgets the levels whose remainder is different for `leap`.
    fn prepare(&mut self, leap: &BigUint) {
        if let Some(lowest_change) = (&self.leap ^ leap).trailing_zeros() {
            self.futures.truncate(lowest_change as usize + 3);
            self.leap = leap.clone();
        }
    }

    /// Keeps those of the nodes that a collection does, under their new ids.
    fn renumber(&mut self, leaf_level: usize, reach: &Reach) {
        for (level, futures) in self.futures.iter_mut().enumerate().skip(leaf_level + 1) {
            let mut nodes = 0..;
            futures.retain(|future| {
                future.store(reach.new_id(level - 1, future.load(Relaxed)).unwrap_or(NO_MEMO), Relaxed);
                nodes.next().and_then(|node| reach.new_id(level, node)).is_some()
            });
            futures.shrink_to_fit();
        }
    }
}
