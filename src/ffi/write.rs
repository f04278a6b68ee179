//! Saving a `parlor_universe` as text.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use parlor_base::{Progress, Result};
use parlor_format::{Format, Saving};
use parlor_pattern::Description;

use super::argument::{optional_string, required};
use super::callback::{parlor_progress_fn, parlor_write_fn, with_progress, writer};
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, fill_string};
use super::status::parlor_status;
use super::universe::{DefaultFormat, parlor_universe};

/// How the format `name` asks for the universe to be saved.
///
/// # Safety
/// As for `optional_string`.
unsafe fn saving(handle: &parlor_universe, name: *const c_char) -> Result<Saving> {
    let DefaultFormat { format: default, b0 } = handle.default_format;
    // SAFETY: the caller's promise is passed on.
    let named = unsafe { optional_string(name, "format") }?.map(Format::parse);
    let (format, gzip) = named.unwrap_or(Ok((handle.format(), false)))?;
    Ok(Saving { format: default.when_asked(format), gzip, b0 })
}

/// Streams the universe to `write` in `format`: "rle", "mc", "cells", "matrix", "life106", "mcl", "plaintext" (cells
/// with their comments on any board), or "rle+rule" or "mc+rule" (with the rule's file, if it has one); with ".gz"
/// after it to compress. NULL means a format that reads back as the same run: "cells" for Life on the 80x25 torus that
/// was read from a bare grid or list, and "rle" otherwise. Under a History rule or the like, a format of two states
/// takes the live cells. `progress` may be NULL; both callbacks get `context`. A pattern that could not be read back
/// from the format is refused before anything is written.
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
        let (saving, sink) = unsafe { (saving(handle, format)?, writer(write, context)?) };
        let pattern = handle.universe.to_pattern()?;
        let save =
            |progress: &mut Progress| saving.save(pattern, sink, handle.universe.settings().budget, progress);
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, save) }
    })
}

/// Copies to `buffer` a note on what parlor_universe_write would lose in `format`, such as the rule, the board or
/// the comments: one line with no "\n", or "" if Parlor and Golly read it back as a universe that runs the same.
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
        let saving = unsafe { saving(handle, format) }?;
        let universe = &handle.universe;
        // The bounds of a large tree take time, and macrocell has no limit to hold them to.
        let bounds = if matches!(saving.format, Format::Macrocell | Format::MacrocellWithRule) {
            None
        } else {
            universe.bounds().ok().flatten()
        };
        let mut note =
            saving.loss(universe.rule(), universe.board(), universe.generation(), bounds.as_ref())?;
        // A bare grid's comments are only remarks on how to read it.
        let Description { author, comments, .. } = &universe.description;
        let has_credits =
            (author.is_some() || !comments.is_empty()) && handle.default_format.format != Format::Cells;
        if has_credits && saving.format.is_bare_on(universe.board()) {
            note += if note.is_empty() { "" } else { "; also, " };
            note += "a bare grid has no place for the author and comments; plaintext and rle keep them";
        }
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(&note, buffer, capacity, needed) }
    })
}

/// The format for parlor_universe_write that a file's extension stands for: "rle" for "gun.rle", "life106.gz"
/// for "gun.lif.gz". NULL if there is none, and for NULL. The string is static. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_format_of_path(path: *const c_char) -> *const c_char {
    // SAFETY: the caller passes a string or NULL.
    let named = unsafe { path_of(path) }.and_then(|path| Format::of_path(&path));
    named.map_or(ptr::null(), |(format, gzip)| format.c_name(gzip).as_ptr())
}

/// The format to save `universe` in at `path`, where the user has named none: that of the extension, with ".gz" if
/// the path has it. With no such extension, with a NULL path, or with ".txt" for anything but Life on the 80x25 torus,
/// it is the one that reads back as the same run. The string is static. NULL for a NULL universe. Threads: shared.
/// Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_format_for(
    universe: Option<&parlor_universe>,
    path: *const c_char,
) -> *const c_char {
    let Some(parlor_universe { universe, default_format, .. }) = universe else { return ptr::null() };
    // SAFETY: the caller passes a string or NULL.
    let path = unsafe { path_of(path) }.unwrap_or_default();
    let (format, gzip) = Format::for_path(&path, default_format.format, universe.rule(), universe.board());
    format.c_name(gzip).as_ptr()
}

/// # Safety
/// `path` is NULL or a string, in any encoding.
unsafe fn path_of<'a>(path: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: not NULL, and the caller vouches for the terminator.
    (!path.is_null()).then(|| unsafe { CStr::from_ptr(path) }.to_string_lossy())
}
