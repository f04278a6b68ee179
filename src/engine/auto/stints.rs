//! When StreamLife takes HashLife's leaps. Like `policy`, this is given measurements, with times in seconds.

use super::policy::MARGIN;

/// HashLife's nodes are first sampled after this long, and again each time that its time has doubled.
const FIRST_SURVEY: f64 = 0.002;

/// StreamLife takes about twice as long for a node, so it must spare HashLife more than this part of them.
const ENOUGH_PASSING: f64 = 0.5;

/// A stint lasts so many times as long as HashLife has run. HashLife then runs until the next survey.
const STINT: f64 = 64.0;

/// After StreamLife has lost, HashLife runs so many times as long as StreamLife did.
const PENALTY: f64 = 8.0;

#[derive(Default)]
struct Laps {
    /// In all, and on the leap under way.
    spent: f64,
    on_leap: f64,
    /// That of the last leap, in generations a second.
    speed: f64,
}

#[derive(Default)]
pub struct Stints {
    hashlife: Laps,
    /// Since it was last called in.
    streamlife: Laps,
    is_streaming: bool,
    /// In HashLife's time.
    survey_due: f64,
}

impl Stints {
    pub fn is_streaming(&self) -> bool {
        self.is_streaming
    }

    pub fn is_survey_due(&self) -> bool {
        !self.is_streaming && self.hashlife.spent >= self.survey_due.max(FIRST_SURVEY)
    }

    /// Notes the part of HashLife's work that is on passing streams.
    pub fn surveyed(&mut self, passing_part: f64) {
        // One unlucky sample must not throw away what StreamLife has learnt.
        let enough = if self.streamlife.spent > 0.0 { ENOUGH_PASSING / 2.0 } else { ENOUGH_PASSING };
        (self.is_streaming, self.survey_due) = (passing_part > enough, 2.0 * self.hashlife.spent);
    }

    /// Notes time spent on a leap, and its length if it has landed. Returns false if StreamLife has lost: it is
    /// slower than HashLife, and has stopped gaining speed.
    pub fn record(&mut self, seconds: f64, landed: Option<f64>) -> bool {
        let laps = if self.is_streaming { &mut self.streamlife } else { &mut self.hashlife };
        (laps.spent, laps.on_leap) = (laps.spent + seconds, laps.on_leap + seconds);
        let Some(length) = landed else { return true };
        let (before, speed) = (laps.speed, length / laps.on_leap);
        (laps.speed, laps.on_leap) = (speed, 0.0);
        let has_lost = self.is_streaming && speed < self.hashlife.speed.min(MARGIN * before);
        self.is_streaming &= self.streamlife.spent < STINT * self.hashlife.spent;
        !has_lost
    }

    pub fn streamlife_lost(&mut self) {
        self.survey_due = self.survey_due.max(self.hashlife.spent + PENALTY * self.streamlife.spent);
        (self.streamlife, self.is_streaming) = (Laps::default(), false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After HashLife has run for a second, at 1,000 generations a second.
    fn surveyed(passing_part: f64) -> Stints {
        let mut stints = Stints::default();
        assert!(!stints.is_survey_due() && stints.record(1.0, Some(1000.0)) && stints.is_survey_due());
        stints.surveyed(passing_part);
        stints
    }

    #[test]
    fn streamlife_is_not_tried_without_streams() {
        let mut stints = surveyed(0.2);
        assert!(!stints.is_streaming() && stints.record(0.9, None) && !stints.is_survey_due());
        assert!(stints.record(0.2, None) && stints.is_survey_due());
    }

    #[test]
    fn streamlife_may_start_slowly_and_hashlife_looks_again_later() {
        let mut stints = surveyed(0.9);
        for length in [10.0, 100.0, 5000.0, 5000.0] {
            assert!(stints.record(1.0, Some(length)) && stints.is_streaming());
        }
        assert!(stints.record(STINT, None) && stints.is_streaming(), "a leap is not cut short");
        assert!(stints.record(1.0, Some(1e6)) && !stints.is_streaming() && !stints.is_survey_due());
        assert!(stints.record(1.0, None) && stints.is_survey_due());
        stints.surveyed(0.4);
        assert!(stints.is_streaming() && !surveyed(0.4).is_streaming(), "staying takes less than coming");
    }

    #[test]
    fn a_streamlife_that_stays_slower_loses_and_waits() {
        let mut stints = surveyed(0.9);
        assert!(stints.record(1.0, Some(500.0)) && !stints.record(1.0, Some(550.0)));
        stints.streamlife_lost();
        assert!(
            !stints.is_streaming() && stints.record(2.0 * PENALTY - 1.0, None) && !stints.is_survey_due()
        );
        assert!(stints.record(1.0, None) && stints.is_survey_due());
    }
}
