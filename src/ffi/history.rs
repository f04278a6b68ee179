//! The `parlor_history` handle.

use std::ffi::{c_char, c_void};
use std::{mem, ptr};

use parlor_base::{Error, Result};
use parlor_engine::Universe;
use parlor_pattern::{count, too_far};
use parlor_play::{Change, History};

use super::argument::{array, required, string};
use super::callback::{parlor_progress_fn, with_progress};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::operations::{PARLOR_PASTE_OR, to_paste};
use super::out::{Out, array_mut, fill_string};
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::{parlor_area, parlor_fact, parlor_universe_set_description};

/// A run that can go back as well as forward, and be edited with undo. It keeps checkpoints within its
/// memory budget, and computes the generations between them again. A generation always shows the same
/// cells, so going forward past an edit makes it again. An edit drops those made at later generations.
pub struct parlor_history {
    pub(super) history: History,
    pub(super) present: parlor_universe,
}

/// Runs `body` on the history and its present, under the guard.
fn with_history(
    history: Option<&mut parlor_history>,
    error: Out<*mut parlor_error>,
    body: impl FnOnce(&mut History, &mut Universe) -> Result<()>,
) -> parlor_status {
    guard(error, || {
        let parlor_history { history, present } = required(history, "history")?;
        body(history, &mut present.universe)
    })
}

/// Starts a run from a copy of `universe`, with the same budget. Free it with parlor_history_free.
/// Errors: ARGUMENT, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_new(
    universe: Option<&parlor_universe>,
    out: Out<*mut parlor_history>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        let (history, universe) = History::begin(&original.universe)?;
        Ok(parlor_history {
            history,
            present: parlor_universe { universe, notes: original.notes.clone(), ..*original },
        })
    })
}

/// Frees `history` and its present. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_free(history: Option<Box<parlor_history>>) {
    drop(history);
}

/// The universe at the generation that the history is at; NULL for NULL. The history owns it, and the
/// pointer holds until parlor_history_free. Using it counts as using the history. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_present(history: Option<&parlor_history>) -> *const parlor_universe {
    history.map_or(ptr::null(), |history| &history.present)
}

/// Goes forward by `generations`, or back if it is negative, as far as the start. A failure on the way
/// forward stops at a whole generation; one on the way back leaves the present where it was.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_step(
    history: Option<&mut parlor_history>,
    generations: i64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| history.step(present, generations, progress)) }
    })
}

/// As parlor_history_step, to a generation of any size: decimal digits, or "2^K".
/// Errors: ARGUMENT, also for one before the start; MEMORY, LIMIT, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_go_to(
    history: Option<&mut parlor_history>,
    generation: *const c_char,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callback.
    with_history(history, error, |history, present| unsafe {
        let target = count::parse(string(generation, "generation")?)?;
        with_progress(progress, context, |progress| history.go_to(present, &target, progress))
    })
}

/// Goes to the start. Edits made there stay; later ones are dropped, which can be undone.
/// Errors: ARGUMENT, MEMORY. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_reset(
    history: Option<&mut parlor_history>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, History::reset)
}

/// Starts a new run at generation 0 as parlor_universe_randomize does; a density of 0 clears the board.
/// The name, author and comments go too. It can be undone. Errors: ARGUMENT, MEMORY. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_randomize(
    history: Option<&mut parlor_history>,
    seed: u64,
    density: f64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| history.randomize(present, seed, density))
}

/// Makes cells of the present alive or dead, as one edit. `cells` holds `count` numbers: x, y, x, y...
/// Cells beyond a board's joined edges wrap round, and those beyond dead ones are lost. Errors: ARGUMENT,
/// also for a cell over 2^60 from the origin or 2^16 from a bounded board; MEMORY. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_set_cells(
    history: Option<&mut parlor_history>,
    cells: *const i64,
    count: usize,
    alive: bool,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { parlor_history_paint(history, cells, count, alive.into(), error) }
}

