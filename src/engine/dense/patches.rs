//! Dividing a board into patches that fit the cache, and finding those that a pass must visit.

use std::ops::Range;

use parlor_base::Result;
use parlor_base::memory::TryPush;
use parlor_pattern::Grid;

/// The most generations in a pass. It is the height of a halo, and no more than half a word's width.
pub const MAX_DEPTH: usize = 32;

/// With its halo, a patch takes 300 KiB at most.
pub const MAX_WORDS: usize = 33;
const MAX_ROWS: usize = 1024;

/// A board is cut finer for its threads, down to where the halos add a quarter to the work.
const MIN_ROWS: usize = 8 * MAX_DEPTH;

/// A length cut into parts that differ by 1 at most, so that none is thinner than a halo.
#[derive(Clone, Copy)]
struct Cuts {
    parts: usize,
    /// The length of a part, and how many of the first are longer by 1.
    size: usize,
    longer: usize,
}

impl Cuts {
    fn new(length: usize, parts: usize) -> Self {
        Self { parts, size: length / parts, longer: length % parts }
    }

    fn length(self) -> usize {
        self.parts * self.size + self.longer
    }

    fn largest(self) -> usize {
        self.part(0).len()
    }

    fn part(self, index: usize) -> Range<usize> {
        let cut = |index: usize| index * self.size + index.min(self.longer);
        cut(index)..cut(index + 1)
    }

    fn part_at(self, at: usize) -> usize {
        if at < self.longer * (self.size + 1) { at / (self.size + 1) } else { (at - self.longer) / self.size }
    }
}

/// Patches are numbered in reading order.
#[derive(Clone, Copy)]
pub struct Patches {
    grid: Grid,
    words: Cuts,
    rows: Cuts,
}

impl Patches {
    /// As nearly a whole number for each of the `threads` as can be.
    pub fn new(grid: Grid, threads: usize) -> Self {
        let (words, rows) = ((grid.width as usize).div_ceil(64), grid.height as usize);
        let (across, down) = (words.div_ceil(MAX_WORDS), rows.div_ceil(MAX_ROWS));
        let for_threads =
            across.checked_mul(down).map_or(0, |count| count.next_multiple_of(threads) / across);
        Self {
            grid,
            words: Cuts::new(words, across),
            rows: Cuts::new(rows, down.max(for_threads.min(rows / MIN_ROWS))),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// `count`, for a board that may be far too large to make.
    pub fn wide_count(&self) -> u128 {
        self.words.parts as u128 * self.rows.parts as u128
    }

    pub fn count(&self) -> usize {
        self.words.parts * self.rows.parts
    }

    /// The most words and rows in a patch.
    pub fn largest(&self) -> (usize, usize) {
        (self.words.largest(), self.rows.largest())
    }

    /// Patches in one band have the same rows.
    pub fn band(&self, patch: usize) -> usize {
        patch / self.words.parts
    }

    pub fn rows(&self, patch: usize) -> Range<usize> {
        self.rows.part(self.band(patch))
    }

    pub fn words(&self, patch: usize) -> Range<usize> {
        self.words.part(patch % self.words.parts)
    }

    pub fn at(&self, column: usize, row: usize) -> usize {
        self.rows.part_at(row) * self.words.parts + self.words.part_at(column / 64)
    }

    /// Adds to `found` the patches within `depth` cells of this one, itself included, perhaps many times.
    pub fn around(&self, patch: usize, depth: usize, found: &mut Vec<usize>) -> Result<()> {
        let (words, rows) = (self.words(patch), self.rows(patch));
        let columns = 64 * words.start..(64 * words.end).min(self.grid.width as usize);
        let is_inner = columns.start > 0
            && words.end < self.words.length()
            && rows.start > 0
            && rows.end < self.rows.length();
        if is_inner {
            let bands = [patch - self.words.parts, patch, patch + self.words.parts];
            return bands
                .into_iter()
                .flat_map(|at| at - 1..=at + 1)
                .try_for_each(|near| found.try_push(near));
        }
        // The edges may be joined any way round. Try places close enough to miss no patch between them.
        let places = |side: Range<usize>| {
            let (start, end, depth) = (side.start as i64, side.end as i64, depth as i64);
            (start..end).step_by(MIN_ROWS).chain([start - depth, start - 1, end - 1, end, end + depth - 1])
        };
        for (column, row) in
            places(columns).flat_map(|column| places(rows.clone()).map(move |row| (column, row)))
        {
            let near =
                self.grid.resolve(column, row).map(|(column, row)| self.at(column as usize, row as usize));
            if let Some(near) = near.filter(|near| !found[found.len().saturating_sub(9)..].contains(near)) {
                found.try_push(near)?;
            }
        }
        Ok(())
    }
}
