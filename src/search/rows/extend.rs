//! Adding a row to a sequence, and looking ahead from it.

use parlor_base::{Budget, Result, memory};

use super::strip::{Strip, Wrap};
use super::successors::{RowSet, Successors};

/// A row near the newest.
#[derive(Clone, Copy)]
struct Near {
    /// How many places before the newest it is.
    back: usize,
    /// Which of the `Successors` leads on from its phase.
    successors: usize,
}

/// A row, and the same row one, two and three generations earlier.
#[derive(Clone, Copy)]
struct RowPhases {
    rows: [Near; 4],
    /// For each of the earlier three: the row below it if that is there already, and otherwise the row above
    /// it.
    beside: [usize; 3],
    /// The same for windows that give the same verdict on the same rows.
    kind: u16,
}

/// What is needed to add a row at one place in the period.
struct Step {
    /// The next generation of the row above it.
    result: Near,
    /// The generation before it, if that comes before it.
    earlier: Option<Near>,
    /// Those that it completes.
    windows: Vec<RowPhases>,
}

fn steps(strip: &Strip) -> Vec<Step> {
    let period = strip.period;
    let mut phases = vec![0; period];
    (0..period).for_each(|phase| phases[strip.place(phase) % period] = phase);
    // How many places after a row of this phase its next generation comes.
    let forward = |phase: usize| {
        let next = if phase + 1 == period { strip.advance * period } else { strip.place(phase + 1) };
        next as isize - strip.place(phase) as isize
    };
    let successors = |phase: usize| usize::from(phase + 1 == period && strip.wrap != Wrap::Plain);
    // From a row of `phase` that is so far back, to its generation before.
    let before = |(back, phase): (isize, usize)| {
        let earlier = (phase + period - 1) % period;
        (back + forward(earlier), earlier)
    };
    let near = |(back, phase): (isize, usize)| {
        Some(Near { back: back.try_into().ok()?, successors: successors(phase) })
    };
    let window = |latest: (isize, usize)| {
        let rows = [latest, before(latest), before(before(latest)), before(before(before(latest)))];
        let rows = [near(rows[0])?, near(rows[1])?, near(rows[2])?, near(rows[3])?];
        let beside =
            [1, 2, 3].map(|age| rows[age].back).map(|back| back.checked_sub(period).unwrap_or(back + period));
        let kind = rows[1..]
            .iter()
            .fold(0, |kind, row| kind << 2 | row.successors << 1 | usize::from(row.back >= period));
        rows.iter().any(|row| row.back == 0).then_some(RowPhases { rows, beside, kind: kind as u16 })
    };
    let step = |&phase: &usize| {
        // Where nothing advances, the last phase of a row comes after the first, which follows from it.
        let others =
            (0..phase.min(3)).filter(|_| strip.advance == 0).map(|other| ((phase - other) as isize, other));
        Step {
            result: Near { back: (period as isize - forward(phase)) as usize, successors: successors(phase) },
            earlier: near(before((0, phase))).filter(|earlier| earlier.back > 0),
            windows: [(0, phase)].into_iter().chain(others).filter_map(window).collect(),
        }
    };
    phases.iter().map(step).collect()
}

/// Its methods take a sequence that has at least four periods of rows, which may be empty ones before its
/// start.
pub struct Extender<const WORDS: usize> {
    period: usize,
    successors: Vec<Successors<WORDS>>,
    steps: Vec<Step>,
    /// The rows of recent windows, each with its verdict in the lowest bit.
    verdicts: Vec<u128>,
}

const VERDICT_BITS: u32 = 15;

impl<const WORDS: usize> Extender<WORDS> {
    pub fn bytes(strip: &Strip) -> usize {
        let tables = 1 + usize::from(strip.wrap != Wrap::Plain);
        tables * Successors::<WORDS>::MOST_BYTES + (size_of::<u128>() << VERDICT_BITS)
    }

    pub fn new(strip: &Strip, budget: Budget) -> Result<Self> {
        budget.check(Self::bytes(strip) as u128, "the table of rows")?;
        let wraps = if strip.wrap == Wrap::Plain { &[Wrap::Plain][..] } else { &[Wrap::Plain, strip.wrap] };
        Ok(Self {
            period: strip.period,
            successors: wraps.iter().map(|&wrap| Successors::new(strip, wrap)).collect::<Result<_>>()?,
            steps: steps(strip),
            verdicts: memory::zeroed(1 << VERDICT_BITS)?,
        })
    }

    /// The rows that may come next, at this place in the period.
    #[inline(always)]
    pub fn candidates(&self, rows: &[u16], place: usize) -> RowSet<WORDS> {
        let (period, Step { result, earlier, .. }) = (self.period, &self.steps[place]);
        let at = |back: usize| rows[rows.len() - back];
        let lower =
            self.successors[result.successors].lower_rows(at(2 * period), at(period), at(result.back));
        match *earlier {
            Some(Near { back, successors }) => {
                lower.and(&self.successors[successors].results(at(back + period), at(back)))
            }
            None => lower,
        }
    }

    /// Whether the three generations before the newest row can get one, two and three more rows.
    #[inline(always)]
    pub fn can_go_on(&mut self, rows: &[u16], place: usize) -> bool {
        let at = |back: usize| rows[rows.len() - 1 - back];
        let packed = |[a, b, c, d]: [u16; 4]| {
            u64::from(a) << 48 | u64::from(b) << 32 | u64::from(c) << 16 | u64::from(d)
        };
        for window in &self.steps[place].windows {
            let line = [0, 1, 2, 3].map(|age| at(window.rows[age].back));
            let beside = [at(window.beside[0]), at(window.beside[1]), at(window.beside[2])];
            let (high, low) = (packed(line), packed([beside[0], beside[1], beside[2], window.kind << 2 | 2]));
            let key = u128::from(high) << 64 | u128::from(low);
            let hash = (high.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ low)
                .wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let slot = (hash >> (64 - VERDICT_BITS)) as usize;
            if self.verdicts[slot] & !1 != key {
                self.verdicts[slot] = key | u128::from(self.look_ahead(window, line, beside));
            }
            if self.verdicts[slot] & 1 == 0 {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn look_ahead(&self, window: &RowPhases, line: [u16; 4], beside: [u16; 3]) -> bool {
        let from = |age: usize| &self.successors[window.rows[age].successors];
        let below = |age: usize| match window.rows[age].back >= self.period {
            true => RowSet::of(beside[age - 1]),
            false => from(age).lower_rows(beside[age - 1], line[age], line[age - 1]),
        };
        let (all_below_first, all_below_third) = (below(1), below(3).rows());
        let (from_second, from_third) = (from(2), from(3));
        for below_second in below(2).rows() {
            let mut two_below_second = RowSet::EMPTY;
            for below_first in all_below_first.and(&from_second.results(line[2], below_second)).rows() {
                two_below_second =
                    two_below_second.or(&from_second.lower_rows(line[2], below_second, below_first));
            }
            if two_below_second.is_empty() {
                continue;
            }
            for below_third in all_below_third.clone() {
                for two_below_third in from_third.lower_rows(line[3], below_third, below_second).rows() {
                    if !from_third.results(below_third, two_below_third).and(&two_below_second).is_empty() {
                        return true;
                    }
                }
            }
        }
        false
    }
}
