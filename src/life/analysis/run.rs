//! Private copies of a pattern, which an analysis may run as it likes.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::life::board::Board;
use crate::life::pattern::{Bitmap, Cells, Pattern};
use crate::life::rule::{LifeLike, Rule};
use crate::life::universe::{EngineChoice, Settings, Universe};
use crate::progress::Progress;

/// An analysis holds about this many copies of the pattern at once, and each gets its share of the budget.
const COPIES: usize = 4;

/// The rule and board that an analysis works under.
#[derive(Clone, Copy)]
pub struct World {
    pub rule: LifeLike,
    pub board: Board,
    pub settings: Settings,
}

impl World {
    pub fn of(universe: &Universe) -> Result<Self> {
        let settings = universe.settings();
        let settings =
            Settings { budget: settings.budget.part(settings.budget.bytes() / COPIES), ..settings };
        let rule = universe
            .rule()
            .life_like()
            .ok_or_else(|| Error::new(Kind::Unsupported, "the rule has too many states"))?;
        Ok(Self { rule, board: universe.board(), settings })
    }

    pub fn budget(&self) -> Budget {
        self.settings.budget
    }

    pub fn on_plane(self) -> Self {
        Self { board: Board::Plane, ..self }
    }

    /// A run that is good at long steps.
    pub fn run(&self, cells: &Bitmap) -> Result<Run> {
        self.run_on(EngineChoice::Auto, cells)
    }

    /// A run that is good at a few generations at a time.
    pub fn close_run(&self, cells: &Bitmap) -> Result<Run> {
        self.run_on(if self.board == Board::Plane { EngineChoice::Tiles } else { EngineChoice::Dense }, cells)
    }

    /// A run that is good only at patterns with much structure.
    pub fn leaping_run(&self, cells: &Bitmap) -> Result<Run> {
        self.run_on(EngineChoice::HashLife, cells)
    }

    fn run_on(&self, engine: EngineChoice, cells: &Bitmap) -> Result<Run> {
        let pattern = Pattern::new(Cells::Flat(cells.try_clone()?), Rule::LifeLike(self.rule), self.board);
        Ok(Run { universe: Universe::new(pattern, Settings { engine, ..self.settings })?, generation: 0 })
    }
}

/// A universe whose counts fit 64 bits.
pub struct Run {
    universe: Universe,
    pub generation: u64,
}

impl Run {
    /// Leaves the share that `progress` shows as it is.
    pub fn advance(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        progress.part(0.0, 0.0, |progress| {
            progress.poll(0.0)?;
            self.universe.step(&generations.into(), progress)
        })?;
        self.generation += generations;
        Ok(())
    }

    pub fn population(&self) -> Result<u64> {
        Ok(self.universe.population()?.to_u64().unwrap_or(u64::MAX))
    }

    pub fn cells(&self) -> Result<Bitmap> {
        self.universe.cells()?.into_bitmap(self.universe.settings().budget)
    }

    pub fn restore(&mut self, cells: Bitmap, generation: u64) -> Result<()> {
        self.generation = generation;
        self.universe.restore(Cells::Flat(cells), BigUint::ZERO)
    }

    pub fn randomize(&mut self, seed: u64, density: f64) -> Result<()> {
        self.generation = 0;
        self.universe.randomize(seed, density)
    }
}

/// How something comes back: after `period` generations, moved by (dx, dy).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// How fast it gains on `other` along each axis, in cells every `self.period * other.period`.
    pub fn gain_on(&self, other: &Self) -> [i128; 2] {
        [(self.dx, other.dx), (self.dy, other.dy)].map(|(own, others)| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        })
    }
}

/// Cells that come back for ever, when left alone.
pub struct Periodic {
    pub cells: Bitmap,
    pub motion: Motion,
}

/// The move that turns `from` into `to` cell for cell, if `board` allows it. Both are in reading order.
pub fn shift_between(
    board: Board,
    mut from: impl Iterator<Item = (i64, i64)>,
    mut to: impl Iterator<Item = (i64, i64)>,
) -> Option<(i64, i64)> {
    let (dx, dy) = match (from.next(), to.next()) {
        (None, None) => (0, 0),
        (from, to) => (to?.0 - from?.0, to?.1 - from?.1),
    };
    let allowed = board == Board::Plane || (dx, dy) == (0, 0);
    (allowed && from.map(|(x, y)| (x + dx, y + dy)).eq(to)).then_some((dx, dy))
}

/// The cells, counted from the first of them.
pub fn shape(cells: &Bitmap) -> impl Iterator<Item = (i64, i64)> {
    let (left, top) = cells.cells().next().unwrap_or_default();
    cells.cells().map(move |(x, y)| (x - left, y - top))
}
