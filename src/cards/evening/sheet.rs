//! Splitting a spreadsheet's text into rows of cells. Cells are slices of the text, so each knows its place.

use crate::cards::list::placed;
use crate::error::{Error, Result};
use crate::memory::TryPush;
use crate::script::is_blank;

/// In order of precedence: a comma beside any of the others is within a cell.
const DELIMITERS: [char; 6] = ['\t', ';', '؛', '|', ',', '،'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The rows that are still to come.
#[derive(Clone)]
pub(super) struct Sheet<'a> {
    pub file: &'a str,
    rest: &'a str,
    /// `None` where only spaces part the cards.
    pub delimiter: Option<char>,
}

impl<'a> Sheet<'a> {
    pub fn new(file: &'a str) -> Self {
        // Excel's way of naming the delimiter.
        let first_line = file.split(LINE_ENDS).next().unwrap_or_default();
        if let Some(named) =
            first_line.trim_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next())
        {
            return Self { file, rest: &file[first_line.len()..], delimiter: Some(named) };
        }
        // Each line votes for a delimiter, or last of all for spaces.
        let mut votes = [0; DELIMITERS.len() + 1];
        for line in file.split(LINE_ENDS).filter(|line| !line.is_empty()).take(1000) {
            match DELIMITERS.iter().position(|&delimiter| is_split_by(line, delimiter)) {
                Some(index) => votes[index] += 1,
                None => votes[DELIMITERS.len()] += usize::from(is_split_by(line.trim(), ' ')),
            }
        }
        let winner =
            (0..votes.len()).rev().max_by_key(|&index| votes[index]).filter(|&index| votes[index] > 0);
        Self { file, rest: file, delimiter: winner.and_then(|index| DELIMITERS.get(index).copied()) }
    }

    /// Puts the next row that is not empty into `cells`, trimmed and unquoted, without its empty last cells.
    /// Returns false at the end.
    pub fn next_row(&mut self, cells: &mut Vec<&'a str>) -> Result<bool> {
        cells.clear();
        while cells.is_empty() && !self.rest.is_empty() {
            self.split_line(cells)?;
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        Ok(!cells.is_empty())
    }

    fn split_line(&mut self, cells: &mut Vec<&'a str>) -> Result<()> {
        let line = self.rest.split(LINE_ENDS).next().unwrap_or_default();
        let own_delimiter =
            self.delimiter.into_iter().chain(DELIMITERS).find(|&each| is_split_by(line, each));
        let delimiter = own_delimiter.or(self.delimiter);
        let is_list = line.trim_start_matches(is_blank).starts_with(['(', '[', '{']);
        let is_delimiter =
            |character: char| delimiter.map_or(character.is_whitespace(), |it| it == character);
        let is_end = |character: char| LINE_ENDS.contains(&character) || !is_list && is_delimiter(character);
        loop {
            let cell = self.cell(is_end)?.trim_matches(is_blank);
            // A run of spaces is one delimiter.
            if !cell.is_empty() || delimiter.is_some() {
                cells.try_push(cell)?;
            }
            let mut after = self.rest.chars();
            let ends_line = after.next().is_none_or(|end| LINE_ENDS.contains(&end));
            self.rest = after.as_str();
            if ends_line {
                return Ok(());
            }
        }
    }

    /// Stops at the delimiter or line end after the cell.
    fn cell(&mut self, is_end: impl Fn(char) -> bool) -> Result<&'a str> {
        let is_padding = |character| is_blank(character) && !is_end(character);
        let start = self.rest.trim_start_matches(is_padding);
        // `="5"` is how Excel is told to leave a cell as text.
        let Some(inside) = start.strip_prefix('"').or(start.strip_prefix("=\"")) else {
            let cell;
            (cell, self.rest) = start.split_at(start.find(&is_end).unwrap_or(start.len()));
            return Ok(cell);
        };
        // Within quotes, a quote is written twice.
        let mut quotes = inside.match_indices('"').map(|(at, _)| at).peekable();
        while let Some(at) = quotes.next() {
            if quotes.next_if_eq(&(at + 1)).is_none() {
                self.rest = inside[at + 1..].trim_start_matches(is_padding);
                if self.rest.chars().next().is_none_or(&is_end) {
                    return Ok(&inside[..at]);
                }
                break;
            }
        }
        let message = "this quote is not closed at the end of its cell; close or remove it";
        Err(placed(Error::input(message), self.file, start))
    }
}

/// Whether `delimiter` is in `line`, outside quotes.
fn is_split_by(line: &str, delimiter: char) -> bool {
    line.split('"').step_by(2).any(|outside| outside.contains(delimiter))
}
