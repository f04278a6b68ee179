//! Golly's macrocell format: a quadtree, a node a line, children first and the root last.
//!
//! A line is an 8x8 square in `.`, `*` and `$`, or `level nw ne sw se`, where a child is the number of an
//! earlier node and 0 is empty. Files of many states have no squares: their level 1 holds four states.

mod rows;
mod write;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Note, Result};
use parlor_pattern::tree::{BitLeaf, ByteLeaf, CENTRE, EMPTY, Id, Leaf, MAX_LEVEL};
use parlor_pattern::{Bitmap, Bytemap, Cells, Tree};

pub use self::write::write;
use super::ReadAs;
use super::draft::{Draft, is_rule, number, words};
use super::input::{Allowance, Input, Line, quote_first};
use super::place::Anchor;
use super::states::States;

/// Up to 8x8 cells, a byte a row; or else four states, a byte each.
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
    /// Takes the place of `tree` if the rule before the first node has more than two states.
    states: Option<Tree<ByteLeaf>>,
    /// By their numbers in the file. The first of these and of the squares is the empty one.
    nodes: Vec<Node>,
    squares: Vec<Square>,
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let budget = input.allowance().budget;
    let empty = Node { id: EMPTY, level: 0, has_parent: true };
    let mut reader = Reader { tree: Tree::new(budget)?, states: None, nodes: vec![empty], squares: vec![0] };
    // A timeline says how many frames it has, and names the root of each.
    let (mut last_line, mut frames_to_come) = (0, 0);
    while let Some((line, allowance)) = input.line_within()? {
        match line.text.trim_ascii() {
            [] => {}
            text @ [b'[', b'M', ..] => draft.b0_signs.may_be_old = text.starts_with(b"[M2] (parlor"),
            text if text.starts_with(b"#FRAME") => {
                let field = |index| words(text).nth(index).and_then(number).unwrap_or(0);
                if text.starts_with(b"#FRAMES") {
                    frames_to_come = field(1);
                    draft.note(Note::new(
                        line.number,
                        "set aside the timeline, and read only its last pattern",
                    ));
                } else if let Some(root) = reader.nodes.get_mut(field(2) as usize) {
                    root.has_parent = true;
                    frames_to_come = frames_to_come.saturating_sub(1);
                }
            }
            [b'#', b'R', rule @ ..] if is_value(rule) || is_rule(rule) => draft.set_rule(line, rule)?,
            [b'#', b'G', generation @ ..] if is_value(generation) => {
                draft.set_generation(line, generation)?
            }
            [b'#', ..] => draft.take_comment(line)?,
            text => {
                if last_line == 0 && draft.states != States::Two && text.starts_with(b"1") {
                    reader.states = Some(Tree::new(budget)?);
                }
                reader.make_room(allowance)?;
                let node = reader.node(line, text, draft)?;
                reader.nodes.try_push(node)?;
                last_line = line.number;
            }
        }
    }
    let orphans = reader.nodes.iter().rev().skip(1).any(|node| !node.has_parent);
    if (orphans || frames_to_come > 0) && draft.options.read_as != Some(ReadAs::Macrocell) {
        let message = "the last node does not hold all the others, so the file seems cut off; \
                       read that node alone";
        return Err(Error::input(message).at(last_line, 1).with_setting("read_as", "mc"));
    }
    reader.tree.budget = budget;
    reader.states.iter_mut().for_each(|tree| tree.budget = budget);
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
        self.states.iter_mut().for_each(|tree| tree.budget = self.tree.budget);
        let tree_bytes = || self.states.as_ref().map_or(self.tree.bytes(), Tree::bytes);
        if self.nodes.len().is_multiple_of(4096) { allowance.check(held + tree_bytes()) } else { Ok(()) }
    }

    #[inline]
    fn node(&mut self, line: Line, text: &[u8], draft: &Draft) -> Result<Node> {
        if !text[0].is_ascii_digit() {
            let square = square(line, text)?;
            let Some(tree) = &mut self.states else { return self.small(SQUARE_LEVEL, square) };
            let id =
                tree.node_of_states(SQUARE_LEVEL, &|column, row| (square >> (8 * row + column)) as u8 & 1)?;
            return Ok(Node { id, level: SQUARE_LEVEL as u16, has_parent: false });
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
            let found = if level == 1 { self.state(field, draft) } else { self.child(level, field) };
            *child = found.map_err(|error| at_field(index + 1, error))?;
        }
        let squares = || children.map(|id| self.squares[id as usize]);
        let id = match (&mut self.states, level) {
            (Some(_), 1) => {
                return self.small(1, u32::from_le_bytes(children.map(|state| state as u8)).into());
            }
            (Some(tree), ByteLeaf::LEVEL) => tree.leaf(states_of(squares()))?,
            (Some(tree), _) => tree.join(level, children)?,
            (None, 1) => return self.small(1, joined(1, children.map(Square::from))),
            (None, ..=SQUARE_LEVEL) => return self.small(level, joined(level, squares())),
            (None, BitLeaf::LEVEL) => self.tree.leaf(leaf_of(squares()))?,
            (None, _) => self.tree.join(level, children)?,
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

    fn state(&self, state: u64, draft: &Draft) -> Result<Id> {
        match draft.kept_state(state)? {
            2.. if self.states.is_none() => {
                Err(Error::input("a cell has a state above 1; put the #R line before the nodes"))
            }
            state => Ok(state.into()),
        }
    }

    fn finish(mut self) -> Result<(Cells, Anchor)> {
        let Node { id, level, .. } = self.nodes[self.nodes.len() - 1];
        let (level, square) = (usize::from(level), || [self.squares[id as usize], 0, 0, 0]);
        // A root may be too small for a tree.
        let cells = match self.states {
            Some(mut tree) if level > ByteLeaf::LEVEL => {
                tree.set_root(level, id);
                Cells::StateTree(tree)
            }
            Some(tree) => {
                let leaf = if level == ByteLeaf::LEVEL { tree.leaves.get(id) } else { states_of(square()) };
                let mut bytemap = Bytemap::default();
                (0..).zip(&leaf).try_for_each(|(y, row)| bytemap.push_states(0, y, row))?;
                Cells::FlatStates(bytemap)
            }
            None if level > BitLeaf::LEVEL => {
                self.tree.set_root(level, id);
                Cells::Tree(self.tree)
            }
            None => {
                let leaf = if level == BitLeaf::LEVEL { self.tree.leaves.get(id) } else { leaf_of(square()) };
                let mut bitmap = Bitmap::default();
                (0..).zip(leaf).try_for_each(|(y, row)| bitmap.push_word(0, y, row.into()))?;
                Cells::Flat(bitmap)
            }
        };
        if cells.is_tree() {
            return Ok((cells, Anchor::ORIGIN));
        }
        let half = (1 << level) / 2;
        Ok((cells, Anchor::At((CENTRE.0 - half).into(), (CENTRE.1 - half).into())))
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
        x = (x + 1) * usize::from(is_cell);
        y += usize::from(ends_row);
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

fn states_of(quadrants: [Square; 4]) -> ByteLeaf {
    let states = quadrants.map(Square::to_le_bytes);
    std::array::from_fn(|row| {
        std::array::from_fn(|column| states[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2])
    })
}
