use std::collections::HashMap;

use parlor_pattern::{Bytemap, Snapshot};
use parlor_reference::Naive;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::fate::{Ash, Fate};
use crate::subject::Subject;
use crate::world::{Cell, World};

const LIFE_LIKE: [&str; 9] =
    ["B3/S23", "B3/S23", "B3/S23", "B36/S125", "B368/S245", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B23/S1V"];
const OTHERS: [&str; 6] = ["23/3/3", "345/3/4", "34/2/3H", "1234/3/5", "R2,C2,S5-8,B7-8", "R2,C3,S3-8,B6-7"];

fn any_of(names: &[&str]) -> impl Strategy<Value = Rule> + use<> {
    prop::sample::select(Vec::from_iter(names.iter().map(|name| Rule::parse(name).unwrap().rule)))
}

fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![any_of(&LIFE_LIKE), any_of(&OTHERS)]
}

fn boards() -> impl Strategy<Value = Board> {
    (0..8usize, 1..11i64, 1..11i64).prop_map(|(kind, w, h)| {
        let sides = [
            ("T", "", ""),
            ("P", "", ""),
            ("T", "+3", ""),
            ("T", "", "-1"),
            ("K", "*", ""),
            ("K", "", "*+1"),
            ("C", "", ""),
        ];
        let text = sides
            .get(kind)
            .map_or(format!("S{w}"), |(letter, across, down)| format!("{letter}{w}{across},{h}{down}"));
        Board::parse(&text).unwrap()
    })
}

fn cells() -> impl Strategy<Value = Places> {
    prop::collection::vec((-5..5i64, -5..5i64), 0..60)
}

/// With those of the cells that lie on the board. `None` if the rule does not run there.
fn scattered(cells: Places, rule: Rule, board: Board) -> Option<Universe> {
    let cells =
        cells.into_iter().filter(|&(x, y)| board.grid().is_none_or(|grid| grid.area().contains(x, y)));
    let cells = Cells::Flat(Bitmap::from_cells(cells.collect()).unwrap());
    Universe::new(Pattern::new(cells, rule, board), Settings::default()).ok()
}

fn generations(world: &World, cells: &Snapshot) -> impl Iterator<Item = Vec<Cell>> + use<> {
    let mut naive =
        Naive::of(&Bytemap::from_cells(cells.cells().collect()).unwrap(), world.rule.clone(), world.board);
    std::iter::repeat_with(move || (naive.bytemap().cells().collect(), naive.step()).0)
}

/// A case that does not settle is rejected, so a property fails unless it has had its number of cases that do.
fn settled(universe: Option<&Universe>) -> Result<(Subject, Ash), TestCaseError> {
    let subject = Subject::of(universe.ok_or(TestCaseError::reject("no such board"))?).unwrap();
    match subject.examine(Request { limit: 200, ..Request::default() }, &mut Progress::none()).unwrap().fate {
        Fate::Settles(ash) => Ok((subject, ash)),
        _ => {
            let history = Vec::from_iter(generations(&subject.world, &subject.start).take(10));
            prop_assert!(!history[..9].contains(&history[9]), "it repeats, and was not seen to");
            Err(TestCaseError::reject("it does not settle"))
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_bounded_board_has_the_cycle_that_a_full_history_shows(
        board in boards(), cells in cells(), rule in prop_oneof![4 => any_of(&LIFE_LIKE), 1 => any_of(&["B0123478/S34678"])],
    ) {
        let universe = scattered(cells, rule, board).unwrap();
        let subject = Subject::of(&universe).unwrap();
        let mut seen = HashMap::new();
        let history = generations(&subject.world, &subject.start).take(600).enumerate();
        let repeat = history.map(|(now, cells)| (now, cells.len(), seen.insert(cells, now))).find(|found| found.2.is_some());
        let Some((now, population, Some(start))) = repeat else { return Err(TestCaseError::reject("a long cycle")) };
        let period = if population == 0 && now - start == 1 { "-".into() } else { (now - start).to_string() };
        let found = facts(&identified(&universe, 0), &["period", "settles at", "population"]);
        prop_assert_eq!(found, format!("{period}, {start}, {population}"));
    }

    #[test]
    fn objects_add_up_to_the_pattern_and_each_runs_the_same_alone(
        board in prop_oneof![Just(Board::Plane), boards()], cells in cells(), rule in rules(),
    ) {
        const LATER: usize = 40;
        let (Subject { world, start, .. }, ash) = settled(scattered(cells, rule, board).as_ref())?;
        let objects = ash.pieces.iter().flat_map(|piece| object::separate(&world, piece, &mut Progress::none()).unwrap());
        let mut apart: Vec<_> = objects.map(|object| generations(&world, &object)).collect();
        prop_assume!(!apart.is_empty());
        for whole in generations(&world, &start).skip(ash.generation as usize).take(LATER) {
            let mut sum: Vec<_> = apart.iter_mut().flat_map(|object| object.next().unwrap()).collect();
            sum.sort_by_key(|&(x, y, _)| (y, x));
            prop_assert_eq!(sum, whole);
        }
    }

    #[test]
    fn a_census_of_still_lifes_adds_up_to_the_population(board in prop_oneof![Just(Board::Plane), boards()], cells in cells()) {
        // Nothing is born under this rule, so all that it leaves is still, with its population in its code.
        let universe = scattered(cells, Rule::LifeLike(rule("B/S1234")), board).unwrap();
        let report = census(&universe, Request::default(), &mut Progress::none()).unwrap();
        let size = |code: &str| code.split(['s', '_']).find_map(|part| part.parse::<u64>().ok()).unwrap();
        let sum: u64 = report.entries().unwrap().iter().map(|entry| entry.count * size(&entry.apgcode)).sum();
        prop_assert_eq!(sum.to_string(), facts(&report, &["population"]));
    }

    #[test]
    fn the_plane_settles_when_a_full_history_says_so(cells in cells(), rule in rules()) {
        let universe = scattered(cells, rule, Board::Plane).unwrap();
        let (Subject { world, start, .. }, ash) = settled(Some(&universe))?;
        let history = Vec::from_iter(generations(&world, &start).take(ash.generation as usize + 1));
        let orbit = |piece: &world::Periodic| Vec::from_iter(generations(&world, &piece.cells).take(piece.motion.period as usize));
        let orbits = Vec::from_iter(ash.pieces.iter().map(|piece| (piece.motion, orbit(piece))));
        // The pieces as they would be at a generation, had they always been there.
        let rewound = |at: usize| {
            let mut cells = Vec::new();
            for (motion, phases) in &orbits {
                let age = at as i64 - ash.generation as i64;
                let period = motion.period as i64;
                let phase = &phases[age.rem_euclid(period) as usize];
                let laps = age.div_euclid(period);
                cells.extend(phase.iter().map(|&(x, y, state)| (x + laps * motion.dx, y + laps * motion.dy, state)));
            }
            cells.sort_by_key(|&(x, y, _)| (y, x));
            cells
        };
        let since = (0..history.len()).rfind(|&at| history[at] != rewound(at)).map_or(0, |at| at + 1);
        let found = facts(&identified(&universe, 200), &["settles at", "population"]);
        prop_assert_eq!(found, format!("{since}, {}", history[since].len()));
    }
}
