//! An object's canonical apgcode, and its name.
//!
//! The code is the first spelling of the object in any of its phases, turned in any way that it still runs the same.
//! Under an isotropic rule that is every way, as on Catagolue. Under any other, a code still opens as a working object.

use std::sync::Arc;

use parlor_base::{Progress, Result};
use parlor_format::apgcode;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Motion, Snapshot};

use super::isotropy::{Isotropy, Orientation};
use super::lineage::Lineages;
use crate::names;
use crate::world::{Cell, World};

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
pub fn class(cells: &Snapshot, motion: Motion) -> String {
    match motion.period {
        period if motion.moves() => format!("q{period}"),
        1 => format!("s{}", cells.population()),
        period => format!("p{period}"),
    }
}

pub fn is_searchable(cells: &Snapshot, period: u64) -> bool {
    cells.population().saturating_mul(period) <= MOST_CELLS
}

/// For something periodic on the plane, with its least period. `None` if it is too large to have a code.
pub fn label(
    world: &World,
    cells: &Snapshot,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Option<Label>> {
    if !is_searchable(cells, motion.period) {
        return Ok(None);
    }
    let world = world.on_plane();
    let mut phase = Lineages::new(&world, cells)?;
    // The first spelling in each orientation.
    let mut spellings: Vec<_> = world.turns().orientations().map(|way| (None, way)).collect();
    for generation in 0..motion.period {
        progress.poll(0.0)?;
        if generation > 0 {
            phase.advance()?;
        }
        for (best, way) in &mut spellings {
            *best = first([best.take(), spelling(&world.rule, *way, phase.states())?]);
        }
    }
    let mut spellings: Vec<_> = spellings.into_iter().filter_map(|(best, way)| Some((best?, way))).collect();
    spellings.sort_by(|(one, _), (other, _)| order(one).cmp(&order(other)));
    for (spelling, way) in spellings {
        if world.isotropy.is_none() && !runs_alike([&world, &world], cells, way, motion.period, progress)? {
            continue;
        }
        let apgcode = format!("x{}_{spelling}", class(cells, motion));
        let name = match names::of_object(&apgcode) {
            Some(name) if runs_as_in_life(&world, cells, motion.period, progress)? => Some(name),
            _ => None,
        };
        return Ok(Some(Label { apgcode: apgcode.into(), name }));
    }
    Ok(None)
}

/// Names belong to Life, and to whatever does just the same under another rule.
fn runs_as_in_life(world: &World, cells: &Snapshot, period: u64, progress: &mut Progress) -> Result<bool> {
    let life = World { rule: Rule::LIFE, isotropy: Some(Isotropy::Square), ..world.clone() };
    Ok(world.rule == Rule::LIFE || runs_alike([world, &life], cells, Orientation::UPRIGHT, period, progress)?)
}

/// Whether `cells` do in the first world just what they do in the second, once they are turned that `way`.
fn runs_alike(
    [world, other]: [&World; 2],
    cells: &Snapshot,
    way: Orientation,
    period: u64,
    progress: &mut Progress,
) -> Result<bool> {
    let mut phase = Lineages::new(world, cells)?;
    let mut image = Lineages::new(other, &other.gathered(turned(way, phase.states()))?)?;
    for _ in 0..period {
        if !world.gathered(turned(way, phase.states()))?.cells().eq(image.states()) {
            return Ok(false);
        }
        progress.poll(0.0)?;
        phase.advance()?;
        image.advance()?;
    }
    Ok(world.gathered(turned(way, phase.states()))?.cells().eq(image.states()))
}

/// About the cell (0, 0).
fn turned(way: Orientation, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    cells.map(move |(x, y, state)| {
        let (x, y) = way.place((x, y));
        (x, y, state)
    })
}

/// The first spelling of one generation of Life, of all the ways to turn it. `None` if it is too long.
pub fn spelling_in_life(cells: &Snapshot) -> Result<Option<String>> {
    let spell = |way| spelling(&Rule::LIFE, way, cells.cells());
    Isotropy::Square.orientations().try_fold(None, |best, way| Ok(first([best, spell(way)?])))
}

/// `None` if it is too long.
fn spelling(rule: &Rule, way: Orientation, cells: impl Iterator<Item = Cell>) -> Result<Option<String>> {
    const WIDEST: i64 = 20 * LONGEST_CODE as i64;
    let mut cells: Vec<_> = cells.take(5 * LONGEST_CODE + 1).collect();
    let (left, top, _) = cells.first().copied().unwrap_or_default();
    if cells.len() > 5 * LONGEST_CODE || cells.iter().any(|(x, y, _)| (x - left).abs().max(y - top) > WIDEST)
    {
        return Ok(None);
    }
    for (x, y, _) in &mut cells {
        (*x, *y) = way.place((*x - left, *y - top));
    }
    Ok(Some(apgcode::encode_states(cells, rule)?).filter(|code| code.len() <= LONGEST_CODE))
}

/// Catagolue's order: the shorter, and then the earlier in ASCII.
fn order(spelling: &str) -> (usize, &str) {
    (spelling.len(), spelling)
}

fn first(spellings: [Option<String>; 2]) -> Option<String> {
    spellings.into_iter().flatten().min_by(|one, other| order(one).cmp(&order(other)))
}

/// The least period of cells that are known to be periodic.
pub fn motion_of(world: &World, cells: &Snapshot, progress: &mut Progress) -> Result<Motion> {
    let mut phase = Lineages::new(world, cells)?;
    let mut period = 0;
    loop {
        progress.poll(0.0)?;
        phase.advance()?;
        period += 1;
        if let Some((dx, dy)) = phase.shift_from(cells, world.endless_axes()) {
            return Ok(Motion { period, dx, dy });
        }
    }
}
