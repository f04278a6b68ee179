//! The most that one core could do: the Life kernel's operations, timed on registers alone.

use std::arch::asm;
use std::time::Instant;

/// The logic operations in which `src/kernel/logic.rs` advances two vectors, by gates of two inputs or three.
const BINARY: u64 = 33;
#[cfg(target_arch = "x86_64")]
const TERNARY: u64 = 15;

const ROUNDS: u64 = 1 << 22;

pub struct Instructions {
    /// As `PARLOR_SIMD` takes it.
    pub name: &'static str,
    bits: u64,
    operations: u64,
    /// Runs `32 * ROUNDS` operations.
    run: fn(),
}

/// A loop of 32 operations, on enough registers that none waits for another.
macro_rules! rounds {
    ($counter:tt, $operation:literal, $($end:literal),*) => {
        // SAFETY: the processor was found to have the instructions, and they touch no memory.
        || unsafe {
            asm!(
                ".p2align 6", "2:",
                ".irp n, 0,1,2,3,4,5,6,7, 0,1,2,3,4,5,6,7, 0,1,2,3,4,5,6,7, 0,1,2,3,4,5,6,7", $operation, ".endr",
                $($end),*,
                inout($counter) ROUNDS => _, clobber_abi("C"), options(nomem, nostack)
            )
        }
    };
}

impl Instructions {
    /// Those of the processor that the targets are set for, or else the one that it has.
    #[cfg(target_arch = "x86_64")]
    pub fn available() -> Vec<Self> {
        macro_rules! x86 {
            ($operation:literal $(, $after:literal)?) => {
                rounds!("rcx", $operation, "dec rcx", "jnz 2b" $(, $after)?)
            };
        }
        let mut all = Vec::new();
        if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
            let run = x86!(r"vpternlogd zmm\n, zmm8, zmm9, 0x96", "vzeroupper");
            all.push(Self { name: "avx512", bits: 512, operations: TERNARY, run });
        }
        all.push(if is_x86_feature_detected!("avx2") {
            Self {
                name: "avx2",
                bits: 256,
                operations: BINARY,
                run: x86!(r"vpxor ymm\n, ymm8, ymm9", "vzeroupper"),
            }
        } else {
            Self { name: "sse2", bits: 128, operations: BINARY, run: x86!(r"pxor xmm\n, xmm8") }
        });
        all
    }

    #[cfg(target_arch = "aarch64")]
    pub fn available() -> Vec<Self> {
        let run = rounds!("x9", r"eor v\n\().16b, v16.16b, v17.16b", "subs x9, x9, 1", "b.ne 2b");
        vec![Self { name: "neon", bits: 128, operations: BINARY, run }]
    }

    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    pub fn available() -> Vec<Self> {
        Vec::new()
    }

    /// The seconds that `cells` would take at the limit.
    pub fn seconds_for(&self, cells: u64) -> f64 {
        let start = Instant::now();
        (self.run)();
        let operation = start.elapsed().as_secs_f64() / (32 * ROUNDS) as f64;
        operation * self.operations as f64 * cells as f64 / (2 * self.bits) as f64
    }
}
