//! The few operations that the kernels need, on each kind of vector.
//!
//! The vector types are private to this module, and reach a `Job` only through a `Simd` that the processor
//! was found to support. That is what makes their methods safe.

#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

use bytemuck::Pod;

use super::{Job, Logic};

#[cfg(target_endian = "big")]
compile_error!("the kernels take the lanes of a word in little-endian order");

/// Lanes are 32 bits wide, and words 64.
pub trait Vector: Pod {
    const WORDS: usize = size_of::<Self>() / 8;
    const LANES: usize = size_of::<Self>() / 4;
    /// Whether `ternary` exists.
    const TERNARY: bool = false;
    /// Whether it serves only processors that have nothing better. It then lacks `shuffle`, `add_bytes` and
    /// `shift_in_zeroness`, and is not worth a long time compiling.
    const IS_FALLBACK: bool = true;
    /// The bytes in a block. Moving bytes is cheap only within one.
    const BLOCK: usize = if size_of::<Self>() < 16 { size_of::<Self>() } else { 16 };

    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Shifts each lane.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Shifts each word. A shift to the right may be by all 64 bits.
    fn shl_words(self, bits: u32) -> Self;
    fn shr_words(self, bits: u32) -> Self;
    /// The two's words in turn.
    fn interleave_words(self, other: Self) -> [Self; 2];
    /// The lanes from the second on, and then `next`'s first.
    fn skip_one_lane(self, next: Self) -> Self;
    fn skip_two_lanes(self, next: Self) -> Self;
    /// A bit for each byte that is not zero.
    fn occupied_bytes(self) -> u64;
    /// A bit for each lane that is not zero.
    fn occupied_lanes(self) -> u32;
    /// In each block, the two's bytes in turn: those of the first halves, and those of the second.
    fn interleave(self, other: Self) -> [Self; 2];

    /// For each byte, the entry that its low four bits name, or zero if its top bit is set.
    fn shuffle(self, _table: &[u8; 16]) -> Self {
        unreachable!("not for a fallback")
    }

    fn add_bytes(self, _addend: u8) -> Self {
        unreachable!("not for a fallback")
    }

    /// Halves each byte, which must be even, and sets its top bit if that byte of `other` is zero.
    fn shift_in_zeroness(self, _other: Self) -> Self {
        unreachable!("not for a fallback")
    }

    /// For each bit, the bit `4a + 2b + c` of `TABLE`.
    fn ternary<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Self {
        unreachable!("only for vectors that are TERNARY")
    }

    /// Compiles `work` once, as a function with this vector's instructions, and not into each caller.
    #[inline(never)]
    fn apart(work: impl FnOnce() -> Self) -> Self {
        work()
    }

    /// `self + a * b` over GF(2).
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        if Self::TERNARY { Self::ternary::<0x78>(self, a, b) } else { self.xor(a.and(b)) }
    }

    /// The compiler folds this into an `and` beside it.
    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(u64::MAX))
    }

    #[inline(always)]
    fn splat_byte(byte: u8) -> Self {
        Self::splat(u64::from_le_bytes([byte; 8]))
    }

    /// From the start of `items`.
    #[inline(always)]
    fn load<T: Pod>(items: &[T]) -> Self {
        assert!(size_of_val(items) >= size_of::<Self>());
        // SAFETY: the bytes are there, and any will do. The safe ways leave calls and tests in the inner loops.
        unsafe { items.as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        assert!(size_of_val(items) >= size_of::<Self>());
        // SAFETY: as in `load`.
        unsafe { items.as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    /// As `load`, with zeros for the words that are lacking.
    #[inline(always)]
    fn load_padded(words: &[u64]) -> Self {
        if words.len() >= Self::WORDS {
            return Self::load(words);
        }
        let mut padded = [0; 8];
        for (index, word) in padded[..Self::WORDS].iter_mut().enumerate() {
            *word = words.get(index).copied().unwrap_or(0);
        }
        Self::load(&padded)
    }

    /// The vector at `index`, of those that the bands make when laid end to end.
    #[inline(always)]
    fn from_bands(bands: [&[u32; 8]; 4], index: usize) -> Self {
        Self::load(&bands[index * Self::LANES / 8][index * Self::LANES % 8..])
    }
}

/// Declares a vector type around one of the processor's, and implements `Vector`'s methods for it.
macro_rules! vector {
    ($name:ident($inner:ty) { $($constant:item)* } $(
        fn $method:ident $(<const $table:ident>)? ($($argument:tt)*) -> $result:ty { $($body:tt)* }
    )*) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $name($inner);

        // SAFETY: it wraps a register's bits, all patterns of which are valid.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: likewise, and it has no padding.
        unsafe impl bytemuck::Pod for $name {}

        impl super::Vector for $name {
            $($constant)*
            $(
                #[inline(always)]
                fn $method $(<const $table: i32>)? ($($argument)*) -> $result {
                    // SAFETY: the type is used only where the processor has its instructions.
                    unsafe { $($body)* }
                }
            )*
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// Where there is something better, it is compiled only to be tested.
    #[cfg(any(debug_assertions, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
    Scalar,
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

impl Simd {
    /// The widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Some(Level::Sse2),
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon),
            #[cfg(any(debug_assertions, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
            Some(Level::Scalar),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// The one that `PARLOR_SIMD` names, if the processor has it; otherwise the widest.
    pub fn best() -> Self {
        static BEST: OnceLock<Simd> = OnceLock::new();
        *BEST.get_or_init(|| {
            let wanted = std::env::var("PARLOR_SIMD").unwrap_or_default();
            let named = Self::available().find(|simd| format!("{:?}", simd.0).eq_ignore_ascii_case(&wanted));
            named.or(Self::available().next()).expect("one level needs no detection")
        })
    }

    pub(super) fn words(self) -> usize {
        struct Words;
        impl Job for Words {
            type Output = usize;
            fn run<V: Vector>(self, _: &impl Logic) -> usize {
                V::WORDS
            }
        }
        self.run(Words, &super::Life)
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J, logic: &impl Logic) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found these instructions.
            Level::Avx512 => unsafe {
                x86::with_avx512(
                    #[inline(always)]
                    || job.run::<x86::Avx512>(logic),
                )
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found these instructions.
            Level::Avx2 => unsafe {
                x86::with_avx2(
                    #[inline(always)]
                    || job.run::<x86::Avx2>(logic),
                )
            },
            #[cfg(target_arch = "x86_64")]
            Level::Sse2 => run_baseline::<x86::Sse2, J>(job, logic),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => run_baseline::<neon::Neon, J>(job, logic),
            #[cfg(any(debug_assertions, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
            Level::Scalar => run_baseline::<u64, J>(job, logic),
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::best()
    }
}

/// For vectors that every processor of the target has.
#[inline(never)]
fn run_baseline<V: Vector, J: Job>(job: J, logic: &impl Logic) -> J::Output {
    job.run::<V>(logic)
}
