//! Judging an answer: by its letters as they look, whichever code points spell them.

use parlor_base::memory::{TryPush, copied};
use parlor_base::{Error, Note, Result};
use parlor_text::persian::{as_persian, is_blank, is_combining, is_format};
use parlor_text::place_after;
use unicode_normalization::char::decompose_compatible;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Text;
use super::show::shown;

const TATWEEL: char = '\u{640}';

/// It makes alef another letter, so it is no mere vowel mark.
const MADDA: char = '\u{653}';

/// How much of a word is shown on each side of a difference.
const CONTEXT: usize = 12;

/// A character that counts, and the index in its text of the one that it came from.
#[derive(Clone, Copy)]
struct Letter {
    character: char,
    source: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strictness {
    /// Every code point counts.
    Exact,
    /// Letters and digits count, in any Unicode form and from any keyboard.
    Usual,
    /// And an alef may lack its madda.
    Lenient,
}

pub struct Judge {
    verse: Vec<char>,
    letters: Vec<Letter>,
    strictness: Strictness,
}

impl Judge {
    pub fn new(verse: &Text, strictness: Strictness) -> Result<Self> {
        let letters = letters(&verse.0, strictness)?;
        if letters.is_empty() {
            return Err(Error::input("the verse to judge by has no letters; give the original verse"));
        }
        Ok(Self { verse: copied(&verse.0)?, letters, strictness })
    }

