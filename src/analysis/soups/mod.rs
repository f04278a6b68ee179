//! The census of many soups. The `workers` run them on all cores, and a `tally` sums what they leave.
//!
//! A soup has one census, however it was named: that of `census` for a soup. A `worker` first tries each in a batch,
//! which is far sooner and comes to the same.

mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod worker;
mod workers;

use std::sync::Arc;

use parlor_base::{Error, Result};
use parlor_pattern::{Board, Bytemap, Snapshot, Soup, SoupSymmetry, catagolue_soup};

pub use self::tally::Tally;
use crate::object::Objects;
use crate::world::World;

/// A soup that takes this many generations to settle is long-lived.
const LONG_LIFE: u64 = 10_000;
/// Catagolue's name for the symmetry of soups that are handed in.
const STREAM: &str = "stdin";

/// Where the soups of a search come from. Each has a number.
#[derive(Clone)]
pub enum Soups {
    /// The number is the seed of a soup that fills the board, or is 16x16 on the plane.
    Seeds { density: f64 },
    /// The soup's id is the root, followed by the number in decimal.
    Catagolue { root: String, symmetry: SoupSymmetry },
    /// The patterns of a stream, from 1. The root is a digest of them all. A saved tally has only that.
    Stream { root: String, patterns: Arc<Vec<Snapshot>> },
}

impl Soups {
    /// Seeds have none.
    fn root(&self) -> &str {
        match self {
            Self::Seeds { .. } => "",
            Self::Catagolue { root, .. } | Self::Stream { root, .. } => root,
        }
    }

    /// What finds the soup again: its seed, its id with any symmetry, or its place in its stream.
    fn name_of(&self, number: u64) -> String {
        match self {
            Self::Catagolue { root, symmetry } => symmetry.before(format_args!("{root}{number}")),
            _ => format!("{}{number}", self.root()),
        }
    }

    fn cells_of(&self, number: u64, world: &World) -> Result<Snapshot> {
        let bits = match self {
            Self::Seeds { density } if world.board != Board::Plane => {
                let mut trial = world.close_trial(&Snapshot::default())?;
                trial.randomize(number, *density)?;
                return trial.snapshot();
            }
            Self::Seeds { density } => Soup::new(number, *density)?.over(Soup::ON_THE_PLANE)?,
            Self::Catagolue { root, symmetry } => catagolue_soup(&format!("{root}{number}"), *symmetry)?,
            Self::Stream { patterns, .. } => {
                let pattern =
                    usize::try_from(number).ok().and_then(|number| patterns.get(number.checked_sub(1)?));
                let lost = || Error::argument("this tally is of a stream of patterns; give the stream again");
                return pattern.ok_or_else(lost)?.try_clone();
            }
        };
        Ok(match world.rule.states() {
            2 => bits.into(),
            _ => Snapshot { states: Bytemap::from_bitmap(&bits, world.budget())?, ..Snapshot::default() },
        })
    }
}

/// What became of a soup. It depends only on the soup, the rule and the limits.
#[derive(Clone, Debug, PartialEq)]
struct Outcome {
    objects: Objects,
    /// For a long-lived soup that settles, the generation at which it does, as `identify` gives it.
    lifespan: Option<u64>,
}
