//! Telling a run that a small budget makes slow from one that it makes endless.
//!
//! A leap needs the futures of every level at once. If they do not fit, leaps stop growing, and a run of 2^200
//! generations would go on for ever, in short ones.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A run must have stalled for this long, as chaos also keeps leaps short until it settles.
const COLLECTIONS: u64 = 256;
const GENERATIONS: u64 = 1 << 16;

/// 2 to this power of leaps that collect garbage would take weeks at the least.
const ENDLESS: u64 = 32;

/// What has been done since leaps last grew.
#[derive(Default)]
pub struct Stall {
    /// The bits in the length of the longest.
    longest: u64,
    generations: u64,
    collections: u64,
}

impl Stall {
    pub fn note_leap(&mut self, length: &BigUint) {
        if length.bits() > self.longest {
            *self = Self { longest: length.bits(), ..Self::default() };
        }
        self.generations = self.generations.saturating_add(length.to_u64().unwrap_or(u64::MAX));
    }

    /// Notes that a leap needs a collection, and says whether to give up with so many generations `left`.
    pub fn is_endless(&mut self, left: &BigUint) -> bool {
        self.collections = if left.bits() > self.longest + ENDLESS { self.collections + 1 } else { 0 };
        self.collections > COLLECTIONS && self.generations >= GENERATIONS
    }
}
