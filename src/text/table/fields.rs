//! Lines of fields between separators, as in CSV and Markdown, or of words between spaces.

use std::io::{self, SeekFrom};

use memchr::memchr;
use parlor_base::{Error, Result};

use super::value::{Number, number};
use super::{Cursor, Form, Row, locate, offset};
use crate::persian::is_blank;

/// In order of precedence: a comma beside any of the others is within a field.
pub const SEPARATORS: [char; 6] = ['\t', ';', '؛', '|', ',', '،'];

/// How many lines, and how many bytes in all, choose the separator.
const SAMPLE: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 17;

pub struct Fields<'a> {
    pub separator: Option<char>,
    /// For lines with quotes, by separator. Each is slow to make, so it is kept.
    readers: Vec<(u8, Box<csv::Reader<io::Cursor<&'a str>>>)>,
    record: csv::ByteRecord,
}

impl Clone for Fields<'_> {
    fn clone(&self) -> Self {
        Self::with(self.separator)
    }
}

impl<'a> Fields<'a> {
    fn with(separator: Option<char>) -> Self {
        Self { separator, readers: Vec::new(), record: csv::ByteRecord::new() }
    }

    pub fn new(cursor: &mut Cursor) -> Self {
        // Excel's way of naming the separator.
        let named = cursor.line().trim_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
        if named.is_some() {
            cursor.next_line();
            return Self::with(named);
        }
        // Each line votes for a separator, or last of all for spaces.
        let mut votes = [0; SEPARATORS.len() + 1];
        let head = (0..=cursor.text.len().min(SAMPLE_BYTES)).rev().find_map(|end| cursor.text.get(..end));
        for line in head.unwrap_or_default().split(['\n', '\r']).filter(|line| !line.is_empty()).take(SAMPLE)
        {
            match SEPARATORS.iter().position(|&separator| is_split_by(line, separator)) {
                Some(index) => votes[index] += 1,
                None => votes[SEPARATORS.len()] += usize::from(is_split_by(line.trim(), ' ')),
            }
        }
        let winner = (0..votes.len()).rev().max_by_key(|&index| votes[index]);
        Self::with(winner.filter(|&index| votes[index] > 0).and_then(|index| SEPARATORS.get(index).copied()))
    }

    /// Cuts `line`, at which `cursor` stands. Returns false for the rule under a Markdown table's header.
    pub fn cut(&mut self, line: &'a str, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<bool> {
        let own = self.separator.into_iter().chain(SEPARATORS).find(|&each| is_split_by(line, each));
        let separator = own.or(self.separator);
        row.form = separator.map_or(Form::Words, Form::Fields);
        let has_quotes = memchr(b'"', line.as_bytes()).is_some();
        match u8::try_from(separator.unwrap_or(' ')) {
            Ok(byte @ 0..0x80) if has_quotes && byte != b'|' => self.cut_quoted(byte, cursor, row)?,
            _ if separator.is_none() => line.split(is_blank).try_for_each(|word| row.add(word))?,
            // Fields are short, so a search for each separator would cost more than it saves.
            Ok(byte @ 0..0x80) => {
                let mut start = 0;
                for (at, _) in line.bytes().enumerate().filter(|&(_, each)| each == byte) {
                    row.add(&line[std::mem::replace(&mut start, at + 1)..at])?;
                }
                row.add(&line[start..])?;
            }
            _ => line.split(|each| Some(each) == separator).try_for_each(|field| row.add(field))?,
        }
        cursor.next_line();
        while row.values.pop_if(|value| value.is_empty()).is_some() {}
        if separator != Some('|') || row.values.is_empty() {
            return Ok(true);
        }
        if row.values[0].is_empty() {
            row.values.remove(0);
        }
        let is_rule = |value: &&str| value.len() > 1 && value.chars().all(|each| "-:".contains(each));
        Ok(!row.values.iter().all(is_rule))
    }

    /// Leaves `cursor` on the record's last line.
    fn cut_quoted(&mut self, separator: u8, cursor: &mut Cursor<'a>, row: &mut Row<'a>) -> Result<()> {
        let text = cursor.text;
        let index = self.readers.iter().position(|reader| reader.0 == separator).unwrap_or_else(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(256);
            self.readers.push((separator, Box::new(builder.from_reader(io::Cursor::new(text)))));
            self.readers.len() - 1
        });
        let (reader, mut at) = (&mut self.readers[index].1, offset(text, cursor.rest));
        reader.seek_raw(SeekFrom::Start(at as u64), csv::Position::new()).map_err(io::Error::from)?;
        reader.read_byte_record(&mut self.record).map_err(io::Error::from)?;
        for field in &self.record {
            // The reader gives no places. Quotes took two bytes more, and one for each that was doubled.
            let is_quoted = text.as_bytes().get(at) == Some(&b'"');
            let quotes = if is_quoted { 2 + field.iter().filter(|&&byte| byte == b'"').count() } else { 0 };
            let written = text.get(at..at + field.len() + quotes);
            let Some(written) = written.filter(|written| !is_quoted || written.trim_end().ends_with('"'))
            else {
                let message = "this quote is not closed at the end of its cell; close or remove it";
                return Err(locate(text, text.get(at..).unwrap_or(cursor.rest), Error::input(message)));
            };
            row.add(written)?;
            cursor.line += written.matches('\n').count() as u64;
            cursor.move_to(&written[written.len()..]);
            at += written.len() + 1;
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    #[inline]
    fn add(&mut self, field: &'a str) -> Result<()> {
        if let [b'!'..=b'~'] = field.as_bytes() {
            return self.push(field);
        }
        let field = field.trim_matches(is_blank);
        // `="5"` is how Excel is told to leave a cell as text.
        let inside = |(opening, closing)| field.strip_prefix(opening)?.strip_suffix(closing);
        let inside = [("\"", '"'), ("=\"", '"'), ("'", '\'')].into_iter().find_map(inside);
        // A run of spaces is one separator.
        if field.is_empty() && self.form == Form::Words {
            return Ok(());
        }
        self.push(inside.map_or(field, |inside| inside.trim_matches(is_blank)))
    }
}

/// Whether `separator` is in `line`, outside quotes. The commas of `1,0 0,0` are decimal.
fn is_split_by(line: &str, separator: char) -> bool {
    let is_decimal = |word: &str| word.contains(',') && matches!(number(word), Some(Number::Whole(_)));
    let has_decimals = || line.trim().contains(' ') && line.split_whitespace().all(is_decimal);
    line.split('"').step_by(2).any(|outside| outside.contains(separator))
        && !(separator == ',' && has_decimals())
}
