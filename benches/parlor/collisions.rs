//! Searches that try many small patterns: from Python against lifelib, and from C against another build.

use std::path::Path;
use std::process::Command;

use crate::life::{self, NO_LIFELIB};
use crate::measure::{self, figure, heading, in_turns, root, row, scratch, times};

/// Each distance gives 128 collisions.
const DISTANCES: u32 = 32;
/// 1 takes every pattern in the box.
const STRIDE: u32 = 1;

pub fn collisions() {
    let sample = |library: &str, distances: u32| {
        life::self_timed(life::python("time_collisions.py").args([library, &distances.to_string()]))
    };
    if sample("lifelib", 1).is_none() {
        println!("Skipped: {NO_LIFELIB}");
        return;
    }
    let [ours, theirs] =
        in_turns(|index| sample(["parlor", "lifelib"][index], DISTANCES).expect("the loop runs"));
    assert_eq!(ours.stdout, theirs.stdout, "collisions, different outcomes and cells");
    let count: f64 = ours.stdout.split(',').next().and_then(|count| count.parse().ok()).expect("a count");
    heading(&["From Python", "Parlor, a second", "lifelib", "Against lifelib"]);
    row(&[
        format!("{count} pairs of gliders joined, run 512 generations and classified"),
        figure(count / ours.seconds),
        figure(count / theirs.seconds),
        times(theirs.seconds / ours.seconds),
    ]);
}

fn census_program(checkout: &Path, name: &str) -> Command {
    let mut compiler = Command::new("cc");
    compiler
        .args(["-O2", "-I"])
        .arg(checkout.join("include"))
        .arg(root().join("benches/peers/census_boxes.c"));
    compiler.arg(checkout.join("build/libparlor.a")).args(["-lpthread", "-lm", "-ldl", "-o"]);
    measure::once(compiler.arg(scratch(name)));
    let mut program = Command::new(scratch(name));
    program.arg(STRIDE.to_string());
    program
}

pub fn boxes() {
    let Some(baseline) = life::baseline() else { return println!("Skipped: {}", life::NO_BASELINE) };
    let [ours, theirs] =
        measure::best([census_program(root(), "boxes"), census_program(&baseline, "boxes-baseline")]);
    assert_eq!(ours.stdout, theirs.stdout);
    heading(&["Census from C", "Parlor, s", "The baseline", "Against it"]);
    row(&[
        format!("Patterns in a 4x4 box: {}", ours.stdout.trim()),
        figure(ours.seconds),
        figure(theirs.seconds),
        times(theirs.seconds / ours.seconds),
    ]);
}
