//! `game_of_life` without its player: options, batch runs, plain frames, the shipped patterns and limits.

mod batch;
mod frames;
mod limits;
mod objects;
mod options;
mod patterns;
mod saving;
mod stopping;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use support::{command, fact, life};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
