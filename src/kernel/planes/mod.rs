//! Rules of many states or a longer range, on bit planes: plane n has bit n of each cell's state.
//!
//! A window is a tile with its halo, 64 cells wide, so that a row of a plane is a word. A batch has a window for each word
//! of a vector. Once they are interleaved, a vector holds the same row of them all, the rows above and below are other
//! vectors, and those to the sides are one shift away. Each `VectorRow` of the batch has these vectors:
//!
//! ```text
//! west  live  east  inside  saved  state 0  state 1  ...
//! ```
//!
//! A generation has two halves. First the live plane alone decides which cells would live under a rule of two states, by
//! Life's own sweep or by `counts`. The answer goes over `west` in the row above. Then `states` works out the new states
//! from that, and the new live plane. Each generation spoils the rule's range of cells all round, which the halo is for.

mod counts;
mod markings;
mod states;

use std::ops::Range;

use parlor_base::Result;
use parlor_pattern::rule::{Generations, Markings, Rule};

use self::counts::Adders;
use self::states::{Stage, StateRule, TwoPlanes, Update};
use crate::column::{VectorRow, VectorRows};
use crate::transpose::transpose_words;
use crate::{Job, Kernel, Life, Simd, Vector};

/// The rows of a tile.
pub const TILE_ROWS: usize = 64;

/// The rows of a window above its tile's, and below. A halo is narrower.
pub const HALO_ROWS: usize = 16;

const WINDOW_ROWS: usize = TILE_ROWS + 2 * HALO_ROWS;

/// A vector's place in a `VectorRow`.
const WEST: usize = 0;
const LIVE: usize = 1;
const EAST: usize = 2;
/// The cells that are not beyond a dead edge.
const INSIDE: usize = 3;
const SAVED: usize = 4;
const STATE: usize = 5;

#[inline(always)]
fn get<V: Vector>(row: &VectorRow, place: usize) -> V {
    V::load(&row[place * size_of::<V>()..])
}

#[inline(always)]
fn put<V: Vector>(row: &mut VectorRow, place: usize, vector: V) {
    vector.store(&mut row[place * size_of::<V>()..]);
}

/// One bit of each cell of a tile or a window. Its leftmost cell is a row's lowest bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Plane<const ROWS: usize = TILE_ROWS>(pub [u64; ROWS]);

pub type WindowPlane = Plane<WINDOW_ROWS>;

impl<const ROWS: usize> Plane<ROWS> {
    pub const EMPTY: Self = Self([0; ROWS]);
}

/// One thread's room to work in.
pub struct WindowBatch {
    /// One plane of each window, on its way in or out.
    pub windows: [WindowPlane; 8],
    interleaved: VectorRows,
    runs: VectorRows,
}

impl WindowBatch {
    /// About as much as it touches, at most.
    pub const BYTES: usize = 512 << 10;

    pub fn new(kernel: &PlaneKernel) -> Result<Self> {
        let (mut interleaved, vector) = (VectorRows::new(WINDOW_ROWS)?, 8 * kernel.windows());
        interleaved.all().iter_mut().for_each(|row| row[INSIDE * vector..][..vector].fill(u8::MAX));
        let runs = VectorRows::new(if let Circuit::Adders(adders) = &kernel.circuit {
            adders.rows_for_runs()
        } else {
            0
        })?;
        Ok(Self { windows: [Plane::EMPTY; 8], interleaved, runs })
    }

    /// Takes some rows of the `windows` as a plane of the states. With none, they are the cells that are not beyond a dead
    /// edge, which are otherwise all. The rows start and end at multiples of 8.
    #[inline(always)]
    pub fn put_plane<V: Vector>(&mut self, plane: Option<usize>, rows: Range<usize>) {
        let (place, all) = (plane.map_or(INSIDE, |plane| STATE + plane % 8), self.interleaved.all());
        for top in rows.step_by(V::WORDS) {
            let mut vectors = [V::splat(0); 8];
            for (vector, window) in vectors[..V::WORDS].iter_mut().zip(&self.windows) {
                *vector = V::load(&window.0[top..]);
            }
            let (rows, vectors) = (&mut all[top..top + V::WORDS], transpose_words(vectors));
            for index in 0..V::WORDS {
                put(&mut rows[index], place, vectors[index]);
            }
        }
    }

