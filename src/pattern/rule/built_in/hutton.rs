//! Tim Hutton's variant of Nobili's automaton, in which a single line of ordinary arrows can build and retract.
//!
//! While it spells a cell, the line's tip is an excited arrow: ordinary for a 1, and special for a 0. What
//! it builds is turned relative to the tip. Cases that Hutton's description leaves open go as in Golly.

use parlor_base::Result;

use super::von_neumann::{Around, Arrow, CONFLUENT, CROSSING, GROUND, Sides, coloured, side_of};
use crate::rule::RuleTree;
use crate::rule::tree::Builder;

/// What an arrow can tell of the cell that it points at.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Ahead {
    Ground,
    /// Sensitised, with at least two digits to come.
    Begun,
    /// Sensitised, with these digits so far.
    S100,
    S101,
    S110,
    S111,
    S1000,
    SpecialAtRest,
    #[default]
    Other,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Surroundings {
    around: Around,
    /// Arrows of either kind that point at the cell.
    inward: Sides,
    ahead: [Ahead; 4],
}

impl Surroundings {
    fn with(mut self, place: usize, state: u8) -> Self {
        let (side, arrow) = (side_of(place), Arrow::of(state));
        self.around = self.around.with(place, state);
        self.inward |= Sides::from(arrow.is_some_and(|arrow| arrow.heading == side ^ 2)) << side;
        self.ahead[usize::from(side)] = match state {
            GROUND => Ahead::Ground,
            1..=3 => Ahead::Begun,
            4..=8 => {
                [Ahead::S100, Ahead::S101, Ahead::S110, Ahead::S111, Ahead::S1000][usize::from(state - 4)]
            }
            _ if arrow.is_some_and(|arrow| arrow.special && !arrow.excited) => Ahead::SpecialAtRest,
            _ => Ahead::Other,
        };
        self
    }

    fn next(&self, state: u8) -> u8 {
        let around = &self.around;
        let is_crossing = || self.inward.count_ones() == 2 && around.outputs.count_ones() == 2;
        match Arrow::of(state) {
            Some(arrow) if arrow.special => self.special(arrow),
            None if state < CONFLUENT => self.spelled(state),
            _ if around.special_pulses != 0 => GROUND,
            Some(arrow) => self.ordinary(arrow),
            None if state >= CROSSING || state == CONFLUENT && is_crossing() => around.crossed(),
            None => around.joined(state),
        }
    }

    fn ordinary(&self, arrow: Arrow) -> u8 {
        let fed = arrow.takes(self.around.ordinary_pulses | self.around.confluent_pulses);
        match (self.ahead[usize::from(arrow.heading)], arrow.excited, fed) {
            // One more pulse after a finished arrow retracts the tip. It always retracts from a confluent cell.
            (Ahead::S1000 | Ahead::SpecialAtRest, _, true) => GROUND,
            (Ahead::S100, true, true) | (Ahead::S101, false, true) => GROUND,
            (Ahead::S111, true, _) => GROUND + u8::from(fed),
            (Ahead::Ground | Ahead::Begun, true, false) => Arrow { special: true, ..arrow }.state(),
            _ => Arrow { excited: fed, ..arrow }.state(),
        }
    }

    fn special(&self, arrow: Arrow) -> u8 {
        let around = &self.around;
        let struck = around.ordinary_pulses != 0;
        let is_tip = arrow.excited && around.inputs != 0;
        match self.ahead[usize::from(arrow.heading)] {
            Ahead::Begun | Ahead::S100 if is_tip => Arrow { special: !struck, ..arrow }.state(),
            Ahead::Ground if arrow.excited => Arrow { excited: around.special_pulses != 0, ..arrow }.state(),
            _ if struck => GROUND,
            Ahead::S101 | Ahead::S110 | Ahead::S111 | Ahead::S1000 if is_tip => {
                Arrow { special: false, excited: false, ..arrow }.state()
            }
            _ => Arrow { excited: arrow.takes(around.special_pulses | around.confluent_pulses), ..arrow }
                .state(),
        }
    }

    /// The next state of the ground state or of a sensitised one.
    fn spelled(&self, state: u8) -> u8 {
        let Around { ordinary_pulses, special_pulses, .. } = self.around;
        let one = ordinary_pulses != 0;
        // Of several tips, the one with the first heading counts.
        let tip = (0..4).find(|heading| (ordinary_pulses | special_pulses) >> (heading ^ 2) & 1 == 1);
        let built = |heading, special| Arrow { heading, special, excited: false }.state();
        match (state, one, tip) {
            (GROUND, false, Some(heading)) => built(heading, false),
            (..=3, ..) | (4, false, _) => 2 * state + u8::from(one),
            (4, true, Some(heading)) => built(heading + 2, false),
            (5, false, Some(heading)) => built(heading + 3, false),
            (5, true, Some(heading)) if special_pulses >> (heading ^ 2) & 1 == 1 => CONFLUENT + heading,
            (5, true, Some(heading)) => built(heading, true),
            (6, _, Some(heading)) => built(heading + 1 + u8::from(one), true),
            (7, false, Some(heading)) => built(heading + 3, true),
            (7, true, _) => CONFLUENT,
            (_, _, Some(heading)) => built(heading + u8::from(one), false),
            // The tip has gone.
            (5, _, None) => 7,
            (6, _, None) => 17,
            (7, _, None) => 15,
            (_, _, None) => state,
        }
    }
}

pub fn hutton32() -> Result<RuleTree> {
    let builder = Builder::new(32, RuleTree::VON_NEUMANN);
    builder.summarised("Hutton32", Surroundings::with, Surroundings::next).map(coloured)
}
