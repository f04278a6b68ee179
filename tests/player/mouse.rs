//! Dragging and the wheel.

use crate::Live;
use crate::session::Session;

const EMPTY: &str = "--random --seed 1 --density 0 --paused";

/// An event as xterm reports it, at a place counted from 0.
fn event(number: u8, (column, row): (usize, usize), last: char) -> String {
    format!("\x1b[<{number};{};{}{last}", column + 1, row + 1)
}

pub fn drag(places: &[(usize, usize)]) -> String {
    let moves: String = places[1..].iter().map(|&place| event(32, place, 'M')).collect();
    event(0, places[0], 'M') + &moves + &event(0, places[places.len() - 1], 'm')
}

#[test]
fn dragging_draws_an_unbroken_line_that_one_undo_takes_back() {
    let line: Live = (10..=20).map(|x| (x, 5)).chain((1..=3).map(|step| (20 + step, 5 + step))).collect();
    let mut game = Session::play(EMPTY);
    game.press("e").expect("editing").press(&drag(&[(10, 5), (20, 5), (15, 5), (20, 5), (23, 8)]));
    game.expect("pop 14 ").press("e").expect("paused").expect_cells(&line);
    game.press("e").press(&drag(&[(12, 5), (5, 5)])).expect("pop 11 ");
    game.press("u").expect("pop 14 ").press("u").expect("pop 0 ").quit("q");
}

#[test]
fn a_drag_longer_than_one_edit_holds_loses_no_cell() {
    let rows: Vec<_> = (0..50).flat_map(|row| [(0, row % 25), (79, row % 25), (0, row % 25)]).collect();
    Session::play(EMPTY).press("e").expect("editing").press(&drag(&rows)).expect("pop 2000 ").quit("qy");
}

#[test]
fn the_wheel_zooms_about_the_cell_at_the_pointer() {
    let mut game = Session::play("--random --seed 1 --density 0 --paused --board plane");
    let place = (14, 6);
    game.press("e").expect("editing").click(place.0, place.1).expect("pop 1 ");
    let words = game.words();
    let cursor = words.split_once("editing ").unwrap().1.split(' ').next().unwrap();
    game.press(&event(64, place, 'M'))
        .until("a wide cell", |game| game.find('X') == [(14, 6), (15, 6)].into());
    game.expect(&format!("editing {cursor} ")).press(&event(65, place, 'M').repeat(4)).expect("zoom 1:4");
    assert_eq!(game.find('X').union(&game.find('+')).collect::<Vec<_>>(), [&place]);
    game.click(3, 3).expect("zoom in to draw").expect("pop 1 ").quit("qy");
}
