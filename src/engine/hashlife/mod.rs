//! The engine for structure on the plane: Gosper's HashLife, on a `Tree`.
//!
//! A run is taken in leaps that double in length, so that a cancelled one keeps much of its way. When the
//! budget is full, the leap unwinds, garbage is collected, and the leap starts again from what it had.

mod base_case;
mod crew;
mod finder;
mod leap;
mod list;
mod remainders;
mod request;
mod stall;
mod teamwork;
#[cfg(test)]
mod tests;
mod worker;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::tree::{EMPTY, Tree};
use parlor_pattern::{Bounds, Canvas, Cells, Form};

pub use self::base_case::BaseCase;
use self::leap::Leap;
use self::stall::Stall;
pub use self::teamwork::Teamwork;
use super::{Engine, Run};

pub struct HashLife<K: BaseCase> {
    tree: Tree<K::Leaf>,
    leap: Leap<K>,
    budget: Budget,
    /// The next leap is at most 2 to this power long.
    exponent: u64,
    /// The size at which to collect garbage between leaps.
    tidy_at: usize,
    stall: Stall,
}

/// Leaps that make few nodes each would otherwise fill the whole budget with garbage, in time.
const FIRST_TIDY: usize = 1 << 30;

/// Each leap passes over the whole pattern, however short it is. So while little has been computed, and little
/// would be lost by cancelling, they grow eightfold.
const SMALL_TREE: usize = 16 << 20;

impl<K: BaseCase> HashLife<K> {
    pub fn new(tree: Tree<K::Leaf>, kernel: K, budget: Budget) -> Self {
        let mut engine = Self {
            tree,
            leap: Leap::new(kernel),
            budget,
            exponent: 8,
            tidy_at: FIRST_TIDY,
            stall: Stall::default(),
        };
        engine.set_budget(budget);
        engine
    }

    pub fn tree(&self) -> &Tree<K::Leaf> {
        &self.tree
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.leap.bytes()
    }

    /// The remainders' futures, and the marks and counts of passes over the tree, get a share of it.
    pub fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.tree.budget) = (budget, budget.less(budget.bytes() / 6));
    }

    /// The length of the next leap towards the end of `run`. It leaves a multiple of the longest allowed, so
    /// every later leap meets each level at the same phase, and can use the futures that this one found.
    pub fn next_leap(&self, run: &Run) -> BigUint {
        let before_last = &run.left - 1u8;
        &run.left - (before_last >> self.exponent << self.exponent)
    }

    /// Takes the next leap, unless the run's deadline comes first. Returns whether it did.
    pub fn leap(&mut self, run: &mut Run) -> Result<bool> {
        if self.tree.bytes() > self.tidy_at {
            self.collect(usize::MAX)?;
            self.tidy_at = self.tidy_at.max(2 * self.tree.bytes());
        }
        let mut collections = 0;
        loop {
            let length = self.next_leap(run);
            match self.try_leap(&length, run) {
                Ok(true) => {
                    self.stall.note_leap(&length);
                    // A leap that is short of memory repeats work, so it is not outdone.
                    if collections < 4 && length.bits() >= self.exponent {
                        self.exponent += if collections == 0 && self.bytes() < SMALL_TREE { 3 } else { 1 };
                    }
                    run.left = if self.tree.root().1 == EMPTY { BigUint::ZERO } else { &run.left - length };
                    return Ok(true);
                }
                Ok(false) => return Ok(false),
                Err(error) if error.kind == Kind::Memory => {
                    if self.stall.is_endless(&run.left) {
                        self.stall = Stall::default();
                        self.keep_only_cells()?;
                        return Err(self.budget.exceeded("a run this long"));
                    }
                    collections += 1;
                    self.recover(&length, collections, error)?;
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn try_leap(&mut self, length: &BigUint, run: &mut Run) -> Result<bool> {
        self.frame(length)?;
        let Some(future) = self.leap.future(&mut self.tree, length, run)? else { return Ok(false) };
        let level = self.tree.root().0 - 1;
        self.tree.set_root(level, future);
        Ok(true)
    }

    /// Gives the root a middle half that the pattern cannot leave in `length` generations.
    fn frame(&mut self, length: &BigUint) -> Result<()> {
        self.tree.trim()?;
        let level = (self.tree.root().0 + 2).max((length - 1u8).bits() as usize + 3);
        self.tree.expand_to(level)
    }

    /// Makes room for a leap that ran out of it, or else shortens the leap, or else fails with `error`.
    fn recover(&mut self, length: &BigUint, collections: u32, error: Error) -> Result<()> {
        // If the system refused first, what there is now is all there will be.
        if self.tree.bytes() < self.tree.budget.bytes() / 2 {
            self.tree.budget = self.budget.part(self.tree.bytes());
        }
        let room = self.tree.budget.bytes();
        const PATIENCE: u32 = 64;
        if !collections.is_multiple_of(PATIENCE) && self.collect(room / 2)? <= room / 4 * 3 {
            return Ok(());
        }
        self.keep_only_cells()?;
        if *length == BigUint::from(1u8) {
            self.set_budget(self.budget);
            return Err(if self.tree.budget.bytes() == room {
                self.budget.exceeded("the pattern")
            } else {
                error
            });
        }
        self.exponent = length.bits().saturating_sub(3);
        Ok(())
    }

    /// Collects garbage, and returns the bytes that are left.
    fn collect(&mut self, room: usize) -> Result<usize> {
        self.leap.collect(&mut self.tree, room).map(|()| self.tree.bytes())
    }

    fn keep_only_cells(&mut self) -> Result<()> {
        self.leap.abandon(&self.tree);
        self.leap.collect(&mut self.tree, 0)
    }

    /// Changes the tree, once more after a collection if it had no room.
    fn edit(&mut self, change: impl Fn(&mut Tree<K::Leaf>) -> Result<()>) -> Result<()> {
        match change(&mut self.tree) {
            Err(error) if error.kind == Kind::Memory => {
                self.keep_only_cells()?;
                change(&mut self.tree)
            }
            outcome => outcome,
        }
    }
}

impl<K: BaseCase> Engine for HashLife<K> {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        // The system may have memory to give that it refused the last step.
        self.set_budget(self.budget);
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
        self.tree.try_clone().map(K::Leaf::cells_of)
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        if cells.is_tree() {
            let other = K::Leaf::tree_of(cells, self.budget)?;
            return self.edit(|tree| tree.copy_root(&other));
        }
        let flat = K::Leaf::flat_of(cells, self.budget)?;
        self.edit(|tree| tree.plant(&flat, (&BigInt::ZERO, &BigInt::ZERO)))
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.tree.draw(canvas)
    }
}
