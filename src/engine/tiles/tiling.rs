//! Cells on tiles, and one step of them.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Kind, Result, Task, lock, memory};
use parlor_kernel::Kernel;
use parlor_pattern::{Area, Bitmap, Block, Canvas};

use super::check_reach;
use super::map::{self, LinkedTiles, Place};
use super::step::{TileRange, TileStep, TileWorker};
use super::tile::{self, EMPTY, HEIGHT, MARGIN, Tile, WIDTH};
use crate::Run;

/// They take ten microseconds or more, which repays handing them to a thread that is awake.
const TILES_FOR_A_THREAD: usize = 512;

/// A step of so many is long enough to poll in, and to keep several threads busy.
const MANY_TILES: usize = 8192;

pub struct TiledCells {
    pub map: LinkedTiles,
    phase: usize,
    /// The generations in the last step from each phase, or 0. Sleep holds only while they stay the same.
    last_step: [u32; 2],
    /// Each phase's population, while steps keep it up.
    populations: Option<[u64; 2]>,
    workers: Vec<TileWorker>,
    /// How many the last step used.
    pub threads: usize,
    /// Where several workers put together the tiles that they have woken. It is clear between steps.
    woken: Vec<AtomicU64>,
    /// About how many tiles are awake.
    load: usize,
    /// The number of tiles at which to sweep.
    sweep_at: usize,
    pub kernel: Kernel,
}

impl TiledCells {
    pub fn new(cells: &Bitmap, kernel: Kernel, budget: Budget) -> Result<Self> {
        let mut map = LinkedTiles::new(budget)?;
        cells.for_each_block::<WIDTH, HEIGHT>((0, 0), |Block { x, y, content }| {
            let (left, top) = map::corner((x, y), 0);
            check_reach(left, top)?;
            let tile = map.add((x, y))?;
            map.tiles[0][tile as usize][..HEIGHT].copy_from_slice(&content);
            Ok(())
        })?;
        Ok(Self {
            sweep_at: next_sweep(&map),
            map,
            phase: 0,
            last_step: [0; 2],
            populations: None,
            workers: Vec::new(),
            threads: 1,
            woken: Vec::new(),
            load: 0,
            kernel,
        })
    }

    pub fn sweep(&mut self) -> Result<()> {
        self.map.sweep()?;
        self.sweep_at = next_sweep(&self.map);
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.load >= MANY_TILES
    }

    /// Drops an island's cells. No other cells may be near enough to touch them.
    pub fn remove(&mut self, island: &[u32]) {
        island.iter().for_each(|&tile| self.map.clear(tile));
        self.populations = None;
    }

    /// Toggles all the cells, or on failure none.
    pub fn toggle(&mut self, cells: impl Iterator<Item = (i64, i64)> + Clone) -> Result<()> {
        for (x, y) in cells.clone() {
            self.map.find_or_add(self.locate(x, y).0)?;
        }
        for (x, y) in cells {
            let (place, column, row) = self.locate(x, y);
            let tile = self.map.find(place);
            tile::toggle(&mut self.map.tiles[self.phase][tile as usize], self.phase, column, row);
        }
        self.last_step = [0; 2];
        self.populations = None;
        Ok(())
    }

    /// Whether any two full steps would change nothing, if the last computed no tile.
    pub fn has_taken_full_steps(&self) -> bool {
        self.last_step == [MARGIN; 2]
    }

    /// Advances at most `MARGIN` generations, and returns how many tiles it computed. A failure leaves the cells
    /// as they were. `is_counting` keeps up the population, for a caller who may well ask after each step.
    pub fn step(&mut self, generations: u32, is_counting: bool, run: &mut Run) -> Result<usize> {
        match self.try_step(generations, is_counting, run) {
            Err(error) if error.kind == Kind::Memory => {
                // Only the tiles with live cells are needed to start again.
                self.map.awake.fill(0);
                self.map.tiles[1 - self.phase].fill(EMPTY);
                self.sweep()?;
                self.try_step(generations, is_counting, run)
            }
            outcome => outcome,
        }
    }

