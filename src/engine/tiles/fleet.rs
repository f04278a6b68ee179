//! Ships that have escaped, which fly on at no cost.
//!
//! Chaos throws off gliders, and they soon take more of a step than it does. So now and then an island of tiles is
//! run by itself for a lap of four generations. If it comes back moved, and is heading away from the box around the
//! other tiles and from each ship so far, it is lifted off the tiles: only the clock says where it is. Ships cannot
//! meet each other, so a ship lands again only if that box grows near it, or the pattern is edited.

use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};
use parlor_pattern::Area;

use super::field::Field;
use super::map::{self, extent};
use super::{check_reach, out_of_reach};
use crate::Run;

/// The generations in which a ship must come back. It suits the glider and Life's three common spaceships.
const LAP: usize = 4;

/// Two ships' laps may be out of step by four cells, tiles' cells spread by two in a step, and two dead cells keep
/// live ones apart.
const CLEARANCE: i64 = 8;

/// Each new ship is compared with all the others, and kept cell by cell, so both have a limit.
const MOST_SHIPS: usize = 1 << 10;
const MOST_CELLS: u64 = 256;
const MOST_TILES: usize = 128;

/// An area, and how far it moves in a lap.
#[derive(Clone, Copy)]
struct Course {
    area: Area,
    velocity: (i64, i64),
}

impl Course {
    /// Whether the two are apart along an axis on which they do not close.
    fn avoids(self, other: Self) -> bool {
        let leads = |a: Self, b: Self| {
            a.area.x >= b.area.right() + CLEARANCE && a.velocity.0 >= b.velocity.0
                || a.area.y >= b.area.bottom() + CLEARANCE && a.velocity.1 >= b.velocity.1
        };
        leads(self, other) || leads(other, self)
    }

    fn escapes(self, tiles: Option<Area>) -> bool {
        tiles.is_none_or(|area| self.avoids(Self { area, velocity: (0, 0) }))
    }
}

struct Ship {
    /// Its cells in each generation of its first lap, and the course of the area around them all.
    phases: [Vec<(i64, i64)>; LAP],
    first_lap: Course,
    lifted_at: u64,
}

impl Ship {
    /// The island's cells, if they are a ship when left alone.
    fn of(island: &[u32], field: &Field, clock: u64, run: &mut Run) -> Result<Option<Self>> {
        let mut cells = field.cells_of(island.iter().copied())?;
        let Some(start) = cells.bounds().filter(|_| cells.population() <= MOST_CELLS) else {
            return Ok(None);
        };
        let mut alone = Field::new(&cells, field.kernel.clone(), field.settings)?;
        let (mut phases, mut area) = (<[Vec<_>; LAP]>::default(), start);
        for phase in &mut phases {
            *phase = memory::collected(cells.cells())?;
            alone.step(1, false, run)?;
            cells = alone.cells()?;
            area = cells.bounds().map_or(area, |bounds| area.union(bounds));
        }
        let (dx, dy) = cells.bounds().map_or((0, 0), |end| (end.x - start.x, end.y - start.y));
        let is_ship = (dx, dy) != (0, 0) && cells.cells().eq(phases[0].iter().map(|(x, y)| (x + dx, y + dy)));
        Ok(is_ship.then_some(Self {
            phases,
            first_lap: Course { area, velocity: (dx, dy) },
            lifted_at: clock,
        }))
    }

    fn age(&self, clock: u64) -> u64 {
        clock.wrapping_sub(self.lifted_at)
    }

    /// How far it has come in whole laps.
    fn shift(&self, clock: u64) -> (i64, i64) {
        let ((dx, dy), laps) = (self.first_lap.velocity, (self.age(clock) / LAP as u64) as i64);
        (dx * laps, dy * laps)
    }

    fn course(&self, clock: u64) -> Course {
        let (Course { area, velocity }, (dx, dy)) = (self.first_lap, self.shift(clock));
        Course { area: Area { x: area.x + dx, y: area.y + dy, ..area }, velocity }
    }

    fn cells(&self, clock: u64) -> impl ExactSizeIterator<Item = (i64, i64)> + Clone {
        let (dx, dy) = self.shift(clock);
        self.phases[(self.age(clock) % LAP as u64) as usize].iter().map(move |(x, y)| (x + dx, y + dy))
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Self>()
            + self.phases.iter().map(|cells| size_of::<(i64, i64)>() * cells.capacity()).sum::<usize>()
    }
}

