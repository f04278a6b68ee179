//! What a pattern is, from its fate.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::ash::Ash;
use super::code::{self, Label};
use super::examine::{Doubt, Effort, Examined, Fate, examine};
use super::growth::{Growth, Law};
use super::leaps::{PERCENT, Trend};
use super::objects::separate;
use super::report::{Fact, Report};
use super::run::{Motion, Periodic, World};
use super::source::Source;
use super::{cycle, names, unroll};
use crate::error::Result;
use crate::life::board::Board;
use crate::life::pattern::{Bitmap, Cells};
use crate::life::rule::LifeLike;
use crate::life::universe::Universe;
use crate::memory::{self, TryPush};
use crate::progress::Progress;

/// Runs a copy of `universe`, for at most `limit` generations unless that is 0.
pub fn identify(universe: &Universe, limit: u64, progress: &mut Progress) -> Result<Report> {
    let world = World::of(universe)?;
    let start = starting_cells(&world, universe)?;
    let examined =
        progress.part(0.0, 0.9, |progress| examine(&world, &start, Effort::new(limit), progress))?;
    let identity = progress.part(0.9, 0.9, |progress| Identity::of(&world, &start, &examined, progress))?;
    let answered = !matches!(examined.fate, Fate::Undecided { .. });
    Ok(Report { facts: identity.facts(universe.generation()), answered, objects: None })
}

/// A ship that has flown beyond 64-bit coordinates is brought back to the origin.
pub fn starting_cells(world: &World, universe: &Universe) -> Result<Bitmap> {
    match (universe.cells()?, universe.bounds()?) {
        (Cells::Tree(tree), Some(bounds)) if world.board == Board::Plane => {
            tree.flatten((&bounds.x, &bounds.y), world.budget())
        }
        (cells, _) => cells.into_bitmap(world.budget()),
    }
}

#[derive(Default)]
pub struct Identity {
    kind: &'static str,
    /// The first generation of that behaviour, and the population then.
    settles: Option<(u64, u64)>,
    period: Option<BigUint>,
    displacement: Option<[BigInt; 2]>,
    apgcode: Option<String>,
    name: Option<&'static str>,
    examined_to: u64,
    /// It may name a generation, which is then put at its end.
    evidence: (String, Option<u64>),
}

impl Identity {
    pub fn of(world: &World, start: &Bitmap, examined: &Examined, progress: &mut Progress) -> Result<Self> {
        let kind = examined.fate.kind();
        let mut identity = match &examined.fate {
            Fate::Settles(ash) => Self::settled(world, start, ash, &examined.populations, progress)?,
            Fate::Grows { law, source, checked_to } => Self {
                kind,
                settles: Some((law.start, examined.populations[law.start as usize])),
                examined_to: *checked_to,
                ..Self::growing(law, source.as_ref())
            },
            Fate::Breeds(Trend { start, population, checked_to }) => {
                let evidence =
                    format!("the population stays within {PERCENT}% of a multiple of time squared");
                let (settles, examined_to) = (Some((*start, *population)), *checked_to);
                Self { kind, settles, examined_to, evidence: (evidence, None), ..Self::default() }
            }
            Fate::Undecided { examined_to, doubt } => {
                Self { kind, examined_to: *examined_to, evidence: doubts(doubt), ..Self::default() }
            }
        };
        if identity.apgcode.is_none() && world.rule == LifeLike::LIFE {
            identity.name =
                code::spelling(world.rule, || start.cells())?.and_then(|cells| names::of_start(&cells));
        }
        Ok(identity)
    }

    fn growing(law: &Law, source: Option<&Source>) -> Self {
        let (period, cause) = match source {
            Some(Source::Gun { period }) => {
                (Some(*period), "; the source repeats in place, and only ships leave it")
            }
            Some(Source::Puffer) => (None, "; the part that travels grows as fast alone"),
            None => (None, ""),
        };
        Self { period: period.map(BigUint::from), evidence: (in_words(law) + cause, None), ..Self::default() }
    }

