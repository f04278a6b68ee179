//! Turns a table into a tree, from the root down, where that is quick.
//!
//! Once some neighbours are known, each transition that still matches leaves a `Remainder`: what it asks of the
//! others. A node depends only on its list of remainders, so each list is worked on once. Under `permute` a
//! neighbour may meet any of a transition's conditions and leaves a remainder for each, so no orders are listed.

use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result, memory};
use rustc_hash::FxHashMap;

use super::Matcher;
use super::state_set::StateSet;
use super::symmetry::TableSymmetry;
use super::table::{Entries, OUTPUT, SetId, Transitions};
use crate::rule::tree::Builder;
use crate::rule::{Neighbourhood, RuleTree};

/// A step is a word written to a list or a node, so this bounds both time and memory. This many are spent on a
/// table as it is read.
pub const FIRST_STEPS: usize = 1 << 20;
pub const BYTES_PER_STEP: usize = 8;
const STEPS_FOR_A_REMAINDER: usize = 32;
const STEPS_FOR_A_LIST: usize = 16;

/// An index in `Compiler::remainders`.
type Id = u32;

/// A transition in one orientation, with a value for each bound variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Case {
    centre: SetId,
    /// Any that are spare are `Transitions::any`.
    neighbours: [SetId; 8],
    output: u8,
}

struct Remainder {
    /// Its first `left` neighbours are in the order that the tree asks about them, or sorted under `permute`.
    case: Case,
    left: u8,
    /// Whether it asks nothing more of the neighbours.
    is_met: bool,
    /// Its part of `Compiler::moves`, which is empty until it is needed.
    moves: Range<u32>,
    /// The last list that it was seen in.
    seen: u32,
}

struct Compiler<'a> {
    table: &'a Transitions,
    cells: &'static [usize],
    builder: Builder,
    remainders: Vec<Remainder>,
    ids: FxHashMap<(Case, u8), Id>,
    /// If the next neighbour is in the set, the remainder follows.
    moves: Vec<(SetId, Id)>,
    /// The node for each list, at each depth.
    nodes: Vec<FxHashMap<Vec<Id>, u32>>,
    lists: u32,
    steps_left: usize,
}

/// The whole tree if it takes no more than `steps`, and otherwise a matcher.
pub fn compile(name: &str, table: Transitions, steps: usize) -> Result<RuleTree> {
    let neighbourhood = match table.places.len() {
        4 => Neighbourhood::VonNeumann,
        6 => Neighbourhood::Hexagonal,
        _ => Neighbourhood::Moore,
    };
    match whole_tree(name, &table, steps) {
        Err(error) if error.kind == Kind::Limit => {
            let empty = Builder::new(table.states, cells_of(&table)).finish(name, 0);
            Ok(RuleTree { matcher: Some(Matcher::new(table)?), neighbourhood, ..empty })
        }
        tree => Ok(RuleTree { neighbourhood, ..tree? }),
    }
}

fn cells_of(table: &Transitions) -> &'static [usize] {
    if table.places.len() > 4 { RuleTree::MOORE } else { RuleTree::VON_NEUMANN }
}

/// Fails with `Kind::Limit` past so many `steps`.
pub fn whole_tree(name: &str, table: &Transitions, steps: usize) -> Result<RuleTree> {
    let cells = cells_of(table);
    let mut compiler = Compiler {
        table,
        cells,
        builder: Builder::new(table.states, cells),
        remainders: Vec::new(),
        ids: FxHashMap::default(),
        moves: Vec::new(),
        nodes: vec![FxHashMap::default(); cells.len()],
        lists: 0,
        steps_left: steps,
    };
    let list = compiler.whole_list()?;
    let root = compiler.node(0, list)?;
    Ok(compiler.builder.finish(name, root))
}

