//! Larger than Life on bit planes, for a neighbourhood of under 32 cells, as all of range 2 are.
//!
//! Each different row of the neighbourhood is summed once for every row of the window, and a cell's count is the total of
//! its rows' sums. The counts are then taken in groups of eight, each with a circuit in the low three bits for whether a
//! cell lives.

use parlor_pattern::rule::LargerThanLife;

use super::{Count, LIVE, answer, get, lacking};
use crate::function::{Reduced, reduced, zero_at_first};
use crate::logic::add;
use crate::{Job, Logic, Vector};

/// The bits of a row's sum, and of a count.
const ROW_BITS: usize = 3;
const BITS: usize = 5;

/// The sums of so many rows are kept, in a ring.
const RING: usize = 16;

/// A shift by this leaves nothing.
const NO_COLUMN: u32 = u64::BITS;

/// The cells of a row of the neighbourhood.
#[derive(PartialEq)]
struct Columns {
    count: usize,
    /// From its left edge, and then `NO_COLUMN`.
    columns: [u32; (1 << ROW_BITS) - 1],
}

/// Eight counts of a dead cell or a live one.
struct Group {
    /// The bits that their two highest, and the cell, lack.
    lacking: [u64; 3],
    /// Ones if it lives at the first.
    at_first: u64,
    /// A bit for each of the others at which it fares otherwise.
    differences: u8,
}

pub struct FewCells {
    range: usize,
    different_rows: Vec<Columns>,
    /// Which of those each row is, from the top.
    rows: Vec<usize>,
    /// Those in which any cell lives.
    groups: Vec<Group>,
}

impl FewCells {
    /// `None` if they are too many, or too far apart.
    pub fn new(rule: &LargerThanLife) -> Option<Self> {
        let (area, side) = (*rule.sums().end(), 2 * rule.range + 1);
        if area >= 1 << BITS || side >= RING {
            return None;
        }
        let (mut different_rows, mut rows) = (Vec::new(), Vec::new());
        for weights in Vec::from_iter(rule.weights()).chunks(side) {
            let mut row = Columns { count: 0, columns: [NO_COLUMN; _] };
            for column in (0..side).filter(|&column| weights[column] == 1) {
                *row.columns.get_mut(row.count)? = column as u32;
                row.count += 1;
            }
            let known = different_rows.iter().position(|known| *known == row);
            rows.push(known.unwrap_or(different_rows.len()));
            different_rows.extend(known.is_none().then_some(row));
        }
        let groups = (0..8).filter_map(|group| {
            let lives = |sum: i64| sum <= area && rule.next(group as u8 / 4, sum) == 1;
            let table: u8 = (0..8).map(|low| u8::from(lives(group % 4 * 8 + low)) << low).sum();
            let at_first = u64::from(table & 1).wrapping_neg();
            (table != 0).then(|| Group {
                lacking: lacking(group),
                at_first,
                differences: (table ^ at_first as u8) >> 1,
            })
        });
        Some(Self { range: rule.range, different_rows, rows, groups: groups.collect() })
    }

    pub fn vectors_for_sums(&self) -> usize {
        self.different_rows.len() * RING * ROW_BITS
    }

    /// For two rows of cells, with their counts.
    #[inline(always)]
    fn lives<V: Vector>(&self, cells: [V; 2], [first, second]: [[V; BITS]; 2]) -> [V; 2] {
        let low = [[first[0], first[1], first[2]], [second[0], second[1], second[2]]];
        let high = [[first[3], first[4], cells[0]], [second[3], second[4], cells[1]]];
        let mut lives = [V::splat(0); 2];
        for group in &self.groups {
            let mut is_in_group = [V::splat(u64::MAX); 2];
            for (bit, &lacking) in group.lacking.iter().enumerate() {
                for row in 0..2 {
                    is_in_group[row] = is_in_group[row].and(high[row][bit].xor(V::splat(lacking)));
                }
            }
            let at_first = [V::splat(group.at_first); 2];
            let answers = reduced!(at_first, xor, zero_at_first, group.differences, 128, low);
            for row in 0..2 {
                lives[row] = lives[row].plus_product(is_in_group[row], answers[row]);
            }
        }
        lives
    }
}

impl Job for Count<'_, FewCells> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { circuit, rows, sums } = self;
        let sums = bytemuck::cast_slice_mut::<_, V>(sums).as_chunks_mut::<ROW_BITS>().0;
        let rings = sums.as_chunks_mut::<RING>().0;
        let (range, first, later) = (circuit.range, circuit.rows[0], circuit.rows[1..].as_chunks().0);
        for y in (0..rows.len() / 2).map(|pair| 2 * pair) {
            let cells: [V; 2] = [get(&rows[y], LIVE), get(&rows[y + 1], LIVE)];
            for (columns, ring) in circuit.different_rows.iter().zip(&mut *rings) {
                [ring[y % RING], ring[y % RING + 1]] = [columns.sum(cells[0]), columns.sum(cells[1])];
            }
            let Some(top) = y.checked_sub(2 * range) else { continue };
            let mut counts = [[V::splat(0); BITS]; 2];
            for (row, count) in counts.iter_mut().enumerate() {
                [count[0], count[1], count[2]] = rings[first][(top + row) % RING];
            }
            for (y, &[upper, lower]) in (top + 1..).step_by(2).zip(later) {
                let (upper, lower) = (&rings[upper], &rings[lower]);
                counts[0] = plus_both(counts[0], upper[y % RING], lower[(y + 1) % RING]);
                counts[1] = plus_both(counts[1], upper[(y + 1) % RING], lower[(y + 2) % RING]);
            }
            answer(
                rows,
                y - range - 1,
                range,
                #[inline(always)]
                |cells| circuit.lives(cells, counts),
            );
        }
    }
}

impl Columns {
    /// For each cell, the sum of these columns from it rightwards.
    #[inline(always)]
    fn sum<V: Vector>(&self, cells: V) -> [V; ROW_BITS] {
        let [a, b, c, d, e, f, g] = self.columns;
        let [ones, twos] = add(cells.shr_words(a), cells.shr_words(b), cells.shr_words(c));
        if self.count <= 3 {
            return [ones, twos, V::splat(0)];
        }
        let [ones, more] = add(ones, cells.shr_words(d), cells.shr_words(e));
        if self.count <= 5 {
            return [ones, twos.xor(more), twos.and(more)];
        }
        let [ones, last] = add(ones, cells.shr_words(f), cells.shr_words(g));
        let [twos, fours] = add(twos, more, last);
        [ones, twos, fours]
    }
}

#[inline(always)]
fn plus_both<V: Vector>(count: [V; BITS], a: [V; ROW_BITS], b: [V; ROW_BITS]) -> [V; BITS] {
    let [ones, to_twos] = add(count[0], a[0], b[0]);
    let [twos, to_fours] = add(count[1], a[1], b[1]);
    let [fours, to_eights] = add(count[2], a[2], b[2]);
    let [fours, carry] = add(fours, to_fours, twos.and(to_twos));
    let [eights, carry] = add(count[3], to_eights, carry);
    [ones, twos.xor(to_twos), fours, eights, count[4].or(carry)]
}
