//! Generations, markings, Larger than Life and rule trees, and the two-state runs that need their engines.

use std::sync::Arc;

use parlor_base::Pool;
use parlor_kernel::{ByteKernel, PlaneKernel};
use parlor_pattern::Tube;
use parlor_pattern::rule::{Generations, LargerThanLife, Lattice, Markings, RuleTree, Shape};

use super::*;
use crate::byte_tiles::ByteTiles;
use crate::planes::BitPlanes;
use crate::{Engine, Run};

fn states_soup(area: Area, states: usize, seed: u64) -> Bytemap {
    let state = |x: i64, y: i64| match mix(seed ^ (x * 7919 + y) as u64) as usize {
        word if word % 2 == 0 => 1,
        word => (word / 2 % states) as u8,
    };
    Bytemap::from_cells(soup(area, seed).into_iter().map(|(x, y)| (x, y, state(x, y))).collect()).unwrap()
}

fn universe_of(cells: &Bytemap, rule: &Rule, board: Board, settings: Settings) -> Universe {
    Universe::new(Pattern::new(Cells::FlatStates(cells.try_clone().unwrap()), rule.clone(), board), settings)
        .unwrap()
}

/// A table that depends on a hash of all the cells, and leaves empty space empty unless `has_b0`.
fn random_tree(states: usize, cells: &'static [usize], seed: u64, has_b0: bool) -> Rule {
    const WIDTH: usize = 5;
    let (mut random, mut nodes) = (Random::new(seed), Vec::new());
    for (level, node, state) in
        (0..cells.len() * WIDTH * states).map(|at| (at / states / WIDTH, at / states % WIDTH, at % states))
    {
        let is_last = level + 1 == cells.len();
        let choice = random.word() as usize % if is_last { 2 * states } else { WIDTH };
        let choice = if node + state == 0 { usize::from(is_last && has_b0) } else { choice };
        nodes.push(if is_last {
            choice * usize::from(choice < states)
        } else {
            ((level + 1) * WIDTH + choice) * states
        } as u32);
    }
    let mut tree = Rule::parse("WireWorld").map(|parsed| parsed.rule).unwrap();
    let Rule::Tree(shared) = &mut tree else { unreachable!() };
    let own = Arc::get_mut(shared).unwrap();
    (own.states, own.cells, own.nodes, own.root) = (states, cells, nodes, 0);
    tree
}

fn any_states() -> impl Strategy<Value = usize> {
    prop_oneof![3 => 3..6usize, 1 => 6..=256usize, 1 => Just(256)]
}

fn any_shape(range: usize, states: usize) -> impl Strategy<Value = Shape> {
    use Shape::*;
    let area = (2 * range + 1).pow(2);
    let lattice = || prop::sample::select(vec![Lattice::Square, Lattice::Triangular]);
    let named = vec![
        VonNeumann,
        Circular,
        Euclidean,
        Checkerboard,
        AlignedCheckerboard,
        Cross,
        Saltire,
        Star,
        Hash,
        Hexagonal,
        Asterisk,
        Tripod,
        Triangular,
        Gaussian,
    ];
    let state_weights = prop_oneof![Just(vec![]), prop::collection::vec(0..16u8, states)];
    prop_oneof![
        2 => Just(Moore),
        4 => prop::sample::select(named),
        1 => (prop::collection::vec(any::<bool>(), area), lattice()).prop_map(move |(mut cells, lattice)| {
            cells[area / 2] = true;
            Custom(cells, lattice)
        }),
        1 => (prop::collection::vec(-40..=127i8, area), state_weights, lattice())
            .prop_map(|(cells, states, lattice)| Weighted { cells, states, lattice }),
    ]
}

