//! How a grid's lines become a board's rows.

use parlor_base::Note;
use parlor_pattern::Grid;

use super::alphabet::Alphabet;
use super::extent::{Role, role};
use super::row::{GridRow, characters, usual_length};
use crate::ReadAs;
use crate::draft::Draft;

/// A lone row of more cells than this is a whole board with its line breaks left out.
const MAX_LONE_ROW: i64 = 1000;

/// A matrix is full if more than this share of its rows are equally long.
const FULL: f64 = 0.75;

/// The shortest rows that are taken to be cut off if the last is shorter.
const MIN_CUT_ROW: u32 = 20;

pub struct GridLayout {
    /// Whether an empty line is a row of dead cells.
    pub has_empty_rows: bool,
    /// The board's width, if the cells fill it in order whatever lines they are on.
    pub wrap: Option<i64>,
    /// Whether two characters make a cell.
    pub is_wide: bool,
    packing: Option<Packing>,
}

/// What the rows of a matrix are like, where most have no spaces between their cells.
#[derive(Clone, Copy)]
struct Packing {
    indent: u32,
    /// None if they are ragged.
    length: Option<u32>,
}

impl Packing {
    fn of<'a>(rows: impl Iterator<Item = &'a GridRow<'a>> + Clone) -> Option<Self> {
        let packed = rows.clone().filter(|row| row.length > 1 && !row.has_gaps() && !row.has_commas);
        let indent = packed.clone().map(|row| row.indent).min()?;
        let is_usual = 2 * packed.clone().filter(|row| row.gaps[0]).count() > rows.count();
        let (length, agreement) = usual_length(packed);
        is_usual.then_some(Self { indent, length: (agreement > FULL).then_some(length) })
    }
}

/// The lines of a grid that have cells.
struct Shape {
    height: i64,
    cells: i64,
    /// The share of the rows that have the usual length.
    agreement: f64,
}

impl GridLayout {
    pub fn of(grid: &[GridRow], alphabet: &Alphabet, is_plaintext: bool, draft: &mut Draft) -> Self {
        let rows = grid.iter().filter(|row| role(row, alphabet) == Role::Cells);
        if alphabet.is_drawing
            && let Some(row) = rows.clone().find(|row| row.text.trim_ascii_end().contains(&b'\t'))
        {
            draft.note(Note::new(
                row.line.number,
                "took tabs to stop at every 8th column; use spaces to be exact",
            ));
        }
        // With no dead symbol, only an empty line can be a dead row.
        let is_drawn = alphabet.is_drawing || alphabet.dead.is_empty();
        let height = rows.clone().count() as i64;
        let packing = Packing::of(rows.clone()).filter(|_| !alphabet.is_drawing);
        let is_wide = !is_plaintext && is_wide(rows.clone(), alphabet, draft);
        let mut layout = Self { has_empty_rows: true, wrap: None, is_wide, packing };
        if let Some(row) = rows.clone().find(|row| layout.margin_of(row).is_some()) {
            draft.note(Note::new(
                row.line.number,
                "took the spaces among packed cells as dead; fill them in to be sure",
            ));
        }
        if is_plaintext || is_drawn && height > 1 {
            return layout;
        }
        let cells_in = |row: &GridRow| match alphabet.is_drawing {
            true => characters(row.text).count() as i64,
            false => row.length.into(),
        };
        let cells = rows.clone().map(cells_in).sum();
        let shape = Shape { height, cells, agreement: usual_length(rows.clone()).1 };
        layout.wrap = shape.wrap(draft);
        layout.has_empty_rows = layout.wrap.is_none() && (is_drawn || shape.has_empty_rows(grid, draft));
        if let Some(last) = rows.clone().next_back().filter(|_| (3..Grid::CLASSIC.height).contains(&height)) {
            let (length, agreement) = usual_length(rows.take(height as usize - 1));
            if agreement == 1.0 && length >= MIN_CUT_ROW && last.length < length - 1 {
                draft.note(Note::new(
                    last.line.number,
                    "the last row is short, so the file may be cut off; check it",
                ));
            }
        }
        layout
    }

    /// Where a packed row lacks cells and has spaces in their place, how many spaces before it are no cells.
    pub fn margin_of(&self, row: &GridRow) -> Option<usize> {
        let Packing { indent, length } = self.packing?;
        let has_spaces = row.indent > indent || row.has_gaps();
        (has_spaces && Some(row.length) != length && !row.has_commas)
            .then_some(indent.min(row.indent) as usize)
    }
}

/// A terminal's characters are twice as high as wide, so programs draw each cell twice. That shows in rows
/// whose characters all pair up, while the rows themselves do not, as those of 2x2 blocks would.
fn is_wide<'a>(
    rows: impl Iterator<Item = &'a GridRow<'a>> + Clone,
    alphabet: &Alphabet,
    draft: &mut Draft,
) -> bool {
    if let Some(format) = draft.options.read_as {
        return format == ReadAs::WideGrid;
    }
    let pairs_up = |row: &GridRow| {
        let text = characters(row.text.trim_ascii_end()).map(|(_, character)| character);
        !row.has_commas && text.clone().step_by(2).eq(text.skip(1).step_by(2))
    };
    let live = rows.clone().filter(|row| alphabet.live.iter().any(|&live| row.has(live)));
    // One column of pairs is more likely blocks than a line of cells.
    let indent = live.clone().next().map(|row| row.indent);
    if live.clone().all(|row| row.length == 2 && Some(row.indent) == indent) || !rows.clone().all(pairs_up) {
        return false;
    }
    let texts = live.map(|row| row.text.trim_ascii_end());
    let is_doubled = !texts.clone().step_by(2).eq(texts.clone().skip(1).step_by(2));
    let is_blocks = alphabet.live.iter().all(|live| ('▀'..='▟').contains(live));
    if is_doubled && is_blocks {
        draft.note(
            Note::new(0, "took two blocks as one cell; take each as a cell").with_setting("read_as", "grid"),
        );
    } else if is_blocks
        || is_doubled && texts.count() > 2 && rows.map(|row| row.length).any(|length| length > 4)
    {
        let text = "took each character as a cell, though they come in twos; take two as one";
        draft.note(Note::new(0, text).with_setting("read_as", "wide-grid"));
    }
    is_doubled && is_blocks
}

impl Shape {
    fn wrap(&self, draft: &mut Draft) -> Option<i64> {
        let chosen = draft.options.chosen_board().and_then(|board| board.grid());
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
        let text = format!("laid out {guess} {width} to a row; keep the lines as they are");
        draft.note(Note::new(0, text).with_setting("read_as", "grid"));
        Some(width)
    }

    /// A full matrix spells its dead rows out, so its empty lines are spacing. A ragged one leaves them out.
    fn has_empty_rows(&self, grid: &[GridRow], draft: &mut Draft) -> bool {
        let is_double_spaced =
            self.height > 2 && grid.windows(2).all(|pair| pair.iter().any(GridRow::is_blank));
        let is_spacing = is_double_spaced || self.agreement > FULL;
        let is_guess = is_spacing && !is_double_spaced && self.height < Grid::CLASSIC.height;
        let mut between = grid.iter().skip_while(|row| row.is_blank()).filter(|row| row.is_blank());
        if let Some(blank) = between.next().filter(|_| is_guess && draft.options.read_as.is_none()) {
            let text = "skipped the empty lines between rows; take them as dead rows";
            draft.note(Note::new(blank.line.number, text).with_setting("read_as", "cells"));
        }
        !is_spacing
    }
}
