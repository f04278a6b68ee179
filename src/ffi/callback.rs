//! C callbacks, as Rust's `Read`, `Write` and `Progress`.

use std::ffi::c_void;
use std::io;

use parlor_base::{Error, Kind, Progress, Result};

use super::argument::required;

/// Supplies input: puts up to `capacity` bytes in `buffer` and their number in `*length`, which is 0 only
/// at the end. Returns false on failure. It runs on the calling thread.
pub type parlor_read_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        buffer: *mut c_void,
        capacity: usize,
        length: *mut usize,
    ) -> bool,
>;

/// Takes output: all `length` bytes. Returns false on failure. It runs on the calling thread.
pub type parlor_write_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, bytes: *const c_void, length: usize) -> bool>;

/// Moves to the byte at `offset` in a file, for the next read or write. Returns false on failure. It runs on the
/// calling thread.
pub type parlor_seek_fn = Option<unsafe extern "C" fn(context: *mut c_void, offset: u64) -> bool>;

/// Hears every few milliseconds of a long call what share is done, from 0 to 1. Returns false to cancel.
/// It runs on the calling thread, and must not use the handles that the call was given.
pub type parlor_progress_fn = Option<unsafe extern "C" fn(context: *mut c_void, done: f64) -> bool>;

struct Reader<F>(F);

impl<F: FnMut(&mut [u8]) -> Option<usize>> io::Read for Reader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0(buffer).filter(|&length| length <= buffer.len());
        length.ok_or_else(|| Error::new(Kind::Io, "the input could not be read").into())
    }
}

struct Writer<F>(F);

impl<F: FnMut(&[u8]) -> bool> io::Write for Writer<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0(bytes).then_some(bytes.len());
        written.ok_or_else(|| Error::new(Kind::Io, "the output could not be written").into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The callback is not called again once it has reported the end, where a terminal would wait for more.
///
/// # Safety
/// `read` keeps the contract of `parlor_read_fn` when given `context`.
pub(super) unsafe fn reader(read: parlor_read_fn, context: *mut c_void) -> Result<impl io::Read> {
    let read = required(read, "read")?;
    let mut ended = false;
    Ok(Reader(move |buffer: &mut [u8]| {
        let mut length = 0;
        if !ended && !buffer.is_empty() {
            // SAFETY: the buffer is writable for its length, and the caller vouches for the callback.
            unsafe { read(context, buffer.as_mut_ptr().cast(), buffer.len(), &mut length) }.then_some(())?;
            ended = length == 0;
        }
        Some(length)
    }))
}

/// Not buffered.
///
/// # Safety
/// `write` keeps the contract of `parlor_write_fn` when given `context`.
pub(super) unsafe fn writer(write: parlor_write_fn, context: *mut c_void) -> Result<impl io::Write> {
    let write = required(write, "write")?;
    // SAFETY: the bytes are readable for their length, and the caller vouches for the callback.
    Ok(Writer(move |bytes: &[u8]| unsafe { write(context, bytes.as_ptr().cast(), bytes.len()) }))
}

/// # Safety
/// `seek` keeps the contract of `parlor_seek_fn` when given `context`.
pub(super) unsafe fn seeker(
    seek: parlor_seek_fn,
    context: *mut c_void,
) -> Result<impl FnMut(u64) -> Result<()>> {
    let seek = required(seek, "seek")?;
    let failure = || Error::new(Kind::Io, "the place in the file could not be reached");
    // SAFETY: the caller vouches for the callback.
    Ok(move |offset| unsafe { seek(context, offset) }.then_some(()).ok_or_else(failure))
}

/// Runs `work` with the callback, which may be NULL.
///
/// # Safety
/// `progress` keeps the contract of `parlor_progress_fn` when given `context`.
pub(super) unsafe fn with_progress<T>(
    progress: parlor_progress_fn,
    context: *mut c_void,
    work: impl FnOnce(&mut Progress) -> T,
) -> T {
    match progress {
        // SAFETY: the caller vouches for the callback.
        Some(progress) => work(&mut Progress::new(&mut |done| unsafe { progress(context, done) })),
        None => work(&mut Progress::none()),
    }
}
