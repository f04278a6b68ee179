//! The choice between tiles and HashLife, made by measuring.
//!
//! One engine holds the pattern and runs in short slices, which give its speed. While tiles hold it, HashLife
//! chases them on a copy, on a spare core or with a share of the time, and takes over when it passes them.
//! While HashLife holds it, tiles get a short trial on a copy now and then, and take over if they are faster.

mod chaser;
mod schedule;
mod timed;

use std::mem;
use std::time::Instant;

use num_bigint::{BigInt, BigUint};

use self::chaser::Chaser;
use self::schedule::{MARGIN, Schedule};
use self::timed::{Timed, after};
use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Run, Settings};
use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::life::pattern::{Bounds, Canvas, Cells, Tree};
use crate::life::rule::LifeLike;

/// Roughly the seconds that it takes to move one tile's or leaf's cells to the other engine.
const MOVE_TIME: f64 = 5e-7;

/// The same for a trial of tiles, whose first steps also make each tile's neighbours.
const TRIAL_TIME: f64 = 4.0 * MOVE_TIME;

/// The seconds a generation for each occupied leaf, were all but one tile in a hundred asleep.
const BEST_TILE_TIME: f64 = 3e-11;

/// What HashLife may hold while it chases, besides a few times what the tiles do.
const CHASE_MEMORY: usize = 64 << 20;

/// An engine that fills the budget leaves no room for a copy, so a forced move may borrow this much.
const BORROWED_MEMORY: usize = 8 << 20;

enum Holder {
    Tiles(Timed<Tiles>),
    HashLife(Timed<HashLife>),
}

pub struct Auto {
    holder: Holder,
    chaser: Option<Chaser>,
    schedule: Schedule,
    rule: LifeLike,
    settings: Settings,
}

impl Auto {
    pub fn new(cells: Cells, rule: LifeLike, settings: Settings) -> Result<Self> {
        let tiles = match &cells {
            Cells::Flat(bitmap) => Tiles::new(
                bitmap,
                rule,
                Settings { budget: settings.budget.less(bitmap.bytes()), ..settings },
            )
            .ok(),
            _ => None,
        };
        let holder = match tiles {
            Some(tiles) => Holder::Tiles(Timed::new(Box::new(tiles))),
            None => Holder::HashLife(Timed::new(Box::new(HashLife::new(
                cells.into_tree(settings.budget)?,
                rule,
                settings,
            )))),
        };
        let mut auto = Self { holder, chaser: None, schedule: Schedule::default(), rule, settings };
        auto.share_budget();
        Ok(auto)
    }

