//! A universe's past: going back, editing with undo, and what is known of the run so far.
//!
//! Each generation of a run always shows the same cells, so going forward past an edit makes it again. An
//! edit drops those that were made at later generations.

use std::collections::VecDeque;

use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Error, Progress, Result};
use parlor_engine::{Settings, Universe};
use parlor_pattern::Pattern;

use super::change::Change;
use super::checkpoints::Checkpoints;
use super::graph::Graph;
use super::timeline::{Edit, Timeline};
use super::watch::{Cycle, Watch};

/// Checkpoints, the runs that undo can bring back, and each of two copies of the present get one such part of the budget...
const PARTS: usize = 16;
/// ...and the first two no more than this.
const MOST_BYTES: usize = 128 << 20;

const MOST_UNDOS: usize = 10_000;

/// What it takes to reverse a change to the timeline, or to make it again.
struct Undo {
    /// Where the present goes, and where it was on the other side of the change.
    generation: BigUint,
    other_generation: BigUint,
    /// How many edits stay, and those that come after them.
    kept: usize,
    dropped: Vec<Edit>,
    /// The start and its serial, if the change replaced it.
    start: Option<(Pattern, u64)>,
}

impl Undo {
    /// Gives the present the rule and board that it will need.
    fn prepare(&self, present: &mut Universe) -> Result<()> {
        self.start.as_ref().map_or(Ok(()), |(start, _)| become_copy(present, start))
    }
}

fn become_copy(present: &mut Universe, pattern: &Pattern) -> Result<()> {
    let Pattern { cells, rule, board, generation, description } = pattern;
    let (cells, rule, generation) = (cells.try_clone()?, rule.clone(), generation.clone());
    let copy = Pattern { cells, rule, board: *board, generation, description: description.clone() };
    *present = Universe::in_pool(copy, present.settings(), present.pool().clone())?;
    Ok(())
}

/// Each call takes the universe that `begin` returned, which nothing else may change.
pub struct History {
    timeline: Timeline,
    undos: VecDeque<Undo>,
    redos: Vec<Undo>,
    undo_room: usize,
    edits_made: u64,
    watch: Option<Watch>,
    graph: Graph,
}

