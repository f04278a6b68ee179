//! Checking what C passes in.

use std::ffi::{CStr, c_char};
use std::slice;

use parlor_base::{Error, Result};

pub(super) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| mistaken(name, "is NULL"))
}

#[cold]
fn mistaken(name: &str, fault: &str) -> Error {
    Error::argument(format!("`{name}` {fault}"))
}

pub(super) fn check_array<T>(items: *const T, length: usize, name: &str) -> Result<()> {
    required((!items.is_null()).then_some(()), name)?;
    if length > isize::MAX as usize / size_of::<T>() || !items.is_aligned() {
        return Err(mistaken(name, "is misaligned, or its length is impossible"));
    }
    Ok(())
}

/// An array from C. NULL is allowed when `length` is 0.
///
/// # Safety
/// Unless NULL, `items` points to `length` items that outlive the call.
pub(super) unsafe fn array<'a, T>(items: *const T, length: usize, name: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(items, length, name)?;
    // SAFETY: checked above, and the caller vouches for the length.
    Ok(unsafe { slice::from_raw_parts(items, length) })
}

/// A NUL-terminated UTF-8 string from C.
///
/// # Safety
/// Unless NULL, `text` is NUL-terminated and outlives the call.
pub(super) unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    check_array(text, 1, name)?;
    // SAFETY: not NULL, and the caller vouches for the terminator.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| mistaken(name, "is not valid UTF-8"))
}

/// # Safety
/// As for `string`.
pub(super) unsafe fn optional_string<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise is passed on.
    (!text.is_null()).then(|| unsafe { string(text, name) }).transpose()
}
