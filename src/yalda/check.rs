//! Judging an answer: by its letters as they look, whichever code points spell them.

use parlor_base::memory::{TryPush, copied};
use parlor_base::{Error, Note, Result};
use parlor_text::persian::{NON_JOINER, as_persian, is_blank, is_combining, is_format};
use parlor_text::place_after;
use unicode_normalization::char::{canonical_combining_class, decompose_compatible};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Text;
use super::edges::is_quote;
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

pub struct Judge {
    verse: Vec<char>,
    letters: Vec<Letter>,
    /// Whether vowel marks and punctuation are ignored too.
    is_lenient: bool,
}

impl Judge {
    pub fn new(verse: &Text, is_lenient: bool) -> Result<Self> {
        let letters = letters(&verse.0, is_lenient)?;
        if letters.is_empty() {
            return Err(Error::input("the verse to judge by has no letters; give the original verse"));
        }
        Ok(Self { verse: copied(&verse.0)?, letters, is_lenient })
    }

    /// Where `attempt` first differs from the verse, or `None` if it is right.
    pub fn difference(&self, attempt: &Text) -> Result<Option<Note>> {
        let (wanted, given) = (&self.letters, letters(&attempt.0, self.is_lenient)?);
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

/// What counts of `text`, in Unicode's form NFKD and without quotes around it all.
fn letters(text: &[char], is_lenient: bool) -> Result<Vec<Letter>> {
    let (mut letters, mut parts) = (Vec::new(), Vec::new());
    for (&whole, source) in text.iter().zip(0..) {
        decompose_compatible(whole, |part| parts.push(part));
        for character in parts.drain(..).filter(|&part| counts(part, is_lenient)).map(as_persian) {
            letters.try_push(Letter { character, source })?;
        }
    }
    // The marks on a letter may be typed in any order.
    let class = |letter: &Letter| canonical_combining_class(letter.character);
    for marks in letters.split_mut(|letter| class(letter) == 0) {
        marks.sort_unstable_by_key(|mark| (class(mark), mark.source));
    }
    let ends = letters.iter().zip(letters.iter().rev()).take(letters.len().saturating_sub(1) / 2);
    let quotes =
        ends.take_while(|(first, last)| is_quote(first.character) && is_quote(last.character)).count();
    letters.truncate(letters.len() - quotes);
    letters.drain(..quotes);
    Ok(letters)
}

/// As in the contest, spaces and asterisks never count.
fn counts(character: char, is_lenient: bool) -> bool {
    let is_layout = is_blank(character) || matches!(character, '*' | NON_JOINER | TATWEEL);
    let is_detail = || {
        is_combining(character) && character != MADDA
            || character.general_category_group() == GeneralCategoryGroup::Punctuation
            || is_format(character)
    };
    !(is_layout || is_lenient && is_detail())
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

    fn difference(verse: &str, attempt: &str, is_lenient: bool) -> Result<Option<Note>> {
        Judge::new(&Text::from_utf8(verse.as_bytes())?, is_lenient)?
            .difference(&Text::from_utf8(attempt.as_bytes())?)
    }

    fn judged(verse: &str, attempt: &str) -> Result<bool> {
        Ok(difference(verse, attempt, false)?.is_none())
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
            assert!(difference(VERSE, attempt, true).unwrap().is_some(), "{attempt}");
        }
    }

    #[test]
    fn only_a_lenient_judge_ignores_vowel_marks_and_punctuation() {
        for attempt in ["دل آرام؟", "دِلِ آرام", "دِل، آرام!", "دِل آر\u{ad}ام", "«دِل آرام"]
        {
            assert_eq!(judged("دِل آرام", attempt), Ok(false), "{attempt}");
            assert_eq!(difference("دِل آرام", attempt, true), Ok(None), "{attempt}");
        }
        assert!(difference("آرام", "ارام", true).unwrap().is_some());
    }

    #[test]
    fn the_first_difference_is_placed_and_spelled_out() {
        for (attempt, line, column, message) in [
            ("\"به\nبار ارد\"", 2, 5, "has 'ارد\"' where the verse has 'آرد': U+0627 in place of U+0622"),
            (
                "به با\u{200d}ر آرد",
                1,
                6,
                "has 'با<U+200D>ر' where the verse has 'بار': U+200D in place of U+0631",
            ),
            (
                "بِه بار آرد",
                1,
                1,
                "has 'ب<U+0650>ه' where the verse has 'به': U+0628 U+0650 in place of U+0628",
            ),
            ("به بار ", 1, 7, "ends where the verse has 'آرد'"),
            ("به بار آرد \u{1b}", 1, 12, "has '<U+001B>' where the verse ends"),
            (" * ", 0, 0, "has no letters"),
        ] {
            let note = difference("به بار آرد", attempt, false).unwrap().unwrap();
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
