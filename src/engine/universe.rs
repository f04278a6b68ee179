//! A pattern that runs: its rule, board and generation, and the engine that holds its cells.

use std::sync::Arc;

use num_bigint::BigUint;
use parlor_base::{Error, Kind, Pool, Progress, Result, memory};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Bounds, Canvas, Cells, Description, Pattern, Soup, Viewport, tree};
use parlor_text::quote;

use super::Settings;
use super::{Engine, Run};
use crate::choice;

/// The plane runs for up to 2 to this power generations at a step.
const MAX_PLANE_STEP_EXPONENT: u64 = 1024;

pub struct Universe {
    engine: Box<dyn Engine>,
    /// Whether the engine runs the base of a rule with markings.
    skips_markings: bool,
    rule: Rule,
    board: Board,
    generation: BigUint,
    settings: Settings,
    pool: Arc<Pool>,
    pub description: Description,
}

fn check_states(cells: &Cells, rule: &Rule) -> Result<()> {
    match (cells.highest_state()?, rule.states() - 1) {
        (state, last) if usize::from(state) > last => {
            let cause = format!(
                "the pattern has cells in state {state}, and the rule {} ends at state {last}",
                quote(rule.to_string())
            );
            Err(Error::new(Kind::Unsupported, cause + "; give it its own rule").with_option("rule"))
        }
        _ => Ok(()),
    }
}

impl Universe {
    /// With threads of its own.
    pub fn new(pattern: Pattern, settings: Settings) -> Result<Self> {
        Self::in_pool(pattern, settings, Arc::default())
    }

    /// For a universe that works for another's handle, and so uses that one's `pool`.
    pub fn in_pool(pattern: Pattern, settings: Settings, pool: Arc<Pool>) -> Result<Self> {
        let Pattern { cells, rule, board, generation, description } = pattern;
        check_states(&cells, &rule)?;
        let engine = choice::new(cells, &rule, board, settings)?;
        Ok(Self { engine, skips_markings: false, rule, board, generation, settings, pool, description })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(self.to_pattern()?, self.settings)?;
        if self.skips_markings {
            copy.skip_markings()?;
        }
        Ok(copy)
    }

