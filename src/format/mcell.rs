//! Mirek's Cellebration files: `#RULE`, `#BOARD` and `#WRAP` lines, and runs on `#L` lines.

use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::rule::{LifeLike, Neighbourhood, Rule};
use parlor_pattern::tree::ByteLeaf;
use parlor_pattern::{Board, Cells, Grid, Pattern, Topology};
use parlor_text::quote;

use super::draft::{Draft, after};
use super::input::{Input, Line};
use super::output::{Output, with_flat};
use super::place::Anchor;
use super::rle::{self, Dialect, Runs};
use super::states::States;
use super::{Format, comment, rule_text};

const SIGNATURE: &str = "#MCell 4.20";

/// MCell's families of rules whose `#RULE` is read. Any other needs a `#GOLLY` line before that.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

#[derive(Default)]
struct Header {
    /// The line and name of a `#GAME` that Parlor does not run. It is refused once its rule is known too.
    foreign: Option<(u64, String)>,
    /// Whether a state above 1 is a dying cell. In the Life family it is a live one, in another colour.
    has_ages: bool,
    /// Whether a `#GOLLY` line has named the rule.
    is_named: bool,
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
            if !header.has_ages && draft.states == States::Two {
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
    draft.b0_signs.is_bounded |= header.wraps.is_some();
    // Like Golly, take the board only from a file that also says whether it wraps.
    if let (Some(grid), Some(wraps), None) = (header.board, header.wraps, draft.board) {
        let topology = if wraps { Topology::Torus } else { Topology::Dead };
        draft.board = Some(Board::Bounded(Grid { topology, ..grid }));
    }
    Ok((runs.finish()?, Anchor::Free(None)))
}

fn foreign(rule: &str, game: &str) -> Error {
    Error::new(
        Kind::Unsupported,
        format!(
            "{rule} is in MCell's family {game}; Parlor runs Life, Generations and Larger than Life, and rules that a #GOLLY line names"
        ),
    )
}

impl Header {
    fn take(&mut self, line: Line, draft: &mut Draft) -> Result<()> {
        let value = |tag| after(line.text, tag).map(<[u8]>::trim_ascii);
        if let Some(game) = value("#GAME") {
            let is_known = GAMES.iter().any(|known| game.eq_ignore_ascii_case(known.as_bytes()));
            self.has_ages = !game.eq_ignore_ascii_case(b"Life");
            self.foreign = (!is_known && draft.options.rule.is_none()).then(|| (line.number, quote(game)));
        } else if let Some(rule) = value("#GOLLY") {
            self.foreign = None;
            self.is_named = true;
            draft.set_rule(line, rule)?;
        } else if let Some(rule) = value("#RULE").filter(|_| !self.is_named) {
            if let Some((_, game)) = &self.foreign {
                return Err(line.locate(rule, foreign(&format!("the rule {}", quote(rule)), game)));
            }
            draft.set_rule(line, rule)?;
        } else if let Some(size) = value("#BOARD").filter(|_| draft.options.chosen_board().is_none()) {
            let board = Board::parse(&String::from_utf8_lossy(size));
            self.board = board.map_err(|error| line.locate(size, error))?.grid();
        } else if let Some(wraps) = value("#WRAP") {
            self.wraps = Some(wraps != b"0");
        } else if line.text.trim_ascii() == SIGNATURE.as_bytes() {
            draft.b0_signs.may_be_old = true;
        } else if matches!(line.text, [b'#', b'D' | b'@', ..]) && !line.text.starts_with(b"#DIV") {
            draft.take_comment(line)?;
        } else if !line.text.starts_with(b"#") {
            draft.set_aside(line);
        }
        Ok(())
    }
}

pub fn write(pattern: &Pattern, output: &mut Output, budget: Budget) -> Result<()> {
    let bounds = rle::checked_bounds(pattern, Format::MCell)?;
    with_flat::<ByteLeaf>(pattern, &bounds, budget, |bytemap, corner| {
        let header = header_of(&pattern.rule, pattern.board)?;
        output.put(format!("{SIGNATURE}\n").as_bytes())?;
        rule_text::write(&pattern.rule, Format::MCell, output)?;
        output.put(header.as_bytes())?;
        comment::write(pattern, comment::DESCRIBED, output)?;
        rle::write_states(
            bytemap,
            corner,
            i64::try_from(&bounds.height).unwrap_or(i64::MAX),
            Dialect::MCell,
            output,
        )
    })
}

/// The rule is in MCell's own words where it has them, and otherwise in Golly's.
fn header_of(rule: &Rule, board: Board) -> Result<String> {
    let is_plain = |rule: &LifeLike| matches!(rule, LifeLike::Totalistic(counts) if counts.neighbourhood == Neighbourhood::Moore);
    let (spelled, size) = (rule.spelled_on(Board::Plane), |grid: Grid, wraps: u8| {
        format!("#BOARD {}x{}\n#WRAP {wraps}\n", grid.width, grid.height)
    });
    let own_rule = match rule {
        Rule::LifeLike(rule) if is_plain(rule) => {
            spelled[1..].split_once("/S").map(|(birth, survival)| (0, format!("{survival}/{birth}")))
        }
        Rule::Generations(generations) if is_plain(&generations.rule) => Some((1, spelled)),
        // Golly takes this family's name to mean that there is a board.
        Rule::LargerThanLife(_) if board != Board::Plane => Some((2, spelled)),
        _ => None,
    };
    let board = match board {
        Board::Plane => String::new(),
        Board::Bounded(grid) if grid.topology == Topology::Torus => size(grid, 1),
        Board::Bounded(grid) if grid.topology == Topology::Dead => size(grid, 0),
        _ => {
            let message = format!("the mcl format cannot hold the {board}; save it as mc or RLE");
            return Err(Error::new(Kind::Unsupported, message).with_setting("format", "rle"));
        }
    };
    Ok(match own_rule {
        Some((game, rule)) => format!("#GAME {}\n#RULE {rule}\n{board}", GAMES[game]),
        None => format!("#GAME Rules table\n#GOLLY {}\n{board}", rule.spelled_on(Board::Plane)),
    })
}
