//! What is asked: a goal, a pattern to start from, and settings, which come as text.

use num_bigint::BigUint;
use parlor_base::{Budget, Error, Kind, Result, memory};
use parlor_pattern::rule::LifeLike;
use parlor_pattern::{Area, Board, Pattern, Symmetry};
use parlor_text::quote;

use crate::Cell;
use crate::group::Group;
use crate::table::Table;
use crate::template::Template;
use crate::velocity::{MAX_PERIOD, Velocity};

/// In all the generations of a problem together.
pub const MAX_CELLS: i64 = 1 << 22;
const MAX_SIDE: i64 = 4096;
const MAX_COORDINATE: i64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Oscillator,
    Spaceship,
    StillLife,
    Predecessor,
    Grid,
    Catalyst,
}

/// With its name, and the settings that it takes beside `COMMON`.
const GOALS: [(Goal, &str, &[&str]); 6] = [
    (Goal::Oscillator, "oscillator", &["period", "box", "width", "symmetry"]),
    (Goal::Spaceship, "spaceship", &["velocity", "period", "box", "width", "symmetry"]),
    (Goal::StillLife, "still-life", &["box", "symmetry", "margin"]),
    (Goal::Predecessor, "predecessor", &["generations", "margin", "free-border"]),
    (Goal::Grid, "grid", &["grid"]),
    (Goal::Catalyst, "catalyst", &["generations", "recovery", "catalysts", "period"]),
];
const COMMON: [&str; 4] = ["all", "smallest", "max-population", "method"];

/// A family of methods, to which a search can be confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Backtracking,
    Rows,
    Sat,
    /// Those that only run patterns, which no search is confined to.
    Running,
}

/// What the settings say. `None` is the default.
#[derive(Clone, Default)]
pub(crate) struct Terms {
    pub period: Option<i64>,
    pub velocity: Option<Velocity>,
    pub size: Option<(i64, i64)>,
    pub corner: Option<Cell>,
    pub width: Option<i64>,
    pub group: Option<Group>,
    pub generations: Option<i64>,
    pub margin: Option<i64>,
    pub is_border_free: bool,
    pub template: Option<Template>,
    pub recovery: Option<i64>,
    pub catalysts: Option<i64>,
    pub wants_all: bool,
    pub wants_smallest: bool,
    pub max_population: Option<u64>,
    pub family: Option<Family>,
}

#[derive(Clone)]
pub struct Question {
    pub(crate) goal: Goal,
    pub(crate) rule: LifeLike,
    pub(crate) board: Board,
    /// From even and from odd generations.
    pub(crate) tables: [Table; 2],
    /// The pattern's, in reading order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) generation: BigUint,
    /// The rectangle that its file gave, dead margins and all.
    pub(crate) frame: Option<Area>,
    /// Those to try as catalysts.
    pub(crate) still_lifes: Vec<Vec<Cell>>,
    /// As they were given, to be saved.
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) terms: Terms,
}

pub fn bounds(cells: impl IntoIterator<Item = Cell>) -> Option<Area> {
    cells.into_iter().map(|(x, y)| Area { x, y, width: 1, height: 1 }).reduce(Area::union)
}

pub fn too_large() -> Error {
    let message = format!("a search takes at most {MAX_CELLS} cells in all its generations; ask for less");
    Error::new(Kind::Limit, message)
}

fn live_cells(pattern: Pattern, budget: Budget) -> Result<Vec<Cell>> {
    if pattern.cells.population()? > BigUint::from(MAX_CELLS as u64) {
        return Err(too_large());
    }
    let cells = memory::collected(pattern.cells.into_bitmap(budget)?.cells())?;
    if cells.iter().any(|(x, y)| x.abs().max(y.abs()) > MAX_COORDINATE) {
        return Err(Error::new(
            Kind::Limit,
            "a search takes cells within 2^40 of the origin; move them nearer",
        ));
    }
    Ok(cells)
}

