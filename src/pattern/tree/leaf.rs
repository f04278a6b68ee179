//! The smallest squares of a tree: bits for two states, and bytes for more.

use parlor_base::Result;

use super::{Id, Item, NodeTable};
use crate::flat::{Flat, Unit};
use crate::{Bitmap, Block, Bytemap, Logical};

pub trait Leaf: Item + Send + Sync {
    /// What its cells are made of when they lie flat.
    type Unit: Unit;
    const LEVEL: usize;
    const SIDE: usize = 1 << Self::LEVEL;

    fn state(&self, column: usize, row: usize) -> u8;
    fn set_state(&mut self, column: usize, row: usize, state: u8);
    /// A bit for each live cell of a row.
    fn live_in(&self, row: usize) -> u32;
    fn population(&self) -> u32;
    fn highest_state(&self) -> u8;
    /// The part of a square of four that starts at (column, row) of the first.
    fn cut_from(quadrants: [&Self; 4], column: usize, row: usize) -> Self;
    fn combined(&self, other: &Self, logical: Logical) -> Self;
    /// Cuts cells into leaves, one of which has its top-left cell at `origin`. They come in reading order,
    /// and empty ones are left out.
    fn cut(
        cells: &Flat<Self::Unit>,
        origin: (i64, i64),
        visit: impl FnMut(Block<Self>) -> Result<()>,
    ) -> Result<()>;
    /// The reverse of `cut`, in any order.
    fn assemble(
        origin: (i64, i64),
        blocks: Vec<Block<Id>>,
        leaves: &NodeTable<Self>,
    ) -> Result<Flat<Self::Unit>>;

    fn middle(quadrants: [&Self; 4]) -> Self {
        Self::cut_from(quadrants, Self::SIDE / 2, Self::SIDE / 2)
    }

    /// The live cells, as (column, row, state).
    fn cells(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        let mut row = 0;
        let mut rest = self.live_in(0);
        std::iter::from_fn(move || {
            while rest == 0 && row + 1 < Self::SIDE {
                row += 1;
                rest = self.live_in(row);
            }
            let column = std::num::NonZero::new(rest)?.trailing_zeros() as usize;
            rest &= rest - 1;
            Some((column, row, self.state(column, row)))
        })
    }
}

/// 16 rows of 16 cells.
pub type BitLeaf = [u16; 16];

impl Leaf for BitLeaf {
    type Unit = u64;
    const LEVEL: usize = 4;

    fn state(&self, column: usize, row: usize) -> u8 {
        (self[row] >> column) as u8 & 1
    }

    fn set_state(&mut self, column: usize, row: usize, state: u8) {
        self[row] = self[row] & !(1 << column) | u16::from(state != 0) << column;
    }

    fn live_in(&self, row: usize) -> u32 {
        self[row].into()
    }

    fn population(&self) -> u32 {
        bytemuck::cast::<_, [u64; 4]>(*self).iter().map(|word| word.count_ones()).sum()
    }

    fn highest_state(&self) -> u8 {
        u8::from(*self != Self::EMPTY)
    }

    #[inline]
    fn cut_from(quadrants: [&Self; 4], column: usize, row: usize) -> Self {
        std::array::from_fn(|at| {
            let [west, east] =
                [0, 1].map(|side| u32::from(quadrants[(row + at) / 16 * 2 + side][(row + at) % 16]));
            ((east << 16 | west) >> column) as u16
        })
    }

    fn combined(&self, other: &Self, logical: Logical) -> Self {
        std::array::from_fn(|row| logical.of_bits(self[row].into(), other[row].into()) as u16)
    }

    fn cut(
        cells: &Bitmap,
        origin: (i64, i64),
        mut visit: impl FnMut(Block<Self>) -> Result<()>,
    ) -> Result<()> {
        cells.for_each_block::<16, 16>(origin, |Block { x, y, content }| {
            visit(Block { x, y, content: content.map(|row| row as u16) })
        })
    }

    fn assemble(origin: (i64, i64), blocks: Vec<Block<Id>>, leaves: &NodeTable<Self>) -> Result<Bitmap> {
        Bitmap::from_blocks((Self::SIDE, Self::SIDE), origin, blocks, |&leaf, row| {
            leaves.get(leaf).live_in(row)
        })
    }
}

/// 4 rows of 4 states. Each state costs a look-up to compute, so it pays to remember smaller squares.
pub type ByteLeaf = [[u8; 4]; 4];

impl Leaf for ByteLeaf {
    type Unit = u8;
    const LEVEL: usize = 2;

    fn state(&self, column: usize, row: usize) -> u8 {
        self[row][column]
    }

    fn set_state(&mut self, column: usize, row: usize, state: u8) {
        self[row][column] = state;
    }

    fn live_in(&self, row: usize) -> u32 {
        self[row].iter().rev().fold(0, |live, &state| live << 1 | u32::from(state != 0))
    }

    fn population(&self) -> u32 {
        self.as_flattened().iter().map(|&state| u32::from(state != 0)).sum()
    }

    fn highest_state(&self) -> u8 {
        self.as_flattened().iter().copied().max().unwrap_or(0)
    }

    #[inline]
    fn cut_from(quadrants: [&Self; 4], column: usize, row: usize) -> Self {
        std::array::from_fn(|at| {
            let [west, east] = [0, 1].map(|side| {
                u64::from(u32::from_le_bytes(quadrants[(row + at) / 4 * 2 + side][(row + at) % 4]))
            });
            (((east << 32 | west) >> (8 * column)) as u32).to_le_bytes()
        })
    }

    fn combined(&self, other: &Self, logical: Logical) -> Self {
        std::array::from_fn(|row| std::array::from_fn(|at| logical.of_states(self[row][at], other[row][at])))
    }

    fn cut(cells: &Bytemap, origin: (i64, i64), visit: impl FnMut(Block<Self>) -> Result<()>) -> Result<()> {
        cells.for_each_block(origin, visit)
    }

    fn assemble(origin: (i64, i64), blocks: Vec<Block<Id>>, leaves: &NodeTable<Self>) -> Result<Bytemap> {
        Bytemap::from_blocks((Self::SIDE, Self::SIDE), origin, blocks, |&leaf, row| leaves.get(leaf)[row])
    }
}