/// As parlor_history_set_cells, but puts the cells in `state`, where 0 is dead.
/// Errors: ARGUMENT, also for a state that the rule does not have; MEMORY. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_paint(
    history: Option<&mut parlor_history>,
    cells: *const i64,
    count: usize,
    state: u8,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        // SAFETY: the caller vouches for the count.
        match unsafe { array(cells, count, "cells") }?.as_chunks() {
            (cells, []) => history.set_cells(present, cells, state),
            _ => Err(Error::argument("`count` is odd, but each cell takes two numbers")),
        }
    })
}

/// Clears the area `cleared`, unless it is NULL, and adds the cells of `source` moved by (dx, dy), as one
/// edit. `source` may be the present. Cells beyond a board's joined edges wrap round, and those beyond dead
/// ones are lost.
/// Errors: ARGUMENT, also for a state that the rule lacks; OVERFLOW, MEMORY, LIMIT. Threads: exclusive.
/// Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_paste(
    history: *mut parlor_history,
    source: *const parlor_universe,
    dx: i64,
    dy: i64,
    cleared: Option<&parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: each is a handle or NULL. One may hold the other, so the source is let go before the history is taken.
    guard(error, || unsafe {
        let (cells, _) = to_paste(required(source.as_ref(), "source")?, dx, dy, PARLOR_PASTE_OR)?;
        let parlor_history { history, present } = required(history.as_mut(), "history")?;
        let change = Change::add(&present.universe, cleared.map(parlor_area::bounds).transpose()?, cells)?;
        history.edit(&mut present.universe, change)
    })
}

/// Puts a soup in place of the cells of `area`, as one edit. A density of 0 clears it. Edges are as for
/// parlor_history_paste. Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_randomize_area(
    history: Option<&mut parlor_history>,
    area: Option<&parlor_area>,
    seed: u64,
    density: f64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        let area = required(area, "area")?.bounds()?.to_area().ok_or_else(too_far)?;
        history.edit(present, Change::fill(present, area, seed, density)?)
    })
}

/// Starts a new run from a copy of `start`, which may be the present, with its rule, board and generation. It
/// can be undone. parlor_history_revision is then a new number if it `is_edit`, or else 0. A view must be made
/// again if this, or undoing it, changes the board.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_restart(
    history: *mut parlor_history,
    start: *const parlor_universe,
    is_edit: bool,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: each is a handle or NULL. One may hold the other, so the start is let go before the history is taken.
    guard(error, || unsafe {
        let start = required(start.as_ref(), "start")?.universe.to_pattern()?;
        let parlor_history { history, present } = required(history.as_mut(), "history")?;
        history.restart(&mut present.universe, start, is_edit)
    })
}

/// As parlor_history_restart, for the present itself or a copy of it that has been changed, as by
/// parlor_universe_set_rule. The edits that it shows stay saved or unsaved, as they were.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_go_on_from(
    history: *mut parlor_history,
    start: *const parlor_universe,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: each is a handle or NULL. One may hold the other, so the start is let go before the history is taken.
    guard(error, || unsafe {
        let start = required(start.as_ref(), "start")?.universe.to_pattern()?;
        let parlor_history { history, present } = required(history.as_mut(), "history")?;
        history.go_on_from(&mut present.universe, start)
    })
}

/// As parlor_universe_set_description, for every generation of the run. It can be undone.
/// Errors: ARGUMENT, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_set_description(
    history: Option<&mut parlor_history>,
    fact: parlor_fact,
    text: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let Some(parlor_history { history, present }) = history else {
        return with_history(None, error, |_, _| Ok(()));
    };
    let before = present.universe.description.clone();
    // SAFETY: the caller passes a string or NULL.
    let status = unsafe { parlor_universe_set_description(Some(present), fact, text, error) };
    let description = mem::replace(&mut present.universe.description, before);
    history.describe(&mut present.universe, description);
    status
}

