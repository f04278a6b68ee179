//! All that a search knows so far, and the choice of what a thread does next.
//!
//! Work on a tree comes in turns of a few milliseconds, and goes to the lane that has had least time for its
//! weight. A SAT attempt cannot be paused, so it is given as long as its lane has had before, and waits until
//! that is its due.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Kind, Result};
use rustc_hash::FxHashSet;

use crate::lane::Lane;
use crate::plan::{Method, Plan};
use crate::pose::Scope;
use crate::problem::Literal;
use crate::question::{Family, Goal, Question};
use crate::sat::Interrupt;
use crate::tree::{Explorer, Part, Turn};
use crate::{Cell, Solution};

const TURN: Duration = Duration::from_millis(4);
const FIRST_ATTEMPT_SECONDS: f64 = 0.05;
const ROWS_A_TURN: usize = 2048;
/// Past this many, rows are searched depth first.
const MOST_WAITING: usize = 1 << 17;

pub enum Work {
    Explore { parts: Arc<[Part]>, turn: Turn, explorer: Option<Box<dyn Explorer>> },
    Solve { seed: u64, excluded: Vec<Vec<Literal>>, interrupt: Arc<Interrupt> },
}

pub struct Job {
    pub lane: usize,
    pub ticket: u64,
    pub method: Method,
    pub is_guess: bool,
    pub scope: Scope,
    pub max_population: Option<u64>,
    /// What its lane has been charged in advance.
    pub seconds: f64,
    pub work: Work,
}

/// A solution that has been checked, and what it has in common with those that count as the same.
pub struct Checked {
    pub solution: Solution,
    pub identity: Solution,
}

/// Of a partial result: whether it is of rows, which are sound as far as they go; or else whether it is of the
/// whole box; and how far it got.
type Merit = (bool, bool, usize);

pub struct Schedule {
    pub lanes: Vec<Lane>,
    group_weights: Vec<f64>,
    group_seconds: Vec<f64>,
    pub last_ticket: u64,
    /// The SAT attempts under way, by ticket, and when each must stop.
    attempts: Vec<(u64, Arc<Interrupt>, Option<Instant>)>,
    wants_all: bool,
    wants_smallest: bool,
    pub max_population: Option<u64>,
    /// All that stand, and those among them that the caller has not had.
    pub solutions: Vec<Solution>,
    pub unreported: VecDeque<Solution>,
    identities: FxHashSet<Solution>,
    solution_bytes: usize,
    /// Whether it is proved that there is no more to find.
    pub is_settled: bool,
    /// If it is a part of another search, its ticket there. It then has only some of each tree.
    pub loan: Option<u64>,
    pub partial: Option<(Merit, Vec<Cell>)>,
    /// Why a lane had to be given up.
    pub shortage: Option<Error>,
    /// For the parts, the states and the solutions; and as much again for the explorers that are idle.
    budget: Budget,
}

impl Schedule {
    pub fn new(question: &Question, plan: Plan, budget: Budget) -> Self {
        Self {
            lanes: plan.chains.into_iter().map(Lane::new).collect(),
            group_seconds: vec![0.0; plan.group_weights.len()],
            group_weights: plan.group_weights,
            last_ticket: 0,
            attempts: Vec::new(),
            wants_all: question.terms.wants_all
                || question.goal == Goal::Catalyst && !question.terms.wants_smallest,
            wants_smallest: question.terms.wants_smallest,
            max_population: question.terms.max_population,
            solutions: Vec::new(),
            unreported: VecDeque::new(),
            identities: FxHashSet::default(),
            solution_bytes: 0,
            is_settled: false,
            loan: None,
            partial: None,
            shortage: None,
            budget,
        }
    }

    pub fn has_news(&self) -> bool {
        self.is_settled || !self.unreported.is_empty()
    }

    /// Whether no lane has anything left to do, here or elsewhere. A part of a search does not wait for SAT,
    /// unless that is the method most likely to answer.
    pub fn is_spent(&self) -> bool {
        let is_spare = |method| method == Method::Sat && self.loan.is_some();
        self.lanes
            .iter()
            .all(|lane| lane.is_exhausted() || lane.current().is_none_or(|(method, _)| is_spare(method)))
    }

    pub fn new_ticket(&mut self) -> u64 {
        self.last_ticket += 1;
        self.last_ticket
    }

