//! A plain word as a vector of two lanes, for processors with no kernel of their own.

use super::Vector;

impl Vector for u64 {
    fn splat(word: u64) -> Self {
        word
    }

    fn and(self, other: Self) -> Self {
        self & other
    }

    fn or(self, other: Self) -> Self {
        self | other
    }

    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    fn shl(self, bits: u32) -> Self {
        bytemuck::cast(bytemuck::cast::<_, [u32; 2]>(self).map(|lane| lane << bits))
    }

    fn shr(self, bits: u32) -> Self {
        bytemuck::cast(bytemuck::cast::<_, [u32; 2]>(self).map(|lane| lane >> bits))
    }

    fn shl_words(self, bits: u32) -> Self {
        self << bits
    }

    fn shr_words(self, bits: u32) -> Self {
        self.unbounded_shr(bits)
    }

    fn interleave_words(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    fn skip_one_lane(self, next: Self) -> Self {
        self >> 32 | next << 32
    }

    fn skip_two_lanes(self, next: Self) -> Self {
        next
    }

    fn occupied_bytes(self) -> u64 {
        self.to_be_bytes().iter().fold(0, |bits, &byte| bits << 1 | u64::from(byte != 0))
    }

    fn occupied_lanes(self) -> u32 {
        u32::from(self as u32 != 0) | u32::from(self >> 32 != 0) << 1
    }

    fn interleave(self, other: Self) -> [Self; 2] {
        let both = [self, other].map(u64::to_le_bytes);
        bytemuck::cast(std::array::from_fn::<u8, 16, _>(|at| both[at % 2][at / 2]))
    }
}
