//! Looking at a `parlor_universe`: its counts, its extent and its description.

use std::ffi::c_char;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind, Result};
use parlor_format::comment_lines;
use parlor_pattern::{Area, Bounds};

use super::argument::{required, string};
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, fill_string};
use super::status::parlor_status;
use super::universe::parlor_universe;

/// A rectangle of cells, by its top-left cell and its size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct parlor_area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl From<Area> for parlor_area {
    fn from(Area { x, y, width, height }: Area) -> Self {
        Self { x, y, width, height }
    }
}

/// Something that parlor_universe_describe tells: a PARLOR_FACT_ value. Later versions may add values.
pub type parlor_fact = i32;

/// The generation, in decimal of any length.
pub const PARLOR_FACT_GENERATION: parlor_fact = 0;
/// The number of live cells, in decimal of any length.
pub const PARLOR_FACT_POPULATION: parlor_fact = 1;
/// The smallest rectangle around the live cells, as "x y width height" in decimal, or "none".
pub const PARLOR_FACT_BOUNDS: parlor_fact = 2;
/// The rule, as Golly spells it, with no board: "B3/S23".
pub const PARLOR_FACT_RULE: parlor_fact = 3;
/// The board, in words: "plane", "80x25 torus", "80x25 with dead edges".
pub const PARLOR_FACT_BOARD: parlor_fact = 4;
/// What was guessed or set aside when the universe was made: a note a line, each ending in "\n", and
/// starting "line N: " if it is about one line of the input. "" for a clean input.
pub const PARLOR_FACT_NOTES: parlor_fact = 5;
/// The format that parlor_universe_write uses unless told: "cells" or "rle".
pub const PARLOR_FACT_FORMAT: parlor_fact = 6;
/// The pattern's name, or "".
pub const PARLOR_FACT_NAME: parlor_fact = 7;
/// Its author, or "".
pub const PARLOR_FACT_AUTHOR: parlor_fact = 8;
/// Its comments, each ending in "\n".
pub const PARLOR_FACT_COMMENTS: parlor_fact = 9;
/// The rule without its markings, which is "B3/S23" for LifeHistory. Since 1.2.
pub const PARLOR_FACT_BASE_RULE: parlor_fact = 10;

fn too_large(what: &str) -> Error {
    Error::new(Kind::Overflow, format!("64 bits cannot hold the {what}; use parlor_universe_describe"))
}

fn narrow(count: &BigUint, what: &str) -> Result<u64> {
    count.to_u64().ok_or_else(|| too_large(what))
}

/// Sets `*generation` to the generation that the universe is at.
/// Errors: ARGUMENT; OVERFLOW, where PARLOR_FACT_GENERATION still serves. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_generation(
    universe: Option<&parlor_universe>,
    generation: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &required(universe, "universe")?.universe;
        generation.required("generation")?.set(narrow(universe.generation(), "generation")?);
        Ok(())
    })
}

/// Sets `*population` to the number of live cells.
/// Errors: ARGUMENT, MEMORY; OVERFLOW, where PARLOR_FACT_POPULATION still serves. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_population(
    universe: Option<&parlor_universe>,
    population: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let universe = &required(universe, "universe")?.universe;
        population.required("population")?.set(narrow(&universe.population()?, "population")?);
        Ok(())
    })
}

/// Sets `*bounds` to the smallest rectangle around the live cells, or to zeros if there are none.
/// Errors: ARGUMENT, MEMORY; OVERFLOW, where PARLOR_FACT_BOUNDS still serves. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_bounds(
    universe: Option<&parlor_universe>,
    bounds: Out<parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let exact = required(universe, "universe")?.universe.bounds()?;
        bounds.required("bounds")?.set(exact.map_or(Ok(parlor_area::default()), narrow_bounds)?);
        Ok(())
    })
}

fn narrow_bounds(Bounds { x, y, width, height }: Bounds) -> Result<parlor_area> {
    let [x, y, width, height] =
        [x, y, width, height].map(|value| value.to_i64().ok_or_else(|| too_large("bounds")));
    Ok(parlor_area { x: x?, y: y?, width: width?, height: height? })
}

/// Sets `*board` to the cells of a bounded board, or to zeros on the plane or an endless tube.
/// Errors: ARGUMENT. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_board(
    universe: Option<&parlor_universe>,
    board: Out<parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let area = required(universe, "universe")?.universe.board().grid().map(|grid| grid.area().into());
        board.required("board")?.set(area.unwrap_or_default());
        Ok(())
    })
}

/// Writes one fact about the universe to the caller's `buffer`, as text.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_describe(
    universe: Option<&parlor_universe>,
    fact: parlor_fact,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let handle @ parlor_universe { universe, notes, .. } = required(universe, "universe")?;
        let text = match fact {
            PARLOR_FACT_GENERATION => universe.generation().to_string(),
            PARLOR_FACT_POPULATION => universe.population()?.to_string(),
            PARLOR_FACT_BOUNDS => match universe.bounds()? {
                Some(Bounds { x, y, width, height }) => format!("{x} {y} {width} {height}"),
                None => "none".into(),
            },
            PARLOR_FACT_RULE => universe.rule().to_string(),
            PARLOR_FACT_BASE_RULE => universe.rule().base().to_string(),
            PARLOR_FACT_BOARD => universe.board().to_string(),
            PARLOR_FACT_NOTES => notes.text(),
            PARLOR_FACT_FORMAT => handle.format().name().into(),
            PARLOR_FACT_NAME => universe.description.name.clone().unwrap_or_default(),
            PARLOR_FACT_AUTHOR => universe.description.author.clone().unwrap_or_default(),
            PARLOR_FACT_COMMENTS => {
                universe.description.comments.iter().flat_map(|line| [line, "\n"]).collect()
            }
            _ => return Err(Error::argument(format!("{fact} is no PARLOR_FACT_ value"))),
        };
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill_string(&text, buffer, capacity, needed) }
    })
}

/// Sets what is saved with the pattern as PARLOR_FACT_NAME, PARLOR_FACT_AUTHOR or PARLOR_FACT_COMMENTS. Each line of
/// `text` is a comment, "" removes what was there, and control codes become spaces.
/// Errors: ARGUMENT; LIMIT past 1 MiB, where each line counts 24 bytes more. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_set_description(
    universe: Option<&mut parlor_universe>,
    fact: parlor_fact,
    text: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let description = &mut required(universe, "universe")?.universe.description;
        // SAFETY: the caller passes a string or NULL.
        let lines = comment_lines(unsafe { string(text, "text") }?)?;
        let one_line = || Some(lines.join(" ").trim().to_string()).filter(|line| !line.is_empty());
        match fact {
            PARLOR_FACT_NAME => description.name = one_line(),
            PARLOR_FACT_AUTHOR => description.author = one_line(),
            PARLOR_FACT_COMMENTS => description.comments = lines,
            _ => return Err(Error::argument(format!("{fact} is not the name, the author or the comments"))),
        }
        Ok(())
    })
}

/// One of the notes of PARLOR_FACT_NOTES, from 0, with its line and the option that overrides it. It lives as
/// long as `universe`. NULL past the last, and for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_note(
    universe: Option<&parlor_universe>,
    index: usize,
) -> *const parlor_error {
    universe.map_or(std::ptr::null(), |universe| universe.notes.get(index))
}
