//! Showing users' text so that it cannot act on a terminal.

use parlor_base::Result;

use crate::persian::{is_blank, is_copying_mark};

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_escapes_what_a_terminal_would_act_on() {
        assert_eq!(quote(b"a\x1b[2J\xff"), r"'a\u{1b}[2J\xff'");
        assert_eq!(quote("شب\u{202e}"), "'شب\\u{202e}'");
    }

    #[test]
    fn a_name_is_shown_on_one_line() {
        let shown = one_line(" \u{202e} a\u{200c}b\r\n\tc\u{9b}\u{1b} ").unwrap();
        assert_eq!(shown, "a\u{200c}b c<U+009B><U+001B>");
    }
}
