//! Finding a small pattern in a large one, and putting another in its place.
//!
//! Each phase and orientation that differs from those before it is sought in turn, and only one is held at a time.
//!
//! Under B0 a pattern is the cells that differ from the space around them, and that space is full in some generations.
//! The plane holds just those cells. A bounded board holds the true ones, so there a phase that lies in full space is sought
//! among the dead cells.
//!
//! On triangles a pattern is the same only where each of its cells points the same way, and no quarter turn keeps the grid.

use num_bigint::BigInt;
use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Random, Result, memory, mix};
use parlor_pattern::rule::Lattice;
use parlor_pattern::{Area, Board, Bytemap, Cells, Logical, Symmetry, Tree};
use rustc_hash::FxHashSet;

use super::Paste;
use super::candidates::{Candidates, Demand};
use super::outline::{halo, occupied};
use crate::Universe;

const LONGEST_SIDE: i64 = 1 << 10;

#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub pattern: &'a Universe,
    /// Cells that must be dead, in the pattern's coordinates. Without it, those that touch the pattern must be.
    pub dead: Option<&'a Universe>,
    pub any_orientation: bool,
    pub any_phase: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub area: Area,
    /// What was done to the pattern sought: so many generations, and then this one of `Symmetry::ALL`.
    pub phase: u64,
    pub symmetry: usize,
}

/// Where one phase in one orientation lies.
struct Sighting {
    /// As it is before any move.
    form: Match,
    moves: Vec<(i64, i64)>,
    is_inverted: bool,
}

/// A pattern to find or to put in its place.
enum Specimen {
    Running(Box<Universe>),
    /// The rule lacks its states, or cannot run on the plane, so it has one phase.
    Fixed(Cells),
}

impl Specimen {
    fn cells(&self) -> Result<Cells> {
        match self {
            Self::Running(run) => run.cells(),
            Self::Fixed(cells) => cells.try_clone(),
        }
    }

    fn advance(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        if let Self::Running(run) = self { run.advance(generations, progress) } else { Ok(()) }
    }
}

fn turned(cells: &Bytemap, symmetry: usize) -> Result<Bytemap> {
    let turn = |(x, y, state)| {
        let (x, y) = Symmetry::ALL[symmetry].apply((x, y));
        (x, y, state)
    };
    Bytemap::from_cells(memory::collected(cells.cells().map(turn))?)
}

/// A live and a dead one by turns, each in no order, so that neither empty space nor a solid or regular area meets many.
fn demands(live: &Bytemap, dead: &Bytemap, (left, top): (i64, i64)) -> Result<Vec<Demand>> {
    let demand =
        |(x, y, state): (i64, i64, u8)| Demand { dx: (x - left) as i32, dy: (y - top) as i32, state };
    let mut random = Random::new(0);
    let mut live = memory::collected(live.cells().map(demand))?;
    let mut dead = memory::collected(dead.cells().map(|(x, y, _)| demand((x, y, 0))))?;
    for list in [&mut live, &mut dead] {
        (1..list.len()).for_each(|index| list.swap(index, (random.word() % (index as u64 + 1)) as usize));
    }
    let pairs = (0..live.len().max(dead.len())).flat_map(|index| [live.get(index), dead.get(index)]);
    memory::collected(pairs.flatten().copied())
}

fn fingerprint(demands: &[Demand]) -> u64 {
    let each = |&Demand { dx, dy, state }: &Demand| {
        mix(mix(u64::from(dx as u32) << 32 | u64::from(dy as u32)) + u64::from(state) + 1)
    };
    demands.iter().map(each).fold(0, u64::wrapping_add)
}

impl Universe {
    /// Every place where the pattern lies, in reading order.
    pub fn find(&self, sought: Sought, progress: &mut Progress) -> Result<Vec<Match>> {
        let mut matches = Vec::new();
        for Sighting { form, moves, .. } in self.sightings(sought, progress)? {
            self.budget()
                .check(((matches.len() + moves.len()) * size_of::<Match>()) as u128, "the list of places")?;
            for (dx, dy) in moves {
                matches.try_push(Match {
                    area: Area { x: form.area.x + dx, y: form.area.y + dy, ..form.area },
                    ..form
                })?;
            }
        }
        matches.sort_unstable_by_key(|found| (found.area.y, found.area.x, found.phase, found.symmetry));
        Ok(matches)
    }

