//! The tiles that exist, where they are, and which are awake.

use std::mem;

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result, memory};
use parlor_pattern::Area;
use rustc_hash::FxHashMap;

use super::tile::{self, EMPTY, HEIGHT, MARGIN, Readers, Sheet, Tile, WIDTH};

/// A tile's column and row on the grid of tiles.
pub type Place = (i64, i64);

/// For each phase, the other three tiles that a tile reads: beside it, above or below it, and diagonal.
/// Those that it reads in one phase are those that read it in the other.
pub type Links = [[u32; 3]; 2];

const OFFSETS: [[Place; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

/// Stands for every missing tile. It is always empty, and is never computed.
pub const NOWHERE: u32 = 0;

/// With the index at its emptiest, and a place among the tiles that lack readers.
const BYTES_PER_TILE: usize = 2 * size_of::<Tile>() + size_of::<Links>() + size_of::<Place>() + 64;

/// A tile's top-left cell.
#[inline]
pub fn corner((x, y): Place, phase: usize) -> (i64, i64) {
    let offset = phase as i64 * i64::from(MARGIN);
    (x * WIDTH as i64 + offset, y * HEIGHT as i64 + offset)
}

/// What a tile covers in either phase.
#[inline]
pub fn area(place: Place) -> Area {
    let (x, y) = corner(place, 0);
    let margin = i64::from(MARGIN);
    Area { x, y, width: WIDTH as i64 + margin, height: HEIGHT as i64 + margin }
}

pub fn extent(areas: impl IntoIterator<Item = Area>) -> Option<Area> {
    areas.into_iter().reduce(Area::union)
}

pub struct LinkedTiles {
    pub tiles: [Sheet; 2],
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    /// A bit for each tile that the next step must compute.
    pub awake: Vec<u64>,
    /// Around all the tiles, and so all their cells.
    pub extent: Option<Area>,
    index: FxHashMap<Place, u32>,
    pub budget: Budget,
}

impl LinkedTiles {
    pub fn new(budget: Budget) -> Result<Self> {
        Ok(Self {
            tiles: [Sheet::new()?, Sheet::new()?],
            links: vec![[[NOWHERE; 3]; 2]],
            places: vec![(0, 0)],
            awake: vec![0],
            extent: None,
            index: FxHashMap::default(),
            budget,
        })
    }

    /// With `NOWHERE`.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * BYTES_PER_TILE
    }

    pub fn find(&self, place: Place) -> u32 {
        self.index.get(&place).copied().unwrap_or(NOWHERE)
    }

    /// Makes an empty tile where there is none.
    pub fn add(&mut self, place: Place) -> Result<u32> {
        if self.bytes() + BYTES_PER_TILE > self.budget.bytes() || self.len() == u32::MAX as usize {
            return Err(self.budget.exceeded("the pattern"));
        }
        self.tiles.iter_mut().try_for_each(Sheet::make_room)?;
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
        self.tiles.iter_mut().for_each(Sheet::push_empty);
        self.links.push(links);
        self.places.push(place);
        self.awake.resize(self.len().div_ceil(64), 0);
        self.index.insert(place, tile);
        self.extent = extent(self.extent.into_iter().chain([area(place)]));
        Ok(tile)
    }

    pub fn find_or_add(&mut self, place: Place) -> Result<u32> {
        match self.find(place) {
            NOWHERE => self.add(place),
            tile => Ok(tile),
        }
    }

    pub fn is_awake(&self, tile: u32) -> bool {
        self.awake[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    /// Makes and wakes those `readers` of a tile in `phase` that are missing.
    pub fn add_readers(&mut self, tile: u32, phase: usize, readers: Readers) -> Result<()> {
        for (direction, (dx, dy)) in OFFSETS[1 - phase].into_iter().enumerate() {
            if readers[direction + 1] & (self.links[tile as usize][1 - phase][direction] == NOWHERE) {
                let (x, y) = self.places[tile as usize];
                let reader = self.add((x + dx, y + dy))?;
                self.awake[reader as usize / 64] |= 1 << (reader % 64);
            }
        }
        Ok(())
    }

    /// Empties a tile in both phases, and puts it to sleep.
    pub fn clear(&mut self, tile: u32) {
        self.tiles.iter_mut().for_each(|tiles| tiles[tile as usize] = EMPTY);
        self.awake[tile as usize / 64] &= !(1 << (tile % 64));
    }

    /// Calls `visit` with each largest set of tiles that links join.
    pub fn for_each_island(&self, mut visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
        let (mut is_seen, mut island): (Vec<bool>, _) = (memory::zeroed(self.len())?, Vec::new());
        is_seen[NOWHERE as usize] = true;
        for first in 1..self.len() {
            if mem::replace(&mut is_seen[first], true) {
                continue;
            }
            island.clear();
            island.try_push(first as u32)?;
            let mut next = 0;
            while let Some(&tile) = island.get(next) {
                for &link in self.links[tile as usize].as_flattened() {
                    if !mem::replace(&mut is_seen[link as usize], true) {
                        island.try_push(link)?;
                    }
                }
                next += 1;
            }
            visit(&island)?;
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
            if is_awake == 1 || self.tiles.iter().any(|tiles| tile::columns(&tiles[tile]) != 0) {
                if kept < tile {
                    self.tiles.iter_mut().for_each(|tiles| tiles[kept] = tiles[tile]);
                    self.links[kept] = self.links[tile];
                    self.places[kept] = self.places[tile];
                }
                self.awake[kept / 64] |= is_awake << (kept % 64);
                moved_to[tile] = kept as u32;
                kept += 1;
            }
        }
        self.tiles.iter_mut().for_each(|tiles| tiles.truncate(kept));
        self.links.truncate(kept);
        self.places.truncate(kept);
        self.awake.truncate(kept.div_ceil(64));
        self.extent = extent(self.places[1..].iter().copied().map(area));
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
