//! What a pattern is, from its fate.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use parlor_base::{Progress, Result};
use parlor_pattern::Snapshot;
use parlor_pattern::rule::Rule;

use super::ash::Ash;
use super::fate::{Doubt, Examined, Fate};
use super::growth::{Growth, Law};
use super::leaps::{PERCENT, Trend};
use super::source::Source;
use super::{repeat, settled};
use crate::names;
use crate::object::code;
use crate::object::symmetry::Symmetry;
use crate::report::Fact;
use crate::run::{Motion, World};

#[derive(Default)]
pub struct Identity {
    kind: &'static str,
    /// The first generation of that behaviour, and the population then.
    settles: Option<(u64, u64)>,
    pub period: Option<BigUint>,
    pub displacement: Option<[BigInt; 2]>,
    /// One phase, if the whole repeats. Of the motion, only the period and whether it moves count.
    pub periodic: Option<(Snapshot, Motion)>,
    apgcode: Option<String>,
    name: Option<&'static str>,
    examined_to: u64,
    /// It may name a generation, which is then put at its end.
    evidence: (String, Option<u64>),
}

impl Identity {
    pub fn of(world: &World, start: &Snapshot, examined: &Examined, progress: &mut Progress) -> Result<Self> {
        let kind = examined.fate.kind();
        let mut identity = match &examined.fate {
            Fate::Settles(ash) => Self::settled(world, start, ash, &examined.populations, progress)?,
            Fate::Repeats { cells, motion, generation } => {
                let rewound = repeat::rewind(world, cells, *motion, *generation, progress)?;
                let settles = repeat::joining(world, [start, &rewound], *generation, progress)?;
                // Where endless space flashes, even nothing has a period of 2.
                let is_empty = cells.population() == 0 && world.board.grid().is_none();
                let motion = if is_empty { Motion::STILL } else { *motion };
                Self::exact(*generation).repeating(rewound, motion.period.into(), motion, settles)
            }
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
        if identity.apgcode.is_none() && world.rule == Rule::LIFE {
            identity.name = code::spelling(Symmetry::Square, || start.places())?
                .and_then(|cells| names::of_start(&cells));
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
        start: &Snapshot,
        ash: &Ash,
        populations: &[u64],
        progress: &mut Progress,
    ) -> Result<Self> {
        let convoys = settled::convoys(world, ash, progress)?;
        if ash.draws_apart() {
            let populations = &populations[..=ash.generation as usize];
            let since = settled::population_repeats_since(world, &convoys, populations, progress)?;
            return Ok(Self {
                kind: "ash",
                settles: Some((since as u64, populations[since])),
                ..Self::exact(ash.examined_to)
            });
        }
        let rewound = settled::rewind(world, &convoys, ash.generation, progress)?;
        let settles = repeat::joining(world, [start, &rewound], ash.generation, progress)?;
        let pace = convoys.first().map_or(Motion::STILL, |convoy| convoy.1);
        let period =
            convoys.iter().fold(BigUint::from(1u8), |period, convoy| period.lcm(&convoy.1.period.into()));
        let mut identity = Self::exact(ash.examined_to);
        if let Some(period) = period.to_u64().filter(|_| rewound.population() > 0)
            && let Some(label) = settled::label(world, &rewound.bits, Motion { period, ..pace }, progress)?
        {
            (identity.apgcode, identity.name) = (Some(label.apgcode.to_string()), label.name);
        }
        Ok(identity.repeating(rewound, period, pace, settles))
    }

    fn exact(examined_to: u64) -> Self {
        Self { examined_to, evidence: ("exact".into(), None), ..Self::default() }
    }

    /// For `cells` that come back after `period`, at the speed of `pace`.
    fn repeating(self, cells: Snapshot, period: BigUint, pace: Motion, settles: (u64, u64)) -> Self {
        let kind = match period.to_u64() {
            _ if pace.moves() => "spaceship",
            Some(1) if cells.population() == 0 => {
                return Self { kind: "empty", settles: Some(settles), ..self };
            }
            Some(1) => "still life",
            _ => "oscillator",
        };
        let shift = [pace.dx, pace.dy].map(|shift| BigInt::from(&period / pace.period) * shift);
        let periodic = period.to_u64().map(|period| (cells, Motion { period, ..pace }));
        let displacement = pace.moves().then_some(shift);
        Self { kind, settles: Some(settles), period: Some(period), displacement, periodic, ..self }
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
            ("displacement", self.displacement.clone().map(|[x, y]| Fact::Numbers(vec![("x", x), ("y", y)]))),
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
        Doubt::Unrepeated(period) => {
            (format!("the population has a period of {period}, but the whole has not come back"), None)
        }
        Doubt::Chaos => ("it explodes into chaos".into(), None),
        Doubt::TooLarge(most) => (format!("the population has passed {most}"), None),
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
