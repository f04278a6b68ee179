//! Characters that come with Persian and Arabic writing, and with copying it.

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_scripts_share_their_digits_values() {
        assert_eq!(['7', '٧', '۷', 'V'].map(digit), [Some(7), Some(7), Some(7), None]);
    }

    #[test]
    fn each_kind_of_line_end_counts_once() {
        assert_eq!(place_after("a\r\nb\rc\nشب".chars()), (4, 3));
    }
}
