//! Any rule on the nearest neighbours, as a decision tree. Rule files and built-in automata compile to this.

mod builder;

pub(super) use self::builder::Builder;
use super::colours::Colour;

/// Each node is `states` entries of `nodes`, one for each state of the cell that it asks about. An entry is
/// where the next node starts, or, once the last cell has been asked about, the answer.
#[derive(Debug, PartialEq, Eq)]
pub struct RuleTree {
    pub name: String,
    /// From 2 to 256.
    pub states: usize,
    /// The cells that are asked about: `MOORE` or `VON_NEUMANN`.
    pub cells: &'static [usize],
    pub nodes: Vec<u32>,
    pub root: u32,
    /// One for each state.
    pub colours: Vec<Colour>,
}

impl RuleTree {
    /// Places in a 3x3 block, in the order that Golly's trees ask about them.
    pub const MOORE: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];
    pub const VON_NEUMANN: &[usize] = &[1, 3, 5, 7, 4];

    /// The next state of the middle of a 3x3 block, in reading order.
    pub fn next(&self, block: [u8; 9]) -> u8 {
        self.cells.iter().fold(self.root, |node, &cell| self.nodes[node as usize + usize::from(block[cell])])
            as u8
    }
}
