//! The census of many soups. `searcher` runs them on all cores, and `tally` sums what they leave.

mod searcher;
mod soup;
mod tally;
#[cfg(test)]
mod tests;

pub use self::searcher::Searcher;
pub use self::tally::{Soups, Tally, census_soups};
use super::object::code::Label;
use crate::life::soup::SoupSymmetry;

/// Where the soups of a search come from. Each has a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The number is the seed of a soup that fills the board, or is 16x16 on the plane.
    Seeds { density: f64 },
    /// The soup's id is the root, followed by the number in decimal.
    Catagolue { root: String, symmetry: SoupSymmetry },
}

/// What became of a soup. It depends only on the soup, the rule and the limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Each object with its count, in the order of their codes.
    pub objects: Vec<(Label, u64)>,
    /// The generation from which the soup is settled, if it is known.
    pub lifespan: Option<u64>,
}
