//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which has an `x y` a line.
//!
//! Files often carry the other version's number, so one reader takes both, as Golly's does.

use num_bigint::BigInt;
use parlor_base::{Budget, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::tree::BitLeaf;
use parlor_pattern::{Cells, Pattern};

use super::draft::{Draft, after, is_rule, words};
use super::input::{Input, Line, quote_first};
use super::output::{Output, bounds_of, check_reach, check_size, with_flat};
use super::place::Anchor;
use super::scatter::{Scatter, coordinate, is_whole};
use super::{Format, comment, rule_text};

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let mut cells = Scatter::default();
    // The start of a block's next row.
    let (mut left, mut row) = (0, 0);
    let mut anchor = Anchor::Free(None);
    while let Some((line, allowance)) = input.line_within()? {
        match line.text.trim_ascii() {
            [] | b"#N" => {}
            text if after(text, "#Life").is_some() => {}
            b"#P" => {
                left = 0;
                row = 0;
                anchor = Anchor::ORIGIN;
            }
            [b'#', b'P', place @ ..] if !place[0].is_ascii_alphabetic() => {
                (left, row) = pair(line, place)?;
                anchor = Anchor::ORIGIN;
            }
            [b'#', b'R', rule @ ..] if !rule.first().is_some_and(u8::is_ascii_lowercase) || is_rule(rule) => {
                draft.set_rule(line, rule)?
            }
            [b'#', ..] => draft.take_comment(line)?,
            text @ [b'0'..=b'9' | b'-' | b'+', ..] => {
                let (x, y) = pair(line, text)?;
                cells.add(x, y, allowance)?;
                anchor = Anchor::ORIGIN;
            }
            text => {
                for (at, symbol) in text.iter().enumerate() {
                    match symbol {
                        b'.' => {}
                        b'*' | b'O' | b'o' => cells.add(left + at as i64, row, allowance)?,
                        _ => {
                            let stray = quote_first(&text[at..]);
                            let message =
                                format!("{stray} has no place among the cells; use . and *, or x y");
                            return Err(line.error(&text[at..], message));
                        }
                    }
                }
                row += 1;
            }
        }
    }
    Ok((Cells::Flat(cells.into_bitmap(input.allowance())?), anchor))
}

/// The `x y` that is `part` of `line`.
fn pair(line: Line, part: &[u8]) -> Result<(i64, i64)> {
    let mut words =
        words(part).flat_map(|word| word.split(|&byte| byte == b',')).filter(|word| !word.is_empty());
    let mut next = || match words.next() {
        Some(word) => coordinate(word).map_err(|error| line.locate(word, error)),
        None => Err(line.error(&part[part.len()..], "a number is missing; give both x and y")),
    };
    let place = (next()?, next()?);
    match words.next() {
        Some(extra) if is_whole(extra) => {
            Err(line.error(extra, "there is a third number; give only x and y"))
        }
        Some(extra) if extra[0] != b'#' => Err(line.error(extra, "there is text after x and y; remove it")),
        _ => Ok(place),
    }
}

/// Writes Life 1.06, with Life 1.05's lines for any comments and for another rule.
pub fn write(pattern: &Pattern, output: &mut Output, budget: Budget) -> Result<()> {
    let (bounds, population) = (bounds_of(pattern)?, pattern.cells.population()?);
    let digits = |start: &BigInt, length: &BigInt| 2 + start.bits().max((start + length).bits()) * 3 / 10;
    let line_length = digits(&bounds.x, &bounds.width) + digits(&bounds.y, &bounds.height);
    check_size(&population * line_length, Format::Life106, pattern.board)?;
    check_reach(&bounds, Format::Life106)?;
    let [x_origin, y_origin] = [&bounds.x, &bounds.y].map(|at| i64::try_from(at).unwrap_or(0));
    let population = u64::try_from(population).unwrap_or(u64::MAX);
    with_flat::<BitLeaf>(pattern, &bounds, budget, |bitmap, (left, top)| {
        output.put(b"#Life 1.06\n")?;
        comment::write(pattern, comment::DESCRIBED, output)?;
        if pattern.rule != Rule::LIFE {
            rule_text::write(&pattern.rule, Format::Life106, output)?;
            output.put(format!("#R {}\n", pattern.rule.spelled_on(pattern.board)).as_bytes())?;
        }
        for (done, (x, y)) in bitmap.cells().enumerate() {
            output.done = done as f64 / population as f64;
            output.put_number(x_origin + (x - left), b' ')?;
            output.put_number(y_origin + (y - top), b'\n')?;
        }
        Ok(())
    })
}
