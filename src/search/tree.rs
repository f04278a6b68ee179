//! What the searches of a tree have in common.

use std::time::Instant;

use parlor_base::Result;

use crate::{Cell, Solution};

/// A subtree that is yet to be explored, named by the path to it in a method's own terms. The empty path is
/// the whole tree. Parts need nothing from each other, so threads and processes can share them, and a file
/// can hold them.
pub type Part = Box<[u16]>;

/// The bounds of one turn of work.
#[derive(Clone, Copy)]
pub struct Turn {
    pub end: Instant,
    pub max_population: Option<u64>,
    /// Whether every solution is wanted, so that two paths to one state are both of use.
    pub wants_every_path: bool,
    /// Whether so many parts are waiting that it is better to finish some than to make more.
    pub is_crowded: bool,
}

#[derive(Default)]
pub struct Outcome {
    /// How many of the parts it began. The rest are untouched.
    pub begun: usize,
    /// What remains of those, the deepest last. Of the parts that share a fingerprint, one is enough.
    pub left: Vec<(Part, Option<u128>)>,
    pub found: Vec<Solution>,
    /// The furthest that it got, if that is further than before, and a measure of how far.
    pub partial: Option<(usize, Vec<Cell>)>,
}

/// One thread's tables and scratch space for a tree.
pub trait Explorer: Send {
    /// Makes some progress on at least the first part. It ends the turn soon after a solution.
    fn explore(&mut self, parts: &[Part], turn: Turn) -> Result<Outcome>;

    /// About how much memory it holds between turns.
    fn bytes(&self) -> usize;
}

/// Counts steps, so that the clock is seldom read.
pub struct Timer {
    end: Instant,
    steps: u32,
    is_late: bool,
}

impl Timer {
    pub fn new(turn: Turn) -> Self {
        Self { end: turn.end, steps: 0, is_late: false }
    }

    #[inline]
    pub fn step(&mut self) {
        self.steps = self.steps.wrapping_add(1);
        self.is_late |= self.steps.is_multiple_of(128) && Instant::now() >= self.end;
    }

    pub fn expire(&mut self) {
        self.is_late = true;
    }

    pub fn is_late(&self) -> bool {
        self.is_late
    }
}
