//! One generation of a rectangle of cells that are a byte each, under a rule of any family.

mod ageing;
mod changes;
mod sums;
mod tree;

use std::sync::Arc;

use parlor_base::Result;
use parlor_pattern::rule::{Generations, LifeLike, Marked, Rule, RuleTree};
use parlor_pattern::tree::ByteLeaf;

use self::ageing::Ageing;
pub use self::changes::Changes;
use self::sums::{Parities, Sums, Tables};
use super::{Kernel, Simd};

/// The vector kernels take this many columns at once.
const COLUMNS: usize = 64;

/// A rectangle and its halo, and where the rectangle's next generation goes.
pub struct Rectangle<'a> {
    /// Multiples of the kernel's `grain`.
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
    bytes: Vec<u8>,
    narrow: Tables<u16>,
    wide: Tables<u32>,
}

#[derive(Clone)]
pub enum ByteKernel {
    Generations(Generations, Kernel),
    /// Two-state rules for even and for odd generations.
    Alternating([Kernel; 2]),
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
            Rule::LifeLike(rule) => {
                Self::Generations(Generations { rule, states: 2 }, Kernel::new(rule, simd))
            }
            Rule::Generations(generations) => {
                Self::Generations(generations, Kernel::new(generations.rule, simd))
            }
            Rule::Marked(rule) => Self::Marked(rule),
            Rule::LargerThanLife(ref rule) => {
                Self::LargerThanLife(Arc::new(Sums::new(rule)?), simd, is_inverted)
            }
            Rule::Tree(ref tree) => Self::Tree(tree.clone()),
        })
    }

    pub fn alternating(rules: [LifeLike; 2], simd: Simd) -> Self {
        Self::Alternating(rules.map(|rule| Kernel::new(rule, simd)))
    }

    pub fn range(&self) -> usize {
        if let Self::LargerThanLife(sums, ..) = self { sums.rule.reach() } else { 1 }
    }

    /// The columns and rows that it computes at once.
    pub fn grain(&self) -> (usize, usize) {
        match self {
            Self::Generations(..) | Self::Alternating(_) => (COLUMNS, ageing::STRIPS),
            Self::LargerThanLife(..) => (COLUMNS, 1),
            Self::Marked(_) | Self::Tree(_) => (1, 1),
        }
    }

    /// The columns and rows that are worth a call: few where each cell is dear, and otherwise long rows, and many
    /// beside the halo.
    pub fn best_size(&self) -> (usize, usize) {
        match self {
            Self::Marked(_) | Self::Tree(_) => (32, 32),
            Self::LargerThanLife(sums, ..) => {
                let side = (3 * sums.rule.reach()).next_multiple_of(COLUMNS);
                (side.max(8 * COLUMNS), side)
            }
            _ => (8 * COLUMNS, 32),
        }
    }

    /// The most `Scratch` that it takes, for each cell of a rectangle and its halo.
    pub fn scratch_per_cell(&self) -> usize {
        if let Self::LargerThanLife(sums, ..) = self { sums.bytes_per_cell() } else { 1 }
    }

    /// Whether even and odd generations differ, so that a cell that stays as it is in one may not in the next.
    pub fn alternates(&self) -> bool {
        matches!(self, Self::Alternating(_) | Self::LargerThanLife(.., [false, true]))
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
            Self::Generations(rule, kernel) => {
                kernel.run(Ageing::new(rectangle, rule.states, &mut scratch.bytes)?)
            }
            Self::Alternating(kernels) => {
                kernels[usize::from(is_odd)].run(Ageing::new(rectangle, 2, &mut scratch.bytes)?)
            }
            Self::Marked(rule) => tree::step_by(rectangle, |block| rule.next(block)),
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

    /// Whether a square's future depends only on the cells within one of it, as HashLife needs.
    pub fn can_hash(&self) -> bool {
        matches!(self, Self::Generations(..) | Self::Marked(_) | Self::Tree(_))
    }

    /// The middle of a square of 8x8 cells after one or two generations, if it `can_hash`.
    pub fn future(&self, square: &[[u8; 8]; 8], generations: u32) -> ByteLeaf {
        match self {
            Self::Generations(rule, _) => tree::future(square, generations, |block| rule.next(block)),
            Self::Marked(rule) => tree::future(square, generations, |block| rule.next(block)),
            Self::Tree(rule) if rule.cells.len() == 5 => {
                tree::future(square, generations, tree::von_neumann(rule))
            }
            Self::Tree(rule) => tree::future(square, generations, tree::moore(rule)),
            _ => unreachable!("HashLife is not given this rule"),
        }
    }
}

/// Makes `items` at least so long, and gives that many.
fn at_least<T: Copy + Default>(items: &mut Vec<T>, length: usize) -> Result<&mut [T]> {
    items.try_reserve_exact(length.saturating_sub(items.len()))?;
    items.resize(length.max(items.len()), T::default());
    Ok(&mut items[..length])
}
