//! What the unit tests of Life share.

use super::format::{self, ReadOptions};
use super::universe::{Settings, Universe};

/// From the text of a pattern file.
pub fn universe_of(text: &str) -> Universe {
    let settings = Settings::default();
    let loaded = format::read(text.as_bytes(), &ReadOptions::default(), settings.budget).unwrap();
    Universe::new(loaded.pattern, settings).unwrap()
}
