//! Running a pattern until its fate is clear, or the effort allowed is spent.

use std::mem;
use std::ops::ControlFlow;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_pattern::{Motion, Snapshot};

use super::ash::{Ash, AshProof, Verdict};
use super::effort::{Effort, USUAL_WORK};
use super::growth::{Growth, Law};
use super::leaps::Leaps;
use super::source::Growing;
use super::{Doubt, Examined, Fate, chaos, hints, repeat};
use crate::world::{Periodic, Trial, World};

/// A generation costs this much work besides its live cells, and a cell of a survey this many times as much.
const WORK_A_GENERATION: u64 = 1024;
const SURVEY_WEIGHT: u64 = 32;
/// Until this much work is done, a proof that is unlikely to succeed is put off. Most patterns settle sooner, and
/// their populations then show that it would have failed.
const WORK_BEFORE_LONG_SHOTS: u64 = 1 << 24;
/// Most small patterns settle within this many generations, so the first proof goes that far at once.
const FIRST_WINDOW: u64 = 90;
/// HashLife polls once in about this much work. It leaps once a search for an exact law has had its chance.
const WORK_A_POLL: u64 = 1 << 17;
const WORK_BEFORE_LEAPS: u64 = 1 << 27;
/// A law of growth is tested on to this many times the generation where it was seen, and at least to this
/// many times the pattern's size.
const FORESIGHT: u64 = 16;
const SIZES_AHEAD: u64 = 64;
/// No law is believed before signals have had this many times the pattern's size to cross it.
const CROSSING: u64 = 8;
/// So many generations are kept, of up to so many cells.
const CHECKPOINTS: usize = 2;
const LARGEST_CHECKPOINT: u64 = 1 << 14;

pub fn examine(world: &World, start: &Snapshot, effort: Effort, progress: &mut Progress) -> Result<Examined> {
    let effort = if world.is_life_like() { effort } else { effort.brief() };
    if let Some(grid) = world.board.grid() {
        let mut run = world.trial(start)?;
        let fate =
            match repeat::find(world, &mut run, effort.generations_on(grid), effort.population, progress)? {
                Some(whole) => repeating(world, whole, run.generation),
                None if run.population()? > effort.population => {
                    Fate::Undecided { examined_to: run.generation, doubt: Doubt::TooLarge(effort.population) }
                }
                None => Fate::Undecided { examined_to: run.generation, doubt: Doubt::NoPattern },
            };
        return Ok(Examined { fate, populations: Vec::new(), checkpoints: Vec::new() });
    }
    let mut examiner = Examiner {
        world,
        start,
        effort,
        run: world.close_trial(start)?,
        lookahead: None,
        populations: vec![world.population(start)],
        checkpoints: Vec::new(),
        work: 0,
        next_leap: WORK_BEFORE_LEAPS,
        next_chaos: if effort.is_soup && world.has_objects() { chaos::LEAST_POPULATION } else { u64::MAX },
        long_shots: Vec::new(),
        doubt: (0, Doubt::NoPattern),
        law_checked_to: 0,
    };
    let fate = examiner.fate(progress)?;
    Ok(Examined { fate, populations: examiner.populations, checkpoints: examiner.checkpoints })
}

fn repeating(world: &World, (cells, motion): (Snapshot, Motion), generation: u64) -> Fate {
    if !world.has_objects() {
        return Fate::Repeats { cells, motion, generation };
    }
    Fate::Settles(Ash { pieces: vec![Periodic { cells, motion }], generation, examined_to: generation })
}

/// A pattern on an endless board, followed a generation at a time.
struct Examiner<'a> {
    world: &'a World,
    start: &'a Snapshot,
    effort: Effort,
    run: Trial,
    /// Tests laws of growth, and keeps what it has learnt from one look to the next.
    lookahead: Option<Trial>,
    populations: Vec<u64>,
    checkpoints: Vec<(u64, Snapshot)>,
    work: u64,
    /// The work after which it is worth leaping ahead again.
    next_leap: u64,
    /// The population at which it is next looked at for chaos.
    next_chaos: u64,
    /// The proofs that have been put off, oldest first.
    long_shots: Vec<AshProof>,
    /// With the generation of the look that raised it.
    doubt: (u64, Doubt),
    /// How far the last law of growth was seen to hold.
    law_checked_to: u64,
}

