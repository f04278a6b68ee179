//! The nodes of one level: an arena in order of creation, and an index over it.
//!
//! Threads may add nodes at once, each under ids from a range that it has taken. Ids that are never used hold empty
//! nodes. The arena has room for all that the index has, in pages that are first touched by whoever fills them. So
//! threads need stop only when the table doubles, and they then share the work of indexing it again.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use parlor_base::memory::{self, Pages};
use parlor_base::{Budget, Pool, Result};

use super::index::{Index, Lookup, SLOTS};
use super::{EMPTY, Id, Item};

/// The index is grown when its buckets average this many nodes.
const FULLEST: usize = 6;
const MIN_BUCKETS: usize = 8;
const MAX_BUCKETS: usize = (1 << 31) / FULLEST;

/// An index of so many buckets is worth filling with several threads.
const SHARED_BUCKETS: usize = 2048;

/// The nodes whose pages are asked for at once, a step ahead of their use.
const POPULATED: Id = 4096;

/// An arena that has filled so many bytes can afford the unused part of a huge page.
const LARGE_ARENA: usize = 2 << 20;

/// A pool, and how many threads to use with the caller's.
pub type Threads<'a> = Option<(&'a Pool, usize)>;

/// The ids that a thread has taken from a table, and not used yet. They last until it is compacted.
pub type IdRange = Range<Id>;

pub struct NodeTable<T: Item> {
    items: Pages<T::Stored>,
    index: Pages<AtomicU32>,
    /// The bits of a slot that hold the tag.
    tag_mask: u32,
    /// How many ids have been given out.
    taken: AtomicU32,
    /// Kept to save allocating them.
    lookups: Vec<Lookup>,
}

impl<T: Item> NodeTable<T> {
    const BYTES_PER_BUCKET: usize = FULLEST * size_of::<T::Stored>() + 4 * SLOTS;

    pub(super) fn new() -> Result<Self> {
        let items = Pages::zeroed(MIN_BUCKETS * FULLEST)?;
        let index = Pages::zeroed(MIN_BUCKETS * SLOTS)?;
        Ok(Self { items, index, tag_mask: tag_mask(MIN_BUCKETS), taken: 1.into(), lookups: Vec::new() })
    }

    /// More than the highest id.
    #[allow(clippy::len_without_is_empty)] // It always has the empty node.
    pub fn len(&self) -> usize {
        self.taken.load(Relaxed) as usize
    }

    /// By id, for every id that can be given out before it grows.
    #[inline(always)]
    pub fn stored(&self) -> &[T::Stored] {
        &self.items
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> T {
        T::load(&self.items[id as usize])
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        memory::prefetch_whole(&self.items, id as usize);
    }

    /// The ids that are left to take.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.items.len() - self.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets() * Self::BYTES_PER_BUCKET
    }

    pub(super) fn bytes_for(items: usize) -> usize {
        items.div_ceil(FULLEST) * Self::BYTES_PER_BUCKET
    }

