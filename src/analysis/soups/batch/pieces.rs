//! Proving that a soup has settled, from shapes that are known.
//!
//! The proof is that of `identify`, without the watching: every piece comes back when alone, and no two will ever
//! share a neighbour. Pieces that keep pace and might do so are taken together, as one shape.

use std::sync::Arc;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_pattern::Area;

use super::patch::{Patch, are_near};
use super::shapes::{Shape, Shapes};
use super::strips::Strips;
use crate::identify::Course;
use crate::run::Motion;

/// A shape that has been lifted off the field, from `area`.
pub struct Piece {
    pub shape: Arc<Shape>,
    pub area: Area,
    pub course: Course,
}

impl Piece {
    pub fn new(shape: Arc<Shape>, area: Area) -> Self {
        Self { course: shape.course.moved(area.x, area.y), shape, area }
    }

    /// Lifts it, or puts it back.
    pub fn toggle(&self, cells: &mut Strips) {
        cells.toggle(self.area.x, self.area.y, &self.shape.rows);
    }

    /// For a multiple of its period.
    pub fn advance(&mut self, generations: u64) {
        let Motion { period, dx, dy } = self.course.motion;
        let (dx, dy) = (dx * (generations / period) as i64, dy * (generations / period) as i64);
        self.area = Area { x: self.area.x + dx, y: self.area.y + dy, ..self.area };
        self.course = self.course.moved(dx, dy);
    }

    pub fn joined(&self, other: &Self) -> Option<Patch> {
        Patch::joined((self.area, &self.shape.rows), (other.area, &other.shape.rows))
    }

    /// Whether the two keep pace, and might share a neighbour.
    pub fn is_bound_to(&self, other: &Self) -> bool {
        let (own, others) = (self.course, other.course);
        own.hull.grown(2).intersection(others.hull).is_some()
            && own.motion.gain_on(&others.motion) == [0, 0]
            && (own.motion.moves()
                || are_near((own.hull, &self.shape.envelope), (others.hull, &other.shape.envelope)))
    }
}

/// Lifts the cells, which are all within `ground`, into `pieces`. Returns false on meeting any that do not come back.
pub fn lift_all(
    cells: &mut Strips,
    ground: Area,
    shapes: &mut Shapes,
    pieces: &mut Vec<Piece>,
    progress: &mut Progress,
) -> Result<bool> {
    for band in cells.occupied_bands(ground) {
        while let Some(cell) = cells.first_cell(band) {
            let mut next = cells.island(cell, usize::MAX);
            loop {
                let Some(patch) = &next else { return Ok(false) };
                let Some(shape) = shapes.find(patch, progress)? else { return Ok(false) };
                let piece = Piece::new(shape, patch.area);
                let Some(bound) = pieces.iter().position(|other| piece.is_bound_to(other)) else {
                    piece.toggle(cells);
                    break pieces.try_push(piece)?;
                };
                let other = pieces.swap_remove(bound);
                other.toggle(cells);
                next = piece.joined(&other);
            }
        }
    }
    Ok(true)
}

/// In how many generations two pieces may first meet, or one may meet a ship that has `escaped`. Those are clear of
/// each other, and of whatever stays in place with a period of 1 or 2.
pub fn first_meeting(pieces: &[Piece], escaped: &[Piece]) -> Option<u64> {
    let meetings = pieces.iter().enumerate().filter_map(|(index, Piece { course, .. })| {
        let others = match course.motion {
            motion if motion.moves() => [&pieces[..index], &pieces[index + 1..], escaped],
            motion if motion.period > 2 => [&[], &[], escaped],
            _ => return None,
        };
        others.into_iter().flatten().filter_map(|other| course.meeting(other.course)).min()
    });
    meetings.min()
}
