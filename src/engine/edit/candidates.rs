//! The cells that `find` looks through, 64 at a time.
//!
//! Each live cell might be the first of the pattern sought. A word of such candidates is masked by the word at each place
//! that must be alive or dead, until none is left.

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Progress, Result, memory};
use parlor_pattern::{Bitmap, Board};
use rustc_hash::FxHashMap;

/// A cell that must be in a state, counted from the first live one.
#[derive(Clone, Copy)]
pub struct Demand {
    pub dx: i32,
    pub dy: i32,
    pub state: u8,
}

pub struct Candidates {
    board: Board,
    /// By (y, x), where x is a multiple of 64.
    words: FxHashMap<(i64, i64), u64>,
    /// The same in reading order.
    in_order: Vec<((i64, i64), u64)>,
    budget: Budget,
}

fn bits(word: u64) -> impl Iterator<Item = i64> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros().into())
}

impl Candidates {
    pub fn new(live: &Bitmap, board: Board, budget: Budget) -> Result<Self> {
        budget.check(live.aligned().count() as u128 * 80, "the search")?;
        let in_order = memory::collected(live.aligned())?;
        let mut words = FxHashMap::default();
        words.try_reserve(in_order.len())?;
        in_order.iter().for_each(|&(place, word)| *words.entry(place).or_default() |= word);
        Ok(Self { board, words, in_order, budget })
    }

    fn word_at(&self, x: i64, y: i64) -> u64 {
        let word = |x: i64| u128::from(self.words.get(&(y, x)).copied().unwrap_or(0));
        ((word(x & !63) | word((x & !63) + 64) << 64) >> (x & 63)) as u64
    }

    /// Which of the `wanted` cells from (x, y) rightwards are alive, as seen across any joined edges.
    fn alive(&self, x: i64, y: i64, wanted: u64) -> u64 {
        let ends = [wanted.trailing_zeros(), wanted.ilog2()].map(|bit| x + i64::from(bit));
        if self.board.extent().is_none_or(|grid| ends.iter().all(|&x| grid.area().contains(x, y))) {
            return wanted & self.word_at(x, y);
        }
        let seen = |bit: i64| self.board.resolve(x + bit, y).map_or(0, |(x, y)| self.word_at(x, y) & 1);
        bits(wanted).fold(0, |word, bit| word | seen(bit) << bit)
    }

    /// The live cells from which all the demands are met, as far as being alive or dead goes.
    pub fn places(&self, demands: &[Demand], progress: &mut Progress) -> Result<Vec<(i64, i64)>> {
        let mut places = Vec::new();
        let mut tested = 0u64;
        for &((y, x), mut candidates) in &self.in_order {
            for demand in demands {
                if candidates == 0 {
                    break;
                }
                let alive = self.alive(x + i64::from(demand.dx), y + i64::from(demand.dy), candidates);
                candidates = if demand.state == 0 { candidates & !alive } else { alive };
                tested += 1;
                if tested.is_multiple_of(1 << 12) {
                    progress.poll(0.0)?;
                }
            }
            bits(candidates).try_for_each(|bit| places.try_push((x + bit, y)))?;
            self.budget.check(size_of_val(&places[..]) as u128, "the list of places")?;
        }
        Ok(places)
    }
}
