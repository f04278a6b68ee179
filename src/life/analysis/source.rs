//! Where linear growth comes from: a gun stays, and a puffer travels.

use super::growth::Law;
use super::run::World;
use super::survey::{Bond, Piece, Survey};
use crate::error::Result;
use crate::life::pattern::{Area, Bitmap};
use crate::memory;
use crate::progress::Progress;

/// How long pieces are watched, in turn. Only ships of a period up to the last are known as ships.
pub const WATCHES: [u64; 3] = [8, 32, 128];
/// A gun's cells may take this many of its population's periods to repeat.
const MOST_PERIODS: u64 = 48;
/// Long enough for a pattern to get over losing some of its pieces.
const RECOVERY: u64 = 1024;

pub enum Source {
    Gun { period: u64 },
    Puffer,
}

/// A pattern whose population follows a linear law.
pub struct Growing<'a> {
    pub world: &'a World,
    pub law: &'a Law,
    pub cells: &'a Bitmap,
    pub generation: u64,
    /// Around the whole pattern, soon after the law began.
    pub home: Area,
}

impl Growing<'_> {
    /// `None` if it is neither, or if its parts have not yet drawn far enough apart to tell.
    pub fn source(&self, progress: &mut Progress) -> Result<Option<Source>> {
        let mut survey = Survey::new(self.world, self.cells, Bond::Descent)?;
        // The first watch only lets each ship gather its sparks.
        for (round, watch) in [WATCHES[0]].into_iter().chain(WATCHES).enumerate() {
            survey.mark()?;
            for _ in 0..watch {
                progress.poll(0.0)?;
                survey.step()?;
            }
            if round > 0
                && let Some(source) = self.judge(&survey, progress)?
            {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }

    fn judge(&self, survey: &Survey, progress: &mut Progress) -> Result<Option<Source>> {
        // A gun's family takes in the ships that it fired while it was watched.
        let margin = (survey.before_mark + survey.since_mark) as i64;
        let Area { x, y, width, height } = self.home;
        let home =
            Area { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
        let at_home = |piece: &Piece| home.union(piece.reach) == home;
        let is_ship = |piece: &Piece| piece.motion.is_some_and(|motion| motion.moves());

        let pieces = survey.pieces()?;
        if pieces.iter().all(|piece| at_home(piece) || is_ship(piece)) {
            let busy = pieces.iter().any(|piece| piece.motion.is_none());
            let period = if busy { self.period_within(home, progress)? } else { None };
            return Ok(period.map(|period| Source::Gun { period }));
        }
        // What lies idle at home may be the anchor of a wick, so it is kept.
        let kept =
            pieces.iter().filter(|piece| !at_home(piece) || (piece.motion.is_some() && !is_ship(piece)));
        let kept = Bitmap::from_cells(memory::collected(kept.flat_map(|piece| piece.cells.cells()))?)?;
        let grows = self.keeps_up(&kept, self.generation + survey.before_mark, progress)?;
        Ok(grows.then_some(Source::Puffer))
    }

    /// The period with which the cells in `area` repeat in place.
    fn period_within(&self, area: Area, progress: &mut Progress) -> Result<Option<u64>> {
        let within = |&(x, y): &(i64, i64)| area.contains(x, y);
        let mut run = self.world.run(self.cells)?;
        let mut same_after = |generations: u64| -> Result<bool> {
            run.advance(generations, progress)?;
            Ok(run.cells()?.cells().filter(within).eq(self.cells.cells().filter(within)))
        };
        for period in (1..=MOST_PERIODS).map(|count| count * self.law.period) {
            if same_after(self.law.period)? {
                return Ok(same_after(period)?.then_some(period));
            }
        }
        Ok(None)
    }

    /// Whether `part` of the pattern, as it is at `generation`, grows alone just as fast as the whole.
    fn keeps_up(&self, part: &Bitmap, generation: u64, progress: &mut Progress) -> Result<bool> {
        let from = self.law.aligned(generation + RECOVERY);
        let to = self.law.aligned(from + RECOVERY);
        let mut run = self.world.run(part)?;
        run.advance(from - generation, progress)?;
        let before = i128::from(run.population()?);
        run.advance(to - from, progress)?;
        Ok(i128::from(run.population()?) - before == self.law.predict(to) - self.law.predict(from))
    }
}
