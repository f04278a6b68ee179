//! Finding one pattern in another, and replacing it.

use std::ffi::c_void;

use parlor_base::{Error, Kind, Result};
use parlor_engine::{Match, Sought};

use super::argument::required;
use super::callback::{parlor_progress_fn, with_progress};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::operations::parlor_symmetry;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;

/// Hears of one place where a pattern was found: the smallest rectangle around it, and how many generations and
/// then which symmetry make what lies there of the pattern. Returns false to cancel. It runs on the calling thread.
pub type parlor_match_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        area: *const parlor_area,
        phase: u64,
        symmetry: parlor_symmetry,
    ) -> bool,
>;

fn sought<'a>(
    pattern: Option<&'a parlor_universe>,
    dead: Option<&'a parlor_universe>,
    any_orientation: bool,
    any_phase: bool,
) -> Result<Sought<'a>> {
    let pattern = &required(pattern, "pattern")?.universe;
    Ok(Sought { pattern, dead: dead.map(|dead| &dead.universe), any_orientation, any_phase })
}

/// Calls `found`, row by row, for each place where the live cells of `pattern` lie and every other cell that
/// touches them is dead. `pattern` is at most 1024 cells a side. It has other phases if it repeats, moved or
/// not, under the universe's rule. `progress` may be NULL; both callbacks get `context`.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_find(
    universe: Option<&parlor_universe>,
    pattern: Option<&parlor_universe>,
    any_orientation: bool,
    any_phase: bool,
    found: parlor_match_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callbacks.
    unsafe {
        parlor_universe_find_masked(
            universe,
            pattern,
            None,
            any_orientation,
            any_phase,
            found,
            progress,
            context,
            error,
        )
    }
}

/// As parlor_universe_find. Unless `dead` is NULL, its cells are the ones that must be dead, in place of those that
/// touch `pattern`. They are turned and moved with `pattern`, whose own cells are left out of them.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_find_masked(
    universe: Option<&parlor_universe>,
    pattern: Option<&parlor_universe>,
    dead: Option<&parlor_universe>,
    any_orientation: bool,
    any_phase: bool,
    found: parlor_match_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callbacks, and each area outlives its call.
    guard(error, || unsafe {
        let universe = &required(universe, "universe")?.universe;
        let sought = sought(pattern, dead, any_orientation, any_phase)?;
        let found = required(found, "found")?;
        let matches = with_progress(progress, context, |progress| universe.find(sought, progress))?;
        for Match { area, phase, symmetry } in matches {
            if !found(context, &area.into(), phase, symmetry as parlor_symmetry) {
                return Err(Error::new(Kind::Cancelled, "cancelled"));
            }
        }
        Ok(())
    })
}

/// Makes a copy that has `replacement` in place of `pattern`, wherever parlor_universe_find_masked finds that. Each
/// replacement is advanced, turned and moved as `pattern` was. Free it with parlor_universe_free.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_replace(
    universe: Option<&parlor_universe>,
    pattern: Option<&parlor_universe>,
    dead: Option<&parlor_universe>,
    any_orientation: bool,
    any_phase: bool,
    replacement: Option<&parlor_universe>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        let sought = sought(pattern, dead, any_orientation, any_phase)?;
        let replacement = &required(replacement, "replacement")?.universe;
        let mut copy = original.universe.try_clone()?;
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| copy.replace(sought, replacement, progress)) }?;
        Ok(original.with(copy))
    })
}
