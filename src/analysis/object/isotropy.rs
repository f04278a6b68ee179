//! The turns and reflections that make no difference to a rule.

use parlor_pattern::rule::{LifeLike, Neighbourhood};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isotropy {
    Square,
    /// On Golly's skewed grid, where the north-east and south-west are no neighbours.
    Hexagonal,
}

/// Some turns, and then perhaps a reflection in the diagonal.
#[derive(Clone, Copy)]
pub struct Orientation {
    isotropy: Isotropy,
    turns: u8,
    mirrored: bool,
}

impl Isotropy {
    /// `None` for a rule that tells some directions apart.
    pub fn of(rule: LifeLike) -> Option<Self> {
        if let LifeLike::Totalistic(counts) = rule {
            let is_hexagonal = counts.neighbourhood == Neighbourhood::Hexagonal;
            return Some(if is_hexagonal { Self::Hexagonal } else { Self::Square });
        }
        // No turn, a reflection and one turn come first, and all the others follow from them.
        [Self::Square, Self::Hexagonal].into_iter().find(|isotropy| {
            let keeps =
                |way: Orientation| (0..512).all(|block| rule.next(block) == rule.next(way.block(block)));
            isotropy.orientations().take(3).all(keeps)
        })
    }

    pub fn orientations(self) -> impl Iterator<Item = Orientation> {
        (0..if self == Self::Square { 8 } else { 12 }).map(move |index| Orientation {
            isotropy: self,
            turns: index / 2,
            mirrored: index % 2 == 1,
        })
    }
}

impl Orientation {
    pub const UPRIGHT: Self = Self { isotropy: Isotropy::Square, turns: 0, mirrored: false };

    #[inline]
    pub fn place(self, place: (i64, i64)) -> (i64, i64) {
        let (x, y) = (0..self.turns).fold(place, |(x, y), _| match self.isotropy {
            Isotropy::Square => (-y, x),
            Isotropy::Hexagonal => (x - y, x),
        });
        if self.mirrored { (y, x) } else { (x, y) }
    }

    /// The same for an argument of `LifeLike::next`, less the cells that are no neighbours.
    pub fn block(self, block: usize) -> usize {
        let is_square = self.isotropy == Isotropy::Square;
        let mask = if is_square { Neighbourhood::Moore } else { Neighbourhood::Hexagonal }.mask();
        let live = (0..9).filter(|bit| (block & (mask | LifeLike::CENTRE)) >> bit & 1 == 1);
        live.map(|bit| self.place((bit % 3 - 1, bit / 3 - 1))).map(|(x, y)| 1 << (3 * y + x + 4)).sum()
    }
}
