//! Words that threads share, read and compared four at a time.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

pub type Four = [AtomicU32; 4];

/// A relaxed load of each word.
#[inline(always)]
#[allow(unsafe_code)] // SIMD: Rust has no atomic load of a vector, and never joins those of words.
pub fn load(words: &Four) -> [u32; 4] {
    #[cfg(target_arch = "x86_64")]
    {
        let vector: std::arch::x86_64::__m128i;
        // SAFETY: it reads only `words`, and tears none of them, as each is aligned.
        unsafe {
            std::arch::asm!(
                "movdqu {}, [{}]", out(xmm_reg) vector, in(reg) words,
                options(readonly, nostack, preserves_flags),
            );
        }
        bytemuck::cast(vector)
    }
    #[cfg(not(target_arch = "x86_64"))]
    words.each_ref().map(|word| word.load(Relaxed))
}

#[inline(always)]
pub fn store(words: &Four, values: [u32; 4]) {
    (0..4).for_each(|at| words[at].store(values[at], Relaxed));
}

/// A bit for each of eight words whose bits under `mask` are `value`.
#[inline(always)]
#[allow(unsafe_code)] // SIMD: the compiler does not find this from the plain loop.
pub fn matching(words: [[u32; 4]; 2], mask: u32, value: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE2.
    unsafe {
        use std::arch::x86_64::*;
        let mask = _mm_set1_epi32(mask as i32);
        let value = _mm_set1_epi32(value as i32);
        let equal = |four: [u32; 4]| _mm_cmpeq_epi32(_mm_and_si128(bytemuck::cast(four), mask), value);
        let halves = _mm_packs_epi32(equal(words[0]), equal(words[1]));
        _mm_movemask_epi8(_mm_packs_epi16(halves, _mm_setzero_si128())) as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..8).map(|at| u32::from(words[at / 4][at % 4] & mask == value) << at).sum()
}
