//! What the tuner knows of one algorithm: its speed, and how many threads suit it.

use super::tuner::{Algorithm, TimedTurn};

/// The seconds for which a number of threads is timed, and so the longest turn.
pub const THREAD_TURN: f64 = 0.002;

/// An algorithm runs alone for so long, so that a short run starts no thread.
const ALONE: f64 = 0.004;

/// The turns from one trial to the next. They double for as long as trials change nothing.
const SHORTEST_ROUND: u32 = 2;
const LONGEST_ROUND: u32 = 32;

/// More threads must gain this much, as they also do some work twice.
const THREAD_MARGIN: f64 = 1.05;

/// The most that a trial moves the number of threads, in doublings. One odd turn, such as one that lost its core,
/// must not outweigh many.
const LARGEST_MOVE: f64 = 0.4;

/// Tiles' speed is taken over this part of their time so far.
const WINDOW: f64 = 1.0 / 16.0;

/// What came of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub turn: TimedTurn,
    pub seconds: f64,
    /// In any unit that takes the algorithm a steady time.
    pub work: f64,
    /// Those that tiles advanced, or the length of the leap that the tree was on.
    pub generations: f64,
    /// Whether that leap ended, and the turn with it.
    pub has_landed: bool,
}

/// Speeds are measured over a window of time, which on the tree is a leap.
#[derive(Default)]
pub struct Timings {
    pub spent: f64,
    /// That of the last window, until a leap under way has proved slower. It is 0 at first.
    pub speed: f64,
    pub earlier_speed: f64,
    /// The window under way, and the seconds in the last.
    generations: f64,
    seconds: f64,
    last_seconds: f64,
    threads: ThreadCount,
}

impl Timings {
    /// The better of two windows, as one may have lost the processor for a while.
    pub fn best_speed(&self) -> f64 {
        self.speed.max(self.earlier_speed)
    }

    /// The speed if the leap under way, which is longer than the last, takes no more time.
    pub fn hoped_speed(&self) -> f64 {
        self.speed.max(self.generations / self.last_seconds.max(self.seconds))
    }

    /// For the next turn.
    pub fn threads(&self, limit: usize) -> usize {
        if self.spent < ALONE { 1 } else { self.threads.next(limit) }
    }

    pub fn add(&mut self, measurement: Measurement, thread_limit: usize) {
        let Measurement { turn, seconds, work, generations, has_landed } = measurement;
        if self.spent >= ALONE && turn.threads == self.threads.next(thread_limit) {
            self.threads.add(work, seconds, thread_limit);
        }
        self.spent += seconds;
        self.seconds += seconds;
        let is_tiles = turn.algorithm == Algorithm::Tiles;
        self.generations = if is_tiles { self.generations + generations } else { generations };
        let speed = self.generations / self.seconds;
        if has_landed || is_tiles && self.seconds >= WINDOW * self.spent {
            self.earlier_speed = self.speed;
            self.speed = speed;
            self.last_seconds = self.seconds;
            self.restart_leap();
        } else if !is_tiles {
            self.speed = self.speed.min(speed);
        }
    }

    pub fn restart_leap(&mut self) {
        self.generations = 0.0;
        self.seconds = 0.0;
    }

    pub fn forget_speeds(&mut self) {
        *self = Self { spent: self.spent, threads: self.threads, ..Self::default() };
    }
}

/// The best number of threads, as a point between two powers of two. The nearer is used, and a trial of the other
/// moves the point towards the faster. So it comes to rest at the best, and tries that one's neighbours in turn.
#[derive(Clone, Copy, Default)]
struct ThreadCount {
    /// How far the point is below the limit, in doublings.
    halvings: f64,
    /// The turns since the last trial, and those that the next waits beyond the shortest round.
    turns: u32,
    patience: u32,
    /// The turn under way.
    work: f64,
    seconds: f64,
    /// That of the turn before, in work a second.
    last_speed: f64,
}

impl ThreadCount {
    fn is_trial(&self) -> bool {
        self.turns == SHORTEST_ROUND + self.patience
    }

    fn prefers_more(&self) -> bool {
        self.halvings.fract() < 0.5
    }

    fn next(&self, limit: usize) -> usize {
        let has_fewer = self.prefers_more() == self.is_trial();
        limit.div_ceil(1 << (self.halvings as u32 + u32::from(has_fewer)))
    }

    fn add(&mut self, work: f64, seconds: f64, limit: usize) {
        self.work += work;
        self.seconds += seconds;
        if self.seconds < THREAD_TURN {
            return;
        }
        let speed = (self.work + f64::MIN_POSITIVE) / self.seconds;
        if self.is_trial() {
            let ratio = if self.prefers_more() { self.last_speed / speed } else { speed / self.last_speed };
            let gain = (ratio / THREAD_MARGIN).log2().clamp(-1.0, 1.0);
            let is_confirmed = (gain > 0.0) == self.prefers_more();
            self.patience =
                if is_confirmed { LONGEST_ROUND.min(2 * self.patience + SHORTEST_ROUND) } else { 0 };
            let to_one_thread = ((limit as f64).log2().ceil() - 0.01).max(0.0);
            self.halvings = (self.halvings - LARGEST_MOVE * gain).clamp(0.0, to_one_thread);
            self.turns = 0;
        } else {
            self.turns += 1;
        }
        *self = Self { work: 0.0, seconds: 0.0, last_speed: speed, ..*self };
    }
}
