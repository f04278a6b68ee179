//! The engine for streams of ships that pass each other: Adam P. Goucher's StreamLife.
//!
//! A self-constructing ship keeps its recipe as a stream of gliders that goes out and comes back. HashLife meets
//! each stretch of the one stream beside each stretch of the other, which takes time by the square of their length.
//! StreamLife holds a square as two layers, with the ships that go backward in the second, and runs the layers apart
//! wherever it can prove that they do not meet.
//!
//! Layers exist only within a leap. Between leaps the tree's root has their union, as HashLife's would.

mod base_case;
mod drift;
mod leap;
mod memo;
mod squares;
mod survey;

use num_bigint::BigUint;
use parlor_base::{Budget, Kind, Result};
use parlor_kernel::Kernel;
use parlor_pattern::tree::{BitLeaf, EMPTY, Tree};
use parlor_pattern::{Bounds, Canvas, Cells, Form, Logical};

use self::leap::Leap;
pub use self::survey::passing_part;
use super::{Engine, Run};

/// Leaps that make few nodes each would otherwise fill the whole budget with garbage, in time.
const FIRST_TIDY: usize = 1 << 30;

pub struct StreamLife {
    tree: Tree,
    leap: Leap,
    kernel: Kernel,
    budget: Budget,
    /// The next leap is at most 2 to this power long.
    exponent: u64,
    /// What the first leap since the last collection needed, or 0 until it has landed.
    working_bytes: usize,
}

impl StreamLife {
    /// The rule must leave empty space empty.
    pub fn new(tree: Tree, kernel: Kernel, budget: Budget) -> Self {
        let mut engine = Self { tree, leap: Leap::default(), kernel, budget, exponent: 12, working_bytes: 0 };
        engine.set_budget(budget);
        engine
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.leap.memo.bytes()
    }

    /// Passes over the tree, such as the one that unites the layers, get a share of it.
    pub fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.tree.budget) = (budget, budget.less(budget.bytes() / 6 + self.leap.memo.bytes()));
    }

    /// Takes the cells of `other`, and keeps what it has learnt.
    pub fn copy(&mut self, other: &Tree) -> Result<()> {
        self.edit(|tree| tree.copy_root(other))
    }

    /// The length of the next leap. It leaves a multiple of the longest allowed, so that later leaps are in phase.
    pub fn next_leap(&self, run: &Run) -> BigUint {
        &run.left - ((&run.left - 1u8) >> self.exponent << self.exponent)
    }

    /// Takes the next leap, unless the run's deadline comes first. Returns whether it did.
    pub fn leap(&mut self, run: &mut Run) -> Result<bool> {
        loop {
            let (length, before) = (self.next_leap(run), self.bytes());
            match self.try_leap(&length, run) {
                Ok(false) => return Ok(false),
                Ok(true) => {
                    run.left = if self.tree.root().1 == EMPTY { BigUint::ZERO } else { &run.left - &length };
                    return self.plan_after(&length, before).map(|()| true);
                }
                Err(error) if error.kind == Kind::Memory => {
                    let had_all_the_room = self.working_bytes == 0;
                    self.collect()?;
                    if had_all_the_room && length.bits() == 1 {
                        return Err(error);
                    } else if had_all_the_room {
                        self.exponent = length.bits().saturating_sub(3);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn try_leap(&mut self, length: &BigUint, run: &mut Run) -> Result<bool> {
        // The root needs a middle half that the pattern cannot leave.
        self.tree.trim()?;
        let level = (self.tree.root().0 + 2).max(length.bits() as usize + 3);
        self.tree.expand_to(level)?;
        let Self { tree, leap, kernel, .. } = self;
        let Some(future) = leap.future(tree, kernel, length, run)? else {
            return Ok(false);
        };
        let union = tree.combine(level - 1, future.into(), Logical::Or)?;
        tree.set_root(level - 1, union);
        Ok(true)
    }

    /// A leap that runs out of room loses all its work. So leaps lengthen only while they take a small part of
    /// the budget, and garbage is collected between them.
    fn plan_after(&mut self, length: &BigUint, bytes_before: usize) -> Result<()> {
        let (bytes, room) = (self.bytes(), self.budget.bytes());
        if length.bits() >= self.exponent {
            self.exponent += (room / 4 / (bytes - bytes_before).max(1)).clamp(1, 8).ilog2() as u64;
        }
        if self.working_bytes == 0 {
            self.working_bytes = bytes;
        } else if bytes > FIRST_TIDY.max(4 * self.working_bytes).min(room / 2) {
            self.collect()?;
        }
        Ok(())
    }

    /// Keeps only the pattern.
    fn collect(&mut self) -> Result<()> {
        self.leap = Leap::default();
        self.working_bytes = 0;
        self.set_budget(self.budget);
        let reach = self.tree.reach(&[], None)?;
        self.tree.keep_only(&reach);
        Ok(())
    }

    /// Changes the tree, once more after a collection if it had no room.
    fn edit(&mut self, change: impl Fn(&mut Tree) -> Result<()>) -> Result<()> {
        change(&mut self.tree).or_else(|error| match error.kind {
            Kind::Memory => self.collect().and_then(|()| change(&mut self.tree)),
            _ => Err(error),
        })
    }
}

impl Engine for StreamLife {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        while !run.is_done() && self.leap(run)? {
            if !run.is_done() {
                run.poll()?;
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        self.tree.population()
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        self.tree.bounds()
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.tree.get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.edit(|tree| tree.set(x, y, state))
    }

    fn cells(&self) -> Result<Cells> {
        self.tree.try_clone().map(BitLeaf::cells_of)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.copy(&BitLeaf::tree_of(cells, self.budget)?)
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.tree.draw(canvas)
    }
}
