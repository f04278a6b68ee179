//! The common objects that a player keeps at hand, as stamps.

use std::ffi::CStr;

use parlor_analysis::lexicon::Known;
use parlor_base::{Error, Progress, Result};
use parlor_engine::{Settings, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Board, Cells, Pattern, Symmetry};

/// Each is a named object, run for so many generations and turned by one of `Symmetry::ALL`, to lie as it is usually
/// drawn. C callers know a stamp by its place here, so new ones go at the end.
const STAMPS: [(&CStr, u8, usize); 16] = [
    (c"glider", 0, 5),
    (c"lightweight spaceship", 1, 6),
    (c"middleweight spaceship", 1, 2),
    (c"heavyweight spaceship", 1, 2),
    (c"block", 0, 0),
    (c"beehive", 0, 1),
    (c"eater", 0, 2),
    (c"blinker", 0, 1),
    (c"toad", 0, 1),
    (c"beacon", 1, 0),
    (c"pulsar", 1, 0),
    (c"pentadecathlon", 0, 1),
    (c"R-pentomino", 0, 4),
    (c"acorn", 0, 3),
    (c"diehard", 0, 2),
    (c"Gosper glider gun", 0, 5),
];

pub(super) const COUNT: usize = STAMPS.len();

pub fn name(stamp: usize) -> Option<&'static CStr> {
    STAMPS.get(stamp).map(|stamp| stamp.0)
}

/// A stamp's cells, counted from its middle: turned clockwise by quarters, and then perhaps mirrored from
/// left to right.
pub fn cells(stamp: usize, turns: u32, mirrored: bool) -> Result<Vec<(i64, i64)>> {
    let &(name, generations, symmetry) =
        STAMPS.get(stamp).ok_or_else(|| Error::argument(format!("there is no stamp {stamp}")))?;
    let listed = Known::find(&name.to_string_lossy())?.cells()?;
    let mut universe =
        Universe::new(Pattern::new(Cells::Flat(listed), Rule::LIFE, Board::Plane), Settings::default())?;
    universe.step(&generations.into(), &mut Progress::none())?;
    universe.transform(Symmetry::ALL[symmetry])?;
    let drawn = universe.cells()?.into_bitmap(universe.settings().budget)?;
    let middle =
        drawn.bounds().map_or((0, 0), |Area { x, y, width, height }| (x + width / 2, y + height / 2));
    let turned =
        drawn.cells().map(|(x, y)| Symmetry::ALL[turns as usize % 4].apply((x - middle.0, y - middle.1)));
    Ok(turned.map(|(x, y)| (if mirrored { -x } else { x }, y)).collect())
}
