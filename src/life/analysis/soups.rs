//! The census of many soups, on all cores.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::ash::{self, Ash, Verdict};
use super::census::Tally;
use super::code::Label;
use super::examine::{Effort, Fate, examine};
use super::report::{Entry, Fact, Report};
use super::run::{Run, World};
use crate::error::{Error, Kind, Result};
use crate::life::board::Board;
use crate::life::pattern::Bitmap;
use crate::life::universe::{Settings, Universe};

use crate::progress::Progress;

/// A soup's population is taken this often: a multiple of the periods of nearly all that soups leave.
const STRIDE: u64 = 24;
/// A soup that lasts longer or grows larger is rare, and is handed to `examine`.
const USUAL_LIFESPAN: u64 = 24_000;
const USUAL_POPULATION: u64 = 4_000;
/// A thread is worth starting for this many soups.
const SOUPS_A_THREAD: u64 = 16;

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
    limit: u64,
    progress: &mut Progress,
) -> Result<Report> {
    if soups.count == 0 || soups.first_seed.checked_add(soups.count - 1).is_none() {
        return Err(Error::argument("there must be at least one soup, and the last seed must be below 2^64"));
    }
    let world = World::of(universe)?;
    let threads = world
        .settings
        .thread_limit()
        .min(soups.count.div_ceil(SOUPS_A_THREAD).try_into().unwrap_or(usize::MAX));
    let settings = Settings {
        threads: 1,
        budget: world.budget().part(world.budget().bytes() / threads),
        ..world.settings
    };
    let (world, effort) = (World { settings, ..world }, Effort::new(limit).brief());
    let search = Arc::new(Search { world, soups, effort, taken: 0.into(), stop: false.into() });

    // A thread that cannot start leaves its share to the others.
    let spawn = |search: Arc<Search>| thread::Builder::new().spawn(move || search.assist()).ok();
    let mut crew =
        Crew { search: &search, workers: (1..threads).map_while(|_| spawn(search.clone())).collect() };
    let mut tally = search.work(progress)?;
    for Entry { apgcode, name, count, seed } in crew.finish(progress)? {
        tally.add(Label { apgcode, name }, count, seed)?;
    }
    let facts = [("soups", soups.count), ("first seed", soups.first_seed)];
    let facts = facts.map(|(key, number)| (key, Fact::Text(number.to_string()))).into();
    Ok(Report { facts, answered: true, objects: Some(tally.finish()) })
}

struct Search {
    world: World,
    soups: Soups,
    effort: Effort,
    taken: AtomicU64,
    stop: AtomicBool,
}

impl Search {
    fn assist(&self) -> Result<Vec<Entry>> {
        let tally = self.work(&mut Progress::new(&mut |_| !self.stop.load(Relaxed)));
        self.stop.fetch_or(tally.is_err(), Relaxed);
        tally.map(Tally::finish)
    }

    /// Takes soups until none is left.
    fn work(&self, progress: &mut Progress) -> Result<Tally> {
        let (mut tally, mut run) = (Tally::new(self.world)?, self.world.close_run(&Bitmap::default())?);
        let next = |taken: u64| (taken < self.soups.count && !self.stop.load(Relaxed)).then(|| taken + 1);
        while let Ok(index) = self.taken.fetch_update(Relaxed, Relaxed, next) {
            let done = index as f64 / self.soups.count as f64;
            progress.part(done, done, |progress| {
                self.add_soup(self.soups.first_seed + index, &mut run, &mut tally, progress)
            })?;
        }
        Ok(tally)
    }

    fn add_soup(&self, seed: u64, run: &mut Run, tally: &mut Tally, progress: &mut Progress) -> Result<()> {
        run.randomize(seed, self.soups.density)?;
        if self.world.board == Board::Plane {
            if let Some(ash) = self.settle_quickly(run, progress)? {
                return tally.add_ash(&ash, Some(seed), progress);
            }
            run.randomize(seed, self.soups.density)?;
        }
        match examine(&self.world, &run.cells()?, self.effort, progress)?.fate {
            Fate::Settles(ash) => tally.add_ash(&ash, Some(seed), progress),
            fate => tally
                .add(Label { apgcode: format!("zz_{}", fate.kind()), name: None }, 1, Some(seed))
                .map(drop),
        }
    }

    /// Tries the proof only when the population has been calm for a while.
    fn settle_quickly(&self, run: &mut Run, progress: &mut Progress) -> Result<Option<Ash>> {
        const WATCH: u64 = 64;
        // Newest first. Five strides are a multiple of a pentadecathlon's period.
        let mut recent = [u64::MAX; 8];
        let (mut next_try, mut pause) = (0, STRIDE);
        while run.generation + STRIDE + WATCH <= USUAL_LIFESPAN.min(self.effort.generations) {
            run.advance(STRIDE, progress)?;
            recent.rotate_right(1);
            recent[0] = run.population()?;
            if recent[0] > USUAL_POPULATION {
                break;
            }
            let calm = recent[..2] == recent[1..3] || recent[..3] == recent[5..];
            if calm && run.generation >= next_try {
                next_try = match ash::prove(&self.world, &run.cells()?, run.generation, WATCH, progress)? {
                    Verdict::Settled(ash) => return Ok(Some(ash)),
                    Verdict::MayMeet(generation) => generation.max(run.generation + pause),
                    Verdict::Restless => run.generation + pause,
                };
                pause += pause / 2;
            }
        }
        Ok(None)
    }
}

/// The threads of a search. Whatever happens, they have ended once this is dropped.
struct Crew<'a> {
    search: &'a Search,
    workers: Vec<JoinHandle<Result<Vec<Entry>>>>,
}

impl Crew<'_> {
    fn finish(&mut self, progress: &mut Progress) -> Result<Vec<Entry>> {
        while !self.workers.iter().all(JoinHandle::is_finished) {
            progress.poll(1.0)?;
            thread::sleep(Duration::from_micros(200));
        }
        let (mut entries, mut stopped) = (Vec::new(), None);
        while let Some(worker) = self.workers.pop() {
            match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(found) => {
                    entries.try_reserve(found.len())?;
                    entries.extend(found);
                }
                // It was stopped by another's failure, which is the one to report.
                Err(error) if error.kind == Kind::Cancelled => stopped = Some(error),
                Err(error) => return Err(error),
            }
        }
        stopped.map_or(Ok(entries), Err)
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.search.stop.store(true, Relaxed);
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}
