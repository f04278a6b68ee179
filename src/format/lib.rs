//! Pattern files. `docs/formats.md` states the rules that the readers follow.
//!
//! Reading goes `input` (bytes to lines) → `detect` → one format's reader, which fills in a `Draft` →
//! `place` (onto a board). Each format's writer is beside its reader, and writes to an `Output`.

pub mod apgcode;
mod b0;
mod comment;
mod dblife;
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
mod netpbm;
mod output;
mod place;
mod rle;
mod scatter;
mod sieve;
mod states;
#[cfg(test)]
mod tests;
mod values;

use std::io::{Read, Write};
use std::sync::Arc;

use num_bigint::BigUint;
use parlor_base::{Budget, Note, Progress, Result};
use parlor_pattern::rule::{ParsedRule, Rule};
use parlor_pattern::{Area, Bitmap, Board, Bounds, Cells, Pattern, Share};

pub use self::b0::B0Cells;
use self::draft::Draft;
use self::input::Input;
pub use self::names::{Format, ReadAs};
use self::output::Output;

/// What the user says, over what the file says.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub board: Option<Board>,
    pub rule: Option<ParsedRule>,
    pub read_as: Option<ReadAs>,
    /// The symbol of a live cell in a grid.
    pub live: Option<char>,
    /// The number of a list's first row and column.
    pub count_from: Option<i64>,
    pub b0: Option<B0Cells>,
    pub rule_finder: Option<Arc<RuleFinder>>,
    /// The only rows of a bounded board that are wanted. Cells in the others may be left out.
    pub band: Option<Share>,
}

/// Gives the bytes of NAME.rule for a NAME, if there is such a file.
pub type RuleFinder = dyn Fn(&str) -> Result<Option<Vec<u8>>> + Send + Sync;

impl ReadOptions {
    /// The board that the user asks for.
    pub fn chosen_board(&self) -> Option<Board> {
        self.board.or(self.rule.as_ref().and_then(|rule| rule.board))
    }

    pub fn parse_rule(&self, text: &str) -> Result<ParsedRule> {
        Rule::parse_with(text, &mut |name| self.rule_finder.as_ref().map_or(Ok(None), |find| find(name)))
    }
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

/// An object's cells, placed as a file's would be.
pub fn named(name: &str, cells: Bitmap, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    let mut draft = Draft::new(options);
    draft.description.name = Some(name.into());
    place::on_board(Cells::Flat(cells), place::Anchor::Free(None), draft, budget)
}

fn read_from(source: &mut dyn Read, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    let mut input =
        Input::open(source, options.read_as.is_none_or(|format| format == ReadAs::Netpbm), budget)?;
    let mut draft = Draft::new(options);
    let outcome = detect::format_of(&mut input, &mut draft).and_then(|(format, title_lines)| {
        let (input, draft) = (&mut input, &mut draft);
        let cells = match format {
            ReadAs::Rle => rle::read(input, draft, title_lines),
            ReadAs::Macrocell => macrocell::read(input, draft),
            ReadAs::Life1 => life1::read(input, draft),
            ReadAs::MCell => mcell::read(input, draft),
            ReadAs::Dblife => dblife::read(input, draft),
            ReadAs::Apgcode => apgcode::read(input, draft),
            ReadAs::Netpbm => netpbm::read(input, draft),
            ReadAs::Plaintext => grid::read(input, draft, true),
            ReadAs::Grid | ReadAs::WideGrid => grid::read(input, draft, false),
            ReadAs::List(order) => list::read(input, draft, order),
        };
        Ok((format, cells?))
    });
    let ((format, (cells, anchor)), trailer) = input.finish(outcome)?;
    let holds_rule = draft.rule.is_some() || matches!(format, ReadAs::Rle | ReadAs::Macrocell);
    let mut loaded = place::on_board(cells, anchor, draft, budget)?;
    if holds_rule {
        loaded.notes.extend(b0::read(&mut loaded.pattern, options.b0, budget)?);
    }
    loaded.notes.extend(trailer);
    Ok(loaded)
}

/// Gives `pattern` the cells that its file is to hold.
pub fn prepare(pattern: &mut Pattern, format: Format, b0: Option<B0Cells>, budget: Budget) -> Result<()> {
    let is_asked = format.holds_rule() && b0.is_some_and(|b0| b0.writes_inverted);
    let inverts = is_asked && b0::golly_inverts(&pattern.rule, pattern.board, &pattern.generation);
    if inverts { b0::invert(pattern, budget) } else { Ok(()) }
}

/// What Golly would make of a file in `format`, if that is another pattern.
pub fn golly_loss(
    format: Format,
    (rule, board, generation): (&Rule, Board, &BigUint),
    bounds: Option<&Bounds>,
    b0: Option<B0Cells>,
) -> Option<&'static str> {
    let is_far = |Bounds { x, y, width, height }: &Bounds| {
        [x, y, width, height, &(x + width - 1), &(y + height - 1)]
            .into_iter()
            .any(|at| i32::try_from(at).is_err())
    };
    if matches!(format, Format::Rle | Format::Life106 | Format::MCell) && bounds.is_some_and(is_far) {
        return Some(
            "the cells lie beyond 32 bits, where Golly wraps them in this format; for Golly, save as .mc",
        );
    }
    (format.holds_rule() && b0.is_none() && b0::golly_inverts(rule, board, generation)).then_some(
        "these are the true cells, and Golly will invert them under this rule with B0; \
         for Golly, set the b0 option to to-golly",
    )
}

/// Writes nothing if the file could not be read back. `budget` is for any copy that it must make.
pub fn write(
    pattern: &Pattern,
    format: Format,
    gzip: bool,
    mut sink: impl Write,
    budget: Budget,
    progress: &mut Progress,
) -> Result<()> {
    format.check_holds(&pattern.rule)?;
    if format.holds_rule() {
        draft::check_generation(&pattern.generation)?;
    }
    let mut output = Output::new(&mut sink, gzip, pattern.cells.bytes(), progress)?;
    match format {
        Format::Cells | Format::Matrix => grid::write(pattern, format, &mut output, budget),
        Format::Rle => rle::write(pattern, &mut output, budget),
        Format::Life106 => life1::write(pattern, &mut output, budget),
        Format::MCell => mcell::write(pattern, &mut output, budget),
        Format::Macrocell => macrocell::write(pattern, &mut output, budget),
    }?;
    output.finish()
}

/// Writes RLE of cells that are never all held. They lie in `bounds`, and `words` gives them in reading order as
/// (x, y, word). `pattern` gives all else.
pub fn stream_rle(
    pattern: &Pattern,
    bounds: Area,
    words: impl Iterator<Item = Result<(i64, i64, u64)>>,
    gzip: bool,
    mut sink: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let mut output = Output::new(&mut sink, gzip, 0, progress)?;
    rle::write_bits(pattern, &bounds.into(), (bounds.x, bounds.y), words, &mut output)?;
    output.finish()
}
