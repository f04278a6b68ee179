//! How the rule is computed: circuits that treat every bit of a vector as a cell of its own.
//!
//! A cell's 3x3 block is three `Line`s. A line's sums serve three cells, so the engines work them out once.
//! Lines may be rows or columns. Only a `Table` can tell the difference.

use super::Vector;
use crate::life::rule::{Counts, LifeLike, Neighbourhood};

/// Three cells in line, and their sums in binary. The compiler drops what a circuit does not use.
#[derive(Clone, Copy)]
pub struct Line<V> {
    cells: [V; 3],
    /// The ones and twos of all three.
    sum: [V; 2],
    /// The ones and twos of the outer two.
    outer_sum: [V; 2],
}

impl<V: Vector> Line<V> {
    #[inline(always)]
    pub fn new(before: V, cell: V, after: V) -> Self {
        let outer_sum = [before.xor(after), before.and(after)];
        Self { cells: [before, cell, after], sum: add(before, after, cell), outer_sum }
    }

    /// The lines on either side, where these lie along 32-bit lanes: the lower bit's, then the higher's.
    #[inline(always)]
    pub fn neighbours(self) -> (Self, Self) {
        let (mut lower, mut higher) = (self, self);
        for index in 0..3 {
            (lower.cells[index], higher.cells[index]) = (self.cells[index].shl(1), self.cells[index].shr(1));
        }
        for index in 0..2 {
            (lower.sum[index], higher.sum[index]) = (self.sum[index].shl(1), self.sum[index].shr(1));
            lower.outer_sum[index] = self.outer_sum[index].shl(1);
            higher.outer_sum[index] = self.outer_sum[index].shr(1);
        }
        (lower, higher)
    }

    /// The line whose bits are these, each moved as `shift` moves them.
    #[inline(always)]
    pub fn map(self, shift: impl Fn(V) -> V) -> Self {
        let Self { cells: [a, b, c], sum, outer_sum } = self;
        Self {
            cells: [shift(a), shift(b), shift(c)],
            sum: [shift(sum[0]), shift(sum[1])],
            outer_sum: [shift(outer_sum[0]), shift(outer_sum[1])],
        }
    }
}

/// The ones and twos of a sum of three bits.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> [V; 2] {
    if V::TERNARY {
        return [V::ternary::<0x96>(a, b, c), V::ternary::<0xe8>(a, b, c)];
    }
    let odd = a.xor(b);
    [odd.xor(c), a.and(b).or(odd.and(c))]
}

pub trait Logic {
    /// The next state of the cells in the middle of `middle`.
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V;
}

/// B3/S23, in 19 operations with the line's sums, or 9 where an operation can have three inputs.
pub struct Life;

impl Logic for Life {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let alive = middle.cells[1];
        if V::TERNARY {
            // The block holds ones + 2 * pairs cells, where pairs = carry + twos + 2 * fours. The middle
            // lives if that is 3, or 4 and it is alive. A search of all three-gate circuits found this one.
            let [ones, carry] = add(before.sum[0], middle.sum[0], after.sum[0]);
            let [twos, fours] = add(before.sum[1], middle.sum[1], after.sum[1]);
            let first = V::ternary::<0x86>(fours, twos, carry);
            let second = V::ternary::<0x90>(alive, twos, carry);
            return V::ternary::<0x18>(second, first, ones);
        }
        // Two or three neighbours make exactly one pair.
        let [ones, carry] = add(before.sum[0], after.sum[0], middle.outer_sum[0]);
        let (a, b, c, d) = (before.sum[1], after.sum[1], middle.outer_sum[1], carry);
        let one_pair = a.xor(b).xor(c.xor(d)).and(a.or(b).xor(c.or(d)));
        one_pair.and(ones.or(alive))
    }
}

/// Turns a truth table into the terms of its polynomial over GF(2), taking the index's bits as variables.
/// The polynomial costs a multiply and an add for each term, which is less than selecting from the table.
fn to_polynomial<T: Copy + std::ops::BitXorAssign>(table: &mut [T]) {
    for variable in (0..usize::BITS).map(|bit| 1 << bit) {
        for index in (0..table.len()).filter(|index| index & variable != 0) {
            let lower = table[index ^ variable];
            table[index] ^= lower;
        }
    }
}

/// Evaluates eight terms in three variables.
#[inline(always)]
fn evaluate<V: Vector>(terms: [V; 8], [x, y, z]: [V; 3]) -> V {
    let low = terms[0].plus_product(x, terms[1]).plus_product(y, terms[2].plus_product(x, terms[3]));
    let high = terms[4].plus_product(x, terms[5]).plus_product(y, terms[6].plus_product(x, terms[7]));
    low.plus_product(z, high)
}

