//! Mirek's Cellebration files: `#RULE`, `#BOARD` and `#WRAP` lines, and runs on `#L` lines.

use super::draft::{Draft, States, after};
use super::input::{Input, Line};
use super::place::Anchor;
use super::rle::{Dialect, Runs};
use crate::error::{Error, Kind, Result};
use crate::life::board::{Board, Grid, Topology};
use crate::life::pattern::Cells;
use crate::text::quote;

/// MCell's families of rules that can be two-state rules on the nearest neighbours.
const GAMES: [&str; 2] = ["Life", "Generations"];

#[derive(Default)]
struct Header {
    /// The line and name of a `#GAME` that Parlor does not run. It is refused once its rule is known too.
    foreign: Option<(u64, String)>,
    /// Whether a state above 1 is a dying cell. In the Life family it is a live one, in another colour.
    has_ages: bool,
    board: Option<Grid>,
    wraps: Option<bool>,
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let (mut header, mut runs) = (Header::default(), Runs::new(Dialect::MCell));
    let mut has_cells = false;
    while !input.skip_space()?.is_empty() {
        if input.skip_space()?.starts_with(b"#L") {
            if let Some((line, game)) = &header.foreign {
                return Err(foreign("the rule", game).at(*line, 1));
            }
            has_cells = true;
            if !header.has_ages
                && draft.states == States::Two
                && draft.rule.as_ref().is_none_or(|rule| rule.states() == 2)
            {
                draft.states = States::Colours;
            }
            input.consume(2);
            if runs.read(input, draft)? == Some(b'!') {
                input.consume(1);
            }
        } else if let Some(line) = input.line()? {
            header.take(line, draft)?;
        }
    }
    if !has_cells {
        return Err(input.locate(Error::input("the MCell file has no #L line of cells; it may be cut off")));
    }
    // Like Golly, take the board only from a file that also says whether it wraps.
    if let (Some(grid), Some(wraps), None) = (header.board, header.wraps, draft.board) {
        let topology = if wraps { Topology::Torus } else { Topology::Dead };
        draft.board = Some(Board::Bounded(Grid { topology, ..grid }));
    }
    Ok((Cells::Flat(runs.finish()?), Anchor::Free(None)))
}

fn foreign(rule: &str, game: &str) -> Error {
    Error::new(
        Kind::Unsupported,
        format!("{rule} is in MCell's family {game}; Parlor runs only its Life family"),
    )
}

impl Header {
    fn take(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        let value = |tag| after(line.text, tag).map(<[u8]>::trim_ascii);
        if let Some(game) = value("#GAME") {
            let is_known = GAMES.iter().any(|known| game.eq_ignore_ascii_case(known.as_bytes()));
            self.has_ages = !game.eq_ignore_ascii_case(b"Life");
            self.foreign = (!is_known && draft.options.rule.is_none()).then(|| (line.number, quote(game)));
        } else if let Some(rule) = value("#RULE").or(value("#GOLLY")) {
            if let Some((_, game)) = &self.foreign {
                return Err(line.locate(rule, foreign(&format!("the rule {}", quote(rule)), game)));
            }
            draft.set_rule(line, rule)?;
        } else if let Some(size) = value("#BOARD").filter(|_| draft.chosen_board().is_none()) {
            let board = Board::parse(&String::from_utf8_lossy(size));
            self.board = board.map_err(|error| line.locate(size, error))?.grid();
        } else if let Some(wraps) = value("#WRAP") {
            self.wraps = Some(wraps != b"0");
        } else if line.text.starts_with(b"#D") && !line.text.starts_with(b"#DIV") {
            draft.describe_tagged(line);
        } else if !line.text.starts_with(b"#") {
            draft.set_aside(line);
        }
        Ok(())
    }
}
