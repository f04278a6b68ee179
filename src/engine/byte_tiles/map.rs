//! The tiles that have had live cells, and what is seen of them through a board's joined edges.
//!
//! Places here count from the board's top-left cell, or from the origin on the plane.

use std::hash::BuildHasher;
use std::iter;

use parlor_base::{Result, memory};
use parlor_kernel::ByteKernel;
use parlor_pattern::{Area, Block, Bytemap, Grid, Topology};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A tile's column and row on the grid of tiles.
pub type Place = (i64, i64);

pub struct TileMap {
    pub grid: Option<Grid>,
    /// The cell that places count from.
    pub origin: (i64, i64),
    /// The size of a tile.
    pub width: usize,
    pub height: usize,
    pub tiles: FxHashMap<Place, Vec<u8>>,
}

impl TileMap {
    /// Tiles are of the size that suits the kernel, or less on a small board.
    pub fn new(grid: Option<Grid>, kernel: &ByteKernel) -> Self {
        let (origin, best, grain) =
            (grid.map_or((0, 0), |grid| (grid.area().x, grid.area().y)), kernel.best_size(), kernel.grain());
        let fitted =
            |best: usize, side: i64, grain: usize| (side.min(best as i64) as usize).next_multiple_of(grain);
        let (width, height) = grid
            .map_or(best, |grid| (fitted(best.0, grid.width, grain.0), fitted(best.1, grid.height, grain.1)));
        Self { grid, origin, width, height, tiles: FxHashMap::default() }
    }

    pub fn tile_bytes(&self) -> usize {
        self.width * self.height
    }

    /// The tile that holds a cell, and where the cell is in it.
    pub fn locate(&self, x: i64, y: i64) -> (Place, usize) {
        let (width, height) = (self.width as i64, self.height as i64);
        (
            (x.div_euclid(width), y.div_euclid(height)),
            (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize,
        )
    }

    /// Makes the tile if there is none.
    pub fn tile_mut(&mut self, place: Place) -> Result<&mut Vec<u8>> {
        if !self.tiles.contains_key(&place) {
            self.tiles.try_reserve(1)?;
            self.tiles.insert(place, memory::zeroed(self.tile_bytes())?);
        }
        Ok(self.tiles.get_mut(&place).expect("it was just made"))
    }

    /// Cuts a stretch along one side of the board into pieces that each lie in one tile. Each is its start, its
    /// length, and where it starts on the board, unless it is beyond an edge that is not a torus's.
    fn cuts(
        &self,
        start: i64,
        length: i64,
        side: Option<i64>,
        tile: usize,
    ) -> impl Iterator<Item = (i64, i64, Option<i64>)> {
        let (wraps, tile, mut at) =
            (self.grid.is_some_and(|grid| grid.topology == Topology::Torus), tile as i64, start);
        iter::from_fn(move || {
            let (source, most) = match side {
                None => (Some(at), i64::MAX),
                Some(side) if wraps || (0..side).contains(&at) => {
                    (Some(at.rem_euclid(side)), side - at.rem_euclid(side))
                }
                Some(_) => (None, if at < 0 { -at } else { i64::MAX }),
            };
            let piece = (start + length - at)
                .min(source.map_or(most, |source| most.min(tile - source.rem_euclid(tile))));
            at += piece;
            (piece > 0).then_some((at - piece, piece, source))
        })
    }

    /// Cuts what is seen in `area` into parts that each show one tile. `visit` gets a part, and the cell that
    /// its top-left shows, unless it is beyond a dead edge.
    pub fn for_each_part(&self, area: Area, mut visit: impl FnMut(Area, Option<(i64, i64)>)) {
        let twisted = self.grid.filter(|grid| !matches!(grid.topology, Topology::Dead | Topology::Torus));
        for (y, height, row) in self.cuts(area.y, area.height, self.grid.map(|grid| grid.height), self.height)
        {
            for (x, width, column) in
                self.cuts(area.x, area.width, self.grid.map(|grid| grid.width), self.width)
            {
                match (column.zip(row), twisted) {
                    (None, Some(grid)) => {
                        let cells = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
                        cells
                            .for_each(|(x, y)| visit(Area { x, y, width: 1, height: 1 }, grid.resolve(x, y)));
                    }
                    (source, _) => visit(Area { x, y, width, height }, source),
                }
            }
        }
    }

    /// Copies what is seen in `area` to `out`, where a row starts every `stride` bytes.
    pub fn copy(&self, area: Area, out: &mut [u8], stride: usize) {
        self.for_each_part(area, |part, source| {
            let (width, start) =
                (part.width as usize, (part.y - area.y) as usize * stride + (part.x - area.x) as usize);
            let rows = out[start..].chunks_mut(stride).take(part.height as usize);
            match source
                .map(|(x, y)| self.locate(x, y))
                .and_then(|(place, at)| Some(&self.tiles.get(&place)?[at..]))
            {
                // A call to copy one byte would cost more than the byte.
                Some(tile) if width == 1 => {
                    rows.zip(tile.chunks(self.width)).for_each(|(to, from)| to[0] = from[0])
                }
                Some(tile) => rows
                    .zip(tile.chunks(self.width))
                    .for_each(|(to, from)| to[..width].copy_from_slice(&from[..width])),
                None => rows.for_each(|to| to[..width].fill(0)),
            }
        });
    }

    /// Each tile's top-left cell, in the pattern's own coordinates, and its states.
    pub fn iter(&self) -> impl Iterator<Item = (i64, i64, &[u8])> {
        let (width, height, origin) = (self.width as i64, self.height as i64, self.origin);
        self.tiles.iter().map(move |(&(x, y), tile)| (origin.0 + x * width, origin.1 + y * height, &tile[..]))
    }

    pub fn to_bytemap(&self) -> Result<Bytemap> {
        let blocks = memory::collected(self.tiles.iter().map(|(&(x, y), content)| Block { x, y, content }))?;
        Bytemap::from_blocks((self.width, self.height), self.origin, blocks, |&tile, row| {
            &tile[row * self.width..][..self.width]
        })
    }

    /// Drops the empty tiles, such as a ship leaves behind.
    pub fn sweep(&mut self) {
        self.tiles.retain(|_, tile| is_occupied(tile));
    }

    /// The same for the same cells.
    pub fn fingerprint(&self) -> u64 {
        self.tiles
            .iter()
            .filter(|(_, tile)| is_occupied(tile))
            .fold(0, |all, tile| all.wrapping_add(FxBuildHasher.hash_one(tile)))
    }
}

pub fn is_occupied(states: &[u8]) -> bool {
    states.chunks(64).any(|states| states.iter().fold(0, |all, state| all | state) != 0)
}
