//! Cutting ash into objects and naming them, with a memory for the shapes that have been met.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_pattern::{Motion, Snapshot};
use rustc_hash::FxHashMap;

use super::code::{self, Label};
use super::{separate, unroll};
use crate::world::{Cell, Periodic, World};

/// A long search of soups meets ever more rare shapes, and needs only the common ones at hand.
const MOST_SHAPES: usize = 1 << 14;
const BYTES_A_SHAPE: usize = 512;

/// The name of an object that would not do the same on the plane.
pub const NEEDS_BOARD: &str = "needs this board";

/// Each object with its count, in the order of their codes.
pub type Objects = Vec<(Label, u64)>;

#[derive(Clone)]
pub struct Object {
    pub label: Label,
    pub motion: Motion,
}

type Places<'a> = &'a mut dyn Iterator<Item = (i64, i64)>;
/// Cells, counted from the first of their piece.
type Offsets = Vec<Cell>;

pub struct Classifier {
    pub world: World,
    /// The objects in each piece that has been met on the plane.
    by_shape: FxHashMap<Offsets, Vec<(Object, Offsets)>>,
}

impl Classifier {
    /// Fails under a rule or on a board that has no census.
    pub fn new(world: &World) -> Result<Self> {
        match world.lack_of_objects() {
            Some(cause) => {
                Err(Error::new(Kind::Unsupported, format!("{cause}; identify the pattern instead")))
            }
            None => Ok(Self { world: world.clone(), by_shape: FxHashMap::default() }),
        }
    }

    pub fn count(&mut self, pieces: &[Periodic], progress: &mut Progress) -> Result<Objects> {
        let mut objects = Vec::new();
        self.add_all(&mut objects, pieces, progress)?;
        Ok(objects)
    }

    pub fn add_all(
        &mut self,
        objects: &mut Objects,
        pieces: &[Periodic],
        progress: &mut Progress,
    ) -> Result<()> {
        self.for_each_object(pieces, progress, |object, _| add(objects, &object.label, 1))
    }

    /// Visits each object with its cells.
    pub fn for_each_object(
        &mut self,
        pieces: &[Periodic],
        progress: &mut Progress,
        mut visit: impl FnMut(&Object, Places) -> Result<()>,
    ) -> Result<()> {
        for piece in pieces {
            progress.poll(0.0)?;
            let Some(grid) = self.world.board.grid() else {
                self.visit_on_plane(piece, progress, &mut visit)?;
                continue;
            };
            for cells in separate(&self.world, piece, progress)? {
                let Some(unrolled) =
                    unroll::object(&self.world, grid, &cells, piece.motion.period, progress)?
                else {
                    let motion = code::motion_of(&self.world, &cells, progress)?;
                    let apgcode = format!("zz_board_{}", code::class(&cells, motion)).into();
                    let label = Label { apgcode, name: Some(NEEDS_BOARD) };
                    visit(&Object { label, motion }, &mut cells.places())?;
                    continue;
                };
                self.visit_on_plane(&unrolled, progress, &mut |object, cells| {
                    visit(object, &mut cells.filter_map(|place| unroll::fold(grid, place)))
                })?;
            }
        }
        Ok(())
    }

    fn visit_on_plane(
        &mut self,
        piece: &Periodic,
        progress: &mut Progress,
        visit: &mut dyn FnMut(&Object, Places) -> Result<()>,
    ) -> Result<()> {
        let (left, top) = piece.cells.places().next().unwrap_or_default();
        let shape_of = |cells: &Snapshot| shape_from((left, top), cells);
        let mut visit_all = |objects: &[(Object, Offsets)]| {
            objects.iter().try_for_each(|(object, shape)| {
                visit(object, &mut shape.iter().map(|(x, y, _)| (x + left, y + top)))
            })
        };
        let shape = shape_of(&piece.cells)?;
        if let Some(objects) = self.by_shape.get(&shape) {
            return visit_all(objects);
        }
        let plane = self.world.on_plane();
        let mut objects = Vec::new();
        for cells in separate(&plane, piece, progress)? {
            // Walls alone are no object.
            if plane.population(&cells) > 0 {
                objects
                    .try_push((self.identify(&plane, &cells, piece.motion, progress)?, shape_of(&cells)?))?;
            }
        }
        visit_all(&objects)?;
        if self.by_shape.len() >= MOST_SHAPES.min(self.world.budget().bytes() / BYTES_A_SHAPE) {
            self.by_shape.clear();
        }
        self.by_shape.try_reserve(1)?;
        self.by_shape.insert(shape, objects);
        Ok(())
    }

    /// One object of a piece that has the motion `whole`. Most have been met as pieces of their own.
    fn identify(
        &self,
        plane: &World,
        cells: &Snapshot,
        whole: Motion,
        progress: &mut Progress,
    ) -> Result<Object> {
        let origin = cells.places().next().unwrap_or_default();
        if let Some([(object, _)]) = self.by_shape.get(&shape_from(origin, cells)?).map(Vec::as_slice) {
            return Ok(object.clone());
        }
        let motion = if whole == Motion::STILL { whole } else { code::motion_of(plane, cells, progress)? };
        let oversized = || Label { apgcode: format!("ov_{}", code::class(cells, motion)).into(), name: None };
        Ok(Object { label: code::label(plane, cells, motion, progress)?.unwrap_or_else(oversized), motion })
    }
}

fn shape_from((left, top): (i64, i64), cells: &Snapshot) -> Result<Offsets> {
    memory::collected(cells.cells().map(|(x, y, state)| (x - left, y - top, state)))
}

pub fn add(objects: &mut Objects, label: &Label, count: u64) -> Result<()> {
    match objects.binary_search_by(|(known, _)| known.apgcode.cmp(&label.apgcode)) {
        Ok(index) => objects[index].1 += count,
        Err(index) => {
            objects.try_reserve(1)?;
            objects.insert(index, (label.clone(), count));
        }
    }
    Ok(())
}
