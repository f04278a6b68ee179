//! A handle's threads. They start when work first calls for them, wait between jobs, and are joined when the
//! pool is dropped. rayon and `std::thread::scope` would do, but both leave memory in use when a C program exits.
//!
//! A job borrows idle threads, and hands each a task through its own mailbox, so threads share no lock. They are
//! put back in order, so the next job's n-th task finds the same thread, and what that left in its cache.
//!
//! `fork` copies a pool and none of its threads, with their locks in any state. So a pool knows which process its
//! threads are in. A child never touches them, and starts its own.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{hint, iter, mem, process};

use crate::{Result, memory};

pub type Task<'a> = &'a mut (dyn FnMut() + Send);

type Poll<'a> = &'a mut dyn FnMut() -> Result<()>;

type Panic = Box<dyn Any + Send>;

/// Calls on several threads may use one pool at once, and so may its own tasks.
#[derive(Default)]
pub struct Pool(OnceLock<Box<Threads>>);

struct Threads {
    process: u32,
    idle: Mutex<Vec<Thread>>,
    awake_until: Mutex<Option<Instant>>,
    /// The pool of a process that was forked from that one.
    in_child: Pool,
}

struct Thread {
    mailbox: Arc<Mailbox>,
    handle: JoinHandle<()>,
}

/// It is polled, so it shares no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
    /// Counts the changes, for a thread that stays awake.
    changes: AtomicUsize,
}

/// The items that one thread starts on, on cache lines of their own.
#[repr(align(128))]
struct Share<T>(Mutex<VecDeque<T>>);

#[derive(Default)]
struct Contents {
    state: State,
    awake_until: Option<Instant>,
    sleepers: usize,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Waiting(Task<'static>),
    Running,
    Panicked(Panic),
    Closed,
}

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
        *lock(&self.threads().awake_until) = Some(end);
    }

    /// Runs `work` on every item, with a thread for each of `workers`; the first is the calling thread. `poll` runs on that
    /// before each of its items, and its error stops them all. It can otherwise fail only before the first.
    ///
    /// Each thread starts on an even share, which is much the same from job to job, and so is in its core's cache. It then
    /// helps from the far end of the others', so one that is slow, or cannot start, holds up no more than an item.
    pub fn for_each<W: Send, T: Send>(
        &self,
        mut items: impl ExactSizeIterator<Item = T>,
        workers: &mut [W],
        poll: Poll,
        work: impl Fn(&mut W, T) + Sync,
    ) -> Result<()> {
        if let [alone] = workers {
            return items.try_for_each(|item| poll().map(|()| work(alone, item)));
        }
        let share = |left: usize| {
            let count = items.len().div_ceil(left);
            memory::collected(items.by_ref().take(count)).map(|share| Share(Mutex::new(share.into())))
        };
        let shares = (1..=workers.len()).rev().map(share).collect::<Result<Vec<_>>>()?;
        let take_part = |own: usize, worker: &mut W, poll: Poll| {
            for (index, Share(share)) in shares.iter().enumerate().cycle().skip(own).take(shares.len()) {
                let next = || if index == own { lock(share).pop_front() } else { lock(share).pop_back() };
                while let Some(item) = next() {
                    poll().inspect_err(|_| shares.iter().for_each(|share| lock(&share.0).clear()))?;
                    work(worker, item);
                }
            }
            Ok(())
        };
        let take_part: &(dyn Fn(_, &mut W, Poll) -> _ + Sync) = &take_part;
        let (own, others) = workers.split_first_mut().expect("the calling thread is a worker");
        let mut tasks: Vec<_> = (1..)
            .zip(others)
            .map(|(index, worker)| move || _ = take_part(index, worker, &mut || Ok(())))
            .collect();
        self.beside(tasks.iter_mut().map(|task| task as Task), || take_part(0, own, poll))
    }

    /// Runs `own` on the calling thread, and `tasks` beside it. A task that has not started when `own` returns
    /// never does, and the others are waited for. A task's panic is passed on to the caller.
    pub fn beside<'a, T>(&self, tasks: impl IntoIterator<Item = Task<'a>>, own: impl FnOnce() -> T) -> T {
        let mut own = Some(own);
        let mut outcome = None;
        self.run_job(&mut tasks.into_iter(), &mut || outcome = own.take().map(|own| own()));
        outcome.expect("it has run")
    }

    #[allow(unsafe_code)] // Safe Rust cannot lend to a thread that outlives the loan.
    fn run_job<'a>(&self, tasks: &mut dyn Iterator<Item = Task<'a>>, own: &mut dyn FnMut()) {
        let Some(first) = tasks.next() else { return own() };
        let threads = self.threads();
        let awake_until = *lock(&threads.awake_until);
        let mut busy: Vec<Thread> = Vec::new();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut started = 0;
            for task in iter::once(first).chain(tasks) {
                let idle = lock(&threads.idle).pop();
                started += usize::from(idle.is_none());
                let Some(thread) = idle.or_else(|| Thread::start(started)) else { break };
                busy.push(thread);
                let mailbox = &busy[busy.len() - 1].mailbox;
                let mut contents = lock(&mailbox.contents);
                contents.awake_until = awake_until;
                // SAFETY: however this closure ends, the task is then taken back or waited for.
                let task = unsafe { mem::transmute::<Task<'a>, Task<'static>>(task) };
                mailbox.change(contents, State::Waiting(task));
            }
            own();
        }));
        busy.iter().for_each(|thread| thread.mailbox.take_back());
        let panic = busy.iter().fold(None, |panic, thread| panic.or(thread.mailbox.finish()));
        lock(&threads.idle).extend(busy.into_iter().rev());
        if let Some(panic) = panic.or(outcome.err()) {
            panic::resume_unwind(panic);
        }
    }

    /// Those of this process.
    fn threads(&self) -> &Threads {
        let process = process::id();
        let threads = self.0.get_or_init(|| {
            let in_child = Self::default();
            Box::new(Threads { process, idle: Mutex::default(), awake_until: Mutex::default(), in_child })
        });
        if threads.process == process { threads } else { threads.in_child.threads() }
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        let threads = mem::take(self.idle.get_mut().unwrap_or_else(PoisonError::into_inner));
        if self.process != process::id() {
            // Even dropping a handle would reach for its thread.
            return mem::forget(threads);
        }
        for Thread { mailbox, .. } in &threads {
            mailbox.change(lock(&mailbox.contents), State::Closed);
        }
        threads.into_iter().for_each(|thread| drop(thread.handle.join()));
    }
}

