//! Where a universe stands, with no running.

use super::report::{Fact, Report};
use crate::error::Result;
use crate::life::pattern::Bounds;
use crate::life::universe::Universe;

pub fn info(universe: &Universe) -> Result<Report> {
    let bounds = universe.bounds()?.map_or(Fact::None, |Bounds { x, y, width, height }| {
        Fact::Numbers(vec![("x", x), ("y", y), ("width", width), ("height", height)])
    });
    Ok(Report::new(vec![
        ("generation", Fact::of(universe.generation())),
        ("population", Fact::of(universe.population()?)),
        ("bounds", bounds),
        ("rule", Fact::of(universe.rule())),
        ("board", Fact::of(universe.board())),
    ]))
}
