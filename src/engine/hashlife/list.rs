//! A list that is written afresh at every stage of the recursion.

use std::ops::{Deref, DerefMut};

use parlor_base::{Result, memory};

/// Unlike a `Vec`, it lengthens again without being filled first. Most batches are small, and that would be a good
/// part of their cost.
#[derive(Clone, Default)]
pub struct List<T> {
    items: Vec<T>,
    length: usize,
}

impl<T: Clone + Default> List<T> {
    /// Gives it so many items, which are whatever it held before.
    #[inline(always)]
    pub fn rewrite(&mut self, length: usize) -> Result<&mut [T]> {
        let items = memory::at_least(&mut self.items, length, T::default())?;
        self.length = length;
        Ok(items)
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self { length: items.len(), items }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}
