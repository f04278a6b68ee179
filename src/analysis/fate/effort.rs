//! How far an analysis may go to find out what becomes of a pattern.

use parlor_engine::BatchLimits;
use parlor_pattern::Grid;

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
    /// Whether it is examined and counted as one soup of many.
    pub is_soup: bool,
}

/// How far an analysis may go.
#[derive(Clone, Copy)]
pub struct Effort {
    pub generations: u64,
    pub population: u64,
    pub work: u64,
    /// A soup is given up as soon as it is seen to explode into chaos.
    pub is_soup: bool,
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
        let effort = Self { generations, population, work, is_soup: request.is_soup };
        if request.is_soup { effort.brief() } else { effort }
    }

    /// Less work, unless a limit was given.
    pub fn brief(self) -> Self {
        Self { work: if self.has_limit() { self.work } else { USUAL_WORK / 16 }, ..self }
    }

    /// A soup is held to the cap just as often as a batch would hold it.
    pub fn is_past_cap(self, generation: u64, population: u64) -> bool {
        population > self.population && (!self.is_soup || generation.is_multiple_of(BatchLimits::STRIDE))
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
