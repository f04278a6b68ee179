//! The engine for rule tables, weights and great ranges, on any board: tiles of a byte to a cell, computed only near
//! the last changes.
//!
//! Each tile has one awake rectangle, around its cells that can see a change. A step copies each such rectangle
//! with its halo, computes it, and writes the changes back once all are known. Only the copying and the waking
//! know the topology.

mod map;
mod visit;

use std::mem;

use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result, memory};
use parlor_kernel::ByteKernel;
use parlor_pattern::{Area, Board, Bounds, Bytemap, Canvas, Cells, Soup};
use rustc_hash::FxHashMap;

use self::map::{ByteTileMap, is_occupied};
use self::visit::{Buffers, ByteVisit};
use super::auto::Tiled;
use super::cycles::{self, Periodic};
use super::tile_grid::Place;
use super::tiles::check_reach;
use super::{Engine, EngineChoice, Run, Settings};

/// A hundred microseconds or so, on a vector kernel.
const CELLS_FOR_A_THREAD: usize = 1 << 18;

type Awake = FxHashMap<Place, Area>;

pub struct ByteTiles {
    map: ByteTileMap,
    awake: Awake,
    kernel: ByteKernel,
    /// Whether empty space comes alive, so that all of the board starts awake.
    has_b0: bool,
    skips_cycles: bool,
    /// Their buffers are kept from step to step.
    visits: Vec<ByteVisit>,
    threads: Vec<Buffers>,
    is_using_threads: bool,
    /// The number of tiles at which to sweep.
    sweep_at: usize,
    settings: Settings,
}

impl ByteTiles {
    /// With no cells yet.
    pub fn on(board: Board, kernel: ByteKernel, has_b0: bool, settings: Settings) -> Self {
        let grid = board.extent();
        Self {
            map: ByteTileMap::new(grid, &kernel),
            awake: Awake::default(),
            // On the plane, that is left to HashLife if the rule allows.
            skips_cycles: settings.engine == EngineChoice::Auto
                && (grid.is_some() || matches!(kernel, ByteKernel::LargerThanLife(..))),
            kernel,
            has_b0,
            visits: Vec::new(),
            threads: Vec::new(),
            is_using_threads: false,
            sweep_at: 0,
            settings,
        }
    }

    /// The memory for so many tiles and visits, and for one thread's buffers.
    fn bytes_for(&self, tiles: u128) -> u128 {
        const FOR_THE_INDEX: usize = 128;
        tiles * (self.map.tile_bytes() + FOR_THE_INDEX) as u128 + self.thread_bytes() as u128
    }

    fn thread_bytes(&self) -> usize {
        let halo = 2 * self.kernel.range();
        (self.map.grid.width + halo) * (self.map.grid.height + halo) * (1 + self.kernel.scratch_per_cell())
    }

    fn check_room(&self, tiles: usize) -> Result<()> {
        let budget = self.settings.budget;
        if self.bytes_for(tiles as u128) > budget.bytes() as u128 {
            Err(budget.exceeded("the pattern"))
        } else {
            Ok(())
        }
    }

    /// Fails at once unless every tile of `area` could be awake.
    fn check_room_for(&self, area: Area) -> Result<()> {
        self.map.grid.check_room_for(
            area,
            self.map.tile_bytes(),
            self.settings.budget.less(self.thread_bytes()),
        )
    }

    fn load(&mut self, cells: &Bytemap) -> Result<()> {
        let mut map = ByteTileMap { tiles: FxHashMap::default(), ..self.map };
        let mut awake = Awake::default();
        if let Some(board) = map.grid.whole().filter(|_| self.has_b0) {
            self.check_room_for(board)?;
            self.wake(&mut awake, board)?;
        }
        let mut occupied = Awake::default();
        for (x, y, mut states) in cells.spans() {
            check_reach(x, y)?;
            let (mut x, y) = (x - map.grid.origin.0, y - map.grid.origin.1);
            while !states.is_empty() {
                let (place, at) = map.locate(x, y);
                let (inside, rest) = states.split_at(states.len().min(map.grid.width - at % map.grid.width));
                self.check_room(map.tiles.len() + 1)?;
                map.tile_mut(place)?[at..][..inside.len()].copy_from_slice(inside);
                add(&mut occupied, place, Area { x, y, width: inside.len() as i64, height: 1 })?;
                x += inside.len() as i64;
                states = rest;
            }
        }
        occupied.into_values().try_for_each(|area| self.wake(&mut awake, area))?;
        self.map = map;
        self.awake = awake;
        Ok(())
    }