impl Thread {
    /// The last of so many that are `starting`, if the system allows it.
    fn start(starting: usize) -> Option<Self> {
        memory::has_space_for_threads(starting).then_some(())?;
        let mailbox = Arc::new(Mailbox::default());
        let own = mailbox.clone();
        let handle = thread::Builder::new().spawn(move || own.serve()).ok()?;
        Some(Self { mailbox, handle })
    }
}

impl Mailbox {
    /// Returns the state before.
    fn change(&self, mut contents: MutexGuard<Contents>, state: State) -> State {
        let before = mem::replace(&mut contents.state, state);
        let has_sleepers = contents.sleepers > 0;
        drop(contents);
        self.changes.fetch_add(1, Relaxed);
        if has_sleepers {
            self.changed.notify_all();
        }
        before
    }

    fn wait_until(&self, is_ready: fn(&State) -> bool) -> MutexGuard<'_, Contents> {
        let mut contents = lock(&self.contents);
        while !is_ready(&contents.state) {
            if let Some(end) = contents.awake_until.filter(|&end| Instant::now() < end) {
                let seen = self.changes.load(Relaxed);
                drop(contents);
                spin_until(end, || self.changes.load(Relaxed) != seen);
                contents = lock(&self.contents);
            } else {
                contents.sleepers += 1;
                contents = self.changed.wait(contents).unwrap_or_else(PoisonError::into_inner);
                contents.sleepers -= 1;
            }
        }
        contents
    }

    /// All that a pool's thread does.
    fn serve(&self) {
        let has_mail = |state: &State| matches!(state, State::Waiting(_) | State::Closed);
        loop {
            let state = mem::replace(&mut self.wait_until(has_mail).state, State::Running);
            let State::Waiting(task) = state else { return };
            let outcome = panic::catch_unwind(AssertUnwindSafe(task));
            self.change(lock(&self.contents), outcome.map_or_else(State::Panicked, |()| State::Idle));
        }
    }

    /// Withdraws the task if it has not started.
    fn take_back(&self) {
        let mut contents = lock(&self.contents);
        if matches!(contents.state, State::Waiting(_)) {
            contents.state = State::Idle;
        }
    }

    /// Waits for the task, if it is running.
    fn finish(&self) -> Option<Panic> {
        match mem::take(&mut self.wait_until(|state| !matches!(state, State::Running)).state) {
            State::Panicked(panic) => Some(panic),
            _ => None,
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
        let pool = Pool::default();
        let mut ids = Vec::new();
        (0..20).for_each(|_| on_a_thread(&pool, || ids.push(thread::current().id())));
        assert_eq!(ids, [ids[0]; 20]);
    }

    #[test]
    fn a_tasks_panic_reaches_the_caller_with_its_message_and_the_pool_goes_on() {
        let pool = Pool::default();
        let panic = panic::catch_unwind(AssertUnwindSafe(|| on_a_thread(&pool, || panic!("on purpose"))));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"on purpose"));
        let mut sums = [0; 3];
        pool.for_each(1..1001, &mut sums, &mut || Ok(()), |sum, item| *sum += item).unwrap();
        assert_eq!(sums.iter().sum::<u32>(), 500_500);
    }

    #[test]
    #[allow(unsafe_code)] // Calls into C.
    fn a_forked_child_can_use_a_pool_or_drop_it_whatever_its_threads_held() {
        let [used, dropped] = [(); 2].map(|()| Pool::default());
        [&used, &dropped].into_iter().for_each(|pool| on_a_thread(pool, || {}));
        let mailbox = lock(&used.threads().idle)[0].mailbox.clone();
        let held = lock(&mailbox.contents);
        let mut status = -1;
        // SAFETY: the child ends itself, by the alarm if it hangs, and `waitpid` writes only to `status`.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::alarm(20);
                let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                    on_a_thread(&used, || {});
                    drop([used, dropped]);
                }));
                libc::_exit(outcome.is_err().into());
            }
            libc::waitpid(child, &mut status, 0);
        }
        drop(held);
        assert_eq!(status, 0);
        on_a_thread(&used, || {});
    }

    #[test]
    fn many_threads_take_each_item_once_in_jobs_within_jobs() {
        let pool = Pool::default();
        let mut sums = [0; 8];
        let add_up_to = |sum: &mut u32, last: u32| {
            let mut sums = [0; 4];
            pool.for_each(1..last + 1, &mut sums, &mut || Ok(()), |sum, item| *sum += item).unwrap();
            *sum += sums.iter().sum::<u32>();
        };
        pool.for_each(1..201, &mut sums, &mut || Ok(()), add_up_to).unwrap();
        assert_eq!(sums.iter().sum::<u32>(), 200 * 201 * 202 / 6);
    }
}
