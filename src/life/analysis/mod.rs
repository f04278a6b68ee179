//! What a pattern does, and what it leaves. `docs/analysis.md` gives the method and what it can prove.
//!
//! Generations here count from the pattern that was handed in, whatever its own generation is.

mod ash;
mod census;
mod code;
mod cycle;
mod examine;
mod growth;
mod hints;
mod identity;
mod leaps;
mod lineage;
mod names;
mod objects;
mod populations;
mod report;
mod run;
mod soups;
mod source;
mod survey;
#[cfg(test)]
mod tests;
mod unroll;

pub use self::census::census;
pub use self::identity::identify;
pub use self::populations::write_populations;
pub use self::report::Report;
pub use self::soups::{Soups, census_soups};