    /// The inverse of `put_plane`.
    #[inline(always)]
    pub fn take_plane<V: Vector>(&mut self, plane: usize, rows: Range<usize>) {
        let all = self.interleaved.all();
        for top in rows.step_by(V::WORDS) {
            let (rows, mut vectors) = (&all[top..top + V::WORDS], [V::splat(0); 8]);
            for index in 0..V::WORDS {
                vectors[index] = get(&rows[index], STATE + plane % 8);
            }
            let vectors = transpose_words(vectors);
            for (vector, window) in vectors[..V::WORDS].iter().zip(&mut self.windows) {
                vector.store(&mut window.0[top..]);
            }
        }
    }
}

enum Circuit {
    Nearest(Kernel),
    Adders(Adders),
}

pub struct PlaneKernel {
    circuit: Circuit,
    states: StateRule,
    /// Whether the cells are held inverted at even and at odd generations.
    is_inverted: [bool; 2],
    planes: usize,
    range: usize,
    simd: Simd,
}

impl PlaneKernel {
    /// `None` for a rule that runs better on bytes. On a board that `is_endless`, it takes and gives the cells that differ
    /// from empty space.
    pub fn new(rule: &Rule, is_endless: bool, simd: Simd) -> Option<Self> {
        let nearest = |rule| Circuit::Nearest(Kernel::new(rule, simd));
        let ageing = if rule.states() == 2 { StateRule::Two } else { StateRule::Ageing(rule.states()) };
        let (circuit, states) = match *rule {
            Rule::LifeLike(rule) | Rule::Generations(Generations { rule, .. }) => (nearest(rule), ageing),
            Rule::Marked(rule) => (nearest(rule.base), StateRule::Marked(rule.markings, rule.neighbourhood)),
            Rule::LargerThanLife(ref rule) => (Circuit::Adders(Adders::new(rule)?), ageing),
            Rule::Tree(_) => return None,
        };
        Some(Self {
            circuit,
            states,
            is_inverted: [false, true].map(|is_odd| is_endless && rule.is_inverted_at(is_odd)),
            planes: (rule.states() - 1).ilog2() as usize + 1,
            range: rule.range(),
            simd,
        })
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    pub fn range(&self) -> usize {
        self.range
    }

    /// How many windows a batch has.
    pub fn windows(&self) -> usize {
        self.simd.words()
    }

    /// Whether even and odd generations differ.
    pub fn alternates(&self) -> bool {
        self.is_inverted[0] != self.is_inverted[1]
    }

    /// For a job that only moves cells.
    #[inline(always)]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        self.simd.run(job, &Life)
    }

    /// Advances the first `height` rows of the batch's tiles, which are a multiple of 8, from a generation that `is_odd` or
    /// not. The windows must be right for `generations` times the range around them.
    pub fn step(&self, batch: &mut WindowBatch, height: usize, generations: usize, mut is_odd: bool) {
        let around = |margin: usize| HALO_ROWS - margin..HALO_ROWS + height + margin;
        if let (Circuit::Nearest(kernel), StateRule::Ageing(states @ ..=4)) = (&self.circuit, self.states) {
            return (0..generations).rev().for_each(|left| {
                let rows = around(left);
                kernel.run(TwoPlanes {
                    rows: &mut batch.interleaved.all()[rows.start - 1..rows.end + 2],
                    states,
                });
            });
        }
        let mut states = self.states;
        let update = |batch: &mut WindowBatch, states, stage, rows, is_odd: bool| {
            let is_inverted = self.is_inverted[usize::from(is_odd)];
            self.run(Update { rows: batch.interleaved.all(), range: rows, states, stage, is_inverted })
        };
        if !update(batch, states, Stage::Start, around(generations * self.range), is_odd) {
            states = states.plainer();
        }
        for left in (0..generations).rev() {
            let rows = around(left * self.range);
            self.decide(batch, rows.clone());
            if let StateRule::Marked(Markings::Investigator, _) = states {
                update(batch, states, Stage::Survival, around(left + 1), is_odd);
                self.decide(batch, rows.clone());
            }
            is_odd = !is_odd;
            update(batch, states, Stage::Next, rows, is_odd);
        }
    }

    fn decide(&self, batch: &mut WindowBatch, rows: Range<usize>) {
        let (all, vector) = (batch.interleaved.all(), 8 * self.windows());
        match &self.circuit {
            Circuit::Nearest(kernel) => kernel.sweep(&mut all[rows.start - 1..rows.end + 2], vector, vector),
            Circuit::Adders(adders) => adders.decide(all, rows, batch.runs.all(), self.simd),
        }
    }
}