/// A polynomial in the middle cell (bit 0 of a term's index) and the bits of the block's population.
#[derive(Clone)]
struct ByPopulation([u64; 20]);

impl ByPopulation {
    fn new(counts: Counts) -> Self {
        let mut terms = std::array::from_fn(|index| {
            let allowed = if index % 2 == 0 { counts.birth } else { counts.survival << 1 };
            if allowed >> (index / 2) & 1 == 1 { u64::MAX } else { 0 }
        });
        to_polynomial(&mut terms);
        Self(terms)
    }

    #[inline(always)]
    fn term<V: Vector>(&self, population: usize, alive: V) -> V {
        V::splat(self.0[2 * population]).plus_product(alive, V::splat(self.0[2 * population + 1]))
    }

    /// Right for populations up to 7.
    #[inline(always)]
    fn below_eight<V: Vector>(&self, alive: V, population: [V; 3]) -> V {
        let mut terms = [alive; 8];
        for (index, term) in terms.iter_mut().enumerate() {
            *term = self.term(index, alive);
        }
        evaluate(terms, population)
    }
}

/// Any outer-totalistic rule on all eight neighbours.
#[derive(Clone)]
pub struct Totalistic(ByPopulation);

impl Totalistic {
    pub fn new(counts: Counts) -> Self {
        Self(ByPopulation::new(counts))
    }
}

impl Logic for Totalistic {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let alive = middle.cells[1];
        let [ones, carry] = add(before.sum[0], middle.sum[0], after.sum[0]);
        let [twos, fours] = add(before.sum[1], middle.sum[1], after.sum[1]);
        let low = self.0.below_eight(alive, [ones, twos.xor(carry), fours.plus_product(twos, carry)]);
        let high = self.0.term(8, alive).plus_product(ones, self.0.term(9, alive));
        low.plus_product(fours.and(twos).and(carry), high)
    }
}

/// Outer-totalistic rules on the hexagonal and von Neumann neighbourhoods.
#[derive(Clone)]
pub struct Sparse {
    polynomial: ByPopulation,
    /// All ones if the north-west and south-east count.
    corners: u64,
}

impl Sparse {
    pub fn new(counts: Counts) -> Self {
        let corners = if counts.neighbourhood == Neighbourhood::Hexagonal { u64::MAX } else { 0 };
        Self { polynomial: ByPopulation::new(counts), corners }
    }
}

impl Logic for Sparse {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let corners = V::splat(self.corners);
        let first = add(before.cells[0].and(corners), before.cells[1], middle.sum[0]);
        let [ones, carry] = add(after.cells[2].and(corners), after.cells[1], first[0]);
        let [twos, fours] = add(middle.sum[1], first[1], carry);
        self.polynomial.below_eight(middle.cells[1], [ones, twos, fours])
    }
}

/// Any rule at all, as a polynomial in seven of the block's cells. Each term's coefficient is one of the
/// 16 functions of the other two, named by its truth table.
#[derive(Clone)]
pub struct Table([u8; 128]);

impl Table {
    pub fn new(rule: LifeLike, for_columns: bool) -> Self {
        let transposed = |block: usize| (0..9).map(|bit| (block >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        let next = |block: usize| rule.next(if for_columns { transposed(block) } else { block });
        let function = |rest: usize| (0..4).map(|pair| u8::from(next(4 * rest + pair)) << pair).sum();
        let mut terms = std::array::from_fn(function);
        to_polynomial(&mut terms);
        Self(terms)
    }

    #[inline(always)]
    fn evaluate<V: Vector>(&self, &[[a, b, last], middle, after]: &[[V; 3]; 3]) -> V {
        let (not_a, not_b) = (a.xor(V::splat(u64::MAX)), b.xor(V::splat(u64::MAX)));
        let cases = [not_a.and(not_b), a.and(not_b), not_a.and(b), a.and(b)];
        let mut functions = [V::splat(0); 16];
        for name in 1..16usize {
            functions[name] = functions[name & (name - 1)].or(cases[name.trailing_zeros() as usize]);
        }
        // An index's bit 0 is `last`, bits 1 to 3 are the middle line, and bits 4 to 6 the line after.
        let mut outer = [a; 8];
        for (value, names) in outer.iter_mut().zip(self.0.as_chunks::<16>().0) {
            let mut inner = [a; 8];
            for (term, [plain, scaled]) in inner.iter_mut().zip(names.as_chunks::<2>().0) {
                *term = functions[*plain as usize % 16].plus_product(last, functions[*scaled as usize % 16]);
            }
            *value = evaluate(inner, middle);
        }
        evaluate(outer, after)
    }
}

impl Logic for Table {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let cells = [before.cells, middle.cells, after.cells];
        V::apart(
            #[inline(always)]
            || self.evaluate(&cells),
        )
    }
}
