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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeLike {
    Totalistic(Counts),
    /// Bit n is `next(n)`. Only for rules that are not outer-totalistic, so that equal rules compare equal.
    /// The table of a MAP, Wolfram or hexagonal rule need not be symmetric in any way.
    Isotropic([u64; 8]),
}

impl LifeLike {
    pub const LIFE: Self =
        Self::Totalistic(Counts { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore });

    /// The cell's own bit in a `next` argument.
    pub const CENTRE: usize = 1 << 4;

    /// The `next` argument in which every cell is alive.
    pub const FULL: usize = 511;

    /// The rule whose `next` is `lives`. It is totalistic if it can be: on `neighbourhood`, or else on hexagons.
    pub fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(usize) -> bool) -> Self {
        let mut table = [0; 8];
        (0..512).for_each(|block| table[block / 64] |= u64::from(lives(block)) << (block % 64));
        let table = Self::Isotropic(table);
        let totalistic = [neighbourhood, Neighbourhood::Hexagonal].map(|neighbourhood| {
            let mut counts = Counts { birth: 0, survival: 0, neighbourhood };
            for block in (0..512).filter(|&block| table.next(block)) {
                let half = if block & Self::CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
                *half |= 1 << (block & neighbourhood.mask()).count_ones();
            }
            Self::Totalistic(counts)
        });
        totalistic.into_iter().find(|rule| table.agrees_with(|block| rule.next(block))).unwrap_or(table)
    }

    pub(super) fn agrees_with(&self, lives: impl Fn(usize) -> bool) -> bool {
        (0..512).all(|block| self.next(block) == lives(block))
    }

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

    /// Itself, or under B0 the rule for inverted cells, in which empty space stays empty. There is none if space flashes.
    pub fn without_b0(self) -> Option<Self> {
        if !self.has_b0() {
            return Some(self);
        }
        self.next(Self::FULL)
            .then(|| Self::from_fn(self.neighbourhood(), |block| !self.next(block ^ Self::FULL)))
    }

    /// The one in its spelling: Moore's if Hensel's letters can spell it, and otherwise the smallest that it needs.
    pub fn neighbourhood(&self) -> Neighbourhood {
        if let Self::Totalistic(counts) = self {
            return counts.neighbourhood;
        }
        let is_symmetric = |block| orientations(block).all(|way| self.next(way) == self.next(block));
        let will_do = |neighbourhood: &Neighbourhood| {
            self.agrees_with(|block| self.next(block & (neighbourhood.mask() | Self::CENTRE)))
        };
        let smaller = [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal].into_iter().find(will_do);
        smaller.filter(|_| !(0..512).all(is_symmetric)).unwrap_or(Neighbourhood::Moore)
    }
}

/// A block in each of its rotations and reflections.
pub(super) fn orientations(block: usize) -> impl Iterator<Item = usize> {
    (0..8).map(move |turn| {
        let moved = |bit: usize| {
            let (row, column) = if turn & 4 == 0 { (bit / 3, bit % 3) } else { (bit % 3, bit / 3) };
            3 * if turn & 2 == 0 { row } else { 2 - row } + if turn & 1 == 0 { column } else { 2 - column }
        };
        (0..9).map(|bit| (block >> bit & 1) << moved(bit)).sum()
    })
}
