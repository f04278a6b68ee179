//! Yalda contests: puzzles as messages, the `parlor_yalda_contest` of a roster, and its `parlor_yalda_results`.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use parlor_base::memory::collected;
use parlor_yalda as yalda;
use parlor_yalda::{Contest, Judge, Message, Results};

use super::argument::{array, required, string};
use super::callback::{parlor_read_fn, parlor_write_fn, reader, writer};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::Out;
use super::status::parlor_status;
use super::yalda::{parlor_yalda_log, parlor_yalda_text, rounds_of};

/// A Yalda puzzle for each name on a roster. It never changes.
pub struct parlor_yalda_contest(Contest, Vec<CString>);

/// Answers to a Yalda puzzle, each with its verdict.
pub struct parlor_yalda_results(Results);

/// Why mail or chat would change `text` if it were sent bare, in words that are never freed. NULL if they
/// would not, and for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_text_mail_hazard(text: Option<&parlor_yalda_text>) -> *const c_char {
    text.and_then(|text| yalda::mailing_hazard(&text.0)).map_or(ptr::null(), CStr::as_ptr)
}

/// Sends to `write` the puzzle that parlor_yalda_scramble makes, as one message of up to 16 MiB that survives
/// mail and chat. Later releases will read it.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, LIMIT, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_message_write(
    verse: Option<&parlor_yalda_text>,
    seed: *const c_void,
    seed_length: usize,
    rounds: u64,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller vouches for the seed's length and for the callback.
        let (seed, out) = unsafe { (array(seed.cast(), seed_length, "seed")?, writer(write, context)?) };
        yalda::write_message(&required(verse, "verse")?.0, seed, rounds_of(rounds)?, out)
    })
}

/// As parlor_yalda_log_read, but it also takes a message of up to 64 MiB that holds the text too, as
/// parlor_yalda_message_write or a person writes it. `*text` is NULL for a bare log, and `*log` too for empty
/// input; free both. `note` is as for parlor_yalda_decode, and takes the place of that one's.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED (a later version), MEMORY, LIMIT, IO. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_message_read(
    read: parlor_read_fn,
    context: *mut c_void,
    keep_steps: bool,
    log: Out<*mut parlor_yalda_log>,
    text: Out<*mut parlor_yalda_text>,
    note: Out<*const c_char>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    log.set(ptr::null_mut());
    text.set(ptr::null_mut());
    note.set(ptr::null());
    guard(error, || {
        let (log, text) = (log.required("log")?, text.required("text")?);
        // SAFETY: the caller vouches for the callback.
        if let Some(message) = Message::read(unsafe { reader(read, context) }?, keep_steps)? {
            log.set(Box::into_raw(Box::new(parlor_yalda_log(message.log))));
            text.set(
                message.text.map_or(ptr::null_mut(), |text| Box::into_raw(Box::new(parlor_yalda_text(text)))),
            );
            note.set(message.note.map_or(ptr::null(), CStr::as_ptr));
        }
        Ok(())
    })
}

/// Makes a contest from the bytes of a roster: a name a line, or a table with a column of names. Each
/// participant's seed is `seed` and then the name. Free it with parlor_yalda_contest_free.
/// Errors: ARGUMENT, INPUT (also if two would get the same puzzle or file), MEMORY, LIMIT. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_contest_new(
    verse: Option<&parlor_yalda_text>,
    seed: *const c_void,
    seed_length: usize,
    rounds: u64,
    roster: *const c_void,
    roster_length: usize,
    out: Out<*mut parlor_yalda_contest>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for both lengths.
        let (seed, roster) = unsafe {
            (array(seed.cast(), seed_length, "seed")?, array(roster.cast(), roster_length, "roster")?)
        };
        let contest = Contest::new(&required(verse, "verse")?.0, seed, rounds_of(rounds)?, roster)?;
        let file_names = collected(contest.file_names().map(|name| CString::new(name).unwrap_or_default()))?;
        Ok(parlor_yalda_contest(contest, file_names))
    })
}

/// A safe file name for the participant at `index`, from 0, which lives as long as `contest`. NULL past the
/// last, and for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_contest_file_name(
    contest: Option<&parlor_yalda_contest>,
    index: usize,
) -> *const c_char {
    contest.and_then(|contest| contest.1.get(index)).map_or(ptr::null(), |name| name.as_ptr())
}

/// Sends to `write` that participant's name and message.
/// Errors: ARGUMENT (also if there is no such participant), MEMORY, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_contest_write(
    contest: Option<&parlor_yalda_contest>,
    index: usize,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    guard(error, || required(contest, "contest")?.0.write(index, unsafe { writer(write, context) }?))
}

/// Frees `contest`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_contest_free(contest: Option<Box<parlor_yalda_contest>>) {
    drop(contest);
}

/// Makes empty results, whose answers will be judged as parlor_yalda_compare does. Free them with
/// parlor_yalda_results_free.
/// Errors: ARGUMENT, INPUT (no letter is in `verse`), MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_new(
    verse: Option<&parlor_yalda_text>,
    lenient: bool,
    out: Out<*mut parlor_yalda_results>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        Ok(parlor_yalda_results(Results::new(Judge::new(&required(verse, "verse")?.0, lenient)?)))
    })
}

/// Judges the bytes of a file. It is the answer of `name`, which need not be valid UTF-8; if it is no text,
/// its verdict says so. With a NULL `name` it is a table of names and answers, and all or none are added.
/// Errors: ARGUMENT, INPUT (in a table), MEMORY, LIMIT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_results_add(
    results: Option<&mut parlor_yalda_results>,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller vouches for the length.
        let (results, file) =
            (&mut required(results, "results")?.0, unsafe { array(bytes.cast(), length, "bytes") }?);
        if name.is_null() {
            return results.add_table(file);
        }
        // SAFETY: not NULL, and the caller vouches for the terminator.
        results.add_file(&unsafe { CStr::from_ptr(name) }.to_string_lossy(), file)
    })
}

/// Sends to `write` a row for each answer, as the `format` "text" or "csv".
/// Errors: ARGUMENT, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_results_write(
    results: Option<&parlor_yalda_results>,
    format: *const c_char,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the terminator and for the callback.
    guard(error, || unsafe {
        required(results, "results")?.0.write(string(format, "format")?, writer(write, context)?)
    })
}

/// Frees `results`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_free(results: Option<Box<parlor_yalda_results>>) {
    drop(results);
}
