//! Advancing one patch by several generations while it sits in the cache.
//!
//! The patch is copied out with a halo. Each generation spoils one more cell all round, so a halo of n cells lasts for
//! n generations, and the board's topology matters only to the copying. The future goes back over the patch, so every
//! halo of a pass is saved before any patch is advanced.

use std::ops::Range;
use std::sync::Mutex;
use std::{iter, mem};

use parlor_base::lock;
use parlor_kernel::Kernel;
use parlor_pattern::{Grid, Topology};

use super::patches::{MAX_DEPTH, Patches};
use super::raster::{Raster, is_occupied};
use super::strips::{Buffer, Strips, Target};

/// What all the visits of a pass share.
pub struct Pass<'a> {
    pub grid: Grid,
    pub patches: Patches,
    pub kernel: &'a Kernel,
    /// The generations to advance.
    pub depth: usize,
    pub has_b0: bool,
}

/// A patch that a pass must compute.
pub struct Visit {
    pub patch: usize,
    /// Whether it may have live cells, before the visit and after it.
    pub is_live: bool,
}

/// A patch with its halo, whose rows count from the halo's first.
///
/// A saved halo has a word for each row, with the cells to the left in its low half and those to the right in its high
/// half. Then come the patch's words of each row above it, and of each below.
struct Frame {
    words: Range<usize>,
    /// The row of the board at which it starts.
    top: i64,
    height: usize,
    /// The patch's own rows.
    own: Range<usize>,
    /// Whether it has all the rows of a torus. Its first is then joined to its last, in place of a halo.
    wraps: bool,
}

/// The words that any saved halo of that depth fits in.
pub fn halo_words(grid: Grid, patches: &Patches, depth: usize) -> usize {
    let (words, rows) = patches.largest();
    let has_none = rows == grid.height as usize && matches!(grid.topology, Topology::Torus | Topology::Dead);
    rows + if has_none { 0 } else { 2 * depth * (words + 1) }
}

impl Pass<'_> {
    fn frame(&self, patch: usize) -> Frame {
        let (rows, height) = (self.patches.rows(patch), self.grid.height as usize);
        let wraps = self.grid.topology == Topology::Torus && rows.len() == height;
        let needs_no_halo = wraps || self.grid.topology == Topology::Dead;
        let halo = |is_at_edge: bool| if is_at_edge && needs_no_halo { 0 } else { self.depth };
        let (above, below) = (halo(rows.start == 0), halo(rows.end == height));
        Frame {
            words: self.patches.words(patch),
            top: rows.start as i64 - above as i64,
            height: above + rows.len() + below,
            own: above..above + rows.len(),
            wraps,
        }
    }

    /// `halo` must be clear.
    pub fn save_halo(&self, raster: &Raster, patch: usize, halo: &mut [u64]) {
        let Frame { words, top, height, own, .. } = self.frame(patch);
        let (sides, outer_rows) = halo.split_at_mut(height);
        let (left, right) = (64 * words.start as i64, self.grid.width.min(64 * words.end as i64));
        for (column, shift) in [(left - self.depth as i64, MAX_DEPTH - self.depth), (right, MAX_DEPTH)] {
            raster.add_seen_down(column, top, self.depth, shift, sides);
        }
        for (row, out) in (0..own.start).chain(own.end..height).zip(outer_rows.chunks_exact_mut(words.len()))
        {
            raster.copy_seen(top + row as i64, words.clone(), out);
        }
    }

    /// Replaces the patch by its future. `band` holds its rows, and is locked only while they are copied.
    pub fn advance(&self, visit: &mut Visit, halo: &[u64], band: &Mutex<&mut [u64]>, buffer: &mut Buffer) {
        let (frame, was_live) = (self.frame(visit.patch), mem::take(&mut visit.is_live));
        let (stride, left) = ((self.grid.width as usize).div_ceil(64), 64 * frame.words.start as i64);
        let columns = (64 * frame.words.len()).min((self.grid.width - left) as usize);
        let start_of = |row: usize| (row - frame.own.start) * stride + frame.words.start;
        let mut from = 0;
        while from < frame.height {
            let cells = lock(band);
            let words_of = |row: usize| {
                let words = match row {
                    _ if frame.own.contains(&row) => &cells[start_of(row)..],
                    _ if row < frame.own.start => &halo[frame.height + row * frame.words.len()..],
                    _ => &halo[frame.height + (row - frame.own.len()) * frame.words.len()..],
                };
                &words[..frame.words.len()]
            };
            let has_life = |row: usize| {
                self.has_b0
                    || halo[row] != 0
                    || (was_live || !frame.own.contains(&row)) && is_occupied(words_of(row))
            };
            let Some((reach, wraps)) = frame.next_reach(from, self.depth, has_life) else { return };
            let mut strips = Strips::new(buffer, self.kernel, reach.len());
            strips.load(
                columns,
                &halo[reach.clone()],
                stride,
                #[inline(always)]
                |row| words_of(reach.start + row),
            );
            drop(cells);

            let is_dead = self.grid.topology == Topology::Dead;
            self.step(
                &mut strips,
                columns,
                wraps,
                [is_dead && left == 0, is_dead && frame.words.end == stride],
            );

            let rows = reach.start.max(frame.own.start)..reach.end.min(frame.own.end);
            let target = Target {
                words: &mut lock(band)[start_of(rows.start)..],
                rows: rows.start - reach.start..rows.end - reach.start,
                stride,
                is_dead: !was_live,
            };
            visit.is_live |= strips.unload(MAX_DEPTH - self.depth, columns, target);
            from = reach.end;
        }
    }

    /// Each generation moves the cells left by one, so the halo is used up from the right.
    fn step(&self, strips: &mut Strips, columns: usize, wraps: bool, [dead_left, dead_right]: [bool; 2]) {
        for done in 1..=self.depth {
            let (first, after) = (MAX_DEPTH - done, MAX_DEPTH - done + columns);
            strips.step(after + self.depth - done, wraps);
            if dead_left && done < self.depth {
                strips.clear_column(first - 1);
            }
            if dead_right {
                strips.clear_column(after);
            }
        }
    }
}

impl Frame {
    /// The first run of rows, from row `from` on, that life can reach in `depth` generations, and whether it wraps.
    fn next_reach(
        &self,
        from: usize,
        depth: usize,
        has_life: impl Fn(usize) -> bool,
    ) -> Option<(Range<usize>, bool)> {
        /// A gap of fewer rows than this costs less to compute than to skip.
        const GAP: usize = 16;
        let first = (from..self.height).find(|&row| has_life(row))?;
        if self.wraps && from == 0 && (first < depth || (self.height - depth..self.height).any(&has_life)) {
            return Some((0..self.height, true));
        }
        let further =
            |&last: &usize| (last + 1..self.height.min(last + 2 * depth + GAP)).rfind(|&row| has_life(row));
        let last = iter::successors(Some(first), further).last()?;
        Some((first.saturating_sub(depth)..self.height.min(last + 1 + depth), false))
    }
}
