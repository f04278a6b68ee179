//! Running a pattern until its fate is clear, or the effort allowed is spent.

use super::ash::{self, Ash, Verdict};
use super::cycle;
use super::growth::{Growth, Law};
use super::hints;
use super::leaps::{Leaps, Trend};
use super::run::{Periodic, Run, World};
use super::source::{Growing, Source};
use crate::error::Result;
use crate::life::board::Grid;
use crate::life::pattern::Bitmap;
use crate::memory::TryPush;
use crate::progress::Progress;

/// Work is counted in live cells stepped by an engine, so that every machine gives up at the same point.
/// A generation costs this much besides, and a cell of a survey this many times as much.
const WORK_A_GENERATION: u64 = 1024;
const SURVEY_WEIGHT: u64 = 32;
const USUAL_WORK: u64 = 1 << 32;
/// HashLife polls once in about this much work. It leaps once a search for an exact law has had its chance.
const WORK_A_POLL: u64 = 1 << 17;
const WORK_BEFORE_LEAPS: u64 = 1 << 27;
/// A law of growth is tested on to this many times the generation where it was seen, and at least to this
/// many times the pattern's size.
const FORESIGHT: u64 = 16;
const SIZES_AHEAD: u64 = 64;
/// No law is believed before signals have had this many times the pattern's size to cross it.
const CROSSING: u64 = 8;

/// How far an analysis may go.
#[derive(Clone, Copy)]
pub struct Effort {
    pub generations: u64,
    work: u64,
}

impl Effort {
    /// Sums of a few such generations, and the places that ships reach by then, stay in range.
    const MOST_GENERATIONS: u64 = 1 << 56;

    /// Up to `limit` generations or, if that is 0, a few seconds' work.
    pub fn new(limit: u64) -> Self {
        match limit {
            0 => Self { generations: Self::MOST_GENERATIONS, work: USUAL_WORK },
            _ => Self { generations: limit.min(Self::MOST_GENERATIONS), work: u64::MAX },
        }
    }

    /// Less work, unless a limit was given: for one soup of many.
    pub fn brief(self) -> Self {
        Self { work: if self.work == u64::MAX { self.work } else { self.work / 16 }, ..self }
    }

    fn generations_on(self, grid: Grid) -> u64 {
        // A bounded board steps all its cells, live or dead, and this many for the price of one.
        const DENSE_ADVANTAGE: u128 = 256;
        let area = grid.width as u128 * grid.height as u128;
        let affordable = u128::from(self.work) * DENSE_ADVANTAGE / (area + (1 << 16));
        if self.work == u64::MAX { self.generations } else { (affordable as u64).max(1024) }
    }
}

pub enum Fate {
    Settles(Ash),
    /// The law held up to `checked_to`. A breeder has no `source`.
    Grows {
        law: Law,
        source: Option<Source>,
        checked_to: u64,
    },
    /// A breeder with no law that could be found.
    Breeds(Trend),
    Undecided {
        examined_to: u64,
        doubt: Doubt,
    },
}

impl Fate {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Settles(_) => "ash",
            Self::Grows { source: Some(Source::Gun { .. }), .. } => "gun",
            Self::Grows { source: Some(Source::Puffer), .. } => "puffer",
            Self::Grows { source: None, .. } | Self::Breeds(_) => "breeder",
            Self::Undecided { .. } => "undecided",
        }
    }
}

/// What was known on giving up.
pub enum Doubt {
    NoPattern,
    MayMeet(u64),
    /// Linear growth, from no source that could be told.
    Source(Law),
}

pub struct Examined {
    pub fate: Fate,
    /// At each generation from 0, on the plane.
    pub populations: Vec<u64>,
}

pub fn examine(world: &World, start: &Bitmap, effort: Effort, progress: &mut Progress) -> Result<Examined> {
    if let Some(grid) = world.board.grid() {
        let mut run = world.run(start)?;
        let fate = match cycle::find(world, &mut run, effort.generations_on(grid), progress)? {
            Some(whole) => settled_whole(whole, &run),
            None => Fate::Undecided { examined_to: run.generation, doubt: Doubt::NoPattern },
        };
        return Ok(Examined { fate, populations: Vec::new() });
    }
    let mut watch = Watch {
        world,
        start,
        effort,
        run: world.close_run(start)?,
        scout: world.run(&Bitmap::default())?,
        populations: vec![start.population()],
        work: 0,
        next_leap: WORK_BEFORE_LEAPS,
        doubt: Doubt::NoPattern,
    };
    let fate = watch.fate(progress)?;
    Ok(Examined { fate, populations: watch.populations })
}

fn settled_whole(whole: Periodic, run: &Run) -> Fate {
    Fate::Settles(Ash { pieces: vec![whole], generation: run.generation, examined_to: run.generation })
}

/// A pattern on the plane, followed a generation at a time.
struct Watch<'a> {
    world: &'a World,
    start: &'a Bitmap,
    effort: Effort,
    run: Run,
    /// Runs ahead, and keeps what it has learnt from one look to the next.
    scout: Run,
    populations: Vec<u64>,
    work: u64,
    /// The work after which it is worth leaping ahead again.
    next_leap: u64,
    doubt: Doubt,
}

