//! The plane's engine, which runs tiles, HashLife and StreamLife in timed turns.
//!
//! One of the tiles and the tree, the leader, has the pattern. The other may run on a copy, to take the lead. The
//! `Tuner` decides all that from the times of the turns, and this file carries it out.
//! Where the caller has chosen the engine, only its threads are left to tune. The clock never decides a result.

#[cfg(test)]
mod tests;
mod timings;
mod tuner;
#[cfg(test)]
mod tuner_tests;
mod turns;

use std::mem;
use std::time::Instant;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::tree::Leaf;
use parlor_pattern::{Bounds, Canvas, Cells, Flat, Form, Tree};

use self::tuner::{Challenge, Decision, LONG_RUN, Tuner};
use self::turns::{float, race, run_tiles, run_tree, unless_cancelled};
use crate::hashlife::{BaseCase, HashLife};
use crate::{BORROWED_MEMORY, Engine, EngineChoice, Run, Settings, tiles};

/// What a challenger may hold, besides a few times what the tiles do.
const CHALLENGER_MEMORY: usize = 64 << 20;

const ORIGIN: (&BigInt, &BigInt) = (&BigInt::ZERO, &BigInt::ZERO);

type LeafOf<T> = <<T as Tiled>::Kernel as BaseCase>::Leaf;

/// An engine of tiles for the plane, whose kernel HashLife can use too.
pub trait Tiled: Engine + Sized {
    type Kernel: BaseCase;

    fn new(
        cells: &Flat<<LeafOf<Self> as Leaf>::Unit>,
        kernel: Self::Kernel,
        settings: Settings,
    ) -> Result<Self>;
    /// About as many leaves as its cells would take.
    fn size(&self) -> usize;
    fn bytes(&self) -> usize;
    /// Whether it has plenty of work for several threads.
    fn is_using_threads(&self) -> bool;
    fn set_budget(&mut self, budget: Budget);
}

enum Leader<T: Tiled> {
    Tiles(Box<T>),
    Tree(Box<HashLife<T::Kernel>>),
}

/// The tree on a copy, while tiles lead.
struct Challenger<K: BaseCase> {
    hashlife: Box<HashLife<K>>,
    /// What it has left of the current run, if it is on it. Between runs it only keeps what it has learnt.
    left: Option<BigUint>,
}

pub struct Auto<T: Tiled> {
    leader: Leader<T>,
    challenger: Option<Challenger<T::Kernel>>,
    tuner: Tuner,
    /// Whether flat cells were put on the tree, in the hope of a long run that has yet to come.
    awaits_long_run: bool,
    kernel: T::Kernel,
    settings: Settings,
}

impl<T: Tiled> Auto<T> {
    /// For `EngineChoice::StreamLife`, the kernel must be one `for_streamlife`.
    pub fn new(cells: Cells, kernel: T::Kernel, settings: Settings) -> Result<Self> {
        let awaits_long_run = kernel.is_slow_on_tiles() && !cells.is_tree();
        let leader = Self::leader_for(cells, awaits_long_run, &kernel, settings)?;
        let tuner = Tuner::new(settings.core_limit());
        let mut auto = Self { leader, challenger: None, tuner, awaits_long_run, kernel, settings };
        auto.divide_budget();
        Ok(auto)
    }

    /// The engine that was chosen. Failing that, the tree for a tree, and for flat cells whichever can hold them.
    fn leader_for(
        cells: Cells,
        prefers_tree: bool,
        kernel: &T::Kernel,
        settings: Settings,
    ) -> Result<Leader<T>> {
        let budget = settings.budget;
        let on_tree = |tree| {
            let mut hashlife = Box::new(HashLife::new(tree, kernel.clone(), budget));
            hashlife.set_streaming(settings.engine == EngineChoice::StreamLife);
            Leader::Tree(hashlife)
        };
        let flat = match settings.engine {
            EngineChoice::Dense => {
                let message = "the dense engine needs a bounded board; use another engine, or give it one";
                return Err(Error::new(Kind::Unsupported, message).with_option("board"));
            }
            EngineChoice::Tiles => LeafOf::<T>::flat_of(cells, budget)
                .map_err(|error| if error.kind == Kind::Overflow { tiles::out_of_reach() } else { error })?,
            EngineChoice::Auto if !cells.is_tree() => LeafOf::<T>::flat_of(cells, budget)?,
            _ => return LeafOf::<T>::tree_of(cells, budget).map(on_tree),
        };
        let tree = || Tree::from_flat(&flat, ORIGIN, budget).map(on_tree);
        let tiles = |budget| {
            Ok(Leader::Tiles(Box::new(T::new(&flat, kernel.clone(), Settings { budget, ..settings })?)))
        };
        match settings.engine {
            EngineChoice::Tiles => tiles(budget),
            _ if prefers_tree => tree().or_else(|_| tiles(budget.less(flat.bytes()))),
            _ => tiles(budget.less(flat.bytes())).or_else(|_| tree()),
        }
    }

