//! `c/examples/play.c`, the assignment in one file.

use std::fs::{self, File};
use std::path::Path;

use crate::batch;
use crate::session::Session;
use crate::support::{c_caller, root, scratch};

fn play(board: &Path) -> Session {
    Session::start(c_caller("c/examples/play.c").stdin(File::open(board).unwrap()), 80, 26)
}

#[test]
fn it_plays_the_board_on_standard_input_with_a_z_and_space() {
    let mut game = play(&root().join("patterns/gun.txt"));
    game.until("it run", |game| game.generation() > 2).expect("delay 80 ms");
    game.press("A").expect("delay 40 ms").press("aaaaaa").expect("delay 10 ms");
    game.press("Zzz").expect("delay 80 ms").press("zzzzzzzz").expect("delay 1280 ms");
    game.until("the right cells", |game| {
        game.find('O') == batch(&format!("patterns/gun.txt -g {}", game.generation()))
    });
    game.quit(" ");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    play(&root().join("patterns/gun.txt")).expect("gen ").quit("\x03");
}

#[test]
fn a_bad_board_gets_its_line_and_leaves_the_terminal_untouched() {
    let path = scratch().join("bad.rle");
    fs::write(&path, "x = 3, y = 1\no?o!").unwrap();
    let mut game = play(&path);
    assert_eq!(game.end().code(), Some(1));
    assert!(game.words().starts_with("play: line 2: ") && !game.output.contains(&0x1b), "{}", game.words());
}
