//! A report as a list of keys and values, and how each is written.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Bounds, Motion};

use super::{Dynamics, Emission, Identity, Info, Report, Terms};

/// C knows each by its number, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Kind,
    Name,
    Apgcode,
    Period,
    Displacement,
    Speed,
    Emits,
    SettlesAt,
    Population,
    ExaminedTo,
    Evidence,
    Heat,
    Volatility,
    Mod,
    LeastRule,
    GreatestRule,
    LeastIsotropicRule,
    GreatestIsotropicRule,
    ObjectsAt,
    Generation,
    Bounds,
    Rule,
    Board,
    Soups,
    FirstSeed,
    Density,
    Symmetry,
    Limit,
    MaxPopulation,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Name => "name",
            Self::Apgcode => "apgcode",
            Self::Period => "period",
            Self::Displacement => "displacement",
            Self::Speed => "speed",
            Self::Emits => "emits",
            Self::SettlesAt => "settles at",
            Self::Population => "population",
            Self::ExaminedTo => "examined to",
            Self::Evidence => "evidence",
            Self::Heat => "heat",
            Self::Volatility => "volatility",
            Self::Mod => "mod",
            Self::LeastRule => "least rule",
            Self::GreatestRule => "greatest rule",
            Self::LeastIsotropicRule => "least isotropic rule",
            Self::GreatestIsotropicRule => "greatest isotropic rule",
            Self::ObjectsAt => "objects at",
            Self::Generation => "generation",
            Self::Bounds => "bounds",
            Self::Rule => "rule",
            Self::Board => "board",
            Self::Soups => "soups",
            Self::FirstSeed => "first seed",
            Self::Density => "density",
            Self::Symmetry => "symmetry",
            Self::Limit => "limit",
            Self::MaxPopulation => "max population",
        }
    }
}

#[derive(PartialEq)]
pub enum Value {
    Text(String),
    Integer(BigInt),
    /// In text they are only a space apart, and in JSON each has its name.
    Integers(Vec<(&'static str, BigInt)>),
    /// With the decimal places that it is given to, if not in full.
    Real(f64, Option<usize>),
    Emissions(Vec<Emission>),
    None,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Integers(numbers) => {
                f.write_str(&Vec::from_iter(numbers.iter().map(|number| number.1.to_string())).join(" "))
            }
            Self::Real(number, Some(places)) => write!(f, "{number:.places$}"),
            Self::Real(number, None) => write!(f, "{number}"),
            Self::Emissions(all) => {
                f.write_str(&Vec::from_iter(all.iter().map(Emission::to_string)).join(", "))?;
                match all.first().map(|emission| emission.every) {
                    Some(every @ 2..) => write!(f, " every {every} generations"),
                    _ => f.write_str(" every generation"),
                }
            }
            Self::None => f.write_str("none"),
        }
    }
}

/// As "2 block" or "1 glider flying south-east".
impl fmt::Display for Emission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.count, self.name.unwrap_or(&self.apgcode))?;
        self.direction().map_or(Ok(()), |direction| write!(f, " flying {direction}"))
    }
}

impl Emission {
    /// North is up. `None` for what is laid.
    pub fn direction(&self) -> Option<&'static str> {
        const DIRECTIONS: [&str; 9] =
            ["north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"];
        let Motion { dx, dy, .. } = self.motion;
        self.motion.moves().then(|| DIRECTIONS[(3 * dy.signum() + dx.signum() + 4) as usize])
    }

    pub fn speed(&self) -> Option<String> {
        let Motion { period, dx, dy } = self.motion;
        self.motion.moves().then(|| speed(&[dx.into(), dy.into()], period.into()))
    }
}

