//! Turning each kind of question into a problem.

use std::fmt;

use num_bigint::BigUint;
use parlor_base::{Budget, Error, Result, memory};
use parlor_pattern::{Area, Board};

use crate::Cell;
use crate::group::{FLIP_X, FLIP_Y, Group, IDENTITY, about_middle};
use crate::problem::{Literal, Pairs, Problem, Space, cells_of};
use crate::question::{Goal, Question, bounds};
use crate::template::{Template, Wanted};
use crate::velocity::Velocity;

/// How far from the given cells a still life may reach, unless the question says.
const STILL_LIFE_MARGIN: i64 = 16;

/// Where a method looks: all that the question allows, or a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// A height of 0 is any length.
    pub area: Area,
    pub group: Group,
    /// How far a new cell of a still life may be from one that is given.
    pub margin: Option<i64>,
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.margin, self.area) {
            (Some(margin), _) => write!(f, "a margin of {margin}")?,
            (_, Area { width, height: 0, .. }) => write!(f, "width {width}")?,
            (_, Area { width, height, .. }) => write!(f, "{width}x{height}")?,
        }
        if self.group == Group::NONE { Ok(()) } else { write!(f, " {}", self.group.name()) }
    }
}

impl Question {
    /// The rectangle of the given pattern: its file's, or else its board's, or else its cells'.
    pub(crate) fn rectangle(&self) -> Area {
        let live = bounds(self.cells.iter().copied());
        // A pattern that has been moved or run since it was read may have left its file's rectangle.
        let holds = |frame: &Area| {
            frame.width > 0 && frame.height > 0 && live.is_none_or(|live| frame.union(live) == *frame)
        };
        let board = self.board.grid().map(|grid| grid.area());
        self.frame.filter(holds).or(board).or(live).unwrap_or(Area { x: 0, y: 0, width: 1, height: 1 })
    }

    /// How many generations a predecessor lies back.
    pub(crate) fn steps_back(&self) -> i64 {
        self.terms.generations.unwrap_or(1)
    }

    /// The generation that an answer is at.
    pub(crate) fn first_generation(&self) -> BigUint {
        let steps = BigUint::from(self.steps_back() as u64);
        match self.goal {
            Goal::Predecessor if self.generation >= steps => &self.generation - steps,
            Goal::Predecessor if self.alternates() => (&self.generation + steps) % 2u32,
            _ => BigUint::ZERO,
        }
    }

    /// The board that an answer is on.
    pub(crate) fn final_board(&self) -> Board {
        if self.terms.is_border_free { Board::Plane } else { self.board }
    }

    /// All that the question allows. `None` where it sets no bound.
    pub(crate) fn scope(&self) -> Option<Scope> {
        let terms = &self.terms;
        let whole_board = self.final_board().grid().map(|grid| grid.area());
        let around_cells = |margin| whole_board.unwrap_or_else(|| self.live_area().grown(margin));
        let placed = |(x, y): Cell, (width, height)| {
            let (x, y) = terms.corner.unwrap_or((x, y));
            Area { x, y, width, height }
        };
        let mut margin = None;
        let area = match (self.goal, terms.size, terms.width) {
            (_, Some(size), _) if self.velocity().is_some() => placed((0, 0), size),
            (_, _, Some(width)) => {
                placed((0, 0), (width, if self.needs_square(self.group()) { width } else { 0 }))
            }
            _ if self.velocity().is_some() => return None,
            (Goal::StillLife, Some(size), _) => {
                // As near the middle of the file's rectangle as holds the cells.
                let (frame, live) = (self.rectangle(), self.live_area());
                let x = (frame.x + (frame.width - size.0) / 2).max(live.right() - size.0).min(live.x);
                let y = (frame.y + (frame.height - size.1) / 2).max(live.bottom() - size.1).min(live.y);
                placed((x, y), size)
            }
            (Goal::StillLife, ..) => {
                margin = terms.margin.or(Some(STILL_LIFE_MARGIN));
                around_cells(margin?)
            }
            (Goal::Predecessor, ..) if terms.is_border_free => self.rectangle().grown(self.steps_back()),
            (Goal::Predecessor, ..) => around_cells(terms.margin.unwrap_or(self.steps_back() + 2)),
            (Goal::Grid, ..) => {
                let template = terms.template.as_ref()?;
                placed((0, 0), (template.width as i64, template.height() as i64))
            }
            _ => self.live_area(),
        };
        Some(Scope { area, group: self.group(), margin })
    }

