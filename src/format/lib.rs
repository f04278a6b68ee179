//! Pattern files: a reader for each format, and beside it a writer. `docs/formats.md` states the rules that the
//! readers follow.
//!
//! [`read`] goes `input` (bytes to lines, through `gzip` or `zip`) → `detect` → one format's reader, which fills in a
//! `Draft` → `place` (onto a board). A reader says in a note whatever it guesses or sets aside, and refuses what it
//! cannot tell.
//!
//! [`Saving`] gives a format the cells that it holds, says what would be lost, and calls its writer on an `Output`.
//! Unless a format is named, [`Format::suited`] picks one that reads back as the same run.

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
mod rule_text;
mod save;
mod scatter;
mod sieve;
mod states;
#[cfg(test)]
mod tests;
mod values;
mod viewer;
mod zip;

use std::io::Read;
use std::sync::Arc;

use parlor_base::{Budget, Error, Note, Result};
use parlor_pattern::rule::{ParsedRule, Rule};
use parlor_pattern::{Area, Bitmap, Board, Cells, Pattern, Share};
use parlor_text::quote;

pub use self::b0::B0Cells;
pub use self::comment::comment_lines;
use self::draft::Draft;
use self::input::Input;
pub use self::names::{Format, ReadAs};
pub use self::save::{Saving, stream_rle, write};
use self::zip::Zip;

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
    /// The pattern to take from a zip file.
    pub member: Option<String>,
    pub rule_finder: Option<Arc<RuleFinder>>,
    /// The only rows of a bounded board that are wanted. Cells in the others may be left out.
    pub band: Option<Share>,
}

/// Gives the bytes of NAME.rule, NAME.table or NAME.tree for a NAME, if there is such a file.
pub type RuleFinder = dyn Fn(&str) -> Result<Option<Vec<u8>>> + Send + Sync;

impl ReadOptions {
    /// The board that the user asks for.
    pub fn chosen_board(&self) -> Option<Board> {
        self.board.or(self.rule.as_ref().and_then(|rule| rule.board))
    }

    /// A rule that the user names. Any file for it is read within `budget`.
    pub fn parse_rule(&self, text: &str, budget: Budget) -> Result<ParsedRule> {
        let parsed = Rule::parse_named(text, false, &mut |name| self.find_rule(name, budget));
        parsed.inspect(|parsed| rule_text::allow_memory(&parsed.rule, budget))
    }

    fn find_rule(&self, name: &str, budget: Budget) -> Result<Option<Vec<u8>>> {
        let file = self.rule_finder.as_ref().map_or(Ok(None), |find| find(name))?;
        rule_text::check_size(file.as_ref().map_or(0, Vec::len) as u64, budget).map(|()| file)
    }
}

pub struct Loaded {
    /// On its final board.
    pub pattern: Pattern,
    pub notes: Vec<Note>,
    /// `Cells` for a bare grid or list on a bounded board, `Plaintext` for that, and otherwise `Rle`.
    /// `Format::suited` says what follows from it.
    pub default_format: Format,
    /// The rectangle that the file declares, dead margins and all, where the pattern has been put.
    pub frame: Option<Area>,
}

/// Reads a pattern in any format, told by its content alone.
pub fn read(mut source: impl Read, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    read_from(&mut source, options, budget)
}

/// An object's cells, placed as a file's would be.
pub fn named(name: &str, cells: Bitmap, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    let mut draft = Draft::new(options, budget);
    draft.description.name = Some(name.into());
    place::on_board(Cells::Flat(cells), place::Anchor::Free(None), None, draft)
}

fn read_from(source: &mut dyn Read, options: &ReadOptions, budget: Budget) -> Result<Loaded> {
    let (head, source) = input::peeked(Box::new(source), 4)?;
    if !zip::is_zip(&head) {
        let mut draft = Draft::new(options, budget);
        if let Some(name) = &options.member {
            draft.note(Note::new(0, format!("this is no zip file, so {} was not looked for", quote(name))));
        }
        return read_file(source, draft);
    }
    let zip = Zip::read(source, budget)?;
    let member = zip.pattern(options.member.as_deref())?;
    let mut draft = Draft::new(options, budget.less(zip.bytes()));
    draft.zip = Some(&zip);
    read_file(Box::new(zip.open(&member)?), draft).map_err(|mut error: Error| {
        // Its line is one of the member's.
        if error.line > 0 {
            error.note.message.insert_str(0, &format!("in {}: ", quote(member.path())));
        }
        error
    })
}

fn read_file(source: Box<dyn Read + '_>, mut draft: Draft) -> Result<Loaded> {
    let may_be_binary = draft.options.read_as.is_none_or(|format| format == ReadAs::Netpbm);
    let mut input = Input::open(source, may_be_binary, draft.budget, draft.zip.map(Zip::bytes))?;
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
    let (cells, anchor) = viewer::run(cells, anchor, format == ReadAs::Rle, &mut draft)?;
    let mut loaded = place::on_board(cells, anchor, Some(format), draft)?;
    loaded.notes.extend(trailer);
    Ok(loaded)
}
