//! The engine for chaos on the plane: small tiles, of which only the active ones are computed.
//!
//! A tile is 24 cells a side. With eight more rows and columns from three neighbours it fills a `Window`,
//! whose middle is right after up to four generations. That middle is offset by four cells, so there are
//! two grids, or phases, and steps go back and forth between them: phase 0 reads east and south, and phase 1
//! west and north.
//!
//! Each step overwrites what the step before the last wrote. Where that changes nothing, the tiles that read
//! it would only write again what they hold, so they sleep. So does whatever has a period that divides two
//! steps: still lifes, blinkers, and at full steps periods 4 and 8.

mod map;
mod step;

use std::mem;

use num_bigint::BigUint;

use self::map::{BYTES_PER_TILE, NOWHERE, Place, TileMap};
use self::step::{Step, Visit};
use super::auto::Tiled;
use super::{Engine, Run, Settings};
use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::life::kernel::Kernel;
use crate::life::pattern::{Area, Bitmap, Block, Bounds, Canvas, Cells, MAX_COORDINATE};
use crate::memory;

const SIDE: usize = 24;
/// The offset between the phases, and the most generations in a step.
const MARGIN: u32 = 4;

type Rows = [u32; SIDE];

/// They take a few hundred microseconds, which repays waking it.
const TILES_FOR_A_THREAD: usize = 1 << 13;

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
    map: TileMap,
    phase: usize,
    /// The generations in the last step from each phase, or 0. Sleep holds only while they stay the same.
    last_step: [u32; 2],
    /// Each phase's population. It is kept up only by short steps, whose caller may well ask after each.
    populations: Option<[u64; 2]>,
    visits: Vec<Visit>,
    /// Whether the last step had enough work for threads.
    is_using_threads: bool,
    /// The number of tiles at which to sweep.
    sweep_at: usize,
    kernel: Kernel,
    settings: Settings,
}

impl Tiled for Tiles {
    type Kernel = Kernel;

    fn new(cells: &Bitmap, kernel: Kernel, settings: Settings) -> Result<Self> {
        let mut tiles = Self {
            map: TileMap::new(settings.budget),
            phase: 0,
            last_step: [0; 2],
            populations: None,
            visits: Vec::new(),
            is_using_threads: false,
            sweep_at: 0,
            kernel,
            settings,
        };
        tiles.load(cells)?;
        Ok(tiles)
    }

    fn size(&self) -> usize {
        self.map.len()
    }

    fn bytes(&self) -> usize {
        self.map.len() * BYTES_PER_TILE
    }

    fn is_using_threads(&self) -> bool {
        self.is_using_threads
    }

    fn set_budget(&mut self, budget: Budget) {
        self.map.budget = budget;
    }
}

impl Tiles {
    fn load(&mut self, cells: &Bitmap) -> Result<()> {
        let mut map = TileMap::new(self.map.budget);
        cells.for_each_block((0, 0), |Block { x, y, content }| {
            check_reach(x * SIDE as i64, y * SIDE as i64)?;
            let tile = map.add((x, y))?;
            map.rows[0][tile as usize] = content;
            Ok(())
        })?;
        (self.map, self.phase, self.last_step, self.populations) = (map, 0, [0; 2], None);
        self.plan_sweep();
        Ok(())
    }

    fn to_bitmap(&self) -> Result<Bitmap> {
        let occupied = self.occupied().map(|(&(x, y), content)| Block { x, y, content });
        Bitmap::from_blocks(SIDE, self.corner((0, 0)), memory::collected(occupied)?, |rows, row| rows[row])
    }

    fn occupied(&self) -> impl Iterator<Item = (&Place, &Rows)> {
        self.map.places.iter().zip(&self.map.rows[self.phase]).filter(|(_, rows)| **rows != [0; SIDE])
    }

    /// A tile's top-left cell.
    fn corner(&self, (x, y): Place) -> (i64, i64) {
        let offset = self.phase as i64 * i64::from(MARGIN);
        (x * SIDE as i64 + offset, y * SIDE as i64 + offset)
    }