    fn settled(
        world: &World,
        start: &Bitmap,
        ash: &Ash,
        populations: &[u64],
        progress: &mut Progress,
    ) -> Result<Self> {
        let exact =
            Self { examined_to: ash.examined_to, evidence: ("exact".into(), None), ..Self::default() };
        let flocks = flocks(world, ash, progress)?;
        let pace = flocks.first().map_or(Motion { period: 1, dx: 0, dy: 0 }, |flock| flock.motion);
        if flocks.iter().any(|flock| flock.motion.gain_on(&pace) != [0, 0]) {
            let since =
                population_repeats_since(world, &flocks, &populations[..=ash.generation as usize], progress)?;
            return Ok(Self { kind: "ash", settles: Some((since as u64, populations[since])), ..exact });
        }

        let rewound = rewind(world, &flocks, ash.generation, progress)?;
        let settles = Some(cycle::joining(world, [start, &rewound], ash.generation, progress)?);
        let period =
            flocks.iter().fold(BigUint::from(1u8), |period, flock| period.lcm(&flock.motion.period.into()));
        let displacement = [pace.dx, pace.dy].map(|shift| BigInt::from(&period / pace.period) * shift);
        let kind = match period.to_u64() {
            _ if pace.moves() => "spaceship",
            Some(1) if rewound.population() == 0 => return Ok(Self { kind: "empty", settles, ..exact }),
            Some(1) => "still life",
            _ => "oscillator",
        };
        let label = period.to_u64().map(|period| label(world, &rewound, Motion { period, ..pace }, progress));
        let (apgcode, name) = label.transpose()?.flatten().map(|label| (label.apgcode, label.name)).unzip();
        let displacement = pace.moves().then_some(displacement);
        Ok(Self { kind, settles, period: Some(period), displacement, apgcode, name: name.flatten(), ..exact })
    }

    /// `first` is the generation that the pattern was at.
    pub fn facts(&self, first: &BigUint) -> Vec<(&'static str, Fact)> {
        let text = |text: &dyn ToString| Fact::Text(text.to_string());
        let evidence = match &self.evidence {
            (words, Some(generation)) => format!("{words} {}", first + generation),
            (words, None) => words.clone(),
        };
        let facts = [
            ("kind", Some(text(&self.kind))),
            ("name", self.name.map(|name| text(&name))),
            ("apgcode", self.apgcode.as_ref().map(|apgcode| text(apgcode))),
            ("period", self.period.as_ref().map(|period| text(period))),
            ("displacement", self.displacement.clone().map(Fact::Shift)),
            (
                "speed",
                self.displacement
                    .as_ref()
                    .zip(self.period.as_ref())
                    .map(|(shift, period)| text(&speed(shift, period))),
            ),
            ("settles at", self.settles.map(|(generation, _)| text(&(first + generation)))),
            ("population", self.settles.map(|(_, population)| text(&population))),
            ("examined to", Some(text(&(first + self.examined_to)))),
            ("evidence", Some(Fact::Text(evidence))),
        ];
        facts.into_iter().filter_map(|(key, fact)| Some((key, fact?))).collect()
    }
}

fn in_words(law: &Law) -> String {
    let (rate, period) = (law.rate(), law.period);
    let each = if period == 1 { "generation".into() } else { format!("{period} generations") };
    match law.growth {
        Growth::Quadratic => {
            format!("the population is quadratic: every {each} it gains {rate} more than before")
        }
        _ => format!("the population gains {rate} every {each}"),
    }
}

fn doubts(doubt: &Doubt) -> (String, Option<u64>) {
    match doubt {
        Doubt::NoPattern => ("it has neither settled nor kept to a law of growth".into(), None),
        Doubt::MayMeet(generation) => {
            ("its objects are periodic, but two may meet after generation".into(), Some(*generation))
        }
        Doubt::Source(law) => (in_words(law) + ", but not from a plain gun or puffer", None),
    }
}

/// As "c/4 diagonal", "2c/7 orthogonal" or "(2,1)c/6 oblique".
fn speed([dx, dy]: &[BigInt; 2], period: &BigUint) -> String {
    let period = BigInt::from(period.clone());
    let common = dx.gcd(dy).gcd(&period);
    let (more, less) = (dx.abs().max(dy.abs()) / &common, dx.abs().min(dy.abs()) / &common);
    let unless_one = |number: &BigInt, text: String| if *number == 1.into() { String::new() } else { text };
    let period = period / common;
    let per = unless_one(&period, format!("/{period}"));
    let cells = unless_one(&more, more.to_string());
    match less {
        less if less.is_zero() => format!("{cells}c{per} orthogonal"),
        less if less == more => format!("{cells}c{per} diagonal"),
        less => format!("({more},{less})c{per} oblique"),
    }
}

