//! Pattern files and rules, through the program and the C API.

#[path = "../support/mod.rs"]
mod support;

mod corpus;
mod golly;
mod limits;
mod saving;

use std::path::Path;

use support::{Run, program, run};

fn life(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(program("game_of_life").args(arguments), input)
}

fn life_on(file: &Path, arguments: &[&str]) -> Run {
    run(program("game_of_life").args(arguments).arg(file), "")
}

/// A value in the output of `--info`.
fn fact<'a>(info: &'a str, key: &str) -> &'a str {
    info.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).unwrap_or("none given")
}

/// The header and runs of an RLE file, on one line.
fn without_comments(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#')).collect()
}
