//! Joining two patterns cell by cell.

use parlor_base::Result;

use super::flat::{Flat, Unit};

/// Which cells are alive. Where both are, `Or` takes the other pattern's state, and `And` keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logical {
    Or,
    And,
    Xor,
    Subtract,
}

impl Logical {
    #[inline]
    pub fn of_bits(self, own: u64, other: u64) -> u64 {
        match self {
            Self::Or => own | other,
            Self::And => own & other,
            Self::Xor => own ^ other,
            Self::Subtract => own & !other,
        }
    }

    pub fn keeps(self, own: bool, other: bool) -> bool {
        self.of_bits(own.into(), other.into()) != 0
    }

    #[inline]
    pub fn of_states(self, own: u8, other: u8) -> u8 {
        match self.keeps(own != 0, other != 0) {
            false => 0,
            true if other == 0 || self == Self::And => own,
            true => other,
        }
    }
}

impl<U: Unit> Flat<U> {
    pub fn combined(&self, other: &Self, logical: Logical) -> Result<Self> {
        let mut own = self.aligned().peekable();
        let mut other = other.aligned().peekable();
        let mut result = Self::default();
        while let Some(place) = [own.peek(), other.peek()].into_iter().flatten().map(|next| next.0).min() {
            let [own, other] = [&mut own, &mut other].map(|units| {
                let mut unit = U::default();
                while let Some((_, more)) = units.next_if(|next| next.0 == place) {
                    unit = unit.combined(more, Logical::Or);
                }
                unit
            });
            U::push(&mut result, place.1, place.0, own.combined(other, logical))?;
        }
        Ok(result)
    }

    /// The live units in reading order, cut so that x is a multiple of their width, as ((y, x), unit). A place may
    /// come twice running.
    pub fn aligned(&self) -> impl Iterator<Item = ((i64, i64), U)> {
        let parts = self.spans().flat_map(|(x, y, units)| {
            let first = x - x.rem_euclid(U::CELLS);
            let offset = x.rem_euclid(U::CELLS) as u32;
            let unit = move |index: usize| units.get(index).copied().unwrap_or_default();
            (0..=units.len()).map(move |index| {
                ((y, first + U::CELLS * index as i64), unit(index).after(unit(index.wrapping_sub(1)), offset))
            })
        });
        parts.filter(|part| part.1.live() != 0)
    }
}
