//! What StreamLife remembers about its tree's nodes. It takes its memory from the tree's budget.

use std::mem;

use parlor_base::{Result, memory};
use parlor_pattern::tree::{EMPTY, Id, Tree};

use super::base_case::Directions;
use super::drift::{Drift, Stripe};

/// A square as two nodes whose union it is. The second has the ships that are going backward.
pub type Layers = [Id; 2];

pub const NOTHING: Layers = [EMPTY; 2];
pub const UNKNOWN: Layers = [Id::MAX; 2];

/// How far ahead a future of level n lies.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Span {
    /// The leap's length modulo 2^(n-2).
    #[default]
    Remainder,
    /// 2^(n-2) generations.
    Full,
}

#[derive(Clone, Copy)]
struct Facts {
    /// The node's full future when the other layer is empty, whichever layer it is in.
    future: Layers,
    directions: Option<Directions>,
    /// Where its stripes are in `Memo::stripes`.
    stripe_count: u16,
    first_stripe: u32,
}

const NO_FACTS: Facts = Facts { future: UNKNOWN, directions: None, stripe_count: 0, first_stripe: 0 };
const OF_EMPTY: Facts = Facts { future: NOTHING, directions: Some(Directions::MAX), ..NO_FACTS };

/// Squares and their futures, by open addressing. Unlike a `HashMap`, it can be prefetched.
#[derive(Default)]
struct Futures {
    /// A power of two of them, at most half in use. `NOTHING` marks a free one, and is its own future.
    slots: Vec<[Layers; 2]>,
    count: usize,
}

impl Futures {
    #[inline(always)]
    fn home(&self, [forward, backward]: Layers) -> usize {
        let hash = (u64::from(forward) << 32 | u64::from(backward)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// A square that is new gets `UNKNOWN`. There must be room, and it must not be `NOTHING`.
    #[inline(always)]
    fn entry(&mut self, square: Layers) -> &mut Layers {
        let mut at = self.home(square);
        while self.slots[at][0] != square {
            if self.slots[at][0] == NOTHING {
                self.slots[at] = [square, UNKNOWN];
                self.count += 1;
            } else {
                at = (at + 1) & (self.slots.len() - 1);
            }
        }
        &mut self.slots[at][1]
    }

    fn reserve(&mut self, tree: &mut Tree, spent: &mut usize, more: usize) -> Result<()> {
        let old = self.slots.len();
        let new = (2 * (self.count + more)).next_power_of_two();
        if new > old {
            // The old slots outlive the growing.
            afford(tree, new * size_of::<[Layers; 2]>())?;
            spend(tree, spent, (new - old) * size_of::<[Layers; 2]>())?;
            let old = mem::replace(self, Self { slots: memory::zeroed(new)?, count: 0 });
            memory::prefer_huge_pages(&self.slots);
            for [square, future] in old.slots.into_iter().filter(|slot| slot[0] != NOTHING) {
                *self.entry(square) = future;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Level {
    /// By id.
    facts: Vec<Facts>,
    /// The full futures of squares with two layers.
    pairs: Futures,
    remainders: Futures,
}

impl Level {
    #[inline(always)]
    pub fn prefetch(&self, square: Layers) {
        memory::prefetch(
            &self.facts,
            (square[0] | square[1]) as usize * usize::from(square.contains(&EMPTY)),
        );
        memory::prefetch(&self.pairs.slots, self.pairs.home(square) * usize::from(!square.contains(&EMPTY)));
    }

    /// Where a square's future is kept. `Memo::cover` must have made room for it.
    #[inline(always)]
    pub fn future(&mut self, square: Layers, span: Span) -> &mut Layers {
        match span {
            Span::Remainder if square != NOTHING => self.remainders.entry(square),
            _ if square.contains(&EMPTY) => &mut self.facts[(square[0] | square[1]) as usize].future,
            _ => self.pairs.entry(square),
        }
    }
}

#[derive(Default)]
pub struct Memo {
    pub levels: Vec<Level>,
    stripes: Vec<Stripe>,
    bytes: usize,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn forget_remainders(&mut self) {
        for Level { remainders, .. } in self.levels.iter_mut().filter(|level| level.remainders.count > 0) {
            remainders.slots.fill([NOTHING; 2]);
            remainders.count = 0;
        }
    }

    /// Makes room for the facts of every node of `level`, and for the futures of so many more `squares`.
    pub fn cover(&mut self, tree: &mut Tree, level: usize, span: Span, squares: usize) -> Result<&mut Level> {
        self.cover_nodes(tree, level)?;
        let level = &mut self.levels[level];
        let futures = if span == Span::Full { &mut level.pairs } else { &mut level.remainders };
        futures.reserve(tree, &mut self.bytes, squares).map(|()| level)
    }

    fn cover_nodes(&mut self, tree: &mut Tree, level: usize) -> Result<&mut [Facts]> {
        if self.levels.len() <= level {
            memory::make_room_for(&mut self.levels, level + 1)?;
            self.levels.resize_with(level + 1, Level::default);
        }
        let facts = &mut self.levels[level].facts;
        let nodes = tree.count_at(level);
        make_room(tree, &mut self.bytes, facts, nodes)?;
        facts.resize(nodes, NO_FACTS);
        facts[EMPTY as usize] = OF_EMPTY;
        Ok(facts)
    }

    #[inline(always)]
    pub fn prefetch_drift(&self, level: usize, node: Id) {
        memory::prefetch(&self.levels[level].facts, node as usize);
    }

    #[inline(always)]
    pub fn drift(&self, level: usize, node: Id) -> Option<Drift<'_>> {
        let facts = self.levels[level].facts.get(node as usize)?;
        let stripes = &self.stripes[facts.first_stripe as usize..][..facts.stripe_count.into()];
        Some(Drift { directions: facts.directions?, stripes })
    }

    pub fn keep_drift(&mut self, tree: &mut Tree, level: usize, node: Id, drift: Drift) -> Result<()> {
        let first_stripe =
            u32::try_from(self.stripes.len()).map_err(|_| tree.budget.exceeded("the pattern"))?;
        make_room(tree, &mut self.bytes, &mut self.stripes, first_stripe as usize + drift.stripes.len())?;
        self.stripes.extend_from_slice(drift.stripes);
        let facts = &mut self.cover_nodes(tree, level)?[node as usize];
        let stripe_count = drift.stripes.len() as u16;
        *facts = Facts { directions: Some(drift.directions), stripe_count, first_stripe, ..*facts };
        Ok(())
    }
}

fn afford(tree: &Tree, bytes: usize) -> Result<()> {
    let fits = bytes <= tree.budget.less(tree.bytes()).bytes();
    if fits { Ok(()) } else { Err(tree.budget.exceeded("the pattern")) }
}

fn spend(tree: &mut Tree, spent: &mut usize, bytes: usize) -> Result<()> {
    afford(tree, bytes)?;
    tree.budget = tree.budget.less(bytes);
    *spent += bytes;
    Ok(())
}

fn make_room<T>(tree: &mut Tree, spent: &mut usize, items: &mut Vec<T>, length: usize) -> Result<()> {
    if length > items.capacity() {
        let capacity = length + length / 2;
        spend(tree, spent, (capacity - items.capacity()) * size_of::<T>())?;
        items.try_reserve_exact(capacity - items.len())?;
        memory::prefer_huge_pages(items);
    }
    Ok(())
}
