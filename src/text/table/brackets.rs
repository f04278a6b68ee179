//! Rows in brackets: JSON, and the arrays of Python, numpy, C and MATLAB, which are looser forms of it.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use serde::de::IgnoredAny;

use super::{Cursor, Form, Row, locate, offset};
use crate::persian::{is_blank, is_list_separator};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

const MAX_DEPTH: usize = 64;

#[derive(Clone, Default)]
pub struct Brackets<'a> {
    /// Each open bracket, and the last key within it or above it.
    open: Vec<(&'a str, Option<&'a str>)>,
    /// Whether the cursor is in a line that brackets began, or within brackets.
    is_open: bool,
}

impl<'a> Brackets<'a> {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Moves to the first bracket, if `line` starts with one, perhaps after `board =` or `array`.
    pub fn open(&mut self, line: &'a str, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<bool> {
        let mut value = line.trim_start_matches(is_blank);
        if value.starts_with(char::is_alphabetic) {
            let assigned = value.split_once('=').filter(|(name, _)| !name.contains([',', ';', '\t', '"']));
            value = assigned.map_or(value, |(_, value)| value.trim_start());
            let call = value.trim_start_matches(|each: char| each.is_alphabetic() || ".!".contains(each));
            if call.starts_with("([") || assigned.is_some() {
                value = call;
            }
        }
        // R folds a wide matrix into blocks, which would pass for more rows.
        if value.starts_with("[,1]") {
            let message = "this is a matrix as R prints it; save it with write.csv";
            return Err(locate(cursor.text, value, Error::input(message)));
        }
        // `[ ][X][ ]` is one row of boxes.
        let boxes = value.trim_end().split_inclusive(']').map(|each| each.trim_start().strip_prefix('['));
        let mut boxes =
            boxes.map(|each| each?.strip_suffix(']').filter(|inside| inside.chars().count() == 1));
        self.is_open = value.starts_with(OPENING);
        if self.is_open {
            cursor.move_to(value);
        }
        if self.is_open && boxes.clone().all(|inside| inside.is_some()) {
            boxes.try_for_each(|inside| row.push(inside.unwrap_or_default().trim()))?;
            cursor.move_to(&line[line.len()..]);
        }
        Ok(self.is_open)
    }

    /// Cuts up to the end of a row, which may have no values.
    pub fn cut(&mut self, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<()> {
        row.form = Form::Bracketed;
        while !self.step(cursor, row)? {}
        if let (Some(first), Some(last)) = (row.values.first(), row.values.last()) {
            row.text = &cursor.text[offset(cursor.text, first)..offset(cursor.text, last) + last.len()];
        }
        Ok(())
    }

    /// Takes one bracket, value or separator. Returns whether that ends a row.
    #[inline]
    fn step(&mut self, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<bool> {
        let rest = cursor.rest;
        let first = rest.chars().next().unwrap_or('\n');
        // `#` may be a value, but hardly where a row has just ended.
        let is_remark = first == '#' && row.values.is_empty() && {
            let before = cursor.text[..offset(cursor.text, rest)].trim_end_matches([' ', '\t', ',', ';']);
            before.ends_with(CLOSING) || before.ends_with('\n') && rest.starts_with("# ")
        };
        if matches!(first, '\n' | '\r') || is_remark || rest.starts_with("//") {
            if let Some((bracket, _)) = self.open.last().filter(|_| rest.is_empty()) {
                let message = "this bracket is never closed, so the file may be cut off; close it";
                return Err(locate(cursor.text, bracket, Error::input(message)));
            }
            cursor.next_line();
            self.is_open = !self.open.is_empty();
            // In one pair of brackets, lines are rows. In more, a long row is wrapped.
            let has_lines = matches!(self.open[..], [(_, None)]) && row.values.len() > 1;
            return Ok(!self.is_open || has_lines);
        }
        let (mark, after) = rest.split_at(first.len_utf8());
        cursor.rest = after;
        let key = self.open.last().and_then(|open| open.1);
        // A list in a record, as in `[{"name": "Sara", "cards": [5, 6]}]`, is part of the record's row.
        let is_in_record = |open: &[(&str, Option<&str>)]| matches!(open, [.., ("[", _), ("{", Some(_))]);
        match first {
            '[' | '{' | '(' if self.open.len() == MAX_DEPTH => {
                let message = format!("brackets lie more than {MAX_DEPTH} deep, which is the limit");
                Err(locate(cursor.text, mark, Error::new(Kind::Limit, message)))
            }
            '[' | '{' | '(' => {
                let ends_row = !is_in_record(&self.open);
                self.open.push((mark, key));
                Ok(ends_row && !row.values.is_empty())
            }
            ']' | '}' | ')' => {
                self.open.pop();
                Ok(!is_in_record(&self.open))
            }
            ';' => Ok(true),
            _ if is_blank(first) || is_list_separator(first) => Ok(false),
            _ => {
                cursor.rest = rest;
                self.take_value(cursor, row).map(|()| false)
            }
        }
    }

    #[inline]
    fn take_value(&mut self, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<()> {
        let (value, rest) = quoted(cursor.rest).unwrap_or_else(|| bare(cursor.rest));
        cursor.rest = rest;
        if let Some(open) = self.open.last_mut()
            && let Some(rest) = rest.trim_start_matches(' ').strip_prefix(':')
        {
            open.1 = Some(value);
            cursor.rest = rest;
        } else if value.starts_with("dtype=") {
            // numpy's type is no value.
        } else {
            if row.values.is_empty() {
                row.line = cursor.line;
            }
            if let Some(key) = self.open.last().and_then(|open| open.1) {
                row.keys.resize(row.values.len(), key);
                row.keys.try_push(key)?;
            }
            row.push(value)?;
        }
        Ok(())
    }
}

/// The inside of the string that `text` starts with, and what follows it.
#[inline]
fn quoted(text: &str) -> Option<(&str, &str)> {
    let end = match text.as_bytes()[0] {
        b'"' => {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            strings.next()?.ok().map(|_| strings.byte_offset() - 1)?
        }
        b'\'' => 1 + text[1..].find(['\'', '\n', '\r']).filter(|&end| text.as_bytes()[1 + end] == b'\'')?,
        _ => return None,
    };
    Some((&text[1..end], &text[end + 1..]))
}

/// The word that `text` starts with, and what follows it.
#[inline]
fn bare(text: &str) -> (&str, &str) {
    let is_end = |each| matches!(each, '[' | ']' | '{' | '}' | '(' | ')' | ':');
    let mut after = text.char_indices().skip(1);
    let end = after.find(|&(_, each)| is_list_separator(each) || is_blank(each) || is_end(each));
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}
