//! Runs a table whose tree would be large, by working out only the neighbourhoods that are met.
//!
//! A neighbourhood is first sought in a cache, which takes one multiplication and one load. Failing that, it is held
//! against 64 transitions at a time: for each entry and state, a word has a bit for each transition that allows the
//! state there. The few that pass are then tried in order, with their bound variables.
//!
//! Threads share the cache with no lock. A slot is one word that holds both the question and its answer, so the
//! worst that a race can do is to have something worked out twice.
//!
//! A soup of many states meets new neighbourhoods all the time, and runs ten times as fast on a tree. So whenever
//! the misses have cost as much as a larger tree might, the thread that counts the last one tries to make it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parlor_base::{Budget, Result, memory};

use super::compile::{self, BYTES_PER_STEP};
use super::state_set::StateSet;
use super::symmetry::TableSymmetry;
use super::table::{Entries, OUTPUT, Transitions};
use crate::rule::RuleTree;

/// The counts of misses at which a tree is tried, and the steps that are spent on it for each.
const MISSES_TO_TRY: [usize; 3] = [1 << 18, 1 << 20, 1 << 22];
const STEPS_PER_MISS: usize = 16;

/// The cache takes 2 MiB once it is all used.
const SLOT_BITS: u32 = 18;

pub struct Matcher {
    table: Transitions,
    images: Vec<Vec<usize>>,
    /// By group of 64 transitions, then by entry, then by state.
    allowing: Vec<u64>,
    /// The bytes of a `ring` that are neighbours.
    neighbours: u64,
    /// From the top, a slot has the bits of the ring's hash that its index lacks, a 1, the centre and the answer.
    cache: Vec<AtomicU64>,
    misses: AtomicUsize,
    most_steps: AtomicUsize,
    tree: OnceLock<Box<RuleTree>>,
}

/// The cells around the centre of a block, a byte each.
#[inline(always)]
fn ring([a, b, c, d, _, f, g, h, i]: [u8; 9]) -> u64 {
    u64::from_le_bytes([a, b, c, d, f, g, h, i])
}

impl Matcher {
    pub fn new(table: Transitions) -> Result<Self> {
        let cells = 1 + table.places.len();
        let mut allowing = memory::zeroed(table.list.len().div_ceil(64) * cells * table.states)?;
        for (index, transition) in table.list.iter().enumerate() {
            for (entry, &set) in transition.entries[..cells].iter().enumerate() {
                let words: &mut [u64] = &mut allowing[(index / 64 * cells + entry) * table.states..];
                table.sets[set as usize].states().for_each(|state| words[state] |= 1 << (index % 64));
            }
        }
        Ok(Self {
            images: table.symmetry.images(table.places.len()),
            allowing,
            neighbours: ring(std::array::from_fn(|place| 0xff * u8::from(table.places.contains(&place)))),
            cache: memory::zeroed(1 << SLOT_BITS)?,
            misses: AtomicUsize::new(0),
            most_steps: AtomicUsize::new(0),
            tree: OnceLock::new(),
            table,
        })
    }

    /// Lets it make a tree later on, in an eighth of `budget`.
    pub fn allow(&self, budget: Budget) {
        self.most_steps.store(budget.bytes() / 8 / BYTES_PER_STEP, Relaxed);
    }

    /// The tree, once that has been made.
    #[inline]
    pub fn tree(&self) -> Option<&RuleTree> {
        self.tree.get().map(Box::as_ref)
    }

    fn count_miss(&self) {
        // Once there is nothing more to try, threads need not contend for the count.
        if self.misses.load(Relaxed) >= MISSES_TO_TRY[2] {
            return;
        }
        let misses = self.misses.fetch_add(1, Relaxed) + 1;
        if MISSES_TO_TRY.contains(&misses) && self.tree().is_none() {
            let steps = self.most_steps.load(Relaxed).min(misses * STEPS_PER_MISS);
            _ = compile::whole_tree("", &self.table, steps).map(|tree| self.tree.set(Box::new(tree)));
        }
    }

