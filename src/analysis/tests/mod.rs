//! Known patterns in `known` and `growth`, what is told on request in `extras`, more states, ranges and boards in
//! `other_rules`, and random ones against the naive stepper in `random`.

mod extras;
mod growth;
mod known;
mod other_rules;
mod random;

use parlor_base::Progress;
use parlor_engine::{Settings, Universe};
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Bitmap, Board, Cells, Pattern};

use super::*;
use crate::testing::universe_of;

type Places = Vec<(i64, i64)>;

/// The cells of some RLE, with its top-left corner at (x, y).
fn at(x: i64, y: i64, rle: &str) -> Places {
    let cells = universe_of(&format!("x = 0, y = 0\n{rle}"))
        .cells()
        .unwrap()
        .into_bitmap(Default::default())
        .unwrap();
    cells.cells().map(|cell| (x + cell.0, y + cell.1)).collect()
}

fn rule(name: &str) -> LifeLike {
    Rule::parse(name).unwrap().rule.life_like().unwrap()
}

fn universe(cells: Places, rule: LifeLike, board: Board) -> Universe {
    let cells = Cells::Flat(Bitmap::from_cells(cells).unwrap());
    Universe::new(Pattern::new(cells, Rule::LifeLike(rule), board), Settings::default()).unwrap()
}

fn life(parts: &[Places]) -> Universe {
    universe(parts.concat(), LifeLike::LIFE, Board::Plane)
}

/// The facts under `keys`, with "-" for any that does not apply.
fn facts(report: &Report, keys: &[&str]) -> String {
    let all = report.facts();
    let fact = |key: &&str| {
        all.iter().find(|fact| fact.0.name() == *key).map_or("-".into(), |fact| fact.1.to_string())
    };
    keys.iter().map(fact).collect::<Vec<_>>().join(", ")
}

fn named(name: &str) -> Places {
    lexicon::Known::find(name).unwrap().cells().unwrap().cells().collect()
}

fn identified(universe: &Universe, limit: u64) -> Report {
    identify(universe, Request { limit, ..Request::default() }, &mut Progress::none()).unwrap()
}

fn counted(universe: &Universe) -> String {
    census(universe, Request::default(), &mut Progress::none()).unwrap().text()
}
