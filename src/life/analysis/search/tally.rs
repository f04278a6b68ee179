//! The sum of the censuses of a search's soups.

use super::{Searcher, Source};
use crate::error::{Error, Result};
use crate::life::analysis::census::Counts;
use crate::life::analysis::identify::{Effort, Request};
use crate::life::analysis::report::{Fact, Report};
use crate::life::analysis::run::World;
use crate::life::universe::Universe;
use crate::progress::Progress;

#[derive(Clone, Copy)]
pub struct Soups {
    pub first_seed: u64,
    pub count: u64,
    pub density: f64,
}

/// Sums the census of `soups`, under the rule and on the board of `universe`, whose cells are not used.
pub fn census_soups(
    universe: &Universe,
    soups: Soups,
    request: Request,
    progress: &mut Progress,
) -> Result<Report> {
    let mut tally = Tally::new(universe, soups.first_seed, soups.density, request)?;
    tally.extend(soups.count, progress)?;
    tally.report()
}

/// The census of exactly the first `soups()` soups of a search, however it was stopped.
pub struct Tally {
    searcher: Searcher,
    first_seed: u64,
    soups: u64,
    counts: Counts,
}

impl Tally {
    /// It takes the rule, board, settings and threads of `universe`.
    pub fn new(universe: &Universe, first_seed: u64, density: f64, request: Request) -> Result<Self> {
        let effort = Effort::new(request).brief();
        let searcher = Searcher::new(&World::of(universe), effort, Source::Seeds { density })?;
        Ok(Self { searcher, first_seed, soups: 0, counts: Counts::default() })
    }

    pub fn soups(&self) -> u64 {
        self.soups
    }

    pub fn report(&self) -> Result<Report> {
        let facts = vec![("soups", Fact::of(self.soups)), ("first seed", Fact::of(self.first_seed))];
        Ok(Report { objects: Some(self.counts.entries()?), ..Report::new(facts) })
    }

    /// Adds the next `count` soups or, if it fails, the first few of them.
    pub fn extend(&mut self, count: u64, progress: &mut Progress) -> Result<()> {
        let end = self.soups.checked_add(count);
        if count == 0 || end.and_then(|end| self.first_seed.checked_add(end - 1)).is_none() {
            return Err(Error::argument(
                "there must be at least one soup, and the last seed must be below 2^64",
            ));
        }
        self.searcher.run(self.first_seed + self.soups, count, progress, &mut |seed, outcome| {
            self.counts.add(&outcome.objects, Some(seed))?;
            self.soups += 1;
            Ok(())
        })
    }
}
