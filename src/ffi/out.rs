//! Where C asks for results to be put.
//!
//! C may leave an output uninitialised, or pass one variable for two of them, and a `&mut` allows neither.
//! So outputs stay raw pointers, and are only ever written through.

use std::ffi::c_char;
use std::{ptr, slice};

use parlor_base::{Error, Kind, Result};

use super::argument::{check_array, required};

/// A `T *` from C, which is NULL or may be written during the call. Only C can make one.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    #[cfg(test)]
    pub(super) const NULL: Self = Self(ptr::null_mut());

    pub(super) fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    /// For an output that may not be NULL.
    pub(super) fn required(self, name: &str) -> Result<Self> {
        required(self.is_wanted().then_some(self), name)
    }

    /// Does nothing for NULL.
    pub(super) fn set(&self, value: T) {
        if self.is_wanted() {
            // SAFETY: C vouches that it may be written, and the old value is neither read nor dropped.
            unsafe { self.0.write_unaligned(value) }
        }
    }
}

/// An array that C lends to be written. It is cleared first, since C need not have initialised it.
///
/// # Safety
/// Unless NULL, `items` points to `length` items that outlive the call, and nothing else refers to them.
pub(super) unsafe fn array_mut<'a, T: bytemuck::Zeroable>(
    items: *mut T,
    length: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_array(items, length, name)?;
    // SAFETY: checked above, the caller vouches for the length, and zeros are a `T`.
    unsafe {
        items.write_bytes(0, length);
        Ok(slice::from_raw_parts_mut(items, length))
    }
}

/// The buffer convention: `*needed`, if given, gets the number of items; NULL and 0 ask only for that; a
/// buffer that is too small is an error and stays untouched. Returns whether the items are to be written.
pub(super) fn wants<T>(count: usize, buffer: *mut T, capacity: usize, needed: &Out<usize>) -> Result<bool> {
    needed.set(count);
    if needed.is_wanted() && buffer.is_null() && capacity == 0 {
        return Ok(false);
    }
    if capacity < count {
        return Err(Error::new(Kind::Buffer, format!("the buffer holds {capacity}, and {count} are needed")));
    }
    Ok(count != 0)
}

/// Copies `items` to C by the buffer convention.
///
/// # Safety
/// As for `array_mut`, with `capacity` as the length.
pub(super) unsafe fn fill<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: usize,
    needed: Out<usize>,
) -> Result<()> {
    if wants(items.len(), buffer, capacity, &needed)? {
        check_array(buffer, items.len(), "buffer")?;
        // SAFETY: checked above, and the caller vouches for `capacity` items, of which no more are written.
        unsafe { ptr::copy(items.as_ptr(), buffer, items.len()) };
    }
    Ok(())
}

/// `fill` for text. The terminating NUL counts in `*needed`.
///
/// # Safety
/// As for `fill`.
pub(super) unsafe fn fill_string(
    text: &str,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
) -> Result<()> {
    let terminated = parlor_base::memory::collected(text.bytes().chain([0]))?;
    // SAFETY: the caller's promise is passed on.
    unsafe { fill(&terminated, buffer.cast(), capacity, needed) }
}
