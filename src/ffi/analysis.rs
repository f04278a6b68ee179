//! The calls that ask what a pattern is, and what it leaves.

use std::ffi::{c_char, c_void};

use parlor_analysis as analysis;
use parlor_analysis::{Report, Request, Soups, Tally};
use parlor_base::{Error, Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::count;

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, parlor_write_fn, with_progress, writer};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::Out;
use super::report::parlor_report;
use super::status::parlor_status;
use super::universe::parlor_universe;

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
/// Errors: those of parlor_universe_identify; UNSUPPORTED on an endless tube, and under a rule with B0 or on
/// a triangular grid. Threads: shared.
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
/// For what repeats as a whole, adds the facts from PARLOR_KEY_HEAT to PARLOR_KEY_GREATEST_ISOTROPIC_RULE.
pub const PARLOR_ANALYSE_DYNAMICS: u32 = 2;
/// Takes the census, and lists each object for parlor_report_occurrence, at PARLOR_KEY_OBJECTS_AT.
pub const PARLOR_ANALYSE_OCCURRENCES: u32 = 4;
/// Takes the census as a search of soups does, with the same effort. On the plane, what never
/// settles then has its lasting objects counted, and a code for each part that grows.
pub const PARLOR_ANALYSE_SOUP: u32 = 8;

/// As parlor_universe_identify, with `extras`: PARLOR_ANALYSE_ values joined by `|`. Unless
/// `max_population` is 0, a pattern that is seen to grow past it is undecided. Free the report with
/// parlor_report_free.
/// Errors: those of parlor_universe_census; LIMIT for the dynamics of over 2^26 cells in all phases.
/// Threads: shared. Since 1.1.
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
    const COUNTING: u32 = PARLOR_ANALYSE_CENSUS | PARLOR_ANALYSE_OCCURRENCES | PARLOR_ANALYSE_SOUP;
    let [dynamics, occurrences, is_soup] =
        [PARLOR_ANALYSE_DYNAMICS, PARLOR_ANALYSE_OCCURRENCES, PARLOR_ANALYSE_SOUP]
            .map(|extra| extras & extra != 0);
    let request = Request { limit, max_population, dynamics, occurrences, is_soup };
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
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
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
    let census = |universe: &Universe, progress: &mut Progress| {
        let request = Request { limit, ..Request::default() };
        let tally = Tally::new(universe, Soups::Seeds { density }, request, first_seed, count)?;
        tally.run(progress)?;
        tally.report()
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
