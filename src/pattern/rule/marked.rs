//! History, Super and Investigator: a two-state rule with further states, numbered as in Golly.
//!
//! History and Super colour the cells of their base rule. Odd states are alive and even ones dead, and only a wall
//! changes which cells live. History's seven states are Super's first seven, and act alike.
//!
//! | States | Alive | Dead |
//! |---|---|---|
//! | 1, 2 | Plain | Once alive: the envelope |
//! | 3, 4, 5 | Marked; 5 only until it first dies | Marked |
//! | 6 | | A wall: nothing is born in it, and nothing survives beside it |
//! | 7, 8 | Marked, and what it gives birth to leaves no trail | Marked so |
//! | 9 to 12 | Two colours | Their envelopes |
//! | 13 to 25 | Seven colours that leave no trail | Labels, which fade or cycle when they are touched |
//!
//! Investigator's states from 2 up are fixtures, which stay or blink, and act on the cells in states 0 and 1.

use parlor_base::{Budget, Error, Kind, Result};

use super::{LifeLike, Neighbourhood, Rule};
use crate::{Cells, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markings {
    History,
    Super,
    Investigator,
}

impl Markings {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What follows the base rule's name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn states(self) -> usize {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marked {
    pub markings: Markings,
    /// The rule that decides which cells live. It has no B0.
    pub base: LifeLike,
    /// Where walls, labels and fixtures act.
    pub neighbourhood: Neighbourhood,
    /// The rule in its name. Under B0, Golly runs that on inverted cells, which makes it `base`.
    pub(super) named: LifeLike,
}

const WALL: u8 = 6;

/// Investigator's state that acts as a wall.
const KILLER: u8 = 3;

/// A bit for each of some states.
#[derive(Clone, Copy)]
struct StateSet(u32);

impl StateSet {
    const fn of(mut states: &[u8]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = states {
            bits |= 1 << *first;
            states = rest;
        }
        Self(bits)
    }

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

const ODD: StateSet = StateSet(0xaaaa_aaaa);

pub(super) fn only_life_like() -> Error {
    Error::new(Kind::Unsupported, "cannot have markings; only a rule of two states and range 1 can")
}

impl Marked {
    /// Investigator's fixtures beside which nothing survives, and those beside which every cell is born.
    pub const KILLERS: [u8; 6] = [2, KILLER, 6, 7, 14, 16];
    pub const EGGS: [u8; 5] = [8, 9, 12, 13, 14];
    /// Those beside which a birth needs a neighbour in state 1.
    pub const CATALYSTS: [u8; 2] = [15, 16];
    /// The states that a dead cell counts as live neighbours, and those that a live cell does.
    pub const FOR_BIRTH: [u8; 11] = [1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19];
    pub const FOR_SURVIVAL: [u8; 11] = [1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20];
    /// Each of these takes turns with the state after it.
    pub const BLINKING: [u8; 4] = [6, 10, 12, 19];

    /// An error's message goes on from the rule's name.
    pub(super) fn new(named: LifeLike, neighbourhood: Neighbourhood, markings: Markings) -> Result<Self> {
        let cause = "makes empty space flash, which leaves nowhere for markings; use it without them";
        let base = named.without_b0().ok_or_else(|| Error::new(Kind::Unsupported, cause))?;
        Ok(Self { markings, base, neighbourhood, named })
    }

    /// The next state of the middle of a 3x3 block, in reading order.
    #[inline]
    pub fn next(&self, block: [u8; 9]) -> u8 {
        let mask = self.neighbourhood.mask() as u32;
        let near = StateSet((0..9).fold(0, |near, place| near | (mask >> place & 1) << block[place]));
        let lives = |counted: StateSet| {
            self.base
                .next(block.iter().rev().fold(0, |bits, &state| bits << 1 | usize::from(counted.has(state))))
        };
        match self.markings {
            Markings::History | Markings::Super => next_colour(block[4], near, lives(ODD)),
            Markings::Investigator => next_among_fixtures(block[4], near, lives),
        }
    }
}

/// Under History and Super, for a cell that `lives` or not by the base rule.
#[inline]
fn next_colour(state: u8, near: StateSet, lives: bool) -> u8 {
    let is_by_wall = near.has(WALL);
    match state {
        7 | 8 | 13.. if is_by_wall => 0,
        _ if state % 2 == 1 && lives && !is_by_wall => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        WALL => WALL,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(near),
        14 => 0,
        16 if near.meets(ODD) || near.has(14) => 14,
        18 if near.has(22) => 22,
        20 if near.has(18) => 18,
        22 if near.has(20) => 20,
        24 if near.meets(ODD) || near.has(14) || near.has(18) => 18,
        _ => state,
    }
}

/// A cell takes its parents' colour if they agree. A marked parent does not count against a colour of the other kind:
/// 3 against one with no trail, or 7 against one with a trail.
#[inline]
fn newborn(near: StateSet) -> u8 {
    let colours = near.0 & ODD.0 & !0xff;
    let has_trail = near.meets(const { StateSet::of(&[9, 11]) });
    let objects =
        if has_trail { const { StateSet::of(&[1, 3, 5]) } } else { const { StateSet::of(&[1, 5, 7]) } };
    if colours.is_power_of_two() && !near.meets(objects) {
        colours.ilog2() as u8
    } else if near.meets(ODD) && !near.meets(const { StateSet::of(&[1, 3, 5, 9, 11]) }) {
        13
    } else {
        1
    }
}

/// Under Investigator. `lives` applies the base rule, with the given states as the live ones.
#[inline]
fn next_among_fixtures(state: u8, near: StateSet, lives: impl Fn(StateSet) -> bool) -> u8 {
    match state {
        0 if near.meets(const { StateSet::of(&Marked::EGGS) }) => 1,
        0 if near.meets(const { StateSet::of(&Marked::CATALYSTS) }) && !near.has(1) => 0,
        0 => lives(const { StateSet::of(&Marked::FOR_BIRTH) }).into(),
        1 if near.meets(const { StateSet::of(&Marked::KILLERS) }) => 0,
        1 => lives(const { StateSet::of(&Marked::FOR_SURVIVAL) }).into(),
        _ if Marked::BLINKING.contains(&state) => state + 1,
        _ if Marked::BLINKING.contains(&(state - 1)) => state - 1,
        _ => state,
    }
}

/// For `Cells::with_states`.
type Change = fn(u8) -> u8;

/// What each state becomes in another form of its rule, where that is not itself.
fn conversion(from: Markings, to: Option<Markings>) -> Option<Change> {
    use Markings::{History, Investigator, Super};
    Some(match (from, to) {
        (History, Some(History | Super)) | (Super, Some(Super)) | (Investigator, Some(Investigator)) => {
            return None;
        }
        (History | Super, None) => |state| state % 2,
        (Investigator, None) => |state| u8::from(state == 1),
        (Super, Some(History)) => |state| match state {
            0..=WALL => state,
            7 | 8 => state - 4,
            10 | 12 => 2,
            _ => state % 2,
        },
        (History | Super, Some(Investigator)) => |state| if state == WALL { KILLER } else { state % 2 },
        (Investigator, Some(History | Super)) => {
            |state| if state == KILLER { WALL } else { u8::from(state == 1) }
        }
    })
}

impl Rule {
    pub fn markings(&self) -> Option<Markings> {
        if let Self::Marked(rule) = self { Some(rule.markings) } else { None }
    }

    /// The rule without its markings.
    pub fn base(&self) -> Self {
        if let Self::Marked(rule) = self { Self::LifeLike(rule.base) } else { self.clone() }
    }

    /// The same rule with other markings, or none.
    pub fn with_markings(&self, markings: Option<Markings>) -> Result<Self> {
        let marked = match (self, markings) {
            (_, None) => return Ok(self.base()),
            (&Self::Marked(rule), Some(markings)) => Ok(Marked { markings, ..rule }),
            (&Self::LifeLike(rule), Some(markings)) => Marked::new(rule, rule.neighbourhood(), markings),
            _ => Err(only_life_like()),
        };
        marked.map(Self::Marked).map_err(|fault| super::spelling::refusal(&self.to_string(), Some(fault)))
    }

    /// Whether a cell in this state counts towards the population.
    pub fn is_alive(&self, state: u8) -> bool {
        self.liveness()(state)
    }

    /// `is_alive`, for `Cells::count_where`.
    pub fn liveness(&self) -> fn(u8) -> bool {
        match self.markings() {
            None => |state| state != 0,
            Some(Markings::History | Markings::Super) => |state| state % 2 == 1,
            Some(Markings::Investigator) => |state| state == 1,
        }
    }

    /// The state without what is only a marking: 0 or 1, unless it is one that changes which cells live.
    pub fn plain_state(&self, state: u8) -> u8 {
        self.plainness()(state)
    }

    fn plainness(&self) -> Change {
        match self.markings() {
            Some(Markings::History | Markings::Super) => |state| if state == WALL { WALL } else { state % 2 },
            Some(Markings::Investigator) | None => |state| state,
        }
    }

    /// Under a rule with markings, the live cells in two states. Under any other, the cells as they are.
    pub fn live_cells(&self, cells: Cells, budget: Budget) -> Result<Cells> {
        self.converted(cells, &self.base(), budget)
    }

    /// This rule's cells as those of another. Markings stay where that has their like, as in Golly's scripts.
    pub fn converted(&self, cells: Cells, to: &Self, budget: Budget) -> Result<Cells> {
        let Some(change) = self.markings().and_then(|from| conversion(from, to.markings())) else {
            return Ok(cells);
        };
        let cells = cells.with_states(change, budget)?;
        if to.markings().is_some() { Ok(cells) } else { in_two_states(cells, budget) }
    }
}

fn in_two_states(cells: Cells, budget: Budget) -> Result<Cells> {
    if cells.is_tree() {
        cells.into_tree(budget).map(Cells::Tree)
    } else {
        cells.into_bitmap(budget).map(Cells::Flat)
    }
}

impl Pattern {
    /// The plainest pattern whose live cells do as these do. That is under the base rule, unless there are walls or
    /// fixtures.
    pub fn unmarked(self, budget: Budget) -> Result<Self> {
        if self.rule.markings().is_none() {
            return Ok(self);
        }
        let cells = self.cells.with_states(self.rule.plainness(), budget)?;
        if cells.highest_state()? > 1 {
            return Ok(Self { cells, ..self });
        }
        Ok(Self { cells: in_two_states(cells, budget)?, rule: self.rule.base(), ..self })
    }
}
