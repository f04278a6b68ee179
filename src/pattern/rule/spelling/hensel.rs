//! Alan Hensel's letters, which name the ways that a number of neighbours can lie around a cell, and Paul
//! Callahan's for hexagons.

use crate::rule::Neighbourhood;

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

/// The letters for `count` neighbours in alphabetical order, each with one of its blocks.
pub fn letters(count: usize) -> impl Iterator<Item = (char, usize)> + Clone {
    let flip = if count > 4 { Neighbourhood::Moore.mask() } else { 0 };
    SHAPES[count.min(8 - count)].iter().map(move |&(letter, block)| (letter, block ^ flip))
}

/// A block in each of its rotations and reflections.
pub fn orientations(block: usize) -> impl Iterator<Item = usize> {
    (0..8).map(move |turn| {
        let moved = |bit: usize| {
            let (row, column) = if turn & 4 == 0 { (bit / 3, bit % 3) } else { (bit % 3, bit / 3) };
            3 * if turn & 2 == 0 { row } else { 2 - row } + if turn & 1 == 0 { column } else { 2 - column }
        };
        (0..9).map(|bit| (block >> bit & 1) << moved(bit)).sum()
    })
}

/// The letter for the way that the neighbours in `block` lie around a hexagon: ortho, meta or para, as in
/// benzene. Only counts from 2 to 4 have letters.
pub fn hexagonal_letter(block: usize) -> Option<char> {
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
