//! What runs next, for how long, and on how many threads. This reads no clock and touches no engine: it is given the
//! `Measurement` of each turn. Times are in seconds, and speeds in generations a second.
//!
//! **Tiles or the tree.** HashLife starts slowly and may then gain without bound, so no short trial would show its
//! worth. While tiles lead, it gets a part of the time on a copy, and takes over when it has passed them. Tiles show
//! their speed at once. So while the tree leads, they get a short trial now and then, if one could pay.
//!
//! **HashLife or StreamLife.** StreamLife also starts slowly, and loses on most patterns. So it is called in only
//! when a survey of HashLife's new nodes shows that much of its work is on streams that pass each other.
//!
//! **Threads.** More do not pay where few squares change at a time, where the cores share no cache, or where the
//! machine is busy. So now and then a turn tries half or twice as many.

use std::ops::Range;

use super::timings::{Measurement, THREAD_TURN, Timings};

/// How much faster an engine must be to take over.
const MARGIN: f64 = 1.25;

/// The least and greatest part of the time that the tree gets while tiles lead. A decision lasts for the least part
/// of the time so far, so that deciding costs little and a wrong decision loses little.
const LEAST_PART: f64 = 1.0 / 16.0;
const GREATEST_PART: f64 = 1.0 / 4.0;

const SHORTEST_DECISION: f64 = 0.0002;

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

/// A pattern is thinning if doubling its time has left it this part of the fewest cells that it had.
const THINNING: f64 = 15.0 / 16.0;

/// With fewer, a population may fall that far by chance.
const MANY_CELLS: f64 = 4096.0;

/// HashLife's nodes are first surveyed after this long, and again each time that its time has doubled.
const FIRST_SURVEY: f64 = 0.002;

/// Under a rule that is slow on tiles, the tree starts a run of so many generations, and has so long to learn before
/// tiles are tried.
pub const LONG_RUN: u64 = 1 << 10;
const HEAD_START: f64 = 0.03;

/// StreamLife runs so many times as long as HashLife has. HashLife then runs until the next survey.
const STREAMING_TIME: f64 = 64.0;

/// After StreamLife has lost, HashLife runs so many times as long as StreamLife did.
const PENALTY: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    Tiles,
    HashLife,
    StreamLife,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    RunLeader(f64),
    /// Gives the tree a copy of the tiles' cells.
    StartChallenger,
    RunChallenger(f64),
    /// Runs both at once.
    Race(f64),
    /// The challenger takes the lead.
    HandOver,
    /// Gives tiles a copy of the tree's cells for so long, and the lead if they win.
    TryTiles(f64),
}

/// A part of a decision's time, in which nothing changes.
#[derive(Clone, Copy, Debug)]
pub struct TimedTurn {
    pub algorithm: Algorithm,
    pub threads: usize,
    pub seconds: f64,
}

/// How far the tree has come on its copy.
#[derive(Clone, Copy, Debug)]
pub struct Challenge {
    pub left: f64,
    pub has_caught_up: bool,
}

#[derive(Default)]
pub struct Tuner {
    thread_limit: usize,
    /// By `Algorithm`.
    timings: [Timings; 3],
    /// The time that leaders have run, and the time that challengers have cost.
    led: f64,
    challenged: f64,
    /// The tiles' speed when the challenger took its copy, or when they last lost.
    tiles_speed: f64,
    /// Their number when it was first seen, or when they were last copied for having doubled.
    size_when_copied: Option<f64>,
    /// When tiles get their next trial, in the leaders' time.
    trial_due: f64,
    /// When the tiles' cells are next counted, in their own time, and the fewest that they have had.
    count_due: f64,
    fewest_cells: Option<f64>,
    /// Whether they have many cells and are losing them fast, as a young soup is. They will soon be faster than they
    /// are now, and HashLife would find nothing in them twice.
    is_thinning: bool,
    /// When the next survey comes, in HashLife's time.
    survey_due: f64,
    is_streaming: bool,
}

/// The part of HashLife's work that must be on passing streams, with so many generations `left`. StreamLife takes
/// twice as long for a node, so half pays at once. Less pays in a long run, as that work goes by the square of the
/// streams' length. The curve is fitted to where the two break even.
fn enough_passing(left: f64) -> f64 {
    (2.75 / (left.log2() - 13.0).max(1.0)).clamp(1.0 / 6.0, 1.0 / 2.0)
}

fn time_for(generations: f64, speed: f64) -> f64 {
    if generations == 0.0 { 0.0 } else { generations / speed }
}

impl Tuner {
    pub fn new(thread_limit: usize) -> Self {
        Self { thread_limit, ..Self::default() }
    }

