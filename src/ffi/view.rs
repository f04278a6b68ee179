//! The `parlor_view` handle.

use parlor_base::{Error, Kind, Result, memory};
use parlor_pattern::Area;
use parlor_play::{View, bounds_without_ships};

use super::argument::required;
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::{Out, array_mut};
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;

/// A window of pixels on a universe, at coordinates of any size. At zoom N a pixel is 2^N cells a side. It
/// never reaches beyond a bounded board. Use it with universes on the board that it was made for.
pub struct parlor_view {
    pub(super) view: View,
}

/// Runs `body` on the view, under the guard.
fn with_view(
    view: Option<&mut parlor_view>,
    error: Out<*mut parlor_error>,
    body: impl FnOnce(&mut View) -> Result<()>,
) -> parlor_status {
    guard(error, || body(&mut required(view, "view")?.view))
}

/// Makes a view of at most `width` by `height` pixels, each from 1 to 32768, fitted to `universe`. Free it
/// with parlor_view_free. Errors: ARGUMENT, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_new(
    universe: Option<&parlor_universe>,
    width: usize,
    height: usize,
    out: Out<*mut parlor_view>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        Ok(parlor_view { view: View::new(&required(universe, "universe")?.universe, width, height)? })
    })
}

/// Frees `view`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_free(view: Option<Box<parlor_view>>) {
    drop(view);
}

/// Gives the view another size and zoom, about its middle. The zoom stops where a bounded board is one
/// pixel, and at 1100 on the plane. Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_set_shape(
    view: Option<&mut parlor_view>,
    width: usize,
    height: usize,
    zoom: u32,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| view.resize(width, height).map(|()| view.set_zoom(zoom)))
}

/// Gives the size and zoom that the view draws at. The size is less than was asked for where a bounded
/// board is smaller. Errors: ARGUMENT. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_shape(
    view: Option<&parlor_view>,
    width: Out<usize>,
    height: Out<usize>,
    zoom: Out<u32>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let window = required(view, "view")?.view.viewport();
        let width = width.required("width")?;
        let height = height.required("height")?;
        let zoom = zoom.required("zoom")?;
        width.set(window.width);
        height.set(window.height);
        zoom.set(window.zoom);
        Ok(())
    })
}

/// Moves the view `right` and `down` by so many pixels. Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_pan(
    view: Option<&mut parlor_view>,
    right: i64,
    down: i64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| {
        view.pan(right, down);
        Ok(())
    })
}

/// Centres the live cells, at the closest zoom that shows them all. A board of up to 128x64 cells is shown
/// whole. Errors: ARGUMENT, MEMORY. Threads: exclusive for the view, shared for the universe.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_fit(
    view: Option<&mut parlor_view>,
    universe: Option<&parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| view.fit(&required(universe, "universe")?.universe))
}

/// As parlor_view_fit, for the cells of `area`. Errors: ARGUMENT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_fit_area(
    view: Option<&mut parlor_view>,
    area: Option<&parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| {
        let area = required(area, "area")?;
        view.fit_to(Some(area.bounds()?).filter(|_| area.width > 0 && area.height > 0));
        Ok(())
    })
}

/// As parlor_universe_bounds, but leaves out lone spaceships of up to 64 cells and period 32, unless there is
/// nothing else. Errors: ARGUMENT, OVERFLOW, MEMORY; LIMIT, for over 2^21 cells. Threads: shared.
/// Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_bounds_without_ships(
    universe: Option<&parlor_universe>,
    bounds: Out<parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &required(universe, "universe")?.universe;
        let bounds = bounds.required("bounds")?;
        let Area { x, y, width, height } =
            bounds_without_ships(universe)?.unwrap_or(Area { x: 0, y: 0, width: 0, height: 0 });
        bounds.set(parlor_area { x, y, width, height });
        Ok(())
    })
}

/// Centres what parlor_view_fit would, if some of it has left the view and all of it fits at this zoom.
/// `*filled` is the share of the view's width or height that it takes, which is over 1 if it does not fit.
/// Errors: ARGUMENT, MEMORY. Threads: exclusive for the view, shared for the universe.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_follow(
    view: Option<&mut parlor_view>,
    universe: Option<&parlor_universe>,
    filled: Out<f64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| {
        let filled = filled.required("filled")?;
        filled.set(view.follow(&required(universe, "universe")?.universe)?);
        Ok(())
    })
}

/// Sets (*x, *y) to the top-left cell of the pixel at `column` and `row`, which count from the view's
/// top-left pixel. Errors: ARGUMENT, OVERFLOW. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_view_cell_at(
    view: Option<&parlor_view>,
    column: i64,
    row: i64,
    x: Out<i64>,
    y: Out<i64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let x = x.required("x")?;
        let y = y.required("y")?;
        let cell = required(view, "view")?.view.cell_at(column, row)?;
        x.set(cell.0);
        y.set(cell.1);
        Ok(())
    })
}

/// Fills the caller's `shades`, row by row at the size that parlor_view_shape gives, with each pixel's
/// density out of 255, which is 0 only if it is empty. `ages`, unless NULL, gets for how many of the
/// generations drawn each has been lit: 1 if newly, 2 where that is not known, and at most 255. Each
/// buffer holds `capacity` bytes.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive for the view, shared for the universe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_view_draw(
    view: Option<&mut parlor_view>,
    universe: Option<&parlor_universe>,
    shades: *mut u8,
    ages: *mut u8,
    capacity: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    with_view(view, error, |view| {
        let universe = &required(universe, "universe")?.universe;
        let pixels = pixels_within(view, capacity)?;
        // SAFETY: the caller vouches for `capacity` bytes in each, and no more are taken.
        unsafe {
            let known = view.draw(universe, array_mut(shades, pixels, "shades")?)?;
            if !ages.is_null() {
                array_mut(ages, pixels, "ages")?.copy_from_slice(known);
            }
        }
        Ok(())
    })
}

/// Fills the caller's `states`, which holds `capacity` bytes, as parlor_view_draw fills `shades`, with the
/// highest state in each pixel. Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_view_draw_states(
    view: Option<&parlor_view>,
    universe: Option<&parlor_universe>,
    states: *mut u8,
    capacity: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let view = &required(view, "view")?.view;
        let universe = &required(universe, "universe")?.universe;
        let pixels = pixels_within(view, capacity)?;
        // SAFETY: the caller vouches for `capacity` bytes, and no more are taken.
        let states = unsafe { array_mut(states, pixels, "states") }?;
        universe.draw_states(&view.viewport(), &mut memory::zeroed(pixels)?, states)
    })
}

pub(super) fn pixels_within(view: &View, capacity: usize) -> Result<usize> {
    let window = view.viewport();
    match window.width * window.height {
        pixels if pixels <= capacity => Ok(pixels),
        pixels => Err(Error::new(
            Kind::Buffer,
            format!("the buffer holds {capacity} pixels, and the view has {pixels}"),
        )),
    }
}
