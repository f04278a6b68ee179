//! Moving bits, bytes and words among eight vectors.

use super::Vector;

/// Moves bit i of each byte of vector j to bit j of that byte of vector i.
#[inline(always)]
pub fn transpose_bits<V: Vector>(mut vectors: [V; 8]) -> [V; 8] {
    swap_bits::<V, 1>(&mut vectors, 0x55);
    swap_bits::<V, 2>(&mut vectors, 0x33);
    swap_bits::<V, 4>(&mut vectors, 0x0f);
    vectors
}

/// For vectors that are `APART`, swaps the second's `low` bits of each byte with the first's other bits.
#[inline(always)]
fn swap_bits<V: Vector, const APART: usize>(vectors: &mut [V; 8], low: u8) {
    for pair in 0..4 {
        let first = pair / APART * 2 * APART + pair % APART;
        let change = vectors[first].shr(APART as u32).xor(vectors[first + APART]).and(V::splat_byte(low));
        vectors[first] = vectors[first].xor(change.shl(APART as u32));
        vectors[first + APART] = vectors[first + APART].xor(change);
    }
}

/// Moves word i of vector j to word j of vector i, for as many of the first vectors as one has words.
#[inline(always)]
pub fn transpose_words<V: Vector>(mut vectors: [V; 8]) -> [V; 8] {
    for _ in 0..V::WORDS.ilog2() {
        let before = vectors;
        for pair in 0..V::WORDS / 2 {
            [vectors[2 * pair], vectors[2 * pair + 1]] =
                before[pair].interleave_words(before[pair + V::WORDS / 2]);
        }
    }
    vectors
}

/// Puts byte i of vector j at `bytes[8 * i + j]`.
#[inline(always)]
pub fn to_natural_order<V: Vector>(vectors: [V; 8], bytes: &mut [u8]) {
    let (vectors, bytes) = (riffle(riffle(riffle(vectors))), &mut bytes[..8 * size_of::<V>()]);
    for (index, vector) in vectors.iter().enumerate() {
        for at in (0..size_of::<V>() / V::BLOCK).map(|block| block * V::BLOCK) {
            copy_block::<V>(&bytemuck::bytes_of(vector)[at..], &mut bytes[8 * at + index * V::BLOCK..]);
        }
    }
}

/// The inverse of `to_natural_order`.
#[inline(always)]
pub fn from_natural_order<V: Vector>(bytes: &[u8]) -> [V; 8] {
    let (mut vectors, bytes) = ([V::splat(0); 8], &bytes[..8 * size_of::<V>()]);
    for (index, vector) in vectors.iter_mut().enumerate() {
        for at in (0..size_of::<V>() / V::BLOCK).map(|block| block * V::BLOCK) {
            copy_block::<V>(&bytes[8 * at + index * V::BLOCK..], &mut bytemuck::bytes_of_mut(vector)[at..]);
        }
    }
    for _ in 0..V::BLOCK.ilog2() {
        vectors = riffle(vectors);
    }
    vectors
}

/// Unlike `copy_from_slice`, this is never left as a call.
#[inline(always)]
fn copy_block<V: Vector>(from: &[u8], to: &mut [u8]) {
    match V::BLOCK {
        16 => to.as_chunks_mut::<16>().0[0] = from.as_chunks().0[0],
        _ => to.as_chunks_mut::<8>().0[0] = from.as_chunks().0[0],
    }
}

/// A perfect shuffle of the bytes of eight blocks. It rotates the bits of a byte's place by one.
#[inline(always)]
fn riffle<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let [[a, b], [c, d], [e, f], [g, h]] =
        [a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h)];
    [a, b, c, d, e, f, g, h]
}
