//! Making a table's values into rows of symbols, one for each value.

use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result, memory};
use parlor_text::table::Form;
use parlor_text::{quote, table};

use super::row::GridRow;
use crate::draft::Draft;
use crate::input::{Allowance, Line};
use crate::values::{Values, is_comment, line_of, symbol};

/// Whether most rows are values. Otherwise each character is a cell, and spaces may be too.
pub fn are_values(values: &Values, sample: &[table::Row]) -> bool {
    let filled = |row: &table::Row| row.values.iter().filter(|value| !value.is_empty()).count();
    let has_gaps = sample.iter().any(|row| filled(row) != filled(&sample[0]));
    let is_values = |row: &&table::Row| {
        let symbols = || row.values.iter().filter(|value| symbol(value).is_some());
        let is_bare = |value: &str| {
            symbol(value) == value.trim_end_matches('\u{fe0f}').parse().ok() && !is_quoted(value, values)
        };
        let is_spelled = || symbols().any(|value| !value.is_empty() && !is_bare(value));
        let is_cells = row.values.len() > 1 && 2 * symbols().count() > row.values.len();
        match row.form {
            // Brackets may also be the sides of a drawing.
            Form::Bracketed => {
                let mut marks = row.text.chars().filter(|&each| each != ' ');
                let is_drawn = marks
                    .next()
                    .is_some_and(|first| !first.is_ascii_digit() && marks.all(|each| each == first));
                row.keys.len() != 1 && (!is_drawn || is_quoted(row.text, values))
            }
            Form::Fields('\t') => is_cells && (is_spelled() || has_gaps && filled(row) > 1),
            Form::Fields('|') | Form::Words => is_cells && is_spelled(),
            Form::Fields(_) => is_cells,
        }
    };
    let weight = |row: &table::Row| row.text.len().min(80);
    // A first row may be too wide for the sample.
    values.has_margins()
        || sample.is_empty() && matches!(values.separator(), Some(',' | ';'))
        || 2 * sample.iter().filter(is_values).map(weight).sum::<usize>() > sample.iter().map(weight).sum()
}

#[derive(Default)]
pub struct Symbols<'a> {
    text: String,
    /// Each row's source, its stretch of `text`, and whether that came from values.
    rows: Vec<(Line<'a>, Range<usize>, bool)>,
    has_values: bool,
}

impl<'a> Symbols<'a> {
    pub fn of(values: &Values<'a>, draft: &mut Draft, allowance: Allowance) -> Result<Self> {
        let mut symbols = Self::default();
        values.read(draft, |row, draft| {
            symbols.take(row, values, draft).and_then(|()| allowance.check(symbols.bytes()))
        })?;
        Ok(symbols)
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.rows.len() * (size_of::<(Line, Range<usize>, bool)>() + size_of::<GridRow>())
    }

    pub fn rows(&self) -> Result<Vec<GridRow<'_>>> {
        memory::collected(self.rows.iter().map(|(line, range, are_values)| {
            let mut row = GridRow::new(*line, self.text[range.clone()].as_bytes(), false);
            row.has_commas |= are_values;
            row
        }))
    }

    fn take(&mut self, row: &table::Row<'a>, values: &Values, draft: &mut Draft) -> Result<()> {
        let start = self.text.len();
        self.text.try_reserve(row.text.len() + 1)?;
        self.text.extend(row.values.iter().map_while(|value| symbol(value)));
        let taken = self.text[start..].chars().count();
        let Some(&stray) = row.values.get(taken) else {
            self.has_values |= taken > 0;
            return self.rows.try_push((line_of(row), start..self.text.len(), true));
        };
        self.text.truncate(start);
        let count = |fits: fn(&str) -> bool| row.values.iter().filter(|value| fits(value)).count();
        let (cells, filled) =
            (count(|value| !value.is_empty() && symbol(value).is_some()), count(|value| !value.is_empty()));
        // numpy prints `...` for what it leaves out of a large array.
        let is_cut = stray == "..." && !is_quoted(stray, values);
        let is_number = table::number(stray).is_some()
            && match row.form {
                Form::Bracketed => cells > 0 && !is_quoted(stray, values),
                // Below the first row, `10` is no size, and must not pass for two cells.
                _ => filled > 1 && self.has_values && stray.bytes().all(|digit| b"01".contains(&digit)),
            };
        let missing = row.values.iter().copied().find(|value| table::is_missing(value));
        if !is_comment(row) && (missing.is_some() || is_cut || 2 * cells > filled || is_number) {
            let stray = missing.unwrap_or(stray);
            let message =
                format!("{} is not a cell; write one symbol, 0 or 1, or true or false", quote(stray));
            return Err(values.locate(stray, Error::input(message)));
        }
        let is_size = !self.has_values && filled == 2 && count(|value| table::number(value).is_some()) == 2;
        if is_size && row.form != Form::Bracketed && !stray.starts_with('0') {
            draft.set_aside(line_of(row));
            return Ok(());
        }
        // In brackets, each string is a row of packed cells. Any other line is a title or a comment.
        let pieces = if row.form == Form::Bracketed { &row.values[..] } else { &[row.text] };
        pieces.iter().try_for_each(|&piece| {
            let start = self.text.len();
            self.text.push_str(&table::unescaped(piece));
            self.rows.try_push((line_of(row), start..self.text.len(), false))
        })
    }
}

fn is_quoted(value: &str, values: &Values) -> bool {
    values.text()[..value.as_ptr().addr() - values.text().as_ptr().addr()].ends_with(['"', '\''])
}
