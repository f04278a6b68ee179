//! A generation in a form that compares equal whichever engine held it.

use num_bigint::BigUint;
use parlor_base::{Budget, Result, mix};

use crate::board::Board;
use crate::rule::Rule;
use crate::{Area, Bitmap, Bytemap, Cells};

/// All that decides what comes next. Under a rule of two states the cells are in `bits`, and otherwise they are
/// in `states`.
#[derive(Default, PartialEq)]
pub struct Snapshot {
    pub bits: Bitmap,
    pub states: Bytemap,
    /// Set in odd generations, where those follow another rule than the even ones.
    pub odd: bool,
}

impl From<Bitmap> for Snapshot {
    fn from(bits: Bitmap) -> Self {
        Self { bits, ..Self::default() }
    }
}

impl Snapshot {
    pub fn new(
        cells: Cells,
        rule: &Rule,
        board: Board,
        generation: &BigUint,
        budget: Budget,
    ) -> Result<Self> {
        // With B0 and no S8, endless space flashes, and the cells that are kept are those unlike it.
        let flashes = board.grid().is_none() && rule.is_inverted_at(false) != rule.is_inverted_at(true);
        let odd = flashes && generation.bit(0);
        Ok(match rule.states() {
            2 => Self { bits: cells.into_bitmap(budget)?, odd, ..Self::default() },
            _ => Self { states: cells.into_bytemap(budget)?, odd, ..Self::default() },
        })
    }

    /// From cells in reading order, as (x, y, state), for a rule that `has_states` past two or for one that has not.
    pub fn from_cells(has_states: bool, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        let mut made = Self::default();
        cells.into_iter().try_for_each(|(x, y, state)| match has_states {
            true => made.states.push_states(x, y, &[state]),
            false => made.bits.push_word(x, y, 1),
        })?;
        Ok(made)
    }

    /// Some of its cells, in reading order, by themselves.
    pub fn with_cells(&self, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        Ok(Self { odd: self.odd, ..Self::from_cells(self.states.bytes() != 0, cells)? })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { bits: self.bits.try_clone()?, states: self.states.try_clone()?, odd: self.odd })
    }

    pub fn to_cells(&self) -> Result<Cells> {
        Ok(match self.states.bytes() {
            0 => Cells::Flat(self.bits.try_clone()?),
            _ => Cells::FlatStates(self.states.try_clone()?),
        })
    }

    /// The live cells in reading order, as (x, y, state).
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        self.bits.cells().map(|(x, y)| (x, y, 1)).chain(self.states.cells())
    }

    pub fn places(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells().map(|(x, y, _)| (x, y))
    }

    pub fn population(&self) -> u64 {
        self.bits.population() + self.states.population()
    }

    pub fn bounds(&self) -> Option<Area> {
        self.bits.bounds().or(self.states.bounds())
    }

    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        self.bits.translate(dx, dy)?;
        self.states.translate(dx, dy)
    }

    /// The same for snapshots that differ only by a move along the `free` axes.
    pub fn fingerprint(&self, free: [bool; 2]) -> u64 {
        let (left, top) = self.places().next().unwrap_or_default();
        let (left, top) = (if free[0] { left } else { 0 }, if free[1] { top } else { 0 });
        self.cells().fold(self.odd.into(), |sum: u64, (x, y, state)| {
            let place = ((x - left) as u64).wrapping_add(((y - top) as u64).rotate_left(32));
            sum.wrapping_add(mix(place ^ 1 << 63).wrapping_mul(2 * u64::from(state) + 1))
        })
    }

    /// The move along the `free` axes that turns this into `other`, state for state.
    pub fn shift_to(&self, other: &Self, free: [bool; 2]) -> Option<(i64, i64)> {
        let states = |snapshot| Bytemap::cells(snapshot).map(|cell| cell.2);
        shift_between(free, self.places(), other.places())
            .filter(|_| self.odd == other.odd && states(&self.states).eq(states(&other.states)))
    }
}

/// The move along the `free` axes that turns `from` into `to` cell for cell. Both are in reading order.
pub fn shift_between(
    free: [bool; 2],
    mut from: impl Iterator<Item = (i64, i64)>,
    mut to: impl Iterator<Item = (i64, i64)>,
) -> Option<(i64, i64)> {
    let (dx, dy) = match (from.next(), to.next()) {
        (None, None) => (0, 0),
        (from, to) => (to?.0 - from?.0, to?.1 - from?.1),
    };
    let allowed = (free[0] || dx == 0) && (free[1] || dy == 0);
    (allowed && from.map(|(x, y)| (x + dx, y + dy)).eq(to)).then_some((dx, dy))
}
