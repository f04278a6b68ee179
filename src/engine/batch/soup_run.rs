//! Following one soup of a batch: lifting off the ships that leave it, and seeing when it has settled.
//!
//! A ship is lifted once it avoids the `bounds` that hold all the other cells, and can meet no other such ship. Should
//! the bounds catch up with it, it is put back where it has got to. So it is only ever away while it would have flown
//! alone, and the soup runs exactly as on the plane.

use std::array;

use parlor_base::Result;
use parlor_base::memory::TryPush;
use parlor_pattern::{Area, Course};

use super::pieces::{self, Lifted};
use super::shapes::{Describe, KnownShape, Shapes};
use super::strips::{self, FIELD, HALO, SoupField};
use super::{BatchLimits, GAP};

/// A soup's changes are counted this often: a multiple of the periods of nearly all that soups leave.
pub const STRIDE: u64 = 12;
/// Ships up to this height are looked for so often, in stretches of so many rows.
const TALLEST_SHIP: usize = 7;
const BETWEEN_SHIPS: u64 = 4 * STRIDE;
const SHIP_ROWS: i64 = 24;
/// They are looked for in all stretches this often.
const BETWEEN_REVIEWS: u64 = 4 * BETWEEN_SHIPS;
/// Within so many cells of the field's edge, any island may be a ship, and is run to find out.
const FAR: i64 = 48;
/// The population is taken this often. A soup that has more is no longer small.
const BETWEEN_POPULATIONS: u64 = 64 * STRIDE;
const MOST_CELLS: u64 = 8_000;
/// A soup that so often seems calm, and yet has a piece that does not come back, is handed back.
const MOST_FAILURES: u32 = 12;

pub enum Status<T> {
    Running,
    /// Into these pieces. The field is left empty.
    Settled(Vec<Lifted<T>>),
    /// It is not for a batch to say what becomes of it.
    Unusual,
}

pub struct SoupRun<T> {
    pub number: u64,
    generation: u64,
    /// Holds every cell on the field until the end of the next step. `None` once that has outgrown the field.
    bounds: Option<Area>,
    /// The strips and the bands that lie wholly within them.
    within: (u64, u64),
    escaped: Vec<Lifted<T>>,
    /// The generation that `escaped` shows.
    escaped_at: u64,
    /// The changes at each stride, newest first.
    recent: [u32; 12],
    next_proof: u64,
    failures: u32,
}

impl<T> SoupRun<T> {
    pub fn new(number: u64, bounds: Area) -> Self {
        Self {
            number,
            generation: 0,
            bounds: Some(bounds),
            within: strips::within(bounds),
            escaped: Vec::new(),
            escaped_at: 0,
            recent: array::from_fn(|index| u32::MAX - index as u32),
            next_proof: 0,
            failures: 0,
        }
    }

    pub fn after_step(&mut self, cells: &mut SoupField) {
        self.generation += HALO as u64;
        if (cells.awake_strips & !self.within.0) | (cells.awake_bands & !self.within.1) != 0
            && let (Some(bounds), Some(awake)) = (self.bounds, cells.awake_area())
        {
            self.set_bounds(bounds.union(awake), cells);
        }
    }

    /// Puts back the ships that do not avoid them.
    fn set_bounds(&mut self, mut bounds: Area, cells: &mut SoupField) {
        self.update_escaped();
        while FIELD.union(bounds) == FIELD {
            let is_caught = |ship: &Lifted<T>| !ship.course.avoids(Course::at_rest(bounds), GAP);
            let Some(index) = self.escaped.iter().position(is_caught) else {
                self.bounds = Some(bounds);
                self.within = strips::within(bounds);
                return;
            };
            let ship = self.escaped.swap_remove(index);
            let reach = ship.area.grown(HALO as i64);
            bounds = bounds.union(reach);
            if FIELD.union(reach) == FIELD {
                ship.toggle(cells);
                cells.wake(reach);
            }
        }
        self.bounds = None;
        cells.sleep();
    }

    fn update_escaped(&mut self) {
        self.escaped.iter_mut().for_each(|ship| ship.advance(self.generation - self.escaped_at));
        self.escaped_at = self.generation;
    }

