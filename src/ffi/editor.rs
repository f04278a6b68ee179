//! The `parlor_editor` handle, and the common objects that it keeps at hand.

use std::ffi::{c_char, c_void};
use std::ptr;

use parlor_base::{Error, Result};
use parlor_pattern::{Area, Logical, too_far};
use parlor_play::{Editor, Mark, stock};

use super::argument::{required, string};
use super::callback::{parlor_progress_fn, with_progress};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::history::parlor_history;
use super::operations::{
    PARLOR_PASTE_COPY, PARLOR_PASTE_OR, PARLOR_PASTE_XOR, parlor_paste_mode, symmetry_of,
};
use super::out::{Out, array_mut, fill, fill_string};
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;
use super::view::{parlor_view, pixels_within};

/// A cursor on a history's present, which each call takes as `universe`. It may span a selection, or else
/// carry a stamp: a pattern to be turned, run and put down. It keeps its last 16 stamps.
pub struct parlor_editor {
    editor: Editor,
}

/// A rectangle that parlor_editor_area gives: a PARLOR_EDITOR_ value.
pub type parlor_editor_part = i32;

/// The one cell at the cursor.
pub const PARLOR_EDITOR_CURSOR: parlor_editor_part = 0;
/// The selection.
pub const PARLOR_EDITOR_SELECTION: parlor_editor_part = 1;
/// Around the stamp that is held, where it would be put.
pub const PARLOR_EDITOR_STAMP: parlor_editor_part = 2;
/// The cells that the cursor can go to.
pub const PARLOR_EDITOR_REACH: parlor_editor_part = 3;
/// Around the universe's cells within reach, markings included.
pub const PARLOR_EDITOR_CELLS: parlor_editor_part = 4;

/// Something that parlor_editor_apply does: a PARLOR_EDIT_ value. Later versions may add values.
pub type parlor_edit = i32;

/// Ends the selection, or drops the stamp.
pub const PARLOR_EDIT_DROP: parlor_edit = 0;
/// Takes the selected cells as the stamp, where they lie.
pub const PARLOR_EDIT_COPY: parlor_edit = 1;
/// The same, and clears the selection.
pub const PARLOR_EDIT_CUT: parlor_edit = 2;
/// The same, but they leave their place only when they are put down, as one edit.
pub const PARLOR_EDIT_LIFT: parlor_edit = 3;
/// Turns the stamp or the selection by `amount`, which is a parlor_symmetry.
pub const PARLOR_EDIT_TRANSFORM: parlor_edit = 4;
/// Runs the stamp or the selection alone for `amount` generations. A negative number rewinds it.
pub const PARLOR_EDIT_ADVANCE: parlor_edit = 5;
/// Puts the stamp down by `amount`, which is PARLOR_PASTE_OR, _XOR or _COPY. Its name, author and comments go
/// to a board that has nothing else; on any other, its credit joins the comments.
pub const PARLOR_EDIT_PUT: parlor_edit = 6;
/// Takes the last stamp again or, if one is held, the one before it.
pub const PARLOR_EDIT_RECALL: parlor_edit = 7;
/// Moves `amount` places round the stamps of parlor_stamp_name, with no stamp between the last and the first.
pub const PARLOR_EDIT_STOCK: parlor_edit = 8;

/// In parlor_editor_draw, a pixel on the path ahead of a stamp that is a spaceship.
pub const PARLOR_MARK_PATH: u8 = 1;
/// In parlor_editor_draw, a pixel with a live cell of the stamp, or on its outline if it has over 2^20.
pub const PARLOR_MARK_STAMP: u8 = 2;

const _: () = assert!(PARLOR_MARK_PATH == Mark::Path as u8 && PARLOR_MARK_STAMP == Mark::Stamp as u8);

/// `None` for a copy.
fn logical_of(mode: i64) -> Result<Option<Logical>> {
    match parlor_paste_mode::try_from(mode) {
        Ok(PARLOR_PASTE_COPY) => Ok(None),
        Ok(PARLOR_PASTE_OR) => Ok(Some(Logical::Or)),
        Ok(PARLOR_PASTE_XOR) => Ok(Some(Logical::Xor)),
        _ => Err(Error::argument(format!(
            "a stamp is put down by PARLOR_PASTE_OR, _XOR or _COPY, not by {mode}"
        ))),
    }
}

