//! The library's version.

use std::ffi::c_char;

/// The version of this header. A later library with the same major version keeps all that it declares.
pub const PARLOR_VERSION_MAJOR: u32 = 1;
/// Rises when something is added.
pub const PARLOR_VERSION_MINOR: u32 = 2;
/// Rises when something is mended.
pub const PARLOR_VERSION_PATCH: u32 = 0;

const fn is(number: u32, digits: &str) -> bool {
    matches!(u32::from_str_radix(digits, 10), Ok(parsed) if parsed == number)
}

// cbindgen needs the numbers spelled out, so they are checked against Cargo.toml.
const _: () = assert!(
    is(PARLOR_VERSION_MAJOR, env!("CARGO_PKG_VERSION_MAJOR"))
        && is(PARLOR_VERSION_MINOR, env!("CARGO_PKG_VERSION_MINOR"))
        && is(PARLOR_VERSION_PATCH, env!("CARGO_PKG_VERSION_PATCH"))
);

/// The version of the library that is linked, as "major.minor.patch". Never freed. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
