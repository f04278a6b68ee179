//! Alan Hensel's letters, which name the ways that a number of neighbours can lie around a cell, and Paul
//! Callahan's for hexagons.

use crate::rule::life_like::orientations;
use crate::rule::{LifeLike, Neighbourhood};

/// For 1 to 4 neighbours, each letter and one of its blocks, as `Rule::next` takes them. From 5 up, a letter
/// names the same shape made of dead cells.
#[rustfmt::skip]
const SHAPES: [&[(char, usize)]; 5] = [
    &[],
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o041), ('n', 0o104)],
    &[('a', 0o013), ('c', 0o105), ('e', 0o052), ('i', 0o007), ('j', 0o016), ('k', 0o142), ('n', 0o015),
      ('q', 0o106), ('r', 0o051), ('y', 0o141)],
    &[('a', 0o017), ('c', 0o505), ('e', 0o252), ('i', 0o055), ('j', 0o152), ('k', 0o143), ('n', 0o107),
      ('q', 0o146), ('r', 0o053), ('t', 0o151), ('w', 0o116), ('y', 0o145), ('z', 0o154)],
];

/// Each block with a dead middle and `count` live neighbours, and its letter if it has one.
pub fn blocks(count: usize, neighbourhood: Neighbourhood) -> Vec<(usize, Option<char>)> {
    if neighbourhood == Neighbourhood::Moore && !count.is_multiple_of(8) {
        let ways = |(letter, shape)| orientations(shape).map(move |way| (way, Some(letter)));
        return letters(count).flat_map(ways).collect();
    }
    let letter = |block| hexagonal_letter(block).filter(|_| neighbourhood == Neighbourhood::Hexagonal);
    let all = (0..512usize).filter(|block| block & LifeLike::CENTRE == 0);
    let counted = all.filter(|block| (block & neighbourhood.mask()).count_ones() as usize == count);
    counted.map(|block| (block, letter(block))).collect()
}

/// The letters for `count` neighbours in alphabetical order, each with one of its blocks.
fn letters(count: usize) -> impl Iterator<Item = (char, usize)> {
    let flip = if count > 4 { Neighbourhood::Moore.mask() } else { 0 };
    SHAPES[count.min(8 - count)].iter().map(move |&(letter, block)| (letter, block ^ flip))
}

/// The letter for the way that the neighbours in `block` lie around a hexagon: ortho, meta or para, as in
/// benzene. Only counts from 2 to 4 have letters.
fn hexagonal_letter(block: usize) -> Option<char> {
    let ring = [1, 5, 8, 7, 3, 0].map(|place| block >> place & 1);
    let changes = |apart: usize| (0..6).filter(|side| ring[*side] != ring[(side + apart) % 6]).count();
    (2..=4).contains(&ring.iter().sum::<usize>()).then(|| match changes(1) {
        2 => 'o',
        _ if changes(2) == 0 || changes(3) == 0 => 'p',
        _ => 'm',
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_of_neighbours_has_exactly_one_letter() {
        for block in (0..512usize).filter(|block| block & !Neighbourhood::Moore.mask() == 0) {
            let count = block.count_ones() as usize;
            let names = letters(count).filter(|&(_, shape)| orientations(shape).any(|way| way == block));
            assert_eq!(names.count(), usize::from(!count.is_multiple_of(8)), "{block:o}");
        }
    }
}
