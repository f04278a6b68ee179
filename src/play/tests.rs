//! Histories, views and stamps, against plain runs of a universe.

use std::collections::HashMap;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Kind, Progress};
use parlor_engine::{Settings, Universe};
use parlor_pattern::count::power_of_two;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Board, Cells, Grid, Pattern};
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::change::Change;
use super::history::History;
use super::view::View;
use super::watch::Cycle;
use super::{bounds_without_ships, stock};
use crate::testing::universe_of;

type Live = Vec<(i64, i64)>;

const SMALL_TORUS: Board = Board::Bounded(Grid::torus(14, 11));

fn universe(board: Board, cells: Live) -> Universe {
    let pattern = Pattern::new(Cells::Flat(Bitmap::from_cells(cells).unwrap()), Rule::LIFE, board);
    Universe::new(pattern, Settings::default()).unwrap()
}

pub(super) fn soup(board: Board, seed: u64) -> Universe {
    let mut universe = universe(board, Vec::new());
    universe.randomize(seed, 0.5).unwrap();
    universe
}

fn stamped(board: Board, name: &str) -> Universe {
    let index = (0..).find(|&index| stock::name(index).unwrap().to_str() == Ok(name)).unwrap();
    universe(board, stock::cells(index, 0, false).unwrap())
}

fn with_states(rule: &str, cells: &[(i64, i64, u8)]) -> Universe {
    let mut universe = universe_of(&format!("x = 0, y = 0, rule = {rule}\n!"));
    cells.iter().for_each(|&(x, y, state)| universe.set_state(x, y, state).unwrap());
    universe
}

fn live(universe: &Universe) -> Live {
    universe.cells().unwrap().into_bitmap(Budget::default()).unwrap().cells().collect()
}

fn advance(universe: &mut Universe, generations: u64) {
    universe.step(&generations.into(), &mut Progress::none()).unwrap();
}

/// A history with its present.
struct Game(History, Universe);

impl Game {
    fn new(original: &Universe) -> Self {
        let (history, present) = History::begin(original).unwrap();
        Self(history, present)
    }

    fn go_to(&mut self, generation: impl Into<BigUint>) {
        self.0.go_to(&mut self.1, &generation.into(), &mut Progress::none()).unwrap();
    }

    fn cycle(&mut self) -> Option<Cycle> {
        self.0.cycle(&self.1, &mut Progress::none()).unwrap().cloned()
    }
}

/// Found by keeping every generation.
fn true_cycle(mut universe: Universe) -> Cycle {
    let mut seen = HashMap::new();
    for generation in 0u64.. {
        if let Some(since) = seen.insert(live(&universe), generation) {
            return Cycle { period: generation - since, since: since.into() };
        }
        advance(&mut universe, 1);
    }
    unreachable!()
}

/// A run, kept the slow and obvious way.
#[derive(Clone)]
struct Model {
    seed: u64,
    edits: Vec<(u64, (i64, i64), bool)>,
    generation: u64,
}

