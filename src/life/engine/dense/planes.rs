//! How a patch's cells are laid out while it is stepped, so that finding a neighbour takes no shift.
//!
//! The rows are cut into eight strips, and the columns are dealt to eight planes. A byte of a plane holds the
//! same cell of each strip:
//!
//! ```text
//! cell (8 * byte + plane, strip * height + row)  is  bit `strip` of planes[plane][row][byte]
//! ```
//!
//! So the cells beside a vector's are the same vector of the planes beside it, and past the first and last
//! planes they are one byte along. Each plane has an extra row above and below, which joins the strips.

use std::array;

use crate::life::kernel::{Job, Kernel, Line, Logic, Vector};

/// Words in a cache line. This many go before the planes, for loads that stray by a byte.
pub const LINE: usize = 8;

const EACH_BYTE: u64 = u64::MAX / 0xff;

#[derive(Clone, Copy)]
pub struct Planes {
    /// The words in a row, which is a whole number of vectors.
    stride: usize,
    /// The rows in a strip. The kernel takes them in threes.
    height: usize,
}

impl Planes {
    /// For at least this many rows of cells.
    pub fn new(stride: usize, rows: usize) -> Self {
        Self { stride, height: rows.div_ceil(8).next_multiple_of(3) }
    }

    /// The rows of cells that it holds. Those beyond them count as dead.
    pub fn rows(&self) -> usize {
        8 * self.height
    }

    /// The words that it takes, with a row to spare for the kernel's slices.
    pub fn words(&self) -> usize {
        self.start_of(8) + self.stride
    }

    /// The word at which a plane's first row starts, after the extra one.
    #[inline(always)]
    fn start_of(&self, plane: usize) -> usize {
        LINE + (plane * (self.height + 2) + 1) * self.stride
    }

    fn parts(&self) -> ([usize; 8], [usize; 8], usize) {
        let words = self.height * self.stride;
        (array::from_fn(|strip| strip * words), array::from_fn(|plane| self.start_of(plane)), words)
    }

    /// Makes planes of plain rows.
    pub fn deal(&self, kernel: &Kernel, rows: &[u64], planes: &mut [u64]) {
        let (strips, starts, words) = self.parts();
        kernel.run_without_rule(Transpose { from: (rows, strips), to: (planes, starts), words });
    }

    /// Makes plain rows of planes.
    pub fn gather(&self, kernel: &Kernel, planes: &[u64], rows: &mut [u64]) {
        let (strips, starts, words) = self.parts();
        kernel.run_without_rule(Transpose { from: (planes, starts), to: (rows, strips), words });
    }

    /// Computes one generation. The first and last column come out as rubbish.
    pub fn step(&self, kernel: &Kernel, from: &mut [u64], to: &mut [u64]) {
        kernel.run_without_rule(JoinStrips(*self, from));
        kernel.run(Generation { planes: *self, from: bytemuck::cast_slice(from), to });
    }

    /// Does nothing for a row that it does not hold.
    pub fn clear_row(&self, planes: &mut [u64], row: i64) {
        let Some(row) = usize::try_from(row).ok().filter(|&row| row < self.rows()) else { return };
        for plane in 0..8 {
            let words = &mut planes[self.start_of(plane) + row % self.height * self.stride..][..self.stride];
            words.iter_mut().for_each(|word| *word &= !(EACH_BYTE << (row / self.height)));
        }
    }

    /// Does nothing for a column that it does not hold.
    pub fn clear_column(&self, planes: &mut [u64], column: i64) {
        let Some(column) = usize::try_from(column).ok().filter(|&at| at < 64 * self.stride) else { return };
        let plane = &mut planes[self.start_of(column % 8)..][..self.height * self.stride];
        plane.chunks_exact_mut(self.stride).for_each(|row| row[column / 64] &= !(0xff << (column & 56)));
    }
}

/// Moves bit i of each byte of part j to bit j of that byte of part i. Each side is its words, and where its
/// eight parts start.
struct Transpose<'a> {
    from: (&'a [u64], [usize; 8]),
    to: (&'a mut [u64], [usize; 8]),
    words: usize,
}

impl Job for Transpose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        for at in (0..self.words).step_by(V::WORDS) {
            let mut parts = [V::splat(0); 8];
            for (part, start) in parts.iter_mut().zip(self.from.1) {
                *part = V::load(&self.from.0[start + at..]);
            }
            swap_bits::<V, 1>(&mut parts, 0x55);
            swap_bits::<V, 2>(&mut parts, 0x33);
            swap_bits::<V, 4>(&mut parts, 0x0f);
            for (part, start) in parts.iter().zip(self.to.1) {
                part.store(&mut self.to.0[start + at..]);
            }
        }
    }
}

