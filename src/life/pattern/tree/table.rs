//! The nodes of one level: an arena in order of creation, and an open-addressed index over it.
//!
//! A slot of the index holds a node's id plus one in its low bits, and a tag from the node's hash above them,
//! so a search rarely reads a node that is not the one it wants. A slot of 0 is free. Slots come in buckets
//! that are searched all at once, and a full bucket spills into the next.

use std::ops::{Index, IndexMut};

use super::bucket::{Bucket, SLOTS};
use super::{Branch, EMPTY, Id};
use crate::error::Result;
use crate::memory;

/// The index is grown when its buckets average this many nodes.
const FULLEST: usize = 6;
const MIN_BUCKETS: usize = 6;
const MAX_BUCKETS: usize = (1 << 31) / FULLEST;

pub trait Item: Copy {
    const EMPTY: Self;
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

#[inline(always)]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Item for Branch {
    const EMPTY: Self = Self { children: [EMPTY; 4], memo: EMPTY };

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = bytemuck::cast(self.children);
        fold(north, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.children == other.children
    }
}

/// Where to look for a node, and the tag that it has there.
#[derive(Clone, Copy, Default)]
struct Search {
    bucket: u32,
    tag: u32,
}

pub struct Table<T> {
    items: Vec<T>,
    buckets: Vec<Bucket>,
    /// The bits of a slot that hold the tag.
    tag_mask: u32,
}

impl<T: Item> Table<T> {
    const BYTES_PER_BUCKET: usize = FULLEST * size_of::<T>() + size_of::<Bucket>();

    pub(super) fn new() -> Result<Self> {
        let mut table = Self { items: vec![T::EMPTY], buckets: Vec::new(), tag_mask: 0 };
        table.resize(MIN_BUCKETS)?;
        Ok(table)
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Only what `Item::is_same` ignores may be changed.
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.buckets.len() * FULLEST - self.items.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.len() * Self::BYTES_PER_BUCKET
    }

    pub(super) fn bytes_for(items: usize) -> usize {
        items.div_ceil(FULLEST) * Self::BYTES_PER_BUCKET
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        memory::prefetch(&self.items, id as usize);
    }

    #[inline(always)]
    fn search_for(&self, item: &T) -> Search {
        let hash = item.hash();
        Search {
            bucket: (((hash >> 32) * self.buckets.len() as u64) >> 32) as u32,
            tag: hash as u32 & self.tag_mask,
        }
    }

    /// The id in a slot; past the last id if it is free.
    #[inline(always)]
    fn id_in(&self, slot: u32) -> Id {
        (slot & !self.tag_mask).wrapping_sub(1)
    }

    /// The id of the node equal to `item`, which is added if new. There must be room.
    #[inline(always)]
    pub fn intern(&mut self, item: T) -> Id {
        self.find_or_add(&item, self.search_for(&item))
    }

    /// `intern` for many, whose ids replace `ids`. Their buckets are fetched together, and then their likely
    /// nodes, with no branch on either until they are compared.
    pub fn intern_all(&mut self, items: &[T], ids: &mut Vec<Id>) {
        const AT_ONCE: usize = 64;
        ids.resize(items.len(), EMPTY);
        let mut searches = [Search::default(); AT_ONCE];
        for (items, ids) in items.chunks(AT_ONCE).zip(ids.chunks_mut(AT_ONCE)) {
            for (item, search) in items.iter().zip(&mut searches) {
                *search = self.search_for(item);
                memory::prefetch(&self.buckets, search.bucket as usize);
            }
            for (search, id) in searches.iter().zip(&mut *ids) {
                let bucket = &self.buckets[search.bucket as usize];
                let tagged = bucket.matching(self.tag_mask, search.tag);
                let first = self.id_in(bucket.0[tagged.trailing_zeros() as usize % SLOTS]);
                *id = std::hint::select_unpredictable(tagged == 0, EMPTY, first);
                self.prefetch(*id);
            }
            for ((item, &search), id) in items.iter().zip(&searches).zip(ids) {
                if !self.items.get(*id as usize).is_some_and(|known| known.is_same(item)) {
                    *id = self.find_or_add(item, search);
                }
            }
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, item: &T, Search { bucket, tag }: Search) -> Id {
        let mut at = bucket as usize;
        loop {
            let mut tagged = self.buckets[at].matching(self.tag_mask, tag);
            while tagged != 0 {
                let id = self.id_in(self.buckets[at].0[tagged.trailing_zeros() as usize % SLOTS]);
                if self.items.get(id as usize).is_some_and(|known| known.is_same(item)) {
                    return id;
                }
                tagged &= tagged - 1;
            }
            if self.buckets[at].add(tag | (self.items.len() as u32 + 1)) {
                self.items.push(*item);
                return self.items.len() as Id - 1;
            }
            at = self.after(at);
        }
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    /// Makes room for at least `count` more, if that takes no more than `spare` bytes.
    pub(super) fn grow(&mut self, count: usize, spare: usize) -> Result<bool> {
        let (buckets, affordable) = (self.buckets.len(), spare / Self::BYTES_PER_BUCKET);
        // Near the end of the budget, leave some for the other levels, and do not re-index for a sliver.
        let least = count.div_ceil(FULLEST).max(buckets / 16);
        let more = buckets.min(affordable / 2).max(least);
        if more > affordable || buckets + more > MAX_BUCKETS {
            return Ok(false);
        }
        self.resize(buckets + more).map(|()| true)
    }

    /// Keeps the nodes for which `keep` gives a replacement. They are numbered afresh, in the same order.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(Id, T) -> Option<T>) {
        let mut id = 0;
        self.items.retain_mut(|item| {
            id += 1;
            keep(id - 1, *item).map(|kept| *item = kept).is_some()
        });
        let buckets = (self.items.len() + self.items.len() / 8)
            .div_ceil(FULLEST)
            .clamp(MIN_BUCKETS, self.buckets.len());
        self.items.shrink_to(buckets * FULLEST);
        if self.resize(buckets).is_err() {
            self.index_all(buckets);
        }
    }

    fn resize(&mut self, buckets: usize) -> Result<()> {
        // The new index has no pages until it is written, by when the old one is gone.
        let mut index = Vec::new();
        index.try_reserve_exact(buckets)?;
        self.items.try_reserve_exact(buckets * FULLEST - self.items.len())?;
        self.buckets = index;
        memory::prefer_huge_pages(&self.buckets);
        // The last huge page of a growing arena is partly wasted, which only a large one can afford.
        if size_of_val(&self.items[..]) >= 3 << 20 {
            memory::prefer_huge_pages(&self.items);
        }
        self.index_all(buckets);
        Ok(())
    }

    fn index_all(&mut self, buckets: usize) {
        const AHEAD: usize = 24;
        self.buckets.clear();
        self.buckets.resize(buckets, Bucket([0; SLOTS]));
        self.tag_mask = !(u32::MAX >> ((buckets * FULLEST) as u32).leading_zeros());
        for (id, item) in self.items.iter().enumerate() {
            if let Some(later) = self.items.get(id + AHEAD) {
                memory::prefetch(&self.buckets, self.search_for(later).bucket as usize);
            }
            let search = self.search_for(item);
            let mut at = search.bucket as usize;
            while !self.buckets[at].add(search.tag | (id as u32 + 1)) {
                at = self.after(at);
            }
        }
    }
}

impl<T> Index<Id> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.items[id as usize]
    }
}

impl<T> IndexMut<Id> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.items[id as usize]
    }
}
