//! Taking the borders and brackets off a grid.

use parlor_base::memory::TryPush;
use parlor_base::{Note, Result, memory};
use parlor_pattern::Grid;

use super::alphabet::DEAD;
use super::row::{BARS, GridRow, Mark, characters, is_irregular};
use crate::draft::Draft;
use crate::input::{Allowance, Line};

/// A shorter line beside the grid is not taken for its border.
const MIN_EDGE: u32 = 10;

fn without_prefix(text: &[u8], symbol: char) -> Option<&[u8]> {
    text.trim_ascii_start().strip_prefix(symbol.encode_utf8(&mut [0; 4]).as_bytes())
}

fn without_suffix(text: &[u8], symbol: char) -> Option<&[u8]> {
    text.trim_ascii_end().strip_suffix(symbol.encode_utf8(&mut [0; 4]).as_bytes())
}

/// What lies between a line's brackets, or its bars if it has one at either end.
fn within_bars(text: &[u8]) -> Option<&[u8]> {
    if let [b'[', inside @ .., b']'] = text.trim_ascii() {
        return Some(inside);
    }
    let left = BARS.iter().find_map(|&bar| without_prefix(text, bar));
    BARS.iter().find_map(|&bar| without_suffix(left.unwrap_or(text), bar)).or(left)
}

/// The lines of `text` as rows. Where rows end in bars, those go, and so do the frame's other lines.
pub fn rows_of(text: &[u8], allowance: Allowance) -> Result<Vec<GridRow<'_>>> {
    let lines = Line::all(text, 1);
    let written = lines.clone().filter(|line| !line.text.trim_ascii().is_empty());
    let with_bars = written.clone().filter(|line| within_bars(line.text).is_some()).count();
    let barred = with_bars >= 2 && 3 * with_bars >= written.count();
    let mut rows = Vec::new();
    let mut add = |row| rows.try_push(row).and_then(|()| allowance.check(size_of_val(&rows[..])));
    for line in lines {
        if let Some(inside) = within_bars(line.text).filter(|_| barred) {
            add(GridRow::new(line, inside, barred).framed(true))?;
        } else {
            let row = GridRow::new(line, line.text, barred);
            if !(barred && row.is_rule()) {
                add(row)?;
            }
        }
    }
    Ok(rows)
}

/// The first and last rows that are neither empty, nor words, nor a number.
fn drawn_ends(rows: &[GridRow]) -> Option<(usize, usize)> {
    let is_drawn = |row: &GridRow| !row.is_blank() && !row.is_text() && !row.is_number();
    rows.iter().position(is_drawn).zip(rows.iter().rposition(is_drawn))
}

fn has_two_symbols<'a>(rows: impl Iterator<Item = &'a GridRow<'a>>) -> bool {
    let mut kinds = rows.flat_map(GridRow::kinds).map(|&(kind, _)| kind);
    kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
}

/// Whether these rows have both live and dead cells without `border`, which is then neither.
fn is_whole_without(border: char, inside: &[GridRow]) -> bool {
    let drawn = inside.iter().filter(|row| !row.is_blank());
    // A lone dead symbol may have irregular spaces too.
    let is_drawing = || {
        let is_live = |row: &GridRow| row.kinds()[0].0 == '0' || !DEAD.contains(&row.kinds()[0].0);
        let is_varied = inside.windows(2).any(|pair| pair[0].text != pair[1].text);
        !border.is_ascii_digit() && is_varied && drawn.clone().all(is_live) && is_irregular(drawn.clone())
    };
    !inside.iter().any(|row| row.has(border)) && (has_two_symbols(drawn.clone()) || is_drawing())
}

