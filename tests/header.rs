//! `include/parlor.h` must be what cbindgen writes. `make header` runs this test to rewrite it.

use std::{env, fs};

#[test]
fn the_header_has_not_drifted() {
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src("src/ffi/mod.rs")
        .generate()
        .unwrap()
        .write(&mut fresh);
    if env::var_os("PARLOR_WRITE_HEADER").is_some() {
        fs::write("include/parlor.h", &fresh).unwrap();
    }
    assert!(fs::read("include/parlor.h").unwrap() == fresh, "include/parlor.h is stale; run `make header`");
}
