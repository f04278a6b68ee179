//! The engines, behind one interface. They all give the same cells in the same places.

mod auto;
mod b0;
mod byte_tiles;
mod cycles;
mod dense;
mod hashlife;
#[cfg(test)]
pub mod naive;
mod run;
mod streamlife;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::OnceLock;

use num_bigint::BigUint;

use self::auto::{Auto, Tiled};
use self::byte_tiles::ByteTiles;
pub use self::dense::Dense;
use self::hashlife::{BaseCase, HashLife};
pub use self::run::Run;
use self::streamlife::StreamLife;
use self::tiles::Tiles;
use super::board::Board;
use super::kernel::{ByteKernel, Kernel, Simd};
use super::pattern::{Bounds, Canvas, Cells, Form};
use super::rule::Rule;
use super::soup::Soup;
use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::text::quote;

/// A bounded board or a tube has one engine, refuses only `StreamLife`, and skips cycles only under `Auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    Auto,
    Dense,
    Tiles,
    HashLife,
    StreamLife,
}

impl EngineChoice {
    pub fn parse(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "dense" => Ok(Self::Dense),
            "tiles" => Ok(Self::Tiles),
            "hashlife" => Ok(Self::HashLife),
            "streamlife" => Ok(Self::StreamLife),
            _ => Err(Error::argument(format!(
                "{} is no engine; use auto, dense, tiles, hashlife or streamlife",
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
    fn get(&self, x: i64, y: i64) -> u8;
    /// The rule must have the state.
    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()>;
    fn cells(&self) -> Result<Cells>;
    fn replace(&mut self, cells: Cells) -> Result<()>;
    fn draw(&self, canvas: &mut Canvas) -> Result<()>;

    fn randomize(&mut self, soup: Soup) -> Result<()> {
        self.replace(Cells::Flat(soup.over(Soup::ON_THE_PLANE)?))
    }
}

/// Life-like rules have a bit to a cell wherever they can, and all others a byte.
pub fn new(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<Box<dyn Engine>> {
    if settings.engine == EngineChoice::StreamLife {
        return Ok(Box::new(streamlife(cells, rule, board, settings)?));
    }
    let (kernel, has_b0) = match (rule.life_like(), board) {
        (Some(rule), Board::Bounded(grid)) => return Ok(Box::new(Dense::new(cells, rule, grid, settings)?)),
        (Some(rule), Board::Plane) if !rule.has_b0() => {
            return on_the_plane::<Tiles>(cells, Kernel::new(rule, settings.simd), settings);
        }
        (Some(rule), _) if rule.has_b0() => match b0::emulated(rule) {
            [even, odd] if even == odd => return new(cells, &Rule::LifeLike(even), board, settings),
            rules => (ByteKernel::alternating(rules, settings.simd), false),
        },
        (_, Board::Plane | Board::Tube(_)) if rule.has_b0() => {
            let message = format!(
                "the rule {} brings empty space to life, and would fill an endless board; give it a bounded one",
                quote(rule.to_string())
            );
            return Err(Error::new(Kind::Unsupported, message).with_setting("board", "80x25"));
        }
        _ => (ByteKernel::new(rule, settings.simd), rule.has_b0()),
    };
    match (board, settings.engine) {
        (Board::Plane, choice) if kernel.can_hash() || choice == EngineChoice::Dense => {
            on_the_plane::<ByteTiles>(cells, kernel, settings)
        }
        (Board::Plane, EngineChoice::HashLife) => {
            let message =
                format!("HashLife cannot run the rule {}; choose another engine", quote(rule.to_string()));
            Err(Error::new(Kind::Unsupported, message).with_setting("engine", "auto"))
        }
        _ => Ok(Box::new(ByteTiles::on(
            board,
            &cells.into_bytemap(settings.budget)?,
            kernel,
            has_b0,
            settings,
        )?)),
    }
}

fn streamlife(cells: Cells, rule: &Rule, board: Board, settings: Settings) -> Result<StreamLife> {
    let refusal = match (rule.life_like(), board) {
        (Some(rule), Board::Plane) if !rule.has_b0() => {
            let (kernel, budget) = (Kernel::new(rule, settings.simd), settings.budget);
            return Ok(StreamLife::new(Form::tree_of(cells, budget)?, kernel, budget));
        }
        (_, Board::Plane) => {
            format!("runs only Life-like rules without B0, and not {}", quote(rule.to_string()))
        }
        _ => "runs only on the plane, and this board has edges".into(),
    };
    let message = format!("StreamLife {refusal}; choose another engine");
    Err(Error::new(Kind::Unsupported, message).with_setting("engine", "auto"))
}

fn on_the_plane<T: Tiled + 'static>(
    cells: Cells,
    kernel: T::Kernel,
    settings: Settings,
) -> Result<Box<dyn Engine>> {
    let budget = settings.budget;
    Ok(match settings.engine {
        EngineChoice::Auto | EngineChoice::StreamLife => Box::new(Auto::<T>::new(cells, kernel, settings)?),
        EngineChoice::HashLife => Box::new(HashLife::new(Form::tree_of(cells, budget)?, kernel, budget)),
        EngineChoice::Tiles => match <T::Kernel as BaseCase>::Leaf::flat_of(cells, budget) {
            Err(error) if error.kind == Kind::Overflow => return Err(tiles::out_of_reach()),
            flat => Box::new(T::new(&flat?, kernel, settings)?),
        },
        EngineChoice::Dense => {
            let message = "the dense engine needs a bounded board; use another engine, or give it one";
            return Err(Error::new(Kind::Unsupported, message).with_option("board"));
        }
    })
}
