//! Larger than Life, by tables of running sums.
//!
//! Let P be the sum of the cells up to a place, in reading order. A run of equal weights in a row of the neighbourhood
//! adds that weight times P at its right end, less P just before its left. So a cell's sum is that of P wherever the
//! weight changes, times the change. Where several such places lie on a straight line, the sum of P along it is again a
//! difference, of two entries in a table that sums P in that direction. A square then takes four look-ups and a diamond
//! eight, whatever the range. A circle takes two for each straight piece of its edge.
//!
//! The sums wrap round, which does no harm as long as all that a neighbourhood can have fit their type.

use std::iter;

use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};
use parlor_base::{Result, memory};
use parlor_pattern::rule::{LargerThanLife, Lattice, aged};

use super::{COLUMNS, Rectangle};
use crate::{Job, Life, Logic, Simd, Vector};

pub trait Count: PrimInt + WrappingAdd + WrappingSub + WrappingMul + Default + From<u8> {
    fn truncated(count: i64) -> Self;
}

impl Count for u16 {
    fn truncated(count: i64) -> Self {
        count as u16
    }
}

impl Count for u32 {
    fn truncated(count: i64) -> Self {
        count as u32
    }
}

/// How many columns a line moves for each row that it goes down.
const SLOPES: [isize; 3] = [0, -1, 1];

/// Counted in a table from the top left of a cell's neighbourhood, as (row, column).
type Offset = (usize, usize);

/// A straight line along which the weights change. It adds one entry of a table and takes away another.
struct Edge {
    slope: usize,
    plus: Offset,
    minus: Offset,
    change: i32,
}

/// The edges of a square of weights, each as long as it can be made. `weight` is 0 outside the square.
fn edges_of(side: usize, weight: impl Fn(i32, i32) -> i32) -> Result<Vec<Edge>> {
    // Column c is for the change from the weight at c - 1 to that at c.
    let (width, mut edges) = (side + 1, Vec::new());
    let mut changes: Vec<i32> = memory::zeroed(side * width)?;
    for (at, change) in changes.iter_mut().enumerate() {
        let (x, y) = ((at % width) as i32, (at / width) as i32);
        *change = weight(x - 1, y) - weight(x, y);
    }
    for (row, column) in (0..side * width).map(|at| (at / width, at % width)) {
        let change = changes[row * width + column];
        if change == 0 {
            continue;
        }
        let line = |slope: usize| {
            let next =
                move |&column: &usize| column.checked_add_signed(SLOPES[slope]).filter(|&next| next < width);
            (row..side).zip(iter::successors(Some(column), next))
        };
        let length =
            |slope| line(slope).take_while(|(row, column)| changes[row * width + column] == change).count();
        let slope = (0..SLOPES.len()).rev().max_by_key(|&slope| length(slope)).unwrap_or(0);
        let mut plus = (0, 0);
        for (row, column) in line(slope).take(length(slope)) {
            changes[row * width + column] = 0;
            plus = (row + 1, column + 1);
        }
        memory::make_room(&mut edges)?;
        edges.push(Edge {
            slope,
            plus,
            minus: (row, (column + 1).wrapping_add_signed(-SLOPES[slope])),
            change,
        });
    }
    Ok(edges)
}

pub struct Sums {
    pub rule: LargerThanLife,
    edges: Vec<Edge>,
    /// On triangles, the edges for a cell whose x + y is odd.
    upturned: Option<Vec<Edge>>,
    slopes_used: [bool; 3],
    /// A state, the least sum with which it lives, and how much more will do.
    living: Vec<(u8, i64, i64)>,
    /// Whether 16 bits tell all sums apart.
    pub is_narrow: bool,
}

#[derive(Default)]
pub struct Tables<C> {
    /// In the layout of the cells, after a row and two entries of zeros.
    by_slope: [Vec<C>; 3],
    /// The sums of the last few cells, after `COLUMNS` zeros.
    windows: [Vec<u8>; 2],
}

/// What a generation depends on besides the cells.
#[derive(Clone, Copy)]
pub struct Parities {
    /// Whether the cells are held inverted before it, and after it.
    pub is_inverted: [bool; 2],
    /// Whether the rectangle's first cell has an odd x + y.
    pub starts_odd: bool,
}

impl Sums {
    pub fn new(rule: &LargerThanLife) -> Result<Self> {
        let (reach, possible) = (rule.reach() as i32, rule.sums());
        let edges_for =
            |down: i32| edges_of(2 * rule.reach() + 1, |x, y| rule.weight(x - reach, down * (y - reach)));
        let edges = edges_for(1)?;
        let upturned = (rule.lattice() == Lattice::Triangular).then(|| edges_for(-1)).transpose()?;
        let living =
            [0, 1].into_iter().flat_map(|state| rule.living_sums(state == 1).map(move |sums| (state, sums)));
        let living = living.filter_map(|(state, sums)| {
            let (least, most) = (*sums.start().max(possible.start()), *sums.end().min(possible.end()));
            (least <= most).then_some((state, least, most - least))
        });
        let is_used = |slope| edges.iter().chain(upturned.iter().flatten()).any(|edge| edge.slope == slope);
        Ok(Self {
            rule: rule.clone(),
            slopes_used: [0, 1, 2].map(is_used),
            edges,
            upturned,
            living: living.collect(),
            is_narrow: possible.end() - possible.start() <= u16::MAX.into(),
        })
    }

