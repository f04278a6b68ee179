//! Cells as values: joined, cut, moved, turned and compared. Flat cells stay flat while they can, and trees stay
//! trees.

use num_bigint::BigInt;
use parlor_base::{Budget, Result};

use super::flat::Unit;
use super::tree::{BitLeaf, ByteLeaf, CENTRE};
use super::{Bounds, Cells, Flat, Form, Logical, Symmetry, Tree};

/// Calls a function that is generic over the `Form` that suits some cells.
macro_rules! in_form {
    ($has_states:expr, $function:ident($($argument:expr),*)) => {
        if $has_states { $function::<ByteLeaf>($($argument),*) } else { $function::<BitLeaf>($($argument),*) }
    };
}

/// How alike two patterns are, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    Shifted,
    Turned,
    Different,
}

impl Cells {
    pub fn combined(self, other: Self, logical: Logical, budget: Budget) -> Result<Self> {
        in_form!(self.has_states() || other.has_states(), combined(self, other, logical, budget))
    }

    /// The cells inside `area`, or else those outside it.
    pub fn cut(self, area: &Bounds, keeps_inside: bool, budget: Budget) -> Result<Self> {
        in_form!(self.has_states(), cut(self, area, keeps_inside, budget))
    }

    pub fn shifted(self, dx: &BigInt, dy: &BigInt, budget: Budget) -> Result<Self> {
        in_form!(self.has_states(), shifted(self, dx, dy, budget))
    }

    /// About the cell (0, 0).
    pub fn transformed(self, symmetry: Symmetry, budget: Budget) -> Result<Self> {
        in_form!(self.has_states(), transformed(self, symmetry, budget))
    }

    /// The same for the same cells, wherever they lie.
    pub fn shape_hash(self, budget: Budget) -> Result<u64> {
        if self.has_states() {
            self.into_state_tree(budget)?.shape_hash()
        } else {
            self.into_tree(budget)?.shape_hash()
        }
    }

    pub fn equals(self, other: Self, budget: Budget) -> Result<bool> {
        in_form!(self.has_states() || other.has_states(), equals(self, other, budget))
    }

    pub fn likeness(&self, other: &Self, budget: Budget) -> Result<Likeness> {
        let (Some(own), true) = (self.bounds()?, self.population()? == other.population()?) else {
            return Ok(if self.population()? == other.population()? {
                Likeness::Same
            } else {
                Likeness::Different
            });
        };
        let before = other.bounds()?.unwrap_or(own.clone());
        let mut hash = None;
        for (index, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            let sides = if symmetry.transposes {
                (&before.height, &before.width)
            } else {
                (&before.width, &before.height)
            };
            if sides != (&own.width, &own.height) {
                continue;
            }
            if index == 0 && own == before && self.try_clone()?.equals(other.try_clone()?, budget)? {
                return Ok(Likeness::Same);
            }
            // A hash rules out most, and costs less than moving a tree.
            let turned = other.try_clone()?.transformed(symmetry, budget)?;
            hash = Some(hash.map_or_else(|| self.try_clone()?.shape_hash(budget), Ok)?);
            if let Some(now) = turned.bounds()?
                && hash == Some(turned.try_clone()?.shape_hash(budget)?)
                && turned
                    .shifted(&(&own.x - now.x), &(&own.y - now.y), budget)?
                    .equals(self.try_clone()?, budget)?
            {
                return Ok(if index == 0 { Likeness::Shifted } else { Likeness::Turned });
            }
        }
        Ok(Likeness::Different)
    }
}

/// As a tree that may grow to `budget`.
fn tree_of<L: Form>(cells: Cells, budget: Budget) -> Result<Tree<L>> {
    let mut tree = L::tree_of(cells, budget)?;
    tree.budget = budget;
    Ok(tree)
}

fn combined<L: Form>(own: Cells, other: Cells, logical: Logical, budget: Budget) -> Result<Cells> {
    if own.is_tree() || other.is_tree() {
        return tree_of::<L>(own, budget)?.combined(&L::tree_of(other, budget)?, logical).map(L::cells_of);
    }
    L::flat_of(own, budget)?.combined(&L::flat_of(other, budget)?, logical).map(L::flat_cells)
}

fn cut<L: Form>(cells: Cells, area: &Bounds, keeps_inside: bool, budget: Budget) -> Result<Cells> {
    if cells.is_tree() {
        let logical = if keeps_inside { Logical::And } else { Logical::Subtract };
        return tree_of::<L>(cells, budget)?.combined(&Tree::filled(area, budget)?, logical).map(L::cells_of);
    }
    let area = area.near_part();
    let mut result = Flat::default();
    for (x, y, units) in L::flat_of(cells, budget)?.spans() {
        let is_crossed = (area.y..area.bottom()).contains(&y);
        for (x, &unit) in (x..).step_by(L::Unit::CELLS as usize).zip(units) {
            let from = |edge: i64| u64::MAX.unbounded_shl((edge - x).clamp(0, 64) as u32);
            let inside = if is_crossed { from(area.x) & !from(area.right()) } else { 0 };
            L::Unit::push(&mut result, x, y, unit.only(if keeps_inside { inside } else { !inside }))?;
        }
    }
    Ok(L::flat_cells(result))
}

fn shifted<L: Form>(cells: Cells, dx: &BigInt, dy: &BigInt, budget: Budget) -> Result<Cells> {
    if *dx == BigInt::ZERO && *dy == BigInt::ZERO {
        return Ok(cells);
    } else if cells.is_tree() {
        return tree_of::<L>(cells, budget)?.shifted(dx, dy).map(L::cells_of);
    }
    let mut flat = L::flat_of(cells, budget)?;
    match (i64::try_from(dx), i64::try_from(dy)) {
        (Ok(x), Ok(y)) if flat.translate(x, y).is_ok() => Ok(L::flat_cells(flat)),
        _ => Tree::from_flat(&flat, (dx, dy), budget).map(L::cells_of),
    }
}

fn transformed<L: Form>(cells: Cells, symmetry: Symmetry, budget: Budget) -> Result<Cells> {
    if symmetry == Symmetry::ALL[0] {
        return Ok(cells);
    }
    let was_tree = cells.is_tree();
    let tree = tree_of::<L>(cells, budget)?.transformed(symmetry)?;
    // The tree has turned about a corner, which has taken the cell (0, 0) here.
    let (x, y) = symmetry.apply((-2 * CENTRE.0 + 1, -2 * CENTRE.1 + 1));
    let (x, y) = (BigInt::from(CENTRE.0 + (x >> 1)), BigInt::from(CENTRE.1 + (y >> 1)));
    if was_tree {
        shifted::<L>(L::cells_of(tree), &-x, &-y, budget)
    } else {
        tree.flatten((&x, &y), budget).map(L::flat_cells)
    }
}

fn equals<L: Form>(own: Cells, other: Cells, budget: Budget) -> Result<bool> {
    if own.is_tree() || other.is_tree() {
        return tree_of::<L>(own, budget)?.equals(&L::tree_of(other, budget)?);
    }
    Ok(L::flat_cells(L::flat_of(own, budget)?).is_same_flat(&L::flat_cells(L::flat_of(other, budget)?)))
}
