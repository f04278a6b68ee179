//! A question in the terms that backtracking and SAT share: cells in space and time, each of which is a
//! literal.

use std::ops::Not;

use parlor_base::memory::{self, TryPush};
use parlor_base::{Budget, Result};
use parlor_pattern::{Area, Board};

use crate::question::{MAX_CELLS, too_large};
use crate::table::{Table, offsets};
use crate::{Cell, Solution};

/// Twice a variable, and one more if it is negated. Variable 0 is always false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub u32);

impl Literal {
    pub const DEAD: Self = Self(0);
    pub const ALIVE: Self = Self(1);

    pub fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// The rule, at one cell and generation.
pub struct Transition {
    /// The 3x3 block, and then the next state of its centre.
    pub cells: [Literal; 10],
    pub is_odd_generation: bool,
    pub is_odd_column: bool,
}

pub type Pairs = Vec<(Literal, Literal)>;

pub struct Problem {
    /// They are numbered in the order in which they are best decided.
    pub variables: usize,
    pub tables: [Table; 2],
    pub transitions: Vec<Transition>,
    /// In each list, some pair must differ.
    pub differences: Vec<Pairs>,
    /// Each list pairs the variables with their images under a symmetry of the problem. It is enough to find
    /// the solutions in which the first pair that differs is alive on the left.
    pub symmetries: Vec<Pairs>,
    /// The population is the least number of live cells in any of these.
    pub counted: Vec<Vec<Literal>>,
    /// The generations of a solution.
    pub shown: Vec<Vec<(Cell, Literal)>>,
}

impl Problem {
    pub fn new(space: &Space, tables: &[Table; 2]) -> Result<Self> {
        Ok(Self {
            variables: space.variables,
            tables: tables.clone(),
            transitions: Vec::new(),
            differences: Vec::new(),
            symmetries: Vec::new(),
            counted: vec![space.literals(0)?],
            shown: vec![space.generation(0)?],
        })
    }

    /// Says that the block around `cell` in a generation of `space` gives `next`.
    pub fn require(&mut self, space: &Space, generation: usize, (x, y): Cell, next: Literal) -> Result<()> {
        let mut cells = [next; 10];
        cells[..9].copy_from_slice(&offsets().map(|(dx, dy)| space.at(generation, (x + dx, y + dy))));
        let is_odd_generation = (generation % 2 == 1) != space.starts_odd;
        if cells == [Literal::DEAD; 10] && !self.tables[usize::from(is_odd_generation)].next(0) {
            return Ok(());
        }
        self.transitions.try_push(Transition { cells, is_odd_generation, is_odd_column: x & 1 == 1 })
    }

    pub fn solution(&self, is_alive: impl Fn(Literal) -> bool) -> Solution {
        let live = |cells: &Vec<(Cell, Literal)>| {
            cells.iter().filter(|&&(_, literal)| is_alive(literal)).map(|&(cell, _)| cell).collect()
        };
        self.shown.iter().map(live).collect()
    }
}

/// The cells of an area in reading order.
pub fn cells_of(area: Area) -> impl Iterator<Item = Cell> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

/// Some generations of an area, outside which all is dead.
pub struct Space {
    area: Area,
    board: Board,
    pub starts_odd: bool,
    variables: usize,
    /// By generation, and then in reading order. One that has not been set is dead.
    cells: Vec<Option<Literal>>,
}

impl Space {
    /// What the problem and a backtracking search of it take for each cell.
    pub const BYTES_A_CELL: usize = 320;

    pub fn check_size(area: Area, generations: i64, budget: Budget) -> Result<usize> {
        let count = (area.width as u128 * area.height as u128).saturating_mul(generations as u128);
        if count > MAX_CELLS as u128 {
            return Err(too_large());
        }
        budget.check(count * Self::BYTES_A_CELL as u128, "the search")?;
        Ok(count as usize)
    }

    pub fn new(area: Area, board: Board, generations: i64, budget: Budget) -> Result<Self> {
        let mut cells = Vec::new();
        memory::at_least(&mut cells, Self::check_size(area, generations, budget)?, None)?;
        Ok(Self { area, board, starts_odd: false, variables: 1, cells })
    }

    fn index(&self, generation: usize, (x, y): Cell) -> Option<usize> {
        let Area { x: left, y: top, width, height } = self.area;
        let (x, y) = self.board.resolve(x, y).filter(|&(x, y)| self.area.contains(x, y))?;
        Some(((generation as i64 * height + y - top) * width + x - left) as usize)
    }

    pub fn at(&self, generation: usize, cell: Cell) -> Literal {
        self.index(generation, cell).and_then(|index| self.cells[index]).unwrap_or(Literal::DEAD)
    }

    pub fn is_unset(&self, generation: usize, cell: Cell) -> bool {
        self.index(generation, cell).is_some_and(|index| self.cells[index].is_none())
    }

    /// Does nothing outside the area.
    pub fn set(&mut self, generation: usize, cell: Cell, literal: Literal) {
        if let Some(index) = self.index(generation, cell) {
            self.cells[index] = Some(literal);
        }
    }

    pub fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::of(self.variables - 1)
    }

    /// The cells that may be alive.
    pub fn generation(&self, generation: usize) -> Result<Vec<(Cell, Literal)>> {
        let all = cells_of(self.area).map(|cell| (cell, self.at(generation, cell)));
        memory::collected(all.filter(|&(_, literal)| literal != Literal::DEAD))
    }

    pub fn literals(&self, generation: usize) -> Result<Vec<Literal>> {
        memory::collected(self.generation(generation)?.into_iter().map(|(_, literal)| literal))
    }
}
