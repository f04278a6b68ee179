//! The choice between tiles and HashLife, made by measuring.
//!
//! One engine holds the pattern and runs in short slices, which give its speed. Now and then the other gets
//! a trial on a copy, and takes over if it is faster. Trials are paid for from an allowance: a small share
//! of the time spent so far, or more when the run has so long to go that a wrong choice would be costly.
//! Each trial waits until it can be twice as long as the last, since HashLife starts slowly.

use std::time::{Duration, Instant};

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::hashlife::HashLife;
use super::tiles::{BYTES_PER_TILE, Tiles};
use super::{Engine, Run, Settings};
use crate::error::{Error, Kind, Result};
use crate::life::pattern::{Bounds, Canvas, Cells, MAX_COORDINATE, Tree};
use crate::life::rule::Rule;
use crate::memory::Budget;

/// Times are in seconds, and speeds in generations a second.
const SHORTEST_SLICE: f64 = 0.0002;
/// The share of the time spent, or of the time expected, that trials may take.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// How many times the time spent they may take, however much is expected.
const MOST_TRIALS: f64 = 4.0;
/// Roughly what it takes to move one tile's cells to the other engine.
const MOVE_TIME: f64 = 5e-7;

enum Holder {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl Holder {
    fn engine(&self) -> &dyn Engine {
        match self {
            Self::Tiles(tiles) => &**tiles,
            Self::HashLife(hashlife) => &**hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match self {
            Self::Tiles(tiles) => &mut **tiles,
            Self::HashLife(hashlife) => &mut **hashlife,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.bytes(),
            Self::HashLife(hashlife) => hashlife.bytes(),
        }
    }

    fn set_budget(&mut self, budget: Budget) {
        match self {
            Self::Tiles(tiles) => tiles.set_budget(budget),
            Self::HashLife(hashlife) => hashlife.set_budget(budget),
        }
    }
}

/// An engine, and how fast it has been going.
struct Runner {
    holder: Holder,
    speed: f64,
    /// The time spent on a leap of HashLife's that is not yet done.
    leaping: f64,
}

fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

impl Runner {
    fn new(holder: Holder) -> Self {
        Self { holder, speed: f64::INFINITY, leaping: 0.0 }
    }

    /// Runs for about `time`, and measures.
    fn run_for(&mut self, time: f64, run: &mut Run) -> Result<()> {
        let (start, left) = (Instant::now(), run.left.clone());
        run.deadline = Some(start + Duration::from_secs_f64(time));
        match &mut self.holder {
            Holder::Tiles(tiles) => {
                tiles.step(run)?;
                self.speed = float(&(left - &run.left)) / start.elapsed().as_secs_f64();
            }
            // Its speed is that of its last leap, until the one under way has proved slower.
            Holder::HashLife(hashlife) => loop {
                let (start, length) = (Instant::now(), float(&hashlife.next_leap(run)));
                let has_landed = hashlife.leap(run)?;
                self.leaping += start.elapsed().as_secs_f64();
                let speed = length / self.leaping;
                if has_landed {
                    (self.speed, self.leaping) = (speed, 0.0);
                } else {
                    self.speed = self.speed.min(speed);
                }
                if run.is_done() || run.is_late() {
                    break;
                }
            },
        }
        Ok(())
    }
}

pub struct Auto {
    runner: Runner,
    /// HashLife while tiles hold the pattern, kept for what it has learnt.
    resting: Option<Box<HashLife>>,
    rule: Rule,
    settings: Settings,
    /// The time that the pattern's holders have run, the time in trials, and the last trial's length.
    spent: f64,
    in_trials: f64,
    last_trial: f64,
}

impl Auto {
    pub fn new(cells: Cells, rule: Rule, settings: Settings) -> Result<Self> {
        let tiles = match &cells {
            Cells::Flat(bitmap) => Tiles::new(bitmap, rule, settings).ok(),
            Cells::Tree(_) => None,
        };
        let holder = match tiles {
            Some(tiles) => Holder::Tiles(Box::new(tiles)),
            None => {
                Holder::HashLife(Box::new(HashLife::new(cells.into_tree(settings.budget)?, rule, settings)))
            }
        };
        Ok(Self {
            runner: Runner::new(holder),
            resting: None,
            rule,
            settings,
            spent: 0.0,
            in_trials: 0.0,
            last_trial: 0.0,
        })
    }

