//! What `--identify`, `--census` and `--populations` print.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{run, scratch};
use crate::{GLIDER, GUN, R_PENTOMINO, command, facts, life};

#[test]
fn a_ship_is_described_in_full_as_text_and_as_json() {
    assert_eq!(
        life("--identify", GLIDER).ok(),
        "kind: spaceship\nname: glider\napgcode: xq4_153\nperiod: 4\ndisplacement: 1 1\nspeed: c/4 diagonal\n\
         settles at: 0\npopulation: 5\nexamined to: 4\nevidence: exact\n"
    );
    assert_eq!(
        life("--identify --json", GLIDER).ok(),
        r#"{"kind":"spaceship","name":"glider","apgcode":"xq4_153","period":"4","#.to_owned()
            + r#""displacement":{"x":"1","y":"1"},"speed":"c/4 diagonal","settles_at":"0","#
            + "\"population\":\"5\",\"examined_to\":\"4\",\"evidence\":\"exact\"}\n"
    );
}

#[test]
fn an_apgcode_opens_with_the_rule_that_follows_it() {
    let report = life("--identify xq5_27/b3s2-i34q", "").ok();
    assert_eq!(facts(&report, &["kind", "apgcode"]), "spaceship, xq5_27");
}

#[test]
fn generations_count_from_the_start_of_the_run() {
    let report = life("--identify -g 1000", R_PENTOMINO).ok();
    assert_eq!(facts(&report, &["kind", "settles at", "population"]), "ash, 1103, 116");
}

#[test]
fn an_inferred_kind_gives_its_evidence() {
    let report = life("--identify", GUN).ok();
    assert_eq!(facts(&report, &["kind", "name", "period"]), "gun, Gosper glider gun, 30");
    assert!(facts(&report, &["evidence"]).starts_with("the population gains 5 every 30 generations"));
    assert!(facts(&report, &["examined to"]).parse::<u64>().unwrap() > 2000);
}

#[test]
fn what_the_shipped_patterns_show_has_a_name() {
    for (file, name) in [
        ("acorn.txt", "acorn"),
        ("puffer.txt", "blinker puffer"),
        ("reflector.txt", "two Snarks and a glider"),
        ("relay.txt", "pentadecathlon relay"),
    ] {
        assert_eq!(facts(&life(&format!("--identify patterns/{file}"), "").ok(), &["name"]), name);
    }
    assert!(life("--census patterns/gun.txt", "").ok().ends_with(" Gosper glider gun with eater\n"));
}

#[test]
fn no_answer_exits_1_and_says_why() {
    let short = life("--identify --limit 500", R_PENTOMINO);
    assert_eq!((short.code, &*facts(&short.stdout, &["kind", "examined to"])), (Some(1), "undecided, 500"));
    assert!(short.stderr.contains("--limit"), "{short:?}");
    let endless = life("--census", GUN);
    assert_eq!((endless.code, &*endless.stdout), (Some(1), ""));
    assert!(endless.stderr.contains("a gun, which never settles"), "{endless:?}");
}

#[test]
fn a_census_is_a_line_for_each_object_or_one_of_json() {
    let traffic_light = "x = 3, y = 2\n3o$bo!";
    assert_eq!(life("--census", traffic_light).ok(), "4 xp2_7 blinker\n");
    let json = life("--census --json", traffic_light).ok();
    assert!(json.starts_with(r#"{"kind":"oscillator","name":"traffic light","#), "{json}");
    let objects = r#""objects":[{"count":4,"apgcode":"xp2_7","name":"blinker"}]}"#;
    assert!(json.trim_end().ends_with(objects), "{json}");
}

/// Each object's count and first seed.
fn soups(seed: u64, count: u64) -> BTreeMap<String, (u64, u64)> {
    let census = life(&format!("--census --random --seed {seed} --soups {count}"), "").ok();
    let lines = census.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    lines.map(|line| (line[1].into(), (line[0].parse().unwrap(), line[2].parse().unwrap()))).collect()
}

#[test]
fn ranges_of_seeds_add_up_and_a_seed_gives_its_object_again() {
    let (whole, mut sum) = (soups(100, 24), soups(100, 10));
    for (apgcode, (count, seed)) in soups(110, 14) {
        sum.entry(apgcode).or_insert((0, seed)).0 += count;
    }
    assert_eq!(sum, whole);
    let (rarest, (_, seed)) = whole.iter().min_by_key(|entry| entry.1.0).unwrap();
    let again = life(&format!("--census --random --board plane --seed {seed}"), "").ok();
    assert!(again.contains(&format!(" {rarest}")), "{rarest} is not in {again}");
}

#[test]
fn block_blinker_and_beehive_lead_over_10000_soups() {
    // Not `program`: valgrind would take minutes over this.
    let mut search = std::process::Command::new(crate::root().join("game_of_life"));
    let census = run(search.args(["--census", "--random", "--seed", "1", "--soups", "10000"]), "").ok();
    let leaders: Vec<_> = census.lines().take(4).map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!(leaders, ["block", "blinker", "beehive", "glider"]);
}

#[test]
fn populations_are_csv_from_the_first_generation_to_the_last() {
    let csv = "generation,population\n0,5\n1,6\n2,7\n3,9\n";
    assert_eq!(life("--populations -g 3", R_PENTOMINO).ok(), csv);
    let file = scratch().join("growth.csv");
    assert_eq!(run(command("--populations -g 3 -o").arg(&file), R_PENTOMINO).ok(), "");
    assert_eq!(fs::read_to_string(file).unwrap(), csv);
}