/// Takes back the last edit, new run, or reset that dropped edits, and goes to the generation where it was
/// made. If cancelled, it is taken back all the same, and the present is at an earlier generation.
/// Errors: ARGUMENT, also when there is nothing to undo; MEMORY, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_undo(
    history: Option<&mut parlor_history>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| history.undo(present, progress)) }
    })
}

/// Makes again what parlor_history_undo last took back, unless the run has been changed since. Cancelling is
/// as for that.
/// Errors: ARGUMENT, also when there is nothing to redo; MEMORY, CANCELLED. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_redo(
    history: Option<&mut parlor_history>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| history.redo(present, progress)) }
    })
}

/// A number that is the same only when the run's edits are. It is 0 for a run with no edits, and for NULL.
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_revision(history: Option<&parlor_history>) -> u64 {
    history.map_or(0, |history| history.history.revision())
}

/// The present shows edits that have not been saved.
pub const PARLOR_UNSAVED_PRESENT: u32 = 1;
/// There are unsaved edits at later generations.
pub const PARLOR_UNSAVED_LATER: u32 = 2;
/// A reset, a new start or an edit has left unsaved edits behind, where only undo leads.
pub const PARLOR_UNSAVED_BEHIND: u32 = 4;

/// Where there are edits that parlor_history_mark_saved has not covered: PARLOR_UNSAVED_ values joined by
/// `|`. It is 0 if ending now would lose nothing, and for NULL. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_unsaved(history: Option<&parlor_history>) -> u32 {
    let unsaved = history.map(|handle| handle.history.unsaved(&handle.present.universe)).unwrap_or_default();
    u32::from(unsaved.in_present) * PARLOR_UNSAVED_PRESENT
        + u32::from(unsaved.later) * PARLOR_UNSAVED_LATER
        + u32::from(unsaved.left_behind) * PARLOR_UNSAVED_BEHIND
}

/// Records that the present has been saved, with the edits made up to its generation.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_history_mark_saved(
    history: Option<&mut parlor_history>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        history.mark_saved(present);
        Ok(())
    })
}

/// Goes to the generation of the last unsaved edit, and undoes whatever has left that behind. Going there,
/// saving and marking, until parlor_history_unsaved is 0, keeps every edit.
/// Errors: ARGUMENT, also when all is saved; MEMORY, LIMIT, CANCELLED. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_go_to_unsaved(
    history: Option<&mut parlor_history>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_history(history, error, |history, present| {
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| history.go_to_unsaved(present, progress)) }
    })
}

/// Tells whether the run has repeated since its last edit. If so, `*period` is the exact period, and the
/// caller's `buffer` gets the first generation of the cycle, in decimal. If not, or if the period or the
/// population is too great to watch, they are 0 and "". Call it after each step. A call that is cancelled
/// keeps its work for the next. Errors: ARGUMENT, BUFFER, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_cycle(
    history: Option<&mut parlor_history>,
    period: Out<u64>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback and the capacity.
    with_history(history, error, |history, present| unsafe {
        let period = period.required("period")?;
        let cycle = with_progress(progress, context, |progress| history.cycle(present, progress))?;
        fill_string(
            &cycle.map(|cycle| cycle.since.to_string()).unwrap_or_default(),
            buffer,
            capacity,
            needed,
        )?;
        period.set(cycle.map_or(0, |cycle| cycle.period));
        Ok(())
    })
}

/// Shares the generations from the start to the present equally among the caller's `count` `populations`,
/// and gives each the highest population seen in its share. A share that was jumped over is computed. If
/// that fails or is cancelled, those still unknown are -1, and the work is kept for the next call.
/// Errors: ARGUMENT, MEMORY, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_history_graph(
    history: Option<&mut parlor_history>,
    populations: *mut f64,
    count: usize,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count and the callback.
    with_history(history, error, |history, present| unsafe {
        let columns = array_mut(populations, count, "populations")?;
        with_progress(progress, context, |progress| history.plot(present, columns, progress))
    })
}
