//! Sorting a pattern that never settles into the objects that last, and the parts that stay busy.
//!
//! An object lasts if it is periodic, and is still on its course much later. The other cells are grouped by their
//! distance. That is right if the groups, run alone, come to the population that they have together.

use num_integer::Integer;
use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Motion, Snapshot};

use crate::object::{Bond, CellSet, Piece, Survey};
use crate::world::{Periodic, World};

/// Lets each ship gather its sparks before it is watched.
const GATHERING: u64 = 4;
/// An object must last this long, and up to the next multiple of its period, if all of them have a small one.
const LASTING: u64 = 1024;
const LONGEST_PERIOD: u64 = 1 << 12;

pub struct Sorted {
    pub lasting: Vec<Periodic>,
    busy: Vec<Piece>,
    /// What the busy cells have come to after so many generations.
    wait: u64,
    population: u64,
}

impl Sorted {
    /// Finds the objects whose period is at most `watch`.
    pub fn new(world: &World, cells: &Snapshot, watch: u64, progress: &mut Progress) -> Result<Self> {
        let mut survey = Survey::new(world, cells, Bond::Contact)?;
        survey.watch(GATHERING, progress)?;
        survey.watch(watch, progress)?;
        let pieces = survey.pieces()?;
        let periods = pieces.iter().filter_map(|piece| Some(piece.motion?.period));
        let period = periods
            .fold(1, |all, one| Some(one.lcm(&all)).filter(|&lcm| lcm <= LONGEST_PERIOD).unwrap_or(all));

        let wait = LASTING.next_multiple_of(period);
        let mut run = world.close_trial(cells)?;
        run.advance(GATHERING + wait, progress)?;
        let later = CellSet::of(&run.snapshot()?)?;
        let mut sorted = Self { lasting: Vec::new(), busy: Vec::new(), wait, population: run.population()? };
        for piece in pieces {
            let lasts = |motion: &Motion| {
                wait.is_multiple_of(motion.period) && later.holds(&piece.cells, motion.shift(wait))
            };
            if let Some(motion) = piece.motion.filter(lasts) {
                sorted.population = sorted.population.saturating_sub(world.population(&piece.cells));
                sorted.lasting.try_push(Periodic { cells: piece.cells, motion })?;
            } else {
                sorted.busy.try_push(piece)?;
            }
        }
        Ok(sorted)
    }

    /// The busy cells, cut at every `gap`. `None` if those parts need each other, or an object that lasts.
    pub fn parts(&self, world: &World, gap: i64, progress: &mut Progress) -> Result<Option<Vec<Snapshot>>> {
        let mut groups: Vec<(Area, Vec<_>)> = Vec::new();
        for piece in &self.busy {
            progress.poll(0.0)?;
            let mut reach = piece.reach;
            let mut cells = memory::collected(piece.cells.cells())?;
            while let Some(near) = groups.iter().position(|(area, _)| area.overlaps(reach.grown(gap))) {
                let (area, more) = groups.swap_remove(near);
                cells.try_reserve(more.len())?;
                cells.extend(more);
                reach = reach.union(area);
            }
            groups.try_push((reach, cells))?;
        }
        let mut parts = Vec::new();
        let mut population = 0;
        for (_, cells) in groups {
            let part = world.gathered(cells)?;
            let mut run = world.close_trial(&part)?;
            run.advance(self.wait, progress)?;
            population += run.population()?;
            parts.try_push(part)?;
        }
        Ok((population == self.population).then_some(parts))
    }
}
