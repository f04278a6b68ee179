//! Finding that a whole pattern repeats, and the generation at which it began to. Any rule and board will do.

use parlor_base::{Progress, Result};
use parlor_pattern::rule::Lattice;
use parlor_pattern::{Detector, Motion, Snapshot, least_period, strides};

use crate::world::{Trial, World};

/// Advances `run` until it is seen to repeat, or to the generation `until`, or past `most_cells`.
pub fn find(
    world: &World,
    run: &mut Trial,
    until: u64,
    most_cells: u64,
    progress: &mut Progress,
) -> Result<Option<(Snapshot, Motion)>> {
    let mut detector = Detector::new(usize::MAX);
    let mut strides = strides();
    loop {
        let cells = run.snapshot()?;
        let fingerprint = cells.fingerprint(world.endless_axes()) ^ pointing(world, &cells);
        let done = run.generation as f64 / until.max(1) as f64;
        if let Some(gap) = detector.see(fingerprint, run.generation)?
            && let Some(motion) =
                progress.part(done, done, |progress| shortest(world, &cells, gap, progress))?
        {
            return Ok(Some((cells, motion)));
        }
        let left = until.saturating_sub(run.generation);
        if left == 0 || cells.population() > most_cells {
            return Ok(None);
        }
        // Single steps at the end catch a cycle that has only just closed.
        let step = strides.next().filter(|&step| 2 * step <= left).unwrap_or(1);
        progress.part(done, done, |progress| run.advance(step, progress))?;
    }
}

/// On a triangular grid, which way the first cell points. A pattern that is moved onto the other way is another.
fn pointing(world: &World, cells: &Snapshot) -> u64 {
    let (x, y) = cells.places().next().unwrap_or_default();
    u64::from(world.rule.lattice() == Lattice::Triangular && (x ^ y) & 1 == 1)
}

/// The least period of `cells`, if they are back after `multiple` generations, compared cell by cell.
pub fn shortest(
    world: &World,
    cells: &Snapshot,
    multiple: u64,
    progress: &mut Progress,
) -> Result<Option<Motion>> {
    let mut run = world.trial(cells)?;
    least_period(multiple, |period| {
        if run.generation > 0 {
            run.restore(cells, 0)?;
        }
        run.advance(period, progress)?;
        let later = run.snapshot()?;
        let shift = cells.shift_to(&later, world.endless_axes());
        let shift = shift.filter(|_| pointing(world, cells) == pointing(world, &later));
        Ok(shift.map(|(dx, dy)| Motion { period, dx, dy }))
    })
}

/// What something periodic would have been that many `generations` ago, had it always been there.
pub fn rewind(
    world: &World,
    cells: &Snapshot,
    motion: Motion,
    generations: u64,
    progress: &mut Progress,
) -> Result<Snapshot> {
    let periods = generations.div_ceil(motion.period);
    let mut earlier = match periods * motion.period - generations {
        0 => cells.try_clone()?,
        ahead => {
            let mut run = world.trial(cells)?;
            run.advance(ahead, progress)?;
            run.snapshot()?
        }
    };
    earlier.translate(-motion.dx * periods as i64, -motion.dy * periods as i64)?;
    Ok(earlier)
}

/// The first generation at which two patterns have become the same, which they have by `joined_by`, and
/// the population then. They stay the same ever after, so halving finds it.
pub fn joining(
    world: &World,
    patterns: [&Snapshot; 2],
    joined_by: u64,
    progress: &mut Progress,
) -> Result<(u64, u64)> {
    if patterns[0] == patterns[1] {
        return Ok((0, world.population(patterns[0])));
    }
    let mut run = world.trial(&Snapshot::default())?;
    let mut later = |cells: &Snapshot, generations: u64| {
        run.restore(cells, 0)?;
        run.advance(generations, progress)?;
        run.snapshot()
    };
    let mut apart = [patterns[0].try_clone()?, patterns[1].try_clone()?];
    let mut apart_at = 0;
    let mut joined_at = joined_by;
    while joined_at - apart_at > 1 {
        let half = (joined_at - apart_at) / 2;
        let middle = [later(&apart[0], half)?, later(&apart[1], half)?];
        if middle[0] == middle[1] {
            joined_at = apart_at + half;
        } else {
            apart = middle;
            apart_at += half;
        }
    }
    Ok((joined_at, world.population(&later(&apart[0], 1)?)))
}
