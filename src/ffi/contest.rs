//! Yalda contests: puzzles as messages, the `parlor_yalda_contest` of a roster, and its `parlor_yalda_results`.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use parlor_base::Result;
use parlor_base::memory::collected;
use parlor_yalda as yalda;
use parlor_yalda::{ColumnChoice, Contest, Judge, Language, Mailing, Message, Results, Strictness};

use super::argument::{array, optional_string, required, string};
use super::callback::{parlor_read_fn, parlor_write_fn, reader, writer};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::out::Out;
use super::status::parlor_status;
use super::yalda::{parlor_yalda_log, parlor_yalda_text, rounds_of, strictness_of};

/// A Yalda puzzle for each name on a roster. It never changes.
pub struct parlor_yalda_contest {
    contest: Contest,
    file_names: Vec<CString>,
    notes: Notes,
}

/// Answers to a Yalda puzzle, each with its verdict.
pub struct parlor_yalda_results {
    results: Results,
    notes: Notes,
}

/// Why mail or chat would change `text` if it were sent bare, in words that are never freed. NULL if they
/// would not, and for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_text_mail_hazard(text: Option<&parlor_yalda_text>) -> *const c_char {
    text.and_then(|text| yalda::mailing_hazard(&text.0)).map_or(ptr::null(), CStr::as_ptr)
}

/// Sends to `write` the puzzle that parlor_yalda_scramble makes, as one message of up to 16 MiB that survives
/// mail and chat. It is in Persian if the verse is, and otherwise in English. Later releases will read it.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, LIMIT, IO. Threads: shared. Since 1.1.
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
    // SAFETY: the caller's promises are passed on.
    unsafe {
        parlor_yalda_message_write_in(verse, seed, seed_length, rounds, ptr::null(), write, context, error)
    }
}

/// As parlor_yalda_message_write, in the `language` "fa" or "en". NULL is the verse's.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_message_write_in(
    verse: Option<&parlor_yalda_text>,
    seed: *const c_void,
    seed_length: usize,
    rounds: u64,
    language: *const c_char,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the seed's length, the terminator and the callback.
    guard(error, || unsafe {
        let verse = &required(verse, "verse")?.0;
        let language = Language::choose(optional_string(language, "language")?, verse)?;
        let seed = array(seed.cast(), seed_length, "seed")?;
        yalda::write_message(verse, seed, rounds_of(rounds)?, language, writer(write, context)?)
    })
}

/// As parlor_yalda_log_read, but it also takes a message of up to 64 MiB that holds the text too, as
/// parlor_yalda_message_write or a person writes it. `*text` is NULL for a bare log, and `*log` too for empty
/// input; free both. `note` is as for parlor_yalda_decode, and takes the place of that one's.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED (a later version), MEMORY, LIMIT, IO. Threads: any. Since 1.1.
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
/// Errors: ARGUMENT, INPUT (also if its reading is in doubt, or two would get the same puzzle or file), MEMORY,
/// LIMIT. Threads: shared. Since 1.1.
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
    let none = ptr::null();
    // SAFETY: the caller's promises are passed on.
    unsafe {
        parlor_yalda_contest_new_with(
            verse,
            seed,
            seed_length,
            rounds,
            roster,
            roster_length,
            none,
            none,
            false,
            out,
            error,
        )
    }
}

/// As parlor_yalda_contest_new. Unless NULL, `roster_columns` chooses the columns of names, by their labels or
/// their numbers from 1, as in "first,last" or "2,3". `language` is as for parlor_yalda_message_write_in. With
/// `is_short`, each participant has two files: a message that fits a chat's 4,096 characters, and its log.
/// Free it with parlor_yalda_contest_free.
/// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_contest_new_with(
    verse: Option<&parlor_yalda_text>,
    seed: *const c_void,
    seed_length: usize,
    rounds: u64,
    roster: *const c_void,
    roster_length: usize,
    roster_columns: *const c_char,
    language: *const c_char,
    is_short: bool,
    out: Out<*mut parlor_yalda_contest>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let verse = &required(verse, "verse")?.0;
        // SAFETY: the caller vouches for both lengths and both terminators.
        let contest = unsafe {
            let language = Language::choose(optional_string(language, "language")?, verse)?;
            let mailing = Mailing { rounds: rounds_of(rounds)?, language, is_short };
            let seed = array(seed.cast(), seed_length, "seed")?;
            let roster = array(roster.cast(), roster_length, "roster")?;
            Contest::new(verse, seed, mailing, roster, optional_string(roster_columns, "roster_columns")?)?
        };
        let file_names = collected(contest.file_names().map(|name| CString::new(name).unwrap_or_default()))?;
        Ok(parlor_yalda_contest { notes: Notes::new(contest.notes()), contest, file_names })
    })
}

/// A note, from 0, on what was left out of the roster, how many were read, and from which columns. It lives as
/// long as `contest`. NULL past the last, and for NULL. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_contest_note(
    contest: Option<&parlor_yalda_contest>,
    index: usize,
) -> *const parlor_error {
    contest.map_or(ptr::null(), |contest| contest.notes.get(index))
}