    #[inline(always)]
    fn index(&self, is_alone: bool) -> Index<'_, T> {
        Index { buckets: self.index.as_chunks().0, tag_mask: self.tag_mask, items: &self.items, is_alone }
    }

    fn buckets(&self) -> usize {
        self.index.len() / SLOTS
    }

    /// Takes one id, while no other thread has the table. There must be room.
    #[inline(always)]
    fn next_id(&self) -> Option<Id> {
        Some(self.taken.load(Relaxed)).inspect(|id| self.taken.store(id + 1, Relaxed))
    }

    /// The id of the node equal to `item`, which is added if new. There must be room.
    #[inline(always)]
    pub(super) fn intern(&mut self, item: T) -> Id {
        if item == T::EMPTY {
            EMPTY
        } else {
            self.index(true).intern(&item, || self.next_id()).expect("it has an id")
        }
    }

    /// `intern` for many, whose ids replace `ids`.
    pub(super) fn intern_all(&mut self, items: &[T], ids: &mut Vec<Id>) -> Result<()> {
        let mut lookups = std::mem::take(&mut self.lookups);
        memory::at_least(&mut lookups, items.len(), Lookup::default())?;
        ids.truncate(items.len());
        memory::at_least(ids, items.len(), EMPTY)?;
        self.index(true).intern_all(items, ids, &mut lookups, || self.next_id());
        self.lookups = lookups;
        Ok(())
    }

    /// `intern_all` beside other threads, unless it `is_alone`. It gives up if there is no room for one of the
    /// `items`. `ids` and `lookups` are as many.
    #[inline(never)]
    pub fn intern_shared(
        &self,
        items: &[T],
        ids: &mut [Id],
        lookups: &mut [Lookup],
        own: &mut IdRange,
        is_alone: bool,
    ) -> Option<()> {
        self.index(is_alone).intern_all(items, ids, lookups, || own.next().or_else(|| self.take_ids(own)))
    }

    /// Takes a new range, and the first id of it.
    #[cold]
    fn take_ids(&self, own: &mut IdRange) -> Option<Id> {
        let length = self.items.len() as Id;
        let end = |start: Id| (start + (length / 128).clamp(1, 128)).min(length);
        let start =
            self.taken.fetch_update(Relaxed, Relaxed, |start| (start < length).then(|| end(start))).ok()?;
        (start..end(start)).step_by(2).for_each(|id| memory::prefetch_to_write(&self.items[id as usize]));
        if start / POPULATED < end(start) / POPULATED {
            let next = end(start).next_multiple_of(POPULATED) as usize;
            self.items.populate(next..next + POPULATED as usize);
        }
        *own = start + 1..end(start);
        Some(start)
    }

    /// Makes more room, within the `spare` part of the budget.
    #[cold]
    pub(super) fn grow(&mut self, spare: Budget, threads: Threads) -> Result<()> {
        let buckets = self.buckets();
        let affordable = spare.bytes() / Self::BYTES_PER_BUCKET;
        // Near the end of the budget, leave some for the other levels, and do not re-index for a sliver.
        let more = buckets.min(affordable / 2).max(buckets / 16).max(1);
        if more > affordable || buckets + more > MAX_BUCKETS {
            return Err(spare.exceeded("the pattern"));
        }
        self.resize(buckets + more, threads)
    }

    /// Keeps the nodes for which `keep` is true, and which it may change. They are numbered afresh, in the same order.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(Id, &T::Stored) -> bool) {
        let mut count = 0;
        for id in 0..self.len() {
            if keep(id as Id, &self.items[id]) {
                self.items.swap(count, id);
                count += 1;
            }
        }
        self.items.clear_from(count);
        self.taken = (count as Id).into();
        let buckets = (count + count / 8).div_ceil(FULLEST).clamp(MIN_BUCKETS, self.buckets());
        if self.resize(buckets, None).is_err() {
            self.index.clear_from(0);
            self.index(true).enter(0..count);
        }
    }

    fn resize(&mut self, buckets: usize, threads: Threads) -> Result<()> {
        // The new index has no pages until the old one is gone.
        let index = Pages::zeroed(buckets * SLOTS)?;
        self.items.resize(buckets * FULLEST)?;
        self.index = index;
        self.tag_mask = tag_mask(buckets);
        self.index.prefer_huge_pages(false);
        if self.len() * size_of::<T::Stored>() >= LARGE_ARENA {
            self.items.prefer_huge_pages(true);
        }
        let threads = threads.filter(|&(_, count)| count > 1 && buckets >= SHARED_BUCKETS);
        in_parts(self.index.len(), threads, &|slots| self.index.populate(slots));
        in_parts(self.len(), threads, &|ids| self.index(threads.is_none()).enter(ids));
        Ok(())
    }
}

/// The bits of a slot that ids leave for the tag.
fn tag_mask(buckets: usize) -> u32 {
    !(u32::MAX >> ((buckets * FULLEST) as u32).leading_zeros())
}

/// Shares `0..count` among the threads.
fn in_parts(count: usize, threads: Threads, work: &(dyn Fn(Range<usize>) + Sync)) {
    let Some((pool, threads)) = threads else { return work(0..count) };
    let parts = 4 * threads;
    let of_part = |(): &mut (), part: usize| work(count * part / parts..count * (part + 1) / parts);
    pool.for_each(0..parts, &mut vec![(); threads], &mut || Ok(()), of_part)
        .unwrap_or_else(|_| work(0..count));
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::tree::Quadrants;

    /// Far more than there are cores, so that some lose theirs in the middle of adding a node.
    const THREADS: usize = 48;

    #[test]
    fn threads_that_add_the_same_nodes_at_once_get_the_same_ids_and_keep_them_as_it_grows() {
        let pool = Pool::default();
        let mut table = NodeTable::<Quadrants>::new().unwrap();
        // Each comes twice.
        let squares: Vec<Quadrants> = (0..40_000).map(|at| [at % 7, at / 7 % 3, 0, at / 42]).collect();
        let mut lists = vec![Vec::new(); THREADS];
        let mut ranges = vec![0..0; THREADS];
        while lists.iter().any(|ids| ids.len() < squares.len()) {
            let start = Barrier::new(THREADS);
            let add_until_full = |(): &mut (), (ids, own): (&mut Vec<Id>, &mut IdRange)| {
                let mut lookups = [Lookup::default(); 50];
                let mut found = [EMPTY; 50];
                start.wait();
                for batch in squares[ids.len()..].chunks(50) {
                    let Some(()) = table.intern_shared(batch, &mut found, &mut lookups, own, false) else {
                        break;
                    };
                    ids.extend(found);
                    // Whoever runs next then meets the same new nodes.
                    std::thread::yield_now();
                }
            };
            let items = lists.iter_mut().zip(&mut ranges);
            pool.for_each(items, &mut [(); THREADS], &mut || Ok(()), add_until_full).unwrap();
            table.grow(Budget::UNLIMITED, Some((&pool, THREADS))).unwrap();
        }
        assert!(lists.iter().all(|ids| *ids == lists[0]));
        assert!(lists[0].iter().map(|&id| table.get(id)).eq(squares.iter().copied()));
        assert!(squares.iter().zip(&lists[0]).all(|(&square, &id)| table.intern(square) == id));
        let stored = (0..table.len() as Id).filter(|&id| table.get(id) != Quadrants::EMPTY).count();
        assert_eq!(stored + 1, squares.iter().collect::<std::collections::BTreeSet<_>>().len());
    }
}
