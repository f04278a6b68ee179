//! What a pattern is, from its fate.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use parlor_base::{Progress, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Motion, Snapshot};

use crate::census::count_soup;
use crate::dynamics::{dynamics, too_large};
use crate::fate::{
    Ash, Doubt, Effort, Examined, Fate, Growth, Law, PERCENT, Request, Source, Trend, repeat, settled,
};
use crate::object::{Classifier, Label, code};
use crate::report::{Behaviour, Identity};
use crate::subject::Subject;
use crate::{emits, names};

/// A whole pattern that repeats.
struct Cycle {
    /// The phase that it would have had at the start.
    cells: Snapshot,
    period: BigUint,
    /// Any motion of its speed.
    pace: Motion,
    /// The generation at which it begins, and the population then.
    settles: (u64, u64),
}

impl Subject {
    pub fn identity(
        &self,
        examined: &Examined,
        request: Request,
        progress: &mut Progress,
    ) -> Result<Identity> {
        let world = &self.world;
        let mut identity = match &examined.fate {
            Fate::Settles(ash) => self.of_ash(ash, examined, request, progress)?,
            Fate::Repeats { cells, motion, generation } => {
                let rewound = repeat::rewind(world, cells, *motion, *generation, progress)?;
                let settles = repeat::joining(world, [&self.start, &rewound], *generation, progress)?;
                // Where endless space flashes, even nothing has a period of 2.
                let is_empty = cells.population() == 0 && world.board.grid().is_none();
                let pace = if is_empty { Motion::STILL } else { *motion };
                let cycle = Cycle { cells: rewound, period: pace.period.into(), pace, settles };
                self.of_cycle(cycle, *generation, request, progress)?
            }
            Fate::Grows { law, source, checked_to } => {
                let mut identity = self.found(examined.fate.behaviour(), *checked_to, in_words(law));
                identity.settles = self.dated((law.start, examined.populations[law.start as usize]));
                if let Some(source) = source {
                    self.describe_source(&mut identity, (law, source), examined, progress)?;
                }
                identity
            }
            Fate::Breeds(Trend { start, population, checked_to }) => {
                let evidence =
                    format!("the population stays within {PERCENT}% of a multiple of time squared");
                let settles = self.dated((*start, *population));
                Identity { settles, ..self.found(Behaviour::Breeder, *checked_to, evidence) }
            }
            Fate::Undecided { examined_to, doubt } => {
                self.found(Behaviour::Undecided, *examined_to, self.in_words(doubt))
            }
        };
        if identity.apgcode.is_none() && world.rule == Rule::LIFE {
            identity.name = code::spelling_in_life(&self.start)?.and_then(|cells| names::of_start(&cells));
        }
        Ok(identity)
    }

    fn found(&self, behaviour: Behaviour, examined_to: u64, evidence: String) -> Identity {
        Identity { behaviour, examined_to: &self.generation + examined_to, evidence, ..Identity::default() }
    }

    fn dated(&self, (generation, population): (u64, u64)) -> Option<(BigUint, u64)> {
        Some((&self.generation + generation, population))
    }

    fn of_ash(
        &self,
        ash: &Ash,
        examined: &Examined,
        request: Request,
        progress: &mut Progress,
    ) -> Result<Identity> {
        let world = &self.world;
        let convoys = settled::convoys(world, ash, progress)?;
        let settles = settled::lifespan(world, &self.start, (ash, &convoys), examined, progress)?;
        if ash.draws_apart() {
            let settles = self.dated(settles);
            return Ok(Identity { settles, ..self.found(Behaviour::Ash, ash.examined_to, "exact".into()) });
        }
        let cells = settled::rewind(world, &convoys, ash.generation, progress)?;
        let pace = convoys.first().map_or(Motion::STILL, |convoy| convoy.motion);
        let period =
            convoys.iter().fold(BigUint::from(1u8), |all, convoy| all.lcm(&convoy.motion.period.into()));
        let label = match period.to_u64().filter(|_| world.population(&cells) > 0) {
            Some(period) => settled::label(world, &cells, Motion { period, ..pace }, progress)?,
            None => None,
        };
        let mut identity =
            self.of_cycle(Cycle { cells, period, pace, settles }, ash.examined_to, request, progress)?;
        label.into_iter().for_each(|label| set_label(&mut identity, label));
        Ok(identity)
    }

