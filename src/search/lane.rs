//! A chain of the plan, as far as it has been searched.

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_base::Result;
use rustc_hash::FxHashSet;

use crate::backtrack;
use crate::plan::{Chain, Method};
use crate::pose::Scope;
use crate::problem::Literal;
use crate::question::Family;
use crate::tree::{Explorer, Part};

/// With the allocator's share, but for the steps of its path.
const BYTES_A_PART: usize = 64;

pub struct Lane {
    pub chain: Chain,
    /// Past the last when the lane has ended.
    pub stage: usize,
    /// Whether coming to the end would prove that there is no more to find.
    pub can_prove: bool,
    pub seconds: f64,
    /// About twice as many parts as a turn gets through.
    pub batch: usize,
    /// Of this stage's tree, the shallowest first.
    waiting: VecDeque<Part>,
    /// The steps in all those.
    steps: usize,
    /// What threads and other processes have taken, by ticket. A SAT attempt takes no parts.
    pub taken: Vec<(u64, Arc<[Part]>)>,
    seen: FxHashSet<u128>,
    pub idle: Vec<Box<dyn Explorer>>,
    /// What SAT has found already.
    pub excluded: Vec<Vec<Literal>>,
}

impl Lane {
    pub fn new(chain: Chain) -> Self {
        let mut lane = Self {
            can_prove: chain.is_proof,
            chain,
            stage: 0,
            seconds: 0.0,
            batch: 1,
            waiting: VecDeque::new(),
            steps: 0,
            taken: Vec::new(),
            seen: FxHashSet::default(),
            idle: Vec::new(),
            excluded: Vec::new(),
        };
        lane.begin(0);
        lane
    }

    /// Starts a stage afresh. Whatever comes back from before is ignored.
    pub fn begin(&mut self, stage: usize) {
        self.resume(stage, vec![Part::default()]);
    }

    pub fn resume(&mut self, stage: usize, parts: Vec<Part>) {
        self.stage = stage;
        self.waiting = if self.has_tree() { parts.into() } else { VecDeque::new() };
        self.steps = self.waiting.iter().map(|part| part.len()).sum();
        self.taken.clear();
        self.seen = FxHashSet::default();
        self.idle.clear();
        self.excluded.clear();
    }

    pub fn end(&mut self) {
        self.begin(self.chain.stages.len());
    }

    pub fn current(&self) -> Option<(Method, Scope)> {
        self.chain.stages.get(self.stage).copied()
    }

    pub fn family(&self) -> Option<Family> {
        self.current().map(|(method, _)| method.family())
    }

    pub fn has_tree(&self) -> bool {
        self.family().is_some_and(|family| family != Family::Sat)
    }

    pub fn is_exhausted(&self) -> bool {
        self.has_tree() && self.waiting.is_empty() && self.taken.is_empty()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// All that is not known to have been explored.
    pub fn unexplored(&self) -> impl Iterator<Item = &Part> {
        self.waiting.iter().chain(self.taken.iter().flat_map(|(_, parts)| parts.iter()))
    }

    pub fn bytes_waiting(&self) -> usize {
        self.waiting.len() * BYTES_A_PART + self.steps * size_of::<u16>()
    }

    pub fn bytes_seen(&self) -> usize {
        // A table that grows needs its old self and one twice as large.
        3 * self.seen.capacity() * size_of::<u128>()
    }

    pub fn bytes_idle(&self) -> usize {
        self.idle.iter().map(|explorer| explorer.bytes()).sum()
    }

    /// That costs only time, since a state that is met again is then explored again.
    pub fn forget_states(&mut self) {
        self.seen = FxHashSet::default();
    }

    /// From 0 to 1, where the method can tell.
    pub fn share_done(&self) -> Option<f64> {
        let (method, _) = self.current()?;
        (method == Method::Backtracking).then(|| 1.0 - self.unexplored().map(backtrack::share).sum::<f64>())
    }

    /// Hands out the parts that were left first, or those that were left last.
    pub fn take(&mut self, ticket: u64, count: usize, is_from_last: bool) -> Arc<[Part]> {
        let count = count.min(self.waiting.len());
        let parts: Arc<[Part]> = match is_from_last {
            true => self.waiting.drain(self.waiting.len() - count..).rev().collect(),
            false => self.waiting.drain(..count).collect(),
        };
        self.steps -= parts.iter().map(|part| part.len()).sum::<usize>();
        self.taken.push((ticket, parts.clone()));
        parts
    }

    /// Takes back the parts of a ticket from `begun` on, and what is `left` of the others. False if the lane
    /// has moved on since. If it fails, the ticket is still out.
    pub fn give_back(
        &mut self,
        ticket: u64,
        begun: usize,
        left: Vec<(Part, Option<u128>)>,
        was_from_last: bool,
    ) -> Result<bool> {
        let Some(index) = self.taken.iter().position(|&(taken, _)| taken == ticket) else { return Ok(false) };
        self.waiting.try_reserve(self.taken[index].1.len() + left.len())?;
        self.seen.try_reserve(left.iter().filter(|(_, fingerprint)| fingerprint.is_some()).count())?;
        let (_, parts) = self.taken.swap_remove(index);
        self.batch = begun.saturating_mul(2).max(1);
        for part in parts.iter().skip(begun).rev() {
            self.steps += part.len();
            if was_from_last {
                self.waiting.push_back(part.clone())
            } else {
                self.waiting.push_front(part.clone())
            }
        }
        for (part, fingerprint) in left {
            if fingerprint.is_none_or(|fingerprint| self.seen.insert(fingerprint)) {
                self.steps += part.len();
                self.waiting.push_back(part);
            }
        }
        Ok(true)
    }
}
