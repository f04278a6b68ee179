//! What a player needs beside a universe: its past, a window on it, and objects to put in it.

mod change;
mod checkpoints;
mod graph;
mod history;
mod picture;
pub mod remains;
pub mod stamp;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
mod watch;

pub use self::change::Change;
pub use self::history::History;
pub use self::picture::{Style, write_gif, write_png};
pub use self::view::View;
