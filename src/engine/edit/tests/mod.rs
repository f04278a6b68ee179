//! The operations against maps from places to states, on every engine.

mod building;

use std::collections::BTreeMap;

use parlor_base::{Kind, Progress, Random};
use parlor_pattern::Likeness;
use parlor_pattern::count::power_of_two;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::testing::universe_of;
use crate::{EngineChoice, Settings};

type Model = BTreeMap<(i64, i64), u8>;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[derive(Clone, Debug)]
struct Setup {
    rule: &'static str,
    board: &'static str,
    engine: EngineChoice,
}

impl Setup {
    fn board(&self) -> Board {
        Board::parse(self.board).unwrap()
    }

    /// As the board and the rule would have it.
    fn fitted(&self, cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Model {
        let last = Rule::parse(self.rule).unwrap().rule.states() as u8 - 1;
        cells
            .into_iter()
            .map(|((x, y), state)| (self.board().resolve(x, y).unwrap(), state.min(last)))
            .collect()
    }

    fn universe(&self, model: &Model) -> Universe {
        let cells =
            Bytemap::from_cells(model.iter().map(|(&(x, y), &state)| (x, y, state)).collect()).unwrap();
        let pattern =
            Pattern::new(Cells::FlatStates(cells), Rule::parse(self.rule).unwrap().rule, self.board());
        Universe::new(pattern, Settings { engine: self.engine, ..Settings::default() }).unwrap()
    }
}

fn model_of(universe: &Universe) -> Model {
    universe
        .cells()
        .unwrap()
        .into_bytemap(universe.budget())
        .unwrap()
        .cells()
        .map(|(x, y, state)| ((x, y), state))
        .collect()
}

fn any_setup() -> impl Strategy<Value = Setup> {
    use EngineChoice::*;
    let places = prop::sample::select(vec![
        ("plane", Tiles),
        ("plane", HashLife),
        ("plane", HashLife),
        ("plane", Auto),
        ("201x201", Auto),
    ]);
    (prop::sample::select(vec!["B3/S23", "345/2/4"]), places).prop_map(|(rule, (board, engine))| Setup {
        rule,
        board,
        engine,
    })
}

fn any_cells() -> impl Strategy<Value = Model> {
    (prop_oneof![0..12usize, 0..2500usize], any::<u64>()).prop_map(|(count, seed)| {
        let mut random = Random::new(seed);
        let mut below = |limit: u64| (random.word() % limit) as i64;
        (0..count).map(|_| ((below(180) - 90, below(50) - 25), below(3) as u8 + 1)).collect()
    })
}

fn any_area() -> impl Strategy<Value = Area> {
    (-100..20i64, -40..20i64, 0..80i64, 0..50i64).prop_map(|(x, y, width, height)| Area {
        x,
        y,
        width,
        height,
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn pasting_follows_its_logic(
        (setup, other_setup, own, other) in (any_setup(), any_setup(), any_cells(), any_cells()),
        (dx, dy) in (-70..70i64, -130..130i64),
        logical in prop::sample::select(vec![Logical::Or, Logical::And, Logical::Xor, Logical::Subtract]),
    ) {
        let (own, other_setup) = (setup.fitted(own), Setup { rule: setup.rule, ..other_setup });
        let cells = other_setup.universe(&other_setup.fitted(other.clone())).cells().unwrap();
        let mut universe = setup.universe(&own);
        universe.paste(cells.shifted(&dx.into(), &dy.into(), universe.budget()).unwrap(), &Paste::By(logical)).unwrap();
        let other = setup.fitted(other.into_iter().map(|((x, y), state)| ((x + dx, y + dy), state)));
        let expected = own.keys().chain(other.keys()).filter_map(|place| match (logical, own.get(place), other.get(place)) {
            (Logical::Or, own, other) => other.or(own),
            (Logical::And, own, other) => other.and(own),
            (Logical::Xor, own, other) => own.xor(other),
            (Logical::Subtract, own, other) => own.filter(|_| other.is_none()),
        }.map(|&state| (*place, state)));
        prop_assert_eq!(model_of(&universe), expected.collect::<Model>());
    }

    #[test]
    fn an_area_is_extracted_cleared_and_written_back((setup, cells, area) in (any_setup(), any_cells(), any_area())) {
        let cells = setup.fitted(cells);
        let (inside, outside): (Model, Model) = cells.iter().partition(|((x, y), _)| area.contains(*x, *y));
        let mut universe = setup.universe(&cells);
        prop_assert_eq!(&model_of(&universe.extract(&area.into()).unwrap()), &inside);
        universe.clear(Some(&area.into())).unwrap();
        prop_assert_eq!(model_of(&universe), outside);
        let places = || (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
        universe.set_cells(&places().map(Into::into).collect::<Vec<_>>(), 1).unwrap();
        universe.set_area(area, &places().map(|place| inside.get(&place).copied().unwrap_or(0)).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(model_of(&universe), cells);
    }

    #[test]
    fn turning_and_shifting_move_each_cell_and_keep_the_likeness(
        (setup, other_setup, cells) in (any_setup(), any_setup(), any_cells()),
        (symmetry, dx, dy) in (0..8usize, -9..9i64, prop_oneof![Just(0), -9..9i64]),
    ) {
        let cells = setup.fitted(cells);
        let mut universe = setup.universe(&cells);
        universe.transform(Symmetry::ALL[symmetry]).unwrap();
        universe.shift(dx, dy).unwrap();
        let turned = |(x, y): (i64, i64)| [(x, y), (-y, x), (-x, -y), (y, -x), (-x, y), (x, -y), (y, x), (-y, -x)][symmetry];
        let expected: Model = cells.iter().map(|(&place, &state)| ((turned(place).0 + dx, turned(place).1 + dy), state)).collect();
        prop_assert_eq!(&model_of(&universe), &expected);

        let (budget, original) = (universe.budget(), Setup { rule: "345/2/4", ..other_setup }.universe(&cells));
        let [own, other] = [&universe, &original].map(|universe| universe.cells().unwrap());
        let likeness = own.likeness(&other, budget).unwrap();
        let is_only_shifted = own.shape_hash(budget).unwrap() == other.shape_hash(budget).unwrap();
        prop_assert!(is_only_shifted || symmetry != 0);
        prop_assert!(!is_only_shifted || symmetry == 0 || cells.len() < 12);
        prop_assert_eq!(likeness, if expected == cells { Likeness::Same } else if is_only_shifted { Likeness::Shifted } else { Likeness::Turned });
        universe.set_state(0, 0, u8::from(!universe.get(0, 0).unwrap())).unwrap();
        prop_assert_eq!(universe.cells().unwrap().likeness(&original.cells().unwrap(), budget).unwrap(), Likeness::Different);
    }

    #[test]
    fn find_gives_the_places_that_a_plain_search_does(
        (setup, cells) in (any_setup(), any_cells()),
        sought in prop::collection::vec(((0..2i64, 0..2i64), 1..3u8), 1..3),
    ) {
        let (cells, sought) = (setup.fitted(cells), setup.fitted(sought));
        let corner = (sought.keys().map(|place| place.0).min().unwrap(), sought.keys().map(|place| place.1).min().unwrap());
        let is_at = |(dx, dy): &(i64, i64)| {
            let mut around = sought.keys().flat_map(|&(x, y)| (0..9).map(move |at| (x - 1 + at % 3, y - 1 + at / 3)));
            around.all(|(x, y)| sought.get(&(x, y)) == cells.get(&(x - corner.0 + dx, y - corner.1 + dy)))
        };
        let expected: Vec<_> = (-26..26).flat_map(|y| (-91..91).map(move |x| (x, y))).filter(is_at).collect();
        let sought = Sought { pattern: &setup.universe(&sought), dead: None, any_orientation: false, any_phase: false };
        let found = setup.universe(&cells).find(sought, &mut Progress::none()).unwrap();
        prop_assert_eq!(found.iter().map(|found| (found.area.x, found.area.y)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn gliders_are_found_in_any_phase_and_orientation_and_across_a_torus_edge() {
    let mut torus = universe_of("x = 0, y = 0, rule = B3/S23:T40,12\n!");
    for (index, x) in [-10, 0, 10, 19].into_iter().enumerate() {
        let mut glider = universe_of(GLIDER);
        glider.step(&index.into(), &mut Progress::none()).unwrap();
        glider.transform(Symmetry::ALL[index]).unwrap();
        glider.shift(x, 5).unwrap();
        torus.paste(glider.cells().unwrap(), &Paste::By(Logical::Or)).unwrap();
    }
    let count = |any_orientation, any_phase| {
        let sought = Sought { pattern: &universe_of(GLIDER), dead: None, any_orientation, any_phase };
        torus.find(sought, &mut Progress::none()).unwrap().len()
    };
    assert_eq!(
        [count(false, false), count(true, false), count(false, true), count(true, true)],
        [1, 2, 1, 4]
    );
}

#[test]
fn a_pattern_of_more_cells_than_memory_is_moved_turned_and_joined() {
    let mut gun = universe_of(
        "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    );
    gun.step(&power_of_two(100), &mut Progress::none()).unwrap();
    let mut other = gun.try_clone().unwrap();
    other.transform(Symmetry::ALL[2]).unwrap();
    other.shift(-12345, -777).unwrap();
    assert_eq!(
        other.cells().unwrap().likeness(&gun.cells().unwrap(), gun.budget()).unwrap(),
        Likeness::Turned
    );
    other.paste(gun.cells().unwrap(), &Paste::By(Logical::Or)).unwrap();
    assert_eq!(other.population().unwrap(), 2u8 * gun.population().unwrap());
}

#[test]
fn a_board_turns_about_its_middle_and_loses_no_cell() {
    let mut board = universe_of("#CXRLE Pos=-4,-2\nx = 1, y = 1, rule = B3/S23:P8,4\no!");
    board.transform(Symmetry::ALL[2]).unwrap();
    assert_eq!(model_of(&board), Model::from([((3, 1), 1)]));
    assert_eq!(board.shift(1, 0).unwrap_err().kind, Kind::Argument);
    assert_eq!(board.moved_to(Rule::LIFE, Board::parse("6x6").unwrap()).err().unwrap().kind, Kind::Argument);
    assert_eq!(model_of(&board), Model::from([((3, 1), 1)]));
}
