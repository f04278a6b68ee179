//! The cells of tiles.
//!
//! A row is a 32-bit lane. A tile is kept where it will lie in its window: at the top left in phase 0, and at the
//! bottom right in phase 1. So it has four blank columns, which its neighbours fill, and two blank rows.

use std::array;
use std::ops::{Deref, DerefMut, Range};

use parlor_base::Result;
use parlor_base::memory::Pages;

/// The offset between the phases, and the most generations in a step.
pub const MARGIN: u32 = 2;

/// The rows, or columns, that a window takes from a neighbour.
pub const EDGE: usize = 2 * MARGIN as usize;

/// A window has two more rows than this, as the first generation has no need to compute the outer ones.
pub const ROWS: usize = 32;

pub const WIDTH: usize = 32 - EDGE;
pub const HEIGHT: usize = ROWS + 2 - EDGE;

pub type Tile = [u32; ROWS];

pub const EMPTY: Tile = [0; ROWS];

/// For each of the four tiles that read a tile, whether it has something to see: the tile itself, and then its
/// `Links` for the other phase.
pub type Readers = [bool; 4];

#[inline(always)]
pub const fn first_row(phase: usize) -> usize {
    phase * (ROWS - HEIGHT)
}

/// The rows that a tile's neighbours read.
#[inline(always)]
pub const fn edge_rows(phase: usize) -> Range<usize> {
    let first = phase * (ROWS - EDGE);
    first..first + EDGE
}

/// The columns that a tile's neighbours read. They are blank in the other phase.
#[inline(always)]
pub const fn edge_columns(phase: usize) -> u32 {
    ((1 << EDGE) - 1) << (phase * WIDTH)
}

pub fn row(tile: &Tile, phase: usize, row: usize) -> u32 {
    tile[first_row(phase) + row] >> (phase * EDGE)
}

pub fn rows(tile: &Tile, phase: usize) -> [u32; HEIGHT] {
    array::from_fn(|index| row(tile, phase, index))
}

pub fn toggle(tile: &mut Tile, phase: usize, column: usize, row: usize) {
    tile[first_row(phase) + row] ^= 1 << (phase * EDGE + column);
}

/// The columns that have live cells.
#[inline]
pub fn columns(rows: &[u32]) -> u32 {
    rows.iter().fold(0, |all, row| all | row)
}

#[inline(always)]
pub fn population(tile: &Tile) -> u32 {
    let mut population = 0;
    for word in bytemuck::cast::<_, [u64; ROWS / 2]>(*tile) {
        population += word.count_ones();
    }
    population
}

/// The tiles that see any of its live cells.
pub fn readers(tile: &Tile, phase: usize) -> Readers {
    let all = columns(tile);
    let at_edge = columns(&tile[edge_rows(phase)]);
    [all, all & edge_columns(phase), at_edge, at_edge & edge_columns(phase)].map(|cells| cells != 0)
}

/// The tiles of one phase, each on whole lines of the cache.
pub struct Sheet {
    room: Pages<Tile>,
    length: usize,
}

impl Sheet {
    /// With one empty tile.
    pub fn new() -> Result<Self> {
        Ok(Self { room: Pages::zeroed(8)?, length: 1 })
    }

    /// Makes sure that one more tile can be pushed.
    pub fn make_room(&mut self) -> Result<()> {
        if self.length == self.room.len() {
            self.room.resize(2 * self.length)?;
            self.room.prefer_huge_pages(true);
        }
        Ok(())
    }

    pub fn push_empty(&mut self) {
        self.room[self.length] = EMPTY;
        self.length += 1;
    }

    pub fn truncate(&mut self, tiles: usize) {
        self.length = self.length.min(tiles);
    }
}

impl Deref for Sheet {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.room[..self.length]
    }
}

impl DerefMut for Sheet {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Tile] {
        &mut self.room[..self.length]
    }
}
