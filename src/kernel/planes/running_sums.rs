//! Larger than Life on bit planes, where a number is a vector for each of its bits.
//!
//! Each row of the neighbourhood is one or more runs of cells. For each length of run, every row of the window is summed
//! along it once, by doubling. A cell's count is then that of the cell above, plus the runs that have come in, less those
//! that have gone out. A square has one of each, whatever its range.
//!
//! Whether a cell lives changes only at certain counts, and so is whether an odd number of those thresholds are reached.

use parlor_pattern::rule::LargerThanLife;

use super::{Count, HALO_ROWS, LIVE, WINDOW_ROWS, answer, get, lacking};
use crate::logic::{add, subtract};
use crate::{Job, Logic, Vector};

/// The bits of a run's sum, and of a count.
const RUN_BITS: usize = 5;
const BITS: usize = 10;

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

/// The bits that a count lacks.
type Threshold = [u64; BITS];

pub struct RunningSums {
    range: usize,
    lengths: Vec<u32>,
    /// A run that comes in as the neighbourhood moves down, and one that goes out.
    changes: Vec<[Run; 2]>,
    /// For a dead cell and a live one.
    thresholds: [Vec<Threshold>; 2],
}

impl RunningSums {
    /// `None` for a neighbourhood that is too ragged.
    pub fn new(rule: &LargerThanLife) -> Option<Self> {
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
        (changes.len() <= MAX_CHANGES).then_some(Self { range: rule.range, lengths, changes, thresholds })
    }

    pub fn vectors_for_sums(&self) -> usize {
        self.lengths.len() * RUN_ROWS * RUN_BITS
    }

    /// For two rows of cells, with their counts.
    #[inline(always)]
    fn lives<V: Vector>(&self, cells: [V; 2], counts: &[[V; BITS]; 2]) -> [V; 2] {
        let mut lives = reaches_odd(counts, &self.thresholds[0]);
        let if_alive = reaches_odd(counts, &self.thresholds[1]);
        for row in 0..2 {
            lives[row] = lives[row].plus_product(cells[row], lives[row].xor(if_alive[row]));
        }
        lives
    }
}

impl Job for Count<'_, RunningSums> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { circuit, rows, sums } = self;
        let RunningSums { range, ref lengths, ref changes, .. } = *circuit;
        let sums = bytemuck::cast_slice_mut::<_, V>(sums).as_chunks_mut::<RUN_BITS>().0;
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
                answer(
                    rows,
                    y - range - 1,
                    range,
                    #[inline(always)]
                    |cells| circuit.lives(cells, &counts),
                );
            }
        }
    }
}

/// For each cell, the sum of `length` from it rightwards. Each binary digit of that doubles the run so far, and may add a cell.
#[inline(always)]
fn sum_along<V: Vector>(cells: V, length: u32) -> [V; RUN_BITS] {
    let mut sum = [V::splat(0); RUN_BITS];
    for done in 0..RUN_BITS {
        let (half, has_digit) = (length >> (RUN_BITS - done), length >> (RUN_BITS - done - 1) & 1);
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
fn difference<V: Vector>(
    mut own: [V; RUN_BITS],
    by: u32,
    other: [V; RUN_BITS],
    other_by: u32,
) -> ([V; RUN_BITS], V) {
    let mut borrow = V::splat(0);
    for bit in 0..RUN_BITS {
        [own[bit], borrow] = subtract(own[bit].shr_words(by), other[bit].shr_words(other_by), borrow);
    }
    (own, borrow)
}

#[inline(always)]
fn plus<V: Vector>(mut count: [V; BITS], (more, sign): ([V; RUN_BITS], V)) -> [V; BITS] {
    let mut carry = V::splat(0);
    for bit in 0..BITS {
        [count[bit], carry] = add(count[bit], if bit < RUN_BITS { more[bit] } else { sign }, carry);
    }
    count
}

/// A count reaches a threshold if taking that away borrows nothing.
#[inline(always)]
fn reaches_odd<V: Vector>(counts: &[[V; BITS]; 2], thresholds: &[Threshold]) -> [V; 2] {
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
