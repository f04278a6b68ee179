//! Conway's Life and its relatives.

pub mod analysis;
mod area;
pub mod band;
pub mod board;
pub mod count;
mod cycle;
pub mod edit;
mod engine;
pub mod format;
mod kernel;
pub mod pattern;
pub mod picture;
pub mod play;
mod record;
pub mod rule;
pub mod soup;
#[cfg(test)]
mod testing;
pub mod universe;
