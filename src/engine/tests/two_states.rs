//! Life-like rules.

use super::*;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn bounded_boards_match_the_naive_stepper(
        grid in any_grid(prop_oneof![1..6i64, 60..70i64, 1..200i64, Just(128)], prop_oneof![1..5i64, 1..40i64]),
        rule in any_rule(),
        seed in any::<u64>(),
        steps in prop::collection::vec(0..20u32, 4),
    ) {
        race(on_every_simd(&soup(grid.area(), seed), rule, Board::Bounded(grid), settings(EngineChoice::Dense)), &steps);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn low_tori_match_the_naive_stepper_over_long_steps(
        width in prop_oneof![Just(80), 1..100i64],
        height in prop_oneof![Just(25), 1..32i64],
        rule in any_rule(),
        seed in any::<u64>(),
        generations in 64..90u32,
    ) {
        let grid = Grid::torus(width, height);
        race(on_every_simd(&soup(grid.area(), seed), rule, Board::Bounded(grid), settings(EngineChoice::Dense)), &[generations]);
    }

    #[test]
    fn the_plane_matches_the_naive_stepper(
        rule in any_rule().prop_filter("B0 fills the plane", |rule| !rule.has_b0()),
        (x, y, side) in (-50..50i64, -50..50i64, 1..30i64),
        seed in any::<u64>(),
        steps in prop::collection::vec(prop_oneof![Just(1), Just(4), 0..20u32], 7),
    ) {
        let cells = soup(Area { x, y, width: side, height: side }, seed);
        let universes = LIFE_LIKE_ENGINES.map(|engine| on_every_simd(&cells, rule, Board::Plane, settings(engine)));
        race(universes.into_iter().flatten().collect(), &steps);
    }

    /// Small soups at a patch's corners and the board's edges, where skipping dead patches could go wrong.
    #[test]
    fn large_sparse_boards_match_the_naive_stepper(
        grid in any_grid(prop_oneof![Just(6336i64), 2100..9000i64], prop_oneof![Just(3072i64), 200..2400i64]),
        spots in prop::collection::vec((0..=12i64, 0..=12i64, any::<u64>()), 1..4),
        steps in prop::collection::vec(1..40u32, 3),
    ) {
        let area = grid.area();
        let mut cells = Vec::new();
        for (across, down, seed) in spots {
            let (across, down) = match seed % 3 {
                0 => (across / 7 * 12, down),
                1 => (across, down / 7 * 12),
                _ => (across / 4 * 4, down / 4 * 4),
            };
            let (x, y) = (area.x + (area.width - 9) * across / 12, area.y + (area.height - 9) * down / 12);
            cells.extend(soup(Area { x, y, width: 9, height: 9 }, seed));
        }
        race(vec![universe(&cells, LifeLike::LIFE, Board::Bounded(grid), settings(EngineChoice::Dense))], &steps);
    }

    #[test]
    fn every_engine_draws_the_density_of_its_cells(
        (x, y, zoom) in (-200..100i64, -200..100i64, prop_oneof![0..8u32, Just(70)]),
        seed in any::<u64>(),
    ) {
        let cells = soup(square(150), seed);
        let mut universes = vec![universe(&cells, LifeLike::LIFE, Board::Bounded(Grid::torus(190, 151)), settings(EngineChoice::Auto))];
        universes.extend(LIFE_LIKE_ENGINES.map(|engine| universe(&cells, LifeLike::LIFE, Board::Plane, settings(engine))));
        for universe in universes {
            let anchor = universe.pixel_anchor();
            let mut shades = [9; 70 * 20];
            let mut counts = [0u32; 70 * 20];
            universe.draw(&Viewport { x: x.into(), y: y.into(), zoom, width: 70, height: 20 }, &mut shades).unwrap();
            let pixel = |at: i64, first: i64, anchor: i64| ((at - anchor) >> zoom.min(63)) - ((first - anchor) >> zoom.min(63));
            for (column, row) in cells.iter().map(|cell| (pixel(cell.0, x, anchor.0), pixel(cell.1, y, anchor.1))) {
                if (0..70).contains(&column) && (0..20).contains(&row) {
                    counts[(70 * row + column) as usize] += 1;
                }
            }
            prop_assert_eq!(shades, counts.map(|count| (f64::from(count) * 255.0 / 4f64.powi(zoom as i32)).ceil() as u8));
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn full_boards_of_several_patches_match_the_naive_stepper(
        grid in prop_oneof![any_grid(2113..2300i64, 8..16i64), any_grid(8..16i64, 1025..1100i64)]
            .prop_filter("a sphere would be too large", |grid| grid.topology != Topology::Sphere),
        rule in any_rule(),
        seed in any::<u64>(),
    ) {
        race(on_every_simd(&soup(grid.area(), seed), rule, Board::Bounded(grid), settings(EngineChoice::Dense)), &[1, 17]);
    }
}

/// Every table of each function comes up, on cells that range from none to all.
#[test]
fn every_reduced_circuit_matches_the_naive_stepper() {
    let grid = Grid::torus(48, 16);
    let mut random = Random::new(1);
    let area = grid.area();
    let mut cells: Vec<_> =
        (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y))).collect();
    cells.retain(|(x, _)| random.word() % 46 < (x - area.x) as u64);
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann] {
        for table in 0..256 {
            let birth = table | random.word() as u16 & 256;
            let survival = (table >> 1 ^ (table * 37)) & 127 | random.word() as u16 & 384;
            let rule = LifeLike::Totalistic(Counts { birth, survival, neighbourhood });
            race(on_every_simd(&cells, rule, Board::Bounded(grid), settings(EngineChoice::Dense)), &[1]);
        }
    }
}

