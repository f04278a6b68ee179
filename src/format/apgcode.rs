//! Catagolue's names for objects, such as `xq4_153`: a prefix, then the cells in extended Wechsler format.
//!
//! The cells are cut into strips five rows high, joined by `z`. A column of a strip is one digit of base 32,
//! with the top cell lowest. `w` and `x` are two and three empty columns, and `y0` to `yz` are 4 to 39.
//!
//! More than two states take further layers, each after a `_` and from the same corner. A layer is one bit of each
//! cell's number, the lowest first. A code may end in its rule, as in `xq5_27/b3s2-i34q`.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result, memory};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, Bytemap, Cells};

use super::draft::{Draft, number, words};
use super::input::{Allowance, Input, Line, quote_first};
use super::place::Anchor;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: i64 = 5;

/// A dying cell's number has up to this many bits.
const MOST_LAYERS: usize = 10;

/// A state's number in the layers. It is the state itself, except where cells age. Then a dying cell has the second
/// bit, and above it the generations that it has left.
fn number_of(state: u8, rule: &Rule) -> u16 {
    match rule {
        Rule::Generations(_) | Rule::LargerThanLife(_) if state > 1 => {
            4 * (rule.states() as u16 - u16::from(state)) - 2
        }
        _ => state.into(),
    }
}

/// The cells, as (x, y, state), in extended Wechsler format as they lie, counted from the corner of their bounding
/// box. The code's length goes by the box's sides, so this is for objects and not for scattered cells.
pub fn encode_states(cells: Vec<(i64, i64, u8)>, rule: &Rule) -> Result<String> {
    let corner = cells.iter().map(|&(x, y, _)| (x, y)).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
    let highest = cells.iter().map(|cell| number_of(cell.2, rule)).max().unwrap_or(1);
    let layer = |bit: u32| {
        let cells = cells.iter().filter(|cell| number_of(cell.2, rule) >> bit & 1 == 1);
        encode_layer(memory::collected(cells.map(|&(x, y, _)| (x, y)))?, corner.unwrap_or_default())
    };
    (1..=highest.ilog2()).try_fold(layer(0)?, |code, bit| Ok(code + "_" + &layer(bit)?))
}

