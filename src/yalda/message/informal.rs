//! A message as the contest's bot or a person writes it: the text and the log, in either order, among other
//! lines. The log is the longest run of lines of numbers, and its length picks out the text.

use std::ops::Range;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{digit, is_blank, is_copying_mark};

use super::Message;
use crate::edges::{is_line_end, trim};
use crate::fit::{Doubt, LINES_DROPPED, MOST_HEADING_LINES, fit, has_quoted_part};
use crate::log::is_separator;
use crate::{Log, Text};

const WRAPPED: Doubt =
    c"the text has line breaks, which were kept; if mail wrapped it, each stands for a space";

/// `None` unless `file` has both a log and something else.
pub(super) fn read(file: &[u8], keep_steps: bool) -> Result<Option<Message>> {
    let file = Text::from_utf8(file)?.0;
    let lines = lines(&file)?;
    let Some(run) = longest_run(&lines) else { return Ok(None) };
    let log = read_log(&lines, run.clone(), keep_steps)?;
    let length = log.origins().len();
    // A log that has lost whole lines is still a valid log.
    let is_stray = |&index: &usize| !run.contains(&index) && is_shuffle(lines[index], length);
    if let Some(index) = (0..lines.len()).find(is_stray) {
        let message = "this looks like a part of the log, but other words come between; remove them";
        return Err(Error::input(message).at(index as u64 + 1, 1));
    }
    let quoting = quoting(lines[run.start]);
    let (above, below) = (unquoted(&lines[..run.start], quoting)?, unquoted(&lines[run.end..], quoting)?);
    let mut parts = [nearest_above(&above)?, nearest_below(&below)?];
    // Beside a text in quotes, a greeting or a signature of the right length is no candidate.
    if let Some(side) = parts.iter().position(|side| side.iter().any(|part| has_quoted_part(part))) {
        parts[1 - side].clear();
        parts[side].retain(|part| has_quoted_part(part));
    }
    let found = only_fit(parts.iter().flatten().filter(|part| !part.is_empty()), length)?;
    Ok(found.map(|(text, note)| {
        let is_wrapped = text.iter().copied().any(is_line_end);
        let is_one_of_many = parts.iter().all(|side| side.iter().any(|part| !part.is_empty()));
        let note = is_wrapped.then_some(WRAPPED).or(note).or(is_one_of_many.then_some(LINES_DROPPED));
        Message { log, text: Some(Text(text)), note }
    }))
}

/// Without their LF, CRLF or CR.
fn lines(file: &[char]) -> Result<Vec<&[char]>> {
    let by_lf =
        file.split(|&character| character == '\n').map(|line| line.strip_suffix(&['\r']).unwrap_or(line));
    collected(by_lf.flat_map(|line| line.split(|&character| character == '\r')))
}

/// Each word's value, if it is a number.
fn words(line: &[char]) -> impl Iterator<Item = Option<usize>> {
    let words = line[label(line)..].split(|&character| is_separator(character) || is_copying_mark(character));
    let append =
        |value: usize, &each: &char| Some(value.saturating_mul(10).saturating_add(digit(each)? as usize));
    words.filter(|word| !word.is_empty()).map(move |word| word.iter().try_fold(0, append))
}

/// The length of a label such as "log:" before the numbers on a line, or 0.
fn label(line: &[char]) -> usize {
    let first_digit = line.iter().position(|&character| digit(character).is_some()).unwrap_or(0);
    let is_padding = |&&character: &&char| is_separator(character) || is_blank(character);
    let end = first_digit - line[..first_digit].iter().rev().take_while(is_padding).count();
    if line[..end].ends_with(&[':']) { end } else { 0 }
}

/// How many numbers a line of the log has. Most of its words are numbers, and `Log` blames the rest.
fn numbers(line: &[char]) -> Option<usize> {
    let (numbers, all) = (words(line).flatten().count(), words(line).count());
    (all == 0 || 2 * numbers > all).then_some(numbers)
}

fn is_shuffle(line: &[char], length: usize) -> bool {
    let indices = words(line).flatten().filter(|&number| number < length).count();
    indices >= length.clamp(2, 6) - 1 && 2 * indices >= words(line).count()
}

/// From its first line with numbers to its last.
fn longest_run(lines: &[&[char]]) -> Option<Range<usize>> {
    let (mut longest, mut most, mut start, mut count) = (None, 0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        // A label starts a run, so that a line such as "Table: 3" is no part of the one below it.
        if count == 0 || label(line) > 0 {
            start = index;
            count = 0;
        }
        count = numbers(line).map_or(0, |numbers| count + numbers);
        if count > most {
            longest = Some(start..index + 1);
            most = count;
        }
    }
    longest
}

