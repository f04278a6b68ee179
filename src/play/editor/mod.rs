//! A cursor on a universe, with the selection that it spans or the stamp that it carries.

mod credit;
mod heading;
mod marks;
mod stamp;
#[cfg(test)]
mod tests;

use parlor_base::{Error, Progress, Result};
use parlor_engine::{Paste, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Cells, Description, Logical, Pattern, Symmetry, too_far};

pub use self::marks::Mark;
use self::stamp::Stamp;
use crate::change::{Change, FURTHEST};
use crate::history::History;
use crate::{alone, stock};

const MOST_STAMPS: usize = 16;

/// What the cursor has.
#[derive(Default)]
enum Grip {
    #[default]
    Nothing,
    /// The selection's corner across from it.
    Selection((i64, i64)),
    /// The first of the stamps.
    Stamp,
    /// The same, and where that came from, with the cells that it will take from there.
    Lifted(Area, Cells),
}

/// Each call takes the universe that is being edited, and those that change it take its history too.
pub struct Editor {
    cursor: (i64, i64),
    grip: Grip,
    /// The latest first.
    stamps: Vec<Stamp>,
    /// The stock's stamps keep the way that they face, from one to the next.
    facing: Symmetry,
    /// The description that a stamp brought to an empty board. It is no name for that and more.
    lent: Description,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            cursor: (0, 0),
            grip: Grip::Nothing,
            stamps: Vec::new(),
            facing: Symmetry::ALL[0],
            lent: Description::default(),
        }
    }
}

fn between(one: (i64, i64), other: (i64, i64)) -> Area {
    let cell = |(x, y)| Area { x, y, width: 1, height: 1 };
    cell(one).union(cell(other))
}

fn nothing_held() -> Error {
    Error::argument("there is no stamp or selection")
}

impl Editor {
    /// The cells that the cursor can go to.
    pub fn reach(universe: &Universe) -> Area {
        let plane = between((-FURTHEST, -FURTHEST), (FURTHEST, FURTHEST));
        universe.board().extent().map_or(plane, |grid| grid.area())
    }

    pub fn cursor(&self) -> Area {
        between(self.cursor, self.cursor)
    }

    pub fn selection(&self) -> Option<Area> {
        if let Grip::Selection(corner) = self.grip { Some(between(corner, self.cursor)) } else { None }
    }

    fn stamp(&self) -> Option<&Stamp> {
        self.stamps.first().filter(|_| matches!(self.grip, Grip::Stamp | Grip::Lifted(..)))
    }

    /// Where the stamp would lie, before any wrapping.
    pub fn stamp_area(&self) -> Option<Area> {
        let area = self.stamp()?.area();
        Some(Area { x: area.x + self.cursor.0, y: area.y + self.cursor.1, ..area })
    }

    pub fn stamp_name(&self) -> Option<&str> {
        Some(&self.stamp()?.name)
    }

    /// Goes as near to a cell as it can.
    pub fn move_to(&mut self, universe: &Universe, x: i64, y: i64) {
        let reach = Self::reach(universe);
        self.cursor = (x.clamp(reach.x, reach.right() - 1), y.clamp(reach.y, reach.bottom() - 1));
    }

    /// The cursor goes to the bottom right.
    pub fn select(&mut self, universe: &Universe, area: Area) {
        self.move_to(universe, area.x, area.y);
        self.grip = Grip::Selection(self.cursor);
        self.move_to(universe, area.right() - 1, area.bottom() - 1);
    }

    /// Ends the selection, or drops the stamp, which is kept.
    pub fn release(&mut self) {
        self.grip = Grip::Nothing;
    }

    fn selected(&self, universe: &Universe) -> Result<(Area, Cells)> {
        let area = self.selection().ok_or_else(|| Error::argument("nothing is selected"))?;
        Ok((area, universe.cells()?.cut(&area.into(), true, universe.settings().budget)?))
    }

    /// A copy of the universe with only the selected cells.
    pub fn extract(&self, universe: &Universe) -> Result<Universe> {
        let area = self.selection().ok_or_else(|| Error::argument("nothing is selected"))?;
        let mut part = universe.extract(&area.into())?;
        part.description = Self::description_of(area, universe)?;
        Ok(part)
    }

    fn description_of(area: Area, universe: &Universe) -> Result<Description> {
        let is_all = universe.live_bounds()?.is_none_or(|bounds| bounds.lies_in(area));
        Ok(if is_all { universe.description.clone() } else { credit::of_part(&universe.description) })
    }

