//! The engines, behind one interface. They all give the same cells in the same places.

mod naive;

use num_bigint::BigUint;

use super::board::Board;
use super::pattern::{Bitmap, Bounds, Canvas, Cells};
use super::rule::Rule;
use super::soup::{PLANE_SIDE, Soup};
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::progress::Progress;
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
}

impl Settings {
    /// `threads`, with the default resolved.
    pub fn thread_limit(&self) -> usize {
        const MOST: usize = 256;
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST)),
            threads => threads.min(MOST),
        }
    }
}

/// Holds a universe's cells. Whatever fails leaves them whole.
pub trait Engine: Send + Sync {
    /// Advances by `left` generations, and takes from `left` those that are done, on failure too.
    fn step(&mut self, left: &mut BigUint, progress: &mut Progress) -> Result<()>;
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

pub fn new(cells: Cells, rule: Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    Ok(Box::new(naive::Naive::new(&cells.into_bitmap(settings.budget)?, rule, board)))
}
