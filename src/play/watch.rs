//! Noticing that a run repeats, and finding exactly how often and since when.
//!
//! One step at a time, a repeat shows as a fingerprint seen before. A longer step may pass over it, so after
//! one a copy runs on from the present to see whether it repeats. Either way the period is confirmed cell by
//! cell. A search then finds the first generation that equals the one a period later. All of it can be
//! cancelled, and goes on from where it stopped.

use std::mem;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use parlor_base::{Kind, Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::{Bounds, Cells, Detector, Pattern, Snapshot, strides};

use super::timeline::Timeline;

/// The longest period that is looked for, and the most fingerprints that are kept.
const LONGEST_PERIOD: u64 = 1 << 16;

/// Larger populations are not watched: a look at them would cost more than a frame.
const MOST_CELLS_ON_A_BOARD: u64 = 1 << 20;
const MOST_CELLS_ON_THE_PLANE: u64 = 1 << 16;

/// The cells, summed over its generations, that a probe may compute for a period. Most runs on the
/// plane never repeat, so it gets less there.
const WORK_ON_A_BOARD: u64 = 1 << 24;
const WORK_ON_THE_PLANE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: u64,
    /// The first generation that comes back.
    pub since: BigUint,
}

/// Markings are left out, so that the verdict is that of the live cells.
fn snapshot(universe: &Universe, timeline: &Timeline) -> Result<Snapshot> {
    let budget = timeline.copy_settings.budget;
    let plain =
        Pattern::new(universe.cells()?, universe.rule().clone(), universe.board()).unmarked(budget)?;
    Snapshot::new(plain.cells, &plain.rule, plain.board, universe.generation(), budget)
}

/// Shows `detector` a generation. A ship that has moved on does not count as having come back.
fn show(detector: &mut Detector, universe: &Universe, timeline: &Timeline) -> Result<Option<u64>> {
    let low_bits = universe.generation().iter_u64_digits().next().unwrap_or(0);
    detector.see(snapshot(universe, timeline)?.fingerprint([false; 2]), low_bits)
}

/// A generation that others are compared with, by what is cheapest first.
struct Reference {
    generation: BigUint,
    population: BigUint,
    bounds: Option<Bounds>,
    cells: Snapshot,
}

impl Reference {
    fn of(universe: &Universe, timeline: &Timeline) -> Result<Self> {
        Ok(Self {
            generation: universe.generation().clone(),
            population: universe.population()?,
            bounds: universe.live_bounds()?,
            cells: snapshot(universe, timeline)?,
        })
    }

    fn matches(&self, universe: &Universe, timeline: &Timeline) -> Result<bool> {
        Ok(universe.population()? == self.population
            && universe.live_bounds()? == self.bounds
            && snapshot(universe, timeline)? == self.cells)
    }
}

/// A copy that runs on from the present, to see whether a fingerprint comes again.
struct Probe {
    copy: Universe,
    detector: Detector,
    strides: Box<dyn Iterator<Item = u64> + Send + Sync>,
    /// Where the next fingerprint is taken, and where it gives up.
    next: BigUint,
    end: BigUint,
}

impl Probe {
    /// It looks for periods of up to `reach`.
    fn new(copy: Universe, reach: u64) -> Self {
        let next = copy.generation().clone();
        let end = copy.generation() + 3 * reach;
        Self { copy, detector: Detector::new(usize::MAX), strides: Box::new(strides()), next, end }
    }

    /// A likely multiple of the period.
    fn run(&mut self, timeline: &Timeline, progress: &mut Progress) -> Result<Option<u64>> {
        while self.next <= self.end {
            self.copy.step(&(&self.next - self.copy.generation()), progress)?;
            if let Some(gap) = show(&mut self.detector, &self.copy, timeline)? {
                return Ok(Some(gap));
            }
            self.next += self.strides.next().unwrap_or(1);
            progress.poll(0.0)?;
        }
        Ok(None)
    }
}

/// A copy that runs on from a reference a generation at a time, to see whether it comes back cell for cell.
struct Lap {
    copy: Universe,
    reference: Reference,
    length: u64,
    longest: u64,
}

impl Lap {
    fn new(copy: Universe, longest: u64, timeline: &Timeline) -> Result<Self> {
        Ok(Self {
            reference: Reference::of(&copy, timeline)?,
            copy,
            length: 0,
            longest: longest.min(LONGEST_PERIOD),
        })
    }

