//! HashLife, which lets StreamLife take its leaps while that pays.
//!
//! StreamLife starts too slowly for a timed trial, and loses on most patterns. So it is called in only when a sample
//! of HashLife's own nodes shows that most of its work is on streams that pass each other. HashLife keeps the cells
//! throughout: StreamLife leaps on a copy, and hands back the outcome.

use std::time::Instant;

use num_bigint::BigUint;
use parlor_base::{Budget, Kind, Result};
use parlor_kernel::{ByteKernel, Kernel};
use parlor_pattern::Tree;

use super::stints::Stints;
use super::timed::float;
use crate::hashlife::{BaseCase, HashLife};
use crate::streamlife::StreamLife;
use crate::{Engine, Run, streamlife};

/// A kernel of HashLife's, which may be one that StreamLife can use.
pub trait MayStream: BaseCase {
    fn as_bits<'a>(&'a self, _tree: &'a Tree<Self::Leaf>) -> Option<(&'a Kernel, &'a Tree)> {
        None
    }
}

impl MayStream for ByteKernel {}

impl MayStream for Kernel {
    fn as_bits<'a>(&'a self, tree: &'a Tree) -> Option<(&'a Kernel, &'a Tree)> {
        Some((self, tree))
    }
}

pub struct Relay<K: BaseCase> {
    hashlife: HashLife<K>,
    /// It stays between stints that follow each other, with what it has learnt.
    streamlife: Option<StreamLife>,
    /// Whether StreamLife's cells are HashLife's.
    is_in_step: bool,
    stints: Stints,
    kernel: K,
    budget: Budget,
}

impl<K: MayStream> Relay<K> {
    pub fn new(tree: Tree<K::Leaf>, kernel: K, budget: Budget) -> Self {
        let hashlife = HashLife::new(tree, kernel.clone(), budget);
        Self { hashlife, streamlife: None, is_in_step: false, stints: Stints::default(), kernel, budget }
    }

    pub fn hashlife(&self) -> &HashLife<K> {
        &self.hashlife
    }

    pub fn hashlife_mut(&mut self) -> &mut HashLife<K> {
        self.is_in_step = false;
        &mut self.hashlife
    }

    pub fn bytes(&self) -> usize {
        self.hashlife.bytes() + self.streamlife.as_ref().map_or(0, StreamLife::bytes)
    }

    /// Each may have what the other has not taken.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
        self.hashlife.set_budget(budget.less(self.streamlife.as_ref().map_or(0, StreamLife::bytes)));
        self.streamlife.iter_mut().for_each(|engine| engine.set_budget(budget.less(self.hashlife.bytes())));
    }

    /// Does without StreamLife for a while, and says whether that freed anything.
    pub fn dismiss_streamlife(&mut self) -> bool {
        let was_there = self.streamlife.take().is_some();
        self.stints.streamlife_lost();
        self.set_budget(self.budget);
        was_there
    }

    /// Takes the next leap, unless the run's deadline comes first. Gives its length, and whether it did.
    pub fn leap(&mut self, run: &mut Run) -> Result<(f64, bool)> {
        if self.stints.is_survey_due()
            && let Some((kernel, tree)) = self.kernel.as_bits(self.hashlife.tree())
        {
            self.stints.surveyed(streamlife::passing_part(kernel, tree, &run.left));
            if !self.stints.is_streaming() && self.streamlife.is_some() {
                self.dismiss_streamlife();
            }
        }
        let (start, is_streaming) = (Instant::now(), self.stints.is_streaming());
        let outcome = if is_streaming { self.stream(run) } else { self.hash(run) };
        if let Ok((length, has_landed)) = outcome
            && !self.stints.record(start.elapsed().as_secs_f64(), has_landed.then_some(length))
        {
            self.dismiss_streamlife();
        }
        if self.streamlife.is_some() {
            self.set_budget(self.budget);
        }
        match outcome {
            Err(error) if error.kind != Kind::Cancelled && (self.dismiss_streamlife() || is_streaming) => {
                self.hash(run)
            }
            outcome => outcome,
        }
    }

    fn hash(&mut self, run: &mut Run) -> Result<(f64, bool)> {
        let (length, has_landed) = (float(&self.hashlife.next_leap(run)), self.hashlife.leap(run)?);
        self.is_in_step &= !has_landed;
        Ok((length, has_landed))
    }

    /// If this fails, HashLife's cells and the run are as they were.
    fn stream(&mut self, run: &mut Run) -> Result<(f64, bool)> {
        let (kernel, tree) = self.kernel.as_bits(self.hashlife.tree()).expect("it was surveyed");
        let budget = self.budget.less(self.hashlife.bytes());
        let streamlife = match &mut self.streamlife {
            Some(streamlife) => streamlife,
            none => {
                self.is_in_step = false;
                none.insert(StreamLife::new(Tree::new(budget)?, kernel.clone(), budget))
            }
        };
        if !self.is_in_step {
            streamlife.copy(tree)?;
            self.is_in_step = true;
        }
        let (length, left): (_, BigUint) = (float(&streamlife.next_leap(run)), run.left.clone());
        let outcome = streamlife.leap(run).and_then(|has_landed| {
            if has_landed {
                let cells = streamlife.cells()?;
                self.hashlife.set_budget(self.budget.less(streamlife.bytes() + cells.bytes()));
                self.hashlife.replace(cells)?;
            }
            Ok((length, has_landed))
        });
        outcome.inspect_err(|_| run.left = left)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use parlor_base::{Pool, Progress};
    use parlor_pattern::rule::LifeLike;
    use parlor_pattern::{Area, Soup};

    use super::*;

    /// Runs a soup in the shortest of turns, with StreamLife called in before those that `is_called` picks, and
    /// edits it between runs. Gives the cells, and whether StreamLife was ever there after a turn.
    fn relayed(budget: Budget, is_called: fn(u32) -> bool) -> (Tree, bool) {
        let soup = Soup::new(3, 0.4).unwrap().over(Area { x: 0, y: 0, width: 40, height: 40 }).unwrap();
        let tree = Tree::from_flat(&soup, (&BigInt::ZERO, &BigInt::ZERO), budget).unwrap();
        let mut relay = Relay::new(tree, Kernel::new(LifeLike::LIFE, Default::default()), budget);
        let (generations, pool, mut turn, mut has_streamed) = (700u32.into(), Pool::default(), 0, false);
        for x in 0..3 {
            let mut progress = Progress::none();
            let mut run = Run::new(&generations, false, &pool, &mut progress);
            run.deadline = Some(Instant::now());
            while !run.is_done() {
                if is_called(turn) {
                    relay.stints.surveyed(1.0);
                }
                relay.leap(&mut run).unwrap();
                (turn, has_streamed) = (turn + 1, has_streamed || relay.streamlife.is_some());
            }
            (0..3).for_each(|y| relay.hashlife_mut().set(8 * x, y, 1).unwrap());
        }
        (relay.hashlife().tree().try_clone().unwrap(), has_streamed)
    }

    #[test]
    fn the_cells_are_the_same_whoever_takes_the_leaps_and_however_streamlife_fails() {
        let (expected, has_streamed) = relayed(Budget::UNLIMITED, |_| false);
        assert!(!has_streamed);
        for is_called in [|_| true, |turn| turn % 3 == 1] {
            let (cells, has_streamed) = relayed(Budget::UNLIMITED, is_called);
            assert!(has_streamed && cells.equals(&expected).unwrap());
            let (mut cells, _) = relayed(Budget::new(100_000), is_called);
            cells.budget = Budget::UNLIMITED;
            assert!(cells.equals(&expected).unwrap());
        }
    }
}
