//! Pattern files and rules, through the program and the C API.

#[path = "../support/mod.rs"]
mod support;

mod corpus;
mod defaults;
mod golly;
mod limits;
mod saving;
mod states;

use std::path::Path;

use support::{Run, fact, program, run};

fn life(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(program("game_of_life").args(arguments), input)
}

fn life_on(file: &Path, arguments: &[&str]) -> Run {
    run(program("game_of_life").args(arguments).arg(file), "")
}

/// The header and runs of an RLE file, on one line.
fn without_comments(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#')).collect()
}
