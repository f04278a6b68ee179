//! The soups that Catagolue and apgsearch make from an id, turned the way that lifelib turns them.
//!
//! The 256 bits of the id's SHA-256 fill a square of 16x16, or a strip. A symmetry adds images of the square.

use std::fmt;

use parlor_base::{Error, Result};
use parlor_text::quote;
use sha2::{Digest, Sha256};

use crate::Bitmap;

/// Rows from the top, with the leftmost cell in the lowest bit.
type Square = [u16; 16];

/// The square lies at the bottom left, and these are the images that join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// No square, but a strip of this many rows.
    Strip(usize),
    Alone,
    HalfTurn,
    QuarterTurns,
    /// An image above.
    Mirror,
    /// Images above, beside and across.
    Mirrors,
    /// An image across, and between the two a second square and its image, from the bits that the first leaves.
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    layout: Layout,
    /// Whether half of the square is mirrored over its rising diagonal, in place of the other half.
    is_folded: bool,
    /// How far right and up its images lie: 16 to abut it, and 15 to share a column or row with it.
    offset: (u32, usize),
}

const fn symmetry(name: &'static str, layout: Layout, is_folded: bool, offset: (u32, usize)) -> SoupSymmetry {
    SoupSymmetry { name, layout, is_folded, offset }
}

impl SoupSymmetry {
    pub const C1: Self = symmetry("C1", Layout::Alone, false, (0, 0));

    pub const ALL: [Self; 20] = [
        Self::C1,
        symmetry("C2_1", Layout::HalfTurn, false, (15, 15)),
        symmetry("C2_2", Layout::HalfTurn, false, (16, 15)),
        symmetry("C2_4", Layout::HalfTurn, false, (16, 16)),
        symmetry("C4_1", Layout::QuarterTurns, false, (15, 15)),
        symmetry("C4_4", Layout::QuarterTurns, false, (16, 16)),
        symmetry("D2_+1", Layout::Mirror, false, (0, 15)),
        symmetry("D2_+2", Layout::Mirror, false, (0, 16)),
        symmetry("D2_x", Layout::Alone, true, (0, 0)),
        symmetry("D4_+1", Layout::Mirrors, false, (15, 15)),
        symmetry("D4_+2", Layout::Mirrors, false, (16, 15)),
        symmetry("D4_+4", Layout::Mirrors, false, (16, 16)),
        symmetry("D4_x1", Layout::Diagonals, true, (15, 15)),
        symmetry("D4_x4", Layout::Diagonals, true, (16, 16)),
        symmetry("D8_1", Layout::Mirrors, true, (15, 15)),
        symmetry("D8_4", Layout::Mirrors, true, (16, 16)),
        symmetry("8x32", Layout::Strip(8), false, (0, 0)),
        symmetry("4x64", Layout::Strip(4), false, (0, 0)),
        symmetry("2x128", Layout::Strip(2), false, (0, 0)),
        symmetry("1x256", Layout::Strip(1), false, (0, 0)),
    ];

    /// From Catagolue's name, in any letter case.
    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|known| known.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(|known| known.name).join(", ");
            Error::argument(format!("{} is not a symmetry of soups; give one of {names}", quote(name)))
        })
    }

    /// A soup's name in full, as on Catagolue's pages: "D8_1/id". C1 goes without saying.
    pub fn before(self, id: impl fmt::Display) -> String {
        if self == Self::C1 { id.to_string() } else { format!("{self}/{id}") }
    }

    /// The id and the symmetry in such a name. It must agree with any that is `given`.
    pub fn split(name: &str, given: Option<Self>) -> Result<(&str, Self)> {
        let found = match name.split_once('/') {
            Some((symmetry, id)) => (id, Self::parse(symmetry)?),
            None => (name, given.unwrap_or(Self::C1)),
        };
        match found {
            ("", _) => Err(Error::argument("the soup's id is empty; give one such as k_test0")),
            (_, symmetry) if given.is_some_and(|given| given != symmetry) => Err(Error::argument(format!(
                "the soup {} has the symmetry {symmetry} in its name; give no other",
                quote(name)
            ))),
            _ => Ok(found),
        }
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The top-left corner of the space that it is drawn in is (0, 0).
pub fn catagolue_soup(id: &str, symmetry: SoupSymmetry) -> Result<Bitmap> {
    let (digest, mut soup) = (Sha256::digest(id), Bitmap::default());
    if let Layout::Strip(rows) = symmetry.layout {
        for (y, row) in (0..).zip(digest.chunks(digest.len() / rows)) {
            for (x, &byte) in (0..).step_by(8).zip(row.iter().rev()) {
                soup.push_word(x, y, byte.into())?;
            }
        }
        return Ok(soup);
    }
    let mut square = std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]));
    // One series of apgsearch, whose ids start so, laid this symmetry out unlike those before and after it.
    if symmetry.name == "C2_2" && !id.starts_with("l_") {
        square = transposed(square);
    }
    for (y, row) in (0..).zip(with_images(square, symmetry)) {
        soup.push_word(0, y, row.into())?;
    }
    Ok(soup)
}

