//! What can become of a pattern, and how far an analysis may go to find out.

use parlor_pattern::{Grid, Snapshot};

use super::ash::Ash;
use super::growth::{Growth, Law};
use super::leaps::Trend;
use super::source::Source;
use crate::run::Motion;

/// Work is counted in live cells stepped by an engine, so that every machine gives up at the same point.
pub const USUAL_WORK: u64 = 1 << 32;

/// What the caller asks of an analysis.
#[derive(Clone, Copy, Default)]
pub struct Request {
    /// The most generations, or 0 for a few seconds' work.
    pub limit: u64,
    /// The population past which to give up, or 0 for any.
    pub max_population: u64,
    /// Whether to tell heat, volatility, mod and the range of rules.
    pub dynamics: bool,
    /// Whether a census lists each object where it lies.
    pub occurrences: bool,
    /// Whether it is examined and counted as a search of ids would do it.
    pub is_soup: bool,
}

/// How far an analysis may go.
#[derive(Clone, Copy)]
pub struct Effort {
    pub generations: u64,
    pub population: u64,
    pub work: u64,
    /// Whether to give up as soon as the pattern is seen to explode into chaos.
    pub shuns_chaos: bool,
}

impl Effort {
    /// Sums of a few such generations, and the places that ships reach by then, stay in range.
    const MOST_GENERATIONS: u64 = 1 << 56;

    pub fn new(request: Request) -> Self {
        let population = if request.max_population == 0 { u64::MAX } else { request.max_population };
        let (generations, work) = match request.limit {
            0 => (Self::MOST_GENERATIONS, USUAL_WORK),
            limit => (limit.min(Self::MOST_GENERATIONS), u64::MAX),
        };
        Self { generations, population, work, shuns_chaos: false }
    }

    /// For one soup of many.
    pub fn of_a_soup(request: Request) -> Self {
        Self { shuns_chaos: true, ..Self::new(request).brief() }
    }

    /// Less work, unless a limit was given.
    pub fn brief(self) -> Self {
        Self { work: if self.has_limit() { self.work } else { self.work / 16 }, ..self }
    }

    /// Whether the caller gave a number of generations, in place of an amount of work.
    pub fn has_limit(self) -> bool {
        self.work == u64::MAX
    }

    pub fn generations_on(self, grid: Grid) -> u64 {
        // A bounded board steps all its cells, live or dead, and this many for the price of one.
        const DENSE_ADVANTAGE: u128 = 256;
        let area = grid.width as u128 * grid.height as u128;
        let affordable = u128::from(self.work) * DENSE_ADVANTAGE / (area + (1 << 16));
        if self.has_limit() { self.generations } else { (affordable as u64).max(1024) }
    }
}

pub enum Fate {
    Settles(Ash),
    /// A pattern that cannot be cut into objects comes back whole. `cells` are of `generation`.
    Repeats {
        cells: Snapshot,
        motion: Motion,
        generation: u64,
    },
    /// The law held up to `checked_to`. A breeder has no `source`, nor has what cannot be cut into objects.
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
            Self::Settles(_) | Self::Repeats { .. } => "ash",
            Self::Grows { source: Some(Source::Gun { .. }), .. } => "gun",
            Self::Grows { source: Some(Source::Puffer), .. } => "puffer",
            Self::Grows { law: Law { growth: Growth::Linear, .. }, .. } => "linear growth",
            Self::Grows { .. } | Self::Breeds(_) => "breeder",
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
    /// The population has this period, and the cells were not seen to repeat.
    Unrepeated(u64),
    /// The population passed the caller's cap, which is this.
    TooLarge(u64),
    /// It explodes into chaos.
    Chaos,
}

pub struct Examined {
    pub fate: Fate,
    /// At each generation from 0, on an endless board.
    pub populations: Vec<u64>,
}
