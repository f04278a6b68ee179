//! The rule applied cell by cell: the reference that the engines are tested against.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

pub struct Naive {
    live: FxHashSet<(i64, i64)>,
    rule: Rule,
    board: Board,
}

impl Naive {
    pub fn new(cells: &Bitmap, rule: Rule, board: Board) -> Self {
        Self { live: cells.cells().collect(), rule, board }
    }

    pub fn bitmap(&self) -> Bitmap {
        Bitmap::from_cells(self.live.iter().copied().collect()).unwrap()
    }

    pub fn step_once(&mut self) {
        let mut blocks: FxHashMap<(i64, i64), usize> = FxHashMap::default();
        match self.board {
            Board::Plane => {
                for (&(x, y), bit) in self.live.iter().flat_map(|cell| (0..9).map(move |bit| (cell, bit))) {
                    *blocks.entry((x + 1 - bit % 3, y + 1 - bit / 3)).or_default() |= 1 << bit;
                }
            }
            Board::Bounded(grid) => {
                let area = grid.area();
                for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
                    let is_live = |bit: &i64| {
                        let seen = grid.resolve(x - 1 + bit % 3, y - 1 + bit / 3);
                        seen.is_some_and(|(x, y)| self.live.contains(&(area.x + x, area.y + y)))
                    };
                    blocks.insert((area.x + x, area.y + y), (0..9).filter(is_live).map(|bit| 1 << bit).sum());
                }
            }
        }
        self.live =
            blocks.into_iter().filter(|&(_, block)| self.rule.next(block)).map(|(cell, _)| cell).collect();
    }
}

impl Engine for Naive {
    fn step(&mut self, left: &mut BigUint, progress: &mut Progress) -> Result<()> {
        while *left != BigUint::ZERO {
            progress.poll(0.0)?;
            self.step_once();
            *left -= 1u8;
        }
        Ok(())
    }
    fn population(&self) -> Result<BigUint> {
        Ok(self.live.len().into())
    }
    fn bounds(&self) -> Result<Option<Bounds>> {
        self.cells()?.bounds()
    }
    fn get(&self, x: i64, y: i64) -> bool {
        self.live.contains(&(x, y))
    }
    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let _ = if alive { self.live.insert((x, y)) } else { self.live.remove(&(x, y)) };
        Ok(())
    }
    fn cells(&self) -> Result<Cells> {
        Ok(Cells::Flat(self.bitmap()))
    }
    fn replace(&mut self, cells: Cells) -> Result<()> {
        self.live = cells.into_bitmap(Budget::default())?.cells().collect();
        Ok(())
    }
    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.live.iter().for_each(|&(x, y)| canvas.add_word(x, y, 1));
        Ok(())
    }
}
