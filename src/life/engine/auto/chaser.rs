//! HashLife on a copy, while tiles hold the pattern.

use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use num_bigint::BigUint;

use super::schedule::MARGIN;
use super::timed::{Timed, after};
use crate::error::Result;
use crate::life::engine::hashlife::HashLife;
use crate::life::engine::tiles::Tiles;
use crate::life::engine::{Engine, Run};
use crate::parallel;
use crate::progress::Progress;

pub struct Chaser {
    pub hashlife: Timed<HashLife>,
    /// What it has left of the current run, if it is on it. Between runs it only keeps what it has learnt.
    pub left: Option<BigUint>,
    /// The tiles' speed when it took its copy.
    pub tiles_speed: f64,
}

impl Chaser {
    /// A pattern that has calmed down is worth a new copy, as the chaser may be stuck in its wild past.
    pub fn is_on_course(&self, tiles_speed: f64) -> bool {
        self.left.is_some() && tiles_speed < 3.0 * self.tiles_speed
    }

    /// Whether it looks like finishing well before tiles that are `expected` to take so many seconds.
    pub fn is_faster(&self, expected: f64) -> bool {
        let is_faster = |left| left == &BigUint::ZERO || MARGIN * self.hashlife.time_for(left) < expected;
        self.left.as_ref().is_some_and(is_faster)
    }

    pub fn has_caught_up(&self, run: &Run) -> bool {
        self.left.as_ref().is_some_and(|left| *left <= run.left)
    }

    /// Runs in the tiles' stead, so that `run` hears of its progress and can cancel it.
    pub fn take_turn(&mut self, deadline: Instant, run: &mut Run) -> Result<()> {
        let Some(left) = &mut self.left else { return Ok(()) };
        mem::swap(left, &mut run.left);
        let outcome = self.hashlife.run_until(deadline, run);
        mem::swap(left, &mut run.left);
        outcome
    }

    /// Runs for `seconds` on a thread of its own, beside `tiles`. Returns their outcome, the seconds that they
    /// ran, and its own outcome.
    pub fn race(
        &mut self,
        tiles: &mut Timed<Tiles>,
        seconds: f64,
        run: &mut Run,
    ) -> (Result<()>, f64, Result<()>) {
        let (deadline, last_call, has_stopped) =
            (after(seconds), after(2.0 * seconds), AtomicBool::new(false));
        let (mut outcome, mut ran, mut own) = (Ok(()), 0.0, Ok(()));
        let pool = run.pool;
        let mut chase = || {
            own = self.take_turn(deadline, &mut Run::new(&BigUint::ZERO, pool, &mut Progress::none()));
            has_stopped.store(true, Relaxed);
        };
        let lead = || {
            let start = Instant::now();
            outcome = tiles.run_until(deadline, run);
            // The other thread stops a little late, and waiting for it would be time lost.
            while outcome.is_ok()
                && !run.is_done()
                && !has_stopped.load(Relaxed)
                && Instant::now() < last_call
            {
                outcome = tiles.engine.step(run);
            }
            ran = start.elapsed().as_secs_f64();
        };
        pool.beside([&mut chase as parallel::Task], lead);
        (outcome, ran, own)
    }
}