    /// Adds to `awake` the cells that see any of `changed`. They are the ones that it sees.
    fn wake(&self, awake: &mut Awake, changed: Area) -> Result<()> {
        self.map.grid.around(changed, self.kernel.range(), |place, part| add(awake, place, part))
    }

    /// Makes the first visits those of the awake rectangles, and returns their cells.
    fn plan_visits(&mut self) -> Result<usize> {
        self.visits.truncate(2 * self.awake.len());
        if self.map.tiles.len() >= self.sweep_at
            || self.check_room(self.map.tiles.len() + self.visits.len()).is_err()
        {
            self.map.sweep();
            self.visits.truncate(self.awake.len());
            self.sweep_at = self.map.tiles.len() * 3 / 2 + 16;
        }
        self.check_room(self.map.tiles.len() + self.awake.len())?;
        // In reading order, a tile finds its neighbours' edges in the cache.
        let mut areas = memory::collected(&self.awake)?;
        areas.sort_unstable_by_key(|((x, y), _)| (y, x));
        for (index, (_, &area)) in areas.into_iter().enumerate() {
            if index == self.visits.len() {
                let next = memory::zeroed(self.map.tile_bytes())?;
                self.visits.try_push(ByteVisit { area, next, pitch: 0, changed: Ok(None) })?;
            }
            self.visits[index].area = area;
        }
        Ok(self.awake.values().map(|area| (area.width * area.height) as usize).sum())
    }

    /// Returns the cells that it computed. A failure leaves this generation as it was.
    fn step_once(&mut self, run: &mut Run) -> Result<usize> {
        let (cells, count, is_odd) = (self.plan_visits()?, self.awake.len(), run.is_at_odd_generation());
        let dearness = if let ByteKernel::Tree(_) = self.kernel { 16 } else { 1 };
        let useful = (cells * dearness / CELLS_FOR_A_THREAD).min(count);
        let threads =
            self.settings.budget.less(self.bytes()).threads(useful.min(run.threads), self.thread_bytes());
        self.threads.resize_with(threads.max(self.threads.len()), Buffers::default);
        self.is_using_threads = useful > 1;
        let (map, kernel, simd, pool) = (&self.map, &self.kernel, self.settings.simd, run.pool);
        let batches =
            self.visits[..count].chunks_mut((CELLS_FOR_A_THREAD / 4 / dearness / map.tile_bytes()).max(1));
        let mut poll = || if cells > CELLS_FOR_A_THREAD { run.poll() } else { Ok(()) };
        pool.for_each(batches, &mut self.threads[..threads], &mut poll, |buffers, visits| {
            visits
                .iter_mut()
                .for_each(|visit| visit.changed = visit.compute(map, kernel, simd, is_odd, buffers));
        })?;

        let mut awake = Awake::default();
        awake.try_reserve(count)?;
        for index in 0..count {
            if let Some(changed) = self.visits[index].changed.clone()? {
                self.wake(&mut awake, changed)?;
                self.check_room(self.map.tiles.len() + count)?;
                self.map.tile_mut(self.map.locate(changed.x, changed.y).0)?;
            }
        }
        for visit in &mut self.visits[..count] {
            if let Ok(Some(changed)) = visit.changed {
                let ((place, at), width) = (self.map.locate(changed.x, changed.y), self.map.grid.width);
                visit.commit(changed, self.map.tile_mut(place)?, at, width);
            }
        }
        self.awake = awake;
        Ok(cells * dearness)
    }
}

