//! A table's index, which finds a node by its contents.
//!
//! A slot holds a node's id in its low bits, and a tag from the node's hash above them, so a lookup rarely reads a
//! node that is not the one it wants. A slot of 0 is free, and the empty node has none. Slots come in buckets that are
//! searched all at once and filled in order, and a full bucket spills into the next.
//!
//! Threads add nodes without a lock. Each writes its node under an id of its own, and then tries for the first free
//! slot. Of two that add the same node, one finds that slot taken, and looks again.

use std::ops::Range;
use std::ptr;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use parlor_base::memory::{prefetch, prefetch_to_write, prefetch_whole};

use super::words::{self, matching};
use super::{EMPTY, Id, Item};

pub const SLOTS: usize = 8;

type Bucket = [AtomicU32; SLOTS];

#[inline(always)]
fn read(bucket: &Bucket) -> [[u32; 4]; 2] {
    let halves = bucket.as_chunks().0;
    [words::load(&halves[0]), words::load(&halves[1])]
}

/// One of many lookups that are under way together.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// The bucket in the high half, and the tag at the top of the low half.
    key: u64,
    /// Where its item is among the others.
    place: u32,
    likely: Id,
}

/// Lookups between one step of the pipeline and the next.
const LAG: usize = 16;

pub struct Index<'a, T: Item> {
    pub buckets: &'a [Bucket],
    /// The bits of a slot that hold the tag.
    pub tag_mask: u32,
    pub items: &'a [T::Stored],
    /// Whether no other thread is adding to it.
    pub is_alone: bool,
}

impl<T: Item> Index<'_, T> {
    #[inline(always)]
    fn key(&self, item: &T) -> u64 {
        u64::from(item.hash()) * self.buckets.len() as u64
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    /// The id in the first of a bucket's slots that is among `those`.
    #[inline(always)]
    fn first_id(&self, bucket: &Bucket, those: u32) -> Id {
        bucket[those.trailing_zeros() as usize % SLOTS].load(Acquire) & !self.tag_mask
    }

    /// Fills a slot that was free, unless another thread has.
    #[inline(always)]
    fn fill(&self, free: &AtomicU32, slot: u32) -> bool {
        // An exchange would wait for every write before it.
        if self.is_alone {
            free.store(slot, Relaxed);
        }
        self.is_alone || free.compare_exchange(0, slot, Release, Relaxed).is_ok()
    }

    /// The id of the node equal to `item`, which is not empty. A new one gets `next_id`, if there is one.
    #[inline(always)]
    pub fn intern(&self, item: &T, mut next_id: impl FnMut() -> Option<Id>) -> Option<Id> {
        let key = self.key(item);
        let mut at = (key >> 32) as usize;
        let tag = key as u32 & self.tag_mask;
        loop {
            let bucket = &self.buckets[at];
            let slots = read(bucket);
            let mut tagged = matching(slots, self.tag_mask, tag);
            while tagged != 0 {
                let id = self.first_id(bucket, tagged);
                if T::load(&self.items[id as usize]) == *item {
                    return Some(id);
                }
                tagged &= tagged - 1;
            }
            let Some(free) = bucket.get(matching(slots, u32::MAX, 0).trailing_zeros() as usize) else {
                at = self.after(at);
                continue;
            };
            let id = next_id()?;
            item.store(&self.items[id as usize]);
            if self.fill(free, tag | id) {
                return Some(id);
            }
            T::EMPTY.store(&self.items[id as usize]);
        }
    }

    /// `intern` for any `items`, into `ids`. `lookups` is at least as long.
    ///
    /// A lookup reads a bucket and then a node, and each is likely to be far off in memory. So the lookups move
    /// down a pipeline: while one is finished, the node of a later one and the bucket of a yet later one are fetched.
    #[inline(always)]
    pub fn intern_all(
        &self,
        items: &[T],
        ids: &mut [Id],
        lookups: &mut [Lookup],
        mut next_id: impl FnMut() -> Option<Id>,
    ) -> Option<()> {
        let mut count = 0;
        let ids = &mut ids[..items.len()];
        for (place, (item, id)) in items.iter().zip(&mut *ids).enumerate() {
            // No branch, as which ones are empty is as good as random.
            let key = self.key(item);
            prefetch(self.buckets, if count < 2 * LAG { (key >> 32) as usize } else { 0 });
            lookups[count] = Lookup { key, place: place as u32, likely: EMPTY };
            count += usize::from(*item != T::EMPTY);
            *id = EMPTY;
        }
        let lookups = &mut lookups[..count];
        for lookup in &mut lookups[..count.min(LAG)] {
            self.fetch_node(lookup);
        }
        for at in 0..count {
            if let Some(later) = lookups.get_mut(at + LAG) {
                self.fetch_node(later);
                if let Some(last) = lookups.get(at + 2 * LAG) {
                    prefetch(self.buckets, (last.key >> 32) as usize);
                }
            }
            let place = lookups[at].place as usize;
            let likely = lookups[at].likely;
            let is_right = T::load(&self.items[likely as usize]) == items[place];
            ids[place] = if is_right { likely } else { self.intern(&items[place], &mut next_id)? };
        }
        Some(())
    }

    /// Guesses at the first node in the bucket that has the tag, with no branch on whether there is one.
    #[inline(always)]
    fn fetch_node(&self, lookup: &mut Lookup) {
        let bucket = &self.buckets[(lookup.key >> 32) as usize];
        let tagged = matching(read(bucket), self.tag_mask, lookup.key as u32 & self.tag_mask);
        lookup.likely = std::hint::select_unpredictable(tagged == 0, EMPTY, self.first_id(bucket, tagged));
        prefetch_whole(self.items, lookup.likely as usize);
        // With no such tag it is new, and will be written to this bucket.
        prefetch_to_write(std::hint::select_unpredictable(
            tagged == 0,
            bucket.as_ptr().cast::<u8>(),
            ptr::from_ref(lookup).cast(),
        ));
    }

    /// Enters the nodes with these `ids`, which are not in the index yet.
    pub fn enter(&self, ids: Range<usize>) {
        for id in ids {
            if let Some(later) = self.items.get(id + 2 * LAG) {
                prefetch_to_write(
                    self.buckets.as_ptr().wrapping_add((self.key(&T::load(later)) >> 32) as usize),
                );
            }
            let item = T::load(&self.items[id]);
            if item == T::EMPTY {
                continue;
            }
            let key = self.key(&item);
            let mut at = (key >> 32) as usize;
            let slot = key as u32 & self.tag_mask | id as Id;
            loop {
                let bucket = &self.buckets[at];
                match bucket.get(matching(read(bucket), u32::MAX, 0).trailing_zeros() as usize) {
                    Some(free) if self.fill(free, slot) => break,
                    Some(_) => {}
                    None => at = self.after(at),
                }
            }
        }
    }
}
