//! Generations: Life-like rules whose cells take several generations to die.

use super::LifeLike;

/// Only cells in state 1 count as neighbours, and only those in state 0 can be born. One that does not
/// survive goes through each later state, and then to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generations {
    pub rule: LifeLike,
    /// From 3 to 256.
    pub states: usize,
}

/// The next state of a cell, where `lives` says whether its neighbours would give a birth or let it survive.
#[inline(always)]
pub fn aged(state: u8, lives: bool, states: usize) -> u8 {
    // In bytes and with no branch, so that a loop of these is vectorised. The 256th state wraps round to 0.
    let older = state.wrapping_add((state != 0).into());
    let older = if older == states as u8 { 0 } else { older };
    if lives & (state < 2) { 1 } else { older }
}

impl Generations {
    /// The next state of the middle of a 3x3 block, in reading order.
    pub fn next(&self, block: [u8; 9]) -> u8 {
        let live = block.iter().rev().fold(0, |live, &state| live << 1 | usize::from(state == 1));
        aged(block[4], self.rule.next(live), self.states)
    }
}
