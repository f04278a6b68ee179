//! The soups that Catagolue and apgsearch make from an id, turned the way that lifelib turns them.
//!
//! The 256 bits of the id's SHA-256 fill a square of 16x16, or a strip. A symmetry adds images of the square.
//! A hexagonal symmetry then adds turns of all that by thirds, and each inflation makes every cell a block.

use std::{fmt, iter};

use parlor_base::{Error, Result, memory};
use parlor_text::quote;
use sha2::{Digest, Sha256};

use crate::Bitmap;

/// Rows from the top, with the leftmost cell in the lowest bit.
type Square = [u16; 16];

/// The square lies at the bottom left, and these are the images that join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Images {
    /// No square, but a strip of this many rows.
    Strip(usize),
    Alone,
    HalfTurn,
    QuarterTurns,
    /// An image above, so many cells to the right.
    Mirror(u32),
    /// Only that image, and not the square.
    MirrorAlone,
    /// Images above, beside and across.
    Mirrors,
    /// An image across, and between the two a second square and its image, from the bits that the first leaves.
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    images: Images,
    /// Whether half of the square is mirrored over its rising diagonal, in place of the other half.
    is_folded: bool,
    /// How far right and up its images lie: 16 to abut it, and 15 to share a column or row with it.
    offset: (u32, usize),
    /// For a hexagonal symmetry: the cell that it is turned about, and into how many images.
    turns: Option<((i64, i64), usize)>,
    /// Whether it goes by the name of a search on graphics cards, with G for C and H for D. The soups are the same.
    is_gpu: bool,
    inflations: usize,
}

const MOST_INFLATIONS: usize = 6;

const fn symmetry(name: &'static str, images: Images, is_folded: bool, offset: (u32, usize)) -> SoupSymmetry {
    SoupSymmetry { name, images, is_folded, offset, turns: None, is_gpu: false, inflations: 0 }
}

impl SoupSymmetry {
    pub const C1: Self = symmetry("C1", Images::Alone, false, (0, 0));

    const ALL: [Self; 29] = [
        Self::C1,
        symmetry("C2_1", Images::HalfTurn, false, (15, 15)),
        symmetry("C2_2", Images::HalfTurn, false, (16, 15)),
        symmetry("C2_4", Images::HalfTurn, false, (16, 16)),
        symmetry("C4_1", Images::QuarterTurns, false, (15, 15)),
        symmetry("C4_4", Images::QuarterTurns, false, (16, 16)),
        symmetry("D2_+1", Images::Mirror(0), false, (0, 15)),
        symmetry("D2_+2", Images::Mirror(0), false, (0, 16)),
        symmetry("D2_x", Images::Alone, true, (0, 0)),
        symmetry("D4_+1", Images::Mirrors, false, (15, 15)),
        symmetry("D4_+2", Images::Mirrors, false, (16, 15)),
        symmetry("D4_+4", Images::Mirrors, false, (16, 16)),
        symmetry("D4_x1", Images::Diagonals, true, (15, 15)),
        symmetry("D4_x4", Images::Diagonals, true, (16, 16)),
        symmetry("D8_1", Images::Mirrors, true, (15, 15)),
        symmetry("D8_4", Images::Mirrors, true, (16, 16)),
        symmetry("8x32", Images::Strip(8), false, (0, 0)),
        symmetry("4x64", Images::Strip(4), false, (0, 0)),
        symmetry("2x128", Images::Strip(2), false, (0, 0)),
        symmetry("1x256", Images::Strip(1), false, (0, 0)),
        symmetry("D2_xo", Images::MirrorAlone, true, (0, 15)),
        symmetry("D2_+1_gO1s0", Images::Mirror(0), false, (0, 17)),
        symmetry("D2_+1_gO1s1", Images::Mirror(1), false, (0, 17)),
        symmetry("D2_+1_gO1s2", Images::Mirror(2), false, (0, 17)),
        symmetry("C3_1", Images::Alone, false, (0, 0)).turned((7, -8), 3),
        symmetry("C6", Images::HalfTurn, false, (15, 15)).turned((15, 15), 3),
        // lifelib 2.5.6 turns these two about the cell that it does for C3_1, which is off their mirror.
        symmetry("D6_1", Images::Alone, true, (0, 0)).turned((15, 0), 3),
        symmetry("D12", Images::Alone, true, (0, 0)).turned((15, 0), 6),
        symmetry("D6_1o", Images::MirrorAlone, true, (0, 15)).turned((15, 15), 3),
    ];

    const fn turned(self, centre: (i64, i64), images: usize) -> Self {
        Self { turns: Some((centre, images)), ..self }
    }

