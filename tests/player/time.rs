//! Running, stepping, jumping, and what the status line says of the run.

use std::fs::File;

use crate::batch;
use crate::session::{Session, player};
use crate::support::root;

#[test]
fn a_board_on_standard_input_plays_with_keys_from_the_terminal() {
    let mut game =
        Session::start(player("").stdin(File::open(root().join("patterns/gun.txt")).unwrap()), 80, 26);
    game.until("it run", |game| game.generation() >= 3).expect("10/s").expect("q quit");
    let generation = game.press("p").expect("paused").generation();
    game.expect_cells(&batch(&format!("patterns/gun.txt -g {generation}")));
    game.press("\r").until("it run on", |game| game.generation() > generation).quit("q");
}

#[test]
fn the_speed_ladder_has_a_floor_and_a_ceiling() {
    let mut game = Session::play("patterns/gun.txt --paused --speed 7");
    game.expect(" 7/s").press("a").expect(" 10/s").press("+=").expect(" 20/s").press("z-").expect(" 10/s");
    game.press(&"z".repeat(100)).expect(" 1/s").press("a").expect(" 2/s");
    game.press(&"a".repeat(100)).expect("2^60/frame").press("z").expect("2^59/frame");
    game.press("p")
        .until("it fly", |game| game.generation() > 1 << 61)
        .expect("period 30 since 29")
        .quit("q");
}

#[test]
fn steps_go_forward_and_back_and_stop_at_the_start() {
    let mut game = Session::play("patterns/r_pentomino.txt --paused");
    game.press("     ").expect("gen 5 ").expect_cells(&batch("patterns/r_pentomino.txt -g 5"));
    game.press("b\x7f").expect("gen 3 ").expect_cells(&batch("patterns/r_pentomino.txt -g 3"));
    game.press("bbbbbbb ").expect("gen 1 pop 6 ").press("r").expect("gen 0 pop 5 ").quit("q");
}

#[test]
fn a_burst_of_keys_loses_none() {
    Session::play("patterns/gun.txt --paused").press(&" ".repeat(900)).expect("gen 900 ").quit("q");
}

#[test]
fn step_back_works_after_a_jump() {
    let mut game = Session::play("patterns/glider.txt");
    game.press("g1000000000000\r")
        .expect("gen 1000000000000 ")
        .expect("paused")
        .expect("period 1600 since 0");
    game.press("b").expect("gen 999999999999 ").expect_cells(&batch("patterns/glider.txt -g 999999999999"));
    game.press("g77\r").expect("gen 77 ").expect_cells(&batch("patterns/glider.txt -g 77"));
    game.press("g2^1000\r").expect("gen 1.07e301 ").quit("q");
}

#[test]
fn a_generation_can_be_corrected_withdrawn_or_refused() {
    let mut game = Session::play("patterns/gun.txt --paused");
    game.press("g129\x7f").expect("12_").press("\r").expect("gen 12 ");
    game.press("g5").expect("5_").press("\x1b").expect_no("go to").expect("gen 12 ");
    game.press("gsoon\r").expect("'soon' is not a count of generations").expect("gen 12 ").quit("q");
}

#[test]
fn a_board_that_has_settled_or_died_says_since_when() {
    for (pattern, verdict) in
        [("bare_gun", "period 2 since 593"), ("diehard", "empty since 130"), ("eater", "still life since 60")]
    {
        Session::play(&format!("patterns/{pattern}.txt --speed 100000")).expect(verdict).quit("q");
    }
}

#[test]
fn a_key_stops_a_jump_that_would_never_end() {
    let mut game = Session::play("patterns/gun.txt --paused --engine dense");
    game.press("g2^60\r").expect("any key stops it").resize(90, 30).expect("any key stops it");
    let generation = game.press("a").expect("stopped").expect("15/s").generation();
    game.resize(80, 26)
        .press("z")
        .expect_cells(&batch(&format!("patterns/gun.txt -g {generation}")))
        .quit("q");
}

#[test]
fn keys_act_in_the_middle_of_a_frame_that_would_never_end() {
    let mut game = Session::play("patterns/gun.txt --paused --engine dense");
    game.press(&"a".repeat(100))
        .press("p")
        .expect("any key stops it")
        .press("z")
        .expect("2^59/frame")
        .quit("q");
}

#[test]
fn running_out_of_memory_pauses_with_a_message() {
    let mut game = Session::play("patterns/breeder.rle --engine tiles --memory 200K --speed 100000");
    game.expect("--memory").expect("paused").press("r").expect("gen 0 ").quit("q");
}

#[test]
fn the_graph_covers_the_run_even_across_a_jump() {
    let mut game = Session::play("patterns/diehard.txt --paused");
    game.press("g79\r").expect("gen 79 ").press("y").expect("population 7 to ");
    game.until("a bar in each column", |game| game.rows()[24].replace(' ', "").len() == 80);
    game.press("y").expect_no("population").expect_cells(&batch("patterns/diehard.txt -g 79")).quit("q");
}

#[test]
fn identify_names_the_pattern_and_gives_its_census() {
    let mut game = Session::play("patterns/acorn.rle --paused");
    game.press("i").expect("kind: ash").expect("settles at: 5206").expect("13 glider");
    game.press("\x1b").expect("gen 0 pop 7 ").quit("q");
}
