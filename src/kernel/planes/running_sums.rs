//! Larger than Life on bit planes, where a number is a vector for each of its bits.
//!
//! Each row of the neighbourhood is one or more runs of cells. For each length of run, every row of the window is summed
//! along it once, by doubling. A cell's count is then that of the cell above, plus the runs that have come in, less those
//! that have gone out. A square has one of each, whatever its range.
//!
//! Small counts are then taken in groups of eight, each with a polynomial in the low three bits for whether a cell lives.
//! Larger ones have too many groups. But the answer changes only at certain counts, and so is whether an odd number of
//! those thresholds are reached.

use std::array;
use std::ops::Range;

use parlor_pattern::rule::{LargerThanLife, Lattice};

use super::{HALO_ROWS, LIVE, WEST, WINDOW_ROWS, get, put};
use crate::column::{CACHE_LINE, VectorRow};
use crate::function::{evaluate, to_polynomial};
use crate::logic::{add, subtract};
use crate::{Job, Life, Logic, Simd, Vector};

/// The bits of a run's sum and of a count: for small neighbourhoods, and for any.
const NARROW: (usize, usize) = (3, 5);
const WIDE: (usize, usize) = (5, 10);

/// The sums of each length start with rows of zeros, for what is above the window.
const ZERO_ROWS: usize = 2 * HALO_ROWS;
const RUN_ROWS: usize = ZERO_ROWS + WINDOW_ROWS;

/// Past so many runs that come in, tables of sums on bytes are as fast.
const MAX_CHANGES: usize = 14;

/// A run of the neighbourhood.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    /// Where its sum is among all, for the neighbourhood that ends at the first row.
    row: usize,
    /// From the neighbourhood's left edge.
    column: u32,
}

/// Eight narrow counts of a dead cell or a live one. Here and in a `Threshold`, each bit is a whole word.
struct Group {
    /// The bits that their two highest, and the cell, lack.
    lacking: [u64; 3],
    terms: [u64; 8],
}

/// The bits that a count lacks.
type Threshold = [u64; WIDE.1];

fn lacking<const BITS: usize>(number: i64) -> [u64; BITS] {
    array::from_fn(|bit| if number >> bit & 1 == 0 { u64::MAX } else { 0 })
}

pub struct Adders {
    range: usize,
    lengths: Vec<u32>,
    /// A run that comes in as the neighbourhood moves down, and one that goes out.
    changes: Vec<[Run; 2]>,
    /// Those in which any cell lives.
    groups: Vec<Group>,
    /// For a dead cell and a live one.
    thresholds: [Vec<Threshold>; 2],
    is_narrow: bool,
}

impl Adders {
    /// `None` for a rule with weights or on triangles, or one that is too large.
    pub fn new(rule: &LargerThanLife) -> Option<Self> {
        let is_plain =
            || rule.state_weights().is_none() && rule.weights().all(|weight| matches!(weight, 0 | 1));
        if rule.range >= HALO_ROWS || rule.lattice() == Lattice::Triangular || !is_plain() {
            return None;
        }
        let (weights, mut lengths, mut runs) = (Vec::from_iter(rule.weights()), Vec::new(), Vec::new());
        for (rows_up, row) in weights.rchunks(2 * rule.range + 1).enumerate() {
            let mut column = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let length = run.len() as u32;
                if run[0] == 1 {
                    lengths.extend((!lengths.contains(&length)).then_some(length));
                    let index = lengths.iter().position(|&known| known == length)?;
                    runs.push(Run { row: index * RUN_ROWS + ZERO_ROWS - rows_up, column });
                }
                column += length;
            }
        }
        let earlier: Vec<_> = runs.iter().map(|&run| Run { row: run.row - 1, ..run }).collect();
        let coming = runs.iter().filter(|run| !earlier.contains(run));
        let going = earlier.iter().filter(|run| !runs.contains(run));
        let changes: Vec<_> = coming.zip(going).map(|(&coming, &going)| [coming, going]).collect();

        let area = *rule.sums().end();
        let lives = |state: i64, sum: i64| (0..=area).contains(&sum) && rule.next(state as u8, sum) == 1;
        let thresholds = [0, 1].map(|state| {
            (0..=area).filter(|&sum| lives(state, sum) != lives(state, sum - 1)).map(lacking).collect()
        });
        let groups = (0..8).map(|group| {
            let table =
                array::from_fn(|low| u64::from(lives(group / 4, group % 4 * 8 + low as i64)) * u64::MAX);
            Group { lacking: lacking(group), terms: to_polynomial(table) }
        });
        let groups = groups.filter(|group| group.terms != [0; 8]).collect();
        let is_narrow = area < 1 << NARROW.1 && lengths.iter().all(|&length| length < 1 << NARROW.0);
        (changes.len() <= MAX_CHANGES).then_some(Self {
            range: rule.range,
            lengths,
            changes,
            groups,
            thresholds,
            is_narrow,
        })
    }

    /// For two rows of cells, with their counts.
    #[inline(always)]
    fn lives<V: Vector, const BITS: usize>(&self, cells: [V; 2], counts: &[[V; BITS]; 2]) -> [V; 2] {
        let mut lives = [V::splat(0); 2];
        if BITS > NARROW.1 {
            let (dead, live) =
                (reaches_odd(counts, &self.thresholds[0]), reaches_odd(counts, &self.thresholds[1]));
            for row in 0..2 {
                lives[row] = dead[row].plus_product(cells[row], dead[row].xor(live[row]));
            }
            return lives;
        }
        for Group { lacking, terms: words } in &self.groups {
            let mut terms = [V::splat(0); 8];
            for (term, &word) in terms.iter_mut().zip(words) {
                *term = V::splat(word);
            }
            for (row, count) in counts.iter().enumerate() {
                let mut answer = evaluate(terms, [count[0], count[1], count[2]]);
                for (bit, &lacking) in [count[3], count[4], cells[row]].into_iter().zip(lacking) {
                    answer = answer.and(bit.xor(V::splat(lacking)));
                }
                lives[row] = lives[row].or(answer);
            }
        }
        lives
    }

    /// The room that `decide` needs to work in.
    pub fn rows_for_runs(&self) -> usize {
        (self.lengths.len() * RUN_ROWS * WIDE.0 * CACHE_LINE).div_ceil(size_of::<VectorRow>())
    }

    /// Puts the answer for each of an even number of `rows` in the row above. `runs` must have started as zeros.
    pub fn decide(&self, all: &mut [VectorRow], rows: Range<usize>, runs: &mut [VectorRow], simd: Simd) {
        let (rows, runs) =
            (&mut all[rows.start - self.range..rows.end + self.range], runs.as_flattened_mut());
        if self.is_narrow {
            simd.run(Count::<{ NARROW.0 }, { NARROW.1 }> { adders: self, rows, runs }, &Life);
        } else {
            simd.run(Count::<{ WIDE.0 }, { WIDE.1 }> { adders: self, rows, runs }, &Life);
        }
    }
}