    /// The other engine, with a copy of the pattern, in the memory that is left. It is not made if that would
    /// take longer than `time`.
    fn challenger(&mut self, time: f64) -> Result<Option<Holder>> {
        let budget = self.settings.budget.less(self.runner.holder.bytes());
        let settings = Settings { budget, ..self.settings };
        let origin = (&BigInt::ZERO, &BigInt::ZERO);
        Ok(match &self.runner.holder {
            Holder::Tiles(tiles) if (tiles.bytes() / BYTES_PER_TILE) as f64 * MOVE_TIME > time => None,
            Holder::Tiles(tiles) => {
                let mut hashlife = match self.resting.take() {
                    Some(hashlife) => hashlife,
                    None => Box::new(HashLife::new(Tree::new(budget)?, self.rule, settings)),
                };
                // A bitmap takes less than half of what its tiles do.
                hashlife.set_budget(budget.less(tiles.bytes() / 2));
                hashlife.replace(tiles.cells()?)?;
                Some(Holder::HashLife(hashlife))
            }
            Holder::HashLife(hashlife) => {
                let tree = hashlife.tree();
                // Tiles cannot run for long enough to cross the margin that this leaves.
                let reach = |at: i64| at.abs() < MAX_COORDINATE / 2;
                let area = tree.bounds()?.and_then(|bounds| bounds.to_area());
                if !area
                    .is_some_and(|area| [area.x, area.y, area.right(), area.bottom()].into_iter().all(reach))
                    || tree.occupied_leaves()? as f64 * MOVE_TIME > time
                {
                    return Ok(None);
                }
                let cells = tree.flatten(origin, budget)?;
                let settings = Settings { budget: budget.less(cells.bytes()), ..settings };
                Some(Holder::Tiles(Box::new(Tiles::new(&cells, self.rule, settings)?)))
            }
        })
    }

    fn hand_over(&mut self, runner: Runner) {
        let old = std::mem::replace(&mut self.runner, runner);
        self.retire(old.holder);
    }

    /// Puts away an engine that does not hold the pattern, and gives its memory to the one that does.
    fn retire(&mut self, holder: Holder) {
        if let Holder::HashLife(hashlife) = holder {
            self.resting = Some(hashlife).filter(|hashlife| hashlife.bytes() < self.settings.budget.0 / 8);
        }
        let resting = self.resting.as_ref().map_or(0, |hashlife| hashlife.bytes());
        self.runner.holder.set_budget(self.settings.budget.less(resting));
    }

    /// How long a trial may take now, if one is due.
    fn allowance(&self, run: &Run) -> Option<f64> {
        let expected = float(&run.left) / self.runner.speed;
        let allowed = (TRIAL_SHARE * self.spent).max((TRIAL_SHARE * expected).min(MOST_TRIALS * self.spent));
        let time = match self.runner.holder {
            Holder::Tiles(_) => allowed - self.in_trials,
            // HashLife may yet speed up without bound, so what is expected says little.
            Holder::HashLife(_) => (allowed - self.in_trials).min(4.0 * TRIAL_SHARE * self.spent),
        };
        Some(time.min(expected)).filter(|&time| time >= (2.0 * self.last_trial).max(2.0 * SHORTEST_SLICE))
    }

