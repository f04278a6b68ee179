//! How a grid's lines become a board's rows.

use super::alphabet::Alphabet;
use super::extent::{Role, role};
use super::row::{Row, characters, usual_length};
use crate::life::board::Grid;
use crate::life::format::draft::Draft;

/// A lone row of more cells than this is a whole board with its line breaks left out.
const MAX_LONE_ROW: i64 = 1000;

/// A matrix is full if more than this share of its rows are equally long.
const FULL: f64 = 0.75;

pub struct Layout {
    /// Whether an empty line is a row of dead cells.
    pub has_empty_rows: bool,
    /// The board's width, if the cells fill it in order whatever lines they are on.
    pub wrap: Option<i64>,
}

/// The lines of a grid that have cells.
struct Shape {
    height: i64,
    cells: i64,
    /// The share of the rows that have the usual length.
    agreement: f64,
}

impl Layout {
    pub fn of(grid: &[Row], alphabet: &Alphabet, is_plaintext: bool, draft: &mut Draft) -> Self {
        let rows = grid.iter().filter(|row| role(row, alphabet) == Role::Cells);
        if alphabet.is_drawing
            && let Some(row) = rows.clone().find(|row| row.text.trim_ascii_end().contains(&b'\t'))
        {
            draft.note(row.line.number, "took tabs to stop at every 8th column; use spaces to be exact");
        }
        // With no dead symbol, only an empty line can be a dead row.
        let is_drawn = alphabet.is_drawing || alphabet.dead.is_empty();
        let height = rows.clone().count() as i64;
        if is_plaintext || is_drawn && height > 1 {
            return Self { has_empty_rows: true, wrap: None };
        }
        let cells_in = |row: &Row| match alphabet.is_drawing {
            true => characters(row.text.trim_ascii_end()).count() as i64,
            false => row.length.into(),
        };
        let shape =
            Shape { height, cells: rows.clone().map(cells_in).sum(), agreement: usual_length(rows).1 };
        let wrap = shape.wrap(draft);
        Self { has_empty_rows: wrap.is_none() && (is_drawn || shape.has_empty_rows(grid, draft)), wrap }
    }
}

impl Shape {
    fn wrap(&self, draft: &mut Draft) -> Option<i64> {
        let chosen = draft.chosen_board().and_then(|board| board.grid());
        let is_filled = |board: &Grid| board.width.checked_mul(board.height) == Some(self.cells);
        let filled = chosen.into_iter().chain([Grid::CLASSIC]).find(is_filled);
        if filled.is_some() && (self.height == 1 || self.height == self.cells) {
            return filled.map(|board| board.width);
        }
        let width = filled.or(chosen).unwrap_or(Grid::CLASSIC).width;
        let guess = match self.height {
            _ if draft.options.read_as.is_some() => return None,
            1 if self.cells > MAX_LONE_ROW.max(width) => "the one long line",
            _ if filled == Some(Grid::CLASSIC) && self.agreement < 1.0 => {
                "the 2000 cells of these uneven rows"
            }
            _ => return None,
        };
        draft.note(
            0,
            format!("laid out {guess} {width} to a row; --read-as grid keeps the lines as they are"),
        );
        Some(width)
    }

    /// A full matrix spells its dead rows out, so its empty lines are spacing. A ragged one leaves them out.
    fn has_empty_rows(&self, grid: &[Row], draft: &mut Draft) -> bool {
        let is_double_spaced = self.height > 2 && grid.windows(2).all(|pair| pair.iter().any(Row::is_blank));
        let is_spacing = is_double_spaced || self.agreement > FULL;
        let is_guess = is_spacing && !is_double_spaced && self.height < Grid::CLASSIC.height;
        let mut between = grid.iter().skip_while(|row| row.is_blank()).filter(|row| row.is_blank());
        if let Some(blank) = between.next().filter(|_| is_guess && draft.options.read_as.is_none()) {
            let text = "skipped the empty lines between rows; --read-as cells takes them as dead rows";
            draft.note(blank.line.number, text);
        }
        !is_spacing
    }
}
