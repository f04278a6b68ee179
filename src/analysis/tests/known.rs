use parlor_base::{Kind, Result};
use parlor_format::apgcode;
use parlor_pattern::count::power_of_two;

use super::*;

const BLOCK: &str = "2o$2o!";
/// Flies south-east.
const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const EATER: &str = "2o$o$b3o$3bo!";
const FATE: [&str; 4] = ["kind", "period", "settles at", "population"];

fn fate(universe: &Universe) -> String {
    facts(&identified(universe, 0), &FATE)
}

fn decoded(code: &str) -> Places {
    apgcode::decode(code.trim_start_matches("start_")).unwrap().cells().collect()
}

#[test]
fn every_name_comes_back_from_its_cells_however_they_are_turned() {
    for (index, (code, name)) in names::all().enumerate().filter(|(_, entry)| entry.0.starts_with('x')) {
        let turn = |(x, y): (i64, i64)| [(x, -y), (y, x), (-y, x), (-x, -y), (-y, -x)][index % 5];
        let report = identified(&life(&[decoded(code).into_iter().map(turn).collect()]), 0);
        assert_eq!(facts(&report, &["apgcode", "name", "settles at"]), format!("{code}, {name}, 0"));
    }
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    for (name, expected) in [
        ("R-pentomino", "ash, -, 1103, 116"),
        ("acorn", "ash, -, 5206, 633"),
        ("diehard", "empty, -, 130, 0"),
    ] {
        let report = identified(&life(&[named(name)]), 0);
        assert_eq!(facts(&report, &FATE), expected);
        assert_eq!(facts(&report, &["name"]), name);
    }
    // Its population repeats from a little sooner.
    let blom = at(0, 0, "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!");
    assert_eq!(fate(&life(&[blom])), "ash, -, 23314, 2740");
    let thunderbird = at(0, 0, "3o2$bo$bo$bo!");
    let pi_heptomino = at(0, 0, "3o$obo$obo!");
    assert_eq!(fate(&life(&[thunderbird])), "oscillator, 2, 243, 46");
    assert_eq!(fate(&life(&[pi_heptomino])), "oscillator, 2, 173, 55");
}

#[test]
fn a_limit_is_kept_and_is_enough_soon_after_the_end() {
    let r_pentomino = life(&[at(0, 0, R_PENTOMINO)]);
    let short = identified(&r_pentomino, 1100);
    let enough = identified(&r_pentomino, 1130);
    assert_eq!(
        (facts(&short, &["kind", "examined to"]), short.is_answer()),
        ("undecided, 1100".into(), false)
    );
    assert_eq!(facts(&enough, &FATE), "ash, -, 1103, 116");
    let on_torus = universe_of(include_str!("../../../patterns/r_pentomino.txt"));
    assert_eq!(
        [1305, 1306].map(|limit| facts(&identified(&on_torus, limit), &["settles at"])),
        ["-", "1304"]
    );
}

#[test]
fn a_glider_bound_for_a_distant_block_has_not_escaped() {
    let hit = at(5000, 5001, BLOCK);
    let missed = at(5000, 5012, BLOCK);
    let doomed = life(&[at(0, 0, GLIDER), hit]);
    assert!(
        facts(&identified(&doomed, 10_000), &["kind", "evidence"])
            .starts_with("undecided, its objects are periodic")
    );
    assert!(facts(&identified(&doomed, 0), &["settles at"]).parse::<u64>().unwrap() > 19_900);
    assert_eq!(fate(&life(&[at(0, 0, GLIDER), missed])), "ash, -, 0, 9");
}

#[test]
fn ships_that_will_cross_or_overtake_have_not_escaped() {
    let westward = |name: &str, x: i64| {
        let rle = if name == "loafer" {
            "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"
        } else {
            "bo2bo$o$o3bo$4o!"
        };
        at(x, 0, rle)
    };
    let crossing = [at(0, 0, GLIDER), at(2000, 0, "bo$o$3o!")];
    for ships in [crossing, [westward("loafer", 0), westward("LWSS", 2000)]] {
        assert_eq!(facts(&identified(&life(&ships), 3000), &["kind"]), "undecided");
    }
    assert_eq!(fate(&life(&[westward("loafer", 2000), westward("LWSS", 0)])), "ash, -, 0, 29");
}

#[test]
fn oscillators_far_apart_have_the_period_of_all_together() {
    let names = ["pulsar", "Kok's galaxy", "burloaferimeter", "fumarole", "twin bees shuttle", "snacker"];
    let apart = (0..)
        .zip(names)
        .map(|(index, name)| named(name).iter().map(|&(x, y)| (x + (index << 40), y)).collect());
    let report = identified(&life(&apart.collect::<Vec<_>>()), 0);
    assert_eq!(facts(&report, &["kind", "period", "settles at", "apgcode"]), "oscillator, 57960, 0, -");
}

