//! Dealing soups out to threads, and handing back their outcomes in order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parlor_base::{Error, Kind, Progress, Result, Task, lock};
use parlor_engine::Settings;
use parlor_pattern::{Board, Soup};

use super::runner::Runner;
use super::{Outcome, Source};
use crate::census::Classifier;
use crate::identify::Effort;
use crate::run::World;

/// A thread is worth starting for this many soups.
const SOUPS_A_THREAD: u64 = 16;
/// Soups that are done wait for a slower one before them. They are at most this many, of about this size.
const MOST_WAITING: usize = 1 << 14;
const BYTES_A_SOUP: usize = 2048;
/// How long a thread with nothing to do waits before it looks again.
const PAUSE: Duration = Duration::from_micros(50);

/// Is given each soup's number and outcome.
pub type Each<'a> = &'a mut (dyn FnMut(u64, &Outcome) -> Result<()> + Send);

/// Runs soups. It keeps the objects that it has met from one call to the next.
pub struct Searcher {
    world: World,
    effort: Effort,
    source: Source,
    /// One for each thread of the last call.
    runners: Vec<Runner>,
}

impl Searcher {
    /// Refuses now what the first soup would refuse. `effort` is for each soup.
    pub fn new(world: &World, effort: Effort, source: Source) -> Result<Self> {
        Classifier::new(world)?;
        match source {
            Source::Seeds { density } => _ = Soup::new(0, density)?,
            Source::Catagolue { .. } if world.board == Board::Plane => {}
            Source::Catagolue { .. } => {
                let message = "Catagolue's soups run on the plane; search there";
                return Err(Error::new(Kind::Unsupported, message).with_setting("board", "plane"));
            }
        }
        Ok(Self { world: world.clone(), effort, source, runners: Vec::new() })
    }

    /// Calls `each` for the `count` soups from `first`, in order. If it fails, it has done so for the first few.
    pub fn run(&mut self, first: u64, count: u64, progress: &mut Progress, each: Each) -> Result<()> {
        if first.checked_add(count.saturating_sub(1)).is_none() {
            return Err(Error::argument("the last soup's number must be below 2^64"));
        }
        let (settings, budget) = (self.world.settings, self.world.budget());
        let threads = count.div_ceil(SOUPS_A_THREAD).clamp(1, settings.thread_limit() as u64) as usize;
        if threads > self.runners.len() {
            let settings = Settings { threads: 1, budget: budget.part(budget.bytes() / threads), ..settings };
            let world = World { settings, ..self.world.clone() };
            let runner = |_| Runner::new(world.clone(), self.effort, self.source.clone());
            self.runners.clear();
            self.runners = (0..threads).map(runner).collect::<Result<_>>()?;
        }
        let search = &Search {
            first,
            count,
            threads: threads as u64,
            most_waiting: (budget.bytes() / BYTES_A_SOUP).min(MOST_WAITING).max(threads) as u64,
            is_stopped: AtomicBool::new(false),
            state: Mutex::new(State { each, taken: 0, given: 0, waiting: VecDeque::new(), failure: None }),
        };
        let (own, others) = self.runners[..threads].split_first_mut().expect("there is a thread");
        let mut workers: Vec<_> = others.iter_mut().map(|runner| move || search.assist(runner)).collect();
        let tasks = workers.iter_mut().map(|worker| worker as Task);
        self.world.pool.beside(tasks, || search.work(own, progress));
        lock(&search.state).failure.take().map_or(Ok(()), Err)
    }
}

/// One call to `Searcher::run`, as its threads see it.
struct Search<'a> {
    first: u64,
    count: u64,
    threads: u64,
    most_waiting: u64,
    is_stopped: AtomicBool,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    each: Each<'a>,
    /// How many soups threads have started on, and how many `each` has been given.
    taken: u64,
    given: u64,
    /// The soups from `given` on, with the outcomes of those that were done before their turn.
    waiting: VecDeque<Option<Outcome>>,
    /// What stopped the search.
    failure: Option<Error>,
}

/// Stops the search when a thread leaves it, even by a panic, so that none waits for a soup that will not come.
struct StopOnExit<'a, 'b>(&'a Search<'b>);

impl Drop for StopOnExit<'_, '_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Search<'_> {
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    fn assist(&self, runner: &mut Runner) {
        self.work(runner, &mut Progress::new(&mut |_| !self.is_stopped()));
    }

    fn work(&self, runner: &mut Runner, progress: &mut Progress) {
        let _stop = StopOnExit(self);
        if let Err(error) = self.take_soups(runner, progress)
            && (!self.is_stopped() || error.kind != Kind::Cancelled)
        {
            lock(&self.state).failure.get_or_insert(error);
        }
    }

    /// Returns once every soup is given, or the search has stopped.
    fn take_soups(&self, runner: &mut Runner, progress: &mut Progress) -> Result<()> {
        runner.clear();
        let mut done = 0.0;
        loop {
            // A thread that has soups to start does not wait for another.
            let state =
                if runner.is_stocked() { self.state.try_lock().ok() } else { Some(lock(&self.state)) };
            if self.is_stopped() {
                return Ok(());
            } else if let Some(mut state) = state {
                self.give_in_turn(&mut state, runner).inspect_err(|_| self.stop())?;
                if state.given == self.count {
                    return Ok(());
                }
                // The shares shrink towards the end, so that the threads finish together.
                let fair = (self.count - state.taken).div_ceil(2 * self.threads);
                let share = runner.wants(fair).min(self.most_waiting - (state.taken - state.given));
                runner.deal(self.first, state.taken..state.taken + share);
                state.taken += share;
                done = state.given as f64 / self.count as f64;
            }
            progress.part(done, done, |progress| runner.work(progress))?;
            if runner.is_idle() && runner.done.is_empty() {
                thread::sleep(PAUSE);
            }
        }
    }

    fn give_in_turn(&self, state: &mut State, runner: &mut Runner) -> Result<()> {
        let started = (state.taken - state.given) as usize;
        state.waiting.try_reserve(started - state.waiting.len())?;
        // `resize` may branch on a count that it never set, which valgrind reports.
        state.waiting.resize_with(started, || None);
        for (number, outcome) in runner.done.drain(..) {
            state.waiting[(number - self.first - state.given) as usize] = Some(outcome);
        }
        while let Some(Some(outcome)) = state.waiting.front() {
            (state.each)(self.first + state.given, outcome)?;
            state.waiting.pop_front();
            state.given += 1;
        }
        Ok(())
    }
}
