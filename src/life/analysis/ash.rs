//! Proving that a pattern on the plane has settled for good.
//!
//! The proof has three parts. While they were watched, no two pieces shared a neighbour, so each ran as it
//! would alone. Each came back cell for cell, so alone it would for ever. And no two can share a neighbour
//! later: either they keep pace and were watched through all their phases together, or the boxes that hold
//! them, each gliding at its own speed, never come within two cells.

use num_integer::Integer;

use super::run::{Motion, Periodic, World};
use super::survey::{Bond, Piece, Survey};
use crate::error::Result;
use crate::life::pattern::{Area, Bitmap};
use crate::memory;
use crate::progress::Progress;

/// Keeps the product of two periods and a distance within an `i128`.
const LONGEST_WATCH: u64 = 1 << 28;

/// A pattern that has settled: pieces that never act on each other.
pub struct Ash {
    pub pieces: Vec<Periodic>,
    /// The generation that the pieces show.
    pub generation: u64,
    pub examined_to: u64,
}

pub enum Verdict {
    Settled(Ash),
    /// Every piece is periodic, but two may meet, no sooner than this generation.
    MayMeet(u64),
    Restless,
}

/// Watches `cells`, which are of `generation`, for at most `generations` more.
pub fn prove(
    world: &World,
    cells: &Bitmap,
    generation: u64,
    generations: u64,
    progress: &mut Progress,
) -> Result<Verdict> {
    if generations == 0 {
        return Ok(Verdict::Restless);
    }
    let mut survey = Survey::new(world, cells, Bond::Contact)?;
    let exploded = 4 * survey.population() + 1024;
    let (mut patience, mut next_check) = (4, 0);
    for watched in 1..=generations.min(LONGEST_WATCH) {
        progress.poll(0.0)?;
        let all_back = survey.step()?;
        if survey.population() > exploded {
            break;
        } else if !all_back && survey.since_mark >= patience {
            survey.mark()?;
            (patience, next_check) = (4 * patience, 0);
        } else if all_back && survey.since_mark >= next_check {
            let marked_at = generation + survey.before_mark;
            let mut tracks = memory::collected(survey.pieces()?.into_iter().filter_map(Track::of))?;
            match outlook(&mut tracks, survey.since_mark, progress)? {
                Outlook::WatchFor(generations) => next_check = generations,
                Outlook::MayMeet(after) => return Ok(Verdict::MayMeet(marked_at.saturating_add(after))),
                Outlook::Clear => {
                    let pieces = memory::collected(tracks.into_iter().map(|track| track.piece))?;
                    let examined_to = generation + watched;
                    return Ok(Verdict::Settled(Ash { pieces, generation: marked_at, examined_to }));
                }
            }
        }
    }
    Ok(Verdict::Restless)
}

/// A periodic piece, and a box that holds it at all times if it glides at the piece's speed.
struct Track {
    piece: Periodic,
    hull: Area,
}

impl Track {
    fn of(Piece { cells, motion, reach }: Piece) -> Option<Self> {
        let motion = motion?;
        // The piece moves in jumps, so it may lag the gliding box by up to one of them.
        let hull = reach.union(Area { x: reach.x - motion.dx, y: reach.y - motion.dy, ..reach });
        Some(Self { piece: Periodic { cells, motion }, hull })
    }

    /// The first time, from `now` on, at which the two hulls are within two cells. It errs towards meeting.
    fn meeting(&self, other: &Self, now: u64) -> Option<u64> {
        let (own, others) = (self.piece.motion, other.piece.motion);
        let scale = i128::from(own.period) * i128::from(others.period);
        let (near, far) = (self.hull, other.hull);
        // How far this hull must gain on the other to touch it, and to have passed it.
        let gaps =
            [(far.x - near.right(), far.right() - near.x), (far.y - near.bottom(), far.bottom() - near.y)];
        let (mut first, mut last) = (i128::from(now), i128::MAX);
        for (gain, (touch, pass)) in own.gain_on(&others).into_iter().zip(gaps) {
            let (touch, pass) = ((i128::from(touch) - 1) * scale, (i128::from(pass) + 1) * scale);
            let (touch, pass) = if gain < 0 { (-pass, -touch) } else { (touch, pass) };
            if gain != 0 {
                first = first.max(touch.div_euclid(gain.abs()));
                last = last.min(pass.div_euclid(gain.abs()));
            } else if touch > 0 || pass < 0 {
                return None;
            }
        }
        (first <= last).then(|| u64::try_from(first).unwrap_or(u64::MAX))
    }
}

/// Times count from the mark.
enum Outlook {
    Clear,
    /// Neighbours that keep pace have not yet been seen in all their phases together.
    WatchFor(u64),
    MayMeet(u64),
}

fn outlook(tracks: &mut [Track], watched: u64, progress: &mut Progress) -> Result<Outlook> {
    tracks.sort_unstable_by_key(|track| track.piece.motion);
    let flocks = memory::collected(tracks.chunk_by(|one, other| one.piece.motion == other.piece.motion))?;
    let (mut meeting, mut watch_for) = (None, None);
    for (index, flock) in flocks.iter().enumerate() {
        for other_flock in &flocks[..index] {
            let together = joint_period(flock[0].piece.motion, other_flock[0].piece.motion);
            if together.is_some_and(|period| period <= watched) {
                continue;
            }
            for track in *flock {
                progress.poll(0.0)?;
                let met = other_flock.iter().filter_map(|other| track.meeting(other, watched)).min();
                match together {
                    Some(_) if met.is_some() => watch_for = watch_for.max(together),
                    _ => meeting = meeting.into_iter().chain(met).min(),
                }
            }
        }
    }
    Ok(meeting.map(Outlook::MayMeet).or(watch_for.map(Outlook::WatchFor)).unwrap_or(Outlook::Clear))
}

/// The period of two pieces together, if they keep pace.
fn joint_period(one: Motion, other: Motion) -> Option<u64> {
    (one.gain_on(&other) == [0, 0]).then(|| one.period.lcm(&other.period))
}
