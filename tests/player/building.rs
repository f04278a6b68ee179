//! Selecting, opening by name, changing the run, and finding things.

use std::fs;

use base64::prelude::*;
use vt100::Color;

use crate::mouse::drag;
use crate::pasting::paste;
use crate::session::{DOWN, LEFT, RIGHT, Session, UP, player};
use crate::support::{life, root, scratch};
use crate::{batch, live, shape};

const REDO: &str = "\x12";
const GLIDER: &str = ".O\n..O\nOOO";

/// A blank plane with a glider on it, all selected.
fn selected_glider() -> Session {
    let mut game = Session::play("--new");
    game.expect("editing 0,0 ").press("nglider\r vv").expect("pop 5 10/s selecting 1,1 3x3");
    game
}

/// Leaves the editor, and waits for these cells, wherever they are.
#[track_caller]
fn expect_shape<'a>(game: &'a mut Session, picture: &str) -> &'a mut Session {
    game.press("e").expect("paused").until(picture, |game| shape(&game.find('O')) == live(picture))
}

#[test]
fn a_selection_is_turned_flipped_cleared_and_filled_with_undo_and_redo() {
    let mut game = Session::play("--new");
    game.press(&paste("bo$2bo$3o!")).press(" vvo");
    expect_shape(&mut game, "O\nO.O\nOO").press("vvm");
    expect_shape(&mut game, "..O\nO.O\n.OO").press("uue");
    expect_shape(&mut game, GLIDER).press(&[REDO, "e"].concat());
    expect_shape(&mut game, "O\nO.O\nOO").press("vvd").expect("pop 0 ").press(REDO).expect("nothing to redo");
    game.press(&[RIGHT, DOWN].concat().repeat(7)).expect("10x10").press("%").expect_no("pop 0 ");
    let cells = shape(&game.press("e").expect("paused").find('O'));
    assert!(cells.len() > 10 && cells.iter().all(|&(x, y)| x < 10 && y < 10));
    game.press("uu").expect("pop 5 ").quit("qy");
}

#[test]
fn a_move_is_one_edit_and_a_cut_can_be_put_down_again() {
    let mut game = selected_glider();
    let before = game.press(" ").expect("moving").find('*');
    game.press(&RIGHT.repeat(10)).press(" ").expect_no("moving").expect("pop 5 ");
    game.press(&UP.repeat(5)).expect_cells(&before.iter().map(|(x, y)| (x + 10, *y)).collect());
    game.press("u").expect_cells(&before).press("vvx").expect("pop 0 ");
    game.press("e\x16").expect("copy").press(" ").expect("pop 5 ").quit("qy");
}

#[test]
fn a_copy_goes_to_the_systems_clipboard() {
    for length in 3..6 {
        let mut game = Session::play("--new");
        game.press(&paste(&format!("{}o!", 10u32.pow(length - 3) * 3))).press(" vvc").expect("copy:");
        let output = String::from_utf8_lossy(&game.output).into_owned();
        let sent = output.split_once("\x1b]52;c;").unwrap().1.split_once('\x07').unwrap().0;
        let rle = String::from_utf8(BASE64_STANDARD.decode(sent).unwrap()).unwrap();
        assert!(rle.ends_with(&format!("\n{}o!\n", 10u32.pow(length - 3) * 3)), "{rle}");
        game.quit("qy");
    }
}

#[test]
fn dragging_selects_and_only_the_selection_is_identified() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("v").expect("selecting").press(&drag(&[(30, 18), (40, 24)])).expect("11x7").expect("pop 43 ");
    game.press("i").expect("kind: still life").expect("eater").press("q").expect("selecting").quit("q");
}

#[test]
fn a_name_is_completed_from_files_and_objects() {
    let folder = scratch();
    fs::create_dir(folder.join("mine")).unwrap();
    fs::write(folder.join("mine/seeds.rle"), "x = 2, y = 1, rule = B2/S:T30,10\n2o!").unwrap();
    let mut game = Session::start(player("--new").current_dir(&folder), 80, 26);
    game.expect("editing").press("ngosper").expect("> Gosper g").press("\r ").expect("pop 36 ");
    game.press("lmine\r").expect("> seeds.rle").press("\t").expect("mine/seeds.rle_").press("\r");
    game.expect("gen 0 pop 2 ").until("its board", |game| game.find('+').len() == 4);
    game.press(" ")
        .expect("gen 1 pop 4 ")
        .press("u")
        .expect("gen 0 pop 36 ")
        .press(" ")
        .expect("gen 1 pop 39 ");
    game.press("neater/bl\r").expect("eater/block frob: Space");
    game.press("lzzzz\r").expect("no object is called").press("lno/such\r").expect("no/such: ").quit("qy");
}

