//! The rule and board of an analysis, and the private copies of a pattern that it runs under them.

use std::sync::Arc;

use num_traits::ToPrimitive;
use parlor_base::{Budget, Pool, Progress, Result};
use parlor_engine::{EngineChoice, Settings, Universe};
use parlor_pattern::rule::{Lattice, Rule};
use parlor_pattern::{Board, Edges, Motion, Pattern, Snapshot};

use crate::object::Isotropy;

/// An analysis holds about this many copies of the pattern at once, and each gets its part of the budget.
pub const COPIES: usize = 4;

/// As (x, y, state).
pub type Cell = (i64, i64, u8);

/// The rule and board that an analysis works under, and the memory and threads that it may use.
#[derive(Clone)]
pub struct World {
    pub rule: Rule,
    /// `None` unless the rule is Life-like, and alike in all directions.
    pub isotropy: Option<Isotropy>,
    pub board: Board,
    pub settings: Settings,
    pub pool: Arc<Pool>,
}

impl World {
    /// With the board, settings and threads of `universe`.
    pub fn new(rule: Rule, universe: &Universe) -> Self {
        let settings = universe.settings();
        Self {
            isotropy: rule.life_like().and_then(Isotropy::of),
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

    pub fn is_life_like(&self) -> bool {
        self.rule.life_like().is_some()
    }

    /// How far a cell's furthest neighbour is.
    pub fn range(&self) -> i64 {
        self.rule.range() as i64
    }

    /// Whether a pattern can be cut into objects. Otherwise it is only ever looked at whole.
    pub fn has_objects(&self) -> bool {
        self.lack_of_objects().is_none()
    }

    /// Why it cannot be.
    pub fn lack_of_objects(&self) -> Option<&'static str> {
        if self.rule.has_b0() {
            Some("a rule with B0 has no empty space to tell objects apart by")
        } else if self.rule.lattice() == Lattice::Triangular {
            Some("objects on a triangular grid have no apgcodes for a census")
        } else if let Board::Tube(_) = self.board {
            Some("a census needs the plane or a bounded board, and this is an endless tube")
        } else {
            None
        }
    }

    /// The turns and reflections that might make no difference to a pattern.
    pub fn turns(&self) -> Isotropy {
        self.isotropy.unwrap_or(match self.rule.lattice() {
            Lattice::Hexagonal => Isotropy::Hexagonal,
            _ => Isotropy::Square,
        })
    }

    /// Whether a ship can fly for ever along x, and along y.
    pub fn endless_axes(&self) -> [bool; 2] {
        match self.board {
            Board::Tube(tube) => [tube.edges == Edges::TopAndBottom, tube.edges == Edges::LeftAndRight],
            board => [board == Board::Plane; 2],
        }
    }

    /// From cells in reading order.
    pub fn snapshot(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Snapshot> {
        Snapshot::from_cells(self.rule.states() > 2, cells)
    }

    /// From cells in any order. Of two in one place, one is kept.
    pub fn gathered(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Snapshot> {
        let mut cells = parlor_base::memory::collected(cells)?;
        cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
        cells.dedup_by_key(|&mut (x, y, _)| (x, y));
        self.snapshot(cells)
    }

    /// Walls do not count.
    pub fn population(&self, cells: &Snapshot) -> u64 {
        match self.rule.markings() {
            Some(_) => cells.cells().filter(|cell| self.rule.is_alive(cell.2)).count() as u64,
            None => cells.population(),
        }
    }

    /// A trial that is good at long steps.
    pub fn trial(&self, cells: &Snapshot) -> Result<Trial> {
        self.trial_on(EngineChoice::Auto, cells)
    }

    /// A trial that is good at a few generations at a time.
    pub fn close_trial(&self, cells: &Snapshot) -> Result<Trial> {
        let engine = match self.board {
            _ if !self.has_objects() => EngineChoice::Auto,
            Board::Plane => EngineChoice::Tiles,
            _ => EngineChoice::Dense,
        };
        self.trial_on(engine, cells)
    }

    /// A trial that is good only at patterns with much structure. It has one thread, so that it gets as far on a
    /// ration of polls on any machine.
    pub fn leaping_trial(&self, cells: &Snapshot) -> Result<Trial> {
        Self { settings: Settings { threads: 1, ..self.settings }, ..self.clone() }
            .trial_on(EngineChoice::HashLife, cells)
    }

    fn trial_on(&self, engine: EngineChoice, cells: &Snapshot) -> Result<Trial> {
        let pattern = Pattern::new(cells.to_cells()?, self.rule.clone(), self.board);
        let pattern = Pattern { generation: u8::from(cells.odd).into(), ..pattern };
        let universe = Universe::in_pool(pattern, Settings { engine, ..self.settings }, self.pool.clone())?;
        Ok(Trial { universe, generation: 0 })
    }
}

/// A private copy of some cells that is being run, with counts that fit 64 bits.
pub struct Trial {
    universe: Universe,
    pub generation: u64,
}

impl Trial {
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

    /// Without the markings that it has gathered, which change nothing.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let universe = &self.universe;
        let rule = universe.rule();
        let budget = universe.settings().budget;
        let cells = Snapshot::new(universe.cells()?, rule, universe.board(), universe.generation(), budget)?;
        match rule.markings() {
            Some(_) => cells.with_cells(cells.cells().map(|(x, y, state)| (x, y, rule.plain_state(state)))),
            None => Ok(cells),
        }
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

/// Cells that come back for ever, when left alone.
pub struct Periodic {
    pub cells: Snapshot,
    pub motion: Motion,
}