    pub fn bytes_per_cell(&self) -> usize {
        2 + self.slopes_used.iter().filter(|&&used| used).count() * if self.is_narrow { 2 } else { 4 }
    }

    pub fn step<C: Count>(
        &self,
        rectangle: Rectangle,
        parities: Parities,
        simd: Simd,
        tables: &mut Tables<C>,
    ) -> Result<()> {
        let length = (rectangle.height + 2 * self.rule.reach()) * rectangle.stride;
        let zeros = rectangle.stride + 2;
        for (table, _) in tables.by_slope.iter_mut().zip(self.slopes_used).filter(|(_, used)| *used) {
            memory::at_least(table, zeros + length + COLUMNS, C::zero())?[..zeros].fill(C::zero());
        }
        for window in &mut tables.windows {
            memory::at_least(window, length + 2 * COLUMNS, 0)?;
        }
        simd.run(Step { sums: self, rectangle, parities, tables, length }, &Life);
        Ok(())
    }
}

struct Step<'a, C> {
    sums: &'a Sums,
    rectangle: Rectangle<'a>,
    parities: Parities,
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
fn widened<T: WrappingAdd + Default + Copy + From<u8>>(
    windows: &[u8],
    start: usize,
    apart: usize,
) -> [T; COLUMNS] {
    let mut sums = [T::default(); COLUMNS];
    for earlier in 0..4 {
        for (sum, &more) in sums.iter_mut().zip(stretch(windows, start - earlier * apart)) {
            *sum = sum.wrapping_add(&more.into());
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
        let cells = first[COLUMNS..].iter_mut().zip(&self.rectangle.cells[..self.length]);
        let inversion = u8::from(self.parities.is_inverted[0]);
        match self.sums.rule.state_weights() {
            Some(weights) => {
                cells.for_each(|(weight, &state)| *weight = weights[usize::from(state ^ inversion)])
            }
            None => {
                for (weight, &state) in cells {
                    *weight = u8::from(state ^ inversion == 1);
                }
            }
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
                let (last, mut sums) = (widened::<u16>(first, start, 16), *stretch(table, at - back));
                for column in 0..COLUMNS {
                    running[column] = running[column].wrapping_add(&C::truncated(last[column].into()));
                    sums[column] = sums[column].wrapping_add(&running[column]);
                }
                table[at..][..COLUMNS].copy_from_slice(&sums);
            }
        }
    }

    #[inline(always)]
    fn sums_by(&self, edges: &[Edge], x: usize, y: usize) -> [C; COLUMNS] {
        let (mut sums, stride) = ([C::zero(); COLUMNS], self.rectangle.stride);
        for Edge { slope, plus, minus, change } in edges {
            let (table, change) =
                (&self.tables.by_slope[*slope][y * stride + x..], C::truncated((*change).into()));
            let plus = stretch(table, plus.0 * stride + plus.1);
            let minus = stretch(table, minus.0 * stride + minus.1);
            for column in 0..COLUMNS {
                let line = plus[column].wrapping_sub(&minus[column]);
                sums[column] = sums[column].wrapping_add(&line.wrapping_mul(&change));
            }
        }
        sums
    }

    #[inline(always)]
    fn step_stretch(&mut self, x: usize, y: usize) {
        let mut sums = self.sums_by(&self.sums.edges, x, y);
        if let Some(edges) = &self.sums.upturned {
            let (upturned, first) = (self.sums_by(edges, x, y), y + usize::from(self.parities.starts_odd));
            for column in 0..COLUMNS {
                sums[column] = if (first + column) % 2 == 1 { upturned[column] } else { sums[column] };
            }
        }
        let (&Rectangle { width, cells, stride, .. }, rule) = (&self.rectangle, &self.sums.rule);
        let now = stretch(cells, (y + rule.reach()) * stride + x + rule.reach());
        let ([before, after], mut lives) = (self.parities.is_inverted.map(u8::from), [0; COLUMNS]);
        for &(state, least, more) in &self.sums.living {
            let (state, least, more) = (state ^ before, C::truncated(least), C::truncated(more));
            for column in 0..COLUMNS {
                lives[column] |=
                    u8::from((now[column] == state) & (sums[column].wrapping_sub(&least) <= more));
            }
        }
        let mut next = [0; COLUMNS];
        for column in 0..COLUMNS {
            next[column] = aged(now[column], lives[column] != after, rule.states);
        }
        self.rectangle.next[y * width + x..][..COLUMNS].copy_from_slice(&next);
    }
}