fn with_images(square: Square, symmetry: SoupSymmetry) -> [u32; 32] {
    let own = if symmetry.is_folded { folded(square) } else { square };
    let (across, mirrored) = match symmetry.layout {
        Layout::Alone | Layout::Strip(_) => ([0; 16], [0; 16]),
        Layout::HalfTurn => (own, [0; 16]),
        Layout::QuarterTurns => (own, transposed(square)),
        Layout::Mirror | Layout::Mirrors => (own, own),
        Layout::Diagonals => (own, folded(transposed(square))),
    };
    let (right, up) = symmetry.offset;
    let beside = |row: u16| if right == 0 { 0 } else { u32::from(row.reverse_bits()) << right };
    let mut rows = [0; 32];
    for y in 0..16 {
        rows[up + y] |= u32::from(own[y]) | beside(mirrored[y]);
        rows[15 - y] |= u32::from(mirrored[y]) | beside(across[y]);
    }
    rows
}

/// Mirrored over the diagonal from the bottom left to the top right.
fn transposed(square: Square) -> Square {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (square[15 - x] >> (15 - y) & 1) << x))
}

/// What lies on and above that diagonal, with its mirror image.
fn folded(square: Square) -> Square {
    let (image, above) = (transposed(square), |y: usize| u16::MAX >> y);
    std::array::from_fn(|y| square[y] & above(y) | image[y] & !above(y))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn cells(id: &str, symmetry: &str) -> BTreeSet<(i64, i64)> {
        catagolue_soup(id, SoupSymmetry::parse(symmetry).unwrap()).unwrap().cells().collect()
    }

    #[test]
    fn a_soup_is_the_digest_of_its_id() {
        // The SHA-256 of "abc" is ba7816bf ... f20015ad, in FIPS 180.
        let row = |symmetry, y, left: i64| {
            let cells = cells("abc", symmetry).into_iter().filter(|cell| cell.1 == y && cell.0 >= left);
            cells.map(|(x, _)| 1 << (x - left)).sum::<u64>()
        };
        assert_eq!([row("C1", 0, 0), row("C1", 1, 0), row("C1", 15, 0)], [0xba78, 0x16bf, 0x15ad]);
        assert_eq!([row("8x32", 0, 0), row("8x32", 7, 0)], [0xba78_16bf, 0xf200_15ad]);
        assert_eq!([row("1x256", 0, 224), row("D2_+2", 15, 0)], [0xba78_16bf, 0xba78]);
    }

    #[test]
    fn a_soup_has_as_many_symmetries_as_its_name_says() {
        for symmetry in SoupSymmetry::ALL {
            let soup = cells("k_test0", symmetry.name);
            let image = |turn: u8| {
                let cells = soup.iter().map(|&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
                let sign = |bit| if turn & bit == 0 { 1 } else { -1 };
                let cells: BTreeSet<_> = cells.map(|(x, y)| (x * sign(1), y * sign(2))).collect();
                let (left, top) = *cells.first().unwrap();
                cells.iter().map(|(x, y)| (x - left, y - top)).collect::<Vec<_>>()
            };
            let order = match symmetry.name {
                "1x256" => 2,
                name => name[1..2].parse().ok().filter(|_| name.starts_with(['C', 'D'])).unwrap_or(1),
            };
            assert_eq!((0..8).filter(|&turn| image(turn) == image(0)).count(), order, "{symmetry}");
        }
    }

    #[test]
    fn a_symmetry_is_read_in_any_case_and_a_wrong_one_gets_the_list() {
        assert_eq!(SoupSymmetry::parse("d4_X1").unwrap().to_string(), "D4_x1");
        assert!(SoupSymmetry::parse("C3").unwrap_err().message.ends_with("8x32, 4x64, 2x128, 1x256"));
    }
}
