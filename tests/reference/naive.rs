//! The rule applied cell by cell: the reference that the engines are tested against.

use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Bitmap, Board, Bytemap};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Naive {
    /// The cells that differ from `background`, which is 1 only under B0 on an endless board.
    states: FxHashMap<(i64, i64), u8>,
    background: u8,
    rule: Rule,
    board: Board,
}

impl Naive {
    pub fn new(cells: &Bitmap, rule: LifeLike, board: Board) -> Self {
        let cells = Bytemap::from_cells(cells.cells().map(|(x, y)| (x, y, 1)).collect()).unwrap();
        Self::of(&cells, Rule::LifeLike(rule), board)
    }

    pub fn of(cells: &Bytemap, rule: Rule, board: Board) -> Self {
        let stays_full = rule.life_like().is_some_and(|rule| rule.has_b0() && rule.next(511));
        let background = u8::from(stays_full && board.grid().is_none());
        Self { states: cells.cells().map(|(x, y, state)| ((x, y), state)).collect(), background, rule, board }
    }

    pub fn bitmap(&self) -> Bitmap {
        Bitmap::from_cells(self.states.keys().copied().collect()).unwrap()
    }

    pub fn bytemap(&self) -> Bytemap {
        Bytemap::from_cells(self.states.iter().map(|(&(x, y), &state)| (x, y, state)).collect()).unwrap()
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        self.states.insert((x, y), state);
        self.states.retain(|_, state| *state != 0);
    }

    pub fn step(&mut self) {
        let range = self.rule.range() as i64;
        let around = |(x, y): (i64, i64)| {
            (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (x + dx, y + dy)))
        };
        let candidates: FxHashSet<(i64, i64)> = match self.board.grid().map(|grid| grid.area()) {
            Some(area) if self.rule.has_b0() => {
                (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y))).collect()
            }
            _ => self
                .states
                .keys()
                .flat_map(|&cell| around(cell))
                .filter_map(|(x, y)| self.board.resolve(x, y))
                .collect(),
        };
        let background = match self.rule.life_like() {
            Some(rule) if self.board.grid().is_none() => rule.next(511 * usize::from(self.background)).into(),
            _ => 0,
        };
        let next = candidates.into_iter().map(|(x, y)| ((x, y), self.next(x, y) ^ background));
        (self.states, self.background) = (next.filter(|cell| cell.1 != 0).collect(), background);
    }

    fn next(&self, x: i64, y: i64) -> u8 {
        let state = |x, y| {
            self.board.resolve(x, y).and_then(|cell| self.states.get(&cell)).unwrap_or(&0) ^ self.background
        };
        let block = || std::array::from_fn(|at| state(x - 1 + at as i64 % 3, y - 1 + at as i64 / 3));
        match &self.rule {
            Rule::LifeLike(rule) => {
                rule.next(block().iter().rev().fold(0, |bits, &bit| bits << 1 | usize::from(bit))).into()
            }
            Rule::Generations(rule) => rule.next(block()),
            Rule::Tree(tree) => tree.next(block()),
            Rule::LargerThanLife(rule) => {
                let count_in = |dy: i64| {
                    let half = rule.half_width(dy.unsigned_abs() as usize) as i64;
                    (-half..=half).filter(|dx| state(x + dx, y + dy) == 1).count() as u32
                };
                rule.next(state(x, y), (-(rule.range as i64)..=rule.range as i64).map(count_in).sum())
            }
        }
    }
}
