//! Makes a `RuleTree` from its leaves up, keeping one of each node.

use std::hash::Hash;

use parlor_base::{Error, Kind, Result, memory};
use rustc_hash::FxHashMap;

use super::RuleTree;
use crate::rule::{Neighbourhood, colours};

const MAX_ENTRIES: usize = 1 << 24;

pub struct Builder {
    states: usize,
    cells: &'static [usize],
    nodes: Vec<u32>,
    /// Where each node starts, by its depth and entries.
    known: Vec<FxHashMap<Vec<u32>, u32>>,
}

impl Builder {
    pub fn new(states: usize, cells: &'static [usize]) -> Self {
        Self { states, cells, nodes: Vec::new(), known: vec![FxHashMap::default(); cells.len()] }
    }

    /// The node with these entries that asks about `cells[depth]`.
    pub fn node(&mut self, depth: usize, entries: &[u32]) -> Result<u32> {
        if let Some(&node) = self.known[depth].get(entries) {
            return Ok(node);
        }
        let start = self.nodes.len();
        if start + entries.len() > MAX_ENTRIES {
            let cause = format!("the rule's tree has more than {MAX_ENTRIES} entries; simplify the rule");
            return Err(Error::new(Kind::Limit, cause));
        }
        self.nodes.try_reserve(entries.len())?;
        self.nodes.extend(entries);
        self.known[depth].try_reserve(1)?;
        self.known[depth].insert(memory::copied(entries)?, start as u32);
        Ok(start as u32)
    }

    pub fn finish(self, name: &str, root: u32) -> RuleTree {
        let Self { states, cells, nodes, .. } = self;
        let neighbourhood =
            if cells == RuleTree::MOORE { Neighbourhood::Moore } else { Neighbourhood::VonNeumann };
        RuleTree {
            name: name.into(),
            states,
            cells,
            nodes,
            root,
            matcher: None,
            neighbourhood,
            colours: colours::red_to_yellow(states),
            file: None,
            came_with_pattern: false,
        }
    }

    /// The tree of a rule that needs only a summary of the neighbours, so that each summary is worked on once.
    /// `note` adds the state at a place in the block to a summary. `next` is given the middle's state.
    pub fn summarised<S: Copy + Default + Eq + Hash>(
        mut self,
        name: &str,
        note: impl Fn(S, usize, u8) -> S,
        next: impl Fn(&S, u8) -> u8,
    ) -> Result<RuleTree> {
        let (states, last) = (self.states, self.cells.len() - 1);
        // Downwards, the summaries at each depth are numbered. Upwards, the numbers are replaced by nodes.
        let (mut summaries, mut levels) = (vec![S::default()], Vec::new());
        for &place in &self.cells[..last] {
            let (mut numbers, mut deeper) = (FxHashMap::default(), Vec::new());
            let mut level = memory::zeroed::<u32>(summaries.len() * states)?;
            for (entries, &summary) in level.chunks_mut(states).zip(&summaries) {
                numbers.try_reserve(states)?;
                deeper.try_reserve(states)?;
                for (state, entry) in entries.iter_mut().enumerate() {
                    *entry =
                        *numbers.entry(note(summary, place, state as u8)).or_insert_with_key(|&summary| {
                            deeper.push(summary);
                            deeper.len() as u32 - 1
                        });
                }
            }
            levels.push(level);
            summaries = deeper;
        }
        let (mut nodes, mut entries) = (memory::zeroed::<u32>(summaries.len())?, vec![0; states]);
        for (node, summary) in nodes.iter_mut().zip(&summaries) {
            entries
                .iter_mut()
                .enumerate()
                .for_each(|(state, entry)| *entry = next(summary, state as u8).into());
            *node = self.node(last, &entries)?;
        }
        for (depth, level) in levels.iter_mut().enumerate().rev() {
            level.iter_mut().for_each(|entry| *entry = nodes[*entry as usize]);
            for (node, entries) in nodes.iter_mut().zip(level.chunks(states)) {
                *node = self.node(depth, entries)?;
            }
        }
        Ok(self.finish(name, nodes[0]))
    }
}