#[test]
fn a_ship_is_known_at_any_generation() {
    let mut universe = life(&[at(0, 0, GLIDER)]);
    universe.step(&power_of_two(100), &mut Progress::none()).unwrap();
    let facts = facts(&identified(&universe, 0), &["name", "displacement", "speed", "settles at"]);
    assert_eq!(facts, format!("glider, 1 1, c/4 diagonal, {}", power_of_two(100)));
}

#[test]
fn growth_is_told_by_its_source() {
    assert_eq!(fate(&life(&[at(0, 0, GUN)])), "gun, 30, 0, 36");
    // With a snake for its eater, the Simkin gun still fires every 120 generations, but repeats every 240.
    let engine = "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo!";
    let simkin = life(&[at(0, 0, engine), at(20, 17, EATER)]);
    assert_eq!(facts(&identified(&simkin, 0), &["name", "period"]), "Simkin glider gun, 120");
    let with_snake = decoded(names::all().filter(|entry| entry.1 == "Simkin glider gun").last().unwrap().0);
    assert_eq!(facts(&identified(&life(&[with_snake]), 0), &["kind", "period"]), "gun, 240");
    let breeder = universe_of(include_str!("../../../patterns/breeder.rle"));
    assert_eq!(facts(&identified(&breeder, 0), &["kind", "name"]), "breeder, Riley's breeder");
}

#[test]
fn a_gun_beside_a_puffer_is_neither() {
    let both =
        life(&[at(0, 300, GUN), named("blinker puffer").iter().map(|&(x, y)| (x - 300, y - 300)).collect()]);
    let found = facts(&identified(&both, 20_000), &["kind", "evidence"]);
    assert!(found.starts_with("undecided, ") && found.ends_with("not from a plain gun or puffer"), "{found}");
}

#[test]
fn a_gun_with_its_eater_is_one_object_wherever_it_lies_on_a_torus() {
    for (x, y) in [(-39, -11), (20, 3)] {
        let cells = [at(x, y, GUN), at(x + 32, y + 19, EATER)].concat();
        let wrapped = cells.iter().map(|(x, y)| ((x + 40) % 80 - 40, (y + 12) % 25 - 12)).collect();
        assert_eq!(counted(&universe(wrapped, LifeLike::LIFE, Board::CLASSIC)), counted(&life(&[cells])));
    }
}

#[test]
fn a_gun_that_fires_at_a_distant_eater_is_an_oscillator() {
    let universe = life(&[at(0, 0, GUN), at(32 + 900, 19 + 900, EATER)]);
    assert_eq!(facts(&identified(&universe, 0), &["kind", "period"]), "oscillator, 30");
    assert_eq!(facts(&identified(&universe, 2000), &["kind"]), "undecided");
}

#[test]
fn chaos_and_replicators_are_not_breeders() {
    for (name, rle) in [("B2/S", "2o$o2bo!"), ("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!"), ("B1357/S1357", "o!")]
    {
        let report = identified(&universe(at(0, 0, rle), rule(name), Board::Plane), 700);
        assert_eq!(facts(&report, &["kind"]), "undecided", "{name}");
    }
}

#[test]
fn the_r_pentomino_leaves_its_published_census() {
    assert_eq!(
        counted(&life(&[at(0, 0, R_PENTOMINO)])),
        "8 xs4_33 block\n6 xq4_153 glider\n4 xp2_7 blinker\n4 xs6_696 beehive\n\
         1 xs5_253 boat\n1 xs6_356 ship\n1 xs7_2596 loaf\n"
    );
}

#[test]
fn neighbours_count_apart_unless_they_need_each_other() {
    for (name, objects) in [
        ("traffic light", "4 xp2_7 blinker\n"),
        ("bi-block", "2 xs4_33 block\n"),
        ("pond on pond", "2 xs8_6996 pond\n"),
        ("bakery", "2 xs14_g88m952z121 half-bakery\n"),
    ] {
        assert_eq!(counted(&life(&[named(name)])), objects);
    }
    for name in
        ["pulsar", "aircraft carrier", "block on table", "beacon", "queen bee shuttle", "Coe ship", "sidecar"]
    {
        let census = counted(&life(&[named(name)]));
        assert!(census.starts_with("1 x") && census.ends_with(&format!(" {name}\n")), "{census}");
        assert_eq!(census.lines().count(), 1);
    }
}

