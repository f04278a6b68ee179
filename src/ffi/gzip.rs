//! Compressing what a caller writes.

use std::ffi::c_void;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::argument::array;
use super::callback::{parlor_write_fn, writer};
use super::error::parlor_error;
use super::guard::guard;
use super::out::Out;
use super::status::parlor_status;

const CHUNK: usize = 1 << 16;

/// Streams `length` bytes to `write` as one gzip member. Members written one after another make one gzip
/// file, so a long output can be compressed a part at a time.
/// Errors: ARGUMENT, IO. Threads: any. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_gzip(
    bytes: *const c_void,
    length: usize,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller vouches for the length and the callback.
        let (bytes, mut sink) =
            unsafe { (array(bytes.cast::<u8>(), length, "bytes")?, writer(write, context)?) };
        // An encoder writes its trailer when it is dropped, which must not reach a callback that has failed.
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        for chunk in bytes.chunks(CHUNK) {
            encoder.write_all(chunk)?;
            sink.write_all(encoder.get_ref())?;
            encoder.get_mut().clear();
        }
        Ok(sink.write_all(&encoder.finish()?)?)
    })
}
