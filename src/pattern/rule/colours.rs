//! The colours of a rule's states. The defaults are Golly's.

use std::iter;

use super::Rule;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const DEAD: Colour = [48, 48, 48];
pub const WHITE: Colour = [255, 255, 255];
const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];

impl Rule {
    /// One for each state.
    pub fn colours(&self) -> Vec<Colour> {
        match self {
            Self::LifeLike(_) => vec![DEAD, WHITE],
            Self::Generations(rule) => red_to_yellow(rule.states),
            Self::LargerThanLife(rule) => {
                iter::once(DEAD).chain(gradient(YELLOW, RED, rule.states - 1)).collect()
            }
            Self::Tree(tree) => tree.colours.clone(),
        }
    }
}

pub fn red_to_yellow(states: usize) -> Vec<Colour> {
    iter::once(DEAD).chain(gradient(RED, YELLOW, states - 1)).collect()
}

pub fn gradient(first: Colour, last: Colour, count: usize) -> impl Iterator<Item = Colour> {
    let steps = count.max(2) - 1;
    (0..count).map(move |step| {
        let mixed = |part: usize| usize::from(first[part]) * (steps - step) + usize::from(last[part]) * step;
        [0, 1, 2].map(|part| ((mixed(part) + steps / 2) / steps) as u8)
    })
}
