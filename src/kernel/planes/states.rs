//! The second half of a generation: each cell's next state, given whether it would live under a rule of two states.
//!
//! Rows are taken from the bottom up, because a row's new live plane goes where the answer for the row below was.

use std::mem;
use std::ops::Range;

use parlor_pattern::rule::{Markings, Neighbourhood};

use super::markings::{self, HistoryStates, InvestigatorStates, SuperStates};
use super::{EAST, INSIDE, LIVE, SAVED, STATE, WEST, get, put};
use crate::column::{Column, VectorRow};
use crate::{Job, Line, Logic, Vector};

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
            (_, StateRule::Ageing(states)) => {
                let rows = &mut rows[range.start - 1..range.end];
                seq_macro::seq!(PLANES in 2..=8 {
                    match (states - 1).ilog2() + 1 {
                        #(PLANES => age::<V, PLANES>(rows, states, stage),)*
                        _ => unreachable!("there are from 3 to 256 states"),
                    }
                });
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

/// The cells that have a bit in any of these planes.
#[inline(always)]
fn any_of<V: Vector>(row: &VectorRow, planes: Range<usize>) -> V {
    let mut any = V::splat(0);
    for plane in planes {
        any = any.or(get(row, STATE + plane));
    }
    any
}

/// Adds 1 to every state but 0, unless the cell lives or its state is the last.
#[derive(Clone, Copy)]
struct Ageing<V, const PLANES: usize> {
    /// Ones for each bit that the last state lacks. No state is higher, so only that has all the others.
    not_in_last: [V; PLANES],
}

impl<V: Vector, const PLANES: usize> Ageing<V, PLANES> {
    #[inline(always)]
    fn new(states: usize) -> Self {
        let mut not_in_last = [V::splat(0); PLANES];
        for (plane, mask) in not_in_last.iter_mut().enumerate() {
            *mask = V::splat(if (states - 1) >> plane & 1 == 0 { u64::MAX } else { 0 });
        }
        Self { not_in_last }
    }

    /// Gives the cells that live.
    #[inline(always)]
    fn advance(&self, row: &mut VectorRow, would_live: V) -> V {
        let (mut is_last, is_dying) = (V::splat(u64::MAX), any_of::<V>(row, 1..PLANES));
        for (plane, &mask) in self.not_in_last.iter().enumerate() {
            is_last = is_last.and(mask.or(get(row, STATE + plane)));
        }
        let lives = would_live.and(get(row, INSIDE)).and(is_dying.not());
        let (is_older, mut carry) = (lives.or(is_last).not(), is_dying.or(get(row, STATE)));
        for plane in 0..PLANES {
            let bit: V = get(row, STATE + plane);
            let older = bit.xor(carry).and(is_older);
            put(row, STATE + plane, if plane == 0 { older.or(lives) } else { older });
            carry = carry.and(bit);
        }
        lives
    }
}

/// The first of `rows` only has answers.
#[inline(always)]
fn age<V: Vector, const PLANES: usize>(rows: &mut [VectorRow], states: usize, stage: Stage) {
    if stage == Stage::Start {
        for row in &mut rows[1..] {
            let live = get::<V>(row, STATE).and(any_of::<V>(row, 1..PLANES).not());
            show(row, live);
        }
        return;
    }
    let ageing = Ageing::<V, PLANES>::new(states);
    for y in (1..rows.len()).rev() {
        let would_live = get(&rows[y - 1], WEST);
        let lives = ageing.advance(&mut rows[y], would_live);
        show(&mut rows[y], lives);
    }
}

/// Both halves of a generation in one sweep, for three or four states. With so few, storing the live plane and the
/// answers would take as long as all the rest.
pub struct TwoPlanes<'a> {
    /// As for `Kernel::sweep`.
    pub rows: &'a mut [VectorRow],
    pub states: usize,
}

impl Job for TwoPlanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        logic.sweep(AgeingColumn { rows: self.rows, ageing: Ageing::<V, 2>::new(self.states) });
    }
}

struct AgeingColumn<'a, V> {
    rows: &'a mut [VectorRow],
    ageing: Ageing<V, 2>,
}

impl<V: Vector> Column<V> for AgeingColumn<'_, V> {
    #[inline(always)]
    fn has_rows(&self) -> bool {
        self.rows.len() >= 5
    }

    #[inline(always)]
    fn line(&self, row: usize) -> Line<V> {
        let live = get::<V>(&self.rows[row], STATE).and(get::<V>(&self.rows[row], STATE + 1).not());
        Line::new(live.shl_words(1), live, live.shr_words(1))
    }

    #[inline(always)]
    fn put(&mut self, [first, second]: [V; 2]) {
        self.ageing.advance(&mut self.rows[1], first);
        self.ageing.advance(&mut self.rows[2], second);
        self.rows = &mut mem::take(&mut self.rows)[2..];
    }
}
