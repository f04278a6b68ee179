//! Building with patterns: operations on a universe that take its board and its rule into account.

mod candidates;
mod find;
mod outline;
mod repeat;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Result, memory};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Board, Bounds, Bytemap, Cells, Grid, Logical, Pattern, Symmetry, Tree};

pub use self::find::{Match, Sought};
use super::universe::Universe;

/// Up to this many cells are set one by one, which costs nothing for the cells that are already there.
const FEW_CELLS: u32 = 1 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paste {
    /// In place of all that lay in an area.
    Over(Bounds),
    By(Logical),
}

/// Brings cells that lie beyond a board's joined edges round onto it. Those beyond a dead edge are an error,
/// unless it `may_lose` them.
pub fn wrapped(cells: Cells, board: Board, may_lose: bool, budget: Budget) -> Result<Cells> {
    let Some(grid) = board.extent() else { return Ok(cells) };
    if cells.bounds()?.is_none_or(|bounds| bounds.lies_in(grid.area())) {
        return Ok(cells);
    }
    let (area, has_states, mut strays) = (grid.area().into(), cells.has_states(), Vec::new());
    let outside = cells.try_clone()?.cut(&area, false, budget)?.into_bytemap(budget)?;
    budget.check(u128::from(outside.population()) * size_of::<(i64, i64, u8)>() as u128, "the pattern")?;
    for (x, y, state) in outside.cells() {
        match board.resolve(x, y) {
            Some((x, y)) => strays.try_push((x, y, state))?,
            None if may_lose => {}
            None => {
                return Err(Error::argument(format!(
                    "a cell would lie at ({x}, {y}), beyond the board's dead edge"
                )));
            }
        }
    }
    let strays = Bytemap::from_cells(strays)?;
    let strays = if has_states { Cells::FlatStates(strays) } else { Cells::Flat(strays.live_cells()?) };
    cells.cut(&area, true, budget)?.combined(strays, Logical::Or, budget)
}

impl Universe {
    fn budget(&self) -> Budget {
        self.settings().budget
    }

    /// Other cells at this generation, for work within one call.
    fn like(&self, cells: Cells, rule: Rule, board: Board) -> Result<Self> {
        let pattern = Pattern { generation: self.generation().clone(), ..Pattern::new(cells, rule, board) };
        Self::in_pool(pattern, self.settings(), self.pool().clone())
    }

    fn replace_cells(&mut self, cells: Cells) -> Result<()> {
        let cells = wrapped(cells, self.board(), false, self.budget())?;
        self.restore(cells, self.generation().clone())
    }

    /// A copy with only the cells of `area`.
    pub fn extract(&self, area: &Bounds) -> Result<Self> {
        let pattern = self.to_pattern()?;
        Self::new(
            Pattern { cells: pattern.cells.cut(area, true, self.budget())?, ..pattern },
            self.settings(),
        )
    }

    /// Clears `area`, or else everything.
    pub fn clear(&mut self, area: Option<&Bounds>) -> Result<()> {
        self.replace_cells(
            area.map_or(Ok(Cells::default()), |area| self.cells()?.cut(area, false, self.budget()))?,
        )
    }

    pub fn paste(&mut self, cells: Cells, paste: &Paste) -> Result<()> {
        let (board, budget) = (self.board(), self.budget());
        let adds_cells = !matches!(paste, Paste::By(Logical::And | Logical::Subtract));
        if adds_cells {
            self.check_state(cells.highest_state()?)?;
        }
        let cells = wrapped(cells, board, !adds_cells, budget)?;
        let (own, logical) = match paste {
            &Paste::By(logical)
                if logical != Logical::And && !cells.is_tree() && cells.population()? <= FEW_CELLS.into() =>
            {
                return cells.into_bytemap(budget)?.cells().try_for_each(|(x, y, state)| {
                    self.set_state(x, y, logical.of_states(self.state(x, y)?, state))
                });
            }
            &Paste::By(logical) => (self.cells()?, logical),
            Paste::Over(area) if board.extent().is_none_or(|grid| area.lies_in(grid.area())) => {
                (self.cells()?.cut(area, false, budget)?, Logical::Or)
            }
            Paste::Over(area) => {
                let covered = wrapped(Cells::Tree(Tree::filled(area, budget)?), board, true, budget)?;
                (self.cells()?.combined(covered, Logical::Subtract, budget)?, Logical::Or)
            }
        };
        self.replace_cells(own.combined(cells, logical, budget)?)
    }

