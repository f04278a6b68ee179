//! Reporting on a long call, and cancelling it.

use std::time::{Duration, Instant};

use crate::error::{Error, Kind, Result};

/// Short enough that a player's keys feel immediate, long enough that the callback's cost is lost.
const INTERVAL: Duration = Duration::from_millis(5);

/// The caller's callback: it gets the share done, from 0 to 1, and returns false to cancel.
pub struct Progress<'a> {
    callback: Option<(&'a mut dyn FnMut(f64) -> bool, Instant)>,
    /// The share of the whole call that the current part starts at, and the share that it takes.
    part: (f64, f64),
    /// The polls that `rationed` still allows.
    ration: u64,
}

impl<'a> Progress<'a> {
    pub fn new(callback: &'a mut dyn FnMut(f64) -> bool) -> Self {
        Self { callback: Some((callback, Instant::now())), part: (0.0, 1.0), ration: u64::MAX }
    }

    pub fn none() -> Self {
        Self { callback: None, part: (0.0, 1.0), ration: u64::MAX }
    }

    /// Reports that the share `done` of the current part is done. Call it every millisecond or so.
    pub fn poll(&mut self, done: f64) -> Result<()> {
        self.ration = self.ration.checked_sub(1).ok_or_else(|| Error::new(Kind::Limit, "out of time"))?;
        if let Some((callback, last)) = &mut self.callback
            && last.elapsed() >= INTERVAL
        {
            let go_on = callback((self.part.0 + self.part.1 * done).clamp(0.0, 1.0));
            *last = Instant::now();
            if !go_on {
                return Err(Error::new(Kind::Cancelled, "cancelled"));
            }
        }
        Ok(())
    }

    /// Stops `work` with `Kind::Limit` after that many polls. Unlike seconds, they are the same on every machine.
    pub fn rationed<T>(&mut self, polls: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.ration, polls);
        let result = work(self);
        self.ration = outer;
        result
    }

    /// Runs `work` as the stretch `from..to` of the current part.
    pub fn part<T>(&mut self, from: f64, to: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.part;
        self.part = (outer.0 + outer.1 * from, outer.1 * (to - from));
        let result = work(self);
        self.part = outer;
        result
    }
}
