//! Copies of past generations, in bounded memory: many near the present, and few far from it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use parlor_engine::Universe;
use parlor_pattern::Cells;
use parlor_pattern::count::fraction;

const MOST: usize = 128;

/// Less work than this is done again sooner than anyone would notice.
const WORK_WORTH_KEEPING: Duration = Duration::from_millis(5);

/// Copying takes at most one part in this many of a run's time.
const WORK_PER_COPY: u32 = 8;

/// Each holds its generation as it was before any edit made at that generation.
pub(super) struct Checkpoints {
    saved: BTreeMap<BigUint, Cells>,
    /// The most bytes that they may hold.
    room: usize,
    /// The generation near which they are most wanted.
    pub focus: BigUint,
    /// The time spent stepping since the last copy, and the time that copy took.
    work: Duration,
    copying: Duration,
}

impl Checkpoints {
    pub fn new(room: usize) -> Self {
        Self {
            saved: BTreeMap::new(),
            room,
            focus: BigUint::ZERO,
            work: Duration::ZERO,
            copying: Duration::ZERO,
        }
    }

    /// The latest that is not after `generation`.
    pub fn before(&self, generation: &BigUint) -> Option<(&BigUint, &Cells)> {
        self.saved.range(..=generation).next_back()
    }

    /// Saves the universe if reaching it has been costly. `work` is the time that its last step took.
    pub fn offer(&mut self, universe: &Universe, work: Duration) {
        self.work += work;
        if self.work >= WORK_WORTH_KEEPING.max(WORK_PER_COPY * self.copying) {
            self.save(universe);
        }
    }

    /// Does nothing if memory is short: a checkpoint only saves time.
    pub fn save(&mut self, universe: &Universe) {
        let began = Instant::now();
        if let Some(cells) = universe.cells().ok().filter(|cells| cells.bytes() <= self.room) {
            self.saved.insert(universe.generation().clone(), cells);
            while self.saved.len() > MOST || self.bytes() > self.room {
                self.drop_least_useful();
            }
        }
        self.work = Duration::ZERO;
        self.copying = began.elapsed();
    }

    pub fn forget_after(&mut self, generation: &BigUint) {
        self.saved.retain(|saved, _| saved <= generation);
    }

    pub fn clear(&mut self) {
        self.saved.clear();
    }

    pub fn bytes(&self) -> usize {
        self.saved.values().map(Cells::bytes).sum()
    }

    /// A checkpoint's use is the work that it saves, for its distance from the focus. Dropping the least
    /// useful spaces them out geometrically, so that going back costs in proportion to how far.
    fn drop_least_useful(&mut self) {
        let zero = BigUint::ZERO;
        let earlier = [&zero].into_iter().chain(self.saved.keys());
        let uses = self.saved.keys().zip(earlier).map(|(generation, earlier)| {
            let distance = generation.max(&self.focus) - generation.min(&self.focus);
            (fraction(&(generation - earlier), &(distance + 1u8)), generation)
        });
        if let Some(generation) = uses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|least| least.1.clone()) {
            self.saved.remove(&generation);
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_pattern::Board;

    use super::*;
    use crate::tests::soup;

    #[test]
    fn checkpoints_keep_to_their_room_and_crowd_near_the_present() {
        let mut universe = soup(Board::CLASSIC, 1);
        let room = 30 * universe.cells().unwrap().bytes();
        let mut checkpoints = Checkpoints::new(room);
        for generation in 1..=2000u32 {
            universe.restore(universe.cells().unwrap(), generation.into()).unwrap();
            checkpoints.focus = generation.into();
            checkpoints.save(&universe);
            assert!(checkpoints.bytes() <= room);
        }
        for back in [1, 10, 100, 1000u32] {
            let (nearest, _) = checkpoints.before(&(2000 - back).into()).unwrap();
            assert!(*nearest >= (2000 - 2 * back).into(), "{back} back is recomputed from {nearest}");
        }
    }
}
