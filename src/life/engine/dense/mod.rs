//! The engine for bounded boards: a bit for each cell, in two copies.

mod patches;
mod planes;
mod raster;
mod ring;
mod sheet;
mod stepper;
mod workbench;

use num_bigint::BigUint;

use self::patches::Patches;
use self::raster::Raster;
use self::sheet::Sheet;
use self::stepper::Stepper;
use super::{Engine, EngineChoice, Run, Settings};
use crate::error::Result;
use crate::life::board::Grid;
use crate::life::kernel::Kernel;
use crate::life::pattern::{Bounds, Canvas, Cells};
use crate::life::rule::LifeLike;
use crate::life::soup::Soup;

/// A spare sheet smaller than this is kept while the cells are copied, since making it again costs more.
const SMALL_SHEET: u128 = 4 << 20;

pub struct Dense {
    sheet: Sheet,
    stepper: Stepper,
    settings: Settings,
}

impl Dense {
    pub fn new(cells: Cells, rule: LifeLike, grid: Grid, settings: Settings) -> Result<Self> {
        let what = format_args!("a board of {}x{}", grid.width, grid.height);
        settings.budget.check(Raster::bytes_for(grid).saturating_mul(2), what)?;
        let kernel = Kernel::new(rule, settings.simd);
        let mut sheet = Sheet::new(grid, Patches::new(grid, kernel.words()))?;
        sheet.add(&cells.into_bitmap(settings.budget)?)?;
        Ok(Self { sheet, stepper: Stepper::new(kernel, rule, settings), settings })
    }

    fn make_room_for_a_copy(&self) {
        if Raster::bytes_for(self.sheet.raster.grid) > SMALL_SHEET {
            self.stepper.drop_spare();
        }
    }

    /// Computes `generations`, or all that are left if they are fewer.
    fn compute(&mut self, generations: u64, run: &mut Run) -> Result<()> {
        let mut wanted = generations.min(run.left_or_max());
        while wanted > 0 {
            let done = self.stepper.advance(&mut self.sheet, wanted, run)?;
            run.left -= done;
            wanted -= done;
        }
        Ok(())
    }

    /// Computes until the board is seen to repeat, and then drops whole cycles from the run. This is Brent's
    /// method on fingerprints. A match is confirmed cell by cell, by running the cycle once more.
    fn skip_cycles(&mut self, run: &mut Run) -> Result<()> {
        // Looking costs about as much as one generation of a large board, or a hundred of a ring.
        const STRIDE: u64 = 480;
        let (mut mark, mut since, mut patience) = (None, 0, STRIDE);
        while run.left_or_max() > 2 * since + STRIDE {
            self.compute(STRIDE, run)?;
            since += STRIDE;
            let fingerprint = Some(self.sheet.fingerprint());
            if fingerprint == mark && self.repeats_after(since, run)? {
                run.left %= since;
            } else if since >= patience {
                (mark, since, patience) = (fingerprint, 0, 2 * patience);
            }
        }
        Ok(())
    }

    fn repeats_after(&mut self, generations: u64, run: &mut Run) -> Result<bool> {
        let before = self.sheet.to_bitmap()?;
        self.compute(generations, run)?;
        Ok(self.cells()?.into_bitmap(self.settings.budget)? == before)
    }

    fn place(&self, x: i64, y: i64) -> (usize, usize) {
        let corner = self.sheet.raster.grid.area();
        ((x - corner.x) as usize, (y - corner.y) as usize)
    }
}

impl Engine for Dense {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        if self.settings.engine == EngineChoice::Auto {
            self.skip_cycles(run)?;
        }
        while !run.is_done() {
            self.compute(u64::MAX, run)?;
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        Ok(self.sheet.population().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        Ok(self.sheet.bounds().map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> bool {
        let (column, row) = self.place(x, y);
        self.sheet.raster.get(column, row)
    }

    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let (column, row) = self.place(x, y);
        self.sheet.set(column, row, alive)
    }

    fn cells(&self) -> Result<Cells> {
        self.make_room_for_a_copy();
        self.sheet.to_bitmap().map(Cells::Flat)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.make_room_for_a_copy();
        let mut sheet = Sheet::new(self.sheet.raster.grid, self.sheet.patches)?;
        sheet.add(&cells.into_bitmap(self.settings.budget)?)?;
        self.sheet = sheet;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.sheet.draw(canvas);
        Ok(())
    }

    fn randomize(&mut self, soup: Soup) -> Result<()> {
        self.sheet.randomize(soup)
    }
}