    fn live_area(&self) -> Area {
        bounds(self.cells.iter().copied()).unwrap_or_else(|| self.rectangle())
    }

    pub(crate) fn pose(&self, scope: Scope, budget: Budget) -> Result<Problem> {
        match (self.velocity(), &self.terms.template) {
            (Some(velocity), _) => Periodic::new(self, scope, velocity, budget)?.problem(),
            (_, Some(template)) => self.pose_grid(template, scope.area, budget),
            _ if self.goal == Goal::StillLife => self.pose_still_life(scope, budget),
            _ => self.pose_predecessor(scope.area, budget),
        }
    }

    fn pose_predecessor(&self, start: Area, budget: Budget) -> Result<Problem> {
        let steps = self.steps_back();
        let board = self.final_board();
        // What a generation must cover: all that the start can reach, or all that can reach the end.
        let growth = match board {
            Board::Plane if self.terms.is_border_free => -1,
            Board::Plane => 1,
            _ => 0,
        };
        let area_at = |generation: i64| start.grown(growth * generation);
        let whole = start.union(area_at(steps));
        let mut space = Space::new(whole, board, steps + 1, budget)?;
        space.starts_odd = self.first_generation().bit(0);
        for (x, y) in cells_of(whole) {
            for generation in (0..steps).rev().filter(|&generation| area_at(generation).contains(x, y)) {
                let variable = space.new_variable();
                space.set(generation as usize, (x, y), variable);
            }
        }
        self.cells.iter().for_each(|&cell| space.set(steps as usize, cell, Literal::ALIVE));
        let mut problem = Problem::new(&space, &self.tables)?;
        for generation in 0..steps as usize {
            for cell in cells_of(area_at(generation as i64 + 1)) {
                problem.require(&space, generation, cell, space.at(generation + 1, cell))?;
            }
        }
        Ok(problem)
    }

    fn pose_still_life(&self, scope: Scope, budget: Budget) -> Result<Problem> {
        let Scope { area, group, margin } = scope;
        if let Some((x, y)) = self.cells.iter().find(|&&(x, y)| !area.contains(x, y)) {
            let message = format!("the live cell at ({x}, {y}) lies outside the box; give a larger one");
            return Err(Error::argument(message).with_option("box"));
        }
        let whole = self.board.grid().map_or(area.grown(1), |grid| grid.area());
        let mut space = Space::new(whole, self.board, 1, budget)?;
        let orbit = |cell| group.members().map(move |member| about_middle(member, area, cell));
        self.cells.iter().flat_map(|&cell| orbit(cell)).for_each(|cell| space.set(0, cell, Literal::ALIVE));
        let near = margin.map(|margin| self.near_cells(whole, margin, budget)).transpose()?;
        for cell @ (x, y) in cells_of(whole) {
            let is_near = near.as_ref().is_none_or(|near| !near.is_unset(0, cell));
            if is_near && area.contains(x, y) && space.is_unset(0, cell) {
                let variable = space.new_variable();
                orbit(cell).for_each(|image| space.set(0, image, variable));
            }
        }
        let mut problem = Problem::new(&space, &self.tables)?;
        cells_of(whole).try_for_each(|cell| problem.require(&space, 0, cell, space.at(0, cell)))?;
        problem
            .differences
            .push(memory::collected(problem.counted[0].iter().map(|&cell| (cell, Literal::DEAD)))?);
        Ok(problem)
    }

    /// A space in which the cells within `margin` of the pattern's are set.
    fn near_cells(&self, whole: Area, margin: i64, budget: Budget) -> Result<Space> {
        let mut near = Space::new(whole, self.board, 1, budget)?;
        let mut ring =
            if self.cells.is_empty() { memory::collected(cells_of(whole))? } else { self.cells.clone() };
        for _ in 0..=margin {
            let mut next = Vec::new();
            for (x, y) in ring {
                if near.is_unset(0, (x, y)) {
                    near.set(0, (x, y), Literal::ALIVE);
                    let (x, y) = self.board.resolve(x, y).unwrap_or((x, y));
                    next.try_reserve(9)?;
                    next.extend(cells_of(Area { x, y, width: 1, height: 1 }.grown(1)));
                }
            }
            ring = next;
        }
        Ok(near)
    }

