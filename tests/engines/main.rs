//! The engines through `game_of_life`: against bgolly and published figures, and within their memory.

mod golly;
mod memory;
mod published;
#[path = "../support/mod.rs"]
mod support;

const PLANE_ENGINES: [&str; 4] = ["auto", "tiles", "hashlife", "streamlife"];

/// The output of a run that must succeed.
#[track_caller]
fn life(arguments: &str, input: impl AsRef<[u8]>) -> String {
    support::life(arguments, input).ok()
}

/// A 50% soup of this size, as RLE for the plane.
fn plane_soup(size: &str, seed: usize, rule: &str) -> String {
    let soup = life(&format!("--random --seed {seed} --board {size} --rule {rule} --format rle"), "");
    life("--board plane --format rle", soup)
}
