//! An evening with players, from a file and at a terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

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
fn without_a_flag_the_table_has_no_players_and_a_note_names_the_flag() {
    let tracked = cards("track", EVENING);
    assert!(tracked.stderr.ends_with("with --standings\n"), "{tracked:?}");
    assert_eq!(tracked.ok(), cards("track", "5 6 7\n7 8\n7\n1\n").ok());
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

#[test]
fn each_typed_hand_is_shown_at_once_and_a_mistake_loses_nothing() {
    let (mut keyboard, terminal) = open_terminal();
    let mut command = program("cards");
    let mut child =
        command.arg("track").stdin(terminal).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    for (typed, reply) in [
        ("", "type one hand a line"),
        ("5 6 7\n", "hand 1: 5 6 7 (average 6.0, distance 1.0)"),
        ("7 x\n", "'x' is not a card"),
        ("", "type it again"),
        ("\n7 J\n", "hand 2: 7 11 (average 9.0, distance 2.0)"),
    ] {
        keyboard.write_all(typed.as_bytes()).unwrap();
        let line = said.next().unwrap();
        assert!(line.contains(reply), "{line}");
    }
    keyboard.write_all(b"\x04").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(0), cards("track", "5 6 7\n7 J\n").ok().into()));
}
