//! How the source of linear growth moves, and what it fires or lays.
//!
//! A source is the cells that stay busy far from where the pattern began. Its period is the least after which those
//! are back somewhere, with all that lies among them. Moved that far, the whole pattern lies on its later self, but
//! for one more period's output at the oldest end, and for any debris of its start. So the objects are counted in
//! both, wherever the two differ. The debris cancels out, and the output remains.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::{Area, Motion, Snapshot, least_period};
use rustc_hash::FxHashSet;

use crate::fate::{Law, Source};
use crate::object::{Bond, CellSet, Classifier, Piece, Survey};
use crate::report::Emission;
use crate::world::{Periodic, Trial, World};

/// How long pieces are left to gather their sparks, and how long they are then watched, in turn. Only objects of a
/// period up to the last are known as objects.
const WATCHES: [Watch; 3] = [[8, 32], [128, 128], [256, 256]];
/// The cells times generations that a longer watch may always take.
const AFFORDABLE: u64 = 1 << 22;
/// A source may take from the first to the second of so many periods of its population, within so many generations.
const PERIODS: [u64; 2] = [4, 48];
const GENERATIONS: u64 = 1 << 14;

type Watch = [u64; 2];

fn is_affordable(source: &Source, cells: &Snapshot, watch: Watch) -> bool {
    watch == WATCHES[0] || cells.population() * watch[1] <= source.affordable.max(AFFORDABLE)
}

/// `None` unless the busy parts of a puffer all keep pace.
pub fn motion(world: &World, law: &Law, source: &Source, progress: &mut Progress) -> Result<Option<Motion>> {
    if let Some(period) = source.gun_period {
        return Ok(Some(Motion { period, dx: 0, dy: 0 }));
    }
    let mut run = world.trial(&source.cells)?;
    for watch in WATCHES.into_iter().filter(|&watch| is_affordable(source, &source.cells, watch)) {
        run.restore(&source.cells, 0)?;
        run.advance(watch[0], progress)?;
        let cells = run.snapshot()?;
        let mut busy = watched(world, &source.cells, Bond::Descent, watch, progress)?;
        busy.retain(|piece| piece.motion.is_none());
        let Some(area) = far_from(source.home, &busy) else { break };
        let area = area.grown(2 * world.range());
        let engine = cells.with_cells(cells.cells().filter(|&(x, y, _)| area.contains(x, y)))?;
        let mut back_after = |run: &mut Trial, generations: u64| -> Result<Option<Motion>> {
            run.advance(generations, progress)?;
            let later = run.snapshot()?;
            let is_all = |&(dx, dy): &(i64, i64)| {
                later.places().filter(|(x, y)| area.contains(x - dx, y - dy)).count() as u64
                    == engine.population()
            };
            let furthest = run.generation as i64 * world.range();
            let shift = CellSet::of(&later)?.moves_onto(&engine, furthest).find(is_all);
            Ok(shift.map(|(dx, dy)| Motion { period: run.generation, dx, dy }).filter(Motion::moves))
        };
        run.restore(&cells, 0)?;
        for _ in 0..(GENERATIONS / law.period).clamp(PERIODS[0], PERIODS[1]) {
            if back_after(&mut run, law.period)?.is_some() {
                return least_period(run.generation, |period| {
                    run.restore(&cells, 0)?;
                    back_after(&mut run, period)
                });
            }
        }
    }
    Ok(None)
}

/// The pieces as they are once they have gathered, and whether each then comes back within the `watch`.
fn watched(
    world: &World,
    cells: &Snapshot,
    bond: Bond,
    watch: Watch,
    progress: &mut Progress,
) -> Result<Vec<Piece>> {
    let mut survey = Survey::new(world, cells, bond)?;
    watch.into_iter().try_for_each(|generations| survey.watch(generations, progress))?;
    survey.pieces()
}

/// Around the cells that have come at least a quarter as far as the furthest. The rest may be a wick's anchor.
fn far_from(home: Area, pieces: &[Piece]) -> Option<Area> {
    let distance =
        |&(x, y): &(i64, i64)| (home.x - x).max(x - home.right()).max(home.y - y).max(y - home.bottom());
    let cells = || pieces.iter().flat_map(|piece| piece.cells.places());
    let furthest = cells().map(|cell| distance(&cell)).max()?;
    let far = cells().filter(|cell| 4 * distance(cell) >= furthest);
    far.map(|(x, y)| Area::of_word(x, y, 1)).reduce(Area::union)
}

