//! What one thread keeps from soup to soup.

use std::collections::VecDeque;
use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_kernel::Simd;

use super::alone::Alone;
use super::batch::{self, Batch};
use super::{Outcome, Source};
use crate::identify::Effort;
use crate::run::World;

/// A batch keeps up to this many soups in stock, so that threads seldom wait for each other.
const STOCK: u64 = 32;
/// A batch advances this often between polls.
const STRIDES_A_POLL: usize = 64;

pub struct Runner {
    source: Source,
    batch: Option<Batch>,
    alone: Alone,
    /// The numbers of the soups that it has been dealt and not started, and of those that must be run alone.
    dealt: VecDeque<u64>,
    unusual: VecDeque<u64>,
    /// Outcomes to be taken away, each with its soup's number.
    pub done: Vec<(u64, Outcome)>,
}

impl Runner {
    pub fn new(mut world: World, effort: Effort, source: Source) -> Result<Self> {
        let batch = Batch::new(&world, effort, Simd::best())?;
        if batch.is_some() {
            world.settings.budget = world.budget().less(batch::BYTES);
        }
        let (alone, (dealt, unusual, done)) = (Alone::new(world, effort)?, Default::default());
        Ok(Self { source, batch, alone, dealt, unusual, done })
    }

    /// Forgets the soups of a search that was stopped.
    pub fn clear(&mut self) {
        self.batch.iter_mut().for_each(Batch::clear);
        (self.dealt, self.unusual, self.done) = Default::default();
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
            return self.done.try_push((number, self.alone.outcome(&self.source, number, progress)?));
        }
        let Some(batch) = &mut self.batch else { return Ok(()) };
        let was_dealt = !self.dealt.is_empty();
        for _ in 0..STRIDES_A_POLL {
            while batch.has_room()
                && let Some(number) = self.dealt.pop_front()
            {
                batch.add(number, &self.source.on_the_plane(number)?);
            }
            if batch.is_empty() || was_dealt && self.dealt.is_empty() {
                break;
            }
            batch.advance(progress, &mut |number, objects| match objects {
                Some(objects) => self.done.try_push((number, Outcome { objects, lifespan: None })),
                None => {
                    self.unusual.push_back(number);
                    Ok(())
                }
            })?;
        }
        Ok(())
    }
}
