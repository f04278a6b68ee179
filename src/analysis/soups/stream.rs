//! Reading soups from a stream of patterns, such as a search program prints.
//!
//! Each is RLE up to its `!`, or an apgcode on a line. They are all read first, so that a slip in the last costs no
//! work, and so that a tally knows the stream by its content.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use md5::{Digest, Md5};
use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Kind, Result};
use parlor_format::{ReadAs, ReadOptions, apgcode};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Pattern, Snapshot};

use super::Soups;

const LONGEST_PATTERN: u64 = 16 << 20;

/// The soups, how many they are, and the rule that they share.
pub fn read(source: impl Read, options: &ReadOptions, budget: Budget) -> Result<(Soups, u64, Rule)> {
    let mut stream = Stream { source: BufReader::new(source), text: Vec::new(), line: 1 };
    let mut options = options.clone();
    let mut patterns = Vec::new();
    let mut first_rule = None;
    let mut digest = Md5::new();
    let mut bytes = 0;
    while let Some((length, format)) = stream.next()? {
        let line = stream.line;
        options.read_as = Some(format);
        let loaded = parlor_format::read(&stream.text[..length], &options, budget).map_err(|error| {
            let within = error.note.line.max(1);
            let column = error.note.column;
            error.at(line + within - 1, column)
        })?;
        let Pattern { cells, rule, board, .. } = loaded.pattern.unmarked(budget)?;
        let first = first_rule.get_or_insert_with(|| rule.clone());
        if rule != *first {
            let message =
                format!("this pattern is of the rule {rule}, and the first of {first}; name one for all");
            return Err(Error::input(message).at(line, 0).with_option("rule"));
        } else if board != Board::Plane {
            let message =
                "a stream of soups runs on the plane, and this pattern has a board; search on the plane";
            return Err(Error::new(Kind::Unsupported, message).at(line, 0).with_setting("board", "plane"));
        }
        let cells = Snapshot::new(cells, &rule, board, &BigUint::ZERO, budget)?.try_clone()?;
        bytes += 2 * size_of::<Snapshot>() + cells.bits.bytes() + cells.states.bytes();
        budget.check(bytes as u128, "the stream of patterns")?;
        digest.update(cells.fingerprint([true; 2]).to_le_bytes());
        patterns.try_push(cells)?;
        stream.consume(length);
    }
    let rule = first_rule.ok_or_else(|| Error::input("the stream has no patterns; give RLE or apgcodes"))?;
    let root = format!("{:012x}:", u128::from_be_bytes(digest.finalize().into()) >> 80);
    let count = patterns.len() as u64;
    Ok((Soups::Stream { root, patterns: Arc::new(patterns) }, count, rule))
}

struct Stream<R> {
    source: BufReader<R>,
    /// What has been read and not consumed, which starts on `line`.
    text: Vec<u8>,
    line: u64,
}

impl<R: Read> Stream<R> {
    /// The length and format of the pattern that `text` starts with, once enough is read.
    fn next(&mut self) -> Result<Option<(usize, ReadAs)>> {
        let mut start = 0;
        let mut has_content = false;
        loop {
            let line = &self.text[start..];
            let opening = line.trim_ascii_start();
            if !opening.is_empty() && !opening.starts_with(b"#") {
                if !has_content && apgcode::has_prefix(opening) {
                    return Ok(Some((self.text.len(), ReadAs::Apgcode)));
                } else if let Some(end) = memchr::memchr(b'!', line) {
                    return Ok(Some((start + end + 1, ReadAs::Rle)));
                }
                has_content = true;
            }
            start = self.text.len();
            let room = LONGEST_PATTERN.saturating_sub(start as u64);
            if room == 0 {
                let message = "a pattern in a stream of soups is at most 16 MiB; check that each ends in '!'";
                return Err(Error::new(Kind::Limit, message).at(self.line, 0));
            } else if self.source.by_ref().take(room).read_until(b'\n', &mut self.text)? == 0 {
                let cut = || Error::input("the stream ends before this pattern's '!'; give all of it");
                return if has_content { Err(cut().at(self.line, 0)) } else { Ok(None) };
            }
        }
    }

    fn consume(&mut self, length: usize) {
        // The next pattern starts on its own line, unless there is more on this one.
        let length = if self.text[length..].trim_ascii().is_empty() { self.text.len() } else { length };
        self.line += memchr::memchr_iter(b'\n', &self.text[..length]).count() as u64;
        self.text.drain(..length);
    }
}
