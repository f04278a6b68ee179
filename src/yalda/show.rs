//! Making a text's invisible characters visible, and its control characters harmless.

use parlor_base::Result;
use parlor_text::persian::{is_blank, is_combining, is_format};
use parlor_text::spelled_out;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::Text;

/// `text` on one line, with whatever would not show, or would act on a terminal, spelled as `<U+200C>`.
pub fn shown(text: &[char]) -> Result<String> {
    spelled_out(text.iter().copied(), is_invisible)
}

/// `text` as it reads, with only what would act on a terminal spelled out: controls, and the characters that
/// reorder the rest of a line.
pub fn printable(text: &Text) -> Result<String> {
    let ends_line = |index: usize| text.0[index..].starts_with(&['\r', '\n']);
    let with_lf = (0..text.0.len()).filter(|&index| !ends_line(index)).map(|index| text.0[index]);
    spelled_out(with_lf, |character| match character {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    })
}

/// A combining mark counts: after a shuffle it would hide on some other letter.
fn is_invisible(character: char) -> bool {
    let is_unassigned = character.general_category() == GeneralCategory::Unassigned;
    let has_no_shape = character.is_control() || is_blank(character) || is_format(character) || is_unassigned;
    character != ' ' && (has_no_shape || is_combining(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_would_not_show_is_spelled_out() {
        let text = Text::from_utf8("ش \u{200c}🍉\u{653}\n\u{1b}\u{202e}\u{a0}".as_bytes()).unwrap();
        assert_eq!(shown(&text.0).unwrap(), "ش <U+200C>🍉<U+0653><U+000A><U+001B><U+202E><U+00A0>");
    }

    #[test]
    fn a_terminal_gets_the_spelling_but_no_commands() {
        let text = Text::from_utf8("بی\u{200c}شَک\r\n\u{1b}[2J\u{9b}\r\u{202e}".as_bytes()).unwrap();
        assert_eq!(printable(&text).unwrap(), "بی\u{200c}شَک\n<U+001B>[2J<U+009B><U+000D><U+202E>");
    }
}
