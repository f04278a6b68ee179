//! The small periodic shapes that soups have left. Each is run once, and known by its cells from then on.

use std::sync::Arc;

use parlor_base::{Result, memory};
use parlor_pattern::{Course, Orbit, Snapshot};
use rustc_hash::FxHashMap;

use super::patch::{Patch, SIDE};
use super::strips;

/// A long search meets ever more rare shapes, and needs only the common ones at hand.
const MOST_SHAPES: usize = 1 << 14;
const LEAST_SHAPES: usize = 1 << 9;
/// What a shape takes with its note, generously, for each plane.
const BYTES_A_SHAPE: usize = 600;

/// Gives the orbit of some cells and a note on them, or `None` if they do not soon come back when left alone.
pub type Describe<'a, T> = &'a mut dyn FnMut(Snapshot) -> Result<Option<(Orbit, T)>>;

/// Cells that come back when left alone. The top left of the box around them is (0, 0).
pub struct KnownShape<T> {
    /// As a `Patch` has them.
    pub words: Vec<u32>,
    pub course: Course,
    /// For what stays in place: the cells that are ever alive, as rows that fill the hull of its course.
    pub envelope: Vec<u32>,
    /// In its largest phase.
    pub population: u64,
    pub note: T,
}

pub struct Shapes<T> {
    /// `None` for cells that were not seen to come back.
    by_words: FxHashMap<Vec<u32>, Option<Arc<KnownShape<T>>>>,
    most: usize,
    bytes_each: usize,
}

impl<T> Shapes<T> {
    /// `None` if too few would fit.
    pub fn within(bytes: usize, states: usize) -> Option<Self> {
        let bytes_each = BYTES_A_SHAPE * strips::planes(states);
        let most = (bytes / bytes_each).min(MOST_SHAPES);
        (most >= LEAST_SHAPES).then(|| Self { by_words: FxHashMap::default(), most, bytes_each })
    }

    pub fn bytes(&self) -> usize {
        self.most * self.bytes_each
    }

    /// Only if it has been met before, and comes back.
    pub fn recognise(&self, patch: &Patch) -> Option<Arc<KnownShape<T>>> {
        self.by_words.get(patch.words())?.clone()
    }

    /// `None` if it does not come back.
    pub fn find(&mut self, patch: &Patch, describe: Describe<T>) -> Result<Option<Arc<KnownShape<T>>>> {
        if let Some(known) = self.by_words.get(patch.words()) {
            return Ok(known.clone());
        }
        let shape = match describe(patch.cells()?)? {
            Some((orbit, note)) => KnownShape::new(patch, &orbit, note)?.map(Arc::new),
            None => None,
        };
        if self.by_words.len() >= self.most {
            self.by_words.clear();
        }
        self.by_words.try_reserve(1)?;
        self.by_words.insert(memory::copied(patch.words())?, shape.clone());
        Ok(shape)
    }
}

impl<T> KnownShape<T> {
    /// `None` if it swells past the size of a patch.
    fn new(patch: &Patch, orbit: &Orbit, note: T) -> Result<Option<Self>> {
        let course = orbit.course(0);
        let hull = course.hull;
        if hull.width.max(hull.height) > SIDE {
            return Ok(None);
        }
        let phases = || (0..orbit.motion.period).map(|age| orbit.cells(age));
        let mut envelope = memory::zeroed(hull.height as usize)?;
        phases().flatten().for_each(|(x, y, _)| envelope[(y - hull.y) as usize] |= 1 << (x - hull.x));
        let population = phases().map(|cells| cells.len() as u64).max().unwrap_or(0);
        Ok(Some(Self { words: memory::copied(patch.words())?, course, envelope, population, note }))
    }
}
