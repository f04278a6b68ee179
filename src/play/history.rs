//! A universe's past: going back, editing with undo, and what is known of the run so far.
//!
//! Each generation of a run always shows the same cells, so going forward past an edit makes it again. An
//! edit drops those that were made at later generations.

use std::mem;
use std::sync::Arc;

use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Error, Progress, Result};
use parlor_engine::{Settings, Universe};
use parlor_pattern::{Description, Pattern};

use super::change::Change;
use super::checkpoints::Checkpoints;
use super::graph::Graph;
use super::timeline::{Caption, Edit, Timeline};
use super::undo::{Undo, Undos};
use super::watch::{Cycle, Watch};

/// Checkpoints, the runs that undo can bring back, and each of two copies of the present get one such part of the budget...
const PARTS: usize = 16;
/// ...and the first two no more than this.
const MOST_BYTES: usize = 128 << 20;

/// Where there are edits that have not been saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unsaved {
    pub in_present: bool,
    /// At generations after the present.
    pub later: bool,
    /// Only undo leads back to them.
    pub left_behind: bool,
}

fn become_copy(present: &mut Universe, pattern: &Pattern) -> Result<()> {
    let copy = Pattern {
        cells: pattern.cells.try_clone()?,
        rule: pattern.rule.clone(),
        board: pattern.board,
        generation: pattern.generation.clone(),
        description: pattern.description.clone(),
    };
    *present = Universe::in_pool(copy, present.settings(), present.pool().clone())?;
    Ok(())
}

/// Each call takes the universe that `begin` returned, which nothing else may change.
pub struct History {
    timeline: Timeline,
    undos: Undos,
    last_serial: u64,
    watch: Option<Watch>,
    graph: Graph,
}

impl History {
    /// A history that starts from `original`, and its present. Together they keep to the original's budget.
    pub fn begin(original: &Universe) -> Result<(Self, Universe)> {
        let start = original.to_pattern()?;
        let budget = original.settings().budget;
        let part = budget.bytes() / PARTS;
        let room = part.min(MOST_BYTES);
        let within = |budget| Settings { budget, ..original.settings() };
        let for_present = budget.less(2 * part + 2 * room + start.cells.bytes());
        let present = Universe::new(original.to_pattern()?, within(for_present))?;
        let timeline = Timeline {
            start,
            start_serial: 0,
            edits: Vec::new(),
            caption: None,
            checkpoints: Checkpoints::new(room),
            copy_settings: within(budget.part(part)),
        };
        let undos = Undos::new(room);
        Ok((Self { timeline, undos, last_serial: 0, watch: None, graph: Graph::default() }, present))
    }

    /// Goes forward, or back as far as the start.
    pub fn step(&mut self, present: &mut Universe, generations: i64, progress: &mut Progress) -> Result<()> {
        let now = present.generation();
        let distance = BigUint::from(generations.unsigned_abs());
        let target = match generations {
            0.. => now + distance,
            _ => now - distance.min(now - &self.timeline.start.generation),
        };
        self.go_to(present, &target, progress)
    }

    /// A failure on the way forward stops there. One on the way back leaves the present where it was.
    pub fn go_to(&mut self, present: &mut Universe, target: &BigUint, progress: &mut Progress) -> Result<()> {
        let first = &self.timeline.start.generation;
        if target < first {
            return Err(Error::argument(format!("the run starts at generation {first}; go there or later")));
        }
        let now = present.generation().clone();
        let way_back = if *target < now { Some(present.cells()?) } else { None };
        self.timeline.checkpoints.focus = target.clone();
        if let Err(error) = self.timeline.travel(present, target, progress) {
            if let Some(cells) = way_back {
                present.description = self.timeline.description_at(&now).clone();
                present.restore(cells, now)?;
            }
            return Err(error);
        }
        self.graph.sample(present).map(drop)
    }

