//! Where something periodic is bound, and whether it can ever meet anything else.
//!
//! A ship moves in jumps, but some box that glides steadily at its speed holds it at all times. That box and that
//! speed are its course. Two things whose boxes always keep a `gap` of dead cells between them never act on each
//! other, if the gap is twice the rule's range. A ship has escaped once that is so of it and all else.

use parlor_base::{Progress, Result, memory};

use crate::Area;

/// Up to this many courses are tried one by one.
const FEW: usize = 8;

/// How something comes back: after `period` generations, moved by (dx, dy).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub const STILL: Self = Self { period: 1, dx: 0, dy: 0 };

    #[inline]
    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// How far it comes in the whole periods of so many generations.
    #[inline]
    pub fn shift(&self, generations: u64) -> (i64, i64) {
        let periods = (generations / self.period) as i64;
        (self.dx * periods, self.dy * periods)
    }

    /// How fast it gains on `other` along each axis, in cells every `self.period * other.period`.
    #[inline]
    pub fn gain_on(&self, other: &Self) -> [i128; 2] {
        [(self.dx, other.dx), (self.dy, other.dy)].map(|(own, others)| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        })
    }

    /// Whether the two have the same speed and direction.
    #[inline]
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.gain_on(other) == [0, 0]
    }
}

/// How something periodic moves, and a box that holds it at all times if it glides at that speed.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub hull: Area,
    pub motion: Motion,
}

impl Course {
    /// `reach` is around everywhere that it is in its next period.
    pub fn new(reach: Area, motion: Motion) -> Self {
        // It may lag the gliding box by up to one jump.
        let behind = Area { x: reach.x - motion.dx, y: reach.y - motion.dy, ..reach };
        Self { hull: reach.union(behind), motion }
    }

    /// For cells that stay within `area`, whatever they do there.
    #[inline]
    pub fn at_rest(area: Area) -> Self {
        Self { hull: area, motion: Motion::STILL }
    }

    #[inline]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { hull: Area { x: self.hull.x + dx, y: self.hull.y + dy, ..self.hull }, ..self }
    }

    /// Whether the two are apart along an axis on which they do not close. Then they have no `meeting`.
    #[inline]
    pub fn avoids(self, other: Self, gap: i64) -> bool {
        let (own, others) = (self.hull, other.hull);
        let [across, down] = self.motion.gain_on(&other.motion);
        (own.x >= others.right() + gap && across >= 0)
            || (others.x >= own.right() + gap && across <= 0)
            || (own.y >= others.bottom() + gap && down >= 0)
            || (others.y >= own.bottom() + gap && down <= 0)
    }

    /// In how many generations the two may first be nearer than `gap`.
    pub fn meeting(self, other: Self, gap: i64) -> Option<u64> {
        Approach::new(self.motion, other.motion, gap, 0).meeting(self.hull, other.hull)
    }

    /// The first `meeting`, from `now` on, between two convoys. Each has some courses, all of one motion.
    pub fn first_meeting(
        [one, other]: [&[Self]; 2],
        gap: i64,
        now: u64,
        progress: &mut Progress,
    ) -> Result<Option<u64>> {
        let approach = Approach::new(one[0].motion, other[0].motion, gap, now);
        let mut first = None;
        if one.len().min(other.len()) <= FEW {
            for near in one {
                progress.poll(0.0)?;
                let meetings = other.iter().filter_map(|far| approach.meeting(near.hull, far.hull));
                first = meetings.chain(first).min();
            }
            return Ok(first);
        }
        let tree = approach.tree(other)?;
        for near in one {
            progress.poll(0.0)?;
            approach.search(&approach.swath(near.hull), &tree, 1, &mut first);
        }
        Ok(first)
    }
}

/// How the near convoy moves, as the far one sees it.
struct Approach {
    /// The cells that it gains along each axis every `scale` generations.
    gain: [i128; 2],
    scale: i128,
    gap: i64,
    now: u64,
}

/// Around some hulls: a box, and the first and last of the lanes, which run the way of the approach.
#[derive(Clone, Copy)]
struct Swath {
    hull: Area,
    lanes: (i128, i128),
}

impl Approach {
    fn new(near: Motion, far: Motion, gap: i64, now: u64) -> Self {
        Self { gain: near.gain_on(&far), scale: i128::from(near.period) * i128::from(far.period), gap, now }
    }

