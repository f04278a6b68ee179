//! Saving a `parlor_universe` as text.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use parlor_base::{Progress, Result};
use parlor_format as format;
use parlor_format::Format;

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, parlor_write_fn, with_progress, writer};
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, fill_string};
use super::status::parlor_status;
use super::universe::parlor_universe;

/// The format that `name` asks for, and whether it is gzipped.
///
/// # Safety
/// As for `string`.
unsafe fn chosen(handle: &parlor_universe, name: *const c_char) -> Result<(Format, bool)> {
    if name.is_null() {
        return Ok((handle.format(), false));
    }
    // SAFETY: the caller's promise is passed on.
    Format::parse(unsafe { string(name, "format") }?)
}

/// Streams the universe to `write` in `format`: "rle", "mc", "cells", "matrix", "life106" or "mcl", with ".gz"
/// after it to compress. NULL means "cells" if it was read from a bare grid or list onto a bounded board, and
/// "rle" otherwise. `progress` may be NULL; both callbacks get `context`. A pattern that could not be read
/// back from the format is refused before anything is written.
/// Errors: ARGUMENT, UNSUPPORTED (a format of two states for a rule of more), OVERFLOW, MEMORY, LIMIT,
/// CANCELLED, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_write(
    universe: Option<&parlor_universe>,
    format: *const c_char,
    write: parlor_write_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let handle = required(universe, "universe")?;
        // SAFETY: the caller vouches for the string and the callback.
        let ((format, gzip), sink) = unsafe { (chosen(handle, format)?, writer(write, context)?) };
        let mut pattern = handle.universe.to_pattern()?;
        format::prepare(&mut pattern, format, handle.default_format.b0, handle.universe.settings().budget)?;
        let budget = handle.universe.settings().budget.less(pattern.cells.bytes());
        let save = |progress: &mut Progress| format::write(&pattern, format, gzip, sink, budget, progress);
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, save) }
    })
}

/// Copies to `buffer` a note on what parlor_universe_write would lose in `format`, such as the rule or the
/// board: one line with no "\n", or "" if Parlor and Golly read it back as a universe that runs the same.
/// Errors: ARGUMENT, UNSUPPORTED, BUFFER. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_format_loss(
    universe: Option<&parlor_universe>,
    format: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let handle = required(universe, "universe")?;
        // SAFETY: the caller vouches for the string.
        let (format, _) = unsafe { chosen(handle, format) }?;
        let universe = &handle.universe;
        let (rule, board) = (universe.rule(), universe.board());
        format.check_holds(rule)?;
        let bounds = if matches!(format, Format::Rle | Format::Life106) {
            universe.bounds().ok().flatten()
        } else {
            None
        };
        let for_golly = format::golly_loss(
            format,
            (rule, board, universe.generation()),
            bounds.as_ref(),
            handle.default_format.b0,
        );
        let notes: Vec<_> = format.loss(rule, board).into_iter().chain(for_golly.map(String::from)).collect();
        let note = notes.join("; also, ");
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(&note, buffer, capacity, needed) }
    })
}

/// The format for parlor_universe_write that a file's extension stands for: "rle" for "gun.rle", "life106.gz"
/// for "gun.lif.gz". NULL if there is none, and for NULL. The string is static. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_format_of_path(path: *const c_char) -> *const c_char {
    // SAFETY: not NULL, and the caller vouches for the terminator.
    let path = (!path.is_null()).then(|| unsafe { CStr::from_ptr(path) }.to_string_lossy());
    let named = path.and_then(|path| Format::of_path(&path));
    named.map_or(ptr::null(), |(format, gzip)| format.c_name(gzip).as_ptr())
}
