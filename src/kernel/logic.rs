//! How the rule is computed: circuits that treat every bit of a vector as a cell of its own.
//!
//! A cell's 3x3 block is three `Line`s. A line's sums serve three cells, so the engines work them out once.
//! Lines may be rows or columns. Only a `LookUp` can tell the difference.

use super::{Column, Vector};

/// Three cells in line, and their sum in binary. The compiler drops what a circuit does not use.
#[derive(Clone, Copy)]
pub struct Line<V> {
    pub(super) cells: [V; 3],
    pub(super) sum: [V; 2],
}

impl<V: Vector> Line<V> {
    #[inline(always)]
    pub fn new(before: V, cell: V, after: V) -> Self {
        Self { cells: [before, cell, after], sum: add(before, cell, after) }
    }

    /// The lines on either side, where these lie along 32-bit lanes: the lower bit's, then the higher's.
    #[inline(always)]
    fn neighbours(self) -> (Self, Self) {
        let (mut lower, mut higher) = (self, self);
        for index in 0..3 {
            lower.cells[index] = self.cells[index].shl(1);
            higher.cells[index] = self.cells[index].shr(1);
        }
        for index in 0..2 {
            lower.sum[index] = self.sum[index].shl(1);
            higher.sum[index] = self.sum[index].shr(1);
        }
        (lower, higher)
    }

    /// The line whose bits are these, each moved as `shift` moves them.
    #[inline(always)]
    pub fn map(self, shift: impl Fn(V) -> V) -> Self {
        let Self { cells: [a, b, c], sum: [ones, twos] } = self;
        Self { cells: [shift(a), shift(b), shift(c)], sum: [shift(ones), shift(twos)] }
    }
}

/// The ones and twos of a sum of three bits. Their exclusive-or is found on the way, and so is free.
#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> [V; 2] {
    if V::TERNARY {
        return [V::ternary::<0x96>(a, b, c), V::ternary::<0xe8>(a, b, c)];
    }
    let (ones, is_mixed) = (a.xor(b).xor(c), a.xor(b).or(b.xor(c)));
    [ones, is_mixed.xor(ones)]
}

/// The ones of `a - b - c`, and what that borrows.
#[inline(always)]
pub(super) fn subtract<V: Vector>(a: V, b: V, c: V) -> [V; 2] {
    if V::TERNARY {
        return [V::ternary::<0x96>(a, b, c), V::ternary::<0x8e>(a, b, c)];
    }
    let unlike = a.xor(b);
    [unlike.xor(c), c.plus_product(unlike, b.xor(c))]
}

pub trait Logic: Copy {
    /// Whether a sweep has the registers to keep a row's cells as well as its sums.
    const IS_SMALL: bool = false;

    /// The next state of the cells in the middle of `middle`.
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V;

    /// `next` where the lines on either side are this one's `neighbours`.
    #[inline(always)]
    fn next_in_lanes<V: Vector>(&self, middle: Line<V>) -> V {
        let (before, after) = middle.neighbours();
        self.next(before, middle, after)
    }

    /// `next` for both of the middle lines, which lets a circuit share work between them.
    #[inline(always)]
    fn next_two<V: Vector>(&self, [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        [self.next(a, b, c), self.next(b, c, d)]
    }

    /// Advances a column by a generation.
    #[inline(always)]
    fn sweep<V: Vector>(&self, column: impl Column<V>) {
        sweep_by_sums(*self, column);
    }
}

/// Keeps the circuit's constants in registers, and each row's sums for the next two.
#[inline(always)]
pub(super) fn sweep_by_sums<V: Vector, L: Logic>(logic: L, mut column: impl Column<V>) {
    let (mut a, mut b) = (column.line(0), column.line(1));
    while column.has_rows() {
        if !L::IS_SMALL {
            column.reload(0, &mut a);
            column.reload(1, &mut b);
        }
        let (c, d) = (column.line(2), column.line(3));
        column.put(logic.next_two([a, b, c, d]));
        a = c;
        b = d;
    }
}

/// B3/S23: a cell lives if its block holds 3 cells, or 4 and it is one of them. With the line's sum, that takes 18
/// operations, or 16.5 for lines taken in twos. Where an operation can have three inputs, it takes 9 or 7.5.
#[derive(Clone, Copy)]
pub struct Life;

impl Life {
    /// For the block of two lines and `far`. What depends only on the two, the compiler works out once for both of their
    /// blocks. Searches of small circuits found these. With gates of three inputs, the cell must be in one of the two.
    #[inline(always)]
    fn decide<V: Vector>(alive: V, [first, second]: [Line<V>; 2], far: Line<V>) -> V {
        let ([a, a_twos], [b, b_twos], [c, c_twos]) = (first.sum, second.sum, far.sum);
        if V::TERNARY {
            return V::ternary::<0xc8>(add(a, b, c)[0], Self::is_three_or_four([first, second], far), alive);
        }
        let (ones, is_mixed) = (b.xor(c).xor(a), a.xor(b).or(b.xor(c)));
        // The count modulo 4 is 1 or 2. Where it is not, `is_near` tells 3 and 4 from 0, 7 and 8.
        let is_wrong = a_twos.xor(b_twos).xor(is_mixed.xor(c_twos));
        let is_near = is_mixed.or(c.xor(c_twos)).xor(a_twos.and(b_twos));
        is_near.and(ones.or(alive)).and(is_wrong.not())
    }

    /// Whether the block of two lines and `far` holds 3 cells or 4. Only the last two gates see `far`. It also
    /// says so for two cells in `far` alone, where the cell is dead and the count even.
    #[inline(always)]
    fn is_three_or_four<V: Vector>([first, second]: [Line<V>; 2], far: Line<V>) -> V {
        let ([a, a_twos], [b, b_twos], [c, c_twos]) = (first.sum, second.sum, far.sum);
        let mixed = V::ternary::<0xb2>(b_twos, b, a_twos);
        let (of_twos, of_ones) = (V::ternary::<0x9e>(mixed, b_twos, a_twos), V::ternary::<0x18>(mixed, b, a));
        V::ternary::<0x16>(V::ternary::<0xe2>(c, of_ones, mixed), c_twos, of_twos)
    }
}

impl Logic for Life {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        Self::decide(middle.cells[1], [before, middle], after)
    }

    /// Only the line that was not shifted has the exclusive-or of its sum for free.
    #[inline(always)]
    fn next_in_lanes<V: Vector>(&self, middle: Line<V>) -> V {
        let (before, after) = middle.neighbours();
        if V::TERNARY {
            return self.next(before, middle, after);
        }
        Self::decide(middle.cells[1], [before, after], middle)
    }

    #[inline(always)]
    fn next_two<V: Vector>(&self, [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        [Self::decide(b.cells[1], [b, c], a), Self::decide(c.cells[1], [b, c], d)]
    }
}
