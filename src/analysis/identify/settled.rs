//! Reading ash: its code, and how long it has been as it is.

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Bitmap, Board, Snapshot};

use super::ash::Ash;
use super::repeat;
use crate::object::code::Label;
use crate::object::{code, separate, unroll};
use crate::run::{Motion, Periodic, World};

/// All the pieces that have one motion, with their least period.
pub type Convoy = (Snapshot, Motion);

pub fn label(
    world: &World,
    cells: &Bitmap,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Option<Label>> {
    match world.board.grid() {
        None => code::label(world, cells, motion, progress),
        Some(_) if !code::is_searchable(cells, 1) => Ok(None),
        Some(grid) => {
            // Only something small is followed cell by cell, to see whether its distant parts need each other.
            let is_small = cells.population().saturating_mul(motion.period) <= 1 << 18;
            let is_one = is_small
                && separate(world, &Periodic { cells: cells.try_clone()?, motion }, progress)?.len() == 1;
            let unroll = if is_one { unroll::object } else { unroll::compact };
            match unroll(world, grid, cells, motion.period, progress)? {
                Some(object) => code::label(world, &object.cells, object.motion, progress),
                None => Ok(None),
            }
        }
    }
}

pub fn convoys(world: &World, ash: &Ash, progress: &mut Progress) -> Result<Vec<Convoy>> {
    let mut pieces = memory::collected(&ash.pieces)?;
    pieces.sort_unstable_by_key(|piece| piece.motion);
    let mut convoys = Vec::new();
    for convoy in pieces.chunk_by(|one, other| one.motion == other.motion) {
        let cells = Snapshot::from(match convoy {
            [only] => only.cells.try_clone()?,
            _ => Bitmap::from_cells(memory::collected(convoy.iter().flat_map(|piece| piece.cells.cells()))?)?,
        });
        let motion = match convoy[0].motion {
            motion if motion.period == 1 || world.board != Board::Plane => motion,
            motion => repeat::shortest(world, &cells, motion.period, progress)?
                .expect("the engines agree with the survey"),
        };
        convoys.try_push((cells, motion))?;
    }
    Ok(convoys)
}

/// What the convoys would have been that many `generations` ago, had they always been there.
pub fn rewind(
    world: &World,
    convoys: &[Convoy],
    generations: u64,
    progress: &mut Progress,
) -> Result<Snapshot> {
    let mut earlier = Vec::new();
    for (cells, motion) in convoys {
        let cells = repeat::rewind(world, cells, *motion, generations, progress)?;
        if convoys.len() == 1 {
            return Ok(cells);
        }
        cells.places().try_for_each(|cell| earlier.try_push(cell))?;
    }
    Ok(Bitmap::from_cells(earlier)?.into())
}

/// The first generation from which `populations`, which end at the convoys, are what the convoys would give.
pub fn population_repeats_since(
    world: &World,
    convoys: &[Convoy],
    populations: &[u64],
    progress: &mut Progress,
) -> Result<usize> {
    let mut cycles = Vec::new();
    for (cells, motion) in convoys {
        let (mut run, mut cycle) = (world.close_run(cells)?, Vec::new());
        for _ in 0..motion.period {
            run.advance(1, progress)?;
            cycle.try_push(run.population()?)?;
        }
        cycle.reverse();
        cycles.try_push(cycle)?;
    }
    let expected = |ago: usize| cycles.iter().map(|cycle| cycle[ago % cycle.len()]).sum::<u64>();
    let repeating =
        populations.iter().rev().enumerate().take_while(|&(ago, &population)| population == expected(ago));
    Ok(populations.len() - repeating.count())
}

/// The generation at which `start` settles into `ash`, unless that is before `least`, which is not 0.
pub fn lifespan(
    world: &World,
    start: &Snapshot,
    ash: &Ash,
    least: u64,
    progress: &mut Progress,
) -> Result<Option<u64>> {
    if ash.generation < least {
        return Ok(None);
    }
    let (convoys, mut run) = (convoys(world, ash, progress)?, world.close_run(start)?);
    let (skipped, rest) = (least - 1, ash.generation - (least - 1));
    run.advance(skipped, progress)?;
    let more = if ash.draws_apart() {
        world.budget().check(8 * u128::from(rest), "the population's history")?;
        let mut populations = vec![run.population()?];
        for _ in 0..rest {
            run.advance(1, progress)?;
            populations.try_push(run.population()?)?;
        }
        population_repeats_since(world, &convoys, &populations, progress)? as u64
    } else {
        let rewound = rewind(world, &convoys, rest, progress)?;
        repeat::joining(world, [&run.snapshot()?, &rewound], rest, progress)?.0
    };
    Ok((more > 0).then_some(skipped + more))
}
