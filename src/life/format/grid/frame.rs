//! Taking the borders and brackets off a grid.

use super::row::{BARS, Row, characters, is_irregular};
use crate::error::Result;
use crate::life::board::Grid;
use crate::life::format::draft::Draft;
use crate::life::format::input::{Allowance, Line};
use crate::memory::{self, TryPush};

fn without_prefix(text: &[u8], symbol: char) -> Option<&[u8]> {
    text.trim_ascii_start().strip_prefix(symbol.encode_utf8(&mut [0; 4]).as_bytes())
}

fn without_suffix(text: &[u8], symbol: char) -> Option<&[u8]> {
    text.trim_ascii_end().strip_suffix(symbol.encode_utf8(&mut [0; 4]).as_bytes())
}

/// What lies between a line's bars, if it has one at either end.
fn within_bars(text: &[u8]) -> Option<&[u8]> {
    let left = BARS.iter().find_map(|&bar| without_prefix(text, bar));
    BARS.iter().find_map(|&bar| without_suffix(left.unwrap_or(text), bar)).or(left)
}

/// A row of an array in C or Python, such as `{0, 1, 0},`, without its brackets.
fn within_brackets(text: &[u8]) -> &[u8] {
    let outer = |byte: &&u8| b"{}[],; \t".contains(byte);
    let inner = &text[text.iter().take_while(outer).count()..];
    let inner = &inner[..inner.len() - inner.iter().rev().take_while(outer).count()];
    if matches!(text.trim_ascii_start(), [b'{' | b'[' | b'}' | b']', ..]) { inner } else { text }
}

/// The lines of `text` as rows. Where rows end in bars, those go, and so do the frame's other lines.
pub fn rows_of(text: &[u8], allowance: Allowance) -> Result<Vec<Row<'_>>> {
    let lines = Line::all(text, 1);
    let written = lines.clone().filter(|line| !line.text.trim_ascii().is_empty());
    let with_bars = written.clone().filter(|line| within_bars(line.text).is_some()).count();
    let barred = with_bars >= 2 && 3 * with_bars >= written.count();
    let mut rows = Vec::new();
    for line in lines {
        let inside = within_bars(line.text).filter(|_| barred);
        let row = Row::new(line, inside.unwrap_or(within_brackets(line.text)), barred);
        if !(barred && inside.is_none() && row.is_rule()) {
            rows.try_push(row.framed(inside.is_some()))?;
            allowance.check(size_of_val(&rows[..]))?;
        }
    }
    Ok(rows)
}

/// Takes away a box that is drawn all round the grid in a symbol of its own.
pub fn remove_box(rows: &mut Vec<Row>, draft: &mut Draft) -> Result<()> {
    let is_drawn = |row: &Row| !row.is_blank() && !row.is_text() && !row.is_number();
    let (Some(top), Some(bottom)) = (rows.iter().position(is_drawn), rows.iter().rposition(is_drawn)) else {
        return Ok(());
    };
    let side = rows[top..bottom].get(1).and_then(|row| characters(row.text.trim_ascii_start()).next());
    let Some((_, side)) = side.filter(|(_, side)| *side != '.' && !side.is_ascii_digit()) else {
        return Ok(());
    };
    if rows[top].kinds().len() > 2 || rows[top].text.trim_ascii() != rows[bottom].text.trim_ascii() {
        return Ok(());
    }
    let inside = memory::collected(rows[top + 1..bottom].iter().map_while(|row| {
        Some(
            Row::new(row.line, without_suffix(without_prefix(row.text, side)?, side)?, row.barred)
                .framed(true),
        )
    }))?;
    let drawn = inside.iter().filter(|row| !row.is_blank());
    let first = drawn.clone().next().map(|row| row.kinds()[0].0);
    let has_two_symbols = drawn.clone().flat_map(Row::kinds).any(|&(kind, _)| Some(kind) != first);
    let is_own_symbol = !inside.iter().any(|row| row.has(side)) && (has_two_symbols || is_irregular(drawn));
    // A box of the live symbol could be live cells, unless it is as large as the assignment's board.
    let is_board = !has_two_symbols
        && first.is_none_or(|symbol| symbol == side)
        && !rows[top].gaps[2]
        && inside.iter().any(|row| row.is_blank() || row.indent > 1)
        && i64::from(rows[top].length) >= Grid::CLASSIC.width
        && draft.options.read_as.is_none();
    if inside.len() == bottom - top - 1 && (is_own_symbol || is_board) {
        if !is_own_symbol {
            draft.note(
                rows[top].line.number,
                "took the box around the cells as a frame; --read-as grid keeps it",
            );
        }
        rows[top + 1..bottom].copy_from_slice(&inside);
        rows.remove(bottom);
        rows.remove(top);
    }
    Ok(())
}
