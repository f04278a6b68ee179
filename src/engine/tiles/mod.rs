//! The engine for chaos on the plane: small tiles, of which only the active ones are computed.
//!
//! A tile is 28 cells wide and 30 high. With four more rows and columns from three neighbours it fills a window,
//! whose middle is right after up to two generations. That middle is offset by two cells, so there are two grids,
//! or phases, and steps go back and forth between them: phase 0 reads east and south, and phase 1 west and north.
//!
//! Each step overwrites what the step before the last wrote. Where that changes nothing, the tiles that read
//! it would only write again what they hold, so they sleep. So does whatever has a period that divides two
//! steps: still lifes, blinkers, and at full steps period 4. Ships that escape leave the tiles altogether.

mod escaped;
mod map;
mod step;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;

use num_bigint::BigUint;
use parlor_base::{Budget, Error, Kind, Result, memory};
use parlor_kernel::Kernel;
use parlor_pattern::{Area, Bitmap, Bounds, Canvas, Cells, Logical, MAX_COORDINATE};

use self::escaped::EscapedShips;
use self::tile::MARGIN;
use self::tiling::TiledCells;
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
    tiling: TiledCells,
    ships: EscapedShips,
    /// The work since the last search for ships, and the islands that it ran in vain.
    work: usize,
    trials: usize,
    budget: Budget,
}

impl Tiled for Tiles {
    type Kernel = Kernel;

    fn new(cells: &Bitmap, kernel: Kernel, settings: Settings) -> Result<Self> {
        let tiling = TiledCells::new(cells, kernel, settings.budget)?;
        Ok(Self { tiling, ships: EscapedShips::default(), work: 0, trials: 1, budget: settings.budget })
    }

    fn size(&self) -> usize {
        self.tiling.map.len()
    }

    fn bytes(&self) -> usize {
        self.tiling.map.bytes() + self.ships.bytes
    }

    fn is_using_threads(&self) -> bool {
        self.tiling.is_busy()
    }

    fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
        self.tiling.map.budget = budget.less(self.ships.bytes);
    }
}

impl Tiles {
    /// Takes a step, and any number more if all the tiles sleep. Returns the work done.
    fn step_once(&mut self, is_counting: bool, run: &mut Run) -> Result<usize> {
        let generations = run.left_or_max().min(MARGIN.into()) as u32;
        self.ships.land_overtaken(&mut self.tiling)?;
        let computed = self.tiling.step(generations, is_counting, run)?;
        self.ships.advance(generations.into());
        run.left -= generations;
        if computed == 0 && self.tiling.has_taken_full_steps() {
            let rest = &run.left % (2 * MARGIN);
            let skipped = u64::try_from(&run.left - &rest).unwrap_or(u64::MAX);
            self.ships.check_reach(skipped)?;
            self.ships.advance(skipped);
            run.left = rest;
        }
        // Searches for ships and looks at the clock take one thread, so they keep to a part of the time, not of the work.
        Ok(computed / self.tiling.threads + 8 + self.tiling.map.awake.len() / 32)
    }

    fn search_if_due(&mut self, run: &mut Run) -> Result<()> {
        if self.work >= WORK_FOR_A_TILE * self.size() + WORK_FOR_A_TRIAL * self.trials {
            let outcome = self.ships.lift(&mut self.tiling, run);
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
        let is_counting = run.left_or_max() <= SHORT_RUN;
        let mut unseen = 0;
        while !run.is_done() {
            self.search_if_due(run)?;
            let work = self.step_once(is_counting, run)?;
            self.work += work;
            unseen += work;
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
        Ok((self.tiling.population() + self.ships.population()).into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        let ships = self.ships.cells().map(|(x, y)| Area::of_word(x, y, 1));
        Ok(map::extent(ships.chain(self.tiling.bounds())).map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        (self.tiling.get(x, y) || self.ships.get(x, y)).into()
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state {
            return Ok(());
        }
        check_reach(x, y)?;
        self.ships.land_all(&mut self.tiling)?;
        self.tiling.toggle([(x, y)].into_iter())
    }

    fn cells(&self) -> Result<Cells> {
        let cells = self.tiling.cells()?;
        if self.ships.is_empty() {
            return Ok(Cells::Flat(cells));
        }
        let ships = Bitmap::from_cells(memory::collected(self.ships.cells())?)?;
        cells.combined(&ships, Logical::Or).map(Cells::Flat)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        let settings = Settings { budget: self.budget, ..Settings::default() };
        *self = Self::new(&cells.into_bitmap(self.budget)?, self.tiling.kernel.clone(), settings)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.tiling.draw(canvas);
        let area = canvas.visible();
        self.ships
            .cells()
            .filter(|&(x, y)| area.contains(x, y))
            .for_each(|(x, y)| canvas.add_words(x, y, &[1]));
        Ok(())
    }
}