impl History {
    /// A history that starts from `original`, and its present. Together they keep to the original's budget.
    pub fn begin(original: &Universe) -> Result<(Self, Universe)> {
        let start = original.to_pattern()?;
        let budget = original.settings().budget;
        let (part, room) = (budget.bytes() / PARTS, (budget.bytes() / PARTS).min(MOST_BYTES));
        let within = |budget| Settings { budget, ..original.settings() };
        let for_present = budget.less(2 * part + 2 * room + start.cells.bytes());
        let present = Universe::new(original.to_pattern()?, within(for_present))?;
        let timeline = Timeline {
            start,
            start_serial: 0,
            edits: Vec::new(),
            checkpoints: Checkpoints::new(room),
            copy_settings: within(budget.part(part)),
        };
        let (undos, redos, graph) = Default::default();
        Ok((Self { timeline, undos, redos, undo_room: room, edits_made: 0, watch: None, graph }, present))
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
            self.branch([now, first.clone()], kept, None);
            self.forget_after(&first);
        }
        Ok(())
    }

    /// Starts a new run at generation 0, from a soup.
    pub fn randomize(&mut self, present: &mut Universe, seed: u64, density: f64) -> Result<()> {
        let now = present.generation().clone();
        present.randomize(seed, density)?;
        let start =
            present.to_pattern().or_else(|error| self.timeline.rewind(present, &now).and(Err(error)))?;
        self.replace_start(now, start, 0);
        Ok(())
    }

    /// Starts a new run from `start`, with its rule, board and generation. If it `is_edit`, the revision says so.
    pub fn restart(&mut self, present: &mut Universe, start: Pattern, is_edit: bool) -> Result<()> {
        let now = present.generation().clone();
        become_copy(present, &start)?;
        self.edits_made += 1;
        self.replace_start(now, start, if is_edit { self.edits_made } else { 0 });
        Ok(())
    }

    fn replace_start(&mut self, now: BigUint, start: Pattern, serial: u64) {
        let first = start.generation.clone();
        let old = self.timeline.swap_start((start, serial));
        self.branch([now, first], 0, Some(old));
        self.forget_all();
    }

    pub fn set_cells(&mut self, present: &mut Universe, cells: &[[i64; 2]], state: u8) -> Result<()> {
        self.edit(present, Change::set(present, cells, state)?)
    }

    /// One edit, which undo takes back whole.
    pub fn edit(&mut self, present: &mut Universe, change: Change) -> Result<()> {
        let now = present.generation().clone();
        if *self.timeline.untouched_since(&now) != now {
            self.timeline.checkpoints.save(present);
        }
        self.timeline.edits.try_reserve(1)?;
        change.apply(present)?;
        self.edits_made += 1;
        self.branch([now.clone(), now.clone()], self.timeline.edits_by(&now), None);
        self.forget_after(&now);
        self.timeline.edits.try_push(Edit { generation: now, change, serial: self.edits_made })
    }

    /// Takes back the last edit, new run, or reset that dropped edits, and goes to where it was made.
    pub fn undo(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        let last = self.undos.back().ok_or_else(|| Error::argument("there is nothing to undo"))?;
        last.prepare(present)?;
        let generation = last.generation.clone();
        let reverse = self.undos.pop_back().map(|undo| self.reverse(undo));
        self.redos.extend(reverse);
        self.recompute(present, &generation, progress)
    }

    /// Makes again what was last undone, if nothing has been changed since.
    pub fn redo(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        let last = self.redos.last().ok_or_else(|| Error::argument("there is nothing to redo"))?;
        last.prepare(present)?;
        let generation = last.generation.clone();
        let reverse = self.redos.pop().map(|redo| self.reverse(redo));
        self.undos.extend(reverse);
        self.recompute(present, &generation, progress)
    }

    /// Changes the timeline as `undo` says, and returns what would change it back.
    fn reverse(&mut self, undo: Undo) -> Undo {
        let Undo { generation, other_generation, kept, mut dropped, start } = undo;
        let undone = self.timeline.edits.split_off(kept);
        let changed = undone.first().into_iter().chain(dropped.first()).map(|edit| &edit.generation).min();
        match changed {
            Some(changed) if start.is_none() => self.forget_after(changed),
            _ => self.forget_all(),
        }
        self.timeline.edits.append(&mut dropped);
        let start = start.map(|start| self.timeline.swap_start(start));
        Undo { generation: other_generation, other_generation: generation, kept, dropped: undone, start }
    }

    fn recompute(
        &mut self,
        present: &mut Universe,
        generation: &BigUint,
        progress: &mut Progress,
    ) -> Result<()> {
        self.timeline.rewind(present, generation)?;
        self.go_to(present, generation, progress)
    }

    /// Tells apart the sets of edits that the run has had: 0 for none.
    pub fn revision(&self) -> u64 {
        self.timeline.edits.last().map_or(self.timeline.start_serial, |edit| edit.serial)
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

    /// Drops all but `kept` edits, in a way that can be undone. `generations` are the present's before and after.
    fn branch(&mut self, generations: [BigUint; 2], kept: usize, start: Option<(Pattern, u64)>) {
        let [generation, other_generation] = generations;
        self.redos.clear();
        let may_overflow = start.is_some();
        self.undos.push_back(Undo {
            generation,
            other_generation,
            kept,
            dropped: self.timeline.edits.split_off(kept),
            start,
        });
        while self.undos.len() > MOST_UNDOS || may_overflow && self.older_undo_bytes() > self.undo_room {
            self.undos.pop_front();
        }
    }

    /// The last change can be undone, however large.
    fn older_undo_bytes(&self) -> usize {
        self.undos.iter().rev().skip(1).flat_map(|undo| &undo.start).map(|start| start.0.cells.bytes()).sum()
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
