//! A pattern that the cursor carries. Its cells are counted from the cursor.

use parlor_base::{Budget, Error, Progress, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Cells, Description, Symmetry, too_far};

use super::heading::Heading;
use crate::alone;
use crate::change::FURTHEST;

/// A stamp with more cells shows only its outline.
const MOST_SHOWN_CELLS: u32 = 1 << 20;

/// One with more cells, or a longer period, is not taken for a spaceship.
const MOST_SHIP_CELLS: u64 = 1 << 12;
const LONGEST_SHIP_PERIOD: u64 = 256;

/// The longest name, in characters.
const LONGEST_NAME: usize = 60;

pub(super) struct Stamp {
    pub name: String,
    pub description: Description,
    /// Its place in the stock, if it is from there.
    pub stock: Option<usize>,
    pub was_put: bool,
    rule: Rule,
    /// As it was taken or last turned, and how far it has been run from there. So whatever ran on can go back.
    origin: Cells,
    age: i64,
    phase: Phase,
}

/// The stamp as it is now.
struct Phase {
    cells: Cells,
    area: Area,
    /// Its live cells, unless there are too many to show.
    shown: Option<Vec<(i64, i64)>>,
    /// Once it has been looked for: under which rule, and what was found.
    heading: Option<(Rule, Option<Heading>)>,
}

fn area_of(cells: &Cells, if_empty: &str) -> Result<Area> {
    let bounds = cells.bounds()?.ok_or_else(|| Error::argument(if_empty))?;
    bounds.to_area().ok_or_else(too_far)
}

impl Phase {
    fn new(cells: Cells, rule: &Rule, budget: Budget) -> Result<Self> {
        let area = area_of(&cells, "nothing would be left of the stamp")?;
        if [area.x, area.y, area.right(), area.bottom()].iter().any(|edge| edge.abs() > FURTHEST) {
            return Err(too_far());
        }
        let mut shown = None;
        if cells.population()? <= MOST_SHOWN_CELLS.into() {
            let all = cells.try_clone()?.into_bytemap(budget)?;
            let live = all.cells().filter(|cell| rule.is_alive(cell.2));
            shown = Some(memory::collected(live.map(|(x, y, _)| (x, y)))?).filter(|live| !live.is_empty());
        }
        Ok(Self { cells, area, shown, heading: None })
    }
}

impl Stamp {
    /// Also gives the cell of `cells` that comes to lie at the cursor, which is their middle.
    pub fn new(
        name: &str,
        cells: Cells,
        rule: Rule,
        description: Description,
        budget: Budget,
    ) -> Result<(Self, (i64, i64))> {
        let area = area_of(&cells, "there are no live cells to take")?;
        let middle = (area.x + area.width / 2, area.y + area.height / 2);
        let origin = cells.shifted(&(-middle.0).into(), &(-middle.1).into(), budget)?;
        let phase = Phase::new(origin.try_clone()?, &rule, budget)?;
        let name = name.chars().take(LONGEST_NAME).collect();
        Ok((Self { name, description, stock: None, was_put: false, rule, origin, age: 0, phase }, middle))
    }

    pub fn area(&self) -> Area {
        self.phase.area
    }

    /// Its live cells, if they can be shown.
    pub fn shown(&self) -> Option<&[(i64, i64)]> {
        self.phase.shown.as_deref()
    }

    /// In the states of the universe's rule.
    pub fn cells_for(&self, universe: &Universe) -> Result<Cells> {
        self.rule.converted(self.phase.cells.try_clone()?, universe.rule(), universe.settings().budget)
    }

    pub fn transform(&mut self, symmetry: Symmetry, budget: Budget) -> Result<()> {
        let origin = self.phase.cells.try_clone()?.transformed(symmetry, budget)?;
        self.phase = Phase::new(origin.try_clone()?, &self.rule, budget)?;
        self.origin = origin;
        self.age = 0;
        Ok(())
    }

    /// Under the universe's rule, since that is what it will follow. It goes back if `generations` is negative.
    pub fn advance(&mut self, generations: i64, universe: &Universe, progress: &mut Progress) -> Result<()> {
        let budget = universe.settings().budget;
        let age = self.age.saturating_add(generations);
        let origin = self.rule.converted(self.origin.try_clone()?, universe.rule(), budget)?;
        let cells = alone::run(origin.try_clone()?, age, universe, progress)?;
        self.phase = Phase::new(cells, universe.rule(), budget)?;
        self.rule = universe.rule().clone();
        self.origin = origin;
        self.age = age;
        Ok(())
    }

    /// If it is a spaceship under the universe's rule.
    pub fn heading(&mut self, universe: &Universe) -> Result<Option<&Heading>> {
        if self.phase.heading.as_ref().is_none_or(|(rule, _)| rule != universe.rule()) {
            let mut heading = None;
            if self.shown().is_some_and(|live| live.len() as u64 <= MOST_SHIP_CELLS) {
                let live =
                    universe.rule().live_cells(self.cells_for(universe)?, universe.settings().budget)?;
                // A stamp in states that the rule lacks cannot run at all.
                if universe.check_state(live.highest_state()?).is_ok() {
                    let orbit = alone::ship(live, universe, LONGEST_SHIP_PERIOD, MOST_SHIP_CELLS)?;
                    heading = orbit.as_ref().and_then(Heading::of);
                }
            }
            self.phase.heading = Some((universe.rule().clone(), heading));
        }
        Ok(self.phase.heading.as_ref().and_then(|(_, heading)| heading.as_ref()))
    }
}
