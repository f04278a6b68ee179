//! Finding the cells of a field that lie together.

use std::{array, mem};

use super::patch::{Patch, SIDE, spread};
use super::strips::{HALO, PITCH, PLANE, SoupField, WIDTH};

/// An island is looked for from this far left of the strip of its first cell, to the end of the next strip.
const LEFT: usize = 8;

impl SoupField {
    /// A live cell with all that are linked to it by neighbours in common. `None` if they fill more than `tallest`
    /// rows, or are too wide.
    pub fn island(&self, cell: (usize, usize), tallest: usize) -> Option<Patch> {
        let mut patch = self.small_island(cell).or_else(|| self.any_island(cell, tallest))?;
        let left = patch.area.x as usize;
        for plane in 1..self.rows.len() / PLANE {
            patch.add_plane(|y| self.row(plane, left, y as usize));
        }
        Some(patch)
    }

    /// Nearly all that soups leave is up to four rows high. With a rim of two, that fits in one number of 16x8 bits.
    #[inline]
    fn small_island(&self, (x, y): (usize, usize)) -> Option<Patch> {
        const INSIDE: u128 = 0x3ffc_3ffc_3ffc_3ffc << 32;
        let (left, top) = (x - 7, y - 2);
        let (strips, column) = (&self.rows[left / WIDTH * PITCH + top..][..PITCH + 8], left % WIDTH);
        let row =
            |y: usize| (strips[y] >> HALO >> column | strips[PITCH + y] >> HALO << (WIDTH - column)) as u16;
        let cells = u128::from_le_bytes(bytemuck::cast(array::from_fn::<_, 8, _>(row)));
        let grown = |island: u128| {
            let across = island | island << 1 | island >> 1;
            let across = across | across << 1 | across >> 1;
            let down = across | across << 16 | across >> 16;
            cells & (down | down << 16 | down >> 16)
        };
        let island = grown(grown(1 << (32 + 7)));
        if island & !INSIDE != 0 || grown(island) != island {
            return None;
        }
        let rows = (island >> 32) as u64;
        let height = rows.ilog2() as usize / 16 + 1;
        Patch::new(left as i64, y as i64, &[0, 16, 32, 48].map(|at| rows >> at & 0xffff)[..height])
    }

    fn any_island(&self, (x, y): (usize, usize), tallest: usize) -> Option<Patch> {
        const MIDDLE: usize = SIDE as usize + 4;
        const INSIDE: u64 = (1 << (LEFT + 2 * WIDTH - 2)) - (1 << 2);
        let strips = &self.rows[(x / WIDTH - 1) * PITCH..][..3 * PITCH];
        let cells = |at: usize| {
            let [left, own, right] =
                [0, 1, 2].map(|next| u64::from(strips[next * PITCH + y + at - MIDDLE] >> HALO));
            left >> (WIDTH - LEFT) | own << LEFT | right << (LEFT + WIDTH)
        };
        let mut island = [0; 2 * MIDDLE];
        let mut rows = MIDDLE..MIDDLE + 1;
        let mut grows = true;
        island[MIDDLE] = 1 << (LEFT + x % WIDTH);
        while mem::take(&mut grows) {
            let mut at = rows.start - 2;
            while at < rows.end + 2 {
                let found = cells(at) & spread(island[at - 2..][..5].iter().fold(0, |near, row| near | row));
                if found != island[at] {
                    island[at] = found;
                    rows = rows.start.min(at)..rows.end.max(at + 1);
                    grows = true;
                    if found & !INSIDE != 0 || rows.len() > tallest.min(SIDE as usize) {
                        return None;
                    }
                }
                at += 1;
            }
        }
        let corner = ((x - x % WIDTH - LEFT) as i64, (y + rows.start - MIDDLE) as i64);
        Patch::new(corner.0, corner.1, &island[rows])
    }

    /// The 32 cells from (x, y) rightwards.
    fn row(&self, plane: usize, x: usize, y: usize) -> u32 {
        let words = self.rows[plane * PLANE + x / WIDTH * PITCH + y..].iter().step_by(PITCH).take(3);
        (words.rev().fold(0, |cells, word| cells << WIDTH | u64::from(word >> HALO)) >> (x % WIDTH)) as u32
    }
}
