//! Golly's macrocell format: a quadtree, a node a line, children first and the root last.
//!
//! A line is an 8x8 square in `.`, `*` and `$`, or `level nw ne sw se`, where a child is the number of an
//! earlier node and 0 is empty. Files of many states have no squares: their level 1 holds four states.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::draft::{Draft, words};
use super::input::{Allowance, Input, Line, quote_first};
use super::output::Output;
use super::place::Anchor;
use super::{ReadAs, comment};
use crate::budget::Budget;
use crate::error::{Error, Kind, Result};
use crate::life::pattern::tree::{BitLeaf, CENTRE, EMPTY, Id, Leaf, MAX_LEVEL};
use crate::life::pattern::{Bitmap, Cells, Pattern, Tree};
use crate::memory::TryPush;

/// Up to 8x8 cells, a byte a row.
type Square = u64;

const SQUARE_LEVEL: usize = 3;

#[derive(Clone, Copy)]
struct Node {
    /// In the tree, or among the squares for a level below its leaves'.
    id: Id,
    level: u16,
    has_parent: bool,
}

struct Reader {
    tree: Tree,
    /// By their numbers in the file. The first of these and of the squares is the empty one.
    nodes: Vec<Node>,
    squares: Vec<Square>,
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let budget = input.allowance().budget;
    let empty = Node { id: EMPTY, level: 0, has_parent: true };
    let mut reader = Reader { tree: Tree::new(budget)?, nodes: vec![empty], squares: vec![0] };
    let mut last_line = 0;
    while let (allowance, Some(line)) = (input.allowance(), input.line()?) {
        match line.text.trim_ascii() {
            [] | [b'[', b'M', ..] => {}
            [b'#', b'R', rule @ ..] if is_value(rule) => draft.set_rule(line, rule)?,
            [b'#', b'G', generation @ ..] if is_value(generation) => {
                draft.set_generation(line, generation)?
            }
            [b'#', ..] => draft.describe_tagged(line),
            text => {
                reader.make_room(allowance)?;
                let node = reader.node(line, text, draft)?;
                reader.nodes.try_push(node)?;
                last_line = line.number;
            }
        }
    }
    let orphans = reader.nodes.iter().rev().skip(1).any(|node| !node.has_parent);
    if orphans && draft.options.read_as != Some(ReadAs::Macrocell) {
        let message = "the last node does not hold all the others, so the file seems cut off; \
                       to read that node alone, use --read-as mc";
        return Err(Error::input(message).at(last_line, 1));
    }
    reader.tree.budget = budget;
    reader.finish()
}

/// Whether what follows a tag is its value, and not the rest of a word.
fn is_value(text: &[u8]) -> bool {
    !text.first().is_some_and(u8::is_ascii_lowercase)
}

impl Reader {
    #[inline]
    fn make_room(&mut self, allowance: Allowance) -> Result<()> {
        let held = size_of_val(&self.nodes[..]) + size_of_val(&self.squares[..]);
        self.tree.budget = allowance.budget.less(held);
        if self.nodes.len().is_multiple_of(4096) { allowance.check(held + self.tree.bytes()) } else { Ok(()) }
    }

    #[inline]
    fn node(&mut self, line: Line, text: &[u8], draft: &Draft) -> Result<Node> {
        if !text[0].is_ascii_digit() {
            return self.small(SQUARE_LEVEL, square(line, text)?);
        }
        let [level, fields @ ..] = five_numbers(line, text)?;
        let at_field = |index: usize, error| line.locate(words(text).nth(index).unwrap_or(text), error);
        let level = usize::try_from(level).ok().filter(|level| (1..=MAX_LEVEL).contains(level));
        let Some(level) = level else {
            let message = format!("a node's level must be from 1 to {MAX_LEVEL}, which is the limit");
            return Err(at_field(0, Error::new(Kind::Limit, message)));
        };
        let mut children = [EMPTY; 4];
        for (index, (child, field)) in children.iter_mut().zip(fields).enumerate() {
            let found =
                if level == 1 { draft.is_alive(field).map(Id::from) } else { self.child(level, field) };
            *child = found.map_err(|error| at_field(index + 1, error))?;
        }
        let id = match level {
            1 => return self.small(1, joined(1, children.map(Square::from))),
            ..=SQUARE_LEVEL => {
                return self.small(level, joined(level, children.map(|id| self.squares[id as usize])));
            }
            BitLeaf::LEVEL => self.tree.leaf(leaf_of(children.map(|id| self.squares[id as usize])))?,
            _ => self.tree.join(level, children)?,
        };
        Ok(Node { id, level: level as u16, has_parent: false })
    }

