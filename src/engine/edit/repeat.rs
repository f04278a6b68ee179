//! Patterns that come back as they were, and so have a past.

use num_bigint::{BigInt, BigUint};
use parlor_base::{Error, Kind, Progress, Result};
use parlor_pattern::{Board, Cells, Detector, Logical, Motion, Snapshot, islands, least_period, strides};

use super::wrapped;
use crate::Universe;

const LONGEST_PERIOD: u64 = 1 << 16;
/// A pattern that has doubled its side, and grown this much more, is taken not to come back.
const GROWTH: u64 = 1 << 8;
/// Cells that are further apart than this are first tried as separate objects.
const WIDEST_GAP: i64 = 32;

impl Universe {
    pub(super) fn snapshot(&self) -> Result<Snapshot> {
        Snapshot::new(self.cells()?, self.rule(), self.board(), self.generation(), self.budget())
    }

    /// Without moving the share that `progress` shows.
    pub(super) fn advance(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        progress.part(0.0, 0.0, |progress| {
            progress.poll(0.0)?;
            self.step(&generations.into(), progress)
        })
    }

    pub(super) fn after(&self, generations: u64, progress: &mut Progress) -> Result<Self> {
        let mut later = self.like(self.cells()?, self.rule().clone(), self.board())?;
        later.advance(generations, progress)?;
        Ok(later)
    }

    /// How it comes back, or `None` if it runs into a cycle that it is no part of, or keeps growing. Where neither is seen
    /// in time, that is an error.
    pub(super) fn motion(&self, progress: &mut Progress) -> Result<Option<Motion>> {
        let endless = [self.board() == Board::Plane; 2];
        let side = |run: &Self| Ok::<_, Error>(run.bounds()?.map(|bounds| bounds.width.max(bounds.height)));
        let widest = side(self)?.map(|side| 2u8 * side + GROWTH);
        let start = self.snapshot()?;
        let mut run = self.after(0, progress)?;
        let mut detector = Detector::new(usize::MAX);
        let mut age = 0;
        for stride in strides() {
            if let Some(gap) = detector.see(run.snapshot()?.fingerprint(endless), age)? {
                // Triangles that have moved by an odd number of cells point the other way.
                let keeps_the_grid = |&(dx, dy): &(i64, i64)| !self.is_on_triangles() || (dx ^ dy) & 1 == 0;
                return least_period(if self.is_on_triangles() { 2 * gap } else { gap }, |period| {
                    let shift = start.shift_to(&self.after(period, progress)?.snapshot()?, endless);
                    Ok(shift.filter(keeps_the_grid).map(|(dx, dy)| Motion { period, dx, dy }))
                });
            }
            if age > 3 * LONGEST_PERIOD {
                break;
            }
            run.advance(stride, progress)?;
            age += stride;
            if side(&run)? > widest {
                return Ok(None);
            }
        }
        let message = format!(
            "the pattern neither repeats within {LONGEST_PERIOD} generations nor settles or spreads, so its phases are not known"
        );
        Err(Error::new(Kind::Limit, message))
    }

    /// Goes back to cells that lead to these: the whole pattern repeats, or else its parts do and have not yet met.
    /// The count of generations stops at 0, or at 1 where odd generations differ.
    pub fn rewind(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        if generations == 0 {
            return Ok(());
        }
        let plain = self.to_pattern()?.unmarked(self.budget())?;
        let present = self.like(plain.cells, plain.rule, self.board())?;
        let cells = match present.whole_before(generations, progress)? {
            Some(cells) => cells,
            None => {
                let on_plane = present.like(present.cells()?, present.rule().clone(), Board::Plane)?;
                let cells = on_plane.parts_before(generations, WIDEST_GAP, progress)?;
                wrapped(cells, self.board(), false, self.budget())?
            }
        };
        let generation = match self.generation() {
            now if *now >= BigUint::from(generations) => now - generations,
            now => u8::from(self.rule().has_b0() && now.bit(0) != (generations % 2 == 1)).into(),
        };
        let mut replay = present.after(0, progress)?;
        replay.restore(cells.try_clone()?, generation.clone())?;
        replay.advance(generations, progress)?;
        if !replay.cells()?.equals(present.cells()?, self.budget())? {
            let message = format!(
                "the pattern's parts would have met within the last {generations} generations; go back fewer"
            );
            return Err(Error::new(Kind::Unsupported, message));
        }
        let markings = self.cells()?.combined(self.live_cells()?, Logical::Subtract, self.budget())?;
        self.restore(markings.combined(cells, Logical::Or, self.budget())?, generation)
    }

    /// `None` unless it is seen to repeat as a whole.
    fn whole_before(&self, generations: u64, progress: &mut Progress) -> Result<Option<Cells>> {
        let Motion { period, dx, dy } = match self.motion(progress) {
            Ok(Some(motion)) => motion,
            Err(error) if error.kind != Kind::Limit => return Err(error),
            _ => return Ok(None),
        };
        let periods = -BigInt::from(generations.div_ceil(period));
        let cells = self.after((period - generations % period) % period, progress)?.cells()?;
        cells.shifted(&(&periods * dx), &(&periods * dy), self.budget()).map(Some)
    }

    /// Cuts a pattern on the plane at its widest gaps below `gap`, and again each part that does not repeat.
    fn parts_before(&self, generations: u64, gap: i64, progress: &mut Progress) -> Result<Cells> {
        let whole = self.snapshot()?;
        for gap in (1..=gap).rev().filter(|gap| *gap <= 4 || gap.count_ones() == 1) {
            let parts = islands(&whole, gap)?;
            if parts.len() == 1 && gap < WIDEST_GAP {
                continue;
            }
            let mut earlier = Cells::default();
            for part in parts {
                let part = self.like(part.to_cells()?, self.rule().clone(), Board::Plane)?;
                let cells = match part.whole_before(generations, progress)? {
                    Some(cells) => cells,
                    None => part.parts_before(generations, gap - 1, progress)?,
                };
                earlier = earlier.combined(cells, Logical::Or, self.budget())?;
            }
            return Ok(earlier);
        }
        let (x, y) = whole.places().next().unwrap_or_default();
        let message = format!(
            "the cells at ({x}, {y}) do not repeat, so their past is not known; search for a predecessor instead"
        );
        Err(Error::new(Kind::Unsupported, message))
    }
}
