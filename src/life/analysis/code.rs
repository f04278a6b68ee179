//! An object's canonical apgcode, and its name.

use super::lineage::{Lineages, neighbourhood};
use super::names;
use super::run::{Motion, World, shift_between};
use crate::error::Result;
use crate::life::format::apgcode;
use crate::life::pattern::Bitmap;
use crate::life::rule::{LifeLike, Neighbourhood};
use crate::progress::Progress;

/// The most characters after the prefix.
const LONGEST_CODE: usize = 1280;
/// The most live cells, over all of an object's phases, that are searched for its code.
const MOST_CELLS: u64 = 1 << 21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub apgcode: String,
    pub name: Option<&'static str>,
}

/// "s4" for a block, "p2" for a blinker and "q4" for a glider.
pub fn class(cells: &Bitmap, motion: Motion) -> String {
    match motion.period {
        period if motion.moves() => format!("q{period}"),
        1 => format!("s{}", cells.population()),
        period => format!("p{period}"),
    }
}

pub fn is_searchable(cells: &Bitmap, period: u64) -> bool {
    cells.population().saturating_mul(period) <= MOST_CELLS
}

/// For something periodic on the plane, with its least period. `None` if it is too large to have a code.
pub fn label(
    world: &World,
    cells: &Bitmap,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Option<Label>> {
    if !is_searchable(cells, motion.period) {
        return Ok(None);
    }
    let world = world.on_plane();
    let (mut phase, mut best) = (Lineages::new(&world, cells)?, None);
    // Names belong to Life, and to whatever does just the same under another rule.
    let mut in_life = Some(Lineages::new(&World { rule: LifeLike::LIFE, ..world }, cells)?);
    for _ in 0..motion.period {
        progress.poll(0.0)?;
        best = least(best, spelling(world.rule, || phase.places())?);
        phase.advance()?;
        in_life.as_mut().map(Lineages::advance).transpose()?;
        in_life.take_if(|life| !life.places().eq(phase.places()));
    }
    Ok(best.map(|spelling| {
        let apgcode = format!("x{}_{spelling}", class(cells, motion));
        Label { name: in_life.and_then(|_| names::of_object(&apgcode)), apgcode }
    }))
}

/// The first spelling of these cells, of all the ways that `rule` lets them be turned. `None` if too long.
pub fn spelling<I: Iterator<Item = (i64, i64)>>(
    rule: LifeLike,
    cells: impl Fn() -> I,
) -> Result<Option<String>> {
    const WIDEST: i64 = 20 * LONGEST_CODE as i64;
    let (left, top) = cells().next().unwrap_or_default();
    let near = || cells().map(|(x, y)| (x - left, y - top));
    if near().nth(5 * LONGEST_CODE).is_some() || near().any(|(x, y)| x.abs().max(y.abs()) > WIDEST) {
        return Ok(None);
    }
    let hexagonal = neighbourhood(rule) == Neighbourhood::Hexagonal;
    let turn = |(x, y): (i64, i64), _| if hexagonal { (x - y, x) } else { (-y, x) };
    let mut best = None;
    for turns in 0..if hexagonal { 6 } else { 4 } {
        let turned = || near().map(|cell| (0..turns).fold(cell, turn));
        best = least(best, Some(apgcode::encode(turned())?));
        best = least(best, Some(apgcode::encode(turned().map(|(x, y)| (y, x)))?));
    }
    Ok(best.filter(|best| best.len() <= LONGEST_CODE))
}

/// Catagolue's order: the shorter, and then the earlier in ASCII.
fn least(one: Option<String>, other: Option<String>) -> Option<String> {
    one.into_iter().chain(other).min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

/// The least period of cells that are known to be periodic.
pub fn motion_of(world: &World, cells: &Bitmap, progress: &mut Progress) -> Result<Motion> {
    let (mut phase, mut period) = (Lineages::new(world, cells)?, 0);
    loop {
        progress.poll(0.0)?;
        phase.advance()?;
        period += 1;
        if let Some((dx, dy)) = shift_between(world.board, cells.cells(), phase.places()) {
            return Ok(Motion { period, dx, dy });
        }
    }
}
