//! Memory straight from the system.

#![allow(unsafe_code)] // Calls into C.

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut, Range};
use std::ptr::{self, NonNull};
use std::{mem, slice};

use bytemuck::Zeroable;

use super::out_of_memory;
use crate::Result;

const CACHE_LINE: usize = 64;
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// A multiple of any system's page.
const PAGE: usize = 64 << 10;

/// Less than this comes from the allocator, which is quicker with it.
const LEAST_MAPPED: usize = 256 << 10;

/// An array that starts on a cache line, and as zeros. A large one is a mapping of its own. So unlike a `Vec`, it
/// lengthens without being copied or filled, and a page costs nothing until some thread first writes to it.
pub struct Pages<T> {
    start: NonNull<T>,
    /// Whatever is allocated beyond it is zeros.
    length: usize,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: likewise.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(length: usize) -> Result<Self> {
        const { assert!(align_of::<T>() <= CACHE_LINE && !mem::needs_drop::<T>()) };
        Ok(Self { start: allocate(size_for::<T>(length))?.cast(), length })
    }

    /// Keeps the items that still fit, unless it fails, and adds zeros.
    pub fn resize(&mut self, length: usize) -> Result<()> {
        self.clear_from(length.min(self.length));
        // SAFETY: it was allocated with the first size, and is not used again if this succeeds.
        let moved =
            unsafe { reallocate(self.start.cast(), size_for::<T>(self.length), size_for::<T>(length)) };
        self.start = moved?.cast();
        self.length = length;
        Ok(())
    }

    /// Makes zeros of the items from `first` on, and gives their pages back.
    pub fn clear_from(&mut self, first: usize) {
        let size = size_for::<T>(self.length);
        let from = size_of_val(&self[..first]);
        let mut to = size_of_val(&self[..]);
        let start = self.start.as_ptr().cast::<u8>();
        let whole = from.next_multiple_of(PAGE);
        // SAFETY: all of it is this array's, where zeros are valid. A private mapping reads as zeros after this advice.
        unsafe {
            if cfg!(target_os = "linux")
                && size >= LEAST_MAPPED
                && whole < to
                && libc::madvise(start.add(whole).cast(), size - whole, libc::MADV_DONTNEED) == 0
            {
                to = whole;
            }
            start.add(from).write_bytes(0, to - from);
        }
    }

    /// As `memory::prefer_huge_pages`. One that `may_resize` must stay one mapping, so it takes the whole of its last
    /// huge page.
    pub fn prefer_huge_pages(&self, may_resize: bool) {
        let bytes = if may_resize { size_for::<T>(self.length) } else { size_of_val(&self[..]) };
        if bytes >= HUGE_PAGE {
            advise(self.start.as_ptr().cast(), bytes / HUGE_PAGE * HUGE_PAGE, Hint::HugePages);
        }
    }

    /// Asks for the pages of some items that will soon be written. Taking them all at once halves their cost.
    pub fn populate(&self, items: Range<usize>) {
        if size_for::<T>(self.length) >= LEAST_MAPPED && items.start < self.length {
            let items = &self[items.start..items.end.min(self.length)];
            advise(items.as_ptr().cast(), size_of_val(items), Hint::Populate);
        }
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: so many items are allocated, and each is zeros or has been written.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this size.
        unsafe { free(self.start.cast(), size_for::<T>(self.length)) }
    }
}

/// The bytes to allocate for so many items. Linux can move whole huge pages without splitting them.
fn size_for<T>(length: usize) -> usize {
    match length.saturating_mul(size_of::<T>()).min(isize::MAX as usize) {
        bytes @ ..LEAST_MAPPED => bytes.max(1),
        bytes @ ..HUGE_PAGE => bytes.next_multiple_of(PAGE),
        bytes => bytes.next_multiple_of(HUGE_PAGE),
    }
}

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size, CACHE_LINE).expect("it is small")
}

fn map(size: usize, protection: libc::c_int) -> Result<NonNull<u8>> {
    // SAFETY: a new mapping disturbs nothing.
    mapped(unsafe {
        libc::mmap(ptr::null_mut(), size, protection, libc::MAP_PRIVATE | libc::MAP_ANON, -1, 0)
    })
}

