//! Under a rule with B0, Golly's files hold inverted cells, so that empty space stays empty. So do Parlor's, and a
//! comment says so. Parlor 1.0 and 1.1 wrote the true cells and no comment, so a file that they could have written
//! is not read until the user says which it holds.

use parlor_base::{Budget, Error, Note, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Board, Cells, Pattern, Share};
use parlor_text::quote;

use super::draft::Draft;

const GOLLYS_MARK: &str = "B0 cells: Golly's";
const TRUE_MARK: &str = "B0 cells: true";

/// Whether files are written Golly's way, and read so where they do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct B0Cells {
    pub reads_inverted: bool,
    pub writes_inverted: bool,
}

impl B0Cells {
    pub fn parse(name: &str) -> Result<Self> {
        let (reads_inverted, writes_inverted) = match name.to_ascii_lowercase().as_str() {
            "true" => (false, false),
            "golly" => (true, true),
            "from-golly" => (true, false),
            "to-golly" => (false, true),
            _ => {
                let advice = "use true, golly, from-golly or to-golly";
                return Err(Error::argument(format!("{} is not a way to save cells; {advice}", quote(name))));
            }
        };
        Ok(Self { reads_inverted, writes_inverted })
    }
}

/// Whether Golly's cells are not the ones that Parlor runs. On an endless board they always are.
pub fn golly_inverts(rule: &Rule, board: Board, is_odd: bool) -> bool {
    board.grid().is_some() && rule.is_inverted_at(is_odd)
}

/// Whether a comment says that the cells are Golly's, or that they are true, if it says either.
pub fn says_inverted(comment: &str) -> Option<bool> {
    [GOLLYS_MARK, TRUE_MARK].contains(&comment).then(|| comment == GOLLYS_MARK)
}

/// The comment that says what the cells are, if the file needs one that `make_gollys` has not given it.
pub fn missing_mark(pattern: &Pattern) -> Option<&'static str> {
    let is_marked = pattern.description.comments.first().is_some_and(|first| first == GOLLYS_MARK);
    (golly_inverts(&pattern.rule, pattern.board, true) && !is_marked).then_some(TRUE_MARK)
}

/// Gives `pattern` the cells that Golly would hold at an odd or an even generation, and the comment that says so.
pub fn make_gollys(pattern: &mut Pattern, is_odd: bool, budget: Budget) -> Result<()> {
    if golly_inverts(&pattern.rule, pattern.board, is_odd) {
        pattern.cells = inverted(&pattern.cells, pattern.board, None, budget)?;
    }
    if missing_mark(pattern).is_some() {
        pattern.description.comments.insert(0, GOLLYS_MARK.into());
    }
    Ok(())
}

/// What a file shows of who wrote its cells, and how.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    /// What `says_inverted` made of its comments.
    pub is_inverted: Option<bool>,
    /// Whether it opens as the files of Parlor 1.0 and 1.1 do.
    pub may_be_old: bool,
    /// Whether it names a board with edges, even if the options replace that.
    pub is_bounded: bool,
}

/// The true cells of a file that Golly could have saved, which are on `board` by now.
pub fn true_cells(cells: Cells, board: Board, draft: &mut Draft) -> Result<Cells> {
    let inverts = |rule| golly_inverts(rule, board, draft.generation.bit(0));
    let will_invert = inverts(draft.chosen_rule());
    let was_inverting = draft.rule.as_ref().map_or(will_invert, inverts);
    let Signs { is_inverted, may_be_old, is_bounded } = draft.b0_signs;
    if !(will_invert || was_inverting && is_bounded) {
        return Ok(cells);
    }
    let told = draft.options.b0.map(|told| told.reads_inverted);
    let is_inverted = match is_inverted.filter(|_| was_inverting).or(told) {
        Some(is_inverted) => is_inverted,
        None if !was_inverting => {
            let text = "took the cells as they stand, since the file's own rule does not invert them; \
                        to invert them as Golly would under this rule with B0, read its way";
            draft.note(Note::new(0, text).with_setting("b0", "golly"));
            false
        }
        None if may_be_old && is_bounded => {
            let message = "under this rule with B0, Golly saves inverted cells and Parlor 1.0 and 1.1 saved the true \
                           ones, and the file does not say which it holds; choose true or golly";
            return Err(Error::input(message).with_option("b0"));
        }
        None => true,
    };
    if is_inverted { inverted(&cells, board, draft.options.band, draft.budget) } else { Ok(cells) }
}

/// With every cell of a bounded board turned over, or of one `band` of it.
fn inverted(cells: &Cells, board: Board, band: Option<Share>, budget: Budget) -> Result<Cells> {
    let grid = board.grid().expect("only a bounded board is inverted");
    let area = grid.area();
    let rows = band.map_or(0..grid.height, |band| band.rows(grid.height));
    let row_bytes = area.width as u128 / 8 + 40;
    budget.less(cells.bytes()).check(row_bytes * (rows.end - rows.start) as u128, "the inverted board")?;
    let copy;
    let cells = match cells {
        Cells::Flat(bitmap) => bitmap,
        other => {
            copy = other.try_clone()?.into_bitmap(budget)?;
            &copy
        }
    };
    let mut inverted = Bitmap::default();
    let mut live = cells.cells().skip_while(|&(_, y)| y < area.y + rows.start).peekable();
    for y in area.y + rows.start..area.y + rows.end {
        for x in (area.x..area.right()).step_by(64) {
            let mut word = u64::MAX >> (64 - (area.right() - x).min(64));
            while let Some((at, _)) = live.next_if(|&(at, row)| row == y && at < x + 64) {
                word &= !(1 << (at - x));
            }
            inverted.push_word(x, y, word)?;
        }
    }
    Ok(Cells::Flat(inverted))
}
