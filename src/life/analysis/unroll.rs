//! Lifting an object off a bounded board, whose edges it may straddle, onto the plane.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::lineage::Lineages;
use super::run::{Motion, Periodic, World, shift_between};
use crate::error::Result;
use crate::life::board::{Grid, Topology};
use crate::life::pattern::Bitmap;
use crate::memory::{self, TryPush};
use crate::progress::Progress;

/// What a periodic object is on the plane, or `None` if it does not do there what it does on the board.
/// Its cells must hang together across gaps of at most `widest_gap`.
pub fn unroll(
    world: &World,
    grid: Grid,
    cells: &Bitmap,
    longest_period: u64,
    widest_gap: i64,
    progress: &mut Progress,
) -> Result<Option<Periodic>> {
    let Some(lifted) = lift(grid, cells, widest_gap, progress)? else { return Ok(None) };
    let plane = world.on_plane();
    let (mut on_board, mut on_plane) = (Lineages::new(world, cells)?, Lineages::new(&plane, &lifted)?);
    for period in 1..=longest_period {
        progress.poll(0.0)?;
        on_board.advance()?;
        on_plane.advance()?;
        let mut folded = memory::collected(on_plane.places().map(|place| fold(grid, place)))?;
        folded.sort_unstable_by_key(|cell| cell.map(|(x, y)| (y, x)));
        if !folded.into_iter().eq(on_board.places().map(Some)) {
            break;
        } else if let Some((dx, dy)) = shift_between(plane.board, lifted.cells(), on_plane.places()) {
            return Ok(Some(Periodic { cells: lifted, motion: Motion { period, dx, dy } }));
        }
    }
    Ok(None)
}

/// The cell that is seen at a place on or beyond the board.
fn fold(grid: Grid, (x, y): (i64, i64)) -> Option<(i64, i64)> {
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
fn lift(grid: Grid, cells: &Bitmap, widest_gap: i64, progress: &mut Progress) -> Result<Option<Bitmap>> {
    let mut waiting = FxHashSet::default();
    waiting.try_reserve(cells.population() as usize)?;
    waiting.extend(cells.cells().skip(1));
    let mut laid = memory::collected(cells.cells().take(1))?;
    // Each place that is laid, by the ring around it that is still to be searched.
    let mut rings: BinaryHeap<_> = laid.iter().map(|&place| Reverse((1, place))).collect();
    while !waiting.is_empty() {
        let Some(Reverse((radius, (x, y)))) = rings.pop().filter(|ring| ring.0.0 <= widest_gap) else {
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
    Bitmap::from_cells(laid).map(Some)
}
