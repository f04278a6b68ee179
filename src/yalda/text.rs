//! A text as code points, and the encodings that it comes in.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use parlor_text::place_after;
use parlor_text::utf8_bytes;

use super::LONGEST_TEXT;

#[derive(Debug, PartialEq, Eq)]
pub struct Text(pub(super) Vec<char>);

impl Text {
    /// Exactly the code points that `bytes` spell.
    pub fn from_utf8(bytes: &[u8]) -> Result<Self> {
        match str::from_utf8(bytes) {
            Ok(text) => Self::from_code_points(text.chars().map(u32::from)),
            Err(error) => Err(not_utf8(bytes, error.valid_up_to())),
        }
    }

    pub fn from_code_points(values: impl Iterator<Item = u32>) -> Result<Self> {
        let mut characters = Vec::new();
        for (index, value) in values.enumerate() {
            if index == LONGEST_TEXT {
                let message = format!("the text has more than {LONGEST_TEXT} characters; split it");
                return Err(Error::new(Kind::Limit, message));
            }
            let Some(character) = char::from_u32(value) else {
                let (line, column) = place_after(characters);
                let fault = if value > char::MAX as u32 { "past U+10FFFF" } else { "a surrogate" };
                let message = format!("U+{value:04X}, at index {index}, is {fault}; pass whole code points");
                return Err(Error::input(message).at(line, column));
            };
            characters.try_push(character)?;
        }
        Ok(Self(characters))
    }

    /// The text in a file of UTF-8 or UTF-16. A byte order mark and one final line end belong to the file.
    pub fn load(file: &[u8]) -> Result<Self> {
        let mut bytes = utf8_bytes(file, file.len())?;
        bytes.pop_if(|last| *last == b'\n');
        bytes.pop_if(|last| *last == b'\r');
        Self::from_utf8(&bytes)
    }

    pub fn code_points(&self) -> &[char] {
        &self.0
    }

    pub fn to_utf8(&self) -> Result<String> {
        let mut text = String::new();
        text.try_reserve_exact(self.0.iter().map(|character| character.len_utf8()).sum())?;
        text.extend(&self.0);
        Ok(text)
    }
}

fn not_utf8(bytes: &[u8], offset: usize) -> Error {
    let before = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let (line, column) = place_after(before.chars());
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let beyond_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let cause = match bytes[offset..] {
        _ if bytes.contains(&0) && invalid > 4 => "it looks like a binary file; give the verse as plain text",
        [0xed, 0xa0..=0xbf, 0x80..=0xbf, ..] if invalid < 7 => "it holds a surrogate; save it again as UTF-8",
        [0xf4, 0x90..=0xbf, 0x80..=0xbf, ..] | [0xf5..=0xf7, 0x80..=0xbf, 0x80..=0xbf, ..] if invalid < 7 => {
            "it holds a value past U+10FFFF; save it again as UTF-8"
        }
        _ if 2 * invalid > beyond_ascii => {
            "it is probably in Windows-1256; save it as UTF-8 (in Notepad: Save As, then Encoding), or \
             convert it with `iconv -f WINDOWS-1256 -t UTF-8`"
        }
        _ => "a character is cut or damaged; copy the text again and save it as UTF-8",
    };
    let message =
        format!("the text is not valid UTF-8 (0x{:02x} at byte offset {offset}): {cause}", bytes[offset]);
    Error::input(message).at(line, column)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(file: impl AsRef<[u8]>) -> String {
        Text::load(file.as_ref()).unwrap().to_utf8().unwrap()
    }

    #[test]
    fn a_file_loses_its_mark_and_one_line_end_only() {
        assert_eq!(loaded("\u{feff} شب \r\n"), " شب ");
        assert_eq!(loaded("شب\n\n"), "شب\n");
        assert_eq!(loaded("شب\r"), "شب");
        assert_eq!(loaded(""), "");
    }

    #[test]
    fn bad_utf8_is_named_with_its_place() {
        let cases: [(&[u8], &str, u64, u64); 4] = [
            (b"\xd4\xc8 \xed\xe1\xcf\xc7", "Windows-1256", 1, 1),
            (b"\xd8\xb4\n\xd8\xa8\xd8", "cut or damaged", 2, 2),
            (b"ab\xed\xa0\x80", "surrogate", 1, 3),
            (b"a\xf4\x90\x80\x80", "past U+10FFFF", 1, 2),
        ];
        for (bytes, cause, line, column) in cases {
            let error = Text::from_utf8(bytes).unwrap_err();
            assert!(error.message.contains(cause), "{error}");
            assert_eq!((error.line, error.column), (line, column), "{error}");
        }
    }

    #[test]
    fn a_value_that_is_no_code_point_is_named_with_its_place() {
        for (value, cause) in [(0xdc00, "a surrogate"), (0x11_0000, "past U+10FFFF"), (u32::MAX, "past")] {
            let error = Text::from_code_points([0x634, 0x628, value].into_iter()).unwrap_err();
            assert!(error.message.contains(cause) && error.column == 3, "{error:?}");
        }
    }

    #[test]
    fn an_endless_text_stops_at_the_limit() {
        assert_eq!(Text::from_code_points(std::iter::repeat(0x634)).unwrap_err().kind, Kind::Limit);
    }
}