fn number(text: &str, least: i64, most: i64) -> Result<i64> {
    text.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        Error::argument(format!("{} will not do; give a whole number from {least} to {most}", quote(text)))
    })
}

fn switch(text: &str) -> Result<bool> {
    text.parse().map_err(|_| Error::argument(format!("{} will not do; give true or false", quote(text))))
}

/// "WxH", "N" for a square, or "X,Y,WxH".
fn read_box(text: &str) -> Option<(Option<Cell>, (i64, i64))> {
    let side = |text: &str| number(text, 1, MAX_SIDE).ok();
    let place = |text: &str| number(text, -MAX_COORDINATE, MAX_COORDINATE).ok();
    let size = |text: &str| {
        let (width, height) = text.split_once(['x', 'X', '\u{d7}']).unwrap_or((text, text));
        side(width).zip(side(height))
    };
    match text.split(',').collect::<Vec<_>>()[..] {
        [sides] => Some((None, size(sides)?)),
        [x, y, sides] => Some((Some((place(x)?, place(y)?)), size(sides)?)),
        _ => None,
    }
}

impl Terms {
    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match name {
            "period" => self.period = Some(number(text, 1, MAX_PERIOD)?),
            "velocity" => self.velocity = Some(Velocity::parse(text)?),
            "box" => {
                let advice = format!("give its width and height, such as 16x12, each at most {MAX_SIDE}");
                let refusal = || Error::argument(format!("{} is no box; {advice}", quote(text)));
                let (corner, size) = read_box(text).ok_or_else(refusal)?;
                self.corner = corner;
                self.size = Some(size);
            }
            "width" => self.width = Some(number(text, 1, MAX_SIDE)?),
            "symmetry" => self.group = Some(Group::parse(text)?),
            "generations" => self.generations = Some(number(text, 1, MAX_PERIOD)?),
            "margin" => self.margin = Some(number(text, 0, MAX_SIDE)?),
            "free-border" => self.is_border_free = switch(text)?,
            "grid" => self.template = Some(Template::parse(text)?),
            "recovery" => self.recovery = Some(number(text, 1, MAX_PERIOD)?),
            "catalysts" => self.catalysts = Some(number(text, 1, 16)?),
            "all" => self.wants_all = switch(text)?,
            "smallest" => self.wants_smallest = switch(text)?,
            "max-population" => self.max_population = Some(number(text, 0, MAX_CELLS)? as u64),
            _ => {
                self.family = match text.to_ascii_lowercase().as_str() {
                    "auto" => None,
                    "backtracking" => Some(Family::Backtracking),
                    "rows" => Some(Family::Rows),
                    "sat" => Some(Family::Sat),
                    _ => {
                        let advice = "give auto, backtracking, rows or sat";
                        return Err(Error::argument(format!("{} is no method; {advice}", quote(text))));
                    }
                }
            }
        }
        Ok(())
    }
}

