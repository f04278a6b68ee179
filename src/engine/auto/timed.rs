//! Running the plane's engines against the clock.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Progress, Result, Task};

use super::policy::Pace;
use super::relay::{MayStream, Relay};
use crate::hashlife::BaseCase;
use crate::{Engine, Run};

/// A pattern is thinning if doubling its time has left it this part of the fewest cells that it had.
const THINNING: f64 = 15.0 / 16.0;

/// With fewer, a population may fall that far by chance.
const MANY_CELLS: f64 = 4096.0;

/// How often tiles look whether HashLife has finished.
const LOOKS_IN_A_RACE: f64 = 8.0;

pub fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

fn after(seconds: f64) -> Instant {
    Instant::now() + Duration::from_secs_f64(seconds)
}

pub struct TimedTiles<T> {
    pub engine: Box<T>,
    /// The speeds of the last two turns. The better counts, as one may have lost the processor for a while.
    speeds: [f64; 2],
    /// The seconds that it has run, and those at which its cells are next counted.
    spent: f64,
    count_at: f64,
    fewest_cells: f64,
    /// Whether it has many cells and is losing them fast, as a young soup is. It will soon be faster than it is now,
    /// and HashLife would find nothing in it twice.
    pub is_thinning: bool,
}

impl<T: Engine> TimedTiles<T> {
    pub fn new(engine: T) -> Self {
        Self {
            engine: Box::new(engine),
            speeds: [0.0; 2],
            spent: 0.0,
            count_at: 0.0,
            fewest_cells: f64::INFINITY,
            is_thinning: false,
        }
    }

    pub fn pace(&self, left: &BigUint) -> Pace {
        Pace { speed: self.speeds[0].max(self.speeds[1]), left: float(left) }
    }

    pub fn run_for(&mut self, seconds: f64, run: &mut Run) -> Result<()> {
        run.deadline = Some(after(seconds));
        self.timed(run, |engine, run| engine.step(run))
    }

    fn timed(&mut self, run: &mut Run, turn: impl FnOnce(&mut T, &mut Run) -> Result<()>) -> Result<()> {
        let (start, left) = (Instant::now(), run.left.clone());
        turn(&mut self.engine, run)?;
        let seconds = start.elapsed().as_secs_f64();
        self.speeds = [self.speeds[1], float(&(left - &run.left)) / seconds];
        self.spent += seconds;
        if self.spent >= self.count_at && !run.is_done() {
            self.count()?;
        }
        Ok(())
    }

    fn count(&mut self) -> Result<()> {
        let cells = float(&self.engine.population()?);
        self.is_thinning = cells >= MANY_CELLS && cells < THINNING * self.fewest_cells;
        (self.fewest_cells, self.count_at) = (self.fewest_cells.min(cells), 2.0 * self.spent);
        Ok(())
    }

    /// Runs beside `hashlife`, which has so many generations `left`, and gives the outcome of each. Whichever
    /// stops first stops the other.
    pub fn race<K: MayStream>(
        &mut self,
        hashlife: &mut TimedHashLife<K>,
        left: &mut BigUint,
        seconds: f64,
        run: &mut Run,
    ) -> [Result<()>; 2] {
        let (pool, end, is_over, mut other) = (run.pool, after(seconds), AtomicBool::new(false), Ok(()));
        let mut task = || {
            let (none, mut progress) = (BigUint::ZERO, Progress::none());
            let mut run = Run::new(&none, false, pool, &mut progress);
            run.is_called_off = Some(&is_over);
            other = hashlife.run_copy_for(2.0 * seconds, left, &mut run);
            is_over.store(true, Relaxed);
        };
        let own = pool.beside([&mut task as Task], || {
            let outcome = self.timed(run, |engine, run| {
                loop {
                    run.deadline = Some(after(seconds / LOOKS_IN_A_RACE));
                    engine.step(run)?;
                    if run.is_done() || is_over.load(Relaxed) || Instant::now() >= end {
                        return Ok(());
                    }
                }
            });
            is_over.store(true, Relaxed);
            outcome
        });
        [own, other]
    }
}

pub struct TimedHashLife<K: BaseCase> {
    pub engine: Box<Relay<K>>,
    /// That of the last leap, until the one under way has proved slower.
    speed: f64,
    /// The length of the leap under way, the seconds spent on it, and the seconds that the last one took.
    leap: f64,
    spent: f64,
    last_spent: f64,
}

impl<K: MayStream> TimedHashLife<K> {
    pub fn new(engine: Box<Relay<K>>) -> Self {
        Self { engine, speed: 0.0, leap: 0.0, spent: 0.0, last_spent: 0.0 }
    }

    pub fn pace(&self, left: &BigUint) -> Pace {
        Pace { speed: self.speed, left: float(left) }
    }

    /// Its speed if the leap under way, which is longer than the last, takes no more time.
    pub fn hoped_speed(&self) -> f64 {
        self.speed.max(self.leap / self.last_spent.max(self.spent))
    }

    pub fn run_for(&mut self, seconds: f64, run: &mut Run) -> Result<()> {
        run.deadline = Some(after(seconds));
        while !run.is_done() {
            let (start, (length, has_landed)) = (Instant::now(), self.engine.leap(run)?);
            self.spent += start.elapsed().as_secs_f64();
            if has_landed {
                (self.speed, self.leap, self.last_spent, self.spent) =
                    (length / self.spent, 0.0, self.spent, 0.0);
            } else {
                (self.speed, self.leap) = (self.speed.min(length / self.spent), length);
            }
            if run.is_late() {
                break;
            }
        }
        Ok(())
    }

    /// Runs a copy that has so many generations `left`, in such a way that `run` hears of it and can cancel it.
    pub fn run_copy_for(&mut self, seconds: f64, left: &mut BigUint, run: &mut Run) -> Result<()> {
        std::mem::swap(left, &mut run.left);
        let outcome = self.run_for(seconds, run);
        std::mem::swap(left, &mut run.left);
        outcome
    }
}
