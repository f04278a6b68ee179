//! A set of cells in any of its four forms, and changing between them.

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Result};

use super::tree::{BitLeaf, ByteLeaf, Leaf, Tree};
use super::{Bitmap, Bounds, Bytemap, Flat};

const ORIGIN: (&BigInt, &BigInt) = (&BigInt::ZERO, &BigInt::ZERO);

/// In whichever form they came. Under a rule of many states, two-state cells are in states 0 and 1.
pub enum Cells {
    Flat(Bitmap),
    Tree(Tree),
    FlatStates(Bytemap),
    StateTree(Tree<ByteLeaf>),
}

/// The forms of `Cells` that go with a kind of leaf.
pub trait Form: Leaf {
    fn as_flat(cells: &Cells) -> Option<&Flat<Self::Unit>>;
    fn as_tree(cells: &Cells) -> Option<&Tree<Self>>;
    fn flat_of(cells: Cells, budget: Budget) -> Result<Flat<Self::Unit>>;
    fn tree_of(cells: Cells, budget: Budget) -> Result<Tree<Self>>;
    fn flat_cells(flat: Flat<Self::Unit>) -> Cells;
    fn cells_of(tree: Tree<Self>) -> Cells;
}

impl Form for BitLeaf {
    fn as_flat(cells: &Cells) -> Option<&Bitmap> {
        if let Cells::Flat(bitmap) = cells { Some(bitmap) } else { None }
    }

    fn as_tree(cells: &Cells) -> Option<&Tree> {
        if let Cells::Tree(tree) = cells { Some(tree) } else { None }
    }

    fn flat_of(cells: Cells, budget: Budget) -> Result<Bitmap> {
        cells.into_bitmap(budget)
    }

    fn tree_of(cells: Cells, budget: Budget) -> Result<Tree> {
        cells.into_tree(budget)
    }

    fn flat_cells(bitmap: Bitmap) -> Cells {
        Cells::Flat(bitmap)
    }

    fn cells_of(tree: Tree) -> Cells {
        Cells::Tree(tree)
    }
}

impl Form for ByteLeaf {
    fn as_flat(cells: &Cells) -> Option<&Bytemap> {
        if let Cells::FlatStates(bytemap) = cells { Some(bytemap) } else { None }
    }

    fn as_tree(cells: &Cells) -> Option<&Tree<Self>> {
        if let Cells::StateTree(tree) = cells { Some(tree) } else { None }
    }

    fn flat_of(cells: Cells, budget: Budget) -> Result<Bytemap> {
        cells.into_bytemap(budget)
    }

    fn tree_of(cells: Cells, budget: Budget) -> Result<Tree<Self>> {
        cells.into_state_tree(budget)
    }

    fn flat_cells(bytemap: Bytemap) -> Cells {
        Cells::FlatStates(bytemap)
    }

    fn cells_of(tree: Tree<Self>) -> Cells {
        Cells::StateTree(tree)
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Flat(Bitmap::default())
    }
}

impl Cells {
    pub fn is_tree(&self) -> bool {
        matches!(self, Self::Tree(_) | Self::StateTree(_))
    }

    /// Whether its form has room for states above 1.
    pub fn has_states(&self) -> bool {
        matches!(self, Self::FlatStates(_) | Self::StateTree(_))
    }

