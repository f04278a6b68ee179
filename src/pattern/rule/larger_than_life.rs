//! Kellie Evans's Larger than Life: totalistic rules on wide neighbourhoods.

use std::ops::RangeInclusive;

use super::generations::aged;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Moore,
    VonNeumann,
    Circular,
}

/// Its states age as in `Generations`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    /// From 1 to 500.
    pub range: usize,
    /// From 2 to 256.
    pub states: usize,
    pub shape: Shape,
    /// Whether a cell is its own neighbour.
    pub counts_middle: bool,
    /// The counts of neighbours in state 1.
    pub survival: Vec<RangeInclusive<u32>>,
    pub birth: Vec<RangeInclusive<u32>>,
}

impl LargerThanLife {
    /// How far the neighbourhood reaches to either side, so many `rows` from its middle.
    pub fn half_width(&self, rows: usize) -> usize {
        match self.shape {
            Shape::Moore => self.range,
            Shape::VonNeumann => self.range - rows,
            // Within the range and a half.
            Shape::Circular => (self.range * self.range + self.range - rows * rows).isqrt(),
        }
    }

    /// The cells in the neighbourhood, with its middle.
    pub fn area(&self) -> u32 {
        let row = |rows| 2 * self.half_width(rows) as u32 + 1;
        row(0) + 2 * (1..=self.range).map(row).sum::<u32>()
    }

    /// The next state of a cell whose neighbourhood, itself included, has `count` cells in state 1.
    pub fn next(&self, state: u8, count: u32) -> u8 {
        let count = count - u32::from(state == 1 && !self.counts_middle);
        let allowed = if state == 0 { &self.birth } else { &self.survival };
        aged(state, allowed.iter().any(|counts| counts.contains(&count)), self.states)
    }
}