/// A safe name for the file at `index`, from 0, which lives as long as `contest`. Each participant has one file,
/// unless the messages are short. NULL past the last, and for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_contest_file_name(
    contest: Option<&parlor_yalda_contest>,
    index: usize,
) -> *const c_char {
    contest.and_then(|contest| contest.file_names.get(index)).map_or(ptr::null(), |name| name.as_ptr())
}

/// Sends that file to `write`: a participant's name and message, or a short message's log.
/// Errors: ARGUMENT (also if there is no such file), MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_contest_write(
    contest: Option<&parlor_yalda_contest>,
    index: usize,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    guard(error, || required(contest, "contest")?.contest.write(index, unsafe { writer(write, context) }?))
}

/// Frees `contest`. NULL does nothing. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_contest_free(contest: Option<Box<parlor_yalda_contest>>) {
    drop(contest);
}

/// Makes empty results, whose answers will be judged as parlor_yalda_compare does. Free them with
/// parlor_yalda_results_free.
/// Errors: ARGUMENT, INPUT (no letter is in `verse`), MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_new(
    verse: Option<&parlor_yalda_text>,
    lenient: bool,
    out: Out<*mut parlor_yalda_results>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || empty_results(verse, strictness_of(lenient)))
}

/// As parlor_yalda_results_new, but they forgive nothing. Free them with parlor_yalda_results_free.
/// Errors: ARGUMENT, INPUT (an empty verse), MEMORY. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_new_exact(
    verse: Option<&parlor_yalda_text>,
    out: Out<*mut parlor_yalda_results>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || empty_results(verse, Strictness::Exact))
}

fn empty_results(verse: Option<&parlor_yalda_text>, strictness: Strictness) -> Result<parlor_yalda_results> {
    let results = Results::new(Judge::new(&required(verse, "verse")?.0, strictness)?);
    Ok(parlor_yalda_results { results, notes: Notes::default() })
}

/// Judges the bytes of a file. It is the answer of `name`, which need not be valid UTF-8; if it is no text,
/// its verdict says so. With a NULL `name` it is a table of names and answers, and all or none are added.
/// Errors: ARGUMENT, INPUT (in a table), MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_results_add(
    results: Option<&mut parlor_yalda_results>,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    if name.is_null() {
        // SAFETY: the caller's promise is passed on.
        return unsafe { parlor_yalda_results_add_table(results, bytes, length, name, name, name, error) };
    }
    // SAFETY: `name` is not NULL, and the caller vouches for its terminator and for the length.
    guard(error, || unsafe {
        let (name, file) = (CStr::from_ptr(name).to_string_lossy(), array(bytes.cast(), length, "bytes")?);
        required(results, "results")?.results.add_file(&name, file)
    })
}

/// Judges the bytes of a table of answers, and adds all or none. Its columns are found, but for those that are
/// chosen as parlor_yalda_contest_new_with does and not NULL. A `time_column` of "none" ranks nobody.
/// Errors: ARGUMENT, INPUT (also if its reading is in doubt), MEMORY, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_results_add_table(
    results: Option<&mut parlor_yalda_results>,
    bytes: *const c_void,
    length: usize,
    name_columns: *const c_char,
    answer_column: *const c_char,
    time_column: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the length and the terminators.
    guard(error, || unsafe {
        let choice = ColumnChoice {
            names: optional_string(name_columns, "name_columns")?,
            answer: optional_string(answer_column, "answer_column")?,
            time: optional_string(time_column, "time_column")?,
        };
        let parlor_yalda_results { results, notes } = required(results, "results")?;
        *notes = Notes::new(&results.add_table(array(bytes.cast(), length, "bytes")?, &choice)?);
        Ok(())
    })
}

/// Reads a roster as parlor_yalda_contest_new_with does. The results then list who did not answer, and who is
/// not on it and so has no rank.
/// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_yalda_results_set_roster(
    results: Option<&mut parlor_yalda_results>,
    roster: *const c_void,
    roster_length: usize,
    roster_columns: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the length and the terminator.
    guard(error, || unsafe {
        let columns = optional_string(roster_columns, "roster_columns")?;
        let parlor_yalda_results { results, notes } = required(results, "results")?;
        *notes = Notes::new(&results.set_roster(array(roster.cast(), roster_length, "roster")?, columns)?);
        Ok(())
    })
}

/// As parlor_yalda_contest_note, for the table or roster that was read last. It lives until another is read, or
/// `results` are freed. NULL past the last, and for NULL. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_note(
    results: Option<&parlor_yalda_results>,
    index: usize,
) -> *const parlor_error {
    results.map_or(ptr::null(), |results| results.notes.get(index))
}

/// Sends to `write` a row for each person, who is right if any of their answers is. Where there are times, they
/// are ranked by their first right answer. The `format` is "text", "csv", or "excel": CSV with the byte order
/// mark that Excel needs, unless it is all ASCII.
/// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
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
        required(results, "results")?.results.write(string(format, "format")?, writer(write, context)?)
    })
}

/// Frees `results`. NULL does nothing. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_yalda_results_free(results: Option<Box<parlor_yalda_results>>) {
    drop(results);
}
