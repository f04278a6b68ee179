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
//! Life's own sweep, by `few_cells` or by `running_sums`. The answer goes over `west` in the row above. Then `states` works
//! out the new states from that, and the new live plane. For Generations at range 1, `ageing` does both at once. Each
//! generation spoils the rule's range of cells all round, which the halo is for.

mod ageing;
mod few_cells;
mod markings;
mod running_sums;
mod states;

use std::array;
use std::ops::Range;

use parlor_base::{Result, memory};
use parlor_pattern::rule::{Generations, LargerThanLife, Lattice, Markings, Rule};

use self::ageing::AgeingSweeps;
use self::few_cells::FewCells;
use self::running_sums::RunningSums;
use self::states::{Stage, StateRule, Update};
use crate::column::{VectorRow, VectorRows};
use crate::transpose::transpose_words;
use crate::{Job, Kernel, Life, Simd, Vector};

/// The rows of a tile.
pub const TILE_ROWS: usize = 64;

/// The rows of a window above its tile's, and below. A halo is narrower.
pub const HALO_ROWS: usize = 16;

const WINDOW_ROWS: usize = TILE_ROWS + 2 * HALO_ROWS;

/// What 256 states take.
const MOST_PLANES: usize = 8;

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

/// The cells that have a bit in any of these planes of the states.
#[inline(always)]
fn any_of<V: Vector>(row: &VectorRow, planes: Range<usize>) -> V {
    let mut any = V::splat(0);
    for plane in planes {
        any = any.or(get(row, STATE + plane));
    }
    any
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
    /// Each plane of each window, on its way in or out.
    pub planes: Vec<[WindowPlane; 8]>,
    interleaved: VectorRows,
    /// For the sums along rows, under Larger than Life.
    sums: VectorRows,
}

impl WindowBatch {
    /// About as much as it touches, at most.
    pub const BYTES: usize = 512 << 10;

    pub fn new(kernel: &PlaneKernel) -> Result<Self> {
        let (mut interleaved, vector) = (VectorRows::new(WINDOW_ROWS)?, 8 * kernel.windows());
        interleaved.all().iter_mut().for_each(|row| row[INSIDE * vector..][..vector].fill(u8::MAX));
        let sums =
            VectorRows::new((kernel.circuit.vectors_for_sums() * vector).div_ceil(size_of::<VectorRow>()))?;
        let planes = memory::collected((0..kernel.planes).map(|_| [Plane::EMPTY; 8]))?;
        Ok(Self { planes, interleaved, sums })
    }

    /// Takes some rows of the `planes` as the states. They start and end at multiples of 8.
    #[inline(always)]
    pub fn put_states<V: Vector>(&mut self, rows: Range<usize>) {
        for (place, windows) in (STATE..STATE + MOST_PLANES).zip(&self.planes) {
            interleave::<V>(windows, rows.clone(), self.interleaved.all(), place);
        }
    }

    /// Takes the first of the `planes` as the cells that are not beyond a dead edge, which are otherwise all.
    #[inline(always)]
    pub fn put_inside<V: Vector>(&mut self, rows: Range<usize>) {
        interleave::<V>(&self.planes[0], rows, self.interleaved.all(), INSIDE);
    }

    /// The inverse of `put_states`.
    #[inline(always)]
    pub fn take_states<V: Vector>(&mut self, rows: Range<usize>) {
        let all = self.interleaved.all();
        for (place, windows) in (STATE..STATE + MOST_PLANES).zip(&mut self.planes) {
            for top in rows.clone().step_by(V::WORDS) {
                let (rows, mut vectors) = (&all[top..top + V::WORDS], [V::splat(0); 8]);
                for index in 0..V::WORDS {
                    vectors[index] = get(&rows[index], place);
                }
                let vectors = transpose_words(vectors);
                for (vector, window) in vectors[..V::WORDS].iter().zip(&mut *windows) {
                    vector.store(&mut window.0[top..]);
                }
            }
        }
    }
}

