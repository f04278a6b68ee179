//! Kellie Evans's Larger than Life: totalistic rules on wide neighbourhoods, with all the shapes that Golly has.
//!
//! Every shape is a square of weights. A cell's sum is that of each weight times what the cell under it counts for,
//! the cell itself included. The counts in a rule's spelling are such sums, less any part that is not counted.

use std::ops::RangeInclusive;

use super::Lattice;
use super::generations::aged;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Moore,
    VonNeumann,
    /// Within the range and a half.
    Circular,
    Euclidean,
    /// The cells of the other colour.
    Checkerboard,
    /// The cells of the middle's colour.
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    /// The rows and columns on either side of the middle.
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// Whether each cell of the square is a neighbour, in reading order. The middle is.
    Custom(Vec<bool>, Lattice),
    Weighted {
        /// For each cell of the square, in reading order.
        cells: Vec<i8>,
        /// What each state counts for, up to 15. If this is empty, state 1 counts for 1 and the rest for nothing.
        states: Vec<u8>,
        lattice: Lattice,
    },
}

/// Its states age as in `Generations`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    /// From 1 to 500.
    pub range: usize,
    /// From 2 to 256.
    pub states: usize,
    pub shape: Shape,
    /// Whether a live cell adds 1 to its own count.
    pub counts_middle: bool,
    pub survival: Vec<RangeInclusive<u32>>,
    pub birth: Vec<RangeInclusive<u32>>,
}

impl LargerThanLife {
    pub fn lattice(&self) -> Lattice {
        match self.shape {
            Shape::Hexagonal | Shape::Asterisk | Shape::Tripod => Lattice::Hexagonal,
            Shape::Triangular => Lattice::Triangular,
            Shape::Custom(_, lattice) | Shape::Weighted { lattice, .. } => lattice,
            _ => Lattice::Square,
        }
    }

    /// How far the square of weights reaches from its middle. Triangles lie two to a unit of width.
    pub fn reach(&self) -> usize {
        if self.shape == Shape::Triangular { 2 * self.range } else { self.range }
    }

    /// The weight of the cell so far to the right and down, which is 0 out of reach. On triangles, the neighbourhood of
    /// a cell whose x + y is odd is this one upside down.
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        let (range, across, down) = (self.range as i32, dx.abs(), dy.abs());
        if across > self.reach() as i32 || down > range {
            return 0;
        }
        let place = || ((dy + range) * (2 * range + 1) + dx + range) as usize;
        let is_neighbour = match &self.shape {
            Shape::Gaussian => return (range + 1 - across) * (range + 1 - down),
            Shape::Weighted { cells, .. } => return cells[place()].into(),
            Shape::Custom(cells, _) => cells[place()],
            Shape::Moore => true,
            Shape::VonNeumann => across + down <= range,
            Shape::Circular => dx * dx + dy * dy <= range * range + range,
            Shape::Euclidean => dx * dx + dy * dy <= range * range,
            Shape::Checkerboard => (across + down) % 2 == 1,
            Shape::AlignedCheckerboard => (across + down) % 2 == 0,
            Shape::Cross => dx == 0 || dy == 0,
            Shape::Saltire => across == down,
            Shape::Star => dx == 0 || dy == 0 || across == down,
            Shape::Hash => across == 1 || down == 1,
            Shape::Hexagonal => (dx - dy).abs() <= range,
            Shape::Asterisk => dx == 0 || dy == 0 || dx == dy,
            Shape::Tripod => dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0,
            Shape::Triangular => across + down <= 2 * range + i32::from(dy < 0),
        };
        i32::from(is_neighbour || across + down == 0)
    }

    /// In reading order.
    pub fn weights(&self) -> impl Iterator<Item = i32> {
        let reach = self.reach() as i32;
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| self.weight(dx, dy)))
    }

    /// What each state counts for, if that is not just 1 for state 1.
    pub fn state_weights(&self) -> Option<&[u8]> {
        match &self.shape {
            Shape::Weighted { states, .. } if !states.is_empty() => Some(states),
            _ => None,
        }
    }

    pub fn state_weight(&self, state: u8) -> u8 {
        self.state_weights().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// The least and the greatest sum.
    pub fn sums(&self) -> RangeInclusive<i64> {
        let heaviest =
            self.state_weights().and_then(|weights| weights.iter().max()).map_or(1, |&most| most.into());
        let (negative, positive) =
            self.weights().map(i64::from).fold((0, 0), |(negative, positive), weight| {
                (negative + weight.min(0), positive + weight.max(0))
            });
        negative * heaviest..=positive * heaviest
    }

    /// How much a live cell's sum exceeds its count. A middle that has a weight of its own is always counted.
    pub(super) fn uncounted(&self) -> i64 {
        let has_weights = matches!(self.shape, Shape::Gaussian | Shape::Weighted { .. });
        i64::from(!has_weights) - i64::from(self.counts_middle)
    }

    /// The sums with which a dead cell is born, or a live one survives.
    pub fn living_sums(&self, is_alive: bool) -> impl Iterator<Item = RangeInclusive<i64>> {
        let (list, more) = if is_alive { (&self.survival, self.uncounted()) } else { (&self.birth, 0) };
        list.iter().map(move |counts| i64::from(*counts.start()) + more..=i64::from(*counts.end()) + more)
    }

    pub fn next(&self, state: u8, sum: i64) -> u8 {
        aged(state, self.living_sums(state != 0).any(|sums| sums.contains(&sum)), self.states)
    }

    /// What becomes of space that is all in one state.
    pub(super) fn next_everywhere(&self, state: u8) -> u8 {
        let total = match self.state_weight(state) {
            0 => 0,
            each => i64::from(each) * self.weights().map(i64::from).sum::<i64>(),
        };
        self.next(state, total)
    }
}
