//! Making a text's invisible characters visible.

use std::fmt::Write;

use super::Text;
use crate::error::Result;
use crate::script::is_blank;

/// `text` on one line, with whatever would not show, or would act on a terminal, spelled as `<U+200C>`.
pub fn shown(text: &Text) -> Result<String> {
    let mut shown = String::new();
    for &character in &text.0 {
        shown.try_reserve("<U+10FFFF>".len())?;
        if is_invisible(character) {
            write!(shown, "<U+{:04X}>", character as u32).expect("a string takes any text");
        } else {
            shown.push(character);
        }
    }
    Ok(shown)
}

/// A combining mark counts: after a shuffle it would hide on some other letter.
fn is_invisible(character: char) -> bool {
    let ignorable = matches!(
        character,
        '\u{ad}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{2061}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}'
    );
    character != ' '
        && (ignorable || character.is_control() || is_blank(character) || is_combining(character))
}

/// A combining mark of the Latin or Arabic script.
pub(super) fn is_combining(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36f}' | '\u{610}'..='\u{61a}' | '\u{64b}'..='\u{65f}' | '\u{670}'
            | '\u{6d6}'..='\u{6dc}' | '\u{6df}'..='\u{6e4}' | '\u{6e7}' | '\u{6e8}' | '\u{6ea}'..='\u{6ed}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_would_not_show_is_spelled_out() {
        let text = Text::from_utf8("ش \u{200c}🍉\u{653}\n\u{1b}\u{202e}\u{a0}".as_bytes()).unwrap();
        assert_eq!(shown(&text).unwrap(), "ش <U+200C>🍉<U+0653><U+000A><U+001B><U+202E><U+00A0>");
    }
}
