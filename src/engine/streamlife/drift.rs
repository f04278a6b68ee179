//! The proof that two layers of a square pass each other untouched.
//!
//! A square *drifts* if a period only moves it, at a ship's velocity, wherever it determines the outcome. It then
//! does so for as long as it determines anything. So its live cells keep to the *lanes* that they have in the first
//! period. Two layers that drift along one axis, in lanes that are far enough apart, never share a neighbourhood.
//!
//! That holds under any rule that leaves empty space empty. Where such ships do not exist, nothing drifts.

use parlor_base::Result;
use parlor_base::memory::{TryPush, make_room_for};
use parlor_kernel::{Job, Kernel, Logic, Vector};
use parlor_pattern::tree::{EMPTY, Id, Tree};

use super::base_case::{BASE_LEVEL, Directions, PERIOD, SIDE, Square};
use super::memo::{Layers, Memo};
use super::squares::{Joiner, Nine};

/// For the axis of each forward velocity, a cell's lane is its coordinates times these.
const ACROSS: [(i32, i32); 4] = [(1, -1), (1, 1), (1, 0), (0, 1)];

/// Two cells in one neighbourhood are no more lanes apart than this.
const REACH: i32 = 4;

/// Above this, a lane's number would overflow.
const HIGHEST_LEVEL: usize = 29;

/// A square with more stripes than this is taken not to drift, which bounds the time and memory that one takes.
const MOST_STRIPES: usize = 64;

/// Lanes that have live cells, with no room between them for another layer's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stripe {
    axis: u8,
    first: i32,
    last: i32,
}

#[derive(Clone, Copy)]
pub struct Drift<'a> {
    /// Several, if the square is empty but for its rim.
    pub directions: Directions,
    /// In order, for the axes of those directions.
    pub stripes: &'a [Stripe],
}

fn has_axis(directions: Directions, axis: u8) -> bool {
    directions >> axis & 0x11 != 0
}

impl Drift<'_> {
    /// Whether this layer goes forward and the other backward, and they never meet.
    fn passes(self, backward: Self) -> bool {
        let mut opposed = self.directions & backward.directions >> 4;
        let mut own = self.stripes;
        let mut other = backward.stripes;
        while let ([a, own_rest @ ..], [b, other_rest @ ..]) = (own, other) {
            if a.axis == b.axis && a.first <= b.last + REACH && b.first <= a.last + REACH {
                opposed &= !(1 << a.axis);
            }
            if (a.axis, a.last) < (b.axis, b.last) {
                own = own_rest;
            } else {
                other = other_rest;
            }
        }
        opposed != 0
    }
}

impl Memo {
    /// Whether a square's layers are known to.
    pub fn pass_each_other(&self, level: usize, [forward, backward]: Layers) -> bool {
        forward != EMPTY
            && backward != EMPTY
            && self.drift(level, forward).zip(self.drift(level, backward)).is_some_and(|(a, b)| a.passes(b))
    }
}

/// Finds drifts, and leaves them in the memo.
#[derive(Default)]
pub struct Prover {
    joiner: Joiner,
    stripes: Vec<Stripe>,
}

impl Prover {
    /// Finds all that it takes to know which of `squares` have layers that pass each other.
    pub fn examine(
        &mut self,
        tree: &mut Tree,
        memo: &mut Memo,
        kernel: &Kernel,
        level: usize,
        squares: &[Layers],
    ) -> Result<()> {
        let pairs = squares.iter().filter(|square| level <= HIGHEST_LEVEL && !square.contains(&EMPTY));
        pairs.clone().flatten().for_each(|&node| memo.prefetch_drift(level, node));
        for &[forward, backward] in pairs {
            if self.directions(tree, memo, kernel, level, forward)? << 4 != 0 {
                self.directions(tree, memo, kernel, level, backward)?;
            }
        }
        Ok(())
    }

