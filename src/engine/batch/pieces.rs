//! Proving that a soup has settled, from shapes that are known.
//!
//! Every piece comes back when alone, and no two will ever share a neighbour. Pieces that keep pace and might do so
//! are taken together, as one shape.

use std::sync::Arc;

use parlor_base::Result;
use parlor_base::memory::TryPush;
use parlor_pattern::{Area, Course};

use super::GAP;
use super::patch::{Patch, are_near};
use super::shapes::{Describe, KnownShape, Shapes};
use super::strips::SoupField;

/// A shape that has been lifted off the field, from `area`.
pub struct Lifted<T> {
    pub shape: Arc<KnownShape<T>>,
    pub area: Area,
    pub course: Course,
}

impl<T> Lifted<T> {
    pub fn new(shape: Arc<KnownShape<T>>, area: Area) -> Self {
        Self { course: shape.course.moved(area.x, area.y), shape, area }
    }

    /// Lifts it, or puts it back.
    pub fn toggle(&self, cells: &mut SoupField) {
        cells.toggle(self.area, &self.shape.words);
    }

    /// For a multiple of its period.
    pub fn advance(&mut self, generations: u64) {
        let (dx, dy) = self.course.motion.shift(generations);
        self.area = Area { x: self.area.x + dx, y: self.area.y + dy, ..self.area };
        self.course = self.course.moved(dx, dy);
    }

    pub fn joined(&self, other: &Self) -> Option<Patch> {
        Patch::joined([(self.area, &self.shape.words), (other.area, &other.shape.words)])
    }

    /// Whether the two keep pace, and might share a neighbour.
    pub fn is_bound_to(&self, other: &Self) -> bool {
        let (own, others) = (self.course, other.course);
        own.hull.grown(GAP).overlaps(others.hull)
            && own.motion.keeps_pace_with(&others.motion)
            && (own.motion.moves()
                || are_near((own.hull, &self.shape.envelope), (others.hull, &other.shape.envelope)))
    }

    /// In how many generations the two may first share a neighbour.
    pub fn meeting(&self, other: &Self) -> Option<u64> {
        if self.course.avoids(other.course, GAP) { None } else { self.course.meeting(other.course, GAP) }
    }
}

/// Lifts the cells, which are all within `bounds`, into `pieces`. Returns false on meeting any that do not come back.
pub fn lift_all<T>(
    cells: &mut SoupField,
    bounds: Area,
    shapes: &mut Shapes<T>,
    pieces: &mut Vec<Lifted<T>>,
    describe: Describe<T>,
) -> Result<bool> {
    for band in cells.occupied_bands(bounds) {
        while let Some(cell) = cells.first_cell(band) {
            let mut next = cells.island(cell, usize::MAX);
            loop {
                let Some(patch) = &next else { return Ok(false) };
                let Some(shape) = shapes.find(patch, describe)? else { return Ok(false) };
                let piece = Lifted::new(shape, patch.area);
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
pub fn first_meeting<T>(pieces: &[Lifted<T>], escaped: &[Lifted<T>]) -> Option<u64> {
    let meetings = pieces.iter().enumerate().filter_map(|(index, piece)| {
        let others = match piece.course.motion {
            motion if motion.moves() => [&pieces[..index], &pieces[index + 1..], escaped],
            motion if motion.period > 2 => [&[], &[], escaped],
            _ => return None,
        };
        others.into_iter().flatten().filter_map(|other| piece.meeting(other)).min()
    });
    meetings.min()
}
