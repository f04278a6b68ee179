//! Cells of many states in reading order, a byte each.

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result, memory};

use super::flat::{Flat, Span, Unit};
use super::{Bitmap, Block, Logical};
use crate::area::{Area, too_far};

pub type Bytemap = Flat<u8>;

impl Unit for u8 {
    const CELLS: i64 = 1;

    fn live(self) -> u64 {
        u64::from(self != 0)
    }

    fn only(self, mask: u64) -> Self {
        self * (mask as u8 & 1)
    }

    fn after(self, _: Self, _: u32) -> Self {
        self
    }

    fn combined(self, other: Self, logical: Logical) -> Self {
        logical.of_states(self, other)
    }

    fn push(cells: &mut Bytemap, x: i64, y: i64, state: Self) -> Result<()> {
        cells.push_states(x, y, &[state])
    }
}

impl Bytemap {
    /// From (x, y, state) in any order. Of a repeated cell, the highest state counts.
    pub fn from_cells(mut cells: Vec<(i64, i64, u8)>) -> Result<Self> {
        cells.sort_unstable_by_key(|&(x, y, state)| (y, x, !state));
        cells.dedup_by_key(|&mut (x, y, _)| (x, y));
        let mut bytemap = Self::default();
        cells.into_iter().try_for_each(|(x, y, state)| bytemap.push_states(x, y, &[state]))?;
        Ok(bytemap)
    }

    /// Its live cells in state 1.
    pub fn from_bitmap(bitmap: &Bitmap, budget: Budget) -> Result<Self> {
        let mut bytemap = Self::default();
        let mut states = [0; 64];
        for (x, y, word) in bitmap.words() {
            budget.check(bytemap.bytes() as u128, "the pattern")?;
            (0..64).for_each(|bit| states[bit] = (word >> bit) as u8 & 1);
            bytemap.push_states(x, y, &states)?;
        }
        Ok(bytemap)
    }

    /// The cells in any state but 0.
    pub fn live_cells(&self) -> Result<Bitmap> {
        let mut bitmap = Bitmap::default();
        self.spans().try_for_each(|(x, y, states)| bitmap.push_bytes(x, y, states))?;
        Ok(bitmap)
    }

    /// Adds a stretch of a row, which starts at (x, y).
    ///
    /// # Panics
    /// If its first live cell is out of reading order.
    pub fn push_states(&mut self, mut x: i64, y: i64, states: &[u8]) -> Result<()> {
        for piece in states.chunks(64) {
            if let Some(first) = piece.iter().position(|&state| state != 0) {
                let live = &piece[first..=piece.iter().rposition(|&state| state != 0).unwrap_or(first)];
                self.extend_to(x.saturating_add(first as i64), y, live.len())?;
                self.units.extend_from_slice(live);
            }
            x = x.saturating_add(64);
        }
        Ok(())
    }

    /// Adds `length` cells of one state from (x, y) rightwards, unless they would take it past `budget`.
    pub fn push_run(&mut self, x: i64, y: i64, length: u64, state: u8, budget: Budget) -> Result<()> {
        if state != 0 && length != 0 {
            budget.check(self.bytes() as u128 + u128::from(length), "the pattern")?;
            self.extend_to(x, y, length as usize)?;
            self.units.resize(self.units.len() + length as usize, state);
        }
        Ok(())
    }

    /// Makes (x, y) the next cell to be pushed, with room for `length`.
    fn extend_to(&mut self, x: i64, y: i64, length: usize) -> Result<()> {
        if !(Area { x, y, width: length as i64, height: 1 }).is_near() {
            return Err(too_far());
        }
        let start = self.units.len();
        memory::make_room_for(&mut self.units, start + Self::UNITS_IN_A_SPAN + length)?;
        if let Some(span) = self.spans.last() {
            let end = span.x + (start - span.start) as i64;
            assert!((y, x) >= (span.y, end), "cells must be pushed in reading order");
            if y == span.y && x - end < Self::UNITS_IN_A_SPAN as i64 {
                self.units.resize(start + (x - end) as usize, 0);
                return Ok(());
            }
        }
        self.spans.try_push(Span { x, y, start })
    }

    /// The live cells in reading order, as (x, y, state).
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        let cells =
            self.spans().flat_map(|(x, y, states)| (x..).zip(states).map(move |(x, &state)| (x, y, state)));
        cells.filter(|cell| cell.2 != 0)
    }

    pub fn highest_state(&self) -> u8 {
        self.units.iter().copied().max().unwrap_or(0)
    }

    /// Calls `visit` with the rows of each block that has live cells, in reading order.
    pub fn for_each_block<const SIDE: usize>(
        &self,
        origin: (i64, i64),
        mut visit: impl FnMut(Block<[[u8; SIDE]; SIDE]>) -> Result<()>,
    ) -> Result<()> {
        let side = SIDE as i64;
        let mut spans = self.spans().map(|(x, y, states)| (x - origin.0, y - origin.1, states)).peekable();
        // What is left of the spans in one band of rows. Each row has its own, with the leftmost last.
        let mut band: [Vec<(i64, &[u8])>; SIDE] = std::array::from_fn(|_| Vec::new());
        while let Some(y) = spans.peek().map(|span| span.1.div_euclid(side)) {
            while let Some((x, row, states)) = spans.next_if(|span| span.1.div_euclid(side) == y) {
                band[row.rem_euclid(side) as usize].try_push((x, states))?;
            }
            band.iter_mut().for_each(|row| row.reverse());
            while let Some(x) = band.iter().filter_map(|row| Some(row.last()?.0.div_euclid(side))).min() {
                let mut content = [[0; SIDE]; SIDE];
                for (cells, row) in content.iter_mut().zip(&mut band) {
                    while let Some((start, states)) = row.pop_if(|span| span.0 < (x + 1) * side) {
                        let offset = (start - x * side) as usize;
                        let (inside, rest) = states.split_at(states.len().min(SIDE - offset));
                        cells[offset..][..inside.len()].copy_from_slice(inside);
                        row.extend((!rest.is_empty()).then_some(((x + 1) * side, rest)));
                    }
                }
                if content != [[0; SIDE]; SIDE] {
                    visit(Block { x, y, content })?;
                }
            }
        }
        Ok(())
    }

    /// From blocks in any order. `row` gives a row of a block's content.
    pub fn from_blocks<T, R: AsRef<[u8]>>(
        size: (usize, usize),
        origin: (i64, i64),
        blocks: Vec<Block<T>>,
        row: impl Fn(&T, usize) -> R,
    ) -> Result<Self> {
        let mut bytemap = Self::default();
        Block::for_each_row(blocks, size, origin, |x, y, content, index| {
            bytemap.push_states(x, y, row(content, index).as_ref())
        })?;
        Ok(bytemap)
    }
}

/// The same states in the same places.
impl PartialEq for Bytemap {
    fn eq(&self, other: &Self) -> bool {
        self.spans().eq(other.spans()) || self.cells().eq(other.cells())
    }
}
