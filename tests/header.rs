//! `include/parlor.h` must be what cbindgen writes. `make header` runs this test to rewrite it.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// `make header` also runs clang-format, which moves spaces and the line breaks in comments.
fn without_layout(header: &str) -> String {
    header.split_whitespace().filter(|&word| word != "//").collect()
}

/// A copy of `src/ffi`. cbindgen would declare a type for each `Out<T>`, and knows that a `NonNull<T>` is a `T *`.
fn boundary_with_plain_outputs() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ffi");
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir("src/ffi").unwrap().map(Result::unwrap) {
        let source = fs::read_to_string(file.path()).unwrap().replace(": Out<", ": NonNull<");
        fs::write(folder.join(file.file_name()), source).unwrap();
    }
    folder
}

#[test]
fn the_header_has_not_drifted() {
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src(boundary_with_plain_outputs().join("mod.rs"))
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
