//! A leap: the root's future, found by a worker on each thread.
//!
//! The workers run in shifts. A shift ends for all when it ends for one: at a deadline, or when a table must grow.
//! They then keep their places, so a leap goes on where it was, unless garbage is collected meanwhile.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use parlor_base::{Budget, Result, Task, memory};
use parlor_pattern::tree::{Id, Leaf, MEMO, NO_MEMO, Tree};

use super::base_case::BaseCase;
use super::crew::Crew;
use super::finder::Stop;
use super::remainders::Remainders;
use super::teamwork::Teamwork;
use super::worker::{Shared, Worker};
use crate::Run;

/// Futures computed between looks at the clock: a few hundred microseconds. Threads join a leap only after the first.
const FUTURES_BETWEEN_LOOKS: usize = 1024;

const LARGEST_BATCH: usize = 128;

/// Most breaks between shifts are shorter than this, and than it takes to wake a thread.
const SHORT_BREAK: Duration = Duration::from_micros(500);

pub struct Leap<K: BaseCase> {
    kernel: K,
    remainders: Remainders,
    /// The first runs on the calling thread, and has the root.
    workers: Vec<Worker<K::Leaf>>,
    pub teamwork: Teamwork,
    /// The root's level and id, while a leap is under way.
    root: Option<(usize, Id)>,
    /// What the first worker had computed when the leap began, and at its last look at the clock.
    at_start: usize,
    at_last_look: usize,
}

