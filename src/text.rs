//! Turning files' bytes into UTF-8, and quoting them safely in messages.

use std::io::{self, Cursor, Read};

use crate::error::{Error, Result};

/// Streams `source` as UTF-8 with no byte order mark. UTF-16 of either order is converted; any other bytes
/// pass unchanged and unchecked, so that each reader decides where invalid ones matter.
pub fn utf8_reader<'a>(mut source: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    let (mark, big_endian) = match head[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            return Err(Error::input("the file is in UTF-32; save it as UTF-8").at(1, 1));
        }
        [0xff, 0xfe, ..] => (2, Some(false)),
        [0xfe, 0xff, ..] => (2, Some(true)),
        // With no mark, two characters of ASCII or of the Arabic block give UTF-16 away.
        [1..=0xff, 0 | 6, 1..=0xff, 0 | 6] => (0, Some(false)),
        [0 | 6, 1..=0xff, 0 | 6, 1..=0xff] => (0, Some(true)),
        _ => (0, None),
    };
    let source = Cursor::new(head.split_off(mark)).chain(source);
    Ok(match big_endian {
        None => Box::new(source),
        Some(big_endian) => Box::new(Utf16::new(source, big_endian)),
    })
}

/// All that `utf8_reader` makes of `file`, which has at most `length` bytes.
pub fn utf8_bytes(file: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Two bytes of UTF-16 make at most three of UTF-8, so reading allocates no more.
    bytes.try_reserve_exact(length + length / 2 + 64)?;
    utf8_reader(Box::new(file))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Utf16<R> {
    source: R,
    big_endian: bool,
    /// The bytes of a unit or surrogate pair that the last read cut in two.
    pending: Vec<u8>,
    converted: Cursor<Vec<u8>>,
    line: u64,
    column: u64,
}

impl<R: Read> Utf16<R> {
    fn new(source: R, big_endian: bool) -> Self {
        Self { source, big_endian, pending: Vec::new(), converted: Cursor::default(), line: 1, column: 1 }
    }

    fn convert_more(&mut self) -> Result<()> {
        const CHUNK: u64 = 1 << 16;
        let at_end = self.source.by_ref().take(CHUNK).read_to_end(&mut self.pending)? < CHUNK as usize;
        let unit = if self.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let mut units: Vec<u16> = self.pending.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        units.pop_if(|last| !at_end && (0xd800..0xdc00).contains(last));
        self.pending.drain(..2 * units.len());

        let mut text = String::new();
        for decoded in char::decode_utf16(units) {
            let character = decoded.map_err(|_| self.damaged("holds half of a surrogate pair"))?;
            (self.line, self.column) =
                if character == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
            text.push(character);
        }
        if at_end && !self.pending.is_empty() {
            return Err(self.damaged("ends in the middle of a character"));
        }
        self.converted = Cursor::new(text.into_bytes());
        Ok(())
    }

    fn damaged(&self, fault: &str) -> Error {
        Error::input(format!("this UTF-16 text {fault}; save it again, as UTF-8")).at(self.line, self.column)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.converted.position() == self.converted.get_ref().len() as u64 {
            self.convert_more()?;
        }
        self.converted.read(buffer)
    }
}

/// A piece of input in single quotes for a message: cut short if long, with control characters, direction
/// marks and invalid bytes escaped so that it cannot act on a terminal.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    quote_bytes(bytes.as_ref())
}

#[cold]
fn quote_bytes(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    let mut pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|character| match character {
            '\'' | '"' | '\\' => character.to_string(),
            _ => character.escape_debug().to_string(),
        });
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    });
    let shown: String = pieces.by_ref().take(LONGEST).collect();
    format!("'{shown}{}'", if pieces.next().is_some() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> Result<String> {
        let mut text = String::new();
        utf8_reader(Box::new(bytes))?.read_to_string(&mut text)?;
        Ok(text)
    }

    #[test]
    fn utf16_of_either_order_is_converted_across_chunks() {
        let text = format!("ab{}", "ش😀\n!".repeat(40_000));
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            for mark in ["", "\u{feff}"] {
                let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(bytes_of).collect();
                assert_eq!(decoded(&bytes).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_utf8_mark_is_dropped() {
        assert_eq!(decoded(b"\xef\xbb\xbfo").unwrap(), "o");
    }

    #[test]
    fn damaged_utf16_is_an_error_with_its_place() {
        let error = decoded(b"\xff\xfea\0\n\0b\0\x00\xdc").unwrap_err();
        assert_eq!((error.line, error.column), (2, 2));
        assert!(decoded(b"\xff\xfea\0b").is_err());
    }

    #[test]
    fn quoting_escapes_what_a_terminal_would_act_on() {
        assert_eq!(quote(b"a\x1b[2J\xff"), r"'a\u{1b}[2J\xff'");
        assert_eq!(quote("شب\u{202e}"), "'شب\\u{202e}'");
    }
}
