//! Advancing one patch by several generations while it sits in the cache.
//!
//! The patch is copied out with a halo. Each generation spoils one more cell all round, so a halo of n
//! cells lasts for n generations, and the board's topology matters only to the copying.

use std::mem;
use std::ops::Range;

use super::patches::{MAX_DEPTH, Patches};
use super::planes::{LINE, Planes};
use super::raster::{Raster, low_bits};
use crate::error::Result;
use crate::life::board::Topology;
use crate::life::kernel::Kernel;
use crate::memory;

/// Two copies of a patch and its halo, for one thread.
pub struct PatchBuffers {
    sides: [Vec<u64>; 2],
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

fn is_occupied(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
}

/// A patch's rows lie too far apart for the processor to see them coming.
const ROWS_AHEAD: usize = 8;

/// Any row is harmless.
fn prefetch_row(board: &[u64], stride: usize, row: usize, words: &Range<usize>) {
    for word in (words.start..words.end + LINE).step_by(LINE) {
        memory::prefetch(board, row.wrapping_mul(stride).wrapping_add(word));
    }
}

impl PatchBuffers {
    pub fn new(patches: &Patches) -> Result<Self> {
        let (words, rows) = patches.largest();
        // Planes take rows in 24s, from any row on. Their own extra rows leave room for 16 of that overrun.
        let size = LINE + Planes::new((words + 2).next_multiple_of(LINE), rows + 2 * MAX_DEPTH + 8).words();
        Ok(Self { sides: [memory::zeroed(size)?, memory::zeroed(size)?] })
    }

    /// Writes the patch's future into `band`, which holds its rows, and returns whether any of it is alive.
    /// Unless `stale`, that part of `band` is dead already.
    pub fn advance(
        &mut self,
        pass: &Pass,
        words: Range<usize>,
        rows: Range<usize>,
        band: &mut [u64],
        stale: bool,
    ) -> bool {
        let Pass { source, kernel, depth, has_b0 } = *pass;
        let [mut plain, mut dealt] = self.sides.each_mut().map(|side| {
            let skip = side.as_ptr().align_offset(8 * LINE) % LINE;
            &mut side[skip..]
        });
        let (width, height) = (words.len() + 2, rows.len() + 2 * depth);
        let (top, stride) = (rows.start as i64 - depth as i64, width.next_multiple_of(kernel.words()));
        for (row, out) in (top..).zip(plain[..stride * height].chunks_exact_mut(stride)) {
            prefetch_row(&source.words, source.stride, (row + ROWS_AHEAD as i64) as usize, &words);
            source.copy_with_halo(row, words.clone(), depth, &mut out[..width]);
        }

        // Only the rows that life can reach are computed.
        let has_life = |row: &usize| has_b0 || is_occupied(&plain[row * stride..][..width]);
        let reach = (0..height).find(has_life).map_or(0..0, |first| {
            let last = (first..height).rfind(has_life).unwrap_or(first);
            first.saturating_sub(depth)..height.min(last + depth + 1)
        });
        if !reach.is_empty() {
            let planes = Planes::new(stride, reach.len());
            planes.deal(kernel, &plain[reach.start * stride..], dealt);
            let (left, top) = (64 * (words.start as i64 - 1), top + reach.start as i64);
            for _ in 0..depth {
                planes.step(kernel, dealt, plain);
                mem::swap(&mut dealt, &mut plain);
                if source.grid.topology == Topology::Dead {
                    [-1, source.grid.height].iter().for_each(|row| planes.clear_row(dealt, row - top));
                    [-1, source.grid.width]
                        .iter()
                        .for_each(|column| planes.clear_column(dealt, column - left));
                }
            }
            planes.gather(kernel, dealt, &mut plain[reach.start * stride..]);
        } else if !stale {
            return false;
        }

        let last_mask = low_bits(if words.end == source.stride { source.tail() } else { 64 });
        let mut is_alive = false;
        for row in depth..depth + rows.len() {
            prefetch_row(band, source.stride, row - depth + ROWS_AHEAD, &words);
            let target = &mut band[(row - depth) * source.stride..][words.clone()];
            if reach.contains(&row) {
                let cells = &plain[row * stride + 1..][..words.len()];
                target.copy_from_slice(cells);
                target[words.len() - 1] = cells[words.len() - 1] & last_mask;
                is_alive = is_alive || is_occupied(target);
            } else if stale {
                target.fill(0);
            }
        }
        is_alive
    }
}
