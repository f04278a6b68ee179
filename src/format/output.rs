//! Where the writers write: buffered, perhaps gzipped, and able to be cancelled.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Progress, Result, Size};
use parlor_pattern::{Board, Bounds, Flat, Form, MAX_COORDINATE, Pattern, Tree};

use super::input::MAX_HELD;
use super::{Format, gzip};

const CHUNK: usize = 1 << 16;

/// The most bytes of cells written out one by one. A bounded board was asked for by its size, and gets more
/// in the formats that are read as a stream.
const MAX_FROM_PLANE: u64 = MAX_HELD as u64;
const MAX_FROM_BOARD: u64 = 1 << 34;

/// Room to make a compressor, which flate2 builds on the stack before it boxes it.
const GZIP_STACK: usize = 1 << 20;

pub struct Output<'a, 'p> {
    sink: &'a mut dyn Write,
    /// It writes to memory, so that dropping it after a failure cannot make a cut file look whole.
    gzip: Option<GzEncoder<Vec<u8>>>,
    /// The bytes given to `sink`, and those of text and cells that they will expand to.
    written: u64,
    expansion: u64,
    buffer: Vec<u8>,
    progress: &'a mut Progress<'p>,
    /// The fraction of the work that is done, which the writer keeps up.
    pub done: f64,
}

impl<'a, 'p> Output<'a, 'p> {
    pub fn new(
        sink: &'a mut dyn Write,
        gzip: bool,
        cell_bytes: usize,
        progress: &'a mut Progress<'p>,
    ) -> Result<Self> {
        let compressor = || {
            let make = || GzEncoder::new(Vec::new(), Compression::default());
            let thread = std::thread::Builder::new().stack_size(GZIP_STACK).spawn(make);
            thread.ok().and_then(|thread| thread.join().ok()).ok_or_else(parlor_base::memory::out_of_memory)
        };
        let gzip = gzip.then(compressor).transpose()?;
        Ok(Self {
            sink,
            gzip,
            written: 0,
            expansion: cell_bytes as u64,
            buffer: Vec::new(),
            progress,
            done: 0.0,
        })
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
            // Empty blocks keep the file from expanding further than the reader allows.
            self.expansion += ready.len() as u64;
            while gzip::expansion_limit(self.written + gzip.get_ref().len() as u64)
                < self.expansion + self.expansion / 2
            {
                gzip.flush()?;
            }
            gzip.write_all(ready)?;
            ready.clear();
            ready = gzip.get_mut();
        }
        self.sink.write_all(ready)?;
        self.written += ready.len() as u64;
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
    let is_grid = matches!(format, Format::Cells | Format::Plaintext | Format::Matrix);
    let limit = if board == Board::Plane || is_grid { MAX_FROM_PLANE } else { MAX_FROM_BOARD };
    if bytes <= limit.into() {
        return Ok(());
    }
    let size =
        u64::try_from(&bytes).map_or("over 16 EiB".into(), |bytes| format!("about {}", Size(bytes.into())));
    let (name, limit) = (format.name(), Size(limit.into()));
    let advice = if is_grid { "save it as rle, or as a tree" } else { "save it as a tree" };
    let message = format!("the pattern would take {size} as {name}, and the limit is {limit}; {advice}");
    Err(Error::new(Kind::Limit, message).with_setting("format", "mc"))
}

/// Refuses coordinates that could not be read back.
pub fn check_reach(Bounds { x, y, width, height }: &Bounds, format: Format) -> Result<()> {
    let reaches = |start: &BigInt, length: &BigInt, last: i64| {
        *start >= (-MAX_COORDINATE).into() && start + length - 1 <= last.into()
    };
    // A bitmap's last word must start within the limit.
    if reaches(x, width, MAX_COORDINATE - 63) && reaches(y, height, MAX_COORDINATE - 1) {
        return Ok(());
    }
    let message = format!(
        "the pattern reaches 2^61 cells, which is the limit for {}; save it as a tree",
        format.name()
    );
    Err(Error::new(Kind::Limit, message).with_setting("format", "mc"))
}

/// Calls `write` with the cells laid flat, and with where among them the top-left cell of `frame` is.
pub fn with_flat<L: Form>(
    pattern: &Pattern,
    frame: &Bounds,
    budget: Budget,
    write: impl FnOnce(&Flat<L::Unit>, (i64, i64)) -> Result<()>,
) -> Result<()> {
    if let Some(flat) = L::as_flat(&pattern.cells) {
        let near = |at: &BigInt| i64::try_from(at).expect("flat cells are near the origin");
        return write(flat, (near(&frame.x), near(&frame.y)));
    }
    let flat = with_tree::<L, _>(pattern, budget, |tree| tree.flatten((&frame.x, &frame.y), budget));
    let flat = flat.map_err(|error| match error.kind {
        Kind::Memory => {
            Error::new(Kind::Memory, format!("{error}, or save it as a tree")).with_setting("format", "mc")
        }
        _ => error,
    })?;
    write(&flat, (0, 0))
}

pub fn with_tree<L: Form, T>(
    pattern: &Pattern,
    budget: Budget,
    write: impl FnOnce(&Tree<L>) -> Result<T>,
) -> Result<T> {
    match (L::as_tree(&pattern.cells), L::as_flat(&pattern.cells)) {
        (Some(tree), _) => write(tree),
        (_, Some(flat)) => write(&Tree::from_flat(flat, (&BigInt::ZERO, &BigInt::ZERO), budget)?),
        _ => write(&L::tree_of(pattern.cells.try_clone()?, budget)?),
    }
}

/// The smallest rectangle around the cells, which is empty and at (0, 0) if there are none.
pub fn bounds_of(pattern: &Pattern) -> Result<Bounds> {
    let nothing = Bounds { x: BigInt::ZERO, y: BigInt::ZERO, width: BigInt::ZERO, height: BigInt::ZERO };
    Ok(pattern.cells.bounds()?.unwrap_or(nothing))
}
