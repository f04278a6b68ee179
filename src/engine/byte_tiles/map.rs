//! The tiles that have had live cells. Cells count as in `TileGrid`.

use std::hash::BuildHasher;

use parlor_base::{Result, memory};
use parlor_kernel::ByteKernel;
use parlor_pattern::{Area, Block, Bytemap, Grid};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::tile_grid::{Place, TileGrid};

pub struct ByteTileMap {
    pub grid: TileGrid,
    pub tiles: FxHashMap<Place, Vec<u8>>,
}

impl ByteTileMap {
    /// Tiles are of the size that suits the kernel, or less on a small board.
    pub fn new(board: Option<Grid>, kernel: &ByteKernel) -> Self {
        let (mut width, mut height) = kernel.best_size();
        if let Some(board) = board {
            width = (board.width.min(width as i64) as usize).next_multiple_of(kernel.grain());
            height = board.height.min(height as i64) as usize;
        }
        Self { grid: TileGrid::new(board, width, height), tiles: FxHashMap::default() }
    }

    pub fn tile_bytes(&self) -> usize {
        self.grid.width * self.grid.height
    }

    /// The tile that holds a cell, and where the cell is in it.
    pub fn locate(&self, x: i64, y: i64) -> (Place, usize) {
        let (place, column, row) = self.grid.locate(x, y);
        (place, row * self.grid.width + column)
    }

    /// Makes the tile if there is none.
    pub fn tile_mut(&mut self, place: Place) -> Result<&mut Vec<u8>> {
        if !self.tiles.contains_key(&place) {
            self.tiles.try_reserve(1)?;
            self.tiles.insert(place, memory::zeroed(self.tile_bytes())?);
        }
        Ok(self.tiles.get_mut(&place).expect("it was just made"))
    }

    /// Copies what is seen in `area` to `out`, where a row starts every `stride` bytes.
    pub fn copy(&self, area: Area, out: &mut [u8], stride: usize) {
        self.grid.for_each_part(area, &mut |part, source| {
            let (width, start) =
                (part.width as usize, (part.y - area.y) as usize * stride + (part.x - area.x) as usize);
            let rows = out[start..].chunks_mut(stride).take(part.height as usize);
            match source
                .map(|(x, y)| self.locate(x, y))
                .and_then(|(place, at)| Some(&self.tiles.get(&place)?[at..]))
            {
                // A call to copy one byte would cost more than the byte.
                Some(tile) if width == 1 => {
                    rows.zip(tile.chunks(self.grid.width)).for_each(|(to, from)| to[0] = from[0])
                }
                Some(tile) => rows
                    .zip(tile.chunks(self.grid.width))
                    .for_each(|(to, from)| to[..width].copy_from_slice(&from[..width])),
                None => rows.for_each(|to| to[..width].fill(0)),
            }
        });
    }

    /// Each tile's top-left cell, in the pattern's own coordinates, and its states.
    pub fn iter(&self) -> impl Iterator<Item = (i64, i64, &[u8])> {
        let (width, height, origin) = (self.grid.width as i64, self.grid.height as i64, self.grid.origin);
        self.tiles.iter().map(move |(&(x, y), tile)| (origin.0 + x * width, origin.1 + y * height, &tile[..]))
    }

    pub fn to_bytemap(&self) -> Result<Bytemap> {
        let blocks = memory::collected(self.tiles.iter().map(|(&(x, y), content)| Block { x, y, content }))?;
        Bytemap::from_blocks((self.grid.width, self.grid.height), self.grid.origin, blocks, |&tile, row| {
            &tile[row * self.grid.width..][..self.grid.width]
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
