//! Where in a table's rows a list has its numbers.

use parlor_text::table;
use parlor_text::table::{Form, Number, Row};

use crate::input::Line;
use crate::values::{Columns, MAX_TITLES};

pub struct ListLayout {
    /// The line that names the columns, and their places.
    pub heading: Option<(u64, Columns)>,
    /// Whether the heading names more than x and y.
    pub has_more_columns: bool,
    /// Whether `3,0` is one number.
    has_decimal_commas: bool,
}

impl ListLayout {
    pub fn of(text: &str, sample: &[Row]) -> Self {
        let with_commas = sample.iter().flat_map(|row| &row.values).filter(|value| value.contains(','));
        let has_decimal_commas = sample.len() > 1
            && sample.iter().all(|row| row.values.len() > 1 || !row.text.contains(','))
            && with_commas
                .clone()
                .all(|value| is_whole(value) || !value.starts_with(|first: char| first.is_numeric()));
        let mut layout = Self { heading: None, has_more_columns: false, has_decimal_commas };
        for pair in sample.windows(2).take(MAX_TITLES) {
            let (row, next) = (&pair[0], &pair[1]);
            let words: Vec<_> = layout.words(row).take(3).collect();
            let names = if words.len() == 2 && !row.values[0].is_empty() { &words } else { &row.values };
            if row.keys.is_empty() && layout.take_heading(row.line, names, next) {
                return layout;
            }
        }
        // numpy writes the heading as a comment.
        let above = Line::all(text.as_bytes(), 1).take_while(|line| line.text.starts_with(b"#")).last();
        if let Some((line, first)) = above.zip(sample.first()) {
            let names = String::from_utf8_lossy(&line.text[1..line.text.len().min(200)]);
            let names: Vec<_> = names.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty()).collect();
            _ = names.len() == first.values.len() && layout.take_heading(line.number, &names, first);
        }
        layout
    }

    fn take_heading(&mut self, line: u64, names: &[&str], next: &Row) -> bool {
        let Some(Columns { x, y, state }) = Columns::named(names) else { return false };
        // A table that is printed leaves its index with no name.
        let index = usize::from(next.values.len() == names.len() + 1);
        let is_full = next.values.len() >= names.len() || next.form != Form::Words || names.len() == 2;
        let fits = is_full
            && self.words(next).any(|word| is_whole(word) || table::is_missing(word))
            && !names.iter().any(|name| is_whole(name));
        if fits {
            self.heading =
                Some((line, Columns { x: x + index, y: y + index, state: state.map(|at| at + index) }));
            self.has_more_columns = names.len() + index > 2;
        }
        fits
    }

    /// A row's numbers and other words, up to any comment. A value such as `(3, 4)` holds two.
    pub fn words<'a>(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + Clone {
        let parts_at_commas = !self.has_decimal_commas;
        let is_gap = move |each| {
            matches!(each, ' ' | '\t' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"')
                || each == ',' && parts_at_commas
        };
        let words =
            row.values.iter().flat_map(move |value| value.split(is_gap)).filter(|word| !word.is_empty());
        words.take_while(|word| {
            !word.starts_with(['#', '!']) && !word.starts_with("//") || table::is_missing(word)
        })
    }
}

pub fn is_whole(word: &str) -> bool {
    matches!(table::number(word), Some(Number::Whole(_) | Number::TooLarge))
}
