//! An evening with players, from a file and at a terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::cards;
use crate::support::{open_terminal, program};

const EVENING: &str = "Sara: 5 6 7\n=Ali: 7 8\nsara: 7\nMina: 1\n";

#[test]
fn the_standings_name_the_winner_and_those_who_tie() {
    let tracked = cards("track|--standings", EVENING);
    assert_eq!(tracked.stderr, "");
    let table = tracked.ok();
    assert!(table.starts_with("hand  player  cards  average  distance  shortcuts\n1     Sara    5 6 7  6.0"));
    assert!(table.ends_with(
        "rank  player  played  mean distance  best hand\n\
         1     Sara    2       0.5            3\n\
         1     =Ali    1       0.5            2\n\
         3     Mina    1       6.0            4\n\n\
         winner: Sara, tied with =Ali\n"
    ));
    assert!(cards("track|--standings", "5 6 7").refused().contains("no hand has a player"));
}

#[test]
fn the_players_are_shown_with_no_flag() {
    assert_eq!(cards("track", EVENING).ok(), cards("track|--standings", EVENING).ok());
    let rounds = cards("track", "round,player,cards\n1,Sara,5 6\n1,Ali,7 7\n").ok();
    assert!(rounds.contains("best hand: 1 by Ali (average 7.0, distance 0.0)\n"), "{rounds}");
}

#[test]
fn csv_has_a_mark_for_excel_only_where_it_needs_one() {
    assert!(cards("track|--csv", EVENING).ok().starts_with("hand,"));
    let saved = cards("track|--csv", "سارا: 5 6\n").ok();
    assert!(saved.starts_with("\u{feff}hand,"));
    assert_eq!(cards("track|--csv", &saved).ok(), saved);
}

/// In it, the 11th row has its jack doubled, though that was Sara's sixth hand.
#[test]
fn json_of_version_1_opens_and_is_scored_fairly() {
    let table = cards("track|tests/library/frozen/evening.json", "").ok();
    assert_eq!(table, cards("track", "Sara: 2 8 J\nعلی: 2 8 J\n".repeat(6)).ok());
    assert!(table.ends_with("winner: Sara, tied with علی\n"));
}

#[test]
fn csv_and_json_hold_the_same_results() {
    assert_eq!(
        cards("track|--csv", EVENING).ok().lines().nth(2),
        Some("2,'=Ali,7 8,7.5,0.5,approx-average,false")
    );
    assert_eq!(cards("track|--csv|--standings", EVENING).ok().lines().nth(2), Some("1,'=Ali,1,0.5,2"));
    let all: Value = serde_json::from_str(&cards("track|--json", EVENING).ok()).unwrap();
    assert_eq!((&all["version"], &all["best"]), (&json!(1), &json!([3])));
    assert_eq!(
        [&all["hands"][1], &all["standings"][1]],
        [
            &json!({"hand": 2, "player": "=Ali", "cards": [7, 8], "average": 7.5, "distance": 0.5,
                "shortcuts": ["approx-average"], "bonus": false}),
            &json!({"rank": 1, "player": "=Ali", "played": 1, "mean_distance": 0.5, "best_hand": 2})
        ]
    );
}

/// Types each line at a terminal and waits for its reply, and then `ends` the evening. Returns the table.
fn typed(lines: &[(&str, &str)], flags: &[&str], ends: fn(&mut File, &Child)) -> (Option<i32>, String) {
    let (mut keyboard, terminal) = open_terminal();
    let mut command = program("cards");
    command.arg("track").args(flags).stdin(terminal).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    for (typed, reply) in [("", "type one hand a line")].iter().chain(lines) {
        keyboard.write_all(typed.as_bytes()).unwrap();
        let line = said.next().unwrap();
        assert!(line.contains(reply), "{line}");
    }
    ends(&mut keyboard, &child);
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn control_d(keyboard: &mut File, _: &Child) {
    keyboard.write_all(b"\x04").unwrap();
}

#[test]
fn each_typed_hand_is_shown_at_once_and_a_slip_can_be_taken_back() {
    let lines = [
        ("undo\n", "nothing to take back"),
        ("Sara: 5 6 7\n", "hand 1 by Sara: 5 6 7 (average 6.0, distance 1.0)"),
        ("7 56\n", "no card '56'"),
        ("", "type it again"),
        ("Ali: 7 7\n", "hand 2 by Ali"),
        ("\n Undo\n", "took back 'Ali: 7 7'"),
        ("7♥ Jack\n", "hand 2: 7 11 (average 9.0, distance 2.0)"),
    ];
    assert_eq!(typed(&lines, &[], control_d), (Some(0), cards("track", "Sara: 5 6 7\n7 J\n").ok()));
}

#[test]
fn neither_an_interrupt_nor_a_lack_of_players_loses_a_typed_evening() {
    let (lines, table) = ([("5 6 7\n", "hand 1")], cards("track", "5 6 7").ok());
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    let interrupt =
        |_: &mut File, child: &Child| assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGINT) }, 0);
    assert_eq!(typed(&lines, &[], interrupt), (Some(0), table.clone()));
    assert_eq!(typed(&lines, &["--standings"], control_d), (Some(2), table));
}
