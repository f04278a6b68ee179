//! A search under way: threads that take jobs from the schedule, while the caller's thread watches.

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use parlor_base::{Budget, Error, Kind, Pool, Progress, Result, Task, lock, memory};
use parlor_engine::Settings;
use parlor_pattern::Pattern;
use parlor_text::quote;

use crate::backtrack::Backtracker;
use crate::catalyst::CatalystSearch;
use crate::check::{Checker, sorted};
use crate::plan::{Method, Plan, seed_scopes};
use crate::pose::Scope;
use crate::problem::Space;
use crate::question::{Goal, Question};
use crate::sat::{self, Answer, Attempt};
use crate::schedule::{Checked, Job, Schedule, Work};
use crate::seeds::Seeds;
use crate::tree::Explorer;
use crate::{Cell, Solution, rows};

/// Any of its methods may be called from the progress callback of `next`, or on another thread, but `next`
/// itself.
pub struct Portfolio {
    pub(crate) question: Question,
    pub(crate) settings: Settings,
    threads: usize,
    started: Instant,
    pub(crate) schedule: Mutex<Schedule>,
    /// Tells the threads that there may be a job, and the caller that there may be an answer.
    pub(crate) changed: Condvar,
    pool: Pool,
}

/// What the threads of one call to `next` share.
#[derive(Default)]
struct Call {
    has_started: AtomicBool,
    is_over: AtomicBool,
    failure: Mutex<Option<Error>>,
}

/// Ends the call when a thread leaves it, even by a panic.
struct Ending<'a>(&'a Portfolio, &'a Call);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let schedule = lock(&self.0.schedule);
        self.1.is_over.store(true, Relaxed);
        schedule.interrupt(true);
        self.0.changed.notify_all();
    }
}

