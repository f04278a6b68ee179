//! Allocation that fails with an error, and hints to the memory system.
//!
//! A failed `vec!` or `push` aborts the process, past any guard, so whatever input sizes goes through here.

mod pages;

use std::collections::TryReserveError;

pub use self::pages::Pages;
pub(crate) use self::pages::has_space_for_threads;
use crate::error::{Error, Kind, Result};

#[cold]
pub fn out_of_memory() -> Error {
    Error::new(Kind::Memory, "the system has no more memory to give; free some, or try a smaller job")
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        out_of_memory()
    }
}

/// `length` zeros, whose pages cost nothing until they are written.
pub fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| out_of_memory())
}

pub fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

pub fn collected<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for item in items {
        all.try_push(item)?;
    }
    Ok(all)
}

/// Makes sure that one more item can be pushed.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>) -> Result<()> {
    if items.len() == items.capacity() {
        grow(items, 1)?;
        prefer_huge_pages(items);
    }
    Ok(())
}

/// Makes sure that `items` can grow to `length` without allocating.
#[inline]
pub fn make_room_for<T>(items: &mut Vec<T>, length: usize) -> Result<()> {
    if items.capacity() < length { grow(items, length - items.len()) } else { Ok(()) }
}

/// The first `length` of `items`, which are lengthened with `filler` if they are fewer.
#[inline(always)]
pub fn at_least<T: Clone>(items: &mut Vec<T>, length: usize, filler: T) -> Result<&mut [T]> {
    if items.len() < length {
        make_room_for(items, length)?;
        items.resize(length, filler);
    }
    Ok(&mut items[..length])
}

/// Asks for a large array that will be used all over to be kept in huge pages, which spare most of its page
/// faults and address translations. It is only a hint.
pub fn prefer_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= pages::HUGE_PAGE {
        pages::advise(items.as_ptr().cast(), bytes, pages::Hint::HugePages);
    }
}

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
#[allow(unsafe_code)] // A SIMD instruction.
fn prefetch_at<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// `prefetch` for an item that may lie across two cache lines.
#[inline(always)]
pub fn prefetch_whole<T>(items: &[T], index: usize) {
    prefetch(items, index);
    if !size_of::<T>().is_power_of_two() {
        prefetch_at(items.as_ptr().wrapping_add(index + 1).wrapping_byte_sub(1));
    }
}

/// `prefetch`, which also takes the line from other cores, so that a write to it need not wait for them.
#[inline(always)]
#[allow(unsafe_code)] // A SIMD instruction, which the compiler would replace with a plain prefetch.
pub fn prefetch_to_write<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it cannot fault, and an x86-64 that lacks it ignores it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) _address, options(readonly, nostack, preserves_flags));
    }
}

pub trait TryPush<T> {
    fn try_push(&mut self, item: T) -> Result<()>;
}

impl<T> TryPush<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        make_room_for(self, self.len() + 1)?;
        self.push(item);
        Ok(())
    }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    Ok(items.try_reserve(more)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_allocation_is_an_error() {
        assert_eq!(zeroed::<u64>(usize::MAX / 32).unwrap_err().kind, Kind::Memory);
    }
}
