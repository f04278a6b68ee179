//! Pasted text is not taken for keys.

use std::fs;

use crate::editing::play_in;
use crate::session::Session;
use crate::support::scratch;
use crate::{live, shape};

pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_on_the_board_runs_no_key_however_it_is_split() {
    let folder = scratch();
    let mut game = play_in(&folder);
    assert!(game.screen().bracketed_paste());
    let rle = "#C a comment\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r\x1b[A\x1b[20\x1aqy";
    game.press(&paste(&rle.repeat(300))).expect("editing 0,0 pasted").expect("gen 0 pop 43 ");
    game.press("\x1b").expect_no("pasted");
    for byte in paste(rle).replace("\x1b[200~", "").chars().map(String::from).enumerate() {
        game.press(if byte.0 == 0 { "\x1b[200~" } else { "" }).press(&byte.1).read();
    }
    game.expect("gen 0 pop 43 10/s editing 0,0 pasted").quit("q");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn a_pasted_pattern_is_a_stamp_that_turns_and_runs_on() {
    let mut game = Session::play("--new");
    let shows = |picture: &'static str| move |game: &Session| shape(&game.find('*')) == live(picture);
    game.press(&paste("!Name: glider\r.O.\r..O\rOOO\r")).until("a glider", shows(".O\n..O\nOOO"));
    game.press(".")
        .until("its next phase", shows("O.O\n.OO\n.O"))
        .press("m")
        .until("it flipped", shows("O.O\nOO\n.O"));
    game.expect("gen 0 pop 0 ").press(" ").expect("gen 0 pop 5 ");
    game.press(&paste("Shall we quit? Yes.")).expect("not pasted").expect("gen 0 pop 5 ").quit("qy");
}

#[test]
fn a_paste_offers_its_own_rule_and_room_for_itself() {
    let mut game = Session::play("--new --board 20x20 --rule B3/S23");
    let text = paste("x = 30, y = 1, rule = B36/S23\r30o!");
    game.press(&text)
        .expect("its rule is B36/S23")
        .press("n")
        .expect("does not fit")
        .press("n ")
        .expect("pop 20 ");
    game.press("u").press(&text).expect("switch to B36/S23?").press("yy ").expect("pop 30 ");
    game.press("w").expect("now B36/S23").press("\r").quit("qy");
}

#[test]
fn in_a_prompt_a_paste_is_only_text() {
    let folder = scratch();
    let mut game = play_in(&folder);
    game.press("g").press(&paste("12\r")).expect("12_").press("\r").expect("gen 12 ");
    game.press("s")
        .press(&paste("my\rgun\x1b\x7f\x15\n"))
        .expect("my gun_")
        .press("\r")
        .expect("saved my gun.rle");
    game.press("g")
        .press(&paste(&"1".repeat(2000)))
        .press("\r")
        .expect("too long")
        .press("\x1b")
        .expect_no("too long")
        .expect("gen 12 ")
        .quit("q");
}

#[test]
fn a_paste_answers_no_question_and_closes_no_page() {
    let mut game = play_in(&scratch());
    game.press("e q").expect("unsaved edits").press(&paste("y")).press("s").expect("save as");
    game.press("\r?").expect("TIME").press(&paste("q")).press("x").expect("editing").quit("qy");
}

#[test]
fn a_pattern_pasted_with_no_marks_is_a_stamp_too() {
    let folder = scratch();
    let mut game = play_in(&folder);
    for text in [
        "#N Glider\r#C a small ship\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r",
        "x=3,y=3\nbo$2bo$3o!",
        "bo$2bo$3o!",
        "!Name: each cell\r.O.\r..O\rOOO\r",
        ".O\r..O\rOOO\r",
        "0 1 0\r0 0 1\r1 1 1\r",
        "#Life 1.06\r1 0\r2 1\r0 2\r1 2\r2 2\r",
    ] {
        game.press(text).until(text, |game| shape(&game.find('*')) == live(".O\n..O\nOOO"));
        game.expect("gen 0 pop 43 10/s editing").press("e").expect("paused");
    }
    game.quit("q");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn prose_pasted_with_no_marks_runs_no_key() {
    let folder = scratch();
    let mut game = play_in(&folder);
    for text in [
        "a small ship\r",
        "Check\r",
        "see https://example.org/ships\r",
        "это самый маленький корабль в игре\r",
    ] {
        game.press(text).expect("not pasted").expect("gen 0 pop 43 10/s paused");
        game.press("f").expect_no("not pasted");
    }
    game.press("s").expect("save as").press("#C ec\rx = 1, y = 1\ro!\r").expect("o!_").press("\x1b");
    game.expect_no("save as").quit("q");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn a_name_or_a_comment_that_comes_at_once_with_its_key_is_no_paste() {
    let mut game = Session::play("--new");
    game.press("ngosper glider gun\r ").expect("pop 36 ").press("daMe and my cat\rcIt fires at nothing\r");
    game.expect("author: Me and my cat").expect("comment: It fires at nothing").quit("qqy");
}
