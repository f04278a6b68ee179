//! The engine for chaos on the plane: small tiles, of which only the active ones are computed.
//!
//! A tile is 28 cells wide and 30 high. With four more rows and columns from three neighbours it fills a window,
//! whose middle is right after up to two generations. That middle is offset by two cells, so there are two grids,
//! or phases, and steps go back and forth between them: phase 0 reads east and south, and phase 1 west and north.
//!
//! Each step overwrites what the step before the last wrote. Where that changes nothing, the tiles that read
//! it would only write again what they hold, so they sleep. So does whatever has a period that divides two
//! steps: still lifes, blinkers, and at full steps period 4. Ships that escape leave the tiles for the `Fleet`.

mod field;
mod fleet;
mod map;
mod step;
#[cfg(test)]
mod tests;
mod tile;

use num_bigint::BigUint;
use parlor_base::{Budget, Error, Kind, Result, memory};
use parlor_kernel::Kernel;
use parlor_pattern::{Area, Bitmap, Bounds, Canvas, Cells, Logical, MAX_COORDINATE};

use self::field::Field;
use self::fleet::Fleet;
use self::tile::MARGIN;
use super::auto::Tiled;
use super::{Engine, Run, Settings};

/// Work is counted in tiles computed. This much comes between looks at the clock, and at the caller.
const WORK_BETWEEN_LOOKS: usize = 1 << 12;

/// The work between searches for ships, for each tile and for each island that was run in vain. It keeps their cost
/// to a few hundredths.
const WORK_FOR_A_TILE: usize = 64;
const WORK_FOR_A_TRIAL: usize = 1 << 13;

/// A caller who asks for no more generations than this may well ask for the population after each call.
const SHORT_RUN: u64 = 3;

pub fn out_of_reach() -> Error {
    let message =
        "cells lie more than 2^60 from the origin, which is as far as tiles reach; choose another engine";
    Error::new(Kind::Overflow, message).with_setting("engine", "auto")
}

/// Tiles cannot run for long enough to cross the margin that this leaves.
pub fn check_reach(x: i64, y: i64) -> Result<()> {
    if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE as u64 / 2 {
        return Err(out_of_reach());
    }
    Ok(())
}

pub struct Tiles {
    field: Field,
    fleet: Fleet,
    /// The work since the last search for ships, and the islands that it ran in vain.
    work: usize,
    trials: usize,
    budget: Budget,
}

impl Tiled for Tiles {
    type Kernel = Kernel;

    fn new(cells: &Bitmap, kernel: Kernel, settings: Settings) -> Result<Self> {
        let field = Field::new(cells, kernel, settings)?;
        Ok(Self { field, fleet: Fleet::default(), work: 0, trials: 1, budget: settings.budget })
    }

    fn size(&self) -> usize {
        self.field.map.len()
    }

    fn bytes(&self) -> usize {
        self.field.map.bytes() + self.fleet.bytes
    }

    fn is_using_threads(&self) -> bool {
        self.field.is_using_threads()
    }

    fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.field.map.budget) = (budget, budget.less(self.fleet.bytes));
    }
}

impl Tiles {
    /// Takes a step, and any number more if all the tiles sleep. Returns the work done.
    fn step_once(&mut self, is_counting: bool, run: &mut Run) -> Result<usize> {
        let generations = run.left_or_max().min(MARGIN.into()) as u32;
        self.fleet.land_overtaken(&mut self.field)?;
        let computed = self.field.step(generations, is_counting, run)?;
        self.fleet.advance(generations.into());
        run.left -= generations;
        if computed == 0 && self.field.has_taken_full_steps() {
            let rest = &run.left % (2 * MARGIN);
            let skipped = u64::try_from(&run.left - &rest).unwrap_or(u64::MAX);
            self.fleet.check_reach(skipped)?;
            self.fleet.advance(skipped);
            run.left = rest;
        }
        Ok(computed + 8 + self.field.map.awake.len() / 32)
    }

    fn search_if_due(&mut self, run: &mut Run) -> Result<()> {
        if self.work >= WORK_FOR_A_TILE * self.size() + WORK_FOR_A_TRIAL * self.trials {
            let outcome = self.fleet.lift(&mut self.field, run);
            self.set_budget(self.budget);
            self.work = 0;
            self.trials = match outcome {
                // Ships that there is no room to try merely stay on the tiles.
                Err(error) if error.kind != Kind::Cancelled => self.trials,
                outcome => outcome?,
            };
        }
        Ok(())
    }
}

impl Engine for Tiles {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        let (is_counting, mut unseen) = (run.left_or_max() <= SHORT_RUN, 0);
        while !run.is_done() {
            self.search_if_due(run)?;
            let work = self.step_once(is_counting, run)?;
            (self.work, unseen) = (self.work + work, unseen + work);
            if unseen >= WORK_BETWEEN_LOOKS && !run.is_done() {
                unseen = 0;
                run.poll()?;
                if run.is_late() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        Ok((self.field.population() + self.fleet.population()).into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        let ships = self.fleet.cells().map(|(x, y)| Area::of_word(x, y, 1));
        Ok(map::extent(ships.chain(self.field.bounds())).map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        (self.field.get(x, y) || self.fleet.get(x, y)).into()
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state {
            return Ok(());
        }
        check_reach(x, y)?;
        self.fleet.land_all(&mut self.field)?;
        self.field.toggle([(x, y)].into_iter())
    }

    fn cells(&self) -> Result<Cells> {
        let cells = self.field.cells()?;
        if self.fleet.is_empty() {
            return Ok(Cells::Flat(cells));
        }
        let ships = Bitmap::from_cells(memory::collected(self.fleet.cells())?)?;
        cells.combined(&ships, Logical::Or).map(Cells::Flat)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        let settings = Settings { budget: self.budget, ..self.field.settings };
        *self = Self::new(&cells.into_bitmap(self.budget)?, self.field.kernel.clone(), settings)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.field.draw(canvas);
        let area = canvas.visible();
        self.fleet
            .cells()
            .filter(|&(x, y)| area.contains(x, y))
            .for_each(|(x, y)| canvas.add_words(x, y, &[1]));
        Ok(())
    }
}
