//! A `parlor_universe` as a value: cut, pasted, moved, turned and compared.
#![allow(dead_code)] // Only C names most of the symmetries.

use std::ffi::c_char;

use parlor_base::{Error, Result};
use parlor_engine::Paste;
use parlor_pattern::{Board, Cells, Likeness, Logical, Symmetry};

use super::argument::{required, string};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::options::parlor_options;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;

/// How one pattern is put on another: a PARLOR_PASTE_ value.
pub type parlor_paste_mode = i32;

/// The smallest rectangle around the pasted cells replaces what lay there.
pub const PARLOR_PASTE_COPY: parlor_paste_mode = 0;
/// Cells of either are alive. Where both are, the pasted cell gives the state.
pub const PARLOR_PASTE_OR: parlor_paste_mode = 1;
/// Only the cells under a pasted one stay.
pub const PARLOR_PASTE_AND: parlor_paste_mode = 2;
/// Cells of just one of the two are alive.
pub const PARLOR_PASTE_XOR: parlor_paste_mode = 3;
/// The cells under a pasted one die.
pub const PARLOR_PASTE_SUBTRACT: parlor_paste_mode = 4;

/// One of the eight symmetries of the square: a PARLOR_SYMMETRY_ value. Turns are clockwise, as y is downwards.
pub type parlor_symmetry = i32;

/// (x, y) stays.
pub const PARLOR_SYMMETRY_IDENTITY: parlor_symmetry = 0;
/// (x, y) goes to (-y, x).
pub const PARLOR_SYMMETRY_ROTATE_90: parlor_symmetry = 1;
/// (x, y) goes to (-x, -y).
pub const PARLOR_SYMMETRY_ROTATE_180: parlor_symmetry = 2;
/// (x, y) goes to (y, -x).
pub const PARLOR_SYMMETRY_ROTATE_270: parlor_symmetry = 3;
/// (x, y) goes to (-x, y).
pub const PARLOR_SYMMETRY_FLIP_X: parlor_symmetry = 4;
/// (x, y) goes to (x, -y).
pub const PARLOR_SYMMETRY_FLIP_Y: parlor_symmetry = 5;
/// (x, y) goes to (y, x).
pub const PARLOR_SYMMETRY_SWAP_XY: parlor_symmetry = 6;
/// (x, y) goes to (-y, -x).
pub const PARLOR_SYMMETRY_SWAP_XY_FLIP: parlor_symmetry = 7;

/// How alike two patterns are: a PARLOR_LIKENESS_ value.
pub type parlor_likeness = i32;

/// The same states in the same places.
pub const PARLOR_LIKENESS_SAME: parlor_likeness = 0;
/// The same after a shift.
pub const PARLOR_LIKENESS_SHIFTED: parlor_likeness = 1;
/// The same after a turn or a mirroring, and perhaps a shift.
pub const PARLOR_LIKENESS_TURNED: parlor_likeness = 2;
/// None of those.
pub const PARLOR_LIKENESS_DIFFERENT: parlor_likeness = 3;

pub(super) fn symmetry_of(symmetry: parlor_symmetry) -> Result<Symmetry> {
    let known = usize::try_from(symmetry).ok().and_then(|index| Symmetry::ALL.get(index).copied());
    known.ok_or_else(|| Error::argument(format!("{symmetry} is no PARLOR_SYMMETRY_ value")))
}

/// The cells of `source` once moved, and how they are to be pasted.
pub(super) fn to_paste(
    source: &parlor_universe,
    dx: i64,
    dy: i64,
    mode: parlor_paste_mode,
) -> Result<(Cells, Paste)> {
    let cells =
        source.universe.cells()?.shifted(&dx.into(), &dy.into(), source.universe.settings().budget)?;
    let paste = match mode {
        PARLOR_PASTE_COPY => cells.bounds()?.map_or(Paste::By(Logical::Or), Paste::Over),
        PARLOR_PASTE_OR => Paste::By(Logical::Or),
        PARLOR_PASTE_AND => Paste::By(Logical::And),
        PARLOR_PASTE_XOR => Paste::By(Logical::Xor),
        PARLOR_PASTE_SUBTRACT => Paste::By(Logical::Subtract),
        _ => return Err(Error::argument(format!("{mode} is no PARLOR_PASTE_ value"))),
    };
    Ok((cells, paste))
}

