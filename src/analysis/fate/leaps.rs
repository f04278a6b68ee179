//! Quadratic growth whose exact law is too long to see: a breeder's period is that of all its parts together.

use parlor_base::{Kind, Progress, Result};
use parlor_pattern::Snapshot;

use crate::world::World;

/// Samples are half a doubling apart, and this many in a row must agree, to within `PERCENT`.
const SAMPLES: usize = 9;
pub const PERCENT: u64 = 2;
const FURTHEST: u64 = 1 << 34;

/// From `start` to `checked_to`, the population kept in step with the square of time.
pub struct Trend {
    pub start: u64,
    pub population: u64,
    pub checked_to: u64,
}

/// A search for a `Trend` by HashLife.
pub struct Leaps {
    /// The range of generations in which a trend may end.
    pub at_least: u64,
    pub at_most: u64,
    /// Chaos grows as the square of time too, but HashLife cannot get far through it on this ration.
    pub polls: u64,
}

impl Leaps {
    pub fn trend(&self, world: &World, start: &Snapshot, progress: &mut Progress) -> Result<Option<Trend>> {
        match progress.rationed(self.polls, |progress| self.sample(world, start, progress)) {
            Err(error) if error.kind == Kind::Limit => Ok(None),
            outcome => outcome,
        }
    }

    fn sample(&self, world: &World, start: &Snapshot, progress: &mut Progress) -> Result<Option<Trend>> {
        let mut run = world.leaping_trial(start)?;
        let mut samples = Vec::new();
        // Powers of two alone would be in step with a fractal or a sawtooth.
        let stops = (12..FURTHEST.ilog2()).flat_map(|exponent| [2 << exponent, 3 << exponent]);
        for stop in stops.filter(|&stop| stop <= self.at_most) {
            run.advance(stop - run.generation, progress)?;
            samples.push((stop, run.population()?));
            if let Some(latest) = samples.last_chunk::<SAMPLES>().filter(|_| stop >= self.at_least) {
                let ratios = latest.map(|(time, population)| population as f64 / (time as f64).powi(2));
                let bound = ratios.into_iter().fold(f64::MAX, f64::min) * (1.0 + PERCENT as f64 / 100.0);
                if ratios.iter().all(|&ratio| ratio < bound) {
                    return Ok(Some(Trend { start: latest[0].0, population: latest[0].1, checked_to: stop }));
                }
            }
        }
        Ok(None)
    }
}
