//! Computing every generation of a bounded board, a pass of several at a time.

use std::mem;
use std::sync::Mutex;

use super::patches::MAX_DEPTH;
use super::ring;
use super::sheet::Sheet;
use super::workbench::{Pass, Workbench};
use crate::error::Result;
use crate::life::board::{Grid, Topology};
use crate::life::engine::{Run, Settings};
use crate::life::kernel::Kernel;
use crate::life::rule::{LifeLike, Neighbourhood};
use crate::memory;
use crate::parallel::lock;

/// A thread repays its start once it has about this many patches to advance by one generation.
const WORK_FOR_A_THREAD: usize = 256;

/// A patch that a pass must compute.
struct Visit {
    patch: usize,
    /// Whether the sheet being written may have live cells there, before the visit and after it.
    is_live: bool,
}

pub struct Stepper {
    kernel: Kernel,
    rule: LifeLike,
    settings: Settings,
    /// The sheet that the next pass writes. It is given up whenever a copy of the cells needs the room.
    spare: Mutex<Option<Sheet>>,
    benches: Vec<Workbench>,
}

impl Stepper {
    pub fn new(kernel: Kernel, rule: LifeLike, settings: Settings) -> Self {
        Self { kernel, rule, settings, spare: Mutex::new(None), benches: Vec::new() }
    }

    pub fn drop_spare(&self) {
        *lock(&self.spare) = None;
    }

    /// Advances by at least one generation and at most `most`, and returns how many.
    pub fn advance(&mut self, sheet: &mut Sheet, most: u64, run: &mut Run) -> Result<u64> {
        let grid = sheet.raster.grid;
        if let (Some(vectors), ring::MIN_GENERATIONS..) = (ring::vectors(grid, &self.kernel), most) {
            run.poll()?;
            let generations = most.min(1 << 14);
            sheet.live = (0..sheet.patches.count()).collect();
            ring::advance(&mut sheet.raster, &self.kernel, vectors, generations);
            return Ok(generations);
        }
        let depth = most.min(self.deepest_halo(grid) as u64);
        let spare = lock(&self.spare).take();
        let mut next = spare.map_or_else(|| Self::spare_for(sheet), Ok)?;
        self.pass(sheet, &mut next, depth as usize, run)?;
        self.spare = Mutex::new(Some(mem::replace(sheet, next)));
        Ok(depth)
    }

    fn spare_for(sheet: &Sheet) -> Result<Sheet> {
        let spare = Sheet::new(sheet.raster.grid, sheet.patches)?;
        if sheet.live.len() > sheet.patches.count() / 2 {
            memory::prefer_huge_pages(&spare.raster.words);
        }
        Ok(spare)
    }

    /// A deep halo must evolve as the cells that it copies do. That fails around the singular corners of a
    /// cross-surface or sphere, and for a hexagonal rule seen in a mirror.
    fn deepest_halo(&self, grid: Grid) -> usize {
        let is_hexagonal = matches!(self.rule, LifeLike::Totalistic(counts) if counts.neighbourhood == Neighbourhood::Hexagonal);
        match grid.topology {
            Topology::Cross | Topology::Sphere => 1,
            Topology::Klein { .. } if is_hexagonal => 1,
            _ => MAX_DEPTH.min(grid.width.min(grid.height) as usize),
        }
    }

    /// The patches that life can reach, and those where `next` has old cells to clear.
    fn visits(&self, sheet: &Sheet, next: &Sheet, depth: usize) -> Result<Vec<Visit>> {
        let patches = if self.rule.has_b0() || sheet.live.len() > sheet.patches.count() / 2 {
            memory::collected(0..sheet.patches.count())?
        } else {
            let mut found = memory::copied(&next.live)?;
            sheet.live.iter().try_for_each(|&patch| sheet.patches.around(patch, depth, &mut found))?;
            found.sort_unstable();
            found.dedup();
            found
        };
        memory::collected(
            patches
                .into_iter()
                .map(|patch| Visit { patch, is_live: next.live.binary_search(&patch).is_ok() }),
        )
    }

    fn pass(&mut self, sheet: &Sheet, next: &mut Sheet, depth: usize, run: &mut Run) -> Result<()> {
        let (patches, stride) = (sheet.patches, sheet.raster.stride);
        let mut visits = self.visits(sheet, next, depth)?;
        let threads = self.settings.threads_for(sheet.live.len() * depth / WORK_FOR_A_THREAD);
        while self.benches.len() < threads {
            self.benches.push(Workbench::new(&patches)?);
        }

        // Each band's rows go to one thread, with the visits there.
        let (mut rest, mut rest_starts) = (&mut next.raster.words[..], 0);
        let bands =
            visits.chunk_by_mut(|a, b| patches.band(a.patch) == patches.band(b.patch)).map(|visits| {
                let rows = patches.rows(visits[0].patch);
                let (band, after) = mem::take(&mut rest)[(rows.start - rest_starts) * stride..]
                    .split_at_mut(rows.len() * stride);
                (rest, rest_starts) = (after, rows.end);
                (band, visits)
            });
        let pass = Pass { source: &sheet.raster, kernel: &self.kernel, depth, has_b0: self.rule.has_b0() };
        run.pool.for_each(
            bands,
            &mut self.benches[..threads],
            &mut || run.poll(),
            |bench, (band, visits)| {
                for Visit { patch, is_live } in visits {
                    *is_live =
                        bench.advance(&pass, patches.words(*patch), patches.rows(*patch), band, *is_live);
                }
            },
        )?;
        next.live = memory::collected(visits.iter().filter(|visit| visit.is_live).map(|visit| visit.patch))?;
        Ok(())
    }
}
