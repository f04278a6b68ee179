//! What Golly 5 makes of a rule.

use super::counts::Style;
use crate::board::{Board, Topology};
use crate::rule::{LargerThanLife, Rule};

/// Golly's limits on a rule's spelling, and on a board under Larger than Life.
const MAX_LENGTH: usize = 2000;
const MAX_CELLS: i128 = 1_000_000_000;

impl Rule {
    /// Golly's spelling of the rule on `board`, as in `B3/S23:T80,25`.
    pub fn spelled_on(&self, board: Board) -> String {
        let rule = self.spelled(Style::Golly);
        board.suffix().map_or(rule.clone(), |suffix| format!("{rule}:{suffix}"))
    }

    /// Why Golly would refuse the rule on `board`, or run it otherwise. It goes on from "Golly ".
    pub fn golly_objection(&self, board: Board) -> Option<&'static str> {
        let has_dead_edges = board.grid().is_some_and(|grid| grid.topology == Topology::Dead);
        match self {
            Self::Generations(_) | Self::LargerThanLife(_) if self.states() > 2 && self.has_b0() => {
                Some("does not bring empty space to life under a rule of more than two states")
            }
            _ if has_dead_edges && self.is_inverted_at(true) => {
                Some("brings the space beyond a dead edge to life under B0")
            }
            _ if self.spelled_on(board).len() >= MAX_LENGTH => {
                Some("takes no rule of 2,000 characters or more")
            }
            Self::LargerThanLife(rule) if self.has_b0() && has_unusual_weights(rule) => {
                Some("runs B0 otherwise where states have weights or a weight is negative")
            }
            Self::LargerThanLife(rule) if board != Board::Plane => board_objection(rule, board),
            _ => None,
        }
    }
}

fn has_unusual_weights(rule: &LargerThanLife) -> bool {
    rule.state_weights().is_some_and(|weights| weights != [0, 1]) || *rule.sums().start() < 0
}

fn board_objection(rule: &LargerThanLife, board: Board) -> Option<&'static str> {
    match board.grid().filter(|grid| matches!(grid.topology, Topology::Torus | Topology::Dead)) {
        None => Some("runs Larger than Life only on the plane, a plain torus, or a board with dead edges"),
        Some(grid) if grid.width.min(grid.height) < 2 * rule.reach() as i64 => {
            Some("enlarges a board that is narrower than twice the rule's range")
        }
        Some(grid) if i128::from(grid.width) * i128::from(grid.height) > MAX_CELLS => {
            Some("runs Larger than Life on no more than a billion cells")
        }
        Some(_) => None,
    }
}
