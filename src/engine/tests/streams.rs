//! StreamLife, on streams of ships that pass each other and that collide.

use parlor_kernel::Kernel;
use parlor_pattern::Tree;

use super::*;
use crate::streamlife::passing_part;

/// A ship, and how far it moves in four generations.
type Ship = (&'static [(i64, i64)], (i64, i64));

const SHIPS: [Ship; 2] =
    [(&GLIDER, (1, 1)), (&[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)], (2, 0))];

/// Ships at uneven distances, which come towards the origin.
fn stream((ship, (dx, dy)): Ship, count: usize, random: &mut Random) -> Vec<(i64, i64)> {
    let mut back = 0;
    let mut place = |_| {
        back += 8 + (random.word() % 24) as i64;
        ship.iter().map(move |&(x, y)| (x - back * dx, y - back * dy))
    };
    (0..count).flat_map(&mut place).collect()
}

/// A stream, and one that comes the other way, `aside` cells further down.
fn opposed_streams(ship: Ship, count: usize, aside: i64, seed: u64) -> Vec<(i64, i64)> {
    let mut random = Random::new(seed);
    let [mut cells, other] = [(); 2].map(|()| stream(ship, count, &mut random));
    cells.extend(other.into_iter().map(|(x, y)| ((seed % 2) as i64 - x, aside - y)));
    cells
}

fn turned(cells: &[(i64, i64)], symmetry: u8) -> Vec<(i64, i64)> {
    let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
    let swapped = cells.iter().map(|&(x, y)| if symmetry & 4 == 0 { (x, y) } else { (y, x) });
    swapped.map(|(x, y)| (x * sign(1), y * sign(2))).collect()
}

fn on(engine: EngineChoice, cells: &[(i64, i64)]) -> Universe {
    universe(cells, LifeLike::LIFE, Board::Plane, settings(engine))
}

#[track_caller]
fn assert_matches(reference: EngineChoice, cells: &[(i64, i64)], steps: &[u32]) {
    let [mut streams, mut reference] = [EngineChoice::StreamLife, reference].map(|engine| on(engine, cells));
    for &generations in steps {
        step(&mut streams, generations);
        step(&mut reference, generations);
        assert_holds(&streams, &states_of(&reference));
    }
}

/// Streams that start far apart are in different layers by the time that they meet.
#[test]
fn streams_pass_or_collide_at_every_distance() {
    for (ship, aside) in SHIPS.into_iter().flat_map(|ship| (-32..=32).map(move |aside| (ship, aside))) {
        let seed = mix(aside as u64);
        let cells = turned(&opposed_streams(ship, 6, aside, seed), (seed >> 8) as u8);
        assert_matches(EngineChoice::Tiles, &cells, &[1024]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn short_streams_match_the_naive_stepper(
        (ship, aside, symmetry) in (prop::sample::select(&SHIPS[..]), -30..30i64, 0..8u8),
        seed in any::<u64>(),
        steps in prop::collection::vec(0..200u32, 3),
    ) {
        let cells = turned(&opposed_streams(ship, 3, aside, seed), symmetry);
        race(vec![on(EngineChoice::StreamLife, &cells)], &steps);
    }

    /// Pairs of streams cross each other, and the debris of a soup.
    #[test]
    fn tangled_streams_match_hashlife(
        pairs in prop::collection::vec((prop::sample::select(&SHIPS[..]), -600..600i64, 0..8u8, any::<u64>()), 1..4),
        (x, y, side, seed) in (-300..300i64, -300..300i64, 0..12i64, any::<u64>()),
        steps in prop::collection::vec(0..2000u32, 2),
    ) {
        let mut cells = soup(Area { x, y, width: side, height: side }, seed);
        for (ship, aside, symmetry, seed) in pairs {
            cells.extend(turned(&opposed_streams(ship, 12, aside, seed), symmetry));
        }
        assert_matches(EngineChoice::HashLife, &cells, &steps);
    }
}

/// Stripes that are two cells apart drift in every direction along them, so both layers can claim them.
#[test]
fn an_agar_that_drifts_both_ways_is_stepped_rightly() {
    let mut cells: Vec<_> = (0..150).flat_map(|y| (0..700).map(move |x| (x, 2 * y))).collect();
    cells.extend(opposed_streams(SHIPS[1], 12, 40, 2).into_iter().map(|(x, y)| (x + 350, y - 90)));
    assert_matches(EngineChoice::Tiles, &cells, &[128]);
}

#[test]
fn the_survey_finds_only_opposed_streams_with_far_to_go() {
    let part = |cells: &[(i64, i64)], power| {
        let tree =
            Tree::from_flat(&bitmap(cells), (&BigInt::ZERO, &BigInt::ZERO), Budget::UNLIMITED).unwrap();
        passing_part(&Kernel::new(LifeLike::LIFE, Simd::best()), &tree, &[], &power_of_two(power))
    };
    let one_way = stream(SHIPS[0], 2000, &mut Random::new(1));
    let back =
        stream(SHIPS[0], 2000, &mut Random::new(2)).into_iter().map(|(x, y)| (-39_000 - x, -38_950 - y));
    let both_ways = [one_way.clone(), back.collect()].concat();
    assert!(part(&both_ways, 20) > 0.1, "{}", part(&both_ways, 20));
    assert_eq!([part(&both_ways, 10), part(&one_way, 20), part(&soup(square(300), 1), 20)], [0.0; 3]);
}

/// A soup this large has batches that are worth sharing, and lasts until a second thread has been tried.
#[test]
fn two_threads_give_the_same_cells() {
    let cells = soup(square(400), 5);
    let shared = Settings { threads: 2, ..settings(EngineChoice::StreamLife) };
    let mut universes =
        [universe(&cells, LifeLike::LIFE, Board::Plane, shared), on(EngineChoice::Tiles, &cells)];
    universes.iter_mut().for_each(|universe| step(universe, 1500u32));
    assert_holds(&universes[0], &states_of(&universes[1]));
}

#[test]
fn a_tight_budget_gives_the_same_streams() {
    let cells = opposed_streams(SHIPS[0], 100, 50, 1);
    let tight = Settings { budget: Budget::new(200_000), ..settings(EngineChoice::StreamLife) };
    let mut universes =
        [universe(&cells, LifeLike::LIFE, Board::Plane, tight), on(EngineChoice::Tiles, &cells)];
    universes.iter_mut().for_each(|universe| step(universe, 9001u32));
    assert_holds(&universes[0], &states_of(&universes[1]));
}

#[test]
fn streamlife_refuses_other_rules_and_boards() {
    let torus = Board::Bounded(Grid::torus(20, 20));
    for (rule, board, cause) in [
        ("B3/S23", torus, "only on the plane"),
        ("345/2/4", Board::Plane, "345/2/4"),
        ("B03/S23", Board::Plane, "B03/S23"),
    ] {
        let pattern = Pattern::new(Cells::Flat(bitmap(&GLIDER)), Rule::parse(rule).unwrap().rule, board);
        let error = Universe::new(pattern, settings(EngineChoice::StreamLife)).err().unwrap();
        assert!(error.kind == Kind::Unsupported && error.message.contains(cause), "{}", error.message);
    }
}
