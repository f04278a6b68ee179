//! Generations, on the two-state circuits.
//!
//! The rectangle is cut into eight strips of rows, and one byte gathers whether the same cell of each strip is
//! in state 1. A cell's neighbours are then the bytes around its own, so the circuit takes plain loads, and
//! decides for eight rows at once. Its answers then age the cells.

use parlor_base::Result;
use parlor_pattern::rule::aged;

use super::{COLUMNS, Rectangle, at_least};
use crate::{Job, Line, Logic, Vector};

pub const STRIPS: usize = 8;

pub struct Ageing<'a> {
    rectangle: Rectangle<'a>,
    states: usize,
    /// A strip with its halo, in the rectangle's layout.
    gathered: &'a mut [u8],
}

impl<'a> Ageing<'a> {
    pub fn new(rectangle: Rectangle<'a>, states: usize, scratch: &'a mut Vec<u8>) -> Result<Self> {
        let gathered = at_least(scratch, (rectangle.height / STRIPS + 2) * rectangle.stride)?;
        Ok(Self { rectangle, states, gathered })
    }
}

impl Job for Ageing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Self { rectangle: Rectangle { width, height, cells, stride, next }, states, gathered } = self;
        let rows = height / STRIPS;
        gathered.fill(0);
        for strip in 0..STRIPS {
            for (bits, &state) in gathered.iter_mut().zip(&cells[strip * rows * stride..]) {
                *bits |= if state == 1 { 1 << strip } else { 0 };
            }
        }
        for row in 0..rows {
            for column in (0..width).step_by(COLUMNS) {
                let mut lives = [0u8; COLUMNS];
                for at in (0..COLUMNS).step_by(size_of::<V>()) {
                    let block = &gathered[row * stride + column + at..];
                    logic
                        .next(line::<V>(block), line(&block[stride..]), line(&block[2 * stride..]))
                        .store(&mut lives[at..]);
                }
                for strip in 0..STRIPS {
                    let y = strip * rows + row;
                    let now = &cells[(y + 1) * stride + column + 1..][..COLUMNS];
                    let next = &mut next[y * width + column..][..COLUMNS];
                    age(now, &lives, 1 << strip, states, next);
                }
            }
        }
    }
}

#[inline(always)]
fn line<V: Vector>(cells: &[u8]) -> Line<V> {
    Line::new(V::load(cells), V::load(&cells[1..]), V::load(&cells[2..]))
}

/// `aged` for a stretch of cells, which live where `lives` has `bit`.
#[inline(always)]
pub fn age(now: &[u8], lives: &[u8], bit: u8, states: usize, next: &mut [u8]) {
    for ((next, &state), &lives) in next.iter_mut().zip(now).zip(lives) {
        *next = aged(state, lives & bit != 0, states);
    }
}