/// Makes a copy that has only the cells of `area`, each in its place. Free it with parlor_universe_free.
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_extract(
    universe: Option<&parlor_universe>,
    area: Option<&parlor_area>,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        let universe = original.universe.extract(&required(area, "area")?.bounds()?)?;
        Ok(original.with(universe))
    })
}

/// Kills the cells of `area`, or all of them for NULL. Errors: ARGUMENT, MEMORY. Threads: exclusive.
/// Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_clear(
    universe: Option<&mut parlor_universe>,
    area: Option<&parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        required(universe, "universe")?.universe.clear(area.map(parlor_area::bounds).transpose()?.as_ref())
    })
}

/// Puts the cells of `source`, moved by (dx, dy), on the universe, which may be `source` itself. Cells beyond
/// a board's joined edges wrap round. One beyond a dead edge, or in a state that the rule lacks, is an error
/// that changes nothing.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_paste(
    universe: *mut parlor_universe,
    source: *const parlor_universe,
    dx: i64,
    dy: i64,
    mode: parlor_paste_mode,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: each is a handle or NULL. They may be the same, so the source is let go before the other is taken.
    guard(error, || unsafe {
        let (cells, paste) = to_paste(required(source.as_ref(), "source")?, dx, dy, mode)?;
        required(universe.as_mut(), "universe")?.universe.paste(cells, &paste)
    })
}

/// Moves every cell by (dx, dy). Edges are as for parlor_universe_paste.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_shift(
    universe: Option<&mut parlor_universe>,
    dx: i64,
    dy: i64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.shift(dx, dy))
}

/// Turns or mirrors the cells about (0, 0), or about the very middle of a bounded board. States stay as they
/// are. Edges are as for parlor_universe_paste.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_transform(
    universe: Option<&mut parlor_universe>,
    symmetry: parlor_symmetry,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.transform(symmetry_of(symmetry)?))
}

/// Gives the universe another rule, as for parlor_options_set_rule, and keeps its cells and generation.
/// `options` only find rule files.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_set_rule(
    universe: Option<&mut parlor_universe>,
    options: Option<&parlor_options>,
    rule: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &mut required(universe, "universe")?.universe;
        let reading = options.map(|options| options.reading.clone()).unwrap_or_default();
        // SAFETY: the caller passes a string or NULL.
        let parsed = reading.parse_rule(unsafe { string(rule, "rule") }?, universe.settings().budget)?;
        *universe = universe.moved_to(parsed.rule, parsed.board.unwrap_or(universe.board()))?;
        Ok(())
    })
}

/// Gives the universe another board, as for parlor_options_set_board. Its cells keep their places, and must
/// all lie on it.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_set_board(
    universe: Option<&mut parlor_universe>,
    board: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &mut required(universe, "universe")?.universe;
        // SAFETY: the caller passes a string or NULL.
        *universe =
            universe.moved_to(universe.rule().clone(), Board::parse(unsafe { string(board, "board") }?)?)?;
        Ok(())
    })
}

/// Sets `*likeness` to how alike the cells of the two are. Rules, boards and generations do not count.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_compare(
    universe: Option<&parlor_universe>,
    other: Option<&parlor_universe>,
    likeness: Out<parlor_likeness>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let (universe, other) =
            (&required(universe, "universe")?.universe, &required(other, "other")?.universe);
        likeness.required("likeness")?.set(
            match universe.cells()?.likeness(&other.cells()?, universe.settings().budget)? {
                Likeness::Same => PARLOR_LIKENESS_SAME,
                Likeness::Shifted => PARLOR_LIKENESS_SHIFTED,
                Likeness::Turned => PARLOR_LIKENESS_TURNED,
                Likeness::Different => PARLOR_LIKENESS_DIFFERENT,
            },
        );
        Ok(())
    })
}

/// Sets `*hash` to a number that is the same for the same cells, wherever they lie and whichever engine has
/// them.
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_hash(
    universe: Option<&parlor_universe>,
    hash: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &required(universe, "universe")?.universe;
        hash.required("hash")?.set(universe.cells()?.shape_hash(universe.settings().budget)?);
        Ok(())
    })
}

/// As parlor_universe_hash, and also the same however the cells are turned or mirrored.
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_canonical_hash(
    universe: Option<&parlor_universe>,
    hash: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let found = required(universe, "universe")?.universe.canonical_hash()?;
        hash.required("hash")?.set(found);
        Ok(())
    })
}
