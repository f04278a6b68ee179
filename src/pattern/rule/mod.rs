//! Rules, in four families.

mod built_in;
mod colours;
mod file;
mod generations;
mod larger_than_life;
mod life_like;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

pub use self::generations::{Generations, aged};
pub use self::larger_than_life::{LargerThanLife, Shape};
pub use self::life_like::{Counts, LifeLike, Neighbourhood};
pub use self::spelling::ParsedRule;
pub use self::tree::RuleTree;

/// A cell's state is a byte. 0 is dead, and any other counts as alive unless the rule `is_history`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    LifeLike(LifeLike),
    Generations(Generations),
    LargerThanLife(LargerThanLife),
    Tree(Arc<RuleTree>),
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
            Self::LargerThanLife(rule) => rule.states,
            Self::Tree(tree) => tree.states,
        }
    }

    /// Whether only odd states are alive, and the even ones are markings and walls.
    pub fn is_history(&self) -> bool {
        matches!(self, Self::Tree(tree) if tree.states == 7 && tree.name.ends_with("History"))
    }

    /// How far a cell's furthest neighbour is.
    pub fn range(&self) -> usize {
        if let Self::LargerThanLife(rule) = self { rule.range } else { 1 }
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        match self {
            Self::LifeLike(rule) | Self::Generations(Generations { rule, .. }) => rule.has_b0(),
            Self::LargerThanLife(rule) => rule.next(0, 0) != 0,
            Self::Tree(tree) => tree.next([0; 9]) != 0,
        }
    }
}

impl From<RuleTree> for Rule {
    fn from(tree: RuleTree) -> Self {
        Self::Tree(Arc::new(tree))
    }
}
