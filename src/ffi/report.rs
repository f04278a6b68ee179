//! The `parlor_report` handle: what a pattern is, and what it leaves.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use parlor_analysis::{Occurrence, Report};
use parlor_base::{Error, Kind, Result};

use super::argument::required;
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, fill};
use super::status::parlor_status;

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
    soups: Vec<CString>,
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
            soups: entry.soups.iter().map(|soup| terminated(soup.to_string())).collect(),
        });
        let Report { answered, period, displacement, occurrences, .. } = report;
        Self { answered, text, json, facts, period, displacement, objects: objects.collect(), occurrences }
    }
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
/// the first seed that gave it, or 0 if no seeds were run. Any of the four may be NULL.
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

/// One of up to ten soups that gave that object, from 0, as its id or its seed; NULL past the last.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_object_soup(
    report: Option<&parlor_report>,
    index: usize,
    soup: usize,
) -> *const c_char {
    report
        .and_then(|report| report.objects.get(index)?.soups.get(soup))
        .map_or(ptr::null(), |soup| soup.as_ptr())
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
