//! A file as the readers see it: unzipped, in UTF-8, with every line ending in `\n`, a piece at a time.

use std::io::{self, Cursor, Read};
use std::rc::Rc;

use memchr::{memchr, memchr_iter};
use parlor_base::{Budget, Error, Kind, Note, Result};
use parlor_text::{place_past, quote, utf8_reader};

use super::gzip::{self, Gunzip, Unzipping};
use super::netpbm;

const CHUNK: usize = 1 << 16;

const MAX_LINE: usize = 16 << 20;

/// The most text that is held at once, as a grid or a list is.
pub const MAX_HELD: usize = 1 << 30;

/// One line, without its `\n`.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    /// The lines of `text`, the first of which is line `number`.
    pub fn all(text: &'a [u8], number: u64) -> impl Iterator<Item = Self> + Clone {
        let mut start = 0;
        let last = (!text.is_empty() && !text.ends_with(b"\n")).then_some(text.len());
        memchr_iter(b'\n', text).chain(last).zip(number..).map(move |(end, number)| Self {
            number,
            text: &text[std::mem::replace(&mut start, end + 1)..end],
        })
    }

    /// Puts `error` at `part`, which is a slice of this line.
    pub fn locate(&self, part: &[u8], error: Error) -> Error {
        let before = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len());
        let (line, column) = place_past((self.number, 1), &self.text[..before]);
        error.at(line, column)
    }

    pub fn error(&self, part: &[u8], message: impl Into<String>) -> Error {
        self.locate(part, Error::input(message))
    }
}

/// The character that `text` starts with, quoted.
pub fn quote_first(text: &[u8]) -> String {
    let first = text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    quote(&text[..first.map_or(1, char::len_utf8).min(text.len())])
}

pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    /// What is read and not yet consumed is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    after_carriage_return: bool,
    /// Whether the bytes are no text, and pass as they are.
    is_binary: bool,
    /// The place of `buffer[start]`.
    line: u64,
    column: u64,
    budget: Budget,
    unzipping: Option<Rc<Unzipping>>,
}

