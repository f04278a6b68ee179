//! Finding catalysts: still lifes that a reaction touches, and that are then whole again.
//!
//! A still life changes nothing until the reaction reaches it, and that can only happen at a cell whose block
//! has just changed. So the reaction is run once, and at each such cell a table gives the placements that
//! would make a difference there. One that has not been touched before is tried from that generation on, and
//! undone.
//!
//! A path is a list of placements in the order that they are touched, each of which has recovered with those
//! before, and then the first generation at which another may be.

use std::time::Instant;

use parlor_base::memory::{self, TryPush};
use parlor_base::{Budget, Error, Result};
use parlor_pattern::{Area, Symmetry};
use rustc_hash::FxHashSet;

use crate::Cell;
use crate::check::{Checker, shape, sorted};
use crate::field::Field;
use crate::problem::cells_of;
use crate::question::{Question, bounds, too_large};
use crate::table::{CENTRE, Table, offsets};
use crate::tree::{Explorer, Outcome, Part, Turn};

/// For how many generations in a row the catalysts must be whole, with no live cell beside them.
const SETTLED: usize = 4;
const LARGEST_SIDE: i64 = 64;

/// A block, a beehive, a boat, a tub, a loaf, a ship and an eater.
const USUAL: [&str; 7] =
    ["oo/oo", ".oo/o..o/.oo", "oo/o.o/.o", ".o/o.o/.o", ".oo/o..o/.o.o/..o", "oo/o.o/.oo", "oo/o.o/..o/..oo"];

/// Each cell in or beside a still life, with the block that it has around it.
fn halo(cells: &[Cell]) -> Vec<(Cell, u16)> {
    let live: FxHashSet<_> = cells.iter().copied().collect();
    let block = |(x, y): Cell| {
        offsets()
            .iter()
            .rev()
            .fold(0, |block, (dx, dy)| block << 1 | u16::from(live.contains(&(x + dx, y + dy))))
    };
    let around = bounds(cells.iter().copied()).into_iter().flat_map(|area| cells_of(area.grown(1)));
    around.map(|cell| (cell, block(cell))).filter(|&(_, block)| block != 0).collect()
}

fn is_still(cells: &[Cell], table: &Table) -> bool {
    halo(cells).iter().all(|&(_, block)| table.next(block.into()) == (usize::from(block) & CENTRE != 0))
}

pub fn check_still_life(cells: &[Cell], table: &Table) -> Result<()> {
    match bounds(cells.iter().copied()) {
        Some(area) if area.width.max(area.height) > LARGEST_SIDE => Err(Error::argument(format!(
            "a catalyst is at most {LARGEST_SIDE} cells across; give a smaller one"
        ))),
        Some(_) if is_still(cells, table) => Ok(()),
        _ => Err(Error::argument("that is no still life under the rule; give one that is")),
    }
}

impl Question {
    /// The last generation at which a catalyst may first be touched, and the most that it may then be out of
    /// shape.
    fn catalyst_times(&self) -> (usize, usize) {
        (self.terms.generations.unwrap_or(50) as usize, self.terms.recovery.unwrap_or(20) as usize)
    }

    /// The still lifes to try, in each way that they can be turned.
    pub(crate) fn catalyst_shapes(&self) -> Vec<Vec<Cell>> {
        let drawn = |picture: &str| {
            let rows = (0..).zip(picture.split('/'));
            rows.flat_map(|(y, row)| row.match_indices('o').map(move |(x, _)| (x as i64, y))).collect()
        };
        let still_lifes = if self.still_lifes.is_empty() { &USUAL.map(drawn)[..] } else { &self.still_lifes };
        let mut seen = FxHashSet::default();
        let turned = still_lifes.iter().flat_map(|cells| Symmetry::ALL.map(|turn| shape(cells, turn)));
        turned.filter(|cells| is_still(cells, &self.tables[0]) && seen.insert(cells.clone())).collect()
    }
}

/// On the engines: whether the cells that were added to the reaction are disturbed, and are then all whole in
/// time.
pub fn is_right(checker: &Checker, cells: &[Cell]) -> Result<bool> {
    let (last_touch, recovery) = checker.question.catalyst_times();
    let reaction: FxHashSet<_> = checker.question.cells.iter().collect();
    let added: Vec<Cell> = cells.iter().copied().filter(|cell| !reaction.contains(cell)).collect();
    let steps = || (0..last_touch + recovery + SETTLED).map(|_| 1);
    let (together, alone) =
        (checker.run(cells, 0, steps())?, checker.run(&checker.question.cells, 0, steps())?);
    let is_apart = |(together, alone): (&Vec<Cell>, &Vec<Cell>)| {
        let mut union = sorted(alone.iter().chain(&added).copied());
        union.dedup();
        *together == union
    };
    let touched = together.iter().zip(&alone).take_while(|&pair| is_apart(pair)).count();
    let has_added = |cells: &Vec<Cell>| {
        added.iter().all(|&(x, y)| cells.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok())
    };
    let last = &together[together.len() - 1];
    let repeats = |period| Ok::<_, Error>(checker.run(last, 0, [period])?[1] == *last);
    Ok(checker.question.terms.period.map_or(Ok(true), repeats)?
        && together[touched..].windows(SETTLED).any(|generations| generations.iter().all(has_added)))
}

