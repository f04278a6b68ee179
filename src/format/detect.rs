//! Telling a file's format from its content.

use parlor_base::{Budget, Error, Note, Result};

use super::draft::{Draft, after, words};
use super::input::{Input, Line, quote_first};
use super::list::{self, ListLikeness};
use super::values::Values;
use super::{ReadAs, apgcode, comment, dblife, netpbm, rle, rule_text};

/// How much is looked at, after any comments.
const WINDOW: usize = 1 << 16;

/// Only an RLE file could have more comments than this, and it is streamed.
const MAX_COMMENTS: usize = 16 << 20;

/// The format, and for RLE how many lines come before its header or cells.
pub fn format_of(input: &mut Input, draft: &mut Draft) -> Result<(ReadAs, u64)> {
    let (budget, head) = (input.allowance().budget, head(input)?);
    if draft.options.read_as.map_or(netpbm::header(head).is_some(), |format| format == ReadAs::Netpbm) {
        return Ok((ReadAs::Netpbm, 0));
    }
    let mut lines = Line::all(head, 1).filter(|line| !line.text.trim_ascii().is_empty());
    let Some(first) = lines.clone().next() else {
        return match head.len() < MAX_COMMENTS {
            true => Err(Error::input("the file is empty; give a pattern, such as rows of 0 and 1").at(1, 1)),
            false => Ok((ReadAs::Rle, 0)),
        };
    };
    let content = lines.clone().filter(|line| !is_comment(line.text));
    content.clone().take(4).try_for_each(check_is_text)?;
    let opening = content.clone().next().map_or(&[][..], |line| line.text.trim_ascii());
    if opening.starts_with(b"[M2]") && draft.options.read_as.is_none() {
        return Ok((ReadAs::Macrocell, 0));
    }
    let pasted = lines.clone().map(|line| Line { text: rle::unwrapped(line.text), ..line });
    let pasted = pasted.filter(|line| !line.text.trim_ascii().is_empty());
    let uncommented = pasted.clone().filter(|line| !is_comment(line.text));
    let opens_with = |tag| {
        let mut opening = lines.clone().take_while(|line| is_comment(line.text));
        opening.any(|line| after(line.text.trim_ascii(), tag).is_some())
    };
    let has_signature = opens_with("#Life 1.0") || opens_with("#Life1.0");
    let is_plaintext = first.text.trim_ascii().starts_with(b"!");
    // With its line breaks lost, a file that opens with a comment is all one comment.
    let joined = || {
        pasted
            .clone()
            .find(|line| !has_signature && !line.text.starts_with(b"!") && rle::is_joined(line.text))
            .filter(|_| uncommented.clone().all(|line| !line.text.contains(&b'$') && line.text.len() < 80))
    };
    let title_lines =
        rle_start(uncommented.clone()).or_else(|| joined().map(|line| line.number)).map(|line| line - 1);
    if let Some(format) = draft.options.read_as {
        return Ok((format, title_lines.unwrap_or(0)));
    }
    let is_block = !opening.is_empty() && opening.iter().all(|byte| b".*Oo".contains(byte));
    let format = if opens_with("#MCell") {
        ReadAs::MCell
    } else if title_lines.is_some() {
        ReadAs::Rle
    } else if has_signature || is_block && lines.any(|line| is_block_position(line.text)) {
        ReadAs::Life1
    } else if apgcode::has_prefix(opening) {
        ReadAs::Apgcode
    } else if is_plaintext {
        if dblife::is_likely(content) { ReadAs::Dblife } else { ReadAs::Plaintext }
    } else if opening.is_empty() && head.len() >= MAX_COMMENTS {
        ReadAs::Rle
    } else {
        grid_or_list(head, draft, budget)
    };
    Ok((format, title_lines.unwrap_or(0)))
}

/// The file's comments, and a window of what follows them.
fn head<'a>(input: &'a mut Input) -> Result<&'a [u8]> {
    let mut length = 2 * WINDOW;
    let has_content = |text: &[u8]| {
        Line::all(text, 1).any(|line| !line.text.trim_ascii().is_empty() && !is_comment(line.text))
    };
    while length < MAX_COMMENTS
        && let Some(text) = input.peek(length)?.get(..length)
        && !has_content(&text[..length - WINDOW])
    {
        length *= 2;
    }
    // How much more is at hand depends on how it arrived, and must not change the result.
    let text = input.peek(length)?;
    Ok(&text[..length.min(text.len())])
}

fn is_comment(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'#' | b'!', ..])
}

fn is_block_position(text: &[u8]) -> bool {
    words(text).next() == Some(b"#P")
}

