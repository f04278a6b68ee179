//! How a bounded board's cells are laid out: row by row, each row in whole words, with unused bits clear.

use std::ops::Range;

use parlor_base::{Result, memory};
use parlor_pattern::{Grid, Topology};

/// Columns and rows count from the top-left cell.
pub struct Raster {
    pub grid: Grid,
    /// The words in a row.
    pub stride: usize,
    pub words: Vec<u64>,
}

/// A word with its lowest `count` bits set.
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

#[inline(always)]
pub fn is_occupied(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
}

impl Raster {
    pub fn bytes_for(grid: Grid) -> u128 {
        (grid.width as u128).div_ceil(64) * 8 * grid.height as u128
    }

    /// `bytes_for` it must have been checked against a budget.
    pub fn new(grid: Grid) -> Result<Self> {
        let stride = (grid.width as usize).div_ceil(64);
        Ok(Self { grid, stride, words: memory::zeroed(stride * grid.height as usize)? })
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    /// The cells in a row's last word, from 1 to 64.
    pub fn tail(&self) -> usize {
        self.grid.width as usize - 64 * (self.stride - 1)
    }

    pub fn get(&self, column: usize, row: usize) -> bool {
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    pub fn set(&mut self, column: usize, row: usize, alive: bool) {
        let word = &mut self.row_mut(row)[column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(alive) << (column % 64);
    }

    /// Brings to life the cells of `words`, which start at `column` and lie on the board.
    pub fn add(&mut self, column: usize, row: usize, words: &[u64]) {
        let (shift, mut carry) = (column as u32 % 64, 0);
        for (target, &word) in self.row_mut(row)[column / 64..].iter_mut().zip(words.iter().chain(&[0])) {
            *target |= word << shift | carry;
            carry = word.unbounded_shr(64 - shift);
        }
    }

    /// `count` cells, at most 64, that lie on the board.
    #[inline]
    fn cells(&self, column: usize, row: usize, count: usize) -> u64 {
        let (words, shift) = (self.row(row), column as u32 % 64);
        let next = words.get(column / 64 + 1).map_or(0, |next| next.unbounded_shl(64 - shift));
        (words[column / 64] >> shift | next) & low_bits(count)
    }

    /// The `count` cells, at most 64, that are seen from (column, row) rightwards, through the joined edges.
    fn seen(&self, column: i64, row: i64, count: usize) -> u64 {
        let (width, mut word, mut done) = (self.grid.width, 0, 0);
        while done < count {
            // Take as many as run on together, forwards or backwards, in one row of the board.
            let at = column + done as i64;
            let most = (count - done).min((width - at.rem_euclid(width)) as usize);
            let Some((x, y)) = self.grid.resolve(at, row) else {
                done += most;
                continue;
            };
            let next = if most > 1 { self.grid.resolve(at + 1, row) } else { None };
            let (length, cells) = if next == Some((x - 1, y)) {
                let length = most.min(x as usize + 1);
                (
                    length,
                    self.cells(x as usize + 1 - length, y as usize, length).reverse_bits() >> (64 - length),
                )
            } else {
                let length = if next == Some((x + 1, y)) { most.min((width - x) as usize) } else { 1 };
                (length, self.cells(x as usize, y as usize, length))
            };
            word |= cells << done;
            done += length;
        }
        word
    }

    /// The row of the board that is seen, unshifted, at `row`.
    #[inline]
    fn plain_row(&self, row: i64) -> Option<usize> {
        match (0..self.grid.height).contains(&row) {
            true => Some(row as usize),
            false => {
                (self.grid.topology == Topology::Torus).then(|| row.rem_euclid(self.grid.height) as usize)
            }
        }
    }

    /// Copies what is seen in `words` of `row`, which may be off the board.
    pub fn copy_seen(&self, row: i64, words: Range<usize>, out: &mut [u64]) {
        match self.plain_row(row) {
            Some(row) => out.copy_from_slice(&self.row(row)[words]),
            None => (64 * words.start as i64..).step_by(64).zip(out).for_each(|(column, word)| {
                *word = self.seen(column, row, (self.grid.width - column).min(64) as usize);
            }),
        }
    }

    /// Adds to each of `out`, from bit `shift` on, the `count` cells that are seen at `column` in the next row from
    /// `top` down. They lie all on the board, or all beyond an edge and no further than the board is wide.
    pub fn add_seen_down(&self, column: i64, top: i64, count: usize, shift: usize, out: &mut [u64]) {
        let is_on_board = (0..self.grid.width).contains(&column);
        if !is_on_board && self.grid.topology == Topology::Dead {
            return;
        }
        let is_plain = is_on_board || self.grid.topology == Topology::Torus;
        let (plain_column, mut done) = (column.rem_euclid(self.grid.width) as usize, 0..0);
        // Usually, most of the rows have them in the same place in one word.
        if is_plain && plain_column % 64 + count <= 64 {
            done = (-top).max(0) as usize..out.len().min((self.grid.height - top) as usize);
            let words = &self.words[top.max(0) as usize * self.stride + plain_column / 64..];
            for (row, out) in out[done.clone()].iter_mut().enumerate() {
                *out |= (words[row * self.stride] >> (plain_column % 64) & low_bits(count)) << shift;
            }
        }
        for at in (0..done.start).chain(done.end..out.len()) {
            out[at] |= match self.plain_row(top + at as i64) {
                Some(row) if is_plain => self.cells(plain_column, row, count),
                _ => self.seen(column, top + at as i64, count),
            } << shift;
        }
    }
}
