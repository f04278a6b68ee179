//! A search of soups: which it is to count, which it has, and what they left.

mod file;
mod soup_set;
mod sum;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, Mutex, TryLockError};

use parlor_base::{Error, Progress, Result, lock};
use parlor_engine::Universe;
use parlor_pattern::Board;
use parlor_pattern::rule::Rule;
use parlor_text::quote;

use self::sum::Sum;
use super::{Searcher, Source};
use crate::identify::{Effort, Request};
use crate::report::{Entry, Fact, Report};
use crate::run::World;

const LONGEST_ROOT: usize = 100;

#[derive(Clone, Copy)]
pub struct Soups {
    pub first_seed: u64,
    pub count: u64,
    pub density: f64,
}

/// Sums the census of `soups`, under the rule and on the board of `universe`, whose cells are not used.
pub fn census_soups(
    universe: &Universe,
    Soups { first_seed, count, density }: Soups,
    request: Request,
    progress: &mut Progress,
) -> Result<Report> {
    let tally = Tally::new(universe, Source::Seeds { density }, request, first_seed, count)?;
    tally.run(progress)?;
    tally.report()
}

/// The census of whole soups, each counted once, however the search was stopped or shared out.
pub struct Tally {
    search: Arc<Search>,
    /// The numbers of the soups that it is to count.
    plan: Range<u128>,
    /// Locked, so that it can be saved while soups are added.
    sum: Mutex<Sum>,
}

/// What a tally shares with its parts.
struct Search {
    rule: Rule,
    board: Board,
    source: Source,
    request: Request,
    searcher: Mutex<Searcher>,
}

impl Source {
    /// Seeds have none.
    fn root(&self) -> &str {
        match self {
            Self::Seeds { .. } => "",
            Self::Catagolue { root, .. } => root,
        }
    }

    /// What opens the soup again: its seed, or its id with any symmetry.
    fn name_of(&self, number: u64) -> String {
        match self {
            Self::Seeds { .. } => number.to_string(),
            Self::Catagolue { root, symmetry } => symmetry.before(format_args!("{root}{number}")),
        }
    }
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

impl Tally {
    /// Plans `count` soups from number `first`. It takes the rule, board, settings and threads of `universe`.
    pub fn new(
        universe: &Universe,
        source: Source,
        request: Request,
        first: u64,
        count: u64,
    ) -> Result<Self> {
        if let Source::Catagolue { root, .. } = &source
            && !(is_plain(root) && (1..=LONGEST_ROOT).contains(&root.len()))
        {
            return Err(Error::argument(format!(
                "{} cannot start the ids of a search; give up to {LONGEST_ROOT} letters, digits or _-.:+@",
                quote(root)
            )));
        }
        let searcher = Searcher::new(&World::of(universe), Effort::of_a_soup(request), source.clone())?;
        let (rule, board) = (universe.rule().clone(), universe.board());
        let search = Arc::new(Search { rule, board, source, request, searcher: Mutex::new(searcher) });
        Ok(Self { search, plan: plan_of(first, count)?, sum: Mutex::default() })
    }

    /// An empty tally of the same search, with another plan. The two share threads, and the objects met so far.
    pub fn part(&self, first: u64, count: u64) -> Result<Self> {
        Ok(Self { search: self.search.clone(), plan: plan_of(first, count)?, sum: Mutex::default() })
    }

    pub fn soups(&self) -> u64 {
        lock(&self.sum).soups.len()
    }

    pub fn soups_left(&self) -> u64 {
        let gaps = lock(&self.sum).soups.gaps(self.search.source.root(), self.plan.clone());
        gaps.iter().map(|gap| (gap.end - gap.start) as u64).sum()
    }

    /// The first unbroken stretch of the plan, from number `from` on, that is yet to be counted: (first, count).
    pub fn next_gap(&self, from: u64) -> Option<(u64, u64)> {
        let rest = self.plan.start.max(from.into())..self.plan.end;
        let gaps = lock(&self.sum).soups.gaps(self.search.source.root(), rest);
        gaps.first().map(|gap| (gap.start as u64, (gap.end - gap.start) as u64))
    }

    /// Counts the soups that are left or, if it fails, the first few of them.
    pub fn run(&self, progress: &mut Progress) -> Result<()> {
        let Search { source, searcher, .. } = &*self.search;
        let mut searcher = match searcher.try_lock() {
            Ok(searcher) => searcher,
            Err(TryLockError::Poisoned(searcher)) => searcher.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(Error::argument("this search is running already")),
        };
        let (all, mut done) = (self.soups_left() as f64, 0.0);
        while let Some((first, count)) = self.next_gap(0) {
            progress.part(done / all, (done + count as f64) / all, |progress| {
                searcher.run(first, count, progress, &mut |number, outcome| {
                    lock(&self.sum).add_soup(source, number, outcome)
                })
            })?;
            done += count as f64;
        }
        Ok(())
    }

    /// Adds the soups of `other`, and keeps its own plan. On failure nothing has changed.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let differs = |(own, others): &(Term, Term)| own != others;
        if let Some(((key, own), (other_key, others))) =
            self.terms().into_iter().zip(other.terms()).find(differs)
        {
            return Err(Error::input(format!(
                "this tally is of another search, with {other_key} {others} and not {key} {own}; keep the two apart"
            )));
        }
        lock(&self.sum).merge(&lock(&other.sum), (self.search.source.root(), self.plan.clone()))
    }

    /// What two tallies must have in common to be added.
    fn terms(&self) -> [Term; 5] {
        let Search { rule, board, source, request, .. } = &*self.search;
        let bound = |most: u64| if most == 0 { "none".into() } else { most.to_string() };
        let soups = match source {
            Source::Seeds { density } => ("density", density.to_string()),
            Source::Catagolue { symmetry, .. } => ("symmetry", symmetry.to_string()),
        };
        [
            ("rule", rule.to_string()),
            ("board", board.suffix().unwrap_or("plane".into())),
            soups,
            ("limit", bound(request.limit)),
            ("max population", bound(request.max_population)),
        ]
    }

    /// The terms of the search, with no census.
    pub fn info(&self) -> Report {
        Report::new(self.terms().map(|(key, value)| (key, Fact::Text(value))).into())
    }

    /// What was rare among the soups that it has run or merged, from 0 in the order that it came.
    pub fn find(&self, index: usize) -> Option<String> {
        lock(&self.sum).finds.get(index).cloned()
    }

    pub fn report(&self) -> Result<Report> {
        let sum = lock(&self.sum);
        let (mut objects, mut report) =
            (sum.counts.entries()?, Report::new(vec![("soups", Fact::of(sum.soups.len()))]));
        if let Source::Seeds { .. } = self.search.source {
            let first = sum.soups.stretches().next().map_or(self.plan.start, |(_, numbers)| numbers.start);
            report.facts.push(("first seed", Fact::of(first)));
            for Entry { seed, soups, .. } in &mut objects {
                *seed = soups.first().and_then(|soup| soup.parse().ok());
            }
        } else {
            report.facts.extend(self.info().facts.into_iter().take(3));
            report.long_lived = Some(sum.long_lived.clone());
        }
        Ok(Report { objects: Some(objects), ..report })
    }
}

type Term = (&'static str, String);
