//! What forums, mail and chat do to RLE: quote it, wrap it in tags, and take out its line breaks.

use memchr::{memchr, memchr2, memchr2_iter, memrchr};

use super::{key, past_blanks};
use crate::draft::after;

/// A line without the quote marks and opening tags before it.
pub fn unwrapped(line: &[u8]) -> &[u8] {
    let mut text = line;
    loop {
        let start = past_blanks(text);
        let tag = ["[code", "[quote"].into_iter().find_map(|tag| after(start, tag));
        let tag = tag.and_then(|rest| Some(&rest[memchr(b']', rest)? + 1..]));
        let marks = [">", "`", "<pre>", "<code>", "Code: Select all"];
        match tag.or_else(|| marks.into_iter().find_map(|mark| after(start, mark))) {
            Some(rest) if !rest.trim_ascii().is_empty() || start[0] == b'>' => text = rest,
            _ => return start,
        }
    }
}

const CLOSING_TAGS: [&str; 6] = ["[/code]", "[/quote]", "</pre>", "</code>", "```", "`"];

/// Text after the `!`, without a closing tag.
pub fn trailer(line: &[u8]) -> &[u8] {
    let text = unwrapped(line.trim_ascii());
    CLOSING_TAGS.into_iter().find_map(|tag| after(text, tag)).unwrap_or(text).trim_ascii()
}

/// A line without the marks before it or a tag at its end, and whether it had such a tag.
pub fn before_closing_tag(line: &[u8]) -> (&[u8], bool) {
    let line = line.trim_ascii_end();
    // A lone backquote more likely ends a word of a description.
    let inside = CLOSING_TAGS[..5].iter().find_map(|tag| line.strip_suffix(tag.as_bytes()));
    (unwrapped(inside.unwrap_or(line)), inside.is_some())
}

/// Where `x = 3, y =` starts, anywhere in `line`.
pub fn header_within(line: &[u8]) -> Option<usize> {
    memchr2_iter(b'x', b'X', line).find(|&at| {
        let Some(('x', value)) = key(&line[at..]) else { return false };
        let size = past_blanks(value);
        let rest = &size[size.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b',').count()..];
        matches!(key(past_blanks(rest)), Some(('y', _)))
    })
}

pub enum Join {
    /// The cells start here, after a space.
    Spaced(usize),
    /// They start here, straight after the rule.
    Tight(usize),
    /// They start somewhere in the word that starts here.
    Unclear(usize),
}

/// Where the cells start, if they are on the same line as `header`.
pub fn cells_within(header: &[u8]) -> Option<Join> {
    let mark = memchr2(b'$', b'!', header)?;
    let value = past_blanks(&header[memrchr(b'=', &header[..mark])? + 1..]);
    let start = header.len() - value.len();
    let length = value.iter().take_while(|byte| byte.is_ascii_graphic()).count();
    if start + length <= mark {
        return Some(Join::Spaced(start + length));
    }
    // A rule's counts rise, so the first digit that does not is a run's. The last that does may be one too,
    // which is unlikely only in Life.
    let counts = value.windows(2).position(|pair| pair.eq_ignore_ascii_case(b"/S")).map(|at| at + 2);
    let end = counts.and_then(|counts| {
        let rises = |at: usize| {
            value[at].is_ascii_digit() && value[at] < b'9' && (at == counts || value[at] > value[at - 1])
        };
        (counts..length).find(|&at| !rises(at))
    });
    Some(
        match end.filter(|&end| value[end].is_ascii_digit() || value[..end].eq_ignore_ascii_case(b"B3/S23")) {
            Some(end) => Join::Tight(start + end),
            None => Join::Unclear(start),
        },
    )
}
