//! Well-known objects, by name.

use std::ffi::c_char;
use std::ptr;

use super::argument::string;
use super::error::parlor_error;
use super::guard::construct;
use super::options::parlor_options;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;
use crate::life::analysis::names;
use crate::life::format::{self, ReadAs, ReadOptions, apgcode};

/// Makes a universe of a well-known object of Life, by its name in any case and spacing, or of any apgcode. It is on
/// the plane, unless `options` say otherwise. Free it with parlor_universe_free.
/// Errors: ARGUMENT, also for an unknown name, where parlor_error_option_value gives a near one if there is any;
/// INPUT, MEMORY. Threads: shared.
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
            let (name, cells) = names::find(name)?;
            format::named(name, cells, &reading, settings.budget)?
        };
        parlor_universe::start(loaded, reading.b0, settings)
    })
}

/// One of the names that parlor_universe_from_name knows, from 0, or NULL past the last. Later versions may add
/// more, at any place. The text is static. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_object_name(index: usize) -> *const c_char {
    names::list().nth(index).map_or(ptr::null(), |name| names::terminated(name).as_ptr())
}
