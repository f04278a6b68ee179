//! Where linear growth comes from: a gun stays, and a puffer travels.

use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Snapshot, least_period};

use super::growth::Law;
use crate::object::{Bond, Piece, Survey};
use crate::world::{Trial, World};

/// How long pieces are watched, in turn. The first watch only lets each ship gather its sparks, and only
/// ships of a period up to the last are known as ships.
const WATCHES: [u64; 5] = [8, 8, 32, 128, 256];
/// A gun's cells may take this many of its population's periods to repeat.
const MOST_PERIODS: u64 = 48;
/// Long enough for a pattern to get over losing some of its pieces.
const RECOVERY: u64 = 1024;

/// A gun or a puffer, with the whole pattern as it was when that was told.
pub struct Source {
    /// `None` for a puffer.
    pub gun_period: Option<u64>,
    pub cells: Snapshot,
    /// As for `Growing`.
    pub home: Area,
    pub affordable: u64,
}

/// A pattern whose population follows a linear law.
pub struct Growing<'a> {
    pub world: &'a World,
    pub law: &'a Law,
    pub cells: &'a Snapshot,
    pub generation: u64,
    /// Around the whole pattern, soon after the law began.
    pub home: Area,
    /// The most cells times generations for one watch.
    pub affordable: u64,
}

impl Growing<'_> {
    /// `None` if it is neither, or if its parts have not yet drawn far enough apart to tell.
    pub fn source(&self, run: &mut Trial, progress: &mut Progress) -> Result<Option<Source>> {
        let Self { home, affordable, .. } = *self;
        let source = |gun_period| Ok(Source { gun_period, cells: self.cells.try_clone()?, home, affordable });
        if self.grows_away_from_home(run, progress)? {
            return source(None).map(Some);
        }
        let Some(area) = self.area_that_only_ships_leave(progress)? else { return Ok(None) };
        let period = self.period_within(area, run, progress)?;
        period.filter(|&period| period > 1).map(|period| source(Some(period))).transpose()
    }

    /// Whether it grows just as fast without all that is busy at home. What lies idle there, or reaches far
    /// out, may be a wick or its anchor, so it is kept.
    fn grows_away_from_home(&self, run: &mut Trial, progress: &mut Progress) -> Result<bool> {
        let home = self.home.grown(96 * self.world.range());
        let surroundings = self.home.grown(128 * self.world.range());
        let near = only(self.cells, |(x, y)| surroundings.contains(x, y))?;
        let mut survey = Survey::new(self.world, &near, Bond::Descent)?;
        WATCHES[..2].iter().try_for_each(|&generations| survey.watch(generations, progress))?;
        let pieces = survey.pieces()?;
        let is_busy = |piece: &&Piece| piece.motion.is_none_or(|motion| motion.moves());
        let busy = pieces.iter().filter(is_busy).filter(|piece| home.union(piece.reach) == home);
        let mut busy = memory::collected(busy.flat_map(|piece| piece.cells.places()))?;
        busy.sort_unstable();

        run.restore(self.cells, self.generation)?;
        run.advance(survey.before_mark, progress)?;
        run.restore(&only(&run.snapshot()?, |cell| busy.binary_search(&cell).is_err())?, run.generation)?;
        let mut surplus = |from: u64| -> Result<(u64, i128)> {
            let generation = self.law.aligned(from + RECOVERY);
            run.advance(generation - run.generation, progress)?;
            Ok((generation, i128::from(run.population()?) - self.law.predict(generation)))
        };
        let (generation, before) = surplus(self.generation)?;
        Ok(surplus(generation)?.1 == before)
    }

    /// An area around home beyond which there are ships and nothing else.
    fn area_that_only_ships_leave(&self, progress: &mut Progress) -> Result<Option<Area>> {
        let abroad = only(self.cells, |(x, y)| !self.home.contains(x, y))?;
        let mut survey = Survey::new(self.world, &abroad, Bond::Descent)?;
        for generations in WATCHES {
            if survey.population() * generations > self.affordable {
                break;
            }
            survey.watch(generations, progress)?;
            // The margin holds the wreck of any ship that was cut in two.
            let area = self.home.grown((32 + survey.before_mark + generations) as i64 * self.world.range());
            let mut beyond = survey.pieces()?;
            beyond.retain(|piece| area.union(piece.reach) != area);
            if beyond.iter().all(|piece| piece.motion.is_some_and(|motion| motion.moves())) {
                return Ok((!beyond.is_empty()).then_some(area));
            }
        }
        Ok(None)
    }

    /// The least period with which the cells in `area` repeat in place. The population's may be shorter, or
    /// longer, since it also has the period of the ships.
    fn period_within(&self, area: Area, run: &mut Trial, progress: &mut Progress) -> Result<Option<u64>> {
        let within = |&(x, y, _): &(i64, i64, u8)| area.contains(x, y);
        let mut is_back_after = |run: &mut Trial, generations: u64| -> Result<bool> {
            run.advance(generations, progress)?;
            Ok(run.snapshot()?.cells().filter(within).eq(self.cells.cells().filter(within)))
        };
        run.restore(self.cells, 0)?;
        for _ in 0..MOST_PERIODS {
            if is_back_after(run, self.law.period)? {
                return least_period(run.generation, |period| {
                    run.restore(self.cells, 0)?;
                    Ok(is_back_after(run, period)?.then_some(period))
                });
            }
        }
        Ok(None)
    }
}

fn only(cells: &Snapshot, keep: impl Fn((i64, i64)) -> bool) -> Result<Snapshot> {
    cells.with_cells(cells.cells().filter(|&(x, y, _)| keep((x, y))))
}
