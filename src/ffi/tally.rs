//! The `parlor_tally` handle: a search of soups, and its census so far.

use std::ffi::{c_char, c_void};

use parlor_analysis::{Request, Soups, Tally};
use parlor_base::{Error, Result};
use parlor_engine::Universe;
use parlor_pattern::Board;

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, parlor_read_fn, parlor_write_fn, reader, with_progress, writer};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::names::soup_named;
use super::options::parlor_options;
use super::out::{Out, fill_string};
use super::report::parlor_report;
use super::status::parlor_status;
use super::universe::blank;

/// A search of soups: a plan of which to count, and the census of those that it has. It can be stopped, saved,
/// shared out and merged, and never holds a part of a soup or counts one twice.
pub struct parlor_tally {
    tally: Tally,
}

impl parlor_tally {
    fn plan(
        options: Option<&parlor_options>,
        soups: Soups,
        request: Request,
        (first, count): (u64, u64),
    ) -> Result<Self> {
        let parlor_options { mut reading, settings, .. } = options.cloned().unwrap_or_default();
        reading.board = reading.chosen_board().or(Some(Board::Plane));
        let universe = Universe::new(blank(&reading).pattern, settings)?;
        Ok(Self { tally: Tally::new(&universe, soups, request, first, count)? })
    }
}

/// Plans the `count` soups that parlor_universe_randomize would make from `first_seed` upward, on the plane
/// unless `options` name a board. `limit` and `max_population` are for each soup, as for
/// parlor_universe_analyse. Free it with parlor_tally_free.
/// Errors: ARGUMENT, MEMORY; UNSUPPORTED, as for parlor_universe_census. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_from_seeds(
    options: Option<&parlor_options>,
    first_seed: u64,
    density: f64,
    count: u64,
    limit: u64,
    max_population: u64,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let request = Request { limit, max_population, ..Request::default() };
    construct(out, error, || {
        parlor_tally::plan(options, Soups::Seeds { density }, request, (first_seed, count))
    })
}

/// As parlor_tally_from_seeds, for the soups of parlor_universe_from_soup whose ids are `root` and then 0, 1
/// and so on. A root has letters, digits and `_-.:+@`. Free it with parlor_tally_free.
/// Errors: those of parlor_tally_from_seeds, with UNSUPPORTED off the plane. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_from_root(
    options: Option<&parlor_options>,
    root: *const c_char,
    symmetry: *const c_char,
    count: u64,
    limit: u64,
    max_population: u64,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller passes strings or NULL.
        let (root, symmetry) = unsafe { soup_named(string(root, "root")?, symmetry) }?;
        let request = Request { limit, max_population, ..Request::default() };
        parlor_tally::plan(options, Soups::Catagolue { root: root.into(), symmetry }, request, (0, count))
    })
}

/// As parlor_tally_from_seeds, for the patterns that `read` gives, on the plane. Each is RLE up to its `!`, or
/// an apgcode on a line, and all have one rule unless `options` name it. The stream is read to its end by this
/// call. A soup is known by a digest of the stream, a colon, and its number from 1. Free it with
/// parlor_tally_free.
/// Errors: those of parlor_tally_from_seeds; INPUT, LIMIT, IO. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_from_patterns(
    options: Option<&parlor_options>,
    read: parlor_read_fn,
    context: *mut c_void,
    limit: u64,
    max_population: u64,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        let request = Request { limit, max_population, ..Request::default() };
        // SAFETY: the caller vouches for the callback.
        let source = unsafe { reader(read, context) }?;
        Ok(parlor_tally { tally: Tally::of_stream(source, &reading, settings, request)? })
    })
}

/// Reads what parlor_tally_write wrote, with its plan. `options` give only threads, memory and rule files. Free
/// it with parlor_tally_free.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_read(
    options: Option<&parlor_options>,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        // SAFETY: the caller vouches for the callback.
        Ok(parlor_tally { tally: Tally::read(unsafe { reader(read, context) }?, &reading, settings)? })
    })
}

