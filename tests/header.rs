//! `include/parlor.h` must be what cbindgen writes. `make header` runs this test to rewrite it.

use std::{env, fs};

/// `make header` also runs clang-format, which moves spaces and the line breaks in comments.
fn without_layout(header: &str) -> String {
    header.split_whitespace().filter(|&word| word != "//").collect()
}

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
    let committed = fs::read_to_string("include/parlor.h").unwrap();
    let fresh = String::from_utf8(fresh).unwrap();
    assert!(
        without_layout(&committed) == without_layout(&fresh),
        "include/parlor.h is stale; run `make header`"
    );
}
