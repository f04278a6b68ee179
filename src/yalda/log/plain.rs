//! The fast path: a run of ASCII numbers between spaces, tabs or commas, 64 bytes at a time.
//!
//! A loop over bytes would mispredict at every number's end. Here a bit mask gives all the ends in a block,
//! and each number is converted from the word that it ends, with no branch on its length.

use std::mem;

use super::TAKEN;

const BLOCK: usize = 64;
const WORD: usize = 8;

/// Fills `new` with the origins in `old` that the numbers index, marking each as `TAKEN`. `bytes` starts just
/// after a number. Stops before anything that is not plain or not right, and returns how many bytes and how
/// many indices it took.
pub(super) fn compose(bytes: &[u8], old: &mut [u32], new: &mut [u32]) -> (usize, usize) {
    // Numbers of up to three digits are converted in half the width.
    if old.len() <= 1000 {
        compose_with(bytes, old, new, short_value)
    } else {
        compose_with(bytes, old, new, long_value)
    }
}

#[inline(always)]
fn compose_with(
    bytes: &[u8],
    old: &mut [u32],
    new: &mut [u32],
    value: impl Fn(u64) -> usize,
) -> (usize, usize) {
    let (mut taken_to, mut filled) = (0, 0);
    // The word before the block, then the block.
    let mut window = [b' '; WORD + BLOCK];
    let mut digit_before = 0;
    for (index, block) in bytes.as_chunks::<BLOCK>().0.iter().enumerate() {
        window.copy_within(BLOCK.., 0);
        window[WORD..].copy_from_slice(block);
        let digits = mask(block, |byte| byte.is_ascii_digit());
        let unusual = !digits & !mask(block, |byte| (byte == b' ') | (byte == b',') | (byte == b'\t'));
        let line_ends = mask(block, |byte| (byte == b'\n') | (byte == b'\r'));
        let first_unusual = unusual & unusual.wrapping_neg();
        // A number ends at the byte after its last digit, which may be the line's end.
        let mut ends = (digits << 1 | digit_before)
            & !digits
            & (first_unusual.wrapping_sub(1) | first_unusual & line_ends);
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            let word = u64::from_le_bytes(window[end..end + WORD].try_into().expect("eight bytes"));
            match (old.get_mut(value(word)), new.get_mut(filled)) {
                (Some(origin), Some(place)) if *origin != TAKEN => *place = mem::replace(origin, TAKEN),
                _ => return (taken_to, filled),
            }
            (taken_to, filled) = (index * BLOCK + end, filled + 1);
            ends &= ends - 1;
        }
        if unusual != 0 {
            break;
        }
        digit_before = digits >> 63;
    }
    (taken_to, filled)
}

/// A bit for each byte that passes `test`. The compiler vectorises the tests, and a product gathers eight
/// of their results at once.
#[inline(always)]
fn mask(block: &[u8; BLOCK], test: impl Fn(u8) -> bool) -> u64 {
    let flags: [u8; BLOCK] = std::array::from_fn(|index| test(block[index]) as u8);
    let gathered = flags
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    gathered.enumerate().fold(0, |mask, (index, bits)| mask | bits << (8 * index))
}

/// The number of up to seven digits that ends `word`, or one out of range if it may be longer. Among plain
/// bytes, only digits have bit 4 set.
#[inline(always)]
fn long_value(word: u64) -> usize {
    let separators = !word & 0x1010_1010_1010_1010;
    if separators == 0 {
        return usize::MAX;
    }
    let digits = word & 0x0f0f_0f0f_0f0f_0f0f & u64::MAX << separators.ilog2();
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as usize
}

/// `long_value` for up to three digits.
#[inline(always)]
fn short_value(word: u64) -> usize {
    let word = (word >> 32) as u32;
    let separators = !word & 0x1010_1010;
    if separators == 0 {
        return usize::MAX;
    }
    let digits = word & 0x0f0f_0f0f & u32::MAX << separators.ilog2();
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) as usize
}
