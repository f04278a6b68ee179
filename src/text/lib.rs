//! Text as users save and type it, and as it is shown back to them. Boards, rosters and hands of cards all
//! come in this way.
//!
//! - [`utf8_reader`] turns a file's bytes into UTF-8, and refuses what is no text.
//! - [`table`] cuts that text into rows of values, whether it is CSV, Markdown, JSON or words between spaces.
//! - [`persian`] knows the digits, separators and invisible marks that come with Persian and Arabic writing.
//! - [`quote`] and [`one_line`] make users' text harmless in a message, and [`listing`] writes rows of it in
//!   aligned columns or as CSV.

mod decode;
mod escape;
pub mod listing;
pub mod persian;
mod place;
pub mod table;

pub use self::decode::{utf8_bytes, utf8_reader};
pub use self::escape::{one_line, quote, spelled_out};
pub use self::place::{place_after, place_past};
