//! AVX-512, AVX2 and SSE2.

use std::arch::x86_64::*;

use super::vector;

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,popcnt,bmi2")]
#[inline(never)]
pub(super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2,popcnt,bmi2")]
#[inline(never)]
pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// A shift count. A constant one is compiled into the instruction.
#[inline(always)]
fn count(bits: u32) -> __m128i {
    bytemuck::cast([u64::from(bits), 0])
}

vector! {
    Avx512(__m512i) { const TERNARY: bool = true; const IS_FALLBACK: bool = false; }
    fn apart(work: impl FnOnce() -> Self) -> Self { with_avx512(work) }
    fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
    fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
    fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
    fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
    fn shl(self, bits: u32) -> Self { Self(_mm512_sll_epi32(self.0, count(bits))) }
    fn shr(self, bits: u32) -> Self { Self(_mm512_srl_epi32(self.0, count(bits))) }
    fn shl_words(self, bits: u32) -> Self { Self(_mm512_sll_epi64(self.0, count(bits))) }
    fn shr_words(self, bits: u32) -> Self { Self(_mm512_srl_epi64(self.0, count(bits))) }
    fn interleave_words(self, other: Self) -> [Self; 2] {
        let (low, high) = (_mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15));
        [Self(_mm512_permutex2var_epi64(self.0, low, other.0)), Self(_mm512_permutex2var_epi64(self.0, high, other.0))]
    }
    fn skip_one_lane(self, next: Self) -> Self { Self(_mm512_alignr_epi32::<1>(next.0, self.0)) }
    fn skip_two_lanes(self, next: Self) -> Self { Self(_mm512_alignr_epi32::<2>(next.0, self.0)) }
    fn occupied_bytes(self) -> u64 { _mm512_test_epi8_mask(self.0, self.0) }
    fn occupied_lanes(self) -> u32 { _mm512_test_epi32_mask(self.0, self.0).into() }
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))]
    }
    fn shuffle(self, table: &[u8; 16]) -> Self {
        Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(bytemuck::cast(*table)), self.0))
    }
    fn add_bytes(self, addend: u8) -> Self { Self(_mm512_add_epi8(self.0, _mm512_set1_epi8(addend as i8))) }
    fn shift_in_zeroness(self, other: Self) -> Self {
        Self(_mm512_avg_epu8(self.0, _mm512_movm_epi8(_mm512_testn_epi8_mask(other.0, other.0))))
    }
    fn ternary<const TABLE>(a: Self, b: Self, c: Self) -> Self {
        Self(_mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0))
    }
    fn from_bands(bands: [&[u32; 8]; 4], index: usize) -> Self {
        let (low, high) = (bytemuck::cast(*bands[2 * index]), bytemuck::cast(*bands[2 * index + 1]));
        Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
    }
}

vector! {
    Avx2(__m256i) { const IS_FALLBACK: bool = false; }
    fn apart(work: impl FnOnce() -> Self) -> Self { with_avx2(work) }
    fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
    fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
    fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
    fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
    fn shl(self, bits: u32) -> Self { Self(_mm256_sll_epi32(self.0, count(bits))) }
    fn shr(self, bits: u32) -> Self { Self(_mm256_srl_epi32(self.0, count(bits))) }
    fn shl_words(self, bits: u32) -> Self { Self(_mm256_sll_epi64(self.0, count(bits))) }
    fn shr_words(self, bits: u32) -> Self { Self(_mm256_srl_epi64(self.0, count(bits))) }
    fn interleave_words(self, other: Self) -> [Self; 2] {
        let (even, odd) = (_mm256_unpacklo_epi64(self.0, other.0), _mm256_unpackhi_epi64(self.0, other.0));
        [Self(_mm256_permute2x128_si256::<0x20>(even, odd)), Self(_mm256_permute2x128_si256::<0x31>(even, odd))]
    }
    fn skip_one_lane(self, next: Self) -> Self {
        Self(_mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x21>(self.0, next.0), self.0))
    }
    fn skip_two_lanes(self, next: Self) -> Self {
        Self(_mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, next.0), self.0))
    }
    fn occupied_bytes(self) -> u64 {
        (!_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32).into()
    }
    fn occupied_lanes(self) -> u32 {
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u32 ^ 0xff
    }
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))]
    }
    fn shuffle(self, table: &[u8; 16]) -> Self {
        Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytemuck::cast(*table)), self.0))
    }
    fn add_bytes(self, addend: u8) -> Self { Self(_mm256_add_epi8(self.0, _mm256_set1_epi8(addend as i8))) }
    fn shift_in_zeroness(self, other: Self) -> Self {
        Self(_mm256_avg_epu8(self.0, _mm256_cmpeq_epi8(other.0, _mm256_setzero_si256())))
    }
}

vector! {
    Sse2(__m128i) {}
    fn splat(word: u64) -> Self { Self(_mm_set1_epi64x(word as i64)) }
    fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
    fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
    fn xor(self, other: Self) -> Self { Self(_mm_xor_si128(self.0, other.0)) }
    fn shl(self, bits: u32) -> Self { Self(_mm_sll_epi32(self.0, count(bits))) }
    fn shr(self, bits: u32) -> Self { Self(_mm_srl_epi32(self.0, count(bits))) }
    fn shl_words(self, bits: u32) -> Self { Self(_mm_sll_epi64(self.0, count(bits))) }
    fn shr_words(self, bits: u32) -> Self { Self(_mm_srl_epi64(self.0, count(bits))) }
    fn interleave_words(self, other: Self) -> [Self; 2] {
        [Self(_mm_unpacklo_epi64(self.0, other.0)), Self(_mm_unpackhi_epi64(self.0, other.0))]
    }
    fn skip_one_lane(self, next: Self) -> Self {
        Self(_mm_or_si128(_mm_srli_si128::<4>(self.0), _mm_slli_si128::<12>(next.0)))
    }
    fn skip_two_lanes(self, next: Self) -> Self {
        Self(_mm_or_si128(_mm_srli_si128::<8>(self.0), _mm_slli_si128::<8>(next.0)))
    }
    fn occupied_bytes(self) -> u64 {
        (!_mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) as u16).into()
    }
    fn occupied_lanes(self) -> u32 {
        _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(self.0, _mm_setzero_si128()))) as u32 ^ 0xf
    }
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))]
    }
}
