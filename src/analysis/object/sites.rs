//! Stepping lineages cell by cell under a Life-like rule, which shows just where they act on each other.

use std::mem;

use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};
use parlor_pattern::Grid;
use parlor_pattern::rule::{LifeLike, Neighbourhood};

use super::isotropy::Isotropy;
use super::lineage::{Families, Tag, Tagged};
use crate::world::World;

/// A cell with those of its neighbours that the rule looks at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    /// As for `LifeLike::next`.
    pub block: usize,
    /// For each bit of `block`; meaningless where that is clear.
    pub tags: [Tag; 9],
}

impl Site {
    /// Each live cell's bit of `block`, and its tag.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (usize, Tag)> {
        let mut rest = self.block;
        std::iter::from_fn(move || {
            let index = rest.trailing_zeros() as usize;
            let tag = *self.tags.get(index)?;
            rest &= rest - 1;
            Some((1 << index, tag))
        })
    }

    /// Joins the lineages of all its cells, and returns one of their tags.
    #[inline]
    pub fn join_all(&self, families: &mut Families) -> Tag {
        let mut tags = self.cells().map(|(_, tag)| tag);
        let first = tags.next().unwrap_or_default();
        tags.filter(|&tag| tag != first).for_each(|tag| _ = families.join(first, tag));
        first
    }

    /// With each tag replaced by its family's head.
    pub fn by_family(&self, families: &mut Families) -> Self {
        let mut tags = [0; 9];
        self.cells().for_each(|(bit, tag)| tags[bit.ilog2() as usize] = families.head(tag));
        Self { block: self.block, tags }
    }

    /// The block with only the cells of that tag.
    pub fn part_of(&self, family: Tag) -> usize {
        self.cells().filter(|&(_, tag)| tag == family).map(|(bit, _)| bit).sum()
    }
}

pub struct Sites {
    pub rule: LifeLike,
    /// The cells of a block that the rule looks at.
    mask: usize,
    grid: Option<Grid>,
    spare: Vec<Tagged>,
}

impl Sites {
    /// `None` unless the rule is Life-like.
    pub fn of(world: &World) -> Option<Self> {
        let rule = world.rule.life_like()?;
        let neighbourhood = match rule {
            LifeLike::Totalistic(counts) => counts.neighbourhood,
            _ if world.isotropy == Some(Isotropy::Hexagonal) => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        };
        let mask = neighbourhood.mask() | LifeLike::CENTRE;
        Some(Self { rule, mask, grid: world.board.grid(), spare: Vec::new() })
    }

    /// Advances `cells` a generation. `contact` hears of each dead cell that stays dead between two or more live
    /// ones: that is the only way, besides descent, in which lineages can act on each other.
    pub fn step(
        &mut self,
        cells: &mut Vec<Tagged>,
        families: &mut Families,
        mut contact: impl FnMut(&mut Families, &Site) -> Result<()>,
    ) -> Result<()> {
        if let Some(grid) = self.grid {
            add_halo(grid, cells)?;
        }
        let rule = self.rule;
        let board = self.grid.map(|grid| grid.area());
        let next = &mut self.spare;
        next.clear();
        for_each_site(cells, self.mask, |x, y, site| {
            if board.is_some_and(|board| !board.contains(x, y)) {
                Ok(())
            } else if rule.next(site.block) {
                next.try_push(Tagged { y, x, tag: site.join_all(families), state: 1 })
            } else if site.block & LifeLike::CENTRE != 0 {
                site.join_all(families);
                Ok(())
            } else if site.block.is_power_of_two() {
                Ok(())
            } else {
                contact(families, site)
            }
        })?;
        next.iter_mut().for_each(|cell| cell.tag = families.head(cell.tag));
        mem::swap(cells, next);
        Ok(())
    }

    /// Visits the block around each cell that has live cells in its block, as for `LifeLike::next`.
    pub fn for_each_block(&self, cells: &[Tagged], mut visit: impl FnMut(usize)) -> Result<()> {
        let mut cells = memory::copied(cells)?;
        self.grid.map(|grid| add_halo(grid, &mut cells)).transpose()?;
        for_each_site(&cells, self.mask, |x, y, site| {
            if self.grid.is_none_or(|grid| grid.area().contains(x, y)) {
                visit(site.block);
            }
            Ok(())
        })
    }
}

/// Adds a copy of each cell wherever it is seen from across an edge.
fn add_halo(grid: Grid, cells: &mut Vec<Tagged>) -> Result<()> {
    let area = grid.area();
    let count = cells.len();
    let off_board_around = |(column, row): (i64, i64)| {
        let around = (0..9).map(move |index| (column - 1 + index % 3, row - 1 + index / 3));
        around.filter(|&(column, row)| !area.contains(area.x + column, area.y + row))
    };
    for index in 0..count {
        let Tagged { x, y, .. } = cells[index];
        if x == area.x || y == area.y || x + 1 == area.right() || y + 1 == area.bottom() {
            let cell = (x - area.x, y - area.y);
            let neighbours = off_board_around(cell).filter_map(|(column, row)| grid.resolve(column, row));
            for (column, row) in neighbours.flat_map(off_board_around) {
                if grid.resolve(column, row) == Some(cell) {
                    cells.try_push(Tagged { y: area.y + row, x: area.x + column, ..cells[index] })?;
                }
            }
        }
    }
    if cells.len() > count {
        cells.sort_unstable();
        cells.dedup();
    }
    Ok(())
}

/// Visits, in reading order, each place that has live cells under `mask`.
#[inline]
fn for_each_site(
    mut cells: &[Tagged],
    mask: usize,
    mut visit: impl FnMut(i64, i64, &Site) -> Result<()>,
) -> Result<()> {
    // The rows above, at and below y.
    let mut rows: [&[Tagged]; 3] = Default::default();
    let mut y = 0;
    loop {
        y = match cells.first() {
            _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
            Some(first) => first.y - 1,
            None => return Ok(()),
        };
        let below;
        (below, cells) = cells.split_at(cells.iter().take_while(|cell| cell.y == y + 1).count());
        rows = [rows[1], rows[2], below];

        let mut rest = rows;
        let mut block = 0;
        let mut tags = [0; 9];
        let mut x = 0;
        loop {
            block = block >> 1 & 0b011_011_011;
            x = match rest.iter().filter_map(|row| row.first()).map(|cell| cell.x).min() {
                _ if block != 0 => x + 1,
                Some(leftmost) => leftmost - 1,
                None => break,
            };
            tags = [tags[1], tags[2], 0, tags[4], tags[5], 0, tags[7], tags[8], 0];
            for (index, row) in rest.iter_mut().enumerate() {
                if let [cell, others @ ..] = row
                    && cell.x == x + 1
                {
                    block |= 4 << (3 * index);
                    tags[3 * index + 2] = cell.tag;
                    *row = others;
                }
            }
            if block & mask != 0 {
                visit(x, y, &Site { block: block & mask, tags })?;
            }
        }
    }
}