    /// Gives `area` these states, row by row.
    pub fn set_area(&mut self, area: Area, states: &[u8]) -> Result<()> {
        let mut rows = (area.y..).zip(states.chunks(area.width.max(1) as usize));
        let cells = if states.iter().fold(0, |all, state| all | state) > 1 {
            let mut bytemap = Bytemap::default();
            rows.try_for_each(|(y, row)| bytemap.push_states(area.x, y, row))?;
            Cells::FlatStates(bytemap)
        } else {
            let mut bitmap = Bitmap::default();
            rows.try_for_each(|(y, row)| bitmap.push_bytes(area.x, y, row))?;
            Cells::Flat(bitmap)
        };
        self.paste(cells, &Paste::Over(area.into()))
    }

    pub fn set_cells(&mut self, places: &[[i64; 2]], state: u8) -> Result<()> {
        self.check_state(state)?;
        let cells = match state {
            0 | 1 => {
                Cells::Flat(Bitmap::from_cells(memory::collected(places.iter().map(|&[x, y]| (x, y)))?)?)
            }
            _ => Cells::FlatStates(Bytemap::from_cells(memory::collected(
                places.iter().map(|&[x, y]| (x, y, state)),
            )?)?),
        };
        self.paste(cells, &Paste::By(if state == 0 { Logical::Subtract } else { Logical::Or }))
    }

    pub fn shift(&mut self, dx: i64, dy: i64) -> Result<()> {
        self.replace_cells(self.cells()?.shifted(&dx.into(), &dy.into(), self.budget())?)
    }

    /// About the cell (0, 0), or the middle of a bounded board, which is between two cells on an even side.
    pub fn transform(&mut self, symmetry: Symmetry) -> Result<()> {
        let twice_middle =
            |start: i64, length: i64| if length == Grid::MAX_SIDE { 0 } else { 2 * start + length - 1 };
        let area = self.board().extent().map(|grid| grid.area());
        let middle =
            area.map_or((0, 0), |area| (twice_middle(area.x, area.width), twice_middle(area.y, area.height)));
        let moved = symmetry.apply(middle);
        let [dx, dy] = [middle.0 - moved.0, middle.1 - moved.1].map(|twice| BigInt::from(twice >> 1));
        self.replace_cells(self.cells()?.transformed(symmetry, self.budget())?.shifted(
            &dx,
            &dy,
            self.budget(),
        )?)
    }

    /// The same cells under another rule or on another board, which they must suit.
    pub fn moved_to(&self, rule: Rule, board: Board) -> Result<Self> {
        let pattern = self.to_pattern()?;
        let cells = self.rule().converted(pattern.cells, &rule, self.budget())?;
        if let Some(grid) = board.extent()
            && let Some(bounds) = cells.bounds()?
            && !bounds.lies_in(grid.area())
        {
            let Bounds { x, y, width, height } = bounds;
            let message = format!(
                "the {width}x{height} cells from ({x}, {y}) do not lie on the {board}, whose centre is (0, 0); move them, or choose a larger board"
            );
            return Err(Error::argument(message));
        }
        Self::in_pool(Pattern { cells, rule, board, ..pattern }, self.settings(), self.pool().clone())
    }

    /// How many cells are in `state`, or for 0 in any live one.
    pub fn count_of(&self, state: u8) -> Result<Option<usize>> {
        if state == 0 || self.rule().states() == 2 {
            return Ok(if state > 1 { Some(0) } else { self.population()?.to_usize() });
        }
        Ok(Some(self.cells()?.into_bytemap(self.budget())?.cells().filter(|cell| cell.2 == state).count()))
    }

    /// Gives each of those cells to `visit`, in reading order.
    pub fn for_each_cell(&self, state: u8, mut visit: impl FnMut(i64, i64)) -> Result<()> {
        match self.cells()? {
            cells if cells.has_states() || state > 1 => {
                let bytemap = cells.into_bytemap(self.budget())?;
                bytemap
                    .cells()
                    .filter(|cell| if state == 0 { self.is_alive(cell.2) } else { cell.2 == state })
                    .for_each(|(x, y, _)| visit(x, y));
            }
            cells => cells.into_bitmap(self.budget())?.cells().for_each(|(x, y)| visit(x, y)),
        }
        Ok(())
    }
}
