//! Identify, census, populations and pictures, through the program and the C API.

#[path = "../support/mod.rs"]
mod support;

mod collections;
mod corpus;
mod pictures;
mod reports;
mod searches;
mod soups;
#[cfg(target_os = "linux")]
mod stopping;

use support::{GUN, command, fact, life, root, run};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

/// The values under `keys` in the output of `--identify`, with "-" for any that is not there.
fn facts(report: &str, keys: &[&str]) -> String {
    keys.iter().map(|key| fact(report, key).replace("none given", "-")).collect::<Vec<_>>().join(", ")
}
