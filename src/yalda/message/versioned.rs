//! Parlor's own message, made to survive mail and chat.
//!
//! White space and `>` mean nothing anywhere in it, so it may be wrapped, reflowed, trimmed and quoted. Its
//! text has no punctuation for a chat to take as markup, and nothing that normalisation would change. The
//! CRC-32 of the verse shows any other damage, such as a lost line, which would leave a valid log.

use std::io::Write;
use std::iter;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{is_blank, is_combining};
use unicode_normalization::{IsNormalized, is_nfkc_quick};

use super::{LARGEST_MESSAGE, Message};
use crate::{Log, Text, decode, scramble};

const START: &str = "Yalda puzzle, version ";
const VERSION: u32 = 1;
const GUIDE: &str = "\
To find the verse, undo the shuffles, last first. Each line of
the log is one shuffle: new[k] = old[line[k]]. In the text, ␣
is a space, [U+002A] is the character with that code, and line
breaks do not count. Or save all of this: yalda decode FILE";
const TEXT: &str = "text:";
const LOG: &str = "log:";
const END: &str = "end of puzzle, checksum ";
const SPACE: char = '␣';

/// In bytes, which is what the simplest wrappers count.
const LINE: usize = 60;

/// Writes the puzzle that `scramble` makes, as one message.
pub fn write_message(verse: &Text, seed: &[u8], rounds: Option<u64>, mut out: impl Write) -> Result<()> {
    let mut log = Vec::new();
    log.try_reserve_exact(most_bytes(verse, rounds)?)?;
    let puzzle = scramble(verse, seed, rounds, &mut log)?;
    let mut message = Vec::new();
    message.try_reserve_exact(most_bytes(verse, rounds)?)?;
    writeln!(message, "{START}{VERSION}\n\n{GUIDE}\n\n{TEXT}")?;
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
    writeln!(message, "\n\n{LOG}")?;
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

/// `None` if `file` has no such message. A thread of replies may hold it many times.
pub(super) fn read(file: &[u8], keep_steps: bool) -> Result<Option<Message>> {
    let (mut found, mut fault) = (None::<Message>, None);
    for copy in squeezed(file)?.split(&squeezed(START.as_bytes())?).skip(1) {
        match (read_copy(copy, keep_steps), &found) {
            (Ok(message), None) => found = Some(message),
            (Ok(message), Some(first)) if message.text != first.text => {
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

/// `copy` is squeezed, and starts at the version's number.
fn read_copy(copy: &str, keep_steps: bool) -> Result<Message> {
    let version = &copy[..copy.bytes().take(9).take_while(u8::is_ascii_digit).count()];
    if version.parse().is_ok_and(|version: u32| version != VERSION) {
        let message =
            format!("the message is of version {version}, and this Parlor reads {VERSION}; get a newer one");
        return Err(Error::new(Kind::Unsupported, message));
    }
    let parts = || {
        let (text, rest) = copy.split_once(TEXT)?.1.split_once(LOG)?;
        let (log, sum) = rest.split_once(&END.replace(' ', ""))?;
        Some((text, log, sum.get(..8)?))
    };
    let (text, log, sum) = parts().ok_or_else(|| damaged("is cut short"))?;
    let in_log = |error: Error| if error.kind == Kind::Input { damaged("has a damaged log") } else { error };
    let (text, log) = (unspelled(text)?, Log::read(log.as_bytes(), keep_steps).map_err(in_log)?);
    if text.0.len() != log.origins().len() {
        return Err(damaged("has a damaged text"));
    }
    if !checksum(&decode(&text, &log)?.0)?.eq_ignore_ascii_case(sum) {
        return Err(damaged("does not match its checksum, so a line was lost or a letter changed"));
    }
    Ok(Message { log, text: Some(text), note: None })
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
