//! Where a universe stands, with no running.

use num_bigint::BigUint;
use parlor_base::Result;
use parlor_engine::Universe;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Bounds};

use super::report::{Fact, Report};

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
    let bounds = bounds.map_or(Fact::None, |Bounds { x, y, width, height }| {
        Fact::Numbers(vec![("x", x), ("y", y), ("width", width), ("height", height)])
    });
    Report::new(vec![
        ("generation", Fact::of(generation)),
        ("population", Fact::of(population)),
        ("bounds", bounds),
        ("rule", Fact::of(rule)),
        ("board", Fact::of(board)),
    ])
}
