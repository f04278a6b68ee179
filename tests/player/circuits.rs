//! Timing, previews, ways of pasting, descriptions, markings and searches.

use std::fs;

use base64::prelude::*;

use crate::pasting::paste;
use crate::session::{DOWN, RIGHT, Session, UP, player};
use crate::support::{capped, fact, run, scratch};
use crate::{batch, live, shape};

#[test]
fn a_ship_in_hand_shows_its_heading_and_path_and_can_be_rewound() {
    let mut game = Session::play("--new --board 80x25");
    game.press("\t").expect("SE c/4, lane -1, timing ");
    let timing =
        |game: &Session| game.words().split_once("timing ")?.1.split(' ').next()?.parse::<i32>().ok();
    let first = timing(&game).unwrap();
    let stamp = game.until("the path", |game| game.find('`').contains(&(45, 18))).find('*');
    game.press(",,,,").until("a later time", |game| timing(game) == Some(first + 4));
    assert_eq!(game.find('*'), stamp.iter().map(|(x, y)| (x - 1, y - 1)).collect());
    game.press("@7,-2\r").expect("editing 7,-2 ").expect("lane 8,").press("o").expect("SW c/4");
    game.press("@99 0\r")
        .expect("off the board")
        .expect("editing 39,0 ")
        .press("@7\r")
        .expect("is no place")
        .quit("q");
}

#[test]
fn a_preview_follows_the_stamp_and_changes_nothing() {
    let mut game = Session::play("--new");
    game.press("\t @4,4\r").press(&paste("2o$obo$2bo$2b2o!")).expect("pasted").press("/40\r");
    game.expect("in 40 generations").press("@20,-5\r").expect("preview: pop 12 ");
    game.until("the glider further on", |game| game.find('O').contains(&(50, 21)));
    game.press("@6,6\r")
        .expect("preview: pop 7 in 40 generations (still life)")
        .press("><<")
        .expect("in 30 generations");
    game.expect("gen 0 pop 5 ").press("\x1b").expect_no("preview").press("u").expect("pop 0 ").quit("q");
}

#[test]
fn x_changes_how_a_stamp_is_pasted_and_ctrl_v_goes_through_earlier_stamps() {
    let mut game = Session::play("--new");
    game.press("nblock\r nblinker\rx").expect("by exclusive or").press("\x16").expect("0,0 block");
    game.press(" ").expect("pop 0 ").press(&paste("3o$3o$3o!")).press(" ").expect("pop 9 ");
    game.press("\tx").expect("by copy").press(" ").expect("pop 5 ").quit("qy");
}

#[test]
fn a_selection_runs_and_is_saved_by_itself() {
    let folder = scratch();
    let mut game = Session::start(player("--new").current_dir(&folder), 80, 26);
    game.expect("editing")
        .press("\t ")
        .expect("pop 5 ")
        .press("\x1b")
        .expect_no("glider")
        .press("@20,0\r @-1,-1\rv@1,1\r....");
    game.expect("gen 0 pop 6 10/s selecting 2,2 3x3").press("s").expect("save the selection as");
    game.press("ship\r").expect("saved ship.rle").press("q").expect("unsaved edits").quit("y");
    let info = run(capped("game_of_life", &[]).arg(folder.join("ship.rle")).arg("--info"), "").ok();
    assert_eq!(fact(&info, "bounds"), "0 0 3 3");
}

#[test]
fn the_description_is_shown_edited_and_saved_with_the_credit_of_what_was_pasted() {
    let folder = scratch();
    let mut game = Session::start(player("pulsar --paused").current_dir(&folder), 80, 26);
    game.expect("gen 0 ").press("d").expect("name: pulsar").press("qec\t d").expect("> name: author:");
    game.press("nMine\r").expect("name: Mine").press("aMe\rcfirst\rcsecond\r").expect("> comment: second");
    game.press(UP).press("\r").expect("first_").press("\x15\r").expect_no("first").press("q@20,0\r");
    game.press(&paste("#N Pair\r#O Ada\rx = 2, y = 2\r2o$2o!"))
        .press(" sa\r")
        .expect("saved a.rle")
        .quit("q");
    let saved = fs::read_to_string(folder.join("a.rle")).unwrap();
    assert!(saved.contains("#N Mine\n#O Me\n#C second\n#C Includes Pair by Ada\nx = "), "{saved}");
}

