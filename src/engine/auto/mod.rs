//! The choice between tiles and HashLife, made by measuring.
//!
//! One engine, the leader, has the pattern and runs in short turns, which give its speed. While tiles lead,
//! HashLife challenges them on a copy, and takes over when it passes them. While HashLife leads, tiles get a
//! short trial on a copy now and then. `policy` decides all that, and this file carries it out. In either role,
//! HashLife is a `Relay`, which may call in StreamLife.

mod policy;
mod relay;
mod stints;
#[cfg(test)]
mod tests;
mod timed;

use std::mem;
use std::time::Instant;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::tree::Leaf;
use parlor_pattern::{Bounds, Canvas, Cells, Flat, Form, Tree};

use self::policy::{Challenge, Decision, Policy};
use self::relay::{MayStream, Relay};
use self::timed::{TimedHashLife, TimedTiles};
use super::hashlife::BaseCase;
use super::{Engine, Run, Settings};

/// What a challenger may hold, besides a few times what the tiles do.
const CHALLENGER_MEMORY: usize = 64 << 20;

/// An engine that fills the budget leaves no room for a copy, so a forced move may borrow this much.
const BORROWED_MEMORY: usize = 8 << 20;

type LeafOf<T> = <<T as Tiled>::Kernel as BaseCase>::Leaf;

/// An engine of tiles for the plane, whose kernel HashLife can use too.
pub trait Tiled: Engine + Sized {
    type Kernel: MayStream;

    fn new(
        cells: &Flat<<LeafOf<Self> as Leaf>::Unit>,
        kernel: Self::Kernel,
        settings: Settings,
    ) -> Result<Self>;
    /// About as many leaves as its cells would take.
    fn size(&self) -> usize;
    fn bytes(&self) -> usize;
    fn is_using_threads(&self) -> bool;
    fn set_budget(&mut self, budget: Budget);
}

enum Leader<T: Tiled> {
    Tiles(TimedTiles<T>),
    HashLife(TimedHashLife<T::Kernel>),
}

/// HashLife on a copy, while tiles lead.
struct Challenger<K: BaseCase> {
    hashlife: TimedHashLife<K>,
    /// What it has left of the current run, if it is on it. Between runs it only keeps what it has learnt.
    left: Option<BigUint>,
    /// The tiles' speed when it took its copy.
    tiles_speed: f64,
}

pub struct Auto<T: Tiled> {
    leader: Leader<T>,
    challenger: Option<Challenger<T::Kernel>>,
    policy: Policy,
    kernel: T::Kernel,
    settings: Settings,
}

impl<T: Tiled> Auto<T> {
    pub fn new(cells: Cells, kernel: T::Kernel, settings: Settings) -> Result<Self> {
        let leader = Self::leader_for(cells, &kernel, settings)?;
        let mut auto = Self { leader, challenger: None, policy: Policy::default(), kernel, settings };
        auto.divide_budget();
        Ok(auto)
    }

    /// Tiles for flat cells, if they can hold them.
    fn leader_for(cells: Cells, kernel: &T::Kernel, settings: Settings) -> Result<Leader<T>> {
        let budget = settings.budget;
        let tree = if cells.is_tree() {
            LeafOf::<T>::tree_of(cells, budget)?
        } else {
            let flat = LeafOf::<T>::flat_of(cells, budget)?;
            match T::new(&flat, kernel.clone(), Settings { budget: budget.less(flat.bytes()), ..settings }) {
                Ok(tiles) => return Ok(Leader::Tiles(TimedTiles::new(tiles))),
                Err(_) => Tree::from_flat(&flat, (&BigInt::ZERO, &BigInt::ZERO), budget)?,
            }
        };
        Ok(Leader::HashLife(TimedHashLife::new(Box::new(Relay::new(tree, kernel.clone(), budget)))))
    }

