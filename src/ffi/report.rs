//! The `parlor_report` handle: what a pattern is, and what it leaves.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, parlor_write_fn, with_progress, writer};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::{Out, fill};
use super::status::parlor_status;
use super::universe::parlor_universe;
use crate::error::{Error, Kind, Result};
use crate::life::analysis::{self, Occurrence, Report, Request, Soups};
use crate::life::count;
use crate::life::universe::Universe;
use crate::progress::Progress;

/// What an analysis found. It never changes, and each string that it gives out lives as long as it does.
pub struct parlor_report {
    answered: bool,
    text: CString,
    json: CString,
    facts: Vec<(&'static str, CString)>,
    period: BigUint,
    displacement: [BigInt; 2],
    objects: Vec<Object>,
    occurrences: Vec<Occurrence>,
}

struct Object {
    apgcode: CString,
    name: CString,
    count: u64,
    seed: u64,
}

impl From<Report> for parlor_report {
    fn from(report: Report) -> Self {
        let terminated = |text: String| CString::new(text).unwrap_or_default();
        let (text, json) = (terminated(report.text()), terminated(report.json()));
        let facts = report.facts.iter().map(|(key, fact)| (*key, terminated(fact.to_string()))).collect();
        let objects = report.objects.into_iter().flatten().map(|entry| Object {
            apgcode: terminated(entry.apgcode.to_string()),
            name: terminated(entry.name.unwrap_or_default().into()),
            count: entry.count,
            seed: entry.seed.unwrap_or_default(),
        });
        let Report { answered, period, displacement, occurrences, .. } = report;
        Self { answered, text, json, facts, period, displacement, objects: objects.collect(), occurrences }
    }
}

/// # Safety
/// As for `with_progress`.
unsafe fn analyse(
    universe: Option<&parlor_universe>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    analysis: impl FnOnce(&Universe, &mut Progress) -> Result<Report>,
) -> Result<parlor_report> {
    let universe = &required(universe, "universe")?.universe;
    // SAFETY: the caller's promise is passed on.
    unsafe { with_progress(progress, context, |progress| analysis(universe, progress)) }.map(Into::into)
}

/// Runs a copy of the universe until it is clear what it does, for at most `limit` generations; 0 allows a
/// fixed amount of work, some seconds' worth. Giving up is no error: see parlor_report_is_answer. `progress`
/// may be NULL. Free the report with parlor_report_free.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_identify(
    universe: Option<&parlor_universe>,
    limit: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    unsafe { parlor_universe_analyse(universe, 0, limit, 0, progress, context, out, error) }
}

/// As parlor_universe_identify, with the same facts, and also counts the objects if the pattern settles.
/// Free the report with parlor_report_free.
/// Errors: those of parlor_universe_identify; UNSUPPORTED on an endless tube, and unless the rule has two
/// states, looks at the nearest neighbours alike in all directions, and has no B0. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_census(
    universe: Option<&parlor_universe>,
    limit: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    unsafe {
        parlor_universe_analyse(universe, PARLOR_ANALYSE_CENSUS, limit, 0, progress, context, out, error)
    }
}

/// Counts the objects, as parlor_universe_census does.
pub const PARLOR_ANALYSE_CENSUS: u32 = 1;
/// For what repeats as a whole, adds the facts "heat", "volatility", "mod", "least rule" and "greatest rule".
pub const PARLOR_ANALYSE_DYNAMICS: u32 = 2;
/// Takes the census, and lists each object for parlor_report_occurrence, at the generation "objects at".
pub const PARLOR_ANALYSE_OCCURRENCES: u32 = 4;

/// As parlor_universe_identify, with `extras`: PARLOR_ANALYSE_ values joined by `|`. Unless
/// `max_population` is 0, a pattern that is seen to grow past it is undecided. Free the report with
/// parlor_report_free. Errors: those of parlor_universe_census. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_analyse(
    universe: Option<&parlor_universe>,
    extras: u32,
    limit: u64,
    max_population: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    const COUNTING: u32 = PARLOR_ANALYSE_CENSUS | PARLOR_ANALYSE_OCCURRENCES;
    let (dynamics, occurrences) =
        (extras & PARLOR_ANALYSE_DYNAMICS != 0, extras & PARLOR_ANALYSE_OCCURRENCES != 0);
    let request = Request { limit, max_population, dynamics, occurrences };
    let analysis = |universe: &Universe, progress: &mut Progress| match extras & !PARLOR_ANALYSE_DYNAMICS {
        0 => analysis::identify(universe, request, progress),
        others if others & !COUNTING == 0 => analysis::census(universe, request, progress),
        _ => Err(Error::argument("`extras` has a bit that is no PARLOR_ANALYSE_ value")),
    };
    // SAFETY: the caller vouches for the callback.
    construct(out, error, || unsafe { analyse(universe, progress, context, analysis) })
}

/// Reports where the universe stands, with the facts "generation", "population", "bounds", "rule" and
/// "board" as parlor_universe_describe gives them. Free the report with parlor_report_free.
/// Errors: ARGUMENT, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_info(
    universe: Option<&parlor_universe>,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || analysis::info(&required(universe, "universe")?.universe).map(Into::into))
}

/// Sums the census of the `count` soups that parlor_universe_randomize would make from `first_seed` upward.
/// The universe gives only its rule, board, threads and budget. `limit` is for each soup. Free the report
/// with parlor_report_free. A parlor_tally does the same, and keeps its work if it is stopped.
/// Errors: those of parlor_universe_census. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_census_soups(
    universe: Option<&parlor_universe>,
    first_seed: u64,
    count: u64,
    density: f64,
    limit: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let soups = Soups { first_seed, count, density };
    let census = |universe: &Universe, progress: &mut Progress| {
        analysis::census_soups(universe, soups, Request { limit, ..Request::default() }, progress)
    };
    // SAFETY: the caller vouches for the callback.
    construct(out, error, || unsafe { analyse(universe, progress, context, census) })
}

