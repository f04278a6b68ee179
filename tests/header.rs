//! `include/parlor.h` must be what cbindgen writes. `make header` runs this test to rewrite it.

mod support;

use std::path::{Path, PathBuf};
use std::{env, fs};

use support::files_under;

/// `make header` also runs clang-format, which moves spaces and the line breaks in comments.
fn without_layout(header: &str) -> String {
    header.split_whitespace().filter(|&word| word != "//").collect()
}

/// A copy of `src/ffi`. cbindgen would declare a type for each `Out<T>`, and knows that a `NonNull<T>` is a `T *`.
fn boundary_with_plain_outputs() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ffi");
    for file in files_under("src/ffi") {
        let copy = folder.join(&file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read_to_string(file).unwrap().replace(": Out<", ": NonNull<")).unwrap();
    }
    folder.join("src/ffi")
}

#[test]
fn the_header_has_not_drifted() {
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src(boundary_with_plain_outputs().join("lib.rs"))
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
