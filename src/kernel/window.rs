//! A square of 32 by 32 cells held in registers: four of HashLife's leaves.

use super::{Line, Logic, Vector};

/// A row to each 32-bit lane, and a column to each `Line`. Only the first `32 / V::LANES` vectors are used.
#[derive(Clone, Copy)]
pub struct Window<V>([V; 16]);

impl<V: Vector> Window<V> {
    const VECTORS: usize = 32 / V::LANES;

    /// From four bands of eight rows.
    #[inline(always)]
    pub fn load(bands: [&[u32; 8]; 4]) -> Self {
        let mut vectors = [V::splat(0); 16];
        for (index, vector) in vectors[..Self::VECTORS].iter_mut().enumerate() {
            *vector = V::from_bands(bands, index);
        }
        Self(vectors)
    }

    #[inline(always)]
    pub fn rows(&self) -> [u32; 32] {
        let mut rows = [0; 32];
        for index in 0..Self::VECTORS {
            self.0[index].store(&mut rows[index * V::LANES..]);
        }
        rows
    }

    /// This one's columns from `from` on, and then `east`'s, starting at column `to`.
    #[inline(always)]
    pub fn beside(mut self, from: u32, east: Self, to: u32) -> Self {
        for index in 0..Self::VECTORS {
            self.0[index] = self.0[index].shr(from).or(east.0[index].shl(to));
        }
        self
    }

    /// `count` columns from `from` on, moved to column 0.
    #[inline(always)]
    pub fn columns(mut self, from: u32, count: u32) -> Self {
        let mask = V::splat(((1 << count) - 1) * 0x1_0000_0001);
        for index in 0..Self::VECTORS {
            self.0[index] = self.0[index].shr(from).and(mask);
        }
        self
    }

    /// Advances `generations`, and moves the rows up by `margin`, which is no less. The cells that began
    /// `margin` or more from the edges are then right, and the rest are rubbish.
    #[inline(always)]
    pub fn step(&mut self, logic: &impl Logic, generations: u32, margin: u32) {
        for _ in 0..generations {
            for index in 0..Self::VECTORS {
                let (top, below) = (self.0[index], self.0[(index + 1).min(Self::VECTORS - 1)]);
                let columns = Line::new(top, top.skip_one_lane(below), top.skip_two_lanes(below));
                self.0[index] = logic.next_in_lanes(columns);
            }
        }
        for _ in generations..margin {
            for index in 0..Self::VECTORS {
                self.0[index] = self.0[index].skip_one_lane(self.0[(index + 1).min(Self::VECTORS - 1)]);
            }
        }
    }
}
