//! Which rows can follow two others.
//!
//! Three rows, one above another, give the middle one's next generation. A table of that for whole rows would
//! take gigabytes. But each stretch of a few columns can be judged alone, so there is a small table for each
//! stretch, whose entries are sets of whole rows, and the answer is the intersection of an entry from each.

use std::array;
use std::ops::Range;

use parlor_base::{Result, memory};

use super::strip::{Axis, Strip, Wrap};

/// A bit for each row that there could be.
#[derive(Clone, Copy)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(row: u16) -> Self {
        let mut set = Self::EMPTY;
        set.insert(row);
        set
    }

    fn insert(&mut self, row: u16) {
        self.0[usize::from(row / 64)] |= 1 << (row % 64);
    }

    pub fn remove_empty_row(&mut self) {
        self.0[0] &= !1;
    }

    #[inline(always)]
    pub fn and(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }

    #[inline(always)]
    pub fn or(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
        self
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// From the lowest.
    #[inline(always)]
    pub fn rows(self) -> Rows<WORDS> {
        let used = (0..WORDS).fold(0, |used, word| used | u64::from(self.0[word] != 0) << word);
        Rows { words: self.0, used }
    }
}

#[derive(Clone)]
pub struct Rows<const WORDS: usize> {
    words: [u64; WORDS],
    /// A bit for each word that is not 0.
    used: u64,
}

impl<const WORDS: usize> Iterator for Rows<WORDS> {
    type Item = u16;

    #[inline(always)]
    fn next(&mut self) -> Option<u16> {
        if self.used == 0 {
            return None;
        }
        let index = self.used.trailing_zeros() as usize % WORDS;
        let word = self.words[index];
        self.words[index] = word & (word - 1);
        self.used &= self.used - u64::from(word & (word - 1) == 0);
        Some((64 * index) as u16 + word.trailing_zeros() as u16)
    }
}

/// Some columns of three rows, and what they decide of the next generation.
struct Stretch {
    bits: Range<u32>,
    /// The columns that they decide, each with its bit in the resulting row, or with 0 if it must stay dead.
    decided: Vec<(i64, u16)>,
    results: u16,
}

impl Stretch {
    fn new(strip: &Strip, wrap: Wrap, bits: Range<u32>) -> Self {
        let width = i64::from(strip.bits);
        let first =
            if bits.start == 0 { -i64::from(strip.axis.is_none()) } else { i64::from(bits.start) + 1 };
        let last = if bits.end == strip.bits { width } else { i64::from(bits.end) - 2 };
        let bit = |column: i64| {
            let place = match wrap {
                Wrap::Plain => column,
                Wrap::Shift(cells) => column - cells,
                Wrap::Flip => width - 1 - column,
            };
            if (0..width).contains(&place) { 1 << place } else { 0 }
        };
        let decided: Vec<_> = (first..=last).map(|column| (column, bit(column))).collect();
        Self { bits, results: decided.iter().map(|&(_, bit)| bit).sum(), decided }
    }

    fn own(&self, row: usize) -> usize {
        row >> self.bits.start & ((1 << self.bits.len()) - 1)
    }

    fn result_in(&self, row: usize) -> usize {
        (row & usize::from(self.results)) >> self.results.trailing_zeros()
    }

    /// For an upper and a middle row, each lower row with its result, all cut to the stretch. It leaves out
    /// those that would give birth beyond the strip.
    fn evolve(&self, strip: &Strip, upper: usize, middle: usize) -> impl Iterator<Item = (usize, usize)> {
        const OUTSIDE: u16 = 1 << 15;
        // Two more columns are put on the left.
        let three = |own: usize, column: i64| {
            let row = own << self.bits.start;
            let image = strip.axis.map_or(0, |axis| if axis == Axis::Odd { row & 2 } else { (row & 1) << 1 });
            (row << 2 | image) >> (column + 1) & 7
        };
        let mut results = [0; 64];
        let count = 1 << self.bits.len();
        for &(column, bit) in &self.decided {
            let block = three(upper, column) | three(middle, column) << 3;
            let bit = if bit == 0 { OUTSIDE } else { bit };
            let by_lower: [u16; 8] =
                array::from_fn(|lower| bit * u16::from(strip.table.next(block | lower << 6)));
            (0..count).for_each(|lower| results[lower] |= by_lower[three(lower, column)]);
        }
        let inside = (0..count).filter(move |&lower| results[lower] & OUTSIDE == 0);
        inside.map(move |lower| (lower, self.result_in(results[lower].into())))
    }
}