    /// The first time at which two boxes are nearer than the gap. It errs towards meeting.
    fn meeting(&self, near: Area, far: Area) -> Option<u64> {
        // How far the near box must gain on the other to touch it, and to have passed it.
        let distances =
            [(far.x - near.right(), far.right() - near.x), (far.y - near.bottom(), far.bottom() - near.y)];
        let slack = i128::from(self.gap - 1);
        let mut first = i128::from(self.now);
        let mut last = i128::MAX;
        for (gain, (touch, pass)) in self.gain.into_iter().zip(distances) {
            let touch = (i128::from(touch) - slack) * self.scale;
            let pass = (i128::from(pass) + slack) * self.scale;
            let (touch, pass) = if gain < 0 { (-pass, -touch) } else { (touch, pass) };
            if gain != 0 {
                first = first.max(touch.div_euclid(gain.abs()));
                last = last.min(pass.div_euclid(gain.abs()));
            } else if touch > 0 || pass < 0 {
                return None;
            }
        }
        (first <= last).then(|| u64::try_from(first).unwrap_or(u64::MAX))
    }

    fn swath(&self, hull: Area) -> Swath {
        // `meeting` allows nearly a gap between the boxes, and rounds by a generation, in which they may close by one.
        let wide = hull.grown(self.gap);
        let across = [wide.x, wide.right()].map(|x| i128::from(x) * self.gain[1]);
        let down = [wide.y, wide.bottom()].map(|y| -i128::from(y) * self.gain[0]);
        let first = across[0].min(across[1]) + down[0].min(down[1]);
        let last = across[0].max(across[1]) + down[0].max(down[1]);
        Swath { hull, lanes: (first, last) }
    }

    /// A binary tree over the hulls, sorted by lane. Node n is around nodes 2n and 2n + 1, and the root is 1.
    fn tree(&self, courses: &[Course]) -> Result<Vec<Swath>> {
        let leaves = courses.len();
        let mut tree =
            memory::collected(courses.iter().chain(courses).map(|course| self.swath(course.hull)))?;
        tree[leaves..].sort_unstable_by_key(|leaf| (leaf.lanes.0, leaf.hull.x, leaf.hull.y));
        for node in (1..leaves).rev() {
            let (one, other) = (tree[2 * node], tree[2 * node + 1]);
            let lanes = (one.lanes.0.min(other.lanes.0), one.lanes.1.max(other.lanes.1));
            tree[node] = Swath { hull: one.hull.union(other.hull), lanes };
        }
        Ok(tree)
    }

    /// Lowers `first` to the first meeting of `near` with a leaf under `node`. No leaf is met before its node is.
    fn search(&self, near: &Swath, tree: &[Swath], node: usize, first: &mut Option<u64>) {
        let far = &tree[node];
        if near.lanes.0 > far.lanes.1 || far.lanes.0 > near.lanes.1 {
            return;
        }
        match self.meeting(near.hull, far.hull).filter(|&time| first.is_none_or(|first| time < first)) {
            Some(time) if 2 * node >= tree.len() => *first = Some(time),
            Some(_) => (2 * node..2 * node + 2).for_each(|child| self.search(near, tree, child, first)),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_seeded::seeded;
    use proptest::prelude::*;

    use super::*;

    fn convoy() -> impl Strategy<Value = Vec<Course>> {
        let hulls = prop::collection::vec((-400..400i64, -400..400i64, 1..6i64, 1..6i64), 9..20);
        (1..5u64, -1..2i64, -1..2i64, hulls).prop_map(|(period, dx, dy, hulls)| {
            let motion = Motion { period, dx, dy };
            let course = |(x, y, width, height)| Course { hull: Area { x, y, width, height }, motion };
            hulls.into_iter().map(course).collect()
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_tree_finds_what_trying_every_pair_does(
            one in convoy(), other in convoy(), gap in 2..12i64, now in 0..300u64,
        ) {
            let approach = &Approach::new(one[0].motion, other[0].motion, gap, now);
            let meetings = |near: Course| other.iter().filter_map(move |far| approach.meeting(near.hull, far.hull));
            let found = Course::first_meeting([&one, &other], gap, now, &mut Progress::none()).unwrap();
            prop_assert_eq!(found, one.iter().copied().flat_map(meetings).min());
        }

        #[test]
        fn courses_that_avoid_each_other_never_meet(one in convoy(), other in convoy(), gap in 2..12i64) {
            for (near, far) in one.into_iter().zip(other) {
                prop_assert!(!near.avoids(far, gap) || near.meeting(far, gap).is_none());
            }
        }
    }
}