#[test]
fn sleeping_tiles_wake_when_they_should() {
    for steps in [[1u32; 300], [4; 300], [3; 300]] {
        let mut tiles =
            universe(&soup(square(20), 5), LifeLike::LIFE, Board::Plane, settings(EngineChoice::Tiles));
        let mut naive = Naive::of(&states_of(&tiles), Rule::LIFE, Board::Plane);
        for generations in steps {
            step(&mut tiles, generations);
            (0..generations).for_each(|_| naive.step());
            assert_holds(&tiles, &naive.bytemap());
        }
    }
}

#[test]
fn threads_give_the_same_cells() {
    let torus = Board::Bounded(Grid::torus(5000, 3500));
    let mut source = universe(&[], LifeLike::LIFE, torus, settings(EngineChoice::Dense));
    source.randomize(1, 0.5).unwrap();
    let cells = source.cells().unwrap();
    for (board, engine) in [(torus, EngineChoice::Dense), (Board::Plane, EngineChoice::Tiles)] {
        let [one, three] = [1, 3].map(|threads| {
            let pattern = Pattern::new(cells.try_clone().unwrap(), Rule::LIFE, board);
            let mut universe = Universe::new(pattern, Settings { threads, ..settings(engine) }).unwrap();
            step(&mut universe, 21u32);
            universe.cells().unwrap().into_bitmap(Budget::UNLIMITED).unwrap()
        });
        assert!(one == three && one.population() > 1_000_000);
    }
}

#[test]
fn a_board_that_is_cut_finer_for_many_threads_gives_the_same_cells() {
    for board in ["T2500,1900", "K2100*,2048", "P4300,1100"] {
        let [one, many] = [1, 16].map(|threads| {
            let settings = Settings { threads, ..settings(EngineChoice::Dense) };
            let mut universe = universe(&[], LifeLike::LIFE, Board::parse(board).unwrap(), settings);
            universe.randomize(1, 0.5).unwrap();
            step(&mut universe, 70u32);
            universe.cells().unwrap().into_bitmap(Budget::UNLIMITED).unwrap()
        });
        assert!(one == many && one.population() > 100_000, "{board}");
    }
}