fn check_is_text(line: Line) -> Result<()> {
    // An escape code is more likely a slip in a text file, and is reported as a stray character.
    let Some(at) = line.text.iter().position(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) else {
        return Ok(());
    };
    let message =
        format!("this is a binary file, with {}; give a pattern as text", quote_first(&line.text[at..]));
    Err(line.error(&line.text[at..], message))
}

fn ends_runs(line: Line) -> bool {
    line.text.trim_ascii().strip_suffix(b"!").is_some_and(rle::is_state_runs)
}

/// Whether the lines are many-state runs up to a `!`, or as far as is looked. A word in capitals with a `!` after it
/// could be a title, but then it has no `$` and is not alone.
fn is_all_state_runs<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let texts = lines.map(|line| line.text.trim_ascii());
    let whole = texts.clone().take_while(|text| rle::is_state_runs(text)).count();
    let last = texts.clone().nth(whole).map(|text| text.split(|&byte| byte == b'!').next().unwrap_or(text));
    let bytes = texts.clone().take(whole).chain(last).flatten();
    let has_rows = bytes.clone().any(|&byte| byte == b'$');
    let is_closed = match last {
        Some(last) => rle::is_state_runs(last) && (has_rows || texts.clone().nth(whole + 1).is_none()),
        None => has_rows && bytes.clone().any(|byte| (b'2'..=b'9').contains(byte)),
    };
    is_closed && bytes.clone().any(|byte| (b'A'..=b'X').contains(byte))
}

/// The line at which RLE starts, with its header or its cells, if this is RLE.
fn rle_start<'a>(content: impl Iterator<Item = Line<'a>> + Clone) -> Option<u64> {
    let has = |text: &[u8], bytes: &[u8]| text.iter().any(|byte| bytes.contains(byte));
    // A size such as `x = 80, y = 25` may also stand over a grid, which has no counts before its cells.
    let has_runs = |text: &[u8]| {
        has(text, b"$!") || text.windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'A'..=b'z' | b'.']))
    };
    let is_runs = |line: Line, least_share: f64| {
        let mut pieces = line.text.trim_ascii().split_inclusive(|&byte| byte == b'!');
        let runs = pieces.next().unwrap_or_default();
        has(runs, b"oO") && has_runs(runs) && rle::share_of_runs(runs) >= least_share
    };
    let first = content.clone().next()?;
    let header = content.clone().find(|line| rle::is_header(line.text));
    let header = header.or_else(|| content.clone().find(|line| rle::header_within(line.text).is_some()));
    let cells = content.clone().find(|&line| is_runs(line, 1.0) && has(line.text, b"$"));
    if let Some(header) = header.filter(|header| cells.is_none_or(|cells| header.number <= cells.number)) {
        let mut below = content.filter(|line| line.number > header.number).peekable();
        let is_rle = match below.peek() {
            // A lone `!` was taken for a comment, so an empty pattern's rule comes next.
            Some(next) => {
                has_runs(next.text) || has(next.text, b"bB=") || rule_text::name_on(next.text).is_some()
            }
            None => header.number == first.number && rle::is_header(header.text),
        };
        return (is_rle
            || rle::is_joined(header.text)
            || below.any(|line| has(line.text, b"$") || ends_runs(line) || is_runs(line, 1.0)))
        .then_some(header.number);
    }
    if is_all_state_runs(content.clone()) {
        return Some(first.number);
    }
    // With no header, a stray character is allowed for only where the rest is plainly runs.
    let is_marked = content.take(64).any(|line| has(line.text, b"$!") && rle::share_of_runs(line.text) > 0.5);
    let starts_with_runs = is_runs(first, if has(first.text, b"$") { 0.75 } else { 1.0 });
    let is_lettered = rle::share_of_runs(first.text) == 1.0 && has(first.text, b"bB");
    if starts_with_runs && (is_marked || is_lettered) || is_lettered && is_marked {
        return Some(first.number);
    }
    cells.map(|cells| cells.number)
}

fn grid_or_list(head: &[u8], draft: &mut Draft, budget: Budget) -> ReadAs {
    let text: String = comment::characters(head).collect();
    match list::likeness(&text, &Values::new(&text, budget).1) {
        _ if draft.options.live.is_some() => ReadAs::Grid,
        ListLikeness::List => ReadAs::List(None),
        ListLikeness::Either => {
            let text =
                "read the pairs of 0 and 1 as a grid; for coordinates, name their order, x-y or row-col,";
            draft.note(Note::new(0, text).with_setting("read_as", "row-col"));
            ReadAs::Grid
        }
        ListLikeness::None => ReadAs::Grid,
    }
}
