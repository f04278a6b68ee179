//! John von Neumann's automaton of 29 states, and Renato Nobili's three more, which let signals cross.
//!
//! Arrows (transmission states) carry pulses, and are ordinary or special. Confluent cells join, delay and
//! split them. Pulses into the ground state sensitise it, and those that follow spell what it becomes.

use parlor_base::Result;

use crate::rule::RuleTree;
use crate::rule::colours::{Colour, DEAD};
use crate::rule::tree::Builder;

pub const GROUND: u8 = 0;
/// The first of the four ordinary arrows at rest. Four excited ones follow, and then the same for special arrows.
const ARROW: u8 = 9;
/// The confluent cell at rest. Add 1 if it has taken a pulse, and 2 if it is giving one.
pub const CONFLUENT: u8 = 25;
/// A confluent cell that is passing a pulse across. The next passes one up or down, and the last both.
pub const CROSSING: u8 = 29;

#[rustfmt::skip]
const COLOURS: [Colour; 32] = [
    DEAD, [255, 0, 0], [255, 125, 0], [255, 150, 25], [255, 175, 50], [255, 200, 75], [255, 225, 100],
    [255, 250, 125], [251, 255, 0], [89, 89, 255], [106, 106, 255], [122, 122, 255], [139, 139, 255],
    [27, 176, 27], [36, 200, 36], [73, 255, 73], [106, 255, 106], [235, 36, 36], [255, 56, 56], [255, 73, 73],
    [255, 89, 89], [185, 56, 255], [191, 73, 255], [197, 89, 255], [203, 106, 255], [0, 255, 128],
    [255, 128, 64], [255, 255, 128], [33, 215, 215], [27, 176, 176], [24, 156, 156], [21, 137, 137],
];

/// A set of sides. Bits 0 to 3 are east, north, west and south, which are also an arrow's headings.
pub type Sides = u8;
const ACROSS: Sides = 0b0101;
const UP_AND_DOWN: Sides = 0b1010;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub heading: u8,
    pub special: bool,
    pub excited: bool,
}

impl Arrow {
    pub fn of(state: u8) -> Option<Self> {
        let bits = state.checked_sub(ARROW).filter(|&bits| bits < 16)?;
        Some(Self { heading: bits % 4, special: bits & 8 != 0, excited: bits & 4 != 0 })
    }

    pub fn state(self) -> u8 {
        ARROW + self.heading % 4 + 4 * u8::from(self.excited) + 8 * u8::from(self.special)
    }

    /// Whether any of `pulses` gets in. None does through the arrow's tip.
    pub fn takes(self, pulses: Sides) -> bool {
        pulses & !(1 << self.heading) != 0
    }
}

/// The side of the middle that a place in the block is on.
pub fn side_of(place: usize) -> u8 {
    match place {
        5 => 0,
        1 => 1,
        3 => 2,
        _ => 3,
    }
}

/// The sides on which a cell has each kind of neighbour.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Around {
    /// Ordinary arrows that point at the cell.
    pub inputs: Sides,
    /// Arrows of either kind that do not.
    pub outputs: Sides,
    /// Excited arrows that point at it.
    pub ordinary_pulses: Sides,
    pub special_pulses: Sides,
    /// Confluent cells that are giving a pulse in its direction.
    pub confluent_pulses: Sides,
}

impl Around {
    pub fn with(mut self, place: usize, state: u8) -> Self {
        let side = side_of(place);
        let when = |is_so: bool| Sides::from(is_so) << side;
        match Arrow::of(state) {
            Some(arrow) if arrow.heading != side ^ 2 => self.outputs |= when(true),
            Some(Arrow { special: true, excited, .. }) => self.special_pulses |= when(excited),
            Some(Arrow { excited, .. }) => {
                self.inputs |= when(true);
                self.ordinary_pulses |= when(excited);
            }
            None if state >= CROSSING => {
                self.confluent_pulses |= when((state - CROSSING + 1) >> (side % 2) & 1 == 1)
            }
            None => self.confluent_pulses |= when(state >= CONFLUENT + 2),
        }
        self
    }

    /// The next state of a confluent cell that joins its inputs. It takes a pulse if they all have one.
    pub fn joined(&self, state: u8) -> u8 {
        let takes = self.inputs != 0 && self.ordinary_pulses == self.inputs;
        let gives = state < CROSSING && (state - CONFLUENT) % 2 == 1;
        CONFLUENT + u8::from(takes) + 2 * u8::from(gives)
    }

    /// The next state of a confluent cell where two lines cross.
    pub fn crossed(&self) -> u8 {
        match (self.ordinary_pulses & ACROSS, self.ordinary_pulses & UP_AND_DOWN) {
            (0, 0) => CONFLUENT,
            (_, 0) => CROSSING,
            (0, _) => CROSSING + 1,
            _ => CROSSING + 2,
        }
    }

    fn jvn29(&self, state: u8) -> u8 {
        /// What the ground state and each sensitised state become, without a pulse and with one.
        const SPELLED: [[u8; 2]; 9] =
            [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, CONFLUENT], [9, 10]];
        let pulses = self.ordinary_pulses | self.special_pulses;
        match Arrow::of(state) {
            Some(arrow) if arrow.special && self.ordinary_pulses != 0 => GROUND,
            Some(arrow) if !arrow.special && self.special_pulses != 0 => GROUND,
            Some(arrow) => Arrow { excited: arrow.takes(pulses | self.confluent_pulses), ..arrow }.state(),
            None if state < ARROW => SPELLED[usize::from(state)][usize::from(pulses != 0)],
            None if self.special_pulses != 0 => GROUND,
            None => self.joined(state),
        }
    }

    fn nobili32(&self, state: u8) -> u8 {
        let on_both_axes = |sides: Sides| sides & ACROSS != 0 && sides & UP_AND_DOWN != 0;
        let next = self.jvn29(state);
        match state {
            _ if state < CONFLUENT || next == GROUND => next,
            _ if on_both_axes(self.inputs) && on_both_axes(self.outputs) => self.crossed(),
            // With nowhere to send a pulse and no new one, it remembers.
            ..CROSSING if self.outputs == 0 && (next - CONFLUENT).is_multiple_of(2) => state,
            _ => next,
        }
    }
}

pub fn coloured(tree: RuleTree) -> RuleTree {
    RuleTree { colours: COLOURS[..tree.states].to_vec(), ..tree }
}

pub fn jvn29() -> Result<RuleTree> {
    Builder::new(29, RuleTree::VON_NEUMANN).summarised("JvN29", Around::with, Around::jvn29).map(coloured)
}

pub fn nobili32() -> Result<RuleTree> {
    Builder::new(32, RuleTree::VON_NEUMANN)
        .summarised("Nobili32", Around::with, Around::nobili32)
        .map(coloured)
}
