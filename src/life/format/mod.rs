//! Pattern files. `docs/formats.md` states the rules that the readers follow.
//!
//! Reading goes `input` (bytes to lines) → `detect` → one format's reader, which fills in a `Draft` →
//! `place` (onto a board). Each format's writer is beside its reader, and writes to an `Output`.

pub mod apgcode;
mod comment;
mod detect;
mod draft;
mod grid;
mod gzip;
mod input;
mod life1;
mod list;
mod macrocell;
mod mcell;
mod names;
mod output;
mod place;
mod rle;
mod scatter;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use self::draft::Draft;
use self::input::Input;
pub use self::names::{Format, ReadAs};
use self::output::Output;
use super::board::Board;
use super::pattern::Pattern;
use super::rule::ParsedRule;
use crate::budget::Budget;
use crate::error::{Note, Result};
use crate::progress::Progress;

/// What the user says, over what the file says.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub board: Option<Board>,
    pub rule: Option<ParsedRule>,
    pub read_as: Option<ReadAs>,
    /// The symbol of a live cell in a grid.
    pub live: Option<char>,
}

pub struct Loaded {
    /// On its final board.
    pub pattern: Pattern,
    pub notes: Vec<Note>,
    /// What to write when no format is named.
    pub default_format: Format,
}

/// Reads a pattern in any format, told by its content alone.
pub fn read(mut source: impl Read, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    read_from(&mut source, options, budget)
}

fn read_from(source: &mut dyn Read, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    let mut input = Input::open(source, budget)?;
    let mut draft = Draft::new(options);
    let outcome = detect::format_of(&mut input, &mut draft).and_then(|(format, title_lines)| match format {
        ReadAs::Rle => rle::read(&mut input, &mut draft, title_lines),
        ReadAs::Macrocell => macrocell::read(&mut input, &mut draft),
        ReadAs::Life1 => life1::read(&mut input, &mut draft),
        ReadAs::MCell => mcell::read(&mut input, &mut draft),
        ReadAs::Apgcode => apgcode::read(&mut input, &mut draft),
        ReadAs::Plaintext => grid::read(&mut input, &mut draft, true),
        ReadAs::Grid => grid::read(&mut input, &mut draft, false),
        ReadAs::List(order) => list::read(&mut input, &mut draft, order),
    });
    let (cells, anchor) = input.finish(outcome)?;
    place::on_board(cells, anchor, draft, budget)
}

/// Writes nothing if the pattern is too large for the format. `budget` is for any copy that it must make.
pub fn write(
    pattern: &Pattern,
    format: Format,
    gzip: bool,
    mut sink: impl Write,
    budget: Budget,
    progress: &mut Progress,
) -> Result<()> {
    let mut output = Output::new(&mut sink, gzip, progress);
    match format {
        Format::Cells | Format::Matrix => grid::write(pattern, format, &mut output, budget),
        Format::Rle => rle::write(pattern, &mut output, budget),
        Format::Life106 => life1::write(pattern, &mut output, budget),
        Format::Macrocell => macrocell::write(pattern, &mut output, budget),
    }?;
    output.finish()
}
