//! The small periodic shapes that soups have left. Each is run once, and known by its cells from then on.

use std::sync::Arc;

use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Bitmap, shift_between};
use rustc_hash::FxHashMap;

use super::patch::{Patch, SIDE};
use crate::census::{Classifier, Objects};
use crate::identify::{Ash, Course};
use crate::object::lineage::Lineages;
use crate::run::{Motion, Periodic, World};

/// A long search meets ever more rare shapes, and needs only the common ones at hand.
const MOST_SHAPES: usize = 1 << 14;
/// What has a longer period, or swells to more cells, is left to the general proof.
const LONGEST_PERIOD: u64 = 32;
const MOST_CELLS: usize = 512;

type Place = (i64, i64);

/// Cells that come back when left alone. The top left of the box around them is (0, 0).
pub struct Shape {
    pub rows: Vec<u32>,
    pub course: Course,
    /// For what stays in place: the cells that are ever alive, as rows that fill the hull of its course.
    pub envelope: Vec<u32>,
    pub objects: Objects,
}

pub struct Shapes {
    world: World,
    classifier: Classifier,
    /// `None` for cells that were not seen to come back.
    by_rows: FxHashMap<Vec<u32>, Option<Arc<Shape>>>,
}

impl Shapes {
    pub fn new(world: &World) -> Result<Self> {
        let (classifier, by_rows) = (Classifier::new(world)?, FxHashMap::default());
        Ok(Self { world: world.clone(), classifier, by_rows })
    }

    /// Only if it has been met before, and comes back.
    pub fn recognise(&self, patch: &Patch) -> Option<&Arc<Shape>> {
        self.by_rows.get(patch.rows())?.as_ref()
    }

    /// `None` if it does not come back.
    pub fn find(&mut self, patch: &Patch, progress: &mut Progress) -> Result<Option<Arc<Shape>>> {
        if let Some(known) = self.by_rows.get(patch.rows()) {
            return Ok(known.clone());
        }
        let shape = self.examine(patch.rows(), progress)?.map(Arc::new);
        if self.by_rows.len() >= MOST_SHAPES {
            self.by_rows.clear();
        }
        self.by_rows.try_reserve(1)?;
        self.by_rows.insert(memory::copied(patch.rows())?, shape.clone());
        Ok(shape)
    }

    fn examine(&mut self, rows: &[u32], progress: &mut Progress) -> Result<Option<Shape>> {
        let mut cells = Bitmap::default();
        (0..).zip(rows).try_for_each(|(y, &row)| cells.push_word(0, y, row.into()))?;
        let Some((motion, visited)) = self.cycle(&cells)? else { return Ok(None) };
        let reach = visited.iter().map(|&(x, y)| Area::of_word(x, y, 1)).reduce(Area::union);
        let Some(reach) = reach.filter(|reach| reach.width.max(reach.height) <= SIDE) else {
            return Ok(None);
        };
        let mut envelope = memory::zeroed(reach.height as usize)?;
        visited.iter().for_each(|(x, y)| envelope[(y - reach.y) as usize] |= 1 << (x - reach.x));

        let pieces = vec![Periodic { cells, motion }];
        let objects = self.classifier.count(&Ash { pieces, generation: 0, examined_to: 0 }, progress)?;
        Ok(Some(Shape { rows: memory::copied(rows)?, course: Course::new(reach, motion), envelope, objects }))
    }

    /// How `cells` come back, and the live cells of each generation until then.
    fn cycle(&self, cells: &Bitmap) -> Result<Option<(Motion, Vec<Place>)>> {
        let (mut phase, mut visited) =
            (Lineages::new(&self.world, cells)?, memory::collected(cells.cells())?);
        for period in 1..=LONGEST_PERIOD {
            phase.advance()?;
            visited.try_reserve(phase.cells.len())?;
            visited.extend(phase.places());
            if let Some((dx, dy)) = shift_between([true; 2], cells.cells(), phase.places()) {
                return Ok(Some((Motion { period, dx, dy }, visited)));
            } else if !(1..=MOST_CELLS).contains(&phase.cells.len()) {
                break;
            }
        }
        Ok(None)
    }
}
