//! Where a pattern lies, leaving out the small spaceships that have flown from it.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::{Area, Board, Cells, Pattern};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_CELLS: u32 = 1 << 21;

/// A group with more cells than this, or a longer period, is not taken for a spaceship.
const MOST_SHIP_CELLS: usize = 64;
const LONGEST_SHIP_PERIOD: u32 = 32;

/// Cells this near to each other have a neighbour in common, and so are of one group.
const REACH: i64 = 2;

type Group = Vec<(i64, i64)>;

/// The smallest rectangle around the groups of cells that are no spaceships; or around all, if each is one.
pub fn bounds(universe: &Universe) -> Result<Option<Area>> {
    if universe.population()? > MOST_CELLS.into() {
        return Err(Error::new(Kind::Limit, "spaceships are looked for among at most 2^21 cells"));
    }
    let cells = universe.cells()?.into_bytemap(universe.settings().budget)?;
    let mut unseen = FxHashSet::default();
    unseen.try_reserve(cells.population() as usize)?;
    unseen.extend(cells.cells().map(|(x, y, _)| (x, y)));
    let (mut remains, mut verdicts) = (None::<Area>, FxHashMap::default());
    for (x, y, _) in cells.cells() {
        if !unseen.remove(&(x, y)) {
            continue;
        }
        let group = take_group(&mut unseen, (x, y))?;
        let area = group.iter().map(|&(x, y)| cell(x, y)).fold(cell(x, y), Area::union);
        let grown = remains.map_or(area, |remains| remains.union(area));
        if remains != Some(grown) && !is_ship(universe, &group, &mut verdicts)? {
            remains = Some(grown);
        }
    }
    Ok(remains.or(universe.bounds()?.and_then(|bounds| bounds.to_area())))
}

fn cell(x: i64, y: i64) -> Area {
    Area { x, y, width: 1, height: 1 }
}

fn take_group(unseen: &mut FxHashSet<(i64, i64)>, first: (i64, i64)) -> Result<Group> {
    let (mut group, mut done) = (vec![first], 0);
    while let Some(&(x, y)) = group.get(done) {
        for near in (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (x + dx, y + dy))) {
            if unseen.remove(&near) {
                group.try_push(near)?;
            }
        }
        done += 1;
    }
    Ok(group)
}

/// Runs the group alone. `verdicts` keeps the answer for each shape.
fn is_ship(universe: &Universe, group: &Group, verdicts: &mut FxHashMap<u64, bool>) -> Result<bool> {
    if group.len() > MOST_SHIP_CELLS {
        return Ok(false);
    }
    let settings = universe.settings();
    let pattern = Pattern::new(Cells::default(), universe.rule().clone(), Board::Plane);
    let pattern = Pattern { generation: universe.generation().clone(), ..pattern };
    let mut alone = Universe::in_pool(pattern, settings, universe.pool().clone())?;
    group.iter().try_for_each(|&(x, y)| alone.set_state(x, y, universe.state(x, y)?))?;
    let (shape, place) = (alone.cells()?.shape_hash(settings.budget)?, alone.bounds()?);
    if let Some(&verdict) = verdicts.get(&shape) {
        return Ok(verdict);
    }
    let mut has_moved = false;
    for _ in 0..LONGEST_SHIP_PERIOD {
        alone.step(&1u8.into(), &mut Progress::none())?;
        if alone.population()? == group.len().into() && alone.cells()?.shape_hash(settings.budget)? == shape {
            has_moved = alone.bounds()? != place;
            break;
        }
    }
    verdicts.try_reserve(1)?;
    verdicts.insert(shape, has_moved);
    Ok(has_moved)
}
