//! The `parlor_error` handle.

use std::ffi::{CString, c_char};

use crate::error::Error;

/// Why a call failed. Each call that can fail takes a last `parlor_error **`, which may be NULL. It is
/// written only on failure, and the caller then frees it with parlor_error_free.
pub struct parlor_error {
    message: CString,
    line: u64,
    column: u64,
}

impl From<Error> for parlor_error {
    fn from(error: Error) -> Self {
        let message = CString::new(error.message.replace('\0', "\\0")).unwrap_or_default();
        Self { message, line: error.line, column: error.column }
    }
}

/// The cause and what to do, as one line of UTF-8 that lives as long as `error`. "" for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_message(error: Option<&parlor_error>) -> *const c_char {
    error.map_or(c"", |error| &error.message).as_ptr()
}

/// The line of the input at fault, from 1; 0 if there is none, and for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_line(error: Option<&parlor_error>) -> u64 {
    error.map_or(0, |error| error.line)
}

/// The column at fault, in code points from 1; 0 if there is none, and for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_column(error: Option<&parlor_error>) -> u64 {
    error.map_or(0, |error| error.column)
}

/// Frees `error`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_free(error: Option<Box<parlor_error>>) {
    drop(error);
}
