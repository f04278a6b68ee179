//! Which cells are near each other, for the rules whose neighbours are known only by their range.

use parlor_pattern::Grid;
use parlor_pattern::rule::{Lattice, Rule};

use super::lineage::{Families, Tag, Tagged};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct Vicinity {
    pub range: i64,
    /// Whether distance is counted in hexagons, and not in squares.
    is_hexagonal: bool,
    grid: Option<Grid>,
}

impl Vicinity {
    pub fn of(world: &World) -> Self {
        // Weights and masks may fill the square, whatever grid they are drawn on.
        let fills_square = matches!(world.rule, Rule::LargerThanLife(_));
        let is_hexagonal = world.rule.lattice() == Lattice::Hexagonal && !fills_square;
        Self { range: world.range(), is_hexagonal, grid: world.board.grid() }
    }

    /// Joins the families of any two cells that are within `distance`.
    pub fn join_near(self, cells: &[Tagged], distance: i64, families: &mut Families) {
        for pair in cells.windows(2) {
            if pair[0].y == pair[1].y && pair[1].x - pair[0].x <= distance {
                families.join(pair[0].tag, pair[1].tag);
            }
        }
        for cell in cells {
            self.for_each_near(cells, (cell.x, cell.y), distance, |tag| _ = families.join(cell.tag, tag));
        }
    }

    /// Visits each family that has cells within `distance` of a place, if cells that near in a row are of one family.
    /// A stretch of a row then holds two families at the most, so its first and last cells will do.
    pub fn for_each_near(
        self,
        cells: &[Tagged],
        (x, y): (i64, i64),
        distance: i64,
        mut visit: impl FnMut(Tag),
    ) {
        let board = self.grid.map(|grid| (grid, grid.area()));
        let mut rest = cells;
        for dy in -distance..=distance {
            let skew = if self.is_hexagonal { dy } else { 0 };
            let row = y + dy;
            let left = x - distance + skew.max(0);
            let right = x + distance + skew.min(0);
            rest = &rest[rest.partition_point(|cell| (cell.y, cell.x) < (row, left))..];
            let most = &rest[..rest.len().min((right - left + 1) as usize)];
            let stretch = &most[..most.partition_point(|cell| (cell.y, cell.x) <= (row, right))];
            stretch.first().into_iter().chain(stretch.last()).for_each(|cell| visit(cell.tag));

            let Some((grid, area)) = board else { continue };
            if area.contains(left, row) && area.contains(right, row) {
                continue;
            }
            let beyond = (left..=right).filter(|&x| !area.contains(x, row));
            for (column, row) in beyond.filter_map(|x| grid.resolve(x - area.x, row - area.y)) {
                let found =
                    cells.binary_search_by_key(&(area.y + row, area.x + column), |cell| (cell.y, cell.x));
                found.into_iter().for_each(|index| visit(cells[index].tag));
            }
        }
    }
}
