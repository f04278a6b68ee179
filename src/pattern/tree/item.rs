//! What a table holds: leaves, or the quadrants of branches. They lie in atomic words, so that one thread can add
//! a node while others read the rest.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::words::{self, Four};
use super::{BitLeaf, ByteLeaf, EMPTY, NO_MEMO, Quadrants};

pub trait Item: Copy + Default + PartialEq {
    const EMPTY: Self;
    /// Zeros are the empty item.
    type Stored: bytemuck::Zeroable + Send + Sync;

    fn hash(&self) -> u32;
    fn load(from: &Self::Stored) -> Self;
    fn store(self, to: &Self::Stored);
}

/// The four children, and then the `MEMO`.
pub type Branch = [AtomicU32; 5];

/// The place of a node of the level below, or of `NO_MEMO`. HashLife keeps the branch's future there.
pub const MEMO: usize = 4;

#[inline(always)]
fn children(branch: &Branch) -> &Four {
    branch.first_chunk().expect("they come first")
}

impl Item for Quadrants {
    const EMPTY: Self = [EMPTY; 4];
    type Stored = Branch;

    /// Ids are small numbers, so multiplying alone spreads them well.
    #[inline(always)]
    fn hash(&self) -> u32 {
        let [north, south]: [u64; 2] = bytemuck::cast(*self);
        (north.wrapping_mul(0xbf58_476d_1ce4_e5b9).wrapping_add(south.wrapping_mul(0x94d0_49bb_1331_11eb))
            >> 32) as u32
    }

    #[inline(always)]
    fn load(from: &Branch) -> Self {
        words::load(children(from))
    }

    #[inline(always)]
    fn store(self, to: &Branch) {
        words::store(children(to), self);
        to[MEMO].store(NO_MEMO, Relaxed);
    }
}

#[inline(always)]
fn hash_of_cells([a, b]: [u64; 2]) -> u32 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

impl Item for BitLeaf {
    const EMPTY: Self = [0; 16];
    type Stored = [AtomicU64; 4];

    #[inline(always)]
    fn hash(&self) -> u32 {
        let [north, south] = bytemuck::cast(*self);
        hash_of_cells(north) ^ hash_of_cells(south).rotate_left(13)
    }

    #[inline(always)]
    fn load(from: &Self::Stored) -> Self {
        bytemuck::cast([
            from[0].load(Relaxed),
            from[1].load(Relaxed),
            from[2].load(Relaxed),
            from[3].load(Relaxed),
        ])
    }

    #[inline(always)]
    fn store(self, to: &Self::Stored) {
        let words: [u64; 4] = bytemuck::cast(self);
        (0..4).for_each(|at| to[at].store(words[at], Relaxed));
    }
}

impl Item for ByteLeaf {
    const EMPTY: Self = [[0; 4]; 4];
    type Stored = Four;

    #[inline(always)]
    fn hash(&self) -> u32 {
        hash_of_cells(bytemuck::cast(*self))
    }

    #[inline(always)]
    fn load(from: &Four) -> Self {
        bytemuck::cast(words::load(from))
    }

    #[inline(always)]
    fn store(self, to: &Four) {
        words::store(to, bytemuck::cast(self));
    }
}
