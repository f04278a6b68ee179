//! Outer-totalistic rules. Adders count each cell's block, the cell included, and three functions of three bits decide:
//!
//! ```text
//! next = born(count) ^ alive & fares_otherwise(count) ^ correction(ones, alive, is_crowded)
//! ```
//!
//! The first two see the count modulo 8, and are 0 for 0. The correction is for B0, and for what is special about
//! counts of 8 and 9. Most rules need none.
//!
//! Loading a rule finds its three. A sweep has the reduced circuit of every possible one, and jumps to the rule's. The
//! jumps go the same way every time, and leave the vector units free. That is too much code for each place that takes
//! a single vector, so those evaluate the functions as polynomials.

use std::array;

use parlor_pattern::rule::{Counts, Neighbourhood};

use super::function::{Reduced, evaluate, reduced, to_polynomial, zero_at_first};
use super::logic::add;
use super::{Line, Logic, Vector};

#[derive(Clone, Copy)]
pub struct Totalistic<const IS_MOORE: bool> {
    is_hexagonal: bool,
    /// As `zero_at_first` takes them.
    born: u8,
    fares_otherwise: u8,
    /// As `correction_table` takes it.
    correction: u8,
    /// For each of the three, a word of ones for each term that its polynomial has.
    terms: [[u64; 8]; 3],
}

/// Bit 0 inverts every cell. Bits 1 to 3 invert a dead cell at a count of 8, a live one at 8, and a live one at 9.
const fn correction_table(index: u8) -> u8 {
    let crowded = (index >> 1 & 1) * 0b0011_0000 + (index >> 2 << 6);
    if index % 2 == 1 { !crowded } else { crowded }
}

impl<const IS_MOORE: bool> Totalistic<IS_MOORE> {
    pub fn new(Counts { birth, survival, neighbourhood }: Counts) -> Self {
        // A bit for each count of the block, under the opposite rule if this one has B0.
        let has_b0 = birth & 1;
        let opposite = |counts: u16| counts ^ (has_b0 * 0x1ff);
        let (dead, alive) = (opposite(birth), opposite(survival) << 1);
        let crowded = (dead >> 8 & 1) | (alive >> 8 & 1) << 1 | ((alive >> 9 ^ alive >> 1) & 1) << 2;
        let correction = (has_b0 | if IS_MOORE { crowded << 1 } else { 0 }) as u8;

        // The counts that cannot arise may go whichever way is cheapest.
        let most = neighbourhood.mask().count_ones();
        let choices = |table: u16, most: u32| {
            let known = u8::MAX >> (7 - most.min(7));
            (0..=u8::MAX).filter(move |choice| (choice ^ table as u8) & known == 0)
        };
        let [born, fares_otherwise] = choices(dead, most)
            .flat_map(|dead| choices(alive, most + 1).map(move |alive| [dead, dead ^ alive]))
            .min_by_key(|tables| tables.map(|table| Reduced::new(table).operations()).iter().sum::<u32>())
            .expect("the rule's own tables are a choice");

        let terms = [born, fares_otherwise, correction_table(correction)]
            .map(|table| to_polynomial(array::from_fn(|case| u64::from(table >> case & 1) * u64::MAX)));
        let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
        Self { is_hexagonal, born: born >> 1, fares_otherwise: fares_otherwise >> 1, correction, terms }
    }

    /// The counts of the blocks around `b` and `c`. Each is the sum of two parts that they share, and one of its own.
    #[inline(always)]
    fn counts<V: Vector>(&self, [a, b, c, d]: [Line<V>; 4]) -> [[V; 3]; 2] {
        if IS_MOORE {
            return [count([b.sum, c.sum], a.sum), count([b.sum, c.sum], d.sum)];
        }
        let [a, b, c, d] = [a.cells, b.cells, c.cells, d.cells];
        if self.is_hexagonal {
            let shared = [[b[0].xor(b[1]), b[0].and(b[1])], [c[1].xor(c[2]), c[1].and(c[2])]];
            [count(shared, add(a[0], a[1], b[2])), count(shared, add(c[0], d[1], d[2]))]
        } else {
            let shared = [[b[1], V::splat(0)], [c[1], V::splat(0)]];
            [count(shared, add(a[1], b[0], b[2])), count(shared, add(c[0], c[2], d[1]))]
        }
    }

    /// The correction's inputs. `line` is any of the block's.
    #[inline(always)]
    fn crowding<V: Vector>([ones, twos, fours]: [V; 3], alive: V, line: Line<V>) -> [V; 3] {
        [ones, alive, if IS_MOORE { line.sum[1].and(twos.or(fours).not()) } else { V::splat(0) }]
    }

    #[inline(always)]
    fn polynomial<V: Vector>(&self, function: usize, inputs: [V; 3]) -> V {
        let mut terms = [V::splat(0); 8];
        for (index, term) in terms.iter_mut().enumerate() {
            *term = V::splat(self.terms[function][index]);
        }
        evaluate(terms, inputs)
    }
}

/// The low three bits of the sum of three numbers of two bits. What depends only on the first two, the compiler works
/// out once for both of their blocks.
#[inline(always)]
fn count<V: Vector>([[a, a_twos], [b, b_twos]]: [[V; 2]; 2], [c, c_twos]: [V; 2]) -> [V; 3] {
    if V::TERNARY {
        let ([ones, carry], [twos, fours]) = (add(a, b, c), add(a_twos, b_twos, c_twos));
        return [ones, twos.xor(carry), fours.plus_product(twos, carry)];
    }
    let (odd, unlike) = (a.xor(b), a_twos.xor(b_twos));
    // Whether all but `c_twos` make an odd number of pairs.
    let odd_pairs = unlike.xor(a.and(b)).plus_product(odd, c);
    [odd.xor(c), odd_pairs.xor(c_twos), a_twos.or(b_twos).plus_product(unlike.xor(c_twos), odd_pairs)]
}

impl<const IS_MOORE: bool> Logic for Totalistic<IS_MOORE> {
    #[inline(always)]
    fn next<V: Vector>(&self, before: Line<V>, middle: Line<V>, after: Line<V>) -> V {
        let (alive, [count, _]) = (middle.cells[1], self.counts([before, middle, after, after]));
        let next = self.polynomial(0, count).plus_product(alive, self.polynomial(1, count));
        if self.correction == 0 {
            return next;
        }
        // The correction's polynomial has only these terms.
        let ([ones, _, is_crowded], [constant, .., dead, _, at_eight, at_nine]) =
            (Self::crowding(count, alive, middle), self.terms[2]);
        let if_alive = V::splat(at_eight).plus_product(ones, V::splat(at_nine));
        next.xor(V::splat(constant)).plus_product(is_crowded, V::splat(dead).plus_product(alive, if_alive))
    }

    #[inline(always)]
    fn next_two<V: Vector>(&self, lines @ [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        if V::IS_FALLBACK {
            return [self.next(a, b, c), self.next(b, c, d)];
        }
        let (alive, counts) = ([b.cells[1], c.cells[1]], self.counts(lines));
        let next = reduced!(alive, and, zero_at_first, self.fares_otherwise, 128, counts);
        let next = reduced!(next, xor, zero_at_first, self.born, 128, counts);
        if self.correction == 0 {
            return next;
        }
        let inputs = [Self::crowding(counts[0], alive[0], c), Self::crowding(counts[1], alive[1], c)];
        reduced!(next, xor, correction_table, self.correction, 16, inputs)
    }
}