    /// From Catagolue's name, in any letter case.
    pub fn parse(name: &str) -> Result<Self> {
        let name = name.trim();
        let inflations = (name.len() - name.trim_start_matches(['i', 'I']).len()).min(MOST_INFLATIONS);
        let square = Self::ALL.into_iter().filter(|known| known.turns.is_none());
        let variants =
            square.flat_map(|known| [false, true].map(|is_gpu| Self { is_gpu, inflations, ..known }));
        let mut all = Self::ALL.into_iter().chain(variants);
        all.find(|known| known.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(|known| known.name).join(", ");
            Error::argument(format!(
                "{} is not a symmetry of soups; give one of {names}, or a square one after up to {MOST_INFLATIONS} i's",
                quote(name)
            ))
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
        f.write_str(&"i".repeat(self.inflations))?;
        match self.name.split_at(1) {
            ("C", rest) if self.is_gpu => write!(f, "G{rest}"),
            ("D", rest) if self.is_gpu => write!(f, "H{rest}"),
            _ => f.write_str(self.name),
        }
    }
}

/// A hexagonal soup lies around (0, 0). For any other, that is the top-left corner of the space that it is drawn in.
pub fn catagolue_soup(id: &str, symmetry: SoupSymmetry) -> Result<Bitmap> {
    let mut soup = square_soup(id, symmetry)?;
    if let Some(((left, top), images)) = symmetry.turns {
        let sixths = |cell| iter::successors(Some(cell), |&(x, y)| Some((x - y, x))).take(6);
        let cells = soup.cells().flat_map(|(x, y)| sixths((x - left, y - top)).step_by(6 / images));
        soup = Bitmap::from_cells(cells.collect())?;
    }
    for _ in 0..symmetry.inflations {
        let block = |(x, y): (i64, i64)| (0..4).map(move |cell| (2 * x + cell % 2, 2 * y + cell / 2));
        soup = Bitmap::from_cells(memory::collected(soup.cells().flat_map(block))?)?;
    }
    Ok(soup)
}

fn square_soup(id: &str, symmetry: SoupSymmetry) -> Result<Bitmap> {
    let digest = Sha256::digest(id);
    let mut soup = Bitmap::default();
    if let Images::Strip(rows) = symmetry.images {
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

fn with_images(square: Square, symmetry: SoupSymmetry) -> [u32; 33] {
    let own = if symmetry.is_folded { folded(square) } else { square };
    let (across, mirrored) = match symmetry.images {
        Images::Alone | Images::Strip(_) => ([0; 16], [0; 16]),
        Images::HalfTurn => (own, [0; 16]),
        Images::QuarterTurns => (own, transposed(square)),
        Images::Mirror(_) | Images::MirrorAlone | Images::Mirrors => (own, own),
        Images::Diagonals => (own, folded(transposed(square))),
    };
    let (right, up) = symmetry.offset;
    let beside = |row: u16| if right == 0 { 0 } else { u32::from(row.reverse_bits()) << right };
    let mut rows = [0; 33];
    let skew = if let Images::Mirror(skew) = symmetry.images { skew } else { 0 };
    let own = if symmetry.images == Images::MirrorAlone { [0; 16] } else { own };
    for y in 0..16 {
        rows[up + y] |= u32::from(own[y]) | beside(mirrored[y]);
        rows[15 - y] |= u32::from(mirrored[y]) << skew | beside(across[y]);
    }
    rows
}

/// Mirrored over the diagonal from the bottom left to the top right.
fn transposed(square: Square) -> Square {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (square[15 - x] >> (15 - y) & 1) << x))
}

/// What lies on and above that diagonal, with its mirror image.
fn folded(square: Square) -> Square {
    let image = transposed(square);
    let above = |y: usize| u16::MAX >> y;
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
        for symmetry in SoupSymmetry::ALL.into_iter().filter(|symmetry| symmetry.turns.is_none()) {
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
                "D2_+1_gO1s1" | "D2_+1_gO1s2" => 1,
                name => name[1..2].parse().ok().filter(|_| name.starts_with(['C', 'D'])).unwrap_or(1),
            };
            assert_eq!((0..8).filter(|&turn| image(turn) == image(0)).count(), order, "{symmetry}");
        }
    }

    #[test]
    fn a_hexagonal_soup_has_as_many_symmetries_as_its_name_says() {
        for (symmetry, order) in [("C3_1", 3), ("C6", 6), ("D6_1", 6), ("D6_1o", 6), ("D12", 12)] {
            let soup = cells("k_test0", symmetry);
            let image = |way: usize| {
                let turn = |&cell: &(i64, i64)| (0..way / 2).fold(cell, |(x, y), _| (x - y, x));
                BTreeSet::from_iter(
                    soup.iter().map(turn).map(|(x, y)| if way % 2 == 1 { (y, x) } else { (x, y) }),
                )
            };
            assert_eq!((0..12).filter(|&way| image(way) == soup).count(), order, "{symmetry}");
        }
    }

    /// lifelib 2.5.6 gives these populations, and these sums of x times y from the corner of the soup's box.
    #[test]
    fn the_rarer_symmetries_give_lifelibs_soups() {
        for (symmetry, expected) in [
            ("G1", (131, 6906)),
            ("G2_2", (262, 45458)),
            ("H4_+2", (512, 119040)),
            ("D2_xo", (136, 8086)),
            ("D2_+1_gO1s0", (262, 31552)),
            ("D2_+1_gO1s1", (262, 32574)),
            ("D2_+1_gO1s2", (262, 33596)),
            ("C3_1", (393, 297194)),
            ("C6", (756, 689214)),
            ("D6_1o", (390, 100574)),
            ("iC1", (524, 118343)),
            ("iiD2_+2", (4192, 8413496)),
        ] {
            let soup = catagolue_soup("k_test0", SoupSymmetry::parse(symmetry).unwrap()).unwrap();
            let corner = soup.bounds().unwrap();
            let moment: i64 = soup.cells().map(|(x, y)| (x - corner.x) * (y - corner.y)).sum();
            assert_eq!((soup.population(), moment), expected, "{symmetry}");
        }
    }

    #[test]
    fn a_symmetry_is_read_in_any_case_and_a_wrong_one_gets_the_list() {
        assert_eq!(SoupSymmetry::parse("d4_X1").unwrap().to_string(), "D4_x1");
        assert!(SoupSymmetry::parse("C3").unwrap_err().message.contains("8x32, 4x64, 2x128, 1x256"));
        assert_eq!(SoupSymmetry::parse("IIh2_+1").unwrap().to_string(), "iiH2_+1");
        assert!(["iC6", "G6", "iiiiiiiC1", "i"].iter().all(|name| SoupSymmetry::parse(name).is_err()));
    }
}
