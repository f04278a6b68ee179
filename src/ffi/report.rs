//! The `parlor_report` handle: what a pattern is, and what it leaves.

use std::ffi::{CStr, CString, c_char};
use std::ptr;
use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_analysis::{Emission, Key, Occurrence, Report, Value};
use parlor_base::{Error, Kind, Result};

use super::argument::required;
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, fill};
use super::report_keys::{PARLOR_KIND_NONE, parlor_key, parlor_kind};
use super::status::parlor_status;

/// What an analysis found. It never changes, and each string that it gives out lives as long as it does.
pub struct parlor_report {
    report: Report,
    facts: Vec<(Key, Value, Text)>,
    text: Text,
    facts_as_text: Text,
    json: Text,
    /// The strings of each line of a census, and of each emission.
    objects: Vec<Strings>,
    emissions: Vec<Strings>,
}

/// A string that is made when it is first asked for.
#[derive(Default)]
struct Text(OnceLock<CString>);

impl Text {
    fn get(&self, make: impl FnOnce() -> String) -> *const c_char {
        self.0.get_or_init(|| terminated(make())).as_ptr()
    }
}

fn terminated(text: impl Into<Vec<u8>>) -> CString {
    CString::new(text).unwrap_or_default()
}

struct Strings {
    apgcode: CString,
    name: CString,
    soups: Vec<CString>,
}

impl Strings {
    fn new(apgcode: &str, name: Option<&str>, soups: &[Arc<str>]) -> Self {
        let soups = soups.iter().map(|soup| terminated(&**soup)).collect();
        Self { apgcode: terminated(apgcode), name: terminated(name.unwrap_or_default()), soups }
    }
}

impl From<Report> for parlor_report {
    fn from(report: Report) -> Self {
        let entries = report.entries().unwrap_or_default().iter();
        Self {
            facts: report.facts().into_iter().map(|(key, value)| (key, value, Text::default())).collect(),
            text: Text::default(),
            facts_as_text: Text::default(),
            json: Text::default(),
            objects: entries.map(|entry| Strings::new(&entry.apgcode, entry.name, &entry.soups)).collect(),
            emissions: emissions(&report)
                .iter()
                .map(|each| Strings::new(&each.apgcode, each.name, &[]))
                .collect(),
            report,
        }
    }
}

fn emissions(report: &Report) -> &[Emission] {
    report.identity().map_or(&[], |identity| &identity.emits)
}

fn item<'a, T>(all: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    all.get(index)
        .ok_or_else(|| Error::argument(format!("there is no {what} {index}; the report has {}", all.len())))
}

impl parlor_report {
    fn value(&self, key: parlor_key) -> Option<&Value> {
        self.facts.iter().find(|fact| fact.0 as parlor_key == key).map(|fact| &fact.1)
    }

    fn text_of(&self, is_wanted: impl Fn(Key) -> bool) -> *const c_char {
        let fact = self.facts.iter().find(|fact| is_wanted(fact.0));
        fact.map_or(ptr::null(), |(_, value, text)| text.get(|| value.to_string()))
    }
}

/// False for an undecided pattern, for the census of one that does not settle, and for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_is_answer(report: Option<&parlor_report>) -> bool {
    report.is_some_and(|report| report.report.is_answer())
}

/// What the pattern does. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_kind(report: Option<&parlor_report>) -> parlor_kind {
    let identity = report.and_then(|report| report.report.identity());
    identity.map_or(PARLOR_KIND_NONE, |identity| identity.behaviour as parlor_kind)
}

/// What `game_of_life` prints: a line for each object of a census, or else "key: value" for each fact. ""
/// for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_text(report: Option<&parlor_report>) -> *const c_char {
    report.map_or(c"".as_ptr(), |report| report.text.get(|| report.report.text()))
}

/// A line of "key: value" for each fact, even of a census. "" for NULL. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_facts(report: Option<&parlor_report>) -> *const c_char {
    report.map_or(c"".as_ptr(), |report| report.facts_as_text.get(|| report.report.facts_as_text()))
}

/// The facts and objects as one line of JSON. "" for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_json(report: Option<&parlor_report>) -> *const c_char {
    report.map_or(c"".as_ptr(), |report| report.json.get(|| report.report.json()))
}

/// One fact, as text. NULL where it does not apply. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_value(report: Option<&parlor_report>, key: parlor_key) -> *const c_char {
    report.map_or(ptr::null(), |report| report.text_of(|own| own as parlor_key == key))
}