/// A table for each of up to four stretches.
struct Tables<const WORDS: usize> {
    sets: Vec<RowSet<WORDS>>,
    stretches: usize,
    /// What a row adds to the index in each table, 16 bits to a table: as the upper row, the middle one or
    /// the result.
    keys: Vec<[u64; 3]>,
}

impl<const WORDS: usize> Tables<WORDS> {
    /// Of the lower rows that give a result, or else of the results that any lower row gives.
    fn new(strip: &Strip, stretches: &[Stretch], are_of_lower_rows: bool) -> Result<Self> {
        let mut tables =
            Self { sets: Vec::new(), stretches: stretches.len(), keys: vec![[0; 3]; 1 << strip.bits] };
        for (lane, stretch) in stretches.iter().enumerate() {
            let (start, bits) = (tables.sets.len(), stretch.bits.len());
            let result_bits = if are_of_lower_rows { stretch.results.count_ones() } else { 0 };
            // The whole rows that have each value in the stretch.
            let mut having = [RowSet::EMPTY; 64];
            for (row, key) in tables.keys.iter_mut().enumerate() {
                let (own, result) = (stretch.own(row), stretch.result_in(row));
                having[if are_of_lower_rows { own } else { result }].insert(row as u16);
                let parts = [start + (own << bits << result_bits), own << result_bits, result];
                key.iter_mut().zip(parts).for_each(|(key, part)| *key |= (part as u64) << (16 * lane));
            }
            let all =
                memory::at_least(&mut tables.sets, start + (1 << (2 * bits) << result_bits), RowSet::EMPTY)?;
            for (pair, sets) in all[start..].chunks_mut(1 << result_bits).enumerate() {
                let outcomes = stretch.evolve(strip, pair >> bits, pair % (1 << bits));
                if are_of_lower_rows {
                    outcomes.for_each(|(lower, result)| sets[result] = sets[result].or(&having[lower]));
                } else {
                    let results = RowSet([outcomes.fold(0, |results, (_, result)| results | 1 << result)]);
                    sets[0] = results
                        .rows()
                        .fold(RowSet::EMPTY, |set, result| set.or(&having[usize::from(result)]));
                }
            }
        }
        assert!(tables.sets.len() <= 1 << 16, "an index fits its lane");
        Ok(tables)
    }

    #[inline(always)]
    fn key(&self, row: u16, role: usize) -> u64 {
        self.keys[usize::from(row)][role]
    }

    #[inline(always)]
    fn get(&self, key: u64) -> RowSet<WORDS> {
        let entry = |lane: usize| &self.sets[usize::from((key >> (16 * lane)) as u16)];
        let mut set = *entry(0);
        for lane in 1..4 {
            if lane < self.stretches {
                set = set.and(entry(lane));
            }
        }
        set
    }
}

pub struct Successors<const WORDS: usize> {
    lower_rows: Tables<WORDS>,
    results: Tables<WORDS>,
}

impl<const WORDS: usize> Successors<WORDS> {
    pub const MOST_BYTES: usize = (5 << 14) * size_of::<RowSet<WORDS>>();

    pub fn new(strip: &Strip, wrap: Wrap) -> Result<Self> {
        let width = strip.bits;
        let stretch = |bits: Range<u32>| Stretch::new(strip, wrap, bits);
        // Between them, these decide each column once: three in a middle one, and the rest at the sides.
        let exact = match width.saturating_sub(3) / 3 {
            0 => vec![stretch(0..width)],
            count => {
                let first = (width - 3 * (count - 1)).div_ceil(2);
                let cuts = (0..count).map(|cut| first + 3 * cut);
                let starts = [0].into_iter().chain(cuts.clone().map(|cut| cut - 1));
                let ends = cuts.map(|cut| cut + 1).chain([width]);
                starts.zip(ends).map(|(start, end)| stretch(start..end)).collect()
            }
        };
        // These may each think of a different lower row, which matters less the more they overlap.
        let spare = width.saturating_sub(6);
        let starts = (0..spare).step_by(2).chain([spare]);
        let overlapping: Vec<_> = starts.map(|start| stretch(start..width.min(start + 6))).collect();
        Ok(Self {
            lower_rows: Tables::new(strip, &exact, true)?,
            results: Tables::new(strip, &overlapping, false)?,
        })
    }

