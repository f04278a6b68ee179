//! Laws that a population follows exactly: it repeats, or grows by a fixed rule from period to period.

use parlor_base::{Progress, Result};

use crate::world::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    None = 0,
    Linear = 1,
    Quadratic = 2,
}

/// Taken every `period` generations from any one since `start`, the population is a polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Law {
    pub growth: Growth,
    pub period: u64,
    pub start: u64,
    /// The generation of the newest sample, and the population there with its backward differences.
    last: u64,
    differences: [i128; 3],
}

/// The backward difference of that `order` at `index`, in steps of `lag`.
#[inline]
fn difference(samples: &[u64], index: usize, lag: usize, order: usize) -> i128 {
    const WEIGHTS: [&[i128]; 4] = [&[1], &[1, -1], &[1, -2, 1], &[1, -3, 3, -1]];
    WEIGHTS[order]
        .iter()
        .enumerate()
        .map(|(back, weight)| weight * i128::from(samples[index - back * lag]))
        .sum()
}

impl Law {
    /// The simplest law that the newer half of `populations` follows, which has one for each generation. A
    /// period that is too long for the half is looked for in the newer three quarters.
    pub fn fit(populations: &[u64], progress: &mut Progress) -> Result<Option<Self>> {
        for skipped in [populations.len() / 2, populations.len() / 4] {
            for growth in [Growth::None, Growth::Linear, Growth::Quadratic] {
                if let Some(lag) = least_lag(&populations[skipped..], growth as usize + 1, progress)? {
                    return Ok(Self::with_period(populations, growth, lag));
                }
            }
        }
        Ok(None)
    }

    /// `None` for a population that is falling, as a burning fuse's does, since that must end.
    fn with_period(samples: &[u64], growth: Growth, lag: usize) -> Option<Self> {
        let degree = growth as usize;
        let last = samples.len() - 1;
        let span = (degree + 1) * lag;
        let broken = (span..=last).rfind(|&index| difference(samples, index, lag, degree + 1) != 0);
        let rising = (last + 1 - lag..=last).all(|index| difference(samples, index, lag, degree) > 0);
        rising.then(|| Self {
            growth,
            period: lag as u64,
            start: broken.map_or(0, |index| index + 1 - span) as u64,
            last: last as u64,
            differences: [0, 1, 2]
                .map(|order| if order <= degree { difference(samples, last, lag, order) } else { 0 }),
        })
    }

    /// The cells gained each period or, for quadratic growth, how much that gain rises.
    pub fn rate(&self) -> i128 {
        self.differences[self.growth as usize]
    }

    /// The first generation from `generation` on that `predict` can tell of.
    pub fn aligned(&self, generation: u64) -> u64 {
        self.last + generation.saturating_sub(self.last).next_multiple_of(self.period)
    }

    /// The population at an `aligned` generation.
    pub fn predict(&self, generation: u64) -> i128 {
        let periods = i128::from((generation - self.last) / self.period);
        let [population, gain, rise] = self.differences;
        (population + periods * gain).saturating_add((periods * (periods + 1) / 2).saturating_mul(rise))
    }

    /// Runs on as near to `until` as the period allows, in ever longer leaps, while the law holds. Returns
    /// whether it held all the way.
    pub fn holds(&self, run: &mut Trial, until: u64, progress: &mut Progress) -> Result<bool> {
        let until = until - (until - self.last) % self.period;
        while run.generation < until {
            let next = self.aligned(2 * run.generation).min(until);
            run.advance(next - run.generation, progress)?;
            if i128::from(run.population()?) != self.predict(next) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The least lag at which every difference of that `order` is zero.
fn least_lag(samples: &[u64], order: usize, progress: &mut Progress) -> Result<Option<usize>> {
    // A lone blip in a long calm would be searched for anew at every lag, so look first where the last failed.
    let mut blip = 0;
    // Each lag is checked for half a period, and for at least a few samples. `Law::holds` is the real test.
    for lag in 1..=2 * samples.len().saturating_sub(16) / (2 * order + 1) {
        let span = order * lag;
        let suspects = [blip, blip + span].into_iter().filter(|index| (span..samples.len()).contains(index));
        if suspects.into_iter().all(|index| difference(samples, index, lag, order) == 0) {
            progress.poll(0.0)?;
            match (span..samples.len()).rfind(|&index| difference(samples, index, lag, order) != 0) {
                Some(index) => blip = index - span,
                None => return Ok(Some(lag)),
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(population: impl Fn(u64) -> u64) -> Option<Law> {
        Law::fit(&(0..1000).map(population).collect::<Vec<_>>(), &mut Progress::none()).unwrap()
    }

    #[test]
    fn a_law_has_the_least_period_and_the_first_generation_that_fit() {
        let population = |time: u64| if time < 77 { 1 } else { 50 + 5 * (time / 30) + time % 6 };
        let law = fit(population).unwrap();
        assert_eq!((law.growth, law.period, law.start, law.rate()), (Growth::Linear, 30, 77, 5));
        let far = law.aligned(1_000_000);
        assert_eq!(law.predict(far), population(far).into());
    }

    #[test]
    fn quadratic_growth_is_predicted_exactly() {
        let population = |time: u64| 9 + time * time / 14 + time % 2;
        let law = fit(population).unwrap();
        assert_eq!((law.growth, law.period), (Growth::Quadratic, 14));
        let far = law.aligned(1 << 30);
        assert_eq!(law.predict(far), population(far).into());
    }

    #[test]
    fn a_falling_or_irregular_population_has_no_law() {
        assert_eq!(fit(|time| 5000 - time), None);
        assert_eq!(fit(|time| time + time.isqrt()), None);
        assert_eq!(fit(|time| 10 + u64::from(time == 900)), None);
    }
}
