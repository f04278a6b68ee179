//! The search by rows, after David Eppstein's gfind ("Searching for Spaceships", 2000) and Matthias
//! Merzenich's qfind.
//!
//! The rows of all P phases are interleaved in one sequence, in the order in which the pattern passes through
//! them. The rows above and below one in its own phase are then P places before and after it, and its next
//! generation is a few places after it. So a new row is bound only by three that are already there, and
//! `successors` gives all that will do. Before it is taken, `extend` looks whether the three generations
//! before it can each get more rows.
//!
//! The last 2P rows are all that matters to what follows. They are a state in a de Bruijn graph, and a
//! pattern is a path from the empty state back to it. The graph is finite, so a search that drops the states
//! it has seen comes to an end at any length. A part is a sequence. Exploring it adds a row to each phase,
//! which makes the search breadth first, or several rows once many parts are waiting.

mod extend;
mod strip;
mod successors;

use parlor_base::memory::{self, TryPush};
use parlor_base::{Budget, Error, Result, mix};

use self::extend::Extender;
pub use self::strip::Strip;
use self::strip::{Axis, Wrap};
use self::successors::{RowSet, Rows};
use crate::group::FLIP_X;
use crate::tree::{Explorer, Outcome, Part, Timer, Turn};
use crate::velocity::Velocity;

pub fn explorer(strip: Strip, budget: Budget) -> Result<Box<dyn Explorer>> {
    match strip.bits {
        ..=6 => RowSearch::<1>::boxed(strip, budget),
        7 => RowSearch::<2>::boxed(strip, budget),
        8 => RowSearch::<4>::boxed(strip, budget),
        9 => RowSearch::<8>::boxed(strip, budget),
        10 => RowSearch::<16>::boxed(strip, budget),
        11 => RowSearch::<32>::boxed(strip, budget),
        _ => RowSearch::<64>::boxed(strip, budget),
    }
}

/// The sequence that is being extended.
struct Sequence {
    strip: Strip,
    /// After `start` empty ones.
    rows: Vec<u16>,
    start: usize,
    /// Whether its mirror image is as good as itself.
    is_reversible: bool,
    /// For each shorter period, how far apart the rows of a run are that it would make equal.
    shorter_periods: Vec<usize>,
    longest: usize,
}

impl Sequence {
    fn new(strip: Strip) -> Self {
        let period = strip.period;
        let fractions = Velocity { dx: 0, dy: strip.advance as i64, period: period as i64 }.fractions();
        let shorter_periods = fractions.map(|fraction| strip.run() * fraction.period as usize / period);
        Self {
            rows: Vec::new(),
            start: 4 * period,
            is_reversible: strip.axis.is_none()
                && !strip.is_shifted()
                && strip.table.turned(FLIP_X) == strip.table,
            shorter_periods: shorter_periods.filter(|_| strip.wrap == Wrap::Plain).collect(),
            longest: 0,
            strip,
        }
    }

    fn own(&self) -> &[u16] {
        &self.rows[self.start..]
    }

    /// The shorter periods that it does not have, a bit each, and whether that is all of them.
    fn periods_ruled_out(&self) -> (u64, bool) {
        if self.strip.wrap == Wrap::Flip {
            let is_lopsided = self.own().iter().any(|&row| row != self.strip.flipped(row));
            return (is_lopsided.into(), is_lopsided);
        }
        let differs = |&apart: &usize| {
            self.own()
                .chunks(self.strip.run())
                .any(|run| run.iter().skip(apart).zip(run).any(|(one, other)| one != other))
        };
        let bits = self.shorter_periods.iter().fold(0, |bits, apart| bits << 1 | u64::from(differs(apart)));
        (bits, bits.count_ones() as usize == self.shorter_periods.len())
    }

    fn empty_rows_at_end(&self) -> usize {
        self.own().iter().rev().take_while(|&&row| row == 0).count()
    }

    /// Notes a pattern that the newest row completes, and says whether anything may follow that row.
    #[inline(always)]
    fn note_end(&self, next_place: usize, outcome: &mut Outcome) -> bool {
        let (period, length) = (self.strip.period, self.rows.len());
        let empty = self.empty_rows_at_end();
        if self.strip.end_axes.is_empty() {
            if empty < 2 * period {
                return true;
            }
            let (ruled_out, is_exact) = self.periods_ruled_out();
            if is_exact {
                outcome.found.push(vec![self.strip.cells(self.own(), None)]);
            }
            // Patterns of shorter periods may still make up the whole period together.
            return !is_exact && ruled_out != 0 && empty < 3 * period;
        }
        for &axis in self.strip.end_axes.iter().filter(|_| next_place == 0) {
            let image = length - period * if axis == Axis::Odd { 3 } else { 2 };
            if self.rows[length - period..] == self.rows[image..image + period] && self.periods_ruled_out().1
            {
                outcome.found.push(vec![self.strip.cells(self.own(), Some(axis))]);
            }
        }
        empty < 4 * period
    }

