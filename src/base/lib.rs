//! What every other crate stands on, and which knows nothing of Life, verses or cards.
//!
//! - An [`Error`] says what is wrong, where, and what to do. It names no flag, since a C caller has none.
//! - A [`Budget`] is the memory that one handle may use, and [`memory`] allocates without aborting.
//! - [`Progress`] lets the caller watch a long call and cancel it.
//! - A [`Pool`] is one handle's threads, which are joined when it is dropped.
//! - [`Random`] gives the same numbers for a seed in every version.
//! - A [`Schema`] is a kind of JSON file that Parlor saves, with its version.

mod budget;
mod error;
pub mod memory;
mod parallel;
mod progress;
mod random;
mod record;

pub use self::budget::{Budget, Size};
pub use self::error::{Error, Kind, Note, Result};
pub use self::parallel::{Pool, Task, lock, spin_until};
pub use self::progress::Progress;
pub use self::random::{Random, mix};
pub use self::record::{Record, Schema};
