//! The rule applied cell by cell: the reference that the engines are tested against.

use rustc_hash::FxHashSet;

use crate::life::board::Board;
use crate::life::pattern::Bitmap;
use crate::life::rule::LifeLike;

pub struct Naive {
    live: FxHashSet<(i64, i64)>,
    rule: LifeLike,
    board: Board,
}

impl Naive {
    pub fn new(cells: &Bitmap, rule: LifeLike, board: Board) -> Self {
        Self { live: cells.cells().collect(), rule, board }
    }

    pub fn bitmap(&self) -> Bitmap {
        Bitmap::from_cells(self.live.iter().copied().collect()).unwrap()
    }

    pub fn toggle(&mut self, x: i64, y: i64) {
        if !self.live.remove(&(x, y)) {
            self.live.insert((x, y));
        }
    }

    pub fn step(&mut self) {
        let this = &*self;
        let block_at = |&(x, y): &(i64, i64)| {
            let is_live = |bit: &i64| {
                self.seen(x - 1 + bit % 3, y - 1 + bit / 3).is_some_and(|cell| self.live.contains(&cell))
            };
            (0..9).filter(is_live).map(|bit| 1 << bit).sum()
        };
        let candidates: FxHashSet<(i64, i64)> = match self.board.grid().map(|grid| grid.area()) {
            Some(area) if self.rule.has_b0() => {
                (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y))).collect()
            }
            _ => self
                .live
                .iter()
                .flat_map(|&(x, y)| (0..9).filter_map(move |bit| this.seen(x - 1 + bit % 3, y - 1 + bit / 3)))
                .collect(),
        };
        self.live = candidates.into_iter().filter(|cell| self.rule.next(block_at(cell))).collect();
    }

    fn seen(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let Some(grid) = self.board.grid() else { return Some((x, y)) };
        let area = grid.area();
        grid.resolve(x - area.x, y - area.y).map(|(column, row)| (area.x + column, area.y + row))
    }
}
