//! The population over a whole run: as it was seen, and computed again where a jump passed over it.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Progress, Result};
use parlor_engine::Universe;

use super::timeline::Timeline;

const MOST_SAMPLES: usize = 8192;

/// Stands for a column that has not been computed yet.
const UNKNOWN: f64 = -1.0;

#[derive(Default)]
pub(super) struct Graph {
    samples: BTreeMap<BigUint, f64>,
    /// Kept while there are gaps to fill, so that a cancelled call loses no work.
    copy: Option<Universe>,
}

impl Graph {
    pub fn sample(&mut self, universe: &Universe) -> Result<f64> {
        let population = universe.population()?.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        self.samples.insert(universe.generation().clone(), population);
        if self.samples.len() > MOST_SAMPLES {
            self.thin();
        }
        Ok(population)
    }

    /// Keeps the highest sample in each of half as many equal stretches.
    fn thin(&mut self) {
        let samples: Vec<_> = std::mem::take(&mut self.samples).into_iter().collect();
        let first = &samples[0].0;
        let stretch = (&samples[samples.len() - 1].0 - first) / (MOST_SAMPLES / 2) + 1u8;
        let together = samples.chunk_by(|a, b| (&a.0 - first) / &stretch == (&b.0 - first) / &stretch);
        self.samples =
            together.filter_map(|some| some.iter().max_by(|a, b| a.1.total_cmp(&b.1))).cloned().collect();
    }

    /// The run has changed from `generation` on.
    pub fn forget_from(&mut self, generation: &BigUint) {
        self.samples.split_off(generation);
        self.copy = None;
    }

    /// Divides the generations from the start to the present among the columns, and gives each the highest
    /// population seen in its stretch.
    pub fn plot(
        &mut self,
        columns: &mut [f64],
        present: &Universe,
        timeline: &mut Timeline,
        progress: &mut Progress,
    ) -> Result<()> {
        self.sample(present)?;
        let first = timeline.start.generation.clone();
        let count = columns.len();
        let span = present.generation() - &first + 1u8;
        let edge = |column: usize| &first + &span * column / count;
        let highest = |samples: &BTreeMap<BigUint, f64>, column: usize| {
            let stretch = edge(column)..edge(column + 1).max(edge(column) + 1u8);
            samples.range(stretch).map(|sample| *sample.1).fold(UNKNOWN, f64::max)
        };
        for (index, column) in columns.iter_mut().enumerate() {
            *column = highest(&self.samples, index);
        }
        for (index, column) in columns.iter_mut().enumerate().filter(|(_, column)| **column == UNKNOWN) {
            progress.poll(index as f64 / count as f64)?;
            *column = self.compute(&roundest(edge(index), edge(index + 1)), present, timeline, progress)?;
        }
        self.copy = None;
        Ok(())
    }

    fn compute(
        &mut self,
        generation: &BigUint,
        present: &Universe,
        timeline: &mut Timeline,
        progress: &mut Progress,
    ) -> Result<f64> {
        let mut copy = self.copy.take().map_or_else(|| timeline.copy(present), Ok)?;
        let population = timeline.travel(&mut copy, generation, progress).and_then(|()| self.sample(&copy));
        self.copy = Some(copy);
        population
    }
}

/// The number in `from..to` that ends in the most binary zeros, which HashLife reaches soonest; `from` if
/// there is none.
fn roundest(from: BigUint, to: BigUint) -> BigUint {
    if from == BigUint::ZERO || to <= from {
        return from;
    }
    let before = from - 1u8;
    let last = to - 1u8;
    let zeros = (before ^ &last).bits() - 1;
    last >> zeros << zeros
}
