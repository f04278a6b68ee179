//! The engine for rules of many states or a longer range, on any board: tiles of bit planes, computed only near changes.
//!
//! A tile is 64 rows high, and as much narrower than 64 cells as leaves room for a halo. A step copies each awake tile and
//! its halo to a window, advances that by as many generations as the halo lasts, and takes the middle back once all are
//! known. Only the copying and the waking know the topology.
//!
//! A tile is woken by a change within its halo. If there was none, another step of the same length would leave it as it
//! is, and so it sleeps. That goes for blinkers too, and all else whose period divides the step. So a step that is not a
//! multiple of the last one first wakes everything.

mod cells;
mod map;
mod visit;

use std::mem;

use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result};
use parlor_kernel::{ByteKernel, PlaneKernel, TILE_ROWS, WindowBatch};
use parlor_pattern::{Board, Bounds, Bytemap, Canvas, Cells, Grid, Soup};

use self::map::{PlaneMap, TileSet, empty_planes};
use self::visit::{PlaneStep, PlaneVisit, PlaneWorker};
use crate::auto::Tiled;
use crate::cycles::{self, Periodic};
use crate::tile_grid::is_twisted;
use crate::{Engine, EngineChoice, Run, Settings};

/// A wider halo takes more of a window than it saves in copying.
const BEST_HALO: usize = 8;

/// Work is counted in generations of one plane of a tile. This much takes a hundred microseconds or so.
const MUCH_WORK: usize = 1 << 13;

/// It repays a thread that is awake.
const WORK_FOR_A_THREAD: usize = MUCH_WORK / 4;

/// What a thread takes at a time. It is a multiple of any batch.
const VISITS_IN_A_TASK: usize = 32;

pub struct BitPlanes {
    map: PlaneMap,
    kernel: PlaneKernel,
    /// Whether empty space comes alive, so that all of the board is there.
    has_b0: bool,
    skips_cycles: bool,
    /// The generations after which the tiles that sleep are known to be as they are.
    last_step: usize,
    /// Their planes are kept from step to step.
    visits: Vec<PlaneVisit>,
    /// One for each thread.
    workers: Vec<PlaneWorker>,
    is_using_threads: bool,
    /// The number of tiles at which to sweep.
    sweep_at: usize,
}

/// The most generations in a step. A deep halo must evolve as the cells that it copies do, which it may not across a
/// twisted edge, and one that is wider than the board is not worth copying.
fn longest_step(board: Option<Grid>, range: usize) -> usize {
    let halo = match board {
        Some(board) if is_twisted(&board) => 0,
        Some(Grid { width, height, .. }) => width.min(height).min(BEST_HALO as i64) as usize,
        None => BEST_HALO,
    };
    1 << (halo / range).max(1).ilog2()
}

impl BitPlanes {
    /// With no cells yet.
    pub fn on(board: Board, kernel: PlaneKernel, has_b0: bool, settings: Settings) -> Result<Self> {
        let halo = longest_step(board.extent(), kernel.range()) * kernel.range();
        Ok(Self {
            map: PlaneMap::new(board.extent(), halo, kernel.planes(), settings.budget)?,
            kernel,
            has_b0,
            skips_cycles: settings.engine == EngineChoice::Auto,
            last_step: 1,
            visits: Vec::new(),
            workers: Vec::new(),
            is_using_threads: false,
            sweep_at: 0,
        })
    }

    /// Takes the cells that `add` puts in an empty map.
    fn load(&mut self, add: impl FnOnce(&mut PlaneMap) -> Result<()>) -> Result<()> {
        self.visits = Vec::new();
        self.map.results = 0;
        let mut map =
            PlaneMap::new(self.map.grid.board, self.map.halo, self.kernel.planes(), self.map.budget)?;
        if let Some(board) = map.grid.whole().filter(|_| self.has_b0) {
            map.grid.check_room_for(board, map.tile_bytes(), map.budget)?;
        }
        add(&mut map)?;
        Self::wake_all(&mut map, self.has_b0)?;
        self.map = map;
        self.last_step = 1;
        Ok(())
    }

    fn wake_all(map: &mut PlaneMap, has_b0: bool) -> Result<()> {
        match map.grid.whole() {
            Some(board) if has_b0 => map.wake_around(board),
            _ => map.wake_all(),
        }
    }

    /// Makes the first visits those of the awake tiles, and returns how many they are.
    fn plan_visits(&mut self) -> Result<usize> {
        let count = self.map.awake.len();
        let is_crowded = self.map.check_room(count).is_err();
        self.visits.truncate(if is_crowded { count } else { 2 * count });
        self.map.results = self.visits.len();
        if self.map.tiles.len() >= self.sweep_at || is_crowded {
            self.map.sweep();
            self.sweep_at = self.map.tiles.len() * 3 / 2 + 16;
        }
        self.map.check_room(count.saturating_sub(self.visits.len()))?;
        while self.visits.len() < count {
            self.visits.try_push(PlaneVisit {
                tile: 0,
                next: empty_planes(self.kernel.planes())?,
                untold: 0,
            })?;
            self.map.results += 1;
        }
        self.visits.iter_mut().zip(self.map.awake.iter()).for_each(|(visit, tile)| visit.tile = tile);
        Ok(count)
    }

