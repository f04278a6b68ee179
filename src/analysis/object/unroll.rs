//! Lifting an object off a bounded board, whose edges it may straddle, onto the plane.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Grid, Motion, Snapshot, Topology};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lineage::Lineages;
use crate::world::{Periodic, World};

type Place = (i64, i64);

/// The widest gap within one phase of an object that is followed across an edge, in ranges of the rule.
const WIDEST_GAP: i64 = 4;

/// What something with that `period` on the board is on the plane, if its cells lie close together and it
/// does there just what it does on the board.
pub fn compact(
    world: &World,
    grid: Grid,
    cells: &Snapshot,
    period: u64,
    progress: &mut Progress,
) -> Result<Option<Periodic>> {
    let Some(places) = lift(world, grid, &memory::collected(cells.places())?, progress)? else {
        return Ok(None);
    };
    follow(world, grid, cells, places, period, progress)
}

/// `compact` for an object whose parts may lie far apart, as long as signals pass between them.
pub fn object(
    world: &World,
    grid: Grid,
    cells: &Snapshot,
    period: u64,
    progress: &mut Progress,
) -> Result<Option<Periodic>> {
    if let Some(object) = compact(world, grid, cells, period, progress)? {
        return Ok(Some(object));
    }
    let mut phase = Lineages::new(world, cells)?;
    let mut envelope = FxHashSet::default();
    for _ in 0..period {
        progress.poll(0.0)?;
        phase.advance()?;
        world.budget().check(64 * envelope.len() as u128, "following an object across the board")?;
        envelope.try_reserve(phase.cells.len())?;
        envelope.extend(phase.states().map(|(x, y, _)| (x, y)));
    }
    let mut envelope = memory::collected(envelope)?;
    envelope.sort_unstable_by_key(|&(x, y)| (y, x));
    let Some(places) = lift(world, grid, &envelope, progress)? else { return Ok(None) };
    follow(world, grid, cells, places, period, progress)
}

/// Runs `cells` on the board beside those at `places` on the plane, until these come back or the two differ.
fn follow(
    world: &World,
    grid: Grid,
    cells: &Snapshot,
    places: Vec<Place>,
    period: u64,
    progress: &mut Progress,
) -> Result<Option<Periodic>> {
    // A train of like ships comes back sooner than each of them.
    let longest_period = period.saturating_mul(2).max(1024);
    let plane = world.on_plane();
    let mut states = FxHashMap::default();
    states.try_reserve(cells.population() as usize)?;
    states.extend(cells.cells().map(|(x, y, state)| ((x, y), state)));
    let lifted = world
        .gathered(places.into_iter().filter_map(|(x, y)| Some((x, y, *states.get(&fold(grid, (x, y))?)?))))?;
    let mut on_board = Lineages::new(world, cells)?;
    let mut on_plane = Lineages::new(&plane, &lifted)?;
    for period in 1..=longest_period {
        progress.poll(0.0)?;
        on_board.advance()?;
        on_plane.advance()?;
        let folded = on_plane.states().map(|(x, y, state)| fold(grid, (x, y)).map(|(x, y)| (y, x, state)));
        let mut folded = memory::collected(folded)?;
        folded.sort_unstable();
        if !folded.into_iter().eq(on_board.states().map(|(x, y, state)| Some((y, x, state)))) {
            break;
        } else if let Some((dx, dy)) = on_plane.shift_from(&lifted, plane.endless_axes()) {
            return Ok(Some(Periodic { cells: lifted, motion: Motion { period, dx, dy } }));
        }
    }
    Ok(None)
}

/// The cell that is seen at a place on or beyond the board.
pub fn fold(grid: Grid, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let area = grid.area();
    let (column, row) = (x - area.x, y - area.y);
    let beyond = ((column.div_euclid(grid.width) != 0), (row.div_euclid(grid.height) != 0));
    let reflect = |at: i64| if at < 0 { -1 - at } else { 2 * grid.width - 1 - at };
    let (column, row) = match (grid.topology, beyond) {
        // These two are not flat at their corners.
        (Topology::Cross | Topology::Sphere, (true, true)) => return None,
        (Topology::Sphere, (true, false)) => (row, reflect(column)),
        (Topology::Sphere, (false, true)) => (reflect(row), column),
        _ => grid.resolve(column, row)?,
    };
    Some((area.x + column, area.y + row))
}

/// Lays the cells out from the first, always taking next one that is nearest to those already laid.
fn lift(world: &World, grid: Grid, cells: &[Place], progress: &mut Progress) -> Result<Option<Vec<Place>>> {
    let widest = WIDEST_GAP * world.range();
    let mut waiting = FxHashSet::default();
    waiting.try_reserve(cells.len())?;
    waiting.extend(cells.iter().copied().skip(1));
    let mut laid = memory::collected(cells.iter().copied().take(1))?;
    // Each place that is laid, by the ring around it that is still to be searched.
    let mut rings: BinaryHeap<_> = laid.iter().map(|&place| Reverse((1, place))).collect();
    while !waiting.is_empty() {
        let Some(Reverse((radius, (x, y)))) = rings.pop().filter(|ring| ring.0.0 <= widest) else {
            return Ok(None);
        };
        progress.poll(0.0)?;
        let ring =
            (-radius..radius).flat_map(|at| [(at, -radius), (radius, at), (-at, radius), (-radius, -at)]);
        let found = ring
            .map(|(dx, dy)| (x + dx, y + dy))
            .find(|&place| fold(grid, place).is_some_and(|cell| waiting.remove(&cell)));
        rings.try_reserve(2)?;
        rings.push(Reverse((radius + i64::from(found.is_none()), (x, y))));
        if let Some(place) = found {
            laid.try_push(place)?;
            rings.push(Reverse((1, place)));
        }
    }
    Ok(Some(laid))
}
