//! Characters that come with Persian and Arabic writing, and with copying it, and how users' text is shown.

pub mod listing;

use parlor_base::Result;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// The value of an ASCII, Arabic or Persian digit.
pub fn digit(character: char) -> Option<u32> {
    let zero = match character {
        '0'..='9' => '0',
        '٠'..='٩' => '٠',
        '۰'..='۹' => '۰',
        _ => return None,
    };
    Some(character as u32 - zero as u32)
}

pub const NON_JOINER: char = '\u{200c}';
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A direction mark, or another character of no width that copying leaves behind. The joiner and the
/// non-joiner are spelling, so they do not count.
pub fn is_copying_mark(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'
            | '\u{2066}'..='\u{2069}' | BYTE_ORDER_MARK
    )
}

/// Whether nothing shows: white space or a copying mark.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_copying_mark(character)
}

/// A comma or semicolon of either script.
pub fn is_list_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '،' | '؛')
}

/// The line and column, from 1, of what follows `before`. A line ends in LF, CRLF or CR.
pub fn place_after(before: impl IntoIterator<Item = char>) -> (u64, u64) {
    let (mut line, mut column, mut previous) = (1, 1, '\0');
    for character in before {
        match (previous, character) {
            ('\r', '\n') => {}
            (_, '\r' | '\n') => (line, column) = (line + 1, 1),
            _ => column += 1,
        }
        previous = character;
    }
    (line, column)
}

/// A mark that sits on the letter before it.
pub fn is_combining(character: char) -> bool {
    matches!(character.general_category(), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark)
}

/// A character that only steers how others are laid out, such as the non-joiner or a soft hyphen.
pub fn is_format(character: char) -> bool {
    character.general_category() == GeneralCategory::Format
}

pub fn is_punctuation(character: char) -> bool {
    character.general_category_group() == GeneralCategoryGroup::Punctuation
}

/// `text`, with each character that `is_spelled` written as `<U+200C>`.
pub fn spelled_out(
    text: impl IntoIterator<Item = char>,
    is_spelled: impl Fn(char) -> bool,
) -> Result<String> {
    let mut shown = String::new();
    for character in text {
        shown.try_reserve("<U+10FFFF>".len())?;
        if is_spelled(character) {
            shown.push_str(&format!("<U+{:04X}>", character as u32));
        } else {
            shown.push(character);
        }
    }
    Ok(shown)
}

/// A name or an answer as a table shows it: on one line, with single spaces, and with nothing that a terminal
/// would act on.
pub fn one_line(text: &str) -> Result<String> {
    let words = text.split_whitespace().filter(|word| !word.chars().all(is_blank));
    let spaced = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    spelled_out(spaced.filter(|&character| !is_copying_mark(character)), char::is_control)
}

/// Arabic, Kurdish and Urdu keyboards have their own code points for these shapes, which Unicode keeps apart.
pub fn as_persian(character: char) -> char {
    match character {
        'ي' | 'ى' => 'ی',
        'ك' => 'ک',
        'ە' | 'ھ' | 'ہ' => 'ه',
        '٠'..='٩' => char::from_u32(character as u32 - '٠' as u32 + '۰' as u32).unwrap_or(character),
        _ => character,
    }
}

/// What two spellings of one name share, whatever their case, Unicode form or keyboard.
pub fn name_key(name: &str) -> String {
    let spaced =
        name.nfkd().map(|character| if character == NON_JOINER { ' ' } else { as_persian(character) });
    spaced.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_shown_on_one_line_and_known_in_any_spelling() {
        assert_eq!(
            one_line(" \u{202e} a\u{200c}b\r\n\tc\u{9b}\u{1b} ").unwrap(),
            "a\u{200c}b c<U+009B><U+001B>"
        );
        assert_eq!(name_key("ZOË علي"), name_key("zoe\u{308} علی"));
    }

    #[test]
    fn three_scripts_share_their_digits_values() {
        assert_eq!(['7', '٧', '۷', 'V'].map(digit), [Some(7), Some(7), Some(7), None]);
    }

    #[test]
    fn each_kind_of_line_end_counts_once() {
        assert_eq!(place_after("a\r\nb\rc\nشب".chars()), (4, 3));
    }
}
