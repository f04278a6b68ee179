//! Where the writers write: buffered, perhaps gzipped, and able to be cancelled.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use num_bigint::{BigInt, BigUint};

use super::Format;
use crate::budget::{Budget, Size};
use crate::error::{Error, Kind, Result};
use crate::life::board::Board;
use crate::life::pattern::{Bitmap, Bounds, Cells, Pattern};
use crate::progress::Progress;

const CHUNK: usize = 1 << 16;

/// The most bytes of cells written out one by one. A bounded board was asked for by its size, and gets more.
const MAX_FROM_PLANE: u64 = 1 << 30;
const MAX_FROM_BOARD: u64 = 1 << 34;

pub struct Output<'a, 'p> {
    sink: &'a mut dyn Write,
    /// It writes to memory, so that dropping it after a failure cannot make a cut file look whole.
    gzip: Option<GzEncoder<Vec<u8>>>,
    buffer: Vec<u8>,
    progress: &'a mut Progress<'p>,
    /// The share of the work that is done, which the writer keeps up.
    pub done: f64,
}

impl<'a, 'p> Output<'a, 'p> {
    pub fn new(sink: &'a mut dyn Write, gzip: bool, progress: &'a mut Progress<'p>) -> Self {
        let gzip = gzip.then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Self { sink, gzip, buffer: Vec::new(), progress, done: 0.0 }
    }

    #[inline]
    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= CHUNK { self.pass_on() } else { Ok(()) }
    }

    /// A number in decimal, and the byte after it.
    #[inline]
    pub fn put_number(&mut self, number: i64, after: u8) -> Result<()> {
        let mut text = [b'-'; 22];
        text[21] = after;
        let start = decimal(number.unsigned_abs(), &mut text[..21]);
        self.put(&text[start - usize::from(number < 0)..])
    }

    #[cold]
    fn pass_on(&mut self) -> Result<()> {
        self.progress.poll(self.done)?;
        let mut ready = &mut self.buffer;
        if let Some(gzip) = &mut self.gzip {
            gzip.write_all(ready)?;
            ready.clear();
            ready = gzip.get_mut();
        }
        self.sink.write_all(ready)?;
        ready.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.pass_on()?;
        if let Some(gzip) = self.gzip {
            self.sink.write_all(&gzip.finish()?)?;
        }
        Ok(self.sink.flush()?)
    }
}

/// A number in decimal, at the end of `digits`. Returns where it starts.
#[inline]
pub fn decimal(mut number: u64, digits: &mut [u8]) -> usize {
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return start;
        }
    }
}

/// Refuses output of about `bytes` if that is absurd.
pub fn check_size(bytes: BigUint, format: Format, board: Board) -> Result<()> {
    let limit = if board == Board::Plane { MAX_FROM_PLANE } else { MAX_FROM_BOARD };
    if bytes <= limit.into() {
        return Ok(());
    }
    let size =
        u64::try_from(&bytes).map_or("over 16 EiB".into(), |bytes| format!("about {}", Size(bytes.into())));
    let (name, limit) = (format.name(), Size(limit.into()));
    let or_rle = if matches!(format, Format::Cells | Format::Matrix) { ", or --format rle" } else { "" };
    Err(Error::new(
        Kind::Limit,
        format!("the pattern would take {size} as {name}, and the limit is {limit}; use --format mc{or_rle}"),
    ))
}

/// Calls `write` with the cells as a bitmap, and with where in the bitmap the top-left cell of `frame` is.
pub fn with_bitmap(
    pattern: &Pattern,
    frame: &Bounds,
    budget: Budget,
    write: impl FnOnce(&Bitmap, (i64, i64)) -> Result<()>,
) -> Result<()> {
    match &pattern.cells {
        Cells::Flat(bitmap) => {
            let near = |at: &BigInt| i64::try_from(at).expect("a bitmap's frame is near the origin");
            write(bitmap, (near(&frame.x), near(&frame.y)))
        }
        Cells::Tree(tree) => {
            let bitmap = tree.flatten((&frame.x, &frame.y), budget).map_err(|error| match error.kind {
                Kind::Memory => Error::new(Kind::Memory, format!("{error}, or use --format mc")),
                _ => error,
            })?;
            write(&bitmap, (0, 0))
        }
        states => {
            let near = |at: &BigInt| i64::try_from(at).expect("a bitmap's frame is near the origin");
            write(&states.try_clone()?.into_bitmap(budget)?, (near(&frame.x), near(&frame.y)))
        }
    }
}

/// The smallest rectangle around the cells, which is empty and at (0, 0) if there are none.
pub fn bounds_of(pattern: &Pattern) -> Result<Bounds> {
    let nothing = Bounds { x: BigInt::ZERO, y: BigInt::ZERO, width: BigInt::ZERO, height: BigInt::ZERO };
    Ok(pattern.cells.bounds()?.unwrap_or(nothing))
}
