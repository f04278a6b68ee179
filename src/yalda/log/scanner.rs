//! A log's numbers, one at a time, in whatever way they are written.

use std::io::Read;

use parlor_base::memory::zeroed;
use parlor_base::{Error, Result};
use parlor_text::persian::{NON_JOINER, digit, is_blank, is_copying_mark, is_list_separator};
use parlor_text::quote;

use super::plain::LEAD;
use crate::LONGEST_TEXT;

const BUFFER: usize = 1 << 16;

/// The bytes at hand wherever a number starts: enough to quote a word or to see a heading.
const LOOKAHEAD: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: u32,
    /// In columns.
    pub width: u32,
    pub line: u64,
    pub column: u64,
}

pub(super) struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    /// `buffer[start..end]` is read but not yet scanned. `start` is at least `LEAD`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    line: u64,
    column: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Result<Self> {
        let mut scanner = Self {
            source,
            buffer: zeroed(BUFFER)?,
            start: LEAD,
            end: LEAD,
            ended: false,
            line: 1,
            column: 1,
        };
        scanner.skip_heading()?;
        Ok(scanner)
    }

    /// The contest's bot puts "log file:" above the log.
    fn skip_heading(&mut self) -> Result<()> {
        self.skip_separators()?;
        let words = self.buffered().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let line = words.split(['\n', '\r']).next().unwrap_or_default();
        if line.trim_end_matches(is_blank).ends_with(':')
            && line.chars().all(|letter| digit(letter).is_none())
        {
            self.start += line.len();
        }
        Ok(())
    }

    pub fn number(&mut self) -> Result<Option<Number>> {
        if self.skip_separators()?.is_none() {
            return Ok(None);
        }
        let (mut value, mut width, mut bytes) = (0u32, 0, 0);
        while let Some(character) = self.character_at(bytes).filter(|&next| !is_separator(next)) {
            if let Some(digit) = digit(character) {
                value = value.saturating_mul(10).saturating_add(digit);
            } else if !is_ignored(character) {
                return Err(self.not_an_index());
            }
            width += 1;
            bytes += character.len_utf8();
            if value as usize >= LONGEST_TEXT || bytes > LOOKAHEAD / 2 {
                let message = format!("index {} is out of range for any text; mend it", self.word());
                return Err(Error::input(message).at(self.line, self.column));
            }
        }
        let number = Number { value, width, line: self.line, column: self.column };
        self.start += bytes;
        self.column += width as u64;
        Ok(Some(number))
    }

    pub fn with_lead(&self) -> &[u8] {
        &self.buffer[self.start - LEAD..self.end]
    }

    fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over `bytes` of ASCII with no lone CR, and returns the line and column after them.
    pub fn skip_plain(&mut self, bytes: usize, has_line_ends: bool) -> (u64, u64) {
        let passed = &self.buffer[self.start..][..bytes];
        self.start += bytes;
        self.column += bytes as u64;
        if has_line_ends && let Some(last) = memchr::memrchr(b'\n', passed) {
            self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
            self.column = (bytes - last) as u64;
        }
        (self.line, self.column)
    }

    /// Returns the first character that is left.
    fn skip_separators(&mut self) -> Result<Option<char>> {
        loop {
            if self.end - self.start < LOOKAHEAD && !self.ended {
                self.refill()?;
            }
            let Some(character) = self.character_at(0) else { return Ok(None) };
            if !is_separator(character) && !is_ignored(character) {
                return Ok(Some(character));
            }
            self.start += character.len_utf8();
            self.column += 1;
            if character == '\n' || character == '\r' && self.character_at(0) != Some('\n') {
                self.line += 1;
                self.column = 1;
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, LEAD);
        self.end = LEAD + self.end - self.start;
        self.start = LEAD;
        while self.end - self.start < LOOKAHEAD && !self.ended {
            let count = self.source.read(&mut self.buffer[self.end..])?;
            self.end += count;
            self.ended = count == 0;
        }
        Ok(())
    }

    /// U+FFFD for invalid UTF-8.
    #[inline]
    fn character_at(&self, offset: usize) -> Option<char> {
        let rest = &self.buffered()[offset..];
        Some(match *rest {
            [] => return None,
            [byte @ 0..0x80, ..] => byte as char,
            // Persian and Arabic digits and commas, without the general decoder's cost.
            [first @ 0xd8..=0xdb, second @ 0x80..=0xbf, ..] => {
                char::from_u32((first as u32 & 0x1f) << 6 | second as u32 & 0x3f)?
            }
            _ => {
                let valid = rest[..rest.len().min(4)].utf8_chunks().next()?.valid();
                valid.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)
            }
        })
    }

    /// The word that starts here, quoted.
    fn word(&self) -> String {
        let is_end = |&byte: &u8| byte.is_ascii() && is_separator(byte as char);
        quote(self.buffered().split(is_end).next().unwrap_or_default())
    }

    #[cold]
    fn not_an_index(&self) -> Error {
        let advice = match self.buffered() {
            [b'-', b'0'..=b'9', ..] => "it is out of range, as indices count from 0",
            [0, ..] | [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
                "this is a binary file; give the log as plain text"
            }
            _ if self.character_at(0) == Some(char::REPLACEMENT_CHARACTER) => "save the log as UTF-8",
            _ if (self.line, self.column) == (1, 1) => {
                "a log holds only whole numbers; is this the text instead?"
            }
            _ => "a log holds only whole numbers, so remove or mend it",
        };
        Error::input(format!("{} is not an index; {advice}", self.word())).at(self.line, self.column)
    }
}

/// Brackets and quotes count, for a log printed as a list, saved as CSV, copied from a code block or quoted in
/// a reply. A wrong split could not pass unseen, since every shuffle is checked.
#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\n' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`' | '|' | '>' | '٬')
        || is_list_separator(character)
        || character.is_whitespace()
}

/// It has no width, so the digits on either side of it read as one number.
fn is_ignored(character: char) -> bool {
    character == NON_JOINER || is_copying_mark(character)
}
