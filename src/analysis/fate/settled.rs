//! Reading ash: its code, and how long it has been as it is.

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Board, Motion, Snapshot};

use super::ash::Ash;
use super::{Examined, repeat};
use crate::object::{Label, code, separate, unroll};
use crate::world::{Periodic, World};

/// For a whole pattern that repeats.
pub fn label(
    world: &World,
    cells: &Snapshot,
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

/// All the pieces that have one motion, together, with their least period.
pub fn convoys(world: &World, ash: &Ash, progress: &mut Progress) -> Result<Vec<Periodic>> {
    let mut pieces = memory::collected(&ash.pieces)?;
    pieces.sort_unstable_by_key(|piece| piece.motion);
    let mut convoys = Vec::new();
    for convoy in pieces.chunk_by(|one, other| one.motion == other.motion) {
        let cells = together(world, &memory::collected(convoy.iter().map(|piece| &piece.cells))?)?;
        let motion = match convoy[0].motion {
            motion if motion.period == 1 || world.board != Board::Plane => motion,
            motion => repeat::shortest(world, &cells, motion.period, progress)?
                .expect("the engines agree with the survey"),
        };
        convoys.try_push(Periodic { cells, motion })?;
    }
    Ok(convoys)
}

fn together(world: &World, parts: &[&Snapshot]) -> Result<Snapshot> {
    match parts {
        [only] => only.try_clone(),
        _ => world.gathered(parts.iter().flat_map(|part| part.cells())),
    }
}

/// What the convoys would have been that many `generations` ago, had they always been there.
pub fn rewind(
    world: &World,
    convoys: &[Periodic],
    generations: u64,
    progress: &mut Progress,
) -> Result<Snapshot> {
    let earlier =
        |convoy: &Periodic| repeat::rewind(world, &convoy.cells, convoy.motion, generations, progress);
    let earlier = convoys.iter().map(earlier).collect::<Result<Vec<_>>>()?;
    together(world, &Vec::from_iter(&earlier))
}

/// The first generation at which `start` is its `ash`, as that would be had it always been there, and the population
/// then.
pub fn lifespan(
    world: &World,
    start: &Snapshot,
    (ash, convoys): (&Ash, &[Periodic]),
    Examined { populations, checkpoints, .. }: &Examined,
    progress: &mut Progress,
) -> Result<(u64, u64)> {
    if !ash.draws_apart() {
        let rewound = rewind(world, convoys, ash.generation, progress)?;
        return repeat::joining(world, [start, &rewound], ash.generation, progress);
    }
    // Ships that were rewound far would run into each other. The population shows about how far to go, since it
    // starts to repeat just as the last cells fall into place, or a few generations before.
    let populations = &populations[..=ash.generation as usize];
    let since = population_repeats_since(world, convoys, populations, progress)?;
    let checkpoint = checkpoints.iter().rfind(|(generation, _)| *generation <= since);
    let (generation, cells) = checkpoint.map_or((0, start), |(generation, cells)| (*generation, cells));
    let mut run = world.close_trial(cells)?;
    run.generation = generation;
    run.advance(since - generation, progress)?;
    while run.generation < ash.generation
        && run.snapshot()? != rewind(world, convoys, ash.generation - run.generation, progress)?
    {
        run.advance(1, progress)?;
    }
    Ok((run.generation, populations[run.generation as usize]))
}

/// The first generation from which `populations`, which end at the convoys, are what the convoys would give.
fn population_repeats_since(
    world: &World,
    convoys: &[Periodic],
    populations: &[u64],
    progress: &mut Progress,
) -> Result<u64> {
    let mut cycles = Vec::new();
    for Periodic { cells, motion } in convoys {
        let mut run = world.close_trial(cells)?;
        let mut cycle = Vec::new();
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
    Ok((populations.len() - repeating.count()) as u64)
}