    fn pose_grid(&self, template: &Template, area: Area, budget: Budget) -> Result<Problem> {
        let generations = &template.generations;
        let mut space = Space::new(area, Board::Plane, generations.len() as i64, budget)?;
        let mut names = vec![None; template.names];
        let entry = |generation: usize, (x, y): Cell| generations[generation][(y * area.width + x) as usize];
        for cell in in_lines(area, area.height < area.width) {
            for generation in 0..generations.len() {
                let literal = match entry(generation, cell).wanted {
                    Wanted::Known(is_alive) => Literal::DEAD.negated_if(is_alive),
                    Wanted::Unknown => space.new_variable(),
                    Wanted::Named { name, is_negated } => {
                        names[name].get_or_insert_with(|| space.new_variable()).negated_if(is_negated)
                    }
                };
                space.set(generation, cell, literal);
            }
        }
        let mut problem = Problem::new(&space, &self.tables)?;
        for generation in 1..generations.len() {
            for cell @ (x, y) in cells_of(area.grown(1)) {
                if !(area.contains(x, y) && entry(generation, cell).is_exempt) {
                    problem.require(&space, generation - 1, cell, space.at(generation, cell))?;
                }
            }
            problem.shown.push(space.generation(generation)?);
        }
        Ok(problem)
    }
}

/// The cells of an area row by row, or column by column.
fn in_lines(area: Area, by_columns: bool) -> impl Iterator<Item = Cell> {
    let Area { x, y, width, height } = area;
    let lines = if by_columns { Area { x: y, y: x, width: height, height: width } } else { area };
    cells_of(lines).map(move |(x, y)| if by_columns { (y, x) } else { (x, y) })
}

/// An oscillator or a ship in a box. Its variables run along the shortest lines, with the phases of a cell
/// together.
struct Periodic<'a> {
    question: &'a Question,
    scope: Scope,
    velocity: Velocity,
    by_columns: bool,
    space: Space,
    /// The first phase and cell that has each variable.
    firsts: Vec<(usize, Cell)>,
}

impl<'a> Periodic<'a> {
    fn new(question: &'a Question, scope: Scope, velocity: Velocity, budget: Budget) -> Result<Self> {
        let Scope { area, group, .. } = scope;
        let halved = |side: i64, is_halved: bool| if is_halved { (side + 1) / 2 } else { side };
        let by_columns = halved(area.height, group.includes(Group::TOP_BOTTOM))
            < halved(area.width, group.includes(Group::LEFT_RIGHT) || group == Group::GLIDE);
        let space = Space::new(area, Board::Plane, velocity.period, budget)?;
        let mut periodic = Self { question, scope, velocity, by_columns, space, firsts: Vec::new() };
        for cell in in_lines(area, by_columns) {
            for phase in 0..velocity.period as usize {
                if periodic.space.is_unset(phase, cell) {
                    periodic.tie(phase, cell)?;
                }
            }
        }
        Ok(periodic)
    }

    /// Gives one variable to a cell and all that the symmetry makes equal to it.
    fn tie(&mut self, phase: usize, cell: Cell) -> Result<()> {
        let Scope { area, group, .. } = self.scope;
        let mut orbit: Vec<_> =
            group.members().map(|member| (phase, about_middle(member, area, cell))).collect();
        if let Some((mirror, (dx, dy))) = self.velocity.glide().filter(|_| group == Group::GLIDE) {
            let half = self.velocity.period as usize / 2;
            let (x, y) = about_middle(mirror, area, cell);
            orbit.push(match phase.checked_sub(half) {
                None => (phase + half, (x + dx, y + dy)),
                Some(earlier) => (earlier, about_middle(mirror, area, (cell.0 - dx, cell.1 - dy))),
            });
        }
        let mut literal = Literal::DEAD;
        if orbit.iter().all(|&(_, (x, y))| area.contains(x, y)) {
            literal = self.space.new_variable();
            self.firsts.try_reserve(1)?;
            self.firsts.push((phase, cell));
        }
        orbit.into_iter().for_each(|(phase, cell)| self.space.set(phase, cell, literal));
        Ok(())
    }