    /// A node drifts in the directions that all its ninths do, since what they determine covers what it does.
    /// This recurses no deeper than `HIGHEST_LEVEL`.
    fn directions(
        &mut self,
        tree: &mut Tree,
        memo: &mut Memo,
        kernel: &Kernel,
        level: usize,
        node: Id,
    ) -> Result<Directions> {
        if node == EMPTY {
            return Ok(Directions::MAX);
        } else if let Some(drift) = memo.drift(level, node) {
            return Ok(drift.directions);
        }
        let mut directions = Directions::MAX;
        if level == BASE_LEVEL {
            let mut swept = [0; SIDE];
            directions = kernel.run_without_rule(Sweep { kernel, tree, node, swept: &mut swept });
            self.list_cells(&swept, directions)?;
        } else {
            // The children come first, and the other ninths are made only if those drift.
            let mut ninths = [EMPTY; 9];
            for round in 0..2 {
                if round == 0 {
                    ninths[..4].copy_from_slice(&tree.children(level, node));
                } else if directions != 0 {
                    ninths = self.joiner.ninths_of(tree, level, node)?;
                }
                ninths.iter().for_each(|&part| memo.prefetch_drift(level - 1, part));
                for part in ninths {
                    if directions != 0 {
                        directions &= self.directions(tree, memo, kernel, level - 1, part)?;
                    }
                }
            }
            self.list_parts(memo, level - 1, &ninths, directions)?;
        }
        let drift = self.merged(directions);
        memo.keep_drift(tree, level, node, drift).map(|()| drift.directions)
    }

    /// Lists the stripes of a square of the base level, from the cells that are ever alive in its first period.
    fn list_cells(&mut self, swept: &[u64; SIDE], directions: Directions) -> Result<()> {
        self.stripes.clear();
        make_room_for(&mut self.stripes, ACROSS.len() * SIDE)?;
        for (axis, (by_x, by_y)) in (0..).zip(ACROSS).filter(|&(axis, _)| has_axis(directions, axis)) {
            let lowest = by_y.min(0) * SIDE as i32;
            let mut lanes = 0;
            for (y, &row) in (0..).zip(swept).filter(|(_, row)| **row != 0) {
                lanes |= u128::from(if by_x == 0 { row.min(1) } else { row }) << (by_y * y - lowest);
            }
            while lanes != 0 {
                let start = lanes.trailing_zeros();
                let beyond = lanes.wrapping_add(lanes & lanes.wrapping_neg());
                let first = lowest + start as i32;
                let last = lowest + beyond.trailing_zeros() as i32 - 1;
                self.stripes.push(Stripe { axis, first, last });
                lanes &= beyond;
            }
        }
        Ok(())
    }

    /// Lists the stripes of nine `parts` of `level` that have these directions in common.
    fn list_parts(
        &mut self,
        memo: &Memo,
        level: usize,
        parts: &Nine<Id>,
        directions: Directions,
    ) -> Result<()> {
        self.stripes.clear();
        for (place, drift) in
            (0..).zip(parts).filter_map(|(place, &part)| Some((place, memo.drift(level, part)?)))
        {
            for &Stripe { axis, first, last } in
                drift.stripes.iter().filter(|stripe| has_axis(directions, stripe.axis))
            {
                let (by_x, by_y) = ACROSS[usize::from(axis)];
                let offset = (by_x * (place % 3) + by_y * (place / 3)) << (level - 1);
                self.stripes.try_push(Stripe { axis, first: first + offset, last: last + offset })?;
            }
        }
        Ok(())
    }

    /// The drift that has the listed stripes.
    fn merged(&mut self, directions: Directions) -> Drift<'_> {
        self.stripes.sort_unstable();
        self.stripes.dedup_by(|next, kept| {
            let is_near = next.axis == kept.axis && next.first - kept.last <= 2 * REACH + 1;
            kept.last = if is_near { kept.last.max(next.last) } else { kept.last };
            is_near
        });
        match self.stripes.len() {
            0..=MOST_STRIPES => Drift { directions, stripes: &self.stripes },
            _ => Drift { directions: 0, stripes: &[] },
        }
    }
}

/// Gives the directions of a node of the base level, and marks the cells that are ever alive in its first period.
struct Sweep<'a> {
    kernel: &'a Kernel,
    tree: &'a Tree,
    node: Id,
    swept: &'a mut [u64; SIDE],
}

impl Job for Sweep<'_> {
    type Output = Directions;

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) -> Directions {
        let mut square = Square::EMPTY;
        square.load(self.tree, &[self.node]);
        let first = square;
        for _ in 0..PERIOD {
            square.mark(self.swept);
            square.advance(self.kernel, 1);
        }
        square.directions_from(&first)
    }
}
