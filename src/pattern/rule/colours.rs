//! The colours of a rule's states. The defaults are Golly's.

use std::iter;

use super::{Markings, Rule};

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const DEAD: Colour = [48, 48, 48];
pub const WHITE: Colour = [255, 255, 255];
const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];

#[rustfmt::skip]
const HISTORY: [Colour; 7] = [
    [48, 48, 48], [0, 255, 0], [0, 0, 128], [216, 255, 216], [255, 0, 0], [255, 255, 0],
    [96, 96, 96],
];
#[rustfmt::skip]
const SUPER: [Colour; 26] = [
    [48, 48, 48], [0, 255, 0], [0, 0, 160], [255, 216, 255], [255, 0, 0], [255, 255, 0],
    [96, 96, 96], [255, 105, 180], [128, 0, 128], [0, 191, 255], [0, 64, 128], [64, 224, 208],
    [0, 128, 64], [255, 255, 255], [255, 99, 71], [250, 128, 114], [219, 112, 147], [255, 165, 0],
    [245, 222, 179], [0, 255, 255], [192, 192, 192], [192, 255, 128], [255, 182, 193], [0, 255, 127],
    [1, 1, 1], [255, 0, 127],
];
#[rustfmt::skip]
const INVESTIGATOR: [Colour; 21] = [
    [0, 0, 0], [0, 236, 91], [0, 192, 254], [254, 0, 0], [254, 254, 254], [75, 75, 75],
    [239, 41, 254], [64, 0, 128], [254, 230, 0], [150, 128, 0], [130, 200, 0], [0, 120, 40],
    [254, 140, 0], [140, 70, 0], [0, 0, 254], [192, 192, 192], [128, 128, 128], [254, 112, 140],
    [174, 0, 168], [0, 152, 127], [0, 73, 59],
];

impl Rule {
    /// One for each state.
    pub fn colours(&self) -> Vec<Colour> {
        match self {
            Self::LifeLike(_) => vec![DEAD, WHITE],
            Self::Generations(rule) => red_to_yellow(rule.states),
            Self::Marked(rule) => match rule.markings {
                Markings::History => HISTORY.into(),
                Markings::Super => SUPER.into(),
                Markings::Investigator => INVESTIGATOR.into(),
            },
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
