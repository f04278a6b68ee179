//! When periodic pieces, each gliding at its own speed, may first come within two cells.

use parlor_base::{Progress, Result, memory};
use parlor_pattern::Area;

use super::survey::Piece;
use crate::run::{Motion, Periodic};

/// Up to this many pieces are tried one by one.
const FEW: usize = 8;

/// How a periodic piece moves, and a box that holds it at all times if it glides at that speed.
#[derive(Clone, Copy)]
pub struct Course {
    pub hull: Area,
    pub motion: Motion,
}

impl Course {
    /// `reach` is around everywhere that the piece is in a period.
    pub fn new(reach: Area, motion: Motion) -> Self {
        // The piece moves in jumps, so it may lag the gliding box by up to one of them.
        Self { hull: reach.union(Area { x: reach.x - motion.dx, y: reach.y - motion.dy, ..reach }), motion }
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { hull: Area { x: self.hull.x + dx, y: self.hull.y + dy, ..self.hull }, ..self }
    }

    /// In how many generations the two may first share a neighbour.
    pub fn meeting(self, other: Self) -> Option<u64> {
        Approach::new(self.motion, other.motion, 0).meeting(self.hull, other.hull)
    }
}

/// A periodic piece, and the hull of its `Course`.
pub struct Track {
    pub piece: Periodic,
    hull: Area,
}

impl Track {
    pub fn of(Piece { cells, motion, reach }: Piece) -> Option<Self> {
        let Course { hull, motion } = Course::new(reach, motion?);
        Some(Self { piece: Periodic { cells, motion }, hull })
    }
}

/// The first time, from `now` on, at which a piece of one convoy may meet one of the other.
pub fn first_meeting(
    one: &[Track],
    other: &[Track],
    now: u64,
    progress: &mut Progress,
) -> Result<Option<u64>> {
    let approach = Approach::new(one[0].piece.motion, other[0].piece.motion, now);
    let mut first = None;
    if one.len().min(other.len()) <= FEW {
        for near in one {
            progress.poll(0.0)?;
            first = other.iter().filter_map(|far| approach.meeting(near.hull, far.hull)).chain(first).min();
        }
        return Ok(first);
    }
    let tree = approach.tree(other)?;
    for near in one {
        progress.poll(0.0)?;
        approach.search(&approach.extent(near.hull), &tree, 1, &mut first);
    }
    Ok(first)
}

/// How the near convoy moves, as the far one sees it.
struct Approach {
    /// The cells that it gains along each axis every `scale` generations.
    gain: [i128; 2],
    scale: i128,
    now: u64,
}

/// Around some hulls: a box, and the first and last of the lanes, which run the way of the approach.
#[derive(Clone, Copy)]
struct Extent {
    hull: Area,
    lanes: (i128, i128),
}

impl Approach {
    fn new(near: Motion, far: Motion, now: u64) -> Self {
        Self { gain: near.gain_on(&far), scale: i128::from(near.period) * i128::from(far.period), now }
    }

    /// The first time at which two boxes are within two cells. It errs towards meeting.
    fn meeting(&self, near: Area, far: Area) -> Option<u64> {
        // How far the near box must gain on the other to touch it, and to have passed it.
        let gaps =
            [(far.x - near.right(), far.right() - near.x), (far.y - near.bottom(), far.bottom() - near.y)];
        let (mut first, mut last) = (i128::from(self.now), i128::MAX);
        for (gain, (touch, pass)) in self.gain.into_iter().zip(gaps) {
            let (touch, pass) = ((i128::from(touch) - 1) * self.scale, (i128::from(pass) + 1) * self.scale);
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

    fn extent(&self, hull: Area) -> Extent {
        // `meeting` allows a cell between the boxes, and rounds by a generation, in which they close by two.
        const MARGIN: i64 = 2;
        let across = [hull.x - MARGIN, hull.right() + MARGIN].map(|x| i128::from(x) * self.gain[1]);
        let down = [hull.y - MARGIN, hull.bottom() + MARGIN].map(|y| -i128::from(y) * self.gain[0]);
        let lanes = (
            across[0].min(across[1]) + down[0].min(down[1]),
            across[0].max(across[1]) + down[0].max(down[1]),
        );
        Extent { hull, lanes }
    }

    /// A binary tree over the hulls, sorted by lane. Node n is around nodes 2n and 2n + 1, and the root is 1.
    fn tree(&self, tracks: &[Track]) -> Result<Vec<Extent>> {
        let hulls = tracks.iter().chain(tracks).map(|track| self.extent(track.hull));
        let (mut tree, leaves) = (memory::collected(hulls)?, tracks.len());
        tree[leaves..].sort_unstable_by_key(|leaf| (leaf.lanes.0, leaf.hull.x, leaf.hull.y));
        for node in (1..leaves).rev() {
            let (one, other) = (tree[2 * node], tree[2 * node + 1]);
            let lanes = (one.lanes.0.min(other.lanes.0), one.lanes.1.max(other.lanes.1));
            tree[node] = Extent { hull: one.hull.union(other.hull), lanes };
        }
        Ok(tree)
    }

    /// Lowers `first` to the first meeting of `near` with a leaf under `node`. No leaf is met before its node is.
    fn search(&self, near: &Extent, tree: &[Extent], node: usize, first: &mut Option<u64>) {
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

    fn convoy() -> impl Strategy<Value = Vec<Track>> {
        let hulls = prop::collection::vec((-400..400i64, -400..400i64, 1..6i64, 1..6i64), 9..20);
        (1..5u64, -1..2i64, -1..2i64, hulls).prop_map(|(period, dx, dy, hulls)| {
            let piece = || Periodic { cells: Default::default(), motion: Motion { period, dx, dy } };
            let track = |(x, y, width, height)| Track { piece: piece(), hull: Area { x, y, width, height } };
            hulls.into_iter().map(track).collect()
        })
    }

    impl std::fmt::Debug for Track {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{:?} {:?}", self.hull, self.piece.motion)
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_tree_finds_what_trying_every_pair_does(one in convoy(), other in convoy(), now in 0..300u64) {
            let approach = &Approach::new(one[0].piece.motion, other[0].piece.motion, now);
            let pairs = one.iter().flat_map(|near| other.iter().filter_map(|far| approach.meeting(near.hull, far.hull)));
            prop_assert_eq!(first_meeting(&one, &other, now, &mut Progress::none()).unwrap(), pairs.min());
        }
    }
}
