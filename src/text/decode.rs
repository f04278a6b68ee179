//! Turning a file's bytes into UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memmem};
use parlor_base::{Error, Result};

use crate::place::place_past;

/// How many bytes are looked at to refuse what is no text.
const HEAD: u64 = 1024;

const HOLDS_NUL: &str =
    "the text holds NUL, so it is binary, or UTF-16 with no byte order mark; save it as UTF-8";

/// Streams `source` as UTF-8 with no byte order mark. UTF-16 is converted if it has its mark, and NUL is refused.
/// Any other bytes pass unchanged and unchecked, so that each reader decides where invalid ones matter.
pub fn utf8_reader<'a>(mut source: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut head)?;
    let refusal = |message| Err(Error::input(message).at(1, 1));
    let was_utf16 = match head[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return refusal("the file is in UTF-32; save it as UTF-8");
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => true,
        [b'P', b'K', 3, 4, ..] => {
            return refusal("this is a zip archive or a workbook; unpack it, or save the sheet as CSV");
        }
        // Every other byte of Persian or Russian in UTF-16 is a control code, and none need be NUL.
        [_, _, ..] if 4 * head.iter().filter(|&&byte| byte < 9).count() >= head.len() => {
            return refusal(
                "this is a binary file, or UTF-16 with no byte order mark; save it as UTF-8 text",
            );
        }
        _ => false,
    };
    let whole = Cursor::new(head).chain(source);
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(whole);
    Ok(Box::new(Checked { text, was_utf16, place: (1, 1) }))
}

/// All that `utf8_reader` makes of `file`, which has at most `length` bytes.
pub fn utf8_bytes(file: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Two bytes of UTF-16 make at most three of UTF-8, so reading allocates no more.
    bytes.try_reserve_exact(length + length / 2 + 64)?;
    utf8_reader(Box::new(file))?.read_to_end(&mut bytes)?;
    Ok(bytes)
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
            Some(at) => Some((at, HOLDS_NUL)),
            None => damage.map(|at| (at, "this UTF-16 text is damaged or cut off; save it again, as UTF-8")),
        };
        self.place = place_past(self.place, &text[..fault.map_or(length, |(at, _)| at)]);
        fault.map_or(Ok(length), |(_, message)| {
            Err(Error::input(message).at(self.place.0, self.place.1).into())
        })
    }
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
            let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect();
            assert_eq!(decoded(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn utf16_with_no_mark_and_text_with_nul_are_refused() {
        for text in ["bo$2bo$3o!", "ش", "\u{200c}مهمانی", "🍉 شب یلدا", "Привет", "日本語の詩です\n"]
        {
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(bytes_of).collect();
                assert!(decoded(&bytes).unwrap_err().message.contains("no byte order mark"), "{text}");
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
}
