//! Rules spelled by their whole table: `MAP` and base 64, or Wolfram's number.

use base64::engine::{GeneralPurpose, general_purpose};
use base64::{Engine, alphabet};
use parlor_base::{Error, Kind, Result};

use super::{Reading, number, with_states};
use crate::rule::{LifeLike, Neighbourhood};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

/// Each neighbourhood, and the characters that its table takes.
const LENGTHS: [(Neighbourhood, usize); 3] =
    [(Neighbourhood::VonNeumann, 6), (Neighbourhood::Hexagonal, 22), (Neighbourhood::Moore, 86)];

/// The byte and bit for `block`. Its cells, in reading order, are the digits of the bit's number. But in a hexagonal
/// rule that `is_bare`, with no markings and no count of states, Golly takes the bottom row first.
fn place(block: usize, neighbourhood: Neighbourhood, is_bare: bool) -> (usize, u8) {
    let is_upturned = neighbourhood == Neighbourhood::Hexagonal && is_bare;
    let order = if is_upturned { [6, 7, 8, 3, 4, 5, 0, 1, 2] } else { [0, 1, 2, 3, 4, 5, 6, 7, 8] };
    let cells = order.into_iter().filter(|cell| (neighbourhood.mask() | LifeLike::CENTRE) >> cell & 1 == 1);
    let index = cells.fold(0, |index, cell| index << 1 | block >> cell & 1);
    (index / 8, 0x80 >> (index % 8))
}

/// The rule, the neighbourhood of its table, and any count of states.
pub fn parts(text: &str, has_markings: bool) -> Result<Option<(LifeLike, Neighbourhood, Option<u32>)>> {
    let Some(text) = text.strip_prefix("MAP").or(text.strip_prefix("map")) else { return Ok(None) };
    // A slash is also a digit of base 64, so only the length tells where the table ends.
    let parts = LENGTHS.into_iter().find_map(|(neighbourhood, length)| {
        let (table, rest) = text.split_at_checked(length)?;
        let states = match rest.strip_prefix("==").unwrap_or(rest) {
            "" => None,
            rest => Some(number(rest.strip_prefix('/').filter(|digits| digits.len() < 8)?)?),
        };
        Some((neighbourhood, BASE64.decode(table).ok()?, states))
    });
    let Some((neighbourhood, table, states)) = parts else {
        let cause = "is not a whole MAP rule; give it 86, 22 or 6 characters of base 64";
        return if text.len() < 20 { Ok(None) } else { Err(Error::input(cause)) };
    };
    let lives = |block| {
        let (byte, bit) = place(block, neighbourhood, states.is_none() && !has_markings);
        table[byte] & bit != 0
    };
    Ok(Some((LifeLike::from_fn(neighbourhood, lives), neighbourhood, states)))
}

pub fn read(text: &str) -> Reading {
    parts(text, false)?.map_or(Ok(None), |(rule, _, states)| with_states(rule, states.unwrap_or(2)))
}

/// With the `suffix` that gives its states or markings, if any.
pub fn spell(rule: &LifeLike, neighbourhood: Neighbourhood, suffix: &str) -> String {
    let mut table = vec![0; 2 << neighbourhood.mask().count_ones() >> 3];
    for block in (0..512).filter(|&block| rule.next(block)) {
        let (byte, bit) = place(block, neighbourhood, suffix.is_empty());
        table[byte] |= bit;
    }
    format!("MAP{}{suffix}", BASE64.encode(table))
}

/// The three cells above, as a binary number.
fn above(block: usize) -> u32 {
    u32::from((block as u8).reverse_bits() >> 5)
}

/// Live cells stay, and each row gives birth to the one below it, so the board shows the line's history.
fn wolfram(code: u32, block: usize) -> bool {
    block & LifeLike::CENTRE != 0 || code >> above(block) & 1 == 1
}

pub fn read_wolfram(text: &str) -> Reading {
    match text.strip_prefix('w').and_then(number) {
        None => Ok(None),
        Some(256..) => Err(Error::input("is past Wolfram's last; give an even number from 0 to 254")),
        Some(code) if code % 2 == 1 => Err(Error::new(
            Kind::Unsupported,
            "is an odd one of Wolfram's, which would fill every row at once; give an even number",
        )),
        Some(code) => with_states(LifeLike::from_fn(Neighbourhood::Moore, |block| wolfram(code, block)), 2),
    }
}

pub fn spell_wolfram(rule: &LifeLike) -> Option<String> {
    let code = (1..8).map(|block| u32::from(rule.next(block)) << above(block)).sum();
    rule.agrees_with(|block| wolfram(code, block)).then(|| format!("W{code}"))
}
