//! Rules that are looked up a cell at a time. A cell's look-ups wait for each other, but the processor overlaps
//! those of its neighbours.

use parlor_pattern::rule::RuleTree;
use parlor_pattern::tree::ByteLeaf;

use super::Rectangle;

/// `RuleTree::next`, for `cells` that are known when it is compiled.
#[inline(always)]
fn asking(tree: &RuleTree, cells: &'static [usize]) -> impl Fn([u8; 9]) -> u8 {
    let tree = tree.fastest();
    let (nodes, root, matcher) = (&tree.nodes[..], tree.root, tree.matcher.as_ref());
    #[inline(always)]
    move |block| match matcher {
        Some(matcher) => matcher.next(block),
        None => cells.iter().fold(root, |node, &cell| nodes[node as usize + usize::from(block[cell])]) as u8,
    }
}

#[inline(always)]
pub fn moore(tree: &RuleTree) -> impl Fn([u8; 9]) -> u8 {
    asking(tree, RuleTree::MOORE)
}

#[inline(always)]
pub fn von_neumann(tree: &RuleTree) -> impl Fn([u8; 9]) -> u8 {
    asking(tree, RuleTree::VON_NEUMANN)
}

/// Computes a row from the three around it, which start one cell to its left.
#[inline(always)]
fn step_row(rows: [&[u8]; 3], next: &mut [u8], rule: &impl Fn([u8; 9]) -> u8) {
    let length = next.len() + 2;
    let (a, b, c) = (&rows[0][..length], &rows[1][..length], &rows[2][..length]);
    for (x, cell) in next.iter_mut().enumerate() {
        *cell = rule([a[x], a[x + 1], a[x + 2], b[x], b[x + 1], b[x + 2], c[x], c[x + 1], c[x + 2]]);
    }
}

#[inline(always)]
pub fn step_by(Rectangle { width, height, cells, stride, next }: Rectangle, rule: impl Fn([u8; 9]) -> u8) {
    for (y, next) in next.chunks_exact_mut(width).take(height).enumerate() {
        step_row([y, y + 1, y + 2].map(|y| &cells[y * stride..]), next, &rule);
    }
}

pub fn step(tree: &RuleTree, rectangle: Rectangle) {
    if tree.cells.len() == 5 {
        step_by(rectangle, von_neumann(tree))
    } else {
        step_by(rectangle, moore(tree))
    }
}

/// The middle of a square after one or two generations.
#[inline(always)]
pub fn future(square: &[[u8; 8]; 8], generations: u32, rule: impl Fn([u8; 9]) -> u8) -> ByteLeaf {
    let mut inner = [[0; 6]; 6];
    for (y, row) in inner.iter_mut().enumerate() {
        match generations {
            1 => row.copy_from_slice(&square[y + 1][1..7]),
            _ => step_row([&square[y], &square[y + 1], &square[y + 2]], row, &rule),
        }
    }
    let mut middle = [[0; 4]; 4];
    for (y, row) in middle.iter_mut().enumerate() {
        step_row([&inner[y], &inner[y + 1], &inner[y + 2]], row, &rule);
    }
    middle
}
