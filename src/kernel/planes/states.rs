//! The second half of a generation: each cell's next state, given whether it would live under a rule of two states.
//!
//! Rows are taken from the bottom up, because a row's new live plane goes where the answer for the row below was.

use std::ops::Range;

use parlor_pattern::rule::{Markings, Neighbourhood};

use super::ageing::Ageing;
use super::markings::{self, HistoryStates, InvestigatorStates, SuperStates};
use super::{EAST, INSIDE, LIVE, SAVED, STATE, WEST, any_of, get, put};
use crate::column::VectorRow;
use crate::{Job, Logic, Vector};

#[derive(Clone, Copy)]
pub enum StateRule {
    Two,
    /// So many, as in Generations.
    Ageing(usize),
    Marked(Markings, Neighbourhood),
}

impl StateRule {
    /// What will do for a batch in which `Stage::Start` finds none of the higher states.
    pub fn plainer(self) -> Self {
        match self {
            Self::Marked(Markings::Super, neighbourhood) => Self::Marked(Markings::History, neighbourhood),
            Self::Marked(Markings::Investigator, _) => Self::Two,
            _ => self,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Only makes the live plane.
    Start,
    /// Under Investigator, saves the answers, which are for birth, and makes the live plane that counts for survival.
    Survival,
    Next,
}

pub struct Update<'a> {
    pub rows: &'a mut [VectorRow],
    /// Those to work on.
    pub range: Range<usize>,
    pub states: StateRule,
    pub stage: Stage,
    /// Whether the cells are held inverted afterwards.
    pub is_inverted: bool,
}

impl Job for Update<'_> {
    /// At the start, whether the states that `StateRule::plainer` lacks may be there.
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) -> bool {
        let Self { rows, range, states, stage, is_inverted } = self;
        let inversion = V::splat(if is_inverted { u64::MAX } else { 0 });
        match (stage, states) {
            (Stage::Start, StateRule::Ageing(states)) => Ageing::<V>::new(states).start(&mut rows[range]),
            (_, StateRule::Ageing(states)) => {
                let ageing = Ageing::<V>::new(states);
                for y in range {
                    let would_live = get(&rows[y - 1], WEST);
                    ageing.advance(&mut rows[y], would_live);
                }
            }
            (Stage::Start, _) => return start(&mut rows[range], states, inversion),
            (Stage::Survival, _) => {
                for y in range.rev() {
                    let for_birth: V = get(&rows[y - 1], WEST);
                    put(&mut rows[y], SAVED, for_birth);
                    let counted = markings::counts_for_survival::<V>(&rows[y]);
                    show(&mut rows[y], counted);
                }
            }
            (_, StateRule::Two) => {
                let rows = &mut rows[range.start - 1..range.end];
                for y in (1..rows.len()).rev() {
                    let held = get::<V>(&rows[y - 1], WEST).xor(inversion).and(get(&rows[y], INSIDE));
                    put(&mut rows[y], STATE, held);
                    show(&mut rows[y], held.xor(inversion));
                }
            }
            (_, StateRule::Marked(markings, neighbourhood)) => {
                let rows = &mut rows[range.start - 1..range.end + 1];
                match markings {
                    Markings::History => markings::update::<V, HistoryStates, _>(rows, neighbourhood),
                    Markings::Super => markings::update::<V, SuperStates, _>(rows, neighbourhood),
                    Markings::Investigator => {
                        markings::update::<V, InvestigatorStates, _>(rows, neighbourhood)
                    }
                }
            }
        }
        true
    }
}

/// Makes `live` the row's live plane.
#[inline(always)]
pub fn show<V: Vector>(row: &mut VectorRow, live: V) {
    put(row, WEST, live.shl_words(1));
    put(row, LIVE, live);
    put(row, EAST, live.shr_words(1));
}

/// For two states, or markings.
#[inline(always)]
fn start<V: Vector>(rows: &mut [VectorRow], states: StateRule, inversion: V) -> bool {
    let mut higher = V::splat(0);
    for row in rows {
        let odd: V = get(row, STATE);
        let live = match states {
            StateRule::Marked(Markings::Super, _) => {
                let is_seven = odd.and(get(row, STATE + 1)).and(get(row, STATE + 2));
                higher = higher.or(is_seven).or(any_of(row, 3..5));
                odd
            }
            StateRule::Marked(Markings::Investigator, _) => {
                higher = higher.or(any_of(row, 1..5));
                markings::counts_for_birth(row)
            }
            _ => odd.xor(inversion),
        };
        show(row, live);
    }
    higher.occupied_lanes() != 0
}