    fn take(&mut self, stamp: Stamp) {
        // One that was only passed on the way through the stock is not worth keeping.
        self.stamps.retain(|kept| kept.stock.is_none() || kept.was_put);
        self.stamps.insert(0, stamp);
        self.stamps.truncate(MOST_STAMPS);
        self.grip = Grip::Stamp;
    }

    /// Takes a copy of `pattern` as the stamp, by its middle.
    pub fn hold(&mut self, pattern: &Universe, name: &str) -> Result<()> {
        let Pattern { cells, rule, description, .. } = pattern.to_pattern()?;
        self.take(Stamp::new(name, cells, rule, description, pattern.settings().budget)?.0);
        Ok(())
    }

    /// Moves along the stock, which is a ring with no stamp between the last and the first.
    pub fn browse_stock(&mut self, universe: &Universe, steps: i64) -> Result<()> {
        let count = stock::COUNT as i64;
        let from = self.stamp().and_then(|stamp| stamp.stock).map_or(count, |index| index as i64);
        let index = (from + steps % (count + 1)).rem_euclid(count + 1) as usize;
        let Some(name) = stock::name(index) else {
            self.release();
            return Ok(());
        };
        let budget = universe.settings().budget;
        let cells = Cells::Flat(Bitmap::from_cells(stock::cells(index, 0, false)?)?);
        let (mut stamp, _) =
            Stamp::new(&name.to_string_lossy(), cells, Rule::LIFE, Description::default(), budget)?;
        stamp.transform(self.facing, budget)?;
        stamp.stock = Some(index);
        self.take(stamp);
        Ok(())
    }

    /// Takes the last stamp again or, if one is held, the one before it.
    pub fn recall(&mut self) -> Result<()> {
        if self.stamps.is_empty() {
            return Err(Error::argument("there has been no stamp yet; copy or take one first"));
        }
        if self.stamp().is_some() {
            self.stamps.rotate_left(1);
        }
        self.grip = Grip::Stamp;
        Ok(())
    }

    /// Takes the selected cells as the stamp, where they lie.
    pub fn copy(&mut self, universe: &Universe) -> Result<()> {
        self.take_selected(universe, "copy").map(drop)
    }

    /// As `copy`, and they leave the board.
    pub fn cut(&mut self, history: &mut History, present: &mut Universe) -> Result<()> {
        let (area, _) = self.take_selected(present, "copy")?;
        history.edit(present, Change::add(present, Some(area.into()), Cells::default())?)
    }

    /// As `copy`, and they leave the board when the stamp is put down, if they are still as they were.
    pub fn lift(&mut self, universe: &Universe) -> Result<()> {
        let (area, cells) = self.take_selected(universe, "moving")?;
        self.grip = Grip::Lifted(area, cells);
        Ok(())
    }

    fn take_selected(&mut self, universe: &Universe, name: &str) -> Result<(Area, Cells)> {
        let (area, cells) = self.selected(universe)?;
        let description = Self::description_of(area, universe)?;
        let rule = universe.rule().clone();
        let (stamp, (x, y)) =
            Stamp::new(name, cells.try_clone()?, rule, description, universe.settings().budget)?;
        self.take(stamp);
        self.move_to(universe, x, y);
        Ok((area, cells))
    }

    /// Turns the stamp about the cursor, or the selection about its middle, moved as far as keeps it on the board.
    pub fn transform(
        &mut self,
        history: &mut History,
        present: &mut Universe,
        symmetry: Symmetry,
    ) -> Result<()> {
        let budget = present.settings().budget;
        if self.stamp().is_some() {
            self.stamps[0].transform(symmetry, budget)?;
            let corner = symmetry.apply(self.facing.apply((1, 2)));
            self.facing =
                Symmetry::ALL.into_iter().find(|one| one.apply((1, 2)) == corner).unwrap_or(symmetry);
            return Ok(());
        }
        self.selection().ok_or_else(nothing_held)?;
        let (area, cells) = self.selected(present)?;
        let turned =
            between(symmetry.apply((area.x, area.y)), symmetry.apply((area.right() - 1, area.bottom() - 1)));
        let reach = Self::reach(present);
        if turned.width > reach.width || turned.height > reach.height {
            return Err(Error::argument("turned, the selection would not fit on the board"));
        }
        let x = (area.x + (area.width - turned.width) / 2).clamp(reach.x, reach.right() - turned.width);
        let y = (area.y + (area.height - turned.height) / 2).clamp(reach.y, reach.bottom() - turned.height);
        let cells = cells.transformed(symmetry, budget)?.shifted(
            &(x - turned.x).into(),
            &(y - turned.y).into(),
            budget,
        )?;
        history.edit(present, Change::add(present, Some(area.into()), cells)?)?;
        self.select(present, Area { x, y, ..turned });
        Ok(())
    }

