//! How much time the engine that does not hold the pattern may have. Times are in seconds, and speeds in
//! generations a second.

const SHORTEST_SLICE: f64 = 0.0002;
const SHORTEST_RACE: f64 = 0.001;
const LONGEST_RACE: f64 = 0.01;

/// How much faster an engine must be to take over.
pub const MARGIN: f64 = 1.25;

#[derive(Default)]
pub struct Schedule {
    /// The time that engines have run while they held the pattern.
    pub spent: f64,
    /// The time that HashLife has cost while it did not.
    pub chased: f64,
    /// The time spent at which tiles get their next trial, and their speed when last seen.
    tiles_due: f64,
    tiles_speed: f64,
}

impl Schedule {
    /// How long an engine runs before the next decision.
    pub fn slice(&self) -> f64 {
        (self.spent / 16.0).max(SHORTEST_SLICE)
    }

    /// The time that HashLife is owed while tiles are `expected` to take so much longer, and it goes at
    /// `ratio` times their speed. It starts slowly and may gain without bound, so it gets a share of the time
    /// spent, larger the closer it is, and more when staying with tiles would be costly.
    pub fn owed_to_hashlife(&self, expected: f64, ratio: f64) -> f64 {
        let least = if self.spent < 1.0 { 1.0 / 8.0 } else { 1.0 / 24.0 };
        let allowed = (self.spent * ratio.clamp(least, 0.25)).max((expected * least).min(4.0 * self.spent));
        allowed - self.chased
    }

    /// How long both should run at once, if they should. It must repay a thread, and end soon enough to be
    /// cancelled.
    pub fn race(&self, expected: f64, ratio: f64) -> Option<f64> {
        let time = (self.spent / 4.0).clamp(SHORTEST_RACE, LONGEST_RACE).min(expected);
        (time >= SHORTEST_RACE && self.owed_to_hashlife(expected, ratio) > 0.0).then_some(time)
    }

    /// Notes that tiles ran for `seconds` beside HashLife, and then `waited` for it. Even a second core is not
    /// free: it may be the other half of the first.
    pub fn raced(&mut self, seconds: f64, waited: f64) {
        self.spent += seconds;
        self.chased += seconds / 3.0 + waited;
    }

    /// The most time that a trial of tiles may take, if one is due. They show their speed at once.
    pub fn tiles_trial(&self, speed: f64, expected: f64) -> Option<f64> {
        let time = (self.spent / 4.0).min(expected / 2.0);
        let is_due = self.spent >= self.tiles_due || MARGIN * speed < self.tiles_speed;
        (is_due && time >= SHORTEST_SLICE).then_some(time)
    }

    /// Notes that tiles ran at `speed`, or not at all at 0, against HashLife's `other`. The further behind
    /// they were, and the more it cost to find out, the longer they wait.
    pub fn tiles_lost(&mut self, speed: f64, other: f64, cost: f64) {
        let wait = if speed > 0.0 { (other / speed).sqrt().clamp(1.1, 4.0) } else { 1.5 };
        (self.tiles_speed, self.tiles_due) = (speed.min(other), self.spent * wait + 32.0 * cost);
    }
}
