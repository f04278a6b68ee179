//! Running small random seeds, many at once, to see whether one settles into an oscillator of the period.
//!
//! The time that a tree takes grows steeply with the period, and this hardly depends on it. It proves
//! nothing, and finds only what arises naturally. A bit of each word is another seed, and the rule is a
//! decision diagram over whole words. Only one cell of those that a symmetry makes equal is kept.
//!
//! A path only numbers a batch of seeds. It has two more below it, so that there are always some to share
//! out.

use std::array;

use parlor_base::{Budget, Random, Result, memory, mix};
use parlor_pattern::Area;
use rustc_hash::FxHashMap;

use crate::Cell;
use crate::group::about_middle;
use crate::pose::Scope;
use crate::problem::cells_of;
use crate::table::{Table, offsets};
use crate::tree::{Explorer, Outcome, Part, Turn};
use crate::velocity::Velocity;

pub const MAX_PERIOD: i64 = 64;
pub const LARGEST_SIDE: i64 = 24;
/// Of a path. It makes a day's work.
const LONGEST: usize = 24;

/// One cell of every seed.
type Word = [u64; 8];
const DEAD: Word = [0; 8];

fn each(one: Word, other: Word, operation: impl Fn(u64, u64) -> u64) -> Word {
    array::from_fn(|index| operation(one[index], other[index]))
}

/// Chooses between two earlier nodes by a cell of the block. Nodes 0 and 1 are dead and alive, and the last
/// is the rule.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Node {
    cell: usize,
    choices: [usize; 2],
}

fn diagram(table: &Table) -> (Vec<Node>, usize) {
    let mut nodes: Vec<Node> = Vec::new();
    let mut layer: Vec<usize> = (0..512).map(|block| table.next(block).into()).collect();
    for cell in 0..9 {
        let node = |&choices: &[usize; 2]| {
            if choices[0] == choices[1] {
                return choices[0];
            }
            let node = Node { cell, choices };
            2 + nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
                nodes.push(node);
                nodes.len() - 1
            })
        };
        layer = layer.as_chunks().0.iter().map(node).collect();
    }
    (nodes, layer[0])
}

/// A scope with a rim of two cells. What is born in the inner one has left the box, and the outer one stays
/// dead.
struct Arena {
    /// Where each cell of the box is kept.
    places: Vec<(Cell, usize)>,
    /// For each place, its first cell and the places of its block. The place after the last is always dead.
    blocks: Vec<(Cell, [usize; 9])>,
}

impl Arena {
    fn new(Scope { area, group, .. }: Scope) -> Self {
        let first =
            |cell| group.members().map(|member| about_middle(member, area, cell)).min().unwrap_or(cell);
        let firsts: Vec<Cell> = cells_of(area.grown(1)).filter(|&cell| first(cell) == cell).collect();
        let numbers: FxHashMap<Cell, usize> = firsts.iter().copied().zip(0..).collect();
        let place = |cell| numbers.get(&first(cell)).copied().unwrap_or(firsts.len());
        Self {
            places: cells_of(area).map(|cell| (cell, place(cell))).collect(),
            blocks: firsts
                .iter()
                .map(|&(x, y)| ((x, y), offsets().map(|(dx, dy)| place((x + dx, y + dy)))))
                .collect(),
        }
    }
}

pub struct Seeds {
    nodes: Vec<Node>,
    root: usize,
    velocity: Velocity,
    scopes: Vec<Scope>,
}

impl Seeds {
    pub fn new(table: &Table, velocity: Velocity, scopes: Vec<Scope>, budget: Budget) -> Result<Self> {
        let cells =
            scopes.iter().map(|scope| (scope.area.width + 2) * (scope.area.height + 2)).max().unwrap_or(0);
        budget
            .check((cells * (velocity.period + 2)) as u128 * size_of::<Word>() as u128, "a batch of seeds")?;
        let (nodes, root) = diagram(table);
        Ok(Self { nodes, root, velocity, scopes })
    }

