//! Dropping whole cycles from a run, for engines that compute every generation.

use parlor_base::Result;
use parlor_pattern::Detector;

use super::{Engine, Run};

/// Looking costs about as much as one generation of a large board, or a hundred of a low torus. It is even, for
/// rules that alternate.
const STRIDE: u64 = 480;

pub trait Periodic: Engine {
    /// Computes `generations`, or all that are left if they are fewer.
    fn compute(&mut self, generations: u64, run: &mut Run) -> Result<()>;
    /// The same for the same cells, after `compute`.
    fn fingerprint(&self) -> u64;
}

/// Computes until the cells are seen to repeat, or the run is nearly over. A repeat is confirmed cell by cell, by
/// running the cycle once more.
pub fn skip(engine: &mut impl Periodic, run: &mut Run) -> Result<()> {
    let mut detector = Detector::new(1 << 10);
    let mut generation = 0;
    while run.left_or_max() > 2 * STRIDE {
        engine.compute(STRIDE, run)?;
        generation += STRIDE;
        let gap = detector.see(engine.fingerprint(), generation)?;
        if let Some(period) = gap.filter(|&period| run.left_or_max() / 2 > period) {
            let before = engine.cells()?;
            engine.compute(period, run)?;
            generation += period;
            if engine.cells()?.is_same_flat(&before) {
                run.left %= period;
            }
        }
    }
    Ok(())
}
