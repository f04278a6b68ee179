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

/// Words in a cache line. This many go before the rows, for loads that stray by a word.
const LINE: usize = 8;

/// Two copies of a patch and its halo, for one thread.
pub struct Workbench {
    sides: [Vec<u64>; 2],
}

/// The words from one row of the bench to the next, for a patch that is `words` wide.
fn stride_for(words: usize, vector: usize) -> usize {
    (words.max(vector) + 2).next_multiple_of(vector)
}

fn is_occupied(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
}

impl Workbench {
    pub fn new(patches: &Patches) -> Result<Self> {
        let (words, rows) = patches.largest();
        // The kernel takes rows in threes, so it may run past the last.
        let size = 2 * LINE + stride_for(words, LINE) * (rows + 2 * MAX_DEPTH + 4);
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
        let Pass { source, kernel, depth, .. } = *pass;
        let [mut from, mut to] = self.sides.each_mut().map(|side| {
            let skip = side.as_ptr().align_offset(8 * LINE) % LINE;
            &mut side[skip..]
        });
        let (stride, height) = (stride_for(words.len(), kernel.words()), rows.len() + 2 * depth);
        let (top, width) = (rows.start as i64 - depth as i64, words.len() + 2);
        for (row, out) in (top..).zip(from[LINE..][..stride * height].chunks_exact_mut(stride)) {
            source.copy_with_halo(row, words.clone(), depth, &mut out[..width]);
        }

        // The rows that life can reach. The rest stay dead on both sides of the bench, and are not computed.
        let has_life = |row: &usize| pass.has_b0 || is_occupied(&from[LINE + row * stride..][..width]);
        let reach = (0..height).find(has_life).map(|first| {
            first.saturating_sub(depth)..(first..height).rfind(has_life).unwrap_or(first) + depth + 1
        });
        if let Some(reach) = reach {
            for margin in [0..reach.start.max(1), reach.end.min(height - 1)..height] {
                to[LINE..][margin.start * stride..margin.end * stride].fill(0);
            }
            for generation in 1..=depth {
                let computed = reach.start.max(generation)..reach.end.min(height - generation);
                kernel.run(Generation { from, to, stride, width, rows: computed });
                if source.grid.topology == Topology::Dead {
                    kill_beyond_edges(source, &words, top, &mut to[LINE..][..stride * height], stride);
                }
                std::mem::swap(&mut from, &mut to);
            }
        } else if !stale {
            return false;
        }

        let last_mask = low_bits(if words.end == source.stride { source.tail() } else { 64 });
        let mut is_alive = false;
        for (target, row) in
            band.chunks_exact_mut(source.stride).zip(from[LINE + depth * stride..].chunks(stride))
        {
            let target = &mut target[words.clone()];
            target.copy_from_slice(&row[1..=words.len()]);
            target[words.len() - 1] = row[words.len()] & last_mask;
            is_alive = is_alive || is_occupied(target);
        }
        is_alive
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
    /// The words of a row that are in use.
    width: usize,
    rows: Range<usize>,
}

impl Job for Generation<'_> {
    type Output = ();

    /// Walks down each column of vectors, so that a row's sums stay in registers for the next two. It takes
    /// a few rows at a time, so that the next column finds its neighbours in the fastest cache.
    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        const ROWS_AT_A_TIME: usize = 48;
        let Self { from, to, stride, width, rows } = self;
        // This lets the compiler drop the checks of bounds in the inner loop.
        assert!((V::WORDS + 2..=1 << 16).contains(&stride));
        for top in rows.clone().step_by(ROWS_AT_A_TIME) {
            let words = ROWS_AT_A_TIME.min(rows.end - top).next_multiple_of(3) * stride;
            for column in (0..width).step_by(V::WORDS) {
                let start = LINE + top * stride + column;
                let (mut a, mut b) = (line::<V>(&from[start - stride - 1..]), line::<V>(&from[start - 1..]));
                let (from, to) = (&from[start + stride - 1..][..words], &mut to[start..][..words]);
                for (from, to) in from.chunks_exact(3 * stride).zip(to.chunks_exact_mut(3 * stride)) {
                    let c = line(from);
                    logic.next(a, b, c).store(to);
                    a = line(&from[stride..]);
                    logic.next(b, c, a).store(&mut to[stride..]);
                    b = line(&from[2 * stride..]);
                    logic.next(c, a, b).store(&mut to[2 * stride..]);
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
