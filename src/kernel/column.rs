//! Sweeping rows of vectors by the rule's circuit, a column at a time, in place.
//!
//! Every bit of a row is a cell of its own. The cells to its left and right are the same bit of the bytes a fixed distance
//! before and after it, and those above and below are in the rows there. So finding a neighbour takes no shift. A cell's
//! future goes over its neighbour up and to the left, which spoils nothing that is read later.

use std::marker::PhantomData;
use std::mem;

use parlor_base::memory;

use super::{Job, Kernel, Line, Logic, Vector};

pub const CACHE_LINE: usize = 64;

/// It is an odd number of cache lines, so that a column is spread over the whole cache.
pub type VectorRow = [u8; 35 * CACHE_LINE];

/// The rows are swept in blocks, few enough that their cache lines and pages last from one column to the next.
const MAX_BLOCK: usize = 46;
const BYTES_AHEAD: usize = 2 * CACHE_LINE;

/// Memory for rows that start on cache lines. Only the parts that are used cost anything.
pub struct VectorRows(Vec<u8>);

impl VectorRows {
    pub fn new(count: usize) -> parlor_base::Result<Self> {
        Ok(Self(memory::zeroed(CACHE_LINE + count * size_of::<VectorRow>())?))
    }

    #[inline(always)]
    pub fn all(&mut self) -> &mut [VectorRow] {
        let skipped = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        self.0[skipped..].as_chunks_mut().0
    }
}

impl Kernel {
    /// Advances an even number of `rows` by a generation. One more goes before them, and two after; the last may hold
    /// anything. In each, a cell's neighbours lie `beside` bytes from it, and the first `bytes` bytes take the futures.
    pub fn sweep(&self, rows: &mut [VectorRow], bytes: usize, beside: usize) {
        self.run(Sweep { rows, bytes, beside });
    }
}

struct Sweep<'a> {
    rows: &'a mut [VectorRow],
    bytes: usize,
    beside: usize,
}

impl Job for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Self { rows, bytes, beside } = self;
        let (height, end) = (rows.len() - 3, (bytes + 2 * beside).next_multiple_of(CACHE_LINE));
        let block = height.div_ceil(height.div_ceil(MAX_BLOCK)).next_multiple_of(2);
        for top in (0..height).step_by(block) {
            let rows = &mut rows[top..(top + block).min(height) + 3];
            for at in (0..bytes).step_by(size_of::<V>()) {
                // The last columns fetch the first of the next block.
                let wrap = if at + BYTES_AHEAD < end { 0 } else { block * size_of::<VectorRow>() - end };
                logic.sweep(RowColumn::<V>::new(
                    rows,
                    [at, at + beside, at + 2 * beside],
                    at + BYTES_AHEAD + wrap,
                ));
            }
        }
    }
}

/// A column of vectors, which a circuit advances from top to bottom, two rows at a time.
pub trait Column<V> {
    /// Whether there are two more to advance. They are rows 1 and 2, and rows 0 to 4 can then be read.
    fn has_rows(&self) -> bool;
    /// Each row is read before its future is put.
    fn line(&self, row: usize) -> Line<V>;
    /// Takes the futures of two rows, and moves on past them.
    fn put(&mut self, futures: [V; 2]);

    /// Reads the cells of row 0 or 1 again, if they are still there, to spare the registers that would hold them.
    #[inline(always)]
    fn reload(&self, _row: usize, _line: &mut Line<V>) {}
}

struct RowColumn<'a, V> {
    /// From the next to be written.
    rows: &'a mut [VectorRow],
    /// Where a line's three vectors are in a row.
    places: [usize; 3],
    /// On the way, the byte that is this far from each row's start is fetched into the fastest cache.
    ahead: usize,
    vector: PhantomData<V>,
}

impl<'a, V: Vector> RowColumn<'a, V> {
    #[inline(always)]
    fn new(rows: &'a mut [VectorRow], places: [usize; 3], ahead: usize) -> Self {
        let last = size_of::<VectorRow>() - size_of::<V>();
        assert!(places[0] <= last && places[1] <= last && places[2] <= last);
        Self { rows, places, ahead, vector: PhantomData }
    }

    #[inline(always)]
    fn cells(&self, row: usize) -> [V; 3] {
        let (row, [before, cell, after]) = (&self.rows[row], self.places);
        [V::load(&row[before..]), V::load(&row[cell..]), V::load(&row[after..])]
    }
}

impl<V: Vector> Column<V> for RowColumn<'_, V> {
    #[inline(always)]
    fn has_rows(&self) -> bool {
        self.rows.len() >= 5
    }

    #[inline(always)]
    fn line(&self, row: usize) -> Line<V> {
        memory::prefetch(&self.rows[row], self.ahead);
        let [before, cell, after] = self.cells(row);
        Line::new(before, cell, after)
    }

    #[inline(always)]
    fn reload(&self, row: usize, line: &mut Line<V>) {
        line.cells = self.cells(row);
    }

    #[inline(always)]
    fn put(&mut self, [first, second]: [V; 2]) {
        first.store(&mut self.rows[0][self.places[0]..]);
        second.store(&mut self.rows[1][self.places[0]..]);
        self.rows = &mut mem::take(&mut self.rows)[2..];
    }
}
