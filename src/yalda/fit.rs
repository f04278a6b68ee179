//! Finding the scrambled text in what a participant saved.
//!
//! The log gives the text's length. A text of that length is used as it is. Otherwise every way of taking
//! off packaging (a heading, blank lines, quotes, copying marks) is tried, and exactly one text must fit.

use std::ffi::CStr;

use parlor_base::memory::{collected, copied};
use parlor_base::{Error, Result};
use parlor_text::persian::{is_blank, is_copying_mark};

use super::edges::{is_line_end, is_quote, trim, without_blank_lines};
use super::mismatch::mismatch;

/// A doubt about a reading that has the right length.
pub type Doubt = &'static CStr;

const QUOTED: Doubt = c"the text is in quotes but has the log's length with them, so they were kept; \
    if they are not part of it, two characters were lost in copying";
const MARKED: Doubt = c"the text has the log's length only with its direction marks, so they were kept; \
    if they came from copying, as many characters were lost";
const LINE_END: Doubt = c"the text has the log's length only with a blank line, so that was kept; \
    if it is not part of the text, a space was lost in copying";
pub(super) const LINES_DROPPED: Doubt =
    c"other lines were left out, since that gives the text the log's length";
const HALF_QUOTED: Doubt = c"a lone quote was left out, since that gives the text the log's length";
const SPACE_DROPPED: Doubt =
    c"white space after the text was set aside, since the log's length shows that it is no part of it";

/// How far down a message the text may start.
pub(super) const MOST_HEADING_LINES: usize = 8;

/// The `length` characters that were shuffled.
pub(super) fn fit(text: &[char], length: usize) -> Result<(Vec<char>, Option<Doubt>)> {
    if text.len() == length {
        return Ok((copied(text)?, doubt(text)));
    }
    if let Some(found) = only_fit(text, length)? {
        return Ok(found);
    }
    // An editor may have turned line ends within the text into CRLF.
    let is_kept = |&index: &usize| !text[index..].starts_with(&['\r', '\n']);
    let with_lf = collected((0..text.len()).filter(is_kept).map(|index| text[index]))?;
    if with_lf.len() < text.len()
        && let Some(found) = only_fit(&with_lf, length)?
    {
        return Ok(found);
    }
    let bodies = bodies(text);
    // The bodies most likely to be the text are those in quotes.
    if !bodies.iter().any(|body| body.was_quoted) {
        for body in &bodies {
            if let Some((kept, after)) = trim(body.text, is_copying_mark).split_at_checked(length)
                && after.iter().all(|&character| is_blank(character))
                && !kept.iter().any(|&character| is_copying_mark(character))
            {
                return Ok((copied(kept)?, Some(SPACE_DROPPED)));
            }
        }
    }
    let nearest = bodies.iter().min_by_key(|body| (!body.was_quoted, body.text.len().abs_diff(length)));
    let bare = nearest.map_or(text, |body| trim(body.text, is_copying_mark));
    Err(mismatch(bare, text.len(), length))
}

/// Whether some part of `text` is set off by quotes, as the contest's bot does.
pub(super) fn has_quoted_part(text: &[char]) -> bool {
    bodies(text).iter().any(|body| body.was_quoted)
}

fn only_fit(text: &[char], length: usize) -> Result<Option<(Vec<char>, Option<Doubt>)>> {
    let mut found: Option<(Vec<char>, Option<Doubt>)> = None;
    for body in bodies(text) {
        let Some(reading) = without_marks(body.text, length)? else { continue };
        match &found {
            None => {
                let note = body.note.or(doubt(&reading));
                found = Some((reading, note));
            }
            Some((first, _)) if *first == reading => {}
            Some(_) => {
                return Err(Error::input(
                    "more than one part of the text has the log's length; keep only one",
                ));
            }
        }
    }
    Ok(found)
}

fn doubt(text: &[char]) -> Option<Doubt> {
    if in_quotes(text).is_some() {
        Some(QUOTED)
    } else if text.iter().copied().any(is_copying_mark) {
        Some(MARKED)
    } else {
        (trim(text, is_line_end).len() < text.len()).then_some(LINE_END)
    }
}

/// A stretch of the file that may be the text, give or take copying marks.
struct Body<'a> {
    text: &'a [char],
    was_quoted: bool,
    note: Option<Doubt>,
}

/// Quotes are never left on a body: they could stand in for two spaces that were lost.
fn bodies(file: &[char]) -> Vec<Body<'_>> {
    let mut bodies = Vec::new();
    let whole = without_blank_lines(file);
    let mut rest = whole;
    for _ in 0..=MOST_HEADING_LINES {
        let heading = trim(&whole[..whole.len() - rest.len()], is_blank);
        // The contest's own heading ends in a colon, and needs no remark.
        let note = heading.last().filter(|&&last| last != ':').map(|_| LINES_DROPPED);
        let line = &rest[..rest.iter().copied().position(is_line_end).unwrap_or(rest.len())];
        if let Some(text) = quoted_part(rest) {
            bodies.push(Body { text, was_quoted: true, note });
        }
        if in_quotes(rest).is_none() {
            bodies.push(Body { text: rest, was_quoted: false, note });
            bodies.extend(half_quoted(rest).map(|text| Body {
                text,
                was_quoted: false,
                note: Some(HALF_QUOTED),
            }));
        }
        if line.len() == rest.len() {
            break;
        }
        bodies.extend(quoted_part(line).map(|text| Body {
            text,
            was_quoted: true,
            note: Some(LINES_DROPPED),
        }));
        rest = without_blank_lines(&rest[line.len()..]);
    }
    bodies
}

