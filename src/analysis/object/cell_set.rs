//! Looking for some cells among others.

use parlor_base::{Result, memory};
use parlor_pattern::Snapshot;

use crate::world::Cell;

/// Cells that can be asked for in any order.
pub struct CellSet(Vec<Cell>);

impl CellSet {
    pub fn of(cells: &Snapshot) -> Result<Self> {
        Ok(Self(memory::collected(cells.cells())?))
    }

    pub fn has(&self, (x, y, state): Cell) -> bool {
        self.0.binary_search_by_key(&(y, x, state), |&(x, y, state)| (y, x, state)).is_ok()
    }

    /// Whether it has all of `cells`, once they are moved.
    pub fn holds(&self, cells: &Snapshot, (dx, dy): (i64, i64)) -> bool {
        cells.cells().all(|(x, y, state)| self.has((x + dx, y + dy, state)))
    }

    /// The moves of up to `furthest` along each axis that put all of `cells` on its own.
    pub fn moves_onto(&self, cells: &Snapshot, furthest: i64) -> impl Iterator<Item = (i64, i64)> {
        let first = cells.places().next();
        let moves = self.0.iter().filter_map(move |(x, y, _)| first.map(|(left, top)| (x - left, y - top)));
        moves.filter(move |&(dx, dy)| dx.abs().max(dy.abs()) <= furthest && self.holds(cells, (dx, dy)))
    }
}
