//! StreamLife's base case: a square of 64 by 64 cells, a row to each word.
//!
//! That is twice as wide as HashLife's. It leaves room to see which cells belong to ships, and computing such a
//! square takes less time than looking up its thirteen parts.

use std::sync::atomic::Ordering::Relaxed;

use parlor_kernel::{Job, Kernel, Line, Logic, Vector};
use parlor_pattern::tree::{BitLeaf, EMPTY, Id, Leaf, Quadrants, Tree};

use super::memo::Layers;

pub const BASE_LEVEL: usize = BitLeaf::LEVEL + 2;
pub const SIDE: usize = 1 << BASE_LEVEL;

/// The generations for which a square determines its middle.
pub const BASE_SPAN: usize = SIDE / 4;

/// That of the glider and the light, middleweight and heavyweight spaceships.
pub const PERIOD: usize = 4;

/// How far such a ship moves in a period. The first four go forward, and the others back along the same axes.
pub const VELOCITIES: [(i32, i32); 8] =
    [(1, 1), (-1, 1), (0, 2), (2, 0), (-1, -1), (1, -1), (0, -2), (-2, 0)];

/// A bit for each of `VELOCITIES`.
pub type Directions = u8;

/// With room for the widest vector to start at the last row.
type Rows = [u64; SIDE + 8];

/// What is still determined of a square after `age` generations: all but a rim that wide. The rows move up by one
/// in each generation, so the first is always the first that is known. The columns stay.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Square {
    rows: Rows,
    age: usize,
}

impl Square {
    pub const EMPTY: Self = Self { rows: [0; _], age: 0 };