#[test]
fn objects_are_whole_across_every_kind_of_edge() {
    for board in ["40x30", "T40+7,30", "T40,30-4", "K40*,30", "K40,30*+1", "C40,30", "S30"] {
        let board = Board::parse(board).unwrap();
        let grid = board.grid().unwrap();
        let area = grid.area();
        let sphere = grid.width == 30;
        let seen =
            |(x, y): (i64, i64)| if sphere && y < 0 { (-1 - y, x) } else { grid.resolve(x, y).unwrap() };
        let cells = [at(8, -1, PENTADECATHLON), at(24, -2, "2o$o2bo$2b2o!")].concat();
        let cells = cells.into_iter().map(seen).map(|(x, y)| (area.x + x, area.y + y)).collect();
        let expected = "1 xp15_4r4z4r4 pentadecathlon\n1 xs6_39c aircraft carrier\n";
        assert_eq!(counted(&universe(cells, LifeLike::LIFE, board)), expected, "{board}");
    }
}

#[test]
fn what_needs_the_board_has_no_apgcode() {
    assert_eq!(
        counted(&universe_of("x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!")),
        "1 zz_board_s12 needs this board\n"
    );
}

#[test]
fn like_ships_that_trade_places_on_a_torus_count_apart() {
    let cells = [at(-10, -10, GLIDER), at(0, 0, GLIDER)].concat();
    let universe = universe(cells, LifeLike::LIFE, Board::parse("20x20").unwrap());
    assert_eq!(
        (fate(&universe), counted(&universe)),
        ("oscillator, 40, 0, 10".into(), "2 xq4_153 glider\n".into())
    );
}

#[test]
fn a_name_is_kept_only_where_the_object_behaves_as_in_life() {
    let under = |name: &str, rle: &str| {
        facts(&identified(&universe(at(0, 0, rle), rule(name), Board::Plane), 0), &["apgcode", "name"])
    };
    assert_eq!(under("B36/S23", GLIDER), "xq4_153, glider");
    assert_eq!(under("B/S012345678", "3o!"), "xs3_7, -");
    // The same line of three, along each of a hexagonal grid's axes.
    assert_eq!(["3o!", "o$o$o!", "o$bo$2bo!"].map(|line| under("B/S12H", line)), ["xs3_7, -"; 3]);
}

/// lifelib counts these as one, though each runs the same alone.
#[test]
fn hexagonal_objects_that_touch_at_a_missing_corner_count_apart_however_they_are_turned() {
    let mut cells = decoded("xp2_4821");
    for _ in 0..6 {
        assert_eq!(counted(&universe(cells.clone(), rule("B2/S34H"), Board::Plane)), "2 xp2_3\n");
        cells = cells.into_iter().map(|(x, y)| (x - y, x)).collect();
    }
}

#[test]
fn a_rule_with_b0_is_identified_but_has_no_census() {
    let strobe = universe(Vec::new(), rule("B0/S"), Board::parse("6x5").unwrap());
    assert_eq!(fate(&strobe), "oscillator, 2, 0, 0");
    assert_eq!(
        census(&strobe, Request::default(), &mut Progress::none()).err().unwrap().kind,
        Kind::Unsupported
    );
}

fn census_of_seeds(universe: &Universe, first: u64, count: u64, progress: &mut Progress) -> Result<Report> {
    let tally = Tally::new(universe, Soups::Seeds { density: 0.5 }, Request::default(), first, count)?;
    tally.run(progress)?;
    tally.report()
}

#[test]
fn soups_add_up_over_ranges_of_seeds_and_threads() {
    let counts = |first_seed: u64, count: u64, threads: usize| {
        let pattern = Pattern::new(Cells::default(), Rule::LIFE, Board::Plane);
        let universe = Universe::new(pattern, Settings { threads, ..Settings::default() }).unwrap();
        census_of_seeds(&universe, first_seed, count, &mut Progress::none())
            .unwrap()
            .entries()
            .unwrap()
            .to_vec()
    };
    let whole = counts(5, 60, 3);
    let mut soup = life(&[]);
    assert_eq!(whole, counts(5, 60, 1));
    let mut singly = std::collections::BTreeMap::new();
    for seed in 5..65 {
        soup.randomize(seed, 0.5).unwrap();
        for entry in census(&soup, Request::default(), &mut Progress::none()).unwrap().entries().unwrap() {
            singly.entry(entry.apgcode.clone()).or_insert((0, Some(seed))).0 += entry.count;
        }
    }
    assert_eq!(singly, whole.into_iter().map(|entry| (entry.apgcode, (entry.count, entry.seed))).collect());
}

#[test]
fn every_analysis_can_be_cancelled() {
    let chaos = universe(at(0, 0, "2o$o2bo!"), rule("B2/S"), Board::Plane);
    let mut refuse = |_| false;
    let outcomes = [
        identify(&chaos, Request::default(), &mut Progress::new(&mut refuse)),
        census(&chaos, Request::default(), &mut Progress::new(&mut refuse)),
        census_of_seeds(&life(&[]), 0, u64::MAX, &mut Progress::new(&mut refuse)),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.err().unwrap().kind), [Kind::Cancelled; 3]);
}
