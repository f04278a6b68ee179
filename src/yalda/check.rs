//! Judging an answer.

use super::Text;
use crate::error::{Error, Result};
use crate::script::{NON_JOINER, is_blank};

/// Whether `attempt` has the letters of `verse`. As in the contest, spaces and asterisks do not count; nor
/// do the non-joiner, copying marks, or which keyboard typed yeh and kaf.
pub fn same_verse(verse: &Text, attempt: &Text) -> Result<bool> {
    if letters(verse).next().is_none() {
        return Err(Error::input("the verse to judge by has no letters; give the original verse"));
    }
    Ok(letters(verse).eq(letters(attempt)))
}

fn letters(text: &Text) -> impl Iterator<Item = char> {
    text.0.iter().filter_map(|&character| match character {
        '*' | NON_JOINER => None,
        '\u{64a}' => Some('\u{6cc}'), // Arabic yeh, as Persian.
        '\u{643}' => Some('\u{6a9}'), // Arabic kaf, as Persian.
        _ => (!is_blank(character)).then_some(character),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(verse: &str, attempt: &str) -> Result<bool> {
        same_verse(&Text::from_utf8(verse.as_bytes())?, &Text::from_utf8(attempt.as_bytes())?)
    }

    const VERSE: &str = "که می\u{200c}رود *** به کوی";

    #[test]
    fn layout_and_keyboard_do_not_count() {
        for attempt in ["که میرود به کوی", "كه مي رود\r\nبه كوي", "\u{202b}کهمیرود*\u{a0}بهکوی\u{202c}"]
        {
            assert_eq!(judged(VERSE, attempt), Ok(true), "{attempt}");
        }
    }

    #[test]
    fn every_letter_counts() {
        for attempt in ["", "که میرود", "که میرود به کویی", "که میرود به گوی", "به کوی که میرود"]
        {
            assert_eq!(judged(VERSE, attempt), Ok(false), "{attempt}");
        }
    }

    #[test]
    fn a_verse_with_no_letters_judges_nothing() {
        assert!(judged(" *** ", "").is_err());
    }
}
