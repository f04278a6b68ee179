//! The eight symmetries of the square.

/// Swaps x and y if it `transposes`, and then negates each that it flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub transposes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Symmetry {
    /// None, one, two and three quarter turns clockwise; mirrors left to right and top to bottom; and mirrors in
    /// the falling and the rising diagonal.
    pub const ALL: [Self; 8] = [
        Self::new(false, false, false),
        Self::new(true, true, false),
        Self::new(false, true, true),
        Self::new(true, false, true),
        Self::new(false, true, false),
        Self::new(false, false, true),
        Self::new(true, false, false),
        Self::new(true, true, true),
    ];

    const fn new(transposes: bool, flips_x: bool, flips_y: bool) -> Self {
        Self { transposes, flips_x, flips_y }
    }

    /// Where a cell goes, about the cell (0, 0).
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        (if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    /// Where a cell of a square goes, about the square's middle. Both count from its top left.
    pub fn within(self, side: usize, (x, y): (usize, usize)) -> (usize, usize) {
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        (if self.flips_x { side - 1 - x } else { x }, if self.flips_y { side - 1 - y } else { y })
    }
}
