//! Running one soup to its objects.

use super::{Outcome, Source};
use crate::error::Result;
use crate::life::analysis::census::Classifier;
use crate::life::analysis::identify::{Ash, Attempt, Effort, Fate, Verdict, examine};
use crate::life::analysis::object::code::Label;
use crate::life::analysis::run::{Run, World};
use crate::life::board::Board;
use crate::life::pattern::Bitmap;
use crate::life::soup::catagolue_soup;
use crate::progress::Progress;

/// A soup's population is taken this often: a multiple of the periods of nearly all that soups leave.
const STRIDE: u64 = 24;
/// A soup that lasts longer or grows larger is rare, and is handed to `examine`.
const USUAL_LIFESPAN: u64 = 24_000;
const USUAL_POPULATION: u64 = 4_000;

/// What one thread keeps from soup to soup.
pub struct SoupRunner {
    world: World,
    effort: Effort,
    source: Source,
    run: Run,
    classifier: Classifier,
}

impl SoupRunner {
    pub fn new(world: World, effort: Effort, source: Source) -> Result<Self> {
        let (run, classifier) = (world.close_run(&Bitmap::default().into())?, Classifier::new(&world)?);
        Ok(Self { world, effort, source, run, classifier })
    }

    pub fn outcome(&mut self, number: u64, progress: &mut Progress) -> Result<Outcome> {
        Ok(Outcome { objects: self.objects(number, progress)?, lifespan: None })
    }

    fn start(&mut self, number: u64) -> Result<()> {
        match &self.source {
            Source::Seeds { density } => self.run.randomize(number, *density),
            Source::Catagolue { root, symmetry } => {
                self.run.restore(&catagolue_soup(&format!("{root}{number}"), *symmetry)?.into(), 0)
            }
        }
    }

    /// A soup that does not settle counts as one object, named for its fate.
    fn objects(&mut self, number: u64, progress: &mut Progress) -> Result<Vec<(Label, u64)>> {
        self.start(number)?;
        if self.world.board == Board::Plane {
            if let Some(ash) = self.settle_quickly(progress)? {
                return self.classifier.count(&ash, progress);
            }
            self.start(number)?;
        }
        match examine(&self.world, &self.run.snapshot()?, self.effort, progress)?.fate {
            Fate::Settles(ash) => self.classifier.count(&ash, progress),
            fate => Ok(vec![(Label { apgcode: format!("zz_{}", fate.kind()).into(), name: None }, 1)]),
        }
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
