//! Some cells by themselves on the plane, under the rule of the universe that they are for.

use parlor_base::{Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::{Board, Cells, Orbit, Pattern, Snapshot};

/// Cells that have no markings get none.
fn universe_of(mut cells: Cells, home: &Universe) -> Result<Universe> {
    let mut rule = home.rule().clone();
    if cells.highest_state()? <= 1 {
        cells = rule.live_cells(cells, home.settings().budget)?;
        rule = rule.base();
    }
    let pattern =
        Pattern { generation: home.generation().clone(), ..Pattern::new(cells, rule, Board::Plane) };
    Universe::in_pool(pattern, home.settings(), home.pool().clone())
}

/// The cells so many generations on, or back if that is negative. Going back leaves markings as they are.
pub(super) fn run(cells: Cells, generations: i64, home: &Universe, progress: &mut Progress) -> Result<Cells> {
    let mut universe = universe_of(cells, home)?;
    match generations {
        0.. => universe.step(&generations.unsigned_abs().into(), progress)?,
        _ => universe.rewind(generations.unsigned_abs(), progress)?,
    }
    universe.cells()
}

pub(super) fn snapshot(universe: &Universe) -> Result<Snapshot> {
    let budget = universe.settings().budget;
    Snapshot::new(
        universe.live_cells()?,
        &universe.rule().base(),
        universe.board(),
        universe.generation(),
        budget,
    )
}

/// One period of some live cells, if they are a spaceship within these limits.
pub(super) fn ship(
    cells: Cells,
    home: &Universe,
    longest_period: u64,
    most_cells: u64,
) -> Result<Option<Orbit>> {
    let mut universe = universe_of(cells, home)?;
    let orbit = Orbit::find(&snapshot(&universe)?, longest_period, most_cells, || {
        universe.step(&1u8.into(), &mut Progress::none())?;
        snapshot(&universe)
    })?;
    Ok(orbit.filter(|orbit| orbit.motion.moves()))
}