    #[inline]
    fn try_step(&mut self, generations: u32, is_counting: bool, run: &mut Run) -> Result<usize> {
        let last_step = mem::take(&mut self.last_step);
        let populations = self.populations.take();
        let next = 1 - self.phase;
        if self.map.len() >= self.sweep_at {
            self.sweep()?;
        }
        if last_step[self.phase] != generations {
            self.wake_all()?;
        }
        let mut populations =
            is_counting.then(|| populations.unwrap_or_else(|| [0, 1].map(|phase| self.population_in(phase))));
        // A failure drops the workers, with what they had found.
        let mut workers = mem::take(&mut self.workers);
        let threads = self.threads_within(run.threads);
        self.threads = threads;
        (workers.len()..threads).try_for_each(|_| workers.try_push(TileWorker::new()))?;
        self.compute(&mut workers[..threads], generations, is_counting, run)?;
        self.load = 0;
        for worker in &mut workers[..threads] {
            for (tile, readers) in worker.lacking.drain(..) {
                self.map.add_readers(tile, next, readers)?;
            }
            populations
                .iter_mut()
                .for_each(|known| known[next] = known[next].wrapping_add_signed(worker.growth));
            self.load += worker.computed;
        }
        self.last_step = last_step;
        self.populations = populations;
        self.workers = workers;
        self.last_step[self.phase] = generations;
        self.phase = next;
        Ok(self.load)
    }

    /// As many as the awake tiles repay, and as there is memory for.
    #[inline]
    fn threads_within(&self, limit: usize) -> usize {
        match limit.min(self.load / TILES_FOR_A_THREAD) {
            0 | 1 => 1,
            wanted => self
                .map
                .budget
                .less(self.map.bytes())
                .threads(wanted, size_of::<TileWorker>() + self.map.len() / 8),
        }
    }

    /// Wakes every tile, and makes those that live cells can reach.
    fn wake_all(&mut self) -> Result<()> {
        for tile in 1..self.map.len() as u32 {
            let readers = tile::readers(&self.map.tiles[self.phase][tile as usize], self.phase);
            self.map.add_readers(tile, self.phase, readers)?;
            self.map.awake[tile as usize / 64] |= 1 << (tile % 64);
        }
        self.load = self.map.len();
        Ok(())
    }

    /// Computes the tiles that are awake, and leaves awake those that have new input.
    #[inline]
    fn compute(
        &mut self,
        workers: &mut [TileWorker],
        generations: u32,
        is_counting: bool,
        run: &mut Run,
    ) -> Result<()> {
        workers.iter_mut().try_for_each(|worker| worker.prepare(self.map.len()))?;
        let is_busy = self.is_busy();
        let Self { phase, ref kernel, load, .. } = *self;
        let links = &self.map.links[..];
        let [from, to] = self.map.tiles.get_disjoint_mut([phase, 1 - phase]).expect("there are two phases");
        let from = &from[..];
        let all = TileRange { first: 0, awake: &mut self.map.awake, to };
        let work = |worker: &mut TileWorker, range: TileRange| match phase {
            0 => kernel.run(TileStep::<0> { range, links, from, generations, is_counting, worker }),
            _ => kernel.run(TileStep::<1> { range, links, from, generations, is_counting, worker }),
        };
        let work: &Work = &work;
        if let ([worker], false) = (&mut *workers, is_busy) {
            work(worker, all);
            mem::swap(&mut self.map.awake, &mut worker.woken);
            return Ok(());
        }
        // A failure drops it, with what had been found.
        let mut woken = mem::take(&mut self.woken);
        memory::make_room_for(&mut woken, all.awake.len())?;
        woken.resize_with(all.awake.len(), AtomicU64::default);
        share_out(all, load, workers, &woken, run, work)?;
        self.map
            .awake
            .iter_mut()
            .zip(&mut woken)
            .for_each(|(word, woken)| *word = mem::take(woken.get_mut()));
        self.woken = woken;
        Ok(())
    }

    /// The tile of a cell that is within reach, and its column and row there.
    fn locate(&self, x: i64, y: i64) -> (Place, usize, usize) {
        let origin = map::corner((0, 0), self.phase);
        let width = WIDTH as i64;
        let height = HEIGHT as i64;
        let (x, y) = (x - origin.0, y - origin.1);
        (
            (x.div_euclid(width), y.div_euclid(height)),
            x.rem_euclid(width) as usize,
            y.rem_euclid(height) as usize,
        )
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.map.extent.is_some_and(|extent| extent.contains(x, y)) && {
            let (place, column, row) = self.locate(x, y);
            tile::row(&self.map.tiles[self.phase][self.map.find(place) as usize], self.phase, row) >> column
                & 1
                == 1
        }
    }