    /// The phases whose cells are comparable with the first's.
    fn true_phases(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.velocity.period as usize).step_by(1 + usize::from(self.question.alternates()))
    }

    fn problem(self) -> Result<Problem> {
        let Self { space, scope: Scope { area, group, .. }, velocity: Velocity { dx, dy, period }, .. } =
            &self;
        let mut problem = Problem::new(space, &self.question.tables)?;
        let reach = area.grown(dx.abs().max(dy.abs()).max(1));
        Space::check_size(reach, 1, Budget::UNLIMITED)?;
        // The rest of the transitions are images of these.
        let phases = if *group == Group::GLIDE { period / 2 } else { *period } as usize;
        let is_first =
            |cell: &Cell| group.members().all(|member| about_middle(member, *area, *cell) >= *cell);
        for cell @ (x, y) in in_lines(reach, self.by_columns).filter(is_first) {
            for phase in 0..phases {
                let is_last = phase + 1 == *period as usize;
                let next = if is_last { space.at(0, (x - dx, y - dy)) } else { space.at(phase + 1, cell) };
                problem.require(space, phase, cell, next)?;
            }
        }
        problem.differences.push(self.front()?);
        for fraction in self.velocity.fractions().filter(|f| f.period % 2 == 0 || !self.question.alternates())
        {
            let later = |(x, y): Cell| space.at(fraction.period as usize, (x + fraction.dx, y + fraction.dy));
            let pairs = in_lines(reach, self.by_columns).map(|cell| (space.at(0, cell), later(cell)));
            problem.differences.push(memory::collected(pairs.filter(|(now, later)| now != later))?);
        }
        problem.symmetries = self.symmetries()?;
        if self.question.counts_cells() {
            problem.counted = self.true_phases().map(|phase| space.literals(phase)).collect::<Result<_>>()?;
        }
        Ok(problem)
    }

    /// Cells of which one must be alive. A pattern that can slide to the first line need only be found there.
    fn front(&self) -> Result<Pairs> {
        let Scope { area, group, .. } = self.scope;
        let Velocity { dx, dy, period } = self.velocity;
        let can_slide = match group {
            Group::GLIDE => dx == 0 && !self.by_columns,
            _ if self.by_columns => !group.centres().0,
            _ => !group.centres().1 || group == Group::ANTIDIAGONAL,
        };
        let line = match (can_slide, self.by_columns) {
            (false, _) => area,
            (true, true) => Area { width: 1, ..area },
            (true, false) => Area { height: 1, ..area },
        };
        // An oscillator can start at any phase. A ship that rises one row fits best from when it reaches a
        // new one.
        let is_first_enough = !self.question.alternates()
            && (!can_slide || self.velocity.is_still() || (dx, dy) == (0, -1) && !self.by_columns);
        let phases = if is_first_enough { 1 } else { period as usize };
        let cells = cells_of(line).flat_map(|cell| (0..phases).map(move |phase| self.space.at(phase, cell)));
        memory::collected(cells.map(|literal| (literal, Literal::DEAD)))
    }

    /// Other starting phases of an oscillator, and the mirror image that keeps each line in its place.
    fn symmetries(&self) -> Result<Vec<Pairs>> {
        // Nearly every comparison is settled in the first lines, and a shorter one only lets some copies
        // through.
        const COMPARED: usize = 512;
        const MOST_PHASES: usize = 32;
        let Scope { area, group, .. } = self.scope;
        let mirror = if self.by_columns { FLIP_Y } else { FLIP_X };
        let has_mirror = self.question.rule_has(mirror)
            && self.velocity.is_kept_by(mirror)
            && (group.order() > 2 || !group.needs_square());
        let shifts = self.true_phases().take(if self.velocity.is_still() { MOST_PHASES } else { 1 });
        let turns = [IDENTITY, mirror].into_iter().take(1 + usize::from(has_mirror));
        let images =
            shifts.flat_map(|shift| turns.clone().map(move |turn| (shift, turn))).map(|(shift, turn)| {
                let pairs = self.firsts.iter().take(COMPARED).map(|&(phase, cell)| {
                    let later = (phase + shift) % self.velocity.period as usize;
                    (self.space.at(phase, cell), self.space.at(later, about_middle(turn, area, cell)))
                });
                pairs.filter(|(own, image)| own != image).collect::<Pairs>()
            });
        memory::collected(images.filter(|pairs| !pairs.is_empty()))
    }
}
