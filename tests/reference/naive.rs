//! The rule applied cell by cell: the reference that the engines are tested against.

use parlor_pattern::rule::{Lattice, LifeLike, Rule};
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
        let states = cells.cells().map(|(x, y, state)| ((x, y), state)).collect();
        let mut naive = Self { states, background: 0, rule, board };
        naive.background = naive.next_background(0) & naive.next_background(1);
        naive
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
        let background = self.next_background(self.background);
        let state = |x, y| {
            self.board.resolve(x, y).and_then(|cell| self.states.get(&cell)).unwrap_or(&0) ^ self.background
        };
        let next = candidates.into_iter().map(|(x, y)| ((x, y), self.next(x, y, state) ^ background));
        self.states = next.filter(|cell| cell.1 != 0).collect();
        self.background = background;
    }

    fn next_background(&self, background: u8) -> u8 {
        if self.board.grid().is_some() { 0 } else { self.next(0, 0, |_, _| background) }
    }

    fn next(&self, x: i64, y: i64, state: impl Fn(i64, i64) -> u8) -> u8 {
        let block = || std::array::from_fn(|at| state(x - 1 + at as i64 % 3, y - 1 + at as i64 / 3));
        match &self.rule {
            Rule::LifeLike(rule) => {
                rule.next(block().iter().rev().fold(0, |bits, &bit| bits << 1 | usize::from(bit))).into()
            }
            Rule::Generations(rule) => rule.next(block()),
            Rule::Marked(rule) => rule.next(block()),
            Rule::Tree(tree) => tree.next(block()),
            Rule::LargerThanLife(rule) => {
                let corner = self.board.extent().map_or(0, |grid| grid.area().x + grid.area().y);
                let is_upturned = rule.lattice() == Lattice::Triangular && (x + y - corner) % 2 != 0;
                let (reach, down) = (rule.reach() as i64, if is_upturned { -1 } else { 1 });
                let around = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
                let weighted = around.zip(rule.weights()).filter(|(_, weight)| *weight != 0);
                let terms = weighted.map(|((dx, dy), weight)| {
                    weight * i32::from(rule.state_weight(state(x + dx, y + down * dy)))
                });
                rule.next(state(x, y), terms.map(i64::from).sum())
            }
        }
    }
}