#[derive(Default)]
pub struct Fleet {
    ships: Vec<Ship>,
    /// In generations. It may wrap.
    clock: u64,
    /// The tiles' extent when all the ships were last seen to escape it.
    escaped: Option<Area>,
    pub bytes: usize,
}

impl Fleet {
    pub fn advance(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// Fails if so many generations would take a ship out of the tiles' reach.
    pub fn check_reach(&self, generations: u64) -> Result<()> {
        let laps = (generations / LAP as u64) as i64;
        let after = |start: i64, velocity: i64| velocity.checked_mul(laps)?.checked_add(start);
        self.ships.iter().map(|ship| ship.course(self.clock)).try_for_each(|Course { area, velocity }| {
            let (x, y) = after(area.x, velocity.0).zip(after(area.y, velocity.1)).ok_or_else(out_of_reach)?;
            check_reach(x, y)
        })
    }

    /// Lifts the islands that are escaping ships. Returns how many others it had to run to find out.
    pub fn lift(&mut self, field: &mut Field, run: &mut Run) -> Result<usize> {
        field.sweep()?;
        let (map, mut body, mut small) = (&field.map, None, Vec::new());
        map.for_each_island(|island| {
            let area = extent(island.iter().map(|&tile| map::area(map.places[tile as usize])));
            let is_wanted = island.len() <= MOST_TILES && self.ships.len() + small.len() < MOST_SHIPS;
            if is_wanted && island.iter().any(|&tile| map.is_awake(tile)) {
                return small.try_push((memory::copied(island)?, area));
            }
            body = extent(body.into_iter().chain(area));
            Ok(())
        })?;

        let (mut found, mut tried, mut bytes) = (Vec::<(Ship, _, _)>::new(), 0, field.map.bytes());
        for (island, area) in small {
            if body.zip(area).is_some_and(|(body, area)| body.intersection(area).is_some()) {
                body = extent(body.into_iter().chain(area));
                continue;
            }
            tried += 1;
            let others = || self.ships.iter().chain(found.iter().map(|found| &found.0));
            match Ship::of(&island, field, self.clock, run)? {
                Some(ship) if others().all(|other| ship.first_lap.avoids(other.course(self.clock))) => {
                    bytes += ship.bytes();
                    field.map.budget.check(bytes as u128, "the pattern")?;
                    found.try_push((ship, island, area))?
                }
                _ => body = extent(body.into_iter().chain(area)),
            }
        }
        // Each ship that must stay makes the box larger for the rest.
        while let Some(index) = found.iter().position(|(ship, ..)| !ship.first_lap.escapes(body)) {
            body = extent(body.into_iter().chain(found.swap_remove(index).2));
        }

        if found.is_empty() {
            return Ok(tried);
        }
        self.ships.try_reserve(found.len())?;
        self.escaped = None;
        let refused = tried - found.len();
        for (ship, island, _) in found {
            field.remove(&island);
            self.bytes += ship.bytes();
            self.ships.push(ship);
        }
        field.sweep().map(|()| refused)
    }

    /// Lands the ships that the tiles have come near, and those that these then are near.
    #[inline]
    pub fn land_overtaken(&mut self, field: &mut Field) -> Result<()> {
        while self.escaped != field.map.extent {
            let tiles = field.map.extent;
            self.land(field, |course| !course.escapes(tiles))?;
            self.escaped = tiles;
        }
        Ok(())
    }

    pub fn land_all(&mut self, field: &mut Field) -> Result<()> {
        self.land(field, |_| true)
    }

    fn land(&mut self, field: &mut Field, is_due: impl Fn(Course) -> bool) -> Result<()> {
        for index in (0..self.ships.len()).rev() {
            if is_due(self.ships[index].course(self.clock)) {
                field.toggle(self.ships[index].cells(self.clock))?;
                self.bytes -= self.ships.swap_remove(index).bytes();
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
        let near = self.ships.iter().filter(|ship| ship.course(self.clock).area.contains(x, y));
        near.flat_map(|ship| ship.cells(self.clock)).any(|cell| cell == (x, y))
    }
}