    fn trial(&mut self, time: f64, run: &mut Run) -> Result<()> {
        let Some(holder) = self.challenger(time / 2.0)? else { return Ok(()) };
        let (mut challenger, left) = (Runner::new(holder), run.left.clone());
        // Tiles show their speed as soon as their first steps have put the quiet ones to sleep.
        let slices = match challenger.holder {
            Holder::Tiles(_) => [time / 16.0, time / 16.0, 0.0],
            Holder::HashLife(_) => [time / 4.0, time / 4.0, time / 2.0],
        };
        let mut outcome = Ok(());
        for (index, slice) in slices.into_iter().enumerate() {
            outcome = challenger.run_for(slice, run);
            let has_won = index > 0 && run.left < left && challenger.speed > 1.25 * self.runner.speed;
            if outcome.is_ok() && (has_won || run.is_done()) {
                self.hand_over(challenger);
                return Ok(());
            }
            if outcome.is_err() {
                break;
            }
        }
        run.left = left;
        self.retire(challenger.holder);
        outcome
    }

    /// After the holder failed with `error`: frees memory or changes engine if either could help, once each.
    fn rescue(&mut self, error: Error, has_changed: &mut bool) -> Result<()> {
        if !matches!(error.kind, Kind::Memory | Kind::Overflow) {
            return Err(error);
        }
        if self.resting.take().is_some() {
            self.runner.holder.set_budget(self.settings.budget);
            return Ok(());
        }
        let error =
            if error.kind == Kind::Memory { self.settings.budget.exceeded("the pattern") } else { error };
        if std::mem::replace(has_changed, true) {
            return Err(error);
        }
        // Tiles that fill the budget leave no room for a copy, so this move may borrow some.
        const BORROWED: usize = 8 << 20;
        let budget = self.settings.budget;
        self.settings.budget = Budget(budget.0.saturating_add(BORROWED));
        let challenger = self.challenger(f64::INFINITY);
        self.settings.budget = budget;
        let holder = challenger.ok().flatten().ok_or(error)?;
        self.runner = Runner::new(holder);
        self.runner.holder.set_budget(budget);
        Ok(())
    }

    /// Changes the cells, in the other engine if this one cannot.
    fn edit(&mut self, change: impl Fn(&mut dyn Engine) -> Result<()>) -> Result<()> {
        let mut has_changed = false;
        while let Err(error) = change(self.runner.holder.engine_mut()) {
            self.rescue(error, &mut has_changed)?;
        }
        Ok(())
    }
}

impl Engine for Auto {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        let mut has_changed = false;
        while !run.is_done() {
            let (start, left) = (Instant::now(), run.left.clone());
            let outcome = self.runner.run_for((self.spent / 16.0).max(SHORTEST_SLICE), run);
            self.spent += start.elapsed().as_secs_f64();
            has_changed &= run.left == left;
            if let Err(error) = outcome {
                self.rescue(error, &mut has_changed)?;
            } else if let Some(time) = self.allowance(run) {
                let start = Instant::now();
                let outcome = self.trial(time, run);
                (self.in_trials, self.last_trial) = (self.in_trials + start.elapsed().as_secs_f64(), time);
                // A challenger that has no room has merely lost.
                outcome.or_else(|error| if error.kind == Kind::Cancelled { Err(error) } else { Ok(()) })?;
            }
            if !run.is_done() {
                run.poll()?;
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        self.runner.holder.engine().population()
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        self.runner.holder.engine().bounds()
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.runner.holder.engine().get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.edit(|engine| engine.set(x, y, alive))
    }

    fn cells(&self) -> Result<Cells> {
        self.runner.holder.engine().cells()
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        // Cells go to the engine whose form they have, which is the one that they came from.
        let holder = match (&mut self.runner.holder, cells) {
            (Holder::Tiles(_), cells @ Cells::Tree(_)) => match self.resting.take() {
                Some(mut hashlife) => hashlife.replace(cells).map(|()| Holder::HashLife(hashlife))?,
                None => Self::new(cells, self.rule, self.settings)?.runner.holder,
            },
            (Holder::HashLife(_), cells @ Cells::Flat(_)) => {
                Self::new(cells, self.rule, self.settings)?.runner.holder
            }
            (holder, cells) => return holder.engine_mut().replace(cells),
        };
        self.hand_over(Runner::new(holder));
        (self.spent, self.in_trials, self.last_trial) = (0.0, 0.0, 0.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.runner.holder.engine().draw(canvas)
    }
}
