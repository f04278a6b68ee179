//! Whether more threads pay, found by measuring. This reads no clock: it is given measurements.
//!
//! They do not where few squares change at a time, where the cores share no cache and the tree would fit in one, or
//! where the machine is busy. So work goes in short stints, and now and then one tries the way that is behind.

use std::time::Duration;

const STINT: Duration = Duration::from_millis(2);

/// The stints from one trial to the next. They double for as long as trials change nothing.
const SHORTEST_ROUND: u32 = 3;
const LONGEST_ROUND: u32 = 24;

/// Threads must gain this much, as they also compute some futures twice.
const MARGIN: f64 = 1.05;

pub struct Teamwork {
    /// The logarithm of what threads gain beyond the margin, as recent trials found it.
    pub gain: f64,
    round: u32,
    /// The stints to go before the trial.
    to_go: u32,
    /// The stint under way.
    futures: usize,
    spent: Duration,
    /// That of the stint before, in futures a second.
    last_speed: f64,
}

impl Default for Teamwork {
    /// It starts alone, so a short run starts no thread.
    fn default() -> Self {
        let round = SHORTEST_ROUND;
        Self { gain: 0.0, round, to_go: round, futures: 0, spent: Duration::ZERO, last_speed: 0.0 }
    }
}

impl Teamwork {
    pub fn uses_threads(&self) -> bool {
        (self.gain > 0.0) != (self.to_go == 0)
    }

    pub fn time_left(&self) -> Duration {
        STINT - self.spent
    }

    /// Notes that so many `futures` were computed, in the way that `uses_threads` said.
    pub fn record(&mut self, futures: usize, time: Duration) {
        (self.futures, self.spent) = (self.futures + futures, self.spent + time);
        if self.spent < STINT {
            return;
        }
        let speed = (self.futures + 1) as f64 / self.spent.as_secs_f64();
        if self.to_go == 0 {
            let were_ahead = self.gain > 0.0;
            let ratio = if were_ahead { self.last_speed / speed } else { speed / self.last_speed };
            // One odd stint, such as one that lost its core, must not outweigh many.
            self.gain = 0.75 * self.gain + 0.25 * (ratio / MARGIN).clamp(0.5, 2.0).ln();
            let is_confirmed = (ratio > MARGIN) == were_ahead;
            self.round = if is_confirmed { LONGEST_ROUND.min(2 * self.round) } else { SHORTEST_ROUND };
            self.to_go = self.round;
        } else {
            self.to_go -= 1;
        }
        (self.futures, self.spent, self.last_speed) = (0, Duration::ZERO, speed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 1,000 stints use threads, if those make it so many times as fast.
    fn stints_with_threads(teamwork: &mut Teamwork, gain: f64) -> usize {
        let stint = |_: &u32| {
            let uses_threads = teamwork.uses_threads();
            teamwork.record((8000.0 * if uses_threads { gain } else { 1.0 }) as usize, teamwork.time_left());
            uses_threads
        };
        (0..1000).filter(stint).count()
    }

    #[test]
    fn threads_are_used_while_they_pay_and_only_tried_while_they_do_not() {
        let mut teamwork = Teamwork::default();
        assert!(!teamwork.uses_threads());
        for _ in 0..2 {
            assert!(stints_with_threads(&mut teamwork, 1.5) > 900);
            assert!(stints_with_threads(&mut teamwork, 0.8) < 100);
        }
    }
}