impl Model {
    fn universe(&self, board: Board) -> Universe {
        let mut universe = soup(board, self.seed);
        let mut at = 0;
        for &(generation, (x, y), alive) in self.edits.iter().filter(|edit| edit.0 <= self.generation) {
            advance(&mut universe, generation - at);
            universe.set(x, y, alive).unwrap();
            at = generation;
        }
        advance(&mut universe, self.generation - at);
        universe
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_mix_of_moves_edits_and_undos_shows_what_a_replay_does(
        board in prop::sample::select(vec![SMALL_TORUS, Board::Plane]),
        moves in prop::collection::vec((0..14, 0u64..40, -5i64..5, -5i64..5), 1..30),
    ) {
        let mut model = Model { seed: 1, edits: Vec::new(), generation: 0 };
        let Game(mut history, mut present) = Game::new(&model.universe(board));
        let mut undos = Vec::new();
        let mut redos = Vec::new();
        for (kind, number, x, y) in moves {
            let before = model.clone();
            let none = &mut Progress::none();
            let changes = undos.len();
            match kind {
                0 | 1 => {
                    history.go_to(&mut present, &number.into(), none).unwrap();
                    model.generation = number;
                }
                2 => {
                    history.step(&mut present, x, none).unwrap();
                    model.generation = model.generation.saturating_add_signed(x);
                }
                3..=5 => {
                    model.edits.retain(|edit| edit.0 <= before.generation);
                    let alive = !present.get(x, y).unwrap();
                    model.edits.push((model.generation, (x, y), alive));
                    let change = match kind {
                        3 => Change::fill(&present, Area { x, y, width: 1, height: 1 }, 0, f64::from(u8::from(alive))),
                        _ => Change::set(&present, &[[x, y]], alive.into()),
                    };
                    history.edit(&mut present, change.unwrap()).unwrap();
                    undos.push((before, model.clone()));
                }
                6 => {
                    history.reset(&mut present).unwrap();
                    model.edits.retain(|edit| edit.0 == 0);
                    model.generation = 0;
                    undos.extend((model.edits != before.edits).then_some((before, model.clone())));
                }
                7 => {
                    history.randomize(&mut present, number, 0.5).unwrap();
                    model = Model { seed: number, edits: Vec::new(), generation: 0 };
                    undos.push((before, model.clone()));
                }
                8 | 9 => {
                    prop_assert_eq!(history.redo(&mut present, none).is_ok(), !redos.is_empty());
                    model = redos.last().map_or(before, |change: &(Model, Model)| change.1.clone());
                    undos.extend(redos.pop());
                }
                _ => {
                    prop_assert_eq!(history.undo(&mut present, none).is_ok(), !undos.is_empty());
                    model = undos.last().map_or(before, |change| change.0.clone());
                    redos.extend(undos.pop());
                }
            }
            if kind < 8 && undos.len() > changes {
                redos.clear();
            }
            prop_assert_eq!(present.generation(), &model.generation.into());
            prop_assert_eq!(live(&present), live(&model.universe(board)));
            prop_assert_eq!(history.revision() == 0, model.edits.is_empty());
        }
    }

    #[test]
    fn a_cycle_is_exact_and_on_time_at_any_stride(seed in 0u64..1000, stride in 1u64..40) {
        let cycle = true_cycle(soup(SMALL_TORUS, seed));
        let repeats_at = u64::try_from(&cycle.since).unwrap() + cycle.period;
        for stride in [1, stride, 5000] {
            let mut game = Game::new(&soup(SMALL_TORUS, seed));
            for generation in (0..repeats_at + stride).step_by(stride as usize) {
                game.go_to(generation);
                prop_assert_eq!(game.cycle(), (generation >= repeats_at).then(|| cycle.clone()));
            }
        }
    }

    #[test]
    fn a_fitted_view_shows_every_cell(
        cells in prop::collection::vec((-3000i64..3000, -900i64..900), 1..4),
        (width, height) in (2usize..90, 2usize..30),
        board in prop::sample::select(vec![Board::Plane, Board::Bounded(Grid::torus(6001, 1801))]),
    ) {
        let universe = universe(board, cells.clone());
        let window = View::new(&universe, width, height).unwrap().viewport();
        prop_assert!(window.width <= width && window.height <= height);
        for (x, y) in cells {
            prop_assert!((BigInt::ZERO..window.width.into()).contains(&((x - &window.x) >> window.zoom)));
            prop_assert!((BigInt::ZERO..window.height.into()).contains(&((y - &window.y) >> window.zoom)));
        }
    }
}

#[test]
fn an_edit_starts_the_search_for_a_cycle_again() {
    let mut game = Game::new(&stamped(SMALL_TORUS, "blinker"));
    game.go_to(100u8);
    assert_eq!(game.cycle(), Some(Cycle { period: 2, since: 0u8.into() }));
    game.0.set_cells(&mut game.1, &[[0, 0]], 0).unwrap();
    assert_eq!(game.cycle(), None);
    game.go_to(200u8);
    assert_eq!(game.cycle(), Some(Cycle { period: 1, since: 101u8.into() }));
    game.go_to(99u8);
    assert_eq!(game.cycle(), Some(Cycle { period: 2, since: 0u8.into() }));
}

#[test]
fn a_restart_brings_its_own_rule_and_board_and_undo_takes_them_back() {
    let mut game = Game::new(&soup(SMALL_TORUS, 1));
    let none = &mut Progress::none();
    game.go_to(7u8);
    let before = live(&game.1);
    let rule = Rule::parse("B2/S").unwrap().rule;
    let start = Pattern { rule: rule.clone(), ..stamped(Board::Plane, "glider").to_pattern().unwrap() };
    game.0.restart(&mut game.1, start, true).unwrap();
    let revision = game.0.revision();
    game.0.undo(&mut game.1, none).unwrap();
    assert_eq!((game.1.rule(), game.1.board(), live(&game.1)), (&Rule::LIFE, SMALL_TORUS, before));
    game.0.redo(&mut game.1, none).unwrap();
    assert_eq!((game.1.rule(), game.1.board(), live(&game.1).len()), (&rule, Board::Plane, 5));
    assert!(revision != 0 && game.0.revision() == revision);
}

#[test]
fn ships_are_left_out_of_the_remains_unless_there_is_nothing_else() {
    let mut universe = stamped(Board::Plane, "heavyweight spaceship");
    advance(&mut universe, 101);
    assert_eq!(bounds_without_ships(&universe).unwrap(), universe.bounds().unwrap().unwrap().to_area());
    universe.set_cells(&[[0, 30], [1, 30], [2, 30]], 1).unwrap();
    assert_eq!(bounds_without_ships(&universe).unwrap(), Some(Area { x: 0, y: 30, width: 3, height: 1 }));
}

#[test]
fn going_back_and_undoing_keep_states() {
    let mut game = Game::new(&with_states("345/2/4", &[(0, 0, 1), (1, 0, 2), (0, 1, 1), (1, 1, 3)]));
    let states = |game: &Game| [(0, 0), (1, 0), (1, 1), (5, 5)].map(|(x, y)| game.1.state(x, y).unwrap());
    let start = states(&game);
    game.go_to(9u8);
    let later = states(&game);
    game.0.set_cells(&mut game.1, &[[5, 5]], 3).unwrap();
    assert!(game.0.set_cells(&mut game.1, &[[5, 5]], 4).is_err());
    game.go_to(0u8);
    assert_eq!((states(&game), start), ([1, 2, 3, 0], [1, 2, 3, 0]));
    game.go_to(9u8);
    assert_eq!(states(&game)[3], 3);
    game.0.undo(&mut game.1, &mut Progress::none()).unwrap();
    assert_eq!(states(&game), later);
}

#[test]
fn a_cycle_is_one_of_states_and_not_only_of_live_cells() {
    // An electron goes round a loop of wire, all of whose cells count as alive.
    let cells = [(1, 0, 2), (2, 0, 1), (0, 1, 3), (3, 1, 3), (1, 2, 3), (2, 2, 3)];
    let mut game = Game::new(&with_states("WireWorld", &cells));
    game.go_to(100u8);
    assert_eq!(game.cycle(), Some(Cycle { period: 6, since: 0u8.into() }));
}

#[test]
fn a_cycle_that_an_edit_forestalls_is_not_reported() {
    let mut game = Game::new(&stamped(Board::CLASSIC, "diehard"));
    game.go_to(50u8);
    game.0.set_cells(&mut game.1, &[[30, 10]], 1).unwrap();
    for generation in [10u8, 48, 49, 50, 130] {
        game.go_to(generation);
        assert_eq!(game.cycle(), None);
    }
    game.go_to(131u8);
    assert_eq!(game.cycle(), Some(Cycle { period: 1, since: 130u8.into() }));
}

#[test]
fn a_search_that_is_cancelled_over_and_over_still_ends() {
    let mut game = Game::new(&soup(Board::CLASSIC, 3));
    game.go_to(20_000u32);
    let found = loop {
        match game.0.cycle(&game.1, &mut Progress::new(&mut |_| false)) {
            Err(error) => assert_eq!(error.kind, Kind::Cancelled),
            Ok(cycle) => break cycle.cloned(),
        }
    };
    assert_eq!(found, Some(true_cycle(soup(Board::CLASSIC, 3))));
}

#[test]
fn step_back_works_after_a_jump_of_any_size() {
    let far = power_of_two(200);
    let mut game = Game::new(&stamped(Board::CLASSIC, "glider"));
    game.go_to(&far * 1600u32 + 8u8);
    game.0.step(&mut game.1, -4, &mut Progress::none()).unwrap();
    assert_eq!(live(&game.1), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    assert_eq!(game.cycle(), Some(Cycle { period: 1600, since: 0u8.into() }));
}

#[test]
fn the_graph_is_computed_where_a_jump_passed_over() {
    let mut reference = stamped(Board::Plane, "R-pentomino");
    let mut game = Game::new(&reference);
    game.go_to(49u8);
    let mut columns = [0.0; 100];
    game.0.plot(&game.1, &mut columns, &mut Progress::none()).unwrap();
    for pair in columns.chunks(2) {
        assert_eq!(pair, [live(&reference).len() as f64; 2]);
        advance(&mut reference, 1);
    }
}

#[test]
fn the_graph_of_a_long_run_keeps_its_peak() {
    let mut game = Game::new(&stamped(Board::CLASSIC, "diehard"));
    (0..20_000u32).for_each(|generation| game.go_to(generation));
    let mut columns = [0.0; 4];
    game.0.plot(&game.1, &mut columns, &mut Progress::none()).unwrap();
    assert_eq!(columns, [40.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_stamp_wraps_round_a_torus() {
    let mut game = Game::new(&universe(Board::CLASSIC, Vec::new()));
    game.0.set_cells(&mut game.1, &[[-41, -13], [-40, -13], [-41, -12], [-40, -12]], 1).unwrap();
    assert!(game.0.set_cells(&mut game.1, &[[0, 0], [1 << 40, 0]], 1).is_err());
    assert_eq!(live(&game.1), [(-40, -12), (39, -12), (-40, 12), (39, 12)]);
}

#[test]
fn each_stamp_does_what_its_name_says() {
    let periodic = [
        ("glider", 4, 1, 1),
        ("lightweight spaceship", 4, 2, 0),
        ("middleweight spaceship", 4, 2, 0),
        ("heavyweight spaceship", 4, 2, 0),
        ("block", 1, 0, 0),
        ("beehive", 1, 0, 0),
        ("eater", 1, 0, 0),
        ("blinker", 2, 0, 0),
        ("toad", 2, 0, 0),
        ("beacon", 2, 0, 0),
        ("pulsar", 3, 0, 0),
        ("pentadecathlon", 15, 0, 0),
    ];
    for (name, period, dx, dy) in periodic {
        let mut universe = stamped(Board::Plane, name);
        let moved: Live = live(&universe).iter().map(|(x, y)| (x + dx, y + dy)).collect();
        advance(&mut universe, period);
        assert_eq!(live(&universe), moved, "{name}");
    }
    let growing = [
        ("R-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("diehard", 130, 0),
        ("Gosper glider gun", 300, 86),
    ];
    for (name, generation, population) in growing {
        let mut universe = stamped(Board::Plane, name);
        advance(&mut universe, generation);
        assert_eq!(live(&universe).len(), population, "{name}");
    }
}

#[test]
fn a_turned_or_mirrored_glider_flies_the_other_ways() {
    for (turns, mirrored, heading) in [(1, false, (-1, 1)), (2, false, (-1, -1)), (2, true, (1, -1))] {
        let mut glider = universe(Board::Plane, stock::cells(0, turns, mirrored).unwrap());
        let moved: Live = live(&glider).iter().map(|(x, y)| (x + heading.0, y + heading.1)).collect();
        advance(&mut glider, 4);
        assert_eq!(live(&glider), moved);
    }
}

#[test]
fn a_spaceship_is_followed_past_64_bits() {
    let mut glider = stamped(Board::Plane, "glider");
    let mut view = View::new(&glider, 20, 10).unwrap();
    glider.step(&power_of_two(100), &mut Progress::none()).unwrap();
    assert_eq!(view.follow(&glider).unwrap(), 0.3);
    let mut shades = [0; 200];
    view.draw(&glider, &mut shades).unwrap();
    assert_eq!(shades.iter().filter(|&&shade| shade == 255).count(), 5);
    assert_eq!(view.cell_at(0, 0).unwrap_err().kind, Kind::Overflow);
}

#[test]
fn a_view_stays_on_a_bounded_board() {
    let mut view = View::new(&soup(Board::CLASSIC, 1), 100, 10).unwrap();
    view.set_zoom(0);
    view.pan(1000, 1000);
    view.pan(-1, -1);
    let window = view.viewport();
    assert_eq!((window.x, window.y, window.width, window.height), ((-40).into(), 2.into(), 80, 10));
    view.set_zoom(30);
    assert_eq!(view.viewport().zoom, 7);
}

#[test]
fn ages_count_generations_and_move_with_a_pan() {
    let mut blinker = stamped(Board::Plane, "blinker");
    let mut view = View::new(&blinker, 3, 3).unwrap();
    assert_eq!(view.draw(&blinker, &mut [0; 9]).unwrap(), [0, 0, 0, 2, 2, 2, 0, 0, 0]);
    advance(&mut blinker, 1);
    assert_eq!(view.draw(&blinker, &mut [0; 9]).unwrap(), [0, 1, 0, 0, 3, 0, 0, 1, 0]);
    view.pan(1, 0);
    assert_eq!(view.draw(&blinker, &mut [0; 9]).unwrap(), [1, 0, 0, 3, 0, 0, 1, 0, 0]);
}

#[test]
fn each_stamp_has_the_cells_that_released_versions_gave_in_their_order() {
    let digest = |stamp| {
        let cells = stock::cells(stamp, 0, false).unwrap();
        cells.iter().fold(0, |sum, (x, y)| (sum * 131 + (x + 50) * 100 + y + 50) % 1_000_003)
    };
    assert_eq!(
        Vec::from_iter((0..16).map(digest)),
        [
            904958, 769932, 698641, 107190, 68109, 376343, 442831, 613395, 405119, 797924, 456675, 741305,
            639481, 297829, 460036, 803295
        ]
    );
}

#[test]
fn markings_do_not_change_the_cycle_and_looking_for_it_does_not_change_them() {
    let glider = |rule: &str| universe_of(&format!("x = 3, y = 3, rule = {rule}:T8,8\nbo$2bo$3o!"));
    let mut game = Game::new(&glider("LifeHistory"));
    game.go_to(100u8);
    assert_eq!(game.cycle(), Some(true_cycle(glider("B3/S23"))));
    game.go_to(40u8);
    let mut plain = glider("LifeHistory");
    advance(&mut plain, 40);
    assert!(game.1.cells().unwrap().equals(plain.cells().unwrap(), Budget::default()).unwrap());
}
