//! A board cut into equal tiles, and what is seen of them through its joined edges.
//!
//! Cells here count from the board's top-left cell, or from the origin on the plane.

use std::iter;

use parlor_base::{Budget, Result};
use parlor_pattern::{Area, Grid, PLANE_SIDE, Soup, Topology};

/// A tile's column and row.
pub type Place = (i64, i64);

#[derive(Clone, Copy)]
pub struct TileGrid {
    /// The board, unless it is the plane.
    pub board: Option<Grid>,
    /// The cell that the others count from.
    pub origin: (i64, i64),
    /// The size of a tile.
    pub width: usize,
    pub height: usize,
}

/// Whether a board has edges that are joined otherwise than a torus's.
pub fn is_twisted(board: &Grid) -> bool {
    !matches!(board.topology, Topology::Dead | Topology::Torus)
}

impl TileGrid {
    pub fn new(board: Option<Grid>, width: usize, height: usize) -> Self {
        Self { board, origin: board.map_or((0, 0), |board| (board.area().x, board.area().y)), width, height }
    }

    /// The tile that holds a cell, and the cell's column and row in it.
    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> (Place, usize, usize) {
        let (width, height) = (self.width as i64, self.height as i64);
        (
            (x.div_euclid(width), y.div_euclid(height)),
            x.rem_euclid(width) as usize,
            y.rem_euclid(height) as usize,
        )
    }

    /// A tile's cells, which may run past the board's edge.
    pub fn area_of(&self, (column, row): Place) -> Area {
        let (width, height) = (self.width as i64, self.height as i64);
        Area { x: column * width, y: row * height, width, height }
    }

    /// The board's cells.
    pub fn whole(&self) -> Option<Area> {
        self.board.map(|Grid { width, height, .. }| Area { x: 0, y: 0, width, height })
    }

    /// Where a soup goes, in the pattern's own coordinates. A tube's goes all the way round it, and is as long as one on
    /// the plane.
    pub fn soup_area(&self) -> Area {
        let Some(Area { x, y, width, height }) = self.board.map(|board| board.area()) else {
            return Soup::ON_THE_PLANE;
        };
        let [(x, width), (y, height)] = [(x, width), (y, height)]
            .map(|side| if side.1 == Grid::MAX_SIDE { (0, PLANE_SIDE) } else { side });
        Area { x, y, width, height }
    }

    /// Fails at once unless all the tiles of `area` fit, twice over.
    pub fn check_room_for(&self, area: Area, tile_bytes: usize, budget: Budget) -> Result<()> {
        let across = (area.width as u128).div_ceil(self.width as u128);
        let down = (area.height as u128).div_ceil(self.height as u128);
        let bytes = (2 * across * down).saturating_mul(tile_bytes as u128);
        budget.check(bytes, format_args!("a board of {}x{}", area.width, area.height))
    }

    /// Cuts a stretch along one side of the board into pieces that each lie in one tile. Each is its start, its
    /// length, and where it starts on the board, unless it is beyond an edge that is not a torus's.
    fn cuts(
        &self,
        start: i64,
        length: i64,
        side: Option<i64>,
        tile: usize,
    ) -> impl Iterator<Item = (i64, i64, Option<i64>)> {
        let wraps = self.board.is_some_and(|board| board.topology == Topology::Torus);
        let (tile, mut at) = (tile as i64, start);
        iter::from_fn(move || {
            let (source, most) = match side {
                None => (Some(at), i64::MAX),
                Some(side) if wraps || (0..side).contains(&at) => {
                    (Some(at.rem_euclid(side)), side - at.rem_euclid(side))
                }
                Some(_) => (None, if at < 0 { -at } else { i64::MAX }),
            };
            let piece = (start + length - at)
                .min(source.map_or(most, |source| most.min(tile - source.rem_euclid(tile))));
            at += piece;
            (piece > 0).then_some((at - piece, piece, source))
        })
    }

    /// Cuts what is seen in `area` into parts that each show one tile. `visit` gets a part, and the cell that
    /// its top-left shows, unless it is beyond a dead edge.
    pub fn for_each_part(&self, area: Area, visit: &mut dyn FnMut(Area, Option<(i64, i64)>)) {
        let twisted = self.board.filter(is_twisted);
        for (y, height, row) in
            self.cuts(area.y, area.height, self.board.map(|board| board.height), self.height)
        {
            for (x, width, column) in
                self.cuts(area.x, area.width, self.board.map(|board| board.width), self.width)
            {
                match (column.zip(row), twisted) {
                    (None, Some(board)) => {
                        let cells = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
                        cells.for_each(|(x, y)| {
                            visit(Area { x, y, width: 1, height: 1 }, board.resolve(x, y))
                        });
                    }
                    (source, _) => visit(Area { x, y, width, height }, source),
                }
            }
        }
    }

    /// Visits the parts of the board within `reach` of `area`, each with the tile that it lies in. They are also the
    /// parts that see `area` from so far.
    pub fn around(
        &self,
        area: Area,
        reach: usize,
        mut visit: impl FnMut(Place, Area) -> Result<()>,
    ) -> Result<()> {
        let mut outcome = Ok(());
        self.for_each_part(area.grown(reach as i64), &mut |part, source| {
            if let (Some((x, y)), Ok(())) = (source, &outcome) {
                outcome = visit(self.locate(x, y).0, Area { x, y, ..part });
            }
        });
        outcome
    }
}
