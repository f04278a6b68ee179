//! How the workers of a leap share its work.
//!
//! They share the tree, and a future that one finds serves all. A worker with nothing to do says so, and the next
//! that is about to begin enough work gives it half. Nothing is handed back, as the futures appear in the tree.
//! A worker that needs a future which another has claimed waits for it, and takes gifts meanwhile. It waits only as
//! long as the work would take, and then does it itself. So no claim can hold up a leap, whatever became of its thread.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use parlor_base::{Result, lock, memory, spin_until};
use parlor_pattern::tree::Id;

use super::list::List;

/// The least work that is worth halving, in futures to compute. Less would not repay narrower batches.
pub const WORTH_SHARING: f32 = 96.0;

/// Roughly what it takes to compute one future.
const SECONDS_A_FUTURE: f32 = 250e-9;

/// No wait is longer, so that the caller can cancel.
const LONGEST_WAIT: f32 = 0.001;

/// Claimed nodes of one level, whose futures one worker leaves to another.
pub struct Gift {
    pub level: usize,
    pub is_full: bool,
    pub nodes: Vec<Id>,
}

pub enum Waited {
    Given(Gift),
    /// What it waited for is ready, or the crew has stopped.
    Enough,
    InVain,
}

/// Whatever threads poll is on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Seat {
    /// Its worker would take a gift below this level.
    wants_below: AtomicUsize,
    gift: Mutex<Option<Gift>>,
}

#[repr(align(128))]
pub struct Crew {
    /// A worker that is alone needs none.
    seats: Vec<Seat>,
    has_stopped: AtomicBool,
}

impl Crew {
    pub fn new(size: usize) -> Self {
        let seats = (0..if size > 1 { size } else { 0 }).map(|_| Seat::default()).collect();
        Self { seats, has_stopped: false.into() }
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
        if self.seats.is_empty() || count < 2 || cost * (count as f32) < WORTH_SHARING {
            return Ok(());
        }
        let is_eager = |seat: &&Seat| level < seat.wants_below.load(Relaxed);
        let Some(seat) = self.seats.iter().find(is_eager) else { return Ok(()) };
        let (kept, mut gift) = (pending.len() - count / 2, lock(&seat.gift));
        if is_eager(&seat) {
            *gift = Some(Gift { level, is_full, nodes: memory::copied(&pending[kept..])? });
            seat.wants_below.store(0, Relaxed);
            pending.truncate(kept);
        }
        Ok(())
    }

    /// Waits for a gift below `level`, or until work that is likely to `cost` so many futures `is_done`.
    pub fn wait(&self, seat: usize, level: usize, cost: f32, is_done: impl Fn() -> bool) -> Waited {
        let Some(seat) = self.seats.get(seat) else { return Waited::InVain };
        let end = Instant::now() + Duration::from_secs_f32((cost * SECONDS_A_FUTURE).min(LONGEST_WAIT));
        seat.wants_below.store(level, Relaxed);
        let has_news =
            spin_until(end, || is_done() || seat.wants_below.load(Relaxed) == 0 || self.has_stopped());
        let mut gift = lock(&seat.gift);
        seat.wants_below.store(0, Relaxed);
        gift.take().map_or(if has_news { Waited::Enough } else { Waited::InVain }, Waited::Given)
    }
}
