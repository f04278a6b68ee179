//! The player, driven through a pseudo-terminal. Each test waits for what should appear, never for a time.

mod building;
mod circuits;
mod editing;
mod example;
mod looks;
mod mouse;
mod pasting;
mod script;
mod session;
mod space;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod time;
mod tutorial;
mod unsaved;

use session::Live;

/// The cells of a picture in which `O` is alive.
fn live(picture: &str) -> Live {
    let rows = picture.lines().enumerate();
    rows.flat_map(|(y, row)| row.chars().enumerate().filter(|cell| cell.1 == 'O').map(move |(x, _)| (x, y)))
        .collect()
}

/// The same cells, moved up and left as far as they go.
fn shape(cells: &Live) -> Live {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// What a batch run gives, to hold the screen against.
fn batch(arguments: &str) -> Live {
    let mut command = support::capped("game_of_life", &[]);
    live(&support::run(command.args(arguments.split(' ')).args(["--format", "cells"]), "").ok())
}