    /// Takes the pattern from each place that `find` gives, and puts `replacement` there: advanced, turned and moved as the
    /// pattern was. A failure changes nothing.
    pub fn replace(&mut self, sought: Sought, replacement: &Universe, progress: &mut Progress) -> Result<()> {
        let sightings = self.sightings(sought, progress)?;
        let corner = self.corner_of(sought.pattern)?;
        let mut result = self.like(self.cells()?, self.rule().clone(), self.board())?;
        for (source, is_added) in [(sought.pattern, false), (replacement, true)] {
            let mut run = self.specimen(source, &corner)?;
            let mut age = 0;
            let mut cells = [Vec::new(), Vec::new()];
            for Sighting { form, moves, is_inverted } in &sightings {
                run.advance(form.phase - age, progress)?;
                age = form.phase;
                let shape = turned(&run.cells()?.into_bytemap(self.budget())?, form.symmetry)?;
                let cells = &mut cells[usize::from(*is_inverted != is_added)];
                let count = cells.len() as u128 + moves.len() as u128 * u128::from(shape.population());
                self.budget().check(count * size_of::<(i64, i64, u8)>() as u128, "the replacements")?;
                for &(dx, dy) in moves {
                    shape.cells().try_for_each(|(x, y, state)| cells.try_push((x + dx, y + dy, state)))?;
                }
            }
            for (cells, logical) in cells.into_iter().zip([Logical::Subtract, Logical::Or]) {
                result.paste(Cells::FlatStates(Bytemap::from_cells(cells)?), &Paste::By(logical))?;
            }
        }
        self.replace_cells(result.cells()?)
    }

    /// The dead cells of a bounded board.
    fn inverse(&self) -> Result<Cells> {
        let Some(area) = self.board().grid().map(|grid| grid.area()) else { return Ok(Cells::default()) };
        Cells::Tree(Tree::filled(&area.into(), self.budget())?).combined(
            self.cells()?,
            Logical::Subtract,
            self.budget(),
        )
    }

    /// Whether it holds a B0 rule's true cells.
    fn has_true_cells(&self) -> bool {
        self.rule().is_inverted_at(true) && self.board().grid().is_some()
    }

    /// `source` on the plane under this universe's rule, with `corner` at (0, 0).
    fn specimen(&self, source: &Universe, corner: &(BigInt, BigInt)) -> Result<Specimen> {
        let cells = own_cells(source)?.shifted(&-&corner.0, &-&corner.1, self.budget())?;
        let rule = self.rule().base();
        let fills_the_plane = rule.has_b0() && !rule.is_inverted_at(true);
        if fills_the_plane || usize::from(cells.highest_state()?) >= rule.states() {
            return Ok(Specimen::Fixed(cells));
        }
        let is_odd =
            if source.has_true_cells() { is_mostly_alive(source)? } else { source.generation().bit(0) };
        let mut run = self.like(Cells::default(), rule, Board::Plane)?;
        run.restore(cells, u8::from(is_odd).into())?;
        Ok(Specimen::Running(Box::new(run)))
    }

