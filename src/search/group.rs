//! The symmetries that a pattern may be asked to have.

use parlor_base::{Error, Result};
use parlor_pattern::{Area, Symmetry};
use parlor_text::quote;

use crate::Cell;

pub const IDENTITY: Symmetry = Symmetry::ALL[0];
pub const FLIP_X: Symmetry = Symmetry::ALL[4];
pub const FLIP_Y: Symmetry = Symmetry::ALL[5];
pub const TRANSPOSE: Symmetry = Symmetry::ALL[6];

/// Bit i says that it holds `Symmetry::ALL[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u16);

/// rlifesrc's spelling comes first.
const NAMES: [(Group, &[&str]); 11] = [
    (Group::NONE, &["C1", "none", "asymmetric"]),
    (Group::LEFT_RIGHT, &["D2|", "mirror", "left-right", "bilateral"]),
    (Group::TOP_BOTTOM, &["D2-", "top-bottom"]),
    (Group(0b0100_0001), &["D2\\", "diagonal"]),
    (Group::ANTIDIAGONAL, &["D2/", "antidiagonal"]),
    (Group(0b0000_0101), &["C2", "half-turn"]),
    (Group(0b0000_1111), &["C4", "quarter-turn"]),
    (Group::BOTH_MIRRORS, &["D4+", "both-mirrors"]),
    (Group(0b1100_0101), &["D4X", "both-diagonals"]),
    (Group(0b1111_1111), &["D8", "full"]),
    (Group::GLIDE, &["glide", "glide-reflection"]),
];

impl Group {
    pub const NONE: Self = Self(1);
    pub const LEFT_RIGHT: Self = Self(0b0001_0001);
    pub const TOP_BOTTOM: Self = Self(0b0010_0001);
    pub const BOTH_MIRRORS: Self = Self(0b0011_0101);
    pub const ANTIDIAGONAL: Self = Self(0b1000_0001);
    /// No phase need be symmetric, but each is the mirror image of the one half a period before.
    pub const GLIDE: Self = Self(0b1_0000_0001);

    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(group, _)| group)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let word = text.trim().replace([' ', '_'], "-");
        let named = NAMES.iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(&word)));
        named.map(|&(group, _)| group).ok_or_else(|| {
            let known = NAMES.map(|(group, names)| match group {
                Self::GLIDE => "or glide".to_string(),
                _ => format!("{} ({})", names[1], names[0]),
            });
            Error::argument(format!("{} is no symmetry; give {}", quote(text), known.join(", ")))
        })
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|&&(group, _)| group == self).map_or("", |(_, names)| names[0])
    }

    pub fn members(self) -> impl Iterator<Item = Symmetry> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| Symmetry::ALL[bit])
    }

    /// By how much it divides the unknown cells.
    pub fn order(self) -> i64 {
        self.0.count_ones().into()
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn needs_square(self) -> bool {
        self.members().any(|member| member.transposes)
    }

    /// Whether a pattern must lie in the middle of the box's width, and of its height.
    pub fn centres(self) -> (bool, bool) {
        (
            self == Self::GLIDE || self.members().any(|member| member.flips_x),
            self.members().any(|member| member.flips_y),
        )
    }
}

/// Where `symmetry` takes a cell, about the middle of `area`, which is square if it transposes.
pub fn about_middle(symmetry: Symmetry, area: Area, (x, y): Cell) -> Cell {
    let twice_middle = (2 * area.x + area.width - 1, 2 * area.y + area.height - 1);
    let (x, y) = symmetry.apply((2 * x - twice_middle.0, 2 * y - twice_middle.1));
    ((x + twice_middle.0) / 2, (y + twice_middle.1) / 2)
}
