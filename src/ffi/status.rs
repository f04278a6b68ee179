//! Status codes. Values are only ever added.

use parlor_base::Kind;

/// What a call returns: PARLOR_OK, or a PARLOR_ERROR_ value. Later versions may add values.
pub type parlor_status = i32;

/// Success.
pub const PARLOR_OK: parlor_status = 0;
/// An argument is NULL, out of range or misspelled.
pub const PARLOR_ERROR_ARGUMENT: parlor_status = 1;
/// The input is malformed; the error gives its line and column where it can.
pub const PARLOR_ERROR_INPUT: parlor_status = 2;
/// The request is understood but not supported, such as a rule with more than two states.
pub const PARLOR_ERROR_UNSUPPORTED: parlor_status = 3;
/// The result does not fit its type.
pub const PARLOR_ERROR_OVERFLOW: parlor_status = 4;
/// The handle's budget or the system's memory ran out. The handle is still usable.
pub const PARLOR_ERROR_MEMORY: parlor_status = 5;
/// One of Parlor's fixed limits was passed.
pub const PARLOR_ERROR_LIMIT: parlor_status = 6;
/// The buffer is too small; `*needed` says how large it must be.
pub const PARLOR_ERROR_BUFFER: parlor_status = 7;
/// The progress callback returned false.
pub const PARLOR_ERROR_CANCELLED: parlor_status = 8;
/// A read or write callback returned false.
pub const PARLOR_ERROR_IO: parlor_status = 9;
/// A bug in Parlor. Free the handle, and please report it.
pub const PARLOR_ERROR_INTERNAL: parlor_status = 10;
/// A hand has no cards to average.
pub const PARLOR_ERROR_EMPTY_HAND: parlor_status = 11;
/// A hand has one card, so none at an odd position to average.
pub const PARLOR_ERROR_SINGLE_CARD: parlor_status = 12;

pub(super) fn status_of(kind: Kind) -> parlor_status {
    match kind {
        Kind::Argument => PARLOR_ERROR_ARGUMENT,
        Kind::Input => PARLOR_ERROR_INPUT,
        Kind::Unsupported => PARLOR_ERROR_UNSUPPORTED,
        Kind::Overflow => PARLOR_ERROR_OVERFLOW,
        Kind::Memory => PARLOR_ERROR_MEMORY,
        Kind::Limit => PARLOR_ERROR_LIMIT,
        Kind::Buffer => PARLOR_ERROR_BUFFER,
        Kind::Cancelled => PARLOR_ERROR_CANCELLED,
        Kind::Io => PARLOR_ERROR_IO,
        Kind::Internal => PARLOR_ERROR_INTERNAL,
        Kind::EmptyHand => PARLOR_ERROR_EMPTY_HAND,
        Kind::SingleCard => PARLOR_ERROR_SINGLE_CARD,
    }
}