#[test]
fn a_tiny_budget_gives_the_same_cells() {
    let cells = soup(square(48), 11);
    let mut roomy = universe(&cells, LifeLike::LIFE, Board::Plane, settings(EngineChoice::Tiles));
    step(&mut roomy, 3001u32);
    for engine in LIFE_LIKE_ENGINES {
        for budget in [70_000, 300_000].map(Budget::new) {
            let mut tight =
                universe(&cells, LifeLike::LIFE, Board::Plane, Settings { budget, ..settings(engine) });
            step(&mut tight, 3001u32);
            assert_holds(&tight, &states_of(&roomy));
        }
    }
}

#[test]
fn a_pattern_that_outgrows_its_budget_stops_at_a_whole_generation() {
    let seeds =
        LifeLike::Totalistic(Counts { birth: 0b100, survival: 0, neighbourhood: Neighbourhood::Moore });
    let cells = soup(square(9), 2);
    for engine in LIFE_LIKE_ENGINES {
        let mut tight = universe(
            &cells,
            seeds,
            Board::Plane,
            Settings { budget: Budget::new(60_000), ..settings(engine) },
        );
        assert_eq!(tight.step(&power_of_two(20), &mut Progress::none()).unwrap_err().kind, Kind::Memory);
        let mut roomy = universe(&cells, seeds, Board::Plane, settings(EngineChoice::Tiles));
        step(&mut roomy, tight.generation().clone());
        assert_holds(&tight, &states_of(&roomy));
    }
}

#[test]
fn cancelling_leaves_a_whole_generation() {
    let cells = soup(square(600), 3);
    let torus = Board::Bounded(Grid::torus(700, 700));
    for (board, engine) in LIFE_LIKE_ENGINES
        .map(|engine| (Board::Plane, engine))
        .into_iter()
        .chain([(torus, EngineChoice::Dense)])
    {
        let mut cancelled = universe(&cells, LifeLike::LIFE, board, settings(engine));
        let outcome = cancelled.step(&power_of_two(40), &mut Progress::new(&mut |_| false));
        assert_eq!(outcome.unwrap_err().kind, Kind::Cancelled);
        let mut whole = universe(&cells, LifeLike::LIFE, board, settings(EngineChoice::Auto));
        step(&mut whole, cancelled.generation() + 9u8);
        step(&mut cancelled, 9u8);
        assert_holds(&cancelled, &states_of(&whole));
    }
}

#[test]
fn a_glider_is_in_its_exact_place_after_any_number_of_generations() {
    for engine in [EngineChoice::HashLife, EngineChoice::StreamLife, EngineChoice::Auto] {
        for distance in [power_of_two(254), power_of_two(1022), BigUint::from(10u8).pow(70) + 7u8] {
            let mut glider = universe(&GLIDER, LifeLike::LIFE, Board::Plane, settings(engine));
            step(&mut glider, &distance * 4u8);
            let at = BigInt::from(distance);
            assert_eq!(
                glider.bounds().unwrap(),
                Some(Bounds { x: at.clone(), y: at, width: 3.into(), height: 3.into() })
            );
        }
    }
}

#[test]
fn a_bounded_board_skips_its_cycles() {
    for (width, height) in [(80, 25), (3000, 3000)] {
        let board = Board::Bounded(Grid::torus(width, height));
        let [mut far, mut near] = [EngineChoice::Auto, EngineChoice::Dense]
            .map(|engine| universe(&GLIDER, LifeLike::LIFE, board, settings(engine)));
        step(&mut far, power_of_two(300) * 24_000u32 + 77u8);
        step(&mut near, 77u8);
        assert_holds(&far, &states_of(&near));
    }
}

#[test]
fn auto_takes_cells_that_tiles_cannot_reach() {
    let mut far = universe(&GLIDER, LifeLike::LIFE, Board::Plane, settings(EngineChoice::Auto));
    (0..3).for_each(|index| far.set(i64::MAX - index, i64::MIN, true).unwrap());
    step(&mut far, 2u8);
    assert_eq!(far.population().unwrap(), 8u8.into());
    assert!(far.get(i64::MAX, i64::MIN).unwrap());
}