    /// Where `attempt` first differs from the verse, or `None` if it is right.
    pub fn difference(&self, attempt: &Text) -> Result<Option<Note>> {
        let (wanted, given) = (&self.letters, letters(&attempt.0, self.strictness)?);
        let mut same = wanted.iter().zip(&given).take_while(|(a, b)| a.character == b.character).count();
        // A mark is shown with its letter.
        let is_mark =
            |letters: &[Letter], at: usize| letters.get(at).is_some_and(|it| is_combining(it.character));
        while same > 0 && (is_mark(wanted, same) || is_mark(&given, same)) {
            same -= 1;
        }
        let source = |letters: &[Letter]| letters.get(same).map(|letter| letter.source as usize);
        let (verse, answer) = (&self.verse[..], &attempt.0[..]);
        let message = match (source(wanted), source(&given)) {
            (None, None) => return Ok(None),
            _ if given.is_empty() => return Ok(Some(Note::new(0, "the answer has no letters"))),
            (Some(at), None) => format!("the answer ends where the verse has '{}'", word(verse, at)?),
            (None, Some(at)) => format!("the answer has '{}' where the verse ends", word(answer, at)?),
            (Some(right), Some(wrong)) => format!(
                "the answer has '{}' where the verse has '{}': {} in place of {}",
                word(answer, wrong)?,
                word(verse, right)?,
                code_points(&answer[wrong..]),
                code_points(&verse[right..]),
            ),
        };
        let end = || given[given.len() - 1].source as usize + 1;
        let (line, column) = place_after(answer[..source(&given).unwrap_or_else(end)].iter().copied());
        Ok(Some(Note { column, ..Note::new(line, message) }))
    }
}

/// What counts of `text`.
fn letters(text: &[char], strictness: Strictness) -> Result<Vec<Letter>> {
    let (mut letters, mut parts) = (Vec::new(), Vec::new());
    for (&whole, source) in text.iter().zip(0..) {
        match strictness {
            Strictness::Exact => parts.push(whole),
            _ => decompose_compatible(whole, |part| {
                parts.extend(counts(part, strictness).then(|| as_persian(part)))
            }),
        }
        parts.drain(..).try_for_each(|character| letters.try_push(Letter { character, source }))?;
    }
    Ok(letters)
}

/// Spaces, vowel marks, and whatever sign parts the halves of a verse, do not.
fn counts(character: char, strictness: Strictness) -> bool {
    use GeneralCategoryGroup::{Punctuation, Symbol};
    let is_sign = matches!(character.general_category_group(), Punctuation | Symbol);
    let is_detail = is_sign || is_combining(character) || is_format(character);
    match character {
        MADDA => strictness == Strictness::Usual,
        _ => !(is_detail || is_blank(character) || character == TATWEEL),
    }
}

/// The word around `text[at]`, with invisible characters spelled out.
fn word(text: &[char], at: usize) -> Result<String> {
    let in_word = |character: &&char| !character.is_whitespace();
    let before = text[..at].iter().rev().take(CONTEXT).take_while(in_word).count();
    let after = text[at + 1..].iter().take(CONTEXT).take_while(in_word).count();
    shown(&text[at - before..=at + after])
}

/// Those of the first letter and its marks, since two letters that differ may look alike.
fn code_points(text: &[char]) -> String {
    let marks = text[1..].iter().take(CONTEXT).take_while(|&&mark| is_combining(mark)).count();
    Vec::from_iter(text[..=marks].iter().map(|&character| format!("U+{:04X}", character as u32))).join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn difference(verse: &str, attempt: &str, strictness: Strictness) -> Result<Option<Note>> {
        Judge::new(&Text::from_utf8(verse.as_bytes())?, strictness)?
            .difference(&Text::from_utf8(attempt.as_bytes())?)
    }

    fn judged(verse: &str, attempt: &str) -> Result<bool> {
        Ok(difference(verse, attempt, Strictness::Usual)?.is_none())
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
    fn spellings_that_look_the_same_are_the_same() {
        for (one, other) in [
            ("آن", "ا\u{653}ن"),
            ("کوی", "کوى"),
            ("شب یلدا", "\u{feb7}\u{fe90} \u{fbfe}\u{fee0}\u{feaa}\u{fe8d}"),
            ("الا", "ا\u{fefb}"),
            ("شب", "شـــب"),
            ("خانۀ", "خانه\u{654}"),
            ("پائیز", "پای\u{654}یز"),
            ("در\u{651}\u{650}", "در\u{650}\u{651}"),
            ("۱۴۰۱", "١٤٠١"),
            ("شب", " «شب» \n"),
            ("شب", "```\nشب\n```"),
            ("گفت «شب»", "\"گفت «شب»\""),
        ] {
            assert_eq!((judged(one, other), judged(other, one)), (Ok(true), Ok(true)), "{other}");
        }
    }

    #[test]
    fn every_letter_counts() {
        for attempt in ["", "که میرود", "که میرود به کویی", "که میرود به گوی", "به کوی که میرود"]
        {
            assert_eq!(judged(VERSE, attempt), Ok(false), "{attempt}");
            assert!(difference(VERSE, attempt, Strictness::Lenient).unwrap().is_some(), "{attempt}");
        }
    }

    #[test]
    fn punctuation_and_vowel_marks_count_only_for_an_exact_judge() {
        for attempt in [
            "دل آرام؟",
            "دِلِ آرام",
            "دِل، آرام.",
            "دِل / آرام",
            "دِل | آرام 🌹",
            "دِل آر\u{ad}ام",
            "«دِل آرام",
            "دِل  آرام",
        ] {
            assert_eq!(judged("دِل آرام", attempt), Ok(true), "{attempt}");
            assert!(difference("دِل آرام", attempt, Strictness::Exact).unwrap().is_some(), "{attempt}");
        }
        assert_eq!(difference(VERSE, VERSE, Strictness::Exact), Ok(None));
        assert!(difference("کی", "كي", Strictness::Exact).unwrap().is_some());
    }

    #[test]
    fn only_a_lenient_judge_forgives_alef_for_alef_with_madda() {
        assert_eq!(judged("آرام", "ارام"), Ok(false));
        assert_eq!(difference("آرام", "ارام", Strictness::Lenient), Ok(None));
    }

    #[test]
    fn the_first_difference_is_placed_and_spelled_out() {
        for (attempt, line, column, message) in [
            ("\"به\nبار ارد\"", 2, 5, "has 'ارد\"' where the verse has 'آرد': U+0627 in place of U+0622"),
            ("به بَآر آرد", 1, 6, "has 'ب<U+064E>آر' where the verse has 'بار': U+0622 in place of U+0627"),
            ("به بار ", 1, 7, "ends where the verse has 'آرد'"),
            ("به بار آرد \u{1b}", 1, 12, "has '<U+001B>' where the verse ends"),
            (" * ", 0, 0, "has no letters"),
        ] {
            let note = difference("به بار آرد", attempt, Strictness::Usual).unwrap().unwrap();
            assert_eq!(
                (note.line, note.column, note.message),
                (line, column, format!("the answer {message}"))
            );
        }
    }

    #[test]
    fn a_verse_with_no_letters_judges_nothing() {
        assert!(judged(" *** ", "").is_err());
    }

    proptest! {
        #![proptest_config(parlor_seeded::seeded(500))]

        #[test]
        fn every_normal_form_of_a_verse_is_right(verse in "ش[\u{620}-\u{6ff}\u{fb50}-\u{fefc}\u{300}-\u{36f}À-ÿ ]{0,12}") {
            for form in [String::from_iter(verse.nfc()), verse.nfd().collect(), verse.nfkc().collect()] {
                prop_assert_eq!(judged(&verse, &form), Ok(true));
            }
        }
    }
}
