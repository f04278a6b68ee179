//! Identifying one pattern, and taking its census.

use num_bigint::{BigInt, BigUint};
use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::{Board, Cells, Pattern, Snapshot};
use rustc_hash::FxHashMap;

use crate::census::{ObjectCounts, count_soup, unsettled};
use crate::fate::{Ash, Effort, Examined, Fate, Request, examine};
use crate::object::Classifier;
use crate::report::{Behaviour, Census, CensusLine, Occurrence, Report};
use crate::world::World;

/// Runs a copy of `universe` until it is clear what it does.
pub fn identify(universe: &Universe, request: Request, progress: &mut Progress) -> Result<Report> {
    let subject = Subject::of(universe)?;
    let examined = progress.part(0.0, 0.9, |progress| subject.examine(request, progress))?;
    let identity = progress.part(0.9, 0.9, |progress| subject.identity(&examined, request, progress))?;
    Ok(Report::Pattern(Box::new(identity), None))
}

/// Runs a copy of `universe` until it settles. The report has all that `identify` would tell, too.
pub fn census(universe: &Universe, request: Request, progress: &mut Progress) -> Result<Report> {
    let subject = Subject::of(universe)?;
    let mut classifier = Classifier::new(&subject.world)?;
    let examined = progress.part(0.0, 0.8, |progress| subject.examine(request, progress))?;
    progress.part(0.8, 0.8, |progress| {
        let identity = subject.identity(&examined, request, progress)?;
        let mut census = Census::default();
        if request.is_soup || matches!(examined.fate, Fate::Settles(_)) {
            let objects =
                count_soup(&mut classifier, &subject.start, &examined, Effort::new(request), progress)?;
            let mut counts = ObjectCounts::default();
            counts.make_room(objects.len())?;
            objects.iter().for_each(|(label, count)| _ = counts.add(label, *count, &[]));
            census.entries = counts.entries()?;
            census.is_whole = objects.iter().all(|(label, _)| *label != unsettled(Behaviour::Undecided));
        }
        if let (true, Fate::Settles(ash)) = (request.occurrences, &examined.fate) {
            census.occurrences = subject.occurrences(ash, &census.entries, &mut classifier, progress)?;
            census.objects_at = Some(&subject.generation + ash.generation);
        }
        Ok(Report::Pattern(Box::new(identity), Some(census)))
    })
}

/// The pattern that is analysed, without any markings.
pub struct Subject {
    pub world: World,
    pub start: Snapshot,
    pub generation: BigUint,
    /// Where the (0, 0) of `start` really is. A ship that has flown beyond 64 bits is brought back to it.
    origin: [BigInt; 2],
}

impl Subject {
    pub fn of(universe: &Universe) -> Result<Self> {
        let pattern = Pattern::new(universe.cells()?, universe.rule().clone(), universe.board());
        let Pattern { cells, rule, board, .. } = pattern.unmarked(universe.settings().budget)?;
        let world = World::new(rule, universe);
        let budget = world.budget();
        let bounds = if cells.is_tree() && board == Board::Plane { cells.bounds()? } else { None };
        let [x, y] = bounds.map(|bounds| [bounds.x, bounds.y]).unwrap_or_default();
        let cells = match cells {
            Cells::Tree(tree) => Cells::Flat(tree.flatten((&x, &y), budget)?),
            Cells::StateTree(tree) => Cells::FlatStates(tree.flatten((&x, &y), budget)?),
            flat => flat,
        };
        let generation = universe.generation().clone();
        let start = Snapshot::new(cells, &world.rule, board, &generation, budget)?;
        Ok(Self { world, start, generation, origin: [x, y] })
    }

    pub fn examine(&self, request: Request, progress: &mut Progress) -> Result<Examined> {
        examine(&self.world, &self.start, Effort::new(request), progress)
    }

    /// In the order of `entries`, and then in reading order.
    fn occurrences(
        &self,
        ash: &Ash,
        entries: &[CensusLine],
        classifier: &mut Classifier,
        progress: &mut Progress,
    ) -> Result<Vec<Occurrence>> {
        let too_far = || Error::new(Kind::Overflow, "the objects lie too far out to be listed in 64 bits");
        let moved = |at: i64, axis: usize| i64::try_from(&self.origin[axis] + at).map_err(|_| too_far());
        let mut lines = FxHashMap::default();
        lines.try_reserve(entries.len())?;
        lines.extend(entries.iter().enumerate().map(|(line, entry)| (&entry.apgcode, line)));
        let mut found = Vec::new();
        classifier.for_each_object(&ash.pieces, progress, |object, cells| {
            let mut cells = memory::collected(cells.map(<[i64; 2]>::from))?;
            cells.sort_unstable_by_key(|&[x, y]| (y, x));
            for cell in &mut cells {
                *cell = [moved(cell[0], 0)?, moved(cell[1], 1)?];
            }
            found.try_push(Occurrence { entry: lines[&object.label.apgcode], motion: object.motion, cells })
        })?;
        found.sort_unstable_by_key(|found| (found.entry, found.cells[0][1], found.cells[0][0]));
        Ok(found)
    }
}
