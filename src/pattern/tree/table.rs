//! The nodes of one level: an arena in order of creation, and an index over it.
//!
//! Threads may add nodes at once, each under ids from a stretch that it has taken. Ids that are never used hold
//! empty nodes. Only growing and compacting need the table to itself.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use parlor_base::memory::Aligned;
use parlor_base::{Pool, Result, memory};

use super::index::{Index, SLOTS, Search};
use super::{EMPTY, Id, Item};

/// The index is grown when its buckets average this many nodes.
const FULLEST: usize = 7;
const MIN_BUCKETS: usize = 6;
const MAX_BUCKETS: usize = (1 << 31) / FULLEST;

/// An index of so many buckets is worth filling with several threads.
const SHARED_BUCKETS: usize = 8192;

/// A pool, and how many threads to use with the caller's.
pub type Helpers<'a> = Option<(&'a Pool, usize)>;

/// The ids that a thread has taken from a table, and not used yet. They last until it is compacted.
pub type Stretch = Range<Id>;

pub struct Table<T: Item> {
    /// Its length grows in small steps, so that memory is not touched long before it is needed.
    items: Vec<T::Stored>,
    index: Aligned<AtomicU32>,
    /// The bits of a slot that hold the tag.
    tag_mask: u32,
    /// How many ids have been given out.
    taken: AtomicU32,
}

impl<T: Item> Table<T> {
    const BYTES_PER_BUCKET: usize = FULLEST * size_of::<T::Stored>() + 4 * SLOTS;

    pub(super) fn new() -> Result<Self> {
        let mut table = Self { items: Vec::new(), index: Aligned::zeroed(0)?, tag_mask: 0, taken: 1.into() };
        table.resize(MIN_BUCKETS, None)?;
        table.extend();
        Ok(table)
    }

