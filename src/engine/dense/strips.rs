//! How a patch's cells are laid out while it is stepped, so that finding a neighbour takes no shift.
//!
//! The rows are cut into eight strips, and a byte holds the same cell of each:
//!
//! ```text
//! cell (column, strip * height + row)  is  bit `strip` of rows[top + 1 + row][column]
//! ```
//!
//! So a cell's neighbours are in the bytes around its own. An extra row above and below joins the strips.

use std::ops::Range;

use parlor_base::{Result, memory};
use parlor_kernel::{
    Job, Kernel, Logic, Vector, VectorRow, VectorRows, from_natural_order, to_natural_order, transpose_bits,
};

use super::patches::{MAX_DEPTH, MAX_WORDS};
use super::raster::{is_occupied, low_bits};

// A row has room for the widest patch, its halo, and loads that stray.
const _: () = assert!(64 * (MAX_WORDS + 2) <= size_of::<VectorRow>());

/// A patch's rows lie too far apart for the processor to see them coming.
const ROWS_AHEAD: usize = 1;

/// The memory for one thread's strips.
pub struct Buffer(VectorRows);

impl Buffer {
    fn rows_for(length: usize) -> usize {
        MAX_DEPTH + strip_height(length) + 3
    }

    pub fn bytes_for(length: usize) -> usize {
        Self::rows_for(length) * size_of::<VectorRow>()
    }

    /// For so many rows of cells.
    pub fn new(length: usize) -> Result<Self> {
        VectorRows::new(Self::rows_for(length)).map(Self)
    }
}

/// The kernel takes rows in twos.
fn strip_height(rows: usize) -> usize {
    rows.div_ceil(8).next_multiple_of(2)
}

pub struct Strips<'a> {
    kernel: &'a Kernel,
    /// With room to move up, the two extra rows, and the spare one that a sweep needs.
    rows: &'a mut [VectorRow],
    /// Where the extra row above is. Each generation moves the rows up by one.
    top: usize,
    height: usize,
    /// The rows of cells. The last strips may have room for more.
    length: usize,
}

impl<'a> Strips<'a> {
    pub fn new(buffer: &'a mut Buffer, kernel: &'a Kernel, length: usize) -> Self {
        Self { kernel, rows: buffer.0.all(), top: MAX_DEPTH, height: strip_height(length), length }
    }

    /// Takes `columns` cells of each row from `cells`, and puts them between the halves of that row's word in `sides`.
    /// Most rows are `stride` words apart.
    pub fn load<'b>(
        &mut self,
        columns: usize,
        sides: &[u64],
        stride: usize,
        cells: impl Fn(usize) -> &'b [u64],
    ) {
        self.kernel.run_without_rule(Load { strips: self, columns, sides, cells, stride });
    }

    /// Writes out the `columns` columns from `first` on, and returns whether any of those cells lives.
    pub fn unload(&self, first: usize, columns: usize, target: Target) -> bool {
        self.kernel.run_without_rule(Unload { strips: self, first, columns, target })
    }

    /// Computes the next generation of `columns` columns after the first, and moves them left by one. Above and below
    /// the rows, all is dead unless it `wraps`. There is room for `MAX_DEPTH` steps.
    pub fn step(&mut self, columns: usize, wraps: bool) {
        self.kernel.run_without_rule(Join { strips: self, columns: columns + 2, wraps });
        self.kernel.sweep(&mut self.rows[self.top..][..self.height + 3], columns, 1);
        self.top -= 1;
    }

    pub fn clear_column(&mut self, column: usize) {
        self.rows[self.top + 1..][..self.height].iter_mut().for_each(|row| row[column] = 0);
    }
}

/// Where some of the rows are to go.
pub struct Target<'a> {
    pub rows: Range<usize>,
    /// From the first of them on.
    pub words: &'a mut [u64],
    pub stride: usize,
    /// If so, only live cells are written, which leaves the pages of the others untouched.
    pub is_dead: bool,
}

/// Where each vector starts in a row of `words`. The last overlaps the one before, rather than the row's end.
#[inline(always)]
fn vector_starts<V: Vector>(words: usize) -> impl Iterator<Item = usize> {
    (0..words.div_ceil(V::WORDS)).map(move |index| (index * V::WORDS).min(words.saturating_sub(V::WORDS)))
}

struct Load<'a, 'b, F> {
    strips: &'a mut Strips<'b>,
    columns: usize,
    sides: &'a [u64],
    cells: F,
    stride: usize,
}