/// Everything else is blanked, so that an error has its place in the message.
fn read_log(lines: &[&[char]], run: Range<usize>, keep_steps: bool) -> Result<Log> {
    let mut log = collected((0..run.start).map(|_| '\n'))?;
    for line in &lines[run] {
        let blanked = (0..label(line)).map(|_| ' ').chain(line[label(line)..].iter().copied());
        blanked.chain(['\n']).try_for_each(|character| log.try_push(character))?;
    }
    Log::read(Text(log).to_utf8()?.as_bytes(), keep_steps)
}

/// How a reply quotes `line`, such as "> " or "> > ".
fn quoting(line: &[char]) -> &[char] {
    let lead = line.iter().take_while(|&&character| character == '>' || is_blank(character)).count();
    let marks = line[..lead].iter().rposition(|&character| character == '>').map_or(0, |last| last + 1);
    &line[..marks + usize::from(marks > 0 && line.get(marks) == Some(&' '))]
}

/// The lines that are quoted so, without their quoting. Only that comes off: a text may start with a space.
fn unquoted<'a>(lines: &[&'a [char]], quoting: &[char]) -> Result<Vec<&'a [char]>> {
    let marks = quoting.strip_suffix(&[' ']).unwrap_or(quoting);
    collected(lines.iter().filter_map(|line| line.strip_prefix(quoting).or(line.strip_prefix(marks))))
}

/// What may hold the text above the log: with and without the log's heading, and without a mail's headers.
fn nearest_above(lines: &[&[char]]) -> Result<Vec<Vec<char>>> {
    let lines = trimmed(lines);
    let headless = match lines {
        [rest @ .., heading] if trim(heading, is_blank).ends_with(&[':']) => trimmed(rest),
        _ => lines,
    };
    let nearest = &headless[headless.len().saturating_sub(MOST_HEADING_LINES)..];
    // A line that ends in a colon is the text itself only if there is no other.
    let whole =
        if headless.is_empty() && lines.iter().any(|line| !is_log_heading(line)) { lines } else { headless };
    Ok(vec![joined(nearest)?, joined(whole)?])
}

fn is_log_heading(line: &[char]) -> bool {
    line.windows(3).any(|word| matches!(word, ['l' | 'L', 'o' | 'O', 'g' | 'G'] | ['ل', 'ا', 'گ']))
}

/// What may hold the text below the log: with and without a signature.
fn nearest_below(lines: &[&[char]]) -> Result<Vec<Vec<char>>> {
    let lines = trimmed(lines);
    let paragraph = lines.split(|line| is_empty(line)).next().unwrap_or_default();
    Ok(vec![joined(paragraph)?, joined(lines)?])
}

/// A code fence counts as empty.
fn is_empty(line: &[char]) -> bool {
    matches!(trim(line, is_blank), [] | ['`', '`', '`'])
}

fn trimmed<'a, 'b>(lines: &'a [&'b [char]]) -> &'a [&'b [char]] {
    let lines = &lines[lines.iter().take_while(|line| is_empty(line)).count()..];
    &lines[..lines.len() - lines.iter().rev().take_while(|line| is_empty(line)).count()]
}

fn joined(lines: &[&[char]]) -> Result<Vec<char>> {
    let unfenced = lines.iter().filter(|line| trim(line, is_blank) != ['`'; 3]);
    collected(unfenced.flat_map(|line| ['\n'].iter().chain(*line)).skip(1).copied())
}

/// The one text that `parts` hold, or the first part's reason for holding none.
fn only_fit<'a>(
    parts: impl Iterator<Item = &'a Vec<char>>,
    length: usize,
) -> Result<Option<(Vec<char>, Option<Doubt>)>> {
    let (mut found, mut fault) = (None::<(Vec<char>, _)>, None);
    for part in parts {
        match (fit(part, length), &found) {
            (Ok(reading), None) => found = Some(reading),
            (Ok((text, _)), Some((first, _))) if text != *first => {
                let message =
                    "more than one part of the message has the log's length; put the text in quotes";
                return Err(Error::input(message));
            }
            (Ok(_), Some(_)) => {}
            // A word or two beside a log is a fault in the log, and no text.
            (Err(error), _) if error.kind == Kind::Input && 2 * part.len() < length => {}
            (Err(error), _) if error.kind == Kind::Input => fault = fault.or(Some(error)),
            (Err(error), _) => return Err(error),
        }
    }
    match fault {
        Some(error) if found.is_none() => Err(Error::input(format!("beside the log in this file, {error}"))),
        _ => Ok(found),
    }
}
