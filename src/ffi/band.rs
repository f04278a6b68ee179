//! The `parlor_band` handle: making one, and stepping it.

use std::ffi::c_void;

use ::parlor_band::{Band, Torus};
use parlor_base::Result;
use parlor_format as format;
use parlor_format::{B0Cells, Loaded, ReadOptions};
use parlor_pattern::Share;

use super::argument::{array, required};
use super::callback::{parlor_progress_fn, parlor_read_fn, reader, with_progress};
use super::error::{Notes, parlor_error};
use super::guard::{construct, guard};
use super::options::parlor_options;
use super::out::{Out, fill};
use super::status::parlor_status;
use super::universe::blank;
use super::universe_facts::parlor_area;

/// One of several bands of rows that make up a torus, which may be larger than any one machine could hold. The
/// bands are numbered from 0 at the top, and the last lies above the first. For each step, every band gives its
/// edges to its two neighbours, steps its inside while they travel, and then steps its edges.
pub struct parlor_band {
    pub(super) band: Band,
    pub(super) notes: Notes,
    pub(super) b0: Option<B0Cells>,
}

impl parlor_band {
    fn start(loaded: Loaded, share: Share, options: &parlor_options) -> Result<Self> {
        let torus = Torus::of(&loaded.pattern, loaded.default_format)?;
        let band = Band::new(torus, loaded.pattern.cells, share, options.settings)?;
        Ok(Self { band, notes: Notes::new(&loaded.notes), b0: options.reading.b0 })
    }
}

/// Makes band number `band` of `bands`, of the soup that parlor_universe_randomize would make. Free it with
/// parlor_band_free.
/// Errors: ARGUMENT, MEMORY; UNSUPPORTED unless the board is a torus with a row for each band, and the rule
/// has two states and looks at the nearest neighbours. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_from_seed(
    options: Option<&parlor_options>,
    band: usize,
    bands: usize,
    seed: u64,
    density: f64,
    out: Out<*mut parlor_band>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let options = options.cloned().unwrap_or_default();
        let mut made = parlor_band::start(blank(&options.reading), Share::new(band, bands)?, &options)?;
        made.band.randomize(seed, density).map(|()| made)
    })
}

/// Makes band number `band` of `bands`, of what parlor_universe_read would. It reads the whole file. Of RLE it
/// holds only its own rows, and of other formats all the live cells at first. Free it with parlor_band_free.
/// Errors: those of parlor_universe_read and parlor_band_from_seed. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_read(
    options: Option<&parlor_options>,
    band: usize,
    bands: usize,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_band>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let (options, share) = (options.cloned().unwrap_or_default(), Share::new(band, bands)?);
        let reading = ReadOptions { band: Some(share), ..options.reading.clone() };
        // SAFETY: the caller vouches for the callback.
        let loaded = format::read(unsafe { reader(read, context) }?, &reading, options.settings.budget)?;
        parlor_band::start(loaded, share, &options)
    })
}

/// As parlor_universe_note. Every band of a file has the same. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_note(band: Option<&parlor_band>, index: usize) -> *const parlor_error {
    band.map_or(std::ptr::null(), |band| band.notes.get(index))
}

/// Frees `band`, and ends any threads that it started. NULL does nothing. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_free(band: Option<Box<parlor_band>>) {
    drop(band);
}

/// Gives the cells of the whole torus, the generation that the run started from, and the one that it is at.
/// Any of the three may be NULL.
/// Errors: ARGUMENT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_torus(
    band: Option<&parlor_band>,
    board: Out<parlor_area>,
    first_generation: Out<u64>,
    generation: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let torus = &required(band, "band")?.band.torus;
        board.set(torus.grid.area().into());
        first_generation.set(torus.first_generation);
        generation.set(torus.generation);
        Ok(())
    })
}

/// The rows in an edge or a halo, which is the most generations in one step. It is the same for every band of
/// a torus; 0 for NULL. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_halo_depth(band: Option<&parlor_band>) -> u64 {
    band.map_or(0, |band| band.band.depth() as u64)
}

/// Writes the band's top edge to the first half of the caller's `buffer`, and its bottom edge to the second.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_copy_edges(
    band: Option<&parlor_band>,
    buffer: *mut u8,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let edges = required(band, "band")?.band.edges()?;
        // SAFETY: the caller vouches for the capacity.
        unsafe { fill(bytemuck::cast_slice(&edges), buffer, capacity, needed) }
    })
}

/// Starts a step of `generations`, with the rows that need no halo. `progress` may be NULL. Unless the error
/// is ARGUMENT or OVERFLOW, the step is under way, and the cells cannot be read until parlor_band_step_edges
/// ends it.
/// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_step_inside(
    band: Option<&mut parlor_band>,
    generations: u64,
    progress: parlor_progress_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let band = &mut required(band, "band")?.band;
        // SAFETY: the caller vouches for the callback.
        unsafe { with_progress(progress, context, |progress| band.step_inside(generations, progress)) }
    })
}

/// Ends the step. `halos` is the bottom edge of the band above and then the top edge of the band below, as
/// they were before it.
/// Errors: ARGUMENT, MEMORY. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_band_step_edges(
    band: Option<&mut parlor_band>,
    halos: *const u8,
    length: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the length.
    guard(error, || required(band, "band")?.band.step_edges(unsafe { array(halos, length, "halos") }?))
}

/// Gives the number of live cells in the band. Errors: ARGUMENT. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_population(
    band: Option<&parlor_band>,
    population: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        population.required("population")?.set(required(band, "band")?.band.population()?);
        Ok(())
    })
}

/// Gives the smallest rectangle of the torus around them, or zeros. Errors: ARGUMENT. Threads: shared.
/// Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_bounds(
    band: Option<&parlor_band>,
    bounds: Out<parlor_area>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let area = required(band, "band")?.band.bounds()?;
        bounds.required("bounds")?.set(area.map(parlor_area::from).unwrap_or_default());
        Ok(())
    })
}

/// Gives the band's part of a hash of the torus's cells, rule, size and generation. The exclusive or of all the
/// parts is the same for any number of bands, and in every version, so it can be a checkpoint's `origin`.
/// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_band_hash(
    band: Option<&parlor_band>,
    hash: Out<u64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        hash.required("hash")?.set(required(band, "band")?.band.hash()?);
        Ok(())
    })
}
