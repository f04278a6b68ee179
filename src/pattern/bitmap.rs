//! Cells of two states in reading order, a bit each.

use std::iter;

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result};

use super::Logical;
use super::flat::{Flat, Span, Unit};
use crate::area::{Area, MAX_COORDINATE, too_far};

pub type Bitmap = Flat<u64>;

impl Unit for u64 {
    const CELLS: i64 = 64;

    fn live(self) -> u64 {
        self
    }

    fn only(self, mask: u64) -> Self {
        self & mask
    }

    fn after(self, before: Self, offset: u32) -> Self {
        self << offset | before.unbounded_shr(64 - offset)
    }

    fn combined(self, other: Self, logical: Logical) -> Self {
        logical.of_bits(self, other)
    }

    fn push(cells: &mut Bitmap, x: i64, y: i64, word: Self) -> Result<()> {
        cells.push_word(x, y, word)
    }
}

impl Bitmap {
    /// From cells in any order. A cell may be repeated.
    pub fn from_cells(mut cells: Vec<(i64, i64)>) -> Result<Self> {
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        let mut bitmap = Self::default();
        cells.into_iter().try_for_each(|(x, y)| bitmap.push_word(x, y, 1))?;
        Ok(bitmap)
    }

    /// Adds the live cells of `word`, whose lowest bit is at (x, y).
    ///
    /// # Panics
    /// If its first live cell is out of reading order.
    #[inline]
    pub fn push_word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        if word == 0 {
            return Ok(());
        }
        let first = word.trailing_zeros();
        let x = x.saturating_add(first.into());
        let word = word >> first;
        if !Area::of_word(0, y, word).is_near() || !(-MAX_COORDINATE..=MAX_COORDINATE - 63).contains(&x) {
            return Err(too_far());
        }
        let (index, shift) = self.place(x, y)?;
        let spill = word >> 1 >> (63 - shift);
        while self.units.len() <= index + usize::from(spill != 0) {
            self.units.try_push(0)?;
        }
        self.units[index] |= word << shift;
        if spill != 0 {
            self.units[index + 1] |= spill;
        }
        Ok(())
    }

    /// Adds a stretch of a row that has a byte for each cell, which is alive unless that is 0.
    pub fn push_bytes(&mut self, x: i64, y: i64, cells: &[u8]) -> Result<()> {
        // The product gathers a bit from each of eight bytes into its top byte.
        let gathered = |eight: &[u8; 8]| {
            u64::from_le_bytes(eight.map(|cell| cell.min(1))).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        for (x, cells) in (x..).step_by(64).zip(cells.chunks(64)) {
            let (eights, rest) = cells.as_chunks();
            let last = rest.iter().rev().fold(0, |word, cell| word << 1 | cell.live());
            self.push_word(x, y, eights.iter().rev().fold(last, |word, eight| word << 8 | gathered(eight)))?;
        }
        Ok(())
    }

    /// The word and bit for (x, y), in a new span if the last does not reach.
    #[inline]
    fn place(&mut self, x: i64, y: i64) -> Result<(usize, u32)> {
        if let Some(span) = self.spans.last() {
            assert!((y, x) >= (span.y, span.x), "cells must be pushed in reading order");
            let words = (x - span.x) / 64;
            let bit = (x - span.x) % 64;
            if y == span.y && words < (self.units.len() - span.start + Self::UNITS_IN_A_SPAN) as i64 {
                return Ok((span.start + words as usize, bit as u32));
            }
        }
        self.spans.try_push(Span { x, y, start: self.units.len() })?;
        Ok((self.units.len(), 0))
    }

    /// Adds `length` live cells from (x, y) rightwards, unless they would take the bitmap past `budget`.
    pub fn push_run(&mut self, x: i64, y: i64, length: u64, budget: Budget) -> Result<()> {
        budget.check(self.bytes() as u128 + u128::from(length / 8), "the pattern")?;
        self.units.try_reserve((length / 64) as usize)?;
        (0..length).step_by(64).try_for_each(|done| {
            self.push_word(x.saturating_add_unsigned(done), y, u64::MAX >> (64 - (length - done).min(64)))
        })
    }

    /// The words that hold live cells, in reading order, as (x, y, word).
    pub fn words(&self) -> impl Iterator<Item = (i64, i64, u64)> {
        self.spans().flat_map(|(x, y, words)| {
            let live = words.iter().enumerate().filter(|(_, word)| **word != 0);
            live.map(move |(index, &word)| (x + 64 * index as i64, y, word))
        })
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.words().flat_map(|(x, y, word)| {
            iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| (x + i64::from(rest.trailing_zeros()), y))
        })
    }
}

/// The same cells in the same places.
impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        // Where spans break depends on how the cells were pushed, so only a match of words is conclusive.
        self.spans().eq(other.spans()) || self.cells().eq(other.cells())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_back_in_reading_order_however_far_apart() {
        let cells = vec![(-5, -1), (58, -1), (59, -1), (200, -1), (1 << 40, -1), (-(1 << 50), 7)];
        let bitmap = Bitmap::from_cells(cells.iter().rev().chain(&cells).copied().collect()).unwrap();
        assert_eq!(bitmap.cells().collect::<Vec<_>>(), cells);
        assert_eq!(bitmap.bounds().unwrap().right(), (1 << 40) + 1);
        assert!(bitmap.bytes() < 200);
    }

    #[test]
    fn a_run_past_the_budget_is_refused_before_it_is_stored() {
        let mut bitmap = Bitmap::default();
        bitmap.push_run(3, 0, 130, Budget::new(1000)).unwrap();
        assert!(bitmap.push_run(200, 0, 1 << 50, Budget::new(1000)).is_err());
        assert!(bitmap.cells().eq((3..133).map(|x| (x, 0))));
    }
}
