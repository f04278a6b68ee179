//! A few cells in a small box, as they are lifted off a field and looked up.

use parlor_pattern::Area;

/// The longest side.
pub const SIDE: i64 = 32;

pub struct Patch {
    /// Just around the cells.
    pub area: Area,
    rows: [u32; SIDE as usize],
}

impl Patch {
    /// From rows whose lowest bit is at `x`, of which the first and last have cells. `None` if it is too large.
    pub fn new(x: i64, y: i64, rows: &[u64]) -> Option<Self> {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let area = Area { height: rows.len() as i64, ..Area::of_word(x, y, columns) };
        let mut patch = Self::empty(area)?;
        patch.rows.iter_mut().zip(rows).for_each(|(own, row)| *own = (row >> (area.x - x)) as u32);
        Some(patch)
    }

    fn empty(area: Area) -> Option<Self> {
        (area.width.max(area.height) <= SIDE).then_some(Self { area, rows: [0; SIDE as usize] })
    }

    /// With the leftmost column in the lowest bit.
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.area.height as usize]
    }

    /// Two sets of rows, each with the area that it fills. `None` if that is too large.
    pub fn joined(one: (Area, &[u32]), other: (Area, &[u32])) -> Option<Self> {
        let mut both = Self::empty(one.0.union(other.0))?;
        for (area, rows) in [one, other] {
            for (own, row) in both.rows[(area.y - both.area.y) as usize..].iter_mut().zip(rows) {
                *own |= row << (area.x - both.area.x);
            }
        }
        Some(both)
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