    /// The next state of the middle of a 3x3 block, in reading order.
    #[inline(always)]
    pub fn next(&self, block: [u8; 9]) -> u8 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let centre = u64::from(block[4]);
        // For each centre, this takes different rings to different hashes.
        let hash = (ring(block) & self.neighbours).wrapping_add(centre << 6).wrapping_mul(ODD);
        let slot = &self.cache[(hash >> (64 - SLOT_BITS)) as usize];
        let question = hash << SLOT_BITS | 1 << 16 | centre << 8;
        match slot.load(Relaxed) ^ question {
            answer @ 0..=0xff => answer as u8,
            _ => {
                let answer = self.work_out(ring(block), block[4]);
                slot.store(question | u64::from(answer), Relaxed);
                answer
            }
        }
    }

    #[cold]
    fn work_out(&self, ring: u64, centre: u8) -> u8 {
        self.count_miss();
        let Transitions { states, places, .. } = self.table;
        let mut cells = [usize::from(centre); 9];
        for (cell, &place) in cells[1..].iter_mut().zip(places) {
            *cell = ring.to_le_bytes()[place - usize::from(place > 4)].into();
        }
        let cells = &cells[..=places.len()];
        let present = StateSet::of(cells.iter().copied());
        let may_match = |entries: &Entries| {
            // This much is quick, and rules out most values of a bound variable.
            let is_absent = |&set: &u32| set < self.table.any() && !present.contains(set as usize);
            !entries[..cells.len()].iter().any(is_absent) && self.matches(entries, cells)
        };
        let groups = self.allowing.chunks(cells.len() * states).zip(self.table.list.chunks(64));
        for (allowing, transitions) in groups.filter(|(allowing, _)| allowing[cells[0]] != 0) {
            let mut candidates = self.candidates(allowing, cells);
            while candidates != 0 {
                let transition = &transitions[candidates.trailing_zeros() as usize];
                if let Some(output) =
                    self.table.find_case(transition, &may_match, &mut |case| Some(case[OUTPUT]))
                {
                    return output as u8;
                }
                candidates &= candidates - 1;
            }
        }
        centre
    }

    /// A bit for each transition of a group that may match `cells`, which are the centre and then its neighbours.
    fn candidates(&self, allowing: &[u64], cells: &[usize]) -> u64 {
        let neighbours = &cells[1..];
        let allows = |entry: usize, state: usize| allowing[(1 + entry) * self.table.states + state];
        if self.table.symmetry != TableSymmetry::Permute {
            let by_image = self.images.iter().map(|image| {
                image.iter().zip(neighbours).fold(!0, |all, (&entry, &state)| all & allows(entry, state))
            });
            return allowing[cells[0]] & by_image.fold(0, |any, bits| any | bits);
        }
        // Each entry needs some neighbour, and each neighbour some entry.
        let mut candidates = allowing[cells[0]];
        let mut placed = [0; 8];
        for entry in 0..neighbours.len() {
            let mut filled = 0;
            for (placed, &state) in placed.iter_mut().zip(neighbours) {
                *placed |= allows(entry, state);
                filled |= allows(entry, state);
            }
            candidates &= filled;
        }
        placed[..neighbours.len()].iter().fold(candidates, |all, bits| all & bits)
    }

    /// Whether some image of `entries` allows `cells`.
    fn matches(&self, entries: &Entries, cells: &[usize]) -> bool {
        let neighbours = &cells[1..];
        let allows = |entry: usize, state: usize| self.table.sets[entries[entry] as usize].contains(state);
        if !allows(0, cells[0]) {
            return false;
        }
        if self.table.symmetry != TableSymmetry::Permute {
            let fits = |image: &Vec<usize>| {
                image.iter().zip(neighbours).all(|(&entry, &state)| allows(1 + entry, state))
            };
            return self.images.iter().any(fits);
        }
        let mut choices = [0; 8];
        for (entry, choices) in choices[..neighbours.len()].iter_mut().enumerate() {
            *choices = neighbours
                .iter()
                .rev()
                .fold(0, |bits, &state| bits << 1 | u8::from(allows(1 + entry, state)));
        }
        let mut holders = [None; 8];
        (0..neighbours.len()).all(|entry| assign(entry, &choices, &mut holders, &mut 0))
    }
}

/// Gives `entry` one of its `choices` of neighbour, moving other entries along if it must: an augmenting path in a
/// bipartite matching. It recurs at most once for each neighbour.
fn assign(entry: usize, choices: &[u8; 8], holders: &mut [Option<usize>; 8], tried: &mut u8) -> bool {
    while let untried @ 1.. = choices[entry] & !*tried {
        let neighbour = untried.trailing_zeros() as usize;
        *tried |= 1 << neighbour;
        if holders[neighbour].is_none_or(|holder| assign(holder, choices, holders, tried)) {
            holders[neighbour] = Some(entry);
            return true;
        }
    }
    false
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}
