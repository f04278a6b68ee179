//! What one thread keeps from soup to soup.

use std::collections::VecDeque;
use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_engine::{Batch, BatchLimits};
use parlor_pattern::{Board, Orbit, Snapshot};

use super::{LONG_LIFE, Outcome, Soups};
use crate::census::count_soup;
use crate::fate::{Effort, Fate, examine, settled};
use crate::object::{self, Classifier, Lineages, Objects};
use crate::world::{COPIES, Periodic, World};

/// A batch keeps up to this many soups in stock, so that threads seldom wait for each other.
const STOCK: u64 = 32;
/// A batch advances this often between polls.
const STRIDES_A_POLL: usize = 64;
/// A batch does not know what has a longer period, or swells to more cells.
const LONGEST_PERIOD: u64 = 32;
const MOST_CELLS: u64 = 512;
/// Few soups leave more kinds of object.
const USUAL_KINDS: usize = 12;

pub struct SoupWorker {
    soups: Soups,
    effort: Effort,
    classifier: Classifier,
    batch: Option<Batch<Objects>>,
    /// The numbers of the soups that it has been dealt and not started, and of those that are for no batch.
    dealt: VecDeque<u64>,
    pub unusual: VecDeque<u64>,
    /// Outcomes to be taken away, each with its soup's number.
    pub done: Vec<(u64, Outcome)>,
}

impl SoupWorker {
    pub fn new(mut world: World, effort: Effort, soups: Soups) -> Result<Self> {
        // A soup that has settled by then is not long-lived, and any effort would have been enough to prove it.
        let generations = (effort.generations / 2).saturating_sub(128).min(LONG_LIFE - 1);
        let limits = BatchLimits { generations, population: effort.population };
        let half = world.budget().bytes().saturating_mul(COPIES / 2);
        let batch = match world.board {
            Board::Plane => Batch::new(&world.rule, limits, world.settings.simd, half)?,
            _ => None,
        };
        world.settings.budget = world.budget().less(batch.as_ref().map_or(0, Batch::bytes) / COPIES);
        let classifier = Classifier::new(&world)?;
        Ok(Self {
            soups,
            effort,
            classifier,
            batch,
            dealt: VecDeque::new(),
            unusual: VecDeque::new(),
            done: Vec::new(),
        })
    }

    /// Forgets the soups of a search that was stopped.
    pub fn clear(&mut self) {
        self.batch.iter_mut().for_each(Batch::clear);
        self.dealt.clear();
        self.unusual.clear();
        self.done.clear();
    }

    /// How many more soups it should be dealt now, if it is to hold no more than a `fair` number.
    pub fn wants(&self, fair: u64) -> u64 {
        let stock = if self.batch.is_some() { STOCK } else { 1 };
        if self.unusual.is_empty() { stock.min(fair).saturating_sub(self.dealt.len() as u64) } else { 0 }
    }

    pub fn is_stocked(&self) -> bool {
        !self.dealt.is_empty()
    }

    pub fn deal(&mut self, first: u64, offsets: Range<u64>) {
        let queue = if self.batch.is_some() { &mut self.dealt } else { &mut self.unusual };
        queue.extend(offsets.map(|offset| first + offset));
    }

    pub fn is_idle(&self) -> bool {
        self.dealt.is_empty() && self.unusual.is_empty() && self.batch.as_ref().is_none_or(Batch::is_empty)
    }

    /// Runs one soup alone, or else the batch for a moment, or until it has started on the last that was dealt.
    pub fn work(&mut self, progress: &mut Progress) -> Result<()> {
        progress.poll(0.0)?;
        if let Some(number) = self.unusual.pop_front() {
            let outcome = self.alone(number, progress)?;
            return self.done.try_push((number, outcome));
        }
        let Self { soups, classifier, batch: Some(batch), dealt, unusual, done, .. } = self else {
            return Ok(());
        };
        let was_dealt = !dealt.is_empty();
        for _ in 0..STRIDES_A_POLL {
            while batch.has_room()
                && let Some(number) = dealt.pop_front()
            {
                if !batch.add(number, &soups.cells_of(number, &classifier.world)?) {
                    unusual.push_back(number);
                }
            }
            if batch.is_empty() || was_dealt && dealt.is_empty() {
                break;
            }
            batch.advance(&mut |cells| describe(classifier, cells, progress), &mut |number, pieces| {
                let Some(pieces) = pieces else {
                    unusual.push_back(number);
                    return Ok(());
                };
                let mut objects = Vec::new();
                objects.try_reserve(USUAL_KINDS)?;
                pieces.flatten().try_for_each(|(label, count)| object::add(&mut objects, label, *count))?;
                done.try_push((number, Outcome { objects, lifespan: None }))
            })?;
        }
        Ok(())
    }

    pub fn alone(&mut self, number: u64, progress: &mut Progress) -> Result<Outcome> {
        let world = &self.classifier.world.clone();
        let start = self.soups.cells_of(number, world)?;
        let examined = examine(world, &start, self.effort, progress)?;
        let objects = count_soup(&mut self.classifier, &start, &examined, self.effort, progress)?;
        let mut lifespan = None;
        if let Fate::Settles(ash) = &examined.fate
            && ash.generation >= LONG_LIFE
        {
            let convoys = settled::convoys(world, ash, progress)?;
            lifespan = Some(settled::lifespan(world, &start, (ash, &convoys), &examined, progress)?.0);
        }
        Ok(Outcome { objects, lifespan: lifespan.filter(|&lifespan| lifespan >= LONG_LIFE) })
    }
}

/// The orbit and the objects of a shape that a batch has not met before.
fn describe(
    classifier: &mut Classifier,
    cells: Snapshot,
    progress: &mut Progress,
) -> Result<Option<(Orbit, Objects)>> {
    let world = &classifier.world;
    let mut phase = Lineages::new(world, &cells)?;
    let step = || phase.advance().and_then(|()| world.snapshot(phase.states()));
    let Some(orbit) = Orbit::find(&cells, LONGEST_PERIOD, MOST_CELLS, step)? else { return Ok(None) };
    let objects = classifier.count(&[Periodic { cells, motion: orbit.motion }], progress)?;
    Ok(Some((orbit, objects)))
}
