//! The `parlor_universe` handle: making it, changing it and running it.

use std::ffi::{c_char, c_void};
use std::io::Read;

use num_bigint::BigUint;
use parlor_base::{Error, Kind, Note, Result};
use parlor_engine::{EngineChoice, Settings, Universe};
use parlor_format as format;
use parlor_format::{B0Cells, Format, Loaded, ReadOptions};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Board, Cells, Pattern, count};

use super::argument::{array, required, string};
use super::callback::{parlor_progress_fn, parlor_read_fn, reader, with_progress};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::options::parlor_options;
use super::out::Out;
use super::status::parlor_status;

/// A pattern that runs, with its rule, board and generation. x grows to the right and y downwards. As in
/// Golly, a board of W by H cells has its top-left cell at (-(W / 2), -(H / 2)).
pub struct parlor_universe {
    pub(super) universe: Universe,
    /// What was guessed or set aside when it was made.
    pub(super) notes: Notes,
    pub(super) default_format: DefaultFormat,
    /// The rectangle that its file declared.
    pub(super) frame: Option<Area>,
}

/// What a universe's input and options say about writing it.
#[derive(Clone, Copy)]
pub(super) struct DefaultFormat {
    pub format: Format,
    pub b0: Option<B0Cells>,
}

impl parlor_universe {
    /// The format to write unless told.
    pub(super) fn format(&self) -> Format {
        self.default_format.format.suited(self.universe.rule(), self.universe.board())
    }

    pub(super) fn start(loaded: Loaded, b0: Option<B0Cells>, settings: Settings) -> Result<Self> {
        let Loaded { pattern, mut notes, default_format, frame } = loaded;
        if pattern.board != Board::Plane
            && matches!(settings.engine, EngineChoice::Tiles | EngineChoice::HashLife)
        {
            let text = "a bounded board runs on the dense engine; for the one chosen, run on the plane";
            notes.push(Note::new(0, text).with_setting("board", "plane"));
        }
        let default_format = DefaultFormat { format: default_format, b0 };
        Ok(Self {
            universe: Universe::new(pattern, settings)?,
            notes: Notes::new(&notes),
            default_format,
            frame,
        })
    }

    fn read(source: impl Read, options: Option<&parlor_options>) -> Result<Self> {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        Self::start(format::read(source, &reading, settings.budget)?, reading.b0, settings)
    }
}

/// No cells, under the rule and on the board that `reading` names.
pub(super) fn blank(reading: &ReadOptions) -> Loaded {
    let rule = reading.rule.as_ref().map_or(Rule::LIFE, |parsed| parsed.rule.clone());
    let pattern = Pattern::new(Cells::default(), rule, reading.chosen_board().unwrap_or(Board::CLASSIC));
    Loaded { pattern, notes: Vec::new(), default_format: Format::Rle, frame: None }
}

/// Makes an empty universe: B3/S23 on the 80x25 torus, unless `options` say otherwise. Free it with
/// parlor_universe_free.
/// Errors: ARGUMENT, UNSUPPORTED, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_new(
    options: Option<&parlor_options>,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        parlor_universe::start(blank(&reading), reading.b0, settings)
    })
}

/// Makes a universe from the bytes of a pattern file, in any format, gzipped, zipped or not. PARLOR_FACT_NOTES
/// then tells of anything that was guessed. Free it with parlor_universe_free.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, OVERFLOW, MEMORY, LIMIT. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_load(
    options: Option<&parlor_options>,
    bytes: *const c_void,
    length: usize,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller vouches for the length.
        parlor_universe::read(unsafe { array(bytes.cast::<u8>(), length, "bytes") }?, options)
    })
}

/// As parlor_universe_load, with the bytes streamed from `read`. Free it with parlor_universe_free.
/// Errors: those of parlor_universe_load, and IO. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_read(
    options: Option<&parlor_options>,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    construct(out, error, || parlor_universe::read(unsafe { reader(read, context) }?, options))
}

/// Makes an independent copy, with a budget of its own. Free it with parlor_universe_free.
/// Errors: ARGUMENT, MEMORY. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_clone(
    universe: Option<&parlor_universe>,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let original = required(universe, "universe")?;
        Ok(parlor_universe {
            universe: original.universe.try_clone()?,
            notes: original.notes.clone(),
            ..*original
        })
    })
}

/// Frees `universe`, and ends any threads that it started. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_free(universe: Option<Box<parlor_universe>>) {
    drop(universe);
}

/// Sets `*alive` to the state of the cell at (x, y).
/// Errors: ARGUMENT, also for a cell off a bounded board. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_get_cell(
    universe: Option<&parlor_universe>,
    x: i64,
    y: i64,
    alive: Out<bool>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        alive.required("alive")?.set(required(universe, "universe")?.universe.get(x, y)?);
        Ok(())
    })
}

/// Makes the cell at (x, y) alive or dead.
/// Errors: ARGUMENT, also for a cell off a bounded board; MEMORY. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_set_cell(
    universe: Option<&mut parlor_universe>,
    x: i64,
    y: i64,
    alive: bool,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.set(x, y, alive))
}

/// Starts again at generation 0, from a soup that fills a bounded board, or 16x16 cells from (0, 0) on
/// the plane. `density` is from 0 to 1. A seed gives the same soup on every machine and in every release.
/// Errors: ARGUMENT, MEMORY. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_randomize(
    universe: Option<&mut parlor_universe>,
    seed: u64,
    density: f64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.randomize(seed, density))
}

/// # Safety
/// As for `with_progress`.
unsafe fn step(
    universe: Option<&mut parlor_universe>,
    generations: &BigUint,
    progress: parlor_progress_fn,
    context: *mut c_void,
) -> Result<()> {
    let universe = &mut required(universe, "universe")?.universe;
    // SAFETY: the caller's promise is passed on.
    unsafe { with_progress(progress, context, |progress| universe.step(generations, progress)) }
}

/// Advances by `generations`. `progress` may be NULL. After any failure, the universe is usable, and at
/// some whole generation on the way.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_step(
    universe: Option<&mut parlor_universe>,
    generations: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    guard(error, || unsafe { step(universe, &generations.into(), progress, context) })
}

/// As parlor_universe_step, for a count of any size: decimal digits, or "2^K".
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_step_text(
    universe: Option<&mut parlor_universe>,
    generations: *const c_char,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callback.
    guard(error, || unsafe {
        step(universe, &count::parse(string(generations, "generations")?)?, progress, context)
    })
}

/// Sets `*count` to a count of generations in decimal digits or as "2^K", for the calls that take a number.
/// Errors: ARGUMENT, OVERFLOW, LIMIT. Threads: any. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_generations_parse(
    generations: *const c_char,
    count: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let out = count.required("count")?;
        // SAFETY: the caller passes a string or NULL.
        let parsed = u64::try_from(count::parse(unsafe { string(generations, "generations") }?)?);
        out.set(parsed.map_err(|_| {
            Error::new(Kind::Overflow, "the count does not fit in 64 bits; give a smaller one")
        })?);
        Ok(())
    })
}
