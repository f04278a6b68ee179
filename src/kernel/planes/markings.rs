//! History, Super and Investigator on bit planes. `Marked` says what their states mean.
//!
//! Besides the base rule's answer, a cell's next state depends only on which kinds of state are among its neighbours. So
//! each family names its kinds, a plane is made for each, and that is spread to the neighbouring cells.

use std::mem;

use parlor_pattern::rule::{Marked, Neighbourhood};

use super::states::show;
use super::{INSIDE, SAVED, STATE, WEST, get, put};
use crate::Vector;
use crate::column::VectorRow;

/// The planes of a row's states.
#[derive(Clone, Copy)]
struct Bits<V>([V; 5]);

impl<V: Vector> Bits<V> {
    #[inline(always)]
    fn of(row: &VectorRow) -> Self {
        Self([
            get(row, STATE),
            get(row, STATE + 1),
            get(row, STATE + 2),
            get(row, STATE + 3),
            get(row, STATE + 4),
        ])
    }

    #[inline(always)]
    fn store(self, row: &mut VectorRow) {
        for plane in 0..5 {
            put(row, STATE + plane, self.0[plane]);
        }
    }

    #[inline(always)]
    fn is(self, state: u8) -> V {
        let mut all = V::splat(u64::MAX);
        for plane in 0..5 {
            all = all.and(if state >> plane & 1 == 1 { self.0[plane] } else { self.0[plane].not() });
        }
        all
    }

    #[inline(always)]
    fn is_any<const COUNT: usize>(self, states: [u8; COUNT]) -> V {
        let mut any = V::splat(0);
        for state in states {
            any = any.or(self.is(state));
        }
        any
    }

    #[inline(always)]
    fn set(&mut self, cells: V, state: u8) {
        for plane in 0..5 {
            let bit = self.0[plane];
            self.0[plane] = if state >> plane & 1 == 1 { bit.or(cells) } else { bit.and(cells.not()) };
        }
    }
}

#[inline(always)]
fn select<V: Vector>(mask: V, if_set: V, otherwise: V) -> V {
    otherwise.plus_product(mask, if_set.xor(otherwise))
}

pub trait Family<const KINDS: usize> {
    /// The cells of each kind that acts on its neighbours.
    fn kinds<V: Vector>(row: &VectorRow) -> [V; KINDS];
    /// Changes the row's states, and gives its live plane. `near` has the cells with a neighbour of each kind.
    fn advance<V: Vector>(row: &mut VectorRow, lives: V, near: [V; KINDS]) -> V;
}

/// Advances all of `rows` but the first and the last.
#[inline(always)]
pub fn update<V: Vector, F: Family<KINDS>, const KINDS: usize>(
    rows: &mut [VectorRow],
    neighbourhood: Neighbourhood,
) {
    // The north-west corner goes with the south-east, and the north-east with the south-west.
    let mask = |place: usize| V::splat(if neighbourhood.mask() >> place & 1 == 1 { u64::MAX } else { 0 });
    let (falling, rising) = (mask(0), mask(2));
    let [mut above, mut middle] = [[V::splat(0); KINDS]; 2];
    for top in (0..rows.len()).rev() {
        let below = mem::replace(&mut middle, above);
        above = F::kinds::<V>(&rows[top]);
        if top + 2 >= rows.len() {
            continue;
        }
        let y = top + 1;
        let mut near = above;
        for kind in 0..KINDS {
            let (above, middle, below) = (above[kind], middle[kind], below[kind]);
            let west = middle.or(above.and(falling)).or(below.and(rising));
            let east = middle.or(above.and(rising)).or(below.and(falling));
            near[kind] = above.or(below).or(west.shl_words(1)).or(east.shr_words(1));
        }
        let lives = get::<V>(&rows[y - 1], WEST).and(get(&rows[y], INSIDE));
        let live = F::advance(&mut rows[y], lives, near);
        show(&mut rows[y], live);
    }
}

pub struct HistoryStates;

impl Family<1> for HistoryStates {
    /// Walls.
    #[inline(always)]
    fn kinds<V: Vector>(row: &VectorRow) -> [V; 1] {
        [get::<V>(row, STATE + 1).and(get(row, STATE + 2))]
    }

    /// A cell that changes goes to 1 or 2, or if it is marked to 3 or 4.
    #[inline(always)]
    fn advance<V: Vector>(row: &mut VectorRow, lives: V, [by_wall]: [V; 1]) -> V {
        let [ones, twos, fours]: [V; 3] = [get(row, STATE), get(row, STATE + 1), get(row, STATE + 2)];
        let lives = lives.and(twos.and(fours).or(ones.and(by_wall)).not());
        let (changes, is_marked) = (lives.xor(ones), fours.or(ones.and(twos)));
        put(row, STATE, lives);
        put(row, STATE + 1, select(changes, lives.xor(is_marked).not(), twos));
        put(row, STATE + 2, select(changes, is_marked.and(lives.not()), fours));
        lives
    }
}

