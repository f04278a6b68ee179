//! The files in `patterns/` do what their README says. The figures agree with bgolly.

use std::fs;

use crate::support::{capped, files_under, root, run};
use crate::{fact, life};

/// Each board's population, the start and period of its cycle, and its population at generation 1000.
const BOARDS: [(&str, u64, u64, u64, u64); 13] = [
    ("acorn", 7, 421, 2, 26),
    ("bare_gun", 36, 593, 2, 29),
    ("diehard", 7, 130, 1, 0),
    ("eater", 22, 60, 1, 7),
    ("glider", 5, 0, 1600, 5),
    ("gun", 43, 29, 30, 60),
    ("oscillators", 141, 0, 120, 159),
    ("puffer", 37, 2055, 2, 122),
    ("r_pentomino", 5, 1304, 2, 109),
    ("reflector", 109, 0, 208, 109),
    ("relay", 29, 0, 60, 50),
    ("spaceships", 33, 0, 160, 33),
    ("still_lifes", 61, 0, 1, 61),
];

/// Never under valgrind: these many runs take the same few paths as the last test's.
fn output(arguments: &str) -> String {
    run(capped("game_of_life", &[]).args(arguments.split(' ')), "").ok()
}

fn population(file: &str, generation: &str) -> u128 {
    fact(&output(&format!("patterns/{file} --info -g {generation}")), "population").parse().unwrap()
}

#[test]
fn each_board_has_its_cycle() {
    for (name, _, start, period, _) in BOARDS {
        let at = |generation: u64| output(&format!("patterns/{name}.txt --engine dense -g {generation}"));
        let first = at(start);
        assert_eq!(first, at(start + period), "{name}");
        assert!(start == 0 || at(start - 1) != at(start - 1 + period), "{name} settles sooner");
        for prime in [2, 3, 5, 13].into_iter().filter(|prime| period % prime == 0) {
            assert_ne!(first, at(start + period / prime), "{name} has a shorter period");
        }
    }
}

#[test]
fn each_board_has_its_populations() {
    for (name, first, _, _, later) in BOARDS {
        let file = format!("{name}.txt");
        assert_eq!(
            [population(&file, "0"), population(&file, "1000")],
            [first, later].map(u128::from),
            "{name}"
        );
    }
}

#[test]
fn the_gun_still_fires_after_a_million_million_generations() {
    let far = life("patterns/gun.txt -g 1000000000000", "").ok();
    assert_eq!(far, life("patterns/gun.txt --engine dense -g 40", "").ok());
}

#[test]
fn the_acorn_leaves_633_cells_on_the_plane() {
    assert_eq!(population("acorn.rle", "5206"), 633);
}

#[test]
fn the_breeder_grows_fourfold_in_twice_the_time() {
    assert_eq!(population("breeder.rle", "0"), 38);
    let ratio = population("breeder.rle", "2^31") as f64 / population("breeder.rle", "2^30") as f64;
    assert!((ratio - 4.0).abs() < 0.001, "{ratio}");
}

#[test]
fn each_pattern_is_in_the_readme_and_loads_with_no_note() {
    let readme = fs::read_to_string(root().join("patterns/README.md")).unwrap();
    for path in files_under("patterns").iter().filter(|path| !path.ends_with(".md")) {
        assert!(readme.contains(&format!("`{}`", &path["patterns/".len()..])), "{path}");
        assert_eq!(life(&format!("--info {path}"), "").stderr, "", "{path}");
    }
}
