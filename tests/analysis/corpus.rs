//! Well-known objects and boards, in all eight orientations.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{corpus, table};
use crate::{facts, life};

type Place = (i64, i64);

fn turn(orientation: u8, (x, y): Place) -> Place {
    let (x, y) = if orientation & 4 == 0 { (x, y) } else { (y, x) };
    (if orientation & 1 == 0 { x } else { -x }, if orientation & 2 == 0 { y } else { -y })
}

/// The live cells of a grid in `.` and `O`, turned, as Life 1.06.
fn turned(orientation: u8, grid: &str) -> String {
    let rows = (0..).zip(grid.lines().filter(|line| !line.starts_with('!')));
    let cells = rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y)));
    let lines = cells.map(|cell| turn(orientation, cell)).map(|(x, y)| format!("{x} {y}\n"));
    format!("#Life 1.06\n{}", lines.collect::<String>())
}

#[test]
#[ignore = "needs ../shared"]
fn objects_have_their_lifespans_periods_and_displacements() {
    for row in table("objects.tsv") {
        let [name, population, time, outcome, rle] = &row[..] else { panic!("{row:?}") };
        let grid = life("--format cells", format!("x = 0, y = 0\n{rle}")).ok();
        let mut labels = BTreeSet::new();
        for orientation in 0..8 {
            let report = life("--identify", turned(orientation, &grid)).ok();
            let (keys, expected) = match outcome.trim_matches(['(', ')']).split_once(", ") {
                None => (
                    &["settles at", "population"][..],
                    format!("{time}, {}", outcome.split('/').next().unwrap()),
                ),
                Some((dx, dy)) => {
                    let motion = match turn(orientation, (dx.parse().unwrap(), dy.parse().unwrap())) {
                        (0, 0) => "oscillator, -".into(),
                        (dx, dy) => format!("spaceship, {dx} {dy}"),
                    };
                    let keys = &["kind", "displacement", "period", "settles at", "population"][..];
                    (keys, format!("{motion}, {time}, 0, {population}"))
                }
            };
            assert_eq!(facts(&report, keys), expected, "{name}, turned {orientation}");
            labels.insert(facts(&report, &["name", "apgcode", "evidence"]));
        }
        let name = name.replace("LWSS", "lightweight spaceship");
        let is_right = |label: &String| label.starts_with(&format!("{name}, ")) && label.ends_with(", exact");
        assert!(labels.len() == 1 && labels.iter().all(is_right), "{name}: {labels:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn boards_have_their_cycles_and_the_same_census_however_they_are_turned() {
    for row in table("boards.tsv") {
        let grid = fs::read_to_string(corpus().join(format!("boards/{}.cells", row[0]))).unwrap();
        let expected = match (&*row[5], &*row[6]) {
            ("1", "0") => "empty, -".into(),
            ("1", _) => "still life, 1".into(),
            (period, _) => format!("oscillator, {period}"),
        };
        let mut censuses = BTreeSet::new();
        for orientation in 0..8 {
            let (board, cells) =
                (if orientation < 4 { "80x25" } else { "25x80" }, turned(orientation, &grid));
            let report = life(&format!("--identify --board {board}"), &cells).ok();
            let found = facts(&report, &["kind", "period", "settles at", "evidence"]);
            assert_eq!(found, format!("{expected}, {}, exact", row[4]), "{}, turned {orientation}", row[0]);
            censuses.insert(life(&format!("--census --board {board}"), &cells).ok());
        }
        assert_eq!(censuses.len(), 1, "{}: {censuses:?}", row[0]);
    }
}
