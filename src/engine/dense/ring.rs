//! A low torus, such as 80x25, stepped with a whole column in each 32-bit lane.
//!
//! With n vectors, lane j of vector i holds column `j * n + i`, so the columns beside a vector's are simply
//! the vectors beside it, and only the ends need their lanes turned. The board is repeated until it fills
//! the lanes exactly. A lane's spare bits hold copies of the far rows, refreshed whenever they run out.

use parlor_kernel::{Job, Kernel, Line, Logic, Vector};
use parlor_pattern::{Grid, Topology};

use super::raster::Raster;

/// Past this, patches are as fast.
const MAX_VECTORS: usize = 64;
const MAX_LANES: usize = 16;

/// Fewer generations than this do not repay turning the board on its side.
pub const MIN_GENERATIONS: u64 = 64;

/// The number of vectors that the board takes, if it suits this layout.
pub fn vectors(grid: Grid, kernel: &Kernel) -> Option<usize> {
    let (width, lanes) = (grid.width as usize, 2 * kernel.words());
    let suits = grid.topology == Topology::Torus && grid.height <= 30;
    let vectors = (width >> width.trailing_zeros().min(lanes.ilog2())).max(2);
    (suits && vectors <= MAX_VECTORS).then_some(vectors)
}

pub fn advance(raster: &mut Raster, kernel: &Kernel, vectors: usize, generations: u64) {
    let (width, height) = (raster.grid.width as usize, raster.grid.height as usize);
    let (lanes, halo) = (2 * kernel.words(), ((32 - height) / 2).min(height));
    let mut ring = [0; (MAX_VECTORS + 2) * MAX_LANES];
    let place = |column: usize| column % vectors * lanes + column / vectors;
    for column in 0..vectors * lanes {
        let cells =
            (0..height).fold(0, |cells, row| cells | u32::from(raster.get(column % width, row)) << row);
        ring[place(column)] = cells << halo;
    }
    kernel.run(Ring { ring: &mut ring, vectors, height: height as u32, halo: halo as u32, generations });
    // A generation puts each column where its left neighbour was.
    let drift = (generations % width as u64) as usize;
    for column in 0..width {
        let cells = ring[place(column)] >> halo;
        (0..height).for_each(|row| raster.set((column + drift) % width, row, cells >> row & 1 == 1));
    }
}

struct Ring<'a> {
    ring: &'a mut [u32],
    vectors: usize,
    height: u32,
    halo: u32,
    generations: u64,
}

impl Job for Ring<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let count = self.vectors.min(MAX_VECTORS);
        let mut ring = [V::splat(0); MAX_VECTORS + 2];
        for (vector, lanes) in ring.iter_mut().zip(self.ring.chunks_exact(V::LANES)) {
            *vector = V::load(lanes);
        }
        let board = V::splat((((1 << self.height) - 1) << self.halo) * 0x1_0000_0001);
        let mut left = self.generations;
        while left > 0 {
            for vector in &mut ring[..count] {
                let cells = vector.and(board);
                *vector = cells.or(cells.shl(self.height)).or(cells.shr(self.height));
            }
            for _ in 0..left.min(self.halo.into()) {
                ring[count] = ring[0].skip_one_lane(ring[0]);
                ring[count + 1] = ring[1].skip_one_lane(ring[1]);
                let (mut west, mut middle) = (column(ring[0]), column(ring[1]));
                for index in 0..count {
                    let east = column(ring[index + 2]);
                    ring[index] = logic.next(west, middle, east);
                    west = middle;
                    middle = east;
                }
                left -= 1;
            }
        }
        for (vector, lanes) in ring.iter().zip(self.ring.chunks_exact_mut(V::LANES)) {
            vector.store(lanes);
        }
    }
}

#[inline(always)]
fn column<V: Vector>(cells: V) -> Line<V> {
    Line::new(cells.shl(1), cells, cells.shr(1))
}
