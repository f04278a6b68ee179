//! Any rule on the nearest neighbours, as a decision tree. Rule files and built-in automata compile to this.

mod builder;

use std::fmt;

pub(super) use self::builder::Builder;
use super::Neighbourhood;
use super::colours::Colour;
use super::file::Matcher;

/// Each node is `states` entries of `nodes`, one for each state of the cell that it asks about. An entry is
/// where the next node starts, or, once the last cell has been asked about, the answer.
pub struct RuleTree {
    pub name: String,
    /// From 2 to 256.
    pub states: usize,
    /// The cells that are asked about: `MOORE` or `VON_NEUMANN`.
    pub cells: &'static [usize],
    pub nodes: Vec<u32>,
    pub root: u32,
    /// Takes the place of the nodes, for a table that would need too many.
    pub matcher: Option<Matcher>,
    /// As the rule declares it.
    pub neighbourhood: Neighbourhood,
    /// One for each state.
    pub colours: Vec<Colour>,
    /// Its rule file from the `@RULE` line on, with `\n` after each line, unless it is built in.
    pub file: Option<String>,
    /// Whether that came with a pattern, so that no folder can be expected to have it.
    pub came_with_pattern: bool,
}

impl RuleTree {
    /// Places in a 3x3 block, in the order that Golly's trees ask about them.
    pub const MOORE: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];
    pub const VON_NEUMANN: &[usize] = &[1, 3, 5, 7, 4];

    /// Itself, or the tree that its matcher has made since, which has the same `cells`.
    #[inline]
    pub fn fastest(&self) -> &Self {
        self.matcher.as_ref().and_then(Matcher::tree).unwrap_or(self)
    }

    /// The next state of the middle of a 3x3 block, in reading order.
    pub fn next(&self, block: [u8; 9]) -> u8 {
        let ask = |node: u32, &cell: &usize| self.nodes[node as usize + usize::from(block[cell])];
        match &self.matcher {
            Some(matcher) => matcher.next(block),
            None => self.cells.iter().fold(self.root, ask) as u8,
        }
    }
}

/// Where a rule came from, and how its file is laid out, make no difference.
impl PartialEq for RuleTree {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.states, self.cells, &self.colours)
            == (&other.name, other.states, other.cells, &other.colours)
            && (self.root, &self.nodes, &self.matcher) == (other.root, &other.nodes, &other.matcher)
    }
}

impl Eq for RuleTree {}

impl fmt::Debug for RuleTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} states)", self.name, self.states)
    }
}
