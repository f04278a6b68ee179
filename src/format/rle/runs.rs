//! The body of an RLE or MCell file: counts and tags, such as `2bo$3o`.

use parlor_base::{Error, Kind, Result};
use parlor_pattern::{Bitmap, Bytemap, Cells, MAX_COORDINATE};

use super::NO_BREAK_SPACE;
use super::short::{self, CHUNK};
use crate::draft::Draft;
use crate::input::{Allowance, Input, quote_first};
use crate::states::States;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Rle,
    /// With no `b` or `o`, and another letter for each 24 states.
    MCell,
}

impl Dialect {
    /// The letter that adds 24 to the state after it. Each later one adds 24 more.
    pub fn first_prefix(self) -> u8 {
        if self == Self::Rle { b'p' } else { b'a' }
    }
}

pub struct Runs {
    dialect: Dialect,
    bitmap: Bitmap,
    /// All the cells, from when one has a state above 1.
    bytemap: Option<Bytemap>,
    /// The cells not yet in the bitmap: the first `filled` bits of `word`, whose lowest is at (x, y).
    x: i64,
    y: i64,
    word: u64,
    filled: u64,
    /// The count so far, or 0.
    count: u64,
    /// The byte before the next.
    previous: u8,
    /// Whether there has been a `.` or an `A`, after which a `B` is state 2 and not a capital `b`.
    has_states: bool,
    /// Whether lines start with `>`, as in a reply.
    pub is_quoted: bool,
}

