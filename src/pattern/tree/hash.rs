//! A hash of the cells that does not depend on where they lie, or on how they are stored.
//!
//! It is the sum of `weight(state) * ACROSS^x * DOWN^y` modulo a prime, with x and y counted from the corner of
//! the live cells. So a node's value follows from its children's, and a shift only multiplies it.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::{Result, mix};

use super::{CENTRE, Leaf, Tree};

const PRIME: u64 = (1 << 61) - 1;
const ACROSS: u64 = 0x0243_f6a8_885a_308d;
const DOWN: u64 = 0x1319_8a2e_0370_7344;

/// `a * b + c`.
fn product_plus(a: u64, b: u64, c: u64) -> u64 {
    let exact = u128::from(a) * u128::from(b) + u128::from(c);
    ((exact as u64 & PRIME) + (exact >> 61) as u64) % PRIME
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..64 - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        product_plus(product_plus(power, power, 0), if exponent >> bit & 1 == 1 { base } else { 1 }, 0)
    })
}

impl<L: Leaf> Tree<L> {
    pub fn shape_hash(&self) -> Result<u64> {
        let Some(bounds) = self.bounds()? else { return Ok(0) };
        let [columns, rows] =
            [ACROSS, DOWN].map(|base| (0..=L::SIDE as u64).map(|at| power(base, at)).collect::<Vec<_>>());
        // The powers for a child's side, at the level last seen.
        let mut level = L::LEVEL + 1;
        let mut sides = [columns[L::SIDE], rows[L::SIDE]];
        let whole = self.fold(
            |leaf| {
                let add = |sum, (column, row, state): (usize, usize, u8)| {
                    product_plus(product_plus(columns[column], rows[row], 0), mix(state.into()) >> 4, sum)
                };
                Ok(leaf.cells().fold(0, add))
            },
            |here, [&nw, &ne, &sw, &se]| {
                if std::mem::replace(&mut level, here) != here {
                    sides = sides.map(|side| product_plus(side, side, 0));
                }
                Ok(product_plus(sides[1], product_plus(sides[0], se, sw), product_plus(sides[0], ne, nw)))
            },
        )?;
        // By Fermat's little theorem, exponents count modulo PRIME - 1.
        let undone = |base: u64, start: &BigInt, centre: i64| {
            let margin: BigInt = (start - centre + (BigInt::from(1) << (self.root_level - 1))) % (PRIME - 1);
            power(base, PRIME - 1 - margin.to_u64().unwrap_or(0))
        };
        let factor = product_plus(undone(ACROSS, &bounds.x, CENTRE.0), undone(DOWN, &bounds.y, CENTRE.1), 0);
        Ok(mix(product_plus(whole, factor, 0)))
    }
}
