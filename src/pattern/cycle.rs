//! Finding where a sequence of generations repeats, and which ships have escaped.
//!
//! A fingerprint that comes again only suggests a cycle. Whoever runs the cells confirms it, cell by cell.

mod course;
mod orbit;
mod snapshot;

use parlor_base::Result;
use rustc_hash::FxHashMap;

pub use self::course::{Course, Motion};
pub use self::orbit::{Orbit, islands};
pub use self::snapshot::{Snapshot, shift_between};

/// Remembers the fingerprints of the generations that it is shown, in bounded memory.
///
/// Each time that its room is full it starts afresh, and keeps half as many of those that follow. So it finds
/// a cycle of any length, and with room for one fingerprint it is Brent's algorithm.
pub struct Detector {
    /// The generation at which each was last seen.
    seen: FxHashMap<u64, u64>,
    room: usize,
    /// It keeps one fingerprint in `interval`, and will pass over `to_skip` before the next.
    interval: u64,
    to_skip: u64,
}

impl Detector {
    pub fn new(room: usize) -> Self {
        Self { seen: FxHashMap::default(), room, interval: 1, to_skip: 0 }
    }

    /// How many generations lie between this one and another that had the same fingerprint, if one did.
    pub fn see(&mut self, fingerprint: u64, generation: u64) -> Result<Option<u64>> {
        if let Some(then) = self.seen.get_mut(&fingerprint) {
            let gap = generation.abs_diff(std::mem::replace(then, generation));
            return Ok((gap != 0).then_some(gap));
        }
        if self.to_skip == 0 {
            if self.seen.len() >= self.room {
                self.seen.clear();
                self.interval *= 2;
            }
            self.seen.try_reserve(1)?;
            self.seen.insert(fingerprint, generation);
            self.to_skip = self.interval;
        }
        self.to_skip -= 1;
        Ok(None)
    }
}

/// The steps to take between fingerprints, so that a run of n generations needs only about sqrt(n) of them.
///
/// These are Shanks's baby steps and giant steps: `stride` single generations, then as many steps of `stride`.
/// They show a period of p within about 3p generations, to a `Detector` that has room for them all.
pub fn strides() -> impl Iterator<Item = u64> + Send + Sync {
    (1..).flat_map(|exponent| {
        let stride = 1u64 << exponent;
        (0..2 * stride).map(move |index| if index < stride { 1 } else { stride })
    })
}

/// What `try_period` gives for the least divisor of `multiple` that it takes, if it takes `multiple`.
pub fn least_period<T>(
    multiple: u64,
    mut try_period: impl FnMut(u64) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let Some(mut best) = try_period(multiple)? else { return Ok(None) };
    let mut period = multiple;
    for prime in prime_factors(multiple) {
        while period.is_multiple_of(prime)
            && let Some(shorter) = try_period(period / prime)?
        {
            period /= prime;
            best = shorter;
        }
    }
    Ok(Some(best))
}

fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    while number > 1 {
        let prime = (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor)).unwrap_or(number);
        primes.push(prime);
        while number.is_multiple_of(prime) {
            number /= prime;
        }
    }
    primes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generation at which a cycle of `period` from `onset` is noticed, and the gap.
    fn noticed(room: usize, onset: u64, period: u64, steps: impl Iterator<Item = u64>) -> (u64, u64) {
        let mut detector = Detector::new(room);
        let mut generations = steps.scan(0, |now, step| Some(std::mem::replace(now, *now + step)));
        let state = |now: u64| if now < onset { now } else { onset + (now - onset) % period };
        generations.find_map(|now| Some((now, detector.see(state(now), now).unwrap()?))).unwrap()
    }

    #[test]
    fn any_cycle_is_found_in_any_room_within_a_few_times_its_length() {
        for (onset, period) in [(0, 1), (0, 97), (1000, 1), (1000, 2), (77, 5003)] {
            assert_eq!(noticed(usize::MAX, onset, period, std::iter::repeat(1)), (onset + period, period));
            for room in [1, 2, 64] {
                let (now, gap) = noticed(room, onset, period, std::iter::repeat(1));
                assert!(gap == period && now <= 4 * (onset + period), "{room}: {gap} at {now}");
            }
            let (now, gap) = noticed(usize::MAX, 0, period, strides());
            assert!(gap % period == 0 && now <= 3 * period, "{gap} at {now}");
        }
    }
}
