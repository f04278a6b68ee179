//! Whether StreamLife would save HashLife's work, told from a sample of the nodes that HashLife has made.

use num_bigint::BigUint;
use parlor_base::Random;
use parlor_kernel::Kernel;
use parlor_pattern::tree::{BitLeaf, EMPTY, Id, Leaf, Tree};

use super::base_case::{BASE_LEVEL, Directions, PERIOD, Square, VELOCITIES};

const SAMPLED_NODES: usize = 64;
const SQUARES_OF_A_NODE: usize = 8;

/// HashLife makes a stream's nodes of level n anew every 2^(n-2) generations. StreamLife makes them only once, but in
/// every position and for each layer. That is repaid after 2 to the power of n and this many generations.
const REPAID_AFTER: u64 = 7;

/// The part of the tree's newer nodes that hold nothing but ships, some of which go in opposite directions, and that
/// StreamLife would spare in so many `generations`. It leaves out so many `older` ones of each level, from the leaves up.
pub fn passing_part(kernel: &Kernel, tree: &Tree, older: &[usize], generations: &BigUint) -> f64 {
    let levels = BitLeaf::LEVEL..=tree.top_level();
    let newer = |level: usize| {
        let count = tree.count_at(level);
        older.get(level - BitLeaf::LEVEL).map_or(0, |&older| older).max(count / 2)..count
    };
    // Ships make few different small squares, so those soon stop coming, and count for less.
    let weight = |level: usize| newer(level).len() * if level > BASE_LEVEL { 4 } else { 1 };
    let total: usize = levels.clone().map(weight).sum();
    let mut random = Random::new(total as u64);
    let mut below = 0;
    let mut sampled = 0;
    let mut passing = 0;
    for level in levels {
        let nodes = newer(level);
        let could_pay = level >= BASE_LEVEL && level as u64 + REPAID_AFTER < generations.bits();
        below += weight(level);
        while (2 * sampled + 1) * total < 2 * SAMPLED_NODES * below {
            let node = nodes.start + random.word() as usize % nodes.len();
            passing +=
                usize::from(could_pay && has_opposed_ships(kernel, tree, level, node as Id, &mut random));
            sampled += 1;
        }
    }
    passing as f64 / SAMPLED_NODES as f64
}

fn has_opposed_ships(kernel: &Kernel, tree: &Tree, level: usize, node: Id, random: &mut Random) -> bool {
    let mut any_square = || {
        (BASE_LEVEL + 1..=level).rev().fold(node, |node, level| {
            let children = tree.children(level, node);
            let mut live = children.into_iter().filter(|&child| child != EMPTY);
            live.nth(random.word() as usize % live.clone().count().max(1)).unwrap_or(EMPTY)
        })
    };
    let seen =
        (0..SQUARES_OF_A_NODE).try_fold(0, |seen, _| Some(seen | ships_in(kernel, tree, any_square())?));
    seen.is_some_and(|seen| seen & seen >> 4 != 0)
}

/// The directions of the ships away from the rim of a node of the base level, unless there is anything else.
fn ships_in(kernel: &Kernel, tree: &Tree, node: Id) -> Option<Directions> {
    let mut rest = Square::EMPTY;
    rest.load(tree, &[node]);
    let earlier = [(); 2].map(|()| {
        let before = rest;
        rest.advance(kernel, PERIOD);
        before
    });
    let mut directions = 0;
    for (index, velocity) in VELOCITIES.into_iter().enumerate() {
        let mut ships = Square::EMPTY;
        rest.part::<56>(earlier.each_ref(), velocity, &mut ships);
        directions |= u8::from(!ships.is_empty()) << index;
    }
    rest.is_empty().then_some(directions)
}
