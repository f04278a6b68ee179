//! Cells in reading order: stretches of rows where there are live cells, and nothing for the space between.

use parlor_base::{Result, memory};

use super::Logical;
use crate::area::{Area, too_far};

/// What a stretch is made of: a word of 64 cells, or one cell's state.
pub trait Unit: Copy + Default {
    const CELLS: i64;
    /// A bit for each live cell.
    fn live(self) -> u64;
    /// With only the cells that have a bit in `mask`.
    fn only(self, mask: u64) -> Self;
    /// Moved right by `offset` cells, which are the last of `before`.
    fn after(self, before: Self, offset: u32) -> Self;
    fn combined(self, other: Self, logical: Logical) -> Self;
    fn push(cells: &mut Flat<Self>, x: i64, y: i64, unit: Self) -> Result<()>;
}

/// A stretch of one row. It starts at `units[start]` and runs to the next span's start. Its first cell is
/// alive, and so is one of its last unit's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub x: i64,
    pub y: i64,
    pub start: usize,
}

/// Built by pushing cells in reading order: row by row, and from the left within a row.
#[derive(Debug, Default)]
pub struct Flat<U> {
    pub(super) spans: Vec<Span>,
    pub(super) units: Vec<U>,
}

impl<U: Unit> Flat<U> {
    /// A gap of fewer dead units than this is cheaper to store than a new span.
    pub(super) const UNITS_IN_A_SPAN: usize = size_of::<Span>() / size_of::<U>();

    /// The stretches that hold live cells, in reading order, as (x, y, units).
    pub fn spans(&self) -> impl Iterator<Item = (i64, i64, &[U])> {
        let ends = self.spans.iter().skip(1).map(|next| next.start).chain([self.units.len()]);
        self.spans.iter().zip(ends).map(|(span, end)| (span.x, span.y, &self.units[span.start..end]))
    }

    pub fn population(&self) -> u64 {
        self.units.iter().map(|unit| u64::from(unit.live().count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        let of_span = |(x, y, units): (i64, i64, &[U])| {
            let last = units.len() - 1;
            Area::of_word(x, y, 1).union(Area::of_word(x + U::CELLS * last as i64, y, units[last].live()))
        };
        self.spans().map(of_span).reduce(Area::union)
    }

    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        let moved = |area: Area| Area { x: area.x.saturating_add(dx), y: area.y.saturating_add(dy), ..area };
        if self.bounds().is_some_and(|area| !moved(area).is_near()) {
            return Err(too_far());
        }
        for span in &mut self.spans {
            span.x += dx;
            span.y += dy;
        }
        Ok(())
    }

    /// The memory that it has touched.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.spans[..]) + size_of_val(&self.units[..])
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { spans: memory::copied(&self.spans)?, units: memory::copied(&self.units)? })
    }
}
