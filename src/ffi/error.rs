//! The `parlor_error` handle.

use std::ffi::{CString, c_char};
use std::ptr;

use parlor_base::{Error, Note};

/// Why a call failed. Each call that can fail takes a last `parlor_error **`, which may be NULL. It is
/// written only on failure, and the caller then frees it with parlor_error_free. A note on what a reader
/// guessed has the same form, but belongs to the handle that gives it.
#[derive(Clone)]
pub struct parlor_error {
    message: CString,
    line: u64,
    column: u64,
    option: Option<CString>,
    value: Option<CString>,
}

fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

impl From<&Note> for parlor_error {
    fn from(Note { message, line, column, remedy }: &Note) -> Self {
        let option = remedy.as_ref().map(|remedy| terminated(remedy.option));
        let value = remedy.as_ref().and_then(|remedy| remedy.value.as_deref()).map(terminated);
        Self { message: terminated(message), line: *line, column: *column, option, value }
    }
}

impl From<Error> for parlor_error {
    fn from(error: Error) -> Self {
        Self::from(&*error.note)
    }
}

/// What a reader guessed or set aside, as C sees it.
#[derive(Clone, Default)]
pub(super) struct Notes(Vec<parlor_error>);

impl Notes {
    pub fn new(notes: &[Note]) -> Self {
        Self(notes.iter().map(parlor_error::from).collect())
    }

    /// NULL past the last.
    pub fn get(&self, index: usize) -> *const parlor_error {
        self.0.get(index).map_or(ptr::null(), ptr::from_ref)
    }

    /// A note a line.
    pub fn text(&self) -> String {
        let line_of = |note: &parlor_error| match (note.line, note.message.to_string_lossy()) {
            (0, message) => format!("{message}\n"),
            (line, message) => format!("line {line}: {message}\n"),
        };
        self.0.iter().map(line_of).collect()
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

/// The option or argument with which to do what the message ends by advising, by its name in this header:
/// "memory", "board", "read_as", "format". NULL if there is none, and for NULL. It lives as long as `error`.
/// Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_option(error: Option<&parlor_error>) -> *const c_char {
    error.and_then(|error| error.option.as_deref()).map_or(ptr::null(), |option| option.as_ptr())
}

/// The value to give that option, such as "plane". NULL if the choice is the caller's, and for NULL. It lives
/// as long as `error`. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_option_value(error: Option<&parlor_error>) -> *const c_char {
    error.and_then(|error| error.value.as_deref()).map_or(ptr::null(), |value| value.as_ptr())
}

/// Frees `error`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_error_free(error: Option<Box<parlor_error>>) {
    drop(error);
}
