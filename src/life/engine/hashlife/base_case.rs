//! HashLife's base case: the future of the middle of four leaves.

use crate::life::kernel::{ByteKernel, Job, Kernel, Logic, Vector, Window};
use crate::life::pattern::Form;
use crate::life::pattern::tree::{BitLeaf, ByteLeaf, Id, Leaf, Tree};

pub trait BaseCase: Clone + Send + Sync {
    type Leaf: Form;

    /// Gives the middle of each of `nodes`, which are just above the leaves, after at most half a leaf's side of
    /// `generations`.
    fn futures(&self, tree: &Tree<Self::Leaf>, nodes: &[Id], generations: u32, middles: &mut [Self::Leaf]);
}

fn prefetch_leaves<L: Leaf>(tree: &Tree<L>, nodes: &[Id]) {
    nodes
        .iter()
        .flat_map(|&node| tree.children(L::LEVEL + 1, node))
        .for_each(|leaf| tree.leaves.prefetch(leaf));
}

impl BaseCase for ByteKernel {
    type Leaf = ByteLeaf;

    fn futures(&self, tree: &Tree<ByteLeaf>, nodes: &[Id], generations: u32, middles: &mut [ByteLeaf]) {
        prefetch_leaves(tree, nodes);
        for (&node, middle) in nodes.iter().zip(middles) {
            let mut square = [[0; 8]; 8];
            for (quadrant, leaf) in tree.children(ByteLeaf::LEVEL + 1, node).into_iter().enumerate() {
                for (row, cells) in square[quadrant / 2 * 4..].iter_mut().zip(&tree.leaves[leaf]) {
                    row[quadrant % 2 * 4..][..4].copy_from_slice(cells);
                }
            }
            *middle = self.future(&square, generations);
        }
    }
}

impl BaseCase for Kernel {
    type Leaf = BitLeaf;

    fn futures(&self, tree: &Tree, nodes: &[Id], generations: u32, middles: &mut [BitLeaf]) {
        prefetch_leaves(tree, nodes);
        self.run(Futures { tree, nodes, generations, middles });
    }
}

/// Four leaves of bits fill a `Window`.
struct Futures<'a> {
    tree: &'a Tree,
    nodes: &'a [Id],
    generations: u32,
    middles: &'a mut [BitLeaf],
}

impl Job for Futures<'_> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        const MARGIN: u32 = BitLeaf::SIDE as u32 / 2;
        let (leaves, squares) = (self.tree.leaves.items(), self.tree.table(BitLeaf::LEVEL + 1).items());
        for (&node, middle) in self.nodes.iter().zip(self.middles) {
            let square = squares[node as usize].children;
            let west = stack::<V>(&leaves[square[0] as usize], &leaves[square[2] as usize]);
            let east = stack::<V>(&leaves[square[1] as usize], &leaves[square[3] as usize]);
            let mut window = west.beside(0, east, 16);
            window.step(logic, self.generations, MARGIN);
            let rows = window.columns(MARGIN, 16).rows();
            for index in 0..16 {
                middle[index] = rows[index] as u16;
            }
        }
    }
}

#[inline(always)]
fn stack<V: Vector>(north: &BitLeaf, south: &BitLeaf) -> Window<V> {
    let mut rows = [0; 32];
    for index in 0..16 {
        (rows[index], rows[16 + index]) = (north[index].into(), south[index].into());
    }
    let bands = rows.as_chunks().0;
    Window::load([&bands[0], &bands[1], &bands[2], &bands[3]])
}
