//! Writing a macrocell file whose bytes depend only on the cells, and not on the tree that holds them, as long as
//! memory is not short.

use num_bigint::BigInt;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Kind, Result, memory};
use parlor_pattern::tree::{BitLeaf, ByteLeaf, EMPTY, Id, Leaf, Quadrants};
use parlor_pattern::{Form, Pattern, Tree};
use rustc_hash::FxHashMap;

use super::{Square, rows};
use crate::output::{Output, with_tree};
use crate::{Format, comment, rule_text};

fn quadrants_of(leaf: &BitLeaf) -> [Square; 4] {
    [0, 1, 2, 3].map(|quadrant| {
        Square::from_le_bytes(std::array::from_fn(|row| {
            leaf[quadrant / 2 * 8 + row].to_le_bytes()[quadrant % 2]
        }))
    })
}

pub type WriteLeaf<L> = fn(&mut Writer, &L) -> Result<i64>;

/// Golly's engines for all but Life-like rules take no squares of 8x8, even with two states.
pub fn write(pattern: &Pattern, format: Format, output: &mut Output, budget: Budget) -> Result<()> {
    match pattern.rule.life_like() {
        Some(_) => write_as::<BitLeaf>(pattern, format, |writer, leaf| writer.bits(leaf), output, budget),
        None => write_as::<ByteLeaf>(pattern, format, |writer, leaf| writer.states(leaf), output, budget),
    }
}

fn write_as<L: Form>(
    pattern: &Pattern,
    format: Format,
    write_leaf: WriteLeaf<L>,
    output: &mut Output,
    budget: Budget,
) -> Result<()> {
    // The engine that the cells were copied from is still there, and holds at least two generations.
    let spare = budget.less(2 * pattern.cells.bytes()).bytes();
    // A known square takes 17 bytes in a table that may be half empty, and that is copied as it grows.
    let most_known = (spare / 512).max(1 << 15);
    let mut writer = Writer { output, written: 0, squares: FxHashMap::default(), most_known, expected: 1.0 };
    let Some(flat) = L::as_flat(&pattern.cells) else {
        return with_tree(pattern, budget, |tree| {
            write_header(pattern, format, writer.output)?;
            write_tree(tree, write_leaf, &mut writer)
        });
    };
    // Making the tree, and then numbering its nodes, take as much again.
    let tree = Tree::from_flat(flat, (&BigInt::ZERO, &BigInt::ZERO), budget.part((spare / 4).max(1 << 20)));
    write_header(pattern, format, writer.output)?;
    match tree {
        Err(error) if error.kind == Kind::Memory => {
            writer.expected += (flat.bytes() / size_of::<L>()) as f64;
            rows::write(flat, write_leaf, &mut writer)
        }
        tree => write_tree(&tree?, write_leaf, &mut writer),
    }
}

fn write_header(pattern: &Pattern, format: Format, output: &mut Output) -> Result<()> {
    output.put(format!("[M2] (parlor {})\n", env!("CARGO_PKG_VERSION")).as_bytes())?;
    rule_text::write(&pattern.rule, format, output)?;
    output.put(format!("#R {}\n", pattern.rule.spelled_on(pattern.board)).as_bytes())?;
    if pattern.generation.bits() > 0 {
        output.put(format!("#G {}\n", pattern.generation).as_bytes())?;
    }
    comment::write(pattern, comment::RLE, output)
}

fn write_tree<L: Leaf>(tree: &Tree<L>, write_leaf: WriteLeaf<L>, writer: &mut Writer) -> Result<()> {
    let (top, root) = smallest_root(tree);
    let levels = in_reading_order(tree, top, root)?;
    writer.expected += levels.iter().map(Vec::len).sum::<usize>() as f64;
    // The number in the file of each node of the level below.
    let mut numbers: Vec<i64> = Vec::new();
    for (level, nodes) in (L::LEVEL..).zip(levels.iter().rev()) {
        let below = std::mem::replace(&mut numbers, memory::zeroed(tree.count_at(level))?);
        for &node in nodes {
            numbers[node as usize] = match level == L::LEVEL {
                true => write_leaf(writer, &tree.leaves.get(node))?,
                false => {
                    writer.branch(level, tree.children(level, node).map(|child| below[child as usize]))?
                }
            };
        }
    }
    writer.branch(top, root.map(|child| numbers[child as usize])).map(drop)
}