/// For parts that are `APART`, swaps the second's `low` bits of each byte with the first's other bits.
#[inline(always)]
fn swap_bits<V: Vector, const APART: usize>(parts: &mut [V; 8], low: u64) {
    for pair in 0..4 {
        let first = pair / APART * 2 * APART + pair % APART;
        let change = parts[first].shr(APART as u32).xor(parts[first + APART]).and(V::splat(low * EACH_BYTE));
        parts[first] = parts[first].xor(change.shl(APART as u32));
        parts[first + APART] = parts[first + APART].xor(change);
    }
}

/// Fills the extra rows: above a strip is the last row of the one before, and below it the first of the next.
struct JoinStrips<'a>(Planes, &'a mut [u64]);

impl Job for JoinStrips<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self(planes @ Planes { stride, height }, words) = self;
        for plane in 0..8 {
            for first in (planes.start_of(plane)..).step_by(V::WORDS).take(stride / V::WORDS) {
                let last = first + (height - 1) * stride;
                let above = V::load(&words[last..]).shl(1).and(V::splat(0xfe * EACH_BYTE));
                let below = V::load(&words[first..]).shr(1).and(V::splat(0x7f * EACH_BYTE));
                above.store(&mut words[first - stride..]);
                below.store(&mut words[last + stride..]);
            }
        }
    }
}

struct Generation<'a> {
    planes: Planes,
    from: &'a [u8],
    to: &'a mut [u64],
}

impl Job for Generation<'_> {
    type Output = ();

    /// It takes a few rows at a time, so that each plane finds the one before it in the fastest cache.
    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        const ROWS_AT_A_TIME: usize = 36;
        let Self { planes, from, to } = self;
        let (stride, to) = (8 * planes.stride, bytemuck::cast_slice_mut(to));
        // This lets the compiler drop the checks of bounds in the inner loop.
        assert!((size_of::<V>()..=1 << 16).contains(&stride));
        for top in (0..planes.height).step_by(ROWS_AT_A_TIME) {
            let bytes = ROWS_AT_A_TIME.min(planes.height - top) * stride;
            for plane in 0..8 {
                let start_of = |plane: usize| 8 * planes.start_of(plane % 8) + top * stride;
                let west = start_of(plane + 7) - usize::from(plane == 0);
                let east = start_of(plane + 1) + usize::from(plane == 7);
                let sides =
                    [&from[west - stride..], &from[start_of(plane) - stride..], &from[east - stride..]];
                for column in (0..stride).step_by(size_of::<V>()) {
                    let to = &mut to[start_of(plane) + column..][..bytes];
                    walk_down::<V>(logic, part(sides, column, bytes + 2 * stride), to, stride);
                }
            }
        }
    }
}

/// The same stretch of the planes to the west, in the middle and to the east.
type Sides<'a> = [&'a [u8]; 3];

#[inline(always)]
fn part([west, middle, east]: Sides<'_>, start: usize, length: usize) -> Sides<'_> {
    [&west[start..][..length], &middle[start..][..length], &east[start..][..length]]
}

#[inline(always)]
fn line<V: Vector>([west, middle, east]: Sides, at: usize) -> Line<V> {
    Line::new(V::load(&west[at..]), V::load(&middle[at..]), V::load(&east[at..]))
}

/// Computes a column of vectors, keeping each row's sums in registers for the next two. `from` starts a row
/// above `to`.
#[inline(always)]
fn walk_down<V: Vector>(logic: &impl Logic, from: Sides, mut to: &mut [u8], stride: usize) {
    let (mut a, mut b) = (line::<V>(from, 0), line::<V>(from, stride));
    let mut from = part(from, 2 * stride, to.len());
    while let Some((rows, rest)) = to.split_at_mut_checked(3 * stride) {
        let lines = part(from, 0, 3 * stride);
        let c = line(lines, 0);
        logic.next(a, b, c).store(rows);
        a = line(lines, stride);
        logic.next(b, c, a).store(&mut rows[stride..]);
        b = line(lines, 2 * stride);
        logic.next(c, a, b).store(&mut rows[2 * stride..]);
        (from, to) = (part(from, 3 * stride, rest.len()), rest);
    }
}
