//! Setting puzzles and judging answers.

use std::fs;

use crate::support::{Cap, capped, run, scratch};
use crate::yalda;

const VERSE: &str = "درخت دوستی بنشان که کام دل به بار آرد *** نهال دشمنی برکن که رنج بی\u{200c}شمار آرد";

/// A path in a new scratch folder, for each name.
fn paths<const N: usize>(names: [&str; N]) -> [String; N] {
    let folder = scratch();
    names.map(|name| folder.join(name).display().to_string())
}

#[test]
fn a_puzzle_is_what_its_log_makes_of_the_verse() {
    let [log] = paths(["log"]);
    let puzzle = yalda(&["scramble", "--log", &log, "--seed", "سارا"], format!("\u{feff}{VERSE}\r\n")).ok();
    let lines = fs::read_to_string(&log).unwrap();
    let shuffled = lines.lines().fold(Vec::from_iter(VERSE.chars()), |old, line| {
        line.split(' ').map(|index| old[index.parse::<usize>().unwrap()]).collect()
    });
    assert_eq!(puzzle, String::from_iter(shuffled).trim().to_owned() + "\n");
    assert!((80..=100).contains(&lines.lines().count()));
    assert_eq!(yalda(&["decode", &log], puzzle).ok(), format!("{VERSE}\n"));
}

#[test]
fn a_seed_that_the_program_chose_is_shown_and_makes_the_puzzle_again() {
    let [first, second] = paths(["first", "second"]);
    let chosen = yalda(&["scramble", "--log", &first, "--rounds", "3"], VERSE);
    let seed = chosen.stderr.split_once("--seed ").unwrap().1.trim().to_owned();
    assert_eq!(
        yalda(&["scramble", "--log", &second, "--rounds=3", "--seed", &seed], VERSE).ok(),
        chosen.ok()
    );
    let log = fs::read_to_string(first).unwrap();
    assert_eq!((log.lines().count(), &log), (3, &fs::read_to_string(second).unwrap()));
}

#[test]
fn a_failed_scramble_leaves_the_old_files_alone() {
    let [old] = paths(["old"]);
    fs::write(&old, VERSE).unwrap();
    assert!(yalda(&["scramble", "--log", &old], "\n").refused().contains("the text is empty"));
    assert!(yalda(&["scramble", "--log", &old, &old], "").refused().contains("would replace the verse"));
    let mut short_of_space = capped("yalda", &[Cap::FileBytes(1000)]);
    assert!(run(short_of_space.args(["scramble", "--log", &old]), VERSE).refused().contains("too large"));
    assert_eq!(fs::read_to_string(&old).unwrap(), VERSE);
    assert_eq!(fs::read_dir(old.trim_end_matches("old")).unwrap().count(), 1);
}

#[test]
fn an_answer_is_judged_by_its_letters_alone() {
    let [answer] = paths(["answer"]);
    fs::write(&answer, format!("{VERSE}\n")).unwrap();
    let retyped = VERSE.replace(" *** ", "\r\n").replace('\u{200c}', " ").replace('ی', "ي").replace('ک', "ك");
    assert_eq!(yalda(&["check", &answer], retyped).ok(), "correct\n");
    for attempt in [&VERSE.replace('آ', "ا"), ""] {
        let judged = yalda(&["check", &answer, "--text", attempt], "");
        assert_eq!((judged.code, judged.stdout.as_str()), (Some(1), "wrong\n"));
    }
    assert!(yalda(&["check", "-", &answer], " *** \n").refused().contains("no letters"));
}
