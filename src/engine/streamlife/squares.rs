//! Making many squares from each other at once, so that their look-ups wait for memory together.

use std::{array, mem};

use parlor_base::Result;
use parlor_base::memory::make_room_for;
use parlor_pattern::tree::{EMPTY, Id, Quadrants, Tree};

use super::memo::{Layers, NOTHING};

/// Overlapping squares of half a node's side, in reading order. The corners are its children.
pub type Nine<T> = [T; 9];

/// Nodes to look up, each with the place in a list of layers that it goes to. Half of all layers are empty, and
/// those are left out.
#[derive(Default)]
pub struct Joiner {
    branches: Vec<Quadrants>,
    places: Vec<u32>,
    count: usize,
    ids: Vec<Id>,
    nine: Vec<Layers>,
}

impl Joiner {
    /// Readies it to fill `squares` with so many.
    fn start(&mut self, squares: &mut Vec<Layers>, count: usize) -> Result<()> {
        make_room_for(squares, count)?;
        squares.clear();
        squares.resize(count, NOTHING);
        let room = self.places.len().max(2 * count + 1);
        make_room_for(&mut self.branches, room)?;
        make_room_for(&mut self.places, room)?;
        make_room_for(&mut self.ids, room)?;
        self.branches.resize(room, [EMPTY; 4]);
        self.places.resize(room, 0);
        self.count = 0;
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, square: usize, layer: usize, children: Quadrants) {
        self.branches[self.count] = children;
        self.places[self.count] = (2 * square + layer) as u32;
        self.count += usize::from(children != [EMPTY; 4]);
    }

    fn finish(&mut self, tree: &mut Tree, level: usize, squares: &mut [Layers]) -> Result<()> {
        tree.join_all(level, &self.branches[..self.count], &mut self.ids)?;
        let nodes = squares.as_flattened_mut();
        self.places.iter().zip(&self.ids).for_each(|(&place, &id)| nodes[place as usize] = id);
        Ok(())
    }

    /// Lists the `Nine` of each of `squares`, which are of `level`.
    pub fn ninths(
        &mut self,
        tree: &mut Tree,
        level: usize,
        squares: &[Layers],
        ninths: &mut Vec<Layers>,
    ) -> Result<()> {
        self.start(ninths, 9 * squares.len())?;
        let table = tree.table(level);
        let below = tree.table(level - 1);
        for &node in squares.as_flattened() {
            table.get(node).iter().for_each(|&child| below.prefetch(child));
        }
        for (index, &node) in squares.as_flattened().iter().enumerate().filter(|(_, node)| **node != EMPTY) {
            let first = index / 2 * 9;
            let layer = index % 2;
            let corners = table.get(node);
            let [a, b, c, d]: [Quadrants; 4] = array::from_fn(|at| below.get(corners[at]));
            self.add(first + 1, layer, [a[1], b[0], a[3], b[2]]);
            self.add(first + 3, layer, [a[2], a[3], c[0], c[1]]);
            self.add(first + 4, layer, [a[3], b[2], c[1], d[0]]);
            self.add(first + 5, layer, [b[2], b[3], d[0], d[1]]);
            self.add(first + 7, layer, [c[1], d[0], c[3], d[2]]);
            [0, 2, 6, 8].into_iter().zip(corners).for_each(|(at, corner)| ninths[first + at][layer] = corner);
        }
        self.finish(tree, level - 1, ninths)
    }

    pub fn ninths_of(&mut self, tree: &mut Tree, level: usize, node: Id) -> Result<Nine<Id>> {
        let mut nine = mem::take(&mut self.nine);
        self.ninths(tree, level, &[[node, EMPTY]], &mut nine)?;
        self.nine = nine;
        Ok(array::from_fn(|at| self.nine[at][0]))
    }

    /// Lists the four overlapping squares of `level` that each `Nine` side by side makes.
    pub fn quarters(
        &mut self,
        tree: &mut Tree,
        level: usize,
        nines: &[Layers],
        quarters: &mut Vec<Layers>,
    ) -> Result<()> {
        self.start(quarters, nines.len() / 9 * 4)?;
        for (index, nine) in nines.as_chunks::<9>().0.iter().enumerate() {
            for (quarter, at) in [0, 1, 3, 4].into_iter().enumerate() {
                self.add_layers(4 * index + quarter, [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
            }
        }
        self.finish(tree, level, quarters)
    }

    /// Lists the square of `level` that each four quadrants make.
    pub fn wholes(
        &mut self,
        tree: &mut Tree,
        level: usize,
        fours: &[Layers],
        wholes: &mut Vec<Layers>,
    ) -> Result<()> {
        self.start(wholes, fours.len() / 4)?;
        fours.as_chunks().0.iter().enumerate().for_each(|(index, &four)| self.add_layers(index, four));
        self.finish(tree, level, wholes)
    }

    /// Lists the middle of each of `squares`, which are of `level`.
    pub fn middles(
        &mut self,
        tree: &mut Tree,
        level: usize,
        squares: &[Layers],
        middles: &mut Vec<Layers>,
    ) -> Result<()> {
        self.start(middles, squares.len())?;
        for (index, &node) in squares.as_flattened().iter().enumerate() {
            let children = tree.children(level, node);
            self.add(
                index / 2,
                index % 2,
                array::from_fn(|at| tree.children(level - 1, children[at])[3 - at]),
            );
        }
        self.finish(tree, level - 1, middles)
    }

    #[inline(always)]
    fn add_layers(&mut self, square: usize, [nw, ne, sw, se]: [Layers; 4]) {
        self.add(square, 0, [nw[0], ne[0], sw[0], se[0]]);
        self.add(square, 1, [nw[1], ne[1], sw[1], se[1]]);
    }
}
