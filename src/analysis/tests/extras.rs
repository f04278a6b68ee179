use super::*;

const DYNAMICS: [&str; 5] = ["heat", "volatility", "mod", "least rule", "greatest rule"];

fn dynamics(universe: &Universe) -> Report {
    identify(universe, Request { dynamics: true, ..Request::default() }, &mut Progress::none()).unwrap()
}

/// The figures are LifeWiki's.
#[test]
fn heat_volatility_and_mod_are_as_published() {
    for (name, expected) in [
        ("block", "0.00, 0.00, 1"),
        ("blinker", "4.00, 0.80, 1"),
        ("beacon", "2.00, 0.25, 2"),
        ("pulsar", "42.67, 0.73, 3"),
        ("pentadecathlon", "22.40, 1.00, 15"),
        ("glider", "4.00, 1.00, 2"),
        ("lightweight spaceship", "11.00, 1.00, 2"),
    ] {
        assert_eq!(facts(&dynamics(&life(&[named(name)])), &DYNAMICS[..3]), expected, "{name}");
    }
    assert_eq!(facts(&identified(&life(&[named("glider")]), 0), &DYNAMICS), "-, -, -, -, -");
    assert_eq!(facts(&dynamics(&life(&[named("glider")])), &DYNAMICS[3..]), "B3/S23, B3678/S0235678");
    let isotropic = facts(&dynamics(&life(&[named("glider")])), &["least isotropic rule"]);
    assert!(rule(&isotropic) == rule("B3aijn/S2ae3jnr"), "{isotropic}");
}

#[test]
fn an_object_runs_the_same_at_both_ends_of_its_range_of_rules() {
    const SAME: [&str; 4] = ["apgcode", "displacement", "settles at", "heat"];
    for (name, under) in
        [("pulsar", "B3/S23"), ("glider", "B3/S2-i34q"), ("toad", "B36/S23"), ("block", "B3/S23-k")]
    {
        let report = dynamics(&universe(named(name), rule(under), Board::Plane));
        let ends = ["least isotropic rule", "least rule", "greatest rule", "greatest isotropic rule"];
        let ends = ends.map(|end| rule(&facts(&report, &[end])));
        let in_order = [ends[0], ends[1], rule(under), ends[2], ends[3]];
        assert!((0..512).all(|block| in_order.is_sorted_by_key(|rule| rule.next(block))));
        assert!(ends[1] != ends[2]);
        for end in ends {
            assert_eq!(
                facts(&dynamics(&universe(named(name), end, Board::Plane)), &SAME),
                facts(&report, &SAME)
            );
        }
    }
}

#[test]
fn the_listed_objects_are_the_whole_pattern_at_their_generation() {
    for board in [Board::Plane, Board::CLASSIC, Board::parse("K30*,20").unwrap()] {
        let mut universe = universe(named("R-pentomino"), LifeLike::LIFE, board);
        let request = Request { occurrences: true, ..Request::default() };
        let report = census(&universe, request, &mut Progress::none()).unwrap();
        let generation = facts(&report, &["objects at"]).parse().unwrap();
        universe.step(&generation, &mut Progress::none()).unwrap();
        let cells = report.occurrences().iter().flat_map(|found| &found.cells).map(|&cell| cell.into());
        let whole = universe.cells().unwrap().into_bitmap(Default::default()).unwrap();
        assert!(Bitmap::from_cells(cells.collect()).unwrap() == whole);
        for (line, entry) in report.entries().unwrap().iter().enumerate() {
            let found: Vec<_> = report.occurrences().iter().filter(|found| found.entry == line).collect();
            assert_eq!(found.len() as u64, entry.count);
            assert!(found.iter().all(|found| found.motion.moves() == entry.apgcode.starts_with("xq")));
        }
    }
}

#[test]
fn a_cap_on_the_population_stops_an_explosion_at_once() {
    let mut seeds = universe(at(0, 0, "2o$o2bo!"), rule("B2/S"), Board::Plane);
    let request = Request { max_population: 500, ..Request::default() };
    let report = identify(&seeds, request, &mut Progress::none()).unwrap();
    while seeds.population().unwrap() <= 500u32.into() {
        seeds.step(&1u8.into(), &mut Progress::none()).unwrap();
    }
    assert_eq!(
        facts(&report, &["kind", "examined to", "evidence"]),
        format!("undecided, {}, the population has passed 500", seeds.generation())
    );
}
