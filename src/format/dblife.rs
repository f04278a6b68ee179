//! David Bell's dblife format: `!` lines, then plaintext with counts, such as `23.O15.3O`.

use parlor_base::{Error, Kind, Result};
use parlor_pattern::{Bitmap, Cells, MAX_COORDINATE};

use super::draft::{Draft, number};
use super::input::{Input, Line, quote_first};
use super::place::Anchor;

/// A line of commands that move the pattern, such as `5k10h@!`.
fn is_commands(text: &[u8]) -> bool {
    text.contains(&b'@') && text.iter().all(|byte| b"0123456789hjklyubnHJKLYUBN@! ".contains(byte))
}

/// Whether these rows have commands, or have counts and are not plaintext with a slip in it, whose runs are spelled out.
pub fn is_likely<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let rows = lines.map(|line| line.text.trim_ascii());
    if rows.clone().any(|row| is_commands(row) && row.iter().any(u8::is_ascii_alphabetic)) {
        return true;
    }
    let rows = rows.filter(|row| !is_commands(row));
    let is_counted =
        |row: &[u8]| row.windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'.' | b'O' | b'o' | b'*']));
    let is_spelled_out = |row: &[u8]| row.windows(4).any(|run| run == b"....");
    let length = rows.clone().next().map(<[u8]>::len);
    let is_square = rows.clone().count() > 2 && rows.clone().all(|row| Some(row.len()) == length);
    let counted = rows.clone().filter(|row| is_counted(row)).count();
    counted > usize::from(is_square)
        && rows.clone().any(|row| row.iter().any(|byte| b"Oo*".contains(byte)))
        && !rows.clone().any(|row| is_spelled_out(row) || row.contains(&b' '))
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let (mut bitmap, mut y) = (Bitmap::default(), 0);
    while let Some((line, allowance)) = input.line_within()? {
        let (mut rest, mut x) = (line.text.trim_ascii(), 0);
        if matches!(rest, [b'!' | b'#', ..]) {
            draft.describe_any(line);
            continue;
        }
        // Golly passes over commands, and counts their line as a row.
        while !rest.is_empty() && (x > 0 || !is_commands(rest)) {
            let (digits, run) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
            let count = if digits.is_empty() { Some(1) } else { number(digits) };
            let Some(count) = count.map(|count| count.max(1)).filter(|&count| count <= MAX_COORDINATE - x)
            else {
                let message = "the row reaches past 2^61 cells, which is the limit; use macrocell";
                return Err(line.locate(digits, Error::new(Kind::Limit, message)));
            };
            match run {
                [b'.', ..] => {}
                [b'O' | b'o' | b'*', ..] => {
                    allowance.check(bitmap.bytes().saturating_add((count / 8) as usize))?;
                    bitmap.push_run(x, y, count as u64, allowance.budget)?;
                }
                [] => {
                    return Err(
                        line.error(digits, "this count has no cell after it; the file may be cut off")
                    );
                }
                _ => {
                    let message =
                        format!("{} has no place among the cells; use counts, . and O", quote_first(run));
                    return Err(line.error(run, message));
                }
            }
            rest = &run[1..];
            x += count;
        }
        y += 1;
    }
    Ok((Cells::Flat(bitmap), Anchor::Free(None)))
}