impl Runs {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            bitmap: Bitmap::default(),
            bytemap: None,
            x: 0,
            y: 0,
            word: 0,
            filled: 0,
            count: 0,
            previous: b'\n',
            has_states: false,
            is_quoted: false,
        }
    }

    /// Reads up to a `!` or a `#` after a blank, which it returns, or to the end of the file.
    pub fn read(&mut self, input: &mut Input, draft: &mut Draft) -> Result<Option<u8>> {
        loop {
            let mut allowance = input.allowance();
            if let Some(sieve) = &mut draft.sieve {
                sieve.offer(&mut self.bitmap)?;
                allowance = allowance.less(sieve.bytes());
            }
            allowance.check(self.bytemap.as_ref().map_or(self.bitmap.bytes(), Bytemap::bytes))?;
            // A state can take two letters, and a stray character four bytes.
            let text = input.peek(8)?;
            if text.is_empty() {
                return Ok(None);
            }
            let safe = if text.len() < 8 { text.len() } else { text.len().min(1 << 16) - 4 };
            let mut at = 0;
            let outcome = self.scan(text, &mut at, safe, draft, allowance);
            input.consume(at);
            if let Some(stop) = outcome.map_err(|error| input.locate(error))? {
                return Ok(Some(stop));
            }
        }
    }

    /// Reads the runs that start before `end`. On an error, `at` is its place.
    fn scan(
        &mut self,
        text: &[u8],
        at: &mut usize,
        end: usize,
        draft: &Draft,
        allowance: Allowance,
    ) -> Result<Option<u8>> {
        // Bytes are read one at a time up to here, having failed as short runs.
        let mut plain_until = 0;
        while *at < end {
            if *at >= plain_until && self.count < 10 && self.dialect == Dialect::Rle && self.bytemap.is_none()
            {
                *at += self.read_short_runs(&text[*at..end])?;
                plain_until = *at + CHUNK;
                continue;
            }
            match text[*at] {
                digit @ b'0'..=b'9' => {
                    let count =
                        self.count.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
                    self.count = count.ok_or_else(|| {
                        Error::new(Kind::Overflow, "a run count does not fit in 64 bits; the file is damaged")
                    })?;
                }
                b' ' | b'\t' | b'\n' => {}
                b'>' if self.is_quoted && (self.previous.is_ascii_whitespace() || self.previous == b'>') => {}
                b'$' => self.end_rows()?,
                b'!' => return Ok(Some(b'!')),
                b'#' if self.previous.is_ascii_whitespace() => return Ok(Some(b'#')),
                0xc2 if text[*at..].starts_with(NO_BREAK_SPACE) => *at += 1,
                _ => {
                    let (state, length) = self.state(&text[*at..], draft.states)?;
                    self.add_run(draft.kept_state(state)?, allowance)?;
                    *at += length - 1;
                }
            }
            self.previous = text[*at];
            *at += 1;
        }
        Ok(None)
    }

    /// Reads whole chunks of short runs, for as long as there are any. Returns how many bytes it took.
    #[inline(never)]
    fn read_short_runs(&mut self, text: &[u8]) -> Result<usize> {
        let (mut count, mut taken) = (self.count as u8, 0);
        for chunk in text.as_chunks().0 {
            let Some((cells, length)) = short::decode(chunk, &mut count) else { break };
            self.word |= cells << self.filled;
            self.filled += u64::from(length);
            if self.filled >= 64 {
                self.bitmap.push_word(self.x, self.y, self.word)?;
                self.x += 64;
                self.filled -= 64;
                self.word = cells >> (u64::from(length) - self.filled);
            }
            taken += CHUNK;
            self.previous = chunk[CHUNK - 1];
        }
        self.count = count.into();
        Ok(taken)
    }

    /// The state that `text` starts with, and its length in letters.
    #[inline]
    fn state(&mut self, text: &[u8], states: States) -> Result<(u64, usize)> {
        let is_rle = self.dialect == Dialect::Rle;
        self.has_states |= matches!(text[0], b'.' | b'A');
        let is_two_state = is_rle && states == States::Two && !self.has_states;
        let of_letter = |letter: u8| u64::from(letter - b'A' + 1);
        Ok(match *text {
            [b'.', ..] => (0, 1),
            [b'b', ..] if is_rle => (0, 1),
            [b'o', ..] if is_rle => (1, 1),
            [b'B', ..] if is_two_state => (0, 1),
            [b'O' | b'X' | b'Y' | b'Z' | b'x' | b'y', ..] if is_two_state => (1, 1),
            [letter @ b'A'..=b'X', ..] => (of_letter(letter), 1),
            [high @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                (24 * u64::from(high - b'o') + of_letter(letter), 2)
            }
            [high @ b'a'..=b'j', letter @ b'A'..=b'X', ..] if !is_rle => {
                (24 * u64::from(high - b'a' + 1) + of_letter(letter), 2)
            }
            // Collections of syntheses pick out cells by these letters.
            [b'p'..=b'z', ..] if is_rle => (1, 1),
            _ => {
                let tags = if is_rle { "b (dead), o (alive), $ and !" } else { ". (dead), A (alive) and $" };
                let stray = quote_first(text);
                return Err(Error::input(format!(
                    "{stray} has no place among the cells; use counts, {tags}"
                )));
            }
        })
    }

    #[inline]
    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    #[inline]
    fn add_run(&mut self, state: u8, allowance: Allowance) -> Result<()> {
        let (length, alive) = (self.take_count(), state != 0);
        if state > 1 && self.bytemap.is_none() {
            self.flush()?;
            self.bytemap = Some(Bytemap::from_bitmap(&std::mem::take(&mut self.bitmap), allowance.budget)?);
        }
        if let Some(bytemap) = &mut self.bytemap {
            let start = self.x;
            self.x = advanced(start, length)?;
            if alive && length >= 64 {
                allowance.check(bytemap.bytes().saturating_add(length as usize))?;
            }
            return bytemap.push_run(start, self.y, length, state, allowance.budget);
        }
        if length < 64 - self.filled {
            self.word |= ((u64::from(alive) << length) - u64::from(alive)) << self.filled;
            self.filled += length;
            return Ok(());
        }
        self.flush()?;
        let start = self.x;
        self.x = advanced(start, length)?;
        if alive {
            allowance.check(self.bitmap.bytes().saturating_add((length / 8) as usize))?;
            self.bitmap.push_run(start, self.y, length, allowance.budget)?;
        }
        Ok(())
    }

    fn end_rows(&mut self) -> Result<()> {
        self.flush()?;
        self.x = 0;
        self.y = advanced(self.y, self.take_count())?;
        Ok(())
    }

    #[inline]
    fn flush(&mut self) -> Result<()> {
        self.bitmap.push_word(self.x, self.y, std::mem::take(&mut self.word))?;
        self.x += std::mem::take(&mut self.filled) as i64;
        Ok(())
    }

    /// Whether the runs so far reach the end of a pattern of this size. Dead cells are left out at the end of
    /// a row, so the last row may be short if its line is whole. Dead rows may follow it.
    pub fn has_filled(&self, (width, height): (i64, i64), line_is_whole: bool) -> bool {
        let x = self.x + self.filled as i64;
        let ends_last_row = self.y + 1 == height && (x == width || x > 0 && line_is_whole);
        let bounds = self.bytemap.as_ref().map_or_else(|| self.bitmap.bounds(), Bytemap::bounds);
        let is_past = self.y >= height && self.word == 0 && bounds.is_none_or(|area| area.bottom() <= height);
        self.count == 0 && height > 0 && (ends_last_row || is_past)
    }

    pub fn finish(mut self) -> Result<Cells> {
        self.flush()?;
        Ok(self.bytemap.map_or(Cells::Flat(self.bitmap), Cells::FlatStates))
    }
}

fn advanced(from: i64, by: u64) -> Result<i64> {
    from.checked_add_unsigned(by).filter(|&to| to <= MAX_COORDINATE).ok_or_else(|| {
        Error::new(Kind::Limit, "the runs reach past 2^61 cells, which is the limit for RLE; use macrocell")
    })
}