/// `body` with `length` characters, if taking off its copying marks gives that. Marks go all together or
/// not at all, since one left on could stand in for a space that was lost.
fn without_marks(body: &[char], length: usize) -> Result<Option<Vec<char>>> {
    let body = match body {
        ['\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}', inner @ .., '\u{202c}'] => inner,
        ['\u{2066}'..='\u{2068}', inner @ .., '\u{2069}'] => inner,
        _ => body,
    };
    let unmarked = || body.iter().copied().filter(|&character| !is_copying_mark(character));
    match [body, trim(body, is_copying_mark)].into_iter().find(|reading| reading.len() == length) {
        Some(reading) => copied(reading).map(Some),
        None => (unmarked().count() == length).then(|| collected(unmarked())).transpose(),
    }
}

/// What is in quotes, which may follow a heading and its colon on the same line.
fn quoted_part(text: &[char]) -> Option<&[char]> {
    in_quotes(text).or_else(|| {
        let opening = text.iter().position(|&character| is_line_end(character) || is_quote(character))?;
        let has_heading = is_quote(text[opening]) && trim(&text[..opening], is_blank).ends_with(&[':']);
        in_quotes(&text[opening..]).filter(|_| has_heading)
    })
}

fn in_quotes(text: &[char]) -> Option<&[char]> {
    match trim(text, is_blank) {
        ['`', '`', '`', inner @ .., '`', '`', '`'] => Some(without_blank_lines(inner)),
        [opening, inner @ .., closing] if is_quote(*opening) && is_quote(*closing) => Some(inner),
        _ => None,
    }
}

/// The text of a selection that missed one of its quotes.
fn half_quoted(text: &[char]) -> Option<&[char]> {
    match text {
        [quote, inner @ ..] | [inner @ .., quote] if is_quote(*quote) => {
            Some(inner).filter(|inner| !inner.iter().copied().any(is_quote))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(text: &str, length: usize) -> Result<(String, Option<Doubt>)> {
        fit(&text.chars().collect::<Vec<_>>(), length).map(|(text, note)| (text.into_iter().collect(), note))
    }

    #[test]
    fn packaging_comes_off_and_the_spaces_at_the_ends_stay() {
        for packaged in [
            "@",
            "\"@\"",
            " «@» ",
            "”@“",
            "'@'",
            "```\n@\n```",
            "\n \n@\r\n\r\n",
            "متن ایمیل:\n\"@\"",
            "متن ایمیل:\r\n\r\n@\n",
            "متن ایمیل: \"@\"",
            "\u{200f}متن ایمیل:\u{200f}\n\u{200f}\"@\"\u{200e}\n",
            "\u{202b}@\u{202c}",
            "\u{2067}\"@\"\u{2069}",
            "\"\u{200f}@\u{200f}\"",
            "\u{200f}\u{202b}@\u{202c}",
        ] {
            for text in [" ش\u{200c}ب: * ", "ش \"ب\" د"] {
                let found = fitted(&packaged.replace('@', text), text.chars().count());
                assert_eq!(found, Ok((text.into(), None)), "{packaged:?}");
            }
        }
    }

    #[test]
    fn marks_and_crlf_within_the_text_come_off() {
        assert_eq!(fitted("a\u{200e}b\u{200f}c", 3), Ok(("abc".into(), None)));
        assert_eq!(fitted("a\r\nb", 3), Ok(("a\nb".into(), None)));
    }

    #[test]
    fn a_reading_that_is_in_doubt_has_a_note() {
        for (saved, text, note) in [
            ("\"ab\"", "\"ab\"", QUOTED),
            ("\"\"ab\"\"", "\"ab\"", QUOTED),
            ("\u{202b}ab\u{202c}", "\u{202b}ab\u{202c}", MARKED),
            ("\u{202b}a\u{200f}b\u{202c}", "a\u{200f}b", MARKED),
            ("abc\n", "abc\n", LINE_END),
            ("Your puzzle\nabc ", "abc ", LINES_DROPPED),
            ("Bot, [21.12.22 20:15]\nمتن ایمیل:\n\"abc \"\n\nlog file:", "abc ", LINES_DROPPED),
            ("abc ", "abc", SPACE_DROPPED),
            ("heading:\n abc \t\r\n\r\n", " abc", SPACE_DROPPED),
            ("abc  ", "abc ", SPACE_DROPPED),
            ("\"abc ", "abc ", HALF_QUOTED),
            (" abc\"", " abc", HALF_QUOTED),
        ] {
            assert_eq!(fitted(saved, text.chars().count()), Ok((text.into(), Some(note))), "{saved:?}");
        }
    }

    #[test]
    fn packaging_never_stands_in_for_lost_spaces() {
        for saved in [
            "heading:\n\"abcd\"",
            "heading:\n\"abcde\"",
            "\"abcde\"",
            "\u{202b}abcde\u{202c}",
            "\"\u{202b}abcd\u{202c}\"",
            "\u{200f}abcde\u{200f}",
            "abcde\n\n",
            "heading:\nabcde\n",
        ] {
            assert!(fitted(saved, 6).unwrap_err().message.contains("spaces"), "{saved:?}");
        }
    }

    #[test]
    fn two_texts_of_the_right_length_are_refused() {
        assert!(fitted("\"abc\"\n\"cba\"", 3).unwrap_err().message.contains("more than one"));
    }
}
