//! The fast path: lines of ASCII numbers between spaces, tabs or commas, 64 bytes at a time.
//!
//! A loop over bytes would mispredict at every number's end. Here a bit mask gives all the ends in a block,
//! and each number is converted from the bytes before its end, with no branch on its length.

use std::mem;

use super::TAKEN;

const BLOCK: usize = 64;

/// How many bytes before the first that counts must be readable, so that any number ends a whole word.
pub(super) const LEAD: usize = 8;

/// A block, after its lead.
type Window = [u8; LEAD + BLOCK];

/// How far `compose` got.
#[derive(Default)]
pub(super) struct Reached {
    /// Up to the end of the last number taken, without the lead.
    pub bytes: usize,
    /// How many indices the last shuffle has.
    pub filled: usize,
    /// How many shuffles were begun, each on a new line. With each, `old` and `new` changed roles.
    pub begun: usize,
}

/// Goes on filling `new` with the origins in `old` that the numbers index, marking each as `TAKEN`. After its
/// lead, `bytes` starts just after a number. Stops before anything that is not plain or not right, and
/// wherever lines and shuffles do not end together.
pub(super) fn compose(bytes: &[u8], old: &mut [u32], new: &mut [u32], filled: usize) -> Reached {
    let length = old.len();
    let reached = if length <= 1000 {
        compose_with::<true>(bytes, old, new, filled)
    } else {
        compose_with::<false>(bytes, old, new, filled)
    };
    // A shuffle has not begun until it has an index.
    if reached.filled == 0 {
        Reached { filled: length, begun: reached.begun - 1, ..reached }
    } else {
        reached
    }
}

fn compose_with<'a, const IS_SHORT: bool>(
    bytes: &[u8],
    mut old: &'a mut [u32],
    mut new: &'a mut [u32],
    filled: usize,
) -> Reached {
    let mut reached = Reached { filled, ..Reached::default() };
    let (mut start, mut digit_before) = (0, 0);
    while let Some(window) = bytes[start..].first_chunk() {
        let (digits, mut line_ends, plain) = classify(window);
        let short_values = if IS_SHORT { short_values(window) } else { [0; BLOCK] };
        // A number ends at the byte after its last digit.
        let mut ends = (digits << 1 | digit_before) & !digits & plain;
        line_ends &= plain;
        loop {
            let this_line = line_ends ^ line_ends.wrapping_sub(1);
            let mut due = ends & this_line;
            while due != 0 {
                let end = due.trailing_zeros() as usize;
                let value = if IS_SHORT { short_values[end] as usize } else { long_value(window, end) };
                match (old.get_mut(value), new.get_mut(reached.filled)) {
                    (Some(origin), Some(place)) if *origin != TAKEN => *place = mem::replace(origin, TAKEN),
                    _ => return reached,
                }
                reached.bytes = start + end;
                reached.filled += 1;
                due &= due - 1;
            }
            if line_ends == 0 {
                break;
            } else if reached.filled == new.len() {
                mem::swap(&mut old, &mut new);
                reached.filled = 0;
                reached.begun += 1;
            } else if reached.filled > 0 {
                return reached;
            }
            ends &= !this_line;
            line_ends &= !this_line;
        }
        if plain != u64::MAX {
            break;
        }
        start += BLOCK;
        digit_before = digits >> 63;
    }
    reached
}

/// A block's digits, its LFs, and the bytes before the first that is not plain. A CR is plain, but only an LF
/// may follow it, so that counting LFs counts the lines.
#[inline(always)]
fn classify(window: &Window) -> (u64, u64, u64) {
    let byte = |index: usize| window[LEAD + index];
    let is_unusual = |index: usize| {
        let (byte, before) = (byte(index), window[LEAD + index - 1]);
        let is_spacing = (byte == b' ') | (byte == b',') | (byte == b'\t') | (byte == b'\r');
        !((byte.is_ascii_digit() | is_spacing) & (before != b'\r') | (byte == b'\n'))
    };
    let any_unusual = (0..BLOCK).fold(false, |any, index| any | is_unusual(index));
    let unusual = if any_unusual { mask(is_unusual) } else { 0 };
    let plain = !unusual & unusual.wrapping_sub(1);
    (mask(|index| byte(index).is_ascii_digit()), mask(|index| byte(index) == b'\n'), plain)
}

/// A bit for each index in a block that passes `test`. The compiler vectorises the tests, and a product
/// gathers eight of their results at once.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u64 {
    let flags: [u8; BLOCK] = std::array::from_fn(|index| test(index) as u8);
    let gathered = flags
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    gathered.enumerate().fold(0, |mask, (index, bits)| mask | bits << (8 * index))
}

/// The number of up to seven digits that ends at `end`, or one out of range if it may be longer. Among plain
/// bytes, only digits have bit 4 set.
#[inline(always)]
fn long_value(window: &Window, end: usize) -> usize {
    let word = u64::from_le_bytes(window[end..end + LEAD].try_into().expect("eight bytes"));
    let separators = !word & 0x1010_1010_1010_1010;
    if separators == 0 {
        return usize::MAX;
    }
    let digits = word & 0x0f0f_0f0f_0f0f_0f0f & u64::MAX << separators.ilog2();
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as usize
}

/// `long_value` for up to three digits, at every place in the block at once. In vectors, that is cheaper than
/// converting only where numbers end.
#[inline(always)]
fn short_values(window: &Window) -> [u16; BLOCK] {
    let mut values = [0; BLOCK];
    for (end, value) in values.iter_mut().enumerate() {
        let digit = |back: usize| window[LEAD + end - back].wrapping_sub(b'0');
        let all_ones_if_digit = |back: usize| 0u8.wrapping_sub((digit(back) < 10) as u8);
        let tens = digit(2) & all_ones_if_digit(2);
        let hundreds = (digit(3) | all_ones_if_digit(4)) & all_ones_if_digit(3) & all_ones_if_digit(2);
        *value = digit(1).wrapping_add(tens.wrapping_mul(10)) as u16 + 100 * hundreds as u16;
    }
    values
}
