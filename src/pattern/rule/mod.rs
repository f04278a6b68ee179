//! Rules, in five families.

mod built_in;
mod colours;
mod file;
mod generations;
mod larger_than_life;
mod life_like;
mod marked;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

pub use self::generations::{Generations, aged};
pub use self::larger_than_life::{LargerThanLife, Shape};
pub use self::life_like::{Counts, LifeLike, Neighbourhood};
pub use self::marked::{Marked, Markings};
pub use self::spelling::ParsedRule;
pub use self::tree::RuleTree;

/// A cell's state is a byte. 0 is empty space, and any other counts as alive unless the rule has markings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    LifeLike(LifeLike),
    Generations(Generations),
    Marked(Marked),
    LargerThanLife(LargerThanLife),
    Tree(Arc<RuleTree>),
}

/// The shape of the cells that a rule's squares stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// Each row lies half a cell to the left of the one above.
    Hexagonal,
    /// A triangle points down where x + y is even, and otherwise up. Both count from the top-left cell of a board that
    /// has edges. So a pattern stays the same only when it moves by an even number of cells in all.
    Triangular,
}

impl Rule {
    pub const LIFE: Self = Self::LifeLike(LifeLike::LIFE);

    pub fn life_like(&self) -> Option<LifeLike> {
        if let Self::LifeLike(rule) = self { Some(*rule) } else { None }
    }

    /// From 2 to 256.
    pub fn states(&self) -> usize {
        match self {
            Self::LifeLike(_) => 2,
            Self::Generations(rule) => rule.states,
            Self::Marked(rule) => rule.markings.states(),
            Self::LargerThanLife(rule) => rule.states,
            Self::Tree(tree) => tree.states,
        }
    }

    /// How far a cell's furthest neighbour is, across or down.
    pub fn range(&self) -> usize {
        if let Self::LargerThanLife(rule) = self { rule.reach() } else { 1 }
    }

    pub fn lattice(&self) -> Lattice {
        let neighbourhood = match self {
            Self::LifeLike(rule) | Self::Generations(Generations { rule, .. }) => rule.neighbourhood(),
            Self::Marked(rule) => rule.neighbourhood,
            Self::LargerThanLife(rule) => return rule.lattice(),
            Self::Tree(tree) => tree.neighbourhood,
        };
        if neighbourhood == Neighbourhood::Hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        match self {
            Self::LifeLike(rule) | Self::Generations(Generations { rule, .. }) => rule.has_b0(),
            Self::Marked(_) => false,
            Self::LargerThanLife(rule) => rule.next_everywhere(0) != 0,
            Self::Tree(tree) => tree.next([0; 9]) != 0,
        }
    }

    /// Whether Golly holds inverted cells at an even or an odd generation, so that empty space stays empty under B0.
    /// It does so always if full space stays full, and otherwise at odd generations. On an endless board, so does Parlor.
    pub fn is_inverted_at(&self, is_odd: bool) -> bool {
        match self {
            Self::LifeLike(rule) if rule.has_b0() => is_odd || rule.next(LifeLike::FULL),
            Self::LargerThanLife(rule) if rule.states == 2 && self.has_b0() => {
                is_odd || rule.next_everywhere(1) == 1
            }
            _ => false,
        }
    }
}

impl From<RuleTree> for Rule {
    fn from(tree: RuleTree) -> Self {
        Self::Tree(Arc::new(tree))
    }
}
