//! Larger than Life, by tables of running sums.
//!
//! Let P be the number of live cells to the left of a place in its row. A row of the neighbourhood holds P at
//! its right end less P at its left. Where the ends of several rows lie on a straight line, the sum of P along
//! that line is again a difference, of two entries in a table that sums P in that direction. So a square takes
//! four look-ups and a diamond eight, whatever the range. A circle takes two for each straight piece of its edge.
//!
//! The sums wrap round, which does no harm as long as a neighbourhood's count fits their type.

use std::ops::RangeInclusive;

use num_traits::{PrimInt, WrappingAdd, WrappingSub};

use super::{Rectangle, ageing, at_least};
use crate::error::Result;
use crate::life::kernel::{Job, Life, Logic, Simd, Vector};
use crate::life::rule::LargerThanLife;

pub trait Count: PrimInt + WrappingAdd + WrappingSub + Default + From<u8> {}
impl Count for u16 {}
impl Count for u32 {}

/// How many columns a line moves for each row that it goes down.
const SLOPES: [isize; 3] = [0, -1, 1];

/// Counted in a table from the top left of a cell's neighbourhood, as (row, column).
type Offset = (usize, usize);

/// A straight piece of the neighbourhood's edge, which adds one entry of a table and takes away another.
struct Edge {
    slope: usize,
    plus: Offset,
    minus: Offset,
}

pub struct Sums {
    pub rule: LargerThanLife,
    edges: Vec<Edge>,
    slopes_used: [bool; 3],
    /// For cells in state 0 and 1, the counts with which they live, their own cell included.
    living: [Vec<RangeInclusive<u32>>; 2],
}

/// A table has a row of zeros above the cells' rows, and P for a column is one further to the right.
#[derive(Default)]
pub struct Tables<C> {
    by_slope: [Vec<C>; 3],
    row: Vec<C>,
    lives: Vec<u8>,
}

impl Sums {
    pub fn new(rule: &LargerThanLife) -> Self {
        let (range, mut edges) = (rule.range, Vec::new());
        for is_right in [false, true] {
            let column_at = |row: usize| match (rule.half_width(row.abs_diff(range)), is_right) {
                (half, true) => (range + half + 2) as isize,
                (half, false) => (range - half + 1) as isize,
            };
            let mut first = 0;
            while first <= 2 * range {
                let is_on = |row: usize, slope| {
                    column_at(row) == column_at(first) + SLOPES[slope] * (row - first) as isize
                };
                let length = |slope| (first..=2 * range).take_while(|&row| is_on(row, slope)).count();
                let slope = (0..SLOPES.len()).rev().max_by_key(|&slope| length(slope)).unwrap_or(0);
                let end = first + length(slope);
                let (before, last) = (
                    (first, (column_at(first) - SLOPES[slope]) as usize),
                    (end, column_at(end - 1) as usize),
                );
                edges.push(if is_right {
                    Edge { slope, plus: last, minus: before }
                } else {
                    Edge { slope, plus: before, minus: last }
                });
                first = end;
            }
        }
        let own = u32::from(!rule.counts_middle);
        let survival = rule
            .survival
            .iter()
            .map(|counts| counts.start().saturating_add(own)..=counts.end().saturating_add(own));
        let slopes_used = [0, 1, 2].map(|slope| edges.iter().any(|edge| edge.slope == slope));
        Self { rule: rule.clone(), edges, slopes_used, living: [rule.birth.clone(), survival.collect()] }
    }

    /// Whether 16 bits hold a count.
    pub fn is_narrow(&self) -> bool {
        (2 * self.rule.range + 1).pow(2) <= u16::MAX.into()
    }

    pub fn bytes_per_cell(&self) -> usize {
        self.slopes_used.iter().filter(|&&used| used).count() * if self.is_narrow() { 2 } else { 4 }
    }