    pub fn to_pattern(&self) -> Result<Pattern> {
        Ok(Pattern {
            cells: self.cells()?,
            rule: self.rule.clone(),
            board: self.board,
            generation: self.generation.clone(),
            description: self.description.clone(),
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn pool(&self) -> &Arc<Pool> {
        &self.pool
    }

    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// Whether the engine may hold cells that are not alive.
    fn holds_markings(&self) -> bool {
        self.rule.markings().is_some() && !self.skips_markings
    }

    /// For a caller who will ask only about live cells: clears the markings and keeps no more, for the base rule's speed.
    /// That lasts until a cell is given a state above 1. It does nothing where states such as walls act on live cells.
    pub fn skip_markings(&mut self) -> Result<()> {
        if self.holds_markings() {
            let Pattern { cells, rule, .. } = self.to_pattern()?.unmarked(self.settings.budget)?;
            if rule.markings().is_none() {
                self.engine = choice::new(cells, &rule, self.board, self.settings)?;
                self.skips_markings = true;
            }
        }
        Ok(())
    }

    fn keep_markings(&mut self, cells: Cells) -> Result<()> {
        self.engine = choice::new(cells, &self.rule, self.board, self.settings)?;
        self.skips_markings = false;
        Ok(())
    }

    /// How many cells are alive.
    pub fn population(&self) -> Result<BigUint> {
        if self.holds_markings() {
            self.cells()?.count_where(self.rule.liveness())
        } else {
            self.engine.population()
        }
    }

    /// The smallest rectangle around the `cells`, if there are any.
    pub fn bounds(&self) -> Result<Option<Bounds>> {
        self.engine.bounds()
    }

    /// A copy of the cells in any state but 0, markings included.
    pub fn cells(&self) -> Result<Cells> {
        self.engine.cells()
    }

    /// `bounds`, leaving out markings.
    pub fn live_bounds(&self) -> Result<Option<Bounds>> {
        if self.holds_markings() { self.live_cells()?.bounds() } else { self.bounds() }
    }

    /// `cells`, leaving out markings. Under a rule that has them, the cells have two states.
    pub fn live_cells(&self) -> Result<Cells> {
        if self.holds_markings() {
            self.rule.live_cells(self.cells()?, self.settings.budget)
        } else {
            self.cells()
        }
    }

    /// Takes other cells, which lie on the board and have the rule's states, and keeps whatever the engine has learnt.
    pub fn restore(&mut self, cells: Cells, generation: BigUint) -> Result<()> {
        if self.skips_markings && cells.highest_state()? > 1 {
            self.keep_markings(cells)?;
        } else {
            self.engine.replace(cells)?;
        }
        self.generation = generation;
        Ok(())
    }

    /// Starts again at generation 0 from a soup that fills the board, or a 16x16 one on the plane.
    pub fn randomize(&mut self, seed: u64, density: f64) -> Result<()> {
        self.engine.randomize(Soup::new(seed, density)?)?;
        self.generation = BigUint::ZERO;
        Ok(())
    }

    pub fn get(&self, x: i64, y: i64) -> Result<bool> {
        Ok(self.is_alive(self.state(x, y)?))
    }

    pub fn is_alive(&self, state: u8) -> bool {
        self.rule.is_alive(state)
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    pub fn state(&self, x: i64, y: i64) -> Result<u8> {
        self.check_on_board(x, y)?;
        Ok(self.engine.get(x, y))
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.check_on_board(x, y)?;
        self.check_state(state)?;
        if self.skips_markings && state > 1 {
            self.keep_markings(self.cells()?)?;
        }
        self.engine.set(x, y, state)
    }

    pub fn check_state(&self, state: u8) -> Result<()> {
        match self.rule.states() - 1 {
            last if usize::from(state) > last => {
                Err(Error::argument(format!("there is no state {state}; the rule's last is {last}")))
            }
            _ => Ok(()),
        }
    }

    fn check_on_board(&self, x: i64, y: i64) -> Result<()> {
        match self.board.extent().map(|grid| grid.area()) {
            Some(area) if !area.contains(x, y) => Err(Error::argument(format!(
                "the cell ({x}, {y}) is off the board, which runs from ({}, {}) to ({}, {})",
                area.x,
                area.y,
                area.right() - 1,
                area.bottom() - 1
            ))),
            _ => Ok(()),
        }
    }

    /// Advances. After a failure or a cancellation, the universe is at some whole generation on the way.
    pub fn step(&mut self, generations: &BigUint, progress: &mut Progress) -> Result<()> {
        if self.board == Board::Plane
            && *generations > parlor_pattern::count::power_of_two(MAX_PLANE_STEP_EXPONENT)
        {
            let message =
                format!("the plane runs for at most 2^{MAX_PLANE_STEP_EXPONENT} generations at a time");
            return Err(Error::new(Kind::Limit, message));
        }
        let mut run = Run::new(generations, self.generation.bit(0), &self.pool, progress);
        run.threads = self.settings.thread_limit();
        let outcome = self.engine.step(&mut run);
        self.generation += generations - run.left;
        outcome
    }

    /// A cell at the corner of a pixel, at every zoom.
    pub fn pixel_anchor(&self) -> (i64, i64) {
        self.board.grid().map_or(tree::CENTRE, |grid| (grid.area().x, grid.area().y))
    }

    /// Fills `shades`, row by row, with each pixel's density of live cells out of 255, rounded up.
    pub fn draw(&self, viewport: &Viewport, shades: &mut [u8]) -> Result<()> {
        let mut canvas = Canvas::new(viewport, self.pixel_anchor(), shades, &mut [])?;
        match self.holds_markings().then(|| self.live_cells()).transpose()? {
            Some(Cells::Tree(tree)) => tree.draw(&mut canvas)?,
            Some(flat) => {
                flat.into_bitmap(self.settings.budget)?
                    .spans()
                    .for_each(|(x, y, words)| canvas.add_words(x, y, words));
            }
            None => self.engine.draw(&mut canvas)?,
        }
        canvas.finish();
        Ok(())
    }

    /// As `draw`, but markings count too, and `states` gets the highest state in each pixel. Where that is a dead one and
    /// the pixel has live cells, it gets 1. If `states` is empty, this is `draw`.
    pub fn draw_states(&self, viewport: &Viewport, shades: &mut [u8], states: &mut [u8]) -> Result<()> {
        if states.is_empty() {
            return self.draw(viewport, shades);
        }
        let mut canvas = Canvas::new(viewport, self.pixel_anchor(), shades, states)?;
        self.engine.draw(&mut canvas)?;
        canvas.finish();
        if self.holds_markings() && viewport.zoom > 0 {
            let mut live = memory::zeroed(shades.len())?;
            self.draw(viewport, &mut live)?;
            let hidden =
                states.iter_mut().zip(live).filter(|(state, live)| *live != 0 && !self.is_alive(**state));
            hidden.for_each(|(state, _)| *state = 1);
        }
        Ok(())
    }
}
