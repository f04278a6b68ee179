//! The engines, behind one interface. They all give the same cells in the same places.

mod auto;
mod dense;
mod hashlife;
#[cfg(test)]
pub mod naive;
mod run;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::OnceLock;

use num_bigint::BigUint;

use self::auto::Auto;
use self::dense::Dense;
use self::hashlife::HashLife;
pub use self::run::Run;
use self::tiles::Tiles;
use super::board::Board;
use super::kernel::Simd;
use super::pattern::{Bitmap, Bounds, Canvas, Cells};
use super::rule::Rule;
use super::soup::{PLANE_SIDE, Soup};
use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::text::quote;

/// A bounded board always runs on the dense engine, and only `Auto` lets it skip cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    Auto,
    Dense,
    Tiles,
    HashLife,
}

impl EngineChoice {
    pub fn parse(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "dense" => Ok(Self::Dense),
            "tiles" => Ok(Self::Tiles),
            "hashlife" => Ok(Self::HashLife),
            _ => Err(Error::argument(format!(
                "{} is no engine; use auto, dense, tiles or hashlife",
                quote(name)
            ))),
        }
    }
}

/// How a universe runs. No setting changes a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub engine: EngineChoice,
    /// The most threads to use, the caller's included; 0 for as many as there are cores.
    pub threads: usize,
    pub budget: Budget,
    pub simd: Simd,
}

impl Settings {
    /// `threads`, with the default resolved.
    pub fn thread_limit(&self) -> usize {
        const MOST: usize = 256;
        // Asking takes several system calls, and the engines would ask at every pass.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        if self.threads == 0 { *CORES.get_or_init(cores) } else { self.threads }.min(MOST)
    }

    /// The threads to use for work that would repay `useful` of them.
    fn threads_for(&self, useful: usize) -> usize {
        if useful < 2 { 1 } else { useful.min(self.thread_limit()) }
    }
}

/// Holds a universe's cells. Whatever fails leaves them whole.
pub trait Engine: Send + Sync {
    fn step(&mut self, run: &mut Run) -> Result<()>;
    fn population(&self) -> Result<BigUint>;
    fn bounds(&self) -> Result<Option<Bounds>>;
    fn get(&self, x: i64, y: i64) -> bool;
    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()>;
    fn cells(&self) -> Result<Cells>;
    fn replace(&mut self, cells: Cells) -> Result<()>;
    fn draw(&self, canvas: &mut Canvas) -> Result<()>;

    fn randomize(&mut self, mut soup: Soup) -> Result<()> {
        let (mut rows, mut bitmap) = ([0; PLANE_SIDE as usize], Bitmap::default());
        soup.fill(&mut rows);
        (0..).zip(rows).try_for_each(|(y, row)| bitmap.push_word(0, y, row % (1 << PLANE_SIDE)))?;
        self.replace(Cells::Flat(bitmap))
    }
}

pub fn new(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    let budget = settings.budget;
    let rule =
        rule.life_like().ok_or_else(|| Error::new(Kind::Unsupported, "the rule has too many states"))?;
    Ok(match (board, settings.engine) {
        (Board::Bounded(grid), _) => Box::new(Dense::new(cells, rule, grid, settings)?),
        (Board::Plane, EngineChoice::Auto) => Box::new(Auto::new(cells, rule, settings)?),
        (Board::Plane, EngineChoice::Tiles) => {
            let cells = cells
                .into_bitmap(budget)
                .map_err(|error| if error.kind == Kind::Overflow { tiles::out_of_reach() } else { error })?;
            Box::new(Tiles::new(&cells, rule, settings)?)
        }
        (Board::Plane, EngineChoice::HashLife) => {
            Box::new(HashLife::new(cells.into_tree(budget)?, rule, settings))
        }
        (Board::Plane, EngineChoice::Dense) => {
            let message = "the dense engine needs a bounded board; use another engine, or give it one";
            return Err(Error::new(Kind::Unsupported, message).with_option("board"));
        }
    })
}