    pub fn step<C: Count>(&self, rectangle: Rectangle, simd: Simd, tables: &mut Tables<C>) -> Result<()> {
        let pitch = rectangle.stride + 3;
        for (table, _) in tables.by_slope.iter_mut().zip(self.slopes_used).filter(|(_, used)| *used) {
            at_least(table, (rectangle.height + 2 * self.rule.range + 1) * pitch)?[..pitch].fill(C::zero());
        }
        at_least(&mut tables.row, pitch)?;
        at_least(&mut tables.lives, rectangle.width)?;
        simd.run(Step { sums: self, rectangle, tables, pitch }, &Life);
        Ok(())
    }
}

struct Step<'a, C> {
    sums: &'a Sums,
    rectangle: Rectangle<'a>,
    tables: &'a mut Tables<C>,
    /// The entries in a table's row.
    pitch: usize,
}

impl<C: Count> Job for Step<'_, C> {
    type Output = ();

    /// It names no vector, but its loops are compiled with the vector's instructions.
    #[inline(always)]
    fn run<V: Vector>(mut self, _: &impl Logic) {
        let halo = 2 * self.sums.rule.range;
        for y in 0..self.rectangle.height + halo {
            self.sum_row(y);
            if y >= halo {
                self.step_row(y - halo);
            }
        }
    }
}

impl<C: Count> Step<'_, C> {
    /// Adds a row of the cells to the tables.
    #[inline(always)]
    fn sum_row(&mut self, y: usize) {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let (pitch, Tables { by_slope, row, .. }) = (self.pitch, &mut *self.tables);
        let cells = &self.rectangle.cells[y * self.rectangle.stride..][..self.rectangle.stride];
        let mut before = C::zero();
        row[..2].fill(before);
        for (cells, sums) in cells.as_chunks::<8>().0.iter().zip(row[2..].as_chunks_mut::<8>().0) {
            // One multiplication gives the running sums of eight bytes.
            let running = u64::from_le_bytes(cells.map(|state| u8::from(state == 1)))
                .wrapping_mul(EACH_BYTE)
                .to_le_bytes();
            *sums = running.map(|sum| before + sum.into());
            before = before + running[7].into();
        }
        for (slope, table) in
            by_slope.iter_mut().enumerate().filter(|(slope, _)| self.sums.slopes_used[*slope])
        {
            let (above, here) = table[y * pitch..].split_at_mut(pitch);
            let above = &above[(1 - SLOPES[slope]) as usize..];
            for ((sum, above), own) in here[1..pitch - 1].iter_mut().zip(above).zip(&row[1..]) {
                *sum = above.wrapping_add(own);
            }
        }
    }

    #[inline(always)]
    fn step_row(&mut self, y: usize) {
        let Rectangle { width, cells, stride, .. } = self.rectangle;
        let range = self.sums.rule.range;
        let Tables { by_slope, row, lives } = &mut *self.tables;
        let (counts, lives) = (&mut row[..width], &mut lives[..width]);
        counts.fill(C::zero());
        for Edge { slope, plus, minus } in &self.sums.edges {
            let entries = |(row, column): &Offset| &by_slope[*slope][(y + row) * self.pitch + column..];
            for ((count, plus), minus) in counts.iter_mut().zip(entries(plus)).zip(entries(minus)) {
                *count = count.wrapping_add(plus).wrapping_sub(minus);
            }
        }
        let now = &cells[(y + range) * stride + range..][..width];
        lives.fill(0);
        for (wanted, living) in (0..).zip(&self.sums.living) {
            for allowed in living {
                let [least, most] = [allowed.start(), allowed.end()]
                    .map(|&count| num_traits::cast(count).unwrap_or(C::max_value()));
                for ((lives, &state), &count) in lives.iter_mut().zip(now).zip(&*counts) {
                    *lives |= u8::from((state == wanted) & (count >= least) & (count <= most));
                }
            }
        }
        ageing::age(now, lives, 1, self.sums.rule.states, &mut self.rectangle.next[y * width..]);
    }
}
