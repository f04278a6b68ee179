//! A handle's threads. They start when work first calls for them, wait between jobs, and are joined when the
//! pool is dropped.
//!
//! rayon and `std::thread::scope` would do, but both leave memory in use when a C program exits.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{hint, iter, mem};

use crate::error::Result;

pub type Task<'a> = &'a mut (dyn FnMut() + Send);

/// The tasks of one call to `Pool::beside`.
#[derive(Default)]
struct Job {
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Task<'static>, Arc<Mutex<Job>>)>,
    threads: Vec<JoinHandle<()>>,
    busy: usize,
    is_closing: bool,
    awake_until: Option<Instant>,
}

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    task_added: Condvar,
    task_ended: Condvar,
    /// Counts both of those events, and closing, for the threads that stay awake.
    events: AtomicUsize,
}

/// Calls on several threads may use one pool at once, and so may its own tasks.
#[derive(Default)]
pub struct Pool(Arc<Queue>);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits without sleeping until `is_ready`, or else until `end`, and says whether it is.
pub fn spin_until(end: Instant, is_ready: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !is_ready() {
        match Instant::now() {
            now if now >= end => return false,
            // The thread that it waits for may need this very core.
            now if now - start > Duration::from_micros(20) => thread::yield_now(),
            _ => hint::spin_loop(),
        }
    }
    true
}

impl Pool {
    /// Until `end`, threads wait without sleeping. It is for jobs that follow each other sooner than a thread wakes.
    pub fn stay_awake_until(&self, end: Instant) {
        lock(&self.0.state).awake_until = Some(end);
    }

    /// Runs `work` on every item, with a thread for each of `workers`; the first is the calling thread. Threads
    /// take items as they come free, so one that is slow, or cannot start, holds up no more than an item.
    /// `poll` runs on the calling thread before each of its items, and its error stops them all.
    pub fn for_each<W: Send, I: Iterator + Send>(
        &self,
        items: I,
        workers: &mut [W],
        poll: &mut dyn FnMut() -> Result<()>,
        work: impl Fn(&mut W, I::Item) + Sync,
    ) -> Result<()> {
        let items = Mutex::new(Some(items));
        let next = || lock(&items).as_mut()?.next();
        let (own, others) = workers.split_first_mut().expect("the calling thread is a worker");
        let work = &work;
        let mut helpers: Vec<_> = others
            .iter_mut()
            .map(|worker| move || iter::from_fn(next).for_each(|item| work(worker, item)))
            .collect();
        self.beside(helpers.iter_mut().map(|helper| helper as Task), || {
            loop {
                poll().inspect_err(|_| *lock(&items) = None)?;
                let Some(item) = next() else { return Ok(()) };
                work(own, item);
            }
        })
    }

    /// Runs `own` on the calling thread, and `tasks` beside it. A task that has not started when `own` returns
    /// never does, and the others are waited for. A task's panic is passed on to the caller.
    #[allow(unsafe_code)] // Safe Rust cannot lend to a thread that outlives the loan.
    pub fn beside<'a, T>(&self, tasks: impl IntoIterator<Item = Task<'a>>, own: impl FnOnce() -> T) -> T {
        let mut tasks = tasks.into_iter().peekable();
        if tasks.peek().is_none() {
            return own();
        }
        let job = Arc::new(Mutex::default());
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            for task in tasks {
                // SAFETY: however this closure ends, `finish` takes the task back or waits for it to return.
                self.add(unsafe { mem::transmute::<Task<'a>, Task<'static>>(task) }, &job);
            }
            own()
        }));
        self.finish(&job);
        let panic = lock(&job).panic.take();
        panic.map_or(outcome, Err).unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    fn add(&self, task: Task<'static>, job: &Arc<Mutex<Job>>) {
        let mut state = lock(&self.0.state);
        state.waiting.push_back((task, job.clone()));
        if state.threads.len() < state.busy + state.waiting.len() {
            let queue = self.0.clone();
            state.threads.extend(thread::Builder::new().spawn(move || queue.serve()));
        }
        self.0.events.fetch_add(1, Relaxed);
        self.0.task_added.notify_one();
    }

    fn finish(&self, job: &Arc<Mutex<Job>>) {
        let mut state = lock(&self.0.state);
        state.waiting.retain(|(_, of)| !Arc::ptr_eq(of, job));
        while lock(job).running > 0 {
            state = self.0.wait(state, &self.0.task_ended);
        }
    }
}

impl Queue {
    /// Waits for `event`, but may return sooner.
    fn wait<'a>(&'a self, state: MutexGuard<'a, State>, event: &Condvar) -> MutexGuard<'a, State> {
        let Some(end) = state.awake_until.filter(|&end| Instant::now() < end) else {
            return event.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        let seen = self.events.load(Relaxed);
        drop(state);
        spin_until(end, || self.events.load(Relaxed) != seen);
        lock(&self.state)
    }

    fn serve(&self) {
        let mut state = lock(&self.state);
        while !state.is_closing {
            let Some((task, job)) = state.waiting.pop_front() else {
                state = self.wait(state, &self.task_added);
                continue;
            };
            state.busy += 1;
            lock(&job).running += 1;
            drop(state);
            let panic = panic::catch_unwind(AssertUnwindSafe(task)).err();
            state = lock(&self.state);
            state.busy -= 1;
            let mut job = lock(&job);
            job.running -= 1;
            job.panic = job.panic.take().or(panic);
            self.events.fetch_add(1, Relaxed);
            self.task_ended.notify_all();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.is_closing = true;
        self.0.events.fetch_add(1, Relaxed);
        let threads = mem::take(&mut state.threads);
        drop(state);
        if !threads.is_empty() {
            self.0.task_added.notify_all();
            threads.into_iter().for_each(|thread| drop(thread.join()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Runs `task` on another thread for certain.
    fn on_a_thread(pool: &Pool, mut task: impl FnMut() + Send) {
        let started = Barrier::new(2);
        let mut task = || {
            started.wait();
            task();
        };
        pool.beside([&mut task as Task], || started.wait());
    }

    #[test]
    fn jobs_use_the_same_thread() {
        let (pool, mut ids) = (Pool::default(), Vec::new());
        (0..20).for_each(|_| on_a_thread(&pool, || ids.push(thread::current().id())));
        assert_eq!(ids, [ids[0]; 20]);
    }

    #[test]
    fn a_tasks_panic_reaches_the_caller_with_its_message_and_the_pool_goes_on() {
        let pool = Pool::default();
        let panic = panic::catch_unwind(AssertUnwindSafe(|| on_a_thread(&pool, || panic!("on purpose"))));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"on purpose"));
        let mut sums = [0; 3];
        pool.for_each(1..=1000, &mut sums, &mut || Ok(()), |sum, item| *sum += item).unwrap();
        assert_eq!(sums.iter().sum::<u32>(), 500_500);
    }
}