/// Streams the tally to `write`, as JSON with a version and a checksum.
/// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_write(
    tally: Option<&parlor_tally>,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    guard(error, || required(tally, "tally")?.tally.write(unsafe { writer(write, context) }?))
}

/// Counts the soups that are left in its plan. If it fails or is cancelled, it has added the first few of
/// them. Meanwhile, `progress` and other threads may make the calls that take the tally as const.
/// Errors: ARGUMENT, MEMORY, CANCELLED. Threads: exclusive, also of running its parts. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_run(
    tally: *mut parlor_tally,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a handle or NULL, which is only borrowed as shared, and vouches for the callback.
    guard(error, || unsafe {
        let tally = &required(tally.as_ref(), "tally")?.tally;
        with_progress(progress, context, |progress| tally.run(progress))
    })
}

/// Adds the soups of `other`, and keeps its own plan. It refuses an overlap, or other facts of
/// parlor_tally_info, and then nothing has changed.
/// Errors: ARGUMENT, INPUT, MEMORY. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_merge(
    tally: *mut parlor_tally,
    other: *const parlor_tally,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        if !other.is_null() && other == tally {
            return Err(Error::argument("a tally cannot be merged with itself"));
        }
        // SAFETY: the caller passes handles or NULL, and they are not the same.
        let (tally, other) = unsafe { (tally.as_mut(), other.as_ref()) };
        required(tally, "tally")?.tally.merge(&required(other, "other")?.tally)
    })
}

/// Gives the first unbroken stretch of its plan that is yet to be counted, from the soup with the number or
/// seed `from` on. `*count` is 0 if there is none.
/// Errors: ARGUMENT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_next_soups(
    tally: Option<&parlor_tally>,
    from: u64,
    first: Out<u64>,
    count: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let gap = required(tally, "tally")?.tally.next_gap(from).unwrap_or_default();
        first.set(gap.0);
        count.set(gap.1);
        Ok(())
    })
}

/// Makes an empty tally of the same search, whose plan is the `count` soups from number `first`. It uses the
/// same threads, and recognises the same objects at once. Free it with parlor_tally_free, before or after
/// `tally`.
/// Errors: ARGUMENT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_part(
    tally: Option<&parlor_tally>,
    first: u64,
    count: u64,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || Ok(parlor_tally { tally: required(tally, "tally")?.tally.part(first, count)? }))
}

/// The number of soups that it holds; 0 for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_soup_count(tally: Option<&parlor_tally>) -> u64 {
    tally.map_or(0, |tally| tally.tally.soups())
}

/// The number of soups in its plan that it does not hold; 0 for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_soups_left(tally: Option<&parlor_tally>) -> u64 {
    tally.map_or(0, |tally| tally.tally.soups_left())
}

/// Writes a line about a rare object or a long-lived soup to the caller's `buffer`, or "" past the last. They
/// count from 0 as they came, by running or merging, and are not saved.
/// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_news(
    tally: Option<&parlor_tally>,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let find = required(tally, "tally")?.tally.find(index).unwrap_or_default();
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(&find, buffer, capacity, needed) }
    })
}

/// Reports what the search is, with the facts "rule", "board", "density" or "symmetry", "limit" and
/// "max population". Free it with parlor_report_free. Errors: ARGUMENT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_info(
    tally: Option<&parlor_tally>,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || Ok(required(tally, "tally")?.tally.info().into()))
}

/// The census of the soups so far. For seeds it is what parlor_universe_census_soups gives. Free it with
/// parlor_report_free. Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_census(
    tally: Option<&parlor_tally>,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || required(tally, "tally")?.tally.report().map(Into::into))
}

/// Frees `tally`. NULL does nothing. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_free(tally: Option<Box<parlor_tally>>) {
    drop(tally);
}
