//! Patterns: where file formats and engines meet.
//!
//! Coordinates are Golly's: x grows to the right and y downwards. In a word of cells, the lowest bit is
//! the leftmost.

mod bitmap;
mod blocks;
mod bytemap;
mod canvas;
mod cells;
mod flat;
mod logical;
mod operations;
mod symmetry;
pub mod tree;

use num_bigint::BigUint;

pub use self::bitmap::Bitmap;
pub use self::blocks::Block;
pub use self::bytemap::Bytemap;
pub use self::canvas::{Canvas, Viewport};
pub use self::cells::{Cells, Form};
pub use self::flat::Flat;
pub use self::logical::Logical;
pub use self::operations::Likeness;
pub use self::symmetry::Symmetry;
pub use self::tree::Tree;
use super::board::Board;
use super::rule::Rule;
pub use crate::life::area::{Area, Bounds, MAX_COORDINATE, too_far};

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