    /// The least period.
    fn run(&mut self, timeline: &Timeline, progress: &mut Progress) -> Result<Option<u64>> {
        while self.length < self.longest {
            progress.poll(0.0)?;
            self.copy.step(&1u8.into(), &mut Progress::none())?;
            self.length += 1;
            if self.reference.matches(&self.copy, timeline)? {
                return Ok(Some(self.length));
            }
        }
        Ok(None)
    }
}

/// The search for the first generation that comes back, which is from `low` to `high`.
struct Onset {
    copy: Universe,
    period: u64,
    low: BigUint,
    high: BigUint,
    /// The generation being tried, with all its cells, while the copy runs a period on from it.
    trial: Option<(Reference, Cells)>,
}

impl Onset {
    fn run(&mut self, first: &BigUint, timeline: &mut Timeline, progress: &mut Progress) -> Result<Cycle> {
        while self.low < self.high {
            progress.poll(0.0)?;
            let Some((reference, cells)) = &self.trial else {
                // Doubling from the start, before halving, keeps clear of the far end of a jump.
                let next = (&self.low + (&self.low - first)).min((&self.low + &self.high) >> 1);
                timeline.travel(&mut self.copy, &next, progress)?;
                self.trial = Some((Reference::of(&self.copy, timeline)?, self.copy.cells()?));
                continue;
            };
            let tried = &reference.generation;
            self.copy.step(&(tried + self.period - self.copy.generation()), progress)?;
            if reference.matches(&self.copy, timeline)? {
                self.high = tried.clone();
            } else {
                self.low = tried + 1u8;
            }
            // The copy may have run past a later edit, and so off the timeline.
            self.copy.restore(cells.try_clone()?, tried.clone())?;
            self.trial = None;
        }
        Ok(Cycle { period: self.period, since: self.low.clone() })
    }
}

enum Stage {
    Watching,
    Probing(Box<Probe>),
    Confirming(Box<Lap>),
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
    lead: Lead,
    detector: Detector,
}

/// A reason to look for a cycle, from the weakest to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    #[default]
    None,
    /// Generations were passed over, and periods up to this long are worth looking for.
    Jump(u64),
    /// The fingerprint was seen this many generations away.
    Repeat(u64),
}

impl Watch {
    pub fn new(first: BigUint) -> Self {
        let detector = Detector::new(LONGEST_PERIOD as usize);
        Self { first, looked_at: None, lead: Lead::None, stage: Stage::Watching, detector }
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
        if matches!(self.stage, Stage::Watching | Stage::Probing(_) | Stage::Confirming(_)) {
            self.look(present, timeline)?;
        }
        loop {
            self.stage = match &mut self.stage {
                Stage::Watching => match mem::take(&mut self.lead) {
                    Lead::None => return Ok(()),
                    Lead::Jump(reach) => Stage::Probing(Box::new(Probe::new(timeline.copy(present)?, reach))),
                    Lead::Repeat(gap) => {
                        Stage::Confirming(Box::new(Lap::new(timeline.copy(present)?, gap, timeline)?))
                    }
                },
                Stage::Probing(probe) => match probe.run(timeline, progress)? {
                    Some(gap) => {
                        Stage::Confirming(Box::new(Lap::new(timeline.copy(&probe.copy)?, gap, timeline)?))
                    }
                    None => Stage::Watching,
                },
                Stage::Confirming(lap) => match lap.run(timeline, progress)? {
                    Some(period) => {
                        let low = self.first.clone();
                        let mut high = lap.reference.generation.clone();
                        // A cycle that would begin later than this has no time to come round.
                        if let Some(edit) = timeline.edits.get(timeline.edits_by(&low)) {
                            high = high.min(&edit.generation - 1u8);
                        }
                        let copy = timeline.copy(present)?;
                        Stage::Dating(Box::new(Onset { copy, period, low, high, trial: None }))
                    }
                    None => Stage::Watching,
                },
                Stage::Dating(onset) => Stage::Finished(Some(onset.run(&self.first, timeline, progress)?)),
                Stage::Finished(_) => return Ok(()),
            };
        }
    }

    /// Takes note of the present, and of any sign that it is a repeat.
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
            self.lead = Lead::None;
            return Ok(());
        };
        let cost_of_a_step = 256 + population + (area as u64 / 256).min(most_cells);
        let lead = match show(&mut self.detector, present, timeline)? {
            Some(gap) => Lead::Repeat(gap),
            None if *generation > expected => Lead::Jump((work / cost_of_a_step).min(LONGEST_PERIOD)),
            None => Lead::None,
        };
        self.lead = self.lead.max(lead);
        Ok(())
    }
}
