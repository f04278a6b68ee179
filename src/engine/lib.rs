//! Running patterns. Start at [`Universe`]: a pattern with its rule, board and generation, which can be stepped,
//! edited and drawn.
//!
//! Its cells are in an [`Engine`], which `choice` picks for the rule and the board. All give the same cells in the
//! same places, so no [`Settings`] change a result. A [`Run`] is one call to step.
//!
//! - `dense` has a bounded board as one bitmap.
//! - `tiles` computes only the parts of the plane that change, which suits chaos.
//! - `hashlife` remembers the future of each distinct square, which suits structure and long runs.
//! - `streamlife` is a variant of that, for streams of ships that pass each other.
//! - `auto` runs those three in timed turns, and keeps to the fastest.
//! - A [`Batch`] stands apart: it runs many small soups at once, until each has settled.
//!
//! Rules with more states or a longer range run on `planes` of bits, or else on `byte_tiles`. The rule itself is a
//! kernel, from `parlor_kernel`.

mod auto;
mod batch;
mod byte_tiles;
mod choice;
mod cycles;
mod dense;
mod edit;
mod hashlife;
mod planes;
mod run;
mod settings;
mod streamlife;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tile_grid;
mod tiles;
mod universe;

use num_bigint::BigUint;
use parlor_base::Result;
use parlor_pattern::{Bounds, Canvas, Cells, Soup};

pub use self::batch::{Batch, BatchLimits};
pub use self::dense::Dense;
pub use self::edit::{Match, Paste, Sought, wrapped};
pub use self::run::Run;
pub use self::settings::{EngineChoice, Settings};
pub use self::universe::Universe;

/// An engine that fills its budget leaves no room for a copy of its cells, so a copy may borrow this much of what the
/// process takes besides.
const BORROWED_MEMORY: usize = 8 << 20;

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
