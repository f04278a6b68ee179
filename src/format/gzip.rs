//! Reading gzip, within a limit on how far it expands.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

use flate2::bufread::GzDecoder;
use parlor_base::{Error, Kind, Note, Size};

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A gzip file may give this many bytes, of text or of cells, and `MAX_EXPANSION` times its own size.
const FREE_EXPANSION: u64 = 96 << 20;
const MAX_EXPANSION: u64 = 100;

/// What `zipped` bytes may expand to.
pub fn expansion_limit(zipped: u64) -> u64 {
    zipped.saturating_mul(MAX_EXPANSION).saturating_add(FREE_EXPANSION)
}

/// What has been learnt of a gzip file so far.
#[derive(Default)]
pub struct Unzipping {
    zipped: Cell<u64>,
    /// The size of the zip file that it came from, which alone then sets the limit.
    archive: Option<u64>,
    has_trailer: Cell<bool>,
}

impl Unzipping {
    pub fn new(archive: Option<usize>) -> Self {
        Self { archive: archive.map(|bytes| bytes as u64), ..Self::default() }
    }

    pub fn limit(&self) -> u64 {
        expansion_limit(self.archive.unwrap_or(self.zipped.get()))
    }

    pub fn note(&self) -> Option<Note> {
        self.has_trailer
            .get()
            .then(|| Note::new(0, "set aside the bytes after the end of the gzip data, as gzip does"))
    }
}

pub fn too_swollen() -> Error {
    let message = format!(
        "the compressed file expands past the limit of {} plus {MAX_EXPANSION} times its size; \
         if it is meant to, unpack it first",
        Size(FREE_EXPANSION.into())
    );
    Error::new(Kind::Limit, message)
}

/// Unzips each member of a gzip file in turn.
pub struct Gunzip<R> {
    /// `None` after the last member.
    member: Option<GzDecoder<BufReader<io::Take<R>>>>,
    unzipped: u64,
    state: Rc<Unzipping>,
}

impl<R: Read> Gunzip<R> {
    pub fn new(source: R, state: Rc<Unzipping>) -> Self {
        // `Take` is here to count the bytes.
        Self { member: Some(GzDecoder::new(BufReader::new(source.take(u64::MAX)))), unzipped: 0, state }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            let length = member.read(buffer).map_err(damaged)?;
            let source = member.get_mut();
            let zipped = u64::MAX - source.get_ref().limit() - source.buffer().len() as u64;
            self.unzipped += length as u64;
            self.state.zipped.set(zipped);
            if self.unzipped > self.state.limit() {
                return Err(too_swollen().into());
            }
            if length > 0 {
                return Ok(length);
            }
            let more = matches!(source.fill_buf()?, [0x1f] | [0x1f, 0x8b, ..]);
            if !more {
                // Like gzip itself, pass over padding in silence, and anything else with a warning.
                let trailer = source.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?;
                self.state.has_trailer.set(trailer.is_some());
            }
            self.member = self.member.take().filter(|_| more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Tells the decoder's own errors from those of the source, which pass through it.
fn damaged(error: io::Error) -> io::Error {
    let fault = match error.kind() {
        io::ErrorKind::UnexpectedEof => "is cut off",
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => "is damaged",
        _ => return error,
    };
    Error::input(format!("the gzip file {fault}; get a whole copy of it")).into()
}
