//! The engine for structure on the plane: Bill Gosper's HashLife.
//!
//! **The tree.** The plane is a quadtree in which equal squares are one node. A node of level n is 2^n cells a side.
//! Nothing travels faster than a cell a generation, so it determines its middle half for 2^(n-2) generations. That
//! middle, so much later, is its *future*: a node of level n-1, which it remembers as its memo. Wherever and
//! whenever that square comes again, its future costs one look-up.
//!
//! **The recursion.** A node's sixteen grandchildren make nine overlapping nodes of the level below: its *ninths*.
//! Their futures are half of the way there, and make four overlapping *quarters*. The futures of those are the
//! quadrants of the answer.
//!
//! ```text
//!     a b c d      ninths:   abef bcfg cdgh      their futures:  1 2 3      quarters:  1245 2356
//!     e f g h                efij fgjk ghkl                      4 5 6                 4578 5689
//!     i j k l                ijmn jkno klop                      7 8 9
//!     m n o p
//! ```
//!
//! Just above the leaves, the rule's kernel computes the future instead (`base_case`).
//!
//! **Leaps.** A *leap* replaces the root, with enough empty space around it, by its future. It may be of any length.
//! A level then needs only two spans of time: the full one, and the leap's length modulo that, which is its
//! *remainder*. A remainder is the remainder of the level below, and then that level's full span if the next bit
//! of the length is set. Full futures hold for ever, and remainders are kept aside until the length changes (`leap`).
//! A run is taken in leaps that grow, so that a cancelled one keeps much of its way.
//!
//! **Batches.** Taken a node at a time, the recursion would spend most of its time waiting for memory. So nodes go
//! through each stage in batches, whose look-ups overlap (`squares`). A `Worker` has one `Request` under way at each
//! level. Those are its stack, since a thousand levels would overflow a thread's own, and so it can pause anywhere.
//!
//! **Threads.** Each thread has a worker, and all share the tree, so a future that one finds serves all. A worker
//! claims the nodes that it takes on, by marking their memos as pending. One with nothing to do says so, and the next
//! that is about to begin enough work hands it half (`sharing`). A worker that needs a future which another has claimed
//! waits for it, and takes such tasks meanwhile. It waits only as long as the work would take, and then does it
//! itself. So no claim can hold up a leap, whatever became of its thread. All pause only when a table doubles.
//!
//! **Garbage.** When the budget is full, the leap is abandoned, the tables are compacted, and it starts again from
//! the futures that are left. If that does not help, leaps are shortened, and at last the run is refused.
//!
//! StreamLife is another recursion on the same tree, and this file drives either.

mod base_case;
mod leap;
mod sharing;
mod squares;
#[cfg(test)]
mod tests;
mod worker;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::tree::{EMPTY, Tree};
use parlor_pattern::{Bounds, Canvas, Cells, Form};

pub use self::base_case::BaseCase;
use self::leap::Leap;
use crate::streamlife::{self, StreamLife};
use crate::{BORROWED_MEMORY, Engine, Run};

pub struct HashLife<K: BaseCase> {
    tree: Tree<K::Leaf>,
    kernel: K,
    leap: Leap<K::Leaf>,
    streamlife: StreamLife,
    /// Whether StreamLife takes the leaps.
    is_streaming: bool,
    /// Each level's nodes, when StreamLife last stopped making them.
    streamed_nodes: Vec<usize>,
    budget: Budget,
    /// The next leap is at most 2 to this power long.
    exponent: u64,
    /// The size at which to collect garbage between leaps.
    collect_at: usize,
    stall: Stall,
}

/// Leaps that make few nodes each would otherwise fill the whole budget with garbage, in time.
const FIRST_COLLECTION: usize = 1 << 30;

/// Each leap passes over the whole pattern, however short it is. So while little has been computed, and little
/// would be lost by cancelling, they grow eightfold.
const SMALL_TREE: usize = 16 << 20;

/// The collections that a leap may take before it is shortened.
const PATIENCE: u32 = 64;

impl<K: BaseCase> HashLife<K> {
    pub fn new(tree: Tree<K::Leaf>, kernel: K, budget: Budget) -> Self {
        let mut engine = Self {
            tree,
            kernel,
            leap: Leap::new(),
            streamlife: StreamLife::default(),
            is_streaming: false,
            streamed_nodes: Vec::new(),
            budget,
            exponent: 8,
            collect_at: FIRST_COLLECTION,
            stall: Stall::default(),
        };
        engine.set_budget(budget);
        engine
    }

    pub fn tree(&self) -> &Tree<K::Leaf> {
        &self.tree
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.leap.bytes() + self.streamlife.bytes()
    }

