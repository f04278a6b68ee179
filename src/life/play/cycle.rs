//! Noticing that a run repeats, and finding exactly how often and since when.
//!
//! One step at a time, a repeat shows as a fingerprint seen before. A longer step may pass over it, so after
//! one a scout runs on from the present to see whether it comes back. Either way the period is confirmed cell
//! by cell. A search then finds the first generation that equals the one a period later. All of it can be
//! cancelled, and goes on from where it stopped.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::timeline::Timeline;
use crate::error::{Kind, Result};
use crate::life::pattern::{Bitmap, Bounds, Cells};
use crate::life::universe::Universe;
use crate::progress::Progress;

/// The longest period that is looked for, and the most fingerprints that are kept.
const LONGEST_PERIOD: u64 = 1 << 16;

/// Larger populations are not watched: a look at them would cost more than a frame.
const MOST_CELLS_ON_A_BOARD: u64 = 1 << 20;
const MOST_CELLS_ON_THE_PLANE: u64 = 1 << 16;

/// The cells, summed over its generations, that a scout with no lead to follow may compute. Most runs on the
/// plane never repeat, so it gets less there.
const WORK_ON_A_BOARD: u64 = 1 << 24;
const WORK_ON_THE_PLANE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: u64,
    /// The first generation that comes back.
    pub since: BigUint,
}

/// A generation in a form that compares equal whichever engine held it.
#[derive(PartialEq)]
struct Snapshot {
    population: BigUint,
    bounds: Option<Bounds>,
    cells: Bitmap,
}

impl Snapshot {
    fn of(universe: &Universe, timeline: &Timeline) -> Result<Self> {
        let cells = universe.cells()?.into_bitmap(timeline.scout_settings.budget)?;
        Ok(Self { population: cells.population().into(), bounds: cells.bounds().map(Bounds::from), cells })
    }

    fn matches(&self, universe: &Universe, timeline: &Timeline) -> Result<bool> {
        Ok(universe.population()? == self.population
            && universe.bounds()? == self.bounds
            && Self::of(universe, timeline)? == *self)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        self.cells.cells().for_each(|cell| cell.hash(&mut hasher));
        hasher.finish()
    }
}

/// A scout that runs on from a mark, to see whether it comes back. The cycle may lie ahead, so the mark moves
/// up to the scout at growing intervals, as in Brent's algorithm.
struct Probe {
    scout: Universe,
    mark: Snapshot,
    /// The scout's lead over the mark, and the lead at which the mark next moves.
    lead: u64,
    interval: u64,
    longest_period: u64,
}

impl Probe {
    /// The period, if it is within reach.
    fn run(&mut self, timeline: &Timeline, progress: &mut Progress) -> Result<Option<u64>> {
        while self.lead < self.longest_period {
            progress.poll(0.0)?;
            if self.lead == self.interval {
                self.mark = Snapshot::of(&self.scout, timeline)?;
                (self.lead, self.interval) = (0, 4 * self.interval);
            }
            self.scout.step(&1u8.into(), &mut Progress::none())?;
            self.lead += 1;
            if self.mark.matches(&self.scout, timeline)? {
                return Ok(Some(self.lead));
            }
        }
        Ok(None)
    }
}

/// The search for the first generation that comes back, which is from `low` to `high`.
struct Onset {
    scout: Universe,
    period: u64,
    low: BigUint,
    high: BigUint,
    /// The generation being tried, while the scout runs a period on from it.
    trial: Option<(BigUint, Snapshot)>,
}

impl Onset {
    fn run(&mut self, first: &BigUint, timeline: &mut Timeline, progress: &mut Progress) -> Result<Cycle> {
        while self.low < self.high {
            progress.poll(0.0)?;
            let Some((tried, mark)) = &self.trial else {
                // Doubling from the start, before halving, keeps clear of the far end of a jump.
                let next = (&self.low + (&self.low - first)).min((&self.low + &self.high) >> 1);
                timeline.travel(&mut self.scout, &next, progress)?;
                self.trial = Some((next, Snapshot::of(&self.scout, timeline)?));
                continue;
            };
            self.scout.step(&(tried + self.period - self.scout.generation()), progress)?;
            if mark.matches(&self.scout, timeline)? {
                self.high = tried.clone();
            } else {
                self.low = tried + 1u8;
            }
            // The scout may have run past a later edit, and so off the timeline.
            self.scout.restore(Cells::Flat(mark.cells.try_clone()?), tried.clone())?;
            self.trial = None;
        }
        Ok(Cycle { period: self.period, since: self.low.clone() })
    }
}

