//! Small things that come back when left alone: cutting them out of a pattern, and knowing them at any age.

use parlor_base::Result;
use parlor_base::memory::{self, TryPush};

use super::{Course, Motion, Snapshot};
use crate::Area;

/// As (x, y, state).
type Cell = (i64, i64, u8);

/// One period of a still life, an oscillator or a ship on the plane. Ages count from the cells that it was found from.
pub struct Orbit {
    pub motion: Motion,
    /// Around everywhere that it is in its first period.
    reach: Area,
    phases: Vec<Vec<Cell>>,
}

impl Orbit {
    /// `step` gives each later generation of `start`, run alone. `None` if that dies out, has more than `most_cells`,
    /// or is not back within `longest_period`.
    pub fn find(
        start: &Snapshot,
        longest_period: u64,
        most_cells: u64,
        mut step: impl FnMut() -> Result<Snapshot>,
    ) -> Result<Option<Self>> {
        let small = |cells: &Snapshot| cells.bounds().filter(|_| cells.population() <= most_cells);
        let Some(mut reach) = small(start) else { return Ok(None) };
        let mut phases = vec![memory::collected(start.cells())?];
        for period in 1..=longest_period {
            let cells = step()?;
            let Some(bounds) = small(&cells) else { break };
            reach = reach.union(bounds);
            if let Some((dx, dy)) = start.shift_to(&cells, [true; 2]) {
                return Ok(Some(Self { motion: Motion { period, dx, dy }, reach, phases }));
            }
            phases.try_push(memory::collected(cells.cells())?)?;
        }
        Ok(None)
    }

    /// In reading order.
    pub fn cells(&self, age: u64) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let (dx, dy) = self.motion.shift(age);
        let phase = &self.phases[(age % self.motion.period) as usize];
        phase.iter().map(move |&(x, y, state)| (x + dx, y + dy, state))
    }

    /// Its course from that age on.
    pub fn course(&self, age: u64) -> Course {
        let (dx, dy) = self.motion.shift(age);
        let course = Course::new(self.reach, self.motion).moved(dx, dy);
        if age.is_multiple_of(self.motion.period) {
            return course;
        }
        // The box has glided part of the way to where it will be at the end of the period.
        Course { hull: course.hull.union(course.moved(self.motion.dx, self.motion.dy).hull), ..course }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let of_phase = |cells: &Vec<Cell>| size_of_val(cells) + size_of::<Cell>() * cells.capacity();
        size_of::<Self>() + self.phases.iter().map(of_phase).sum::<usize>()
    }
}

/// The groups of cells that are linked by steps of up to `distance` in x and in y, in the order of their first cells.
pub fn islands(whole: &Snapshot, distance: i64) -> Result<Vec<Snapshot>> {
    let cells = memory::collected(whole.cells())?;
    let mut is_taken = memory::zeroed::<bool>(cells.len())?;
    let mut islands = Vec::new();
    for first in 0..cells.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let mut island = vec![first];
        let mut searched = 0;
        while let Some(&index) = island.get(searched) {
            let (x, y, _) = cells[index];
            for row in y - distance..=y + distance {
                let start = cells.partition_point(|cell| (cell.1, cell.0) < (row, x - distance));
                let near = cells[start..].iter().take_while(|cell| (cell.1, cell.0) <= (row, x + distance));
                for (index, _) in (start..).zip(near) {
                    if !std::mem::replace(&mut is_taken[index], true) {
                        island.try_push(index)?;
                    }
                }
            }
            searched += 1;
        }
        island.sort_unstable();
        islands.try_push(whole.with_cells(island.into_iter().map(|index| cells[index]))?)?;
    }
    Ok(islands)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bitmap;

    fn snapshot(cells: &[(i64, i64)]) -> Snapshot {
        Bitmap::from_cells(cells.to_vec()).unwrap().into()
    }

    /// A made-up ship of period 3, which throws a spark far ahead and then jumps two cells.
    fn at_age(age: u64) -> Snapshot {
        let x = 2 * (age / 3) as i64;
        snapshot([&[(x, 0)][..], &[(x, 0), (x + 5, 1)], &[(x, 0), (x, -1)]][age as usize % 3])
    }

    fn found(longest_period: u64, most_cells: u64) -> Option<Orbit> {
        let mut ages = 1..;
        Orbit::find(&at_age(0), longest_period, most_cells, || Ok(at_age(ages.next().unwrap()))).unwrap()
    }

    #[test]
    fn a_ship_is_known_at_every_age_and_stays_within_each_of_its_courses() {
        let orbit = found(3, 2).unwrap();
        assert_eq!(orbit.motion, Motion { period: 3, dx: 2, dy: 0 });
        for (age, later) in (0..7).flat_map(|age| (0..7).map(move |later| (age, later))) {
            assert!(orbit.cells(age + later).eq(at_age(age + later).cells()));
            // In thirds of a cell.
            let (hull, glide) = (orbit.course(age).hull, 2 * later as i64);
            let inside = 3 * hull.x + glide..=3 * (hull.right() - 1) + glide;
            assert!(orbit.cells(age + later).all(|(x, ..)| inside.contains(&(3 * x))), "{age} + {later}");
        }
        assert!(found(2, 2).is_none() && found(3, 1).is_none());
    }

    #[test]
    fn islands_are_linked_by_steps_of_the_distance() {
        let whole = snapshot(&[(4, 0), (9, 0), (0, 2), (2, 2), (7, 3)]);
        let sizes =
            |distance| Vec::from_iter(islands(&whole, distance).unwrap().iter().map(Snapshot::population));
        assert_eq!([sizes(1), sizes(2), sizes(3)], [vec![1; 5], vec![3, 1, 1], vec![5]]);
    }
}
