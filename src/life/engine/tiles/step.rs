//! Computing one tile's next phase.

use super::map::{Links, NOWHERE};
use super::{MARGIN, Rows, SIDE};
use crate::life::kernel::{Job, Logic, Vector, Window};

/// A tile to compute, and then what computing it changed.
#[derive(Clone, Copy)]
pub struct Visit {
    pub tile: u32,
    /// Bit n is set if the tile's nth reader has new input: itself, and then its `Links` for the next step.
    pub readers: u8,
    /// The change in its population, if that is being counted.
    pub growth: i16,
}

impl Visit {
    pub const NOWHERE: Self = Self { tile: NOWHERE, readers: 0, growth: 0 };
}

/// Which of the four tiles that read a tile in `phase` see any of these rows of it. `edge_rows` are those
/// that matter within `edge_columns`.
#[inline(always)]
pub fn readers(phase: usize, rows: u32, edge_rows: u32) -> u8 {
    let edge = edge(phase);
    let reads = [rows & ((1 << SIDE) - 1), edge_rows & ((1 << SIDE) - 1), rows & edge, edge_rows & edge];
    u8::from(reads[0] != 0)
        | u8::from(reads[1] != 0) << 1
        | u8::from(reads[2] != 0) << 2
        | u8::from(reads[3] != 0) << 3
}

/// The rows, or columns, of a tile in `phase` that its neighbours read.
#[inline(always)]
pub const fn edge(phase: usize) -> u32 {
    if phase == 0 { 0xff } else { 0xff << (SIDE - 8) }
}

pub fn population(rows: &Rows) -> u32 {
    bytemuck::cast::<_, [u64; SIDE / 2]>(*rows).iter().map(|word| word.count_ones()).sum()
}

/// Computes the visits' tiles from `PHASE` into the other phase.
pub struct Step<'a, const PHASE: usize> {
    pub visits: &'a mut [Visit],
    pub links: &'a [Links],
    pub from: &'a [Rows],
    /// The other phase's rows, from the tile `first` on.
    pub to: &'a mut [Rows],
    pub first: u32,
    pub generations: u32,
    pub counting: bool,
}

impl<const PHASE: usize> Job for Step<'_, PHASE> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        for visit in self.visits {
            let [beside, vertical, diagonal] = self.links[visit.tile as usize][PHASE];
            let own = stack::<V, PHASE>(&self.from[visit.tile as usize], &self.from[vertical as usize]);
            let other = stack::<V, PHASE>(&self.from[beside as usize], &self.from[diagonal as usize]);
            let mut window = if PHASE == 0 {
                own.beside(0, other, SIDE as u32)
            } else {
                other.beside(SIDE as u32 - 8, own, 8)
            };
            window.step(logic, self.generations, MARGIN);
            let new = window.columns(MARGIN, SIDE as u32);

            let target = &mut self.to[(visit.tile - self.first) as usize];
            let old = stack::<V, 0>(target, &[0; SIDE]);
            visit.readers =
                readers(1 - PHASE, new.rows_unlike(&old, u32::MAX), new.rows_unlike(&old, edge(1 - PHASE)));
            let before = if self.counting { population(target) } else { 0 };
            target.copy_from_slice(&new.rows()[..SIDE]);
            if self.counting {
                visit.growth = population(target) as i16 - before as i16;
            }
        }
    }
}

/// A tile's rows with eight of the tile below it in phase 0, and with eight of the tile above in phase 1.
#[inline(always)]
fn stack<V: Vector, const PHASE: usize>(tile: &Rows, vertical: &Rows) -> Window<V> {
    let (tile, vertical) = (tile.as_chunks().0, vertical.as_chunks().0);
    Window::load(match PHASE {
        0 => [&tile[0], &tile[1], &tile[2], &vertical[0]],
        _ => [&vertical[2], &tile[0], &tile[1], &tile[2]],
    })
}
