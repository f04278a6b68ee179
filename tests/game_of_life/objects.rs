//! Objects by name, and setting one pattern against another.

use crate::support::{run, scratch};
use crate::{GLIDER, command, fact, life};

#[test]
fn a_name_or_an_apgcode_opens_its_object_unless_a_file_has_that_name() {
    let population = |name: &str| fact(&run(command("--info").arg(name), "").ok(), "population").to_string();
    assert_eq!(["Block", "gosper glider gun", "xq4_153"].map(population), ["4", "36", "5"]);
    let folder = scratch();
    std::fs::write(folder.join("block"), GLIDER).unwrap();
    assert_eq!(fact(&run(command("--info block").current_dir(folder), "").ok(), "population"), "5");
    assert!(life("--info pulsra", "").refused().contains("called 'pulsar'"));
    assert_eq!(life("--info nothing-like-it.rle", "").refused().lines().count(), 1);
}

#[test]
fn find_lists_each_place_and_says_when_there_is_none() {
    let blocks = life("r-pentomino -g 1103 --find block", "").ok();
    assert_eq!(blocks.lines().filter(|line| line.ends_with(" 2 2 identity phase 0")).count(), 8);
    assert_eq!(life("r-pentomino -g 1103 --find glider", "").ok().lines().count(), 6);
    let none = life("--find pulsar", GLIDER);
    assert_eq!((none.code, &*none.stdout), (Some(1), ""));
}

#[test]
fn compare_tells_the_same_from_shifted_turned_and_different() {
    for (generations, answer) in
        [(0, "same"), (4, "same but for a shift"), (2, "same but for a turn or a flip"), (1, "different")]
    {
        let run = life(&format!("glider -g {generations} --compare glider"), "");
        assert_eq!((run.stdout, run.code), (format!("{answer}\n"), Some((answer == "different").into())));
    }
}

#[test]
fn dynamics_and_a_cap_on_the_population_come_only_when_asked_for() {
    let (plain, more) = (life("pulsar --identify", "").ok(), life("pulsar --identify --dynamics", "").ok());
    assert!(more.starts_with(&plain) && fact(&more, "heat").starts_with("42.") && !plain.contains("heat"));
    let capped = life("--random --seed 1 --board plane --rule Seeds --identify --max-population 1000", "");
    assert!(capped.code == Some(1) && capped.stderr.contains("--max-population"));
}

#[test]
fn new_is_a_blank_plane() {
    let info = life("--new --info", "").ok();
    assert_eq!([fact(&info, "board"), fact(&info, "population")], ["plane", "0"]);
}

#[test]
fn the_list_gives_the_names_in_order_with_their_kinds_and_periods() {
    let list = life("--list", "").ok();
    let rows: Vec<_> = list.lines().map(|line| line.split_once("  ").unwrap()).collect();
    assert!(rows.len() > 685 && rows.is_sorted_by_key(|(name, _)| name.to_ascii_lowercase()));
    for (name, facts) in [("pulsar", "oscillator, period 3"), ("glider", "spaceship, period 4")] {
        assert_eq!(rows.iter().find(|row| row.0 == name).unwrap().1.trim(), facts);
    }
    life("--list pulsar", "").refused();
}
