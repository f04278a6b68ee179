//! The Yalda decoder: the `parlor_yalda_text` and `parlor_yalda_log` handles.

use std::ffi::{c_char, c_void};
use std::{iter, ptr};

use libc::wchar_t;
use parlor_base::memory::collected;
use parlor_base::{Error, Kind, Result};
use parlor_yalda as yalda;
use parlor_yalda::{Judge, Log, Strictness, Text};

use super::argument::{array, required};
use super::callback::{parlor_read_fn, parlor_write_fn, reader, writer};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::{Out, fill, fill_string};
use super::status::parlor_status;

const _: () = assert!(size_of::<wchar_t>() == 4, "a wchar_t must hold any code point");

/// The most rounds that parlor_yalda_scramble makes.
pub const PARLOR_YALDA_MOST_ROUNDS: u64 = 1000000000;

/// A sequence of Unicode code points, never normalised. It never changes. No Yalda function depends on the locale.
pub struct parlor_yalda_text(pub(super) Text);

/// The shuffles of a Yalda puzzle, each of which made `new[k] = old[indices[k]]`. It never changes.
pub struct parlor_yalda_log(pub(super) Log);

/// Hears of one shuffle undone: its number in the log, from 1, its `length` indices, and the text after
/// undoing it. Both are lent for the call only. Returns false to cancel. It runs on the calling thread.
pub type parlor_yalda_step_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        round: u64,
        indices: *const u32,
        length: usize,
        text: *const parlor_yalda_text,
    ) -> bool,
>;

/// Makes a text of exactly these `length` bytes of UTF-8, of up to 2^24 code points. Free it with
/// parlor_yalda_text_free.
/// Errors: ARGUMENT, INPUT (invalid UTF-8, with its position), MEMORY, LIMIT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_from_utf8(
    utf8: *const c_char,
    length: usize,
    out: Out<*mut parlor_yalda_text>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        Text::from_utf8(unsafe { array(utf8.cast(), length, "utf8") }?).map(parlor_yalda_text)
    })
}

/// Makes a text of exactly these `length` code points, up to 2^24. Free it with parlor_yalda_text_free.
/// Errors: ARGUMENT, INPUT (a surrogate or a value past U+10FFFF, with its position), MEMORY, LIMIT.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_from_wide(
    wide: *const wchar_t,
    length: usize,
    out: Out<*mut parlor_yalda_text>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length, and a `wchar_t` is as wide as a `u32`.
        let values = unsafe { array(wide.cast::<u32>(), length, "wide") }?;
        Text::from_code_points(values.iter().copied()).map(parlor_yalda_text)
    })
}

/// Makes a text from the bytes of a file in UTF-8 or UTF-16. A byte order mark and one final line end belong
/// to the file, and are dropped. Free it with parlor_yalda_text_free.
/// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_load(
    bytes: *const c_void,
    length: usize,
    out: Out<*mut parlor_yalda_text>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        Text::load(unsafe { array(bytes.cast(), length, "bytes") }?).map(parlor_yalda_text)
    })
}

/// Copies the text into the caller's `buffer` as UTF-8 and a NUL. `*needed` counts the NUL, so the length is
/// one less, even if the text holds U+0000.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_to_utf8(
    text: Option<&parlor_yalda_text>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { fill_string(&required(text, "text")?.0.to_utf8()?, buffer, capacity, needed) })
}

/// As parlor_yalda_text_to_utf8, in code points: `capacity` and `*needed` count `wchar_t`s, with the NUL.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_to_wide(
    text: Option<&parlor_yalda_text>,
    buffer: *mut wchar_t,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let characters = required(text, "text")?.0.code_points().iter();
        let wide = collected(characters.map(|&character| character as wchar_t).chain(iter::once(0)))?;
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill(&wide, buffer, capacity, needed) }
    })
}

/// As parlor_yalda_text_to_utf8, for display on one line: invisible characters, control characters and
/// combining marks are spelled out, as in `<U+200C>`.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_to_visible(
    text: Option<&parlor_yalda_text>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe {
        fill_string(&yalda::shown(required(text, "text")?.0.code_points())?, buffer, capacity, needed)
    })
}

/// As parlor_yalda_text_to_utf8, for a terminal: only what would act on one is spelled out, as in `<U+001B>`.
/// Line feeds, tabs, marks and the non-joiner stay.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_text_to_printable(
    text: Option<&parlor_yalda_text>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe {
        fill_string(&yalda::printable(&required(text, "text")?.0)?, buffer, capacity, needed)
    })
}

/// Frees `text`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_text_free(text: Option<Box<parlor_yalda_text>>) {
    drop(text);
}

/// Makes a log from the bytes of its file. It takes memory by the text's length only, unless `keep_steps`
/// keeps every shuffle, up to 2^27 indices, for parlor_yalda_steps. Free it with parlor_yalda_log_free.
/// Errors: ARGUMENT, INPUT (such as a repeated, missing or out-of-range index), MEMORY, LIMIT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_log_load(
    bytes: *const c_void,
    length: usize,
    keep_steps: bool,
    out: Out<*mut parlor_yalda_log>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        Log::read(unsafe { array::<u8>(bytes.cast(), length, "bytes") }?, keep_steps).map(parlor_yalda_log)
    })
}

/// As parlor_yalda_log_load, streaming a log of any length from `read`, which returns false to stop it. Free
/// it with parlor_yalda_log_free.
/// Errors: ARGUMENT, INPUT, MEMORY, LIMIT, IO. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_log_read(
    read: parlor_read_fn,
    context: *mut c_void,
    keep_steps: bool,
    out: Out<*mut parlor_yalda_log>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    construct(out, error, || Log::read(unsafe { reader(read, context) }?, keep_steps).map(parlor_yalda_log))
}

