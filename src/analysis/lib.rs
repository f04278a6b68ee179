//! What a pattern does, and what it leaves. `docs/analysis.md` says what can be proved, and what is only inferred.
//!
//! Start at `subject`, which has [`identify`] and [`census`]. Each runs private copies of a pattern in its `world`.
//!
//! - `fate` runs it until it settles, repeats or keeps to a law of growth.
//! - `identity` reads that fate: its kind, period and lifespan, its `dynamics`, and what it `emits`.
//! - `object` cuts what is periodic into objects and gives them their codes, and `names` knows the famous ones.
//! - [`lexicon`] opens those by name, and all else that the Life Lexicon illustrates.
//! - `census` counts objects, even those of a pattern that never settles.
//! - `soups` sums the census of many soups in a [`Tally`], on all cores.
//! - A [`Report`] holds any of these answers as typed data. Its text, JSON and facts are views of that.
//!
//! Until a report is made, generations count from the pattern that was handed in, whatever its own generation is.

mod census;
mod dynamics;
mod emits;
mod fate;
mod identity;
pub mod lexicon;
mod names;
mod object;
mod populations;
mod report;
mod soups;
mod subject;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod world;

pub use self::fate::Request;
pub use self::populations::write_populations;
pub use self::report::{Behaviour, Emission, Key, Occurrence, Report, Value, info, info_of};
pub use self::soups::{Soups, Tally};
pub use self::subject::{census, identify};
