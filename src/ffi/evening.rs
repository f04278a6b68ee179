//! The `parlor_evening` handle.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::argument::{array, fill, required};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::status::parlor_status;
use crate::cards::Evening;
use crate::error::Error;

/// The hands of an evening of Black Joe. It does not change once made, so any number of threads may use it at
/// once.
pub struct parlor_evening(Evening);

/// Reads one hand a line from the bytes of a text or CSV file, as a spreadsheet saves it. Free the evening with
/// parlor_evening_free. PARLOR_ERROR_INPUT or PARLOR_ERROR_OVERFLOW, with line and column, for a cell that is no
/// card or a file with no hands; PARLOR_ERROR_LIMIT past 256 MiB. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_load(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut *mut parlor_evening>,
    error: Option<&mut *mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the length.
    construct(out, error, || Evening::load(unsafe { array(bytes.cast(), length, "bytes") }?).map(parlor_evening))
}

/// Frees `evening`, which no other thread may be using. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_free(evening: Option<Box<parlor_evening>>) {
    drop(evening);
}

/// How many hands there are; 0 only for NULL. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_count(evening: Option<&parlor_evening>) -> usize {
    evening.map_or(0, |evening| evening.0.count())
}

/// Gives the hand at `index`, from 0: its number, and its cards after any bonus, which live as long as `evening`.
/// PARLOR_ERROR_ARGUMENT if there is no such hand. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_hand(
    evening: Option<&parlor_evening>,
    index: usize,
    number: Option<&mut u64>,
    cards: Option<&mut *const i64>,
    count: Option<&mut usize>,
    error: Option<&mut *mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let (number, cards, count) = (required(number, "number")?, required(cards, "cards")?, required(count, "count")?);
        let hand = required(evening, "evening")?.0.hand(index);
        let hand = hand.ok_or_else(|| Error::argument(format!("there is no hand at index {index}")))?;
        (*number, *cards, *count) = (hand.0, hand.1.as_ptr(), hand.1.len());
        Ok(())
    })
}

/// Copies into the caller's `buffer` the index of the hand whose mean is nearest 7, and of any that tie with it
/// exactly, in order. PARLOR_ERROR_BUFFER if they do not fit. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_best(
    evening: Option<&parlor_evening>,
    buffer: *mut usize,
    capacity: usize,
    needed: Option<&mut usize>,
    error: Option<&mut *mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { fill(&required(evening, "evening")?.0.best()?, buffer, capacity, needed) })
}

/// The note at `index`, from 0, on what was guessed or left out in loading; it lives as long as `evening`. NULL
/// after the last, and for NULL. Unless `line` is NULL, `*line` gets the note's line, or 0. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_note(
    evening: Option<&parlor_evening>,
    index: usize,
    line: Option<&mut u64>,
) -> *const c_char {
    let note = evening.and_then(|evening| evening.0.notes().get(index));
    if let Some(line) = line {
        *line = note.map_or(0, |note| note.0);
    }
    note.map_or(ptr::null(), |note| note.1.as_ptr())
}
