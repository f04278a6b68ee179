//! The engine for bounded boards: a bit for each cell, advanced in place.

mod patched_raster;
mod patches;
mod raster;
mod ring;
mod stepper;
mod strips;
mod visit;

use num_bigint::BigUint;
use parlor_base::{Budget, Result};
use parlor_pattern::rule::LifeLike;
use parlor_pattern::{Bounds, Canvas, Cells, Grid, Soup};

use self::patched_raster::PatchedRaster;
use self::patches::Patches;
use self::raster::Raster;
use self::stepper::Stepper;
use super::cycles::{self, Periodic};
use super::{Engine, EngineChoice, Run, Settings};

pub struct Dense {
    present: PatchedRaster,
    stepper: Stepper,
    settings: Settings,
}

impl Dense {
    pub fn new(cells: Cells, rule: LifeLike, grid: Grid, settings: Settings) -> Result<Self> {
        let what = format_args!("a board of {}x{}", grid.width, grid.height);
        let patches = Stepper::patches_for(grid, settings);
        settings.budget.check(Stepper::bytes_for(patches), what)?;
        let present = Self::holding(cells, patches, settings.budget)?;
        Ok(Self { present, stepper: Stepper::new(rule, grid, settings), settings })
    }

    fn holding(cells: Cells, patches: Patches, budget: Budget) -> Result<PatchedRaster> {
        let (bitmap, board) = (cells.into_bitmap(budget)?, Raster::bytes_for(patches.grid()));
        budget.check(board + board.min(bitmap.bytes() as u128), "putting the cells on the board")?;
        let mut present = PatchedRaster::new(patches)?;
        present.add(&bitmap)?;
        Ok(present)
    }

    /// Copies whole rows, counted from the board's top. Each is `width.div_ceil(64)` words, with cell x in bit
    /// x % 64 of word x / 64 and the rest clear.
    pub fn read_rows(&self, first_row: usize, words: &mut [u64]) {
        self.present.read_rows(first_row, words);
    }

    /// Replaces whole rows, laid out as `read_rows` gives them. Bits past the board's edge are ignored.
    pub fn write_rows(&mut self, first_row: usize, words: &[u64]) -> Result<()> {
        self.present.write_rows(first_row, words)
    }

    fn check_room_for_a_copy(&self) -> Result<()> {
        let bytes = Raster::bytes_for(self.present.raster.grid) + self.present.live_bytes() as u128;
        self.settings.budget.check(bytes, "the board with a copy of its cells")
    }

    fn place(&self, x: i64, y: i64) -> (usize, usize) {
        let corner = self.present.raster.grid.area();
        ((x - corner.x) as usize, (y - corner.y) as usize)
    }
}

impl Periodic for Dense {
    fn compute(&mut self, generations: u64, run: &mut Run) -> Result<()> {
        let mut wanted = generations.min(run.left_or_max());
        while wanted > 0 {
            wanted -= self.stepper.advance(&mut self.present, wanted, run)?;
        }
        Ok(())
    }

    fn fingerprint(&self) -> u64 {
        self.present.fingerprint()
    }
}

impl Engine for Dense {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        // Confirming a cycle takes a copy.
        if self.settings.engine == EngineChoice::Auto && self.check_room_for_a_copy().is_ok() {
            cycles::skip(self, run)?;
        }
        while !run.is_done() {
            self.compute(u64::MAX, run)?;
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        Ok(self.present.population().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        Ok(self.present.bounds().map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        let (column, row) = self.place(x, y);
        self.present.raster.get(column, row).into()
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let (column, row) = self.place(x, y);
        self.present.set(column, row, state != 0)
    }

    fn cells(&self) -> Result<Cells> {
        self.check_room_for_a_copy()?;
        self.present.to_bitmap().map(Cells::Flat)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.present = Self::holding(cells, self.present.patches, self.settings.budget)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.present.draw(canvas);
        Ok(())
    }

    fn randomize(&mut self, soup: Soup) -> Result<()> {
        self.present.randomize(soup)
    }
}