impl Compiler<'_> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.ok_or_else(|| Error::new(Kind::Limit, "the tree is too large"))?;
        Ok(())
    }

    /// A remainder for each image of each case of each transition.
    fn whole_list(&mut self) -> Result<Vec<Id>> {
        let table = self.table;
        let place_of = |cell| table.places.iter().position(|place| place == cell);
        let order: Vec<_> = self.cells.iter().filter_map(place_of).collect();
        let images = table.symmetry.images(order.len());
        let mut list = Vec::new();
        let mut add = |entries: &Entries| {
            self.spend(images.len())?;
            images.iter().try_for_each(|image| {
                let mut neighbours = [table.any(); 8];
                neighbours.iter_mut().zip(&order).for_each(|(set, &place)| *set = entries[1 + image[place]]);
                if table.symmetry == TableSymmetry::Permute {
                    neighbours[..order.len()].sort_unstable();
                }
                let case = Case { centre: entries[0], neighbours, output: entries[OUTPUT] as u8 };
                list.try_push(self.remainder(case, order.len() as u8)?)
            })
        };
        let mut transitions = table.list.iter();
        let fault =
            transitions.find_map(|each| table.find_case(each, &|_| true, &mut |case| add(case).err()));
        fault.map_or(Ok(list), Err)
    }

    fn remainder(&mut self, case: Case, left: u8) -> Result<Id> {
        if let Some(&id) = self.ids.get(&(case, left)) {
            return Ok(id);
        }
        self.spend(STEPS_FOR_A_REMAINDER)?;
        let (id, is_met) = (self.remainders.len() as Id, case.neighbours == [self.table.any(); 8]);
        self.remainders.try_push(Remainder { case, left, is_met, moves: 0..0, seen: 0 })?;
        self.ids.try_reserve(1)?;
        self.ids.insert((case, left), id);
        Ok(id)
    }

    fn moves(&mut self, id: Id) -> Result<&[(SetId, Id)]> {
        let Remainder { case, left, ref moves, .. } = self.remainders[id as usize];
        if moves.is_empty() {
            let (start, sets) = (self.moves.len() as u32, case.neighbours);
            let choices = if self.table.symmetry == TableSymmetry::Permute { left.into() } else { 1 };
            for choice in (0..choices).filter(|&choice| choice == 0 || sets[choice] != sets[choice - 1]) {
                let mut neighbours = sets;
                neighbours.copy_within(choice + 1.., choice);
                neighbours[7] = self.table.any();
                let next = self.remainder(Case { neighbours, ..case }, left - 1)?;
                self.moves.try_push((sets[choice], next))?;
            }
            self.remainders[id as usize].moves = start..self.moves.len() as u32;
        }
        let moves = &self.remainders[id as usize].moves;
        Ok(&self.moves[moves.start as usize..moves.end as usize])
    }

    /// Drops what can never be the first to match, and sorts what may come in any order, so that lists which mean
    /// the same are mostly equal.
    fn simplify(&mut self, list: &mut Vec<Id>) {
        self.lists += 1;
        let mut decided = StateSet::default();
        list.retain(|&id| {
            let remainder = &mut self.remainders[id as usize];
            let with_centre = decided.or(self.table.sets[remainder.case.centre as usize]);
            let matters = remainder.seen != self.lists && with_centre != decided;
            remainder.seen = self.lists;
            if remainder.is_met {
                decided = with_centre;
            }
            matters
        });
        let output = |id: &Id| self.remainders[*id as usize].case.output;
        if self.table.symmetry == TableSymmetry::Permute {
            list.chunk_by_mut(|a, b| output(a) == output(b)).for_each(<[Id]>::sort_unstable);
        }
    }

    /// Recurs once for each cell of the block.
    fn node(&mut self, depth: usize, mut list: Vec<Id>) -> Result<u32> {
        self.spend(list.len())?;
        self.simplify(&mut list);
        if let Some(&node) = self.nodes[depth].get(&list) {
            return Ok(node);
        }
        self.spend(STEPS_FOR_A_LIST + self.table.states)?;
        let entries = if depth + 1 == self.cells.len() {
            self.answers(&list)
        } else if self.table.places.contains(&self.cells[depth]) {
            self.branches(depth, &list)?
        } else {
            vec![self.node(depth + 1, memory::copied(&list)?)?; self.table.states]
        };
        let node = self.builder.node(depth, &entries)?;
        self.nodes[depth].try_reserve(1)?;
        self.nodes[depth].insert(memory::copied(&list)?, node);
        Ok(node)
    }

    /// The next state for each state of the centre. One that nothing matches stays.
    fn answers(&self, list: &[Id]) -> Vec<u32> {
        let mut answers: Vec<_> = (0..self.table.states as u32).collect();
        for &id in list.iter().rev() {
            let Case { centre, output, .. } = self.remainders[id as usize].case;
            self.table.sets[centre as usize].states().for_each(|state| answers[state] = output.into());
        }
        answers
    }

    /// The next node for each state of a neighbour.
    fn branches(&mut self, depth: usize, list: &[Id]) -> Result<Vec<u32>> {
        let mut moves = Vec::new();
        for &id in list {
            let more = self.moves(id)?;
            moves.try_reserve(more.len())?;
            moves.extend_from_slice(more);
        }
        self.spend(moves.len())?;
        let firsts = self.first_alike(&moves)?;
        let distinct = StateSet::of(firsts.iter().copied());
        let mut lists = vec![Vec::new(); firsts.len()];
        for state in distinct.states() {
            lists[state].try_reserve(moves.len().min(256))?;
        }
        let mut written = 0;
        for (set, next) in moves {
            for state in self.table.sets[set as usize].and(distinct).states() {
                lists[state].try_push(next)?;
                written += 1;
            }
            // Each list is paid for when its node is made, but there may be too much to wait for that.
            if written > self.steps_left {
                self.spend(written)?;
            }
        }
        let mut entries = Vec::with_capacity(firsts.len());
        for (list, first) in lists.into_iter().zip(firsts) {
            entries.push(if first == entries.len() { self.node(depth + 1, list)? } else { entries[first] });
        }
        Ok(entries)
    }

    /// For each state, the first that none of the moves' sets tells from it.
    fn first_alike(&mut self, moves: &[(SetId, Id)]) -> Result<Vec<usize>> {
        let any = self.table.any();
        let mut sets = memory::collected(moves.iter().map(|&(set, _)| set).filter(|&set| set != any))?;
        sets.sort_unstable();
        sets.dedup();
        // Each set moves its members of a class to a new class. `splits` has the last set to do so, and where to.
        let (mut classes, mut splits) = (vec![0; self.table.states], vec![(any, 0)]);
        for set in sets {
            let mut members = 0;
            for state in self.table.sets[set as usize].states() {
                let class = classes[state];
                if splits[class].0 != set {
                    splits[class] = (set, splits.len());
                    splits.try_push((any, 0))?;
                }
                classes[state] = splits[class].1;
                members += 1;
            }
            self.spend(members / 8)?;
        }
        let mut firsts = memory::collected(splits.iter().map(|_| None))?;
        Ok(classes
            .into_iter()
            .enumerate()
            .map(|(state, class)| *firsts[class].get_or_insert(state))
            .collect())
    }
}
