//! Which engine runs next, and for how long. This reads no clock and touches no engine: it is given measurements.
//!
//! Times are in seconds, and speeds in generations a second.

use std::ops::Range;

/// How much faster an engine must be to take over.
pub const MARGIN: f64 = 1.25;

/// The least and greatest part of the time that HashLife gets while tiles lead. A turn is the least part of the
/// time so far, so that deciding costs little and a wrong decision loses little.
const LEAST_PART: f64 = 1.0 / 16.0;
const GREATEST_PART: f64 = 1.0 / 4.0;

const SHORTEST_TURN: f64 = 0.0002;

/// Running both at once must repay waking a thread, and end soon enough to be cancelled.
const SHORTEST_RACE: f64 = 0.001;
const LONGEST_RACE: f64 = 0.01;

/// While leaders have run for so long, a spare core races all the time. Before that it would hardly repay its start,
/// and later the time at stake is enough to judge by.
const FREE_RACES: Range<f64> = 0.005..0.25;

/// Roughly what it takes to move one tile's or leaf's cells to the other engine and run them once.
const COPY_TIME: f64 = 2e-6;

/// What a generation takes for each leaf, were all but one tile in a hundred asleep.
const BEST_TILE_TIME: f64 = 3e-11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    RunLeader(f64),
    /// Gives HashLife a copy of the tiles' cells.
    StartChallenger,
    RunChallenger(f64),
    /// Runs both, each on a core.
    Race(f64),
    /// The challenger takes the lead.
    HandOver,
    /// Gives tiles a copy of HashLife's cells for so long, and the lead if they win.
    TryTiles(f64),
}

/// An engine's speed, which is 0 until it has run, and the generations that it has left.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: f64,
    pub left: f64,
}