    /// The remainders, and the marks and counts of passes over the tree, get a share of it.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
        self.tree.budget = budget.less(budget.bytes() / 6 + self.streamlife.bytes());
    }

    /// Says whether StreamLife takes the next leaps. The kernel must be one `for_streamlife` if it does.
    pub fn set_streaming(&mut self, is_streaming: bool) {
        if self.is_streaming && !is_streaming {
            let levels = self.tree.leaf_level()..=self.tree.top_level();
            self.streamed_nodes = levels.map(|level| self.tree.count_at(level)).collect();
        }
        self.is_streaming = is_streaming;
    }

    /// The part of its recent work that StreamLife would spare it, in so many more `generations`.
    pub fn passing_part(&mut self, generations: &BigUint) -> f64 {
        let Some((kernel, tree)) = self.kernel.for_streamlife(&mut self.tree) else { return 0.0 };
        streamlife::passing_part(kernel, tree, &self.streamed_nodes, generations)
    }

    /// How many futures it has computed, of which only differences mean anything.
    pub fn computed(&self) -> usize {
        self.leap.computed() + self.streamlife.computed
    }

    /// Whether it has refused a run as endless.
    pub fn has_stalled(&self) -> bool {
        self.stall.is_endless()
    }

    /// The length of the next leap towards the end of `run`. It leaves a multiple of the longest allowed, so
    /// every later leap meets each level at the same phase, and can use the futures that this one found.
    pub fn next_leap(&self, run: &Run) -> BigUint {
        let before_last = &run.left - 1u8;
        &run.left - (before_last >> self.exponent << self.exponent)
    }

    /// Takes the next leap, unless the run's deadline comes first. Returns whether it did.
    pub fn leap(&mut self, run: &mut Run) -> Result<bool> {
        if self.has_stalled() {
            self.stall = Stall::default();
        }
        if self.tree.bytes() > self.collect_at {
            self.collect(usize::MAX)?;
            self.collect_at = self.collect_at.max(2 * self.tree.bytes());
        }
        loop {
            let length = self.next_leap(run);
            match self.try_leap(&length, run) {
                Ok(true) => return self.land(&length, run).map(|()| true),
                Err(error) if error.kind == Kind::Memory => self.recover(&length, &run.left, error)?,
                outcome => return outcome,
            }
        }
    }

    fn try_leap(&mut self, length: &BigUint, run: &mut Run) -> Result<bool> {
        // The root needs a middle half that the pattern cannot leave.
        self.tree.trim()?;
        let level = (self.tree.root().0 + 2).max(length.bits() as usize + 3);
        self.tree.expand_to(level)?;
        let future = match self.kernel.for_streamlife(&mut self.tree) {
            Some((kernel, tree)) if self.is_streaming => self.streamlife.future(tree, kernel, length, run)?,
            _ => self.leap.future(&mut self.tree, &self.kernel, length, run)?,
        };
        future.inspect(|&future| self.tree.set_root(level - 1, future));
        Ok(future.is_some())
    }

    /// Counts a leap as done, and chooses the length of the next.
    fn land(&mut self, length: &BigUint, run: &mut Run) -> Result<()> {
        run.left = if self.tree.root().1 == EMPTY { BigUint::ZERO } else { &run.left - length };
        let collections = self.stall.note_leap(length);
        // StreamLife keeps nothing through a collection, so its leaps must fit with room to spare.
        let room = if self.is_streaming { self.budget.bytes() / 32 } else { SMALL_TREE };
        if length.bits() >= self.exponent {
            self.exponent += match collections {
                0 if self.bytes() < room => 3,
                0 => 1,
                // A leap that is short of memory repeats work, so it is not outdone.
                1..4 if !self.is_streaming => 1,
                _ => 0,
            };
        }
        if run.is_done() { self.leave_room_for_a_copy() } else { Ok(()) }
    }

    /// The caller may well save the cells next.
    fn leave_room_for_a_copy(&mut self) -> Result<()> {
        let room = self.room_for_a_copy().bytes();
        if room < 2 * self.tree.bytes() && room < 2 * self.tree.bytes_of(&self.tree.reach(&[], None)?) {
            self.keep_only_cells()?;
        }
        Ok(())
    }

    fn room_for_a_copy(&self) -> Budget {
        self.budget.part(self.budget.less(self.bytes()).bytes().saturating_add(BORROWED_MEMORY))
    }

    /// Makes room for a leap that ran out of it, or else shortens the leap, or else fails with `error`.
    fn recover(&mut self, length: &BigUint, left: &BigUint, error: Error) -> Result<()> {
        let collections = self.stall.note_collection(left);
        if self.has_stalled() {
            self.keep_only_cells()?;
            return Err(self.budget.exceeded("a run this long"));
        }
        // If the system refused first, what there is now is all there will be.
        let is_refused = !self.is_streaming && self.tree.bytes() < self.tree.budget.bytes() / 2;
        let room = if is_refused { self.tree.bytes() } else { self.tree.budget.bytes() };
        let may_go_on = if self.is_streaming {
            self.keep_only_cells()?;
            collections == 1
        } else {
            !collections.is_multiple_of(PATIENCE) && self.collect(room / 2)? <= room / 4 * 3
        };
        if !may_go_on {
            self.keep_only_cells()?;
            self.exponent = length.bits().saturating_sub(3);
            if length.bits() == 1 {
                self.stall = Stall::default();
                return Err(if is_refused { error } else { self.budget.exceeded("the pattern") });
            }
        }
        if is_refused {
            self.tree.budget = self.budget.part(room);
        }
        Ok(())
    }

    /// Collects garbage, and returns the bytes that are left. Futures are kept if all that fits in `room`.
    fn collect(&mut self, room: usize) -> Result<usize> {
        self.forget_streams();
        self.streamed_nodes.clear();
        self.leap.collect(&mut self.tree, room)?;
        Ok(self.tree.bytes())
    }

    fn keep_only_cells(&mut self) -> Result<()> {
        self.leap.abandon(&self.tree);
        self.collect(0).map(drop)
    }

    /// Frees all that StreamLife has learnt.
    pub fn forget_streams(&mut self) {
        if self.streamlife.bytes() > 0 {
            self.streamlife = StreamLife::default();
            self.set_budget(self.budget);
        }
    }

    /// Changes the tree, once more after a collection if it had no room.
    fn edit(&mut self, change: &dyn Fn(&mut Tree<K::Leaf>) -> Result<()>) -> Result<()> {
        match change(&mut self.tree) {
            Err(error) if error.kind == Kind::Memory => {
                self.keep_only_cells()?;
                change(&mut self.tree)
            }
            outcome => outcome,
        }
    }
}