    #[inline]
    fn child(&mut self, level: usize, number: u64) -> Result<Id> {
        let fault = match usize::try_from(number).ok().and_then(|number| self.nodes.get_mut(number)) {
            Some(child) if number == 0 || usize::from(child.level) + 1 == level => {
                child.has_parent = true;
                return Ok(child.id);
            }
            Some(child) => format!("is of level {}, and this one needs {}", child.level, level - 1),
            None => "does not come before this one".to_string(),
        };
        Err(Error::input(format!("node {number} {fault}; the macrocell file is damaged")))
    }

    fn small(&mut self, level: usize, square: Square) -> Result<Node> {
        let id = Id::try_from(self.squares.len()).map_err(|_| self.tree.budget.exceeded("the pattern"))?;
        self.squares.try_push(square)?;
        Ok(Node { id, level: level as u16, has_parent: false })
    }

    fn finish(mut self) -> Result<(Cells, Anchor)> {
        let root = self.nodes[self.nodes.len() - 1];
        let rows = match usize::from(root.level) {
            ..=SQUARE_LEVEL => leaf_of([self.squares[root.id as usize], 0, 0, 0]),
            BitLeaf::LEVEL => self.tree.leaves[root.id],
            level => {
                self.tree.set_root(level, root.id);
                return Ok((Cells::Tree(self.tree), Anchor::ORIGIN));
            }
        };
        // The root is too small for a tree.
        let mut bitmap = Bitmap::default();
        (0..).zip(rows).try_for_each(|(y, row)| bitmap.push_word(0, y, row.into()))?;
        let half = (1 << root.level) / 2;
        Ok((Cells::Flat(bitmap), Anchor::At((CENTRE.0 - half).into(), (CENTRE.1 - half).into())))
    }
}

#[inline]
fn five_numbers(line: Line, text: &[u8]) -> Result<[u64; 5]> {
    let (mut numbers, mut rest) = ([0u64; 5], text);
    let fault =
        |at| line.error(at, "a node must be a level and four children, in digits; the file is damaged");
    for number in &mut numbers {
        let start = rest;
        while let [digit @ b'0'..=b'9', more @ ..] = rest {
            *number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
            rest = more;
        }
        if !(1..20).contains(&(start.len() - rest.len())) {
            return Err(fault(start));
        }
        rest = rest.trim_ascii_start();
    }
    if rest.is_empty() { Ok(numbers) } else { Err(fault(rest)) }
}

#[inline]
fn square(line: Line, text: &[u8]) -> Result<Square> {
    // With no branch on the symbol, which cannot be predicted.
    let (mut square, mut x, mut y) = (0, 0, 0);
    for (at, &symbol) in text.iter().enumerate() {
        let (is_cell, ends_row) = ((symbol == b'.') | (symbol == b'*'), symbol == b'$');
        if !(ends_row | is_cell & (x | y < 8)) {
            let stray = quote_first(&text[at..]);
            let message = format!("{stray} has no place in a leaf, which is 8 rows of 8 in ., * and $");
            return Err(line.error(&text[at..], message));
        }
        square |= Square::from(symbol == b'*') << ((8 * y + x) % 64);
        (x, y) = ((x + 1) * usize::from(is_cell), y + usize::from(ends_row));
    }
    Ok(square)
}

/// Four quadrants as a square of `level`.
fn joined(level: usize, [nw, ne, sw, se]: [Square; 4]) -> Square {
    let half = 1 << (level - 1);
    nw | ne << half | (sw | se << half) << (8 * half)
}

