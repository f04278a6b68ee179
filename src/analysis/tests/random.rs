use std::collections::HashMap;

use parlor_reference::Naive;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::identify::{Ash, Fate, Subject};
use crate::run::World;

fn rules() -> impl Strategy<Value = LifeLike> {
    let names = [
        "B3/S23",
        "B3/S23",
        "B3/S23",
        "B36/S125",
        "B368/S245",
        "B2-a/S12",
        "B3/S2-i34q",
        "B2/S34H",
        "B23/S1V",
    ];
    prop::sample::select(names.map(rule).to_vec())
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

/// Cells that lie on any board of `boards` are kept.
fn scattered(board: Board, cells: Places) -> Places {
    cells.into_iter().filter(|&(x, y)| board.grid().is_none_or(|grid| grid.area().contains(x, y))).collect()
}

fn cells() -> impl Strategy<Value = Places> {
    prop::collection::vec((-5..5i64, -5..5i64), 0..60)
}

fn generations(cells: &Bitmap, rule: LifeLike, board: Board) -> impl Iterator<Item = Places> + use<> {
    let mut naive = Naive::new(cells, rule, board);
    std::iter::repeat_with(move || (naive.bitmap().cells().collect(), naive.step()).0)
}

fn settled(universe: &Universe) -> Option<(World, Bitmap, Ash)> {
    let subject = Subject::of(universe).unwrap();
    match subject.examine(Request { limit: 400, ..Request::default() }, &mut Progress::none()).unwrap().fate {
        Fate::Settles(ash) => Some((subject.world, subject.start.bits, ash)),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_bounded_board_has_the_cycle_that_a_full_history_shows(
        board in boards(), cells in cells(), rule in prop_oneof![4 => rules(), 1 => Just(rule("B0123478/S34678"))],
    ) {
        let cells = scattered(board, cells);
        let mut seen = HashMap::new();
        let history = generations(&Bitmap::from_cells(cells.clone()).unwrap(), rule, board).take(600).enumerate();
        let repeat = history.map(|(now, cells)| (now, cells.len(), seen.insert(cells, now))).find(|found| found.2.is_some());
        if let Some((now, population, Some(start))) = repeat {
            let report = identified(&universe(cells, rule, board), 0);
            let period = if population == 0 && now - start == 1 { "-".into() } else { (now - start).to_string() };
            let found = facts(&report, &["period", "settles at", "population"]);
            prop_assert_eq!(found, format!("{period}, {start}, {population}"));
        }
    }

    #[test]
    fn objects_add_up_to_the_pattern_and_each_runs_the_same_alone(
        board in prop_oneof![Just(Board::Plane), boards()], cells in cells(), rule in rules(),
    ) {
        const LATER: usize = 70;
        let Some((world, start, ash)) = settled(&universe(scattered(board, cells), rule, board)) else { return Ok(()) };
        let objects = ash.pieces.iter().flat_map(|piece| object::separate(&world, piece, &mut Progress::none()).unwrap());
        let mut apart: Vec<_> = objects.map(|object| generations(&object, rule, board)).collect();
        for whole in generations(&start, rule, board).skip(ash.generation as usize).take(LATER) {
            let mut sum: Places = apart.iter_mut().flat_map(|object| object.next().unwrap()).collect();
            sum.sort_by_key(|&(x, y)| (y, x));
            prop_assert_eq!(sum, whole);
        }
    }

    #[test]
    fn a_census_of_still_lifes_adds_up_to_the_population(board in prop_oneof![Just(Board::Plane), boards()], cells in cells()) {
        // Nothing is born under this rule, so all that it leaves is still, with its population in its code.
        let report = census(&universe(scattered(board, cells), rule("B/S1234"), board), Request::default(), &mut Progress::none()).unwrap();
        let size = |code: &str| code.split(['s', '_']).find_map(|part| part.parse::<u64>().ok()).unwrap();
        let sum: u64 = report.objects.iter().flatten().map(|entry| entry.count * size(&entry.apgcode)).sum();
        prop_assert_eq!(sum.to_string(), facts(&report, &["population"]));
    }

    #[test]
    fn the_plane_settles_when_a_full_history_says_so(cells in cells(), rule in rules()) {
        let universe = universe(cells, rule, Board::Plane);
        let Some((_, start, ash)) = settled(&universe) else { return Ok(()) };
        let report = identified(&universe, 400);
        let period = ash.pieces.iter().fold(1, |period, piece| num_integer::lcm(period, piece.motion.period as usize));
        let history: Vec<_> = generations(&start, rule, Board::Plane).take(ash.generation as usize + 2 * period + 1).collect();
        let shape = |at: usize| history[at].iter().map(|(x, y)| (x - history[at][0].0, y - history[at][0].1)).collect::<Places>();
        let repeats = |at: usize| match facts(&report, &["kind"]).as_str() {
            "ash" => history[at].len() == history[at + period].len(),
            _ => shape(at) == shape(at + period),
        };
        let since = (0..history.len() - period).rfind(|&at| !repeats(at)).map_or(0, |at| at + 1);
        prop_assert_eq!(facts(&report, &["settles at", "population"]), format!("{since}, {}", history[since].len()));
    }
}
