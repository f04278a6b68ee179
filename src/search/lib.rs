//! Finding patterns.