    /// Whether both lie flat in one form, and are the same.
    pub fn is_same_flat(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Flat(own), Self::Flat(other)) => own == other,
            (Self::FlatStates(own), Self::FlatStates(other)) => own == other,
            _ => false,
        }
    }

    /// The cells in any state but 0.
    pub fn population(&self) -> Result<BigUint> {
        match self {
            Self::Flat(bitmap) => Ok(bitmap.population().into()),
            Self::Tree(tree) => tree.population(),
            Self::FlatStates(bytemap) => Ok(bytemap.population().into()),
            Self::StateTree(tree) => tree.population(),
        }
    }

    /// The live cells whose state `is_counted`.
    pub fn count_where(&self, is_counted: fn(u8) -> bool) -> Result<BigUint> {
        match self {
            Self::FlatStates(bytemap) => Ok(bytemap.cells().filter(|cell| is_counted(cell.2)).count().into()),
            Self::StateTree(tree) => {
                tree.count(|leaf| leaf.cells().filter(|cell| is_counted(cell.2)).count() as u32)
            }
            _ if is_counted(1) => self.population(),
            _ => Ok(BigUint::ZERO),
        }
    }

    /// With each state changed. `change` leaves 0 and 1 as they are.
    pub fn with_states(self, change: fn(u8) -> u8, budget: Budget) -> Result<Self> {
        match self {
            Self::FlatStates(bytemap) => {
                let mut changed = Bytemap::default();
                bytemap.cells().try_for_each(|(x, y, state)| changed.push_states(x, y, &[change(state)]))?;
                Ok(Self::FlatStates(changed))
            }
            Self::StateTree(tree) => {
                let mut changed = Tree::new(budget)?;
                changed.copy_root_with(&tree, |leaf: &ByteLeaf| leaf.map(|row| row.map(change)))?;
                Ok(Self::StateTree(changed))
            }
            two_states => Ok(two_states),
        }
    }

    pub fn bounds(&self) -> Result<Option<Bounds>> {
        match self {
            Self::Flat(bitmap) => Ok(bitmap.bounds().map(Bounds::from)),
            Self::Tree(tree) => tree.bounds(),
            Self::FlatStates(bytemap) => Ok(bytemap.bounds().map(Bounds::from)),
            Self::StateTree(tree) => tree.bounds(),
        }
    }

    /// No state is higher. Two-state cells give 1, even if none is alive.
    pub fn highest_state(&self) -> Result<u8> {
        match self {
            Self::Flat(_) | Self::Tree(_) => Ok(1),
            Self::FlatStates(bytemap) => Ok(bytemap.highest_state()),
            Self::StateTree(tree) => tree.highest_state(),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Flat(bitmap) => bitmap.bytes(),
            Self::Tree(tree) => tree.bytes(),
            Self::FlatStates(bytemap) => bytemap.bytes(),
            Self::StateTree(tree) => tree.bytes(),
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(match self {
            Self::Flat(bitmap) => Self::Flat(bitmap.try_clone()?),
            Self::Tree(tree) => Self::Tree(tree.try_clone()?),
            Self::FlatStates(bytemap) => Self::FlatStates(bytemap.try_clone()?),
            Self::StateTree(tree) => Self::StateTree(tree.try_clone()?),
        })
    }

    fn check_two_states(&self) -> Result<()> {
        match self.highest_state()? {
            0 | 1 => Ok(()),
            state => Err(Error::new(
                Kind::Unsupported,
                format!("the pattern has cells in state {state}, and this takes only two states"),
            )),
        }
    }

    /// Fails for a state above 1, and, before it allocates, for a tree that is too large or too far out.
    pub fn into_bitmap(self, budget: Budget) -> Result<Bitmap> {
        self.check_two_states()?;
        match self {
            Self::Flat(bitmap) => Ok(bitmap),
            Self::Tree(tree) => tree.flatten(ORIGIN, budget),
            states => states.into_bytemap(budget)?.live_cells(),
        }
    }

    /// Fails for a state above 1.
    pub fn into_tree(self, budget: Budget) -> Result<Tree> {
        self.check_two_states()?;
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::StateTree(tree) => tree.with_other_leaves(budget),
            flat => Tree::from_flat(&flat.into_bitmap(budget)?, ORIGIN, budget),
        }
    }

    /// Fails, before it allocates, for a tree that is too large or too far out.
    pub fn into_bytemap(self, budget: Budget) -> Result<Bytemap> {
        match self {
            Self::FlatStates(bytemap) => Ok(bytemap),
            Self::StateTree(tree) => tree.flatten(ORIGIN, budget),
            two_states => Bytemap::from_bitmap(&two_states.into_bitmap(budget)?, budget),
        }
    }

    pub fn into_state_tree(self, budget: Budget) -> Result<Tree<ByteLeaf>> {
        match self {
            Self::StateTree(tree) => Ok(tree),
            Self::Tree(tree) => tree.with_other_leaves(budget),
            flat => Tree::from_flat(&flat.into_bytemap(budget)?, ORIGIN, budget),
        }
    }
}