fn leaf_of(quadrants: [Square; 4]) -> BitLeaf {
    let rows = quadrants.map(Square::to_le_bytes);
    std::array::from_fn(|row| {
        u16::from_le_bytes([rows[row / 8 * 2][row % 8], rows[row / 8 * 2 + 1][row % 8]])
    })
}

fn quadrants_of(leaf: &BitLeaf) -> [Square; 4] {
    [0, 1, 2, 3].map(|quadrant| {
        Square::from_le_bytes(std::array::from_fn(|row| {
            leaf[quadrant / 2 * 8 + row].to_le_bytes()[quadrant % 2]
        }))
    })
}

pub fn write(pattern: &Pattern, output: &mut Output, budget: Budget) -> Result<()> {
    let planted;
    let tree = match &pattern.cells {
        Cells::Tree(tree) => tree,
        Cells::Flat(bitmap) => {
            planted = Tree::from_flat(bitmap, (&BigInt::ZERO, &BigInt::ZERO), budget)?;
            &planted
        }
        states => {
            planted = states.try_clone()?.into_tree(budget)?;
            &planted
        }
    };
    let rule = pattern.rule.spelled_on(pattern.board);
    output.put(format!("[M2] (parlor {})\n#R {rule}\n", env!("CARGO_PKG_VERSION")).as_bytes())?;
    if pattern.generation.bits() > 0 {
        output.put(format!("#G {}\n", pattern.generation).as_bytes())?;
    }
    comment::write(&pattern.description, output)?;
    let branches: usize = (BitLeaf::LEVEL + 1..=tree.root().0).map(|level| tree.table(level).len()).sum();
    let expected = (branches + tree.leaves.len()) as f64;
    // A known square takes 17 bytes in a table that may be half empty, and that is copied as it grows.
    let most_known = budget.bytes() / 128;
    let writer =
        RefCell::new(Writer { output, written: 0, squares: FxHashMap::default(), most_known, expected });
    tree.fold(
        |leaf| writer.borrow_mut().leaf(leaf),
        |level, children| writer.borrow_mut().branch(level, children.map(|&child| child)),
    )?;
    Ok(())
}

/// Each method writes a node, unless it is empty, and returns its number.
struct Writer<'a, 'b, 'p> {
    output: &'a mut Output<'b, 'p>,
    written: i64,
    squares: FxHashMap<Square, i64>,
    /// Past this many, the squares are forgotten: one that is written twice only makes the file longer.
    most_known: usize,
    /// About how many leaves and branches there are.
    expected: f64,
}

impl Writer<'_, '_, '_> {
    fn leaf(&mut self, leaf: &BitLeaf) -> Result<i64> {
        let [nw, ne, sw, se] = quadrants_of(leaf);
        let children = [self.square(nw)?, self.square(ne)?, self.square(sw)?, self.square(se)?];
        self.branch(BitLeaf::LEVEL, children)
    }

    fn square(&mut self, square: Square) -> Result<i64> {
        if square == 0 {
            return Ok(0);
        }
        if self.squares.len() >= self.most_known {
            self.squares.clear();
        }
        self.squares.try_reserve(1)?;
        let entry = match self.squares.entry(square) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(entry) => entry,
        };
        let (mut text, mut length) = ([b'\n'; 8 * 9 + 1], 0);
        for row in &square.to_le_bytes()[..=square.ilog2() as usize / 8] {
            (0..8).for_each(|x| text[length + x] = b".*"[usize::from(row >> x & 1)]);
            length += 9 - row.leading_zeros() as usize;
            text[length - 1] = b'$';
        }
        text[length] = b'\n';
        self.output.put(&text[..=length])?;
        self.written += 1;
        Ok(*entry.insert(self.written))
    }

    fn branch(&mut self, level: usize, children: [i64; 4]) -> Result<i64> {
        if children == [0; 4] {
            return Ok(0);
        }
        self.output.put_number(level as i64, b' ')?;
        children
            .into_iter()
            .zip(*b"   \n")
            .try_for_each(|(child, after)| self.output.put_number(child, after))?;
        self.output.done += 1.0 / self.expected;
        self.written += 1;
        Ok(self.written)
    }
}