    /// For how long a lane's next job would run, if it has one.
    fn next_seconds(lane: &Lane, threads: usize) -> Option<f64> {
        match lane.current()?.0 {
            // With one thread, the others have a first look before it takes that for good.
            Method::LongSat if threads == 1 && lane.taken.is_empty() => Some(4.0 * FIRST_ATTEMPT_SECONDS),
            Method::LongSat if !lane.taken.is_empty() => None,
            Method::LongSat => Some(0.0),
            Method::Sat if !lane.can_prove && !lane.taken.is_empty() => None,
            Method::Sat => Some(lane.seconds.max(FIRST_ATTEMPT_SECONDS)),
            _ => (lane.waiting() > 0).then_some(TURN.as_secs_f64()),
        }
    }

    /// The lane that is most behind, within the group that is, and the time that it is to have.
    fn choose(&self, threads: usize) -> Option<(usize, f64)> {
        let mut leaders: Vec<Option<(f64, usize, f64)>> = vec![None; self.group_weights.len()];
        for (index, lane) in self.lanes.iter().enumerate() {
            let Some(seconds) = Self::next_seconds(lane, threads) else { continue };
            let due = (lane.seconds + seconds) / lane.chain.weight;
            let leader = &mut leaders[lane.chain.group];
            if leader.is_none_or(|(least, ..)| due < least) {
                *leader = Some((due, index, seconds));
            }
        }
        let dues = leaders.into_iter().enumerate().filter_map(|(group, leader)| {
            leader.map(|(_, index, seconds)| {
                ((self.group_seconds[group] + seconds) / self.group_weights[group], index, seconds)
            })
        });
        dues.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, index, seconds)| (index, seconds))
    }

    pub fn charge(&mut self, lane: usize, seconds: f64) {
        self.lanes[lane].seconds += seconds;
        self.group_seconds[self.lanes[lane].chain.group] += seconds;
    }

    pub fn next_job(&mut self, threads: usize) -> Option<Job> {
        let (index, seconds) = self.choose(threads)?;
        self.charge(index, seconds);
        let ticket = self.new_ticket();
        let lane = &mut self.lanes[index];
        let (method, scope) = lane.current()?;
        let (max_population, is_guess) = (self.max_population, !lane.chain.is_proof);
        let work = if method.family() == Family::Sat {
            lane.take(ticket, 0, false);
            let interrupt = Arc::<Interrupt>::default();
            let end = (method == Method::Sat).then(|| Instant::now() + Duration::from_secs_f64(seconds));
            self.attempts.push((ticket, interrupt.clone(), end));
            Work::Solve {
                seed: self.loan.unwrap_or(0).wrapping_mul(0x1_0001).wrapping_add(ticket),
                excluded: lane.excluded.clone(),
                interrupt,
            }
        } else {
            let by_rows = method.family() == Family::Rows;
            let is_crowded =
                !by_rows || lane.waiting() > MOST_WAITING || lane.bytes_waiting() > self.budget.bytes() / 16;
            let count = if by_rows {
                (lane.waiting() / (2 * threads)).clamp(1, lane.batch.min(ROWS_A_TURN))
            } else {
                1
            };
            let wants_every_path = self.wants_all && (!by_rows || !self.solutions.is_empty());
            let turn = Turn { end: Instant::now() + TURN, max_population, wants_every_path, is_crowded };
            Work::Explore { parts: lane.take(ticket, count, is_crowded), turn, explorer: lane.idle.pop() }
        };
        Some(Job { lane: index, ticket, method, is_guess, scope, max_population, seconds, work })
    }

    /// Stops the SAT attempts whose time is up, or all of them.
    pub fn interrupt(&self, is_for_all: bool) {
        let now = Instant::now();
        let late = self.attempts.iter().filter(|(.., end)| is_for_all || end.is_some_and(|end| end <= now));
        late.for_each(|(_, interrupt, _)| interrupt.raise());
    }

    pub fn end_attempt(&mut self, ticket: u64) {
        self.attempts.retain(|attempt| attempt.0 != ticket);
    }

    /// For a lane whose stage has no more solutions.
    pub fn finish_stage(&mut self, index: usize) {
        let lane = &mut self.lanes[index];
        if self.loan.is_some() && lane.has_tree() {
            return;
        }
        self.is_settled |= lane.can_prove;
        lane.begin(lane.stage + 1);
    }

    /// For a lane that cannot go on. The search fails for that reason if no other lane can finish it.
    pub fn give_up(&mut self, index: usize, error: Error) {
        self.shortage.get_or_insert(error);
        self.lanes[index].can_prove = false;
        self.lanes[index].end();
    }

    /// Makes room by forgetting what can be found again, and fails if that is not enough.
    pub fn keep_to_budget(&mut self) -> Result<()> {
        let sum = |bytes: fn(&Lane) -> usize, lanes: &[Lane]| lanes.iter().map(bytes).sum::<usize>();
        let needed = self.solution_bytes + sum(Lane::bytes_waiting, &self.lanes);
        if needed + sum(Lane::bytes_seen, &self.lanes) > self.budget.bytes() {
            self.lanes
                .iter_mut()
                .max_by_key(|lane| lane.bytes_seen())
                .into_iter()
                .for_each(Lane::forget_states);
        }
        // The guesses, which come last, are the first to have to build their tables again.
        for index in (0..self.lanes.len()).rev() {
            if sum(Lane::bytes_idle, &self.lanes) <= self.budget.bytes() || self.lanes[index].can_prove {
                break;
            }
            self.lanes[index].idle.clear();
        }
        if needed > self.budget.bytes() { Err(self.budget.exceeded("the search")) } else { Ok(()) }
    }

    pub fn offer_partial(&mut self, lane: usize, (reach, cells): (usize, Vec<Cell>)) {
        let chain = &self.lanes[lane].chain;
        let by_rows = chain.stages[0].0.family() == Family::Rows;
        let merit = (by_rows, !by_rows && chain.is_proof, reach);
        if !cells.is_empty() && self.partial.as_ref().is_none_or(|(best, _)| merit > *best) {
            self.partial = Some((merit, cells));
        }
    }

    pub fn accept(&mut self, Checked { solution, identity }: Checked) -> Result<()> {
        let population = solution[0].len() as u64;
        let is_first = self.solutions.is_empty();
        let is_wanted =
            is_first || self.wants_smallest || self.wants_all && !self.identities.contains(&identity);
        if !is_wanted || self.max_population.is_some_and(|most| population > most) {
            return Ok(());
        }
        if self.wants_smallest {
            self.solutions.clear();
            self.max_population = Some(population.saturating_sub(1));
        }
        self.is_settled |= !self.wants_all && (!self.wants_smallest || population == 0);
        self.solution_bytes += 3 * solution.iter().map(|cells| 64 + size_of_val(&cells[..])).sum::<usize>();
        self.identities.try_reserve(1)?;
        self.unreported.try_reserve(1)?;
        self.solutions.try_push(solution.clone())?;
        self.identities.insert(identity);
        self.unreported.push_back(solution);
        if is_first {
            self.restart_rows();
        }
        Ok(())
    }

    /// Until there is a solution, rows keep one path to each state. That is not enough to find the others. In
    /// a box, all the solutions include those with gaps between their pieces, which rows do not look for.
    fn restart_rows(&mut self) {
        for lane in self.lanes.iter_mut().filter(|lane| lane.family() == Some(Family::Rows)) {
            if self.wants_all && (!lane.chain.is_proof || lane.chain.stages[0].1.area.height != 0) {
                lane.can_prove = false;
                lane.end();
            } else {
                lane.begin(lane.stage);
            }
        }
    }

    /// What each method that could give a proof is doing, or else the guess that has had most time.
    pub fn describe(&self) -> String {
        let going = || self.lanes.iter().filter(|lane| lane.current().is_some() && lane.seconds > 0.0);
        let mut lanes: Vec<&Lane> = going().filter(|lane| lane.can_prove).collect();
        if lanes.is_empty() {
            lanes.extend(going().max_by(|one, other| one.seconds.total_cmp(&other.seconds)));
        }
        let doing = |lane: &&Lane| {
            let (method, scope) = lane.current()?;
            let name =
                if lane.can_prove { method.name().into() } else { format!("{} in {scope}", method.name()) };
            Some(match lane.share_done() {
                Some(share) => format!("{name} {:.1}%", 100.0 * share.max(0.0)),
                None if lane.has_tree() => {
                    format!("{name} with {} parts to go", lane.waiting() + lane.taken.len())
                }
                None => name,
            })
        };
        let mut parts: Vec<String> = lanes.iter().filter_map(doing).collect();
        parts.dedup();
        parts.join(", ")
    }

    pub fn share_done(&self) -> f64 {
        self.lanes.iter().filter(|lane| lane.can_prove).filter_map(Lane::share_done).fold(0.0, f64::max)
    }

    /// Why it has no answer, once it `is_spent`.
    pub fn failure(&self) -> Error {
        let message = "there is nowhere left to look, and only a box can be proved empty; give one";
        self.shortage.clone().unwrap_or_else(|| Error::new(Kind::Cancelled, message))
    }
}
