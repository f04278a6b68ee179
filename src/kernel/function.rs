//! Functions of three bits that are chosen at run time. Each is named by its truth table: bit `x + 2 * y + 4 * z`.

use std::ops::BitXorAssign;

use super::Vector;

/// A function's cheapest circuit of the form `base ^ pivot & change`, which is Davio's expansion. The pivot is one of
/// the inputs, and the others are functions of the other two.
#[derive(Clone, Copy)]
pub struct Reduced {
    pivot: usize,
    /// Whether the change is made where the pivot is clear.
    is_negative: bool,
    base: u8,
    change: u8,
}

impl Reduced {
    pub const fn new(table: u8) -> Self {
        let (mut best, mut choice) = (Self::about(table, 0, false), 1);
        while choice < 6 {
            let other = Self::about(table, choice % 3, choice >= 3);
            if other.operations() < best.operations() {
                best = other;
            }
            choice += 1;
        }
        best
    }

    const fn about(table: u8, pivot: usize, is_negative: bool) -> Self {
        let (mut halves, mut case) = ([0; 2], 0);
        while case < 8 {
            // The inputs are rotated, so that the pivot comes first.
            let rotated = (case * 0b1001) >> pivot & 7;
            halves[rotated % 2] |= (table >> case & 1) << (rotated / 2);
            case += 1;
        }
        Self { pivot, is_negative, base: halves[is_negative as usize], change: halves[0] ^ halves[1] }
    }

    pub const fn operations(self) -> u32 {
        const OF_TWO: [u32; 16] = [0, 2, 1, 1, 1, 1, 1, 2, 1, 2, 0, 2, 0, 2, 1, 0];
        let product = match self.change {
            0 => return OF_TWO[self.base as usize],
            15 => self.is_negative as u32,
            // One input of an `and` can be inverted for nothing.
            change if change % 2 == 1 && !self.is_negative => 1 + OF_TWO[15 - change as usize],
            change => 1 + OF_TWO[change as usize],
        };
        product + (self.base != 0) as u32 + OF_TWO[self.base as usize]
    }

    /// All but the circuit melts away when `self` is a constant.
    #[inline(always)]
    pub fn of<V: Vector>(self, inputs: [V; 3]) -> V {
        let (pivot, x, y) = (inputs[self.pivot], inputs[(self.pivot + 1) % 3], inputs[(self.pivot + 2) % 3]);
        if self.change == 0 {
            return of_two(self.base, x, y);
        }
        let pivot = if self.is_negative { pivot.not() } else { pivot };
        let change = if self.change == 15 { pivot } else { of_two(self.change, x, y).and(pivot) };
        if self.base == 0 { change } else { change.xor(of_two(self.base, x, y)) }
    }
}

/// Bit `x + 2 * y` of `table`.
#[inline(always)]
fn of_two<V: Vector>(table: u8, x: V, y: V) -> V {
    let is_inverted = table % 2 == 1;
    let value = match if is_inverted { 15 - table } else { table } {
        0b0010 => x.and(y.not()),
        0b0100 => y.and(x.not()),
        0b0110 => x.xor(y),
        0b1000 => x.and(y),
        0b1010 => x,
        0b1100 => y,
        0b1110 => x.or(y),
        _ => V::splat(0),
    };
    if is_inverted { value.not() } else { value }
}

/// The 128 functions that are 0 where all their inputs are. The index is the table, less that bit.
pub const fn zero_at_first(index: u8) -> u8 {
    index << 1
}

/// Joins each of two vectors, by `$gate`, to a function of its `$inputs`. It compiles the circuits of the first
/// `$count` tables that `$table` gives, and jumps to the one for `$index`.
macro_rules! reduced {
    ($vectors:ident, $gate:ident, $table:ident, $index:expr, $count:literal, $inputs:ident) => {
        seq_macro::seq!(AT in 0..$count {
            match $index % $count {
                #(AT => {
                    let [first, second] = if V::TERNARY {
                        let [[x, y, z], [u, v, w]] = $inputs;
                        [V::ternary::<{ $table(AT) as i32 }>(z, y, x), V::ternary::<{ $table(AT) as i32 }>(w, v, u)]
                    } else {
                        let circuit = const { Reduced::new($table(AT)) };
                        [circuit.of($inputs[0]), circuit.of($inputs[1])]
                    };
                    let joined = [$vectors[0].$gate(first), $vectors[1].$gate(second)];
                    // Otherwise cases share their last instructions, at the price of another jump.
                    std::hint::black_box(());
                    joined
                })*
                _ => unreachable!("the index is reduced to the count"),
            }
        })
    };
}
pub(super) use reduced;

/// Turns a truth table into the terms of its polynomial over GF(2), taking the index's bits as variables.
pub fn to_polynomial<T: Copy + BitXorAssign, const N: usize>(mut table: [T; N]) -> [T; N] {
    for variable in (0..N.ilog2()).map(|bit| 1 << bit) {
        for index in (0..N).filter(|index| index & variable != 0) {
            let lower = table[index ^ variable];
            table[index] ^= lower;
        }
    }
    table
}

/// Evaluates the eight terms of a polynomial in three variables.
#[inline(always)]
pub fn evaluate<V: Vector>(terms: [V; 8], [x, y, z]: [V; 3]) -> V {
    let low = terms[0].plus_product(x, terms[1]).plus_product(y, terms[2].plus_product(x, terms[3]));
    let high = terms[4].plus_product(x, terms[5]).plus_product(y, terms[6].plus_product(x, terms[7]));
    low.plus_product(z, high)
}
