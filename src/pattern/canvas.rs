//! Drawing cells as pixels, at any zoom.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use parlor_base::{Result, memory};

use crate::area::{Area, MAX_COORDINATE};

/// For each eight cells, a full or empty byte for each.
const SHADES_OF_EIGHT: [u64; 256] = {
    let mut table = [0; 256];
    let mut cells = 1;
    while cells < 256 {
        table[cells] = table[cells / 2] << 8 | (cells as u64 % 2 * 0xff);
        cells += 1;
    }
    table
};

/// A window of `width` by `height` pixels, each 2^`zoom` cells a side. Its top-left pixel is the one that
/// holds the cell (x, y): pixels lie on a fixed grid, so that a frame never has to cut a tree's nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub x: BigInt,
    pub y: BigInt,
    pub zoom: u32,
    pub width: usize,
    pub height: usize,
}

/// A viewport being drawn. A pixel's shade is its density out of 255, rounded up, so it is 0 only if empty.
pub struct Canvas<'a> {
    pub(super) viewport: &'a Viewport,
    /// A cell at the corner of a pixel.
    anchor: (i64, i64),
    /// The top-left pixel, counted from the anchor's.
    pub(super) corner: (BigInt, BigInt),
    /// The same, clamped to where it can matter to cells within `MAX_COORDINATE`.
    near_corner: (i64, i64),
    shades: &'a mut [u8],
    /// Each pixel's highest state, if that is wanted, and otherwise empty.
    states: &'a mut [u8],
    /// Each pixel's live cells. Not used at zoom 0.
    counts: Vec<u32>,
}

impl<'a> Canvas<'a> {
    /// `shades` has a byte for each pixel, row by row, and so has `states` unless it is empty.
    pub fn new(
        viewport: &'a Viewport,
        anchor: (i64, i64),
        shades: &'a mut [u8],
        states: &'a mut [u8],
    ) -> Result<Self> {
        assert_eq!(shades.len(), viewport.width * viewport.height);
        shades.fill(0);
        states.fill(0);
        let corner = ((&viewport.x - anchor.0) >> viewport.zoom, (&viewport.y - anchor.1) >> viewport.zoom);
        let near = |at: &BigInt| {
            let far = if at.is_negative() { i64::MIN } else { i64::MAX };
            at.to_i64().unwrap_or(far).clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
        };
        let counts = memory::zeroed(if viewport.zoom == 0 { 0 } else { shades.len() })?;
        Ok(Self {
            viewport,
            anchor,
            near_corner: (near(&corner.0), near(&corner.1)),
            corner,
            shades,
            states,
            counts,
        })
    }

    /// The cells in view, of those within `MAX_COORDINATE`. It may be empty.
    pub fn visible(&self) -> Area {
        let edge = |anchor: i64, pixel: i64, offset: usize| {
            let cell = (i128::from(pixel) + offset as i128).saturating_mul(1 << self.viewport.zoom.min(63));
            cell.saturating_add(anchor.into()).clamp((-MAX_COORDINATE).into(), (MAX_COORDINATE + 1).into())
                as i64
        };
        let (x, y) = (edge(self.anchor.0, self.near_corner.0, 0), edge(self.anchor.1, self.near_corner.1, 0));
        let right = edge(self.anchor.0, self.near_corner.0, self.viewport.width);
        let bottom = edge(self.anchor.1, self.near_corner.1, self.viewport.height);
        Area { x, y, width: right - x, height: bottom - y }
    }

    /// Draws the cells of `word`, whose lowest bit is at (x, y).
    #[inline]
    fn add_word(&mut self, x: i64, y: i64, word: u64) {
        self.add_from(self.near_corner, x - self.anchor.0, y - self.anchor.1, word);
    }

    /// Draws a stretch of a row. When zoomed far out, a pixel's whole words are counted at once.
    pub fn add_words(&mut self, x: i64, y: i64, words: &[u64]) {
        if self.viewport.zoom < 6 || (x - self.anchor.0) % 64 != 0 {
            return (x..).step_by(64).zip(words).for_each(|(x, &word)| self.add_word(x, y, word));
        }
        let per_pixel = 1 << (self.viewport.zoom - 6).min(56);
        let mut x = x - self.anchor.0;
        let mut rest = words;
        while !rest.is_empty() {
            let (pixel, after) =
                rest.split_at(rest.len().min((per_pixel - (x >> 6).rem_euclid(per_pixel)) as usize));
            let count = pixel.iter().fold(0u32, |count, word| count.saturating_add(word.count_ones()));
            self.add_count(self.near_corner, x, y - self.anchor.1, count);
            x += 64 * pixel.len() as i64;
            rest = after;
        }
    }

