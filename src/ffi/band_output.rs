//! What the bands of a torus make together: a report, a pattern file, a universe or a checkpoint.

use std::ffi::{c_char, c_void};

use ::parlor_band::{Band, Torus};
use parlor_analysis as analysis;
use parlor_base::{Error, Result};
use parlor_format::{Format, Loaded, Saving};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Board, Share};

use super::argument::{optional_string, required};
use super::band::parlor_band;
use super::callback::{
    parlor_progress_fn, parlor_read_fn, parlor_seek_fn, parlor_write_fn, reader, seeker, with_progress,
    writer,
};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::options::parlor_options;
use super::out::Out;
use super::report::parlor_report;
use super::status::parlor_status;
use super::universe::parlor_universe;
use super::universe_facts::parlor_area;

/// `None` for the bounds of no cells.
fn bounds_on(band: &Band, bounds: Option<&parlor_area>) -> Result<Option<Area>> {
    let &parlor_area { x, y, width, height } = required(bounds, "bounds")?;
    let (area, board) = (Area { x, y, width, height }, band.torus.grid.area());
    match width.min(height) {
        0 => Ok(None),
        1.. if area.is_near() && area.union(board) == board => Ok(Some(area)),
        _ => Err(Error::argument("`bounds` does not lie on the torus")),
    }
}

/// What parlor_universe_info would report of the whole torus, given the sum of its bands' populations and the
/// rectangle around their bounds. Free it with parlor_report_free. Errors: ARGUMENT. Threads: shared.
/// Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_torus_info(
    band: Option<&parlor_band>,
    population: u64,
    bounds: Option<&parlor_area>,
    out: Out<*mut parlor_report>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let band = &required(band, "band")?.band;
        let (torus, bounds) = (&band.torus, bounds_on(band, bounds)?.map(Into::into));
        let world = (&Rule::LifeLike(torus.rule), Board::Bounded(torus.grid));
        Ok(analysis::info_of(world, &torus.generation.into(), &population.into(), bounds).into())
    })
}

/// Streams the band's rows to `write`, for band 0 to read after those of the bands between.
/// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_write_rows(
    band: Option<&parlor_band>,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the callback.
    guard(error, || required(band, "band")?.band.write_rows(unsafe { writer(write, context) }?))
}

/// Makes one universe of band 0 and the rows of the other bands, which `read` gives in order. Free it with
/// parlor_universe_free. Errors: ARGUMENT, INPUT, MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_gather(
    band: Option<&parlor_band>,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let parlor_band { band, b0, .. } = required(band, "band")?;
        // SAFETY: the caller vouches for the callback.
        let (pattern, settings) = band.gather(unsafe { reader(read, context) }?)?;
        let loaded =
            Loaded { pattern, notes: Vec::new(), default_format: band.torus.default_format, frame: None };
        parlor_universe::start(loaded, *b0, settings)
    })
}

/// Writes that universe as parlor_universe_write would, but for RLE holds only a row of it at a time. Under B0
/// that gives the true cells, and the file says so; Golly's are written if the whole universe fits in memory.
/// `bounds` is as for parlor_band_torus_info. `progress` may be NULL; all three callbacks get `context`.
/// Errors: those of parlor_band_gather and parlor_universe_write. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_write_torus(
    band: Option<&parlor_band>,
    format: *const c_char,
    bounds: Option<&parlor_area>,
    read: parlor_read_fn,
    write: parlor_write_fn,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callbacks.
    guard(error, || unsafe {
        let parlor_band { band, b0, .. } = required(band, "band")?;
        let Torus { rule, grid, default_format, .. } = band.torus;
        let suited = default_format.suited(&Rule::LifeLike(rule), Board::Bounded(grid));
        let (format, gzip) = optional_string(format, "format")?.map_or(Ok((suited, false)), Format::parse)?;
        let saving = Saving { format: default_format.when_asked(format), gzip, b0: *b0 };
        let (bounds, others, sink) =
            (bounds_on(band, bounds)?, reader(read, context)?, writer(write, context)?);
        with_progress(progress, context, |progress| band.write(saving, bounds, others, sink, progress))
    })
}

/// Writes the band's part of a checkpoint, which is whole once every band has written to the same file.
/// `origin` says in the caller's words what the run started from, and is the same for all; NULL keeps that of
/// the checkpoint that it was read from. Both callbacks get `context`.
/// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_write_checkpoint(
    band: Option<&parlor_band>,
    origin: *const c_char,
    seek: parlor_seek_fn,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callbacks.
    guard(error, || unsafe {
        let band = &required(band, "band")?.band;
        band.write_checkpoint(
            optional_string(origin, "origin")?,
            seeker(seek, context)?,
            writer(write, context)?,
        )
    })
}

/// Makes band number `band` of `bands` from a checkpoint that any number wrote. It is refused if it has
/// another rule or board than `options` name, or another `origin`, unless that is NULL. Free it with
/// parlor_band_free.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, IO. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_read_checkpoint(
    options: Option<&parlor_options>,
    band: usize,
    bands: usize,
    origin: *const c_char,
    seek: parlor_seek_fn,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_band>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the callbacks.
    construct(out, error, || unsafe {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        let origin = optional_string(origin, "origin")?;
        let (share, seek, source) =
            (Share::new(band, bands)?, seeker(seek, context)?, reader(read, context)?);
        let band = Band::resume((&reading, settings), origin, share, seek, source)?;
        Ok(parlor_band { band, notes: Notes::default(), b0: reading.b0 })
    })
}
