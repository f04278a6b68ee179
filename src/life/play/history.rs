//! A universe's past: going back, editing with undo, and what is known of the run so far.
//!
//! Each generation of a run always shows the same cells, so going forward past an edit makes it again. An
//! edit drops those that were made at later generations.

use std::collections::VecDeque;
use std::mem;

use num_bigint::BigUint;

use super::checkpoints::Checkpoints;
use super::graph::Graph;
use super::timeline::{Edit, Start, Timeline};
use super::watch::{Cycle, Watch};
use crate::error::{Error, Result};
use crate::life::board::Board;
use crate::life::pattern::MAX_COORDINATE;
use crate::life::universe::{Settings, Universe};
use crate::memory::TryPush;
use crate::progress::Progress;

/// Checkpoints, the runs that undo can bring back, and each of two copies of the present get one such part of the budget...
const PARTS: usize = 16;
/// ...and the first two no more than this.
const MOST_BYTES: usize = 128 << 20;

const MOST_UNDOS: usize = 10_000;

/// How far beyond a board's edge a cell may be put. It keeps the sums that wrap it in range.
const MOST_OVERHANG: i64 = 1 << 16;

/// What it takes to reverse a change to the timeline.
struct Undo {
    /// Where the present was.
    generation: BigUint,
    /// How many edits stayed, and those that the change dropped.
    kept: usize,
    dropped: Vec<Edit>,
    /// The start, if the change replaced it.
    start: Option<Start>,
}

/// Each call takes the universe that `begin` returned, which nothing else may change.
pub struct History {
    timeline: Timeline,
    undos: VecDeque<Undo>,
    undo_room: usize,
    edits_made: u64,
    watch: Option<Watch>,
    graph: Graph,
}

impl History {
    /// A history that starts from `original`, and its present. Together they keep to the original's budget.
    pub fn begin(original: &Universe) -> Result<(Self, Universe)> {
        let start = Start { generation: original.generation().clone(), cells: original.cells()? };
        let budget = original.settings().budget;
        let (part, room) = (budget.bytes() / PARTS, (budget.bytes() / PARTS).min(MOST_BYTES));
        let within = |budget| Settings { budget, ..original.settings() };
        let for_present = budget.less(2 * part + 2 * room + start.cells.bytes());
        let present = Universe::new(original.to_pattern()?, within(for_present))?;
        let timeline = Timeline {
            start,
            edits: Vec::new(),
            checkpoints: Checkpoints::new(room),
            copy_settings: within(budget.part(part)),
        };
        let (undos, graph) = Default::default();
        Ok((Self { timeline, undos, undo_room: room, edits_made: 0, watch: None, graph }, present))
    }

    /// Goes forward, or back as far as the start.
    pub fn step(&mut self, present: &mut Universe, generations: i64, progress: &mut Progress) -> Result<()> {
        let (now, distance) = (present.generation(), BigUint::from(generations.unsigned_abs()));
        let target = match generations {
            0.. => now + distance,
            _ => now - distance.min(now - &self.timeline.start.generation),
        };
        self.go_to(present, &target, progress)
    }

    /// A failure on the way forward stops there. One on the way back leaves the present where it was.
    pub fn go_to(&mut self, present: &mut Universe, target: &BigUint, progress: &mut Progress) -> Result<()> {
        let (first, now) = (&self.timeline.start.generation, present.generation().clone());
        if target < first {
            return Err(Error::argument(format!("the run starts at generation {first}; go there or later")));
        }
        let way_back = if *target < now { Some(present.cells()?) } else { None };
        self.timeline.checkpoints.focus = target.clone();
        if let Err(error) = self.timeline.travel(present, target, progress) {
            way_back.map_or(Ok(()), |cells| present.restore(cells, now))?;
            return Err(error);
        }
        self.graph.sample(present).map(drop)
    }

    /// Goes to the start, and drops the edits made at later generations.
    pub fn reset(&mut self, present: &mut Universe) -> Result<()> {
        let (first, now) = (self.timeline.start.generation.clone(), present.generation().clone());
        self.timeline.rewind(present, &first)?;
        let kept = self.timeline.edits_by(&first);
        if kept < self.timeline.edits.len() {
            self.branch(now, kept, None);
            self.forget_after(&first);
        }
        Ok(())
    }

    /// Starts a new run at generation 0, from a soup.
    pub fn randomize(&mut self, present: &mut Universe, seed: u64, density: f64) -> Result<()> {
        let now = present.generation().clone();
        present.randomize(seed, density)?;
        let cells = present.cells().or_else(|error| self.timeline.rewind(present, &now).and(Err(error)))?;
        let start = mem::replace(&mut self.timeline.start, Start { generation: BigUint::ZERO, cells });
        self.branch(now, 0, Some(start));
        self.forget_all();
        Ok(())
    }

