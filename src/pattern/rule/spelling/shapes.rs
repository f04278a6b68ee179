//! What follows the `N` in a Larger than Life rule: a letter, and for a custom or weighted shape its hexadecimal digits.

use std::fmt::{self, Write};

use parlor_base::{Error, Result};

use crate::rule::{Lattice, Shape};

const LETTERS: [(char, Shape); 15] = [
    ('m', Shape::Moore),
    ('n', Shape::VonNeumann),
    ('c', Shape::Circular),
    ('2', Shape::Euclidean),
    ('b', Shape::Checkerboard),
    ('d', Shape::AlignedCheckerboard),
    ('+', Shape::Cross),
    ('x', Shape::Saltire),
    ('*', Shape::Star),
    ('#', Shape::Hash),
    ('h', Shape::Hexagonal),
    ('a', Shape::Asterisk),
    ('3', Shape::Tripod),
    ('l', Shape::Triangular),
    ('g', Shape::Gaussian),
];

/// `text` is in lower case.
pub fn read(text: &str, range: usize, states: usize) -> Result<Shape> {
    if let Some((_, shape)) = LETTERS.into_iter().find(|(letter, _)| text.chars().eq([*letter])) {
        return Ok(shape);
    }
    let (text, lattice) = match (text.strip_suffix('h'), text.strip_suffix('l')) {
        (Some(rest), _) => (rest, Lattice::Hexagonal),
        (_, Some(rest)) => (rest, Lattice::Triangular),
        _ => (text, Lattice::Square),
    };
    let area = (2 * range + 1).pow(2);
    match (text.strip_prefix('@'), text.strip_prefix('w')) {
        (Some(mask), _) => custom(mask, area, lattice),
        (_, Some(weights)) => weighted(weights, area, states, lattice),
        _ => Err(Error::input(
            "has an unknown neighbourhood; after N comes one of M N C 2 B D + X * # H A 3 L G, or @ or W with digits",
        )),
    }
}

pub fn hexadecimal_digits(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect()
}

/// A bit for each cell but the middle.
fn custom(mask: &str, area: usize, lattice: Lattice) -> Result<Shape> {
    let Some(digits) = hexadecimal_digits(mask).filter(|digits| digits.len() == area / 4) else {
        return Err(Error::input(format!(
            "has a faulty mask; after N@ give {} hexadecimal digits",
            area / 4
        )));
    };
    let mut cells: Vec<_> =
        digits.iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0)).collect();
    cells.insert(area / 2, true);
    Ok(Shape::Custom(cells, lattice))
}

/// One digit or two for each cell, whose top bit is its sign. After a comma may come a digit for each state.
fn weighted(text: &str, area: usize, state_count: usize, lattice: Lattice) -> Result<Shape> {
    let (cells, states) = text.split_once(',').unwrap_or((text, ""));
    let signed = |bits: u8, sign: u8| (bits % sign) as i8 * if bits < sign { 1 } else { -1 };
    let cells = match hexadecimal_digits(cells) {
        Some(digits) if digits.len() == area => digits.into_iter().map(|digit| signed(digit, 8)).collect(),
        Some(digits) if digits.len() == 2 * area => {
            digits.chunks(2).map(|pair| signed(16 * pair[0] + pair[1], 128)).collect()
        }
        _ => {
            let cause =
                format!("has faulty weights; after NW give {area} or {} hexadecimal digits", 2 * area);
            return Err(Error::input(cause));
        }
    };
    match hexadecimal_digits(states) {
        Some(states) if [0, state_count].contains(&states.len()) => {
            Ok(Shape::Weighted { cells, states, lattice })
        }
        _ => Err(Error::input(format!(
            "has faulty weights for its states; after the last comma give {state_count} hexadecimal digits"
        ))),
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lattice = match self {
            Self::Custom(cells, lattice) => {
                let (before, after) = (&cells[..cells.len() / 2], &cells[cells.len() / 2 + 1..]);
                f.write_char('@')?;
                for four in before.chunks(4).chain(after.chunks(4)) {
                    write!(f, "{:x}", four.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit)))?;
                }
                lattice
            }
            Self::Weighted { cells, states, lattice } => {
                let (width, sign) =
                    if cells.iter().all(|weight| weight.abs() < 8) { (1, 8) } else { (2, 128) };
                f.write_char('W')?;
                for &weight in cells {
                    write!(f, "{:0width$x}", weight.unsigned_abs() + if weight < 0 { sign } else { 0 })?;
                }
                f.write_str(if states.is_empty() { "" } else { "," })?;
                states.iter().try_for_each(|weight| write!(f, "{weight:x}"))?;
                lattice
            }
            _ => {
                let mut letters = LETTERS.iter().filter(|(_, shape)| shape == self);
                return letters.try_for_each(|(letter, _)| f.write_char(letter.to_ascii_uppercase()));
            }
        };
        f.write_str(match lattice {
            Lattice::Square => "",
            Lattice::Hexagonal => "H",
            Lattice::Triangular => "L",
        })
    }
}
