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

use super::lasting::Sorted;
use crate::fate::{Doubt, Effort, Examined, Fate, Growth, Law, Request, examine};
use crate::names;
use crate::object::{CellSet, Classifier, Label, Objects, add};
use crate::report::Behaviour;
use crate::world::{Periodic, World};

/// How long pieces are watched, in turn, until the parts run alone. Each cuts at gaps of twice as many cells.
const WATCHES: [u64; 3] = [16, 64, 256];
/// The most cells times generations for one watch.
const AFFORDABLE: u64 = 1 << 20;
/// A part is followed for this many periods of a population, to find its own or that of its cells.
const PERIODS: u64 = 8;
/// By then its output reaches past the cells that were taken to be part of it.
const LEAST_OUTPUT: u64 = 4096;

/// Stands for all of a soup, or of a part, that has no other code.
pub fn unsettled(behaviour: Behaviour) -> Label {
    Label { apgcode: format!("zz_{behaviour}").replace(' ', "_").into(), name: None }
}

/// The census of a soup, whatever became of it.
pub fn count_soup(
    classifier: &mut Classifier,
    start: &Snapshot,
    Examined { fate, populations, .. }: &Examined,
    effort: Effort,
    progress: &mut Progress,
) -> Result<Objects> {
    let world = &classifier.world.clone();
    let law = match fate {
        Fate::Settles(ash) => return classifier.count(&ash.pieces, progress),
        Fate::Grows { law, .. } | Fate::Undecided { doubt: Doubt::Source(law), .. } => Some(law),
        Fate::Undecided { doubt: Doubt::Chaos, .. } => {
            return Ok(vec![(Label { apgcode: "zz_explosive".into(), name: None }, 1)]);
        }
        // It was stopped by the caller's limits and may be far from its end, or it fills a bounded board.
        Fate::Undecided { doubt, .. }
            if effort.has_limit() || matches!(doubt, Doubt::TooLarge(_)) || world.board.grid().is_some() =>
        {
            return Ok(vec![(unsettled(fate.behaviour()), 1)]);
        }
        _ => None,
    };
    let law = law.filter(|law| law.growth == Growth::Linear);
    let age = populations.len() - 1;
    // A code for linear growth says that the census is whole, so the first watch is then kept at any price.
    let is_affordable = |&watch: &u64| {
        populations[age] * watch * world.range() as u64 <= AFFORDABLE || law.is_some() && watch == WATCHES[0]
    };
    let mut lasting = Vec::new();
    for watch in WATCHES.into_iter().filter(is_affordable) {
        let mut run = world.trial(start)?;
        run.advance(age as u64, progress)?;
        let mut sorted = Sorted::new(world, &run.snapshot()?, watch, progress)?;
        lasting = mem::take(&mut sorted.lasting);
        let Some(law) = law else { break };
        if let Some(parts) = sorted.parts(world, 2 * watch as i64 * world.range(), progress)? {
            return count_parts(classifier, &parts, law.period, lasting, progress);
        }
    }
    let mut objects = classifier.count(&lasting, progress)?;
    add(&mut objects, &law.map_or(unsettled(fate.behaviour()), |law| linear(world, law, populations)), 1)?;
    Ok(objects)
}

/// The census of a soup that grows with that `period`, from its busy `parts` and the objects that are `lasting`.
fn count_parts(
    classifier: &mut Classifier,
    parts: &[Snapshot],
    period: u64,
    mut lasting: Vec<Periodic>,
    progress: &mut Progress,
) -> Result<Objects> {
    let world = &classifier.world.clone();
    let effort = Effort::new(Request { is_soup: true, ..Request::default() });
    let mut objects = Vec::new();
    for cells in parts {
        let part = Part { world, cells };
        if let Some((label, period)) = part.linear_growth(period, progress)? {
            part.remove_output(period, &mut lasting, progress)?;
            add(&mut objects, &label, 1)?;
            continue;
        }
        match examine(world, cells, effort, progress)?.fate {
            Fate::Settles(ash) => classifier.add_all(&mut objects, &ash.pieces, progress)?,
            fate => add(&mut objects, &unsettled(fate.behaviour()), 1)?,
        }
    }
    classifier.add_all(&mut objects, &lasting, progress)?;
    Ok(objects)
}

/// Busy cells that run the same alone.
struct Part<'a> {
    world: &'a World,
    cells: &'a Snapshot,
}

impl Part<'_> {
    /// Its code and its population's period, if it grows linearly. `period` is that of the whole soup's.
    fn linear_growth(&self, period: u64, progress: &mut Progress) -> Result<Option<(Label, u64)>> {
        let mut run = self.world.close_trial(self.cells)?;
        let mut populations = Vec::new();
        while run.generation < PERIODS * period.max(32) {
            populations.try_push(run.population()?)?;
            run.advance(1, progress)?;
        }
        let law = Law::fit(&populations, progress)?.filter(|law| law.growth == Growth::Linear);
        Ok(law.map(|law| (linear(self.world, &law, &populations), law.period)))
    }

    /// Run for long enough and moved back, a puffer or gun lies on all that it has made so far.
    fn remove_output(&self, period: u64, objects: &mut Vec<Periodic>, progress: &mut Progress) -> Result<()> {
        let mut run = self.world.close_trial(self.cells)?;
        let (mut dx, mut dy) = loop {
            run.advance(period, progress)?;
            match CellSet::of(&run.snapshot()?)?.moves_onto(self.cells, i64::MAX).next() {
                Some(shift) => break shift,
                None if run.generation >= PERIODS * period => return Ok(()),
                None => {}
            }
        };
        loop {
            run.advance(run.generation, progress)?;
            (dx, dy) = (2 * dx, 2 * dy);
            let output = CellSet::of(&run.snapshot()?)?;
            let before = objects.len();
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