fn label(world: &World, cells: &Bitmap, motion: Motion, progress: &mut Progress) -> Result<Option<Label>> {
    match world.board.grid() {
        None => code::label(world, cells, motion, progress),
        Some(_) if world.rule.has_b0() || !code::is_searchable(cells, 1) => Ok(None),
        Some(grid) => {
            // Only something small is followed cell by cell, to see whether its distant parts need each other.
            let is_small = cells.population().saturating_mul(motion.period) <= 1 << 18;
            let is_one = is_small
                && separate(world, &Periodic { cells: cells.try_clone()?, motion }, progress)?.len() == 1;
            let unroll = if is_one { unroll::object } else { unroll::compact };
            match unroll(world, grid, cells, motion.period, progress)? {
                Some(object) => code::label(world, &object.cells, object.motion, progress),
                None => Ok(None),
            }
        }
    }
}

/// The pieces gathered by their motion, each flock with its least period.
fn flocks(world: &World, ash: &Ash, progress: &mut Progress) -> Result<Vec<Periodic>> {
    let mut pieces = memory::collected(&ash.pieces)?;
    pieces.sort_unstable_by_key(|piece| piece.motion);
    let mut flocks = Vec::new();
    for flock in pieces.chunk_by(|one, other| one.motion == other.motion) {
        flocks.try_push(match flock {
            [only] if world.board != Board::Plane => {
                Periodic { cells: only.cells.try_clone()?, motion: only.motion }
            }
            _ => {
                let cells = Bitmap::from_cells(memory::collected(
                    flock.iter().flat_map(|piece| piece.cells.cells()),
                )?)?;
                let motion = cycle::shortest(world, &cells, flock[0].motion.period, progress)?;
                Periodic { cells, motion: motion.expect("the engines agree with the survey") }
            }
        })?;
    }
    Ok(flocks)
}

/// What the flocks would have been that many `generations` ago, had they always been there.
fn rewind(world: &World, flocks: &[Periodic], generations: u64, progress: &mut Progress) -> Result<Bitmap> {
    let mut earlier = Vec::new();
    for Periodic { cells, motion } in flocks {
        let periods = generations.div_ceil(motion.period);
        let mut run = world.run(cells)?;
        run.advance(periods * motion.period - generations, progress)?;
        let mut cells = run.cells()?;
        cells.translate(-motion.dx * periods as i64, -motion.dy * periods as i64)?;
        if flocks.len() == 1 {
            return Ok(cells);
        }
        cells.cells().try_for_each(|cell| earlier.try_push(cell))?;
    }
    Bitmap::from_cells(earlier)
}

/// The first generation from which `populations`, which end at the flocks, are what the flocks would give.
fn population_repeats_since(
    world: &World,
    flocks: &[Periodic],
    populations: &[u64],
    progress: &mut Progress,
) -> Result<usize> {
    let mut cycles = Vec::new();
    for flock in flocks {
        let (mut run, mut cycle) = (world.close_run(&flock.cells)?, Vec::new());
        for _ in 0..flock.motion.period {
            run.advance(1, progress)?;
            cycle.try_push(run.population()?)?;
        }
        cycle.reverse();
        cycles.try_push(cycle)?;
    }
    let expected = |ago: usize| cycles.iter().map(|cycle| cycle[ago % cycle.len()]).sum::<u64>();
    let repeating =
        populations.iter().rev().enumerate().take_while(|&(ago, &population)| population == expected(ago));
    Ok(populations.len() - repeating.count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_in_lowest_terms() {
        let speed = |dx: i64, dy: i64, period: u64| speed(&[dx.into(), dy.into()], &period.into());
        assert_eq!(speed(-8, 8, 96), "c/12 diagonal");
        assert_eq!(speed(0, -2, 7), "2c/7 orthogonal");
        assert_eq!(speed(1, 0, 1), "c orthogonal");
        assert_eq!(speed(-1, 2, 6), "(2,1)c/6 oblique");
    }
}
