//! Telling an explosion into chaos, which no law will fit and HashLife cannot leap, from orderly growth.
//!
//! What grows by a law is made of the same few parts, over and over. In chaos, hardly two places look alike.

use std::hash::BuildHasher;

use parlor_base::Result;
use parlor_base::memory::TryPush;
use parlor_pattern::Snapshot;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hints;

/// Eight times the ash of the largest methuselahs of Life, which is what the most symmetric soup might leave.
pub const LEAST_POPULATION: u64 = 1 << 15;
/// By now, whatever order a fast explosion has outweighs the soup that it came from.
const LEAST_GENERATIONS: usize = 256;
/// A view is a square of this side, with the first cell of a run of live ones at its top left.
const SIDE: usize = 32;
const LEAST_VIEWS: usize = 2048;

/// Whether the population grew faster than time through two doublings of it.
pub fn is_explosive(history: &[u64]) -> bool {
    history.len() > LEAST_GENERATIONS
        && hints::outgrows_time(history)
        && hints::outgrows_time(&history[..history.len() / 2])
}

/// Whether 15 views in 16 are unlike all the others. An orderly front may leave a texture in which 7 in 8 are.
pub fn is_chaos(cells: &Snapshot) -> Result<bool> {
    let many_states = cells.states.live_cells()?;
    let place = |at: i64| (at.div_euclid(SIDE as i64), at.rem_euclid(SIDE as i64) as usize);
    let mut squares = FxHashMap::<_, [u32; SIDE]>::default();
    for (x, y, word) in cells.bits.words().chain(many_states.words()) {
        let (across, column) = place(x);
        let (down, row) = place(y);
        squares.try_reserve(3)?;
        for next in 0..3 {
            let part = (u128::from(word) << column >> (next * SIDE)) as u32;
            squares.entry((across + next as i64, down)).or_default()[row] |= part;
        }
    }
    let mut views = Vec::new();
    for &(across, down) in squares.keys() {
        let row = |y: usize| {
            let half = |next| squares.get(&(across + next, down + (y / SIDE) as i64));
            [-1, 0, 1].map(|next| u64::from(half(next).map_or(0, |rows| rows[y % SIDE])))
        };
        let rows: [_; 2 * SIDE] = std::array::from_fn(row);
        for (y, &[before, own, _]) in rows[..SIDE].iter().enumerate() {
            let firsts = own & !(own << 1 | before >> (SIDE - 1));
            for x in (0..SIDE).filter(|x| firsts >> x & 1 == 1) {
                let line = |row: usize| ((rows[y + row][1] | rows[y + row][2] << SIDE) >> x) as u32;
                views.try_push(FxBuildHasher.hash_one(std::array::from_fn::<_, SIDE, _>(line)))?;
            }
        }
    }
    views.sort_unstable();
    let unique = views.chunk_by(u64::eq).filter(|alike| alike.len() == 1).count();
    Ok(views.len() >= LEAST_VIEWS && 16 * unique >= 15 * views.len())
}

#[cfg(test)]
mod tests {
    use parlor_pattern::{Area, Bitmap, Soup};

    use super::*;

    #[test]
    fn a_large_soup_is_chaos_and_copies_of_a_small_one_are_not() {
        let soup = |side, density| {
            Soup::new(1, density).unwrap().over(Area { x: -70, y: -9, width: side, height: side }).unwrap()
        };
        assert!(is_chaos(&soup(300, 0.5).into()).unwrap() && is_chaos(&soup(900, 0.03).into()).unwrap());
        let small = soup(37, 0.5);
        let copy = |index: i64| small.cells().map(move |(x, y)| (x + index % 9 * 37, y + index / 9 * 37));
        assert!(!is_chaos(&Bitmap::from_cells((0..81).flat_map(copy).collect()).unwrap().into()).unwrap());
    }
}
