//! Running an answer on the engines, to see that it is what was asked for. This uses nothing of `pose`'s
//! problems.

use num_bigint::BigUint;
use parlor_base::{Budget, Progress, Result, memory};
use parlor_engine::{Settings, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Cells, Pattern, Symmetry};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::group::{Group, about_middle};
use crate::problem::cells_of;
use crate::question::{Goal, Question, bounds};
use crate::template::{Template, Wanted};
use crate::velocity::Velocity;
use crate::{Cell, Solution};

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    cells
}

fn shifted(cells: &[Cell], (dx, dy): Cell) -> Vec<Cell> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Turned, and moved to the origin.
pub fn shape(cells: &[Cell], turn: Symmetry) -> Vec<Cell> {
    let cells = sorted(cells.iter().map(|&cell| turn.apply(cell)));
    bounds(cells.iter().copied()).map_or_else(Vec::new, |area| shifted(&cells, (-area.x, -area.y)))
}

fn envelope(phases: &[Vec<Cell>]) -> Option<Area> {
    bounds(phases.iter().flatten().copied())
}

pub struct Checker<'a> {
    pub question: &'a Question,
    pub budget: Budget,
}

impl Checker<'_> {
    pub fn pattern(&self, cells: &[Cell]) -> Result<Pattern> {
        let cells = Cells::Flat(Bitmap::from_cells(memory::copied(cells)?)?);
        let mut pattern =
            Pattern::new(cells, Rule::LifeLike(self.question.rule), self.question.final_board());
        pattern.generation = self.question.first_generation();
        Ok(pattern)
    }

    /// `cells`, which are so many generations `late`, and what they become after each of the `steps`.
    pub fn run(
        &self,
        cells: &[Cell],
        late: usize,
        steps: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<Vec<Cell>>> {
        let mut pattern = self.pattern(cells)?;
        pattern.generation += late;
        let mut universe =
            Universe::new(pattern, Settings { threads: 1, budget: self.budget, ..Settings::default() })?;
        let mut all = vec![sorted(cells.iter().copied())];
        for step in steps {
            universe.step(&BigUint::from(step as u64), &mut Progress::none())?;
            all.push(memory::collected(universe.cells()?.into_bitmap(self.budget)?.cells())?);
        }
        Ok(all)
    }

    fn phases(&self, cells: &[Cell], count: i64) -> Result<Vec<Vec<Cell>>> {
        self.run(cells, 0, (0..count).map(|_| 1))
    }

    /// How far apart the generations are that can be compared.
    fn stride(&self) -> usize {
        1 + usize::from(self.question.alternates())
    }

    /// The box, with a side that is free cut to `envelope`.
    fn box_around(&self, envelope: Area) -> Area {
        match self.question.scope().map(|scope| scope.area) {
            None => envelope,
            Some(area) if area.height == 0 => Area { y: envelope.y, height: envelope.height, ..area },
            Some(area) => area,
        }
    }

    /// The phase and place at which something that repeats lies in the middle of the box, if there are any.
    pub fn fit(&self, cells: &[Cell], velocity: Velocity) -> Result<Option<Vec<Cell>>> {
        let phases = self.phases(cells, 2 * velocity.period)?;
        Ok(phases.windows(velocity.period as usize).find_map(|window| {
            let own = envelope(window)?;
            let room = self.box_around(Area { x: 0, y: 0, ..own });
            let spare = (room.width - own.width, room.height - own.height);
            let shift = (room.x + spare.0 / 2 - own.x, room.y + spare.1 / 2 - own.y);
            (spare.0 >= 0 && spare.1 >= 0).then(|| shifted(&window[0], shift))
        }))
    }

    pub fn is_right(&self, solution: &Solution) -> Result<bool> {
        let (question, cells) = (self.question, &solution[0]);
        let lies_in_scope =
            question.scope().is_none_or(|scope| cells.iter().all(|&(x, y)| scope.area.contains(x, y)));
        let keeps_cells = || {
            let live: FxHashSet<_> = cells.iter().collect();
            question.cells.iter().all(|cell| live.contains(cell))
        };
        Ok(match (question.velocity(), &question.terms.template) {
            (Some(velocity), _) => self.repeats(cells, velocity)?,
            (_, Some(template)) => self.fills(template, solution)?,
            _ if question.goal == Goal::Catalyst => keeps_cells() && crate::catalyst::is_right(self, cells)?,
            _ if question.goal == Goal::StillLife => {
                let is_symmetric =
                    question.scope().is_some_and(|scope| has_group(cells, scope.group, scope.area));
                !cells.is_empty()
                    && lies_in_scope
                    && keeps_cells()
                    && is_symmetric
                    && self.phases(cells, 1)?[1] == *cells
            }
            _ => {
                let (end, rectangle) = (self.run(cells, 0, [question.steps_back()])?, question.rectangle());
                let counts = |&&(x, y): &&Cell| !question.terms.is_border_free || rectangle.contains(x, y);
                lies_in_scope && end[1].iter().filter(counts).eq(&question.cells)
            }
        })
    }

    fn repeats(&self, cells: &[Cell], velocity: Velocity) -> Result<bool> {
        let (group, period) = (self.question.group(), velocity.period as usize);
        let phases = self.phases(cells, velocity.period)?;
        let Some(own) = envelope(&phases[..period]).filter(|_| !cells.is_empty()) else { return Ok(false) };
        let room = self.box_around(own);
        let unturned = |cells: &[Cell]| shape(cells, Symmetry::ALL[0]);
        let glides = |(mirror, shift): (Symmetry, Cell)| match self.question.scope() {
            None => shape(cells, mirror) == unturned(&phases[period / 2]),
            Some(_) => {
                shifted(&sorted(cells.iter().map(|&cell| about_middle(mirror, room, cell))), shift)
                    == phases[period / 2]
            }
        };
        Ok(phases[period] == shifted(cells, (velocity.dx, velocity.dy))
            && (0..period)
                .step_by(self.stride())
                .skip(1)
                .all(|early| unturned(&phases[early]) != unturned(cells))
            && room.union(own) == room
            && has_group(cells, group, room)
            && (group != Group::GLIDE || velocity.glide().is_some_and(glides)))
    }

    fn fills(&self, template: &Template, solution: &Solution) -> Result<bool> {
        let area = Area { x: 0, y: 0, width: template.width as i64, height: template.height() as i64 };
        let mut values = FxHashMap::default();
        let mut following = solution[0].clone();
        for (generation, (entries, cells)) in template.generations.iter().zip(solution).enumerate() {
            let (live, expected): (FxHashSet<_>, FxHashSet<_>) =
                (cells.iter().collect(), following.iter().collect());
            let agrees = cells_of(area).zip(entries).all(|(cell, entry)| {
                let is_alive = live.contains(&cell);
                let is_wanted = match entry.wanted {
                    Wanted::Known(wanted) => wanted == is_alive,
                    Wanted::Unknown => true,
                    Wanted::Named { name, is_negated } => {
                        *values.entry(name).or_insert(is_alive != is_negated) == (is_alive != is_negated)
                    }
                };
                is_wanted && (entry.is_exempt || expected.contains(&cell) == is_alive)
            });
            if !agrees || following.iter().any(|&(x, y)| !area.contains(x, y)) {
                return Ok(false);
            }
            following = self.run(cells, generation, [1])?.swap_remove(1);
        }
        Ok(solution.len() == template.generations.len())
    }

    /// Drops the pieces that a right solution does as well without.
    pub fn tidy(&self, mut solution: Solution) -> Result<Solution> {
        const MOST_ISLANDS: usize = 64;
        if self.question.velocity().is_none() && self.question.goal != Goal::StillLife {
            return Ok(solution);
        }
        let given: FxHashSet<_> = self.question.cells.iter().collect();
        let period = self.question.velocity().map_or(1, |velocity| velocity.period);
        let islands = islands(&self.phases(&solution[0], period - 1)?.concat());
        let spare = islands
            .iter()
            .filter(|island| islands.len() > 1 && !island.iter().any(|cell| given.contains(cell)));
        for island in spare.take(MOST_ISLANDS) {
            let fewer = vec![solution[0].iter().copied().filter(|cell| !island.contains(cell)).collect()];
            if self.is_right(&fewer)? {
                solution = fewer;
            }
        }
        Ok(solution)
    }

    /// Whether an oscillator has its period only as a whole, as a pulsar beside a blinker has period 6.
    pub fn is_trivial(&self, cells: &[Cell], velocity: Velocity) -> Result<bool> {
        let phases: Vec<FxHashSet<Cell>> =
            self.phases(cells, velocity.period - 1)?.into_iter().map(FxHashSet::from_iter).collect();
        let repeats = |cell: &Cell, sooner: Velocity| {
            phases
                .iter()
                .zip(&phases[sooner.period as usize..])
                .all(|(one, other)| one.contains(cell) == other.contains(cell))
        };
        Ok(velocity.is_still()
            && phases.iter().flatten().all(|cell| velocity.fractions().any(|sooner| repeats(cell, sooner))))
    }

    /// Where the population counts, it is that of the smallest phase, and that is the one to give.
    pub fn smallest_phase(&self, solution: Solution) -> Result<Solution> {
        let Some(velocity) = self.question.velocity().filter(|_| self.question.counts_cells()) else {
            return Ok(solution);
        };
        let phases = self.phases(&solution[0], velocity.period - 1)?;
        Ok(phases.into_iter().step_by(self.stride()).min_by_key(Vec::len).into_iter().collect())
    }

    /// The same for any two solutions that count as one.
    pub fn identity(&self, solution: &Solution) -> Result<Solution> {
        let Some(velocity) = self.question.velocity() else { return Ok(solution.clone()) };
        let turns: Vec<_> = Symmetry::ALL.into_iter().filter(|&turn| self.question.rule_has(turn)).collect();
        let phases = self.phases(&solution[0], velocity.period - 1)?;
        let images = phases
            .iter()
            .step_by(self.stride())
            .flat_map(|cells| turns.iter().map(|&turn| shape(cells, turn)));
        Ok(images.min().into_iter().collect())
    }
}

fn has_group(cells: &[Cell], group: Group, area: Area) -> bool {
    group.members().all(|member| sorted(cells.iter().map(|&cell| about_middle(member, area, cell))) == cells)
}

/// The sets of cells that touch.
pub fn islands(cells: &[Cell]) -> Vec<FxHashSet<Cell>> {
    let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut islands = Vec::new();
    for first in cells {
        let mut edge = Vec::from_iter(left.take(first));
        let mut island = FxHashSet::default();
        while let Some((x, y)) = edge.pop() {
            island.insert((x, y));
            edge.extend(
                cells_of(Area { x, y, width: 1, height: 1 }.grown(1)).filter(|cell| left.remove(cell)),
            );
        }
        islands.extend((!island.is_empty()).then_some(island));
    }
    islands
}