impl<K: BaseCase> Engine for HashLife<K> {
    fn step(&mut self, run: &mut Run) -> Result<()> {
        // The system may have memory to give that it refused the last step.
        self.set_budget(self.budget);
        while !run.is_done() && self.leap(run)? {
            if !run.is_done() {
                run.poll()?;
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<BigUint> {
        self.tree.population()
    }

    fn bounds(&self) -> Result<Option<Bounds>> {
        self.tree.bounds()
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.tree.get(x, y)
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.edit(&|tree| tree.set(x, y, state))
    }

    fn cells(&self) -> Result<Cells> {
        let mut copy = Tree::new(self.room_for_a_copy())?;
        copy.copy_root(&self.tree)?;
        copy.budget = self.budget;
        Ok(K::Leaf::cells_of(copy))
    }

    fn replace(&mut self, cells: Cells) -> Result<()> {
        if cells.is_tree() {
            let other = K::Leaf::tree_of(cells, self.budget)?;
            return self.edit(&|tree| tree.copy_root(&other));
        }
        let flat = K::Leaf::flat_of(cells, self.budget)?;
        self.edit(&|tree| tree.plant(&flat, (&BigInt::ZERO, &BigInt::ZERO)))
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.tree.draw(canvas)
    }
}

/// Tells a run that a small budget makes slow from one that it makes endless. A leap needs the futures of every
/// level at once. If they do not fit, leaps stop growing, and a run of 2^200 generations would go on for ever.
#[derive(Default)]
struct Stall {
    /// The bits in the length of the longest leap, and the sum of all.
    longest: u64,
    generations: u64,
    /// The collections in the leap under way.
    in_leap: u32,
    /// Those since leaps last grew, while the end was out of sight.
    in_vain: u32,
}

impl Stall {
    /// Chaos also keeps leaps short, until it has settled.
    const SETTLED: u64 = 1 << 16;
    /// 2 to this power of leaps that collect garbage would take weeks at the least.
    const OUT_OF_SIGHT: u64 = 32;
    const MOST_IN_VAIN: u32 = 16;

    /// Returns the collections that it took.
    fn note_leap(&mut self, length: &BigUint) -> u32 {
        if length.bits() > self.longest {
            self.longest = length.bits();
            self.in_vain = 0;
        }
        self.generations = self.generations.saturating_add(length.to_u64().unwrap_or(u64::MAX));
        std::mem::take(&mut self.in_leap)
    }

    /// With so many generations `left`. Returns the collections that the leap has taken so far.
    fn note_collection(&mut self, left: &BigUint) -> u32 {
        let is_in_vain = self.generations >= Self::SETTLED && left.bits() > self.longest + Self::OUT_OF_SIGHT;
        self.in_vain = if is_in_vain { self.in_vain + 1 } else { 0 };
        self.in_leap += 1;
        self.in_leap
    }

    fn is_endless(&self) -> bool {
        self.in_vain > Self::MOST_IN_VAIN
    }
}
