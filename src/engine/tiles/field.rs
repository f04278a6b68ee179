//! Cells on tiles, and one step of them.

use std::{iter, mem};

use parlor_base::memory::TryPush;
use parlor_base::{Kind, Result, memory};
use parlor_kernel::Kernel;
use parlor_pattern::{Area, Bitmap, Block, Canvas};

use super::check_reach;
use super::map::{self, Place, TileMap};
use super::step::{Step, Stretch, Worker};
use super::tile::{self, EMPTY, HEIGHT, MARGIN, Tile, WIDTH};
use crate::{Run, Settings};

/// They take a hundred microseconds or more, which repays waking it.
const TILES_FOR_A_THREAD: usize = 1 << 12;

pub struct Field {
    pub map: TileMap,
    phase: usize,
    /// The generations in the last step from each phase, or 0. Sleep holds only while they stay the same.
    last_step: [u32; 2],
    /// Each phase's population, while steps keep it up.
    populations: Option<[u64; 2]>,
    workers: Vec<Worker>,
    /// About how many tiles are awake.
    load: usize,
    /// The number of tiles at which to sweep.
    sweep_at: usize,
    pub kernel: Kernel,
    pub settings: Settings,
}

impl Field {
    pub fn new(cells: &Bitmap, kernel: Kernel, settings: Settings) -> Result<Self> {
        let mut map = TileMap::new(settings.budget);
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
            load: 0,
            kernel,
            settings,
        })
    }

    pub fn sweep(&mut self) -> Result<()> {
        self.map.sweep()?;
        self.sweep_at = next_sweep(&self.map);
        Ok(())
    }

    pub fn is_using_threads(&self) -> bool {
        self.load >= 2 * TILES_FOR_A_THREAD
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
        (self.last_step, self.populations) = ([0; 2], None);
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
        let (last_step, populations) = (mem::take(&mut self.last_step), self.populations.take());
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
        let threads = self.settings.threads_for(self.load / TILES_FOR_A_THREAD);
        (workers.len()..threads).try_for_each(|_| workers.try_push(Worker::new()))?;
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
        (self.last_step, self.populations, self.workers) = (last_step, populations, workers);
        (self.last_step[self.phase], self.phase) = (generations, next);
        Ok(self.load)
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
        workers: &mut [Worker],
        generations: u32,
        is_counting: bool,
        run: &mut Run,
    ) -> Result<()> {
        workers.iter_mut().try_for_each(|worker| worker.prepare(self.map.len()))?;
        let (phase, kernel, links) = (self.phase, &self.kernel, &self.map.links[..]);
        let [from, to] = self.map.tiles.get_disjoint_mut([phase, 1 - phase]).expect("there are two phases");
        let (from, mut all) = (&from[..], Stretch { first: 0, awake: &mut self.map.awake, to });
        let work = |worker: &mut Worker, stretch: Stretch| match phase {
            0 => kernel.run(Step::<0> { stretch, links, from, generations, is_counting, worker }),
            _ => kernel.run(Step::<1> { stretch, links, from, generations, is_counting, worker }),
        };
        match workers {
            [worker] if self.load < 2 * TILES_FOR_A_THREAD => work(worker, all),
            _ => {
                let stretches = iter::from_fn(|| all.split_off(TILES_FOR_A_THREAD / 4));
                run.pool.for_each(stretches, workers, &mut || run.poll(), work)?;
            }
        }
        mem::swap(&mut self.map.awake, &mut workers[0].woken);
        for worker in &mut workers[1..] {
            self.map
                .awake
                .iter_mut()
                .zip(&mut worker.woken)
                .for_each(|(word, woken)| *word |= mem::take(woken));
        }
        Ok(())
    }

    /// The tile of a cell that is within reach, and its column and row there.
    fn locate(&self, x: i64, y: i64) -> (Place, usize, usize) {
        let (origin, width, height) = (map::corner((0, 0), self.phase), WIDTH as i64, HEIGHT as i64);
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
            let ((x, y), rows) = (map::corner(place, self.phase), tile::rows(tile, self.phase));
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

fn next_sweep(map: &TileMap) -> usize {
    map.len() + map.len() / 2 + 256
}
