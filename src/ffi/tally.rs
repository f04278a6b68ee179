//! The `parlor_tally` handle: the census of a search of soups.

use std::ffi::c_void;

use super::argument::required;
use super::callback::{parlor_progress_fn, with_progress};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::Out;
use super::report::parlor_report;
use super::status::parlor_status;
use super::universe::parlor_universe;
use crate::life::analysis::{Request, Tally};

/// The census of the first so many soups of a search. It can be stopped and continued, and never holds a
/// part of a soup or passes over one.
pub struct parlor_tally {
    tally: Tally,
}

/// Starts an empty tally of the soups that parlor_universe_census_soups would count. `limit` and
/// `max_population` are for each soup, as for parlor_universe_analyse. It uses the universe's threads, which
/// end once both are freed, in either order. Free it with parlor_tally_free.
/// Errors: ARGUMENT; UNSUPPORTED, as for parlor_universe_census. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_new(
    universe: Option<&parlor_universe>,
    first_seed: u64,
    density: f64,
    limit: u64,
    max_population: u64,
    out: Out<*mut parlor_tally>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let (universe, request) =
            (required(universe, "universe")?, Request { limit, max_population, ..Request::default() });
        Ok(parlor_tally { tally: Tally::new(&universe.universe, first_seed, density, request)? })
    })
}

/// Adds the next `count` soups. If it fails or is cancelled, it has added the first few of them.
/// Errors: ARGUMENT, MEMORY, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_tally_run(
    tally: Option<&mut parlor_tally>,
    count: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let tally = &mut required(tally, "tally")?.tally;
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| tally.extend(count, progress)) }
    })
}

/// The number of soups that it holds; 0 for NULL. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_soups(tally: Option<&parlor_tally>) -> u64 {
    tally.map_or(0, |tally| tally.tally.soups())
}

/// What parlor_universe_census_soups would give for the soups so far. Free it with parlor_report_free.
/// Errors: ARGUMENT, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_report(
    tally: Option<&parlor_tally>,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || required(tally, "tally")?.tally.report().map(Into::into))
}

/// Frees `tally`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_tally_free(tally: Option<Box<parlor_tally>>) {
    drop(tally);
}
