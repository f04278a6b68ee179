//! Larger than Life, by tables of running sums.
//!
//! Let P be the number of live cells up to a place, in reading order. A row of the neighbourhood holds P at
//! its right end less P just before its left. Where the ends of several rows lie on a straight line, the sum of P along
//! that line is again a difference, of two entries in a table that sums P in that direction. So a square takes
//! four look-ups and a diamond eight, whatever the range. A circle takes two for each straight piece of its edge.
//!
//! The sums wrap round, which does no harm as long as a neighbourhood's count fits their type.

use num_traits::{PrimInt, WrappingAdd, WrappingSub};
use parlor_base::Result;
use parlor_pattern::rule::LargerThanLife;

use super::{COLUMNS, Rectangle, ageing, at_least};
use crate::{Job, Life, Logic, Simd, Vector};

pub trait Count: PrimInt + WrappingAdd + WrappingSub + Default + From<u8> {
    fn truncated(count: u32) -> Self;
}

impl Count for u16 {
    fn truncated(count: u32) -> Self {
        count as u16
    }
}

impl Count for u32 {
    fn truncated(count: u32) -> Self {
        count
    }
}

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
    /// A state, the least count with which it lives, its own cell included, and how many more will do.
    living: Vec<(u8, u32, u32)>,
}

#[derive(Default)]
pub struct Tables<C> {
    /// In the layout of the cells, after a row and two entries of zeros.
    by_slope: [Vec<C>; 3],
    /// The live cells among the last few, after `COLUMNS` zeros.
    windows: [Vec<u8>; 2],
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
        let (own, most) = (u32::from(!rule.counts_middle), (2 * range as u32 + 1).pow(2));
        let living =
            [(0, 0, &rule.birth), (1, own, &rule.survival)].into_iter().flat_map(|(state, own, ranges)| {
                ranges.iter().filter_map(move |counts| {
                    let least = counts.start().saturating_add(own);
                    Some((state, least, counts.end().saturating_add(own).min(most).checked_sub(least)?))
                })
            });
        let slopes_used = [0, 1, 2].map(|slope| edges.iter().any(|edge| edge.slope == slope));
        Self { rule: rule.clone(), edges, slopes_used, living: living.collect() }
    }

    /// Whether 16 bits hold a count.
    pub fn is_narrow(&self) -> bool {
        (2 * self.rule.range + 1).pow(2) <= u16::MAX.into()
    }

    pub fn bytes_per_cell(&self) -> usize {
        2 + self.slopes_used.iter().filter(|&&used| used).count() * if self.is_narrow() { 2 } else { 4 }
    }

    pub fn step<C: Count>(&self, rectangle: Rectangle, simd: Simd, tables: &mut Tables<C>) -> Result<()> {
        let (length, zeros) =
            ((rectangle.height + 2 * self.rule.range) * rectangle.stride, rectangle.stride + 2);
        for (table, _) in tables.by_slope.iter_mut().zip(self.slopes_used).filter(|(_, used)| *used) {
            at_least(table, zeros + length + COLUMNS)?[..zeros].fill(C::zero());
        }
        for window in &mut tables.windows {
            at_least(window, length + 2 * COLUMNS)?;
        }
        simd.run(Step { sums: self, rectangle, tables, length }, &Life);
        Ok(())
    }
}

struct Step<'a, C> {
    sums: &'a Sums,
    rectangle: Rectangle<'a>,
    tables: &'a mut Tables<C>,
    /// The cells in the rectangle and its halo.
    length: usize,
}

impl<C: Count> Job for Step<'_, C> {
    type Output = ();

    /// It names no vector, but its loops are compiled with the vector's instructions.
    #[inline(always)]
    fn run<V: Vector>(mut self, _: &impl Logic) {
        self.fill_tables();
        for y in 0..self.rectangle.height {
            for x in (0..self.rectangle.width).step_by(COLUMNS) {
                self.step_stretch(x, y);
            }
        }
    }
}

#[inline(always)]
fn stretch<T>(items: &[T], start: usize) -> &[T; COLUMNS] {
    items[start..].first_chunk().expect("the buffers have room for a whole stretch")
}

/// For the stretch at `start`, the sum of each of `windows` and the three before it, which are so far `apart`.
#[inline(always)]
fn widened(windows: &[u8], start: usize, apart: usize) -> [u8; COLUMNS] {
    let mut sums = *stretch(windows, start);
    for earlier in 1..4 {
        for (sum, more) in sums.iter_mut().zip(stretch(windows, start - earlier * apart)) {
            *sum = sum.wrapping_add(*more);
        }
    }
    sums
}

impl<C: Count> Step<'_, C> {
    /// Adding one cell at a time would not vectorise. So this sums the last 4 cells, the last 16 and the last 64, and
    /// P is that more than it was 64 cells before.
    #[inline(always)]
    fn fill_tables(&mut self) {
        let (Tables { by_slope, windows: [first, second] }, stride) =
            (&mut *self.tables, self.rectangle.stride);
        for (live, &state) in first[COLUMNS..].iter_mut().zip(&self.rectangle.cells[..self.length]) {
            *live = u8::from(state == 1);
        }
        let starts = (COLUMNS..COLUMNS + self.length).step_by(COLUMNS);
        for start in starts.clone() {
            second[start..][..COLUMNS].copy_from_slice(&widened(first, start, 1));
        }
        for start in starts.clone() {
            first[start..][..COLUMNS].copy_from_slice(&widened(second, start, 4));
        }
        for (slope, table) in
            by_slope.iter_mut().enumerate().filter(|(slope, _)| self.sums.slopes_used[*slope])
        {
            let (mut running, back) = ([C::zero(); COLUMNS], stride.wrapping_add_signed(SLOPES[slope]));
            for start in starts.clone() {
                let at = start - COLUMNS + stride + 2;
                let (last, mut sums) = (widened(first, start, 16), *stretch(table, at - back));
                for column in 0..COLUMNS {
                    running[column] = running[column].wrapping_add(&last[column].into());
                    sums[column] = sums[column].wrapping_add(&running[column]);
                }
                table[at..][..COLUMNS].copy_from_slice(&sums);
            }
        }
    }

    #[inline(always)]
    fn step_stretch(&mut self, x: usize, y: usize) {
        let (Rectangle { width, cells, stride, .. }, rule) = (&self.rectangle, &self.sums.rule);
        let (mut counts, mut lives) = ([C::zero(); COLUMNS], [0; COLUMNS]);
        for Edge { slope, plus, minus } in &self.sums.edges {
            let table = &self.tables.by_slope[*slope][y * stride + x..];
            let (plus, minus) =
                (stretch(table, plus.0 * stride + plus.1), stretch(table, minus.0 * stride + minus.1));
            for column in 0..COLUMNS {
                counts[column] = counts[column].wrapping_add(&plus[column]).wrapping_sub(&minus[column]);
            }
        }
        let now = stretch(cells, (y + rule.range) * stride + x + rule.range);
        for &(state, least, more) in &self.sums.living {
            let (least, more) = (C::truncated(least), C::truncated(more));
            for column in 0..COLUMNS {
                lives[column] |=
                    u8::from((now[column] == state) & (counts[column].wrapping_sub(&least) <= more));
            }
        }
        let start = y * width + x;
        ageing::age(now, &lives, 1, rule.states, &mut self.rectangle.next[start..][..COLUMNS]);
    }
}
