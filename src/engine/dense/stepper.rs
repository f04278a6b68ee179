//! Computing every generation of a bounded board, a pass of several at a time.

use std::mem;
use std::sync::Mutex;

use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};
use parlor_kernel::Kernel;
use parlor_pattern::rule::LifeLike;
use parlor_pattern::{Grid, Topology};

use super::patched_raster::PatchedRaster;
use super::patches::{MAX_DEPTH, Patches};
use super::raster::Raster;
use super::ring;
use super::strips::Buffer;
use super::visit::{self, Pass, Visit};
use crate::{Run, Settings};

/// A thread that is awake repays a pass once it has about this many bytes of cells to advance by one generation.
const WORK_FOR_A_THREAD: usize = 4 << 20;

/// Copying a patch out and back takes about as long as this many generations.
const COPYING: usize = 3;

fn useful_threads(bytes: usize, depth: usize) -> usize {
    bytes.saturating_mul(depth + COPYING) / WORK_FOR_A_THREAD
}

pub struct Stepper {
    kernel: Kernel,
    rule: LifeLike,
    deepest_halo: usize,
    settings: Settings,
    /// One for each thread.
    buffers: Vec<Buffer>,
}

impl Stepper {
    pub fn new(rule: LifeLike, grid: Grid, settings: Settings) -> Self {
        let (kernel, deepest_halo) = (Kernel::new(rule, settings.simd), Self::deepest_halo(rule, grid));
        Self { kernel, rule, deepest_halo, settings, buffers: Vec::new() }
    }

    /// For the threads that a full board would repay, and that there is room for.
    pub fn patches_for(grid: Grid, settings: Settings) -> Patches {
        let coarse = Patches::new(grid, 1);
        let saturated = |bytes: u128| usize::try_from(bytes).unwrap_or(usize::MAX);
        let wanted = settings.threads_for(useful_threads(saturated(Raster::bytes_for(grid)), MAX_DEPTH));
        let spare = settings.budget.less(saturated(Self::bytes_for(coarse)));
        Patches::new(grid, spare.threads(wanted, Buffer::bytes_for(coarse.largest().1)))
    }

    /// The board, and the most that the saved halos take.
    pub fn bytes_for(patches: Patches) -> u128 {
        let halo_words = visit::halo_words(patches.grid(), &patches, MAX_DEPTH);
        Raster::bytes_for(patches.grid()) + patches.wide_count() * 8 * halo_words as u128
    }

    /// Advances by at least one generation and at most `most`, and returns how many. It takes them from `run`.
    pub fn advance(&mut self, present: &mut PatchedRaster, most: u64, run: &mut Run) -> Result<u64> {
        let grid = present.raster.grid;
        if let (Some(vectors), ring::MIN_GENERATIONS..) = (ring::vectors(grid, &self.kernel), most) {
            run.poll()?;
            let generations = most.min(1 << 14);
            present.live = (0..present.patches.count()).collect();
            ring::advance(&mut present.raster, &self.kernel, vectors, generations);
            run.left -= generations;
            return Ok(generations);
        }
        let depth = most.min(self.deepest_halo as u64);
        self.pass(present, depth as usize, run)?;
        Ok(depth)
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

    /// The patches that life can reach, in order.
    fn reached(&self, present: &PatchedRaster, depth: usize) -> Result<Vec<usize>> {
        if self.rule.has_b0() || present.live.len() > present.patches.count() / 2 {
            return memory::collected(0..present.patches.count());
        }
        let mut found = Vec::new();
        present.live.iter().try_for_each(|&patch| present.patches.around(patch, depth, &mut found))?;
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// Makes a buffer for each thread that the pass would repay, as far as memory allows, and returns how many.
    fn prepare_threads(&mut self, present: &PatchedRaster, depth: usize) -> Result<usize> {
        let useful = useful_threads(present.live_bytes(), depth);
        let wanted = self.settings.threads_for(useful.min(present.live.len()));
        let rows = present.patches.largest().1 + 2 * self.deepest_halo;
        let spare = self.settings.budget.less(Self::bytes_for(present.patches) as usize);
        let threads = spare.threads(wanted, Buffer::bytes_for(rows));
        while self.buffers.len() < threads {
            match Buffer::new(rows) {
                Ok(buffer) => self.buffers.try_push(buffer)?,
                Err(error) if self.buffers.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(threads.min(self.buffers.len()))
    }

    /// Whatever can fail comes before the first patch changes. From then on, a cancelled pass is still finished.
    fn pass(&mut self, present: &mut PatchedRaster, depth: usize, run: &mut Run) -> Result<()> {
        let (grid, patches) = (present.raster.grid, present.patches);
        let mut reached = self.reached(present, depth)?;
        let halo_words = visit::halo_words(grid, &patches, depth);
        let mut halos = memory::zeroed(reached.len() * halo_words)?;
        let threads = self.prepare_threads(present, depth)?;
        run.keep_awake(threads);
        let buffers = &mut self.buffers[..threads];
        let pass = Pass { grid, patches, kernel: &self.kernel, depth, has_b0: self.rule.has_b0() };

        let is_live = |patch: usize| present.live.binary_search(&patch).is_ok();
        let mut visits =
            memory::collected(reached.iter().map(|&patch| Visit { patch, is_live: is_live(patch) }))?;
        let to_save = visits.iter().zip(halos.chunks_exact_mut(halo_words));
        run.pool.for_each(to_save, buffers, &mut || run.poll(), |_, (visit, halo)| {
            pass.save_halo(&present.raster, visit.patch, halo);
        })?;

        let (stride, mut rest, mut rest_starts) = (present.raster.stride, &mut present.raster.words[..], 0);
        let bands =
            memory::collected(reached.chunk_by(|&a, &b| patches.band(a) == patches.band(b)).map(|band| {
                let rows = patches.rows(band[0]);
                let (cells, after) = mem::take(&mut rest)[(rows.start - rest_starts) * stride..]
                    .split_at_mut(rows.len() * stride);
                rest = after;
                rest_starts = rows.end;
                (patches.band(band[0]), Mutex::new(cells))
            }))?;
        let (pool, mut outcome) = (run.pool, Ok(()));
        let mut poll = || {
            if outcome.is_ok() {
                outcome = run.poll();
            }
            Ok(())
        };
        // In reading order, threads' shares lie in different bands, and they seldom wait for one.
        let to_advance = visits.iter_mut().zip(halos.chunks_exact(halo_words));
        pool.for_each(to_advance, buffers, &mut poll, |buffer, (visit, halo)| {
            let band = bands.partition_point(|band| band.0 < patches.band(visit.patch));
            pass.advance(visit, halo, &bands[band].1, buffer);
        })?;

        reached.clear();
        reached.extend(visits.iter().filter(|visit| visit.is_live).map(|visit| visit.patch));
        present.live = reached;
        run.left -= depth as u64;
        outcome
    }
}
