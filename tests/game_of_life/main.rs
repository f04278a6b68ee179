//! `game_of_life` without its player: options, batch runs, plain frames, the shipped patterns and limits.

mod batch;
mod frames;
mod limits;
mod options;
mod patterns;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use std::process::Command;

use support::{Run, fact, program, root, run};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// `game_of_life` at the root, with arguments that spaces separate.
fn command(arguments: &str) -> Command {
    let mut command = program("game_of_life");
    command.current_dir(root()).args(arguments.split_whitespace());
    command
}

fn life(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input)
}
