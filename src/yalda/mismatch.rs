//! Saying why a text has not the length that its log gives.

use parlor_base::Error;
use parlor_text::persian::is_combining;
use unicode_normalization::UnicodeNormalization;

use super::characters;
use super::edges::{is_line_end, trim};

/// `text` is what remains of `saved` characters without their packaging.
pub(super) fn mismatch(text: &[char], saved: usize, length: usize) -> Error {
    let has = characters(text.len());
    let unpacked =
        if saved == text.len() { String::new() } else { format!(" ({saved} with what surrounds it)") };
    let reason = if text.len() < length { why_short(text, length) } else { why_long(text, length) };
    Error::input(format!("the text has {has}{unpacked}, but the log is for {length}: {reason}"))
}

const ANOTHER_PUZZLE: &str =
    "they may be from different puzzles; check that both are whole and belong together";

fn why_short(text: &[char], length: usize) -> &'static str {
    let lost = length - text.len();
    let in_units = |units: fn(char) -> usize| text.iter().copied().map(units).sum::<usize>() == length;
    let composed = text.iter().copied().nfd().count() - text.len();
    if text.is_empty() {
        "the text is empty; give the scrambled text"
    } else if lost > 3 && in_units(char::len_utf8) {
        "the log counts UTF-8 bytes, not characters; make it again by code points"
    } else if lost > 3.max(length / 4) {
        ANOTHER_PUZZLE
    } else if in_units(char::len_utf16) {
        "spaces were trimmed or collapsed in copying, or the log counts an emoji as two; copy the text again \
         with its quotes"
    } else if lost <= composed {
        "spaces were probably trimmed or collapsed in copying, or Unicode normalisation joined letters to \
         their marks; copy the text again with its quotes"
    } else {
        "spaces were probably trimmed or collapsed in copying, or a non-joiner was lost; copy the text again \
         with its quotes"
    }
}

fn why_long(text: &[char], length: usize) -> &'static str {
    let added = text.len() - length;
    let count = |kind: fn(char) -> bool| text.iter().filter(|&&character| kind(character)).count();
    // The first bytes of Persian letters in UTF-8, as Windows-1252 and Windows-1256 show them.
    let first_bytes = count(|character| matches!(character, 'Ø'..='Û' | 'ط' | 'ظ' | 'ع' | 'غ'));
    if added > 3 && first_bytes >= added && 4 * first_bytes > text.len() {
        "its UTF-8 was opened as another encoding and saved so; copy it again and save it as UTF-8"
    } else if added <= text.len() - trim(text, char::is_whitespace).len() {
        "spaces were probably added at its ends in copying; put the text itself in quotes"
    } else if count(is_line_end) > 0 {
        "it has line breaks that copying may have added; keep only the scrambled text, on one line"
    } else if added <= count(is_combining) {
        "Unicode normalisation probably split letters from their marks; copy it again without normalising"
    } else {
        ANOTHER_PUZZLE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_gives_both_lengths_and_the_likely_reason() {
        for (text, length, reason) in [
            ("شب یلدا", 8, "trimmed or collapsed"),
            ("آن شب", 6, "normalisation joined"),
            ("ا\u{653}ن شب", 5, "normalisation probably split"),
            ("شب یلدا", 13, "UTF-8 bytes"),
            ("شب 🍉", 5, "emoji"),
            ("شب یلدا ", 7, "added at its ends"),
            ("شب\nیلدا", 6, "line breaks"),
            ("Ø´Ø¨ ÛŒÙ„Ø¯Ø§", 7, "another encoding"),
            ("شب یلدا", 80, "different puzzles"),
            ("", 7, "empty"),
        ] {
            let text: Vec<char> = text.chars().collect();
            let message = &mismatch(&text, text.len(), length).message;
            let lengths = format!("has {} characters, but the log is for {length}:", text.len());
            assert!(message.contains(&lengths) && message.contains(reason), "{message}");
        }
    }
}
