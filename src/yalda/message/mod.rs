//! A whole puzzle in one message: the text and the log together.

mod informal;
mod language;
mod versioned;

use std::io::{self, Read};

use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{is_blank, is_copying_mark};
use parlor_text::utf8_bytes;

pub use self::language::Language;
pub use self::versioned::{text_in_message, write_message, write_short_message};
use super::fit::Doubt;
use super::{Log, Text};

const LARGEST_MESSAGE: usize = 1 << 26;

/// A file that is a sound log for this long is taken for nothing else, so that a log of any length streams.
const LONGEST_LOOK: usize = 1 << 21;

#[derive(Debug)]
pub struct Message {
    pub log: Log,
    /// Of the log's length. `None` if the file is only a log.
    pub text: Option<Text>,
    /// A doubt about how the text was found.
    pub note: Option<Doubt>,
}

impl Message {
    /// Reads a message or a bare log. `None` if there is nothing to read.
    pub fn read(source: impl Read, keep_steps: bool) -> Result<Option<Self>> {
        let mut recorder = Recorder { source, bytes: Vec::new() };
        let not_a_log = match Log::read(&mut recorder, keep_steps) {
            Ok(log) => return Ok(Some(Self { log, text: None, note: None })),
            Err(error) if error.kind == Kind::Input && recorder.bytes.len() < LONGEST_LOOK => error,
            Err(error) => return Err(error),
        };
        let file = recorder.whole()?;
        if file.is_empty() {
            return Ok(None);
        }
        let file = utf8_bytes(&file[..], file.len())?;
        match versioned::read(&file, keep_steps)? {
            Some(message) => Ok(Some(message)),
            None => informal::read(&file, keep_steps)?.ok_or(not_a_log).map(Some),
        }
    }
}

/// Keeps the start of what is read, in case it turns out to be no log.
struct Recorder<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: Read> Recorder<R> {
    fn keep(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn whole(mut self) -> Result<Vec<u8>> {
        let mut piece = [0; 4096];
        while let count @ 1.. = self.source.read(&mut piece)? {
            self.keep(&piece[..count])?;
            if self.bytes.len() > LARGEST_MESSAGE {
                let message = format!(
                    "this is no log, and a message has at most {LARGEST_MESSAGE} bytes; give the log and the text apart"
                );
                return Err(Error::new(Kind::Limit, message));
            }
        }
        Ok(self.bytes)
    }
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.bytes.len() < LONGEST_LOOK {
            self.keep(&buffer[..count])?;
        }
        Ok(count)
    }
}

/// Why mail or chat would change `text` if it were sent as it is.
pub fn mailing_hazard(text: &Text) -> Option<Doubt> {
    let text = &text.0;
    let is_fragile =
        |&each: &char| each != ' ' && (each.is_whitespace() || each.is_control() || is_copying_mark(each));
    if text.windows(2).any(|pair| pair == [' ', ' ']) {
        Some(c"the text has two spaces in a row, which mail and chat collapse")
    } else if text.first().into_iter().chain(text.last()).any(|&end| is_blank(end)) {
        Some(c"the text has a space at an end, which mail and chat drop")
    } else if text.iter().any(is_fragile) {
        Some(c"the text has a line break, a tab or an invisible character, which mail and chat change")
    } else {
        None
    }
}

#[cfg(test)]
mod tests;
