//! The nodes of one level: an arena in order of creation, and an open-addressed index over it.
//!
//! A slot of the index holds a node's id in its low bits and bits of the node's hash above them, so a probe
//! rarely reads a node that is not the one it wants. A slot of 0 is free.

use std::ops::{Index, IndexMut};

use super::{Branch, EMPTY, Id, Leaf};
use crate::error::Result;
use crate::memory;

/// Linear probing slows quickly once more than about half of the slots are taken.
const SLOTS_PER_ITEM: usize = 2;
const MIN_CAPACITY: usize = 32;
const MAX_CAPACITY: usize = (1 << 31) - 1;

pub trait Item: Copy {
    const EMPTY: Self;
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Item for Leaf {
    const EMPTY: Self = [0; 16];

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = bytemuck::cast(*self);
        fold(a, b) ^ fold(c, d).rotate_left(23)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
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

pub struct Table<T> {
    items: Vec<T>,
    slots: Vec<u32>,
    /// The bits of a slot that hold the id plus one.
    id_mask: u32,
}

impl<T: Item> Table<T> {
    const BYTES_PER_ITEM: usize = size_of::<T>() + SLOTS_PER_ITEM * size_of::<u32>();

    pub(super) fn new() -> Result<Self> {
        let mut table = Self { items: vec![T::EMPTY], slots: Vec::new(), id_mask: 0 };
        table.resize(MIN_CAPACITY)?;
        Ok(table)
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_ITEM
    }

    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.capacity() - self.items.len()
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.capacity())
    }

    pub(super) fn bytes_for(items: usize) -> usize {
        items * Self::BYTES_PER_ITEM
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The id of the node equal to `item`, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, item: &T, hash: u64) -> std::result::Result<Id, usize> {
        let (tag, mut at) = (hash as u32 & !self.id_mask, self.home(hash));
        while self.slots[at] != 0 {
            // With another tag, this is past the last id.
            let id = (self.slots[at] ^ tag).wrapping_sub(1);
            if self.items.get(id as usize).is_some_and(|known| known.is_same(item)) {
                return Ok(id);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    pub fn find(&self, item: &T) -> Option<Id> {
        self.probe(item, item.hash()).ok()
    }

    /// The id of the node equal to `item`, which is added if new. There must be room.
    #[inline(always)]
    pub fn intern(&mut self, item: T) -> Id {
        self.intern_hashed(item, item.hash())
    }

    /// `intern` for several, which then wait for memory together.
    #[inline(always)]
    pub fn intern_all<const N: usize>(&mut self, items: [T; N]) -> [Id; N] {
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        for index in 0..N {
            hashes[index] = items[index].hash();
            memory::prefetch(&self.slots, self.home(hashes[index]));
        }
        for hash in hashes {
            memory::prefetch(
                &self.items,
                ((self.slots[self.home(hash)] & self.id_mask) as usize).wrapping_sub(1),
            );
        }
        for index in 0..N {
            ids[index] = self.intern_hashed(items[index], hashes[index]);
        }
        ids
    }

    #[inline(always)]
    fn intern_hashed(&mut self, item: T, hash: u64) -> Id {
        self.probe(&item, hash).unwrap_or_else(|free| {
            self.items.push(item);
            self.slots[free] = hash as u32 & !self.id_mask | self.items.len() as u32;
            self.items.len() as Id - 1
        })
    }

    /// Makes room for at least `count` more, if that takes no more than `spare` bytes.
    pub(super) fn grow(&mut self, count: usize, spare: usize) -> Result<bool> {
        let (capacity, affordable) = (self.capacity(), spare / Self::BYTES_PER_ITEM);
        // Near the end of the budget, leave some for the other levels, and do not re-index for a sliver.
        let least = count.max(capacity / 16);
        let more = capacity.min(affordable / 2).max(least);
        if more > affordable || capacity + more > MAX_CAPACITY {
            return Ok(false);
        }
        self.resize(capacity + more).map(|()| true)
    }

    /// Keeps the nodes for which `keep` gives a replacement. They are numbered afresh, in the same order.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(Id, T) -> Option<T>) {
        let mut id = 0;
        self.items.retain_mut(|item| {
            id += 1;
            keep(id - 1, *item).map(|kept| *item = kept).is_some()
        });
        let capacity = (self.items.len() + self.items.len() / 8).max(MIN_CAPACITY).min(self.capacity());
        self.items.shrink_to(capacity);
        self.slots.truncate(capacity * SLOTS_PER_ITEM);
        self.slots.shrink_to_fit();
        self.slots.fill(0);
        self.index_all();
    }

    fn resize(&mut self, capacity: usize) -> Result<()> {
        // The new index has no pages until it is written, by when the old one is gone.
        let slots = memory::zeroed(capacity * SLOTS_PER_ITEM)?;
        self.items.try_reserve_exact(capacity - self.items.len())?;
        self.slots = slots;
        memory::prefer_huge_pages(&self.slots);
        memory::prefer_huge_pages(&self.items);
        self.index_all();
        Ok(())
    }

    fn index_all(&mut self) {
        self.id_mask = u32::MAX >> (self.capacity() as u32).leading_zeros();
        for (id, item) in self.items.iter().enumerate() {
            let hash = item.hash();
            let mut at = self.home(hash);
            while self.slots[at] != 0 {
                at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
            }
            self.slots[at] = hash as u32 & !self.id_mask | (id as u32 + 1);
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
