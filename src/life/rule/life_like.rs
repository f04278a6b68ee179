//! Two-state rules on the eight nearest neighbours.

/// Which of the eight cells around a cell count as its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// All but the north-east and south-west, as in Golly.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours' bits in a `LifeLike::next` argument.
    pub const fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// An outer-totalistic rule: bit n is set if n live neighbours give a birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
    pub neighbourhood: Neighbourhood,
}

/// Every rule is the same when x and y are swapped, which the kernels rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeLike {
    Totalistic(Counts),
    /// Bit n is `next(n)`. Only for rules that are not outer-totalistic, so that equal rules compare equal.
    Isotropic([u64; 8]),
}

impl LifeLike {
    pub const LIFE: Self =
        Self::Totalistic(Counts { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore });

    /// The cell's own bit in a `next` argument.
    pub const CENTRE: usize = 1 << 4;

    /// Whether a cell lives on. Bit `3 * row + column` of `block` is a cell of the 3x3 block around it,
    /// counted from the top left.
    pub fn next(&self, block: usize) -> bool {
        match self {
            Self::Totalistic(counts) => {
                let allowed = if block & Self::CENTRE == 0 { counts.birth } else { counts.survival };
                allowed >> (block & counts.neighbourhood.mask()).count_ones() & 1 == 1
            }
            Self::Isotropic(table) => table[block / 64] >> (block % 64) & 1 == 1,
        }
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.next(0)
    }
}