/// A count is made at the left edge of its neighbourhood, so that all shifts go one way.
struct Count<'a, const RUN_BITS: usize, const BITS: usize> {
    adders: &'a Adders,
    /// With the range's more above and below.
    rows: &'a mut [VectorRow],
    runs: &'a mut [u8],
}

impl<const RUN_BITS: usize, const BITS: usize> Job for Count<'_, RUN_BITS, BITS> {
    type Output = ();

    /// Rows are taken in twos, which share the loading of each group or threshold.
    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { adders, rows, runs } = self;
        let Adders { range, ref lengths, ref changes, .. } = *adders;
        let vectors: &mut [V] = bytemuck::cast_slice_mut(runs);
        let sums = vectors.as_chunks_mut::<RUN_BITS>().0;
        for (&length, sums) in lengths.iter().zip(sums.chunks_mut(RUN_ROWS)) {
            for (row, sum) in rows.iter().zip(&mut sums[ZERO_ROWS..]) {
                *sum = sum_along(get(row, LIVE), length);
            }
        }
        let mut counts = [[V::splat(0); BITS]; 2];
        for y in (0..rows.len() / 2).map(|pair| 2 * pair) {
            for index in 0..2 {
                counts[index] = counts[1 - index];
                for &[coming, going] in changes {
                    let (ins, outs) = (sums[coming.row + y + index], sums[going.row + y + index]);
                    counts[index] = plus(counts[index], difference(ins, coming.column, outs, going.column));
                }
            }
            if y >= 2 * range {
                let (rows, shift) = (&mut rows[y - range - 1..][..3], range as u32);
                let cells =
                    [get::<V>(&rows[1], LIVE).shr_words(shift), get::<V>(&rows[2], LIVE).shr_words(shift)];
                let lives = adders.lives(cells, &counts);
                put(&mut rows[0], WEST, lives[0].shl_words(shift));
                put(&mut rows[1], WEST, lives[1].shl_words(shift));
            }
        }
    }
}

/// For each cell, the sum of `length` from it rightwards. Each binary digit of that doubles the run so far, and may add a cell.
#[inline(always)]
fn sum_along<V: Vector, const BITS: usize>(cells: V, length: u32) -> [V; BITS] {
    let mut sum = [V::splat(0); BITS];
    for done in 0..BITS {
        let (half, has_digit) = (length >> (BITS - done), length >> (BITS - done - 1) & 1);
        let mut carry = cells.shr_words(2 * half).and(V::splat(u64::from(has_digit).wrapping_neg()));
        for (index, bit) in sum.iter_mut().enumerate() {
            // A loop of a fixed length is unrolled, and then this test is too.
            if index < done {
                [*bit, carry] = add(*bit, bit.shr_words(half), carry);
            }
        }
        sum[done] = carry;
    }
    sum
}

/// Of two sums, each moved left by some columns: its bits, and its sign.
#[inline(always)]
fn difference<V: Vector, const BITS: usize>(
    mut own: [V; BITS],
    by: u32,
    other: [V; BITS],
    other_by: u32,
) -> ([V; BITS], V) {
    let mut borrow = V::splat(0);
    for bit in 0..BITS {
        [own[bit], borrow] = subtract(own[bit].shr_words(by), other[bit].shr_words(other_by), borrow);
    }
    (own, borrow)
}

#[inline(always)]
fn plus<V: Vector, const BITS: usize, const FEWER: usize>(
    mut count: [V; BITS],
    (more, sign): ([V; FEWER], V),
) -> [V; BITS] {
    let mut carry = V::splat(0);
    for bit in 0..BITS {
        [count[bit], carry] = add(count[bit], if bit < FEWER { more[bit] } else { sign }, carry);
    }
    count
}

/// A count reaches a threshold if taking that away borrows nothing.
#[inline(always)]
fn reaches_odd<V: Vector, const BITS: usize>(counts: &[[V; BITS]; 2], thresholds: &[Threshold]) -> [V; 2] {
    let mut is_odd = [V::splat(0); 2];
    for threshold in thresholds {
        for (is_odd, count) in is_odd.iter_mut().zip(counts) {
            let mut carry = V::splat(u64::MAX);
            for (&bit, &lacking) in count.iter().zip(threshold) {
                carry = add(bit, V::splat(lacking), carry)[1];
            }
            *is_odd = is_odd.xor(carry);
        }
    }
    is_odd
}