enum Stage {
    Watching,
    Probing(Box<Probe>),
    Dating(Box<Onset>),
    /// `None` if it could not be told in the memory allowed.
    Finished(Option<Cycle>),
}

/// Watches a stretch of the run that has no edits.
pub(super) struct Watch {
    first: BigUint,
    stage: Stage,
    /// The generation last looked at.
    looked_at: Option<BigUint>,
    /// How far the next probe is to run; 0 if none is called for.
    reach: u64,
    /// Fingerprints, with the low bits of the generation where each was seen.
    seen: FxHashMap<u64, u64>,
}

impl Watch {
    pub fn new(first: BigUint) -> Self {
        Self { first, looked_at: None, reach: 0, stage: Stage::Watching, seen: FxHashMap::default() }
    }

    pub fn first(&self) -> &BigUint {
        &self.first
    }

    /// The cycle, if `present` has been round it.
    pub fn cycle(
        &mut self,
        present: &Universe,
        timeline: &mut Timeline,
        progress: &mut Progress,
    ) -> Result<Option<&Cycle>> {
        match self.catch_up(present, timeline, progress) {
            Err(error) if matches!(error.kind, Kind::Memory | Kind::Overflow) => {
                self.stage = Stage::Finished(None);
            }
            outcome => outcome?,
        }
        let Stage::Finished(cycle) = &self.stage else { return Ok(None) };
        Ok(cycle.as_ref().filter(|cycle| &cycle.since + cycle.period <= *present.generation()))
    }

    fn catch_up(
        &mut self,
        present: &Universe,
        timeline: &mut Timeline,
        progress: &mut Progress,
    ) -> Result<()> {
        if matches!(self.stage, Stage::Watching | Stage::Probing(_)) {
            self.look(present, timeline)?;
        }
        loop {
            self.stage = match &mut self.stage {
                Stage::Watching if self.reach == 0 => return Ok(()),
                Stage::Watching => Stage::Probing(Box::new(Probe {
                    scout: timeline.scout(present)?,
                    mark: Snapshot::of(present, timeline)?,
                    lead: 0,
                    interval: 64,
                    longest_period: mem::take(&mut self.reach),
                })),
                Stage::Probing(probe) => match probe.run(timeline, progress)? {
                    Some(period) => {
                        let (low, mut high) = (self.first.clone(), probe.scout.generation() - period);
                        // A cycle that would begin later than this has no time to come round.
                        if let Some(edit) = timeline.edits.get(timeline.edits_by(&low)) {
                            high = high.min(&edit.generation - 1u8);
                        }
                        let scout = timeline.scout(present)?;
                        Stage::Dating(Box::new(Onset { scout, period, low, high, trial: None }))
                    }
                    None => Stage::Watching,
                },
                Stage::Dating(onset) => Stage::Finished(Some(onset.run(&self.first, timeline, progress)?)),
                Stage::Finished(_) => return Ok(()),
            };
        }
    }

    /// Takes note of the present, and calls for a probe if it may be a repeat.
    fn look(&mut self, present: &Universe, timeline: &Timeline) -> Result<()> {
        let generation = present.generation();
        let expected = match self.looked_at.replace(generation.clone()) {
            Some(last) if last == *generation => return Ok(()),
            Some(last) => last + 1u8,
            None => self.first.clone(),
        };
        let (most_cells, work, area) = match present.board().grid() {
            Some(grid) => (MOST_CELLS_ON_A_BOARD, WORK_ON_A_BOARD, grid.width.saturating_mul(grid.height)),
            None => (MOST_CELLS_ON_THE_PLANE, WORK_ON_THE_PLANE, 0),
        };
        let Some(population) = present.population()?.to_u64().filter(|&cells| cells <= most_cells) else {
            self.reach = 0;
            return Ok(());
        };
        let cost_of_a_step = 256 + population + (area as u64 / 256).min(most_cells);
        let reach = match self.remember(Snapshot::of(present, timeline)?.fingerprint(), generation)? {
            Some(gap) => gap,
            None if *generation > expected => work / cost_of_a_step,
            None => 0,
        };
        self.reach = self.reach.max(reach.min(LONGEST_PERIOD));
        Ok(())
    }

    /// How many generations ago the fingerprint was seen, if it was.
    fn remember(&mut self, fingerprint: u64, generation: &BigUint) -> Result<Option<u64>> {
        if self.seen.len() as u64 > LONGEST_PERIOD {
            self.seen.clear();
        }
        self.seen.try_reserve(1)?;
        let now = generation.iter_u64_digits().next().unwrap_or(0);
        Ok(self.seen.insert(fingerprint, now).map(|then| now.abs_diff(then)).filter(|&gap| gap != 0))
    }
}
