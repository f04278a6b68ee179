//! Glyphs, colour, notes and help, and the bytes that they take.

use std::fs;

use vt100::Color;

use crate::session::{DOWN, Session, player};
use crate::support::scratch;
use crate::{Live, batch, shape};

#[test]
fn without_unicode_every_byte_is_ascii() {
    let mut game = Session::play_at("--random --paused", 80, 24);
    game.press(" ").expect("population").press("[[").expect("zoom").press("e\t").expect("glider");
    game.press("sشب").expect("??_").press("\x15\r?").expect("TIME").press("q").expect("editing").quit("q");
    assert!(game.output.is_ascii());
}

#[test]
fn unicode_gives_half_blocks_and_then_braille() {
    let soup = batch("--random --seed 1");
    let mut game = Session::play_at("--random --seed 1 --paused --unicode", 80, 24);
    let drawn = |game: &Session, parts: &[(char, usize, usize)], (width, height): (usize, usize)| -> Live {
        let place = |&(glyph, dx, dy): &(char, usize, usize)| {
            game.find(glyph).into_iter().map(move |(x, y)| (width * x + dx, height * y + dy))
        };
        shape(&parts.iter().flat_map(place).collect())
    };
    game.until("half blocks", |game| {
        drawn(game, &[('▀', 0, 0), ('▄', 0, 1), ('█', 0, 0), ('█', 0, 1)], (1, 2)) == soup
    });
    // Braille numbers its dots down the left, down the right, and then along the bottom.
    let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let raised = (0..256)
        .flat_map(|bits| (0..8).filter(move |dot| bits >> dot & 1 == 1).map(move |dot| (bits, dots[dot])));
    let braille: Vec<_> =
        raised.map(|(bits, (x, y))| (char::from_u32(0x2800 + bits).unwrap(), x, y)).collect();
    game.press("[").until("Braille", |game| drawn(game, &braille, (2, 4)) == soup).quit("q");
}

#[test]
fn newborn_and_old_cells_have_their_own_colours() {
    let mut game = Session::play("patterns/gun.txt --paused");
    for generation in 1..=15 {
        game.press(" ").expect(&format!("gen {generation} "));
    }
    let before = batch("patterns/gun.txt -g 14");
    let now = batch("patterns/gun.txt -g 15");
    let colour = |&(x, y): &(usize, usize)| game.screen().cell(y as u16, x as u16).unwrap().fgcolor();
    assert!(now.iter().all(|cell| (colour(cell) == Color::Idx(2)) != before.contains(cell)));
    assert_eq!(colour(now.iter().max_by_key(|cell| cell.1).unwrap()), Color::Idx(6), "the eater's tail");
    game.quit("q");
}

#[test]
fn no_color_and_a_dumb_terminal_are_honoured() {
    for (variable, value) in [("NO_COLOR", "1"), ("TERM", "dumb")] {
        let mut game = Session::start(player("patterns/gun.txt --paused").env(variable, value), 80, 26);
        game.expect("gen 0 ").press(" ").expect("gen 1 ").expect_cells(&batch("patterns/gun.txt -g 1"));
        game.press("e").expect("editing").quit("q");
        let output = String::from_utf8_lossy(&game.output);
        let mut commands =
            output.split('\x1b').skip(1).map(|sequence| sequence.chars().find(char::is_ascii_alphabetic));
        assert!(!commands.any(|command| value == "dumb" || command == Some('m')), "{output:?}");
    }
}

#[test]
fn a_frame_of_the_gun_takes_under_300_bytes() {
    for rows in [24, 26] {
        let mut game = Session::play_at("patterns/gun.txt --speed 60", 80, rows);
        game.until("three periods", |game| game.generation() >= 90).press("p").expect("paused");
        let bytes = game.output.len() as u128 / game.generation();
        assert!(bytes < 300, "{bytes}");
        game.quit("q");
    }
}

#[test]
fn help_lists_every_key_and_scrolls_on_a_small_screen() {
    let mut game = Session::play_at("patterns/gun.txt", 80, 24);
    game.press("?");
    for words in
        ["a + = faster", "b Backspace step back", "[ ] zoom", "% random soup", "m flip", "q quit", "e leave"]
    {
        game.expect(words);
    }
    game.resize(20, 5)
        .expect_no("quit")
        .press(&DOWN.repeat(200))
        .expect("selecting")
        .press("h")
        .expect("gen ")
        .quit("q");
}

#[test]
fn the_readers_notes_and_a_chosen_seed_are_shown() {
    let path = scratch().join("wide.txt");
    fs::write(&path, format!("{}1\n1\n", "0".repeat(90))).unwrap();
    let mut game = Session::start(player("--paused").arg(path), 100, 30);
    game.expect("gen 0 ").expect("91x25").press(" ").expect_no("91x25").quit("q");
    Session::play("--random --paused").expect("--seed ").quit("q");
}

#[test]
fn a_typed_name_cannot_act_on_the_terminal() {
    let mut game = Session::play("patterns/gun.txt --paused --unicode");
    game.press("sno/a\u{9b}2J\u{202e}b")
        .expect("no/a?2J?b_")
        .press("\r")
        .expect("not saved: no/a?2J?b.rle")
        .quit("q");
}
