use std::collections::HashMap;

use parlor_base::Kind;
use parlor_pattern::Bytemap;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;

const MOTION: [&str; 5] = ["kind", "period", "displacement", "settles at", "apgcode"];

/// From rows of digits, which are states, with `/` between the rows.
fn under(rule: &str, rows: &str) -> Universe {
    let mut universe = universe_of(&format!("x = 0, y = 0, rule = {rule}\n!"));
    for (y, row) in (0..).zip(rows.split('/')) {
        (0..).zip(row.bytes()).for_each(|(x, digit)| universe.set_state(x, y, digit - b'0').unwrap());
    }
    universe
}

#[test]
fn states_tubes_and_b0_have_their_ships_and_oscillators() {
    for (rule, cells, expected) in [
        ("/2/3", "11/22", "spaceship, 1, 0 -1, 0, -"),
        ("/2/3", "1", "empty, -, -, 2, -"),
        ("345/2/4", "010/111/010", "still life, 1, -, 0, -"),
        ("WireWorld", "021/3003/033", "oscillator, 6, -, 0, -"),
        ("R1,C0,M0,S2..3,B3..3,NM", "01/001/111", "spaceship, 4, 1 1, 0, -"),
        ("B3/S23:T0,7", "01/001/111", "spaceship, 28, 7 0, 0, -"),
        ("B3/S23:T9,0", "1001/00001/10001/01111", "oscillator, 36, -, 0, -"),
        // Life with live and dead swapped, whose cells are kept as Life's own.
        ("B0123478/S01234678", "01/001/111", "spaceship, 4, 1 1, 0, -"),
        ("B0/S", "", "empty, -, -, 0, -"),
    ] {
        assert_eq!(facts(&identified(&under(rule, cells), 0), &MOTION), expected, "{rule}");
    }
}

#[test]
fn what_does_not_repeat_whole_is_growth_or_undecided() {
    let apart = identified(&under("/2/3", "11/22/////22/11"), 2000);
    assert_eq!(
        facts(&apart, &["kind", "evidence"]),
        "undecided, the population has a period of 1, but the whole has not come back"
    );
    let line = identified(&under("B1/S012345678:T0,1", "1"), 0);
    let stretching = identified(&under("B3/S012345678:T0,1", "1"), 0);
    assert_eq!([line, stretching].map(|report| facts(&report, &["kind"])), ["still life", "linear growth"]);
}

#[test]
fn a_rule_that_tells_directions_apart_has_ships_with_no_apgcode() {
    // Each cell takes the state of the one to its left.
    let table = std::array::from_fn(|_| 0xff00_ff00_ff00_ff00);
    let drifting = universe(at(0, 0, "2o$o!"), LifeLike::Isotropic(table), Board::Plane);
    assert_eq!(facts(&identified(&drifting, 0), &MOTION), "spaceship, 1, 1 0, 0, -");
    assert!(
        census(&drifting, Request::default(), &mut Progress::none())
            .err()
            .unwrap()
            .message
            .contains("directions")
    );
}

#[test]
fn a_census_that_cannot_work_says_why() {
    for (rule, cause) in [("/2/3", "/2/3"), ("B3/S23:T0,7", "tube"), ("B0/S", "B0")] {
        let error = census(&under(rule, "1"), Request::default(), &mut Progress::none()).err().unwrap();
        assert!(error.kind == Kind::Unsupported && error.message.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_period_and_onset_are_those_of_a_full_history(
        rule in prop::sample::select(vec![
            "345/2/4:T7,6", "23/3/3", "12/34/3", "/2/3:T0,6", "B3/S23:T6,0", "B3/S23:P0,8", "B017/S01", "B03/S23",
            "R2,C3,M1,S5..9,B6..8,NM",
        ]),
        cells in prop::collection::vec((-2..3i64, -2..3i64, 1..3u8), 0..20),
        first in 0..2u8,
    ) {
        let mut run = under(rule, "");
        let last = run.rule().states() as u8 - 1;
        let cells = Bytemap::from_cells(cells.into_iter().map(|(x, y, state)| (x, y, state.min(last))).collect());
        run.restore(Cells::FlatStates(cells.unwrap()), first.into()).unwrap();
        let report = identified(&run, 300);
        let (free, flashes) = (run::World::of(&run).endless_axes(), run.rule().has_b0());
        let mut seen = HashMap::new();
        for now in u64::from(first)..50 {
            let cells: Vec<_> = run.cells().unwrap().into_bytemap(Default::default()).unwrap().cells().collect();
            let corner = cells.first().map_or((0, 0), |cell| (cell.0 * i64::from(free[0]), cell.1 * i64::from(free[1])));
            let shape: Vec<_> = cells.iter().map(|&(x, y, state)| (x - corner.0, y - corner.1, state)).collect();
            if let Some(then) = seen.insert((shape, flashes && now % 2 == 1), now) {
                let period = if cells.is_empty() { "-".into() } else { (now - then).to_string() };
                prop_assert_eq!(facts(&report, &["period", "settles at"]), format!("{period}, {then}"));
                break;
            }
            run.step(&1u8.into(), &mut Progress::none()).unwrap();
        }
    }
}