fn text(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

fn integer(number: impl Into<BigInt>) -> Value {
    Value::Integer(number.into())
}

pub(super) fn displacement([x, y]: [BigInt; 2]) -> Value {
    Value::Integers(vec![("x", x), ("y", y)])
}

/// Keys, each with its value if it applies.
type Facts = Vec<(Key, Option<Value>)>;

impl Report {
    /// In the order that they are printed.
    pub fn facts(&self) -> Vec<(Key, Value)> {
        let facts = match self {
            Self::Info(info) => info.facts(),
            Self::Pattern(identity, census) => {
                let mut facts = identity.facts();
                facts.extend(identity.dynamics.iter().flat_map(Dynamics::facts));
                facts.extend(
                    census.iter().map(|census| (Key::ObjectsAt, census.objects_at.clone().map(integer))),
                );
                facts
            }
            Self::Terms(terms) => terms.facts().into_iter().chain(terms.limits()).collect(),
            Self::Soups(census) => {
                let own = [
                    (Key::Soups, Some(integer(census.soups))),
                    (Key::FirstSeed, census.first_seed.map(integer)),
                ];
                own.into_iter().chain(census.terms.facts()).collect()
            }
        };
        facts.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

impl Info {
    fn facts(&self) -> Facts {
        let bounds = self.bounds.clone().map_or(Value::None, |Bounds { x, y, width, height }| {
            Value::Integers(vec![("x", x), ("y", y), ("width", width), ("height", height)])
        });
        vec![
            (Key::Generation, Some(integer(self.generation.clone()))),
            (Key::Population, Some(integer(self.population.clone()))),
            (Key::Bounds, Some(bounds)),
            (Key::Rule, Some(text(&self.rule))),
            (Key::Board, Some(text(self.board))),
        ]
    }
}

impl Identity {
    fn facts(&self) -> Facts {
        let motion = self.displacement.as_ref().zip(self.period.clone());
        vec![
            (Key::Kind, Some(text(self.behaviour))),
            (Key::Name, self.name.map(text)),
            (Key::Apgcode, self.apgcode.as_ref().map(text)),
            (Key::Period, self.period.clone().map(integer)),
            (Key::Displacement, self.displacement.clone().map(displacement)),
            (Key::Speed, motion.map(|(shift, period)| Value::Text(speed(shift, period.into())))),
            (Key::Emits, (!self.emits.is_empty()).then(|| Value::Emissions(self.emits.clone()))),
            (Key::SettlesAt, self.settles.as_ref().map(|(generation, _)| integer(generation.clone()))),
            (Key::Population, self.settles.as_ref().map(|(_, population)| integer(*population))),
            (Key::ExaminedTo, Some(integer(self.examined_to.clone()))),
            (Key::Evidence, Some(text(&self.evidence))),
        ]
    }
}

impl Dynamics {
    fn facts(&self) -> Facts {
        let end =
            |range: Option<[LifeLike; 2]>, end: usize| range.map(|range| text(Rule::LifeLike(range[end])));
        vec![
            (Key::Heat, Some(Value::Real(self.heat, Some(2)))),
            (Key::Volatility, Some(Value::Real(self.volatility, Some(2)))),
            (Key::Mod, self.modulus.map(integer)),
            (Key::LeastRule, end(self.rules, 0)),
            (Key::GreatestRule, end(self.rules, 1)),
            (Key::LeastIsotropicRule, end(self.isotropic_rules, 0)),
            (Key::GreatestIsotropicRule, end(self.isotropic_rules, 1)),
        ]
    }
}

impl Terms {
    /// As `Board::parse` takes it.
    pub fn board_name(&self) -> String {
        self.board.suffix().unwrap_or("plane".into())
    }

    fn facts(&self) -> Facts {
        vec![
            (Key::Rule, Some(text(&self.rule))),
            (Key::Board, Some(text(self.board_name()))),
            (Key::Density, self.density.map(|density| Value::Real(density, None))),
            (Key::Symmetry, self.symmetry.as_ref().map(text)),
        ]
    }

    fn limits(&self) -> Facts {
        let bound = |most: u64| Some(if most == 0 { Value::None } else { integer(most) });
        vec![(Key::Limit, bound(self.limit)), (Key::MaxPopulation, bound(self.max_population))]
    }
}

/// As "c/4 diagonal", "2c/7 orthogonal" or "(2,1)c/6 oblique".
fn speed([dx, dy]: &[BigInt; 2], period: BigInt) -> String {
    let common = dx.gcd(dy).gcd(&period);
    let more = dx.abs().max(dy.abs()) / &common;
    let less = dx.abs().min(dy.abs()) / &common;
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
        let speed = |dx: i64, dy: i64, period: u64| speed(&[dx.into(), dy.into()], period.into());
        assert_eq!(speed(-8, 8, 96), "c/12 diagonal");
        assert_eq!(speed(0, -2, 7), "2c/7 orthogonal");
        assert_eq!(speed(1, 0, 1), "c orthogonal");
        assert_eq!(speed(-1, 2, 6), "(2,1)c/6 oblique");
    }
}
