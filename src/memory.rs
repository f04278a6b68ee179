//! Budgets, and allocation that fails with an error.
//!
//! A failed `vec!` or `push` aborts the process, past any guard, so whatever input sizes goes through here.

use std::collections::TryReserveError;
use std::{fmt, fs};

use crate::error::{Error, Kind, Result};

/// The most bytes that a handle may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub usize);

impl Budget {
    /// Fails unless `bytes` fit. `what` completes "... needs 3 GiB".
    pub fn check(self, bytes: u128, what: impl fmt::Display) -> Result<()> {
        if bytes <= self.0 as u128 { Ok(()) } else { Err(self.refusal(bytes, &what)) }
    }

    #[cold]
    #[inline(never)]
    fn refusal(self, bytes: u128, what: &dyn fmt::Display) -> Error {
        let (needed, budget) = (Size(bytes), Size(self.0 as u128));
        let cause = format!("{what} needs {needed} of memory, and {budget} is allowed");
        Error::new(Kind::Memory, cause + "; raise the limit with --memory")
    }

    /// The error for something whose full size is not known.
    #[cold]
    #[inline(never)]
    pub fn exceeded(self, what: impl fmt::Display) -> Error {
        let budget = Size(self.0 as u128);
        Error::new(
            Kind::Memory,
            format!("{what} does not fit in {budget} of memory; raise the limit with --memory"),
        )
    }

    /// What is left once `bytes` are spent.
    pub fn less(self, bytes: usize) -> Self {
        Self(self.0.saturating_sub(bytes))
    }
}

/// Half of the machine's memory, or of its container's.
impl Default for Budget {
    fn default() -> Self {
        const WHERE_UNKNOWN: u64 = 4 << 30;
        let number_in = |path: &str| -> Option<u64> {
            fs::read_to_string(path).ok()?.split_whitespace().find_map(|word| word.parse().ok())
        };
        let machine = number_in("/proc/meminfo").map_or(WHERE_UNKNOWN, |kib| kib.saturating_mul(1024));
        let container = number_in("/sys/fs/cgroup/memory.max")
            .or_else(|| number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
        Self(usize::try_from(machine.min(container.unwrap_or(u64::MAX)) / 2).unwrap_or(usize::MAX / 2))
    }
}

/// A number of bytes, shown as "1.5 GiB".
pub struct Size(pub u128);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let unit = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = format!("{:.1}", self.0 as f64 / 1024f64.powi(unit as i32));
        write!(f, "{} {}", amount.trim_end_matches(".0"), UNITS[unit])
    }
}

#[cold]
#[inline(never)]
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

#[inline(never)]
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

/// Asks for a large array that will be used all over to be kept in huge pages, which spare most of its page
/// faults and address translations. It is only a hint.
#[allow(unsafe_code)] // A call into C.
pub fn prefer_huge_pages<T>(items: &Vec<T>) {
    let (start, bytes) = (items.as_ptr().cast::<u8>(), items.capacity() * size_of::<T>());
    if bytes >= 2 << 20 {
        #[cfg(target_os = "linux")]
        {
            // Whole pages, so that the mapping stays in one piece and can still be grown in place.
            let before = start.addr() % 4096;
            // SAFETY: this advice changes neither the contents of memory nor who may use it.
            unsafe {
                libc::madvise(
                    start.wrapping_sub(before).cast_mut().cast(),
                    before + bytes,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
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

pub trait TryPush<T> {
    fn try_push(&mut self, item: T) -> Result<()>;
}

impl<T> TryPush<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        if self.len() == self.capacity() {
            grow(self, 1)?;
        }
        self.push(item);
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    Ok(items.try_reserve(more)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_gives_both_sizes() {
        let error = Budget(100 << 20).check(3 << 29, "the board").unwrap_err();
        assert!(error.message.starts_with("the board needs 1.5 GiB of memory, and 100 MiB is allowed"));
    }

    #[test]
    fn an_impossible_allocation_is_an_error() {
        assert_eq!(zeroed::<u64>(usize::MAX / 32).unwrap_err().kind, Kind::Memory);
    }
}
