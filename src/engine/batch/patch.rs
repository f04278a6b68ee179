//! A few cells in a small box, as they are lifted off a field and looked up.

use parlor_base::Result;
use parlor_pattern::{Area, Snapshot};

use super::strips::ones;

/// The longest side.
pub const SIDE: i64 = 32;

pub struct Patch {
    /// Just around the cells.
    pub area: Area,
    rows: [u32; SIDE as usize],
    /// Empty under a rule of two states. Otherwise the rows again, and then those of each further plane.
    planes: Vec<u32>,
}

impl Patch {
    /// From rows whose lowest bit is at `x`, of which the first and last have cells. `None` if it is too large.
    #[inline]
    pub fn new(x: i64, y: i64, rows: &[u64]) -> Option<Self> {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let area = Area { height: rows.len() as i64, ..Area::of_word(x, y, columns) };
        let mut patch = Self::empty(area)?;
        patch.rows.iter_mut().zip(rows).for_each(|(own, row)| *own = (row >> (area.x - x)) as u32);
        Some(patch)
    }

    #[inline]
    fn empty(area: Area) -> Option<Self> {
        let rows = [0; SIDE as usize];
        (area.width.max(area.height) <= SIDE).then_some(Self { area, rows, planes: Vec::new() })
    }

    /// Adds the next plane. `row` gives a row of it from the patch's left side on, by its y.
    pub fn add_plane(&mut self, row: impl Fn(i64) -> u32) {
        let own = &self.rows[..self.area.height as usize];
        if self.planes.is_empty() {
            self.planes.extend(own);
        }
        self.planes.extend((self.area.y..).zip(own).map(|(y, own)| row(y) & own));
    }

    /// The rows of each plane in turn, with the leftmost column in the lowest bit.
    #[inline]
    pub fn words(&self) -> &[u32] {
        if self.planes.is_empty() { &self.rows[..self.area.height as usize] } else { &self.planes }
    }

    /// The `words` of two patches, each with the area that it fills. `None` if that is too large.
    pub fn joined(parts: [(Area, &[u32]); 2]) -> Option<Self> {
        let mut both = Self::empty(parts[0].0.union(parts[1].0))?;
        let left = both.area.x;
        let row = |plane: usize, y: i64| {
            let of_part = |(area, words): (Area, &[u32])| match (area.y..area.bottom()).contains(&y) {
                true => words[plane * area.height as usize + (y - area.y) as usize] << (area.x - left),
                false => 0,
            };
            of_part(parts[0]) | of_part(parts[1])
        };
        both.rows.iter_mut().zip(both.area.y..both.area.bottom()).for_each(|(own, y)| *own = row(0, y));
        for plane in 1..parts[0].1.len() / parts[0].0.height as usize {
            both.add_plane(|y| row(plane, y));
        }
        Some(both)
    }

    /// With the top left of its area at (0, 0).
    pub fn cells(&self) -> Result<Snapshot> {
        let planes = || self.words().chunks(self.area.height as usize);
        let state = |x: usize, y: usize| {
            1 + planes().skip(1).rev().fold(0, |age, rows| age << 1 | (rows[y] >> x & 1) as u8)
        };
        let row = |y: usize| ones(self.rows[y].into()).map(move |x| (x as i64, y as i64, state(x, y)));
        Snapshot::from_cells(!self.planes.is_empty(), (0..self.area.height as usize).flat_map(row))
    }
}

/// The cells of a row, and those within two columns of them.
#[inline]
pub fn spread(row: u64) -> u64 {
    let near = row | row << 1 | row >> 1;
    near | near << 1 | near >> 1
}

/// Whether two sets of rows, each with the area that it fills, have cells with a neighbour in common.
pub fn are_near((area, rows): (Area, &[u32]), (other_area, others): (Area, &[u32])) -> bool {
    let placed = |row: u32, x: i64| u64::from(row).unbounded_shl((x - area.x.min(other_area.x)) as u32);
    (other_area.y - area.y..).zip(others).any(|(y, &other)| {
        let near = (y - 2..=y + 2).filter_map(|y| rows.get(usize::try_from(y).ok()?));
        spread(placed(near.fold(0, |all, row| all | row), area.x)) & placed(other, other_area.x) != 0
    })
}
