//! Where each cell lies in a picture, as a square, a hexagon or a triangle.
//!
//! A hexagonal rule runs on squares that ignore their north-east and south-west neighbours. Drawn with each row half a
//! cell left of the one above, the other six surround the cell. Triangles point down and up by turns, so each is half a
//! side from the next.

use parlor_base::{Result, memory};
use parlor_pattern::rule::Lattice;

/// Cells of this size or more have lines between them.
const SMALLEST_RULED_CELL: usize = 5;

/// The height of an equilateral triangle whose side is 1.
const HEIGHT: f64 = 0.866;

/// In a `map`, a pixel between cells or beyond them all.
pub const LINE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Tiling {
    pub lattice: Lattice,
    pub columns: usize,
    pub rows: usize,
    /// The width of a cell, in pixels.
    pub scale: usize,
    /// Whether the top-left triangle points up.
    pub starts_up: bool,
    /// Whether there are dead cells beyond these, as on the plane.
    pub goes_on: bool,
}

impl Tiling {
    /// The pixels from one column to the next, and from one row to the next.
    fn pitch(&self) -> (usize, usize) {
        let high = |side: usize| (side as f64 * HEIGHT).round() as usize;
        match self.lattice {
            Lattice::Square => (self.scale, self.scale),
            Lattice::Hexagonal => (self.scale, high(self.scale)),
            Lattice::Triangular => (self.scale.div_ceil(2), high(self.scale.next_multiple_of(2))),
        }
    }

    /// How far a hexagon's point reaches into the next row.
    fn overlap(&self) -> usize {
        self.scale / 7
    }

    /// In pixels.
    pub fn size(&self) -> (usize, usize) {
        let (across, down) = self.pitch();
        let width = self.columns * across;
        let height = self.rows * down;
        match self.lattice {
            Lattice::Square => (width, height),
            Lattice::Hexagonal => {
                (width + ((self.rows - 1) * across).div_ceil(2), height + 2 * self.overlap())
            }
            Lattice::Triangular => (width + across, height),
        }
    }

    pub fn longest_side(&self) -> usize {
        self.size().0.max(self.size().1)
    }

    pub fn is_ruled(&self) -> bool {
        self.scale >= SMALLEST_RULED_CELL
    }

    /// The column and row of the cell that holds the middle of a pixel. It may lie beyond the tiling's own.
    fn cell_at(&self, x: usize, y: usize) -> (i64, i64) {
        let (across, down) = self.pitch();
        let column = (x as f64 + 0.5) / across as f64;
        match self.lattice {
            Lattice::Square => ((x / across) as i64, (y / down) as i64),
            Lattice::Hexagonal => {
                let row = (y as f64 + 0.5 - self.overlap() as f64) / down as f64;
                // A point belongs to the nearest middle, which is in one of two rows.
                let [above, below] = [(row - 0.5).floor(), (row + 0.5).floor()].map(|near| {
                    let along = column - (self.rows as f64 - 1.0 - near) / 2.0;
                    let distance = (along - along.floor() - 0.5).hypot((row - near - 0.5) * HEIGHT);
                    (distance, (along.floor() as i64, near as i64))
                });
                if above.0 <= below.0 { above.1 } else { below.1 }
            }
            Lattice::Triangular => {
                let row = (y / down) as i64;
                let depth = ((y % down) as f64 + 0.5) / down as f64;
                // The triangle whose middle is at the left of this strip shares it with the next.
                let left = column as i64 - 1;
                let points_up = ((left + row) % 2 != 0) != self.starts_up;
                let share = if points_up { depth } else { 1.0 - depth };
                (left + i64::from(column.fract() >= share), row)
            }
        }
    }

    /// For each pixel, row by row, the index of its cell, or `LINE`. A dead cell beyond the others has the next index.
    pub fn map(&self) -> Result<Vec<u32>> {
        let (width, height) = self.size();
        let index_of = |x, y| {
            let cell = self.cell_at(x, y);
            let is_inside =
                (0..self.columns as i64).contains(&cell.0) && (0..self.rows as i64).contains(&cell.1);
            if self.is_ruled() && (self.cell_at(x + 1, y) != cell || self.cell_at(x, y + 1) != cell) {
                LINE
            } else if is_inside {
                (cell.1 * self.columns as i64 + cell.0) as u32
            } else if self.goes_on {
                (self.columns * self.rows) as u32
            } else {
                LINE
            }
        };
        memory::collected((0..width * height).map(|at| index_of(at % width, at / width)))
    }
}
