//! Allocation that fails with an error, and hints to the memory system.
//!
//! A failed `vec!` or `push` aborts the process, past any guard, so whatever input sizes goes through here.

use std::collections::TryReserveError;
use std::ops::{Deref, Range};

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
    items.into_iter().try_for_each(|item| all.try_push(item))?;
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

/// Whether the address space can take so many more threads, each with the heap that glibc maps for it. A thread
/// without one cannot even make an error once the space is full.
pub fn has_space_for_threads(count: usize) -> bool {
    const STACK_AND_HEAP: usize = 132 << 20;
    let mut probe = Vec::<u8>::new();
    let has_space = probe.try_reserve_exact(count.saturating_mul(STACK_AND_HEAP)).is_ok();
    // An allocation that is never used may be left out.
    std::hint::black_box(&probe);
    has_space
}

/// Asks for a large array that will be used all over to be kept in huge pages, which spare most of its page
/// faults and address translations. It is only a hint.
pub fn prefer_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE {
        advise(items.as_ptr(), bytes, Advice::HugePages);
    }
}

/// Makes sure that an array which is filled over a long time can grow to `length`, and keeps it in huge pages once it
/// is large enough to afford the unused part of the last.
pub fn make_room_in_arena<T>(items: &mut Vec<T>, length: usize) -> Result<()> {
    // Linux aligns a mapping of whole huge pages, and so can move it without splitting them.
    const ALLOCATORS_HEADER: usize = 64;
    let bytes = length * size_of::<T>();
    let whole =
        ((bytes + ALLOCATORS_HEADER).next_multiple_of(HUGE_PAGE) - ALLOCATORS_HEADER) / size_of::<T>();
    items.try_reserve_exact(if bytes < HUGE_PAGE { length } else { whole } - items.len())?;
    if size_of_val(&items[..]) >= 2 * HUGE_PAGE {
        prefer_huge_pages(items);
    }
    Ok(())
}

/// Asks for the pages of some of `items`, which may lie in the spare capacity. Taking them all at once halves their cost.
pub fn populate<T>(items: &Vec<T>, range: Range<usize>) {
    let bytes = range.end.min(items.capacity()).saturating_sub(range.start) * size_of::<T>();
    if bytes >= 8 * PAGE {
        advise(items.as_ptr().wrapping_add(range.start), bytes, Advice::Populate);
    }
}

/// Zeros that start on a cache line, or on a huge page if they fill one, and that will all be used.
pub struct Aligned<T> {
    all: Vec<T>,
    used: Range<usize>,
}

impl<T: bytemuck::Zeroable> Aligned<T> {
    /// A large one has no pages yet.
    pub fn zeroed(length: usize) -> Result<Self> {
        let bytes = length * size_of::<T>();
        let alignment = if bytes < HUGE_PAGE { CACHE_LINE } else { HUGE_PAGE };
        let all = zeroed::<T>(length + alignment / size_of::<T>())?;
        let start = all.as_ptr().addr().wrapping_neg() % alignment / size_of::<T>();
        if bytes >= HUGE_PAGE {
            advise(&all[start], bytes / HUGE_PAGE * HUGE_PAGE, Advice::HugePages);
        }
        Ok(Self { all, used: start..start + length })
    }

    /// `populate`, for one of so many `parts`.
    pub fn populate(&self, part: usize, parts: usize) {
        let start = |part| self.used.start + self.used.len() * part / parts;
        populate(&self.all, start(part)..start(part + 1));
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.all[self.used.clone()]
    }
}

impl<T> Drop for Aligned<T> {
    /// Once glibc has freed a large block, it keeps all of that size in its heap, where they are copied to grow.
    fn drop(&mut self) {
        self.all.clear();
        self.all.shrink_to(1);
    }
}

const CACHE_LINE: usize = 64;
const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// Linux's numbers. A kernel that lacks one ignores it.
#[derive(Clone, Copy)]
enum Advice {
    HugePages = 14,
    Populate = 23,
}

#[allow(unsafe_code)] // A call into C.
fn advise<T>(_start: *const T, _bytes: usize, _advice: Advice) {
    #[cfg(target_os = "linux")]
    {
        // Whole pages, so that a mapping stays in one piece and can still be grown in place.
        let before = _start.addr() % PAGE;
        // SAFETY: this advice changes neither the contents of memory nor who may use it.
        unsafe {
            libc::madvise(_start.wrapping_byte_sub(before).cast_mut().cast(), before + _bytes, _advice as _)
        };
    }
}

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
#[allow(unsafe_code)] // A SIMD instruction.
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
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
