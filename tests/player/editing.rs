//! The editor, undo and saving.

use std::fs;
use std::path::Path;

use vt100::MouseProtocolMode;

use crate::session::{DOWN, LEFT, RIGHT, Session, UP, player};
use crate::support::{capped, root, run, scratch};
use crate::{Live, batch, live, shape};

const EMPTY: &str = "--random --seed 1 --density 0 --paused";

/// The gun, played in `folder`.
pub fn play_in(folder: &Path) -> Session {
    let mut game =
        Session::start(player("--paused").arg(root().join("patterns/gun.txt")).current_dir(folder), 80, 26);
    game.expect("gen 0 ");
    game
}

#[test]
fn the_cursor_toggles_cells_and_undo_takes_them_back() {
    let mut game = Session::play(EMPTY);
    game.press("e").expect("editing 0,0 ").press(&[" ", RIGHT, " ", RIGHT, " ", DOWN, "  ", UP].concat());
    game.expect("pop 3 ").until("the cursor on a cell", |game| game.find('X') == [(42, 12)].into());
    game.press("e ").expect("gen 1 ").expect_cells(&[(41, 11), (41, 12), (41, 13)].into());
    game.press("u")
        .expect("gen 0 pop 4 ")
        .press("uuuu")
        .expect("pop 0 ")
        .press("u")
        .expect("nothing to undo")
        .quit("q");
}

#[test]
fn the_mouse_is_taken_only_while_editing() {
    let mut game = Session::play(EMPTY);
    assert_eq!(game.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    game.press("e").expect("editing");
    assert_eq!(game.screen().mouse_protocol_mode(), MouseProtocolMode::ButtonMotion);
    game.click(0, 0).click(79, 24).click(5, 5).click(5, 5).click(3, 25).press("\x1b[M *+").expect("pop 3 ");
    game.press("e").expect("paused").expect_cells(&[(0, 0), (79, 24), (9, 10)].into());
    assert_eq!(game.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    game.quit("qy");
}

#[test]
fn the_editor_scrolls_to_every_row_of_a_board_taller_than_the_screen() {
    let mut game = Session::play_at(EMPTY, 80, 24);
    game.press("e").press(&[UP, LEFT].concat().repeat(50)).expect("-40,-12").press(" ");
    game.press(&DOWN.repeat(50)).expect("-40,12").click(1, 22).expect("-39,12");
    game.press("e").expect("paused").resize(80, 26).expect_cells(&[(0, 0), (1, 24)].into()).quit("qy");
}

#[test]
fn a_stamp_is_turned_flipped_and_put_down_where_it_was_shown() {
    let mut game = Session::play(EMPTY);
    let shows = |picture: &'static str| move |game: &Session| shape(&game.find('*')) == live(picture);
    game.press("e\x1b[Z").expect("Gosper glider gun").press("\t\t").until("a glider", shows(".O\n..O\nOOO"));
    game.press("o")
        .until("it turned", shows("O\nO.O\nOO"))
        .press("m")
        .until("it flipped", shows("..O\nO.O\n.OO"));
    let shown = game.press("o").until("it turned again", shows(".O\nO\nOOO")).find('*');
    game.press(" e").expect("paused").expect_cells(&shown).press("u").expect_cells(&Live::new()).quit("q");
}

#[test]
fn going_back_past_an_edit_and_forward_again_keeps_it_until_a_reset() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("g30\r").expect("gen 30 pop 48 ").press("e e").expect("gen 30 pop 49 ");
    game.press("b")
        .expect("gen 29 ")
        .expect_cells(&batch("patterns/gun.txt -g 29"))
        .press(" ")
        .expect("gen 30 pop 49 ");
    game.press("r").expect("u brings them back").press("g30\r").expect("gen 30 pop 48 ");
    game.press("u").expect("gen 30 pop 49 ").quit("qy");
}

#[test]
fn clearing_and_a_new_soup_can_be_undone() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("  ").expect("gen 2 ").press("ec").expect("gen 0 pop 0 ").press("e%").expect("u goes back");
    let words = game.words();
    let seed = words.split_once("--seed ").unwrap().1.split(';').next().unwrap();
    game.press("a").expect_cells(&batch(&format!("--random --seed {seed}")));
    game.press("uu").expect("gen 2 ").expect_cells(&batch("patterns/gun.txt -g 2")).quit("q");
}

#[test]
fn a_saved_game_resumes_at_its_generation() {
    let folder = scratch();
    play_in(&folder)
        .press("g40\r")
        .expect("gen 40 ")
        .press("smy gunش\x7f\r")
        .expect("saved my gun.rle")
        .quit("q");
    let mut resume = capped("game_of_life", &[]);
    let resumed = run(resume.arg(folder.join("my gun.rle")).args(["-g", "50", "--format", "cells"]), "").ok();
    assert_eq!(live(&resumed), batch("patterns/gun.txt -g 90"));
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = scratch();
    let read = || fs::read_to_string(folder.join("old.cells")).unwrap();
    fs::write(folder.join("old.cells"), "precious").unwrap();
    let mut game = play_in(&folder);
    game.press("sold.cells\r").expect("overwrite it?").press("\r").expect("not saved");
    assert_eq!(read(), "precious");
    game.press("sold.cells\ry").expect("saved old.cells").quit("q");
    assert_eq!(live(&read()), batch("patterns/gun.txt"));
}

#[test]
fn a_failed_save_says_why_and_keeps_the_game_and_its_edits() {
    let folder = scratch();
    fs::create_dir(folder.join("folder.rle")).unwrap();
    let mut game = play_in(&folder);
    game.press("e smissing/gun.rle\r").expect("not saved: missing/gun.rle: ").expect("pop 44 ");
    game.press("sfolder.rle\r").expect("not saved: folder.rle is no ordinary file");
    game.press("q").expect("unsaved edits").press("n").expect_no("unsaved edits").expect("pop 44 ");
    game.press("qsgun\r").expect("saved gun.rle").quit("q");
}

#[test]
fn a_picture_is_saved_as_a_batch_run_draws_it_and_leaves_edits_unsaved() {
    let folder = scratch();
    let mut game = play_in(&folder);
    game.press("sa.png\r").expect("saved a.png ").press("sa.GIF\r").expect("the next 100 generations");
    for (name, generations) in [("a.png", "0"), ("a.GIF", "100")] {
        let drawn = folder.join(format!("batch-{name}"));
        run(capped("game_of_life", &[]).args(["patterns/gun.txt", "-g", generations, "-o"]).arg(&drawn), "")
            .ok();
        assert!(fs::read(folder.join(name)).unwrap() == fs::read(drawn).unwrap(), "{name}");
    }
    game.press("g90\r").expect("period 30").press("sloop.gif\r").expect("loops with period 30");
    game.press("e sb.png\r").expect("saved b.png").press("q").expect("unsaved edits").quit("y");
}

#[test]
fn a_picture_does_not_replace_the_pattern_that_is_open() {
    let folder = scratch();
    fs::write(folder.join("a.png"), "OOO\n").unwrap();
    let mut game = Session::start(player("--paused a.png").current_dir(&folder), 80, 26);
    game.expect("gen 0 ").press("sa.png\r").expect("not saved: a.png holds the pattern").quit("q");
}
