//! HashLife's base case: the future of the middle of four leaves.

use std::slice;

use parlor_kernel::{ByteKernel, Job, Kernel, Line, Logic, Vector, Window};
use parlor_pattern::Form;
use parlor_pattern::tree::{BitLeaf, ByteLeaf, Leaf, NodeTable, Quadrants, Tree};

pub trait BaseCase: Clone + Send + Sync {
    type Leaf: Form;

    /// Gives the middle of each of `squares` of `leaves`, after at most half a leaf's side of `generations`.
    fn futures(
        &self,
        leaves: &NodeTable<Self::Leaf>,
        squares: &[Quadrants],
        generations: u32,
        middles: &mut [Self::Leaf],
    );

    /// Whether each cell takes so long that even a first few generations are better remembered.
    fn is_slow_on_tiles(&self) -> bool {
        false
    }

    /// Itself and the tree, if they are such as StreamLife can use.
    fn for_streamlife<'a>(&'a self, _tree: &'a mut Tree<Self::Leaf>) -> Option<(&'a Kernel, &'a mut Tree)> {
        None
    }
}

impl BaseCase for ByteKernel {
    type Leaf = ByteLeaf;

    fn is_slow_on_tiles(&self) -> bool {
        matches!(self, Self::Tree(_))
    }

    fn futures(
        &self,
        leaves: &NodeTable<ByteLeaf>,
        squares: &[Quadrants],
        generations: u32,
        middles: &mut [ByteLeaf],
    ) {
        for (quadrants, middle) in squares.iter().zip(middles) {
            let mut square = [[0; 8]; 8];
            for (quadrant, &leaf) in quadrants.iter().enumerate() {
                for (row, cells) in square[quadrant / 2 * 4..].iter_mut().zip(&leaves.get(leaf)) {
                    row[quadrant % 2 * 4..][..4].copy_from_slice(cells);
                }
            }
            *middle = self.future(&square, generations);
        }
    }
}

impl BaseCase for Kernel {
    type Leaf = BitLeaf;

    fn for_streamlife<'a>(&'a self, tree: &'a mut Tree) -> Option<(&'a Kernel, &'a mut Tree)> {
        Some((self, tree))
    }

    fn futures(
        &self,
        leaves: &NodeTable<BitLeaf>,
        squares: &[Quadrants],
        generations: u32,
        middles: &mut [BitLeaf],
    ) {
        self.run(Futures { leaves, squares, generations, middles });
    }
}

/// Four leaves of bits make 32 rows of 32 cells, and a row fills a lane of a vector.
struct Futures<'a> {
    leaves: &'a NodeTable<BitLeaf>,
    squares: &'a [Quadrants],
    generations: u32,
    middles: &'a mut [BitLeaf],
}

impl Job for Futures<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        for (squares, middles) in self.squares.chunks(V::LANES).zip(self.middles.chunks_mut(V::LANES)) {
            if V::IS_FALLBACK || 2 * squares.len() > V::LANES {
                side_by_side::<V>(self.leaves, squares, self.generations, middles, logic);
                continue;
            }
            for (&square, middle) in squares.iter().zip(middles) {
                *middle = alone::<V>(self.leaves, square, self.generations, logic);
            }
        }
    }
}

const MARGIN: u32 = BitLeaf::SIDE as u32 / 2;

/// Gives each square a lane, and each row a vector. Nothing moves between lanes, and the rows that can no longer
/// reach the middle are dropped. So a square takes half the work that it does alone.
#[inline(always)]
fn side_by_side<V: Vector>(
    leaves: &NodeTable<BitLeaf>,
    squares: &[Quadrants],
    generations: u32,
    middles: &mut [BitLeaf],
    logic: &impl Logic,
) {
    // For each quadrant, its pairs of rows.
    let mut pairs = [[V::splat(0); 8]; 4];
    for (lane, square) in squares.iter().enumerate() {
        for (&leaf, pairs) in square.iter().zip(&mut pairs) {
            for (pair, vector) in bytemuck::cast::<_, [u32; 8]>(leaves.get(leaf)).into_iter().zip(pairs) {
                bytemuck::cast_slice_mut(slice::from_mut(vector))[lane % V::LANES] = pair;
            }
        }
    }
    let mut rows = [V::splat(0); 32];
    let low = V::splat(0x0000_ffff_0000_ffff);
    let high = V::splat(0xffff_0000_ffff_0000);
    for at in 0..16 {
        let (west, east) = (pairs[at / 8 * 2][at % 8], pairs[at / 8 * 2 + 1][at % 8]);
        rows[2 * at] = west.and(low).or(east.shl(16));
        rows[2 * at + 1] = west.shr(16).or(east.and(high));
    }
    for generation in 1..=generations.min(MARGIN) as usize {
        for at in 0..32 - 2 * generation {
            rows[at] = logic.next_in_lanes(Line::new(rows[at], rows[at + 1], rows[at + 2]));
        }
    }
    let rows = &rows[(MARGIN - generations) as usize..][..16];
    let pairs = &mut pairs[0];
    for at in 0..8 {
        pairs[at] = rows[2 * at].shr(MARGIN).and(low).or(rows[2 * at + 1].shl(MARGIN).and(high));
    }
    let words: &[u32] = bytemuck::cast_slice(pairs);
    for (lane, middle) in middles.iter_mut().enumerate() {
        let mut pairs = [0; 8];
        for (at, pair) in pairs.iter_mut().enumerate() {
            *pair = words[at * V::LANES + lane % V::LANES];
        }
        *middle = bytemuck::cast(pairs);
    }
}

/// Gives one square all the lanes.
#[inline(always)]
fn alone<V: Vector>(
    leaves: &NodeTable<BitLeaf>,
    square: Quadrants,
    generations: u32,
    logic: &impl Logic,
) -> BitLeaf {
    let west = stack::<V>(&leaves.get(square[0]), &leaves.get(square[2]));
    let east = stack::<V>(&leaves.get(square[1]), &leaves.get(square[3]));
    let mut window = west.beside(0, east, 16);
    window.step(logic, generations, MARGIN);
    let rows = window.columns(MARGIN, 16).rows();
    let mut middle = [0; 16];
    for at in 0..16 {
        middle[at] = rows[at] as u16;
    }
    middle
}

#[inline(always)]
fn stack<V: Vector>(north: &BitLeaf, south: &BitLeaf) -> Window<V> {
    let mut rows = [0; 32];
    for index in 0..16 {
        rows[index] = north[index].into();
        rows[16 + index] = south[index].into();
    }
    let bands = rows.as_chunks().0;
    Window::load([&bands[0], &bands[1], &bands[2], &bands[3]])
}