    /// A cell's tile, and its column and row there.
    fn locate(&self, x: i64, y: i64) -> Option<(Place, usize, usize)> {
        let (origin, side) = (self.corner((0, 0)), SIDE as i64);
        let (x, y) = (x.checked_sub(origin.0)?, y.checked_sub(origin.1)?);
        Some((
            (x.div_euclid(side), y.div_euclid(side)),
            x.rem_euclid(side) as usize,
            y.rem_euclid(side) as usize,
        ))
    }

    fn plan_sweep(&mut self) {
        self.sweep_at = self.map.len() + self.map.len() / 2 + 256;
    }

    /// Wakes every tile, and makes those that live cells can reach.
    fn wake_all(&mut self) -> Result<()> {
        let edge = step::edge(self.phase);
        for tile in 1..self.map.len() {
            let rows = &self.map.rows[self.phase][tile];
            let all_of = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
            let (all, at_edge) = (all_of(rows), all_of(&rows[edge.trailing_zeros() as usize..][..8]));
            let reads = [1, all & edge, at_edge, at_edge & edge];
            let readers = reads.iter().rev().fold(0, |readers, &cells| readers << 1 | u8::from(cells != 0));
            self.map.wake(tile as u32, self.phase, readers)?;
        }
        Ok(())
    }

    /// Empties the set of awake tiles into `visits`, and returns how many they were.
    fn list_awake(&mut self) -> Result<usize> {
        self.visits.try_reserve(self.map.len().saturating_sub(self.visits.len()))?;
        self.visits.resize(self.map.len(), Visit::NOWHERE);
        self.map.awake[0] &= !(1 << NOWHERE);
        let mut count = 0;
        for (first, word) in (0..).step_by(64).zip(&mut self.map.awake).filter(|(_, word)| **word != 0) {
            let mut awake = mem::take(word);
            while awake != 0 {
                self.visits[count].tile = first + awake.trailing_zeros();
                (count, awake) = (count + 1, awake & (awake - 1));
            }
        }
        Ok(count)
    }

    fn compute(&mut self, count: usize, generations: u32, run: &mut Run) -> Result<()> {
        let (phase, kernel, links, counting) =
            (self.phase, &self.kernel, &self.map.links, self.populations.is_some());
        let [from, to] = self.map.rows.get_disjoint_mut([phase, 1 - phase]).expect("there are two phases");
        let from = &from[..];
        let work = |visits: &mut [Visit], to: &mut [Rows], first: u32| match phase {
            0 => kernel.run(Step::<0> { visits, links, from, to, first, generations, counting }),
            _ => kernel.run(Step::<1> { visits, links, from, to, first, generations, counting }),
        };
        self.is_using_threads = count >= 2 * TILES_FOR_A_THREAD;
        if !self.is_using_threads {
            work(&mut self.visits[..count], to, 0);
            return Ok(());
        }
        // The visits are in order, so each batch writes a stretch of rows of its own.
        let (mut rest, mut first) = (&mut to[..], 0);
        let batches = self.visits[..count].chunks_mut(TILES_FOR_A_THREAD / 4).map(|visits| {
            let end = visits[visits.len() - 1].tile + 1;
            let (to, after) = mem::take(&mut rest).split_at_mut((end - first) as usize);
            rest = after;
            (visits, to, mem::replace(&mut first, end))
        });
        let mut threads = vec![(); self.settings.threads_for(count / TILES_FOR_A_THREAD)];
        run.pool.for_each(batches, &mut threads, &mut || run.poll(), |_, (visits, to, first)| {
            work(visits, to, first)
        })
    }