fn any_larger_than_life(
    range: impl Strategy<Value = usize>,
    states: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Rule> {
    (range, states).prop_flat_map(|(range, states)| {
        let percents = || {
            prop::collection::vec((prop_oneof![4 => 0..40u32, 1 => Just(0), 1 => Just(80)], 0..25u32), 1..3)
        };
        (any_shape(range, states), any::<bool>(), percents(), percents()).prop_map(
            move |(shape, counts_middle, survival, birth)| {
                let rule =
                    LargerThanLife { range, states, shape, counts_middle, survival: vec![], birth: vec![] };
                let most = *rule.sums().end() as u32;
                let [survival, birth] = [survival, birth].map(|percents| {
                    percents
                        .into_iter()
                        .map(|(from, more)| from * most / 100..=(from + more) * most / 100)
                        .collect()
                });
                Rule::LargerThanLife(LargerThanLife { survival, birth, ..rule })
            },
        )
    })
}

fn any_marked() -> impl Strategy<Value = Rule> {
    (any_rule(), prop::sample::select(&Markings::ALL[..]))
        .prop_filter_map("space flashes", |(rule, markings)| {
            Rule::LifeLike(rule).with_markings(Some(markings)).ok()
        })
}

fn any_family() -> impl Strategy<Value = Rule> {
    let cells = prop::sample::select(vec![RuleTree::MOORE, RuleTree::VON_NEUMANN]);
    prop_oneof![
        2 => (any_rule(), any_states()).prop_map(|(rule, states)| Rule::Generations(Generations { rule, states })),
        1 => (any_states(), cells, any::<u64>())
            .prop_map(|(states, cells, seed)| random_tree(states, cells, seed, seed % 8 == 0)),
        2 => any_marked(),
        3 => any_larger_than_life(1..5usize, prop_oneof![Just(2), any_states()]),
    ]
}

fn any_tube() -> impl Strategy<Value = Board> {
    let edges = prop::sample::select(vec![Edges::TopAndBottom, Edges::LeftAndRight]);
    (edges, 1..20i64, any::<bool>())
        .prop_map(|(edges, size, is_joined)| Board::Tube(Tube { edges, size, is_joined }))
}

fn race_on(board: Board, area: Area, rule: &Rule, engines: &[EngineChoice], seed: u64, steps: &[u32]) {
    let cells = states_soup(area, rule.states(), seed);
    let all = engines
        .iter()
        .flat_map(|&engine| Simd::available().map(move |simd| Settings { simd, ..settings(engine) }));
    race(all.map(|settings| universe_of(&cells, rule, board, settings)).collect(), steps);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn bounded_boards_match_the_naive_stepper(
        grid in any_grid(prop_oneof![1..6i64, 1..40i64, 45..110i64], prop_oneof![2 => 1..5i64, 2 => 1..20i64, 1 => 60..75i64]),
        rule in any_family(),
        seed in any::<u64>(),
        steps in prop::collection::vec(prop_oneof![4 => 0..4u32, 1 => 8..11u32], 4),
    ) {
        race_on(Board::Bounded(grid), grid.area(), &rule, &[EngineChoice::Auto], seed, &steps);
    }

    #[test]
    fn the_plane_matches_the_naive_stepper(
        rule in any_family().prop_filter("B0 fills the plane", |rule| !rule.has_b0() || rule.is_inverted_at(true)),
        (x, y, side) in (-20..10i64, -20..10i64, 1..20i64),
        seed in any::<u64>(),
        steps in prop::collection::vec(0..6u32, 4),
    ) {
        let engines = if let Rule::LargerThanLife(_) = rule { &[EngineChoice::Auto][..] } else { &PLANE_ENGINES };
        race_on(Board::Plane, Area { x, y, width: side, height: side }, &rule, engines, seed, &steps);
    }

    #[test]
    fn tubes_and_b0_on_the_plane_match_the_naive_stepper(
        board in prop_oneof![any_tube(), Just(Board::Plane)],
        rule in any_rule(),
        seed in any::<u64>(),
        steps in prop::collection::vec(0..8u32, 7),
    ) {
        let area = board.extent().map_or(square(20), |grid| grid.area().intersection(square(20)).unwrap());
        race_on(board, area, &Rule::LifeLike(rule), &[EngineChoice::Auto], seed, &steps);
    }

    #[test]
    fn every_engine_draws_the_highest_state_of_each_pixel(
        (x, y, zoom) in (-60..20i64, -60..20i64, 0..7u32),
        seed in any::<u64>(),
    ) {
        let (cells, rule) = (states_soup(square(70), 9, seed), Rule::Generations(Generations { rule: LifeLike::LIFE, states: 9 }));
        for (board, engine) in [(Board::Plane, EngineChoice::HashLife), (Board::Bounded(Grid::torus(71, 75)), EngineChoice::Auto)] {
            let universe = universe_of(&cells, &rule, board, settings(engine));
            let (anchor, mut shades, mut states, mut expected) = (universe.pixel_anchor(), [9; 600], [9; 600], [0; 600]);
            universe.draw_states(&Viewport { x: x.into(), y: y.into(), zoom, width: 30, height: 20 }, &mut shades, &mut states).unwrap();
            let pixel = |at: i64, first: i64, anchor: i64| ((at - anchor) >> zoom) - ((first - anchor) >> zoom);
            for (column, row, state) in cells.cells().map(|cell| (pixel(cell.0, x, anchor.0), pixel(cell.1, y, anchor.1), cell.2)) {
                if (0..30).contains(&column) && (0..20).contains(&row) {
                    expected[(30 * row + column) as usize] = state.max(expected[(30 * row + column) as usize]);
                }
            }
            prop_assert_eq!(states, expected);
            prop_assert_eq!(shades.map(|shade| shade != 0), expected.map(|state| state != 0));
        }
    }
}

/// The naive stepper is too slow for these, so they are held to the bytes, which it holds at short ranges.
fn assert_planes_match_bytes(rule: &Rule, board: Board, steps: &[u32]) {
    let cells = || Cells::FlatStates(states_soup(square(210), rule.states(), 1));
    let (pool, is_endless) = (Pool::default(), board.grid().is_none());
    let (settings, has_b0) = (settings(EngineChoice::Tiles), rule.has_b0() && !is_endless);
    let mut engines: Vec<Box<dyn Engine>> = vec![Box::new(ByteTiles::on(
        board,
        ByteKernel::new(rule, is_endless, settings.simd).unwrap(),
        has_b0,
        settings,
    ))];
    for kernel in Simd::available().filter_map(|simd| PlaneKernel::new(rule, is_endless, simd)) {
        engines.push(Box::new(BitPlanes::on(board, kernel, has_b0, settings).unwrap()));
    }
    let mut results = engines.into_iter().map(|mut engine| {
        engine.replace(cells()).unwrap();
        let mut generation = 0;
        for &step in steps {
            engine
                .step(&mut Run::new(&step.into(), generation % 2 == 1, &pool, &mut Progress::none()))
                .unwrap();
            generation += step;
        }
        engine.cells().unwrap().into_bytemap(Budget::default()).unwrap()
    });
    let bytes = results.next().unwrap();
    assert!(results.all(|planes| planes == bytes), "{rule} on the {board}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn bit_planes_match_bytes_at_every_range(
        rule in any_larger_than_life(prop_oneof![1..4usize, 4..17usize], prop_oneof![Just(2), any_states()]),
        board in prop::sample::select(vec!["plane", "T211,215", "P300,210", "K220*,212"]),
        steps in prop::collection::vec(1..6u32, 2),
    ) {
        let board = Board::parse(if rule.has_b0() && rule.states() > 2 { "T211,215" } else { board }).unwrap();
        assert_planes_match_bytes(&rule, board, &steps);
    }
}

#[test]
fn bit_planes_match_bytes_for_any_counts() {
    for rule in
        ["R2,C2,S2-3,5,7,9-10,13,24,B3,5,7-8,11,14", "R3,C4,S0,2,4,6,8,B1,3,5,24,NN", "R1,C2,S1,3,5,B0,2,4,8"]
    {
        assert_planes_match_bytes(&Rule::parse(rule).unwrap().rule, Board::Plane, &[5]);
    }
}

#[test]
fn bit_planes_match_bytes_on_either_side_of_few_cells() {
    for (range, shapes) in [(2, "MNC2BD+X*#HA3"), (3, "NBD+X*#A3"), (4, "+X3"), (7, "X3"), (8, "3")] {
        for shape in shapes.chars() {
            let rule = Rule::parse(&format!("R{range},C2,S0,2-3,6,B1,4-5,N{shape}")).unwrap().rule;
            assert_planes_match_bytes(&rule, Board::Plane, &[3]);
        }
    }
}

#[test]
fn inner_tiles_sleep_and_wake_under_steps_of_any_length() {
    for (rule, states) in
        [("LifeHistory", 6), ("LifeSuper", 26), ("LifeInvestigator", 2), ("23/3/3", 3), ("B026/S1", 2)]
    {
        let (rule, mut cells) = (Rule::parse(rule).unwrap().rule, Vec::new());
        // At the corners of tiles, a soup, a pulsar's seed and a ship.
        cells.extend(states_soup(square(12), states, 3).cells());
        cells.extend(
            [(46, 63), (47, 63), (48, 63), (49, 63), (50, 63), (46, 64), (50, 64)].map(|(x, y)| (x, y, 1)),
        );
        cells.extend(GLIDER.map(|(x, y)| (x - 60, y + 52, 1)));
        let cells = Bytemap::from_cells(cells).unwrap();
        for board in ["plane", "P300,300"].map(|board| Board::parse(board).unwrap()) {
            if board == Board::Plane || !rule.has_b0() {
                let all = Simd::available().map(|simd| Settings { simd, ..settings(EngineChoice::Tiles) });
                race(
                    all.map(|settings| universe_of(&cells, &rule, board, settings)).collect(),
                    &[24, 3, 1, 16, 6, 6, 9],
                );
            }
        }
    }
}

#[test]
fn skipped_markings_leave_the_live_cells_as_they_would_be() {
    let rule = Rule::parse("LifeSuper").unwrap().rule;
    let cells = states_soup(square(20), 6, 1);
    let [mut kept, mut skipped] =
        [(); 2].map(|()| universe_of(&cells, &rule, Board::Plane, settings(EngineChoice::Auto)));
    skipped.skip_markings().unwrap();
    let seen = |universe: &mut Universe| {
        step(universe, 20u8);
        let mut shades = [0; 400];
        universe
            .draw(&Viewport { x: (-20).into(), y: (-20).into(), zoom: 1, width: 20, height: 20 }, &mut shades)
            .unwrap();
        let live = universe.live_cells().unwrap().into_bitmap(Budget::default()).unwrap();
        (live, universe.population().unwrap(), universe.live_bounds().unwrap(), shades)
    };
    assert_eq!(seen(&mut kept), seen(&mut skipped));
    assert_eq!([&kept, &skipped].map(|universe| states_of(universe).highest_state() > 1), [true, false]);
    for universe in [&mut kept, &mut skipped] {
        (-9..9).for_each(|x| universe.set_state(x, 0, 6).unwrap());
        universe.skip_markings().unwrap();
    }
    assert_eq!(seen(&mut kept), seen(&mut skipped));
    assert_eq!((skipped.rule(), skipped.state(0, 0)), (&rule, Ok(6)));
}

#[test]
fn counts_past_sixteen_bits_are_exact() {
    for (shape, neighbours) in [(Shape::Moore, 401 * 401), (Shape::VonNeumann, 2 * 200 * 201 + 1)] {
        let counts = vec![neighbours..=neighbours];
        let rule = LargerThanLife {
            range: 200,
            states: 2,
            shape,
            counts_middle: true,
            survival: counts,
            birth: vec![],
        };
        let mut full = universe_of(
            &Bytemap::default(),
            &Rule::LargerThanLife(rule),
            Board::parse("P403,402").unwrap(),
            settings(EngineChoice::Auto),
        );
        full.randomize(1, 1.0).unwrap();
        step(&mut full, 1u8);
        assert_eq!(full.population().unwrap(), 6u8.into());
    }
}

#[test]
fn threads_give_the_same_states() {
    let (rule, torus) = (Rule::parse("345/2/4").unwrap().rule, Board::Bounded(Grid::torus(1500, 1300)));
    let [one, three] = [1, 3].map(|threads| {
        let mut universe = universe_of(
            &Bytemap::default(),
            &rule,
            torus,
            Settings { threads, ..settings(EngineChoice::Auto) },
        );
        universe.randomize(1, 0.5).unwrap();
        step(&mut universe, 11u8);
        states_of(&universe)
    });
    assert!(one == three && one.population() > 100_000);
}

#[test]
fn a_pattern_that_outgrows_its_budget_stops_at_a_whole_generation() {
    let (rule, cells) = (Rule::parse("23/23/3").unwrap().rule, states_soup(square(30), 3, 1));
    for engine in PLANE_ENGINES {
        let mut tight = universe_of(
            &cells,
            &rule,
            Board::Plane,
            Settings { budget: Budget::new(250_000), ..settings(engine) },
        );
        assert_eq!(tight.step(&power_of_two(20), &mut Progress::none()).unwrap_err().kind, Kind::Memory);
        let mut roomy = universe_of(&cells, &rule, Board::Plane, settings(EngineChoice::Tiles));
        step(&mut roomy, tight.generation().clone());
        assert_holds(&tight, &states_of(&roomy));
    }
}

#[test]
fn a_bounded_board_skips_its_cycles() {
    let ship = Bytemap::from_cells(vec![(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)]).unwrap();
    let (rule, torus) = (Rule::parse("/2/3").unwrap().rule, Board::Bounded(Grid::torus(35, 9)));
    let [mut far, mut near] = [EngineChoice::Auto, EngineChoice::Dense]
        .map(|engine| universe_of(&ship, &rule, torus, settings(engine)));
    step(&mut far, power_of_two(300) * 35u8 + 8u8);
    step(&mut near, 8u8);
    assert_holds(&far, &states_of(&near));
    assert_eq!(far.state(-8, 0).unwrap(), 1);
}

#[test]
fn states_that_the_rule_lacks_are_refused() {
    let (cells, rule) = (Bytemap::from_cells(vec![(0, 0, 3)]).unwrap(), Rule::parse("/2/3").unwrap().rule);
    let refusal = Universe::new(
        Pattern::new(Cells::FlatStates(cells), rule.clone(), Board::Plane),
        Settings::default(),
    );
    assert_eq!(refusal.err().unwrap().kind, Kind::Unsupported);
    let mut empty = universe_of(&Bytemap::default(), &rule, Board::Plane, Settings::default());
    assert_eq!(empty.set_state(0, 0, 3).unwrap_err().kind, Kind::Argument);
}
