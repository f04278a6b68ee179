//! A search of soups: which it is to count, which it has, and what they left.

mod file;
mod soup_set;
mod sum;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::ops::Range;
use std::sync::{Arc, Mutex, TryLockError};

use parlor_base::{Error, Progress, Result, lock};
use parlor_engine::{Settings, Universe};
use parlor_format::ReadOptions;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Cells, Pattern};
use parlor_text::quote;

use self::sum::Sum;
use super::workers::Workers;
use super::{STREAM, Soups, stream};
use crate::fate::{Effort, Request};
use crate::report::{CensusLine, Report, SoupCensus, Terms};
use crate::world::World;

const LONGEST_ROOT: usize = 100;

/// The census of whole soups, each counted once, however the search was stopped or shared out.
pub struct Tally {
    shared: Arc<Shared>,
    /// The numbers of the soups that it is to count.
    plan: Range<u128>,
    /// Locked, so that it can be saved while soups are added.
    sum: Mutex<Sum>,
}

/// What a tally shares with its parts.
struct Shared {
    terms: Terms,
    soups: Soups,
    workers: Mutex<Workers>,
}

/// An id is a column of a census, and is typed back into a shell.
fn is_plain(id: &str) -> bool {
    id.chars().all(|letter| letter.is_alphanumeric() || "_-.:+@".contains(letter))
}

fn plan_of(first: u64, count: u64) -> Result<Range<u128>> {
    if count == 0 || first.checked_add(count - 1).is_none() {
        return Err(Error::argument("there must be at least one soup, and the last seed must be below 2^64"));
    }
    Ok(first.into()..u128::from(first) + u128::from(count))
}

fn empty(rule: Rule, board: Board, settings: Settings) -> Result<Universe> {
    Universe::new(Pattern::new(Cells::default(), rule, board), settings)
}

impl Tally {
    /// Plans `count` soups from number `first`. It takes the rule, board, settings and threads of `universe`.
    pub fn new(universe: &Universe, soups: Soups, request: Request, first: u64, count: u64) -> Result<Self> {
        if let Soups::Catagolue { root, .. } = &soups
            && !(is_plain(root) && (1..=LONGEST_ROOT).contains(&root.len()))
        {
            return Err(Error::argument(format!(
                "{} cannot start the ids of a search; give up to {LONGEST_ROOT} letters, digits or _-.:+@",
                quote(root)
            )));
        }
        // Only a stream can have walls, which need their own rule.
        let rule =
            if let Soups::Stream { .. } = soups { universe.rule().clone() } else { universe.rule().base() };
        let (density, symmetry) = match &soups {
            Soups::Seeds { density } => (Some(*density), None),
            Soups::Catagolue { symmetry, .. } => (None, Some(symmetry.to_string())),
            Soups::Stream { .. } => (None, Some(STREAM.into())),
        };
        let Request { limit, max_population, .. } = request;
        let terms =
            Terms { rule: rule.clone(), board: universe.board(), density, symmetry, limit, max_population };
        let effort = Effort::new(Request { is_soup: true, ..request });
        let workers = Mutex::new(Workers::new(World::new(rule, universe), effort, soups.clone())?);
        let shared = Arc::new(Shared { terms, soups, workers });
        Ok(Self { shared, plan: plan_of(first, count)?, sum: Mutex::default() })
    }

    /// Plans each pattern of a stream, which it reads to the end. They may take half of the memory.
    pub fn of_stream(
        source: impl Read,
        options: &ReadOptions,
        settings: Settings,
        request: Request,
    ) -> Result<Self> {
        let budget = settings.budget.part(settings.budget.bytes() / 2);
        let (soups, count, rule) = stream::read(source, options, budget)?;
        Self::new(&empty(rule, Board::Plane, Settings { budget, ..settings })?, soups, request, 1, count)
    }

    /// An empty tally of the same search, with another plan. The two share threads, and the objects met so far.
    pub fn part(&self, first: u64, count: u64) -> Result<Self> {
        Ok(Self { shared: self.shared.clone(), plan: plan_of(first, count)?, sum: Mutex::default() })
    }

    pub fn soups(&self) -> u64 {
        lock(&self.sum).soups.len()
    }

    pub fn soups_left(&self) -> u64 {
        let gaps = lock(&self.sum).soups.gaps(self.shared.soups.root(), self.plan.clone());
        gaps.iter().map(|gap| (gap.end - gap.start) as u64).sum()
    }

    /// The first unbroken stretch of the plan, from number `from` on, that is yet to be counted: (first, count).
    pub fn next_gap(&self, from: u64) -> Option<(u64, u64)> {
        let rest = self.plan.start.max(from.into())..self.plan.end;
        let gaps = lock(&self.sum).soups.gaps(self.shared.soups.root(), rest);
        gaps.first().map(|gap| (gap.start as u64, (gap.end - gap.start) as u64))
    }

    /// Counts the soups that are left or, if it fails, the first few of them.
    pub fn run(&self, progress: &mut Progress) -> Result<()> {
        let Shared { soups, workers, .. } = &*self.shared;
        let mut workers = match workers.try_lock() {
            Ok(workers) => workers,
            Err(TryLockError::Poisoned(workers)) => workers.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(Error::argument("this search is running already")),
        };
        let all = self.soups_left() as f64;
        let mut done = 0.0;
        while let Some((first, count)) = self.next_gap(0) {
            progress.part(done / all, (done + count as f64) / all, |progress| {
                workers.run(first, count, progress, &mut |number, outcome| {
                    lock(&self.sum).add_soup(soups, number, outcome)
                })
            })?;
            done += count as f64;
        }
        Ok(())
    }

    /// Adds the soups of `other`, and keeps its own plan. On failure nothing has changed.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let mut terms = self.info().facts().into_iter().zip(other.info().facts());
        if let Some(((key, own), (other_key, others))) = terms.find(|(own, others)| own != others) {
            let key = key.name();
            let other_key = other_key.name();
            return Err(Error::input(format!(
                "this tally is of another search, with {other_key} {others} and not {key} {own}; keep the two apart"
            )));
        }
        lock(&self.sum).merge(&lock(&other.sum), (self.shared.soups.root(), self.plan.clone()))
    }

    /// The terms of the search, with no census.
    pub fn info(&self) -> Report {
        Report::Terms(self.shared.terms.clone())
    }

    /// What was rare among the soups that it has run or merged, from 0 in the order that it came.
    pub fn find(&self, index: usize) -> Option<String> {
        lock(&self.sum).finds.get(index).cloned()
    }

    pub fn report(&self) -> Result<Report> {
        let sum = lock(&self.sum);
        let mut entries = sum.counts.entries()?;
        let mut first_seed = None;
        if let Soups::Seeds { .. } = self.shared.soups {
            let first = sum.soups.stretches().next().map_or(self.plan.start, |(_, numbers)| numbers.start);
            first_seed = Some(first as u64);
            for CensusLine { seed, soups, .. } in &mut entries {
                *seed = soups.first().and_then(|soup| soup.parse().ok());
            }
        }
        let terms = self.shared.terms.clone();
        let long_lived = sum.long_lived.clone();
        Ok(Report::Soups(SoupCensus { terms, soups: sum.soups.len(), first_seed, entries, long_lived }))
    }
}
