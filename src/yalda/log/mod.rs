//! Reading a log as a stream.
//!
//! The shuffles are composed as they arrive, so memory follows the text's length. Line breaks carry no
//! meaning: a log is sound if its numbers, taken a text's length at a time, are all permutations. Lines
//! serve only to put the blame in the right place.

mod plain;
mod scanner;
mod shape;

use std::io::Read;
use std::mem;
use std::slice::ChunksExact;

use parlor_base::memory::{TryPush, collected, zeroed};
use parlor_base::{Error, Kind, Result};
use parlor_text::utf8_reader;

pub(super) use self::scanner::is_separator;
use self::scanner::{Number, Scanner};
use self::shape::Shape;
use super::characters;

/// The most indices that are kept to show a decode's steps.
const MOST_KEPT: usize = 1 << 27;

/// In place of an origin, once the current shuffle has used its index.
const TAKEN: u32 = u32::MAX;

#[derive(Debug)]
pub struct Log {
    /// For each place in the scrambled text, where its character was in the verse.
    origins: Vec<u32>,
    /// Every shuffle, end to end, if they were asked for.
    kept: Option<Vec<u32>>,
}

impl Log {
    pub fn read(source: impl Read, keep_steps: bool) -> Result<Self> {
        let mut scanner = Scanner::new(utf8_reader(Box::new(source))?)?;
        let (shape, head) = Shape::read(&mut scanner)?;
        let mut composer = Composer::new(shape, keep_steps)?;
        head.into_iter().try_for_each(|number| composer.take(number))?;
        while let Some(number) = scanner.number()? {
            composer.take(number)?;
            composer.take_plain(&mut scanner);
        }
        composer.finish()
    }

    pub(super) fn origins(&self) -> &[u32] {
        &self.origins
    }

    pub(super) fn shuffles(&self) -> Option<ChunksExact<'_, u32>> {
        self.kept.as_ref().map(|kept| kept.chunks_exact(self.origins.len()))
    }
}

struct Composer {
    shape: Shape,
    /// The origins before the current shuffle. Each moves to `new` when its index comes.
    old: Vec<u32>,
    new: Vec<u32>,
    /// How many indices the current shuffle has so far.
    filled: usize,
    kept: Option<Vec<u32>>,
    /// The current shuffle's first number, if it shares a line with the shuffle before.
    run_on: Option<Number>,
    /// The line of the last number taken, and the column after it.
    end: (u64, u64),
    /// A line that was too short or too long. That is harmless if the numbers come right, and otherwise it
    /// is the cause of whatever goes wrong next.
    suspect: Option<Error>,
}

impl Composer {
    fn new(shape: Shape, keep_steps: bool) -> Result<Self> {
        Ok(Self {
            old: collected(0..shape.length as u32)?,
            new: zeroed(shape.length)?,
            shape,
            filled: 0,
            kept: keep_steps.then(Vec::new),
            run_on: None,
            end: (0, 0),
            suspect: None,
        })
    }

    fn take(&mut self, number: Number) -> Result<()> {
        let starts_line = number.line != self.end.0;
        if self.filled == self.shape.length {
            mem::swap(&mut self.old, &mut self.new);
            self.filled = 0;
            self.run_on = (!starts_line).then_some(number);
            self.suspect.take_if(|_| starts_line);
        } else if starts_line && self.filled > 0 && self.shape.is_by_lines && self.suspect.is_none() {
            self.suspect = Some(self.cut_short());
        }
        match self.old.get_mut(number.value as usize).map(|origin| mem::replace(origin, TAKEN)) {
            Some(origin) if origin != TAKEN => self.new[self.filled] = origin,
            _ => return Err(self.suspect.take().unwrap_or_else(|| self.misplaced(number))),
        }
        self.filled += 1;
        self.end = (number.line, number.column + number.width as u64);
        if let Some(kept) = &mut self.kept {
            if kept.len() == MOST_KEPT {
                let message = format!("steps are kept for at most {MOST_KEPT} indices; decode without them");
                return Err(Error::new(Kind::Limit, message));
            }
            kept.try_push(number.value)?;
        }
        Ok(())
    }

    /// Goes on at full speed, and leaves anything unusual to `take`.
    fn take_plain(&mut self, scanner: &mut Scanner) {
        if self.kept.is_some() {
            return;
        }
        let reached = plain::compose(scanner.with_lead(), &mut self.old, &mut self.new, self.filled);
        if reached.begun > 0 {
            self.run_on = None;
            self.suspect = None;
        }
        if reached.begun % 2 == 1 {
            mem::swap(&mut self.old, &mut self.new);
        }
        self.filled = reached.filled;
        self.end = scanner.skip_plain(reached.bytes, reached.begun > 0);
    }

    fn finish(mut self) -> Result<Log> {
        if self.filled < self.shape.length {
            return Err(self.suspect.take().unwrap_or_else(|| self.cut_short()));
        }
        Ok(Log { origins: self.new, kept: self.kept })
    }

    /// The error for an index that is repeated or out of range.
    fn misplaced(&self, Number { value, line, column, .. }: Number) -> Error {
        let fault = if (value as usize) < self.shape.length { "repeated" } else { "out of range" };
        self.fault(format!("index {value} is {fault}")).at(line, column)
    }

    /// The error for a shuffle that stops here.
    fn cut_short(&self) -> Error {
        let (length, filled) = (self.shape.length, self.filled);
        match self.run_on {
            Some(extra) if self.shape.is_by_lines && 2 * filled <= length => self.misplaced(extra),
            _ => {
                let missing = self.old.iter().position(|&origin| origin != TAKEN).unwrap_or_default();
                self.fault(format!(
                    "index {missing} is missing, as this shuffle has only {filled} of {length}"
                ))
                .at(self.end.0, self.end.1)
            }
        }
    }

    fn fault(&self, fault: String) -> Error {
        let (text, last) = (characters(self.shape.length), self.shape.length - 1);
        Error::input(format!(
            "{fault}; for a text of {text} each shuffle holds 0 to {last} once, so mend it or copy the log again"
        ))
    }
}

#[cfg(test)]
mod tests;
