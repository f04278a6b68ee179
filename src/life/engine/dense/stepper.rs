//! Computing every generation of a bounded board, a pass of several at a time.

use std::mem;
use std::sync::Mutex;

use super::patch_buffers::{Pass, PatchBuffers};
use super::patched_raster::PatchedRaster;
use super::patches::MAX_DEPTH;
use super::ring;
use crate::error::Result;
use crate::life::board::{Grid, Topology};
use crate::life::engine::{Run, Settings};
use crate::life::kernel::Kernel;
use crate::life::rule::LifeLike;
use crate::memory;
use crate::parallel::lock;

/// A thread repays its start once it has about this many patches to advance by one generation.
const WORK_FOR_A_THREAD: usize = 256;

/// A patch that a pass must compute.
struct Visit {
    patch: usize,
    /// Whether the raster being written may have live cells there, before the visit and after it.
    is_live: bool,
}

pub struct Stepper {
    kernel: Kernel,
    rule: LifeLike,
    deepest_halo: usize,
    settings: Settings,
    /// The raster that the next pass writes. It is given up whenever a copy of the cells needs the room.
    spare: Mutex<Option<PatchedRaster>>,
    buffers: Vec<PatchBuffers>,
}

impl Stepper {
    pub fn new(kernel: Kernel, rule: LifeLike, grid: Grid, settings: Settings) -> Self {
        let deepest_halo = Self::deepest_halo(rule, grid);
        Self { kernel, rule, deepest_halo, settings, spare: Mutex::new(None), buffers: Vec::new() }
    }

    pub fn drop_spare(&self) {
        *lock(&self.spare) = None;
    }

    /// Advances by at least one generation and at most `most`, and returns how many.
    pub fn advance(&mut self, present: &mut PatchedRaster, most: u64, run: &mut Run) -> Result<u64> {
        let grid = present.raster.grid;
        if let (Some(vectors), ring::MIN_GENERATIONS..) = (ring::vectors(grid, &self.kernel), most) {
            run.poll()?;
            let generations = most.min(1 << 14);
            present.live = (0..present.patches.count()).collect();
            ring::advance(&mut present.raster, &self.kernel, vectors, generations);
            return Ok(generations);
        }
        let depth = most.min(self.deepest_halo as u64);
        let spare = lock(&self.spare).take();
        let mut next = spare.map_or_else(|| Self::spare_for(present), Ok)?;
        self.pass(present, &mut next, depth as usize, run)?;
        self.spare = Mutex::new(Some(mem::replace(present, next)));
        Ok(depth)
    }

    fn spare_for(present: &PatchedRaster) -> Result<PatchedRaster> {
        let spare = PatchedRaster::new(present.raster.grid, present.patches)?;
        if present.live.len() > present.patches.count() / 2 {
            memory::prefer_huge_pages(&spare.raster.words);
        }
        Ok(spare)
    }

    /// A deep halo must evolve as the cells that it copies do. That fails around the singular corners of a
    /// cross-surface or sphere, and for a rule that is another when seen in a mirror.
    fn deepest_halo(rule: LifeLike, grid: Grid) -> usize {
        // The cells of a block that change places with their opposites, and how far apart they are.
        let is_symmetric = |(first, apart): (usize, usize)| {
            let mirrored = |block: usize| {
                block & !(first | first << apart) | (block & first) << apart | block >> apart & first
            };
            (0..512).all(|block| rule.next(block) == rule.next(mirrored(block)))
        };
        match grid.topology {
            Topology::Cross | Topology::Sphere => 1,
            Topology::Klein { .. } if ![(0o111, 2), (0o007, 6)].into_iter().all(is_symmetric) => 1,
            _ => MAX_DEPTH.min(grid.width.min(grid.height) as usize),
        }
    }

    /// The patches that life can reach, and those where `next` has old cells to clear.
    fn visits(&self, present: &PatchedRaster, next: &PatchedRaster, depth: usize) -> Result<Vec<Visit>> {
        let patches = if self.rule.has_b0() || present.live.len() > present.patches.count() / 2 {
            memory::collected(0..present.patches.count())?
        } else {
            let mut found = memory::copied(&next.live)?;
            present.live.iter().try_for_each(|&patch| present.patches.around(patch, depth, &mut found))?;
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

    fn pass(
        &mut self,
        present: &PatchedRaster,
        next: &mut PatchedRaster,
        depth: usize,
        run: &mut Run,
    ) -> Result<()> {
        let (patches, stride) = (present.patches, present.raster.stride);
        let mut visits = self.visits(present, next, depth)?;
        let threads = self.settings.threads_for(present.live.len() * depth / WORK_FOR_A_THREAD);
        while self.buffers.len() < threads {
            self.buffers.push(PatchBuffers::new(&patches)?);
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
        let pass = Pass { source: &present.raster, kernel: &self.kernel, depth, has_b0: self.rule.has_b0() };
        run.pool.for_each(
            bands,
            &mut self.buffers[..threads],
            &mut || run.poll(),
            |buffers, (band, visits)| {
                for Visit { patch, is_live } in visits {
                    *is_live =
                        buffers.advance(&pass, patches.words(*patch), patches.rows(*patch), band, *is_live);
                }
            },
        )?;
        next.live = memory::collected(visits.iter().filter(|visit| visit.is_live).map(|visit| visit.patch))?;
        Ok(())
    }
}
