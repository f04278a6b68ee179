//! Private copies of a pattern, which an analysis may run as it likes.

use std::sync::Arc;

use num_traits::ToPrimitive;
use parlor_base::{Budget, Pool, Progress, Result};
use parlor_engine::{EngineChoice, Settings, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Board, Edges, Pattern, Snapshot};

use super::object::symmetry::Symmetry;

/// An analysis holds about this many copies of the pattern at once, and each gets its part of the budget.
const COPIES: usize = 4;

/// The rule and board that an analysis works under, and the memory and threads that it may use.
#[derive(Clone)]
pub struct World {
    pub rule: Rule,
    /// `None` unless the rule is one of two states on the nearest neighbours, and alike in all directions.
    pub symmetry: Option<Symmetry>,
    pub board: Board,
    pub settings: Settings,
    pub pool: Arc<Pool>,
}

impl World {
    pub fn of(universe: &Universe) -> Self {
        let (rule, settings) = (universe.rule().clone(), universe.settings());
        Self {
            symmetry: rule.life_like().and_then(Symmetry::of),
            rule,
            board: universe.board(),
            settings: Settings { budget: settings.budget.part(settings.budget.bytes() / COPIES), ..settings },
            pool: universe.pool().clone(),
        }
    }

    pub fn budget(&self) -> Budget {
        self.settings.budget
    }

    pub fn on_plane(&self) -> Self {
        Self { board: Board::Plane, ..self.clone() }
    }

    /// Whether a pattern can be cut into objects. Otherwise it is only ever looked at whole.
    pub fn has_objects(&self) -> bool {
        self.rule.life_like().is_some_and(|rule| !rule.has_b0()) && !matches!(self.board, Board::Tube(_))
    }

    /// Whether a ship can fly for ever along x, and along y.
    pub fn endless_axes(&self) -> [bool; 2] {
        match self.board {
            Board::Tube(tube) => [tube.edges == Edges::TopAndBottom, tube.edges == Edges::LeftAndRight],
            board => [board == Board::Plane; 2],
        }
    }

    /// A run that is good at long steps.
    pub fn run(&self, cells: &Snapshot) -> Result<Run> {
        self.run_on(EngineChoice::Auto, cells)
    }

    /// A run that is good at a few generations at a time.
    pub fn close_run(&self, cells: &Snapshot) -> Result<Run> {
        let engine = match self.board {
            _ if !self.has_objects() => EngineChoice::Auto,
            Board::Plane => EngineChoice::Tiles,
            _ => EngineChoice::Dense,
        };
        self.run_on(engine, cells)
    }

    /// A run that is good only at patterns with much structure. It has one thread, so that it gets as far on a
    /// ration of polls on any machine.
    pub fn leaping_run(&self, cells: &Snapshot) -> Result<Run> {
        Self { settings: Settings { threads: 1, ..self.settings }, ..self.clone() }
            .run_on(EngineChoice::HashLife, cells)
    }

    fn run_on(&self, engine: EngineChoice, cells: &Snapshot) -> Result<Run> {
        let pattern = Pattern::new(cells.to_cells()?, self.rule.clone(), self.board);
        let pattern = Pattern { generation: u8::from(cells.odd).into(), ..pattern };
        let universe = Universe::in_pool(pattern, Settings { engine, ..self.settings }, self.pool.clone())?;
        Ok(Run { universe, generation: 0 })
    }
}

/// A universe whose counts fit 64 bits.
pub struct Run {
    universe: Universe,
    pub generation: u64,
}

impl Run {
    /// Leaves the fraction that `progress` shows as it is.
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

    /// For a rule of two states.
    pub fn cells(&self) -> Result<Bitmap> {
        self.universe.cells()?.into_bitmap(self.universe.settings().budget)
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let (universe, budget) = (&self.universe, self.universe.settings().budget);
        Snapshot::new(universe.cells()?, universe.rule(), universe.board(), universe.generation(), budget)
    }

    pub fn restore(&mut self, cells: &Snapshot, generation: u64) -> Result<()> {
        self.generation = generation;
        self.universe.restore(cells.to_cells()?, u8::from(cells.odd).into())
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
    pub const STILL: Self = Self { period: 1, dx: 0, dy: 0 };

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