    fn step(&self, arena: &Arena, now: &[Word], next: &mut [Word]) {
        let mut values = vec![DEAD; 2 + self.nodes.len()];
        values[1] = [u64::MAX; 8];
        for ((_, block), next) in arena.blocks.iter().zip(next) {
            for (index, &Node { cell, choices: [dead, alive] }) in self.nodes.iter().enumerate() {
                let (chooser, dead, alive) = (&now[block[cell]], &values[dead], &values[alive]);
                values[2 + index] =
                    array::from_fn(|word| dead[word] ^ chooser[word] & (dead[word] ^ alive[word]));
            }
            *next = values[self.root];
        }
    }

    /// The seeds whose phases, of which there is one more than the period, stay in the box and have a cell
    /// that repeats no sooner. So a pulsar beside a blinker does not pass for period 6.
    fn oscillating(&self, arena: &Arena, area: Area, phases: &[Vec<Word>]) -> Word {
        let period = phases.len() - 1;
        let (mut spoilt, mut has_period) = (DEAD, DEAD);
        for (place, &((x, y), _)) in arena.blocks.iter().enumerate() {
            let changes = |apart: usize| {
                let pairs = phases.iter().zip(&phases[apart..]);
                pairs.fold(DEAD, |any, (one, other)| {
                    each(any, each(one[place], other[place], |a, b| a ^ b), |a, b| a | b)
                })
            };
            spoilt = each(spoilt, changes(period), |a, b| a | b);
            if !area.contains(x, y) {
                spoilt = phases.iter().fold(spoilt, |spoilt, phase| each(spoilt, phase[place], |a, b| a | b));
            }
            let shorter = self.velocity.fractions().map(|fraction| changes(fraction.period as usize));
            has_period = each(
                has_period,
                shorter.fold([u64::MAX; 8], |all, any| each(all, any, |a, b| a & b)),
                |a, b| a | b,
            );
        }
        each(has_period, spoilt, |a, b| a & !b)
    }
}

impl Explorer for Seeds {
    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.scopes[..])
    }

    fn explore(&mut self, parts: &[Part], _: Turn) -> Result<Outcome> {
        let path = &parts[0];
        let mut random = Random::new(path.iter().fold(1, |number, &step| mix(number) ^ u64::from(step)));
        let mut below = |bound: usize| random.word() as usize % bound;
        // The scopes are in order of size, and the small ones come up more often.
        let scope = self.scopes[below(self.scopes.len()).min(below(self.scopes.len()))];
        let seeded =
            scope.area.grown(-(below(1 + scope.area.width.min(scope.area.height) as usize / 3) as i64));
        let arena = Arena::new(scope);
        let phases = (0..=self.velocity.period).map(|_| memory::zeroed(arena.blocks.len() + 1));
        let mut phases: Vec<Vec<Word>> = phases.collect::<Result<_>>()?;
        for (&((x, y), _), word) in arena.blocks.iter().zip(&mut phases[0]) {
            *word = if seeded.contains(x, y) { array::from_fn(|_| random.word()) } else { DEAD };
        }
        let settling = (16 + 2 * scope.area.width) as usize;
        for generation in 0..settling + phases.len() - 1 {
            let (done, rest) = phases.split_at_mut(1 + generation.saturating_sub(settling));
            self.step(&arena, &done[done.len() - 1], &mut rest[0]);
            if generation < settling {
                phases.swap(0, 1);
            }
        }
        let good = self.oscillating(&arena, scope.area, &phases);
        let found = good.iter().position(|&bits| bits != 0).map(|word| {
            let is_alive = |&&(_, place): &&(Cell, usize)| {
                phases[0][place][word] >> good[word].trailing_zeros() & 1 == 1
            };
            vec![arena.places.iter().filter(is_alive).map(|&(cell, _)| cell).collect()]
        });
        let steps = if path.len() < LONGEST { 0..2 } else { 0..0 };
        let left = steps.map(|step| (path.iter().copied().chain([step]).collect(), None)).collect();
        Ok(Outcome { begun: 1, left, found: found.into_iter().collect(), partial: None })
    }
}
