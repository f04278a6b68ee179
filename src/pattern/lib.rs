//! Patterns: where file formats and engines meet.
//!
//! A [`Pattern`] is all that a file can hold: [`Cells`], a [`rule`], a [`Board`], a generation and a description.
//! Nothing here reads a pattern's file or runs one.
//!
//! - Cells lie flat, in stretches of rows, as a [`Bitmap`] or with more states a [`Bytemap`]. Or they are in a
//!   [`Tree`], which stores equal squares once and so can hold more cells than memory could.
//! - Cells are values, which can be joined, cut, moved, turned and compared in either form.
//! - An [`Area`] is a rectangle in machine integers, and [`Bounds`] are one of any size.
//! - A [`Canvas`] gathers cells into the pixels of a [`Viewport`].
//! - A [`Soup`] is random cells from a seed.
//! - A [`Detector`] finds where a run repeats. An [`Orbit`] is one period of something that does, and its [`Course`]
//!   tells whether it has escaped.
//!
//! Coordinates are Golly's: x grows to the right and y downwards. In a word of cells, the lowest bit is
//! the leftmost.

mod area;
mod bitmap;
mod blocks;
mod board;
mod bytemap;
mod canvas;
mod cells;
pub mod count;
mod cycle;
mod flat;
mod logical;
mod operations;
pub mod rule;
mod soup;
mod symmetry;
pub mod tree;

use num_bigint::BigUint;

pub use self::area::{Area, Bounds, MAX_COORDINATE, too_far};
pub use self::bitmap::Bitmap;
pub use self::blocks::Block;
pub use self::board::{Board, Edges, Grid, Share, Topology, Tube};
pub use self::bytemap::Bytemap;
pub use self::canvas::{Canvas, Viewport};
pub use self::cells::{Cells, Form};
pub use self::cycle::{
    Course, Detector, Motion, Orbit, Snapshot, islands, least_period, shift_between, strides,
};
pub use self::flat::Flat;
pub use self::logical::Logical;
pub use self::operations::Likeness;
use self::rule::Rule;
pub use self::soup::{PLANE_SIDE, Soup, SoupSymmetry, catagolue_soup};
pub use self::symmetry::Symmetry;
pub use self::tree::Tree;

/// All that a saved file can hold. On a bounded board, the cells lie within it.
pub struct Pattern {
    pub cells: Cells,
    pub rule: Rule,
    pub board: Board,
    pub generation: BigUint,
    pub description: Description,
}

impl Pattern {
    /// At generation 0, with no description.
    pub fn new(cells: Cells, rule: Rule, board: Board) -> Self {
        Self { cells, rule, board, generation: BigUint::ZERO, description: Description::default() }
    }
}

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}
