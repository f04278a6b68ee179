//! `include/parlor.h` must be what cbindgen writes. `make header` runs this test to rewrite it.

mod support;

use std::collections::BTreeMap;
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

/// The names that a module of `src/ffi` and its own modules give to C, in order.
fn names_in(module: &str) -> Vec<String> {
    let is_its = |file: &String| file[8..].split(['.', '/']).next() == Some(module);
    let source: String = files_under("src/ffi")
        .into_iter()
        .filter(is_its)
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    let public = source.lines().filter(|line| line.starts_with("pub "));
    public.filter_map(|line| c_names(line).next()).map(String::from).collect()
}

fn c_names(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with("parlor_") || word.starts_with("PARLOR_"))
}

/// A paragraph of the header, without its comment.
fn code_of(paragraph: &str) -> String {
    paragraph.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ")
}

/// The name that a declaration introduces.
fn declared_by(paragraph: &str) -> Option<String> {
    let code = code_of(paragraph);
    let head =
        code.split_once("(*").filter(|_| code.starts_with("typedef")).map_or(&code[..], |parts| parts.1);
    c_names(head.split('(').next()?).last().map(String::from)
}

/// Moves a declaration to `header`, after any type that it needs.
fn declare(name: &str, waiting: &mut BTreeMap<String, &str>, header: &mut String) {
    if let Some(paragraph) = waiting.remove(name) {
        c_names(&code_of(paragraph)).for_each(|needed| declare(needed, waiting, header));
        *header += &format!("{paragraph}\n\n");
    }
}

/// cbindgen puts all constants first and then all types. This puts each in the section of its module.
fn in_sections(plain: &str) -> String {
    let (head, rest) = plain.split_at(plain.find("// The version of this header").unwrap());
    let (body, trailer) = rest.split_at(rest.rfind("#ifdef __cplusplus").unwrap());
    let mut waiting = body.split("\n\n").filter_map(|each| Some((declared_by(each)?, each.trim()))).collect();
    let mut contents = String::from("// Contents:\n");
    let mut sections = String::new();
    let mut numbers = 1..;
    for line in fs::read_to_string("src/ffi/lib.rs").unwrap().lines() {
        if let Some(title) = line.strip_prefix("// ") {
            let number = numbers.next().unwrap();
            contents += &format!("// {number:3}. {title}\n");
            sections += &format!("// {0}\n// {number}. {title}\n// {0}\n\n", "=".repeat(100));
        } else if let Some(module) = line.strip_prefix("pub mod ") {
            for name in names_in(module.trim_end_matches(';')) {
                declare(&name, &mut waiting, &mut sections);
            }
        }
    }
    assert!(waiting.is_empty(), "in no section: {:?}", waiting.keys());
    head.replace("// Contents:\n", &contents) + &sections + trailer
}

#[test]
fn the_header_has_not_drifted() {
    let mut plain = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src(boundary_with_plain_outputs().join("lib.rs"))
        .generate()
        .unwrap()
        .write(&mut plain);
    let fresh = in_sections(&String::from_utf8(plain).unwrap());
    if env::var_os("PARLOR_WRITE_HEADER").is_some() {
        fs::write("include/parlor.h", &fresh).unwrap();
    }
    let committed = fs::read_to_string("include/parlor.h").unwrap();
    assert!(
        without_layout(&committed) == without_layout(&fresh),
        "include/parlor.h is stale; run `make header`"
    );
}