/// The level and quadrants of the root, without the empty margins that an engine leaves around it.
fn smallest_root<L: Leaf>(tree: &Tree<L>) -> (usize, Quadrants) {
    let (mut level, root) = tree.root();
    let mut quadrants = tree.children(level, root);
    while level > L::LEVEL + 1 {
        let children = quadrants.map(|quadrant| tree.children(level - 1, quadrant));
        if (0..16).any(|at| at % 4 != 3 - at / 4 && children[at / 4][at % 4] != EMPTY) {
            break;
        }
        level -= 1;
        quadrants = [0, 1, 2, 3].map(|quadrant| children[quadrant][3 - quadrant]);
    }
    (level, quadrants)
}

/// The nodes under `root`, for each level from the top down, in the order in which a reader of the plane's
/// rows first meets them.
fn in_reading_order<L: Leaf>(tree: &Tree<L>, top: usize, root: Quadrants) -> Result<Vec<Vec<Id>>> {
    // `ends` says where each row of the last level's nodes ends.
    let (mut levels, mut ends): (Vec<Vec<Id>>, _) = (Vec::new(), vec![0, 1]);
    for level in (L::LEVEL..top).rev() {
        let children = |at: usize| levels.last().map_or(root, |above| tree.children(level + 1, above[at]));
        let (mut nodes, mut seen) = (Vec::new(), memory::zeroed::<bool>(tree.count_at(level))?);
        seen[EMPTY as usize] = true;
        let rows = std::mem::replace(&mut ends, vec![0]);
        for (row, half) in rows.windows(2).flat_map(|row| [(row, 0), (row, 2)]) {
            for child in (row[0]..row[1]).flat_map(|at| children(at).into_iter().skip(half).take(2)) {
                if !std::mem::replace(&mut seen[child as usize], true) {
                    nodes.try_push(child)?;
                }
            }
            if ends.last() != Some(&nodes.len()) {
                ends.try_push(nodes.len())?;
            }
        }
        levels.try_push(nodes)?;
    }
    Ok(levels)
}

/// Each method writes a node, unless it is empty, and returns its number.
pub struct Writer<'a, 'b, 'p> {
    output: &'a mut Output<'b, 'p>,
    written: i64,
    squares: FxHashMap<Square, i64>,
    /// Past this many, the squares are forgotten: one that is written twice only makes the file longer.
    most_known: usize,
    /// About how many leaves and branches there are.
    expected: f64,
}

impl Writer<'_, '_, '_> {
    fn states(&mut self, leaf: &ByteLeaf) -> Result<i64> {
        let mut children = [0; 4];
        for (quadrant, child) in children.iter_mut().enumerate() {
            let states = [0, 1, 2, 3].map(|at| leaf[quadrant / 2 * 2 + at / 2][quadrant % 2 * 2 + at % 2]);
            *child = self
                .once(u32::from_le_bytes(states).into(), |writer| writer.branch(1, states.map(i64::from)))?;
        }
        self.branch(ByteLeaf::LEVEL, children)
    }

    fn bits(&mut self, leaf: &BitLeaf) -> Result<i64> {
        let [nw, ne, sw, se] = quadrants_of(leaf);
        let children = [self.square(nw)?, self.square(ne)?, self.square(sw)?, self.square(se)?];
        self.branch(BitLeaf::LEVEL, children)
    }

    fn square(&mut self, square: Square) -> Result<i64> {
        self.once(square, |writer| writer.new_square(square))
    }

    /// For the parts of leaves, which the tree does not keep once each.
    fn once(&mut self, square: Square, write: impl FnOnce(&mut Self) -> Result<i64>) -> Result<i64> {
        if let Some(known) = if square == 0 { Some(0) } else { self.squares.get(&square).copied() } {
            return Ok(known);
        }
        if self.squares.len() >= self.most_known {
            self.squares.clear();
        }
        self.squares.try_reserve(1)?;
        write(self).inspect(|&number| _ = self.squares.insert(square, number))
    }

    fn new_square(&mut self, square: Square) -> Result<i64> {
        let (mut text, mut length) = ([b'\n'; 8 * 9 + 1], 0);
        for row in &square.to_le_bytes()[..=square.ilog2() as usize / 8] {
            (0..8).for_each(|x| text[length + x] = b".*"[usize::from(row >> x & 1)]);
            length += 9 - row.leading_zeros() as usize;
            text[length - 1] = b'$';
        }
        text[length] = b'\n';
        self.output.put(&text[..=length])?;
        self.written += 1;
        Ok(self.written)
    }

    pub fn branch(&mut self, level: usize, children: [i64; 4]) -> Result<i64> {
        if children == [0; 4] {
            return Ok(0);
        }
        self.output.put_number(level as i64, b' ')?;
        children
            .into_iter()
            .zip(*b"   \n")
            .try_for_each(|(child, after)| self.output.put_number(child, after))?;
        self.output.done = (self.output.done + 1.0 / self.expected).min(1.0);
        self.written += 1;
        Ok(self.written)
    }
}
