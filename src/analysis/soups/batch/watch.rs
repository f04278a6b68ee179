//! Following one soup of a batch: lifting off the ships that leave it, and seeing when it has settled.
//!
//! A ship is lifted once it is beyond the `ground` that holds all the other cells, is flying away from that, and can
//! meet no other such ship. Should the ground catch up with it, it is put back where it has got to. So it is only
//! ever away while it would have flown alone, and the soup runs exactly as on the plane.

use std::array;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_pattern::Area;

use super::pieces::{self, Piece};
use super::shapes::{Shape, Shapes};
use super::strips::{self, BANDS, FIELD, HALO, Strips};
use crate::census;
use crate::census::Objects;
use crate::run::Motion;

/// A soup's changes are counted this often: a multiple of the periods of nearly all that soups leave.
pub const STRIDE: u64 = 12;
/// Ships up to this height are looked for so often, in stretches of so many bands.
const TALLEST_SHIP: usize = 7;
const BETWEEN_SHIPS: u64 = 4 * STRIDE;
const SHIP_BANDS: usize = 3;
/// They are looked for in all stretches this often.
const BETWEEN_REVIEWS: u64 = 4 * BETWEEN_SHIPS;
/// The population is taken this often. A soup that has more is no longer small.
const BETWEEN_POPULATIONS: u64 = 64 * STRIDE;
const MOST_CELLS: u64 = 8_000;
/// A soup that so often seems calm, and yet has a piece that does not come back, needs the general proof.
const MOST_FAILURES: u32 = 12;

pub enum Status {
    Running,
    /// The field is left empty.
    Settled(Objects),
    /// It is not for a batch to say what becomes of it.
    Unusual,
}

pub struct Watch {
    pub number: u64,
    generation: u64,
    /// Holds every cell on the field until the end of the next step. `None` once that has outgrown the field.
    ground: Option<Area>,
    /// The strips and the bands that lie wholly within it.
    within: (u64, u64),
    escaped: Vec<Piece>,
    /// The generation that `escaped` shows.
    escaped_at: u64,
    /// The changes at each stride, newest first.
    recent: [u32; 12],
    next_proof: u64,
    failures: u32,
}

impl Watch {
    pub fn new(number: u64, ground: Area) -> Self {
        Self {
            number,
            generation: 0,
            ground: Some(ground),
            within: strips::within(ground),
            escaped: Vec::new(),
            escaped_at: 0,
            recent: array::from_fn(|index| u32::MAX - index as u32),
            next_proof: 0,
            failures: 0,
        }
    }

    pub fn after_step(&mut self, cells: &mut Strips) {
        self.generation += HALO as u64;
        if (cells.awake_strips & !self.within.0) | (cells.awake_bands & !self.within.1) != 0
            && let (Some(ground), Some(awake)) = (self.ground, cells.awake_area())
        {
            self.claim(ground.union(awake), cells);
        }
    }

    /// Sets the ground, and puts back the ships that are not beyond it.
    fn claim(&mut self, mut ground: Area, cells: &mut Strips) {
        self.update_escaped();
        while FIELD.union(ground) == FIELD {
            let Some(index) = self.escaped.iter().position(|ship| !is_beyond(ship, ground)) else {
                (self.ground, self.within) = (Some(ground), strips::within(ground));
                return;
            };
            let ship = self.escaped.swap_remove(index);
            let reach = ship.area.grown(HALO as i64);
            ground = ground.union(reach);
            if FIELD.union(reach) == FIELD {
                ship.toggle(cells);
                cells.wake(reach);
            }
        }
        self.ground = None;
        cells.sleep();
    }

    fn update_escaped(&mut self) {
        self.escaped.iter_mut().for_each(|ship| ship.advance(self.generation - self.escaped_at));
        self.escaped_at = self.generation;
    }

