//! Counting the objects that a pattern leaves.

mod classify;
mod counts;
mod growing;
mod lasting;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_engine::Universe;
use parlor_pattern::Board;
use rustc_hash::FxHashMap;

pub use self::classify::{Classifier, Objects, add};
pub use self::counts::Counts;
pub use self::growing::unsettled;
use super::identify::{Ash, Effort, Fate, Request, Subject};
use super::report::{Entry, Fact, Occurrence, Report};

/// Runs a copy of `universe` until it settles. The report has all that `identify` would tell, too.
pub fn census(universe: &Universe, request: Request, progress: &mut Progress) -> Result<Report> {
    let subject = Subject::of(universe)?;
    let mut classifier = Classifier::new(&subject.world)?;
    let examined = progress.part(0.0, 0.8, |progress| subject.examine(request, progress))?;
    progress.part(0.8, 0.8, |progress| {
        let mut report = subject.report(&examined, request, progress)?;
        let objects = match &examined.fate {
            Fate::Settles(ash) => classifier.count(ash, progress)?,
            _ if request.is_soup && subject.world.board == Board::Plane => {
                let objects =
                    classifier.count_soup(&subject.start, &examined, Effort::new(request), progress)?;
                report.answered = objects.iter().all(|(label, _)| *label != unsettled("undecided"));
                objects
            }
            _ => return Ok(Report { answered: false, objects: Some(Vec::new()), ..report }),
        };
        let mut counts = Counts::default();
        counts.make_room(objects.len())?;
        objects.iter().for_each(|(label, count)| _ = counts.add(label, *count, &[]));
        let entries = counts.entries()?;
        if request.occurrences
            && let Fate::Settles(ash) = &examined.fate
        {
            report.occurrences = occurrences(&subject, ash, &entries, &mut classifier, progress)?;
            report.facts.push(("objects at", Fact::of(universe.generation() + ash.generation)));
        }
        Ok(Report { objects: Some(entries), ..report })
    })
}

/// In the order of `entries`, and then in reading order.
fn occurrences(
    subject: &Subject,
    ash: &Ash,
    entries: &[Entry],
    classifier: &mut Classifier,
    progress: &mut Progress,
) -> Result<Vec<Occurrence>> {
    let too_far = || Error::new(Kind::Overflow, "the objects lie too far out to be listed in 64 bits");
    let moved = |at: i64, axis: usize| i64::try_from(&subject.origin[axis] + at).map_err(|_| too_far());
    let (mut lines, mut found) = (FxHashMap::default(), Vec::new());
    lines.try_reserve(entries.len())?;
    lines.extend(entries.iter().enumerate().map(|(line, entry)| (&entry.apgcode, line)));
    classifier.for_each_object(ash, progress, |object, cells| {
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
