//! A run as a record: a start, and the edits made on the way. Any generation of it can be computed again.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use num_bigint::BigUint;
use parlor_base::{Progress, Result};
use parlor_engine::{Settings, Universe};
use parlor_pattern::count::fraction;
use parlor_pattern::{Description, Pattern};

use super::change::Change;
use super::checkpoints::Checkpoints;

/// Cells that were changed at one generation.
pub(super) struct Edit {
    pub generation: BigUint,
    pub change: Change,
    /// From 1, and never used again.
    pub serial: u64,
    /// What the pattern is called from here on, if the edit changed that.
    pub description: Option<Box<Description>>,
}

/// A description that the user gave. It holds at every generation, until a later edit changes it.
pub(super) struct Caption {
    /// Counted along with the edits'.
    pub serial: u64,
    pub description: Description,
}

pub(super) struct Timeline {
    pub start: Pattern,
    /// As an edit's, if the start holds work of the user's; or 0.
    pub start_serial: u64,
    /// In order of generation.
    pub edits: Vec<Edit>,
    pub caption: Option<Arc<Caption>>,
    pub checkpoints: Checkpoints,
    /// For the universes that look into the run while the present stays where it is.
    pub copy_settings: Settings,
}

impl Timeline {
    pub fn swap_start(&mut self, (start, serial): (Pattern, u64)) -> (Pattern, u64) {
        (mem::replace(&mut self.start, start), mem::replace(&mut self.start_serial, serial))
    }

    /// How many edits have been made by the end of `generation`.
    pub fn edits_by(&self, generation: &BigUint) -> usize {
        self.edits.partition_point(|edit| edit.generation <= *generation)
    }

    /// The serial of the last edit that `generation` shows.
    pub fn serial_at(&self, generation: &BigUint) -> u64 {
        self.edits[..self.edits_by(generation)].last().map_or(self.start_serial, |edit| edit.serial)
    }

    /// The generation of the last edit, or else of the start.
    pub fn last_edited(&self) -> &BigUint {
        self.edits.last().map_or(&self.start.generation, |edit| &edit.generation)
    }

    /// Those of the last edit and of the caption, each 0 for none.
    pub fn serials(&self) -> [u64; 2] {
        [self.serial_at(self.last_edited()), self.caption.as_ref().map_or(0, |caption| caption.serial)]
    }

    pub fn description_at(&self, generation: &BigUint) -> &Description {
        let made = &self.edits[..self.edits_by(generation)];
        let edited = made.iter().rev().find_map(|edit| Some((edit.serial, edit.description.as_deref()?)));
        let typed = self.caption.as_ref().map(|caption| (caption.serial, &caption.description));
        edited.into_iter().chain(typed).max_by_key(|one| one.0).map_or(&self.start.description, |one| one.1)
    }

    /// The generation from which the run has been left alone, up to `generation`.
    pub fn untouched_since(&self, generation: &BigUint) -> &BigUint {
        self.edits[..self.edits_by(generation)].last().map_or(&self.start.generation, |edit| &edit.generation)
    }

    /// A second universe on the run, at the same generation as `present`.
    pub fn copy(&self, present: &Universe) -> Result<Universe> {
        let pattern = Pattern::new(present.cells()?, present.rule().clone(), present.board());
        let pattern = Pattern { generation: present.generation().clone(), ..pattern };
        Universe::in_pool(pattern, self.copy_settings, present.pool().clone())
    }

    /// Puts `universe`, whatever it held, at the nearest stored generation that is not after `target`.
    pub fn rewind(&self, universe: &mut Universe, target: &BigUint) -> Result<()> {
        let start = (&self.start.generation, &self.start.cells);
        let (generation, cells) = self.checkpoints.before(target).unwrap_or(start);
        universe.restore(cells.try_clone()?, generation.clone())?;
        self.replay_edits(universe)
    }

    /// Takes `universe`, which is somewhere on the run, to `target`, which is not before the start. After a
    /// failure it is still on the run.
    pub fn travel(
        &mut self,
        universe: &mut Universe,
        target: &BigUint,
        progress: &mut Progress,
    ) -> Result<()> {
        let going_back = target < universe.generation();
        if going_back || self.checkpoints.before(target).is_some_and(|saved| saved.0 > universe.generation())
        {
            self.rewind(universe, target)?;
        }
        let from = universe.generation().clone();
        let done = |generation: &BigUint| fraction(&(generation - &from), &(target - &from));
        // In case memory ran out the last time that they were due.
        self.replay_edits(universe)?;
        while universe.generation() < target {
            let stop = self.next_stop(universe.generation(), target, going_back);
            let stride = &stop - universe.generation();
            let began = Instant::now();
            let outcome = progress
                .part(done(universe.generation()), done(&stop), |progress| universe.step(&stride, progress));
            // A step that was cancelled has kept someone waiting, so it is no time to make a copy.
            if outcome.is_ok() {
                self.checkpoints.offer(universe, began.elapsed());
            }
            self.replay_edits(universe)?;
            outcome?;
        }
        Ok(())
    }

    /// Stops at each edit. Whoever goes back is likely to go back again, so that way it also stops at
    /// powers of four short of the target, where checkpoints can be left.
    fn next_stop(&self, here: &BigUint, target: &BigUint, going_back: bool) -> BigUint {
        let left = target - here;
        let mut margins = (1..=16).rev().map(|power| BigUint::from(1u64 << (2 * power)));
        let stop = target - margins.find(|margin| going_back && *margin < left).unwrap_or_default();
        match self.edits.get(self.edits_by(here)) {
            Some(edit) if edit.generation < stop => edit.generation.clone(),
            _ => stop,
        }
    }

    fn replay_edits(&self, universe: &mut Universe) -> Result<()> {
        let first = self.edits.partition_point(|edit| edit.generation < *universe.generation());
        if universe.description != *self.description_at(universe.generation()) {
            universe.description = self.description_at(universe.generation()).clone();
        }
        self.edits[first..self.edits_by(universe.generation())]
            .iter()
            .try_for_each(|edit| edit.change.apply(universe))
    }
}
