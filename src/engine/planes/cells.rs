//! Putting cells into tiles of bit planes, and reading them out.

use std::hash::BuildHasher;

use parlor_base::{Result, memory};
use parlor_kernel::TILE_ROWS;
use parlor_pattern::{Area, Bitmap, Bytemap, Canvas, Cells};
use rustc_hash::FxBuildHasher;

use super::map::{PlaneMap, PlaneTile};
use crate::tiles::check_reach;

/// The lowest bit of each byte of a word.
const ONES: u64 = 0x0101_0101_0101_0101;

/// One bit of each of 64 states.
fn plane_of(states: &[u8; 64], plane: usize) -> u64 {
    // The product gathers the bytes' lowest bits into its top byte.
    let gathered = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight) >> plane & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    states.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gathered(eight))
}

impl PlaneTile {
    fn states(&self, row: usize) -> [u8; 64] {
        // Each byte keeps its own one of the eight bits, and the sum carries that to its top.
        let spread =
            |bits: u8| (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES;
        let mut eights = [0; 8];
        for plane in self.planes.iter().rev() {
            for (eight, bits) in eights.iter_mut().zip(plane.0[row].to_le_bytes()) {
                *eight = *eight << 1 | spread(bits);
            }
        }
        bytemuck::cast(eights)
    }
}

/// Here, cells have the pattern's own coordinates.
impl PlaneMap {
    /// Adds bits to a row of 64 cells from (x, y), a word for each of the first planes.
    fn add_words(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        check_reach(x, y)?;
        let ((mut column, band), mut skipped, row) =
            self.grid.locate(x - self.grid.origin.0, y - self.grid.origin.1);
        let (any, mut done) = (words.iter().fold(0, |any, word| any | word), 0);
        while any.unbounded_shr(done) != 0 {
            let length = (self.grid.width - skipped) as u32;
            let part = |word: u64| (word >> done & ((1 << length) - 1)) << skipped;
            if part(any) != 0 {
                let tile = self.make((column, band))? as usize;
                self.tiles[tile]
                    .planes
                    .iter_mut()
                    .zip(words)
                    .for_each(|(plane, &word)| plane.0[row] |= part(word));
            }
            column += 1;
            done += length;
            skipped = 0;
        }
        Ok(())
    }

    pub fn add_bitmap(&mut self, cells: &Bitmap) -> Result<()> {
        cells.words().try_for_each(|(x, y, word)| self.add_words(x, y, &[word]))
    }

    pub fn add_bytemap(&mut self, cells: &Bytemap) -> Result<()> {
        let (planes, mut words) = (self.planes(), [0; 8]);
        for (x, y, states) in cells.spans() {
            for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
                let mut padded = [0; 64];
                padded[..states.len()].copy_from_slice(states);
                (0..planes).for_each(|plane| words[plane] = plane_of(&padded, plane));
                self.add_words(x, y, &words[..planes])?;
            }
        }
        Ok(())
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        let (place, column, row) =
            self.grid.locate(x.wrapping_sub(self.grid.origin.0), y.wrapping_sub(self.grid.origin.1));
        self.at(place)
            .planes
            .iter()
            .rev()
            .fold(0, |state, plane| state << 1 | (plane.0[row] >> column) as u8 & 1)
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        check_reach(x, y)?;
        let (x, y) = (x - self.grid.origin.0, y - self.grid.origin.1);
        self.wake_around(Area { x, y, width: 1, height: 1 })?;
        let (place, column, row) = self.grid.locate(x, y);
        let tile = self.make(place)? as usize;
        for (bit, plane) in self.tiles[tile].planes.iter_mut().enumerate() {
            plane.0[row] = plane.0[row] & !(1 << column) | u64::from(state >> bit & 1) << column;
        }
        Ok(())
    }

    /// Each tile, with the cells that it covers.
    fn placed(&self) -> impl Iterator<Item = (Area, &PlaneTile)> {
        self.tiles[1..].iter().map(|tile| {
            let area = self.grid.area_of(tile.place);
            (Area { x: area.x + self.grid.origin.0, y: area.y + self.grid.origin.1, ..area }, tile)
        })
    }

    pub fn population(&self) -> u64 {
        let of_tile = |tile: &PlaneTile| tile.occupied_rows().into_iter().map(u64::count_ones).sum::<u32>();
        self.tiles.iter().map(|tile| u64::from(of_tile(tile))).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        let of_tile = |(area, tile): (Area, &PlaneTile)| {
            let rows = tile.occupied_rows();
            let (first, last) =
                (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
            let top = Area::of_word(area.x, area.y + first as i64, rows.iter().fold(0, |any, row| any | row));
            Some(Area { height: (last + 1 - first) as i64, ..top })
        };
        self.placed().filter_map(of_tile).reduce(Area::union)
    }

    /// In two states, if the rule has no more.
    pub fn cells(&self) -> Result<Cells> {
        let mut tiles = memory::collected(self.placed())?;
        tiles.sort_unstable_by_key(|(area, _)| (area.y, area.x));
        let (mut bitmap, mut bytemap) = (Bitmap::default(), Bytemap::default());
        for band in tiles.chunk_by(|a, b| a.0.y == b.0.y) {
            for row in 0..TILE_ROWS {
                for (area, tile) in band.iter().filter(|(_, tile)| tile.is_occupied(row)) {
                    match &tile.planes[..] {
                        [plane] => bitmap.push_word(area.x, area.y + row as i64, plane.0[row])?,
                        _ => bytemap.push_states(
                            area.x,
                            area.y + row as i64,
                            &tile.states(row)[..self.grid.width],
                        )?,
                    }
                }
            }
        }
        Ok(if self.planes() == 1 { Cells::Flat(bitmap) } else { Cells::FlatStates(bytemap) })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let visible = canvas.visible();
        for (area, tile) in self.placed().filter(|(area, _)| area.overlaps(visible)) {
            for (y, row) in (area.y..).zip(0..TILE_ROWS).filter(|&(_, row)| tile.is_occupied(row)) {
                match &tile.planes[..] {
                    [plane] => canvas.add_words(area.x, y, &[plane.0[row]]),
                    _ => canvas.add_states(area.x, y, &tile.states(row)[..self.grid.width]),
                }
            }
        }
    }

    /// The same for the same cells.
    pub fn fingerprint(&self) -> u64 {
        let occupied = self.tiles.iter().filter(|tile| !tile.is_empty());
        occupied.fold(0, |all, tile| all.wrapping_add(FxBuildHasher.hash_one((tile.place, &tile.planes))))
    }
}
