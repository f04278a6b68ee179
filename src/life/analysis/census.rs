//! Counting the objects that a pattern leaves.

use rustc_hash::FxHashMap;

use super::ash::Ash;
use super::code::{self, Label};
use super::examine::{Effort, Fate, examine};
use super::identity::{Identity, starting_cells};
use super::objects::separate;
use super::report::{Entry, Report};
use super::run::{Periodic, World, shape};
use super::unroll;
use crate::error::{Error, Kind, Result};
use crate::life::pattern::Bitmap;
use crate::life::universe::Universe;
use crate::memory::{self, TryPush};
use crate::progress::Progress;

/// Runs a copy of `universe` until it settles, for at most `limit` generations unless that is 0. The report
/// has all that `identify` would tell, too.
pub fn census(universe: &Universe, limit: u64, progress: &mut Progress) -> Result<Report> {
    let world = World::of(universe)?;
    let mut tally = Tally::new(world)?;
    let start = starting_cells(&world, universe)?;
    let examined =
        progress.part(0.0, 0.8, |progress| examine(&world, &start, Effort::new(limit), progress))?;
    progress.part(0.8, 0.8, |progress| {
        if let Fate::Settles(ash) = &examined.fate {
            tally.add_ash(ash, None, progress)?;
        }
        let identity = Identity::of(&world, &start, &examined, progress)?;
        let settled = matches!(examined.fate, Fate::Settles(_));
        Ok(Report {
            facts: identity.facts(universe.generation()),
            answered: settled,
            objects: Some(tally.finish()),
        })
    })
}

pub struct Tally {
    world: World,
    entries: Vec<Entry>,
    by_code: FxHashMap<String, usize>,
    /// The entries of the objects in each piece that has been met on the plane.
    by_shape: FxHashMap<Vec<(i64, i64)>, Vec<usize>>,
}

impl Tally {
    pub fn new(world: World) -> Result<Self> {
        if world.rule.has_b0() {
            let message =
                "a rule with B0 has no empty space to tell objects apart by; identify the pattern instead";
            return Err(Error::new(Kind::Unsupported, message));
        }
        Ok(Self { world, entries: Vec::new(), by_code: FxHashMap::default(), by_shape: FxHashMap::default() })
    }

    pub fn add_ash(&mut self, ash: &Ash, seed: Option<u64>, progress: &mut Progress) -> Result<()> {
        let world = self.world;
        for piece in &ash.pieces {
            progress.poll(0.0)?;
            let Some(grid) = world.board.grid() else {
                self.add_piece(piece, seed, progress)?;
                continue;
            };
            for object in separate(&world, piece, progress)? {
                match unroll::object(&world, grid, &object, piece.motion.period, progress)? {
                    Some(unrolled) => self.add_piece(&unrolled, seed, progress)?,
                    None => {
                        let class = code::class(&object, code::motion_of(&world, &object, progress)?);
                        self.add(
                            Label { apgcode: format!("zz_board_{class}"), name: Some("needs this board") },
                            1,
                            seed,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_piece(&mut self, piece: &Periodic, seed: Option<u64>, progress: &mut Progress) -> Result<()> {
        let shape = memory::collected(shape(&piece.cells))?;
        if let Some(indices) = self.by_shape.get(&shape) {
            indices.iter().for_each(|&index| self.entries[index].add(1, seed));
            return Ok(());
        }
        let mut indices = Vec::new();
        for object in separate(&self.world.on_plane(), piece, progress)? {
            let label = self.label(&object, progress)?;
            indices.try_push(self.add(label, 1, seed)?)?;
        }
        // A long search of soups meets ever more rare shapes, and needs only the common ones at hand.
        if self.by_shape.len() >= 1 << 14 {
            self.by_shape.clear();
        }
        self.by_shape.try_reserve(1)?;
        self.by_shape.insert(shape, indices);
        Ok(())
    }

    fn label(&self, object: &Bitmap, progress: &mut Progress) -> Result<Label> {
        let motion = code::motion_of(&self.world.on_plane(), object, progress)?;
        let oversized = || Label { apgcode: format!("ov_{}", code::class(object, motion)), name: None };
        Ok(code::label(&self.world, object, motion, progress)?.unwrap_or_else(oversized))
    }

    /// Returns the entry's index.
    pub fn add(&mut self, Label { apgcode, name }: Label, count: u64, seed: Option<u64>) -> Result<usize> {
        self.by_code.try_reserve(1)?;
        self.entries.try_reserve(1)?;
        let index = *self.by_code.entry(apgcode).or_insert_with_key(|apgcode| {
            self.entries.push(Entry { apgcode: apgcode.clone(), name, count: 0, seed });
            self.entries.len() - 1
        });
        self.entries[index].add(count, seed);
        Ok(index)
    }

    /// Commonest first, and then by code.
    pub fn finish(mut self) -> Vec<Entry> {
        self.entries
            .sort_unstable_by(|one, other| (other.count, &one.apgcode).cmp(&(one.count, &other.apgcode)));
        self.entries
    }
}