impl Watch<'_> {
    fn fate(&mut self, progress: &mut Progress) -> Result<Fate> {
        loop {
            let done = self.done();
            if let Some(fate) = progress.part(done, done, |progress| self.look(progress))? {
                if let Fate::Settles(ash) = &fate {
                    self.effort.work = u64::MAX;
                    progress.part(done, done, |progress| self.record_to(ash.generation, progress))?;
                }
                return Ok(fate);
            }
            let (now, left) = (self.run.generation, self.left());
            if left == 0 || self.work >= self.effort.work {
                if self.next_leap == WORK_BEFORE_LEAPS
                    && self.populations[now as usize] > self.populations[now as usize / 4]
                    && let Some(fate) = progress.part(1.0, 1.0, |progress| self.leap(progress))?
                {
                    return Ok(fate);
                }
                let doubt = std::mem::replace(&mut self.doubt, Doubt::NoPattern);
                return Ok(Fate::Undecided { examined_to: now, doubt });
            }
            // A proof takes some generations too, so the looks close in on the limit.
            self.record_to(now + (now / 2).max(64).min(left - left / 4), progress)?;
        }
    }

    fn left(&self) -> u64 {
        self.effort.generations - self.run.generation
    }

    fn done(&self) -> f64 {
        let by_work = self.work as f64 / self.effort.work as f64;
        by_work.max(self.run.generation as f64 / self.effort.generations as f64).min(1.0)
    }

    fn record_to(&mut self, generation: u64, progress: &mut Progress) -> Result<()> {
        while self.run.generation < generation && self.work < self.effort.work {
            self.world.budget().check(8 * u128::from(self.run.generation), "the population's history")?;
            let done = self.done();
            progress.part(done, done, |progress| self.run.advance(1, progress))?;
            let population = self.run.population()?;
            self.populations.try_push(population)?;
            self.work += population + WORK_A_GENERATION;
        }
        Ok(())
    }

    fn look(&mut self, progress: &mut Progress) -> Result<Option<Fate>> {
        if !matches!(self.doubt, Doubt::MayMeet(generation) if generation > self.run.generation) {
            self.doubt = Doubt::NoPattern;
        }
        let law = Law::fit(&self.populations, progress)?;
        if let Some(law) = law.filter(|law| law.growth != Growth::None) {
            return self.look_at_growth(law, progress);
        }
        let (now, history) = (self.run.generation, &self.populations[..]);
        let is_lasting = law.is_some() || hints::is_steady(history);
        if !is_lasting && !hints::is_calm(history) {
            let breeds =
                self.work >= self.next_leap && hints::is_rising(history) && hints::outgrows_time(history);
            return if breeds { self.leap(progress) } else { Ok(None) };
        }
        // A survey is slow, so it gets a share of what has been spent, or a few milliseconds.
        let cells = self.run.cells()?;
        let share = if is_lasting { now / (2 * SURVEY_WEIGHT) } else { 0 };
        let least = if now > 0 { 32 } else { 0 };
        let affordable = share.max((1 << 14) / (cells.population() + 1));
        match ash::prove(self.world, &cells, now, affordable.max(least).min(self.left()), progress)? {
            Verdict::Settled(ash) => return Ok(Some(Fate::Settles(ash))),
            Verdict::MayMeet(generation) => self.doubt = Doubt::MayMeet(generation),
            // The engines find a long period of the whole far sooner than a survey would.
            Verdict::Restless if law.is_some() => {
                let mut run = self.world.run(&cells)?;
                run.generation = now;
                let whole = cycle::find(self.world, &mut run, now + now.min(self.left()), progress)?;
                return Ok(whole.map(|whole| settled_whole(whole, &run)));
            }
            Verdict::Restless => {}
        }
        Ok(None)
    }

    fn leap(&mut self, progress: &mut Progress) -> Result<Option<Fate>> {
        let allowed = (self.effort.work.min(USUAL_WORK) / 2).max(self.work);
        self.next_leap = allowed.saturating_mul(4);
        let leaps = Leaps {
            at_least: self.foresight(),
            at_most: self.effort.generations,
            polls: allowed / WORK_A_POLL,
        };
        Ok(leaps.trend(self.world, self.start, progress)?.map(Fate::Breeds))
    }

    /// The generation to which growth should be followed before it is believed.
    fn foresight(&self) -> u64 {
        (FORESIGHT * self.run.generation).max(self.size().saturating_mul(SIZES_AHEAD))
    }

    /// The longer side of the pattern at the start.
    fn size(&self) -> u64 {
        self.start.bounds().map_or(0, |area| area.width.max(area.height)) as u64
    }

    fn look_at_growth(&mut self, law: Law, progress: &mut Progress) -> Result<Option<Fate>> {
        let (now, cells) = (self.run.generation, self.run.cells()?);
        let until = self.foresight().min(self.effort.generations);
        self.scout.restore(cells.try_clone()?, now)?;
        // A law that was only just seen needs some periods ahead to be put to the test.
        let is_testable = until / CROSSING >= self.size().max(law.period) && until / 2 >= law.start;
        if !is_testable || !law.holds(&mut self.scout, until, progress)? {
            return Ok(None);
        }
        let checked_to = self.scout.generation;
        if law.growth == Growth::Quadratic {
            return Ok(Some(Fate::Grows { law, source: None, checked_to }));
        }

        self.scout.restore(self.start.try_clone()?, 0)?;
        self.scout.advance(law.start + law.period, progress)?;
        let Some(home) = self.scout.cells()?.bounds() else { return Ok(None) };
        let affordable = (self.work / SURVEY_WEIGHT).max(1 << 21);
        let growing =
            Growing { world: self.world, law: &law, cells: &cells, generation: now, home, affordable };
        let source = growing.source(&mut self.scout, progress)?;
        self.work += self.work / 2;
        self.doubt = Doubt::Source(law);
        Ok(source.map(|source| Fate::Grows { law, source: Some(source), checked_to }))
    }
}