    fn engine(&self) -> &dyn Engine {
        match &self.leader {
            Leader::Tiles(tiles) => &*tiles.engine,
            Leader::HashLife(hashlife) => hashlife.engine.hashlife(),
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.leader {
            Leader::Tiles(tiles) => &mut *tiles.engine,
            Leader::HashLife(hashlife) => hashlife.engine.hashlife_mut(),
        }
    }

    /// Gives the leader whatever the challenger has not taken.
    fn divide_budget(&mut self) {
        let taken = self.challenger.as_ref().map_or(0, |challenger| challenger.hashlife.engine.bytes());
        match &mut self.leader {
            Leader::Tiles(tiles) => tiles.engine.set_budget(self.settings.budget.less(taken)),
            Leader::HashLife(hashlife) => hashlife.engine.set_budget(self.settings.budget.less(taken)),
        }
    }

    fn hand_over(&mut self, leader: Leader<T>) {
        self.challenger = match (mem::replace(&mut self.leader, leader), &self.leader) {
            (Leader::HashLife(hashlife), Leader::Tiles(_))
                if hashlife.engine.bytes() <= CHALLENGER_MEMORY =>
            {
                Some(Challenger { hashlife, left: None, tiles_speed: 0.0 })
            }
            (Leader::Tiles(_), Leader::Tiles(_)) => self.challenger.take(),
            _ => None,
        };
        self.divide_budget();
    }

    /// HashLife with these cells: the challenger, with what it has learnt, or else a new one.
    fn hashlife_with(&mut self, cells: Cells, budget: Budget) -> Result<TimedHashLife<T::Kernel>> {
        let mut hashlife = match self.challenger.take() {
            Some(challenger) => challenger.hashlife.engine,
            None => Box::new(Relay::new(Tree::new(budget)?, self.kernel.clone(), budget)),
        };
        hashlife.set_budget(budget.less(cells.bytes()));
        hashlife.hashlife_mut().replace(cells)?;
        Ok(TimedHashLife::new(hashlife))
    }

    fn tiles_from(&self, hashlife: &Relay<T::Kernel>, budget: Budget) -> Result<TimedTiles<T>> {
        let budget = budget.less(hashlife.bytes());
        let cells = hashlife.hashlife().tree().flatten((&BigInt::ZERO, &BigInt::ZERO), budget)?;
        let settings = Settings { budget: budget.less(cells.bytes()), ..self.settings };
        Ok(TimedTiles::new(T::new(&cells, self.kernel.clone(), settings)?))
    }

    fn decide(&mut self, run: &Run) -> Decision {
        match &self.leader {
            Leader::Tiles(tiles) if tiles.is_thinning => Decision::RunLeader(self.policy.turn()),
            Leader::Tiles(tiles) => {
                let challenge =
                    self.challenger.as_ref().and_then(|Challenger { hashlife, left, tiles_speed }| {
                        let left = left.as_ref()?;
                        Some(Challenge {
                            pace: hashlife.pace(left),
                            has_caught_up: *left <= run.left,
                            tiles_speed: *tiles_speed,
                        })
                    });
                let has_spare_core = challenge.is_some()
                    && !tiles.engine.is_using_threads()
                    && self.settings.thread_limit() > 1;
                self.policy.while_tiles_lead(
                    tiles.pace(&run.left),
                    tiles.engine.size() as f64,
                    challenge,
                    has_spare_core,
                )
            }
            Leader::HashLife(hashlife) => {
                let size = || hashlife.engine.hashlife().tree().occupied_leaves().unwrap_or(u64::MAX) as f64;
                self.policy.while_hashlife_leads(hashlife.pace(&run.left), hashlife.hoped_speed(), size)
            }
        }
    }

    /// Fails only if the leader does, or the run is cancelled.
    fn carry_out(&mut self, decision: Decision, run: &mut Run) -> Result<()> {
        let tiles = match (&mut self.leader, decision) {
            (Leader::HashLife(_), Decision::TryTiles(seconds)) => return self.try_tiles(seconds, run),
            (Leader::HashLife(hashlife), Decision::RunLeader(seconds)) => {
                return hashlife.run_for(seconds, run);
            }
            (Leader::HashLife(_), _) => return Ok(()),
            (Leader::Tiles(tiles), Decision::RunLeader(seconds)) => return tiles.run_for(seconds, run),
            (Leader::Tiles(tiles), _) => tiles,
        };
        // The challenger leaves room for the tiles to grow beside it.
        let (whole, held, speed) = (self.settings.budget, tiles.engine.bytes(), tiles.pace(&run.left).speed);
        let budget = whole.part((whole.less(held).bytes() / 2).min(CHALLENGER_MEMORY + 4 * held));
        self.challenger.iter_mut().for_each(|challenger| challenger.hashlife.engine.set_budget(budget));
        let [leader, challenger] = match (decision, &mut self.challenger) {
            (Decision::StartChallenger, _) => {
                let copy = tiles.engine.cells().and_then(|cells| self.hashlife_with(cells, budget));
                let start =
                    |hashlife| Challenger { hashlife, left: Some(run.left.clone()), tiles_speed: speed };
                [Ok(()), copy.map(|hashlife| self.challenger = Some(start(hashlife)))]
            }
            (Decision::RunChallenger(seconds), Some(Challenger { hashlife, left: Some(left), .. })) => {
                [Ok(()), hashlife.run_copy_for(seconds, left, run)]
            }
            (Decision::Race(seconds), Some(Challenger { hashlife, left: Some(left), .. })) => {
                tiles.engine.set_budget(whole.less(budget.bytes().max(hashlife.engine.bytes())));
                tiles.race(hashlife, left, seconds, run)
            }
            (Decision::HandOver, challenger) => {
                if let Some(Challenger { hashlife, left: Some(left), .. }) = challenger.take() {
                    self.policy.tiles_lost(speed, hashlife.pace(&left).speed, 0.0);
                    run.left = left;
                    self.hand_over(Leader::HashLife(hashlife));
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        if challenger.is_err() {
            self.challenger = None;
            self.policy.challenger_failed();
        }
        self.divide_budget();
        leader.and(challenger.or_else(unless_cancelled))
    }

    fn try_tiles(&mut self, seconds: f64, run: &mut Run) -> Result<()> {
        let Leader::HashLife(hashlife) = &self.leader else { return Ok(()) };
        let (start, to_beat, left) = (Instant::now(), hashlife.hoped_speed(), run.left.clone());
        // The first steps wake every tile, so the second turn is the one that counts.
        let trial = self.tiles_from(&hashlife.engine, self.settings.budget).and_then(|mut tiles| {
            tiles.run_for(seconds / 2.0, run)?;
            tiles.run_for(seconds / 2.0, run).map(|()| tiles)
        });
        let speed = trial.as_ref().map_or(0.0, |tiles| tiles.pace(&left).speed);
        match trial {
            Ok(tiles) if run.is_done() || Policy::tiles_win(speed, to_beat) => {
                self.hand_over(Leader::Tiles(tiles));
                Ok(())
            }
            lost => {
                run.left = left;
                self.policy.tiles_lost(speed, to_beat, start.elapsed().as_secs_f64());
                lost.map(drop).or_else(unless_cancelled)
            }
        }
    }

    /// After the leader failed with `error`: frees memory or changes engine if either could help, once each.
    fn rescue(&mut self, error: Error, has_changed: &mut bool) -> Result<()> {
        if !matches!(error.kind, Kind::Memory | Kind::Overflow) {
            return Err(error);
        }
        self.policy.challenger_failed();
        let has_freed = match &mut self.leader {
            Leader::Tiles(_) => self.challenger.take().is_some(),
            Leader::HashLife(hashlife) => hashlife.engine.dismiss_streamlife(),
        };
        if !has_freed {
            if mem::replace(has_changed, true) {
                return Err(error);
            }
            let budget =
                self.settings.budget.part(self.settings.budget.bytes().saturating_add(BORROWED_MEMORY));
            let leader = match &self.leader {
                Leader::HashLife(hashlife) => self.tiles_from(&hashlife.engine, budget).map(Leader::Tiles),
                Leader::Tiles(tiles) => {
                    let budget = budget.less(tiles.engine.bytes());
                    tiles
                        .engine
                        .cells()
                        .and_then(|cells| self.hashlife_with(cells, budget))
                        .map(Leader::HashLife)
                }
            };
            self.leader = leader.map_err(|_| error)?;
            // A HashLife that has yet to run would lose a trial at once, to tiles that would fail again.
            self.policy.tiles_lost(0.0, 0.0, 0.0);
        }
        self.divide_budget();
        Ok(())
    }
}

/// An engine that fails on a copy has merely lost.
fn unless_cancelled(error: Error) -> Result<()> {
    if error.kind == Kind::Cancelled { Err(error) } else { Ok(()) }
}

impl<T: Tiled> Engine for Auto<T> {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        self.challenger.iter_mut().for_each(|challenger| challenger.left = None);
        self.divide_budget();
        let mut has_changed = false;
        while !run.is_done() {
            let (start, left, decision) = (Instant::now(), run.left.clone(), self.decide(run));
            let outcome = self.carry_out(decision, run);
            self.policy.record(decision, start.elapsed().as_secs_f64());
            has_changed &= run.left == left;
            outcome.or_else(|error| self.rescue(error, &mut has_changed))?;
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

    fn get(&self, x: i64, y: i64) -> u8 {
        self.engine().get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let mut has_changed = false;
        while let Err(error) = self.engine_mut().set(x, y, state) {
            self.rescue(error, &mut has_changed)?;
        }
        Ok(())
    }

    fn cells(&self) -> Result<Cells> {
        self.engine().cells()
    }

    /// Cells go to the engine whose form they have, which is the one that they came from.
    fn replace(&mut self, cells: Cells) -> Result<()> {
        let leader = match (&self.leader, cells.is_tree()) {
            (Leader::HashLife(_), true) => return self.engine_mut().replace(cells),
            (Leader::Tiles(_), true) => Leader::HashLife(self.hashlife_with(cells, self.settings.budget)?),
            (_, false) => Self::leader_for(cells, &self.kernel, self.settings)?,
        };
        self.hand_over(leader);
        self.policy = Policy::default();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.engine().draw(canvas)
    }
}
