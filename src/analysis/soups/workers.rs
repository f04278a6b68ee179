//! Dealing soups out to threads, and handing back their outcomes in order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parlor_base::{Error, Kind, Progress, Result, Task, lock};
use parlor_engine::Settings;
use parlor_pattern::{Board, Soup};

use super::worker::SoupWorker;
use super::{Outcome, Soups};
use crate::fate::Effort;
use crate::object::Classifier;
use crate::world::{COPIES, World};

/// A thread is worth starting for this many soups.
const SOUPS_A_THREAD: u64 = 16;
/// And needs this much memory, to have a batch.
const BYTES_A_THREAD: usize = 8 << 20;
/// Soups that are done wait for a slower one before them. They are at most this many for each thread, of about this
/// size.
const MOST_WAITING: usize = 1 << 13;
const BYTES_A_SOUP: usize = 2048;
/// How long a thread with nothing to do waits before it looks again.
const PAUSE: Duration = Duration::from_micros(50);

/// Is given each soup's number and outcome.
pub type Each<'a> = &'a mut (dyn FnMut(u64, &Outcome) -> Result<()> + Send);

/// Runs soups. It keeps the objects that it has met from one call to the next.
pub struct Workers {
    world: World,
    effort: Effort,
    soups: Soups,
    /// One for each thread of the last call.
    workers: Vec<SoupWorker>,
    /// As many as there has been memory for.
    most_threads: usize,
}

impl Workers {
    /// Refuses now what the first soup would refuse. `effort` is for each soup.
    pub fn new(world: World, effort: Effort, soups: Soups) -> Result<Self> {
        Classifier::new(&world)?;
        match soups {
            Soups::Seeds { density } => _ = Soup::new(0, density)?,
            _ if world.board == Board::Plane => {}
            _ => {
                let message = "Catagolue's soups run on the plane; search there";
                return Err(Error::new(Kind::Unsupported, message).with_setting("board", "plane"));
            }
        }
        let affordable = world.budget().bytes() / (BYTES_A_THREAD / COPIES);
        let most_threads = affordable.clamp(1, world.settings.thread_limit());
        Ok(Self { world, effort, soups, workers: Vec::new(), most_threads })
    }

    /// Calls `each` for the `count` soups from `first`, in order. If it fails, it has done so for the first few.
    pub fn run(&mut self, first: u64, count: u64, progress: &mut Progress, each: Each) -> Result<()> {
        if first.checked_add(count.saturating_sub(1)).is_none() {
            return Err(Error::argument("the last soup's number must be below 2^64"));
        }
        let mut given = 0;
        loop {
            let from = first + given;
            let left = count - given;
            let outcome = progress.part(given as f64 / count as f64, 1.0, |progress| {
                self.run_on_threads(from, left, progress, &mut |number, outcome| {
                    each(number, outcome).inspect(|()| given += 1)
                })
            });
            match outcome {
                // A soup may need more than a thread's share.
                Err(error) if error.kind == Kind::Memory && self.workers.len() > 1 => {
                    self.most_threads = self.workers.len() / 2;
                    self.workers.clear();
                }
                outcome => return outcome,
            }
        }
    }

    fn run_on_threads(&mut self, first: u64, count: u64, progress: &mut Progress, each: Each) -> Result<()> {
        let budget = self.world.budget();
        let threads = count.div_ceil(SOUPS_A_THREAD).clamp(1, self.most_threads as u64) as usize;
        if threads > self.workers.len() {
            let settings =
                Settings { threads: 1, budget: budget.part(budget.bytes() / threads), ..self.world.settings };
            let world = World { settings, ..self.world.clone() };
            let worker = |_| SoupWorker::new(world.clone(), self.effort, self.soups.clone());
            self.workers.clear();
            self.workers = (0..threads).map(worker).collect::<Result<_>>()?;
        }
        let dealer = &Dealer {
            first,
            count,
            threads: threads as u64,
            most_waiting: (budget.bytes() / BYTES_A_SOUP).min(MOST_WAITING * threads.max(2)).max(threads)
                as u64,
            is_stopped: AtomicBool::new(false),
            state: Mutex::new(State { each, taken: 0, given: 0, waiting: VecDeque::new(), failure: None }),
        };
        let (own, others) = self.workers[..threads].split_first_mut().expect("there is a thread");
        let mut helpers: Vec<_> = others.iter_mut().map(|worker| move || dealer.assist(worker)).collect();
        let tasks = helpers.iter_mut().map(|helper| helper as Task);
        self.world.pool.beside(tasks, || dealer.work(own, progress));
        lock(&dealer.state).failure.take().map_or(Ok(()), Err)
    }
}

/// One call to `Workers::run_on_threads`, as its threads see it.
struct Dealer<'a> {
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
struct StopOnExit<'a, 'b>(&'a Dealer<'b>);

impl Drop for StopOnExit<'_, '_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Dealer<'_> {
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    fn assist(&self, worker: &mut SoupWorker) {
        self.work(worker, &mut Progress::new(&mut |_| !self.is_stopped()));
    }

    fn work(&self, worker: &mut SoupWorker, progress: &mut Progress) {
        let _stop = StopOnExit(self);
        if let Err(error) = self.take_soups(worker, progress)
            && (!self.is_stopped() || error.kind != Kind::Cancelled)
        {
            lock(&self.state).failure.get_or_insert(error);
        }
    }

    /// Returns once every soup is given, or the search has stopped.
    fn take_soups(&self, worker: &mut SoupWorker, progress: &mut Progress) -> Result<()> {
        worker.clear();
        let mut done = 0.0;
        loop {
            // A thread that has soups to start does not wait for another.
            let state =
                if worker.is_stocked() { self.state.try_lock().ok() } else { Some(lock(&self.state)) };
            if self.is_stopped() {
                return Ok(());
            } else if let Some(mut state) = state {
                self.give_in_turn(&mut state, worker).inspect_err(|_| self.stop())?;
                if state.given == self.count {
                    return Ok(());
                }
                // The shares shrink towards the end, so that the threads finish together.
                let fair = (self.count - state.taken).div_ceil(2 * self.threads);
                let share = worker.wants(fair).min(self.most_waiting - (state.taken - state.given));
                worker.deal(self.first, state.taken..state.taken + share);
                state.taken += share;
                done = state.given as f64 / self.count as f64;
            }
            progress.part(done, done, |progress| worker.work(progress))?;
            if worker.is_idle() && worker.done.is_empty() {
                thread::sleep(PAUSE);
            }
        }
    }

    fn give_in_turn(&self, state: &mut State, worker: &mut SoupWorker) -> Result<()> {
        let started = (state.taken - state.given) as usize;
        state.waiting.try_reserve(started - state.waiting.len())?;
        // `resize` may branch on a count that it never set, which valgrind reports.
        state.waiting.resize_with(started, || None);
        for (number, outcome) in worker.done.drain(..) {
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
