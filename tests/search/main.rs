//! `life_search`, as its users run it. The crate's own tests hold the methods to brute force.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use support::{Cap, Run, capped, corpus, fact, life, program, root, run, scratch, table};

/// It does not end within any test's patience.
const ENDLESS: &str = "spaceship --velocity c/7 --width 9";

fn command(arguments: &str) -> Command {
    let mut command = program("life_search");
    command.current_dir(root()).args(arguments.split_whitespace().map(|word| word.trim_matches('\'')));
    command
}

fn search(arguments: &str, input: &str) -> Run {
    run(&mut command(arguments), input)
}

/// The runs of RLE, which say nothing of its place.
fn runs(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

#[test]
fn with_no_box_it_finds_what_game_of_life_then_identifies() {
    for (arguments, kind, period) in [
        ("oscillator --period 4", "oscillator", "4"),
        ("spaceship --velocity c/3", "spaceship", "3"),
        ("spaceship --velocity c/4d --symmetry glide", "spaceship", "4"),
        ("spaceship --velocity c --rule B2/S", "spaceship", "1"),
    ] {
        let report = life("--identify", search(arguments, "").ok()).ok();
        assert_eq!((fact(&report, "kind"), fact(&report, "period")), (kind, period), "{arguments}");
    }
}

#[test]
fn none_exits_1_and_names_the_bounds() {
    let none = search("oscillator --period 3 --box 5x4 --symmetry mirror", "");
    assert_eq!((none.code, none.stdout.as_str()), (Some(1), ""));
    assert_eq!(none.stderr, "life_search: there is no period 3 oscillator within 5x4 D2|\n");
}

#[test]
fn a_predecessor_of_the_classic_board_becomes_that_board() {
    let parent = search("predecessor patterns/glider.txt", "").ok();
    assert_eq!(
        life("-g 1 --format matrix", parent).ok(),
        life("patterns/glider.txt -g 0 --format matrix", "").ok()
    );
}

#[test]
fn a_free_border_keeps_the_dead_margins_of_the_file() {
    let formula = |file| search("predecessor --free-border --cnf", file).ok().matches("c cell ").count();
    assert_eq!((formula("x = 1, y = 1\no!"), formula("x = 5, y = 3\n$2bo!")), (3 * 3, 7 * 5));
}

#[test]
fn the_smallest_still_life_around_three_cells_is_the_last_printed() {
    let found = search("still-life --smallest -", "x = 2, y = 2\n2o$o!").ok();
    assert_eq!(runs(found.rsplit("\n\n").next().unwrap()), "2o$2o!");
}

#[test]
fn a_pattern_under_life_history_is_searched_by_its_live_cells() {
    let found = search("still-life --box 2x2 -", "x = 2, y = 2, rule = LifeHistory\nAC$AB!").ok();
    assert_eq!(runs(&found), "2o$2o!");
}

#[test]
fn blocks_make_a_queen_bee_into_its_shuttle() {
    let found = search(
        "catalyst --with block --catalysts 2 --period 30",
        "x = 5, y = 7\no$obo$bobo$bo2bo$bobo$obo$o!",
    )
    .ok();
    let report = life("--identify", life("-g 60", found.split("\n\n").next().unwrap()).ok()).ok();
    assert_eq!((fact(&report, "kind"), fact(&report, "period")), ("oscillator", "30"));
}

#[test]
fn each_mistake_is_refused_with_its_cause() {
    for (arguments, input, cause) in [
        ("", "", "say what to find"),
        ("ship", "", "there is no search for 'ship'"),
        ("oscillator", "", "give it with --period"),
        ("oscillator --period 0", "", "--period: '0' will not do"),
        ("oscillator --period 2 glider", "", "no use for 'glider'"),
        ("oscillator --period 2 --velocity c/2", "", "--velocity does not go with oscillator"),
        ("oscillator --period 2 --box 4x5 --symmetry D8", "", "needs a square"),
        ("oscillator --period 2 --box 4000x4000", "", "at most 4194304 cells"),
        ("oscillator --period 2 --rule 345/2/4", "", "cannot be searched"),
        ("oscillator --period 2 --rule B2/S34H --symmetry mirror", "", "does not have that symmetry"),
        ("oscillator --period 2 --cnf", "", "needs a box"),
        ("oscillator --period 2 --time-limit soon", "", "'soon' is no time"),
        ("spaceship --velocity fast", "", "'fast' is no velocity"),
        ("spaceship --velocity c/3 --symmetry C2", "", "line of travel"),
        ("spaceship --velocity c/3 --period 4", "", "no whole number"),
        ("predecessor no-such-file.rle", "", "no-such-file.rle"),
        ("still-life --box 2x2 glider", "", "outside the box"),
        ("catalyst glider --with blinker", "", "blinker: that is no still life"),
        ("grid", "0 1\n0 !\n", "standard input:2:3: '!' is no cell"),
    ] {
        let message = search(arguments, input).refused();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_search_that_gives_up_goes_on_from_its_checkpoint_and_no_other_does() {
    let file = scratch().join("saved.json");
    let with_file = |arguments: &str| run(command(arguments).arg("--checkpoint").arg(&file), "");
    assert_eq!(with_file("spaceship --velocity c/3 --width 6 --time-limit 0").code, Some(3));
    let saved = fs::read(&file).unwrap();
    assert!(with_file("spaceship --velocity c/3 --width 7").refused().contains("another search"));
    assert_eq!(fs::read(&file).unwrap(), saved);
    assert_eq!(with_file("").code, Some(1));
    fs::write(&file, &saved[..saved.len() / 2]).unwrap();
    assert!(with_file("").refused().contains("damaged"));
}

#[test]
fn a_checkpoint_of_version_1_goes_on_to_the_same_answers() {
    let file = scratch().join("saved.json");
    fs::copy(root().join("tests/library/frozen/oscillators.json"), &file).unwrap();
    let resumed = run(command("--checkpoint").arg(&file), "").ok();
    assert_eq!(
        resumed.matches("rule = ").count(),
        search("oscillator --period 2 --box 6x5 --all", "").ok().matches("rule = ").count()
    );
}

#[test]
fn a_signal_saves_the_search_and_exits_3() {
    let file = scratch().join("saved.json");
    let child = command(ENDLESS).arg("--checkpoint").arg(&file).stderr(Stdio::piped()).spawn().unwrap();
    while !file.exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGTERM) };
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("run it again to go on"));
}

#[test]
fn it_keeps_to_its_memory_and_says_when_nothing_fits() {
    let limited =
        |arguments: &str| run(capped("life_search", &[Cap::Mebibytes(400)]).args(arguments.split(' ')), "");
    assert_eq!(limited(&format!("{ENDLESS} --memory 30M --time-limit 1")).code, Some(3));
    assert!(limited("predecessor patterns/gun.txt -g 9 --memory 2M").refused().contains("--memory"));
}

/// All but the slowest, which `make bench` times.
#[test]
#[ignore = "needs ../shared"]
fn the_public_searches_get_their_answers() {
    const SLOWEST: [&str; 3] = ["c/5 --box 31x8", "back2-25x25t", "c/10"];
    for row in table("searches.tsv").iter().filter(|row| !SLOWEST.iter().any(|slow| row[0].contains(slow))) {
        let answer = run(command(&row[0]).current_dir(corpus()), "");
        assert_eq!(answer.code, Some((row[1] == "none").into()), "{}: {answer:?}", row[0]);
    }
}
