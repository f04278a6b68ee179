//! Writing flat cells as nodes with no tree, where memory is too short for one.
//!
//! Leaves come a row at a time. Each level holds only the one row of its nodes that is being filled, and writes it
//! once the leaves have moved on below it. Equal branches are not shared, so the file is longer.

use parlor_base::Result;
use parlor_base::memory::TryPush;
use parlor_pattern::tree::{CENTRE, Leaf};
use parlor_pattern::{Block, Flat};

use super::write::{WriteLeaf, Writer};

pub fn write<L: Leaf>(cells: &Flat<L::Unit>, write_leaf: WriteLeaf<L>, writer: &mut Writer) -> Result<()> {
    let Some(area) = cells.bounds() else { return Ok(()) };
    let corners = [area.x - CENTRE.0, area.y - CENTRE.1, area.right() - CENTRE.0, area.bottom() - CENTRE.1];
    let reach = corners.into_iter().map(|at| at.unsigned_abs() >> L::LEVEL).max().unwrap_or(0);
    // The leaves are counted from the root's corner, which is this many from its centre.
    let half = (reach + 1).next_power_of_two() as i64;
    // For each level below the root, the nodes that wait for their parents, with their numbers in the file.
    let mut waiting: Vec<Vec<Block<i64>>> = (0..=half.ilog2()).map(|_| Vec::new()).collect();
    L::cut(cells, CENTRE, |Block { x, y, content }| {
        join_finished::<L>(&mut waiting, y + half, writer)?;
        waiting[0].try_push(Block { x: x + half, y: y + half, content: write_leaf(writer, &content)? })
    })?;
    join_finished::<L>(&mut waiting, 2 * half, writer)
}

/// Writes the parents that lie wholly above this `row` of leaves.
fn join_finished<L: Leaf>(waiting: &mut [Vec<Block<i64>>], row: i64, writer: &mut Writer) -> Result<()> {
    for height in 0..waiting.len() {
        let Some(y) = waiting[height].first().map(|node| node.y >> 1) else { continue };
        if y == row >> (height + 1) {
            break;
        }
        let mut nodes = std::mem::take(&mut waiting[height]);
        nodes.sort_unstable_by_key(|node| node.x);
        for siblings in nodes.chunk_by(|a, b| a.x >> 1 == b.x >> 1) {
            let mut children = [0; 4];
            siblings
                .iter()
                .for_each(|node| children[(2 * (node.y & 1) + (node.x & 1)) as usize] = node.content);
            let parent =
                Block { x: siblings[0].x >> 1, y, content: writer.branch(L::LEVEL + height + 1, children)? };
            waiting.get_mut(height + 1).map_or(Ok(()), |above| above.try_push(parent))?;
        }
    }
    Ok(())
}
