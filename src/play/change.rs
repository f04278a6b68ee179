//! What an edit does to the cells. Making the same changes twice does no more than making them once.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result};
use parlor_engine::{Paste, Universe, wrapped};
use parlor_pattern::{Area, Board, Bounds, Cells, Logical, MAX_COORDINATE, Soup};

/// How far from the origin a cell may be edited. Sums of such coordinates are still those of cells.
pub(super) const FURTHEST: i64 = MAX_COORDINATE / 2;

/// How far beyond a board's edge a cell may be put. It keeps the sums that wrap it in range.
const MOST_OVERHANG: i64 = 1 << 16;

/// All its cells lie on the board, and are in states that the rule has.
pub enum Change {
    Set {
        cells: Vec<(i64, i64)>,
        state: u8,
    },
    /// An area to clear, and then what to paste, in order.
    Paste {
        cleared: Option<Box<Bounds>>,
        layers: Vec<(Cells, Paste)>,
    },
}

impl Change {
    /// Cells wrap round a board's joined edges as ships do, and are lost beyond dead ones.
    pub fn set(universe: &Universe, cells: &[[i64; 2]], state: u8) -> Result<Self> {
        universe.check_state(state)?;
        Ok(Self::Set { cells: onto_board(universe.board(), cells)?, state })
    }

    /// Clears an area, if one is given, and then pastes `cells`. Edges are as for `set`. Markings count as dead cells, so
    /// one that is pasted hides no live cell, and one on the board cancels none.
    pub fn paste(universe: &Universe, cleared: Option<Bounds>, cells: Cells, paste: Paste) -> Result<Self> {
        universe.check_state(cells.highest_state()?)?;
        let budget = universe.settings().budget;
        let rule = universe.rule();
        let cells = wrapped(cells, universe.board(), true, budget)?;
        let has_markings = rule.markings().is_some() && cells.highest_state()? > 1;
        let layers = match paste {
            // An exclusive or would undo itself, so it is kept as its outcome: cells to add, and cells to kill.
            Paste::By(logical) if logical == Logical::Xor || (logical == Logical::Or && has_markings) => {
                let mut alive = universe.live_cells()?;
                if let Some(area) = &cleared {
                    alive = alive.cut(area, false, budget)?;
                }
                let pasted = rule.live_cells(cells.try_clone()?, budget)?;
                let on_dead = cells.try_clone()?.combined(alive.try_clone()?, Logical::Subtract, budget)?;
                let both =
                    cells.combined(pasted, Logical::And, budget)?.combined(alive, Logical::And, budget)?;
                let for_both = if logical == Logical::Xor { Logical::Subtract } else { Logical::Or };
                vec![(on_dead, Paste::By(Logical::Or)), (both, Paste::By(for_both))]
            }
            paste => vec![(cells, paste)],
        };
        Ok(Self::Paste { cleared: cleared.map(Box::new), layers })
    }

    /// As `paste`, by or.
    pub fn add(universe: &Universe, cleared: Option<Bounds>, cells: Cells) -> Result<Self> {
        Self::paste(universe, cleared, cells, Paste::By(Logical::Or))
    }

    /// Puts a soup in place of what lies in `area`.
    pub fn fill(universe: &Universe, area: Area, seed: u64, density: f64) -> Result<Self> {
        let soup = Soup::new(seed, density)?;
        let mut cells = Cells::default();
        if density > 0.0 && area.width > 0 {
            let bytes =
                (area.width as u128).div_ceil(64) * area.height as u128 * size_of::<[u64; 3]>() as u128;
            universe.settings().budget.check(bytes, "the soup")?;
            cells = Cells::Flat(soup.over(area)?);
        }
        Self::add(universe, Some(area.into()), cells)
    }

    /// On failure, the cells that were changed are changed back.
    pub fn apply(&self, universe: &mut Universe) -> Result<()> {
        match self {
            Self::Set { cells, state } => set_each(universe, cells, *state),
            Self::Paste { cleared, layers } => {
                let before = universe.cells()?;
                let outcome =
                    cleared.as_ref().map_or(Ok(()), |area| universe.clear(Some(area))).and_then(|()| {
                        layers.iter().try_for_each(|(cells, paste)| universe.paste(cells.try_clone()?, paste))
                    });
                outcome
                    .or_else(|error| universe.restore(before, universe.generation().clone()).and(Err(error)))
            }
        }
    }
}

fn set_each(universe: &mut Universe, cells: &[(i64, i64)], state: u8) -> Result<()> {
    let mut changed = Vec::new();
    changed.try_reserve(cells.len())?;
    let outcome = cells.iter().try_for_each(|&(x, y)| {
        let before = universe.state(x, y)?;
        if before != state {
            universe.set_state(x, y, state)?;
            changed.push((x, y, before));
        }
        Ok(())
    });
    if outcome.is_err() {
        changed.into_iter().try_for_each(|(x, y, before)| universe.set_state(x, y, before))?;
    }
    outcome
}

fn onto_board(board: Board, cells: &[[i64; 2]]) -> Result<Vec<(i64, i64)>> {
    let mut placed = Vec::new();
    for &[x, y] in cells {
        if x.unsigned_abs().max(y.unsigned_abs()) > FURTHEST as u64 {
            return Err(Error::argument("cells more than 2^60 from the origin cannot be edited"));
        }
        let Some(grid) = board.extent() else {
            placed.try_push((x, y))?;
            continue;
        };
        let area = grid.area();
        let is_near = |at, length| (-MOST_OVERHANG..length + MOST_OVERHANG).contains(&at);
        if !is_near(x - area.x, area.width) || !is_near(y - area.y, area.height) {
            return Err(Error::argument(format!("the cell ({x}, {y}) is too far off the board to wrap")));
        }
        if let Some((column, row)) = grid.resolve(x - area.x, y - area.y) {
            placed.try_push((area.x + column, area.y + row))?;
        }
    }
    Ok(placed)
}
