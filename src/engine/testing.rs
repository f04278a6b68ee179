//! What this crate's unit tests share.

use crate::{Settings, Universe};

pub fn universe_of(text: &str) -> Universe {
    Universe::new(parlor_reference::pattern_of(text), Settings::default()).unwrap()
}