    /// Of all that decides how it can go on. At 128 bits, two states are never expected to share one.
    fn fingerprint(&self, turn: Turn) -> u128 {
        let state = &self.rows[self.rows.len() - 2 * self.strip.period..];
        let length = if self.strip.length.is_some() { self.own().len() } else { 0 };
        let gap = self.empty_rows_at_end().max(state.len());
        let add =
            |(one, other): (u64, u64), word: u64| (mix(other ^ word), mix(one.wrapping_add(word)) ^ other);
        let mut rest = add((1, 2), (length as u64) << 32 | (gap as u64) << 16 | self.periods_ruled_out().0);
        if turn.max_population.is_some() {
            rest = self.strip.populations(self.own()).fold(rest, add);
        }
        let hash = |is_flipped: bool| {
            let seen = |row: u16| u64::from(if is_flipped { self.strip.flipped(row) } else { row });
            let words = state.chunks(5).map(|rows| rows.iter().fold(0, |word, &row| word << 12 | seen(row)));
            let (one, other) = words.fold(rest, add);
            u128::from(one) << 64 | u128::from(other)
        };
        if self.is_reversible { hash(false).min(hash(true)) } else { hash(false) }
    }

    /// Makes a part of it.
    fn leave(&mut self, turn: Turn, outcome: &mut Outcome) -> Result<()> {
        if turn
            .max_population
            .is_some_and(|most| self.strip.populations(self.own()).all(|count| count > most))
        {
            return Ok(());
        }
        let length = self.own().len();
        if length > self.longest {
            self.longest = length;
            outcome.partial = Some((length, self.strip.cells(self.own(), None)));
        }
        let is_state = length.is_multiple_of(self.strip.period) && !turn.wants_every_path;
        outcome.left.try_push((memory::copied(self.own())?.into(), is_state.then(|| self.fingerprint(turn))))
    }
}

struct RowSearch<const WORDS: usize> {
    sequence: Sequence,
    extender: Extender<WORDS>,
    limit: usize,
    /// For each row that is being tried, the others for its place, and that place in the period.
    stack: Vec<(Rows<WORDS>, usize)>,
}

impl<const WORDS: usize> RowSearch<WORDS> {
    fn boxed(strip: Strip, budget: Budget) -> Result<Box<dyn Explorer>> {
        let extender = Extender::<WORDS>::new(&strip, budget)?;
        Ok(Box::new(Self {
            extender,
            limit: strip.limit(),
            sequence: Sequence::new(strip),
            stack: Vec::new(),
        }))
    }

    #[inline(always)]
    fn descend(&mut self, place: usize) {
        let (strip, own) = (&self.sequence.strip, self.sequence.own());
        let mut rows = self.extender.candidates(&self.sequence.rows, place);
        if own.len() >= self.limit {
            rows = rows.and(&if strip.end_axes.is_empty() { RowSet::of(0) } else { RowSet::EMPTY });
        }
        // A pattern can start in any phase, unless it moves across the strip and so fits only from some.
        let last_start = if strip.is_shifted() { strip.period - 1 } else { 0 };
        if own.len() == last_start && own.iter().all(|&row| row == 0) {
            rows.remove_empty_row();
        }
        self.stack.push((rows.rows(), place));
    }

    /// Tries every way to lengthen the sequence to `end`, or stops short once it is late.
    fn extend(&mut self, end: usize, turn: Turn, timer: &mut Timer, outcome: &mut Outcome) -> Result<()> {
        let period = self.sequence.strip.period;
        self.stack.clear();
        self.descend(self.sequence.own().len() % period);
        while let Some((candidates, place)) = self.stack.last_mut() {
            let place = *place;
            let Some(row) = candidates.next() else {
                self.stack.pop();
                self.sequence.rows.pop();
                continue;
            };
            self.sequence.rows.push(row);
            timer.step();
            let next_place = if place + 1 == period { 0 } else { place + 1 };
            if self.extender.can_go_on(&self.sequence.rows, place)
                && self.sequence.note_end(next_place, outcome)
            {
                if self.sequence.own().len() < end && !timer.is_late() && outcome.found.is_empty() {
                    self.descend(next_place);
                    continue;
                }
                self.sequence.leave(turn, outcome)?;
            }
            self.sequence.rows.pop();
        }
        Ok(())
    }
}

impl<const WORDS: usize> Explorer for RowSearch<WORDS> {
    fn bytes(&self) -> usize {
        Extender::<WORDS>::bytes(&self.sequence.strip)
    }

    fn explore(&mut self, parts: &[Part], turn: Turn) -> Result<Outcome> {
        let Strip { period, bits, .. } = self.sequence.strip;
        let mut outcome = Outcome::default();
        let mut timer = Timer::new(turn);
        for part in parts {
            if part.iter().any(|row| row >> bits != 0) {
                return Err(Error::input("the saved search has a row that is too wide; start it again"));
            }
            let end = (part.len() / period + if turn.is_crowded { 4 } else { 1 }) * period;
            self.sequence.rows.resize(self.sequence.start, 0);
            self.sequence.rows.try_reserve(end)?;
            self.sequence.rows.extend_from_slice(part);
            let first_left = outcome.left.len();
            self.extend(end, turn, &mut timer, &mut outcome)?;
            if turn.is_crowded {
                outcome.left[first_left..].reverse();
            }
            outcome.begun += 1;
            if timer.is_late() || !outcome.found.is_empty() {
                break;
            }
        }
        Ok(outcome)
    }
}
