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
        ("/2/3", "11/22", "spaceship, 1, 0 -1, 0, xq1_03_3"),
        ("/2/3", "1", "empty, -, -, 2, -"),
        ("345/2/4", "010/111/010", "still life, 1, -, 0, xs5_272"),
        ("WireWorld", "021/3003/033", "oscillator, 6, -, 0, xp6_296_496"),
        ("R1,C0,M0,S2..3,B3..3,NM", "01/001/111", "spaceship, 4, 1 1, 0, xq4_153"),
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
    let apart = identified(&under("B3/S23:T0,20", "11/11//00000001/000000001/000000111"), 2000);
    assert_eq!(
        facts(&apart, &["kind", "evidence"]),
        "undecided, the population has a period of 1, but the whole has not come back"
    );
    let line = identified(&under("B1/S012345678:T0,1", "1"), 0);
    let stretching = identified(&under("B3/S012345678:T0,1", "1"), 0);
    assert_eq!([line, stretching].map(|report| facts(&report, &["kind"])), ["still life", "linear growth"]);
}

#[test]
fn under_a_rule_that_tells_directions_apart_a_code_is_of_a_turn_that_works() {
    // Each cell takes the state of the one to its left.
    let table = std::array::from_fn(|_| 0xff00_ff00_ff00_ff00);
    let drifting = universe(at(0, 0, "2o$o!"), LifeLike::Isotropic(table), Board::Plane);
    // Only its mirror image from top to bottom drifts the same way.
    assert_eq!(facts(&identified(&drifting, 0), &MOTION), "spaceship, 1, 1 0, 0, xq1_31");
}

#[test]
fn ships_that_draw_apart_are_ash_under_every_family_of_rules() {
    for (rule, cells, objects) in [
        ("/2/3", "11/22/////22/11", "2 xq1_03_3\n"),
        ("R1,C0,M0,S2..3,B3..3,NM", "111/1/01////00000011/00000011", "1 xq4_153 glider\n1 xs4_33 block\n"),
    ] {
        let apart = under(rule, cells);
        assert_eq!(facts(&identified(&apart, 0), &["kind", "settles at"]), "ash, 0");
        assert_eq!(counted(&apart), objects);
    }
}

/// lifelib gives each the same code.
#[test]
fn objects_of_many_states_have_catagolues_codes() {
    for code in ["xp8_073_3_2", "xq2_02ae4_694_414", "xq2_0ree_r4_a"] {
        let mut universe = universe_of(&format!("{code}/g4b3s345"));
        universe.step(&3u8.into(), &mut Progress::none()).unwrap();
        assert_eq!(counted(&universe), format!("1 {code}\n"));
    }
}

#[test]
fn life_in_another_family_has_the_census_and_the_guns_of_life() {
    let as_range_1 = |cells: &Places, board: &str| {
        let mut universe = under(&format!("R1,C0,M0,S2..3,B3..3,NM{board}"), "");
        cells.iter().for_each(|&(x, y)| universe.set_state(x, y, 1).unwrap());
        universe
    };
    for name in ["B-heptomino", "pulsar", "bi-block", "block on table", "bakery", "sidecar"] {
        let cells = Vec::from_iter(named(name).into_iter().map(|(x, y)| (x - 9, y - 9)));
        assert_eq!(counted(&as_range_1(&cells, "")), counted(&life(std::slice::from_ref(&cells))), "{name}");
        let torus = Board::parse("T20,20").unwrap();
        assert_eq!(counted(&as_range_1(&cells, ":T20,20")), counted(&universe(cells, LifeLike::LIFE, torus)));
    }
    let [gun, in_life] = [as_range_1(&named("Gosper glider gun"), ""), life(&[named("Gosper glider gun")])];
    let source = |gun: &Universe| facts(&identified(gun, 0), &["kind", "period", "emits"]);
    assert_eq!(source(&gun), source(&in_life));
}

#[test]
fn markings_change_no_answer() {
    let request = Request { dynamics: true, ..Request::default() };
    let answer = |universe: &Universe| census(universe, request, &mut Progress::none()).unwrap().json();
    for (plain, marked) in [("01/001/111", "23/401/511"), ("011/11/01", "213/15/432")] {
        for rule in ["LifeHistory", "LifeSuper"] {
            assert_eq!(answer(&under(rule, marked)), answer(&under("B3/S23", plain)), "{rule}");
        }
    }
    assert_eq!(counted(&under("LifeInvestigator", "011/11/01")), counted(&under("B3/S23", "011/11/01")));
    let beside_a_wall = under("LifeHistory", "6////01/001/111");
    assert_eq!(counted(&beside_a_wall), "1 xq4_153 glider\n");
}

#[test]
fn a_census_that_cannot_work_says_why() {
    for (rule, cause) in [("R1,C2,S2-3,B4,NL", "triangular"), ("B3/S23:T0,7", "tube"), ("B0/S", "B0")] {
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
        let free = world::World::new(run.rule().clone(), &run).endless_axes();
        let flashes = run.rule().has_b0();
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