    /// Runs the stamp or the selected cells alone, backwards if `generations` is negative. The selection keeps up with them.
    pub fn advance(
        &mut self,
        history: &mut History,
        present: &mut Universe,
        generations: i64,
        progress: &mut Progress,
    ) -> Result<()> {
        if self.stamp().is_some() {
            return self.stamps[0].advance(generations, present, progress);
        }
        self.selection().ok_or_else(nothing_held)?;
        let (area, cells) = self.selected(present)?;
        let cells = alone::run(cells, generations, present, progress)?;
        let after = cells.bounds()?.map_or(Some(area), |bounds| bounds.to_area()).ok_or_else(too_far)?;
        history.edit(present, Change::add(present, Some(area.into()), cells)?)?;
        let width = area.width.max(after.width);
        let height = area.height.max(after.height);
        let x = area.x.clamp(after.right() - width, after.x);
        let y = area.y.clamp(after.bottom() - height, after.y);
        self.select(present, Area { x, y, width, height });
        Ok(())
    }

    /// Where a lifted stamp came from, if its cells are still there.
    fn source(&self, universe: &Universe) -> Result<Option<Area>> {
        let Grip::Lifted(area, cells) = &self.grip else { return Ok(None) };
        let budget = universe.settings().budget;
        let there = universe.cells()?.cut(&(*area).into(), true, budget)?;
        Ok(there.equals(cells.try_clone()?, budget)?.then_some(*area))
    }

    /// What putting the stamp down does: by `logical`, or else in place of all within its box.
    fn putting(&self, universe: &Universe, logical: Option<Logical>) -> Result<Change> {
        let (stamp, area) =
            self.stamp().zip(self.stamp_area()).ok_or_else(|| Error::argument("no stamp is held"))?;
        let (x, y) = self.cursor;
        let cells = stamp.cells_for(universe)?.shifted(&x.into(), &y.into(), universe.settings().budget)?;
        let paste = logical.map_or(Paste::Over(area.into()), Paste::By);
        Change::paste(universe, self.source(universe)?.map(Into::into), cells, paste)
    }

    /// Puts the stamp down, as one edit. Its description goes to a board that has nothing else, and its credit to any.
    pub fn put(
        &mut self,
        history: &mut History,
        present: &mut Universe,
        logical: Option<Logical>,
    ) -> Result<()> {
        let change = self.putting(present, logical)?;
        let own = &self.stamps[0].description;
        let nothing = Description::default();
        let mut covered =
            self.source(present)?.into_iter().chain(self.stamp_area().filter(|_| logical.is_none()));
        let (is_alone, replaces) = match present.live_bounds()? {
            Some(bounds) => {
                let is_covered = covered.any(|area| bounds.lies_in(area));
                (is_covered, is_covered && !history.has_caption())
            }
            None => (true, present.description == nothing),
        };
        let description = if replaces {
            if *own != present.description {
                self.lent = own.clone();
            }
            own.clone()
        } else if !is_alone && present.description == self.lent {
            credit::joined(&credit::joined(&nothing, &self.lent), own)
        } else {
            credit::joined(&present.description, own)
        };
        history.edit_as(present, change, Some(description))?;
        self.stamps[0].was_put = true;
        if matches!(self.grip, Grip::Lifted(..)) {
            self.release();
        }
        Ok(())
    }

    /// What the universe would be so many generations on, if the stamp were put down now.
    pub fn preview(
        &self,
        universe: &Universe,
        logical: Option<Logical>,
        generations: u64,
        progress: &mut Progress,
    ) -> Result<Universe> {
        let change = self.putting(universe, logical)?;
        let mut copy =
            Universe::in_pool(universe.to_pattern()?, universe.settings(), universe.pool().clone())?;
        change.apply(&mut copy)?;
        copy.step(&generations.into(), progress)?;
        Ok(copy)
    }

    /// The stamp's direction, speed, lane and timing, if it is a spaceship.
    pub fn heading(&mut self, universe: &Universe) -> Result<Option<String>> {
        if self.stamp().is_none() {
            return Ok(None);
        }
        Ok(self.stamps[0]
            .heading(universe)?
            .map(|heading| heading.describe(self.cursor, universe.generation())))
    }
}
