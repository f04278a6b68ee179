//! The one error type: a kind that becomes a C status, a message, and a place in the input.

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

/// One pointer, so that a `Result` fits in registers and each `?` is little code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Messages read "cause; what to do", in lower case with no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub kind: Kind,
    pub message: String,
    /// From 1, or 0 where there is none.
    pub line: u64,
    /// In code points from 1, or 0 where there is none.
    pub column: u64,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), line: 0, column: 0 }))
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(Kind::Argument, message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Kind::Input, message)
    }

    pub fn at(mut self, line: u64, column: u64) -> Self {
        (self.0.line, self.0.column) = (line, column);
        self
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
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
