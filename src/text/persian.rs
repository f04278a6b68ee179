//! Characters that come with Persian and Arabic writing, and with copying it.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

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

/// A mark that sits on the letter before it.
pub fn is_combining(character: char) -> bool {
    matches!(character.general_category(), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark)
}

/// A character that only steers how others are laid out, such as the non-joiner or a soft hyphen.
pub fn is_format(character: char) -> bool {
    character.general_category() == GeneralCategory::Format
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
    fn a_name_is_known_in_any_spelling() {
        assert_eq!(name_key("ZOË علي"), name_key("zoe\u{308} علی"));
    }

    #[test]
    fn three_scripts_share_their_digits_values() {
        assert_eq!(['7', '٧', '۷', 'V'].map(digit), [Some(7), Some(7), Some(7), None]);
    }
}
