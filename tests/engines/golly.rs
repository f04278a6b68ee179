//! The same cells in the same places as bgolly, whose macrocell output keeps positions.

use std::fs;

use crate::support::bgolly;
use crate::{PLANE_ENGINES, life, plane_soup};

fn without_comments(life106: &str) -> Vec<&str> {
    life106.lines().filter(|line| !line.starts_with("#D")).collect()
}

#[track_caller]
fn assert_agrees(file: &str, generations: u64, engines: &[&str], what: &str) {
    let expected = life("--format life106", bgolly(file, &generations.to_string(), "mc"));
    for engine in engines {
        let cells = life(&format!("--format life106 -g {generations} --engine {engine}"), file);
        assert!(
            without_comments(&cells) == without_comments(&expected),
            "{what}, after {generations} generations on {engine}"
        );
    }
}

#[test]
#[ignore = "needs golly"]
fn every_topology_runs_as_in_golly() {
    let boards = "T80,25 T131,67 T2,3 T70+5,41 T70-9,41 T37,90+1 T37,90-44 P80,25 P129,70 P1,9 K80*,25 K67,40* \
                  K66*+1,35 K35,66*+1 C80,25 C33,71 C2,2 S64 S37 S3";
    for (seed, board) in boards.split_whitespace().enumerate() {
        for rule in ["B3/S23", "B36/S125", "B2/S34H", "B13/S012V", "B2-a/S12"] {
            let soup = life(&format!("--random --seed {seed} --rule {rule}:{board} --format rle"), "");
            assert_agrees(&soup, 77, &["auto"], &format!("{rule}:{board}"));
        }
    }
}

#[test]
#[ignore = "needs golly"]
fn soups_on_the_plane_run_as_in_golly() {
    let rules = [("B3/S23", 5000), ("B36/S23", 1001), ("B2/S", 99), ("B2/S34H", 300), ("B13/S012V", 50)];
    let isotropic = [("B2-a/S12", 333), ("B3/S2-i34q", 700)];
    for (seed, (rule, generations)) in rules.into_iter().chain(isotropic).enumerate() {
        assert_agrees(&plane_soup("150x100", seed, rule), generations, &PLANE_ENGINES, rule);
    }
}

#[test]
#[ignore = "needs golly"]
fn gollys_patterns_run_as_in_golly() {
    for (name, generations, engines) in [
        ("Life/Breeders/breeder.lif", 3000, &PLANE_ENGINES[..]),
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 11_041, &PLANE_ENGINES),
        ("Life/Methuselahs/lidka-predecessor.rle", 30_000, &PLANE_ENGINES),
        ("Life/Methuselahs/acorn.lif", (1 << 40) + 12_345, &["auto", "hashlife"]),
        ("HashLife/metacatacryst.mc", 1_000_003, &["auto", "hashlife"]),
    ] {
        let file = fs::read(format!("/usr/share/golly/Patterns/{name}")).unwrap();
        assert_agrees(&String::from_utf8_lossy(&file), generations, engines, name);
    }
}
