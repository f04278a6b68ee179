//! The census of a soup that never settles: the objects that last, and a code for each part that grows.
//!
//! What a part of linear growth lays or fires is its own, and is not counted. So the census is the same at whichever
//! generation it is taken.

use std::mem;

use md5::{Digest, Md5};
use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result};
use parlor_pattern::Snapshot;
use parlor_pattern::rule::Rule;

use super::classify::{Classifier, Objects, add};
use super::lasting::{CellSet, Sorted};
use crate::identify::{Ash, Doubt, Effort, Examined, Fate, Growth, Law, Request, examine};
use crate::names;
use crate::object::code::Label;
use crate::run::{Periodic, World};

/// How long pieces are watched, in turn, until the parts run alone. Each cuts at gaps of twice as many cells.
const WATCHES: [u64; 3] = [16, 64, 256];
/// The most cells times generations for one watch.
const AFFORDABLE: u64 = 1 << 20;
/// A part is followed for this many periods of a population, to find its own or that of its cells.
const PERIODS: u64 = 8;
/// By then its output reaches past the cells that were taken to be part of it.
const LEAST_OUTPUT: u64 = 4096;

/// Stands for all of a soup, or of a part, that has no other code.
pub fn unsettled(kind: &str) -> Label {
    Label { apgcode: format!("zz_{kind}").into(), name: None }
}

impl Classifier {
    /// The census of a soup on the plane, whatever became of it.
    pub fn count_soup(
        &mut self,
        start: &Snapshot,
        examined: &Examined,
        effort: Effort,
        progress: &mut Progress,
    ) -> Result<Objects> {
        let (world, fate) = (&self.world.clone(), &examined.fate);
        let law = match fate {
            Fate::Settles(ash) => return self.count(ash, progress),
            Fate::Grows { law, .. } | Fate::Undecided { doubt: Doubt::Source(law), .. } => Some(law),
            Fate::Undecided { doubt: Doubt::Chaos, .. } => return Ok(vec![(unsettled("explosive"), 1)]),
            // It was stopped by the caller's limits, and may be far from its end.
            Fate::Undecided { doubt, .. } if effort.has_limit() || matches!(doubt, Doubt::TooLarge(_)) => {
                return Ok(vec![(unsettled(fate.kind()), 1)]);
            }
            _ => None,
        };
        let (law, populations) = (law.filter(|law| law.growth == Growth::Linear), &examined.populations);
        let age = populations.len() as u64 - 1;
        let mut ash = Ash { pieces: Vec::new(), generation: age, examined_to: age };
        for watch in WATCHES.into_iter().filter(|watch| populations[age as usize] * watch <= AFFORDABLE) {
            let mut run = world.run(start)?;
            run.advance(age, progress)?;
            let mut sorted = Sorted::new(world, &run.snapshot()?, watch, progress)?;
            ash.pieces = mem::take(&mut sorted.lasting);
            let Some(law) = law else { break };
            if let Some(parts) = sorted.parts(world, 2 * watch as i64, progress)? {
                return self.count_parts(&parts, law.period, ash, progress);
            }
        }
        let mut objects = self.count(&ash, progress)?;
        add(&mut objects, &law.map_or(unsettled(fate.kind()), |law| linear(world, law, populations)), 1)?;
        Ok(objects)
    }

    /// The census of a soup that grows with that `period`, from its busy `parts` and the `ash` that lasts.
    fn count_parts(
        &mut self,
        parts: &[Snapshot],
        period: u64,
        mut ash: Ash,
        progress: &mut Progress,
    ) -> Result<Objects> {
        let (world, mut objects) = (&self.world.clone(), Vec::new());
        for cells in parts {
            let part = Part { world, cells };
            if let Some((label, period)) = part.linear_growth(period, progress)? {
                part.remove_output(period, &mut ash.pieces, progress)?;
                add(&mut objects, &label, 1)?;
                continue;
            }
            match examine(world, cells, Effort::of_a_soup(Request::default()), progress)?.fate {
                Fate::Settles(more) => self.add_all(&mut objects, &more, progress)?,
                fate => add(&mut objects, &unsettled(fate.kind()), 1)?,
            }
        }
        self.add_all(&mut objects, &ash, progress)?;
        Ok(objects)
    }
}

/// Busy cells that run the same alone.
struct Part<'a> {
    world: &'a World,
    cells: &'a Snapshot,
}

impl Part<'_> {
    /// Its code and its population's period, if it grows linearly. `period` is that of the whole soup's.
    fn linear_growth(&self, period: u64, progress: &mut Progress) -> Result<Option<(Label, u64)>> {
        let (mut run, mut populations) = (self.world.close_run(self.cells)?, Vec::new());
        while run.generation < PERIODS * period.max(32) {
            populations.try_push(run.population()?)?;
            run.advance(1, progress)?;
        }
        let law = Law::fit(&populations, progress)?.filter(|law| law.growth == Growth::Linear);
        Ok(law.map(|law| (linear(self.world, &law, &populations), law.period)))
    }

    /// Run for long enough and moved back, a puffer or gun lies on all that it has made so far.
    fn remove_output(&self, period: u64, objects: &mut Vec<Periodic>, progress: &mut Progress) -> Result<()> {
        let mut run = self.world.close_run(self.cells)?;
        let (mut dx, mut dy) = loop {
            run.advance(period, progress)?;
            match CellSet::of(&run)?.find(&self.cells.bits) {
                Some(shift) => break shift,
                None if run.generation >= PERIODS * period => return Ok(()),
                None => {}
            }
        };
        loop {
            run.advance(run.generation, progress)?;
            (dx, dy) = (2 * dx, 2 * dy);
            let (output, before) = (CellSet::of(&run)?, objects.len());
            objects.retain(|object| !output.holds(&object.cells, (dx, dy)));
            if objects.len() == before && run.generation >= LEAST_OUTPUT {
                return Ok(());
            }
        }
    }
}

/// Catagolue's code for linear growth, which Adam P. Goucher's apgsearch defines. It has the period of the law, the
/// least period of what is gained in that time, and three moments of what is gained in the second period: the first
/// in full, and the others by their MD5.
fn linear(world: &World, law: &Law, populations: &[u64]) -> Label {
    let period = law.period as usize;
    let latest = &populations[populations.len() - 2 * period..];
    let gains = |lag: usize| (0..period).map(move |at| i128::from(latest[at + lag]) - i128::from(latest[at]));
    let repeats = |lag: &usize| {
        period.is_multiple_of(*lag) && gains(period).skip(*lag).eq(gains(period).take(period - lag))
    };
    let lag = (1..period).find(repeats).unwrap_or(period);
    let [first, second, third] = [1, 2, 3].map(|power| gains(lag).map(|gain| gain.pow(power)).sum::<i128>());
    let digest = u128::from_be_bytes(Md5::digest(format!("{second}#{third}")).into());
    let apgcode = format!("yl{period}_{lag}_{first}_{digest:032x}");
    let name = names::of_object(&apgcode).filter(|_| world.rule == Rule::LIFE);
    Label { apgcode: apgcode.into(), name }
}