    /// Returns the work done. A failure leaves the cells as they were.
    fn step_once(&mut self, generations: usize, run: &mut Run) -> Result<usize> {
        let count = self.plan_visits()?;
        let work = count * (generations + 2) * (self.kernel.planes() + self.kernel.range());
        let useful = (work / WORK_FOR_A_THREAD).min(count / VISITS_IN_A_TASK);
        let threads =
            self.map.budget.less(self.map.bytes()).threads(useful.min(run.threads), WindowBatch::BYTES);
        while self.workers.len() < threads {
            self.workers.try_push(PlaneWorker {
                batch: WindowBatch::new(&self.kernel)?,
                woken: TileSet::default(),
            })?;
        }
        let workers = &mut self.workers[..threads];
        workers.iter_mut().try_for_each(|worker| worker.woken.clear(self.map.tiles.len()))?;
        self.is_using_threads = work >= 2 * MUCH_WORK;
        run.keep_awake(threads);

        let step = PlaneStep {
            map: &self.map,
            kernel: &self.kernel,
            generations,
            is_odd: run.is_at_odd_generation(),
        };
        let (visits, pool) = (&mut self.visits[..count], run.pool);
        let mut poll = || if work > 64 * MUCH_WORK { run.poll() } else { Ok(()) };
        pool.for_each(visits.chunks_mut(VISITS_IN_A_TASK), workers, &mut poll, |worker, visits| {
            step.compute(visits, worker)
        })?;

        let untold = visits.iter().filter(|visit| visit.untold != 0).map(|visit| (visit.tile, visit.untold));
        self.map.wake_only(workers.iter().map(|worker| &worker.woken), untold)?;
        for visit in visits {
            mem::swap(&mut self.map.tiles[visit.tile as usize].planes, &mut visit.next);
        }
        self.last_step = generations;
        Ok(work)
    }
}

impl Periodic for BitPlanes {
    fn compute(&mut self, generations: u64, run: &mut Run) -> Result<()> {
        let (mut wanted, mut work) = (generations, 0);
        while wanted.min(run.left_or_max()) > 0 {
            let generations =
                wanted.min(run.left_or_max()).min((self.map.halo / self.kernel.range()) as u64) as usize;
            if !generations.is_multiple_of(self.last_step)
                || self.kernel.alternates() && self.last_step % 2 == 1
            {
                Self::wake_all(&mut self.map, self.has_b0)?;
                self.last_step = 1;
            }
            if self.map.awake.len() == 0 {
                run.left %= self.last_step;
                continue;
            }
            work += self.step_once(generations, run)? + 64;
            wanted -= generations as u64;
            run.left -= generations;
            if work >= MUCH_WORK && !run.is_done() {
                work = 0;
                run.poll()?;
                if run.is_late() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn fingerprint(&self) -> u64 {
        self.map.fingerprint()
    }
}

impl Engine for BitPlanes {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        if self.skips_cycles {
            cycles::skip(self, run)?;
        }
        self.compute(u64::MAX, run)
    }

    fn population(&self) -> Result<BigUint> {
        Ok(self.map.population().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        Ok(self.map.bounds().map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.map.get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state { Ok(()) } else { self.map.set(x, y, state) }
    }

    fn cells(&self) -> Result<Cells> {
        self.map.cells()
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        let budget = self.map.budget;
        self.load(|map| match cells.has_states() {
            true => map.add_bytemap(&cells.into_bytemap(budget)?),
            false => map.add_bitmap(&cells.into_bitmap(budget)?),
        })
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.map.draw(canvas);
        Ok(())
    }

    fn randomize(&mut self, soup: Soup) -> Result<()> {
        let area = self.map.grid.soup_area();
        self.map.grid.check_room_for(area, self.map.tile_bytes(), self.map.budget)?;
        self.replace(Cells::Flat(soup.over(area)?))
    }
}

/// On the plane, for the rules that HashLife can run too, and so can skip their cycles.
impl Tiled for BitPlanes {
    type Kernel = ByteKernel;

    fn new(cells: &Bytemap, kernel: ByteKernel, settings: Settings) -> Result<Self> {
        let kernel = PlaneKernel::new(&kernel.rule(), true, settings.simd)
            .expect("it is given only rules that suit it");
        let mut planes = Self { skips_cycles: false, ..Self::on(Board::Plane, kernel, false, settings)? };
        planes.load(|map| map.add_bytemap(cells))?;
        Ok(planes)
    }

    /// A leaf of many states has 16 cells, and most of a tile's are empty.
    fn size(&self) -> usize {
        self.map.tiles.len() * self.map.grid.width * TILE_ROWS / 64
    }

    fn bytes(&self) -> usize {
        self.map.bytes()
    }

    fn is_using_threads(&self) -> bool {
        self.is_using_threads
    }

    fn set_budget(&mut self, budget: Budget) {
        self.map.budget = budget;
    }
}