#[inline(always)]
fn interleave<V: Vector>(
    windows: &[WindowPlane; 8],
    rows: Range<usize>,
    all: &mut [VectorRow],
    place: usize,
) {
    for top in rows.step_by(V::WORDS) {
        let mut vectors = [V::splat(0); 8];
        for (vector, window) in vectors[..V::WORDS].iter_mut().zip(windows) {
            *vector = V::load(&window.0[top..]);
        }
        let (rows, vectors) = (&mut all[top..top + V::WORDS], transpose_words(vectors));
        for index in 0..V::WORDS {
            put(&mut rows[index], place, vectors[index]);
        }
    }
}

enum Circuit {
    Nearest(Kernel),
    FewCells(FewCells),
    RunningSums(RunningSums),
}

impl Circuit {
    /// `None` for a rule with weights or on triangles, or one that is too large.
    fn counting(rule: &LargerThanLife) -> Option<Self> {
        let is_plain =
            || rule.state_weights().is_none() && rule.weights().all(|weight| matches!(weight, 0 | 1));
        if rule.range >= HALO_ROWS || rule.lattice() == Lattice::Triangular || !is_plain() {
            return None;
        }
        FewCells::new(rule).map(Self::FewCells).or_else(|| RunningSums::new(rule).map(Self::RunningSums))
    }

    fn vectors_for_sums(&self) -> usize {
        match self {
            Self::Nearest(_) => 0,
            Self::FewCells(circuit) => circuit.vectors_for_sums(),
            Self::RunningSums(circuit) => circuit.vectors_for_sums(),
        }
    }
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
            Rule::LargerThanLife(ref rule) => (Circuit::counting(rule)?, ageing),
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
        if let (Circuit::Nearest(kernel), StateRule::Ageing(states)) = (&self.circuit, self.states) {
            let Range { start, end } = around(generations);
            return kernel.run(AgeingSweeps {
                rows: &mut batch.interleaved.all()[start..=end],
                generations,
                states,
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

    /// Puts the answer for each of an even number of `rows` in the row above.
    fn decide(&self, batch: &mut WindowBatch, rows: Range<usize>) {
        let (all, sums) = (batch.interleaved.all(), batch.sums.all().as_flattened_mut());
        let seen = rows.start - self.range..rows.end + self.range;
        match &self.circuit {
            Circuit::Nearest(kernel) => {
                let vector = 8 * self.windows();
                kernel.sweep(&mut all[seen.start..seen.end + 1], vector, vector);
            }
            Circuit::FewCells(circuit) => self.run(Count { circuit, rows: &mut all[seen], sums }),
            Circuit::RunningSums(circuit) => self.run(Count { circuit, rows: &mut all[seen], sums }),
        }
    }
}

/// The first half of a generation under Larger than Life. A cell's count is made at the left edge of its neighbourhood, so
/// that all shifts go one way. Rows are taken in twos, which share the loading of what decides.
struct Count<'a, C> {
    circuit: &'a C,
    /// With the range's more above and below.
    rows: &'a mut [VectorRow],
    /// They start as zeros.
    sums: &'a mut [u8],
}

/// Answers for the two rows after `above`. `decide` gets and gives their cells as the counts have them.
#[inline(always)]
fn answer<V: Vector>(
    rows: &mut [VectorRow],
    above: usize,
    range: usize,
    decide: impl FnOnce([V; 2]) -> [V; 2],
) {
    let (rows, shift) = (&mut rows[above..][..3], range as u32);
    let lives =
        decide([get::<V>(&rows[1], LIVE).shr_words(shift), get::<V>(&rows[2], LIVE).shr_words(shift)]);
    put(&mut rows[0], WEST, lives[0].shl_words(shift));
    put(&mut rows[1], WEST, lives[1].shl_words(shift));
}

/// A word of ones for each bit that a number lacks.
fn lacking<const BITS: usize>(number: i64) -> [u64; BITS] {
    array::from_fn(|bit| if number >> bit & 1 == 0 { u64::MAX } else { 0 })
}
