//! NEON. It has only a left shift by a count in a register, which goes right when the count is negative.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::vector;

vector! {
    Neon(uint32x4_t) { const IS_FALLBACK: bool = false; }
    fn splat(word: u64) -> Self { Self(vreinterpretq_u32_u64(vdupq_n_u64(word))) }
    fn and(self, other: Self) -> Self { Self(vandq_u32(self.0, other.0)) }
    fn or(self, other: Self) -> Self { Self(vorrq_u32(self.0, other.0)) }
    fn xor(self, other: Self) -> Self { Self(veorq_u32(self.0, other.0)) }
    fn shl(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(bits as i32))) }
    fn shr(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(-(bits as i32)))) }
    fn shl_words(self, bits: u32) -> Self { cast(vshlq_u64(cast(self), vdupq_n_s64(bits.into()))) }
    fn shr_words(self, bits: u32) -> Self { cast(vshlq_u64(cast(self), vdupq_n_s64(-i64::from(bits)))) }
    fn interleave_words(self, other: Self) -> [Self; 2] {
        [cast(vzip1q_u64(cast(self), cast(other))), cast(vzip2q_u64(cast(self), cast(other)))]
    }
    fn skip_one_lane(self, next: Self) -> Self { Self(vextq_u32::<1>(self.0, next.0)) }
    fn skip_two_lanes(self, next: Self) -> Self { Self(vextq_u32::<2>(self.0, next.0)) }
    fn occupied_bytes(self) -> u64 {
        let (bytes, weights) = (vreinterpretq_u8_u32(self.0), vdupq_n_u64(0x8040_2010_0804_0201));
        let bits = vandq_u8(vtstq_u8(bytes, bytes), vreinterpretq_u8_u64(weights));
        u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
    }
    fn occupied_lanes(self) -> u32 {
        vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), cast([1u32, 2, 4, 8])))
    }
    fn interleave(self, other: Self) -> [Self; 2] {
        [cast(vzip1q_u8(cast(self), cast(other))), cast(vzip2q_u8(cast(self), cast(other)))]
    }
    fn shuffle(self, table: &[u8; 16]) -> Self {
        cast(vqtbl1q_u8(cast(*table), vandq_u8(cast(self), vdupq_n_u8(0x8f))))
    }
    fn add_bytes(self, addend: u8) -> Self { cast(vaddq_u8(cast(self), vdupq_n_u8(addend))) }
    fn shift_in_zeroness(self, other: Self) -> Self { cast(vsriq_n_u8::<1>(vceqzq_u8(cast(other)), cast(self))) }
}