    fn of_cycle(
        &self,
        cycle: Cycle,
        examined_to: u64,
        request: Request,
        progress: &mut Progress,
    ) -> Result<Identity> {
        let Cycle { cells, period, pace, settles } = cycle;
        let behaviour = match period.to_u64() {
            _ if pace.moves() => Behaviour::Spaceship,
            Some(1) if self.world.population(&cells) == 0 => Behaviour::Empty,
            Some(1) => Behaviour::StillLife,
            _ => Behaviour::Oscillator,
        };
        let mut identity = self.found(behaviour, examined_to, "exact".into());
        identity.settles = self.dated(settles);
        if behaviour == Behaviour::Empty {
            return Ok(identity);
        }
        if request.dynamics {
            let motion = Motion { period: period.to_u64().ok_or_else(too_large)?, ..pace };
            identity.dynamics = dynamics(&self.world, &cells, motion, progress)?;
        }
        set_motion(&mut identity, period, pace);
        Ok(identity)
    }

    fn describe_source(
        &self,
        identity: &mut Identity,
        (law, source): (&Law, &Source),
        examined: &Examined,
        progress: &mut Progress,
    ) -> Result<()> {
        identity.evidence += match source.gun_period {
            Some(_) => "; the source repeats in place, and only ships leave it",
            None => "; the part that travels grows as fast alone",
        };
        let Some(motion) = emits::motion(&self.world, law, source, progress)? else { return Ok(()) };
        set_motion(identity, motion.period.into(), motion);
        let mut classifier = Classifier::new(&self.world)?;
        identity.emits = emits::emissions(&mut classifier, source, motion, progress)?;
        // Of all that grows, only switch engines have names in a census.
        if self.world.rule == Rule::LIFE && 12 * motion.dx.unsigned_abs() == motion.period {
            let effort = Effort::new(Request::default());
            let mut parts = count_soup(&mut classifier, &self.start, examined, effort, progress)?;
            parts.retain(|(label, _)| !label.apgcode.starts_with('x'));
            if let [(label @ Label { name: Some(_), .. }, 1)] = &parts[..] {
                set_label(identity, label.clone());
            }
        }
        Ok(())
    }

    fn in_words(&self, doubt: &Doubt) -> String {
        match doubt {
            Doubt::NoPattern => "it has neither settled nor kept to a law of growth".into(),
            Doubt::MayMeet(generation) => {
                format!(
                    "its objects are periodic, but two may meet after generation {}",
                    &self.generation + generation
                )
            }
            Doubt::Source(law) => in_words(law) + ", but not from a plain gun or puffer",
            Doubt::Unrepeated(period) => {
                format!("the population has a period of {period}, but the whole has not come back")
            }
            Doubt::Chaos => "it explodes into chaos".into(),
            Doubt::TooLarge(most) => format!("the population has passed {most}"),
        }
    }
}

fn set_label(identity: &mut Identity, Label { apgcode, name }: Label) {
    identity.apgcode = Some(apgcode);
    identity.name = name;
}

/// For something that comes back after `period`, at the speed of `pace`.
fn set_motion(identity: &mut Identity, period: BigUint, pace: Motion) {
    let shift = [pace.dx, pace.dy].map(|shift| BigInt::from(&period / pace.period) * shift);
    identity.displacement = pace.moves().then_some(shift);
    identity.period = Some(period);
}

fn in_words(law: &Law) -> String {
    let rate = law.rate();
    let each = if law.period == 1 { "generation".into() } else { format!("{} generations", law.period) };
    match law.growth {
        Growth::Quadratic => {
            format!("the population is quadratic: every {each} it gains {rate} more than before")
        }
        _ => format!("the population gains {rate} every {each}"),
    }
}
