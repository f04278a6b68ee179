//! Where the cells live: the plane, or a rectangle or endless strip whose edges are joined as in Golly.

mod share;
mod spelling;

pub use self::share::Share;
use super::area::Area;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Plane,
    Bounded(Grid),
    Tube(Tube),
}

impl Board {
    /// The assignment's board.
    pub const CLASSIC: Self = Self::Bounded(Grid::CLASSIC);

    /// For a board that is bounded both ways.
    pub fn grid(&self) -> Option<Grid> {
        if let Self::Bounded(grid) = self { Some(*grid) } else { None }
    }

    /// As `grid`, but a tube counts as a grid whose ends are too far away to reach.
    pub fn extent(&self) -> Option<Grid> {
        let Self::Tube(Tube { edges, size, is_joined }) = *self else { return self.grid() };
        let (width, height) =
            if edges == Edges::TopAndBottom { (Grid::MAX_SIDE, size) } else { (size, Grid::MAX_SIDE) };
        Some(Grid { width, height, topology: if is_joined { Topology::Torus } else { Topology::Dead } })
    }

    /// The cell that is seen at (x, y), or `None` beyond a dead edge.
    pub fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let Some(grid) = self.extent() else { return Some((x, y)) };
        let corner = grid.area();
        grid.resolve(x - corner.x, y - corner.y).map(|(column, row)| (corner.x + column, corner.y + row))
    }
}

/// A board with one pair of edges, `size` cells apart, that is endless the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tube {
    pub edges: Edges,
    pub size: i64,
    /// If not, everything beyond them is dead.
    pub is_joined: bool,
}

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    TopAndBottom,
    LeftAndRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Everything beyond the edges is dead.
    Dead,
    Torus,
    /// A torus with one pair of edges joined some cells out of line.
    Shifted(Edges, i64),
    /// One pair of edges is joined with a twist, and perhaps one cell out of line.
    Klein {
        twisted: Edges,
        shifted: bool,
    },
    /// Both pairs of edges are joined with a twist.
    Cross,
    /// The top is joined to the left, and the bottom to the right. The board is square.
    Sphere,
}

/// A bounded board. Its sides are from 1 to `MAX_SIDE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: i64,
    pub height: i64,
    pub topology: Topology,
}

impl Grid {
    pub const CLASSIC: Self = Self::torus(80, 25);
    pub const MAX_SIDE: i64 = 1 << 60;

    pub const fn torus(width: i64, height: i64) -> Self {
        Self { width, height, topology: Topology::Torus }
    }

    /// The board's cells, in Golly's coordinates.
    pub fn area(&self) -> Area {
        Area { x: -(self.width / 2), y: -(self.height / 2), width: self.width, height: self.height }
    }

    /// The cell that is seen at (column, row), or `None` beyond a dead edge. Both count from the top-left
    /// cell.
    pub fn resolve(&self, column: i64, row: i64) -> Option<(i64, i64)> {
        let (width, height) = (self.width, self.height);
        // How many edges lie between the place and the board.
        let (across, down) = (column.div_euclid(width), row.div_euclid(height));
        let wrap = |x: i64, y: i64| (x.rem_euclid(width), y.rem_euclid(height));
        let flip = |at: i64, crossings: i64, shifted: bool| match crossings & 1 {
            0 => at,
            _ => -1 - i64::from(shifted) - at,
        };
        let slid = |crossings: i64, shift: i64, side: i64| {
            (i128::from(crossings) * i128::from(shift) % i128::from(side)) as i64
        };
        let mirrored = || wrap(flip(column, across, false), flip(row, down, false));
        Some(match self.topology {
            _ if across == 0 && down == 0 => (column, row),
            Topology::Dead => return None,
            Topology::Torus => wrap(column, row),
            Topology::Shifted(Edges::TopAndBottom, shift) => wrap(column + slid(down, shift, width), row),
            Topology::Shifted(Edges::LeftAndRight, shift) => wrap(column, row + slid(across, shift, height)),
            Topology::Klein { twisted: Edges::TopAndBottom, shifted } => {
                wrap(flip(column, down, shifted), row)
            }
            Topology::Klein { twisted: Edges::LeftAndRight, shifted } => {
                wrap(column, flip(row, across, shifted))
            }
            // A corner of these two is its own diagonal neighbour.
            Topology::Cross | Topology::Sphere if across != 0 && down != 0 => mirrored(),
            Topology::Cross => wrap(flip(column, down, false), flip(row, across, false)),
            Topology::Sphere => (mirrored().1, mirrored().0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As bgolly 3.3 computes it.
    #[test]
    fn a_shifted_klein_bottle_is_twisted_and_then_shifted_back() {
        let grid = Board::parse("K4*+1,3").unwrap().grid().unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(|column| grid.resolve(column, -1).unwrap()),
            [(2, 2), (1, 2), (0, 2), (3, 2)]
        );
    }
}
