//! Lines and columns, as messages give them: from 1, and in code points.

use memchr::{memchr_iter, memrchr};

/// The line and column of what follows `before`. A line ends in LF, CRLF or CR.
pub fn place_after(before: impl IntoIterator<Item = char>) -> (u64, u64) {
    let (mut line, mut column, mut previous) = (1, 1, '\0');
    for character in before {
        match (previous, character) {
            ('\r', '\n') => {}
            (_, '\r' | '\n') => {
                line += 1;
                column = 1;
            }
            _ => column += 1,
        }
        previous = character;
    }
    (line, column)
}

/// The line and column after `text`, a piece of a stream that starts at `place`. Only LF ends a line.
pub fn place_past((line, column): (u64, u64), text: &[u8]) -> (u64, u64) {
    let code_points = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
    match memrchr(b'\n', text) {
        Some(last) => (line + memchr_iter(b'\n', text).count() as u64, 1 + code_points(&text[last + 1..])),
        None => (line, column + code_points(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_end_counts_once() {
        assert_eq!(place_after("a\r\nb\rc\nشب".chars()), (4, 3));
    }
}