    /// Draws a block, no wider than high, whose top-left cell is (x, y). When it lies within one pixel, it is counted at once.
    pub fn add_block<const SIDE: usize>(&mut self, x: i64, y: i64, rows: &[u32; SIDE]) {
        let left = x - self.anchor.0;
        let top = y - self.anchor.1;
        let zoom = self.viewport.zoom.min(62);
        if [left, top].iter().all(|at| at >> zoom == (at + SIDE as i64 - 1) >> zoom) {
            self.add_count(self.near_corner, left, top, rows.iter().map(|row| row.count_ones()).sum());
        } else {
            (y..).zip(rows).for_each(|(y, &row)| self.add_word(x, y, row.into()));
        }
    }

    /// Draws a stretch of a row of many states.
    pub fn add_states(&mut self, x: i64, y: i64, states: &[u8]) {
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            self.add_word(
                x,
                y,
                states.iter().rev().fold(0, |word, &state| word << 1 | u64::from(state != 0)),
            );
        }
        self.add_states_from(self.near_corner, x - self.anchor.0, y - self.anchor.1, states.iter().copied());
    }

    /// Notes the states of a stretch of a row, whose place is counted as for `add_from`.
    pub(super) fn add_states_from(
        &mut self,
        corner: (i64, i64),
        x: i64,
        y: i64,
        states: impl Iterator<Item = u8>,
    ) {
        if !self.states.is_empty() {
            for (x, state) in (x..).zip(states).filter(|&(_, state)| state > 1) {
                if let Some(pixel) = self.pixel(corner, x, y) {
                    self.states[pixel] = self.states[pixel].max(state);
                }
            }
        }
    }

    /// The index of the pixel that holds (x, y), which are counted as for `add_from`.
    #[inline]
    fn pixel(&self, corner: (i64, i64), x: i64, y: i64) -> Option<usize> {
        let Viewport { zoom, width, height, .. } = *self.viewport;
        let (column, row) = ((x >> zoom.min(62)) - corner.0, (y >> zoom.min(62)) - corner.1);
        let is_shown = (0..width as i64).contains(&column) && (0..height as i64).contains(&row);
        is_shown.then(|| row as usize * width + column as usize)
    }

    #[inline]
    fn add_count(&mut self, corner: (i64, i64), x: i64, y: i64, cells: u32) {
        if let Some(pixel) = self.pixel(corner, x, y) {
            match self.counts.get_mut(pixel) {
                Some(count) => *count = count.saturating_add(cells),
                None => self.shades[pixel] = u8::MAX,
            }
        }
    }

    /// `add_word` for (x, y) counted from any pixel's corner, with the top-left pixel counted from that one.
    #[inline]
    pub(super) fn add_from(&mut self, corner: (i64, i64), mut x: i64, y: i64, mut word: u64) {
        let zoom = self.viewport.zoom.min(62);
        if let (0, 1.., Some(first), Some(_)) =
            (zoom, word, self.pixel(corner, x, y), self.pixel(corner, x + 63, y))
        {
            let eights = self.shades[first..][..64].as_chunks_mut::<8>().0;
            for (shades, cells) in eights.iter_mut().zip(word.to_le_bytes()) {
                *shades = (u64::from_le_bytes(*shades) | SHADES_OF_EIGHT[usize::from(cells)]).to_le_bytes();
            }
            return;
        }
        while word != 0 {
            x += i64::from(word.trailing_zeros());
            word >>= word.trailing_zeros();
            let taken = ((1 << zoom) - (x & ((1 << zoom) - 1))).min(64) as u32;
            self.add_count(corner, x, y, (word << (64 - taken)).count_ones());
            x += i64::from(taken);
            word = word.unbounded_shr(taken);
        }
    }

    /// Draws a whole pixel that has live cells.
    pub(super) fn set_pixel(&mut self, column: i64, row: i64, density: f64, highest_state: u8) {
        let pixel = row as usize * self.viewport.width + column as usize;
        self.shades[pixel] = shade(density);
        self.states.get_mut(pixel).into_iter().for_each(|state| *state = highest_state);
    }

    pub fn finish(self) {
        let cell = 0.25f64.powf(self.viewport.zoom.into());
        for (pixel, &count) in self.shades.iter_mut().zip(&self.counts).filter(|(_, count)| **count != 0) {
            *pixel = shade(f64::from(count) * cell);
        }
        for (state, &shade) in self.states.iter_mut().zip(&*self.shades) {
            *state = shade.min(1).max(*state);
        }
    }
}

fn shade(density: f64) -> u8 {
    ((density * 255.0).ceil() as u8).max(1)
}