impl Pace {
    fn time_left(self) -> f64 {
        if self.left == 0.0 { 0.0 } else { self.left / self.speed }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Challenge {
    pub pace: Pace,
    pub has_caught_up: bool,
    /// The tiles' speed when the copy was taken.
    pub tiles_speed: f64,
}

#[derive(Default)]
pub struct Policy {
    /// The time that leaders have run, and the time that challengers have cost.
    led: f64,
    challenged: f64,
    /// When tiles get their next trial, and their speed when last seen.
    tiles_due: f64,
    tiles_speed: f64,
}

impl Policy {
    pub fn turn(&self) -> f64 {
        (self.led * LEAST_PART).max(SHORTEST_TURN)
    }

    /// HashLife starts slowly and may then gain without bound, so no short trial would show its worth. It gets a
    /// part of the time: more the closer it is, and more when staying with tiles would take long.
    pub fn while_tiles_lead(
        &self,
        tiles: Pace,
        size: f64,
        challenge: Option<Challenge>,
        has_spare_core: bool,
    ) -> Decision {
        if tiles.speed == 0.0 {
            return Decision::RunLeader(self.turn());
        }
        let expected = tiles.time_left();
        // A pattern that has calmed down is worth a new copy, as the challenger may be stuck in its wild past.
        let challenge = challenge.filter(|challenge| tiles.speed * GREATEST_PART < challenge.tiles_speed);
        let closeness = challenge.map_or(0.0, |challenge| challenge.pace.speed / tiles.speed);
        let allowed = (self.led * closeness.clamp(LEAST_PART, GREATEST_PART))
            .max((expected * LEAST_PART).min(self.led / GREATEST_PART));
        let owed = (allowed - self.challenged).min(expected);
        match challenge {
            Some(challenge) if MARGIN * challenge.pace.time_left() < expected => {
                match challenge.has_caught_up {
                    true => Decision::HandOver,
                    false => Decision::RunChallenger(self.turn()),
                }
            }
            Some(_)
                if has_spare_core
                    && (owed > 0.0 || FREE_RACES.contains(&self.led))
                    && expected >= SHORTEST_RACE =>
            {
                Decision::Race((self.led * GREATEST_PART).clamp(SHORTEST_RACE, LONGEST_RACE))
            }
            Some(_) if owed >= self.turn() => Decision::RunChallenger(owed),
            None if owed >= self.turn().max(size * COPY_TIME) => Decision::StartChallenger,
            _ => Decision::RunLeader(self.turn()),
        }
    }

    /// Tiles show their speed at once, so they get a short trial now and then, if one could pay. `hoped_speed` is
    /// HashLife's if its leap under way ends soon. `size` counts the leaves, which takes time.
    pub fn while_hashlife_leads(
        &mut self,
        hashlife: Pace,
        hoped_speed: f64,
        size: impl FnOnce() -> f64,
    ) -> Decision {
        let most = (self.led * GREATEST_PART).min(hashlife.time_left() / 2.0);
        if most >= SHORTEST_TURN && (self.led >= self.tiles_due || MARGIN * hoped_speed < self.tiles_speed) {
            let size = size();
            if size * COPY_TIME < most && hoped_speed * size * BEST_TILE_TIME < 1.0 {
                return Decision::TryTiles((size * COPY_TIME * LEAST_PART).max(SHORTEST_TURN / 2.0));
            }
            self.tiles_lost(0.0, hoped_speed, 0.0);
        }
        Decision::RunLeader(self.turn())
    }

    pub fn tiles_win(speed: f64, hashlife_speed: f64) -> bool {
        speed > MARGIN * hashlife_speed
    }

    /// Notes that tiles ran at `speed`, or not at all at 0. The further behind they were, and the more it cost to
    /// find out, the longer they wait.
    pub fn tiles_lost(&mut self, speed: f64, hashlife_speed: f64, cost: f64) {
        let wait = if speed > 0.0 {
            (hashlife_speed / speed).sqrt().clamp(1.0 + LEAST_PART, 1.0 / GREATEST_PART)
        } else {
            MARGIN * MARGIN
        };
        (self.tiles_speed, self.tiles_due) =
            (speed.min(hashlife_speed), self.led * wait + 2.0 * cost / LEAST_PART);
    }

    /// Notes how long it took to carry out a decision.
    pub fn record(&mut self, decision: Decision, seconds: f64) {
        match decision {
            Decision::RunLeader(_) => self.led += seconds,
            Decision::Race(_) if FREE_RACES.contains(&self.led) => self.led += seconds,
            // Even a second core is not free: it may be the other half of the first.
            Decision::Race(_) => {
                (self.led, self.challenged) = (self.led + seconds, self.challenged + seconds / 3.0)
            }
            Decision::StartChallenger | Decision::RunChallenger(_) => self.challenged += seconds,
            Decision::HandOver | Decision::TryTiles(_) => {}
        }
    }

    /// A challenger that failed has used up its part of the time.
    pub fn challenger_failed(&mut self) {
        self.challenged = self.challenged.max(self.led / GREATEST_PART);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays out a run of tiles at 1,000 generations a second, against a HashLife whose speed is a function of the
    /// time that it has had. Gives the seconds to the end or to the hand-over, and whether that came.
    fn simulate(generations: f64, has_spare_core: bool, hashlife: impl Fn(f64) -> f64) -> (f64, bool) {
        let (mut policy, mut tiles) = (Policy::default(), Pace { speed: 0.0, left: generations });
        let (mut copy, mut hashed, mut clock) = (None::<Pace>, 0.0, 0.0);
        while tiles.left > 0.0 {
            let challenge = copy.map(|pace| Challenge {
                pace,
                has_caught_up: pace.left <= tiles.left,
                tiles_speed: 1000.0,
            });
            let decision = policy.while_tiles_lead(tiles, 100.0, challenge, has_spare_core);
            let (for_tiles, for_hashlife) = match decision {
                Decision::HandOver => return (clock, true),
                Decision::RunLeader(time) => (time.min(tiles.left / 1000.0), 0.0),
                Decision::RunChallenger(time) => (0.0, time),
                Decision::Race(time) => (time, time),
                _ => (0.0, 0.0),
            };
            copy = copy.or((decision == Decision::StartChallenger).then_some(Pace { speed: 0.0, ..tiles }));
            hashed += for_hashlife;
            copy = copy.map(|pace| Pace {
                speed: hashlife(hashed),
                left: (pace.left - hashlife(hashed) * for_hashlife).max(0.0),
            });
            tiles = Pace { speed: 1000.0, left: (tiles.left - 1000.0 * for_tiles - 1e-9).max(0.0) };
            policy.record(decision, f64::max(for_tiles, for_hashlife));
            clock += f64::max(for_tiles, for_hashlife);
        }
        (clock, false)
    }

    #[test]
    fn a_hashlife_that_never_pays_costs_little() {
        let (alone, raced) = (simulate(10_000.0, false, |_| 20.0), simulate(10_000.0, true, |_| 20.0));
        assert!(!alone.1 && alone.0 < 10.0 * (1.0 + 1.1 * LEAST_PART), "{alone:?}");
        assert!(!raced.1 && raced.0 < 10.02, "{raced:?}");
    }

    #[test]
    fn a_hashlife_that_starts_slowly_takes_over_soon_after_it_has_learnt() {
        for has_spare_core in [false, true] {
            let (seconds, has_won) =
                simulate(1e12, has_spare_core, |time| if time < 1.0 { 10.0 } else { 1e9 });
            assert!(has_won && seconds < 1.5, "{seconds}");
        }
    }

    #[test]
    fn a_spare_core_lets_hashlife_win_a_short_run_almost_as_soon_as_it_would_alone() {
        let (seconds, has_won) = simulate(200.0, true, |time| if time < 0.05 { 10.0 } else { 1e9 });
        assert!(has_won && seconds < 0.07, "{seconds}");
    }

    #[test]
    fn a_pattern_that_has_calmed_down_gets_a_new_copy() {
        let policy = Policy { led: 1.0, ..Policy::default() };
        let challenge = Some(Challenge {
            pace: Pace { speed: 1.0, left: 1e9 },
            has_caught_up: false,
            tiles_speed: 100.0,
        });
        let at = |speed| policy.while_tiles_lead(Pace { speed, left: 1e9 }, 10.0, challenge, false);
        assert!(matches!(at(200.0), Decision::RunChallenger(_)));
        assert_eq!(at(1000.0), Decision::StartChallenger);
    }

    #[test]
    fn tiles_are_tried_when_that_could_pay_and_wait_after_losing() {
        let slow = Pace { speed: 100.0, left: 1e6 };
        let is_tried = |policy: &mut Policy, speed, size| {
            matches!(policy.while_hashlife_leads(slow, speed, || size), Decision::TryTiles(_))
        };
        let after_a_second = || Policy { led: 1.0, ..Policy::default() };
        assert!(!is_tried(&mut after_a_second(), 100.0, 1e9) && !is_tried(&mut after_a_second(), 1e12, 1e3));
        let mut policy = after_a_second();
        assert!(is_tried(&mut policy, 100.0, 1e3));
        policy.tiles_lost(25.0, 100.0, 0.0);
        assert!(!is_tried(&mut policy, 100.0, 1e3));
        assert!(is_tried(&mut policy, 10.0, 1e3), "HashLife has slowed to below what tiles did");
        policy.record(Decision::RunLeader(1.0), 1.0);
        assert!(is_tried(&mut policy, 100.0, 1e3));
    }
}
