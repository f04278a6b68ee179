//! How the workers of a leap hand each other work. Nothing is handed back, as the futures appear in the tree.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use parlor_base::{Result, lock, memory, spin_until};
use parlor_pattern::tree::Id;

use super::squares::List;

/// The least work that is worth halving, in futures to compute. Less would not repay narrower batches.
pub const WORTH_SHARING: f32 = 96.0;

/// Roughly what it takes to compute one future.
const SECONDS_A_FUTURE: f32 = 250e-9;

/// No wait is longer, so that the caller can cancel.
const LONGEST_WAIT: f32 = 0.001;

/// Claimed nodes of one level, whose futures one worker leaves to another.
pub struct Subtask {
    pub level: usize,
    pub is_full: bool,
    pub nodes: Vec<Id>,
}

pub enum Waited {
    Given(Subtask),
    /// What it waited for is ready, or all have stopped.
    Enough,
    InVain,
}

/// Whatever threads poll is on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Inbox {
    /// Its worker would take a subtask below this level.
    wants_below: AtomicUsize,
    subtask: Mutex<Option<Subtask>>,
}

#[repr(align(128))]
pub struct Sharing {
    /// A worker that is alone needs none.
    inboxes: Vec<Inbox>,
    has_stopped: AtomicBool,
}

impl Sharing {
    pub fn new(size: usize) -> Self {
        let inboxes = (0..if size > 1 { size } else { 0 }).map(|_| Inbox::default()).collect();
        Self { inboxes, has_stopped: false.into() }
    }

    pub fn is_alone(&self) -> bool {
        self.inboxes.is_empty()
    }

    pub fn stop(&self) {
        self.has_stopped.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }

    /// Gives away half of the nodes that are `pending` from `first` on, if another worker would take them. Each is
    /// likely to need so many futures as its `cost`.
    #[inline(always)]
    pub fn share(
        &self,
        (level, is_full): (usize, bool),
        pending: &mut List<Id>,
        first: usize,
        cost: f32,
    ) -> Result<()> {
        let count = pending.len() - first;
        if self.is_alone() || count < 2 || cost * (count as f32) < WORTH_SHARING {
            return Ok(());
        }
        let is_eager = |inbox: &&Inbox| level < inbox.wants_below.load(Relaxed);
        let Some(inbox) = self.inboxes.iter().find(is_eager) else { return Ok(()) };
        let kept = pending.len() - count / 2;
        let mut subtask = lock(&inbox.subtask);
        if is_eager(&inbox) {
            *subtask = Some(Subtask { level, is_full, nodes: memory::copied(&pending[kept..])? });
            inbox.wants_below.store(0, Relaxed);
            pending.truncate(kept);
        }
        Ok(())
    }

    /// Waits for a subtask below `level`, or until work that is likely to `cost` so many futures `is_done`.
    pub fn wait(&self, worker: usize, level: usize, cost: f32, is_done: impl Fn() -> bool) -> Waited {
        let Some(inbox) = self.inboxes.get(worker) else { return Waited::InVain };
        let end = Instant::now() + Duration::from_secs_f32((cost * SECONDS_A_FUTURE).min(LONGEST_WAIT));
        inbox.wants_below.store(level, Relaxed);
        let has_news =
            spin_until(end, || is_done() || inbox.wants_below.load(Relaxed) == 0 || self.has_stopped());
        let mut subtask = lock(&inbox.subtask);
        inbox.wants_below.store(0, Relaxed);
        subtask.take().map_or(if has_news { Waited::Enough } else { Waited::InVain }, Waited::Given)
    }
}
