//! The one error type: a kind that becomes a C status, and a note with its place in the input.

use std::ops::Deref;
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The caller passed something that the call does not take.
    Argument,
    /// The input is malformed.
    Input,
    /// The input is understood, but Parlor does not do it.
    Unsupported,
    /// A number does not fit its type.
    Overflow,
    /// The budget or the machine has no more memory.
    Memory,
    /// A limit in `docs/limits.md` was passed.
    Limit,
    /// The caller's buffer is too small.
    Buffer,
    /// The progress callback asked to stop.
    Cancelled,
    /// A read or write callback failed.
    Io,
    /// A bug in Parlor.
    Internal,
    /// A hand has no cards to average.
    EmptyHand,
    /// A hand has no card at an odd position.
    SingleCard,
}

/// Something to tell the caller: why a call failed, or what a reader guessed or set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// "cause; what to do", in lower case with no full stop.
    pub message: String,
    /// From 1, or 0 where there is none.
    pub line: u64,
    /// In code points from 1, or 0 where there is none.
    pub column: u64,
    pub remedy: Option<Remedy>,
}

/// How to do what a message ends by advising. A program adds its own name for it: "raise the limit" becomes
/// "raise the limit with --memory".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// An option or argument, as the header names it.
    pub option: &'static str,
    pub value: Option<String>,
}

impl Note {
    pub fn new(line: u64, message: impl Into<String>) -> Self {
        Self { message: message.into(), line, column: 0, remedy: None }
    }

    pub fn with_option(self, option: &'static str) -> Self {
        Self { remedy: Some(Remedy { option, value: None }), ..self }
    }

    pub fn with_setting(self, option: &'static str, value: impl Into<String>) -> Self {
        Self { remedy: Some(Remedy { option, value: Some(value.into()) }), ..self }
    }
}

/// Its note is boxed, so that a `Result` fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: Kind,
    pub note: Box<Note>,
}

impl Error {
    #[cold]
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, note: Box::new(Note::new(0, message)) }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(Kind::Argument, message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Kind::Input, message)
    }

    pub fn at(mut self, line: u64, column: u64) -> Self {
        self.note.line = line;
        self.note.column = column;
        self
    }

    pub fn with_option(self, option: &'static str) -> Self {
        Self { note: Box::new(self.note.with_option(option)), ..self }
    }

    pub fn with_setting(self, option: &'static str, value: impl Into<String>) -> Self {
        Self { note: Box::new(self.note.with_setting(option, value)), ..self }
    }
}

impl Deref for Error {
    type Target = Note;

    fn deref(&self) -> &Note {
        &self.note
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Lets an error pass through `Read` and `Write` unchanged.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        io::Error::other(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|other| Self::new(Kind::Io, other.to_string()))
    }
}
