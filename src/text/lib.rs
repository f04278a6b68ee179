//! Turning files' bytes into UTF-8, and quoting them safely in messages.

pub mod script;
pub mod table;

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter, memmem, memrchr};
use parlor_base::{Error, Result};

/// How many bytes show a file's encoding.
const HEAD: usize = 1024;

/// Streams `source` as UTF-8 with no byte order mark. UTF-16 of either order is converted, and NUL is refused.
/// Any other bytes pass unchanged and unchecked, so that each reader decides where invalid ones matter.
pub fn utf8_reader<'a>(mut source: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    let encoding = Encoding::for_bom(&head).map(|(marked, _)| marked).or_else(|| unmarked_utf16(&head));
    let utf16 = encoding.filter(|&encoding| encoding == UTF_16LE || encoding == UTF_16BE);
    let refusal = |message| Err(Error::input(message).at(1, 1));
    match head[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => refusal("the file is in UTF-32; save it as UTF-8"),
        [b'P', b'K', 3, 4, ..] => {
            refusal("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
        }
        // Every other byte of Russian or Greek in UTF-16 is a control code, and none need be NUL.
        [_, _, ..]
            if encoding.is_none() && 2 * head.iter().filter(|&&byte| byte < 9).count() >= head.len() =>
        {
            refusal("this is a binary file, or UTF-16 with no byte order mark; save it as UTF-8 text")
        }
        _ => {
            let mut decoder = DecodeReaderBytesBuilder::new();
            let text = decoder
                .encoding(utf16)
                .utf8_passthru(true)
                .strip_bom(true)
                .build(Cursor::new(head).chain(source));
            Ok(Box::new(Checked { text, was_utf16: utf16.is_some(), place: (1, 1) }))
        }
    }
}

/// With no mark, UTF-16 is known only by characters of ASCII or of the Arabic block: the first two, or most.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let is_known = |high: usize| {
        let known = |units: &[[u8; 2]]| {
            units.iter().filter(|unit| matches!(unit[high], 0 | 6) && unit[1 - high] != 0).count()
        };
        head.len().is_multiple_of(2) && 2 * known(units) > units.len()
            || known(&units[..units.len().min(2)]) == 2
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(high, _)| is_known(high)).map(|(_, encoding)| encoding)
}

/// Refuses NUL, and the replacement character that the decoder puts for damaged UTF-16.
struct Checked<R> {
    text: R,
    was_utf16: bool,
    /// The line and column of the next byte.
    place: (u64, u64),
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        let text = &buffer[..length];
        let damage = self.was_utf16.then(|| memmem::find(text, "\u{fffd}".as_bytes())).flatten();
        let fault = match memchr(0, text) {
            Some(at) => {
                Some((at, "the text holds NUL, so it is binary or in an unknown encoding; save it as UTF-8"))
            }
            None => damage.map(|at| (at, "this UTF-16 text is damaged or cut off; save it again, as UTF-8")),
        };
        self.place = place_past(self.place, &text[..fault.map_or(length, |(at, _)| at)]);
        fault.map_or(Ok(length), |(_, message)| {
            Err(Error::input(message).at(self.place.0, self.place.1).into())
        })
    }
}

/// The line and column after `text`, which starts at `place`.
pub fn place_past((line, column): (u64, u64), text: &[u8]) -> (u64, u64) {
    let code_points = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
    match memrchr(b'\n', text) {
        Some(last) => (line + memchr_iter(b'\n', text).count() as u64, 1 + code_points(&text[last + 1..])),
        None => (line, column + code_points(text)),
    }
}

/// All that `utf8_reader` makes of `file`, which has at most `length` bytes.
pub fn utf8_bytes(file: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Two bytes of UTF-16 make at most three of UTF-8, so reading allocates no more.
    bytes.try_reserve_exact(length + length / 2 + 64)?;
    utf8_reader(Box::new(file))?.read_to_end(&mut bytes)?;
    Ok(bytes)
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
    fn unmarked_russian_and_text_with_nul_are_refused() {
        for text in ["Привет", "Мороз и солнце, день чудесный"] {
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(bytes_of).collect();
                assert!(decoded(&bytes).unwrap_err().message.contains("UTF-8"));
            }
        }
        let error = decoded(b"one\ntwo\0").unwrap_err();
        assert_eq!((error.line, error.column, error.message.contains("NUL")), (2, 4, true));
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
