//! Ships that have escaped, which fly on at no cost.
//!
//! Chaos throws off gliders, and they soon take more of a step than it does. So now and then an island of tiles is run
//! by itself. If it is a ship whose course avoids the box around the other tiles, and each ship so far, it is lifted
//! off the tiles: only the clock says where it is. It lands again only if that box grows near it, or at an edit.

use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};
use parlor_pattern::{Area, Course, Orbit, Snapshot};

use super::map::{self, extent};
use super::tile::MARGIN;
use super::tiling::TiledCells;
use super::{check_reach, out_of_reach};
use crate::Run;

/// That of the glider and Life's three common spaceships.
const LONGEST_PERIOD: u64 = 4;

/// Two dead cells keep live ones apart, and the tiles' cells may spread for a step.
const GAP: i64 = 2 + MARGIN as i64;

/// Each new ship is compared with all the others, and kept cell by cell, so both have a limit.
const MOST_SHIPS: usize = 1 << 10;
const MOST_CELLS: u64 = 256;
const MOST_TILES: usize = 128;

fn escapes(course: Course, tiles: Option<Area>) -> bool {
    tiles.is_none_or(|area| course.avoids(Course::at_rest(area), GAP))
}

struct Ship {
    orbit: Orbit,
    lifted_at: u64,
}

impl Ship {
    /// The island's cells, if they are a ship when left alone.
    fn of(island: &[u32], tiling: &TiledCells, clock: u64, run: &mut Run) -> Result<Option<Self>> {
        let start = Snapshot::from(tiling.cells_of(island.iter().copied())?);
        let mut alone = TiledCells::new(&start.bits, tiling.kernel.clone(), tiling.map.budget)?;
        let step = || alone.step(1, false, run).and_then(|_| alone.cells().map(Snapshot::from));
        let orbit = Orbit::find(&start, LONGEST_PERIOD, MOST_CELLS, step)?;
        Ok(orbit.filter(|orbit| orbit.motion.moves()).map(|orbit| Self { orbit, lifted_at: clock }))
    }

    fn course(&self, clock: u64) -> Course {
        self.orbit.course(clock.wrapping_sub(self.lifted_at))
    }

    fn cells(&self, clock: u64) -> impl ExactSizeIterator<Item = (i64, i64)> + Clone {
        self.orbit.cells(clock.wrapping_sub(self.lifted_at)).map(|(x, y, _)| (x, y))
    }
}

#[derive(Default)]
pub struct EscapedShips {
    ships: Vec<Ship>,
    /// In generations. It may wrap.
    clock: u64,
    /// The tiles' extent when all the ships were last seen to escape it.
    escaped: Option<Area>,
    pub bytes: usize,
}

impl EscapedShips {
    pub fn advance(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// Fails if so many generations would take a ship out of the tiles' reach.
    pub fn check_reach(&self, generations: u64) -> Result<()> {
        self.ships.iter().map(|ship| ship.course(self.clock)).try_for_each(|Course { hull, motion }| {
            let periods = i128::from(generations / motion.period);
            let after =
                |start: i64, shift: i64| i64::try_from(i128::from(start) + i128::from(shift) * periods).ok();
            let (x, y) = after(hull.x, motion.dx).zip(after(hull.y, motion.dy)).ok_or_else(out_of_reach)?;
            check_reach(x, y)
        })
    }

    /// Lifts the islands that are escaping ships. Returns how many others it had to run to find out.
    pub fn lift(&mut self, tiling: &mut TiledCells, run: &mut Run) -> Result<usize> {
        tiling.sweep()?;
        let map = &tiling.map;
        let mut body = None;
        let mut small = Vec::new();
        map.for_each_island(|island| {
            let area = extent(island.iter().map(|&tile| map::area(map.places[tile as usize])));
            let is_wanted = island.len() <= MOST_TILES && self.ships.len() + small.len() < MOST_SHIPS;
            if is_wanted && island.iter().any(|&tile| map.is_awake(tile)) {
                return small.try_push((memory::copied(island)?, area));
            }
            body = extent(body.into_iter().chain(area));
            Ok(())
        })?;

        let mut found = Vec::<(Ship, _, _)>::new();
        let mut tried = 0;
        let mut bytes = tiling.map.bytes();
        for (island, area) in small {
            if body.zip(area).is_some_and(|(body, area)| body.overlaps(area)) {
                body = extent(body.into_iter().chain(area));
                continue;
            }
            tried += 1;
            let others = || self.ships.iter().chain(found.iter().map(|found| &found.0));
            match Ship::of(&island, tiling, self.clock, run)? {
                Some(ship)
                    if others()
                        .all(|other| ship.course(self.clock).avoids(other.course(self.clock), GAP)) =>
                {
                    bytes += ship.orbit.bytes();
                    tiling.map.budget.check(bytes as u128, "the pattern")?;
                    found.try_push((ship, island, area))?
                }
                _ => body = extent(body.into_iter().chain(area)),
            }
        }
        // Each ship that must stay makes the box larger for the rest.
        while let Some(index) = found.iter().position(|(ship, ..)| !escapes(ship.course(self.clock), body)) {
            body = extent(body.into_iter().chain(found.swap_remove(index).2));
        }

        if found.is_empty() {
            return Ok(tried);
        }
        self.ships.try_reserve(found.len())?;
        self.escaped = None;
        let refused = tried - found.len();
        for (ship, island, _) in found {
            tiling.remove(&island);
            self.bytes += ship.orbit.bytes();
            self.ships.push(ship);
        }
        tiling.sweep().map(|()| refused)
    }

    /// Lands the ships that the tiles have come near, and those that these then are near.
    #[inline]
    pub fn land_overtaken(&mut self, tiling: &mut TiledCells) -> Result<()> {
        while self.escaped != tiling.map.extent {
            let tiles = tiling.map.extent;
            self.land(tiling, |course| !escapes(course, tiles))?;
            self.escaped = tiles;
        }
        Ok(())
    }

    pub fn land_all(&mut self, tiling: &mut TiledCells) -> Result<()> {
        self.land(tiling, |_| true)
    }

    fn land(&mut self, tiling: &mut TiledCells, is_due: impl Fn(Course) -> bool) -> Result<()> {
        for index in (0..self.ships.len()).rev() {
            if is_due(self.ships[index].course(self.clock)) {
                tiling.toggle(self.ships[index].cells(self.clock))?;
                self.bytes -= self.ships.swap_remove(index).orbit.bytes();
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.ships.iter().map(|ship| ship.cells(self.clock).len() as u64).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.ships.iter().flat_map(|ship| ship.cells(self.clock))
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        let near = self.ships.iter().filter(|ship| ship.course(self.clock).hull.contains(x, y));
        near.flat_map(|ship| ship.cells(self.clock)).any(|cell| cell == (x, y))
    }
}
