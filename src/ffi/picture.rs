//! Pictures of a `parlor_universe`, and the options that shape them.

use std::ffi::{c_char, c_void};

use num_traits::Zero;
use parlor_pattern::count;
use parlor_play::{Style, write_gif, write_png};

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, parlor_write_fn, with_progress, writer};
use super::error::parlor_error;
use super::guard::guard;
use super::options::parlor_options;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;

/// Sets a picture's scale in pixels: the side of a cell, and the most that either side of the picture may
/// be. 0, the default for each, suits the pattern. Unless `cell_size` is set, a pattern with more cells than
/// the picture has pixels is shaded by density.
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_set_picture(
    options: Option<&mut parlor_options>,
    cell_size: u32,
    picture_size: u32,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let style = &mut required(options, "options")?.style;
        style.cell_size = (cell_size != 0).then_some(cell_size);
        style.picture_size = (picture_size != 0).then_some(picture_size);
        Ok(())
    })
}

/// Sets a GIF's pace: the generations from frame to frame, as for parlor_universe_step_text, and the frames
/// a second. NULL or "0", the default, gives at most 400 steps; 0 gives 10 frames a second.
/// Errors: ARGUMENT, LIMIT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_animation(
    options: Option<&mut parlor_options>,
    frame_step: *const c_char,
    frame_rate: u32,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let style = &mut required(options, "options")?.style;
        // SAFETY: the caller passes a string or NULL.
        let text = if frame_step.is_null() { "0" } else { unsafe { string(frame_step, "frame_step") }? };
        style.frame_step = Some(count::parse(text)?).filter(|step| !step.is_zero());
        style.frame_rate = (frame_rate != 0).then_some(frame_rate);
        Ok(())
    })
}

fn style_of(options: Option<&parlor_options>) -> Style {
    options.map(|options| options.style.clone()).unwrap_or_default()
}

/// Streams a PNG of the whole of a bounded board, or of the live cells on the plane. `progress` may be NULL;
/// both callbacks get `context`. A picture that is too large is refused before anything is written.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_write_png(
    universe: Option<&parlor_universe>,
    options: Option<&parlor_options>,
    write: parlor_write_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callbacks.
    guard(error, || unsafe {
        let universe = &required(universe, "universe")?.universe;
        let output = writer(write, context)?;
        with_progress(progress, context, |progress| write_png(universe, &style_of(options), output, progress))
    })
}

/// As parlor_universe_write_png, for a GIF of a copy of the universe as it runs for `generations`, which is
/// as for parlor_universe_step_text. If it ends as it began, it loops with no frame twice.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_write_gif(
    universe: Option<&parlor_universe>,
    options: Option<&parlor_options>,
    generations: *const c_char,
    write: parlor_write_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callbacks.
    guard(error, || unsafe {
        let universe = &required(universe, "universe")?.universe;
        let output = writer(write, context)?;
        let generations = count::parse(string(generations, "generations")?)?;
        let style = style_of(options);
        with_progress(progress, context, |progress| {
            write_gif(universe, &generations, &style, output, progress)
        })
    })
}
