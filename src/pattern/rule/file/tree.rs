//! The `@TREE` section: three settings, and then a node on each line, with the root last.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result};
use parlor_text::quote;

use super::{Line, count_of_states, leading_number, words};
use crate::rule::RuleTree;
use crate::rule::tree::Builder;

pub fn read<'a>(name: &str, lines: impl Iterator<Item = Line<'a>>) -> Result<RuleTree> {
    let mut lines = lines.peekable();
    let (mut states, mut cells, mut count) = (None, None, None);
    while let Some((number, line)) = lines.next_if(|(_, line)| line.contains('=')) {
        let (key, value) = line.split_once('=').unwrap_or_default();
        match (key.trim().to_ascii_lowercase().as_str(), leading_number(value.trim())) {
            ("num_states", _) => {
                states = Some(count_of_states(value.trim()).map_err(|error| error.at(number, 0))?)
            }
            ("num_neighbors", Some(4)) => cells = Some(RuleTree::VON_NEUMANN),
            ("num_neighbors", Some(8)) => cells = Some(RuleTree::MOORE),
            ("num_nodes", nodes @ Some(_)) => count = nodes,
            _ => {
                let advice = "give num_states, num_neighbors (4 or 8) and num_nodes";
                return Err(Error::input(format!("{} is not a setting; {advice}", quote(line))).at(number, 0));
            }
        }
    }
    let (Some(states), Some(cells), Some(count)) = (states, cells, count) else {
        return Err(Error::input("a setting is missing; begin with num_states, num_neighbors and num_nodes"));
    };
    let (mut builder, mut nodes) = (Builder::new(states, cells), Vec::new());
    for (number, line) in lines {
        let node = read_node(line, states, cells.len(), &nodes)
            .and_then(|(level, entries)| Ok((level, builder.node(cells.len() - level, &entries)?)));
        nodes.try_push(node.map_err(|error| error.at(number, 0))?)?;
    }
    match nodes.last() {
        _ if nodes.len() != count => Err(Error::input(format!(
            "the tree has {} nodes, and num_nodes is {count}; correct it",
            nodes.len()
        ))),
        Some(&(level, root)) if level == cells.len() => Ok(builder.finish(name, root)),
        _ => Err(Error::input(format!("the tree has no root; end it with a node of level {}", cells.len()))),
    }
}

/// A node's level, which is 1 for a leaf, and its entries. `nodes` has the level and start of each earlier one.
fn read_node(line: &str, states: usize, levels: usize, nodes: &[(usize, u32)]) -> Result<(usize, Vec<u32>)> {
    let numbers: Option<Vec<usize>> = words(line).take(states + 2).map(|word| word.parse().ok()).collect();
    let Some(numbers) =
        numbers.filter(|numbers| numbers.len() == states + 1 && (1..=levels).contains(&numbers[0]))
    else {
        let advice = format!("give a level from 1 to {levels}, and {states} numbers");
        return Err(Error::input(format!("{} is not a node; {advice}", quote(line))));
    };
    let level = numbers[0];
    let entry = |&entry: &usize| match nodes.get(entry) {
        _ if level == 1 && entry < states => Ok(entry as u32),
        _ if level == 1 => Err(Error::input(format!("there is no state {entry}; use 0 to {}", states - 1))),
        Some(&(below, node)) if below + 1 == level => Ok(node),
        _ => Err(Error::input(format!("{entry} is not an earlier node of level {}; correct it", level - 1))),
    };
    Ok((level, numbers[1..].iter().map(entry).collect::<Result<_>>()?))
}
