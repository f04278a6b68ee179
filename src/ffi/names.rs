//! Well-known objects and Catagolue's soups, by name.

use std::ffi::{CStr, c_char};
use std::ptr;

use parlor_analysis::lexicon::{self, Class, Known};
use parlor_base::Result;
use parlor_format as format;
use parlor_format::{ReadAs, ReadOptions, apgcode};
use parlor_pattern::{SoupSymmetry, catagolue_soup};

use super::argument::{optional_string, string};
use super::error::parlor_error;
use super::guard::construct;
use super::options::parlor_options;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;

/// Makes a universe of a well-known object of Life, by its name in any case and spacing, or of any apgcode. It
/// is on the plane, unless `options` say otherwise. Free it with parlor_universe_free.
/// Errors: ARGUMENT, also for an unknown name, where parlor_error_option_value gives a near one if there is
/// any; INPUT, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_from_name(
    options: Option<&parlor_options>,
    name: *const c_char,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller passes a string or NULL.
        let name = unsafe { string(name, "name") }?.trim();
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        let reading = ReadOptions { read_as: Some(ReadAs::Apgcode), ..reading };
        let loaded = if apgcode::has_prefix(name.as_bytes()) {
            format::read(name.as_bytes(), &reading, settings.budget)?
        } else {
            let known = Known::find(name)?;
            let mut loaded = format::named(known.name, known.cells()?, &reading, settings.budget)?;
            loaded.pattern.description.comments.extend(known.credit.map(String::from));
            loaded
        };
        parlor_universe::start(loaded, reading.b0, settings)
    })
}

/// One of the names that parlor_universe_from_name knows, from 0, or NULL past the last. Later versions may
/// add more, at any place. The text is static. Threads: any. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_object_name(index: usize) -> *const c_char {
    lexicon::listed(index).map_or(ptr::null(), CStr::as_ptr)
}

/// What the object that parlor_object_name gives for `index` is: "still life", "oscillator", "spaceship", "gun",
/// "puffer", "breeder", "methuselah", "circuit" or "other". NULL past the last. The text is static. Threads: any.
/// Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_object_kind(index: usize) -> *const c_char {
    lexicon::listed_class(index).map_or(ptr::null(), |class| class.name().as_ptr())
}

/// That object's period. 0 if it has none, and past the last. Threads: any. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_object_period(index: usize) -> u64 {
    lexicon::listed_class(index).and_then(Class::period).unwrap_or(0)
}

/// # Safety
/// `symmetry` is a string or NULL.
pub(super) unsafe fn soup_named(name: &str, symmetry: *const c_char) -> Result<(&str, SoupSymmetry)> {
    // SAFETY: the caller's promise is passed on.
    let given = unsafe { optional_string(symmetry, "symmetry") }?.map(SoupSymmetry::parse);
    SoupSymmetry::split(name, given.transpose()?)
}

/// Makes a universe of the soup that Catagolue and apgsearch make from `id`. `symmetry` is one of their names,
/// such as "D8_1". If it is NULL, the id may start with that and a slash, or else it is "C1". The soup is on
/// the plane, unless `options` say otherwise. Free it with parlor_universe_free.
/// Errors: ARGUMENT, INPUT, MEMORY. Threads: shared. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_universe_from_soup(
    options: Option<&parlor_options>,
    id: *const c_char,
    symmetry: *const c_char,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller passes strings or NULL.
        let (id, symmetry) = unsafe { soup_named(string(id, "id")?, symmetry) }?;
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        let reading = ReadOptions { read_as: Some(ReadAs::Apgcode), ..reading };
        let name = format!("soup {}", symmetry.before(id.escape_debug()));
        let loaded = format::named(&name, catagolue_soup(id, symmetry)?, &reading, settings.budget)?;
        parlor_universe::start(loaded, reading.b0, settings)
    })
}
