//! What a player needs beside a universe: its past, a window on it, and objects to put in it.

pub mod change;
mod checkpoints;
mod graph;
pub mod history;
pub mod remains;
pub mod stamp;
#[cfg(test)]
mod tests;
mod timeline;
pub mod view;
mod watch;
