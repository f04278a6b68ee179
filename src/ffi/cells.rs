//! Reading and writing the cells of a `parlor_universe`: in their states, and in bulk.

use parlor_base::{Error, Kind, Result, memory};
use parlor_pattern::{Bounds, Viewport, too_far};

use super::argument::{array, required};
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, array_mut, fill, wants};
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;

impl parlor_area {
    pub(super) fn bounds(&self) -> Result<Bounds> {
        if self.width < 0 || self.height < 0 {
            return Err(Error::argument("the area's width or height is out of range"));
        }
        Ok(Bounds {
            x: self.x.into(),
            y: self.y.into(),
            width: self.width.into(),
            height: self.height.into(),
        })
    }

    /// A pixel for each cell, which must all fit a buffer of `capacity`.
    fn viewport(&self, capacity: usize) -> Result<Viewport> {
        let (Bounds { x, y, .. }, width, height) =
            (self.bounds()?, self.width as usize, self.height as usize);
        if self.width as u128 * self.height as u128 > capacity as u128 {
            let message = format!("the buffer holds {capacity} cells, and the area has {width}x{height}");
            return Err(Error::new(Kind::Buffer, message));
        }
        Ok(Viewport { x, y, zoom: 0, width, height })
    }
}

/// # Safety
/// As for `array_mut`, with `capacity` as the length.
unsafe fn copy_area(
    universe: Option<&parlor_universe>,
    area: Option<&parlor_area>,
    cells: *mut u8,
    capacity: usize,
    as_states: bool,
) -> Result<()> {
    let (universe, viewport) =
        (&required(universe, "universe")?.universe, required(area, "area")?.viewport(capacity)?);
    // SAFETY: the caller vouches for `capacity` bytes, and no more are taken.
    let cells = unsafe { array_mut(cells, viewport.width * viewport.height, "cells") }?;
    if cells.is_empty() {
        Ok(())
    } else if universe.rule().states() > 2 {
        universe.draw_states(&viewport, &mut memory::zeroed(cells.len())?, cells)?;
        if !as_states {
            cells.iter_mut().for_each(|cell| *cell = universe.is_alive(*cell).into());
        }
        Ok(())
    } else {
        universe.draw(&viewport, cells).map(|()| cells.iter_mut().for_each(|cell| *cell &= 1))
    }
}

/// Copies the cells of `area` to the caller's `cells`, row by row, a byte each: 1 if alive, 0 if dead or off
/// the board. `capacity` must be at least its width times its height. (0, 0) is the centre of a bounded board,
/// so take its whole area from parlor_universe_board.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_copy_cells(
    universe: Option<&parlor_universe>,
    area: Option<&parlor_area>,
    cells: *mut u8,
    capacity: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { copy_area(universe, area, cells, capacity, false) })
}

/// As parlor_universe_copy_cells, with each cell's state.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_copy_states(
    universe: Option<&parlor_universe>,
    area: Option<&parlor_area>,
    states: *mut u8,
    capacity: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { copy_area(universe, area, states, capacity, true) })
}

/// The reverse of parlor_universe_copy_states: gives every cell of `area` its state from the `length` bytes of
/// `states`, row by row. Edges are as for parlor_universe_paste.
/// Errors: ARGUMENT, also for a state that the rule lacks; BUFFER, OVERFLOW, MEMORY. Threads: exclusive.
/// Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_set_states(
    universe: Option<&mut parlor_universe>,
    area: Option<&parlor_area>,
    states: *const u8,
    length: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let (universe, area) = (&mut required(universe, "universe")?.universe, required(area, "area")?);
        let Viewport { width, height, .. } = area.viewport(length)?;
        // SAFETY: the caller vouches for `length` bytes, and no more are taken.
        let states = unsafe { array(states, width * height, "states") }?;
        universe.set_area(area.bounds()?.to_area().ok_or_else(too_far)?, states)
    })
}

/// Sets `*state` to that of the cell at (x, y). 0 is dead, and any other counts as alive, but for
/// LifeHistory's even ones.
/// Errors: ARGUMENT, also for a cell off a bounded board. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_get_state(
    universe: Option<&parlor_universe>,
    x: i64,
    y: i64,
    state: Out<u8>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        state.required("state")?.set(required(universe, "universe")?.universe.state(x, y)?);
        Ok(())
    })
}

/// Gives the cell at (x, y) a state.
/// Errors: ARGUMENT, also for a cell off a bounded board or a state that the rule lacks; OVERFLOW, MEMORY.
/// Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_set_state(
    universe: Option<&mut parlor_universe>,
    x: i64,
    y: i64,
    state: u8,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.set_state(x, y, state))
}

/// Gives a list of cells one state: 1 for alive, 0 for dead, or another of the rule's. `cells` holds `count`
/// numbers: x, y, x, y... Edges are as for parlor_universe_paste.
/// Errors: ARGUMENT, OVERFLOW (past 2^61 from the origin), MEMORY. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_set_cells(
    universe: Option<&mut parlor_universe>,
    cells: *const i64,
    count: usize,
    state: u8,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    guard(error, || match unsafe { array(cells, count, "cells") }?.as_chunks() {
        (cells, []) => required(universe, "universe")?.universe.set_cells(cells, state),
        _ => Err(Error::argument("`count` is odd, but each cell takes two numbers")),
    })
}

/// Lists the cells in `state`, or for 0 all the live ones, in the caller's `buffer`: x, y, x, y... row by row.
/// `capacity` and `*needed` count numbers.
/// Errors: ARGUMENT, BUFFER, OVERFLOW (past 2^61 from the origin), MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_list_cells(
    universe: Option<&parlor_universe>,
    state: u8,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &required(universe, "universe")?.universe;
        let count = universe.count_of(state)?.and_then(|cells| cells.checked_mul(2));
        let count = count.ok_or_else(|| Error::new(Kind::Overflow, "there are too many cells to list"))?;
        if !wants(count, buffer, capacity, &needed)? {
            return Ok(());
        }
        // SAFETY: the caller vouches for `capacity` numbers, and no more are taken.
        let mut pairs = unsafe { array_mut(buffer, count, "buffer") }?.as_chunks_mut().0.iter_mut();
        universe.for_each_cell(state, |x, y| pairs.next().into_iter().for_each(|pair| *pair = [x, y]))
    })
}

/// How many states the universe's rule has, from 2 to 256; 0 for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_state_count(universe: Option<&parlor_universe>) -> usize {
    universe.map_or(0, |handle| handle.universe.rule().states())
}

/// Copies the rule's colours to the caller's `buffer`: a byte each of red, green and blue, for each state from
/// 0.
/// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_colours(
    universe: Option<&parlor_universe>,
    buffer: *mut u8,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe {
        fill(
            required(universe, "universe")?.universe.rule().colours().as_flattened(),
            buffer,
            capacity,
            needed,
        )
    })
}
