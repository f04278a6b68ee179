//! A column of vectors through rows of bytes, to be advanced in place from top to bottom.

use std::marker::PhantomData;
use std::mem;

use parlor_base::memory;

use super::{Line, Vector};

/// Bytes side by side hold cells side by side, so the cells beside a vector's are one byte along. A cell's future
/// goes up and left by one, which spoils nothing that is read below or to the right.
pub struct Column<'a, V, const STRIDE: usize> {
    /// From the next to be written.
    rows: &'a mut [[u8; STRIDE]],
    at: usize,
    ahead: usize,
    vector: PhantomData<V>,
}

impl<'a, V: Vector, const STRIDE: usize> Column<'a, V, STRIDE> {
    /// Of `rows`, an even number are advanced. One goes before them, and two after; the last may hold anything. On the
    /// way, the byte that is `ahead` of each row's start is fetched into the fastest cache.
    #[inline(always)]
    pub fn new(rows: &'a mut [[u8; STRIDE]], at: usize, ahead: usize) -> Self {
        assert!(at <= STRIDE - size_of::<V>() - 2);
        Self { rows, at, ahead, vector: PhantomData }
    }

    #[inline(always)]
    pub(super) fn has_rows(&self) -> bool {
        self.rows.len() >= 5
    }

    /// Rows 1 and 2 are the next to be advanced.
    #[inline(always)]
    pub(super) fn line(&self, row: usize) -> Line<V> {
        memory::prefetch(&self.rows[row], self.ahead);
        self.line_again(row)
    }

    #[inline(always)]
    pub(super) fn line_again(&self, row: usize) -> Line<V> {
        let row = &self.rows[row];
        Line::new(V::load(&row[self.at..]), V::load(&row[self.at + 1..]), V::load(&row[self.at + 2..]))
    }

    /// Takes the futures of two rows, and moves on past them.
    #[inline(always)]
    pub(super) fn put(&mut self, [first, second]: [V; 2]) {
        first.store(&mut self.rows[0][self.at..]);
        second.store(&mut self.rows[1][self.at..]);
        self.rows = &mut mem::take(&mut self.rows)[2..];
    }
}
