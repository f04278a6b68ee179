//! Parlor's own message, made to survive mail and chat.
//!
//! White space and `>` mean nothing anywhere in it, so it may be wrapped, reflowed, trimmed and quoted. Its
//! text has no punctuation for a chat to take as markup, and nothing that normalisation would change. The
//! CRC-32 of the verse shows any other damage, such as a lost line, which would leave a valid log.
//!
//! Version 1 holds its log. Version 2 is short enough for a chat: in the log's place it names the file that has
//! it. The words that mark out the parts are the same in every language.

use std::io::{self, Write};
use std::iter;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{is_blank, is_combining};
use unicode_normalization::{IsNormalized, is_nfkc_quick};

use super::{LARGEST_MESSAGE, Language, Message};
use crate::{Log, Text, scramble, unshuffled};

const START: &str = "Yalda puzzle, version ";
const WITH_LOG: u32 = 1;
const WITHOUT_LOG: u32 = 2;
const TEXT: &str = "text:";
const LOG: &str = "log:";
const END: &str = "end of puzzle, checksum ";
const SPACE: char = '␣';

/// In bytes, which is what the simplest wrappers count.
const LINE: usize = 60;

/// Writes the puzzle that `scramble` makes, as one message.
pub fn write_message(
    verse: &Text,
    seed: &[u8],
    rounds: Option<u64>,
    language: Language,
    mut out: impl Write,
) -> Result<()> {
    let (mut log, mut message) = (Vec::new(), Vec::new());
    log.try_reserve_exact(most_bytes(verse, rounds)?)?;
    message.try_reserve_exact(most_bytes(verse, rounds)?)?;
    let puzzle = scramble(verse, seed, rounds, &mut log)?;
    write_down_to_log(&puzzle, WITH_LOG, language, &mut message)?;
    for byte in log {
        match byte {
            b' ' => message.push(b','),
            b'\n' => message.extend(b";\n"),
            digit => message.push(digit),
        }
    }
    writeln!(message, "\n{END}{}", checksum(verse)?)?;
    Ok(out.write_all(&message)?)
}

/// As `write_message`, with the name of the log's file in place of the log.
pub fn write_short_message(
    verse: &Text,
    seed: &[u8],
    rounds: Option<u64>,
    language: Language,
    log_name: &str,
    mut out: impl Write,
) -> Result<()> {
    let mut message = Vec::new();
    message.try_reserve_exact(most_bytes(verse, Some(0))?)?;
    write_down_to_log(&scramble(verse, seed, rounds, io::sink())?, WITHOUT_LOG, language, &mut message)?;
    writeln!(message, "{}\n{log_name}\n\n{END}{}", language.log_is_beside(), checksum(verse)?)?;
    Ok(out.write_all(&message)?)
}

fn write_down_to_log(puzzle: &Text, version: u32, language: Language, message: &mut Vec<u8>) -> Result<()> {
    writeln!(message, "{START}{version}\n\n{}\n\n{TEXT}", language.guide())?;
    let mut line_start = message.len();
    for &character in &puzzle.0 {
        if message.len() - line_start >= LINE {
            message.push(b'\n');
            line_start = message.len();
        }
        match character {
            ' ' => write!(message, "{SPACE}")?,
            _ if travels_well(character) => write!(message, "{character}")?,
            _ => write!(message, "[U+{:04X}]", character as u32)?,
        }
    }
    Ok(writeln!(message, "\n\n{LOG}")?)
}

/// A bound on a message's size. It leaves room below the reader's limit for quoting and wrapping.
fn most_bytes(verse: &Text, rounds: Option<u64>) -> Result<usize> {
    const LIMIT: usize = LARGEST_MESSAGE / 4;
    let length = verse.0.len() as u64;
    let line = length * (length.max(1).ilog10() as u64 + 2) + 1;
    let bytes = rounds.unwrap_or(100).saturating_mul(line).saturating_add(11 * length + 1024);
    usize::try_from(bytes).ok().filter(|&bytes| bytes <= LIMIT).ok_or_else(|| {
        let message =
            format!("the message could pass {LIMIT} bytes; shorten the verse, or shuffle it fewer times");
        Error::new(Kind::Limit, message).with_option("rounds")
    })
}

fn travels_well(character: char) -> bool {
    character.is_alphanumeric()
        && !is_combining(character)
        && is_nfkc_quick(iter::once(character)) == IsNormalized::Yes
}

fn checksum(verse: &Text) -> Result<String> {
    let mut crc = flate2::Crc::new();
    crc.update(verse.to_utf8()?.as_bytes());
    Ok(format!("{:08x}", crc.sum()))
}