/// Makes an editor with its cursor at (0, 0). Free it with parlor_editor_free.
/// Errors: ARGUMENT. Threads: any. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_new(
    out: Out<*mut parlor_editor>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || Ok(parlor_editor { editor: Editor::default() }))
}

/// Frees `editor`. NULL does nothing. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_free(editor: Option<Box<parlor_editor>>) {
    drop(editor);
}

/// Moves the cursor as near to (x, y) as it can go: it stays on the board, and within 2^60 of the origin.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_move(
    editor: Option<&mut parlor_editor>,
    universe: Option<&parlor_universe>,
    x: i64,
    y: i64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        required(editor, "editor")?.editor.move_to(&required(universe, "universe")?.universe, x, y);
        Ok(())
    })
}

/// Selects what is within reach of `area`. The cursor is its bottom-right corner, which moves with it.
/// Errors: ARGUMENT, OVERFLOW. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_select(
    editor: Option<&mut parlor_editor>,
    universe: Option<&parlor_universe>,
    area: Option<&parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let area = required(area, "area")?.bounds()?.to_area().ok_or_else(too_far)?;
        if area.width == 0 || area.height == 0 {
            return Err(Error::argument("`area` has no cells"));
        }
        required(editor, "editor")?.editor.select(&required(universe, "universe")?.universe, area);
        Ok(())
    })
}

/// Sets `*area` to one of the editor's rectangles, or to zeros if it has no such part now.
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_area(
    editor: Option<&parlor_editor>,
    universe: Option<&parlor_universe>,
    part: parlor_editor_part,
    area: Out<parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let editor = &required(editor, "editor")?.editor;
        let universe = &required(universe, "universe")?.universe;
        let reach = Editor::reach(universe);
        let found = match part {
            PARLOR_EDITOR_CURSOR => Some(editor.cursor()),
            PARLOR_EDITOR_SELECTION => editor.selection(),
            PARLOR_EDITOR_STAMP => editor.stamp_area(),
            PARLOR_EDITOR_REACH => Some(reach),
            PARLOR_EDITOR_CELLS => universe.bounds()?.and_then(|all| all.near_part().intersection(reach)),
            _ => return Err(Error::argument(format!("{part} is no PARLOR_EDITOR_ value"))),
        };
        let Area { x, y, width, height } = found.unwrap_or(Area { x: 0, y: 0, width: 0, height: 0 });
        area.required("area")?.set(parlor_area { x, y, width, height });
        Ok(())
    })
}

/// Takes a copy of `pattern` as the stamp, by its middle. The first 60 characters of `name` are kept.
/// Errors: ARGUMENT, also for an empty pattern; OVERFLOW, MEMORY. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_hold(
    editor: Option<&mut parlor_editor>,
    pattern: Option<&parlor_universe>,
    name: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller passes a string or NULL.
        let name = unsafe { string(name, "name") }?;
        required(editor, "editor")?.editor.hold(&required(pattern, "pattern")?.universe, name)
    })
}

/// Does one `edit`, with `amount` if that takes one. Whatever changes the cells is one edit of `history`, and
/// edges are as for parlor_history_paste. `progress` may be NULL.
/// Errors: ARGUMENT, also where there is nothing to act on; UNSUPPORTED, OVERFLOW, MEMORY, LIMIT, CANCELLED.
/// Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_apply(
    editor: Option<&mut parlor_editor>,
    history: Option<&mut parlor_history>,
    edit: parlor_edit,
    amount: i64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let editor = &mut required(editor, "editor")?.editor;
        let parlor_history { history, present } = required(history, "history")?;
        let present = &mut present.universe;
        match edit {
            PARLOR_EDIT_DROP => {
                editor.release();
                Ok(())
            }
            PARLOR_EDIT_COPY => editor.copy(present),
            PARLOR_EDIT_CUT => editor.cut(history, present),
            PARLOR_EDIT_LIFT => editor.lift(present),
            PARLOR_EDIT_TRANSFORM => {
                editor.transform(history, present, symmetry_of(amount.try_into().unwrap_or(-1))?)
            }
            // SAFETY: the caller vouches for the callback.
            PARLOR_EDIT_ADVANCE => unsafe {
                with_progress(progress, context, |progress| {
                    editor.advance(history, present, amount, progress)
                })
            },
            PARLOR_EDIT_PUT => editor.put(history, present, logical_of(amount)?),
            PARLOR_EDIT_RECALL => editor.recall(),
            PARLOR_EDIT_STOCK => editor.browse_stock(present, amount),
            _ => Err(Error::argument(format!("{edit} is no PARLOR_EDIT_ value"))),
        }
    })
}