#[test]
fn markings_are_drawn_edited_and_saved_and_w_moves_between_the_forms() {
    let folder = scratch();
    let mut game = Session::start(player("--new --rule B36/S23").current_dir(&folder), 80, 26);
    game.expect("editing").press("nblinker\rn whistory\r").expect("now B36/S23History");
    game.press("\x1b")
        .expect("state 1")
        .press(&DOWN.repeat(5))
        .press("4 ")
        .press(RIGHT)
        .press("e ")
        .expect("gen 1 pop 3 ");
    game.until("cells, envelope and mark", |game| {
        ['O', '~', '#'].map(|glyph| game.find(glyph).len()) == [3, 2, 1]
    });
    game.press("wSuper\r").expect("now B36/S23Super").press("sa\r").expect("saved a.rle");
    let saved = fs::read_to_string(folder.join("a.rle")).unwrap();
    assert!(saved.contains("B36/S23Super") && saved.contains('D'), "{saved}");
    game.press("wplain\r").expect("now B36/S23,").until("no markings", |game| game.find('~').is_empty());
    game.press("u").until("the envelope again", |game| game.find('~').len() == 2).quit("q");
}

#[test]
fn stepping_back_from_the_start_offers_a_predecessor() {
    let mut game = Session::play("patterns/glider.txt --paused");
    game.press("b").expect("search for a predecessor?").press("a").expect("15/s").expect_no("predecessor");
    game.press("b").expect("predecessor?").press("y").expect("now the start").press(".");
    game.expect_cells(&batch("patterns/glider.txt")).quit("qy");
}

#[test]
fn a_selection_is_completed_to_a_still_life() {
    let mut game = Session::play("--new --board 80x25");
    game.press(&paste("3o!")).press(" vv*").expect("select more room");
    let wanted = game.press("\x1b").expect_no("selecting").press("@-4,-4\rv@4,4\r").expect("9x9").find('O');
    game.press("*").expect("now a still life").press("e ").expect("still life since 0");
    assert!(shape(&wanted) == live("OOO") && game.find('O').is_superset(&wanted));
    game.quit("qy");
}

#[test]
fn the_error_of_a_rule_file_is_a_message_and_not_printed_over_the_screen() {
    let folder = scratch();
    fs::create_dir(folder.join("Mine.rule")).unwrap();
    let mut game = Session::start(player("--new").current_dir(&folder), 80, 26);
    game.expect("editing").press("wMine\r").expect("Mine.rule: ").quit("q");
    assert!(!String::from_utf8_lossy(&game.output).contains("game_of_life:"));
}

#[test]
fn gnu_screen_is_given_the_clipboard_in_pieces_that_it_hands_on() {
    let mut game = Session::start(player("--random --seed 1 --paused").env("TERM", "screen"), 80, 26);
    game.expect("gen 0 ").press("vvc").expect("copy:").quit("q");
    let output = String::from_utf8_lossy(&game.output).into_owned();
    let pieces =
        Vec::from_iter(output.split("\x1bP").skip(1).map(|rest| rest.split_once("\x1b\\").unwrap().0));
    assert!(pieces.len() > 1 && pieces.iter().all(|piece| piece.len() < 250));
    let joined = pieces.concat();
    let sent = joined.strip_prefix("\x1b]52;c;").unwrap().strip_suffix('\x07').unwrap();
    assert!(BASE64_STANDARD.decode(sent).unwrap().ends_with(b"!\n"));
}

#[test]
fn both_searches_work_under_a_rule_with_markings_and_keep_it() {
    let mut game = Session::play("--new --rule LifeHistory --board plane");
    game.press("\t ").expect("pop 5 ").press("eb").expect("predecessor?").press("y").expect("now the start");
    game.press(".").expect("gen 1 pop 5 ").press("@20,0\r @17,-3\rv@23,3\r*").expect("now a still life");
    game.press("w").expect("now LifeHistory").press("\r").quit("qy");
}