    /// Exactly the rows below `upper` and `middle` that turn the latter into `result`.
    #[inline(always)]
    pub fn lower_rows(&self, upper: u16, middle: u16, result: u16) -> RowSet<WORDS> {
        let tables = &self.lower_rows;
        tables.get(tables.key(upper, 0) + tables.key(middle, 1) + tables.key(result, 2))
    }

    /// All that `middle` can turn into, and perhaps a few more.
    #[inline(always)]
    pub fn results(&self, upper: u16, middle: u16) -> RowSet<WORDS> {
        self.results.get(self.results.key(upper, 0) + self.results.key(middle, 1))
    }
}

#[cfg(test)]
mod tests {
    use parlor_base::Random;
    use parlor_pattern::Board;

    use super::*;
    use crate::group::IDENTITY;
    use crate::table::Table;
    use crate::tests::random_rule;

    /// `None` if a cell is born beyond the strip.
    fn evolve(strip: &Strip, rows: [u16; 3]) -> Option<u16> {
        let width = i64::from(strip.bits);
        let cell = |row: u16, x: i64| {
            let x = match strip.axis {
                Some(axis) if x < 0 => -x - i64::from(axis == Axis::Even),
                _ => x,
            };
            usize::from((0..width).contains(&x) && row >> x & 1 == 1)
        };
        let lives = |&x: &i64| {
            strip.table.next((0..9).map(|bit| cell(rows[bit / 3], x + bit as i64 % 3 - 1) << bit).sum())
        };
        let places = (-i64::from(strip.axis.is_none())..=width).filter(lives).map(|x| match strip.wrap {
            Wrap::Plain => x,
            Wrap::Shift(cells) => x - cells,
            Wrap::Flip => width - 1 - x,
        });
        places.map(|x| (0..width).contains(&x).then(|| 1 << x)).sum()
    }

    #[test]
    fn the_tables_of_every_width_agree_with_stepping_whole_rows() {
        let mut random = Random::new(1);
        let kinds = [
            (None, Wrap::Plain),
            (Some(Axis::Odd), Wrap::Plain),
            (Some(Axis::Even), Wrap::Plain),
            (None, Wrap::Flip),
            (None, Wrap::Shift(1)),
            (None, Wrap::Shift(-1)),
        ];
        for (bits, (axis, wrap)) in (1..=12).flat_map(|bits| kinds.map(|kind| (bits, kind))) {
            let [table, _] = Table::pair(random_rule(random.word()), Board::Plane);
            let strip = Strip {
                bits,
                axis,
                period: 1,
                advance: 0,
                wrap,
                table,
                length: None,
                end_axes: Vec::new(),
                turn: IDENTITY,
            };
            let successors = Successors::<64>::new(&strip, wrap).unwrap();
            for _ in 0..6 {
                let [upper, middle, any] =
                    [0; 3].map(|_| (random.word() & random.word()) as u16 % (1 << bits));
                let results: Vec<_> =
                    (0..1 << bits).map(|lower| evolve(&strip, [upper, middle, lower])).collect();
                let result = results[usize::from(any)].unwrap_or(any);
                let expected = (0..1 << bits).filter(|&lower| results[usize::from(lower)] == Some(result));
                assert!(
                    successors.lower_rows(upper, middle, result).rows().eq(expected),
                    "{bits} {axis:?} {wrap:?}"
                );
                let possible = successors.results(upper, middle);
                assert!(
                    results.iter().flatten().all(|&result| !possible.and(&RowSet::of(result)).is_empty())
                );
            }
        }
    }
}
