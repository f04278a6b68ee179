//! Finding that a whole pattern repeats, and the generation at which it began to.

use rustc_hash::FxHashMap;

use super::run::{Motion, Periodic, Run, World, shape, shift_between};
use crate::error::Result;
use crate::life::board::Board;
use crate::life::pattern::Bitmap;
use crate::progress::Progress;
use crate::random::mix;

/// Advances `run` until it is seen to repeat, or to the generation `until`.
///
/// This is Shanks's baby steps and giant steps: `stride` single generations, then as many steps of `stride`,
/// with a fingerprint of each. A run of n generations is looked at only about sqrt(n) times.
pub fn find(world: &World, run: &mut Run, until: u64, progress: &mut Progress) -> Result<Option<Periodic>> {
    let mut seen = FxHashMap::default();
    let mut steps = (1..).flat_map(|exponent| {
        let stride = 1u64 << exponent;
        (0..2 * stride).map(move |index| if index < stride { 1 } else { stride })
    });
    loop {
        let cells = run.cells()?;
        let done = run.generation as f64 / until.max(1) as f64;
        seen.try_reserve(1)?;
        if let Some(earlier) = seen.insert(fingerprint(world.board, &cells), run.generation)
            && let Some(motion) = progress
                .part(done, done, |progress| shortest(world, &cells, run.generation - earlier, progress))?
        {
            return Ok(Some(Periodic { cells, motion }));
        }
        let left = until.saturating_sub(run.generation);
        if left == 0 {
            return Ok(None);
        }
        // Single steps at the end catch a cycle that has only just closed.
        let step = steps.next().filter(|&step| 2 * step <= left).unwrap_or(1);
        progress.part(done, done, |progress| run.advance(step, progress))?;
    }
}

/// The same for patterns that `shift_between` would match.
fn fingerprint(board: Board, cells: &Bitmap) -> u64 {
    let of_cell = |(x, y): (i64, i64)| mix((x as u64).wrapping_add((y as u64).rotate_left(32)) ^ 1 << 63);
    let corner = cells.cells().next().filter(|_| board != Board::Plane);
    shape(cells).map(of_cell).fold(corner.map_or(0, |corner| mix(of_cell(corner))), u64::wrapping_add)
}

/// The least period of `cells`, if they are back after `multiple` generations, compared cell by cell.
pub fn shortest(
    world: &World,
    cells: &Bitmap,
    multiple: u64,
    progress: &mut Progress,
) -> Result<Option<Motion>> {
    let mut run = world.run(cells)?;
    least_period(multiple, |period| {
        run.restore(cells.try_clone()?, 0)?;
        run.advance(period, progress)?;
        let shift = shift_between(world.board, cells.cells(), run.cells()?.cells());
        Ok(shift.map(|(dx, dy)| Motion { period, dx, dy }))
    })
}

/// What `try_period` gives for the least divisor of `multiple` that it takes, if it takes `multiple`.
pub fn least_period<T>(
    multiple: u64,
    mut try_period: impl FnMut(u64) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let (mut period, Some(mut best)) = (multiple, try_period(multiple)?) else { return Ok(None) };
    for prime in prime_factors(multiple) {
        while period.is_multiple_of(prime)
            && let Some(shorter) = try_period(period / prime)?
        {
            (period, best) = (period / prime, shorter);
        }
    }
    Ok(Some(best))
}

fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    while number > 1 {
        let prime = (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor)).unwrap_or(number);
        primes.push(prime);
        while number.is_multiple_of(prime) {
            number /= prime;
        }
    }
    primes
}

/// The first generation at which two patterns have become the same, which they have by `joined_by`, and
/// the population then. They stay the same ever after, so halving finds it.
pub fn joining(
    world: &World,
    patterns: [&Bitmap; 2],
    joined_by: u64,
    progress: &mut Progress,
) -> Result<(u64, u64)> {
    if patterns[0] == patterns[1] {
        return Ok((0, patterns[0].population()));
    }
    let mut run = world.run(&Bitmap::default())?;
    let mut later = |cells: &Bitmap, generations: u64| {
        run.restore(cells.try_clone()?, 0)?;
        run.advance(generations, progress)?;
        run.cells()
    };
    let mut apart = [patterns[0].try_clone()?, patterns[1].try_clone()?];
    let (mut apart_at, mut joined_at) = (0, joined_by);
    while joined_at - apart_at > 1 {
        let half = (joined_at - apart_at) / 2;
        let middle = [later(&apart[0], half)?, later(&apart[1], half)?];
        if middle[0] == middle[1] {
            joined_at = apart_at + half;
        } else {
            (apart, apart_at) = (middle, apart_at + half);
        }
    }
    Ok((joined_at, later(&apart[0], 1)?.population()))
}
