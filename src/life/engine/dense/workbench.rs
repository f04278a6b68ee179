//! Advancing one patch by several generations while it sits in the cache.
//!
//! The patch is copied out with a halo. Each generation spoils one more cell all round, so a halo of n
//! cells lasts for n generations, and the board's topology matters only to the copying.

use std::ops::Range;

use super::patches::{MAX_DEPTH, Patches};
use super::raster::{Raster, low_bits};
use crate::error::Result;
use crate::life::board::Topology;
use crate::life::kernel::{Job, Kernel, Line, Logic, Vector};
use crate::memory;

/// Words in a cache line. This many go before and after the rows, for loads that stray by a word.
const LINE: usize = 8;

/// Two copies of a patch and its halo, for one thread.
pub struct Workbench {
    sides: [Vec<u64>; 2],
}

impl Workbench {
    pub fn new(patches: &Patches) -> Result<Self> {
        let (words, rows) = patches.largest();
        let size = (words + 2).next_multiple_of(LINE) * (rows + 2 * MAX_DEPTH + 1) + 3 * LINE;
        Ok(Self { sides: [memory::zeroed(size)?, memory::zeroed(size)?] })
    }

    /// Writes the patch's future into `band`, which holds its rows. Returns whether any of it is alive.
    pub fn advance(
        &mut self,
        pass: &Pass,
        words: Range<usize>,
        rows: Range<usize>,
        band: &mut [u64],
        stale: bool,
    ) -> bool {
        let Pass { source, kernel, depth, .. } = *pass;
        let [mut from, mut to] = self.sides.each_mut().map(|side| {
            let skip = side.as_ptr().align_offset(8 * LINE) % LINE;
            &mut side[skip..]
        });
        let (stride, height) = ((words.len() + 2).next_multiple_of(kernel.words()), rows.len() + 2 * depth);
        let top = rows.start as i64 - depth as i64;
        for (row, out) in (top..).zip(from[LINE..][..stride * height].chunks_exact_mut(stride)) {
            let (used, unused) = out.split_at_mut(words.len() + 2);
            source.copy_with_halo(row, words.clone(), depth, used);
            unused.iter_mut().for_each(|word| *word = 0);
        }

        let occupied = |row: &[u64]| row.iter().fold(0, |all, word| all | word) != 0;
        let copied = || from[LINE..][..stride * height].chunks_exact(stride);
        let mut lively = match (copied().position(occupied), copied().rposition(occupied)) {
            _ if pass.has_b0 => 0..height,
            (Some(first), Some(last)) => first..last + 1,
            _ if stale => 0..0,
            _ => return false,
        };
        if !lively.is_empty() {
            // Rows that nothing can reach stay dead on both sides of the bench, and are not computed.
            lively = lively.start.saturating_sub(depth + 1)..(lively.end + depth + 1).min(height);
            if lively.len() < height {
                to[LINE..][..stride * height].fill(0);
            }
            for generation in 1..=depth {
                let computed = generation.max(lively.start + 1)..(height - generation).min(lively.end - 1);
                kernel.run(Generation { from, to, stride, rows: computed });
                if source.grid.topology == Topology::Dead {
                    kill_beyond_edges(source, &words, top, &mut to[LINE..][..stride * height], stride);
                }
                std::mem::swap(&mut from, &mut to);
            }
        }

        let last_mask = low_bits(if words.end == source.stride { source.tail() } else { 64 });
        let mut alive = false;
        for (target, row) in
            band.chunks_exact_mut(source.stride).zip(from[LINE + depth * stride..].chunks_mut(stride))
        {
            row[words.len()] &= last_mask;
            let row = &row[1..=words.len()];
            alive = alive || occupied(row);
            target[words.clone()].copy_from_slice(row);
        }
        alive
    }
}

/// What all the patches of a pass share.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub source: &'a Raster,
    pub kernel: &'a Kernel,
    /// The generations to advance.
    pub depth: usize,
    pub has_b0: bool,
}

fn kill_beyond_edges(board: &Raster, words: &Range<usize>, top: i64, rows: &mut [u64], stride: usize) {
    let tail = low_bits(board.tail());
    for (row, cells) in (top..).zip(rows.chunks_exact_mut(stride)) {
        if row == -1 || row == board.grid.height {
            cells.fill(0);
        }
        if words.start == 0 {
            cells[0] = 0;
        }
        if words.end == board.stride {
            cells[words.len()] &= tail;
            cells[words.len() + 1] = 0;
        }
    }
}

/// One generation of some rows of the bench.
struct Generation<'a> {
    from: &'a [u64],
    to: &'a mut [u64],
    stride: usize,
    rows: Range<usize>,
}

impl Job for Generation<'_> {
    type Output = ();

    /// Walks down each column of vectors, so that a row's sums stay in registers for the next two. It takes
    /// a few rows at a time, so that the next column finds its neighbours in the fastest cache.
    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        const ROWS_AT_A_TIME: usize = 48;
        let Self { from, to, stride, rows } = self;
        for top in rows.clone().step_by(ROWS_AT_A_TIME) {
            let count = ROWS_AT_A_TIME.min(rows.end - top);
            for column in (0..stride).step_by(V::WORDS) {
                let start = LINE + top * stride + column;
                let mut above = line::<V>(&from[start - stride - 1..]);
                let mut middle = line::<V>(&from[start - 1..]);
                let mut at = start;
                for _ in 0..count {
                    let below = line::<V>(&from[at + stride - 1..]);
                    logic.next(above, middle, below).store(&mut to[at..]);
                    (above, middle, at) = (middle, below, at + stride);
                }
            }
        }
    }
}

/// The line around each cell of the vector that starts at `words[1]`.
#[inline(always)]
fn line<V: Vector>(words: &[u64]) -> Line<V> {
    let words = &words[..V::WORDS + 2];
    let cells = V::load(&words[1..]);
    Line::new(V::load(words).skip_bits(cells, 63), cells, cells.skip_bits(V::load(&words[2..]), 1))
}