impl<K: BaseCase> Leap<K> {
    pub fn new(kernel: K) -> Self {
        let (remainders, workers, teamwork) =
            (Remainders::default(), vec![Worker::new(0)], Teamwork::default());
        Self { kernel, remainders, workers, teamwork, root: None, at_start: 0, at_last_look: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.remainders.bytes()
    }

    /// The future of the root's middle, unless the run's deadline comes first. `length` is not 0, and is shorter
    /// than the root's full span.
    pub fn future(
        &mut self,
        tree: &mut Tree<K::Leaf>,
        length: &BigUint,
        run: &mut Run,
    ) -> Result<Option<Id>> {
        let (top, root) = tree.root();
        if self.root != Some((top, root)) || self.remainders.leap() != length {
            self.abandon(tree);
            self.remainders.prepare(length);
        }
        self.cover(tree, 0..=top)?;
        if self.root.is_none() {
            self.workers[0].start(tree, &self.remainders)?;
            let computed = self.workers[0].computed;
            (self.root, self.at_start, self.at_last_look) = (Some((top, root)), computed, computed);
        }
        let before = self.at_last_look;
        while !self.workers[0].is_idle() {
            // However late it is, each call gets somewhere.
            if self.at_last_look > before && run.is_late() {
                return Ok(None);
            }
            let (stops, threads) = self.measured_shift(tree, run)?;
            for stop in stops {
                match stop {
                    Stop::Failed(error) => return Err(error),
                    Stop::Full(level) => {
                        let threads = Some((run.pool, threads));
                        if level == K::Leaf::LEVEL {
                            tree.reserve_leaves(1, threads)
                        } else {
                            tree.reserve(level, 1, threads)
                        }?;
                        self.cover(tree, level..=level)?;
                    }
                }
            }
        }
        self.abandon(tree);
        Ok(Some(self.remainders.get(top, root)))
    }

    fn cover(&mut self, tree: &Tree<K::Leaf>, levels: RangeInclusive<usize>) -> Result<()> {
        let mut of_branches = levels.filter(|&level| level > K::Leaf::LEVEL);
        of_branches.try_for_each(|level| self.remainders.cover(level, tree.table(level).stored().len()))
    }

    /// Runs a shift with as many threads as pay. Gives what stopped it, and that number.
    fn measured_shift(&mut self, tree: &Tree<K::Leaf>, run: &mut Run) -> Result<(Vec<Stop>, usize)> {
        if run.threads == 1 || self.at_last_look == self.at_start {
            let is_short = run.threads > 1;
            return Ok((self.shift(tree, 1, run, || is_short), 1));
        }
        let threads = if self.teamwork.uses_threads() { self.hire(run.threads, tree.budget) } else { 1 };
        let (crew, others) = self.workers.split_at_mut(threads);
        crew.iter_mut().try_for_each(|worker| worker.reach_up_to(tree.root().0))?;
        for worker in others.iter_mut().filter(|worker| !worker.is_idle()) {
            worker.abandon(tree, &self.remainders);
        }
        let computed = |leap: &Self| leap.workers.iter().map(|worker| worker.computed).sum::<usize>();
        let (start, before, end) =
            (Instant::now(), computed(self), Instant::now() + self.teamwork.time_left());
        if threads > 1 {
            run.pool.stay_awake_until(end + SHORT_BREAK);
        }
        let stops = self.shift(tree, threads, run, || Instant::now() >= end);
        self.teamwork.record(computed(self) - before, start.elapsed());
        Ok((stops, threads))
    }

    /// Makes sure of as many workers as there is memory for, up to `wanted`, and gives that number.
    fn hire(&mut self, wanted: usize, budget: Budget) -> usize {
        // A worker has lists for each level, and a stack. The process's own allowance covers a few.
        let count = budget.part(budget.bytes() / 64).threads(wanted, 0);
        self.workers.extend((self.workers.len()..count).map(Worker::new));
        count
    }

    /// Runs so many workers until one of them stops, or a look at the clock finds that it `is_over`.
    fn shift(
        &mut self,
        tree: &Tree<K::Leaf>,
        threads: usize,
        run: &mut Run,
        is_over: impl Fn() -> bool,
    ) -> Vec<Stop> {
        // All that the batches are working on must fit in a small part of the budget.
        let batch = ((tree.budget.bytes() / threads) >> 16).clamp(1, LARGEST_BATCH);
        let crew = &Crew::new(threads);
        let shared = Shared { tree, kernel: &self.kernel, remainders: &self.remainders, crew, batch };
        let (own, others) = self.workers[..threads].split_first_mut().expect("there is a thread");
        let mut stops: Vec<_> = others.iter().map(|_| None).collect();
        let mut helpers: Vec<_> = (others.iter_mut().zip(&mut stops))
            .map(|(worker, stop)| move || *stop = work(worker, shared, &mut |_, _| Ok(true)).err())
            .collect();
        let (pool, at_last_look) = (run.pool, &mut self.at_last_look);
        let mut goes_on = |worker: &Worker<K::Leaf>, has_waited: bool| {
            if worker.is_idle() || worker.computed < *at_last_look + FUTURES_BETWEEN_LOOKS && !has_waited {
                return Ok(!worker.is_idle());
            }
            *at_last_look = worker.computed;
            run.poll().map(|()| !run.is_late() && !is_over())
        };
        let stop =
            pool.beside(helpers.iter_mut().map(|helper| helper as Task), || work(own, shared, &mut goes_on));
        drop(helpers);
        stop.err().into_iter().chain(stops.into_iter().flatten()).collect()
    }

    /// Drops the work under way, but not the futures that it has found.
    pub fn abandon(&mut self, tree: &Tree<K::Leaf>) {
        if self.root.take().is_some() {
            self.workers.iter_mut().for_each(|worker| worker.abandon(tree, &self.remainders));
        }
    }

    /// Abandons the leap, and collects all but the root and what the leap was using. Every kept node keeps its future
    /// if that takes no more than `room`, and otherwise only those in use do.
    pub fn collect(&mut self, tree: &mut Tree<K::Leaf>, room: usize) -> Result<()> {
        // With no room to list them, those nodes are only computed again.
        let mut in_use = memory::collected(self.workers.iter().flat_map(Worker::in_use)).unwrap_or_default();
        self.abandon(tree);
        let futures = |level: usize, node: Id| {
            [
                tree.table(level).stored()[node as usize][MEMO].load(std::sync::atomic::Ordering::Relaxed),
                self.remainders.get(level, node),
            ]
        };
        let mut reach = tree.reach(&in_use, Some(&futures))?;
        if tree.bytes_of(&reach) > room {
            in_use.try_reserve(2 * in_use.len())?;
            for at in 0..in_use.len() {
                let (level, node) = in_use[at];
                in_use.extend(
                    futures(level, node).into_iter().filter(|&id| id != NO_MEMO).map(|id| (level - 1, id)),
                );
            }
            reach = tree.reach(&in_use, None)?;
        }
        self.remainders.renumber(K::Leaf::LEVEL, |level, node| reach.new_id(level, node));
        tree.keep_only(&reach);
        self.workers.iter_mut().for_each(Worker::forget_ids);
        Ok(())
    }
}

/// It is asked after each stage, and told whether that was a wait.
type GoesOn<'a, L> = &'a mut dyn FnMut(&Worker<L>, bool) -> Result<bool>;

/// Runs `worker` while no other has stopped.
fn work<K: BaseCase>(
    worker: &mut Worker<K::Leaf>,
    shared: Shared<K>,
    goes_on: GoesOn<K::Leaf>,
) -> std::result::Result<(), Stop> {
    /// Even a panic must stop the others, since the pool waits for them.
    struct StopsCrew<'a>(&'a Crew);
    impl Drop for StopsCrew<'_> {
        fn drop(&mut self) {
            self.0.stop();
        }
    }
    let crew = StopsCrew(shared.crew);
    while !crew.0.has_stopped() {
        let has_waited = worker.advance(&shared)?;
        if !goes_on(worker, has_waited)? {
            break;
        }
    }
    Ok(())
}
