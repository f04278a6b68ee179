//! One generation of a rectangle of cells that are a byte each, for the rules that do not suit bit planes.

mod changes;
mod sums;
mod tree;

use std::sync::Arc;

use parlor_base::Result;
use parlor_pattern::rule::{Generations, Marked, Rule, RuleTree};
use parlor_pattern::tree::ByteLeaf;

pub use self::changes::Changes;
use self::sums::{Parities, Sums, Tables};
use super::Simd;

/// Tables of sums take this many columns at once.
const COLUMNS: usize = 64;

/// A rectangle and its halo, and where the rectangle's next generation goes.
pub struct Rectangle<'a> {
    /// A multiple of the kernel's `grain`.
    pub width: usize,
    pub height: usize,
    /// With the rule's range more on every side. A row starts every `stride` bytes.
    pub cells: &'a [u8],
    pub stride: usize,
    /// Rows of `width`.
    pub next: &'a mut [u8],
}

/// What one thread's kernel keeps from call to call, to save allocating it.
#[derive(Default)]
pub struct Scratch {
    narrow: Tables<u16>,
    wide: Tables<u32>,
}

#[derive(Clone)]
pub enum ByteKernel {
    /// These two are looked up a cell at a time, which suits only HashLife's leaves.
    Generations(Generations),
    Marked(Marked),
    /// With whether the cells are held inverted at even and at odd generations.
    LargerThanLife(Arc<Sums>, Simd, [bool; 2]),
    Tree(Arc<RuleTree>),
}

impl ByteKernel {
    /// On a board that `is_endless`, it takes and gives the cells that differ from empty space.
    pub fn new(rule: &Rule, is_endless: bool, simd: Simd) -> Result<Self> {
        let is_inverted = [false, true].map(|is_odd| is_endless && rule.is_inverted_at(is_odd));
        Ok(match *rule {
            Rule::LifeLike(rule) => Self::Generations(Generations { rule, states: 2 }),
            Rule::Generations(rule) => Self::Generations(rule),
            Rule::Marked(rule) => Self::Marked(rule),
            Rule::LargerThanLife(ref rule) => {
                Self::LargerThanLife(Arc::new(Sums::new(rule)?), simd, is_inverted)
            }
            Rule::Tree(ref tree) => Self::Tree(tree.clone()),
        })
    }

    pub fn rule(&self) -> Rule {
        match self {
            Self::Generations(rule) => Rule::Generations(*rule),
            Self::Marked(rule) => Rule::Marked(*rule),
            Self::LargerThanLife(sums, ..) => Rule::LargerThanLife(sums.rule.clone()),
            Self::Tree(tree) => Rule::Tree(tree.clone()),
        }
    }

    pub fn range(&self) -> usize {
        if let Self::LargerThanLife(sums, ..) = self { sums.rule.reach() } else { 1 }
    }

    /// The columns that it computes at once.
    pub fn grain(&self) -> usize {
        if let Self::LargerThanLife(..) = self { COLUMNS } else { 1 }
    }

    /// The columns and rows that are worth a call: few where each cell is dear, and otherwise long rows, and many
    /// beside the halo.
    pub fn best_size(&self) -> (usize, usize) {
        let Self::LargerThanLife(sums, ..) = self else { return (32, 32) };
        let side = (3 * sums.rule.reach()).next_multiple_of(COLUMNS);
        (side.max(8 * COLUMNS), side)
    }

    /// The most `Scratch` that it takes, for each cell of a rectangle and its halo.
    pub fn scratch_per_cell(&self) -> usize {
        if let Self::LargerThanLife(sums, ..) = self { sums.bytes_per_cell() } else { 0 }
    }

    /// Whether even and odd generations differ, so that a cell that stays as it is in one may not in the next.
    pub fn alternates(&self) -> bool {
        matches!(self, Self::LargerThanLife(.., [false, true]))
    }

    /// From a generation that `is_odd` or not, for a rectangle whose first cell's x + y is odd or not.
    pub fn step(
        &self,
        rectangle: Rectangle,
        is_odd: bool,
        starts_odd: bool,
        scratch: &mut Scratch,
    ) -> Result<()> {
        match self {
            Self::Generations(_) | Self::Marked(_) => unreachable!("tiles of these have bit planes"),
            Self::LargerThanLife(sums, simd, is_inverted) => {
                let is_inverted = [is_odd, !is_odd].map(|is_odd| is_inverted[usize::from(is_odd)]);
                let parities = Parities { is_inverted, starts_odd };
                if sums.is_narrow {
                    sums.step(rectangle, parities, *simd, &mut scratch.narrow)?;
                } else {
                    sums.step(rectangle, parities, *simd, &mut scratch.wide)?;
                }
            }
            Self::Tree(tree) => tree::step(tree, rectangle),
        }
        Ok(())
    }

    /// For HashLife, under a rule of range 1: the middle of a square of 8x8 cells after one or two generations.
    pub fn future(&self, square: &[[u8; 8]; 8], generations: u32) -> ByteLeaf {
        match self {
            Self::Generations(rule) => tree::future(square, generations, |block| rule.next(block)),
            Self::Marked(rule) => tree::future(square, generations, |block| rule.next(block)),
            Self::Tree(rule) if rule.cells.len() == 5 => {
                tree::future(square, generations, tree::von_neumann(rule))
            }
            Self::Tree(rule) => tree::future(square, generations, tree::moore(rule)),
            _ => unreachable!("HashLife is not given this rule"),
        }
    }
}