    fn of(&self, algorithm: Algorithm) -> &Timings {
        &self.timings[algorithm as usize]
    }

    fn tiles_speed(&self) -> f64 {
        self.of(Algorithm::Tiles).best_speed()
    }

    fn tree_speed(&self) -> f64 {
        self.of(Algorithm::HashLife).speed.max(self.of(Algorithm::StreamLife).speed)
    }

    /// The tree's speed if the leap under way ends soon.
    fn hoped_speed(&self) -> f64 {
        self.of(Algorithm::HashLife).hoped_speed().max(self.of(Algorithm::StreamLife).hoped_speed())
    }

    fn least_time(&self) -> f64 {
        (self.led * LEAST_PART).max(SHORTEST_DECISION)
    }

    /// For so many generations `left` of so many tiles. `are_busy` says whether they have work for several threads.
    pub fn while_tiles_lead(
        &mut self,
        left: f64,
        size: f64,
        challenge: Option<Challenge>,
        are_busy: bool,
    ) -> Decision {
        let speed = self.tiles_speed();
        let expected = time_for(left, speed);
        let has_doubled = size >= 2.0 * *self.size_when_copied.get_or_insert(size);
        // A copy of what keeps growing may never be more affordable than now.
        let affordable = (self.led / GREATEST_PART - self.challenged).min(expected * GREATEST_PART);
        if challenge.is_none() && has_doubled && size * COPY_TIME < affordable {
            self.size_when_copied = Some(size);
            return Decision::StartChallenger;
        } else if speed == 0.0 || self.is_thinning {
            return Decision::RunLeader(self.least_time());
        }
        // A pattern that has calmed down is worth a new copy, as the challenger may be stuck in its wild past.
        let challenge = challenge.filter(|_| speed * GREATEST_PART < self.tiles_speed);
        // It gets more time the closer it is, and more when staying with tiles would take long.
        let closeness = challenge.map_or(0.0, |_| self.tree_speed() / speed);
        let allowed = (self.led * closeness.clamp(LEAST_PART, GREATEST_PART))
            .max((expected * LEAST_PART).min(self.led / GREATEST_PART));
        let owed = (allowed - self.challenged).min(expected);
        let may_race = self.thread_limit > 1 + usize::from(are_busy) && expected >= SHORTEST_RACE;
        match challenge {
            Some(challenge) if MARGIN * time_for(challenge.left, self.tree_speed()) < expected => {
                if challenge.has_caught_up {
                    Decision::HandOver
                } else {
                    Decision::RunChallenger(self.least_time())
                }
            }
            // Where tiles could use the other cores, the challenger may as well have them all in its turn.
            Some(_) if may_race && (owed > 0.0 && !are_busy || FREE_RACES.contains(&self.led)) => {
                Decision::Race((self.led * GREATEST_PART).clamp(SHORTEST_RACE, LONGEST_RACE))
            }
            Some(_) if owed >= self.least_time() => Decision::RunChallenger(owed),
            None if owed >= self.least_time().max(size * COPY_TIME) => Decision::StartChallenger,
            _ => Decision::RunLeader(self.least_time()),
        }
    }

    /// For so many generations `left`. `size` counts the leaves, which takes time.
    pub fn while_tree_leads(&mut self, left: f64, size: impl FnOnce() -> f64) -> Decision {
        let most = (self.led * GREATEST_PART).min(time_for(left, self.tree_speed()) / 2.0);
        let hoped = self.hoped_speed();
        if most >= SHORTEST_DECISION && (self.led >= self.trial_due || MARGIN * hoped < self.tiles_speed) {
            let size = size();
            if size * COPY_TIME < most && hoped * size * BEST_TILE_TIME < 1.0 {
                return Decision::TryTiles((size * COPY_TIME * LEAST_PART).max(SHORTEST_DECISION / 2.0));
            }
            self.forget_tiles();
            self.tiles_lost(0.0);
        }
        Decision::RunLeader(self.least_time())
    }

    /// Notes how long it took to carry out a decision.
    pub fn carried_out(&mut self, decision: Decision, seconds: f64) {
        match decision {
            Decision::RunLeader(_) => self.led += seconds,
            Decision::Race(_) => {
                // Even a second core is not free: it may be the other half of the first.
                self.challenged += if FREE_RACES.contains(&self.led) { 0.0 } else { seconds / 3.0 };
                self.led += seconds;
            }
            Decision::StartChallenger | Decision::RunChallenger(_) => self.challenged += seconds,
            Decision::HandOver | Decision::TryTiles(_) => {}
        }
    }

