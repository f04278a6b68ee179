//! Catagolue's names for objects, such as `xq4_153`: a prefix, then the cells in extended Wechsler format.
//!
//! The cells are cut into strips five rows high, joined by `z`. A column of a strip is one digit of base 32,
//! with the top cell lowest. `w` and `x` are two and three empty columns, and `y0` to `yz` are 4 to 39.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result, memory};
use parlor_pattern::{Bitmap, Cells};

use super::draft::{Draft, number, words};
use super::input::{Allowance, Input, Line, quote_first};
use super::place::Anchor;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: i64 = 5;

/// The cells in extended Wechsler format, as they lie, counted from the corner of their bounding box. The
/// code's length goes by the box's sides, so this is for objects and not for scattered cells.
pub fn encode(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<String> {
    let mut cells = memory::collected(cells)?;
    let Some((left, top)) = cells.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))) else {
        return Ok("0".into());
    };
    let place = |&(x, y): &(i64, i64)| ((y - top) / STRIP, x - left);
    cells.sort_unstable_by_key(place);
    let (mut code, mut strip, mut column) = (Vec::new(), 0, 0);
    for cells in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (next_strip, next_column) = place(&cells[0]);
        while strip < next_strip {
            code.try_push(b'z')?;
            (strip, column) = (strip + 1, 0);
        }
        while column < next_column {
            let gap = (next_column - column).min(39);
            if gap > 3 {
                code.try_push(b'y')?;
            }
            code.try_push(if gap > 3 { DIGITS[gap as usize - 4] } else { b"0wx"[gap as usize - 1] })?;
            column += gap;
        }
        code.try_push(DIGITS[cells.iter().fold(0, |bits, (_, y)| bits | 1 << ((y - top) % STRIP))])?;
        column += 1;
    }
    Ok(String::from_utf8(code).expect("the digits are ASCII"))
}

/// Whether `word` starts as the apgcode of a still life, an oscillator or a spaceship does.
pub fn has_prefix(word: &[u8]) -> bool {
    let [b'x', b's' | b'p' | b'q', rest @ ..] = word else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest.get(digits) == Some(&b'_')
}

/// The cells of a code, with or without its prefix, from (0, 0). An error's column is in `code`.
pub fn decode(code: &str) -> Result<Bitmap> {
    decode_within(code.as_bytes(), None)
}

fn decode_within(code: &[u8], allowance: Option<Allowance>) -> Result<Bitmap> {
    let start =
        code.iter().position(|&byte| byte == b'_').filter(|_| has_prefix(code)).map_or(0, |at| at + 1);
    let digit_at = |at: usize| {
        let rest = &code[at..];
        let digit = rest.first().and_then(|first| DIGITS.iter().position(|digit| digit == first));
        digit.map(|digit| digit as i64).ok_or_else(|| {
            let message = match rest {
                [] => "the apgcode is cut off; copy all of it".to_string(),
                _ => format!("{} has no place in an apgcode; use 0 to 9 and a to z", quote_first(rest)),
            };
            Error::input(message).at(1, at as u64 + 1)
        })
    };
    digit_at(start)?;
    // A bitmap fills in reading order, so a strip is read once for each of its rows.
    let (mut bitmap, mut strip, mut y) = (Bitmap::default(), start, 0);
    while strip < code.len() {
        let (mut x, mut at) = (0, strip);
        while at < code.len() && code[at] != b'z' {
            x += match digit_at(at)? {
                32 => 2,
                33 => 3,
                34 => {
                    at += 1;
                    4 + digit_at(at)?
                }
                bits => bitmap.push_word(x, y, (bits >> (y % STRIP) & 1) as u64).map(|()| 1)?,
            };
            allowance.map_or(Ok(()), |allowance| allowance.check(bitmap.bytes()))?;
            at += 1;
        }
        y += 1;
        if y % STRIP == 0 {
            strip = at + 1;
        }
    }
    Ok(bitmap)
}

/// Reads a file that holds one code.
pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let mut found = None;
    while let Some((line, allowance)) = input.line_within()? {
        match words(line.text).next() {
            None => {}
            Some([b'#', ..]) => draft.describe_tagged(line),
            Some(code) if found.is_none() => {
                found = Some(checked(line, code, allowance)?);
                let text = line.text.trim_ascii()[code.len()..].trim_ascii();
                if !text.is_empty() {
                    draft.set_aside(Line { text, ..line });
                }
            }
            Some(_) => draft.set_aside(line),
        }
    }
    let bitmap =
        found.ok_or_else(|| Error::input("the file has no apgcode; write one such as xq4_153").at(1, 1))?;
    Ok((Cells::Flat(bitmap), Anchor::Free(None)))
}

/// The cells of `code`, which is part of `line`. A still life's prefix counts them, which shows up a cut.
fn checked(line: Line, code: &[u8], allowance: Allowance) -> Result<Bitmap> {
    let bitmap = decode_within(code, Some(allowance)).map_err(|error| match error.column as usize {
        0 => error,
        column => line.locate(&code[column - 1..], error),
    })?;
    let claimed = code.strip_prefix(b"xs").and_then(|rest| number(rest.split(|&byte| byte == b'_').next()?));
    match (claimed.filter(|_| has_prefix(code)), bitmap.population()) {
        (Some(claimed), found) if claimed.unsigned_abs() != found => {
            Err(line
                .error(code, format!("the apgcode names {claimed} cells and holds {found}; copy all of it")))
        }
        _ => Ok(bitmap),
    }
}

#[cfg(test)]
mod tests {
    use parlor_seeded::seeded;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_gliders_code_is_catagolues() {
        let glider = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)];
        assert!(decode("xq4_153").unwrap().cells().eq(glider));
        assert_eq!(encode(glider).unwrap(), "153");
    }

    #[test]
    fn gaps_and_strips_are_spelled_as_catagolue_does() {
        for code in ["co9nas0san9oczgoldlo0oldlogz1047210127401", "1w1x1y01yz1yz01zz1"] {
            assert_eq!(encode(decode(code).unwrap().cells()).unwrap(), code);
        }
    }

    #[test]
    fn a_damaged_code_is_an_error_with_its_column() {
        assert_eq!(["xs4_", "xs4_3y", "xs4_3?"].map(|code| decode(code).unwrap_err().column), [5, 7, 6]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn cells_come_back_from_their_code(mut cells in prop::collection::vec((0i64..120, 0i64..30), 0..40)) {
            cells.push((0, 0));
            let code = encode(cells.iter().map(|(x, y)| (x - 7, y + 3))).unwrap();
            prop_assert_eq!(decode(&code).unwrap(), Bitmap::from_cells(cells).unwrap());
        }
    }
}
