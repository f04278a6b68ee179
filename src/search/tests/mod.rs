//! A wrong "none" is the worst fault, so the methods are held to brute force and to each other under random
//! rules. `PARLOR_SEARCH_RULES` sets how many rules, for a longer run.

mod catalysts;
mod given_cells;
mod repeating;
mod resuming;

use parlor_base::{Budget, Kind, Progress, Random, Result};
use parlor_engine::Settings;
use parlor_pattern::rule::{Counts, LifeLike, Neighbourhood, Rule};
use parlor_pattern::{Bitmap, Board, Cells, Pattern, Symmetry};

use crate::{Cell, Portfolio, Question};

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PARLOR_SEARCH_RULES").map_or(usual, |count| count.parse().unwrap())
}

/// In turn: totalistic, isotropic, totalistic with B2, lopsided, and with B0. None has B1, under which all
/// grows.
pub fn random_rule(seed: u64) -> LifeLike {
    let mut random = Random::new(seed);
    let mut counts = |always: u16, never: u16| {
        let birth = (random.word() & random.word() | random.word() & 0x38) as u16 & 0x1fc & !never | always;
        LifeLike::Totalistic(Counts {
            birth,
            survival: random.word() as u16 & 0x1ff,
            neighbourhood: Neighbourhood::Moore,
        })
    };
    let turns = match seed % 5 {
        0 => return counts(8, 4),
        2 => return counts(4, 0),
        4 => return counts(0b1_1011, 0),
        1 => &Symmetry::ALL[..],
        _ => &Symmetry::ALL[..1],
    };
    let turned = |block: usize, turn: &Symmetry| -> usize {
        (0..9)
            .map(|bit| (bit, turn.within(3, (bit % 3, bit / 3))))
            .map(|(bit, (x, y))| (block >> bit & 1) << (3 * y + x))
            .sum()
    };
    let lives: Vec<bool> = (0..512).map(|_| random.word() % 5 < 2).collect();
    let mut table = [0; 8];
    for block in (0..512usize)
        .filter(|block| (block & !LifeLike::CENTRE).count_ones() > 1 || block & LifeLike::CENTRE != 0)
    {
        let least = turns.iter().map(|turn| turned(block, turn)).min().unwrap();
        table[block / 64] |= u64::from(lives[least]) << (block % 64);
    }
    LifeLike::Isotropic(table)
}

/// One generation of some cells within `size`, or within one cell of it on the plane. There, the cells are
/// those that differ from empty space, and `space` is that now and next.
fn naive_step(
    rule: LifeLike,
    cells: &[Cell],
    (width, height): (i64, i64),
    is_torus: bool,
    space: [bool; 2],
) -> Vec<Cell> {
    let mut grid = [[false; 16]; 16];
    cells.iter().for_each(|&(x, y)| grid[y as usize + 2][x as usize + 2] = true);
    let at = |x: i64, y: i64| match is_torus {
        true => grid[y.rem_euclid(height) as usize + 2][x.rem_euclid(width) as usize + 2],
        false => grid[(y + 2) as usize][(x + 2) as usize] != space[0],
    };
    let rim = i64::from(!is_torus);
    let places = (-rim..height + rim).flat_map(|y| (-rim..width + rim).map(move |x| (x, y)));
    let block =
        |(x, y): Cell| (0..9).map(|bit| usize::from(at(x + bit % 3 - 1, y + bit / 3 - 1)) << bit).sum();
    places.filter(|&cell| rule.next(block(cell)) != space[1]).collect()
}

fn every_pattern((width, height): (i64, i64)) -> impl Iterator<Item = Vec<Cell>> {
    let cells = move |bits: u32| {
        (0..width * height).filter(|bit| bits >> bit & 1 == 1).map(|bit| (bit % width, bit / width)).collect()
    };
    (0..1 << (width * height)).map(cells)
}

fn pattern(rule: LifeLike, board: Board, cells: &[Cell]) -> Pattern {
    Pattern::new(Cells::Flat(Bitmap::from_cells(cells.to_vec()).unwrap()), Rule::LifeLike(rule), board)
}

fn cells_of(pattern: Pattern) -> Vec<Cell> {
    pattern.cells.into_bitmap(Budget::UNLIMITED).unwrap().cells().collect()
}

fn settings() -> Settings {
    Settings { threads: 2, ..Settings::default() }
}

/// `terms` are as "period=3 all=true".
fn ask(goal: &str, start: Pattern, terms: &str) -> Question {
    let mut question = Question::new(goal, start, None, Budget::UNLIMITED).unwrap();
    terms
        .split_whitespace()
        .map(|term| term.split_once('=').unwrap())
        .for_each(|(name, value)| question.set(name, value).unwrap());
    question
}

fn rest_of(portfolio: &Portfolio) -> Result<Vec<Vec<Cell>>> {
    std::iter::from_fn(|| portfolio.next(&mut Progress::none()).transpose())
        .map(|found| found.map(cells_of))
        .collect()
}

/// `None` if the question is refused, or if rows alone could not tell.
fn answers(question: Question) -> Option<Vec<Vec<Cell>>> {
    let is_by_rows = question.settings.contains(&("method".into(), "rows".into()));
    let (rule, terms) = (question.rule, question.settings.clone());
    match Portfolio::new(question, settings()).and_then(|portfolio| rest_of(&portfolio)) {
        Ok(found) => Some(found),
        Err(error) if error.kind == Kind::Argument || error.kind == Kind::Cancelled && is_by_rows => None,
        Err(error) => panic!("{rule} {terms:?}: {error}"),
    }
}
