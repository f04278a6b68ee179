//! Patterns: where file formats and engines meet.
//!
//! Coordinates are Golly's: x grows to the right and y downwards. In a word of cells, the lowest bit is
//! the leftmost.

mod area;
mod bitmap;
mod blocks;
mod canvas;
pub mod tree;

use num_bigint::{BigInt, BigUint};

pub use self::area::{Area, Bounds, MAX_COORDINATE};
pub use self::bitmap::Bitmap;
pub use self::blocks::Block;
pub use self::canvas::{Canvas, Viewport};
pub use self::tree::Tree;
use super::board::Board;
use super::rule::Rule;
use crate::error::Result;
use crate::memory::Budget;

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

/// A set of live cells, in whichever form it came.
pub enum Cells {
    Flat(Bitmap),
    Tree(Tree),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Flat(Bitmap::default())
    }
}

impl Cells {
    pub fn population(&self) -> Result<BigUint> {
        match self {
            Self::Flat(bitmap) => Ok(bitmap.population().into()),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bounds(&self) -> Result<Option<Bounds>> {
        match self {
            Self::Flat(bitmap) => Ok(bitmap.bounds().map(Bounds::from)),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Flat(bitmap) => bitmap.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(match self {
            Self::Flat(bitmap) => Self::Flat(bitmap.try_clone()?),
            Self::Tree(tree) => Self::Tree(tree.try_clone()?),
        })
    }

    /// Fails, before it allocates, for a tree that is too large or too far out.
    pub fn into_bitmap(self, budget: Budget) -> Result<Bitmap> {
        match self {
            Self::Flat(bitmap) => Ok(bitmap),
            Self::Tree(tree) => tree.flatten((&BigInt::ZERO, &BigInt::ZERO), budget),
        }
    }

    pub fn into_tree(self, budget: Budget) -> Result<Tree> {
        match self {
            Self::Flat(bitmap) => Tree::from_bitmap(&bitmap, (&BigInt::ZERO, &BigInt::ZERO), budget),
            Self::Tree(tree) => Ok(tree),
        }
    }
}
