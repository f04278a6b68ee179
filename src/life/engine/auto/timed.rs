//! Running the plane's engines against the clock.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::error::Result;
use crate::life::engine::hashlife::HashLife;
use crate::life::engine::tiles::Tiles;
use crate::life::engine::{Engine, Run};

fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

pub fn after(seconds: f64) -> Instant {
    Instant::now() + Duration::from_secs_f64(seconds)
}

/// An engine, and how fast it has been going.
pub struct Timed<E> {
    pub engine: Box<E>,
    /// In generations a second.
    pub speed: f64,
    /// For tiles, the last slice's speed. For HashLife, the seconds spent on the leap under way.
    recent: f64,
    /// For HashLife, the length of the leap under way, and the seconds that the last one took.
    leap: (f64, f64),
}

impl<E> Timed<E> {
    pub fn new(engine: Box<E>) -> Self {
        Self { engine, speed: 0.0, recent: 0.0, leap: (0.0, 0.0) }
    }

    /// The seconds that `generations` would take.
    pub fn time_for(&self, generations: &BigUint) -> f64 {
        float(generations) / self.speed
    }
}

impl Timed<Tiles> {
    pub fn run_until(&mut self, deadline: Instant, run: &mut Run) -> Result<()> {
        let (start, left) = (Instant::now(), run.left.clone());
        run.deadline = Some(deadline);
        self.engine.step(run)?;
        // The better of two slices, as one may have lost the processor for a while.
        let speed = float(&(left - &run.left)) / start.elapsed().as_secs_f64();
        (self.speed, self.recent) = (speed.max(self.recent), speed);
        Ok(())
    }
}

impl Timed<HashLife> {
    /// Its speed if the leap under way, which is longer than the last, takes no more time.
    pub fn hoped_speed(&self) -> f64 {
        self.speed.max(self.leap.0 / self.leap.1.max(self.recent))
    }

    /// Its speed is that of its last leap, until the one under way has proved slower.
    pub fn run_until(&mut self, deadline: Instant, run: &mut Run) -> Result<()> {
        run.deadline = Some(deadline);
        loop {
            let (start, length) = (Instant::now(), float(&self.engine.next_leap(run)));
            let has_landed = self.engine.leap(run)?;
            self.recent += start.elapsed().as_secs_f64();
            let speed = length / self.recent;
            self.leap = if has_landed { (0.0, self.recent) } else { (length, self.leap.1) };
            (self.speed, self.recent) =
                if has_landed { (speed, 0.0) } else { (self.speed.min(speed), self.recent) };
            if run.is_done() || run.is_late() {
                return Ok(());
            }
        }
    }
}
