//! Cells in reading order: a bit each where they are dense, and nothing for the space between.

use std::iter;

use super::area::{Area, MAX_COORDINATE, too_far};
use crate::error::Result;
use crate::memory::{self, Budget, TryPush};

/// A stretch of one row. It starts at `words[start]` and runs to the next span's start.
#[derive(Clone, Copy, Debug)]
struct Span {
    x: i64,
    y: i64,
    start: usize,
}

/// A gap of fewer dead words than this is cheaper to store than a new span.
const WORDS_IN_A_SPAN: usize = size_of::<Span>() / size_of::<u64>();

/// Built by pushing cells in reading order: row by row, and from the left within a row.
#[derive(Debug, Default)]
pub struct Bitmap {
    spans: Vec<Span>,
    words: Vec<u64>,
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
        let (x, word) = (x.saturating_add(first.into()), word >> first);
        if !Area::of_word(0, y, word).is_near() || !(-MAX_COORDINATE..=MAX_COORDINATE - 63).contains(&x) {
            return Err(too_far());
        }
        let (index, shift) = self.place(x, y)?;
        let spill = word >> 1 >> (63 - shift);
        while self.words.len() <= index + usize::from(spill != 0) {
            self.words.try_push(0)?;
        }
        self.words[index] |= word << shift;
        if spill != 0 {
            self.words[index + 1] |= spill;
        }
        Ok(())
    }

    /// The word and bit for (x, y), in a new span if the last does not reach.
    #[inline]
    fn place(&mut self, x: i64, y: i64) -> Result<(usize, u32)> {
        if let Some(span) = self.spans.last() {
            assert!((y, x) >= (span.y, span.x), "cells must be pushed in reading order");
            let (words, bit) = ((x - span.x) / 64, (x - span.x) % 64);
            if y == span.y && words < (self.words.len() - span.start + WORDS_IN_A_SPAN) as i64 {
                return Ok((span.start + words as usize, bit as u32));
            }
        }
        self.spans.try_push(Span { x, y, start: self.words.len() })?;
        Ok((self.words.len(), 0))
    }

    /// Adds `length` live cells from (x, y) rightwards, unless they would take the bitmap past `budget`.
    pub fn push_run(&mut self, x: i64, y: i64, length: u64, budget: Budget) -> Result<()> {
        budget.check(self.bytes() as u128 + u128::from(length / 8), "the pattern")?;
        self.words.try_reserve((length / 64) as usize)?;
        (0..length).step_by(64).try_for_each(|done| {
            self.push_word(x.saturating_add_unsigned(done), y, u64::MAX >> (64 - (length - done).min(64)))
        })
    }

    /// The stretches that hold live cells, in reading order, as (x, y, words).
    pub fn spans(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        let ends = self.spans.iter().skip(1).map(|next| next.start).chain([self.words.len()]);
        self.spans.iter().zip(ends).map(|(span, end)| (span.x, span.y, &self.words[span.start..end]))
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

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        // A span starts with a live cell, and its last word has one.
        let of_span = |(x, y, words): (i64, i64, &[u64])| {
            let last = words.len() - 1;
            Area::of_word(x, y, 1).union(Area::of_word(x + 64 * last as i64, y, words[last]))
        };
        self.spans().map(of_span).reduce(Area::union)
    }

    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        let moved = |area: Area| Area { x: area.x.saturating_add(dx), y: area.y.saturating_add(dy), ..area };
        if self.bounds().is_some_and(|area| !moved(area).is_near()) {
            return Err(too_far());
        }
        for span in &mut self.spans {
            (span.x, span.y) = (span.x + dx, span.y + dy);
        }
        Ok(())
    }

    /// The memory that it has touched.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.spans[..]) + size_of_val(&self.words[..])
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { spans: memory::copied(&self.spans)?, words: memory::copied(&self.words)? })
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
        bitmap.push_run(3, 0, 130, Budget(1000)).unwrap();
        assert!(bitmap.push_run(200, 0, 1 << 50, Budget(1000)).is_err());
        assert!(bitmap.cells().eq((3..133).map(|x| (x, 0))));
    }
}
