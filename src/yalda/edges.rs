//! What may surround a text: quotes, line ends and blank lines.

use parlor_text::persian::is_blank;

/// Right-to-left editors put opening and closing quotes either way round, so they are not told apart.
pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '«' | '»' | '‘'..='‟')
}

pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Drops blank lines at both ends, and keeps the spaces on the first and last lines that are left.
pub(super) fn without_blank_lines(text: &[char]) -> &[char] {
    let blanks = text.iter().take_while(|&&character| is_blank(character)).count();
    let text = &text[text[..blanks].iter().copied().rposition(is_line_end).map_or(0, |end| end + 1)..];
    let shown = text.iter().rposition(|&character| !is_blank(character)).map_or(0, |last| last + 1);
    &text[..text[shown..].iter().copied().position(is_line_end).map_or(text.len(), |end| shown + end)]
}

pub(super) fn trim(text: &[char], unwanted: fn(char) -> bool) -> &[char] {
    let text = &text[text.iter().take_while(|&&character| unwanted(character)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|&&character| unwanted(character)).count()]
}
