//! Running one soup by itself, on the general engines: on a bounded board, or because it is unusual.

use parlor_base::{Progress, Result};
use parlor_pattern::{Bitmap, Board, Snapshot};

use super::{LONG_LIFE, Outcome, Source};
use crate::census::{Classifier, unsettled};
use crate::identify::{Ash, Attempt, Effort, Fate, Verdict, examine, lifespan};
use crate::run::{Run, World};

/// A soup's population is taken this often: a multiple of the periods of nearly all that soups leave.
const STRIDE: u64 = 24;
/// A soup that lasts longer or grows larger is rare, and is handed to `examine`.
const USUAL_LIFESPAN: u64 = 24_000;
const USUAL_POPULATION: u64 = 4_000;

pub struct Alone {
    world: World,
    effort: Effort,
    run: Run,
    classifier: Classifier,
}

impl Alone {
    pub fn new(world: World, effort: Effort) -> Result<Self> {
        let (run, classifier) = (world.close_run(&Bitmap::default().into())?, Classifier::new(&world)?);
        Ok(Self { world, effort, run, classifier })
    }

    pub fn outcome(&mut self, source: &Source, number: u64, progress: &mut Progress) -> Result<Outcome> {
        match source {
            Source::Seeds { density } => self.run.randomize(number, *density)?,
            Source::Catagolue { .. } => self.run.restore(&source.on_the_plane(number)?.into(), 0)?,
        }
        let start = self.run.snapshot()?;
        // Close to a limit, the quick proof may succeed where that of the same soup by itself would not.
        let is_quick = matches!(source, Source::Seeds { .. }) || !self.effort.has_limit();
        if self.world.board == Board::Plane
            && is_quick
            && let Some(ash) = self.settle_quickly(progress)?
        {
            return self.settled(&start, &ash, progress);
        }
        let examined = examine(&self.world, &start, self.effort, progress)?;
        let objects = match (&examined.fate, source) {
            (Fate::Settles(ash), _) => return self.settled(&start, ash, progress),
            (fate, Source::Seeds { .. }) => vec![(unsettled(fate.kind()), 1)],
            (_, Source::Catagolue { .. }) => {
                self.classifier.count_soup(&start, &examined, self.effort, progress)?
            }
        };
        Ok(Outcome { objects, lifespan: None })
    }

    fn settled(&mut self, start: &Snapshot, ash: &Ash, progress: &mut Progress) -> Result<Outcome> {
        let lifespan = lifespan(&self.world, start, ash, LONG_LIFE, progress)?;
        Ok(Outcome { objects: self.classifier.count(ash, progress)?, lifespan })
    }

    /// Tries the proof only when the population has been calm for a while.
    fn settle_quickly(&mut self, progress: &mut Progress) -> Result<Option<Ash>> {
        const WATCH: u64 = 64;
        // Newest first. Five strides are a multiple of a pentadecathlon's period.
        let mut recent = [u64::MAX; 8];
        let (run, mut next_try, mut pause) = (&mut self.run, 0, STRIDE);
        while run.generation + STRIDE + WATCH <= USUAL_LIFESPAN.min(self.effort.generations) {
            run.advance(STRIDE, progress)?;
            recent.rotate_right(1);
            recent[0] = run.population()?;
            if recent[0] > USUAL_POPULATION.min(self.effort.population) {
                break;
            }
            let calm = recent[..2] == recent[1..3] || recent[..3] == recent[5..];
            if calm && run.generation >= next_try {
                let attempt = Attempt { cells: run.cells()?, generation: run.generation, window: WATCH };
                next_try = match attempt.prove(&self.world, None, progress)? {
                    Verdict::Settled(ash) => return Ok(Some(ash)),
                    Verdict::MayMeet(generation) => generation.max(run.generation + pause),
                    Verdict::Restless => run.generation + pause,
                };
                pause += pause / 2;
            }
        }
        Ok(None)
    }
}
