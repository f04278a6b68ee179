//! Rectangles of cells.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::{Error, Kind};

/// How far from the origin a cell may lie outside a tree. Sums and differences of such values fit an `i64`.
pub const MAX_COORDINATE: i64 = 1 << 61;

pub fn too_far() -> Error {
    Error::new(
        Kind::Overflow,
        "cells lie more than 2^61 from the origin or from each other, which only HashLife and macrocell files can hold",
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    /// Around the live cells of a word that has some, whose lowest bit is at (x, y).
    #[inline]
    pub fn of_word(x: i64, y: i64, word: u64) -> Self {
        let first = i64::from(word.trailing_zeros());
        let last = i64::from(word.ilog2());
        Self { x: x + first, y, width: last - first + 1, height: 1 }
    }

    /// The first column past the area.
    #[inline]
    pub fn right(&self) -> i64 {
        self.x + self.width
    }

    /// The first row past the area.
    #[inline]
    pub fn bottom(&self) -> i64 {
        self.y + self.height
    }

    #[inline]
    pub fn contains(&self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (width, height) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    /// Whether they have an `intersection`. It takes no branch, for where the answer is hard to foresee.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.x < other.right())
            & (other.x < self.right())
            & (self.y < other.bottom())
            & (other.y < self.bottom())
    }

    /// With so many more cells on every side.
    #[inline]
    pub fn grown(self, cells: i64) -> Self {
        Self {
            x: self.x - cells,
            y: self.y - cells,
            width: self.width + 2 * cells,
            height: self.height + 2 * cells,
        }
    }

    /// Whether every cell is within `MAX_COORDINATE` of the origin.
    #[inline]
    pub fn is_near(&self) -> bool {
        let near = |start: i64, length: i64| {
            start >= -MAX_COORDINATE && start.checked_add(length).is_some_and(|end| end <= MAX_COORDINATE + 1)
        };
        near(self.x, self.width) && near(self.y, self.height)
    }
}

/// An `Area` of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub x: BigInt,
    pub y: BigInt,
    pub width: BigInt,
    pub height: BigInt,
}

impl Bounds {
    pub fn lies_in(&self, area: Area) -> bool {
        self.to_area().is_some_and(|own| own.union(area) == area)
    }

    /// The part that `is_near`, which may be empty.
    pub fn near_part(&self) -> Area {
        let [x, y, right, bottom] =
            [self.x.clone(), self.y.clone(), &self.x + &self.width, &self.y + &self.height].map(|edge| {
                edge.clamp((-MAX_COORDINATE).into(), (MAX_COORDINATE + 1).into()).to_i64().unwrap_or(0)
            });
        Area { x, y, width: right - x, height: bottom - y }
    }

    /// `None` unless the area `is_near`.
    pub fn to_area(&self) -> Option<Area> {
        let [x, y, width, height] = [&self.x, &self.y, &self.width, &self.height].map(BigInt::to_i64);
        Some(Area { x: x?, y: y?, width: width?, height: height? }).filter(Area::is_near)
    }
}

impl From<Area> for Bounds {
    fn from(area: Area) -> Self {
        Self { x: area.x.into(), y: area.y.into(), width: area.width.into(), height: area.height.into() }
    }
}
