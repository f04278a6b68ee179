//! Finding patterns: ships, oscillators, still lifes, predecessors and catalysts.
//!
//! A [`Question`] says what is wanted, and a [`Portfolio`] answers it:
//!
//! ```text
//! let mut question = Question::new("spaceship", pattern, None, budget)?;
//! question.set("velocity", "c/3")?;
//! let ship = Portfolio::new(question, settings)?.next(&mut progress)?;
//! ```
//!
//! No one method suits every question, so several run side by side and the first answer counts:
//!
//! - `backtrack` decides cell after cell. It is best in narrow boxes, and at proving that there is nothing.
//! - `rows` adds whole rows to a strip of any length. It is best for ships.
//! - `sat` hands clauses to Kissat. It is best for predecessors and roomy boxes.
//! - `seeds` runs random patterns. It is best for oscillators of long periods.
//! - `catalyst` puts still lifes where a reaction first reaches them.
//!
//! `pose` turns a question into the `problem` that backtracking and SAT share. `plan` chooses the methods,
//! and the smaller boxes and added symmetries in which an answer may come far sooner. Each is a `lane`, and
//! `schedule` shares the threads' time among those. All but SAT search a `tree`, whose unexplored parts can
//! be saved, or lent to another process. No answer is given before `check` has run it on the engines.

mod backtrack;
mod catalyst;
mod check;
mod field;
mod group;
mod lane;
mod plan;
mod portfolio;
mod pose;
mod problem;
mod question;
mod rows;
mod sat;
mod saved;
mod schedule;
mod seeds;
mod table;
mod template;
#[cfg(test)]
mod tests;
mod title;
mod tree;
mod velocity;

pub use self::portfolio::{Portfolio, deadline_after};
pub use self::question::Question;

/// x and y.
type Cell = (i64, i64);

/// The live cells of an answer in reading order: its first generation, and for a grid each of the others too.
type Solution = Vec<Vec<Cell>>;
