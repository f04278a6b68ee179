//! The tiles that exist, where they are, and which are awake.

use rustc_hash::FxHashMap;

use super::{Rows, SIDE};
use crate::budget::Budget;
use crate::error::Result;
use crate::memory;

/// A tile's column and row on the grid of tiles.
pub type Place = (i64, i64);

/// For each phase, the other three tiles that a tile reads: beside it, above or below it, and diagonal.
/// Those that it reads in one phase are those that read it in the other.
pub type Links = [[u32; 3]; 2];

const OFFSETS: [[Place; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

/// Stands for every missing tile. It is always empty, and is never computed.
pub const NOWHERE: u32 = 0;

/// With the index at its emptiest, and a visit.
pub const BYTES_PER_TILE: usize = 2 * size_of::<Rows>() + size_of::<Links>() + size_of::<Place>() + 64;

pub struct TileMap {
    pub rows: [Vec<Rows>; 2],
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    /// A bit for each tile that the next step must compute.
    pub awake: Vec<u64>,
    index: FxHashMap<Place, u32>,
    pub budget: Budget,
}

impl TileMap {
    pub fn new(budget: Budget) -> Self {
        Self {
            rows: [vec![[0; SIDE]], vec![[0; SIDE]]],
            links: vec![[[NOWHERE; 3]; 2]],
            places: vec![(0, 0)],
            awake: vec![0],
            index: FxHashMap::default(),
            budget,
        }
    }

    /// With `NOWHERE`.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn find(&self, place: Place) -> u32 {
        self.index.get(&place).copied().unwrap_or(NOWHERE)
    }

    /// Makes an empty tile where there is none.
    pub fn add(&mut self, place: Place) -> Result<u32> {
        if (self.len() + 1) * BYTES_PER_TILE > self.budget.bytes() || self.len() == u32::MAX as usize {
            return Err(self.budget.exceeded("the pattern"));
        }
        self.rows.iter_mut().try_for_each(memory::make_room)?;
        memory::make_room(&mut self.links)?;
        memory::make_room(&mut self.places)?;
        memory::make_room(&mut self.awake)?;
        self.index.try_reserve(1)?;

        let tile = self.len() as u32;
        let links = OFFSETS.map(|offsets| offsets.map(|(dx, dy)| self.find((place.0 + dx, place.1 + dy))));
        for (phase, direction) in (0..2).flat_map(|phase| (0..3).map(move |direction| (phase, direction))) {
            if links[phase][direction] != NOWHERE {
                self.links[links[phase][direction] as usize][1 - phase][direction] = tile;
            }
        }
        self.rows.iter_mut().for_each(|rows| rows.push([0; SIDE]));
        self.links.push(links);
        self.places.push(place);
        self.awake.resize(self.len().div_ceil(64), 0);
        self.index.insert(place, tile);
        Ok(tile)
    }

    /// Wakes the `readers` of a tile that is in `phase`, and makes those that are missing.
    #[inline(always)]
    pub fn wake(&mut self, tile: u32, phase: usize, readers: u8) -> Result<()> {
        let [beside, vertical, diagonal] = self.links[tile as usize][1 - phase];
        // No branches: which readers have new input is as good as random.
        let mut missing = 0;
        for (bit, reader) in [tile, beside, vertical, diagonal].into_iter().enumerate() {
            self.awake[reader as usize / 64] |= u64::from(readers >> bit & 1) << (reader % 64);
            missing |= u8::from(reader == NOWHERE) << bit;
        }
        if missing & readers == 0 { Ok(()) } else { self.wake_missing(tile, phase, missing & readers) }
    }

    #[cold]
    fn wake_missing(&mut self, tile: u32, phase: usize, missing: u8) -> Result<()> {
        let (x, y) = self.places[tile as usize];
        for (direction, (dx, dy)) in OFFSETS[1 - phase].into_iter().enumerate() {
            if missing >> (direction + 1) & 1 == 1 {
                let reader = self.add((x + dx, y + dy))?;
                self.awake[reader as usize / 64] |= 1 << (reader % 64);
            }
        }
        Ok(())
    }

    /// Drops the tiles that are asleep and empty in both phases, such as a glider leaves behind.
    pub fn sweep(&mut self) -> Result<()> {
        let mut moved_to: Vec<u32> = memory::zeroed(self.len())?;
        let mut kept = 1;
        for tile in 1..self.len() {
            let is_awake = self.awake[tile / 64] >> (tile % 64) & 1;
            self.awake[tile / 64] &= !(1 << (tile % 64));
            if is_awake == 1 || self.rows.iter().any(|rows| rows[tile] != [0; SIDE]) {
                self.rows.iter_mut().for_each(|rows| rows[kept] = rows[tile]);
                (self.links[kept], self.places[kept]) = (self.links[tile], self.places[tile]);
                self.awake[kept / 64] |= is_awake << (kept % 64);
                moved_to[tile] = kept as u32;
                kept += 1;
            }
        }
        self.rows.iter_mut().for_each(|rows| rows.truncate(kept));
        self.links.truncate(kept);
        self.places.truncate(kept);
        self.awake.truncate(kept.div_ceil(64));
        self.links
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|link| *link = moved_to[*link as usize]);
        self.index.retain(|_, tile| {
            *tile = moved_to[*tile as usize];
            *tile != NOWHERE
        });
        Ok(())
    }
}
