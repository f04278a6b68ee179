//! Catalysts, against trying every place.

use std::collections::BTreeSet;

use super::*;
use crate::check::sorted;

const QUEEN_BEE: [Cell; 12] =
    [(0, 0), (0, 1), (2, 1), (1, 2), (3, 2), (1, 3), (4, 3), (1, 4), (3, 4), (0, 5), (2, 5), (0, 6)];
const BLOCK: [Cell; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

fn step(cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let around = |&(x, y): &Cell| (0..9).map(move |bit| (x + bit % 3 - 1, y + bit / 3 - 1));
    let lives = |cell: &Cell| match around(cell).filter(|near| cells.contains(near)).count() {
        3 => true,
        count => count == 4 && cells.contains(cell),
    };
    cells.iter().flat_map(around).collect::<BTreeSet<_>>().into_iter().filter(lives).collect()
}

fn with_blocks(terms: &str) -> Vec<Vec<Cell>> {
    let mut question = ask("catalyst", pattern(LifeLike::LIFE, Board::Plane, &QUEEN_BEE), terms);
    question.add_still_life(pattern(LifeLike::LIFE, Board::Plane, &BLOCK), Budget::UNLIMITED).unwrap();
    answers(question).unwrap()
}

#[test]
fn the_places_for_a_block_are_those_of_trying_every_one() {
    let (last_touch, recovery) = (32, 12);
    let alone: Vec<_> = std::iter::successors(Some(BTreeSet::from(QUEEN_BEE)), |cells| Some(step(cells)))
        .take(last_touch + 2)
        .collect();
    let mut expected = BTreeSet::new();
    for (left, top) in (-14..18).flat_map(|x| (-6..12).map(move |y| (x, y))) {
        let block = BTreeSet::from(BLOCK.map(|(x, y)| (x + left, y + top)));
        let is_near = |cells: &BTreeSet<Cell>| {
            cells.iter().any(|(x, y)| (-2..4).contains(&(x - left)) && (-2..4).contains(&(y - top)))
        };
        let is_touched = |&at: &usize| {
            is_near(&alone[at])
                && (!alone[at].is_disjoint(&block) || step(&(&alone[at] | &block)) != &alone[at + 1] | &block)
        };
        let Some(touch) = (0..=last_touch).find(is_touched).filter(|&touch| touch > 0) else { continue };
        let is_whole = |cells: BTreeSet<Cell>| {
            cells
                .iter()
                .filter(|(x, y)| (-1..3).contains(&(x - left)) && (-1..3).contains(&(y - top)))
                .eq(&block)
        };
        let later = std::iter::successors(Some(step(&(&alone[touch] | &block))), |cells| Some(step(cells)));
        if later.take(recovery + 3).map(is_whole).collect::<Vec<_>>().windows(4).any(|run| run == [true; 4]) {
            expected.insert(sorted(&alone[0] | &block));
        }
    }
    assert!(!expected.is_empty());
    assert_eq!(BTreeSet::from_iter(with_blocks("generations=32 recovery=12")), expected);
}

#[test]
fn two_blocks_make_a_queen_bee_into_its_shuttle() {
    let shuttles = with_blocks("catalysts=2 period=30");
    // Each block may be on either side of the bee's line.
    assert_eq!(shuttles.iter().map(Vec::len).collect::<Vec<_>>(), [20; 4]);
}