    /// One edit, which undo takes back whole. Cells wrap round a board's edges as ships do.
    pub fn set_cells(&mut self, present: &mut Universe, cells: &[[i64; 2]], state: u8) -> Result<()> {
        present.check_state(state)?;
        let cells = onto_board(present.board(), cells)?;
        let now = present.generation().clone();
        if *self.timeline.untouched_since(&now) != now {
            self.timeline.checkpoints.save(present);
        }
        let edit = Edit { generation: now.clone(), cells, state, serial: self.edits_made + 1 };
        self.timeline.edits.try_reserve(1)?;
        edit.apply(present)?;
        self.edits_made += 1;
        self.branch(now.clone(), self.timeline.edits_by(&now), None);
        self.forget_after(&now);
        self.timeline.edits.try_push(edit)
    }

    /// Takes back the last edit, new run, or reset that dropped edits, and goes to where it was made.
    pub fn undo(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        let Some(Undo { generation, kept, mut dropped, start }) = self.undos.pop_back() else {
            return Err(Error::argument("there is nothing to undo"));
        };
        let undone = self.timeline.edits.split_off(kept);
        let changed = undone.first().or(dropped.first()).map(|edit| edit.generation.clone());
        self.timeline.edits.append(&mut dropped);
        match (start, changed) {
            (Some(start), _) => {
                self.timeline.start = start;
                self.forget_all();
            }
            (None, changed) => self.forget_after(&changed.unwrap_or_default()),
        }
        self.timeline.rewind(present, &generation)?;
        self.go_to(present, &generation, progress)
    }

    /// Tells apart the sets of edits that the run has had: 0 for none.
    pub fn revision(&self) -> u64 {
        self.timeline.edits.last().map_or(0, |edit| edit.serial)
    }

    /// The cycle that the run is in, once it has been all the way round since the last edit.
    pub fn cycle(&mut self, present: &Universe, progress: &mut Progress) -> Result<Option<&Cycle>> {
        let first = self.timeline.untouched_since(present.generation());
        self.watch.take_if(|watch| watch.first() != first);
        self.watch.get_or_insert_with(|| Watch::new(first.clone())).cycle(
            present,
            &mut self.timeline,
            progress,
        )
    }

    pub fn plot(&mut self, present: &Universe, columns: &mut [f64], progress: &mut Progress) -> Result<()> {
        self.graph.plot(columns, present, &mut self.timeline, progress)
    }

    /// Drops all but `kept` edits, in a way that can be undone.
    fn branch(&mut self, generation: BigUint, kept: usize, start: Option<Start>) {
        let may_overflow = start.is_some();
        self.undos.push_back(Undo { generation, kept, dropped: self.timeline.edits.split_off(kept), start });
        while self.undos.len() > MOST_UNDOS || may_overflow && self.older_undo_bytes() > self.undo_room {
            self.undos.pop_front();
        }
    }

    /// The last change can be undone, however large.
    fn older_undo_bytes(&self) -> usize {
        self.undos.iter().rev().skip(1).flat_map(|undo| &undo.start).map(|start| start.cells.bytes()).sum()
    }

    /// The edits at `generation`, or later ones, have changed.
    fn forget_after(&mut self, generation: &BigUint) {
        self.timeline.checkpoints.forget_after(generation);
        self.graph.forget_from(generation);
        self.watch = None;
    }

    fn forget_all(&mut self) {
        self.timeline.checkpoints.clear();
        self.forget_after(&BigUint::ZERO);
    }
}

fn onto_board(board: Board, cells: &[[i64; 2]]) -> Result<Vec<(i64, i64)>> {
    let mut placed = Vec::new();
    for &[x, y] in cells {
        if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE as u64 / 2 {
            return Err(Error::argument("cells more than 2^60 from the origin cannot be edited"));
        }
        let Some(grid) = board.extent() else {
            placed.try_push((x, y))?;
            continue;
        };
        let area = grid.area();
        let is_near = |at, length| (-MOST_OVERHANG..length + MOST_OVERHANG).contains(&at);
        if !is_near(x - area.x, area.width) || !is_near(y - area.y, area.height) {
            return Err(Error::argument(format!("the cell ({x}, {y}) is too far off the board to wrap")));
        }
        if let Some((column, row)) = grid.resolve(x - area.x, y - area.y) {
            placed.try_push((area.x + column, area.y + row))?;
        }
    }
    Ok(placed)
}