#[test]
fn the_present_can_be_made_the_start() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("g120\re ek").expect("now the start").press("   r").expect("gen 120 pop 49 ");
    game.press("q")
        .expect("unsaved")
        .press("nur")
        .expect("gen 0 pop 43 ")
        .press("q")
        .expect("u would bring back")
        .quit("y");
}

#[test]
fn the_rule_changes_without_leaving() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("w").expect("now B3/S23").press("B۲/S\r").expect("the rule is now B2/S").press("  ");
    game.expect("gen 2 ").expect_cells(&batch("patterns/gun.txt --rule B2/S -g 2"));
    game.press("wNonesuch\r").expect("Nonesuch.rule in patterns");
    game.press("wB9\r").expect_no("rule (now").press("u  a").expect("15/s");
    game.expect_cells(&batch("patterns/gun.txt -g 2")).quit("q");
}

#[test]
fn the_census_starts_with_the_rarest_and_enter_goes_to_it() {
    let mut game = Session::play("R-pentomino --paused");
    game.press("i").expect("rarest first: > 1 ").press(&DOWN.repeat(20)).expect("> 8 block (no. 1)");
    game.press(LEFT).expect("(no. 8)").press("\r").expect("pop 116 ").expect("4x4");
    game.press("i").expect("name: block").press("q").quit("q");
}

#[test]
fn fitting_can_leave_out_the_gliders_that_have_gone() {
    let mut game = Session::play_at("R-pentomino --paused", 140, 70);
    game.press("g20000\r").expect("zoom 1:").expect("j fits").press("j").expect_no("zoom 1:");
    game.until("all but six gliders", |game| game.find('O').len() == 116 - 6 * 5);
    game.press("f").expect("zoom 1:").quit("q");
}

#[test]
fn states_have_colours_or_else_characters_and_can_be_drawn() {
    for no_colour in ["", "1"] {
        let mut game = Session::start(player("--new --rule WireWorld").env("NO_COLOR", no_colour), 80, 26);
        game.expect("state 1").press(&["3 ", RIGHT, " ", RIGHT, " 0۱\r 7"].concat()).expect("are 1 to 3");
        game.press("e ").expect("gen 1 pop 3 ");
        if no_colour.is_empty() {
            let colour = |&(x, y): &(usize, usize)| game.screen().cell(y as u16, x as u16).unwrap().fgcolor();
            let colours: Vec<_> = game.find('O').iter().map(colour).collect();
            assert!(
                matches!(colours[..], [Color::Idx(wire), Color::Idx(head), _] if wire != head),
                "{colours:?}"
            );
        } else {
            game.expect("312 ").press("b").expect("331 ");
        }
        game.quit("qy");
    }
}

#[test]
fn a_tube_has_edges_one_way_and_none_the_other() {
    let mut game = Session::play("--new --board T0,7");
    game.expect("editing").press(&[UP, RIGHT].concat().repeat(100)).expect("editing 100,-3 ");
    game.press("\t ").expect("pop 5 ").press("eg400\r").expect("gen 400 pop 5 ");
    game.until("the glider between two edges", |game| {
        game.find('O').len() == 5 && game.find('-').len() == 160
    });
    game.quit("qy");
}

#[test]
fn russian_and_persian_keys_work_and_names_show_as_typed() {
    let folder = scratch();
    let mut command = player("--paused --unicode");
    let mut game = Session::start(command.arg(root().join("patterns/gun.txt")).current_dir(&folder), 80, 26);
    game.expect("gen 0 ")
        .press("ф")
        .expect("15/s")
        .press("ش")
        .expect("20/s")
        .press("ل۱۲\r")
        .expect("gen 12 ");
    game.press("Ыружьё 銃 نیم\u{200c}۱")
        .expect("ружьё 銃 نیم\u{200c}۱_")
        .press("\r")
        .expect("saved")
        .quit("й");
    assert!(folder.join("ружьё 銃 نیم\u{200c}۱.rle").exists());
}

#[test]
fn alt_with_a_key_is_one_key() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("sone two\x1b\x7fthree\x1bq\x1bй\x1b[3~\x1b[[A\x1bOP!").expect("one three!_");
    game.press("\x1b").expect_no("save as").press("\x1bq\x1bza").expect("15/s").quit("q");
}

#[test]
fn keys_typed_ahead_of_slow_steps_all_count() {
    let soup = "--random --seed 1 --board 1500x1500";
    let info = life(&format!("{soup} -g 303 --info"), "").ok();
    let population = info.split_once("population").unwrap().1.split_whitespace().find(|word| *word != ":");
    let mut game = Session::play(&format!("{soup} --paused"));
    game.press("g300\r a z ").expect(&format!("gen 303 pop {} ", population.unwrap())).quit("q");
}
