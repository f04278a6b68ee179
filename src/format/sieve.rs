//! Reading one band of a file that is too large to hold.
//!
//! Where a pattern lies on its board is known only once it is all read. So the sieve goes by the size that the header
//! claims, and that is checked at the end.

use std::ops::Range;

use num_bigint::BigInt;
use parlor_base::{Error, Result};
use parlor_pattern::{Area, Bitmap, Bounds, Cells};

/// A pattern is held whole up to this size, so that the header of a small one need not be true.
const BYTES_HELD: usize = 1 << 22;

pub struct Sieve {
    /// How far down the cells are expected to move onto the board.
    offset: i64,
    /// The rows to keep, as the file counts them.
    rows: Range<i64>,
    kept: Bitmap,
    /// Of all the cells that have gone through.
    bounds: Option<Area>,
}

impl Sieve {
    /// Keeps the `rows` of the board.
    pub fn new(rows: Range<i64>, offset: i64) -> Self {
        Self { offset, rows: rows.start - offset..rows.end - offset, kept: Bitmap::default(), bounds: None }
    }

    /// Empties `read` once it is large.
    pub fn offer(&mut self, read: &mut Bitmap) -> Result<()> {
        if read.bytes() > BYTES_HELD { self.sift(&std::mem::take(read)) } else { Ok(()) }
    }

    pub fn bytes(&self) -> usize {
        self.kept.bytes()
    }

    fn sift(&mut self, cells: &Bitmap) -> Result<()> {
        self.bounds = self.bounds.into_iter().chain(cells.bounds()).reduce(Area::union);
        let mut wanted = cells.words().filter(|(_, y, _)| self.rows.contains(y));
        wanted.try_for_each(|(x, y, word)| self.kept.push_word(x, y, word))
    }

    /// Takes the `rest` of the file. Gives the cells to keep and, if any may be left out, the bounds of them all.
    pub fn finish(&mut self, rest: Cells) -> Result<(Cells, Option<Bounds>)> {
        let (Some(_), Cells::Flat(bitmap)) = (self.bounds, &rest) else { return Ok((rest, None)) };
        self.sift(bitmap)?;
        Ok((Cells::Flat(std::mem::take(&mut self.kept)), self.bounds.map(Bounds::from)))
    }

    /// Fails unless the right rows were kept for cells that move down by `offset`.
    pub fn check(&self, offset: &BigInt) -> Result<()> {
        if self.bounds.is_none() || *offset == self.offset.into() {
            return Ok(());
        }
        Err(Error::input(
            "the pattern is too large to hold whole, and its cells are not where its header says; \
             correct the header's x and y",
        ))
    }
}