fn mapped(start: *mut libc::c_void) -> Result<NonNull<u8>> {
    NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED).ok_or_else(out_of_memory)
}

/// Zeros, which start on a huge page if they fill one.
fn allocate(size: usize) -> Result<NonNull<u8>> {
    if size < LEAST_MAPPED {
        // SAFETY: the size is not 0.
        return NonNull::new(unsafe { alloc::alloc_zeroed(layout(size)) }).ok_or_else(out_of_memory);
    }
    let spare = if size < HUGE_PAGE { 0 } else { HUGE_PAGE };
    let start = map(size + spare, libc::PROT_READ | libc::PROT_WRITE)?;
    if spare == 0 {
        return Ok(start);
    }
    let before = start.align_offset(HUGE_PAGE);
    // SAFETY: both ends are of the new mapping, and not used.
    unsafe {
        if before > 0 {
            libc::munmap(start.as_ptr().cast(), before);
        }
        libc::munmap(start.add(before + size).as_ptr().cast(), spare - before);
        Ok(start.add(before))
    }
}

/// # Safety
/// `start` was allocated with `size`, and is not used again unless this fails.
unsafe fn reallocate(start: NonNull<u8>, size: usize, new_size: usize) -> Result<NonNull<u8>> {
    // SAFETY: the caller's promise, and no more is copied than both hold.
    unsafe {
        #[cfg(target_os = "linux")]
        if size.min(new_size) >= LEAST_MAPPED {
            return mapped(libc::mremap(start.as_ptr().cast(), size, new_size, libc::MREMAP_MAYMOVE));
        }
        let new = allocate(new_size)?;
        new.copy_from_nonoverlapping(start, size.min(new_size));
        free(start, size);
        Ok(new)
    }
}

/// # Safety
/// `start` was allocated with `size`, and is not used again.
unsafe fn free(start: NonNull<u8>, size: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        if size < LEAST_MAPPED {
            alloc::dealloc(start.as_ptr(), layout(size));
        } else {
            libc::munmap(start.as_ptr().cast(), size);
        }
    }
}

/// Linux's numbers. A kernel that lacks one ignores it.
pub(super) enum Hint {
    HugePages = 14,
    Populate = 23,
}

pub(super) fn advise(start: *const u8, bytes: usize, hint: Hint) {
    // Whole pages, so that a mapping stays in one piece and can still be grown in place.
    let before = start.addr() % 4096;
    if cfg!(target_os = "linux") {
        // SAFETY: these hints change neither the contents of memory nor who may use it.
        unsafe { libc::madvise(start.wrapping_sub(before).cast_mut().cast(), before + bytes, hint as _) };
    }
}

/// Whether the address space can take so many more threads, each with the heap that glibc maps for it. A thread
/// without one cannot even make an error once the space is full.
pub fn has_space_for_threads(count: usize) -> bool {
    const STACK_AND_HEAP: usize = 132 << 20;
    let size = count.saturating_mul(STACK_AND_HEAP);
    // SAFETY: it has just been mapped with this size.
    map(size, libc::PROT_NONE).map(|probe| unsafe { free(probe, size) }).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_keep_their_items_and_gain_only_zeros_at_any_size() {
        let mut pages = Pages::<u32>::zeroed(0).unwrap();
        for length in [3, 70_000, 65_537, 70_001, 1_100_000, 600_000, 700_000, 100, 1_000, 0] {
            let kept = length.min(pages.len());
            pages.resize(length).unwrap();
            assert!(
                pages[..kept].iter().all(|&item| item == 7) && pages[kept..].iter().all(|&item| item == 0)
            );
            assert!(pages.len() == length && pages.as_ptr().addr().is_multiple_of(CACHE_LINE));
            pages.fill(7);
            pages.clear_from(length / 3);
            assert_eq!(pages.iter().sum::<u32>() as usize, length / 3 * 7);
            pages.fill(7);
        }
        assert!(pages.resize(usize::MAX / 2).is_err() && Pages::<u32>::zeroed(1 << 60).is_err());
    }
}
