//! The census of many soups. `searcher` runs them on all cores, and `tally` sums what they leave.

mod alone;
mod batch;
mod runner;
mod searcher;
mod tally;
#[cfg(test)]
mod tests;

use parlor_base::Result;
use parlor_pattern::{Bitmap, Soup, SoupSymmetry, catagolue_soup};

pub use self::searcher::Searcher;
pub use self::tally::{Soups, Tally, census_soups};
use super::census::Objects;

/// A soup that takes this many generations to settle is long-lived.
const LONG_LIFE: u64 = 10_000;

/// Where the soups of a search come from. Each has a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The number is the seed of a soup that fills the board, or is 16x16 on the plane.
    Seeds { density: f64 },
    /// The soup's id is the root, followed by the number in decimal.
    Catagolue { root: String, symmetry: SoupSymmetry },
}

impl Source {
    fn on_the_plane(&self, number: u64) -> Result<Bitmap> {
        match self {
            Self::Seeds { density } => Soup::new(number, *density)?.over(Soup::ON_THE_PLANE),
            Self::Catagolue { root, symmetry } => catagolue_soup(&format!("{root}{number}"), *symmetry),
        }
    }
}

/// What became of a soup. It depends only on the soup, the rule and the limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub objects: Objects,
    /// For a long-lived soup that settles, the generation at which it does, as `identify` gives it.
    pub lifespan: Option<u64>,
}