    /// More than the highest id.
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
        memory::prefetch(&self.items, id as usize);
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
    fn index(&self) -> Index<'_, T> {
        Index { buckets: self.index.as_chunks().0, tag_mask: self.tag_mask, items: &self.items }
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
            self.index().intern(&item, || self.next_id()).expect("it has an id")
        }
    }

    /// `intern` for many, whose ids replace `ids`.
    pub(super) fn intern_all(
        &mut self,
        items: &[T],
        ids: &mut Vec<Id>,
        searches: &mut Vec<Search>,
    ) -> Result<()> {
        let searches = memory::at_least(searches, items.len(), Search::default())?;
        ids.truncate(items.len());
        self.index()
            .intern_all(items, memory::at_least(ids, items.len(), EMPTY)?, searches, || self.next_id());
        Ok(())
    }

    /// `intern_all` beside other threads, unless there is no room for one of the `items`. `ids` and `searches` are
    /// as many.
    #[inline(never)]
    pub fn intern_shared(
        &self,
        items: &[T],
        ids: &mut [Id],
        searches: &mut [Search],
        own: &mut Stretch,
    ) -> Option<()> {
        self.index().intern_all(items, ids, searches, || own.next().or_else(|| self.take_ids(own)))
    }

    /// Takes a new stretch, and the first id of it.
    #[cold]
    fn take_ids(&self, own: &mut Stretch) -> Option<Id> {
        let length = self.items.len() as Id;
        let end = |start: Id| (start + (length / 64).clamp(1, 128)).min(length);
        let start =
            self.taken.fetch_update(Relaxed, Relaxed, |start| (start < length).then(|| end(start))).ok()?;
        (start..end(start)).step_by(2).for_each(|id| memory::prefetch_to_write(&self.items[id as usize]));
        // The pages of the next step are taken now, while other threads can go on.
        if (start..end(start)).contains(&length.saturating_sub(1024)) {
            memory::populate(&self.items, self.items.len()..self.next_length());
        }
        *own = start + 1..end(start);
        Some(start)
    }

    /// Makes more room, if that needs no more than the `spare` bytes.
    pub(super) fn grow(&mut self, spare: usize, helpers: Helpers) -> Result<bool> {
        let buckets = self.buckets();
        if self.items.len() == buckets * FULLEST {
            let affordable = spare / Self::BYTES_PER_BUCKET;
            // Near the end of the budget, leave some for the other levels, and do not re-index for a sliver.
            let more = buckets.min(affordable / 2).max(buckets / 16).max(1);
            if more > affordable || buckets + more > MAX_BUCKETS {
                return Ok(false);
            }
            self.resize(buckets + more, helpers)?;
            memory::populate(&self.items, self.items.len()..self.next_length());
        }
        self.extend();
        Ok(true)
    }

    /// The arena's length after one more step.
    fn next_length(&self) -> usize {
        (self.items.len() + (self.items.len() / 32).max(8192)).min(self.buckets() * FULLEST)
    }

    fn extend(&mut self) {
        self.items.resize_with(self.next_length(), Default::default);
    }

    /// Keeps the nodes for which `keep` is true, and which it may change. They are numbered afresh, in the same order.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(Id, &T::Stored) -> bool) {
        let mut id = 0;
        self.items.truncate(self.len());
        self.items.retain(|item| {
            id += 1;
            keep(id - 1, item)
        });
        let count = self.items.len();
        self.taken = (count as Id).into();
        let buckets = (count + count / 8).div_ceil(FULLEST).clamp(MIN_BUCKETS, self.buckets());
        self.items.shrink_to(buckets * FULLEST);
        if self.resize(buckets, None).is_err() {
            self.index.iter().for_each(|word| word.store(0, Relaxed));
            self.index().enter(0..count, true);
        }
    }

    fn resize(&mut self, buckets: usize, helpers: Helpers) -> Result<()> {
        // The new index has no pages until the old one is gone.
        let index = Aligned::zeroed(buckets * SLOTS)?;
        memory::make_room_in_arena(&mut self.items, buckets * FULLEST)?;
        self.index = index;
        self.tag_mask = !(u32::MAX >> ((buckets * FULLEST) as u32).leading_zeros());
        let Some((pool, threads)) = helpers.filter(|&(_, threads)| threads > 1 && buckets >= SHARED_BUCKETS)
        else {
            self.index.populate(0, 1);
            self.index().enter(0..self.items.len(), true);
            return Ok(());
        };
        let (workers, parts, count) = (&mut vec![(); threads], 4 * threads, self.items.len());
        pool.for_each(0..parts, workers, &mut || Ok(()), |(), part| self.index.populate(part, parts))?;
        pool.for_each(0..parts, workers, &mut || Ok(()), |(), part| {
            self.index().enter(count * part / parts..count * (part + 1) / parts, false)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::tree::Quadrants;

    #[test]
    fn threads_that_add_the_same_nodes_at_once_get_the_same_ids_and_keep_them_as_it_grows() {
        let (pool, mut table) = (Pool::default(), Table::<Quadrants>::new().unwrap());
        let squares: Vec<Quadrants> = (0..60_000).map(|at| [at % 7, at / 7 % 3, 0, at / 42]).collect();
        let grow_to = |table: &mut Table<Quadrants>, room| {
            while table.room() < room {
                assert!(table.grow(usize::MAX, Some((&pool, 3))).unwrap());
            }
        };
        let ids_from_three = |table: &Table<Quadrants>| {
            let (start, mut lists) = (Barrier::new(3), [(); 3].map(|()| vec![EMPTY; squares.len()]));
            let add = |(): &mut (), ids: &mut Vec<Id>| {
                let mut searches = vec![Search::default(); squares.len()];
                start.wait();
                table.intern_shared(&squares, ids, &mut searches, &mut (0..0)).unwrap();
            };
            pool.for_each(lists.iter_mut(), &mut [(); 3], &mut || Ok(()), add).unwrap();
            lists
        };
        grow_to(&mut table, 3 * squares.len());
        let lists = ids_from_three(&table);
        assert!(lists[0] == lists[1] && lists[0] == lists[2]);
        assert!(lists[0].iter().map(|&id| table.get(id)).eq(squares.iter().copied()));
        assert!((0..squares.len()).all(|at| lists[0][at] == lists[0][at - at % 42 / 21 * 21]));
        grow_to(&mut table, 8 * squares.len());
        assert!(ids_from_three(&table) == lists);
    }
}
