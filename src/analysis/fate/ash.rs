//! Proving that a pattern on the plane has settled for good.
//!
//! The proof has three parts. While they were watched, no two pieces shared a neighbour, so each ran as it
//! would alone. Each came back cell for cell, so alone it would for ever. And no two can share a neighbour
//! later: either they keep pace and were watched through all their phases together, or the boxes that hold
//! them, each gliding at its own speed, never come within twice the
//! rule's range.

use num_integer::Integer;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Course, Motion, Snapshot};

use crate::object::{Bond, Piece, Survey};
use crate::world::{Periodic, World};

/// Keeps the product of two periods and a distance within an `i128`.
const LONGEST_WATCH: u64 = 1 << 28;

/// A pattern that has settled: pieces that never act on each other.
pub struct Ash {
    pub pieces: Vec<Periodic>,
    /// The generation that the pieces show.
    pub generation: u64,
    pub examined_to: u64,
}

impl Ash {
    /// Whether its pieces have different speeds, so that the whole never repeats.
    pub fn draws_apart(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.motion.keeps_pace_with(&self.pieces[0].motion))
    }

    /// A period of its population, unless that is too long for 64 bits.
    pub fn period(&self) -> Option<u64> {
        let mut periods = self.pieces.iter().map(|piece| piece.motion.period);
        periods.try_fold(1, |all: u64, period| (all / all.gcd(&period)).checked_mul(period))
    }
}

pub enum Verdict {
    Settled(Ash),
    /// Every piece is periodic, but two may meet, no sooner than this generation.
    MayMeet(u64),
    Restless,
}

/// A try at the proof, which watches `cells` of `generation` for at most `window` generations more.
pub struct AshProof {
    pub cells: Snapshot,
    pub generation: u64,
    pub window: u64,
}

/// Pieces are compared with a mark, which moves up to the present each time that they take too long to come back.
struct Schedule {
    watched: u64,
    marked_at: u64,
    patience: u64,
    /// The population at which to give up.
    exploded: u64,
}

impl Schedule {
    /// Moves the mark if that is due.
    fn moves_mark(&mut self) -> bool {
        let is_due = self.watched - self.marked_at >= self.patience;
        if is_due {
            self.marked_at = self.watched;
            self.patience *= 4;
        }
        is_due
    }
}

impl AshProof {
    /// `outcome` is what the pattern leaves in the end, if that is known. It only saves time.
    pub fn prove(&self, world: &World, outcome: Option<&Ash>, progress: &mut Progress) -> Result<Verdict> {
        if self.window == 0 {
            return Ok(Verdict::Restless);
        }
        let mut survey = Survey::new(world, &self.cells, Bond::Contact)?;
        let mut schedule =
            Schedule { watched: 0, marked_at: 0, patience: 4, exploded: 4 * survey.population() + 1024 };
        let mut next_check = 0;
        while schedule.watched < self.window.min(LONGEST_WATCH) {
            progress.poll(0.0)?;
            let all_back = survey.step()?;
            schedule.watched += 1;
            if survey.population() > schedule.exploded {
                break;
            } else if !all_back && schedule.moves_mark() {
                match survey.as_one_piece()? {
                    Some(_) if outcome.is_some_and(Ash::draws_apart) => break,
                    Some(cells) => return self.watch_whole(world, cells, schedule, progress),
                    None => survey.mark()?,
                }
                next_check = 0;
            } else if all_back && survey.since_mark >= next_check {
                let mut pieces = survey.pieces()?;
                pieces.sort_unstable_by_key(|piece| piece.motion);
                match outlook(&pieces, 2 * world.range(), survey.since_mark, progress)? {
                    Outlook::WatchFor(generations) => next_check = generations,
                    Outlook::MayMeet(after) => {
                        return Ok(Verdict::MayMeet(
                            (self.generation + schedule.marked_at).saturating_add(after),
                        ));
                    }
                    Outlook::Clear => {
                        let pieces = memory::collected(pieces.into_iter().filter_map(Piece::periodic))?;
                        return Ok(self.settled(pieces, &schedule));
                    }
                }
            }
        }
        Ok(Verdict::Restless)
    }

    /// Goes on with cells that are all one piece. Those need no survey, and an engine steps them far sooner.
    fn watch_whole(
        &self,
        world: &World,
        mut marked: Snapshot,
        mut schedule: Schedule,
        progress: &mut Progress,
    ) -> Result<Verdict> {
        let mut run = world.close_trial(&marked)?;
        let mut population = world.population(&marked);
        while schedule.watched < self.window.min(LONGEST_WATCH) {
            run.advance(1, progress)?;
            schedule.watched += 1;
            let now = run.population()?;
            if now > schedule.exploded {
                break;
            } else if now == population
                && let Some((dx, dy)) = marked.shift_to(&run.snapshot()?, [true; 2])
            {
                let motion = Motion { period: schedule.watched - schedule.marked_at, dx, dy };
                let piece = (marked.population() > 0).then_some(Periodic { cells: marked, motion });
                return Ok(self.settled(piece.into_iter().collect(), &schedule));
            } else if schedule.moves_mark() {
                marked = run.snapshot()?;
                population = now;
            }
        }
        Ok(Verdict::Restless)
    }

    fn settled(&self, pieces: Vec<Periodic>, schedule: &Schedule) -> Verdict {
        let generation = self.generation + schedule.marked_at;
        let examined_to = self.generation + schedule.watched;
        Verdict::Settled(Ash { pieces, generation, examined_to })
    }
}

/// Times count from the mark.
enum Outlook {
    Clear,
    /// Neighbours that keep pace have not yet been seen in all their phases together.
    WatchFor(u64),
    MayMeet(u64),
}

/// The pieces are in the order of their motions.
fn outlook(pieces: &[Piece], gap: i64, watched: u64, progress: &mut Progress) -> Result<Outlook> {
    let courses =
        memory::collected(pieces.iter().filter_map(|piece| Some(Course::new(piece.reach, piece.motion?))))?;
    let convoys = memory::collected(courses.chunk_by(|one, other| one.motion == other.motion))?;
    let mut meeting = None;
    let mut watch_for = None;
    for (index, convoy) in convoys.iter().enumerate() {
        for other_convoy in &convoys[..index] {
            let together = joint_period(convoy[0].motion, other_convoy[0].motion);
            if together.is_some_and(|period| period <= watched) {
                continue;
            }
            let met = Course::first_meeting([convoy, other_convoy], gap, watched, progress)?;
            match together {
                Some(_) if met.is_some() => watch_for = watch_for.max(together),
                _ => meeting = meeting.into_iter().chain(met).min(),
            }
        }
    }
    Ok(meeting.map(Outlook::MayMeet).or(watch_for.map(Outlook::WatchFor)).unwrap_or(Outlook::Clear))
}

/// The period of two pieces together, if they keep pace.
fn joint_period(one: Motion, other: Motion) -> Option<u64> {
    one.keeps_pace_with(&other).then(|| one.period.lcm(&other.period))
}
