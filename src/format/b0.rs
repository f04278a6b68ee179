//! Under a rule with B0, Golly's files hold inverted cells, so that empty space stays empty. Parlor's hold the
//! true ones, unless it is told otherwise.

use num_bigint::BigUint;
use parlor_base::{Budget, Error, Note, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Board, Cells, Pattern};
use parlor_text::quote;

/// Whether files are read, and written, Golly's way.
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

/// Always, if space stays alive once it is born. Otherwise at the odd generations, when it is alive.
pub fn golly_inverts(rule: &Rule, board: Board, generation: &BigUint) -> bool {
    let rule = rule.life_like().filter(|rule| rule.has_b0() && board.grid().is_some());
    rule.is_some_and(|rule| rule.next(0x1ff) || generation.bit(0))
}

/// Takes the cells of a file that Golly could have saved.
pub fn read(pattern: &mut Pattern, choice: Option<B0Cells>, budget: Budget) -> Result<Option<Note>> {
    match choice {
        _ if !golly_inverts(&pattern.rule, pattern.board, &pattern.generation) => {}
        Some(choice) if choice.reads_inverted => invert(pattern, budget)?,
        Some(_) => {}
        None => {
            let text = "took the cells as they stand, where Golly inverts them under this rule with B0; \
                        read and write its way";
            return Ok(Some(Note::new(0, text).with_setting("b0", "golly")));
        }
    }
    Ok(None)
}

/// Turns over every cell of a bounded board.
pub fn invert(pattern: &mut Pattern, budget: Budget) -> Result<()> {
    let Some(area) = pattern.board.grid().map(|grid| grid.area()) else { return Ok(()) };
    let cells = std::mem::take(&mut pattern.cells).into_bitmap(budget)?;
    let row_bytes = area.width as u128 / 8 + 40;
    budget.less(cells.bytes()).check(row_bytes * area.height as u128, "the inverted board")?;
    let (mut inverted, mut live) = (Bitmap::default(), cells.cells().peekable());
    for y in area.y..area.bottom() {
        for x in (area.x..area.right()).step_by(64) {
            let mut word = u64::MAX >> (64 - (area.right() - x).min(64));
            while let Some((at, _)) = live.next_if(|&(at, row)| row == y && at < x + 64) {
                word &= !(1 << (at - x));
            }
            inverted.push_word(x, y, word)?;
        }
    }
    pattern.cells = Cells::Flat(inverted);
    Ok(())
}
