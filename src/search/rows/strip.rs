//! A question as the search by rows sees it: a strip in which a pattern moves towards its first row.

use std::mem;

use num_integer::gcd;
use parlor_pattern::Symmetry;

use crate::Cell;
use crate::group::Group;
use crate::pose::Scope;
use crate::question::Question;
use crate::table::Table;

/// The most cells that a row holds. A set of rows has a bit for each that there could be.
const MAX_BITS: i64 = 12;

/// Where a mirror stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Through a line of cells.
    Odd,
    /// Between two.
    Even,
}

impl Axis {
    fn of(side: i64) -> Self {
        if side % 2 == 1 { Self::Odd } else { Self::Even }
    }
}

/// What else happens to the rows between the last phase and the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Plain,
    /// By one cell, either way.
    Shift(i64),
    Flip,
}

pub struct Strip {
    /// The cells in a row. With an axis they are half of it, from there outwards.
    pub bits: u32,
    pub axis: Option<Axis>,
    /// Half of a glide's.
    pub period: usize,
    /// The rows that it moves in that time.
    pub advance: usize,
    pub wrap: Wrap,
    pub table: Table,
    /// The most rows that it may have.
    pub length: Option<usize>,
    /// If there are any, the pattern ends at one of these, and goes on as its own mirror image.
    pub end_axes: Vec<Axis>,
    /// Takes the strip's cells to the plane's.
    pub turn: Symmetry,
}

/// One direction of a scope.
struct Side {
    length: i64,
    shift: i64,
    is_mirrored: bool,
}

impl Strip {
    /// Along the height of `scope`, or along its width. `None` if rows do not suit the question that way.
    pub fn new(question: &Question, scope: Scope, is_sideways: bool) -> Option<Self> {
        let velocity = question.velocity().filter(|_| !question.alternates())?;
        let Scope { area, group, .. } = scope;
        let mut across =
            Side { length: area.width, shift: velocity.dx, is_mirrored: group.includes(Group::LEFT_RIGHT) };
        let mut along =
            Side { length: area.height, shift: velocity.dy, is_mirrored: group.includes(Group::TOP_BOTTOM) };
        if is_sideways {
            mem::swap(&mut across, &mut along);
        }
        let is_backwards = along.shift > 0;
        let turn = Symmetry {
            transposes: is_sideways,
            flips_x: is_sideways && is_backwards,
            flips_y: !is_sideways && is_backwards,
        };
        let is_plain =
            [Group::NONE, Group::LEFT_RIGHT, Group::TOP_BOTTOM, Group::BOTH_MIRRORS].contains(&group);
        let (wrap, parts) = match across.shift {
            0 if group == Group::GLIDE && !is_sideways => (Wrap::Flip, 2),
            0 if is_plain => (Wrap::Plain, 1),
            -1 | 1 if is_plain => (Wrap::Shift(across.shift), 1),
            _ => return None,
        };
        let bits = if across.is_mirrored { (across.length + 1) / 2 } else { across.length };
        let end_axes = match along.length {
            _ if !along.is_mirrored => Vec::new(),
            0 => vec![Axis::Odd, Axis::Even],
            length => vec![Axis::of(length)],
        };
        ((1..=MAX_BITS).contains(&bits) && along.shift.abs() < velocity.period).then(|| Self {
            bits: bits as u32,
            axis: across.is_mirrored.then(|| Axis::of(across.length)),
            period: velocity.period as usize / parts,
            advance: along.shift.unsigned_abs() as usize / parts,
            wrap,
            table: question.tables[0].turned(turn),
            length: (along.length != 0).then_some(along.length as usize),
            end_axes,
            turn,
        })
    }

    /// The sequence is made of runs of this many rows, which would be equal if the period were so many times
    /// shorter.
    pub fn run(&self) -> usize {
        gcd(self.period, self.advance)
    }

    /// Where row 0 of a phase comes in the sequence. Each later row of it comes a period further on.
    pub fn place(&self, phase: usize) -> usize {
        phase * self.advance + phase / (self.period / self.run())
    }

    pub fn is_shifted(&self) -> bool {
        matches!(self.wrap, Wrap::Shift(_))
    }

    /// From this place on, a sequence is past the end of the box.
    pub fn limit(&self) -> usize {
        self.length.map_or(usize::MAX, |length| match self.advance {
            0 if !self.end_axes.is_empty() => (length.div_ceil(2) + 1) * self.period,
            0 => length * self.period,
            _ => (length - usize::from(!self.is_shifted())) * self.period + self.place(self.period - 1) + 1,
        })
    }

    pub fn flipped(&self, row: u16) -> u16 {
        row.reverse_bits() >> (16 - self.bits)
    }

    /// Of each phase of a sequence.
    pub fn populations(&self, sequence: &[u16]) -> impl Iterator<Item = u64> {
        let population = |row: &u16| match self.axis {
            None => row.count_ones(),
            Some(Axis::Even) => 2 * row.count_ones(),
            Some(Axis::Odd) => 2 * row.count_ones() - u32::from(row & 1),
        };
        let rows = |place| sequence.iter().skip(place).step_by(self.period);
        (0..self.period).map(move |place| rows(place).map(population).map(u64::from).sum())
    }

    /// The first phase of a sequence on the plane. With `end`, its last row lies past that axis.
    pub fn cells(&self, sequence: &[u16], end: Option<Axis>) -> Vec<Cell> {
        let mut rows: Vec<u16> = sequence.iter().copied().step_by(self.period).collect();
        if let Some(axis) = end {
            rows.pop();
            rows.extend(rows.clone().into_iter().rev().skip(usize::from(axis == Axis::Odd)));
        }
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(rows) {
            for x in (0..self.bits.into()).filter(|x: &i64| row >> x & 1 == 1) {
                cells.push((x, y));
                match self.axis {
                    Some(Axis::Odd) if x != 0 => cells.push((-x, y)),
                    Some(Axis::Even) => cells.push((-1 - x, y)),
                    _ => {}
                }
            }
        }
        cells.into_iter().map(|cell| self.turn.apply(cell)).collect()
    }
}
