//! Sorting a pattern that never settles into the objects that last, and the parts that stay busy.
//!
//! An object lasts if it is periodic, and is still on its course much later. The other cells are grouped by their
//! distance. That is right if the groups, run alone, come to the population that they have together.

use num_integer::Integer;
use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Bitmap, Snapshot};

use crate::identify::{Bond, Piece, Survey};
use crate::run::{Motion, Periodic, Run, World};

/// Lets each ship gather its sparks before it is watched.
const GATHERING: u64 = 4;
/// An object must last this long, and up to the next multiple of its period, if all of them have a small one.
const LASTING: u64 = 1024;
const LONGEST_PERIOD: u64 = 1 << 12;

/// Cells that can be asked for in any order.
pub struct CellSet(Vec<(i64, i64)>);

impl CellSet {
    pub fn of(run: &Run) -> Result<Self> {
        Ok(Self(memory::collected(run.cells()?.cells())?))
    }

    /// Whether it has all of `cells`, once they are moved.
    pub fn holds(&self, cells: &Bitmap, (dx, dy): (i64, i64)) -> bool {
        cells.cells().all(|(x, y)| self.0.binary_search_by_key(&(y + dy, x + dx), |&(x, y)| (y, x)).is_ok())
    }

    /// A move that puts all of `cells` on its own.
    pub fn find(&self, cells: &Bitmap) -> Option<(i64, i64)> {
        let (left, top) = cells.cells().next()?;
        self.0.iter().map(|(x, y)| (x - left, y - top)).find(|&shift| self.holds(cells, shift))
    }
}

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
        let mut survey = Survey::new(world, &cells.bits, Bond::Contact)?;
        survey.watch(GATHERING, progress)?;
        survey.watch(watch, progress)?;
        let pieces = survey.pieces()?;
        let periods = pieces.iter().filter_map(|piece| Some(piece.motion?.period));
        let period = periods
            .fold(1, |all, one| Some(one.lcm(&all)).filter(|&lcm| lcm <= LONGEST_PERIOD).unwrap_or(all));

        let (wait, mut run) = (LASTING.next_multiple_of(period), world.close_run(cells)?);
        run.advance(GATHERING + wait, progress)?;
        let later = CellSet::of(&run)?;
        let mut sorted = Self { lasting: Vec::new(), busy: Vec::new(), wait, population: run.population()? };
        for piece in pieces {
            let lasts = |&Motion { period, dx, dy }: &Motion| {
                let periods = (wait / period) as i64;
                wait.is_multiple_of(period) && later.holds(&piece.cells, (dx * periods, dy * periods))
            };
            if let Some(motion) = piece.motion.filter(lasts) {
                sorted.population = sorted.population.saturating_sub(piece.cells.population());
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
            let (mut reach, mut cells) = (piece.reach, memory::collected(piece.cells.cells())?);
            while let Some(near) =
                groups.iter().position(|(area, _)| area.intersection(reach.grown(gap)).is_some())
            {
                let (area, more) = groups.swap_remove(near);
                cells.try_reserve(more.len())?;
                cells.extend(more);
                reach = reach.union(area);
            }
            groups.try_push((reach, cells))?;
        }
        let (mut parts, mut population) = (Vec::new(), 0);
        for (_, cells) in groups {
            let part = Bitmap::from_cells(cells)?.into();
            let mut run = world.close_run(&part)?;
            run.advance(self.wait, progress)?;
            population += run.population()?;
            parts.try_push(part)?;
        }
        Ok((population == self.population).then_some(parts))
    }
}