    /// Takes one step, and returns how many tiles it computed. A failure leaves this phase as it was.
    fn step_once(&mut self, generations: u32, run: &mut Run) -> Result<usize> {
        if self.map.len() >= self.sweep_at {
            self.map.sweep()?;
            self.plan_sweep();
        }
        let (last_step, next) = (mem::take(&mut self.last_step), 1 - self.phase);
        if last_step[self.phase] != generations {
            self.wake_all()?;
        }
        let count = self.list_awake()?;
        self.populations = match (generations == MARGIN, self.populations) {
            (true, _) => None,
            (false, None) if last_step == [generations; 2] => {
                Some([0, 1].map(|phase| self.population_in(phase)))
            }
            (false, known) => known,
        };
        let outcome = self.compute(count, generations, run);
        let populations = self.populations.take();
        outcome?;
        let visits = &self.visits[..count];
        visits.iter().try_for_each(|visit| self.map.wake(visit.tile, next, visit.readers))?;
        self.populations = populations.map(|mut populations| {
            let growth = visits.iter().map(|visit| i64::from(visit.growth)).sum();
            populations[next] = populations[next].wrapping_add_signed(growth);
            populations
        });
        self.last_step = last_step;
        (self.last_step[self.phase], self.phase) = (generations, next);
        Ok(count)
    }

    fn population_in(&self, phase: usize) -> u64 {
        self.map.rows[phase].iter().map(|rows| u64::from(step::population(rows))).sum()
    }

    /// `step_once`, tried again after a sweep if the budget is short.
    fn step_within_budget(&mut self, generations: u32, run: &mut Run) -> Result<usize> {
        match self.step_once(generations, run) {
            Err(error) if error.kind == Kind::Memory => {
                self.map.awake.fill(0);
                self.map.rows[1 - self.phase].fill([0; SIDE]);
                self.sweep_at = 0;
                self.step_once(generations, run)
            }
            outcome => outcome,
        }
    }
}

impl Engine for Tiles {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        const WORK_BETWEEN_LOOKS: usize = 1 << 12;
        let mut work = 0;
        while !run.is_done() {
            let generations = run.left_or_max().min(MARGIN.into()) as u32;
            let computed = self.step_within_budget(generations, run)?;
            run.left -= generations;
            if computed == 0 && self.last_step == [MARGIN; 2] {
                run.left %= 2 * MARGIN;
            }
            work += computed + 16 + self.map.awake.len() / 32;
            if work >= WORK_BETWEEN_LOOKS && !run.is_done() {
                work = 0;
                run.poll()?;
                if run.is_late() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        Ok(self.populations.map_or_else(|| self.population_in(self.phase), |known| known[self.phase]).into())
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        let of_tile = |(&place, rows): (&Place, &Rows)| {
            let ((x, y), columns) = (self.corner(place), rows.iter().fold(0, |all, row| all | row));
            let at_row = |row: usize| Area::of_word(x, y + row as i64, columns.into());
            let is_live = |row: &u32| *row != 0;
            Some(at_row(rows.iter().position(is_live)?).union(at_row(rows.iter().rposition(is_live)?)))
        };
        Ok(self.occupied().filter_map(of_tile).reduce(Area::union).map(Bounds::from))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.locate(x, y).map_or(0, |(place, column, row)| {
            (self.map.rows[self.phase][self.map.find(place) as usize][row] >> column) as u8 & 1
        })
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if self.get(x, y) == state {
            return Ok(());
        }
        check_reach(x, y)?;
        let (place, column, row) = self.locate(x, y).expect("it is within reach");
        let tile = match self.map.find(place) {
            NOWHERE => self.map.add(place)?,
            tile => tile,
        };
        self.map.rows[self.phase][tile as usize][row] ^= 1 << column;
        (self.last_step, self.populations) = ([0; 2], None);
        Ok(())
    }

    fn cells(&self) -> Result<Cells> {
        self.to_bitmap().map(Cells::Flat)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.load(&cells.into_bitmap(self.map.budget)?)
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let area = canvas.visible();
        for (&place, rows) in self.map.places.iter().zip(&self.map.rows[self.phase]) {
            let (x, y) = self.corner(place);
            if x < area.right() && y < area.bottom() && x + SIDE as i64 > area.x && y + SIDE as i64 > area.y {
                canvas.add_block(x, y, rows);
            }
        }
        Ok(())
    }
}
