//! Stepping a pattern cell by cell, to learn which of its cells have to do with each other.
//!
//! Each starting cell founds a lineage. Lineages join when live cells are neighbours, or share in a birth.
//! No rule here has B0, so every later cell belongs to one.

use std::mem;

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result, memory};
use parlor_pattern::rule::{LifeLike, Neighbourhood};
use parlor_pattern::{Bitmap, Grid};

use super::symmetry::Symmetry;
use crate::run::World;

/// A lineage is known by the index of any starting cell in it.
pub type Tag = u32;

/// Ordered as cells are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tagged {
    pub y: i64,
    pub x: i64,
    pub tag: Tag,
}

/// What this file and a survey hold for each live cell, generously.
const BYTES_A_CELL: u128 = 192;

/// A union-find forest.
pub struct Families(Vec<Tag>);

impl Families {
    /// The one tag that stands for all those joined to `tag`: the least.
    #[inline]
    pub fn head(&mut self, mut tag: Tag) -> Tag {
        while self.0[tag as usize] != tag {
            self.0[tag as usize] = self.0[self.0[tag as usize] as usize];
            tag = self.0[tag as usize];
        }
        tag
    }

    /// Returns whether they were apart.
    #[inline]
    pub fn join(&mut self, one: Tag, other: Tag) -> bool {
        let (one, other) = (self.head(one), self.head(other));
        self.0[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// Joins the lineages of all the cells at `site`, and returns one of their tags.
    #[inline]
    pub fn join_all(&mut self, site: &Site) -> Tag {
        let mut tags = site.cells().map(|(_, tag)| tag);
        let first = tags.next().unwrap_or_default();
        tags.filter(|&tag| tag != first).for_each(|tag| _ = self.join(first, tag));
        first
    }
}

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
}

pub struct Lineages {
    pub rule: LifeLike,
    /// The cells of a block that the rule looks at.
    mask: usize,
    grid: Option<Grid>,
    budget: Budget,
    /// In reading order.
    pub cells: Vec<Tagged>,
    spare: Vec<Tagged>,
    pub families: Families,
}

impl Lineages {
    pub fn new(world: &World, cells: &Bitmap) -> Result<Self> {
        let rule = world.rule.life_like().expect("only two-state patterns are cut into objects");
        let neighbourhood = match rule {
            LifeLike::Totalistic(counts) => counts.neighbourhood,
            _ if world.symmetry == Some(Symmetry::Hexagonal) => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        };
        let (mask, grid, budget) =
            (neighbourhood.mask() | LifeLike::CENTRE, world.board.grid(), world.budget());
        check_room(budget, cells.population())?;
        let cells = memory::collected((0..).zip(cells.cells()).map(|(tag, (x, y))| Tagged { y, x, tag }))?;
        let families = Families(memory::collected(0..cells.len() as Tag)?);
        Ok(Self { rule, mask, grid, budget, cells, spare: Vec::new(), families })
    }

    pub fn places(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells.iter().map(|cell| (cell.x, cell.y))
    }

    /// Advances a generation. `contact` hears of each dead cell that stays dead between two or more live
    /// ones: that is the only other way in which lineages can act on each other.
    pub fn step(&mut self, mut contact: impl FnMut(&mut Families, &Site) -> Result<()>) -> Result<()> {
        check_room(self.budget, self.cells.len() as u64)?;
        let (rule, grid) = (self.rule, self.grid);
        if let Some(grid) = grid {
            add_halo(grid, &mut self.cells)?;
        }
        let (board, families, next) = (grid.map(|grid| grid.area()), &mut self.families, &mut self.spare);
        next.clear();
        for_each_site(&self.cells, self.mask, |x, y, site| {
            if board.is_some_and(|board| !board.contains(x, y)) {
                Ok(())
            } else if rule.next(site.block) {
                next.try_push(Tagged { y, x, tag: families.join_all(site) })
            } else if site.block & LifeLike::CENTRE != 0 {
                families.join_all(site);
                Ok(())
            } else if site.block.is_power_of_two() {
                Ok(())
            } else {
                contact(families, site)
            }
        })?;
        next.iter_mut().for_each(|cell| cell.tag = families.head(cell.tag));
        mem::swap(&mut self.cells, &mut self.spare);
        Ok(())
    }

    /// Visits the block around each cell that has live cells in its block, as for `LifeLike::next`.
    pub fn for_each_block(&self, mut visit: impl FnMut(usize)) -> Result<()> {
        let mut cells = memory::copied(&self.cells)?;
        self.grid.map(|grid| add_halo(grid, &mut cells)).transpose()?;
        for_each_site(&cells, self.mask, |x, y, site| {
            if self.grid.is_none_or(|grid| grid.area().contains(x, y)) {
                visit(site.block);
            }
            Ok(())
        })
    }

    /// `step`, for a caller that wants only the cells.
    pub fn advance(&mut self) -> Result<()> {
        self.step(|_, _| Ok(()))
    }
}

/// Makes something of the cells of each tag.
pub fn gather<T>(mut cells: Vec<Tagged>, make: impl Fn(Tag, Bitmap) -> T) -> Result<Vec<T>> {
    cells.sort_unstable_by_key(|cell| (cell.tag, cell.y, cell.x));
    let mut made = Vec::new();
    for family in cells.chunk_by(|one, other| one.tag == other.tag) {
        let mut bitmap = Bitmap::default();
        family.iter().try_for_each(|cell| bitmap.push_word(cell.x, cell.y, 1))?;
        made.try_push(make(family[0].tag, bitmap))?;
    }
    Ok(made)
}

fn check_room(budget: Budget, population: u64) -> Result<()> {
    let too_many_tags = population > Tag::MAX.into();
    let bytes = if too_many_tags { u128::MAX } else { u128::from(population) * BYTES_A_CELL };
    budget.check(bytes, "telling the pattern's objects apart")
}

/// Adds a copy of each cell wherever it is seen from across an edge.
fn add_halo(grid: Grid, cells: &mut Vec<Tagged>) -> Result<()> {
    let (area, count) = (grid.area(), cells.len());
    let off_board_around = |(column, row): (i64, i64)| {
        let around = (0..9).map(move |index| (column - 1 + index % 3, row - 1 + index / 3));
        around.filter(|&(column, row)| !area.contains(area.x + column, area.y + row))
    };
    for index in 0..count {
        let Tagged { x, y, tag } = cells[index];
        if x == area.x || y == area.y || x + 1 == area.right() || y + 1 == area.bottom() {
            let cell = (x - area.x, y - area.y);
            let neighbours = off_board_around(cell).filter_map(|(column, row)| grid.resolve(column, row));
            for (column, row) in neighbours.flat_map(off_board_around) {
                if grid.resolve(column, row) == Some(cell) {
                    cells.try_push(Tagged { y: area.y + row, x: area.x + column, tag })?;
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
    let (mut rows, mut y): ([&[Tagged]; 3], i64) = (Default::default(), 0);
    loop {
        y = match cells.first() {
            _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
            Some(first) => first.y - 1,
            None => return Ok(()),
        };
        let below;
        (below, cells) = cells.split_at(cells.iter().take_while(|cell| cell.y == y + 1).count());
        rows = [rows[1], rows[2], below];

        let (mut rest, mut block, mut tags, mut x) = (rows, 0, [0; 9], 0);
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
                    (block, tags[3 * index + 2], *row) = (block | 4 << (3 * index), cell.tag, others);
                }
            }
            if block & mask != 0 {
                visit(x, y, &Site { block: block & mask, tags })?;
            }
        }
    }
}