    /// Becomes the union of some nodes of the base level.
    #[inline(always)]
    pub fn load(&mut self, tree: &Tree, nodes: &[Id]) {
        *self = Self::EMPTY;
        for &node in nodes.iter().filter(|&&node| node != EMPTY) {
            for (outer, child) in children(tree, BASE_LEVEL, node).into_iter().enumerate() {
                let leaves = children(tree, BASE_LEVEL - 1, child);
                for band in 0..2 {
                    // Kept in registers as the words that they are stored in, they would be widened a row at a time.
                    let pair = [tree.leaves.get(leaves[2 * band]), tree.leaves.get(leaves[2 * band + 1])];
                    let [west, east] = *std::hint::black_box(&pair);
                    let rows = &mut self.rows[outer / 2 * 32 + band * 16..][..16];
                    for row in 0..16 {
                        rows[row] |= u64::from(west[row]) << (outer % 2 * 32)
                            | u64::from(east[row]) << (outer % 2 * 32 + 16);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn height(&self) -> usize {
        SIDE - 2 * self.age
    }

    #[inline(always)]
    fn known_columns(&self) -> u64 {
        u64::MAX >> (2 * self.age) << self.age
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows[..self.height()].iter().fold(0, |all, row| all | row) & self.known_columns() == 0
    }

    /// Sets each cell of `rows` that is known here to be alive.
    #[inline(always)]
    pub fn mark(&self, rows: &mut [u64; SIDE]) {
        for (marks, row) in rows[self.age..].iter_mut().zip(&self.rows[..self.height()]) {
            *marks |= row & self.known_columns();
        }
    }

    /// Up to an age of `BASE_SPAN`. Only the rows that life can reach are computed.
    #[inline(never)]
    pub fn advance(&mut self, kernel: &Kernel, generations: usize) {
        kernel.run(Advance { square: self, generations });
    }

    /// A row's cells that differ from those of `earlier`, a period ago, moved at this velocity.
    #[inline(always)]
    fn changes<const ROWS: usize>(&self, earlier: &Self, (dx, dy): (i32, i32)) -> [u64; ROWS] {
        let mut changes = [0; ROWS];
        let earlier = &earlier.rows[(PERIOD as i32 - dy) as usize..][..ROWS];
        for row in 0..ROWS {
            changes[row] = self.rows[row] ^ earlier[row].rotate_left(dx as u32);
        }
        changes
    }

    /// The directions in which all that is known of this square, a period old, is the `first` one moved.
    #[inline(always)]
    pub fn directions_from(&self, first: &Self) -> Directions {
        let mut directions = 0;
        for (index, velocity) in VELOCITIES.into_iter().enumerate() {
            let changes =
                self.changes::<{ SIDE - 2 * PERIOD }>(first, velocity).iter().fold(0, |all, row| all | row);
            directions |= u8::from(changes & self.known_columns() == 0) << index;
        }
        directions
    }

    /// Moves the cells of ships with this velocity to `ships`. They are those around which the last period but
    /// one, between the two `earlier` squares, only moved things so. `ROWS` is the later one's height.
    #[inline(always)]
    pub fn part<const ROWS: usize>(&mut self, earlier: [&Self; 2], velocity: (i32, i32), ships: &mut Self) {
        let mut near = earlier[1].changes::<ROWS>(earlier[0], velocity);
        for row in &mut near {
            *row |= *row << 1 | *row >> 1;
            *row |= *row << 3 | *row >> 3;
        }
        for reach in [1, 3] {
            for row in 0..ROWS - 2 * reach {
                near[row] |= near[row + reach] | near[row + 2 * reach];
            }
        }
        for (row, near) in near[..ROWS - 2 * PERIOD].iter().enumerate() {
            ships.rows[row] |= self.rows[row] & !near;
            self.rows[row] &= near;
        }
        ships.age = self.age;
    }

    /// The quadrants of the middle half.
    #[inline(always)]
    fn middle(&self) -> [BitLeaf; 4] {
        let mut leaves = [[0; 16]; 4];
        let rows = &self.rows[BASE_SPAN - self.age..][..32];
        for half in 0..2 {
            for row in 0..16 {
                leaves[2 * half][row] = (rows[16 * half + row] >> 16) as u16;
                leaves[2 * half + 1][row] = (rows[16 * half + row] >> 32) as u16;
            }
        }
        leaves
    }
}

/// All that depends on the rule, and so is compiled for each circuit.
struct Advance<'a> {
    square: &'a mut Square,
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Self { square, generations } = self;
        // Two bits for each row.
        let mut live = 0;
        let known = V::splat(square.known_columns());
        for at in (0..SIDE).step_by(V::WORDS) {
            live |= u128::from(V::load(&square.rows[at..]).and(known).occupied_lanes()) << (2 * at);
        }
        live &= u128::MAX >> (4 * square.age);
        let mut start = live.trailing_zeros() as usize / 2;
        let end = SIDE - live.leading_zeros() as usize / 2;
        for _ in 0..generations {
            square.age += 1;
            start = start.saturating_sub(2);
            let mut at = start / V::WORDS * V::WORDS;
            let end = end.min(square.height()).min(SIDE - 2);
            while at < end {
                let rows = &mut square.rows[at..at + V::WORDS + 2];
                let columns = Line::new(V::load(rows), V::load(&rows[1..]), V::load(&rows[2..]));
                logic
                    .next(columns.map(shifted::<V, true>), columns, columns.map(shifted::<V, false>))
                    .store(rows);
                at += V::WORDS;
            }
        }
    }
}

#[inline(always)]
fn children(tree: &Tree, level: usize, node: Id) -> Quadrants {
    // A word at a time, since `Tree::children` uses an SSE instruction, which is very slow among AVX ones.
    let [nw, ne, sw, se, _] = &tree.table(level).stored()[node as usize];
    [nw.load(Relaxed), ne.load(Relaxed), sw.load(Relaxed), se.load(Relaxed)]
}

/// Moves the bits of each word by one. A vector's own shifts stop at the ends of its lanes.
#[inline(always)]
fn shifted<V: Vector, const UP: bool>(mut vector: V) -> V {
    for word in bytemuck::cast_slice_mut::<V, u64>(std::slice::from_mut(&mut vector)) {
        *word = if UP { *word << 1 } else { *word >> 1 };
    }
    vector
}

/// Finds the futures of `squares` of the base level. Only a full span parts the layers.
pub struct Futures<'a> {
    pub kernel: &'a Kernel,
    pub tree: &'a Tree,
    pub squares: &'a [Layers],
    pub generations: usize,
    /// Gets the empty leaf and then all that are not, for which it must have room.
    pub leaves: &'a mut Vec<BitLeaf>,
    /// Zeros at first. For each square, quadrant and layer, it gets the place of that leaf.
    pub places: &'a mut [u32],
}

impl Job for Futures<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let mut layers = [Square::EMPTY; 2];
        let mut earlier = [Square::EMPTY; 3];
        let is_full = self.generations == BASE_SPAN;
        let stages =
            if is_full { &[BASE_SPAN - 2 * PERIOD, PERIOD, PERIOD][..] } else { &[self.generations] };
        for &node in self.squares.as_flattened() {
            for child in children(self.tree, BASE_LEVEL, node) {
                self.tree.table(BASE_LEVEL - 1).prefetch(child);
            }
        }
        self.leaves.clear();
        self.leaves.push([0; _]);
        for (square, places) in self.squares.iter().zip(self.places.chunks_mut(8)) {
            let [forward, backward] = &mut layers;
            forward.load(self.tree, square);
            for (&generations, earlier) in stages.iter().zip(&mut earlier) {
                forward.advance(self.kernel, generations);
                earlier.rows[..48].copy_from_slice(&forward.rows[..48]);
            }
            if forward.is_empty() {
                continue;
            }
            backward.rows[..32].fill(0);
            for &velocity in VELOCITIES[4..].iter().filter(|_| is_full) {
                forward.part::<40>([&earlier[0], &earlier[1]], velocity, backward);
            }
            for (layer, cells) in layers[..1 + usize::from(is_full)].iter().enumerate() {
                for (quadrant, leaf) in cells.middle().into_iter().enumerate() {
                    if leaf.iter().fold(0, |all, row| all | row) != 0 {
                        places[2 * quadrant + layer] = self.leaves.len() as u32;
                        self.leaves.push(leaf);
                    }
                }
            }
        }
    }
}