    fn sightings(&self, sought: Sought, progress: &mut Progress) -> Result<Vec<Sighting>> {
        let budget = self.budget();
        let corner = self.corner_of(sought.pattern)?;
        let mut run = self.specimen(sought.pattern, &corner)?;
        let mask = sought.dead.map(|dead| mask_of(dead, &corner)).transpose()?;
        let (period, starts_odd) = match &run {
            Specimen::Running(run) => {
                let motion = if sought.any_phase { run.motion(progress)? } else { None };
                (motion.map_or(1, |motion| motion.period), run.generation().bit(0))
            }
            Specimen::Fixed(_) => (1, false),
        };
        let field = |cells| Candidates::new(&occupied(cells, budget)?, self.board(), budget);
        let live_field = field(self.live_cells()?)?;
        let dead_field = self.has_true_cells().then(|| field(self.inverse()?)).transpose()?;

        let mut seen = FxHashSet::default();
        let mut sightings = Vec::new();
        for phase in 0..period {
            let is_in_full_space = self.rule().is_inverted_at(starts_odd != (phase % 2 == 1));
            let is_space_full = dead_field.is_none() && self.rule().is_inverted_at(self.generation().bit(0));
            let fields = [
                (phase == 0 || is_in_full_space == is_space_full).then_some((&live_field, false)),
                dead_field.as_ref().filter(|_| is_in_full_space).map(|field| (field, true)),
            ];
            let live = run.cells()?;
            let dead = mask.as_ref().map_or_else(|| halo(live.try_clone()?, budget), Cells::try_clone)?;
            let dead = dead.combined(live.try_clone()?, Logical::Subtract, budget)?.into_bytemap(budget)?;
            let live = live.into_bytemap(budget)?;
            // A cell is listed as it is turned, and then as a demand.
            budget.check(u128::from(live.population() + dead.population()) * 48, "the pattern to find")?;
            let done = phase as f64 / period as f64;
            for symmetry in 0..if sought.any_orientation { 8 } else { 1 } {
                progress.poll(done)?;
                let Symmetry { transposes, flips_y, .. } = Symmetry::ALL[symmetry];
                if self.is_on_triangles() && transposes {
                    continue;
                }
                let live = turned(&live, symmetry)?;
                let (Some(area), Some((left, top, _))) = (live.bounds(), live.cells().next()) else {
                    continue;
                };
                let demands = demands(&live, &turned(&dead, symmetry)?, (left, top))?;
                let first_points_up = self.is_on_triangles() && ((left ^ top) & 1 == 1) != flips_y;
                seen.try_reserve(fields.len())?;
                for (field, is_inverted) in fields.into_iter().flatten() {
                    if !seen.insert((fingerprint(&demands), is_inverted, first_points_up)) {
                        continue;
                    }
                    let mut moves = progress.part(done, done, |progress| field.places(&demands, progress))?;
                    if self.rule().base().states() > 2 || live.highest_state() > 1 {
                        moves.retain(|&place| self.has_states(&demands, place));
                    }
                    if self.is_on_triangles() {
                        moves.retain(|&(x, y)| self.points_up((x ^ y) & 1 == 1) == first_points_up);
                    }
                    moves.iter_mut().for_each(|place| *place = (place.0 - left, place.1 - top));
                    if !moves.is_empty() {
                        let form = Match { area, phase, symmetry };
                        sightings.try_push(Sighting { form, moves, is_inverted })?;
                    }
                }
            }
            run.advance((phase + 1 < period).into(), progress)?;
        }
        Ok(sightings)
    }

    pub(super) fn is_on_triangles(&self) -> bool {
        self.rule().lattice() == Lattice::Triangular
    }

    /// Whether a triangle does, given whether its x + y is odd.
    fn points_up(&self, is_odd: bool) -> bool {
        is_odd != self.board().extent().is_some_and(|grid| (grid.area().x ^ grid.area().y) & 1 == 1)
    }

    /// The top left of a pattern to find. On triangles it points down, so that moving it to (0, 0) turns none over.
    fn corner_of(&self, pattern: &Universe) -> Result<(BigInt, BigInt)> {
        let bounds = own_cells(pattern)?
            .bounds()?
            .ok_or_else(|| Error::argument("the pattern to find has no live cells"))?;
        if (&bounds.width).max(&bounds.height) > &LONGEST_SIDE.into() {
            let message = format!(
                "the pattern to find is {}x{}, and the limit is {LONGEST_SIDE} cells a side",
                bounds.width, bounds.height
            );
            return Err(Error::new(Kind::Limit, message));
        }
        let is_up = self.is_on_triangles() && pattern.points_up((&bounds.x + &bounds.y).bit(0));
        Ok((bounds.x - u8::from(is_up), bounds.y))
    }

    fn has_states(&self, demands: &[Demand], (x, y): (i64, i64)) -> bool {
        demands.iter().filter(|demand| demand.state != 0).all(|demand| {
            let place = self.board().resolve(x + i64::from(demand.dx), y + i64::from(demand.dy));
            place.is_some_and(|(x, y)| self.state(x, y) == Ok(demand.state))
        })
    }
}

fn is_mostly_alive(universe: &Universe) -> Result<bool> {
    let cells = universe.board().grid().map_or(0, |grid| grid.width as u128 * grid.height as u128);
    Ok(2u8 * universe.population()? > cells.into())
}

/// The cells that differ from the space around them.
fn own_cells(universe: &Universe) -> Result<Cells> {
    if universe.has_true_cells() && is_mostly_alive(universe)? {
        universe.inverse()
    } else {
        universe.live_cells()
    }
}

fn mask_of(dead: &Universe, corner: &(BigInt, BigInt)) -> Result<Cells> {
    let mask = dead.live_cells()?.shifted(&-&corner.0, &-&corner.1, dead.budget())?;
    let near = Area { x: 0, y: 0, width: LONGEST_SIDE, height: LONGEST_SIDE }.grown(LONGEST_SIDE);
    if mask.bounds()?.is_some_and(|bounds| !bounds.lies_in(near)) {
        let message = format!(
            "the cells that must be dead lie over {LONGEST_SIDE} cells from the pattern; move them to it"
        );
        return Err(Error::new(Kind::Limit, message));
    }
    Ok(mask)
}