/// What a source adds in one period of its `motion`, commonest first. Empty if that could not be told.
pub fn emissions(
    classifier: &mut Classifier,
    source: &Source,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Vec<Emission>> {
    let world = &classifier.world.clone();
    let mut run = world.trial(&source.cells)?;
    run.advance(motion.period, progress)?;
    let mut generations = [source.cells.try_clone()?, run.snapshot()?];
    generations[0].translate(motion.dx, motion.dy)?;
    let mut emissions = Vec::new();
    for watch in WATCHES {
        // What is cut at the edge of that margin is wrecked alike in both, and out of reach of their differences.
        let margin = (32 + watch[0] + watch[1]) as i64 * world.range();
        let [before, after] = near_differences(&generations, margin)?;
        if !is_affordable(source, &after, watch) {
            break;
        }
        let mut gains = Gains::default();
        gains.add(classifier, &before, -1, watch, progress)?;
        gains.add(classifier, &after, 1, watch, progress)?;
        if gains.other_cells >= 0 && gains.objects.values().all(|&(_, count)| count >= 0) {
            emissions = gains.emissions(motion.period);
            if gains.other_cells == 0 {
                break;
            }
        }
    }
    Ok(emissions)
}

/// Of each, the cells in or beside a square of that `side` in which the two differ.
fn near_differences(both: &[Snapshot; 2], side: i64) -> Result<[Snapshot; 2]> {
    let square = |x: i64, y: i64| (x.div_euclid(side), y.div_euclid(side));
    let mut squares = FxHashSet::default();
    for (own, other) in [(&both[0], &both[1]), (&both[1], &both[0])] {
        let other = CellSet::of(other)?;
        for (column, row) in own.cells().filter(|&cell| !other.has(cell)).map(|(x, y, _)| square(x, y)) {
            squares.try_reserve(9)?;
            squares.extend((0..9).map(|index| (column + index % 3 - 1, row + index / 3 - 1)));
        }
    }
    let near = |cells: &Snapshot| {
        cells.with_cells(cells.cells().filter(|&(x, y, _)| squares.contains(&square(x, y))))
    };
    Ok([near(&both[0])?, near(&both[1])?])
}

/// An object's name, and how many more there are.
type Gain = (Option<&'static str>, i64);

/// How many more there are of each object than there were.
#[derive(Default)]
struct Gains {
    objects: BTreeMap<(Arc<str>, Motion), Gain>,
    /// The cells that are in no object.
    other_cells: i64,
}

impl Gains {
    fn add(
        &mut self,
        classifier: &mut Classifier,
        cells: &Snapshot,
        sign: i64,
        watch: Watch,
        progress: &mut Progress,
    ) -> Result<()> {
        let world = &classifier.world.clone();
        let mut pieces = self.periodic(watched(world, cells, Bond::Descent, watch, progress)?, sign)?;
        // Some came back only with another's help. Each stream is watched again by itself, to see which need none.
        while let Some(pace) = pieces.first().map(|piece| piece.motion) {
            let stream =
                memory::collected(pieces.extract_if(.., |piece| piece.motion.keeps_pace_with(&pace)))?;
            let stream = world.gathered(stream.iter().flat_map(|piece| piece.cells.cells()))?;
            let stream = self.periodic(watched(world, &stream, Bond::Contact, watch, progress)?, sign)?;
            classifier.for_each_object(&stream, progress, |object, _| {
                let key = (object.label.apgcode.clone(), object.motion);
                self.objects.entry(key).or_insert((object.label.name, 0)).1 += sign;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Counts the cells of the pieces that did not come back, and returns the rest.
    fn periodic(&mut self, pieces: Vec<Piece>, sign: i64) -> Result<Vec<Periodic>> {
        let mut periodic = Vec::new();
        for piece in pieces {
            let population = piece.cells.population() as i64;
            match piece.periodic() {
                Some(piece) => periodic.try_push(piece)?,
                None => self.other_cells += sign * population,
            }
        }
        Ok(periodic)
    }

    fn emissions(&self, every: u64) -> Vec<Emission> {
        let other =
            (("zz_cells".into(), Motion::STILL), (Some("cells of wick or other output"), self.other_cells));
        let all = self.objects.clone().into_iter().chain([other]).filter(|(_, (_, count))| *count > 0);
        let emission = |((apgcode, motion), (name, count))| Emission {
            apgcode,
            name,
            motion,
            count: count as u64,
            every,
        };
        let mut emissions: Vec<_> = all.map(emission).collect();
        emissions.sort_by_key(|emission| (emission.apgcode.starts_with("zz"), Reverse(emission.count)));
        emissions
    }
}
