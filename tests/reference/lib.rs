//! What the crates' unit tests share: a stepper to hold the engines to, and patterns from text.

mod naive;

use parlor_base::Budget;
use parlor_format::ReadOptions;
use parlor_pattern::Pattern;

pub use self::naive::Naive;

/// From the text of a pattern file.
pub fn pattern_of(text: &str) -> Pattern {
    parlor_format::read(text.as_bytes(), &ReadOptions::default(), Budget::default()).unwrap().pattern
}
