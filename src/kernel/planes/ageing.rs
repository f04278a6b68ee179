//! Generations on bit planes: a cell that is not dead, and does not live on, grows one older until its state is the last.

use std::mem;

use super::{INSIDE, LIVE, MOST_PLANES, STATE, any_of, get, put};
use crate::column::{Column, VectorRow};
use crate::{Job, Line, Logic, Vector};

#[derive(Clone, Copy)]
pub struct Ageing<V> {
    planes: usize,
    /// Ones for each bit that the last state lacks. No state is higher, so only that has all the others.
    not_in_last: [V; MOST_PLANES],
}

impl<V: Vector> Ageing<V> {
    /// For three states or more.
    #[inline(always)]
    pub fn new(states: usize) -> Self {
        let mut not_in_last = [V::splat(0); MOST_PLANES];
        for (plane, mask) in not_in_last.iter_mut().enumerate() {
            *mask = V::splat(if (states - 1) >> plane & 1 == 0 { u64::MAX } else { 0 });
        }
        Self { planes: (states - 1).ilog2().max(1) as usize + 1, not_in_last }
    }

    /// Makes the live plane.
    #[inline(always)]
    pub fn start(&self, rows: &mut [VectorRow]) {
        for row in rows {
            put(row, LIVE, get::<V>(row, STATE).and(any_of::<V>(row, 1..self.planes).not()));
        }
    }

    /// Changes the row's states and its live plane. The loops are of a fixed length, so that they are unrolled.
    #[inline(always)]
    pub fn advance(&self, row: &mut VectorRow, would_live: V) {
        let ones: V = get(row, STATE);
        let mut is_last = ones.or(self.not_in_last[0]);
        let mut is_dying = V::splat(0);
        for plane in 1..MOST_PLANES {
            if plane == self.planes {
                break;
            }
            let bit: V = get(row, STATE + plane);
            is_last = is_last.and(bit.or(self.not_in_last[plane]));
            is_dying = is_dying.or(bit);
        }
        let lives = would_live.and(get(row, INSIDE)).and(is_dying.not());
        let is_older = lives.or(is_last).not();
        put(row, LIVE, lives);
        put(row, STATE, is_dying.and(ones.not()).and(is_older).or(lives));
        let mut carry = ones;
        for plane in 1..MOST_PLANES {
            if plane == self.planes {
                break;
            }
            let bit: V = get(row, STATE + plane);
            put(row, STATE + plane, bit.xor(carry).and(is_older));
            carry = carry.and(bit);
        }
    }
}

/// Generations at range 1, with both halves of each in one sweep. Storing the answers would take as long as finding them.
pub struct AgeingSweeps<'a> {
    /// The tiles' rows, one more on either side for each generation, and a last that may hold anything.
    pub rows: &'a mut [VectorRow],
    pub generations: usize,
    pub states: usize,
}

impl Job for AgeingSweeps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let (ageing, end) = (Ageing::<V>::new(self.states), self.rows.len());
        ageing.start(self.rows);
        for done in 0..self.generations {
            logic.sweep(AgeingColumn { rows: &mut self.rows[done..end - done], ageing });
        }
    }
}

struct AgeingColumn<'a, V> {
    rows: &'a mut [VectorRow],
    ageing: Ageing<V>,
}

impl<V: Vector> Column<V> for AgeingColumn<'_, V> {
    #[inline(always)]
    fn has_rows(&self) -> bool {
        self.rows.len() >= 5
    }

    #[inline(always)]
    fn line(&self, row: usize) -> Line<V> {
        let live: V = get(&self.rows[row], LIVE);
        Line::new(live.shl_words(1), live, live.shr_words(1))
    }

    #[inline(always)]
    fn put(&mut self, [first, second]: [V; 2]) {
        self.ageing.advance(&mut self.rows[1], first);
        self.ageing.advance(&mut self.rows[2], second);
        self.rows = &mut mem::take(&mut self.rows)[2..];
    }
}