    /// Goes to the start, and drops the edits made at later generations.
    pub fn reset(&mut self, present: &mut Universe) -> Result<()> {
        let first = self.timeline.start.generation.clone();
        let now = present.generation().clone();
        self.timeline.rewind(present, &first)?;
        let kept = self.timeline.edits_by(&first);
        if kept < self.timeline.edits.len() {
            let undo = self.cut(now, first.clone(), kept);
            self.undos.push(undo);
            self.forget_after(&first);
        }
        Ok(())
    }

    /// Starts a new run at generation 0, from a soup, which has no description.
    pub fn randomize(&mut self, present: &mut Universe, seed: u64, density: f64) -> Result<()> {
        let now = present.generation().clone();
        present.randomize(seed, density)?;
        present.description = Description::default();
        let start =
            present.to_pattern().or_else(|error| self.timeline.rewind(present, &now).and(Err(error)))?;
        self.replace_start(now, start, 0, None);
        Ok(())
    }

    /// Starts a new run from `start`, with its rule, board and generation. If it `is_edit`, it is unsaved.
    pub fn restart(&mut self, present: &mut Universe, start: Pattern, is_edit: bool) -> Result<()> {
        let now = present.generation().clone();
        become_copy(present, &start)?;
        let serial = if is_edit { self.new_serial() } else { 0 };
        self.replace_start(now, start, serial, None);
        Ok(())
    }

    /// Starts a new run from what was made of the present. It holds the present's edits, saved or not.
    pub fn go_on_from(&mut self, present: &mut Universe, start: Pattern) -> Result<()> {
        let now = present.generation().clone();
        become_copy(present, &start)?;
        let serial = self.timeline.serial_at(&now);
        let caption = self.timeline.caption.as_ref();
        let caption =
            caption.map(|old| Caption { serial: old.serial, description: start.description.clone() });
        self.replace_start(now, start, serial, caption.map(Arc::new));
        Ok(())
    }

    fn replace_start(&mut self, now: BigUint, start: Pattern, serial: u64, caption: Option<Arc<Caption>>) {
        let before = self.timeline.serials();
        let mut undo = self.cut(now, start.generation.clone(), 0);
        undo.start = Some(self.timeline.swap_start((start, serial)));
        self.timeline.caption = caption;
        undo.left = before.map(|old| if self.timeline.serials().contains(&old) { 0 } else { old });
        self.undos.push(undo);
        self.forget_all();
    }

    pub fn set_cells(&mut self, present: &mut Universe, cells: &[[i64; 2]], state: u8) -> Result<()> {
        self.edit(present, Change::set(present, cells, state)?)
    }

    /// One edit, which undo takes back whole. A description that came with the cells goes with the last of them.
    pub fn edit(&mut self, present: &mut Universe, change: Change) -> Result<()> {
        self.edit_as(present, change, None)
    }

    /// As `edit`, and the pattern gets `description` unless that is `None`.
    pub(super) fn edit_as(
        &mut self,
        present: &mut Universe,
        change: Change,
        mut description: Option<Description>,
    ) -> Result<()> {
        let now = present.generation().clone();
        if *self.timeline.untouched_since(&now) != now {
            self.timeline.checkpoints.save(present);
        }
        self.timeline.edits.try_reserve(1)?;
        let may_lose_description = description.is_none()
            && present.description != Description::default()
            && !self.has_caption()
            && present.bounds()?.is_some();
        change.apply(present)?;
        if may_lose_description && present.population().is_ok_and(|count| count == BigUint::ZERO) {
            description = Some(Description::default());
        }
        let description = description.filter(|new| *new != present.description).map(Box::new);
        if let Some(new) = &description {
            present.description = (**new).clone();
        }
        let undo = self.cut(now.clone(), now.clone(), self.timeline.edits_by(&now));
        self.undos.push(undo);
        self.forget_after(&now);
        let serial = self.new_serial();
        self.timeline.edits.try_push(Edit { generation: now, change, serial, description })
    }

    /// Gives every generation of the run this description, as a change that can be undone.
    pub fn describe(&mut self, present: &mut Universe, description: Description) {
        if description != present.description {
            let now = present.generation();
            let undo = self.cut(now.clone(), now.clone(), self.timeline.edits.len());
            self.undos.push(undo);
            present.description = description.clone();
            self.timeline.caption = Some(Arc::new(Caption { serial: self.new_serial(), description }));
        }
    }