/// `None` if `file` has no such message.
pub(super) fn read(file: &[u8], keep_steps: bool) -> Result<Option<Message>> {
    let read_copy = |copy: &str| {
        let Parts { version, text, log, sum } = Parts::of(copy)?;
        if version == WITHOUT_LOG {
            return Err(Error::input(
                "this message's log is in a file beside it; give the log, and then the message",
            ));
        }
        let in_log =
            |error: Error| if error.kind == Kind::Input { damaged("has a damaged log") } else { error };
        let log = Log::read(log.as_bytes(), keep_steps).map_err(in_log)?;
        Ok((checked_text(text, &log, sum)?, log))
    };
    Ok(only_puzzle(file, read_copy)?.map(|(text, log)| Message { log, text: Some(text), note: None }))
}

/// The text that goes with `log`, if `file` is a message and no bare text.
pub fn text_in_message(file: &Text, log: &Log) -> Result<Option<Text>> {
    let read_copy = |copy: &str| {
        let Parts { text, sum, .. } = Parts::of(copy)?;
        let mismatch = |error: Error| match error.kind {
            Kind::Input => Error::input(
                "the message and the log do not go together; give the log that came with it, and copy both again whole",
            ),
            _ => error,
        };
        Ok((checked_text(text, log, sum).map_err(mismatch)?, ()))
    };
    Ok(only_puzzle(file.to_utf8()?.as_bytes(), read_copy)?.map(|(text, ())| text))
}

/// A thread of replies may hold a message many times, and some of the copies cut short.
fn only_puzzle<T>(file: &[u8], read_copy: impl Fn(&str) -> Result<(Text, T)>) -> Result<Option<(Text, T)>> {
    let (mut found, mut fault) = (None::<(Text, T)>, None);
    for copy in squeezed(file)?.split(&squeezed(START.as_bytes())?).skip(1) {
        match (read_copy(copy), &found) {
            (Ok(puzzle), None) => found = Some(puzzle),
            (Ok(puzzle), Some(first)) if puzzle.0 != first.0 => {
                return Err(Error::input("there is more than one puzzle here; keep only one"));
            }
            (Ok(_), Some(_)) => {}
            (Err(error), _) => fault = Some(error),
        }
    }
    match fault {
        Some(error) if found.is_none() => Err(error),
        _ => Ok(found),
    }
}

/// `file` without what mail and chat may add or remove. Bytes go first, in case a wrap cut a letter in two.
fn squeezed(file: &[u8]) -> Result<String> {
    let bytes = collected(file.iter().copied().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'>'))?;
    let mut text = String::new();
    text.try_reserve_exact(bytes.len())?;
    text.extend(bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|&each| !is_blank(each)));
    Ok(text)
}

struct Parts<'a> {
    version: u32,
    text: &'a str,
    log: &'a str,
    sum: &'a str,
}

impl<'a> Parts<'a> {
    /// `copy` is squeezed, and starts at the version's number.
    fn of(copy: &'a str) -> Result<Self> {
        let version =
            copy[..copy.bytes().take(9).take_while(u8::is_ascii_digit).count()].parse().unwrap_or(WITH_LOG);
        if !(WITH_LOG..=WITHOUT_LOG).contains(&version) {
            let message = format!(
                "the message is of version {version}, and this Parlor reads up to {WITHOUT_LOG}; get a newer one"
            );
            return Err(Error::new(Kind::Unsupported, message));
        }
        let parts = || {
            let (text, rest) = copy.split_once(TEXT)?.1.split_once(LOG)?;
            let (log, sum) = rest.split_once(&END.replace(' ', ""))?;
            Some(Self { version, text, log, sum: sum.get(..8)? })
        };
        parts().ok_or_else(|| damaged("is cut short"))
    }
}

fn checked_text(spelled: &str, log: &Log, sum: &str) -> Result<Text> {
    let text = unspelled(spelled)?;
    if text.0.len() != log.origins().len() {
        return Err(damaged("has a damaged text"));
    }
    if !checksum(&unshuffled(&text.0, log)?)?.eq_ignore_ascii_case(sum) {
        return Err(damaged("does not match its checksum, so a line was lost or a letter changed"));
    }
    Ok(text)
}

fn unspelled(mut rest: &str) -> Result<Text> {
    let mut text = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (character, after) = match first {
            SPACE => (' ', &rest[SPACE.len_utf8()..]),
            '[' => spelled(rest).ok_or_else(|| damaged("has a damaged text"))?,
            _ => (first, &rest[first.len_utf8()..]),
        };
        text.try_push(character)?;
        rest = after;
    }
    Ok(Text(text))
}

/// The character that `text` starts by spelling, as in `[U+200C]`, and what follows it.
fn spelled(text: &str) -> Option<(char, &str)> {
    let (digits, after) = text.strip_prefix("[U+")?.split_once(']')?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after))
}

fn damaged(fault: &str) -> Error {
    Error::input(format!(
        "the message {fault}; copy all of it again as it is shown, down to 'end of puzzle', and save it as UTF-8"
    ))
}
