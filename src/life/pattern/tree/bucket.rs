//! Slots of a table's index that share a cache line, and are compared together.

pub const SLOTS: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Bucket(pub [u32; SLOTS]);

impl Bucket {
    /// A bit for each slot whose bits under `mask` are `value`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    #[allow(unsafe_code)] // SIMD: the compiler does not find this from the plain loop below.
    pub fn matching(&self, mask: u32, value: u32) -> u32 {
        use std::arch::x86_64::*;
        let [low, high]: [__m128i; 2] = bytemuck::cast(self.0);
        // SAFETY: every x86-64 has SSE2.
        unsafe {
            let equal = |slots| {
                _mm_cmpeq_epi32(
                    _mm_and_si128(slots, _mm_set1_epi32(mask as i32)),
                    _mm_set1_epi32(value as i32),
                )
            };
            _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(equal(low), equal(high)), _mm_setzero_si128()))
                as u32
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub fn matching(&self, mask: u32, value: u32) -> u32 {
        (0..SLOTS).map(|index| u32::from(self.0[index] & mask == value) << index).sum()
    }

    /// Fills the first free slot, if there is one.
    #[inline(always)]
    pub fn add(&mut self, slot: u32) -> bool {
        let free = self.matching(u32::MAX, 0).trailing_zeros();
        self.0.get_mut(free as usize).map(|free| *free = slot).is_some()
    }
}