/// A still life, and the cell of the field at the top left of its box.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placement {
    shape: u16,
    corner: u32,
}

fn path(placements: &[Placement], generation: usize) -> Part {
    let steps = |placed: &Placement| [placed.shape, (placed.corner >> 16) as u16, placed.corner as u16];
    placements.iter().flat_map(steps).chain([generation as u16]).collect()
}

pub struct CatalystSearch {
    area: Area,
    field: Field,
    reaction: Vec<usize>,
    /// For each shape, how far each cell of its halo is from the corner, and whether it is alive.
    halos: Vec<Vec<(isize, bool)>>,
    /// For each block of the reaction, the shapes that make a difference there, with how far back their
    /// corner is.
    touches: Vec<Vec<(u16, isize)>>,
    last_touch: usize,
    recovery: usize,
    most: usize,
    period: Option<usize>,
}

impl CatalystSearch {
    pub fn new(question: &Question, area: Area, budget: Budget) -> Result<Self> {
        const MOST_CELLS: i128 = 1 << 28;
        let (last_touch, recovery) = question.catalyst_times();
        let (shapes, table) = (question.catalyst_shapes(), &question.tables[0]);
        let period = question.terms.period.map(|period| period as usize);
        let side = shapes.iter().flatten().map(|&(x, y)| x.max(y)).max().unwrap_or(0);
        let most = question.terms.catalysts.unwrap_or(1);
        // Nothing can reach the edge, even by way of the catalysts.
        let area = area
            .grown((last_touch + recovery + SETTLED + period.unwrap_or(0)) as i64 + (most + 1) * (side + 4));
        if i128::from(area.width) * i128::from(area.height) > MOST_CELLS || shapes.len() > u16::MAX.into() {
            return Err(too_large());
        }
        budget.check(
            (4 + shapes.len() as u128 / 8) * (area.width * area.height) as u128,
            "the reaction's field",
        )?;
        let distance = |(x, y): Cell| (y * area.width + x) as isize;
        let mut touches = vec![Vec::new(); 512];
        let mut halos = Vec::new();
        for (shape, halo) in (0..).zip(shapes.iter().map(|cells| halo(cells))) {
            for &(cell, own) in &halo {
                let own = usize::from(own);
                let differs = |&block: &usize| {
                    block & own != 0 || table.next(block | own) != (table.next(block) || own & CENTRE != 0)
                };
                (1..512)
                    .filter(differs)
                    .try_for_each(|block| touches[block].try_push((shape, distance(cell))))?;
            }
            halos.push(
                halo.iter().map(|&(cell, own)| (distance(cell), usize::from(own) & CENTRE != 0)).collect(),
            );
        }
        Ok(Self {
            area,
            field: Field::new(table, area)?,
            reaction: memory::collected(
                question.cells.iter().map(|&(x, y)| distance((x - area.x, y - area.y)) as usize),
            )?,
            halos,
            touches,
            last_touch,
            recovery,
            most: most as usize,
            period,
        })
    }

    fn halo(&self, placement: Placement) -> impl Iterator<Item = (usize, bool)> {
        let halo = self.halos[usize::from(placement.shape)].iter();
        halo.map(move |&(distance, is_alive)| {
            (placement.corner.wrapping_add_signed(distance as i32) as usize, is_alive)
        })
    }

    fn cells(&self, placements: &[Placement]) -> Vec<usize> {
        let halos = placements.iter().flat_map(|&placement| self.halo(placement));
        halos.filter(|&(_, is_alive)| is_alive).map(|(cell, _)| cell).collect()
    }

    fn are_whole(&self, placements: &[Placement]) -> bool {
        let mut halos = placements.iter().flat_map(|&placement| self.halo(placement));
        halos.all(|(cell, is_alive)| self.field.is_alive(cell) == is_alive)
    }

