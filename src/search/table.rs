//! A two-state rule as a table over the 3x3 block around a cell.

use std::array;

use parlor_pattern::rule::{LifeLike, Neighbourhood};
use parlor_pattern::{Board, Symmetry};

pub const CENTRE: usize = LifeLike::CENTRE;

/// Bit `3 * row + column` of an index is a cell of the block.
#[derive(Clone, PartialEq, Eq)]
pub struct Table([bool; 512]);

/// Where each cell of a block lies from its centre.
pub fn offsets() -> [(i64, i64); 9] {
    array::from_fn(|bit| (bit as i64 % 3 - 1, bit as i64 / 3 - 1))
}

impl Table {
    /// The tables that lead on from even and from odd generations. They differ only under B0 on the plane,
    /// where the cells that count are those that differ from empty space, as in the engines.
    pub fn pair(rule: LifeLike, board: Board) -> [Self; 2] {
        let inverted =
            |before: usize, after: bool| Self(array::from_fn(|block| rule.next(block ^ before) != after));
        match (board == Board::Plane && rule.has_b0(), rule.next(511)) {
            (false, _) => [inverted(0, false), inverted(0, false)],
            (true, true) => [inverted(511, true), inverted(511, true)],
            (true, false) => [inverted(0, true), inverted(511, false)],
        }
    }

    #[inline]
    pub fn next(&self, block: usize) -> bool {
        self.0[block & 511]
    }

    /// The rule as it acts on cells that `turn` would take to their true places.
    pub fn turned(&self, turn: Symmetry) -> Self {
        let bits = offsets().map(|offset| turn.apply(offset)).map(|(x, y)| 3 * (y + 1) + x + 1);
        Self(array::from_fn(|block| self.next((0..9).map(|bit| (block >> bit & 1) << bits[bit]).sum())))
    }

    /// If only the number of live neighbours matters: for a dead and a live cell, whether each number gives
    /// life.
    pub fn counts(&self) -> Option<[[bool; 9]; 2]> {
        let mut counts = [[false; 9]; 2];
        let place = |block: usize| {
            (usize::from(block & CENTRE != 0), (block & Neighbourhood::Moore.mask()).count_ones() as usize)
        };
        for block in 0..512 {
            let (centre, count) = place(block);
            counts[centre][count] = self.next(block);
        }
        (0..512).all(|block| counts[place(block).0][place(block).1] == self.next(block)).then_some(counts)
    }

    /// What follows from partial knowledge of a block and of its centre's next state, which is the tenth
    /// cell. The index has a ternary digit for each: 0 for unknown, 1 for dead and 2 for alive. Bit i of an
    /// entry says that cell i can be dead, and bit 10 + i that it can be alive. So 0 is a contradiction.
    pub fn possibilities(&self) -> Vec<u32> {
        let mut all = vec![0; POWERS[10]];
        for block in 0..512 {
            let cells = block | usize::from(self.next(block)) << 9;
            let index: usize = (0..10).map(|cell| (1 + (cells >> cell & 1)) * POWERS[cell]).sum();
            all[index] = (cells << 10 | !cells & 1023) as u32;
        }
        for power in &POWERS[..10] {
            for thirds in all.chunks_exact_mut(3 * power) {
                let (unknown, known) = thirds.split_at_mut(*power);
                let (dead, alive) = known.split_at(*power);
                unknown.iter_mut().zip(dead.iter().zip(alive)).for_each(|(either, (a, b))| *either = a | b);
            }
        }
        all
    }
}

/// Of three.
pub const POWERS: [usize; 11] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049];
