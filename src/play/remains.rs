//! Where a pattern lies, leaving out the small spaceships that have flown from it.

use parlor_base::{Error, Kind, Result};
use parlor_engine::Universe;
use parlor_pattern::{Area, Snapshot, islands};
use rustc_hash::FxHashMap;

use super::alone;

const MOST_CELLS: u32 = 1 << 21;

/// A group with more cells than this, or a longer period, is not taken for a spaceship.
const MOST_SHIP_CELLS: u64 = 64;
const LONGEST_SHIP_PERIOD: u64 = 32;

/// Cells this near to each other have a neighbour in common, and so are of one group.
const REACH: i64 = 2;

/// The smallest rectangle around the groups of live cells that are no spaceships; or around all, if each is one.
pub fn bounds_without_ships(universe: &Universe) -> Result<Option<Area>> {
    if universe.population()? > MOST_CELLS.into() {
        return Err(Error::new(Kind::Limit, "spaceships are looked for among at most 2^21 cells"));
    }
    let whole = alone::snapshot(universe)?;
    let mut remains = None::<Area>;
    let mut verdicts = FxHashMap::default();
    for group in islands(&whole, REACH)? {
        let grown = remains.into_iter().chain(group.bounds()).reduce(Area::union);
        if grown != remains && !is_ship(&group, universe, &mut verdicts)? {
            remains = grown;
        }
    }
    Ok(remains.or(whole.bounds()))
}

/// `verdicts` keeps the answer for each shape.
fn is_ship(group: &Snapshot, home: &Universe, verdicts: &mut FxHashMap<u64, bool>) -> Result<bool> {
    if group.population() > MOST_SHIP_CELLS {
        return Ok(false);
    }
    let shape = group.fingerprint([true; 2]);
    if let Some(&verdict) = verdicts.get(&shape) {
        return Ok(verdict);
    }
    // Its other phases may have more cells.
    let verdict = alone::ship(group.to_cells()?, home, LONGEST_SHIP_PERIOD, 4 * MOST_SHIP_CELLS)?.is_some();
    verdicts.try_reserve(1)?;
    verdicts.insert(shape, verdict);
    Ok(verdict)
}