impl Question {
    /// `pattern` gives the rule, and the cells and board where the goal has a use for them. `frame` is the
    /// rectangle that its file claimed.
    pub fn new(goal: &str, pattern: Pattern, frame: Option<Area>, budget: Budget) -> Result<Self> {
        let spelling = goal.replace([' ', '_'], "-");
        let Some(&(goal, ..)) = GOALS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&spelling)) else {
            let known = GOALS.map(|(_, name, _)| name).join(", ");
            return Err(Error::argument(format!(
                "there is no search for {}; give one of {known}",
                quote(goal)
            )));
        };
        let pattern = pattern.unmarked(budget)?;
        let Some(rule) = pattern.rule.life_like() else {
            let cause = format!("the rule {} cannot be searched", quote(pattern.rule.to_string()));
            let message = cause + "; give one of two states on the nearest neighbours";
            return Err(Error::new(Kind::Unsupported, message).with_option("rule"));
        };
        let board =
            if matches!(goal, Goal::Predecessor | Goal::StillLife) { pattern.board } else { Board::Plane };
        if matches!(board, Board::Tube(_)) {
            let message = "a tube cannot be searched; give a bounded board, or the plane";
            return Err(Error::new(Kind::Unsupported, message).with_option("board"));
        }
        Ok(Self {
            goal,
            rule,
            board,
            tables: Table::pair(rule, board),
            generation: pattern.generation.clone(),
            cells: live_cells(pattern, budget)?,
            frame,
            still_lifes: Vec::new(),
            settings: Vec::new(),
            terms: Terms::default(),
        })
    }

    /// `name` is a setting of docs/search.md. If this fails, nothing has changed.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let name = name.replace('_', "-");
        let &(_, goal, own) = self.row();
        if !own.iter().chain(&COMMON).any(|known| *known == name) {
            let known = [own, &COMMON].concat().join(", ");
            return Err(Error::argument(format!("a {goal} search has no {}; it takes {known}", quote(name))));
        }
        self.terms.set(&name, value)?;
        self.settings.retain(|(known, _)| *known != name);
        self.settings.push((name, value.into()));
        Ok(())
    }

    /// Adds to the still lifes that a search for catalysts tries.
    pub fn add_still_life(&mut self, pattern: Pattern, budget: Budget) -> Result<()> {
        if self.goal != Goal::Catalyst {
            return Err(Error::argument("only a catalyst search takes still lifes to try"));
        }
        let cells = live_cells(pattern.unmarked(budget)?, budget)?;
        crate::catalyst::check_still_life(&cells, &self.tables[0])?;
        self.still_lifes.push(cells);
        Ok(())
    }

    fn row(&self) -> &'static (Goal, &'static str, &'static [&'static str]) {
        &GOALS[self.goal as usize]
    }

    pub(crate) fn goal_name(&self) -> &'static str {
        self.row().1
    }

    /// With no box or width.
    pub(crate) fn unbounded(&self) -> Self {
        Self { terms: Terms { size: None, width: None, ..self.terms.clone() }, ..self.clone() }
    }

    pub(crate) fn group(&self) -> Group {
        self.terms.group.unwrap_or(Group::NONE)
    }

    /// Whether empty space flashes, so that only even generations can be compared.
    pub(crate) fn alternates(&self) -> bool {
        self.tables[0] != self.tables[1]
    }

    pub(crate) fn rule_has(&self, symmetry: Symmetry) -> bool {
        self.tables[0].turned(symmetry) == self.tables[0]
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        Symmetry::ALL.iter().all(|&symmetry| self.rule_has(symmetry))
    }

    /// Whether the population is bounded, or will be.
    pub(crate) fn counts_cells(&self) -> bool {
        self.terms.wants_smallest || self.terms.max_population.is_some()
    }

    /// For what repeats and is found from nothing: a ship, an oscillator, or a still life with no cells
    /// given.
    pub(crate) fn velocity(&self) -> Option<Velocity> {
        let still = |period| Velocity { dx: 0, dy: 0, period };
        match self.goal {
            Goal::Oscillator => self.terms.period.map(still),
            Goal::StillLife if self.cells.is_empty() && self.board == Board::Plane => Some(still(1)),
            Goal::Spaceship => {
                let mut velocity = self.terms.velocity?;
                if self.is_isotropic() {
                    velocity = velocity.upright();
                    velocity.dx *= if self.group() == Group::ANTIDIAGONAL { -1 } else { 1 };
                }
                let period = self.terms.period.unwrap_or(velocity.period);
                let scaled = |cells: i64| cells * period / velocity.period;
                Some(Velocity { dx: scaled(velocity.dx), dy: scaled(velocity.dy), period })
            }
            _ => None,
        }
    }

    /// Why no pattern of this question can be asked to have `group`.
    pub(crate) fn objection_to(&self, group: Group) -> Option<&'static str> {
        let velocity = self.velocity().unwrap_or(Velocity { dx: 0, dy: 0, period: 1 });
        let glide = velocity.glide().filter(|_| group == Group::GLIDE);
        if group == Group::GLIDE && glide.is_none() {
            Some("a glide needs an even period, and a diagonal or an even number of cells up, as in 2c/4")
        } else if group == Group::GLIDE && self.alternates() && velocity.period % 4 != 0 {
            Some("empty space flashes under this rule, so a glide needs a period that four divides")
        } else if !group.members().chain(glide.map(|glide| glide.0)).all(|member| self.rule_has(member)) {
            Some("the rule does not have that symmetry; give another")
        } else if !group.members().all(|member| velocity.is_kept_by(member)) {
            Some("a ship can be symmetric only about its line of travel; give mirror, diagonal or glide")
        } else {
            None
        }
    }

    pub(crate) fn needs_square(&self, group: Group) -> bool {
        group.needs_square()
            || group == Group::GLIDE && self.velocity().is_some_and(|velocity| velocity.dx != 0)
    }

    /// Whether the settings make a whole question together.
    pub(crate) fn validate(&self) -> Result<()> {
        let terms = &self.terms;
        let missing = |message: &str, option| Err(Error::argument(message).with_option(option));
        let is_uneven = |(velocity, period): (Velocity, i64)| {
            velocity.dx * period % velocity.period != 0 || velocity.dy * period % velocity.period != 0
        };
        let period = self.velocity().map(|velocity| velocity.period);
        let is_b0_on_plane = self.rule.has_b0() && self.board == Board::Plane;
        let fault = match self.goal {
            Goal::Oscillator if terms.period.is_none() => {
                return missing("an oscillator has a period; give it", "period");
            }
            Goal::Spaceship if terms.velocity.is_none() => {
                return missing("a ship has a velocity; give it", "velocity");
            }
            Goal::Grid if terms.template.is_none() => "there is no grid to fill in; give one",
            Goal::Oscillator | Goal::Spaceship | Goal::Grid if !self.cells.is_empty() => {
                "this search starts from no pattern; leave it out"
            }
            Goal::Catalyst if self.cells.is_empty() => {
                "a catalyst needs a reaction; give a pattern with live cells"
            }
            Goal::Catalyst if is_b0_on_plane => "catalysts are not found under B0; give another rule",
            Goal::Catalyst if terms.family.is_some() => {
                "catalysts are found by one method; leave the method out"
            }
            Goal::StillLife if self.alternates() => {
                "empty space flashes under this rule, so nothing is still"
            }
            _ if self.alternates() && period.is_some_and(|period| period % 2 == 1) => {
                "empty space flashes under this rule; give an even period"
            }
            _ if terms.velocity.zip(terms.period).is_some_and(is_uneven) => {
                "at that velocity, a ship moves no whole number of cells in that period; change one of them"
            }
            _ if terms.size.is_some() && (terms.width.is_some() || terms.margin.is_some()) => {
                "a box already bounds the pattern; leave out the width or margin"
            }
            _ if terms.margin.is_some() && period.is_some() => {
                "there are no cells for a margin to surround; give a box"
            }
            _ if terms.wants_all && terms.wants_smallest => {
                "all and the smallest are two searches; ask for one"
            }
            Goal::Predecessor
                if terms.margin.is_some() && (terms.is_border_free || self.board != Board::Plane) =>
            {
                "a margin is for the empty plane; leave it out, or search there"
            }
            Goal::Predecessor if terms.is_border_free && self.rule.has_b0() && !is_b0_on_plane => {
                "under B0, a free border is for a pattern on the plane; search there"
            }
            Goal::StillLife if self.group() != Group::NONE && period.is_none() && terms.size.is_none() => {
                return missing("a symmetry is about the middle of a box; give one", "box");
            }
            Goal::StillLife if self.group() != Group::NONE && self.board != Board::Plane => {
                "a symmetry is for the plane; search there"
            }
            _ if self.needs_square(self.group())
                && terms.size.is_some_and(|(width, height)| width != height) =>
            {
                return missing("that symmetry needs a square; give one", "box");
            }
            _ => self.objection_to(self.group()).unwrap_or_default(),
        };
        if fault.is_empty() { Ok(()) } else { Err(Error::argument(fault)) }
    }
}
