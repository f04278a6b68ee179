//! Catagolue's soups from the command line: opening finds, and keeping, resuming and merging tallies.

use std::fs;
use std::path::Path;

use crate::support::{Run, scratch};
use crate::{command, fact, life, run};

fn within(folder: &Path, arguments: &str) -> Run {
    run(command(arguments).current_dir(folder), "")
}

#[test]
fn each_find_opens_with_the_command_that_is_printed() {
    for search in [
        "--soup k_open",
        "--soup k_open --symmetry D2_+1 --rule B36/S23",
        "--random --seed 5 --tally plane.tally",
        "--random --seed 5 --density 37 --board 40x30 --tally torus.tally",
    ] {
        let found = within(&scratch(), &format!("--census --soups 30 {search}"));
        let opening = found.stderr.lines().last().unwrap().split_once("./game_of_life ").unwrap().1;
        let rarest = found.stdout.lines().last().unwrap().split(' ').nth(1).unwrap();
        assert!(life(&format!("--census {opening}"), "").ok().contains(rarest), "{search}: {opening}");
    }
}

#[test]
fn a_symmetry_is_named_by_its_option_or_before_the_id() {
    let named = life("--soup k_1 --symmetry d8_4 --format rle", "").ok();
    assert_eq!(life("--soup D8_4/k_1 --format rle", "").ok(), named);
    assert_eq!(fact(&life("--info", named).ok(), "board"), "plane");
    for unknown in
        ["--soup k_1 --symmetry D8_2 --info", "--soup D8_2/k_1 --info", "--census --soup F1/k_ --soups 2"]
    {
        assert!(life(unknown, "").refused().contains("D8_1, D8_4"), "{unknown}");
    }
}

#[test]
fn rare_objects_are_reported_on_standard_error() {
    let found = life("--census --soup k --soups 150", "");
    assert!(found.stderr.contains("soup k131 gives xq4_6frc (lightweight spaceship)\n"), "{found:?}");
    assert!(found.ok().contains("1 xq4_6frc k131 lightweight spaceship\n"));
}

#[test]
fn a_tally_goes_on_where_it_ended() {
    let (folder, whole) = (scratch(), life("--census --soup k_on --soups 70 --json", "").ok());
    within(&folder, "--census --soup k_on --soups 30 --tally k.tally").ok();
    let rest = within(&folder, "--census --soup k_on --soups 70 --tally k.tally --json");
    assert!(rest.stderr.contains("has 30 soups, and 40 are left"), "{rest:?}");
    assert_eq!(rest.ok(), whole);
    assert_eq!(within(&folder, "--census --tally k.tally --json").ok(), whole);
}

#[test]
fn merged_tallies_are_one_search() {
    let folder = scratch();
    within(&folder, "--census --random --seed 1 --soups 20 --tally a.tally").ok();
    within(&folder, "--census --random --seed 21 --soups 30 --tally b.tally").ok();
    let whole = life("--census --random --seed 1 --soups 50", "").ok();
    assert_eq!(within(&folder, "--merge b.tally a.tally --tally sum.tally").ok(), whole);
    assert_eq!(within(&folder, "--merge sum.tally").ok(), whole);
}

#[test]
fn a_refusal_leaves_every_tally_as_it_was() {
    let folder = scratch();
    within(&folder, "--census --soup k --soups 20 --tally k.tally").ok();
    within(&folder, "--census --soup k1 --soups 3 --tally within.tally").ok();
    within(&folder, "--census --soup h --soups 3 --rule B36/S23 --tally highlife.tally").ok();
    let saved = fs::read_to_string(folder.join("k.tally")).unwrap();
    fs::write(folder.join("later.tally"), saved.replace("\"version\": 2", "\"version\": 3")).unwrap();
    fs::write(folder.join("cut.tally"), &saved[..saved.len() / 2]).unwrap();
    fs::write(folder.join("bit.tally"), saved.replace("xs4_33", "xs4_32")).unwrap();
    for (arguments, cause) in [
        ("--merge bit.tally", "damaged"),
        ("--merge within.tally --tally k.tally", "k10 to k12 would be counted twice"),
        ("--merge highlife.tally --tally k.tally", "rule B36/S23"),
        ("--merge later.tally --tally k.tally", "version 3"),
        ("--merge cut.tally --tally k.tally", "cut.tally:"),
        ("--census --soup k --symmetry C2_1 --soups 30 --tally k.tally", "symmetry C1"),
        ("--census --tally k.tally -o k.tally", "names a tally"),
        ("--census --tally k.tally --rule B36/S23", "--soups"),
        ("--census --random --soups 5 --tally k.tally", "--seed"),
        ("--census k.tally", "give it to --merge"),
    ] {
        let message = within(&folder, arguments).refused();
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!(fs::read_to_string(folder.join("k.tally")).unwrap(), saved, "{arguments}");
    }
}
