//! Whether StreamLife would save HashLife's work, told from a sample of the nodes that HashLife has made.

use num_bigint::BigUint;
use parlor_base::Random;
use parlor_kernel::{Job, Kernel, Logic, Vector};
use parlor_pattern::tree::{BitLeaf, EMPTY, Id, Leaf, Tree};

use super::base_case::{BASE_LEVEL, Directions, PERIOD, Square, VELOCITIES};

const SAMPLED_NODES: usize = 64;
const SQUARES_OF_A_NODE: usize = 8;

/// HashLife makes a stream's nodes of level n anew every 2^(n-2) generations. StreamLife makes them only once, but in
/// every position and for each layer. That is repaid after 2 to the power of n and this many generations.
const REPAID_AFTER: u64 = 7;

/// The part of the tree's newer nodes that hold nothing but ships, some of which go in opposite directions,
/// and that StreamLife would spare in so many `generations`.
pub fn passing_part(kernel: &Kernel, tree: &Tree, generations: &BigUint) -> f64 {
    let levels = BitLeaf::LEVEL..=tree.top_level();
    // Ships make few different small squares, so those soon stop coming, and count for less.
    let weight = |level: usize| tree.count_at(level) * if level > BASE_LEVEL { 4 } else { 1 };
    let total: usize = levels.clone().map(weight).sum();
    let (mut random, mut below, mut sampled, mut passing) = (Random::new(total as u64), 0, 0, 0);
    for level in levels {
        let count = tree.count_at(level);
        let could_pay = level >= BASE_LEVEL && level as u64 + REPAID_AFTER < generations.bits();
        below += weight(level);
        while (2 * sampled + 1) * total < 2 * SAMPLED_NODES * below {
            let node = count - 1 - random.word() as usize % count.div_ceil(2);
            passing +=
                usize::from(could_pay && has_opposed_ships(kernel, tree, level, node as Id, &mut random));
            sampled += 1;
        }
    }
    passing as f64 / sampled as f64
}

fn has_opposed_ships(kernel: &Kernel, tree: &Tree, level: usize, node: Id, random: &mut Random) -> bool {
    let mut any_square = || {
        (BASE_LEVEL + 1..=level).rev().fold(node, |node, level| {
            let mut children = tree.children(level, node);
            children.sort_unstable_by_key(|&child| child == EMPTY);
            children[random.word() as usize % children.partition_point(|&child| child != EMPTY).max(1)]
        })
    };
    let seen = (0..SQUARES_OF_A_NODE)
        .try_fold(0, |seen, _| Some(seen | kernel.run(Ships { tree, node: any_square() })?));
    seen.is_some_and(|seen| seen & seen >> 4 != 0)
}

/// Gives the directions of the ships away from the rim of a node of the base level, unless there is anything else.
struct Ships<'a> {
    tree: &'a Tree,
    node: Id,
}

impl Job for Ships<'_> {
    type Output = Option<Directions>;
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) -> Option<Directions> {
        let (mut rest, mut earlier, mut directions) = (Square::EMPTY, [Square::EMPTY; 2], 0);
        rest.load(self.tree, &[self.node]);
        for earlier in &mut earlier {
            *earlier = rest;
            rest.advance::<V>(logic, PERIOD);
        }
        for (index, velocity) in VELOCITIES.into_iter().enumerate() {
            let mut ships = Square::EMPTY;
            rest.part::<56>(earlier.each_ref(), velocity, &mut ships);
            directions |= u8::from(!ships.is_empty()) << index;
        }
        rest.is_empty().then_some(directions)
    }
}
