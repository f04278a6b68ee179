//! What a pattern does, and what it leaves. `docs/analysis.md` gives the method and what it can prove.
//!
//! `soups` sums the `census` of many soups, which counts the objects of a pattern that `identify` has seen
//! settle. Generations here count from the pattern that was handed in, whatever its own generation is.

mod census;
mod identify;
mod info;
pub mod names;
mod object;
mod populations;
mod report;
mod run;
mod soups;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use self::census::census;
pub use self::identify::{Request, identify};
pub use self::info::{info, info_of};
pub use self::populations::write_populations;
pub use self::report::{Occurrence, Report};
pub use self::soups::{Soups, Source, Tally, census_soups};
