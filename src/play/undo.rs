//! Changes that can be taken back, and which of the user's work has been saved.
//!
//! Each edit has a serial. Saving a generation records the serial of the last edit that it shows, and that of the
//! caption. Work is unsaved while a run ends in a serial that is not recorded. That may be the present run, or one that
//! a change left behind, as a reset or a new start does. The changes that lead back to such a run are never dropped.

use std::collections::VecDeque;
use std::sync::Arc;

use num_bigint::BigUint;
use parlor_pattern::Pattern;
use rustc_hash::FxHashSet;

use super::timeline::{Caption, Edit};

const MOST_UNDOS: usize = 10_000;

/// What it takes to reverse a change to the timeline, or to make it again.
pub(super) struct Undo {
    /// Where the present goes, and where it was on the other side of the change.
    pub generation: BigUint,
    pub other_generation: BigUint,
    /// How many edits stay, and those that come after them.
    pub kept: usize,
    pub dropped: Vec<Edit>,
    /// The start and its serial, if the change replaced it.
    pub start: Option<(Pattern, u64)>,
    pub caption: Option<Arc<Caption>>,
    /// The serials of what the change left behind, each 0 for nothing.
    pub left: [u64; 2],
}

#[derive(Default)]
pub(super) struct Undos {
    /// From the oldest.
    pub done: VecDeque<Undo>,
    pub undone: Vec<Undo>,
    /// The most bytes that the starts may hold.
    room: usize,
    saved: FxHashSet<u64>,
}

impl Undos {
    pub fn new(room: usize) -> Self {
        Self { room, ..Self::default() }
    }

    pub fn is_saved(&self, serial: u64) -> bool {
        serial == 0 || self.saved.contains(&serial)
    }

    pub fn mark_saved(&mut self, serials: [u64; 2]) {
        self.saved.extend(serials);
    }

    fn leaves_work(&self, undo: &Undo) -> bool {
        !undo.left.iter().all(|&serial| self.is_saved(serial))
    }

    /// The latest change that left unsaved work behind, as an index of `done`.
    pub fn last_unsaved(&self) -> Option<usize> {
        self.done.iter().rposition(|undo| self.leaves_work(undo))
    }

    pub fn push(&mut self, undo: Undo) {
        let may_overflow = undo.start.is_some();
        self.undone.clear();
        self.done.push_back(undo);
        while (self.done.len() > MOST_UNDOS || may_overflow && self.older_bytes() > self.room)
            && let Some(index) = self.least_needed()
        {
            self.done.remove(index);
        }
    }

    /// The last change can be undone, however large.
    fn older_bytes(&self) -> usize {
        self.done.iter().rev().skip(1).flat_map(|undo| &undo.start).map(|start| start.0.cells.bytes()).sum()
    }

    /// The oldest change; or, if that leads to unsaved work, one that only leads from a new start to another.
    fn least_needed(&self) -> Option<usize> {
        let replaces_start = |index: usize| self.done[index].start.is_some();
        (0..self.done.len() - 1).find(|&index| {
            (index == 0 || replaces_start(index - 1) && replaces_start(index))
                && !self.leaves_work(&self.done[index])
        })
    }
}