    /// Whether the user has described the run.
    pub(super) fn has_caption(&self) -> bool {
        self.timeline.caption.is_some()
    }

    /// Takes back the last edit, new run, or reset that dropped edits, and goes to where it was made.
    pub fn undo(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        let generation = self.reverse(present, true)?;
        self.recompute(present, &generation, progress)
    }

    /// Makes again what was last undone, if nothing has been changed since.
    pub fn redo(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        let generation = self.reverse(present, false)?;
        self.recompute(present, &generation, progress)
    }

    /// Undoes or redoes a change to the timeline, and returns its generation. The present gets only the rule and board.
    fn reverse(&mut self, present: &mut Universe, is_undo: bool) -> Result<BigUint> {
        let nothing =
            || Error::argument(format!("there is nothing to {}", if is_undo { "undo" } else { "redo" }));
        let next = if is_undo { self.undos.done.back() } else { self.undos.undone.last() };
        if let Some((start, _)) = &next.ok_or_else(nothing)?.start {
            become_copy(present, start)?;
        }
        let next = if is_undo { self.undos.done.pop_back() } else { self.undos.undone.pop() };
        let mut undo = next.ok_or_else(nothing)?;
        let removed = self.timeline.edits.split_off(undo.kept);
        let firsts = removed.first().into_iter().chain(undo.dropped.first());
        if undo.start.is_some() {
            self.forget_all();
        } else if let Some(changed) = firsts.map(|edit| &edit.generation).min() {
            self.forget_after(changed);
        }
        self.timeline.edits.extend(mem::replace(&mut undo.dropped, removed));
        undo.start = undo.start.map(|start| self.timeline.swap_start(start));
        mem::swap(&mut undo.caption, &mut self.timeline.caption);
        mem::swap(&mut undo.generation, &mut undo.other_generation);
        let generation = undo.other_generation.clone();
        if is_undo {
            self.undos.undone.push(undo);
        } else {
            self.undos.done.push_back(undo);
        }
        Ok(generation)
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
        self.timeline.serials()[0]
    }

    pub fn unsaved(&self, present: &Universe) -> Unsaved {
        let [last, caption] = self.timeline.serials();
        let shown = self.timeline.serial_at(present.generation());
        let is_unsaved = |serial| !self.undos.is_saved(serial);
        Unsaved {
            in_present: is_unsaved(caption) || is_unsaved(last) && is_unsaved(shown),
            later: is_unsaved(last) && last != shown,
            left_behind: self.undos.last_unsaved().is_some(),
        }
    }

    /// The present has been saved, with the edits that it shows.
    pub fn mark_saved(&mut self, present: &Universe) {
        self.undos.mark_saved([self.timeline.serial_at(present.generation()), self.timeline.serials()[1]]);
    }

    /// Goes to the generation of the last unsaved edit, and undoes whatever has left that behind.
    pub fn go_to_unsaved(&mut self, present: &mut Universe, progress: &mut Progress) -> Result<()> {
        if !self.timeline.serials().iter().all(|&serial| self.undos.is_saved(serial)) {
            return self.go_to(present, &self.timeline.last_edited().clone(), progress);
        }
        let first = self.undos.last_unsaved().ok_or_else(|| Error::argument("every edit has been saved"))?;
        let outcome = (first..self.undos.done.len()).try_for_each(|_| self.reverse(present, true).map(drop));
        self.recompute(present, &self.timeline.last_edited().clone(), progress).and(outcome)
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

    fn new_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    /// Drops all but `kept` edits, and returns what undoes that. The present moves `from` one generation `to` another.
    fn cut(&mut self, from: BigUint, to: BigUint, kept: usize) -> Undo {
        let dropped = self.timeline.edits.split_off(kept);
        Undo {
            generation: from,
            other_generation: to,
            kept,
            left: [dropped.last().map_or(0, |edit| edit.serial), 0],
            dropped,
            start: None,
            caption: self.timeline.caption.clone(),
        }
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
