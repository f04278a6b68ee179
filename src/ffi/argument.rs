//! Checking what C passes in, and filling the buffers that it lends.

use std::ffi::{CStr, c_char};
use std::slice;

use crate::error::{Error, Kind, Result};

pub(super) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| mistaken(name, "is NULL"))
}

#[cold]
#[inline(never)]
fn mistaken(name: &str, fault: &str) -> Error {
    Error::argument(format!("`{name}` {fault}"))
}

fn check_array<T>(items: *const T, length: usize, name: &str) -> Result<()> {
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

/// An array that C lends to be written.
///
/// # Safety
/// As for `array`, and nothing else refers to the items.
pub(super) unsafe fn array_mut<'a, T>(items: *mut T, length: usize, name: &str) -> Result<&'a mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_array(items, length, name)?;
    // SAFETY: checked above, and the caller vouches for the length.
    Ok(unsafe { slice::from_raw_parts_mut(items, length) })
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

/// The buffer convention: `*needed`, if given, gets the number of items; NULL and 0 ask only for that; a
/// buffer that is too small is an error and stays untouched.
///
/// # Safety
/// As for `array_mut`.
pub(super) unsafe fn fill<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: usize,
    needed: Option<&mut usize>,
) -> Result<()> {
    if let Some(needed) = needed {
        *needed = items.len();
        if buffer.is_null() && capacity == 0 {
            return Ok(());
        }
    }
    if capacity < items.len() {
        let message = format!("the buffer holds {capacity}, and {} are needed", items.len());
        return Err(Error::new(Kind::Buffer, message));
    }
    // SAFETY: the caller vouches for `capacity` items, and no more are taken.
    unsafe { array_mut(buffer, items.len(), "buffer") }?.copy_from_slice(items);
    Ok(())
}

/// `fill` for text. The terminating NUL counts in `*needed`.
///
/// # Safety
/// As for `array_mut`.
pub(super) unsafe fn fill_string(
    text: &str,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut usize>,
) -> Result<()> {
    let terminated = crate::memory::collected(text.bytes().chain([0]))?;
    // SAFETY: the caller's promise is passed on.
    unsafe { fill(&terminated, buffer.cast(), capacity, needed) }
}