impl<'c, F: Fn(usize) -> &'c [u64]> Job for Load<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self {
            strips: &mut Strips { ref mut rows, top, height, length, .. },
            columns,
            sides,
            cells,
            stride,
        } = self;
        let rows = &mut rows[top..];
        let (words, mut vectors) = (columns.div_ceil(64), [V::splat(0); 8]);
        // Strips with room to spare may hold anything there.
        let held = |strip: usize, row: usize| (strip * height + row).min(length - 1);
        let mut sources = [sides; 8];
        for (row, bytes) in rows[1..=height].iter_mut().enumerate() {
            for (strip, source) in sources.iter_mut().enumerate() {
                *source = &cells(held(strip, row))[..words];
            }
            for at in vector_starts::<V>(words) {
                for strip in 0..8 {
                    memory::prefetch(sources[strip], at + ROWS_AHEAD * stride);
                    vectors[strip] = V::load_padded(&sources[strip][at..]);
                }
                to_natural_order(transpose_bits(vectors), &mut bytes[MAX_DEPTH + 64 * at..]);
            }
        }
        // One vector holds the sides of several rows.
        let mut converted = [[[0; MAX_DEPTH]; 2]; 8];
        for (index, rows) in rows[1..=height].chunks_mut(V::WORDS).enumerate() {
            for (strip, vector) in vectors.iter_mut().enumerate() {
                *vector = V::load_padded(&sides[held(strip, index * V::WORDS)..]);
            }
            to_natural_order(transpose_bits(vectors), bytemuck::bytes_of_mut(&mut converted));
            for (bytes, sides) in rows.iter_mut().zip(&converted) {
                bytes.as_chunks_mut().0[0] = sides[0];
                bytes[MAX_DEPTH + columns..].as_chunks_mut().0[0] = sides[1];
            }
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct PlainRow([u64; MAX_WORDS.next_multiple_of(8)]);

struct Unload<'a, 'b> {
    strips: &'a Strips<'b>,
    first: usize,
    columns: usize,
    target: Target<'a>,
}

impl Job for Unload<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) -> bool {
        let Self { strips: &Strips { ref rows, top, height, .. }, first, columns, target } = self;
        let rows = &rows[top..];
        let (words, mut is_live) = (columns.div_ceil(64), false);
        let mut plain = [PlainRow([0; MAX_WORDS.next_multiple_of(8)]); 8];
        assert!((1..=MAX_WORDS).contains(&words));
        for (row, bytes) in rows[1..=height].iter().enumerate() {
            for at in vector_starts::<V>(words) {
                let vectors = transpose_bits(from_natural_order::<V>(&bytes[first + 64 * at..]));
                for strip in 0..8 {
                    vectors[strip].store(&mut plain[strip].0[at..]);
                }
            }
            for (strip, PlainRow(plain)) in plain.iter_mut().enumerate() {
                let row = strip * height + row;
                if !target.rows.contains(&row) {
                    continue;
                }
                if columns % 64 != 0 {
                    plain[words - 1] &= low_bits(columns % 64);
                }
                let has_life = (target.is_dead || !is_live) && is_occupied(&plain[..words]);
                if has_life || !target.is_dead {
                    let out = &mut target.words[(row - target.rows.start) * target.stride..][..words];
                    copy_row::<V>(plain, out, ROWS_AHEAD * target.stride);
                }
                is_live |= has_life;
            }
        }
        is_live
    }
}

/// Fills `out`, and fetches the words that are `ahead` of it.
#[inline(always)]
fn copy_row<V: Vector>(plain: &[u64], out: &mut [u64], ahead: usize) {
    let (plain, mut at) = (&plain[..out.len()], 0);
    while at + V::WORDS <= out.len() {
        memory::prefetch(out, at + ahead);
        V::load(&plain[at..]).store(&mut out[at..]);
        at += V::WORDS;
    }
    for at in (at..out.len()).take(V::WORDS - 1) {
        out[at] = plain[at];
    }
}

/// Puts above each strip the last row of the one before, and below it the first of the next. Then it sets the rows of
/// cells just before the first and just after the last.
struct Join<'a, 'b> {
    strips: &'a mut Strips<'b>,
    columns: usize,
    wraps: bool,
}

impl Job for Join<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Strips { ref mut rows, top, height, length, .. } = *self.strips;
        let rows = &mut rows[top..];
        let (last_row, last_strip) = (1 + (length - 1) % height, ((length - 1) / height) as u32);
        let (seen, last_bit) = (V::splat_byte(self.wraps.into()), V::splat_byte(1 << last_strip));
        for at in (0..self.columns).step_by(size_of::<V>()) {
            let (top, bottom) = (V::load(&rows[1][at..]), V::load(&rows[height][at..]));
            let before = V::load(&rows[last_row][at..]).shr(last_strip).and(seen);
            bottom.shl(1).and(V::splat_byte(0xfe)).or(before).store(&mut rows[0][at..]);
            top.shr(1).store(&mut rows[height + 1][at..]);
            let after = &mut rows[last_row + 1][at..];
            V::load(after).and(last_bit.not()).or(top.and(seen).shl(last_strip)).store(after);
        }
    }
}
