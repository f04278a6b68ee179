//! Grids of two symbols, in the many ways that people write them, and plaintext, which is one of those.
//!
//! The whole text is held, since no line can be read until the symbols are known. `symbols` makes a table's
//! values into rows, or `frame` the lines of a drawing. Then `alphabet` chooses the symbols, `extent` finds the
//! rows that are cells, and `layout` says where the board's rows break.

mod alphabet;
mod extent;
mod frame;
mod layout;
mod row;
mod symbols;
mod write;

use parlor_base::Result;
use parlor_pattern::{Bitmap, Cells};

use self::alphabet::Alphabet;
use self::extent::{Role, role};
use self::layout::GridLayout;
use self::row::{GridRow, Mark, characters};
use self::symbols::Symbols;
pub use self::write::write;
use super::draft::Draft;
use super::input::{Allowance, Input};
use super::place::Anchor;
use super::values::{self, Values};

const TAB_STOP: i64 = 8;

pub fn read(input: &mut Input, draft: &mut Draft, is_plaintext: bool) -> Result<(Cells, Anchor)> {
    let (bytes, allowance) = input.rest()?;
    let (text, allowance) = values::text_of(bytes, allowance)?;
    let table = (!is_plaintext).then(|| Values::new(&text, allowance.budget));
    let table =
        table.filter(|(values, sample)| symbols::are_values(values, sample)).map(|(values, _)| values);
    let symbols = table.map(|values| Symbols::of(&values, draft, allowance)).transpose()?;
    let allowance = allowance.less(symbols.as_ref().map_or(0, Symbols::bytes));
    let mut rows = symbols.as_ref().map_or_else(|| frame::rows_of(bytes, allowance), Symbols::rows)?;
    if !is_plaintext && symbols.is_none() {
        frame::remove_box(&mut rows, draft, allowance)?;
        frame::remove_edges(&mut rows, allowance)?;
    }
    let mut alphabet = Alphabet::of(&rows, draft, is_plaintext)?;
    let with_role = |wanted| {
        let alphabet = &alphabet;
        rows.iter().filter(move |row| role(row, alphabet) == wanted)
    };
    with_role(Role::Comment)
        .filter(|row| !write::is_untitled(row.line))
        .for_each(|row| draft.describe_any(row.line));
    // Plaintext, and a frame, show that the file is a pattern even when it has no symbol at all.
    let is_empty = with_role(Role::Cells).chain(with_role(Role::Other)).next().is_none();
    let grid = match is_empty && (is_plaintext || rows.iter().any(|row| row.framed)) {
        true => &[][..],
        false => &rows[extent::find(&rows, &alphabet, draft)?],
    };
    alphabet.note.take().into_iter().for_each(|note| draft.note(note));

    let layout = GridLayout::of(grid, &alphabet, is_plaintext, draft);
    let mut pen = Pen::new(layout.wrap, allowance.less(size_of_val(&rows[..])));
    for row in grid {
        match role(row, &alphabet) {
            Role::Cells => pen.draw(row, &alphabet, &layout)?,
            Role::Blank if layout.has_empty_rows => pen.next_row()?,
            _ => {}
        }
    }
    let (bitmap, width, height) = pen.finish()?;
    Ok((
        Cells::Flat(bitmap),
        if is_plaintext { Anchor::Free(Some((width, height))) } else { Anchor::Corner { width, height } },
    ))
}

/// Puts cells into a bitmap in reading order.
struct Pen {
    bitmap: Bitmap,
    allowance: Allowance,
    wrap: Option<i64>,
    x: i64,
    y: i64,
    /// The cells from the last multiple of 64 up to `x`.
    word: u64,
    width: i64,
}

impl Pen {
    fn new(wrap: Option<i64>, allowance: Allowance) -> Self {
        Self { bitmap: Bitmap::default(), allowance, wrap, x: 0, y: 0, word: 0, width: 0 }
    }

    fn draw(&mut self, row: &GridRow, alphabet: &Alphabet, layout: &GridLayout) -> Result<()> {
        // The spaces after this many are dead cells.
        let margin = layout.margin_of(row).or(alphabet.is_drawing.then_some(0));
        let mut field_is_empty = true;
        let mut characters = characters(row.text.trim_ascii_end());
        while let Some((at, character)) = characters.next() {
            if layout.is_wide {
                characters.next();
            }
            match Mark::of(character, row.barred) {
                Mark::Symbol => {
                    self.put(alphabet.live.contains(&character))?;
                    field_is_empty = false;
                }
                Mark::Empty => self.put(false)?,
                Mark::Space if margin.is_some_and(|margin| at >= margin) => self.put(false)?,
                Mark::Tab if alphabet.is_drawing => {
                    (self.x % TAB_STOP..TAB_STOP).try_for_each(|_| self.put(false))?
                }
                Mark::Tab if !alphabet.dead.is_empty() => {}
                // A spreadsheet may leave its dead cells empty.
                Mark::Tab | Mark::Comma if field_is_empty => self.put(false)?,
                Mark::Tab | Mark::Comma => field_is_empty = true,
                Mark::Space | Mark::Nothing => {}
            }
        }
        if self.wrap.is_none() { self.next_row() } else { Ok(()) }
    }

    #[inline]
    fn put(&mut self, alive: bool) -> Result<()> {
        self.word |= u64::from(alive) << (self.x & 63);
        self.x += 1;
        match self.x {
            x if Some(x) == self.wrap => self.next_row(),
            x if x & 63 == 0 => self.flush(),
            _ => Ok(()),
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.bitmap.push_word((self.x - 1) & !63, self.y, std::mem::take(&mut self.word))?;
        self.allowance.check(self.bitmap.bytes())
    }

    fn next_row(&mut self) -> Result<()> {
        self.flush()?;
        self.width = self.width.max(self.x);
        self.x = 0;
        self.y += 1;
        Ok(())
    }

    /// The cells, and the grid's width and height.
    fn finish(mut self) -> Result<(Bitmap, i64, i64)> {
        if self.x > 0 {
            self.next_row()?;
        }
        Ok((self.bitmap, self.width, self.y))
    }
}
