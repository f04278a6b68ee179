//! What an analysis found. Its `facts`, its text and its `json` are views of these types.

mod facts;
mod json;

use std::fmt::{self, Write};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use parlor_base::Result;
use parlor_engine::Universe;
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Board, Bounds, Motion};

pub use self::facts::{Key, Value};

pub enum Report {
    Info(Box<Info>),
    /// What a pattern does, and its census if that was asked for.
    Pattern(Box<Identity>, Option<Census>),
    Terms(Terms),
    Soups(SoupCensus),
}

/// Where a universe stands, with no running.
pub struct Info {
    generation: BigUint,
    population: BigUint,
    bounds: Option<Bounds>,
    rule: Rule,
    board: Board,
}

pub fn info(universe: &Universe) -> Result<Report> {
    let world = (universe.rule(), universe.board());
    Ok(info_of(world, universe.generation(), &universe.population()?, universe.live_bounds()?))
}

pub fn info_of(
    (rule, board): (&Rule, Board),
    generation: &BigUint,
    population: &BigUint,
    bounds: Option<Bounds>,
) -> Report {
    let info = Info {
        generation: generation.clone(),
        population: population.clone(),
        bounds,
        rule: rule.clone(),
        board,
    };
    Report::Info(Box::new(info))
}

/// What a pattern ends up doing. C knows each by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Undecided = 1,
    Empty,
    StillLife,
    Oscillator,
    Spaceship,
    Ash,
    Gun,
    Puffer,
    LinearGrowth,
    Breeder,
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Undecided => "undecided",
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Ash => "ash",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::LinearGrowth => "linear growth",
            Self::Breeder => "breeder",
        })
    }
}

#[derive(Default)]
pub struct Identity {
    pub behaviour: Behaviour,
    pub name: Option<&'static str>,
    pub apgcode: Option<Arc<str>>,
    /// Of the whole, or of the source of what grows.
    pub period: Option<BigUint>,
    pub displacement: Option<[BigInt; 2]>,
    pub emits: Vec<Emission>,
    /// The first generation of that behaviour, and the population then.
    pub settles: Option<(BigUint, u64)>,
    pub examined_to: BigUint,
    pub evidence: String,
    pub dynamics: Option<Dynamics>,
}

/// A gun or a puffer adds `count` of an object with that `motion`, `every` so many generations.
#[derive(Clone, PartialEq)]
pub struct Emission {
    pub apgcode: Arc<str>,
    pub name: Option<&'static str>,
    pub motion: Motion,
    pub count: u64,
    pub every: u64,
}

pub struct Dynamics {
    pub heat: f64,
    pub volatility: f64,
    pub modulus: Option<u64>,
    /// The least and the greatest in which it runs the same: of its own rule's kind, and of isotropic rules.
    pub rules: Option<[LifeLike; 2]>,
    pub isotropic_rules: Option<[LifeLike; 2]>,
}

/// The objects of one pattern.
#[derive(Default)]
pub struct Census {
    /// Commonest first.
    pub entries: Vec<CensusLine>,
    /// False if the pattern, or a part of it, was not seen to settle and has no code.
    pub is_whole: bool,
    /// Empty unless they were asked for.
    pub occurrences: Vec<Occurrence>,
    /// The generation that those show.
    pub objects_at: Option<BigUint>,
}

/// A line of a census.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusLine {
    pub apgcode: Arc<str>,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The first few soups that gave it, each by its seed or id.
    pub soups: Vec<Arc<str>>,
    /// The first of them, in a search of seeds.
    pub seed: Option<u64>,
}

/// One object of a census, where it lies.
pub struct Occurrence {
    /// Its line of the census.
    pub entry: usize,
    pub motion: Motion,
    pub cells: Vec<[i64; 2]>,
}

/// What is searched. Two tallies add up only if this is the same.
#[derive(Clone)]
pub struct Terms {
    pub rule: Rule,
    pub board: Board,
    /// Seeds have a density, and all other soups a symmetry.
    pub density: Option<f64>,
    pub symmetry: Option<String>,
    /// For each soup, or 0 for none.
    pub limit: u64,
    pub max_population: u64,
}

/// The objects of many soups.
pub struct SoupCensus {
    pub terms: Terms,
    pub soups: u64,
    pub first_seed: Option<u64>,
    pub entries: Vec<CensusLine>,
    pub long_lived: Vec<LongLived>,
}

#[derive(Clone)]
pub struct LongLived {
    pub soup: Arc<str>,
    pub lifespan: u64,
}

impl Report {
    /// False for an undecided pattern, and for the census of one that does not settle.
    pub fn is_answer(&self) -> bool {
        match self {
            Self::Pattern(_, Some(census)) => census.is_whole,
            Self::Pattern(identity, None) => identity.behaviour != Behaviour::Undecided,
            _ => true,
        }
    }

    pub fn identity(&self) -> Option<&Identity> {
        if let Self::Pattern(identity, _) = self { Some(identity) } else { None }
    }

    /// `None` unless it is a census.
    pub fn entries(&self) -> Option<&[CensusLine]> {
        match self {
            Self::Pattern(_, Some(Census { entries, .. })) | Self::Soups(SoupCensus { entries, .. }) => {
                Some(entries)
            }
            _ => None,
        }
    }

    pub fn occurrences(&self) -> &[Occurrence] {
        if let Self::Pattern(_, Some(census)) = self { &census.occurrences } else { &[] }
    }

    /// A line for each fact.
    pub fn facts_as_text(&self) -> String {
        self.facts().iter().map(|(key, value)| format!("{}: {value}\n", key.name())).collect()
    }

    /// A line for each object of a census, or else for each fact.
    pub fn text(&self) -> String {
        let Some(entries) = self.entries() else { return self.facts_as_text() };
        let mut text = String::new();
        for CensusLine { apgcode, name, count, soups, .. } in entries {
            _ = write!(text, "{count} {apgcode}");
            _ = soups.first().map(|soup| write!(text, " {soup}"));
            _ = name.map(|name| write!(text, " {name}"));
            text.push('\n');
        }
        text
    }
}