/// Takes away a line above, below or at the right of the grid that is drawn in a symbol of its own.
pub fn remove_edges(rows: &mut Vec<GridRow>, allowance: Allowance) -> Result<()> {
    let Some((top, bottom)) = drawn_ends(rows).filter(|(top, bottom)| bottom > top) else { return Ok(()) };
    let lids = [top, bottom].map(|end| match *rows[end].kinds() {
        [(symbol, MIN_EDGE..)] if rows[end].indent == 0 && !rows[end].has_gaps() => Some(symbol),
        _ => None,
    });
    let inside = &rows[top + usize::from(lids[0].is_some())..bottom + usize::from(lids[1].is_none())];
    let [has_top, has_bottom] =
        lids.map(|lid| lid.is_some_and(|symbol| !DEAD.contains(&symbol) && is_whole_without(symbol, inside)));
    for (end, _) in [(bottom, has_bottom), (top, has_top)].into_iter().filter(|&(_, is_edge)| is_edge) {
        rows.remove(end);
    }
    let last = |row: &GridRow| characters(row.text.trim_ascii_end()).last();
    let Some((column, side)) = drawn_ends(rows).and_then(|(top, _)| last(&rows[top])) else { return Ok(()) };
    let has_side = |row: &GridRow| {
        row.text.trim_ascii_end().len() == column + side.len_utf8()
            && without_suffix(row.text, side).is_some()
    };
    let start = rows.iter().position(has_side).unwrap_or(0);
    let length = rows[start..].iter().take_while(|row| has_side(row)).count();
    let edged = start..start + length;
    let is_once = |row: &GridRow| characters(&row.text[..column]).all(|(_, symbol)| symbol != side);
    if length >= MIN_EDGE as usize
        && drawn_ends(&rows[edged.end..]).is_none()
        && rows[edged.clone()].iter().all(is_once)
    {
        allowance.check(2 * size_of_val(&rows[..]))?;
        let inside =
            rows[edged.clone()].iter().map(|row| GridRow::new(row.line, &row.text[..column], row.barred));
        let inside = memory::collected(inside.map(|row| row.framed(true)))?;
        if is_whole_without(side, &inside) {
            rows[edged].copy_from_slice(&inside);
        }
    }
    Ok(())
}

/// Takes away a box that is drawn all round the grid in a symbol of its own.
pub fn remove_box(rows: &mut Vec<GridRow>, draft: &mut Draft, allowance: Allowance) -> Result<()> {
    let Some((top, bottom)) = drawn_ends(rows) else { return Ok(()) };
    let side = rows[top..bottom].get(1).and_then(|row| characters(row.text.trim_ascii_start()).next());
    let is_border = |side: char| Mark::of(side, false) == Mark::Symbol && !".01".contains(side);
    let Some((_, side)) = side.filter(|&(_, side)| is_border(side)) else { return Ok(()) };
    if rows[top].kinds().len() > 2 || rows[top].text.trim_ascii() != rows[bottom].text.trim_ascii() {
        return Ok(());
    }
    allowance.check(2 * size_of_val(&rows[..]))?;
    let inside = memory::collected(rows[top + 1..bottom].iter().map_while(|row| between(row, side)))?;
    let is_own_symbol = is_whole_without(side, &inside);
    // A box of the live symbol could be live cells, unless it is as large as the assignment's board.
    let is_board = inside.iter().flat_map(GridRow::kinds).all(|&(kind, _)| kind == side)
        && !rows[top].gaps[2]
        && inside.iter().any(|row| row.is_blank() || row.indent > 1)
        && i64::from(rows[top].length) >= Grid::CLASSIC.width
        && draft.options.read_as.is_none();
    if inside.len() == bottom - top - 1 && (is_own_symbol || is_board) {
        if !is_own_symbol {
            let note = Note::new(rows[top].line.number, "took the box around the cells as a frame; keep it");
            draft.note(note.with_setting("read_as", "grid"));
        }
        rows[top + 1..bottom].copy_from_slice(&inside);
        // A box may have only sides, and then its first and last lines are cells too.
        let is_cells =
            |row: &GridRow| row.kinds().iter().all(|&(kind, _)| inside.iter().any(|row| row.has(kind)));
        for end in [bottom, top] {
            match between(&rows[end], side).filter(|row| is_own_symbol && is_cells(row)) {
                Some(row) => rows[end] = row,
                None => _ = rows.remove(end),
            }
        }
    }
    Ok(())
}

/// What lies inside a row that has `side` at both ends.
fn between<'a>(row: &GridRow<'a>, side: char) -> Option<GridRow<'a>> {
    Some(
        GridRow::new(row.line, without_suffix(without_prefix(row.text, side)?, side)?, row.barred)
            .framed(true),
    )
}
