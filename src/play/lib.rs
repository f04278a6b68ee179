//! What a player needs beside a universe: its past, a cursor to edit it with, a window on it, and pictures of it.
//!
//! - A [`History`] is a run as a record: a start and the [`Change`]s made on the way. It reaches any generation from the
//!   nearest checkpoint, undoes and redoes, watches for a cycle, and knows which edits are [`Unsaved`].
//! - An [`Editor`] is a cursor with a selection or a stamp. It turns what the user does into changes to a history.
//! - A [`View`] pans, zooms and fits, at coordinates of any size, and fills pixels for whoever draws them.
//! - [`write_png`] and [`write_gif`] draw a universe in a [`Style`].
//!
//! None of them owns the universe that is being played. `History::begin` makes it, and each call takes it. Start with
//! `history.rs`, and then `timeline.rs`.

mod alone;
mod change;
mod checkpoints;
mod editor;
mod graph;
mod history;
mod picture;
mod remains;
pub mod stock;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;
mod view;
mod watch;

pub use self::change::Change;
pub use self::editor::{Editor, Mark};
pub use self::history::{History, Unsaved};
pub use self::picture::{Style, write_gif, write_png};
pub use self::remains::bounds_without_ships;
pub use self::view::View;