    fn is_free_to_choose(&self) -> bool {
        self.settings.engine == EngineChoice::Auto
    }

    fn engine(&self) -> &dyn Engine {
        match &self.leader {
            Leader::Tiles(tiles) => &**tiles,
            Leader::Tree(hashlife) => &**hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.leader {
            Leader::Tiles(tiles) => &mut **tiles,
            Leader::Tree(hashlife) => &mut **hashlife,
        }
    }

    /// Gives the leader whatever the challenger has not taken.
    fn divide_budget(&mut self) {
        let taken = self.challenger.as_ref().map_or(0, |challenger| challenger.hashlife.bytes());
        match &mut self.leader {
            Leader::Tiles(tiles) => tiles.set_budget(self.settings.budget.less(taken)),
            Leader::Tree(hashlife) => hashlife.set_budget(self.settings.budget.less(taken)),
        }
    }

    fn hand_over(&mut self, leader: Leader<T>) {
        self.challenger = match (mem::replace(&mut self.leader, leader), &self.leader) {
            (Leader::Tree(hashlife), Leader::Tiles(_)) if hashlife.bytes() <= CHALLENGER_MEMORY => {
                Some(Challenger { hashlife, left: None })
            }
            (Leader::Tiles(_), Leader::Tiles(_)) => self.challenger.take(),
            _ => None,
        };
        self.divide_budget();
    }

    /// The tree with these cells: the challenger's, with what it has learnt, or else a new one.
    fn tree_with(&mut self, cells: Cells, budget: Budget) -> Result<Box<HashLife<T::Kernel>>> {
        let mut hashlife = match self.challenger.take() {
            Some(challenger) => challenger.hashlife,
            None => Box::new(HashLife::new(Tree::new(budget)?, self.kernel.clone(), budget)),
        };
        hashlife.set_budget(budget.less(cells.bytes()));
        hashlife.replace(cells)?;
        self.tuner.challenger_started();
        Ok(hashlife)
    }

    fn tiles_from(&self, hashlife: &HashLife<T::Kernel>, budget: Budget) -> Result<Box<T>> {
        let budget = budget.less(hashlife.bytes());
        let cells = hashlife.tree().flatten(ORIGIN, budget)?;
        let settings = Settings { budget: budget.less(cells.bytes()), ..self.settings };
        T::new(&cells, self.kernel.clone(), settings).map(Box::new)
    }

    fn choose_for_first_run(&mut self, run: &Run) {
        if run.left_or_max() >= LONG_RUN {
            self.tuner.give_the_tree_a_head_start();
        } else if let Leader::Tree(hashlife) = &self.leader
            && let Ok(tiles) = self.tiles_from(hashlife, self.settings.budget)
        {
            self.hand_over(Leader::Tiles(tiles));
        }
    }

    fn decide(&mut self, run: &Run) -> Decision {
        match &self.leader {
            _ if !self.is_free_to_choose() => Decision::RunLeader(f64::INFINITY),
            Leader::Tiles(tiles) => {
                let left = self.challenger.as_ref().and_then(|challenger| challenger.left.as_ref());
                let challenge =
                    left.map(|left| Challenge { left: float(left), has_caught_up: *left <= run.left });
                self.tuner.while_tiles_lead(
                    float(&run.left),
                    tiles.size() as f64,
                    challenge,
                    tiles.is_using_threads(),
                )
            }
            Leader::Tree(hashlife) => {
                let size = || hashlife.tree().occupied_leaves().unwrap_or(u64::MAX) as f64;
                self.tuner.while_tree_leads(float(&run.left), size)
            }
        }
    }

    /// Fails only if the leader does, or the run is cancelled.
    fn carry_out(&mut self, decision: Decision, run: &mut Run) -> Result<()> {
        let choice = self.settings.engine;
        let tiles = match (&mut self.leader, decision) {
            (Leader::Tree(_), Decision::TryTiles(seconds)) => return self.try_tiles(seconds, run),
            (Leader::Tree(hashlife), Decision::RunLeader(seconds)) => {
                return run_tree(&mut self.tuner, hashlife, choice, seconds, run);
            }
            (Leader::Tree(_), _) => return Ok(()),
            (Leader::Tiles(tiles), Decision::RunLeader(seconds)) => {
                return run_tiles(&mut self.tuner, &mut **tiles, seconds, run);
            }
            (Leader::Tiles(tiles), _) => tiles,
        };
        // The challenger leaves room for the tiles to grow beside it.
        let whole = self.settings.budget;
        let budget =
            whole.part((whole.less(tiles.bytes()).bytes() / 2).min(CHALLENGER_MEMORY + 4 * tiles.bytes()));
        self.challenger.iter_mut().for_each(|challenger| challenger.hashlife.set_budget(budget));
        let [leader, challenger] = match (decision, &mut self.challenger) {
            (Decision::StartChallenger, _) => {
                let copy = tiles.cells().and_then(|cells| self.tree_with(cells, budget));
                let left = Some(run.left.clone());
                [Ok(()), copy.map(|hashlife| self.challenger = Some(Challenger { hashlife, left }))]
            }
            (Decision::RunChallenger(seconds), Some(Challenger { hashlife, left: Some(left) })) => {
                // It takes the run's place, so that the caller hears of it and can cancel it.
                mem::swap(left, &mut run.left);
                let outcome = run_tree(&mut self.tuner, hashlife, choice, seconds, run);
                mem::swap(left, &mut run.left);
                [Ok(()), outcome]
            }
            (Decision::Race(seconds), Some(Challenger { hashlife, left: Some(left) })) => {
                tiles.set_budget(whole.less(budget.bytes().max(hashlife.bytes())));
                race(&mut self.tuner, &mut **tiles, hashlife, left, seconds, run)
            }
            (Decision::HandOver, challenger) => {
                if let Some(Challenger { hashlife, left: Some(left) }) = challenger.take() {
                    self.tuner.tiles_lost(0.0);
                    run.left = left;
                    self.hand_over(Leader::Tree(hashlife));
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        if challenger.is_err() {
            self.challenger = None;
            self.tuner.challenger_failed();
        }
        self.divide_budget();
        leader.and(challenger.or_else(unless_cancelled))
    }

    fn try_tiles(&mut self, seconds: f64, run: &mut Run) -> Result<()> {
        let Leader::Tree(hashlife) = &self.leader else { return Ok(()) };
        let start = Instant::now();
        let left = run.left.clone();
        // The first steps wake every tile, so the second half is the one that counts.
        let trial = self.tiles_from(hashlife, self.settings.budget).and_then(|mut tiles| {
            (0..2).try_for_each(|_| run_tiles(&mut self.tuner, &mut *tiles, seconds / 2.0, run))?;
            Ok(tiles)
        });
        match trial {
            Ok(tiles) if run.is_done() || self.tuner.have_tiles_won() => {
                self.hand_over(Leader::Tiles(tiles));
                Ok(())
            }
            lost => {
                run.left = left;
                self.tuner.tiles_lost(start.elapsed().as_secs_f64());
                lost.map(drop).or_else(unless_cancelled)
            }
        }
    }

    /// After the leader failed with `error`: frees memory or changes engine if either could help, once each.
    fn rescue(&mut self, error: Error, has_changed: &mut bool) -> Result<()> {
        // A run that is endless for HashLife is no shorter for tiles.
        let is_endless = matches!(&self.leader, Leader::Tree(hashlife) if hashlife.has_stalled());
        if !matches!(error.kind, Kind::Memory | Kind::Overflow) || !self.is_free_to_choose() || is_endless {
            return Err(error);
        }
        self.tuner.challenger_failed();
        if self.challenger.take().is_none() {
            if mem::replace(has_changed, true) {
                return Err(error);
            }
            let budget =
                self.settings.budget.part(self.settings.budget.bytes().saturating_add(BORROWED_MEMORY));
            let leader = match &self.leader {
                Leader::Tree(hashlife) => self.tiles_from(hashlife, budget).map(Leader::Tiles),
                Leader::Tiles(tiles) => {
                    let budget = budget.less(tiles.bytes());
                    tiles.cells().and_then(|cells| self.tree_with(cells, budget)).map(Leader::Tree)
                }
            };
            self.leader = leader.map_err(|_| error)?;
            // A tree that has yet to run would lose a trial at once, to tiles that would fail again.
            self.tuner.forget_tiles();
            self.tuner.tiles_lost(0.0);
        }
        self.divide_budget();
        Ok(())
    }
}

impl<T: Tiled> Engine for Auto<T> {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        if !self.is_free_to_choose() && self.settings.core_limit() == 1 {
            run.threads = 1;
            return self.engine_mut().step(run);
        }
        if self.is_free_to_choose() && !run.is_done() && mem::take(&mut self.awaits_long_run) {
            self.choose_for_first_run(run);
        }
        self.challenger.iter_mut().for_each(|challenger| challenger.left = None);
        self.divide_budget();
        let mut has_changed = false;
        while !run.is_done() {
            let start = Instant::now();
            let left = run.left.clone();
            let decision = self.decide(run);
            let outcome = self.carry_out(decision, run);
            self.tuner.carried_out(decision, start.elapsed().as_secs_f64());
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
            _ if !self.is_free_to_choose() => return self.engine_mut().replace(cells),
            (Leader::Tree(_), true) => return self.engine_mut().replace(cells),
            (Leader::Tiles(_), true) => Leader::Tree(self.tree_with(cells, self.settings.budget)?),
            (_, false) => Self::leader_for(cells, false, &self.kernel, self.settings)?,
        };
        self.hand_over(leader);
        self.tuner = Tuner::new(self.settings.core_limit());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.engine().draw(canvas)
    }
}
