//! Watching each separate piece of a pattern on the plane, to see which come back.

use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Motion, Snapshot};

use super::lineage::{Bond, Lineages, Tagged, gather};
use crate::world::{Periodic, World};

/// The cells of one family, as they were at the mark.
pub struct Piece {
    pub cells: Snapshot,
    /// `None` if it has not been seen to come back.
    pub motion: Option<Motion>,
    /// Around everywhere that it has been since.
    pub reach: Area,
}

impl Piece {
    pub fn periodic(self) -> Option<Periodic> {
        Some(Periodic { cells: self.cells, motion: self.motion? })
    }
}

/// What is known of the family with this head.
#[derive(Clone, Copy, Default)]
struct Progeny {
    /// Its cells at the mark. This grows when families join, which voids `motion`.
    size: usize,
    motion: Option<Motion>,
    reach: Option<Area>,
}

/// A family's present cells being matched, one by one, against its marked ones.
#[derive(Clone, Copy, Default)]
struct Comparison {
    size: usize,
    /// The index of the marked cell that is due.
    due: Option<u32>,
    shift: Option<(i64, i64)>,
    failed: bool,
}

pub struct Survey<'a> {
    world: &'a World,
    lineages: Lineages,
    bond: Bond,
    /// The generation that later ones are compared with.
    marked: Vec<Tagged>,
    /// For each marked cell, the next in its family.
    following: Vec<Option<u32>>,
    records: Vec<Progeny>,
    matches: Vec<Comparison>,
    /// Generations up to the mark, and since.
    pub before_mark: u64,
    pub since_mark: u64,
}

impl<'a> Survey<'a> {
    pub fn new(world: &'a World, cells: &Snapshot, bond: Bond) -> Result<Self> {
        let lineages = Lineages::new(world, cells)?;
        let records = memory::collected(lineages.cells.iter().map(|_| Progeny::default()))?;
        let matches = memory::collected(lineages.cells.iter().map(|_| Comparison::default()))?;
        let mut survey = Self {
            world,
            lineages,
            bond,
            marked: Vec::new(),
            following: Vec::new(),
            records,
            matches,
            before_mark: 0,
            since_mark: 0,
        };
        survey.mark()?;
        Ok(survey)
    }

    pub fn population(&self) -> u64 {
        self.lineages.cells.len() as u64
    }

    /// The cells, if they are all of one family, as they then stay.
    pub fn as_one_piece(&self) -> Result<Option<Snapshot>> {
        let cells = &self.lineages.cells;
        if cells.iter().any(|cell| cell.tag != cells[0].tag) {
            return Ok(None);
        }
        self.world.snapshot(self.lineages.states()).map(Some)
    }

    /// Compares with the present generation from now on. Families stay joined, so a spark that looked like
    /// a piece of its own at the start now counts with whatever makes it.
    pub fn mark(&mut self) -> Result<()> {
        self.marked = memory::copied(&self.lineages.cells)?;
        self.following = memory::collected(self.marked.iter().map(|_| None))?;
        self.records.fill(Progeny::default());
        self.before_mark += std::mem::take(&mut self.since_mark);
        self.extend_reach();
        Ok(())
    }

    /// Moves the mark, and advances that many `generations`.
    pub fn watch(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        self.mark()?;
        (0..generations).try_for_each(|_| progress.poll(0.0).and_then(|()| self.step().map(drop)))
    }

    /// Advances a generation, and returns whether every piece has come back.
    pub fn step(&mut self) -> Result<bool> {
        self.lineages.step(self.bond)?;
        self.since_mark += 1;
        self.regroup();
        self.extend_reach();
        self.compare();

        let mut all_back = true;
        for (record, found) in self.records.iter_mut().zip(&self.matches).filter(|(_, found)| found.size > 0)
        {
            let shift = found.shift.filter(|_| !found.failed && found.due.is_none());
            let earlier = record.motion.filter(|_| record.size == found.size);
            record.motion = earlier.or(shift.map(|(dx, dy)| Motion { period: self.since_mark, dx, dy }));
            record.size = found.size;
            all_back &= record.motion.is_some();
        }
        Ok(all_back)
    }

    /// Catches up with the families that have joined, and chains each one's marked cells.
    fn regroup(&mut self) {
        self.matches.fill(Comparison::default());
        for (index, cell) in self.marked.iter_mut().enumerate().rev() {
            let head = self.lineages.families.head(cell.tag);
            if head != cell.tag
                && let Some(reach) = self.records[cell.tag as usize].reach.take()
            {
                self.records[head as usize].cover(reach);
            }
            cell.tag = head;
            let found = &mut self.matches[head as usize];
            self.following[index] = found.due.replace(index as u32);
            found.size += 1;
        }
    }

    fn extend_reach(&mut self) {
        for &Tagged { x, y, tag, .. } in &self.lineages.cells {
            self.records[tag as usize].cover(Area::of_word(x, y, 1));
        }
    }

    fn compare(&mut self) {
        for cell in &self.lineages.cells {
            let found = &mut self.matches[cell.tag as usize];
            let Some(due) = found.due else {
                found.failed = true;
                continue;
            };
            let marked = self.marked[due as usize];
            let shift = (cell.x - marked.x, cell.y - marked.y);
            found.failed |= *found.shift.get_or_insert(shift) != shift || cell.state != marked.state;
            found.due = self.following[due as usize];
        }
    }

    /// The pieces, once there has been a step since the mark.
    pub fn pieces(&self) -> Result<Vec<Piece>> {
        gather(self.world, memory::copied(&self.marked)?, |tag, cells| {
            let Progeny { motion, reach, .. } = self.records[tag as usize];
            Piece { cells, motion, reach: reach.expect("a marked cell is within reach") }
        })
    }
}

impl Progeny {
    fn cover(&mut self, area: Area) {
        self.reach = Some(self.reach.map_or(area, |reach| reach.union(area)));
    }
}
