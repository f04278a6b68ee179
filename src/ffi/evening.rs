//! The `parlor_evening` handle.

use std::ffi::{c_char, c_void};

use parlor_base::Error;
use parlor_cards::Evening;

use super::argument::{array, required, string};
use super::callback::{parlor_write_fn, writer};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::out::{Out, fill, fill_string};
use super::status::parlor_status;

/// The hands of an evening of Black Joe. It never changes.
pub struct parlor_evening(Evening, Notes);

/// Reads one hand a line from up to 256 MiB of text, CSV, Markdown or JSON, with any players' names.
/// Every 11th of a player's own hands is a bonus hand. parlor_evening_notes then tells of anything that was left
/// out. Free it with parlor_evening_free.
/// Errors: ARGUMENT, INPUT (a cell that is no card from 1 to 13, no hands, or two readings whose results differ),
/// OVERFLOW, MEMORY, LIMIT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_load(
    bytes: *const c_void,
    length: usize,
    out: Out<*mut parlor_evening>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        Evening::load(unsafe { array(bytes.cast(), length, "bytes") }?).map(with_notes)
    })
}

/// As parlor_evening_load, for the lines that somebody has typed so far: a first line that is no hand and no
/// header is an error rather than a title, and there may be no hands yet. Free it with parlor_evening_free.
/// Errors: ARGUMENT, INPUT, OVERFLOW, MEMORY, LIMIT. Threads: any. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_load_typed(
    bytes: *const c_void,
    length: usize,
    out: Out<*mut parlor_evening>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        Evening::load_typed(unsafe { array(bytes.cast(), length, "bytes") }?).map(with_notes)
    })
}

fn with_notes(evening: Evening) -> parlor_evening {
    let notes = Notes::new(evening.notes());
    parlor_evening(evening, notes)
}

/// Frees `evening`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_free(evening: Option<Box<parlor_evening>>) {
    drop(evening);
}

/// How many hands there are; 0 for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_count(evening: Option<&parlor_evening>) -> usize {
    evening.map_or(0, |evening| evening.0.count())
}

/// Gives the hand at `index`, from 0: its number, and its cards after any bonus, which live as long as
/// `evening`.
/// Errors: ARGUMENT (also if there is no such hand). Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_hand(
    evening: Option<&parlor_evening>,
    index: usize,
    number: Out<u64>,
    cards: Out<*const i64>,
    count: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let (number, cards, count) =
            (number.required("number")?, cards.required("cards")?, count.required("count")?);
        let hand = required(evening, "evening")?.0.hand(index);
        let hand = hand.ok_or_else(|| Error::argument(format!("there is no hand at index {index}")))?;
        number.set(hand.0);
        cards.set(hand.1.as_ptr());
        count.set(hand.1.len());
        Ok(())
    })
}

/// Copies into the caller's `buffer` the index of the hand whose mean is nearest 7, and of any that tie with
/// it exactly, in order.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_best(
    evening: Option<&parlor_evening>,
    buffer: *mut usize,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { fill(&required(evening, "evening")?.0.best()?, buffer, capacity, needed) })
}

/// Sends the evening to `write` in a `format`. "text" and "json" have the hands, and any players and who won.
/// "csv" has a row for each hand, or with `standings` for each player. "excel" is that with the byte order mark
/// that Excel needs, unless it is all ASCII. "last" is one line on the last hand.
/// Errors: ARGUMENT, INPUT (no hands, or standings with no players), MEMORY, IO. Threads: shared.
/// Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_write(
    evening: Option<&parlor_evening>,
    format: *const c_char,
    standings: bool,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the terminator and for the callback.
    guard(error, || unsafe {
        required(evening, "evening")?.0.write(string(format, "format")?, standings, writer(write, context)?)
    })
}

/// Copies into the caller's `buffer` what was guessed or left out in loading: a note a line, each ending in
/// "\n", and starting "line N: " if it is about one line of the input. "" for a clean input.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_evening_notes(
    evening: Option<&parlor_evening>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { fill_string(&required(evening, "evening")?.1.text(), buffer, capacity, needed) })
}

/// One of those notes, from 0, which lives as long as `evening`. NULL past the last, and for NULL.
/// Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_evening_note(evening: Option<&parlor_evening>, index: usize) -> *const parlor_error {
    evening.map_or(std::ptr::null(), |evening| evening.1.get(index))
}
