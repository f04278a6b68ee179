//! Finding which cells of a rectangle a generation has changed.

use std::ops::Range;

use crate::{Job, Life, Logic, Simd, Vector};

pub struct Changes<'a> {
    /// Each is the cells from the top left on, and the bytes from row to row.
    pub now: (&'a [u8], usize),
    pub next: (&'a [u8], usize),
    pub height: usize,
    /// Room for a byte for each column.
    pub columns: &'a mut [u8],
    /// Whether every live cell counts as changed.
    pub is_restless: bool,
}

impl Changes<'_> {
    /// The columns and rows around them.
    pub fn find(self, simd: Simd) -> Option<[Range<usize>; 2]> {
        simd.run(self, &Life)
    }
}

impl Job for Changes<'_> {
    type Output = Option<[Range<usize>; 2]>;

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) -> Self::Output {
        let Self { now, next, height, columns, is_restless } = self;
        let (restless, last) = (if is_restless { u8::MAX } else { 0 }, columns.len() - 1);
        let mut rows: Option<Range<usize>> = None;
        columns.fill(0);
        // From the top until the changes reach both sides, and then from the bottom until there is one.
        let (mut top, mut bottom) = (0, height);
        while top < bottom {
            let is_wide = columns[0] != 0 && columns[last] != 0;
            let y = if is_wide { bottom - 1 } else { top };
            top += usize::from(!is_wide);
            bottom -= usize::from(is_wide);
            let mut any = 0;
            for ((column, now), next) in
                columns.iter_mut().zip(&now.0[y * now.1..]).zip(&next.0[y * next.1..])
            {
                let change = now ^ next | now & restless;
                *column |= change;
                any |= change;
            }
            if any != 0 {
                rows = Some(rows.map_or(y, |rows| rows.start)..y + 1);
                if is_wide {
                    break;
                }
            }
        }
        let is_changed = |change: &u8| *change != 0;
        Some([columns.iter().position(is_changed)?..columns.iter().rposition(is_changed)? + 1, rows?])
    }
}