    /// For the end of a stride. `last` is the last generation that a batch may run to.
    pub fn status(
        &mut self,
        cells: &mut Strips,
        shapes: &mut Shapes,
        last: u64,
        progress: &mut Progress,
    ) -> Result<Status> {
        let generation = self.generation;
        let is_due = |every: u64| generation.is_multiple_of(every);
        let Some(ground) = self.ground.filter(|_| self.generation <= last && self.failures < MOST_FAILURES)
        else {
            return Ok(Status::Unusual);
        };
        self.recent = array::from_fn(|ago| if ago == 0 { cells.changes } else { self.recent[ago - 1] });
        if self.generation >= self.next_proof
            && self.is_calm()
            && let Some(objects) = self.prove(ground, cells, shapes, progress)?
        {
            return Ok(Status::Settled(objects));
        } else if is_due(BETWEEN_POPULATIONS) && cells.population(ground) > MOST_CELLS {
            return Ok(Status::Unusual);
        } else if is_due(BETWEEN_SHIPS) {
            let bands = if is_due(BETWEEN_REVIEWS) { BANDS } else { SHIP_BANDS };
            if self.lift_ships(bands, cells, shapes, progress)? {
                self.claim(cells.live_area(ground).map_or(ground, |live| live.grown(HALO as i64)), cells);
            }
        }
        Ok(Status::Running)
    }

    fn is_calm(&self) -> bool {
        let repeats = |lag: usize, samples: usize| self.recent[..samples] == self.recent[lag..][..samples];
        self.recent[0] == 0 || repeats(1, 2) || (2..=8).any(|lag| repeats(lag, 4))
    }

    fn prove(
        &mut self,
        ground: Area,
        cells: &mut Strips,
        shapes: &mut Shapes,
        progress: &mut Progress,
    ) -> Result<Option<Objects>> {
        self.update_escaped();
        let mut pieces = Vec::new();
        pieces.try_reserve(32)?;
        if !pieces::lift_all(cells, ground, shapes, &mut pieces, progress)? {
            self.failures += 1;
        } else if let Some(generations) = pieces::first_meeting(&pieces, &self.escaped) {
            self.next_proof = self.generation.saturating_add(generations.max(2 * STRIDE));
        } else {
            let mut objects = Vec::new();
            let mut all = pieces.iter().chain(&self.escaped).flat_map(|piece| &piece.shape.objects);
            all.try_for_each(|(label, count)| census::add(&mut objects, label, *count))?;
            return Ok(Some(objects));
        }
        pieces.iter().for_each(|piece| piece.toggle(cells));
        Ok(None)
    }

    /// Lifts the known ships that have the same cells at every step, from stretches of up to so many `bands`. Returns
    /// whether there were any.
    fn lift_ships(
        &mut self,
        bands: usize,
        cells: &mut Strips,
        shapes: &mut Shapes,
        progress: &mut Progress,
    ) -> Result<bool> {
        self.update_escaped();
        let mut any = false;
        for stretch in cells.stretches(bands) {
            while let Some(patch) =
                cells.first_cell(stretch).and_then(|cell| cells.island(cell, TALLEST_SHIP))
                && let Some(shape) = shapes.recognise(&patch).filter(|shape| can_escape(shape))
                && self.admit(Piece::new(shape.clone(), patch.area), shapes, progress)?
            {
                cells.toggle(patch.area.x, patch.area.y, patch.rows());
                any = true;
            }
        }
        Ok(any)
    }

    /// Adds a ship to those that have escaped, unless it may meet one. Two that fly side by side become one piece.
    fn admit(&mut self, mut ship: Piece, shapes: &mut Shapes, progress: &mut Progress) -> Result<bool> {
        let partner = self.escaped.iter().position(|other| ship.is_bound_to(other));
        if let Some(partner) = partner {
            let Some(both) = ship.joined(&self.escaped[partner]) else { return Ok(false) };
            let Some(shape) = shapes.find(&both, progress)?.filter(|shape| can_escape(shape)) else {
                return Ok(false);
            };
            ship = Piece::new(shape, both.area);
        }
        let mut others = self.escaped.iter().enumerate().filter(|(index, _)| Some(*index) != partner);
        if others.any(|(_, other)| ship.course.meeting(other.course).is_some()) {
            return Ok(false);
        }
        match partner {
            Some(partner) => self.escaped[partner] = ship,
            None => self.escaped.try_push(ship)?,
        }
        Ok(true)
    }
}

fn can_escape(shape: &Shape) -> bool {
    shape.course.motion.moves() && (HALO as u64).is_multiple_of(shape.course.motion.period)
}

/// Whether a ship shares no neighbour with `ground`, and is on a side of it that it flies away from.
fn is_beyond(ship: &Piece, ground: Area) -> bool {
    let (near, hull, Motion { dx, dy, .. }) = (ground.grown(2), ship.course.hull, ship.course.motion);
    (dx > 0 && hull.x >= near.right())
        || (dx < 0 && hull.right() <= near.x)
        || (dy > 0 && hull.y >= near.bottom())
        || (dy < 0 && hull.bottom() <= near.y)
}