impl<'a> Input<'a> {
    /// `archive` is the size of the zip file that `source` is a member of.
    pub fn open(
        source: impl Read + 'a,
        may_be_binary: bool,
        budget: Budget,
        archive: Option<usize>,
    ) -> Result<Self> {
        let (magic, mut source) = peeked(Box::new(source), gzip::MAGIC.len())?;
        let is_gzip = magic == gzip::MAGIC;
        let unzipping = (is_gzip || archive.is_some()).then(|| Rc::new(Unzipping::new(archive)));
        if let Some(unzipping) = unzipping.as_ref().filter(|_| is_gzip) {
            source = Box::new(Gunzip::new(source, Rc::clone(unzipping)));
        }
        let (head, source) = peeked(source, netpbm::MAX_HEADER)?;
        let is_binary = may_be_binary && netpbm::header(&head).is_some_and(|header| header.is_packed);
        let source = if is_binary { source } else { utf8_reader(source)? };
        Ok(Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            after_carriage_return: false,
            line: 1,
            column: 1,
            budget,
            is_binary,
            unzipping,
        })
    }

    /// At least `length` bytes, unless the file ends first.
    #[inline]
    pub fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.end - self.start < length && !self.ended {
            self.read_more()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    pub fn consume(&mut self, length: usize) {
        let passed = &self.buffer[self.start..self.start + length];
        self.start += length;
        (self.line, self.column) = place_past(self.place(), passed);
    }

    /// The next line, or the rest of this one.
    #[inline]
    pub fn line(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.line_within()?.map(|(line, _)| line))
    }

    /// The same, with what the cells may take while it is held.
    #[inline]
    pub fn line_within(&mut self) -> Result<Option<(Line<'_>, Allowance)>> {
        let mut searched = 0;
        let (length, taken) = loop {
            let text = self.peek(searched + 1)?;
            match memchr(b'\n', &text[searched..]) {
                Some(at) => break (searched + at, searched + at + 1),
                None if text.is_empty() => return Ok(None),
                None if text.len() == searched => break (searched, searched),
                None if text.len() <= MAX_LINE => searched = text.len(),
                None => {
                    let message = "the line is longer than 16 MiB, which is the limit; break it up";
                    return Err(self.locate(Error::new(Kind::Limit, message)));
                }
            }
        };
        let allowance = self.allowance();
        let line = Line { number: self.line, text: &self.buffer[self.start..self.start + length] };
        self.start += taken;
        self.line += 1;
        self.column = 1;
        Ok(Some((line, allowance)))
    }

    /// Passes any blanks and empty lines, and returns the start of what follows.
    pub fn skip_space(&mut self) -> Result<&[u8]> {
        loop {
            match self.peek(1)?.iter().take_while(|byte| byte.is_ascii_whitespace()).count() {
                0 => return self.peek(256),
                blanks => self.consume(blanks),
            }
        }
    }

    /// The line and column of the next byte.
    pub fn place(&self) -> (u64, u64) {
        (self.line, self.column)
    }

    /// Puts `error` at the next byte.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.line, self.column)
    }

    /// What the cells may take. It changes as more is read.
    pub fn allowance(&self) -> Allowance {
        let expansion = self.unzipping.as_ref().map_or(u64::MAX, |unzipping| unzipping.limit());
        Allowance { budget: self.budget.less(self.buffer.len().saturating_sub(4 * CHUNK)), expansion }
    }

    /// All the rest of the file, and what its cells may take.
    pub fn rest(&mut self) -> Result<(&[u8], Allowance)> {
        self.peek(usize::MAX)?;
        Ok((&self.buffer[self.start..self.end], self.allowance()))
    }

    /// Reads a compressed file to its end, where its checksum is. Damage there explains any fault in the text.
    pub fn finish<T>(mut self, outcome: Result<T>) -> Result<(T, Option<Note>)> {
        if self.unzipping.is_some()
            && !self.ended
            && outcome.as_ref().err().is_none_or(|error| error.line > 0)
        {
            let drained = io::copy(&mut self.source, &mut io::sink()).map_err(Error::from);
            if let Some(error) = drained.err().filter(|error| outcome.is_ok() || error.kind == Kind::Input) {
                return Err(error);
            }
        }
        Ok((outcome?, self.unzipping.and_then(|unzipping| unzipping.note())))
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        // The margin is for the title of a grid that was written at the limit.
        if self.end > MAX_HELD + CHUNK {
            let message =
                "the file is longer than 1 GiB, the limit for a grid or a list; use RLE or macrocell";
            return Err(self.locate(Error::new(Kind::Limit, message)));
        }
        if self.end == self.buffer.len() {
            if self.end >= self.budget.bytes().max(4 * CHUNK) {
                return Err(self.budget.exceeded("the file's text"));
            }
            self.buffer.try_reserve(CHUNK)?;
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let length = self.source.read(&mut self.buffer[self.end..])?;
        self.ended = length == 0;
        self.take_in(length);
        Ok(())
    }

    /// Takes in `length` new bytes, with CR and CRLF turned into LF.
    fn take_in(&mut self, length: usize) {
        let fresh = self.end..self.end + length;
        if self.is_binary
            || !self.after_carriage_return && memchr(b'\r', &self.buffer[fresh.clone()]).is_none()
        {
            self.end = fresh.end;
            return;
        }
        for at in fresh {
            let byte = self.buffer[at];
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += usize::from(byte != b'\n' || !self.after_carriage_return);
            self.after_carriage_return = byte == b'\r';
        }
    }
}

/// The first `length` bytes of `source`, and all of it again.
pub fn peeked<'a>(mut source: Box<dyn Read + 'a>, length: usize) -> Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut head = Vec::new();
    let has_ended = source.by_ref().take(length as u64).read_to_end(&mut head)? < length;
    // A terminal that has ended would wait for a second end.
    let rest = source.take(if has_ended { 0 } else { u64::MAX });
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// The memory that a file's cells may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub budget: Budget,
    expansion: u64,
}

impl Allowance {
    /// What is left once `bytes` are spent.
    pub fn less(self, bytes: usize) -> Self {
        Self { budget: self.budget.less(bytes), expansion: self.expansion.saturating_sub(bytes as u64) }
    }

    #[inline]
    pub fn check(self, bytes: usize) -> Result<()> {
        if bytes as u64 > self.expansion {
            return Err(gzip::too_swollen());
        }
        if bytes > self.budget.bytes() { Err(self.budget.exceeded("the pattern")) } else { Ok(()) }
    }
}
