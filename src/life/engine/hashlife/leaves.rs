//! HashLife's base case: the future of the middle of four leaves.

use crate::life::kernel::{Job, Logic, Vector, Window};
use crate::life::pattern::tree::{BitLeaf, Branch, Id};
use crate::memory;

/// The most generations that four leaves determine of their middle.
pub const MARGIN: u32 = 8;

/// Advances each of `nodes`, and gives its middle.
pub struct Futures<'a> {
    pub leaves: &'a [BitLeaf],
    /// The table of the level above the leaves.
    pub squares: &'a [Branch],
    pub nodes: &'a [Id],
    pub middles: &'a mut [BitLeaf],
    pub generations: u32,
}

impl Job for Futures<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        for &node in self.nodes {
            for &leaf in &self.squares[node as usize].children {
                memory::prefetch(self.leaves, leaf as usize);
            }
        }
        for (&node, middle) in self.nodes.iter().zip(self.middles) {
            let square = self.squares[node as usize].children;
            let west = stack::<V>(&self.leaves[square[0] as usize], &self.leaves[square[2] as usize]);
            let east = stack::<V>(&self.leaves[square[1] as usize], &self.leaves[square[3] as usize]);
            let mut window = west.beside(0, east, 16);
            window.step(logic, self.generations, MARGIN);
            let rows = window.columns(MARGIN, 16).rows();
            for index in 0..16 {
                middle[index] = rows[index] as u16;
            }
        }
    }
}

#[inline(always)]
fn stack<V: Vector>(north: &BitLeaf, south: &BitLeaf) -> Window<V> {
    let mut rows = [0; 32];
    for index in 0..16 {
        (rows[index], rows[16 + index]) = (north[index].into(), south[index].into());
    }
    let bands = rows.as_chunks().0;
    Window::load([&bands[0], &bands[1], &bands[2], &bands[3]])
}
