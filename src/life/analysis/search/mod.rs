//! The census of many soups, on all cores.

mod soup;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use self::soup::SoupRunner;
use super::census::{Classifier, Counts};
use super::identify::{Effort, Request};
use super::object::code::Label;
use super::report::{Fact, Report};
use super::run::World;
use crate::error::{Error, Kind, Result};
use crate::life::soup::Soup;
use crate::life::universe::{Settings, Universe};
use crate::parallel::{Task, lock};
use crate::progress::Progress;

/// A thread is worth starting for this many soups.
const SOUPS_A_THREAD: u64 = 16;
/// Soups that are done wait for a slower one before them. They are at most this many, of about this size.
const MOST_WAITING: usize = 1 << 14;
const BYTES_A_SOUP: usize = 2048;
/// How long a thread with nothing to do waits before it looks again.
const PAUSE: Duration = Duration::from_micros(200);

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
    world: World,
    effort: Effort,
    first_seed: u64,
    density: f64,
    soups: u64,
    counts: Counts,
}

impl Tally {
    /// It takes the rule, board, settings and threads of `universe`.
    pub fn new(universe: &Universe, first_seed: u64, density: f64, request: Request) -> Result<Self> {
        let world = World::of(universe);
        // Each refuses now what it would refuse at the first soup.
        Classifier::new(&world)?;
        Soup::new(first_seed, density)?;
        let effort = Effort::new(request).brief();
        Ok(Self { world, effort, first_seed, density, soups: 0, counts: Counts::default() })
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
        let (settings, budget) = (self.world.settings, self.world.budget());
        let threads =
            settings.thread_limit().min(count.div_ceil(SOUPS_A_THREAD).try_into().unwrap_or(usize::MAX));
        let settings = Settings { threads: 1, budget: budget.part(budget.bytes() / threads), ..settings };
        let search = Search {
            world: World { settings, ..self.world.clone() },
            effort: self.effort,
            density: self.density,
            first_seed: self.first_seed + self.soups,
            count,
            most_waiting: (budget.bytes() / BYTES_A_SOUP).clamp(threads, MOST_WAITING) as u64,
            state: Mutex::new(State {
                counts: &mut self.counts,
                taken: 0,
                counted: 0,
                waiting: BTreeMap::new(),
                is_stopped: false,
                failure: None,
            }),
        };
        let assist = || search.work(&mut Progress::new(&mut |_| !lock(&search.state).is_stopped));
        let mut workers = vec![assist; threads - 1];
        self.world.pool.beside(workers.iter_mut().map(|worker| worker as Task), || search.work(progress));
        let mut state = lock(&search.state);
        self.soups += state.counted;
        state.failure.take().map_or(Ok(()), Err)
    }
}

/// One call to `Tally::extend`, as its threads see it. Soups are numbered from `first_seed`.
struct Search<'a> {
    world: World,
    effort: Effort,
    density: f64,
    first_seed: u64,
    count: u64,
    most_waiting: u64,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    counts: &'a mut Counts,
    /// How many soups threads have started on, and how many are in `counts`.
    taken: u64,
    counted: u64,
    /// The objects of soups that were done before their turn to be counted.
    waiting: BTreeMap<u64, Vec<Label>>,
    is_stopped: bool,
    /// What stopped it.
    failure: Option<Error>,
}

/// Stops the search when a thread leaves it, even by a panic, so that none waits for a soup that will not come.
struct StopOnExit<'a, 'b>(&'a Search<'b>);

impl Drop for StopOnExit<'_, '_> {
    fn drop(&mut self) {
        lock(&self.0.state).is_stopped = true;
    }
}

impl Search<'_> {
    fn work(&self, progress: &mut Progress) {
        let _stop = StopOnExit(self);
        if let Err(error) = self.take_soups(progress) {
            let mut state = lock(&self.state);
            if !state.is_stopped || error.kind != Kind::Cancelled {
                state.failure.get_or_insert(error);
            }
        }
    }

    /// Returns once every soup is counted, or the search has stopped.
    fn take_soups(&self, progress: &mut Progress) -> Result<()> {
        let mut runner = SoupRunner::new(&self.world, self.effort, self.density)?;
        loop {
            let mut state = lock(&self.state);
            if state.is_stopped || state.counted == self.count {
                return Ok(());
            }
            let (index, done) = (state.taken, state.counted as f64 / self.count as f64);
            if index == self.count || index - state.counted >= self.most_waiting {
                drop(state);
                progress.poll(done)?;
                thread::sleep(PAUSE);
                continue;
            }
            state.taken += 1;
            drop(state);
            let objects =
                progress.part(done, done, |progress| runner.objects(self.first_seed + index, progress))?;
            self.count_in_turn(index, objects)?;
        }
    }

    fn count_in_turn(&self, index: u64, objects: Vec<Label>) -> Result<()> {
        let state = &mut *lock(&self.state);
        state.waiting.insert(index, objects);
        while let Some(objects) = state.waiting.remove(&state.counted) {
            state.counts.add(&objects, Some(self.first_seed + state.counted))?;
            state.counted += 1;
        }
        Ok(())
    }
}