    fn engine(&self) -> &dyn Engine {
        match &self.holder {
            Holder::Tiles(tiles) => &*tiles.engine,
            Holder::HashLife(hashlife) => &*hashlife.engine,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.holder {
            Holder::Tiles(tiles) => &mut *tiles.engine,
            Holder::HashLife(hashlife) => &mut *hashlife.engine,
        }
    }

    /// Gives the holder whatever the chaser has not taken.
    fn share_budget(&mut self) {
        let budget = self
            .settings
            .budget
            .less(self.chaser.as_ref().map_or(0, |chaser| chaser.hashlife.engine.bytes()));
        match &mut self.holder {
            Holder::Tiles(tiles) => tiles.engine.set_budget(budget),
            Holder::HashLife(hashlife) => hashlife.engine.set_budget(budget),
        }
    }

    fn hand_over(&mut self, holder: Holder) {
        self.chaser = match (mem::replace(&mut self.holder, holder), &self.holder) {
            (Holder::HashLife(hashlife), Holder::Tiles(_)) if hashlife.engine.bytes() <= CHASE_MEMORY => {
                Some(Chaser { hashlife, left: None, tiles_speed: 0.0 })
            }
            _ => None,
        };
        self.share_budget();
    }

    /// HashLife with these cells: the chaser, with what it has learnt, or else a new one.
    fn hashlife_with(&mut self, cells: Cells, budget: Budget) -> Result<Timed<HashLife>> {
        let mut hashlife = match self.chaser.take() {
            Some(chaser) => chaser.hashlife.engine,
            None => Box::new(HashLife::new(Tree::new(budget)?, self.rule, self.settings)),
        };
        hashlife.set_budget(budget.less(cells.bytes()));
        hashlife.replace(cells)?;
        Ok(Timed::new(hashlife))
    }

    fn tiles_from(&self, tree: &Tree, budget: Budget) -> Result<Timed<Tiles>> {
        let cells = tree.flatten((&BigInt::ZERO, &BigInt::ZERO), budget)?;
        let settings = Settings { budget: budget.less(cells.bytes()), ..self.settings };
        Ok(Timed::new(Box::new(Tiles::new(&cells, self.rule, settings)?)))
    }

    /// What the chaser may hold, so that the tiles can grow beside it.
    fn chase_budget(&self, tiles: &Tiles) -> Budget {
        self.settings.budget.part(
            (self.settings.budget.less(tiles.bytes()).bytes() / 2).min(CHASE_MEMORY + 4 * tiles.bytes()),
        )
    }

    /// The chaser's speed as a share of the tiles', if it is on course.
    fn chase_ratio(&self, tiles: &Timed<Tiles>) -> Option<f64> {
        let chaser = self.chaser.as_ref().filter(|chaser| chaser.is_on_course(tiles.speed))?;
        Some(chaser.hashlife.speed / tiles.speed)
    }

    /// How long the chaser should run beside the tiles, if it should.
    fn race_time(&self, tiles: &Timed<Tiles>, run: &Run) -> Option<f64> {
        let time = self.schedule.race(tiles.time_for(&run.left), self.chase_ratio(tiles)?)?;
        (!tiles.engine.is_sharing_work() && self.settings.thread_limit() > 1).then_some(time)
    }

    /// Runs the holder for a slice, and the chaser beside it if there is a core to spare.
    fn run_holder(&mut self, run: &mut Run) -> Result<()> {
        let (start, deadline) = (Instant::now(), after(self.schedule.slice()));
        let race = match &self.holder {
            Holder::Tiles(tiles) => {
                self.race_time(tiles, run).map(|time| (time, self.chase_budget(&tiles.engine)))
            }
            Holder::HashLife(_) => None,
        };
        let outcome = match (&mut self.holder, &mut self.chaser, race) {
            (Holder::Tiles(tiles), Some(chaser), Some((time, budget))) => {
                tiles.engine.set_budget(
                    self.settings.budget.less(budget.bytes().max(chaser.hashlife.engine.bytes())),
                );
                chaser.hashlife.engine.set_budget(budget);
                let (outcome, seconds, chased) = chaser.race(tiles, time, run);
                self.schedule.raced(seconds, start.elapsed().as_secs_f64() - seconds);
                self.chaser.take_if(|_| chased.is_err());
                self.share_budget();
                return outcome;
            }
            (Holder::Tiles(tiles), ..) => tiles.run_until(deadline, run),
            (Holder::HashLife(hashlife), ..) => hashlife.run_until(deadline, run),
        };
        self.schedule.spent += start.elapsed().as_secs_f64();
        outcome
    }

    /// Starts the chaser if it is owed the time, gives it its turn unless it has a core of its own, and hands
    /// over if it has won.
    fn chase(&mut self, run: &mut Run) -> Result<()> {
        let Holder::Tiles(tiles) = &self.holder else { return Ok(()) };
        let (tiles_speed, expected) = (tiles.speed, tiles.time_for(&run.left));
        let (ratio, budget) = (self.chase_ratio(tiles), self.chase_budget(&tiles.engine));
        let moving = if ratio.is_some() { 0.0 } else { tiles.engine.count() as f64 * MOVE_TIME };
        let owed = self.schedule.owed_to_hashlife(expected, ratio.unwrap_or(0.0)).min(expected);
        let is_due = owed >= self.schedule.slice().max(3.0 * moving);
        if is_due && ratio.is_none() {
            let hashlife = tiles.engine.cells().and_then(|cells| self.hashlife_with(cells, budget))?;
            self.chaser = Some(Chaser { hashlife, left: Some(run.left.clone()), tiles_speed });
        }

        let is_racing = matches!(&self.holder, Holder::Tiles(tiles) if self.race_time(tiles, run).is_some());
        let Some(chaser) = &mut self.chaser else { return Ok(()) };
        chaser.hashlife.engine.set_budget(budget);
        if is_due && !is_racing && chaser.left != Some(BigUint::ZERO) {
            chaser.take_turn(after(owed - moving), run)?;
        }
        while chaser.is_faster(expected) && !chaser.has_caught_up(run) {
            chaser.take_turn(after(self.schedule.slice()), run)?;
        }
        let winner = self.chaser.take_if(|chaser| chaser.is_faster(expected) && chaser.has_caught_up(run));
        if let Some(Chaser { hashlife, left: Some(left), .. }) = winner {
            run.left = left;
            self.schedule.tiles_lost(tiles_speed, hashlife.speed, 0.0);
            self.hand_over(Holder::HashLife(hashlife));
        }
        Ok(())
    }

    /// Gives tiles a trial, if one is due and could pay.
    fn try_tiles(&mut self, run: &mut Run) -> Result<()> {
        let Holder::HashLife(hashlife) = &self.holder else { return Ok(()) };
        let (start, speed, tree) = (Instant::now(), hashlife.hoped_speed(), hashlife.engine.tree());
        let Some(time) = self.schedule.tiles_trial(speed, hashlife.time_for(&run.left)) else {
            return Ok(());
        };
        let leaves = tree.occupied_leaves().unwrap_or(u64::MAX) as f64;
        let could_pay = leaves * TRIAL_TIME < time && speed * (leaves + 500.0) * BEST_TILE_TIME < 1.0;
        let budget = self.settings.budget.less(hashlife.engine.bytes());
        let mut tiles_speed = 0.0;
        if let Some(Ok(mut tiles)) = could_pay.then(|| self.tiles_from(tree, budget)) {
            // Enough for the first steps, which wake every tile, and then for a few more.
            let (slice, left) = (leaves * MOVE_TIME / 8.0 + 5e-5, run.left.clone());
            let outcome =
                tiles.run_until(after(slice), run).and_then(|()| tiles.run_until(after(slice), run));
            if outcome.is_ok() && (run.is_done() || tiles.speed > MARGIN * speed) {
                self.hand_over(Holder::Tiles(tiles));
                return Ok(());
            }
            (run.left, tiles_speed) = (left, tiles.speed);
            outcome.or_else(unless_cancelled)?;
        }
        self.schedule.tiles_lost(tiles_speed, speed, start.elapsed().as_secs_f64());
        Ok(())
    }

    /// After the holder failed with `error`: frees memory or changes engine if either could help, once each.
    fn rescue(&mut self, error: Error, has_changed: &mut bool) -> Result<()> {
        let error = match error.kind {
            Kind::Memory | Kind::Overflow if self.chaser.take().is_some() => {
                self.share_budget();
                return Ok(());
            }
            Kind::Memory | Kind::Overflow if !mem::replace(has_changed, true) => error,
            _ => return Err(error),
        };
        let budget = self.settings.budget.part(self.settings.budget.bytes().saturating_add(BORROWED_MEMORY));
        let holder = match &self.holder {
            Holder::HashLife(hashlife) => self
                .tiles_from(hashlife.engine.tree(), budget.less(hashlife.engine.bytes()))
                .map(Holder::Tiles),
            Holder::Tiles(tiles) => {
                let budget = budget.less(tiles.engine.bytes());
                tiles.engine.cells().and_then(|cells| self.hashlife_with(cells, budget)).map(Holder::HashLife)
            }
        };
        self.holder = holder.map_err(|_| error)?;
        self.share_budget();
        Ok(())
    }
}

/// An engine that fails on a copy has merely lost.
fn unless_cancelled(error: Error) -> Result<()> {
    if error.kind == Kind::Cancelled { Err(error) } else { Ok(()) }
}

impl Engine for Auto {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        self.chaser.iter_mut().for_each(|chaser| chaser.left = None);
        let mut has_changed = false;
        while !run.is_done() {
            let left = run.left.clone();
            let outcome = self.run_holder(run);
            has_changed &= run.left == left;
            match (outcome, &self.holder) {
                (Err(error), _) => self.rescue(error, &mut has_changed)?,
                _ if run.is_done() => break,
                (_, Holder::HashLife(_)) => self.try_tiles(run)?,
                (_, Holder::Tiles(_)) => {
                    let (start, outcome) = (Instant::now(), self.chase(run));
                    self.schedule.chased += start.elapsed().as_secs_f64();
                    self.chaser.take_if(|_| outcome.is_err());
                    self.share_budget();
                    outcome.or_else(unless_cancelled)?;
                }
            }
            if !run.is_done() {
                run.poll()?;
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        self.engine().population()
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        self.engine().bounds()
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.engine().get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let mut has_changed = false;
        while let Err(error) = self.engine_mut().set(x, y, alive) {
            self.rescue(error, &mut has_changed)?;
        }
        Ok(())
    }

    fn cells(&self) -> Result<Cells> {
        self.engine().cells()
    }

    /// Cells go to the engine whose form they have, which is the one that they came from.
    fn replace(&mut self, cells: Cells) -> Result<()> {
        let holder = match (&self.holder, &cells) {
            (Holder::Tiles(_), Cells::Tree(_)) => {
                Holder::HashLife(self.hashlife_with(cells, self.settings.budget)?)
            }
            (Holder::HashLife(_), Cells::Flat(_)) => Self::new(cells, self.rule, self.settings)?.holder,
            _ => return self.engine_mut().replace(cells),
        };
        self.hand_over(holder);
        self.schedule = Schedule::default();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.engine().draw(canvas)
    }
}
