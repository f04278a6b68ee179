//! A file as the readers see it: unzipped, in UTF-8, with every line ending in `\n`, a piece at a time.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use flate2::bufread::GzDecoder;
use memchr::{memchr, memchr_iter, memrchr};

use crate::error::{Error, Kind, Result};
use crate::memory::{Budget, Size};
use crate::text::{quote, utf8_reader};

const CHUNK: usize = 1 << 16;

/// The most text that is held at once: a line, or a whole grid.
const MAX_HELD: usize = 1 << 30;

/// Real patterns shrink less than this. A gzip file that has grown by more stops at `MAX_BOMB` bytes, of
/// text or of cells.
const MAX_EXPANSION: u64 = 100;
const MAX_BOMB: u64 = 64 << 20;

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
        error.at(self.number, 1 + code_points(&self.text[..before]))
    }

    pub fn error(&self, part: &[u8], message: impl Into<String>) -> Error {
        self.locate(part, Error::input(message))
    }
}

fn code_points(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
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
    /// The place of `buffer[start]`.
    line: u64,
    column: u64,
    budget: Budget,
    /// For gzip, whether it has grown by more than `MAX_EXPANSION`.
    swollen: Option<Rc<Cell<bool>>>,
}

impl<'a> Input<'a> {
    pub fn open(mut source: impl Read + 'a, budget: Budget) -> Result<Self> {
        let mut magic = Vec::new();
        source.by_ref().take(2).read_to_end(&mut magic)?;
        let swollen = (magic == GZIP_MAGIC).then(Rc::default);
        let source = Cursor::new(magic).chain(source);
        let source = match &swollen {
            Some(swollen) => utf8_reader(Gunzip::new(source, Rc::clone(swollen)))?,
            None => utf8_reader(source)?,
        };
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
            swollen,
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
        self.line += memchr_iter(b'\n', passed).count() as u64;
        self.column = match memrchr(b'\n', passed) {
            Some(last) => 1 + code_points(&passed[last + 1..]),
            None => self.column + code_points(passed),
        };
    }

    /// The next line, or the rest of this one.
    #[inline]
    pub fn line(&mut self) -> Result<Option<Line<'_>>> {
        let mut searched = 0;
        let (length, taken) = loop {
            let text = self.peek(searched + 1)?;
            match memchr(b'\n', &text[searched..]) {
                Some(at) => break (searched + at, searched + at + 1),
                None if text.is_empty() => return Ok(None),
                None if text.len() == searched => break (searched, searched),
                None => searched = text.len(),
            }
        };
        let line = Line { number: self.line, text: &self.buffer[self.start..self.start + length] };
        (self.start, self.line, self.column) = (self.start + taken, self.line + 1, 1);
        Ok(Some(line))
    }

    /// Passes any spaces and tabs, and returns the start of what follows.
    pub fn skip_blanks(&mut self) -> Result<&[u8]> {
        loop {
            match self.peek(1)?.iter().take_while(|byte| b" \t".contains(byte)).count() {
                0 => return self.peek(256),
                blanks => self.consume(blanks),
            }
        }
    }

    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// Puts `error` at the next byte.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.line, self.column)
    }

    /// What the cells may take. It can fall as more is read.
    pub fn allowance(&self) -> Allowance {
        let swollen = self.swollen.as_ref().is_some_and(|swollen| swollen.get());
        Allowance { budget: self.budget.less(self.buffer.len().saturating_sub(4 * CHUNK)), swollen }
    }

    /// Reads gzip to its end, where its checksum is.
    pub fn finish(mut self) -> Result<()> {
        if self.swollen.is_some() {
            io::copy(&mut self.source, &mut io::sink())?;
        }
        Ok(())
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end > MAX_HELD {
            let message = "a line or a grid is longer than 1 GiB, which is the limit; use RLE or macrocell";
            return Err(self.locate(Error::new(Kind::Limit, message)));
        }
        if self.end == self.buffer.len() {
            if self.end >= self.budget.0.max(4 * CHUNK) {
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
        if !self.after_carriage_return && memchr(b'\r', &self.buffer[fresh.clone()]).is_none() {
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

/// The memory that a file's cells may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub budget: Budget,
    swollen: bool,
}

impl Allowance {
    #[inline]
    pub fn check(self, bytes: usize) -> Result<()> {
        if self.swollen && bytes as u64 > MAX_BOMB {
            return Err(bomb());
        }
        if bytes > self.budget.0 { Err(self.budget.exceeded("the pattern")) } else { Ok(()) }
    }
}

fn bomb() -> Error {
    let message = format!(
        "the gzip file expands more than {MAX_EXPANSION}-fold and past {}, which is the limit; \
         if that is right, unpack it with gunzip first",
        Size(MAX_BOMB.into())
    );
    Error::new(Kind::Limit, message)
}

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Unzips each member of a gzip file in turn.
struct Gunzip<R> {
    /// `None` after the last member.
    member: Option<GzDecoder<BufReader<io::Take<R>>>>,
    unzipped: u64,
    swollen: Rc<Cell<bool>>,
}

impl<R: Read> Gunzip<R> {
    fn new(source: R, swollen: Rc<Cell<bool>>) -> Self {
        // `Take` is here to count the bytes.
        Self { member: Some(GzDecoder::new(BufReader::new(source.take(u64::MAX)))), unzipped: 0, swollen }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            let length = member.read(buffer).map_err(damaged)?;
            let source = member.get_mut();
            let zipped = u64::MAX - source.get_ref().limit() - source.buffer().len() as u64;
            self.unzipped += length as u64;
            self.swollen.set(self.unzipped / MAX_EXPANSION > zipped);
            if self.swollen.get() && self.unzipped > MAX_BOMB {
                return Err(bomb().into());
            }
            if length > 0 {
                return Ok(length);
            }
            // Like gzip itself, allow padding after the last member.
            let more =
                source.fill_buf()?.first().is_some_and(|&byte| byte != 0 && !byte.is_ascii_whitespace());
            self.member = self.member.take().filter(|_| more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Tells the decoder's own errors from those of the source, which pass through it.
fn damaged(error: io::Error) -> io::Error {
    let fault = match error.kind() {
        io::ErrorKind::UnexpectedEof => "is cut off",
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => "is damaged",
        _ => return error,
    };
    Error::input(format!("the gzip file {fault}; get a whole copy of it")).into()
}