pub struct SuperStates;

impl Family<17> for SuperStates {
    /// Nine kinds of state, and then for each higher plane the colours from 9 up that have its bit, and those that lack it.
    #[inline(always)]
    fn kinds<V: Vector>(row: &VectorRow) -> [V; 17] {
        let bits = Bits::<V>::of(row);
        let mut kinds = [bits.0[0].and(bits.0[3].or(bits.0[4])); 17];
        for plane in 1..5 {
            kinds[8 + plane] = kinds[0].and(bits.0[plane]);
            kinds[12 + plane] = kinds[0].and(bits.0[plane].not());
        }
        let [wall, plain, trail] = [bits.is(6), bits.is_any([1, 5]), bits.is_any([9, 11])];
        let named =
            [wall, plain, trail, bits.is(3), bits.is(7), bits.is(14), bits.is(18), bits.is(20), bits.is(22)];
        kinds[..9].copy_from_slice(&named);
        kinds
    }

    /// A later change overrides an earlier one.
    #[inline(always)]
    fn advance<V: Vector>(row: &mut VectorRow, lives: V, near: [V; 17]) -> V {
        let [by_wall, by_plain, by_trail, by_3, by_7, by_14, by_18, by_20, by_22, ..] = near;
        let by_colour = near[9].or(near[13]);
        let by_live = by_colour.or(by_plain).or(by_3).or(by_7);
        let now = Bits::<V>::of(row);
        let [ones, twos, fours, eights, sixteens] = now.0;
        let is_from_13 = sixteens.or(eights.and(fours).and(ones.or(twos)));

        let mut next = now;
        next.set(now.is(14), 0);
        next.set(now.is(16).and(by_live.or(by_14)), 14);
        next.set(now.is(18).and(by_22), 22);
        next.set(now.is(20).and(by_18).or(now.is(24).and(by_live.or(by_14).or(by_18))), 18);
        next.set(now.is(22).and(by_20), 20);

        let dies = ones.and(lives.not().or(by_wall));
        next.set(dies, 0);
        for (state, dead) in [(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)] {
            next.set(dies.and(now.is(state)), dead);
        }

        let is_born = lives.and(ones.or(now.is(6)).not());
        next.set(is_born, 1);
        next.set(is_born.and(by_live).and(by_plain.or(by_3).or(by_trail).not()), 13);
        let mut objects = by_plain.or(select(by_trail, by_3, by_7));
        for plane in 1..5 {
            objects = objects.or(near[8 + plane].and(near[12 + plane]));
        }
        let inherits = is_born.and(by_colour).and(objects.not());
        for plane in 1..5 {
            next.0[plane] = select(inherits, near[8 + plane], next.0[plane]);
        }
        next.set(is_born.and(now.is(4)), 3);
        next.set(is_born.and(now.is(8)), 7);

        next.set(by_wall.and(is_from_13.or(now.is_any([7, 8]))), 0);
        next.store(row);
        next.0[0]
    }
}

pub struct InvestigatorStates;

#[inline(always)]
pub fn counts_for_birth<V: Vector>(row: &VectorRow) -> V {
    Bits::of(row).is_any(Marked::FOR_BIRTH)
}

#[inline(always)]
pub fn counts_for_survival<V: Vector>(row: &VectorRow) -> V {
    Bits::of(row).is_any(Marked::FOR_SURVIVAL)
}

impl Family<4> for InvestigatorStates {
    #[inline(always)]
    fn kinds<V: Vector>(row: &VectorRow) -> [V; 4] {
        let bits = Bits::of(row);
        [bits.is(1), bits.is_any(Marked::KILLERS), bits.is_any(Marked::EGGS), bits.is_any(Marked::CATALYSTS)]
    }

    #[inline(always)]
    fn advance<V: Vector>(
        row: &mut VectorRow,
        survives: V,
        [by_live, by_killer, by_egg, by_catalyst]: [V; 4],
    ) -> V {
        let now = Bits::<V>::of(row);
        let is_born = by_egg.or(get::<V>(row, SAVED).and(by_live.or(by_catalyst.not())));
        let mut next = now;
        next.set(now.is(0).and(is_born).and(get(row, INSIDE)), 1);
        next.set(now.is(1).and(by_killer.or(survives.not())), 0);
        for first in Marked::BLINKING {
            next.set(now.is(first), first + 1);
            next.set(now.is(first + 1), first);
        }
        next.store(row);
        next.is_any(Marked::FOR_BIRTH)
    }
}
