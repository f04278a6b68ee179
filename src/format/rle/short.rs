//! Runs of `b` and `o` with counts of one digit, which are nearly all of a dense pattern. They are decoded a
//! chunk at a time, with no branch on what they are.

pub const CHUNK: usize = 16;

/// A byte's class is its low four bits, inverted for a letter. So a digit is its own class.
const DEAD: u8 = !b'b' & 15;
const ALIVE: u8 = !b'o' & 15;
const NEWLINE: u8 = b'\n';

const EACH_BYTE: u64 = u64::MAX / 0xff;
const EACH_PAIR: u64 = u64::MAX / 0xffff;

const fn is_count(class: u8) -> bool {
    matches!(class, 1..=9)
}

/// The cells that a byte adds, and their number. A longer count, or one that a line break cuts off, counts as a whole word.
const fn run(before: u8, class: u8) -> (u16, u16) {
    let length = if is_count(before) { before as u16 } else { 1 };
    match class {
        DEAD => (0, length),
        ALIVE => ((1 << length) - 1, length),
        1..=9 | NEWLINE if !is_count(before) => (0, 0),
        _ => (0, 64),
    }
}

/// The same for two bytes, by the classes of the byte before them and of each, from the low bits up.
static PAIRS: [(u16, u16); 1 << 12] = {
    let mut pairs = [(0, 0); 1 << 12];
    let mut index = 0;
    while index < pairs.len() {
        let (before, first, second) = (index as u8 & 15, index as u8 >> 4, (index >> 8) as u8);
        let ((cells, length), (more, more_length)) = (run(before, first), run(first, second));
        pairs[index] = (cells | more.wrapping_shl(length as u32), length + more_length);
        index += 1;
    }
    pairs
};

/// The cells of a chunk and their number, if it is all short runs and they fill less than a word. `count` is
/// the digit just before the chunk, or 0, and becomes the one that it ends in.
#[inline(always)]
pub fn decode(chunk: &[u8; CHUNK], count: &mut u8) -> Option<(u64, u32)> {
    // With `&` and `|`, this takes a few vector instructions.
    let has_class =
        |byte: u8| (byte.wrapping_sub(b'1') < 9) | (byte == b'b') | (byte == b'o') | (byte == b'\n');
    if !chunk.iter().fold(true, |all, &byte| all & has_class(byte)) {
        return None;
    }
    let (mut cells, mut length, mut before) = (0, 0, *count);
    for &bytes in chunk.as_chunks().0 {
        let bytes = u64::from_le_bytes(bytes);
        let classes = bytes ^ ((bytes >> 6 & EACH_BYTE) * 15);
        let in_pairs = |classes: u64, place: u32| classes & (EACH_PAIR * 15) << place;
        let indices =
            in_pairs(classes << 8 | u64::from(before), 0) | in_pairs(classes << 4, 4) | in_pairs(classes, 8);
        for pair in 0..4 {
            let (run, run_length) = PAIRS[(indices >> (16 * pair)) as usize % PAIRS.len()];
            cells |= u64::from(run).wrapping_shl(length);
            length += u32::from(run_length);
        }
        before = (classes >> 56) as u8 & 15;
    }
    (length < 64).then(|| {
        *count = if is_count(before) { before } else { 0 };
        (cells, length)
    })
}