impl Examiner<'_> {
    fn fate(&mut self, progress: &mut Progress) -> Result<Fate> {
        let found = self.follow(progress)?;
        let done = self.done();
        progress.part(done, done, |progress| {
            let outcome = if let Fate::Settles(ash) = &found { Some(ash) } else { None };
            let fate = self.try_long_shots(outcome, progress)?.unwrap_or(found);
            // Such ash is dated by its population.
            if let Fate::Settles(ash) = &fate
                && ash.draws_apart()
            {
                self.effort = Effort { work: u64::MAX, population: u64::MAX, ..self.effort };
                self.next_chaos = u64::MAX;
                _ = self.record_to(ash.generation, progress)?;
            }
            Ok(fate)
        })
    }

    fn follow(&mut self, progress: &mut Progress) -> Result<Fate> {
        loop {
            let now = self.run.generation;
            let left = self.left();
            let done = self.done();
            if self.effort.is_past_cap(now, self.populations[now as usize]) {
                return Ok(Fate::Undecided {
                    examined_to: now,
                    doubt: Doubt::TooLarge(self.effort.population),
                });
            }
            if let Some(fate) = progress.part(done, done, |progress| self.look(progress))? {
                return Ok(fate);
            }
            if left == 0 || self.work >= self.effort.work {
                if self.next_leap == WORK_BEFORE_LEAPS
                    && self.populations[now as usize] > self.populations[now as usize / 4]
                    && let Some(fate) = progress.part(1.0, 1.0, |progress| self.leap(progress))?
                {
                    return Ok(fate);
                }
                return Ok(match mem::replace(&mut self.doubt.1, Doubt::NoPattern) {
                    // Other rules grow in many ways that are no gun or puffer.
                    Doubt::Source(law) if !self.world.is_life_like() => {
                        Fate::Grows { law, source: None, checked_to: self.law_checked_to }
                    }
                    doubt => Fate::Undecided { examined_to: now, doubt },
                });
            }
            if now > 0 && self.populations[now as usize] <= LARGEST_CHECKPOINT {
                self.checkpoints.drain(..self.checkpoints.len().saturating_sub(CHECKPOINTS - 1));
                self.checkpoints.push((now, self.run.snapshot()?));
            }
            // A proof takes some generations too, so the looks close in on the limit.
            if self.record_to(now + (now / 2).max(64).min(left - left / 4), progress)?.is_break() {
                return Ok(Fate::Undecided { examined_to: self.run.generation, doubt: Doubt::Chaos });
            }
        }
    }

    fn left(&self) -> u64 {
        self.effort.generations - self.run.generation
    }

    fn done(&self) -> f64 {
        let by_work = self.work as f64 / self.effort.work as f64;
        by_work.max(self.run.generation as f64 / self.effort.generations as f64).min(1.0)
    }

    /// Breaks off at an explosion into chaos.
    fn record_to(&mut self, generation: u64, progress: &mut Progress) -> Result<ControlFlow<()>> {
        while self.run.generation < generation && self.work < self.effort.work {
            self.world.budget().check(8 * u128::from(self.run.generation), "the population's history")?;
            let done = self.done();
            progress.part(done, done, |progress| self.run.advance(1, progress))?;
            let population = self.run.population()?;
            self.populations.try_push(population)?;
            self.work += population + WORK_A_GENERATION;
            if self.effort.is_past_cap(self.run.generation, population) {
                break;
            } else if population >= self.next_chaos && chaos::is_explosive(&self.populations) {
                self.next_chaos = 2 * population;
                if chaos::is_chaos(&self.run.snapshot()?)? {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn look(&mut self, progress: &mut Progress) -> Result<Option<Fate>> {
        let now = self.run.generation;
        let can_wait = self.work < WORK_BEFORE_LONG_SHOTS && self.left() > 2 * now + 128;
        if !can_wait && let Some(fate) = self.try_long_shots(None, progress)? {
            return Ok(Some(fate));
        }
        if !matches!(self.doubt.1, Doubt::MayMeet(generation) if generation > now) {
            self.doubt.1 = Doubt::NoPattern;
        }
        let law = Law::fit(&self.populations, progress)?;
        if let Some(law) = law.filter(|law| law.growth != Growth::None) {
            return self.look_at_growth(law, progress);
        }
        let history = &self.populations[..];
        let is_lasting = law.is_some() || hints::is_steady(history);
        let is_calm = hints::is_calm(history);
        if !is_lasting && !is_calm {
            let breeds =
                self.work >= self.next_leap && hints::is_rising(history) && hints::outgrows_time(history);
            return if breeds { self.leap(progress) } else { Ok(None) };
        }
        if self.world.has_objects() {
            let is_long_shot = can_wait && law.is_none() && !is_calm;
            match self.look_for_ash(is_lasting, is_long_shot, progress)? {
                Verdict::Settled(ash) => return Ok(Some(Fate::Settles(ash))),
                Verdict::MayMeet(generation) => self.doubt = (now, Doubt::MayMeet(generation)),
                // The engines find a long period of the whole far sooner than a survey would.
                Verdict::Restless if law.is_some() => return self.look_for_repeat(progress),
                Verdict::Restless => {}
            }
        } else if law.is_some() || is_calm {
            self.doubt = (now, law.map_or(Doubt::NoPattern, |law| Doubt::Unrepeated(law.period)));
            return self.look_for_repeat(progress);
        }
        Ok(None)
    }

    fn look_for_ash(
        &mut self,
        is_lasting: bool,
        is_long_shot: bool,
        progress: &mut Progress,
    ) -> Result<Verdict> {
        // Only a report needs the earliest proof. Any will do for a soup's objects.
        if is_long_shot && self.effort.is_soup {
            return Ok(Verdict::Restless);
        }
        // A survey is slow, so it gets a part of what has been spent, or a few milliseconds.
        let now = self.run.generation;
        let cells = self.run.snapshot()?;
        let earned = if is_lasting { now / (2 * self.survey_weight()) } else { 0 };
        let affordable =
            |cell_steps: u64| cell_steps * SURVEY_WEIGHT / self.survey_weight() / (cells.population() + 1);
        let least = match now {
            0 => 0,
            _ if self.world.is_life_like() => 32,
            _ => affordable(1 << 20).min(32),
        };
        let window = earned.max(affordable(1 << 14)).max(least).min(self.left());
        let at_once = match (is_long_shot, now) {
            (false, _) => window,
            (true, 0) => window.min(FIRST_WINDOW),
            (true, _) => 0,
        };
        let attempt = AshProof { cells, generation: now, window: at_once };
        let verdict = attempt.prove(self.world, None, progress)?;
        if at_once < window && matches!(verdict, Verdict::Restless) {
            self.long_shots.try_push(AshProof { window, ..attempt })?;
        }
        Ok(verdict)
    }

    /// The work for a cell of a survey. Outside Life-like rules, each row of its vicinity is searched.
    fn survey_weight(&self) -> u64 {
        if self.world.is_life_like() { SURVEY_WEIGHT } else { 2 * SURVEY_WEIGHT * self.world.range() as u64 }
    }

    /// The earliest proof is the one that is reported, so that putting some off changes nothing.
    fn try_long_shots(&mut self, outcome: Option<&Ash>, progress: &mut Progress) -> Result<Option<Fate>> {
        let period = outcome.and_then(Ash::period).and_then(|period| usize::try_from(period).ok());
        for attempt in mem::take(&mut self.long_shots) {
            let later =
                self.populations.get((attempt.generation + attempt.window) as usize..).unwrap_or_default();
            if period.is_some_and(|period| {
                later.iter().zip(later.iter().skip(period)).any(|(one, next)| one != next)
            }) {
                continue;
            }
            match attempt.prove(self.world, outcome, progress)? {
                Verdict::Settled(ash) => return Ok(Some(Fate::Settles(ash))),
                Verdict::MayMeet(generation) if attempt.generation >= self.doubt.0 => {
                    self.doubt = (attempt.generation, Doubt::MayMeet(generation));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn look_for_repeat(&self, progress: &mut Progress) -> Result<Option<Fate>> {
        let now = self.run.generation;
        let mut run = self.world.trial(&self.run.snapshot()?)?;
        run.generation = now;
        let whole =
            repeat::find(self.world, &mut run, now + now.min(self.left()), self.effort.population, progress)?;
        Ok(whole.map(|whole| repeating(self.world, whole, run.generation)))
    }

    fn leap(&mut self, progress: &mut Progress) -> Result<Option<Fate>> {
        if !self.world.has_objects() || !self.world.is_life_like() {
            return Ok(None);
        }
        let allowed = (self.effort.work.min(USUAL_WORK) / 2).max(self.work);
        self.next_leap = allowed.saturating_mul(4);
        if self.effort.is_soup && chaos::is_chaos(&self.run.snapshot()?)? {
            return Ok(None);
        }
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
        let now = self.run.generation;
        let until = self.foresight().min(self.effort.generations);
        // A law that was only just seen needs some periods ahead to be put to the test.
        if until / CROSSING < self.size().max(law.period) || until / 2 < law.start {
            return Ok(None);
        }
        let affordable = (self.work / self.survey_weight()).max(1 << 21);
        let lookahead = match &mut self.lookahead {
            Some(run) => run,
            none => none.insert(self.world.trial(&Snapshot::default())?),
        };
        let cells = self.run.snapshot()?;
        lookahead.restore(&cells, now)?;
        if !law.holds(lookahead, until, progress)? {
            return Ok(None);
        }
        let checked_to = lookahead.generation;
        if law.growth == Growth::Quadratic || !self.world.has_objects() {
            return Ok(Some(Fate::Grows { law, source: None, checked_to }));
        }

        lookahead.restore(self.start, 0)?;
        lookahead.advance(law.start + law.period, progress)?;
        let Some(home) = lookahead.snapshot()?.bounds() else { return Ok(None) };
        let growing =
            Growing { world: self.world, law: &law, cells: &cells, generation: now, home, affordable };
        let source = growing.source(lookahead, progress)?.map(Box::new);
        self.law_checked_to = checked_to;
        self.work += self.work / 2;
        self.doubt = (now, Doubt::Source(law));
        Ok(source.map(|source| Fate::Grows { law, source: Some(source), checked_to }))
    }
}