/// `encode_states` for two states.
pub fn encode(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<String> {
    encode_states(memory::collected(cells.into_iter().map(|(x, y)| (x, y, 1)))?, &Rule::LIFE)
}

fn encode_layer(mut cells: Vec<(i64, i64)>, (left, top): (i64, i64)) -> Result<String> {
    if cells.is_empty() {
        return Ok("0".into());
    }
    let place = |&(x, y): &(i64, i64)| ((y - top) / STRIP, x - left);
    cells.sort_unstable_by_key(place);
    let mut code = Vec::new();
    let mut strip = 0;
    let mut column = 0;
    for cells in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (next_strip, next_column) = place(&cells[0]);
        while strip < next_strip {
            code.try_push(b'z')?;
            strip += 1;
            column = 0;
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

/// The cells of a two-state code, with or without its prefix, from (0, 0). An error's column is in `code`.
pub fn decode(code: &str) -> Result<Bitmap> {
    decode_layer(code.as_bytes(), prefix_length(code.as_bytes()), None)
}

fn prefix_length(code: &[u8]) -> usize {
    code.iter().position(|&byte| byte == b'_').filter(|_| has_prefix(code)).map_or(0, |at| at + 1)
}

/// The layer from `start` to the end of `code`.
fn decode_layer(code: &[u8], start: usize, allowance: Option<Allowance>) -> Result<Bitmap> {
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
    let mut bitmap = Bitmap::default();
    let mut strip = start;
    let mut y = 0;
    while strip < code.len() {
        let mut x = 0;
        let mut at = strip;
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
                found = Some(read_code(line, code, draft, allowance)?);
                let text = line.text.trim_ascii()[code.len()..].trim_ascii();
                if !text.is_empty() {
                    draft.set_aside(Line { text, ..line });
                }
            }
            Some(_) => draft.set_aside(line),
        }
    }
    let cells =
        found.ok_or_else(|| Error::input("the file has no apgcode; write one such as xq4_153").at(1, 1))?;
    Ok((cells, Anchor::Free(None)))
}

/// The cells of `word`, which is part of `line`. A still life's prefix counts them, which shows up a cut.
fn read_code(line: Line, word: &[u8], draft: &mut Draft, allowance: Allowance) -> Result<Cells> {
    let code = word.split(|&byte| byte == b'/').next().unwrap_or(word);
    match word.get(code.len() + 1..) {
        Some([]) => return Err(line.error(word, "the rule after the apgcode is cut off; copy all of it")),
        Some(rule) => draft.set_rule(line, rule)?,
        None => {}
    }
    let mut layers = Vec::new();
    let mut start = prefix_length(code);
    for layer in code[start..].split(|&byte| byte == b'_') {
        if layers.len() == MOST_LAYERS {
            return Err(line.error(layer, "the apgcode has more layers than 256 states need; check it"));
        }
        let decoded = decode_layer(&code[..start + layer.len()], start, Some(allowance));
        layers.push(decoded.map_err(|error| match error.column as usize {
            0 => error,
            column => line.locate(&code[column - 1..], error),
        })?);
        start += layer.len() + 1;
    }
    let cells = match layers.len() {
        1 => Cells::Flat(layers.remove(0)),
        _ => Cells::FlatStates(
            stacked(&layers, draft.chosen_rule(), allowance).map_err(|error| line.locate(code, error))?,
        ),
    };
    let claimed = code.strip_prefix(b"xs").and_then(|rest| number(rest.split(|&byte| byte == b'_').next()?));
    match (claimed.filter(|_| has_prefix(code)), cells.population()?) {
        (Some(claimed), found) if found != claimed.unsigned_abs().into() => {
            Err(line
                .error(code, format!("the apgcode names {claimed} cells and holds {found}; copy all of it")))
        }
        _ => Ok(cells),
    }
}

fn stacked(layers: &[Bitmap], rule: &Rule, allowance: Allowance) -> Result<Bytemap> {
    type Bit = (i64, i64, u16);
    allowance
        .check(layers.iter().map(|layer| layer.population() as usize).sum::<usize>() * size_of::<Bit>())?;
    let bits =
        layers.iter().enumerate().flat_map(|(bit, layer)| layer.cells().map(move |(x, y)| (y, x, 1 << bit)));
    let mut bits: Vec<Bit> = memory::collected(bits)?;
    bits.sort_unstable();
    let mut cells = Bytemap::default();
    for cell in bits.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
        let number: u16 = cell.iter().map(|bit| bit.2).sum();
        let state = (1..=(rule.states() - 1) as u8).find(|&state| number_of(state, rule) == number);
        let lacking = || {
            let message = format!("the apgcode has states that the rule {rule} lacks; name its own rule");
            Error::input(message).with_option("rule")
        };
        cells.push_states(cell[0].1, cell[0].0, &[state.ok_or_else(lacking)?])?;
    }
    Ok(cells)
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

    /// The codes are lifelib's.
    #[test]
    fn layers_hold_the_states_of_the_rule_that_follows_the_code() {
        let read =
            |code: &str| crate::read(code.as_bytes(), &Default::default(), parlor_base::Budget::UNLIMITED);
        for (code, rule, states) in [
            ("xq1_3_03/g3b2s", "/2/3", &[1, 2, 1, 2][..]),
            ("xq1_3_033_03/g4b2s345", "345/2/4", &[1, 2, 3, 1, 2, 3]),
            ("xq5_27/b3s2-i34q", "B3/S2-i34q", &[1; 4]),
        ] {
            let pattern = read(code).unwrap().pattern;
            assert!(pattern.rule == Rule::parse(rule).unwrap().rule, "{code}");
            let cells = Vec::from_iter(pattern.cells.into_bytemap(Default::default()).unwrap().cells());
            assert_eq!(Vec::from_iter(cells.iter().map(|cell| cell.2)), states);
            assert!(code.contains(&format!("_{}/", encode_states(cells, &pattern.rule).unwrap())));
        }
        for (code, cause) in
            [("xq1_3_03", "B3/S23 lacks"), ("xq1_3_3/g3b2s", "lacks"), ("xq4_153/", "cut off")]
        {
            assert!(read(code).err().unwrap().message.contains(cause), "{code}");
        }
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
