//! What circuits and syntheses are built with: a pattern's past, its pieces, and the space that it needs.

use std::ffi::c_void;

use parlor_base::{Error, Kind};
use parlor_engine::Universe;

use super::argument::required;
use super::callback::{parlor_progress_fn, with_progress};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;

/// Hears of one piece of a pattern, which is lent for the call. Returns false to cancel. It runs on the calling
/// thread.
pub type parlor_piece_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, piece: *const parlor_universe) -> bool>;

impl parlor_universe {
    /// A handle for what was made from this one.
    pub(super) fn with(&self, universe: Universe) -> Self {
        Self { universe, notes: Notes::default(), ..*self }
    }
}

/// Goes back that many generations, to cells that lead to these. The pattern must repeat, moved or not, or be
/// made of parts that do and that had not met by then. Its generation stops at 0. A failure changes nothing.
/// Errors: ARGUMENT, UNSUPPORTED, OVERFLOW, MEMORY, CANCELLED. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_rewind(
    universe: Option<&mut parlor_universe>,
    generations: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &mut required(universe, "universe")?.universe;
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| universe.rewind(generations, progress)) }
    })
}

/// Makes a copy with every cell that is alive now or in any of the next `generations`. Free it with
/// parlor_universe_free.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_envelope(
    universe: Option<&parlor_universe>,
    generations: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        // SAFETY: the caller vouches for the callback.
        unsafe {
            with_progress(progress, context, |progress| original.universe.envelope(generations, progress))
        }
        .map(|envelope| original.with(envelope))
    })
}

/// Makes a copy with a live cell at the sum of the places of any two live cells, one from each. So a 3x3 square about
/// (0, 0) adds a halo. Cells beyond a dead edge are left out. Free it with parlor_universe_free.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_convolve(
    universe: Option<&parlor_universe>,
    other: Option<&parlor_universe>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        let other = required(other, "other")?.universe.live_cells()?;
        let mut copy = original.universe.try_clone()?;
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| copy.convolve(other, progress)) }?;
        Ok(original.with(copy))
    })
}

/// Calls `found` with each piece of this generation, in its place. Live cells are of one piece if steps of up to
/// `distance` cells across and down link them: 1 for those that touch, and 2 for those that share a neighbour.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_components(
    universe: Option<&parlor_universe>,
    distance: u8,
    found: parlor_piece_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let original = required(universe, "universe")?;
        let found = required(found, "found")?;
        for piece in original.universe.components(distance)? {
            // SAFETY: the caller vouches for the callback, and the piece outlives its call.
            if !unsafe { found(context, &original.with(piece?)) } {
                return Err(Error::new(Kind::Cancelled, "cancelled"));
            }
        }
        Ok(())
    })
}