    /// Those of `tiles` that have live cells.
    fn occupied(&self, tiles: impl Iterator<Item = u32>) -> impl Iterator<Item = (Place, &Tile)> {
        let placed = |tile| (self.map.places[tile as usize], &self.map.tiles[self.phase][tile as usize]);
        tiles.map(placed).filter(|(_, tile)| tile::columns(*tile) != 0)
    }

    fn all(&self) -> impl Iterator<Item = u32> {
        1..self.map.len() as u32
    }

    pub fn cells(&self) -> Result<Bitmap> {
        self.cells_of(self.all())
    }

    pub fn cells_of(&self, tiles: impl Iterator<Item = u32>) -> Result<Bitmap> {
        let blocks =
            memory::collected(self.occupied(tiles).map(|((x, y), content)| Block { x, y, content }))?;
        let origin = map::corner((0, 0), self.phase);
        Bitmap::from_blocks((WIDTH, HEIGHT), origin, blocks, |tile, row| tile::row(tile, self.phase, row))
    }

    pub fn population(&self) -> u64 {
        self.populations.map_or_else(|| self.population_in(self.phase), |known| known[self.phase])
    }

    fn population_in(&self, phase: usize) -> u64 {
        self.map.tiles[phase].iter().map(|tile| u64::from(tile::population(tile))).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        let of_tile = |(place, tile): (Place, &Tile)| {
            let (x, y) = map::corner(place, self.phase);
            let rows = tile::rows(tile, self.phase);
            let columns = tile::columns(&rows);
            let at_row = |row: usize| Area::of_word(x, y + row as i64, columns.into());
            let is_live = |row: &u32| *row != 0;
            Some(at_row(rows.iter().position(is_live)?).union(at_row(rows.iter().rposition(is_live)?)))
        };
        map::extent(self.occupied(self.all()).filter_map(of_tile))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.visible();
        for (&place, tile) in self.map.places.iter().zip(self.map.tiles[self.phase].iter()) {
            let (x, y) = map::corner(place, self.phase);
            if x < area.right()
                && y < area.bottom()
                && x + WIDTH as i64 > area.x
                && y + HEIGHT as i64 > area.y
            {
                canvas.add_block(x, y, &tile::rows(tile, self.phase));
            }
        }
    }
}

type Work<'a> = dyn Fn(&mut TileWorker, TileRange) + Sync + 'a;

/// Does the `work` on `all` the tiles, of which about `load` are awake, and marks those that it wakes in `woken`.
///
/// Each worker starts on an even share. That is much the same from step to step, and so is in its core's cache. It then
/// helps with the others' shares, so a thread that is slow or never starts holds nothing up.
fn share_out(
    mut all: TileRange,
    load: usize,
    workers: &mut [TileWorker],
    woken: &[AtomicU64],
    run: &mut Run,
    work: &Work,
) -> Result<()> {
    let threads = workers.len();
    let mut shares: Vec<_> =
        (1..threads).map(|_| Mutex::new(all.split_off(load / threads).unwrap_or_default())).collect();
    shares.push(Mutex::new(all));
    let at_once = (load / threads / 8).clamp(64, 1024);
    let is_cancelled = AtomicBool::new(false);
    let take_part = |own: usize, worker: &mut TileWorker, poll: &mut dyn FnMut() -> Result<()>| {
        for share in shares[own..].iter().chain(&shares[..own]) {
            let next = || lock(share).split_off(at_once).filter(|_| !is_cancelled.load(Relaxed));
            while let Some(range) = next() {
                work(worker, range);
                poll().inspect_err(|_| is_cancelled.store(true, Relaxed))?;
            }
        }
        for (all, own) in woken.iter().zip(&mut worker.woken).filter(|(_, own)| **own != 0) {
            all.fetch_or(mem::take(own), Relaxed);
        }
        Ok(())
    };
    let take_part = &take_part;
    let (own, others) = workers.split_first_mut().expect("there is a thread");
    let mut tasks: Vec<_> = (1..)
        .zip(others)
        .map(|(index, worker)| move || _ = take_part(index, worker, &mut || Ok(())))
        .collect();
    let pool = run.pool;
    run.keep_awake(threads);
    let mut poll = || if load < MANY_TILES { Ok(()) } else { run.poll() };
    pool.beside(tasks.iter_mut().map(|task| task as Task), || take_part(0, own, &mut poll))
}

fn next_sweep(map: &LinkedTiles) -> usize {
    map.len() + map.len() / 2 + 256
}
