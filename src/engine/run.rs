//! One call to step: how far it has to go, and whom to tell on the way.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Pool, Progress, Result};
use parlor_pattern::count;

pub struct Run<'a, 'b> {
    /// An engine takes from this each generation that its cells have advanced, and no others.
    pub left: BigUint,
    total: &'a BigUint,
    starts_odd: bool,
    progress: &'a mut Progress<'b>,
    pub pool: &'a Pool,
    /// The most threads that an engine for the plane may use.
    pub threads: usize,
    /// The fraction reported so far. It never falls, though an engine on a copy may be further back.
    done: f64,
    /// An engine for the plane returns soon after this, done or not.
    pub deadline: Option<Instant>,
    /// Or soon after another thread sets this.
    pub is_called_off: Option<&'a AtomicBool>,
}

impl<'a, 'b> Run<'a, 'b> {
    pub fn new(
        generations: &'a BigUint,
        starts_odd: bool,
        pool: &'a Pool,
        progress: &'a mut Progress<'b>,
    ) -> Self {
        Self {
            left: generations.clone(),
            total: generations,
            starts_odd,
            progress,
            pool,
            threads: 1,
            done: 0.0,
            deadline: None,
            is_called_off: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.left == BigUint::ZERO
    }

    pub fn left_or_max(&self) -> u64 {
        self.left.to_u64().unwrap_or(u64::MAX)
    }

    pub fn is_at_odd_generation(&self) -> bool {
        self.starts_odd ^ self.total.bit(0) ^ self.left.bit(0)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.is_called_off.is_some_and(|flag| flag.load(Relaxed))
    }

    /// For a step on so many threads, after which little but the next will come. Waking them would take as long as a short one.
    pub fn keep_awake(&self, threads: usize) {
        const STEP_AND_PAUSE: Duration = Duration::from_micros(500);
        if threads > 1 {
            let now = Instant::now();
            self.pool.stay_awake_until(self.deadline.unwrap_or(now).max(now) + STEP_AND_PAUSE);
        }
    }

    /// Fails if the caller cancels.
    pub fn poll(&mut self) -> Result<()> {
        self.done = self.done.max(1.0 - count::fraction(&self.left, self.total));
        self.progress.poll(self.done)
    }
}
