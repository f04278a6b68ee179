//! Any rule at all, by looking up each cell's block in a table.
//!
//! The circuit of a rule that tells arrangements of neighbours apart can take hundreds of operations. So instead,
//! two of a block's lines are gathered into a byte, which picks one of 64 entries, and the third line picks a bit of
//! that entry. A byte shuffle makes a look-up among 16 entries for every byte of a vector at once.
//!
//! Vectors that have no shuffle evaluate the rule's polynomial.

use std::array;

use parlor_pattern::rule::LifeLike;

use super::function::{evaluate, to_polynomial};
use super::logic::sweep_by_sums;
use super::{Column, Line, Logic, Vector, transpose_bits};

/// For each bit of a vector's bytes, the cells there of two lines: the first's in bits 0 to 2, and the second's in
/// bits 3 to 5.
type Gathered<V> = [V; 8];

#[inline(always)]
fn gather<V: Vector>([a, b, c]: [V; 3], [d, e, f]: [V; 3]) -> Gathered<V> {
    transpose_bits([a, b, c, d, e, f, V::splat(0), V::splat(0)])
}

/// Moves the second line's cells to the first's place.
#[inline(always)]
fn second<V: Vector>(mut lines: Gathered<V>) -> Gathered<V> {
    for bytes in &mut lines {
        *bytes = bytes.shr(3).and(V::splat_byte(7));
    }
    lines
}

/// An entry has a bit set where the cell dies. Each 16 are kept exclusive-or the next 16, so that an entry is the sum
/// of the parts from its own on.
#[derive(Clone, Copy)]
struct Entries([[u8; 16]; 4]);

impl Entries {
    fn new(lives: impl Fn(usize, usize) -> bool) -> Self {
        let entry =
            |two: usize| (0..8).map(|third| u8::from(two < 64 && !lives(two, third)) << third).sum::<u8>();
        Self([0, 16, 32, 48].map(|part| array::from_fn(|at| entry(part + at) ^ entry(part + at + 16))))
    }

    /// Takes only the first line of `third`.
    #[inline(always)]
    fn look_up<V: Vector>(&self, two: &Gathered<V>, third: &Gathered<V>) -> V {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let ([a, b, c, d], mut lives) = (&self.0, V::splat(0));
        for (bit, two) in two.iter().enumerate() {
            // Each addend takes the indices past that part to 128 or more, for which a shuffle gives zero.
            let low = two.add_bytes(0x70).shuffle(a).xor(two.add_bytes(0x60).shuffle(b));
            let high = two.add_bytes(0x50).shuffle(c).xor(two.shuffle(d));
            lives = lives.shift_in_zeroness(low.xor(high).and(third[bit].shuffle(&BITS)));
        }
        lives
    }
}

#[derive(Clone, Copy)]
pub struct LookUp {
    /// For the first of two gathered lines, given the line before, and for the second, given the line after.
    entries: [Entries; 2],
    /// A polynomial in seven of the block's cells. Each term's coefficient is one of the 16 functions of the other
    /// two, named by its truth table.
    terms: [u8; 128],
}

impl LookUp {
    pub fn new(rule: LifeLike, for_columns: bool) -> Self {
        let transposed = |block: usize| (0..9).map(|bit| (block >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        let lives: [bool; 512] =
            array::from_fn(|block| rule.next(if for_columns { transposed(block) } else { block }));
        let function = |rest: usize| (0..4).map(|pair| u8::from(lives[4 * rest + pair]) << pair).sum();
        let entries = [
            Entries::new(|two, before| lives[before | two << 3]),
            Entries::new(|two, after| lives[two | after << 6]),
        ];
        Self { entries, terms: to_polynomial(array::from_fn(function)) }
    }

    #[inline(always)]
    fn polynomial<V: Vector>(&self, [a, b, last]: [V; 3], middle: [V; 3], after: [V; 3]) -> V {
        let cases = [a.or(b).not(), a.and(b.not()), b.and(a.not()), a.and(b)];
        let mut functions = [V::splat(0); 16];
        for name in 1..16usize {
            functions[name] = functions[name & (name - 1)].or(cases[name.trailing_zeros() as usize]);
        }
        // An index's bit 0 is `last`, bits 1 to 3 are the middle line, and bits 4 to 6 the line after.
        let mut outer = [a; 8];
        for (high, value) in outer.iter_mut().enumerate() {
            let mut inner = [a; 8];
            for (low, term) in inner.iter_mut().enumerate() {
                let name = |bit: usize| usize::from(self.terms[16 * high + 2 * low + bit]) % 16;
                *term = functions[name(0)].plus_product(last, functions[name(1)]);
            }
            *value = evaluate(inner, middle);
        }
        evaluate(outer, after)
    }
}

impl Logic for LookUp {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let [before, middle, after] = [before.cells, middle.cells, after.cells];
        V::apart(
            #[inline(always)]
            || match V::IS_FALLBACK {
                true => self.polynomial(before, middle, after),
                false => self.entries[1].look_up(&gather(before, middle), &gather(after, [V::splat(0); 3])),
            },
        )
    }

    /// Gathers each row only once.
    #[inline(always)]
    fn sweep<V: Vector>(&self, mut column: impl Column<V>) {
        if V::IS_FALLBACK {
            return sweep_by_sums(*self, column);
        }
        let mut before = gather(column.line(0).cells, [V::splat(0); 3]);
        let mut two = gather(column.line(1).cells, column.line(2).cells);
        while column.has_rows() {
            let after = gather(column.line(3).cells, column.line(4).cells);
            column.put([self.entries[0].look_up(&two, &before), self.entries[1].look_up(&two, &after)]);
            before = second(two);
            two = after;
        }
    }
}