    /// The next turn of an algorithm that has so many `seconds` left.
    pub fn turn(&self, algorithm: Algorithm, seconds: f64) -> TimedTurn {
        TimedTurn {
            algorithm,
            threads: self.of(algorithm).threads(self.thread_limit),
            seconds: seconds.min(THREAD_TURN),
        }
    }

    /// A turn of the tiles that leaves a thread for the challenger.
    pub fn turn_in_a_race(&self, seconds: f64) -> TimedTurn {
        let turn = self.turn(Algorithm::Tiles, seconds);
        TimedTurn { threads: turn.threads.min(self.thread_limit - 1).max(1), ..turn }
    }

    /// The algorithm for the tree's next turn. `survey` gives the part of HashLife's work that is on passing streams.
    pub fn on_the_tree(&mut self, left: f64, survey: impl FnOnce() -> f64) -> Algorithm {
        let spent = self.of(Algorithm::HashLife).spent;
        if !self.is_streaming && spent >= self.survey_due.max(FIRST_SURVEY) {
            // One unlucky sample must not throw away what StreamLife has learnt.
            let enough = enough_passing(left) / if self.has_streamed() { 2.0 } else { 1.0 };
            self.is_streaming = survey() > enough;
            self.survey_due = 2.0 * spent;
            if !self.is_streaming {
                self.streamlife_lost();
            }
        }
        if self.is_streaming { Algorithm::StreamLife } else { Algorithm::HashLife }
    }

    /// Whether StreamLife has run, and not lost since.
    pub fn has_streamed(&self) -> bool {
        self.of(Algorithm::StreamLife).spent > 0.0
    }

    pub fn record(&mut self, measurement: Measurement) {
        self.timings[measurement.turn.algorithm as usize].add(measurement, self.thread_limit);
        let [_, hashlife, streamlife] = &mut self.timings;
        if self.is_streaming && measurement.turn.algorithm == Algorithm::StreamLife {
            hashlife.restart_leap();
            self.is_streaming = streamlife.spent < STREAMING_TIME * hashlife.spent;
            // It has lost if it is slower than HashLife, and has stopped gaining speed.
            if measurement.has_landed
                && streamlife.speed < hashlife.speed.min(MARGIN * streamlife.earlier_speed)
            {
                self.streamlife_lost();
            }
        }
    }

    /// Takes the tiles' `population`, if a count is due.
    pub fn watch_tiles<E>(&mut self, population: impl FnOnce() -> Result<f64, E>) -> Result<(), E> {
        let spent = self.of(Algorithm::Tiles).spent;
        if spent >= self.count_due {
            let cells = population()?;
            let fewest = self.fewest_cells.unwrap_or(f64::INFINITY);
            self.is_thinning = cells >= MANY_CELLS && cells < THINNING * fewest;
            self.fewest_cells = Some(fewest.min(cells));
            self.count_due = 2.0 * spent;
        }
        Ok(())
    }

    pub fn give_the_tree_a_head_start(&mut self) {
        self.trial_due = self.led + HEAD_START;
    }

    /// After a trial.
    pub fn have_tiles_won(&self) -> bool {
        self.tiles_speed() > MARGIN * self.hoped_speed()
    }

    /// The further behind they were, and the more it `cost` to find out, the longer they wait for a trial.
    pub fn tiles_lost(&mut self, cost: f64) {
        let speed = self.tiles_speed();
        let wait = if speed > 0.0 {
            (self.hoped_speed() / speed).sqrt().clamp(1.0 + LEAST_PART, 1.0 / GREATEST_PART)
        } else {
            MARGIN * MARGIN
        };
        self.tiles_speed = speed.min(self.hoped_speed());
        self.trial_due = self.led * wait + 2.0 * cost / LEAST_PART;
        self.forget_tiles();
    }

    /// For when they start again from other cells.
    pub fn forget_tiles(&mut self) {
        self.timings[Algorithm::Tiles as usize] = Timings::default();
        self.count_due = 0.0;
        self.fewest_cells = None;
    }

    /// The tree has taken a copy of the tiles' cells.
    pub fn challenger_started(&mut self) {
        self.tiles_speed = self.tiles_speed();
        self.timings[1..].iter_mut().for_each(Timings::forget_speeds);
    }

    /// It has used up its part of the time.
    pub fn challenger_failed(&mut self) {
        self.challenged = self.challenged.max(self.led / GREATEST_PART);
    }

    pub fn streamlife_lost(&mut self) {
        let [_, hashlife, streamlife] = &mut self.timings;
        self.survey_due = self.survey_due.max(hashlife.spent + PENALTY * streamlife.spent);
        self.is_streaming = false;
        *streamlife = Timings::default();
    }
}