/// Advances by `generations`, which is as for parlor_universe_step_text, and writes CSV on the way: the line
/// "generation,population", a row for where it starts, and a row for each generation. `progress` may be
/// NULL; both callbacks get `context`. A call that stops has written each row that it computed.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_write_populations(
    universe: Option<&mut parlor_universe>,
    generations: *const c_char,
    write: parlor_write_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callbacks.
    guard(error, || unsafe {
        let universe = &mut required(universe, "universe")?.universe;
        let (generations, output) =
            (count::parse(string(generations, "generations")?)?, writer(write, context)?);
        with_progress(progress, context, |progress| {
            analysis::write_populations(universe, &generations, output, progress)
        })
    })
}

/// False for an undecided pattern, for the census of one that does not settle, and for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_is_answer(report: Option<&parlor_report>) -> bool {
    report.is_some_and(|report| report.answered)
}

/// What `game_of_life` prints: a line for each object of a census, or else "key: value" for each fact. ""
/// for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_text(report: Option<&parlor_report>) -> *const c_char {
    report.map_or(c"", |report| &report.text).as_ptr()
}

/// The facts and objects as one line of JSON. "" for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_json(report: Option<&parlor_report>) -> *const c_char {
    report.map_or(c"", |report| &report.json).as_ptr()
}

/// One fact, as text: `key` is "kind", "name", "apgcode", "period", "displacement", "speed", "settles at",
/// "population", "examined to", "evidence", or one that the report's maker names.
/// NULL where it does not apply. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_report_fact(
    report: Option<&parlor_report>,
    key: *const c_char,
) -> *const c_char {
    // SAFETY: not NULL, and the caller vouches for the terminator.
    let key = (!key.is_null()).then(|| unsafe { CStr::from_ptr(key) }.to_bytes());
    let fact = report.and_then(|report| report.facts.iter().find(|fact| Some(fact.0.as_bytes()) == key));
    fact.map_or(ptr::null(), |fact| fact.1.as_ptr())
}

/// The facts "period" and "displacement" as numbers, each 0 where it does not apply. Any of the three may be
/// NULL. Errors: ARGUMENT; OVERFLOW, where parlor_report_fact still serves. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_motion(
    report: Option<&parlor_report>,
    period: Out<u64>,
    dx: Out<i64>,
    dy: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let parlor_report { period: length, displacement: [x, y], .. } = required(report, "report")?;
        let (Some(length), Some(x), Some(y)) = (length.to_u64(), x.to_i64(), y.to_i64()) else {
            return Err(Error::new(Kind::Overflow, "64 bits cannot hold the period; use parlor_report_fact"));
        };
        period.set(length);
        dx.set(x);
        dy.set(y);
        Ok(())
    })
}

/// The number of different objects in a census; 0 for any other report, and for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_object_count(report: Option<&parlor_report>) -> usize {
    report.map_or(0, |report| report.objects.len())
}

/// A line of a census, commonest first from 0: the object's apgcode, its name or "", how many there are, and
/// the first seed that gave it, or 0 if no soups were run. Any of the four may be NULL.
/// Errors: ARGUMENT. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_object(
    report: Option<&parlor_report>,
    index: usize,
    apgcode: Out<*const c_char>,
    name: Out<*const c_char>,
    count: Out<u64>,
    seed: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let objects = &required(report, "report")?.objects;
        let beyond =
            || Error::argument(format!("there is no object {index}; the report has {}", objects.len()));
        let object = objects.get(index).ok_or_else(beyond)?;
        apgcode.set(object.apgcode.as_ptr());
        name.set(object.name.as_ptr());
        count.set(object.count);
        seed.set(object.seed);
        Ok(())
    })
}

/// The number of objects that PARLOR_ANALYSE_OCCURRENCES listed; otherwise 0. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_occurrence_count(report: Option<&parlor_report>) -> usize {
    report.map_or(0, |report| report.occurrences.len())
}

fn occurrence(report: Option<&parlor_report>, index: usize) -> Result<&Occurrence> {
    let all = &required(report, "report")?.occurrences;
    all.get(index).ok_or_else(|| {
        Error::argument(format!("there is no occurrence {index}; the report has {}", all.len()))
    })
}

/// One object of a census, from 0: its index for parlor_report_object, its period, and how far it moves in
/// that time. They are in the order of those indices, and then in reading order. Any of the four may be NULL.
/// Errors: ARGUMENT. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_occurrence(
    report: Option<&parlor_report>,
    index: usize,
    object: Out<usize>,
    period: Out<u64>,
    dx: Out<i64>,
    dy: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let Occurrence { entry, motion, .. } = occurrence(report, index)?;
        object.set(*entry);
        period.set(motion.period);
        dx.set(motion.dx);
        dy.set(motion.dy);
        Ok(())
    })
}

/// Writes that object's cells to the caller's `buffer` in reading order, as x, y, x, y... where they are at
/// the generation "objects at". `capacity` and `*needed` count numbers.
/// Errors: ARGUMENT, BUFFER. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_report_occurrence_cells(
    report: Option<&parlor_report>,
    index: usize,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe {
        fill(occurrence(report, index)?.cells.as_flattened(), buffer, capacity, needed)
    })
}

/// Frees `report`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_free(report: Option<Box<parlor_report>>) {
    drop(report);
}