/// Frees `log`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_log_free(log: Option<Box<parlor_yalda_log>>) {
    drop(log);
}

/// Undoes the log's shuffles. Free the verse, `*out`, with parlor_yalda_text_free. A text of the log's length
/// is used as it is; quotes, a heading and direction marks come off only where that gives the length. It may
/// also be the whole of a short message, whose log came apart. Unless `note` is NULL, `*note` is set to NULL, or
/// to a doubt for the user to see, which is never freed.
/// Errors: ARGUMENT, INPUT (the lengths differ, with the likely reason), MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_decode(
    scrambled: Option<&parlor_yalda_text>,
    log: Option<&parlor_yalda_log>,
    out: Out<*mut parlor_yalda_text>,
    note: Out<*const c_char>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let mut doubt = None;
    let status = construct(out, error, || {
        let verse;
        (verse, doubt) = yalda::decode(&required(scrambled, "scrambled")?.0, &required(log, "log")?.0)?;
        Ok(parlor_yalda_text(verse))
    });
    note.set(doubt.map_or(ptr::null(), |doubt| doubt.as_ptr()));
    status
}

/// Decodes as parlor_yalda_decode does, and calls `step` for each shuffle, last first.
/// Errors: ARGUMENT (also for a log made without `keep_steps`), INPUT, MEMORY, CANCELLED. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_steps(
    scrambled: Option<&parlor_yalda_text>,
    log: Option<&parlor_yalda_log>,
    step: parlor_yalda_step_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let step = required(step, "step")?;
        yalda::steps(
            &required(scrambled, "scrambled")?.0,
            &required(log, "log")?.0,
            |round, indices, after| {
                let after = parlor_yalda_text(after);
                // SAFETY: the indices and the text outlive the call, and the caller vouches for the callback.
                let go_on = unsafe { step(context, round, indices.as_ptr(), indices.len(), &after) };
                go_on.then_some(()).ok_or_else(|| Error::new(Kind::Cancelled, "cancelled"))
            },
        )
    })
}

/// `None` leaves the number to the seed.
pub(super) fn rounds_of(rounds: u64) -> Result<Option<u64>> {
    if rounds > PARLOR_YALDA_MOST_ROUNDS {
        return Err(Error::argument(format!("`rounds` is over {PARLOR_YALDA_MOST_ROUNDS}")));
    }
    Ok((rounds != 0).then_some(rounds))
}

/// Makes a puzzle: shuffles `verse` `rounds` times, or 80 to 100 for 0, and streams the log to `write`, which
/// returns false to stop it. The scrambled text, `*out`, has no space at an end if that can be helped; free
/// it with parlor_yalda_text_free. A seed, of any bytes, gives the same puzzle on every machine and in every
/// release.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_scramble(
    verse: Option<&parlor_yalda_text>,
    seed: *const c_void,
    seed_length: usize,
    rounds: u64,
    write: parlor_write_fn,
    context: *mut c_void,
    out: Out<*mut parlor_yalda_text>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let rounds = rounds_of(rounds)?;
        // SAFETY: the caller vouches for the seed's length and for the callback.
        let (seed, log) = unsafe { (array(seed.cast(), seed_length, "seed")?, writer(write, context)?) };
        yalda::scramble(&required(verse, "verse")?.0, seed, rounds, log).map(parlor_yalda_text)
    })
}

/// Sets `*correct` to whether `attempt` is `verse`. Only letters and digits count, whichever Unicode form or
/// keyboard spelled them: white space, punctuation, symbols, vowel marks and invisible characters do not.
/// Errors: ARGUMENT, INPUT (nothing else is in `verse`), MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_check(
    verse: Option<&parlor_yalda_text>,
    attempt: Option<&parlor_yalda_text>,
    correct: Out<bool>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let correct = correct.required("correct")?;
        let (verse, attempt) = (required(verse, "verse")?, required(attempt, "attempt")?);
        correct.set(Judge::new(&verse.0, Strictness::Usual)?.difference(&attempt.0)?.is_none());
        Ok(())
    })
}

/// Judges as parlor_yalda_check does; `lenient` also forgives an alef that lacks its madda. `*difference` is
/// NULL for a right answer. Otherwise it says where `attempt` first differs; free it with parlor_error_free.
/// Errors: ARGUMENT, INPUT (no letter is in `verse`), MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_compare(
    verse: Option<&parlor_yalda_text>,
    attempt: Option<&parlor_yalda_text>,
    lenient: bool,
    difference: Out<*mut parlor_error>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || compare(verse, attempt, strictness_of(lenient), difference))
}

/// As parlor_yalda_compare, but it forgives nothing. Free `*difference` with parlor_error_free.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_compare_exact(
    verse: Option<&parlor_yalda_text>,
    attempt: Option<&parlor_yalda_text>,
    difference: Out<*mut parlor_error>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || compare(verse, attempt, Strictness::Exact, difference))
}

pub(super) fn strictness_of(lenient: bool) -> Strictness {
    if lenient { Strictness::Lenient } else { Strictness::Usual }
}

fn compare(
    verse: Option<&parlor_yalda_text>,
    attempt: Option<&parlor_yalda_text>,
    strictness: Strictness,
    difference: Out<*mut parlor_error>,
) -> Result<()> {
    let difference = difference.required("difference")?;
    difference.set(ptr::null_mut());
    let (verse, attempt) = (required(verse, "verse")?, required(attempt, "attempt")?);
    if let Some(note) = Judge::new(&verse.0, strictness)?.difference(&attempt.0)? {
        difference.set(Box::into_raw(Box::new(parlor_error::from(&note))));
    }
    Ok(())
}