fn add(areas: &mut Awake, place: Place, area: Area) -> Result<()> {
    areas.try_reserve(1)?;
    areas.entry(place).and_modify(|known| *known = known.union(area)).or_insert(area);
    Ok(())
}

impl Periodic for ByteTiles {
    fn compute(&mut self, generations: u64, run: &mut Run) -> Result<()> {
        let mut work = 0;
        for _ in 0..generations.min(run.left_or_max()) {
            if self.awake.is_empty() {
                run.left = BigUint::ZERO;
                break;
            }
            work += self.step_once(run)? + (1 << 12);
            run.left -= 1u8;
            if work >= CELLS_FOR_A_THREAD && !run.is_done() {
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

impl Engine for ByteTiles {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        if self.skips_cycles {
            cycles::skip(self, run)?;
        }
        self.compute(u64::MAX, run)
    }

    fn population(&self) -> Result<BigUint> {
        let live_in = |states: &[u8]| u64::from(states.iter().map(|&state| u8::from(state != 0)).sum::<u8>());
        Ok(self.map.tiles.values().flat_map(|tile| tile.chunks(128)).map(live_in).sum::<u64>().into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        let of_row = |x: i64, y: i64, row: &[u8]| {
            let (first, last) =
                (row.iter().position(|&state| state != 0)?, row.iter().rposition(|&state| state != 0)?);
            Some(Area { x: x + first as i64, y, width: (last + 1 - first) as i64, height: 1 })
        };
        let rows = self.map.iter().flat_map(|(x, y, tile)| {
            (y..).zip(tile.chunks(self.map.grid.width)).map(move |(y, row)| (x, y, row))
        });
        Ok(rows
            .filter(|row| is_occupied(row.2))
            .filter_map(|(x, y, row)| of_row(x, y, row))
            .reduce(Area::union)
            .map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        let (place, at) = self.map.locate(x - self.map.grid.origin.0, y - self.map.grid.origin.1);
        self.map.tiles.get(&place).map_or(0, |tile| tile[at])
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state {
            return Ok(());
        }
        check_reach(x, y)?;
        self.check_room(self.map.tiles.len() + 1)?;
        let (x, y, mut awake) =
            (x - self.map.grid.origin.0, y - self.map.grid.origin.1, mem::take(&mut self.awake));
        let outcome = self.wake(&mut awake, Area { x, y, width: 1, height: 1 });
        self.awake = awake;
        outcome?;
        let (place, at) = self.map.locate(x, y);
        self.map.tile_mut(place)?[at] = state;
        Ok(())
    }

    fn cells(&self) -> Result<Cells> {
        self.map.to_bytemap().map(Cells::FlatStates)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.load(&cells.into_bytemap(self.settings.budget)?)
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let visible = canvas.visible();
        for (x, y, tile) in self.map.iter() {
            let whole = Area { x, y, width: self.map.grid.width as i64, height: self.map.grid.height as i64 };
            let Some(shown) = whole.intersection(visible) else { continue };
            for row in shown.y..shown.bottom() {
                let states = &tile[(row - y) as usize * self.map.grid.width + (shown.x - x) as usize..];
                canvas.add_states(shown.x, row, &states[..shown.width as usize]);
            }
        }
        Ok(())
    }

    fn randomize(&mut self, soup: Soup) -> Result<()> {
        let area = self.map.grid.soup_area();
        self.check_room_for(area)?;
        self.replace(Cells::Flat(soup.over(area)?))
    }
}

impl Tiled for ByteTiles {
    type Kernel = ByteKernel;

    fn new(cells: &Bytemap, kernel: ByteKernel, settings: Settings) -> Result<Self> {
        let mut tiles = Self::on(Board::Plane, kernel, false, settings);
        tiles.load(cells)?;
        Ok(tiles)
    }

    fn size(&self) -> usize {
        self.map.tiles.len() * self.map.tile_bytes() / 64
    }

    fn bytes(&self) -> usize {
        self.bytes_for((self.map.tiles.len() + self.visits.len()) as u128) as usize
    }

    fn is_using_threads(&self) -> bool {
        self.is_using_threads
    }

    fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }
}