    /// For the end of a stride.
    pub fn status(
        &mut self,
        cells: &mut SoupField,
        shapes: &mut Shapes<T>,
        limits: BatchLimits,
        describe: Describe<T>,
    ) -> Result<Status<T>> {
        let generation = self.generation;
        let is_due = |every: u64| generation.is_multiple_of(every);
        let is_usual = generation <= limits.generations && self.failures < MOST_FAILURES;
        let Some(bounds) = self.bounds.filter(|_| is_usual) else { return Ok(Status::Unusual) };
        let has_cap = limits.population != u64::MAX;
        if has_cap && cells.population(bounds) + population(&self.escaped) > limits.population {
            return Ok(Status::Unusual);
        }
        self.recent = array::from_fn(|ago| if ago == 0 { cells.changes } else { self.recent[ago - 1] });
        if generation >= self.next_proof
            && self.is_calm()
            && let Some(pieces) = self.prove(bounds, cells, shapes, describe)?
        {
            let may_pass_cap = has_cap && population(&pieces) > limits.population;
            return Ok(if may_pass_cap { Status::Unusual } else { Status::Settled(pieces) });
        } else if is_due(BETWEEN_POPULATIONS) && cells.population(bounds) > MOST_CELLS {
            return Ok(Status::Unusual);
        } else if is_due(BETWEEN_SHIPS) && self.lift_ships(bounds, cells, shapes, describe)? {
            self.set_bounds(cells.live_area(bounds).map_or(bounds, |live| live.grown(HALO as i64)), cells);
        }
        Ok(Status::Running)
    }

    fn is_calm(&self) -> bool {
        let repeats = |lag: usize, samples: usize| self.recent[..samples] == self.recent[lag..][..samples];
        self.recent[0] == 0 || repeats(1, 2) || (2..=8).any(|lag| repeats(lag, 4))
    }

    fn prove(
        &mut self,
        bounds: Area,
        cells: &mut SoupField,
        shapes: &mut Shapes<T>,
        describe: Describe<T>,
    ) -> Result<Option<Vec<Lifted<T>>>> {
        self.update_escaped();
        let mut pieces = Vec::new();
        pieces.try_reserve(32)?;
        if !pieces::lift_all(cells, bounds, shapes, &mut pieces, describe)? {
            self.failures += 1;
        } else if let Some(generations) = pieces::first_meeting(&pieces, &self.escaped) {
            self.next_proof = self.generation.saturating_add(generations.max(2 * STRIDE));
        } else {
            pieces.try_reserve(self.escaped.len())?;
            pieces.append(&mut self.escaped);
            return Ok(Some(pieces));
        }
        pieces.iter().for_each(|piece| piece.toggle(cells));
        Ok(None)
    }

    /// Lifts the ships that have the same cells at every step. Returns whether there were any.
    fn lift_ships(
        &mut self,
        bounds: Area,
        cells: &mut SoupField,
        shapes: &mut Shapes<T>,
        describe: Describe<T>,
    ) -> Result<bool> {
        self.update_escaped();
        let mut any = false;
        let is_review = self.generation.is_multiple_of(BETWEEN_REVIEWS);
        for stretch in cells.stretches() {
            let is_within = |area: Area| area.union(stretch) == area;
            let is_far = !is_within(FIELD.grown(-FAR));
            // A ship that is well within the bounds would only be put back.
            if !is_far && !is_review && (stretch.height > SHIP_ROWS || is_within(bounds.grown(-1))) {
                continue;
            }
            let tallest = if is_far { 2 * TALLEST_SHIP } else { TALLEST_SHIP };
            while let Some(patch) = cells.first_cell(stretch).and_then(|cell| cells.island(cell, tallest))
                && let Some(shape) =
                    if is_far { shapes.find(&patch, describe)? } else { shapes.recognise(&patch) }
                && can_escape(&shape)
                && self.admit(Lifted::new(shape, patch.area), shapes, describe)?
            {
                cells.toggle(patch.area, patch.words());
                any = true;
            }
        }
        Ok(any)
    }

    /// Adds a ship to those that have escaped, unless it may meet one. Two that fly side by side become one piece.
    fn admit(&mut self, mut ship: Lifted<T>, shapes: &mut Shapes<T>, describe: Describe<T>) -> Result<bool> {
        let partner = self.escaped.iter().position(|other| ship.is_bound_to(other));
        if let Some(partner) = partner {
            let Some(both) = ship.joined(&self.escaped[partner]) else { return Ok(false) };
            let Some(shape) = shapes.find(&both, describe)?.filter(|shape| can_escape(shape)) else {
                return Ok(false);
            };
            ship = Lifted::new(shape, both.area);
        }
        let mut others = self.escaped.iter().enumerate().filter(|(index, _)| Some(*index) != partner);
        if others.any(|(_, other)| ship.meeting(other).is_some()) {
            return Ok(false);
        }
        match partner {
            Some(partner) => self.escaped[partner] = ship,
            None => self.escaped.try_push(ship)?,
        }
        Ok(true)
    }
}

fn can_escape<T>(shape: &KnownShape<T>) -> bool {
    shape.course.motion.moves() && (HALO as u64).is_multiple_of(shape.course.motion.period)
}

/// The most that they ever have.
fn population<T>(pieces: &[Lifted<T>]) -> u64 {
    pieces.iter().map(|piece| piece.shape.population).sum()
}