/// A fact that is a whole number, with `index` 0; or one of the x and y of a displacement, or of the x, y,
/// width and height of bounds.
/// Errors: ARGUMENT, also where there is no such number; OVERFLOW, where parlor_report_value still serves.
/// Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_integer(
    report: Option<&parlor_report>,
    key: parlor_key,
    index: usize,
    number: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let found = match required(report, "report")?.value(key) {
            Some(Value::Integer(number)) if index == 0 => Some(number),
            Some(Value::Integers(numbers)) => numbers.get(index).map(|number| &number.1),
            _ => None,
        };
        let found = found
            .ok_or_else(|| Error::argument(format!("the report has no number {index} under key {key}")))?;
        number.required("number")?.set(found.to_i64().ok_or_else(too_large)?);
        Ok(())
    })
}

fn too_large() -> Error {
    Error::new(Kind::Overflow, "64 bits cannot hold the number; use parlor_report_value")
}

/// The heat, volatility or density. NaN where it does not apply. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_real(report: Option<&parlor_report>, key: parlor_key) -> f64 {
    match report.and_then(|report| report.value(key)) {
        Some(Value::Real(number, _)) => *number,
        _ => f64::NAN,
    }
}

/// As parlor_report_value, by a key as it is printed, such as "settles at". Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_report_fact(
    report: Option<&parlor_report>,
    key: *const c_char,
) -> *const c_char {
    // SAFETY: not NULL, and the caller vouches for the terminator.
    let key = (!key.is_null()).then(|| unsafe { CStr::from_ptr(key) }.to_bytes());
    report.map_or(ptr::null(), |report| report.text_of(|own| Some(own.name().as_bytes()) == key))
}

/// The facts "period" and "displacement" as numbers, each 0 where it does not apply. Any of the three may be
/// NULL. Errors: ARGUMENT; OVERFLOW, where parlor_report_value still serves. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_motion(
    report: Option<&parlor_report>,
    period: Out<u64>,
    dx: Out<i64>,
    dy: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let identity = required(report, "report")?.report.identity();
        let length =
            identity.and_then(|identity| identity.period.as_ref()).map_or(Some(0), ToPrimitive::to_u64);
        let shift = identity.and_then(|identity| identity.displacement.as_ref());
        let [x, y] = shift.map_or([Some(0); 2], |shift| shift.each_ref().map(BigInt::to_i64));
        let (Some(length), Some(x), Some(y)) = (length, x, y) else { return Err(too_large()) };
        period.set(length);
        dx.set(x);
        dy.set(y);
        Ok(())
    })
}

/// The number of different things that a gun or a puffer fires or lays; otherwise 0. Threads: shared.
/// Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_emission_count(report: Option<&parlor_report>) -> usize {
    report.map_or(0, |report| report.emissions.len())
}

/// One of them, from 0: its apgcode, its name or "", how many come in each period of the source, and its own
/// period and displacement. Any of the six may be NULL.
/// Errors: ARGUMENT. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_emission(
    report: Option<&parlor_report>,
    index: usize,
    apgcode: Out<*const c_char>,
    name: Out<*const c_char>,
    count: Out<u64>,
    period: Out<u64>,
    dx: Out<i64>,
    dy: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let report = required(report, "report")?;
        let emission = item(emissions(&report.report), index, "emission")?;
        apgcode.set(report.emissions[index].apgcode.as_ptr());
        name.set(report.emissions[index].name.as_ptr());
        count.set(emission.count);
        period.set(emission.motion.period);
        dx.set(emission.motion.dx);
        dy.set(emission.motion.dy);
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
        let report = required(report, "report")?;
        let entry = item(report.report.entries().unwrap_or_default(), index, "object")?;
        apgcode.set(report.objects[index].apgcode.as_ptr());
        name.set(report.objects[index].name.as_ptr());
        count.set(entry.count);
        seed.set(entry.seed.unwrap_or_default());
        Ok(())
    })
}

/// One of up to ten soups that gave that object, from 0, as its id or its seed; NULL past the last.
/// Threads: shared. Since 1.1.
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

/// The number of objects that PARLOR_ANALYSE_OCCURRENCES listed; otherwise 0. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_report_occurrence_count(report: Option<&parlor_report>) -> usize {
    report.map_or(0, |report| report.report.occurrences().len())
}

fn occurrence(report: Option<&parlor_report>, index: usize) -> Result<&Occurrence> {
    item(required(report, "report")?.report.occurrences(), index, "occurrence")
}

/// One object of a census, from 0: its index for parlor_report_object, its period, and how far it moves in
/// that time. They are in the order of those indices, and then in reading order. Any of the four may be NULL.
/// Errors: ARGUMENT. Threads: shared. Since 1.1.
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
/// PARLOR_KEY_OBJECTS_AT. `capacity` and `*needed` count numbers.
/// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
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