/// As parlor_universe_extract, for the selection. It keeps the name only if it has every live cell. Free it
/// with parlor_universe_free. Errors: ARGUMENT, also if nothing is selected; MEMORY. Threads: shared.
/// Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_editor_extract(
    editor: Option<&parlor_editor>,
    universe: Option<&parlor_universe>,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        let universe = required(editor, "editor")?.editor.extract(&original.universe)?;
        Ok(parlor_universe { universe, notes: Notes::default(), ..*original })
    })
}

/// Makes what the universe would be `generations` on, if PARLOR_EDIT_PUT were done with `mode`. `progress`
/// may be NULL. Free it with parlor_universe_free.
/// Errors: ARGUMENT, also if no stamp is held; OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared.
/// Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_preview(
    editor: Option<&parlor_editor>,
    universe: Option<&parlor_universe>,
    mode: parlor_paste_mode,
    generations: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let editor = &required(editor, "editor")?.editor;
        let original = required(universe, "universe")?;
        let logical = logical_of(mode.into())?;
        // SAFETY: the caller vouches for the callback.
        let universe = unsafe {
            with_progress(progress, context, |progress| {
                editor.preview(&original.universe, logical, generations, progress)
            })
        }?;
        Ok(parlor_universe { universe, notes: Notes::default(), ..*original })
    })
}

/// Writes the name of the stamp that is held to the caller's `buffer`, or "" if none is.
/// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_stamp_name(
    editor: Option<&parlor_editor>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let name = required(editor, "editor")?.editor.stamp_name().unwrap_or_default();
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(name, buffer, capacity, needed) }
    })
}

/// If the stamp is a spaceship of up to 4096 cells and period 256, writes where it is heading to the caller's
/// `buffer`, as "SE c/4, lane 3, timing -12"; and otherwise "". The timing is the generation at which it
/// crosses y = 0, or x = 0 if it flies east or west. Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive.
/// Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_heading(
    editor: Option<&mut parlor_editor>,
    universe: Option<&parlor_universe>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let heading =
            required(editor, "editor")?.editor.heading(&required(universe, "universe")?.universe)?;
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(&heading.unwrap_or_default(), buffer, capacity, needed) }
    })
}

/// Fills the caller's `marks`, which holds `capacity` bytes, as parlor_view_draw fills `shades`, with a
/// PARLOR_MARK_ value or 0 for each pixel. Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_editor_draw(
    editor: Option<&mut parlor_editor>,
    universe: Option<&parlor_universe>,
    view: Option<&parlor_view>,
    marks: *mut u8,
    capacity: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let view = &required(view, "view")?.view;
        // SAFETY: the caller vouches for `capacity` bytes, and no more are taken.
        let marks = unsafe { array_mut(marks, pixels_within(view, capacity)?, "marks") }?;
        required(editor, "editor")?.editor.draw(&required(universe, "universe")?.universe, view, marks)
    })
}

/// The name of a well-known object, counted from 0, or NULL past the last. Later versions may add more.
/// The text is static. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_stamp_name(stamp: usize) -> *const c_char {
    stock::name(stamp).map_or(ptr::null(), |name| name.as_ptr())
}

/// Writes the live cells of a stamp to the caller's `buffer`, as x, y, x, y... counted from its middle.
/// It is given `turns` quarter turns clockwise, and then perhaps mirrored from left to right. `capacity`
/// and `*needed` count numbers. Errors: ARGUMENT, BUFFER. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_stamp_cells(
    stamp: usize,
    turns: u32,
    mirrored: bool,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let numbers: Vec<i64> =
            stock::cells(stamp, turns, mirrored)?.into_iter().flat_map(<[i64; 2]>::from).collect();
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill(&numbers, buffer, capacity, needed) }
    })
}
