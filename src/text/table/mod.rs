//! Text cut into a table of values, however it was saved: CSV, Markdown, JSON and other brackets, or words.
//!
//! A `Table` gives one row at a time, and a clone of it looks ahead. A value is a slice of the text, so
//! `locate` finds its line and column. What a value says is in `value`, and `margins` recognises the labels
//! that count off rows and columns.

mod brackets;
mod fields;
mod margins;
#[cfg(test)]
mod tests;
mod value;

use memchr::memchr2;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Result};

use self::brackets::Brackets;
use self::fields::Fields;
pub use self::margins::counts_off;
pub use self::value::{Number, boolean, is_missing, may_be_thousands, number, unescaped};
use crate::persian::{digit, is_blank};
use crate::place_after;

/// How a row's values were told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Words,
    /// By this separator, so a value may be empty.
    Fields(char),
    Bracketed,
}

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The whole line, or in brackets the stretch from the first value to the last.
    pub text: &'a str,
    pub form: Form,
    /// Trimmed and unquoted, with any escapes left in. Empty ones at the end are left out.
    pub values: Vec<&'a str>,
    /// In an object, the nearest key above each value. Otherwise none.
    pub keys: Vec<&'a str>,
    /// The `Sara` of `Sara: 5 6` or the `1` of `1. 5 6`, in a table `with_labels`.
    pub label: Option<&'a str>,
    budget: Option<Budget>,
}

impl<'a> Row<'a> {
    #[inline]
    fn push(&mut self, value: &'a str) -> Result<()> {
        if let Some(budget) = self.budget.filter(|_| self.values.len() == self.values.capacity())
            && 2 * (size_of_val(&self.values[..]) + size_of_val(&self.keys[..])) > budget.bytes()
        {
            return Err(budget.exceeded("a row of values").at(self.line, 0));
        }
        self.values.try_push(value)
    }
}

/// The rows that are still to come.
#[derive(Clone)]
pub struct Table<'a> {
    cursor: Cursor<'a>,
    fields: Fields<'a>,
    brackets: Brackets<'a>,
    has_labels: bool,
    budget: Option<Budget>,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Cursor { text, rest: text, line: 1 };
        let fields = Fields::new(&mut cursor);
        Self { cursor, fields, brackets: Brackets::default(), has_labels: false, budget: None }
    }

    /// Takes a name or a number at the start of a line as its row's label, and not as a value.
    pub fn with_labels(self) -> Self {
        Self { has_labels: true, ..self }
    }

    /// Parts the values by `separator`, and not by the one that most lines have.
    pub fn with_separator(mut self, separator: char) -> Self {
        self.fields.separator = Some(separator);
        self
    }

    /// Refuses a row whose values take more than `budget`.
    pub fn within(self, budget: Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    pub fn text(&self) -> &'a str {
        self.cursor.text
    }

    /// The separator of most lines. `None` where only spaces or brackets part the values.
    pub fn separator(&self) -> Option<char> {
        self.fields.separator
    }

    /// Puts the next row into `row`, even an empty line. Returns false at the end.
    pub fn next_row(&mut self, row: &mut Row<'a>) -> Result<bool> {
        loop {
            row.values.clear();
            row.keys.clear();
            row.line = self.cursor.line;
            row.label = None;
            row.budget = self.budget;
            if !self.brackets.is_open() {
                if self.cursor.rest.is_empty() {
                    return Ok(false);
                }
                row.text = self.cursor.line();
                let mut line = row.text;
                if let Some((label, rest)) = self.has_labels.then(|| split_label(line)).flatten() {
                    row.label = Some(label);
                    line = rest;
                    self.cursor.move_to(rest);
                }
                if !self.brackets.open(line, &mut self.cursor, row)? {
                    match self.fields.cut(line, &mut self.cursor, row)? {
                        true => return Ok(true),
                        false => continue,
                    }
                }
            }
            self.brackets.cut(&mut self.cursor, row)?;
            if !row.values.is_empty() {
                return Ok(true);
            }
        }
    }

    /// The same, passing over rows that have no value.
    pub fn next_filled(&mut self, row: &mut Row<'a>) -> Result<bool> {
        while self.next_row(row)? && row.values.is_empty() {}
        Ok(!row.values.is_empty())
    }
}

/// Puts `error` at `part`, a slice of `text`. It takes time in proportion to what comes before.
pub fn locate(text: &str, part: &str, error: Error) -> Error {
    let (line, column) = place_after(text[..offset(text, part)].chars());
    error.at(line, column)
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn split_label<'a>(line: &'a str) -> Option<(&'a str, &'a str)> {
    let line = line.trim_start_matches(is_blank);
    let (number, rest) = line.split_at(line.find(|each| digit(each).is_none())?);
    // numpy prints whole numbers as `5. 6. 7.`, where a numbered list has only the one point.
    let numbered = rest
        .strip_prefix(['.', ')'])
        .filter(|rest| !number.is_empty() && rest.starts_with(is_blank) && !rest.trim_end().ends_with('.'));
    let named = |line: &'a str| {
        let (name, rest) = line.split_once(':')?;
        let is_time = name.ends_with(|last| digit(last).is_some()) && !rest.starts_with(is_blank);
        let is_name = !is_time && !name.contains(fields::SEPARATORS) && !name.contains(['"', '[', '{']);
        is_name.then(|| (name.trim_matches(is_blank), rest)).filter(|(name, _)| !name.is_empty())
    };
    // `1. Sara: 5 6` is labelled by the name.
    named(numbered.unwrap_or(line)).or(numbered.map(|rest| (number, rest)))
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
    line: u64,
}

impl<'a> Cursor<'a> {
    /// The rest of the line, without its end.
    fn line(&self) -> &'a str {
        &self.rest[..memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len())]
    }

    /// Goes to the start of `part`, which is on this line.
    fn move_to(&mut self, part: &str) {
        self.rest = &self.text[offset(self.text, part)..];
    }

    fn next_line(&mut self) {
        let end = &self.rest[self.line().len()..];
        self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or(end);
        self.line += 1;
    }
}
