//! An object's canonical apgcode, and its name.

use std::sync::Arc;

use parlor_base::{Progress, Result};
use parlor_format::apgcode;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Bitmap, shift_between};

use super::lineage::Lineages;
use super::symmetry::Symmetry;
use crate::names;
use crate::run::{Motion, World};

/// The most characters after the prefix.
const LONGEST_CODE: usize = 1280;
/// The most live cells, over all of an object's phases, that are searched for its code.
const MOST_CELLS: u64 = 1 << 21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub apgcode: Arc<str>,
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

/// For something periodic on the plane, with its least period. `None` if it is too large to have a code, or if
/// the rule tells apart the orientations that a code stands for.
pub fn label(
    world: &World,
    cells: &Bitmap,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Option<Label>> {
    let Some(symmetry) = world.symmetry.filter(|_| is_searchable(cells, motion.period)) else {
        return Ok(None);
    };
    let world = world.on_plane();
    let mut phase = Lineages::new(&world, cells)?;
    let mut best = spelling(symmetry, || phase.places())?;
    for _ in 1..motion.period {
        progress.poll(0.0)?;
        phase.advance()?;
        best = least(best, spelling(symmetry, || phase.places())?);
    }
    let Some(best) = best else { return Ok(None) };
    let apgcode = format!("x{}_{best}", class(cells, motion));
    // Names belong to Life, and to whatever does just the same under another rule.
    let name = match names::of_object(&apgcode) {
        Some(name) if runs_as_in_life(&world, cells, motion.period)? => Some(name),
        _ => None,
    };
    Ok(Some(Label { apgcode: apgcode.into(), name }))
}

fn runs_as_in_life(world: &World, cells: &Bitmap, period: u64) -> Result<bool> {
    if world.rule == Rule::LIFE {
        return Ok(true);
    }
    let life = World { rule: Rule::LIFE, ..world.clone() };
    let (mut phase, mut in_life) = (Lineages::new(world, cells)?, Lineages::new(&life, cells)?);
    for _ in 0..period {
        phase.advance()?;
        in_life.advance()?;
        if !in_life.places().eq(phase.places()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first spelling of these cells, of all the ways that `symmetry` turns them. `None` if it is too long.
pub fn spelling<I: Iterator<Item = (i64, i64)>>(
    symmetry: Symmetry,
    cells: impl Fn() -> I,
) -> Result<Option<String>> {
    const WIDEST: i64 = 20 * LONGEST_CODE as i64;
    let (left, top) = cells().next().unwrap_or_default();
    let near = || cells().map(|(x, y)| (x - left, y - top));
    if near().nth(5 * LONGEST_CODE).is_some() || near().any(|(x, y)| x.abs().max(y.abs()) > WIDEST) {
        return Ok(None);
    }
    let mut best = None;
    for orientation in symmetry.orientations() {
        best = least(best, Some(apgcode::encode(near().map(|cell| orientation.place(cell)))?));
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
        if let Some((dx, dy)) = shift_between(world.endless_axes(), cells.cells(), phase.places()) {
            return Ok(Motion { period, dx, dy });
        }
    }
}