/// The time that lies so many seconds ahead, or minutes, hours or days: "90", "1.5m", "2h".
pub fn deadline_after(text: &str) -> Result<Instant> {
    let lower = text.trim().to_ascii_lowercase();
    let units = [("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86400.0), ("", 1.0)];
    let seconds = units
        .iter()
        .find_map(|(unit, size)| Some(lower.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let deadline =
        seconds.and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
    deadline.ok_or_else(|| {
        Error::argument(format!("{} is no time; give seconds, or a time such as 10m or 2h", quote(text)))
    })
}

fn check_time(deadline: Option<Instant>) -> Result<()> {
    match deadline {
        Some(deadline) if Instant::now() >= deadline => Err(Error::new(Kind::Cancelled, "the time is up")),
        _ => Ok(()),
    }
}

impl Portfolio {
    pub fn new(question: Question, settings: Settings) -> Result<Self> {
        const LEAST_BYTES_A_THREAD: usize = 16 << 20;
        question.validate()?;
        let threads = settings.budget.threads(settings.thread_limit(), LEAST_BYTES_A_THREAD);
        let schedule = Schedule::new(
            &question,
            Plan::new(&question)?,
            settings.budget.part(settings.budget.bytes() / 4),
        );
        let portfolio = Self {
            question,
            settings,
            threads,
            started: Instant::now(),
            schedule: Mutex::new(schedule),
            changed: Condvar::new(),
            pool: Pool::default(),
        };
        portfolio.check_scope()?;
        Ok(portfolio)
    }

    /// Refuses at once what no method could take.
    fn check_scope(&self) -> Result<()> {
        match (self.question.scope(), self.question.velocity()) {
            (Some(scope), Some(velocity)) => {
                Space::check_size(scope.area, velocity.period, Budget::UNLIMITED).map(drop)
            }
            _ if self.question.goal == Goal::Catalyst && self.question.catalyst_shapes().is_empty() => {
                Err(Error::argument("none of the usual catalysts is still under this rule; give your own")
                    .with_option("with"))
            }
            _ => Ok(()),
        }
    }

    /// What a thread may use for the job in hand.
    fn job_budget(&self) -> Budget {
        self.settings.budget.part(self.settings.budget.bytes() / 2 / self.threads)
    }

    fn checker(&self) -> Checker<'_> {
        Checker { question: &self.question, budget: self.job_budget() }
    }

    /// The next solution, or `None` once it is proved that no other is wanted: after the first, unless the
    /// question asks for all or for the smallest. If it fails or is cancelled, no work is lost but SAT's, and
    /// it can be called again. It also gives up with `Kind::Cancelled`.
    pub fn next(&self, progress: &mut Progress) -> Result<Option<Pattern>> {
        self.next_before(None, progress)
    }

    /// As `next`, but past the deadline it gives only what it has found already.
    pub fn next_before(&self, deadline: Option<Instant>, progress: &mut Progress) -> Result<Option<Pattern>> {
        if !lock(&self.schedule).has_news() {
            check_time(deadline)?;
            let call = Call::default();
            let mut workers: Vec<_> = (0..self.threads).map(|_| || self.work(&call)).collect();
            self.pool.beside(workers.iter_mut().map(|worker| worker as Task), || {
                self.watch(&call, deadline, progress)
            })?;
            lock(&call.failure).take().map_or(Ok(()), Err)?;
        }
        let mut schedule = lock(&self.schedule);
        match schedule.unreported.front() {
            Some(solution) => {
                self.pattern(&solution[0], "").map(Some).inspect(|_| drop(schedule.unreported.pop_front()))
            }
            None if schedule.is_settled => Ok(None),
            None => Err(schedule.failure()),
        }
    }

    fn wait<'a>(&self, schedule: MutexGuard<'a, Schedule>) -> MutexGuard<'a, Schedule> {
        self.changed
            .wait_timeout(schedule, Duration::from_millis(5))
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }

    fn watch(&self, call: &Call, deadline: Option<Instant>, progress: &mut Progress) -> Result<()> {
        const LONGEST_START: Duration = Duration::from_secs(30);
        let _ending = Ending(self, call);
        let started = Instant::now();
        loop {
            let mut schedule = lock(&self.schedule);
            if !call.is_over.load(Relaxed) {
                schedule = self.wait(schedule);
            }
            if call.is_over.load(Relaxed) || schedule.has_news() {
                return Ok(());
            }
            if !call.has_started.load(Relaxed) && started.elapsed() > LONGEST_START {
                return Err(memory::out_of_memory());
            }
            schedule.interrupt(false);
            let done = schedule.share_done();
            drop(schedule);
            check_time(deadline)?;
            progress.poll(done)?;
        }
    }

    fn work(&self, call: &Call) {
        let _ending = Ending(self, call);
        call.has_started.store(true, Relaxed);
        let mut schedule = lock(&self.schedule);
        while !call.is_over.load(Relaxed) && !schedule.has_news() && !schedule.is_spent() {
            let Some(job) = schedule.next_job(self.threads) else {
                schedule = self
                    .changed
                    .wait_timeout(schedule, Duration::from_millis(1))
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
                continue;
            };
            drop(schedule);
            if let Err(error) = self.run(job) {
                lock(&call.failure).get_or_insert(error);
                return;
            }
            schedule = lock(&self.schedule);
        }
    }

    /// Does a job and enters its outcome. Whatever goes wrong, no part is lost.
    fn run(&self, job: Job) -> Result<()> {
        let (lane, ticket, charged, started) = (job.lane, job.ticket, job.seconds, Instant::now());
        let outcome = match job.work {
            Work::Explore { .. } => self.explore(job),
            Work::Solve { .. } => self.solve(job),
        };
        let mut schedule = lock(&self.schedule);
        schedule.end_attempt(ticket);
        schedule.charge(lane, started.elapsed().as_secs_f64() - charged);
        let is_current = schedule.lanes[lane].give_back(ticket, 0, Vec::new(), true)?;
        match outcome {
            Err(error) if matches!(error.kind, Kind::Memory | Kind::Limit) && schedule.loan.is_none() => {
                if is_current {
                    schedule.give_up(lane, error);
                }
            }
            outcome => outcome?,
        }
        schedule.keep_to_budget()
    }

    fn explorer(&self, method: Method, scope: Scope) -> Result<Box<dyn Explorer>> {
        let (question, budget) = (&self.question, self.job_budget());
        Ok(match (method, method.strip(question, scope), question.velocity()) {
            (Method::Rows | Method::Columns, Some(strip), _) => rows::explorer(strip, budget)?,
            (Method::Seeds, _, Some(velocity)) => {
                Box::new(Seeds::new(&question.tables[0], velocity, seed_scopes(question), budget)?)
            }
            (Method::Catalysts, ..) => Box::new(CatalystSearch::new(question, scope.area, budget)?),
            _ => Box::new(Backtracker::new(question.pose(scope, budget)?)?),
        })
    }

    fn explore(&self, job: Job) -> Result<()> {
        let Work::Explore { parts, mut turn, explorer } = job.work else { return Ok(()) };
        let before = Instant::now();
        let mut explorer = explorer.map_or_else(|| self.explorer(job.method, job.scope), Ok)?;
        turn.end += before.elapsed();
        let outcome = explorer.explore(&parts, turn)?;
        let checked =
            outcome.found.into_iter().map(|solution| self.check(solution, job.method, job.is_guess));
        let checked: Vec<Option<Checked>> = checked.collect::<Result<_>>()?;
        let mut schedule = lock(&self.schedule);
        let is_all_right = checked.iter().all(Option::is_some);
        checked.into_iter().flatten().try_for_each(|checked| schedule.accept(checked))?;
        let lane = &mut schedule.lanes[job.lane];
        if lane.give_back(job.ticket, outcome.begun, outcome.left, turn.is_crowded)? {
            lane.idle.push(explorer);
            // A pattern that does not fit may have hidden one that does, by coming to the same state first.
            lane.can_prove &= turn.wants_every_path || is_all_right;
        }
        outcome.partial.into_iter().for_each(|partial| schedule.offer_partial(job.lane, partial));
        if schedule.lanes[job.lane].is_exhausted() {
            schedule.finish_stage(job.lane);
        }
        Ok(())
    }

    fn solve(&self, job: Job) -> Result<()> {
        let Work::Solve { seed, excluded, interrupt } = &job.work else { return Ok(()) };
        let (max_population, budget) = (job.max_population, self.job_budget());
        let attempt = Attempt { seed: *seed, max_population, excluded, budget, interrupt };
        let answer = attempt.run(&self.question.pose(job.scope, budget)?)?;
        let checked = match &answer {
            Answer::Found(solution, _) => self.check(solution.clone(), job.method, job.is_guess)?,
            _ => None,
        };
        let mut schedule = lock(&self.schedule);
        checked.map_or(Ok(()), |checked| schedule.accept(checked))?;
        if schedule.lanes[job.lane].give_back(job.ticket, 0, Vec::new(), true)? {
            match answer {
                Answer::Found(_, literals) => schedule.lanes[job.lane].excluded.push(literals),
                Answer::None => schedule.finish_stage(job.lane),
                Answer::Unknown => {}
            }
        }
        Ok(())
    }

    /// `None` for a pattern that is passed over. Only rows and seeds may give one that is too large for the
    /// box, or has a shorter period.
    fn check(&self, mut solution: Solution, method: Method, is_guess: bool) -> Result<Option<Checked>> {
        const PATIENCE_FOR_NONTRIVIAL: Duration = Duration::from_secs(2);
        let (checker, velocity) = (self.checker(), self.question.velocity());
        if method == Method::Seeds {
            solution = Checker { question: &self.question.unbounded(), ..checker }.tidy(solution)?;
        }
        let is_loose = matches!(method, Method::Rows | Method::Columns | Method::Seeds);
        if let Some(velocity) = velocity.filter(|_| is_loose) {
            solution = checker.fit(&sorted(solution.swap_remove(0)), velocity)?.into_iter().collect();
        }
        if solution.is_empty() || !checker.is_right(&solution)? {
            let bug = format!("a bug in Parlor (a wrong answer by {}); please report it", method.name());
            return if is_loose { Ok(None) } else { Err(Error::new(Kind::Internal, bug)) };
        }
        if !self.question.terms.wants_all {
            solution = checker.tidy(solution)?;
        }
        if let Some(velocity) =
            velocity.filter(|_| is_guess && self.started.elapsed() < PATIENCE_FOR_NONTRIVIAL)
            && checker.is_trivial(&solution[0], velocity)?
        {
            return Ok(None);
        }
        self.identified(checker.smallest_phase(solution)?).map(Some)
    }

    pub(crate) fn identified(&self, solution: Solution) -> Result<Checked> {
        Ok(Checked { identity: self.checker().identity(&solution)?, solution })
    }

    /// For a solution from a file. A ship's smallest phase need not be the one from which it fits.
    pub(crate) fn is_right(&self, solution: &Solution) -> Result<bool> {
        let checker = self.checker();
        match self.question.velocity() {
            Some(velocity) if self.question.counts_cells() && !velocity.is_still() => {
                checker.fit(&solution[0], velocity).map(|fitted| fitted.is_some())
            }
            _ => checker.is_right(solution),
        }
    }

    fn pattern(&self, cells: &[Cell], prefix: &str) -> Result<Pattern> {
        let mut pattern = self.checker().pattern(cells)?;
        let count = format!("{} cell{}", cells.len(), if cells.len() == 1 { "" } else { "s" });
        pattern.description.comments.push(format!("{prefix}{}, {count}", self.question.title()));
        Ok(pattern)
    }

    /// The furthest that it has got, which is no solution.
    pub fn partial(&self) -> Result<Option<Pattern>> {
        let cells = lock(&self.schedule).partial.as_ref().map(|(_, cells)| cells.clone());
        cells.map(|cells| self.pattern(&cells, "Partial result: ")).transpose()
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    /// What it is looking for, and where.
    pub fn goal(&self) -> String {
        self.question.summary()
    }

    /// What its methods are doing.
    pub fn activity(&self) -> String {
        lock(&self.schedule).describe()
    }

    /// Writes the whole problem as DIMACS.
    pub fn write_cnf(&self, sink: &mut dyn Write) -> Result<()> {
        let scope = self.question.scope().filter(|scope| scope.area.height != 0);
        let scope =
            scope.ok_or_else(|| Error::argument("a formula needs a box; give one").with_option("box"))?;
        if self.question.goal == Goal::Catalyst {
            return Err(Error::argument("a search for catalysts has no formula; write one for a grid"));
        }
        let budget = self.settings.budget;
        sat::write_dimacs(
            &self.question.pose(scope, budget)?,
            self.question.terms.max_population,
            budget,
            sink,
        )
    }
}