    /// Adds the last of `placements`, which is touched now, and runs until they are all whole or it is too
    /// late. Gives the generations that it ran, if they were.
    fn recover(&mut self, placements: &[Placement]) -> Result<Option<usize>> {
        self.field.add(self.cells(&placements[placements.len() - 1..]))?;
        let mut whole_for = 0;
        for generations in 1.. {
            self.field.step()?;
            whole_for = if self.are_whole(placements) { whole_for + 1 } else { 0 };
            if whole_for == SETTLED {
                return Ok(Some(generations));
            } else if whole_for == 0 && generations >= self.recovery {
                break;
            }
        }
        Ok(None)
    }

    /// From this generation on, whether all comes to have exactly this period, with the catalysts whole in
    /// some phase.
    fn oscillates(&mut self, placements: &[Placement], generation: usize, period: usize) -> Result<bool> {
        (generation..self.last_touch + self.recovery + SETTLED).try_for_each(|_| self.field.step())?;
        let start = self.field.mark();
        let mut are_whole = false;
        for step in 1..=period {
            self.field.step()?;
            are_whole |= self.are_whole(placements);
            if period.is_multiple_of(step) && !self.field.differs_from(start) {
                return Ok(step == period && are_whole);
            }
        }
        Ok(false)
    }

    fn try_last(&mut self, placements: &[Placement], generation: usize, outcome: &mut Outcome) -> Result<()> {
        let mark = self.field.mark();
        if let Some(generations) = self.recover(placements)? {
            if self
                .period
                .map_or(Ok(true), |period| self.oscillates(placements, generation + generations, period))?
            {
                let width = self.area.width as usize;
                let place =
                    |cell: usize| (self.area.x + (cell % width) as i64, self.area.y + (cell / width) as i64);
                let cells = self.reaction.iter().copied().chain(self.cells(placements)).map(place);
                outcome.found.try_push(vec![sorted(cells)])?;
            }
            if placements.len() < self.most {
                outcome.left.try_push((path(placements, generation), None))?;
            }
        }
        self.field.restore(mark);
        Ok(())
    }

    fn placements(&self, part: &Part) -> Result<Vec<Placement>> {
        let placement = |&[shape, high, low]: &[u16; 3]| Placement {
            shape,
            corner: u32::from(high) << 16 | u32::from(low),
        };
        let placements: Vec<_> = part.as_chunks().0.iter().map(placement).collect();
        let is_sound = |placed: &Placement| {
            usize::from(placed.shape) < self.halos.len() && (placed.corner as usize) < self.field.blocks.len()
        };
        match placements.iter().all(is_sound) {
            true => Ok(placements),
            false => Err(Error::input("the saved search has a catalyst out of place; start it again")),
        }
    }
}

impl Explorer for CatalystSearch {
    fn bytes(&self) -> usize {
        self.field.bytes()
    }

    fn explore(&mut self, parts: &[Part], turn: Turn) -> Result<Outcome> {
        let started = Instant::now();
        let mut end = turn.end;
        let mut outcome = Outcome { begun: 1, ..Outcome::default() };
        let mut placements = self.placements(&parts[0])?;
        self.field.restore((0, 0));
        self.field.add(self.reaction.clone())?;
        self.field.add(self.cells(&placements))?;
        // A bit for each shape at each corner.
        let mut touched = memory::zeroed::<u64>((self.halos.len() * self.field.blocks.len()).div_ceil(64))?;
        let mut disturbed_for = 0;
        let first_touch = parts[0].last().map_or(1, |&generation| generation.into());
        for generation in 0..=self.last_touch {
            if generation == first_touch {
                // A later turn must first run the reaction this far again.
                end += 4 * started.elapsed();
            } else if generation > first_touch && Instant::now() > end {
                outcome.left.try_push((path(&placements, generation), None))?;
                break;
            }
            self.field.list_changed()?;
            let mut fresh = Vec::new();
            for &cell in &self.field.changed {
                for &(shape, distance) in &self.touches[usize::from(self.field.blocks[cell as usize])] {
                    let corner = (cell as isize - distance) as usize;
                    let bit = corner * self.halos.len() + usize::from(shape);
                    if touched[bit / 64] >> (bit % 64) & 1 == 0 {
                        touched[bit / 64] |= 1 << (bit % 64);
                        fresh.try_push(Placement { shape, corner: corner as u32 })?;
                    }
                }
            }
            fresh.sort_unstable();
            for placement in fresh.into_iter().filter(|_| generation >= first_touch) {
                placements.push(placement);
                self.try_last(&placements, generation, &mut outcome)?;
                placements.pop();
            }
            self.field.step()?;
            disturbed_for = if self.are_whole(&placements) { 0 } else { disturbed_for + 1 };
            if disturbed_for > self.recovery {
                break;
            }
        }
        outcome.left.reverse();
        Ok(outcome)
    }
}
