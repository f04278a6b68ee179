//! Which methods a question gets, where each looks, and for what share of the time.
//!
//! Only a search of all that the question allows can prove that there is nothing. But a pattern in a smaller
//! box, or with more symmetry, is an answer too, and is found far sooner. So beside the proofs run chains of
//! guesses: for each symmetry, ever larger boxes or wider strips.

use parlor_base::{Error, Result};
use parlor_pattern::Area;

use crate::group::Group;
use crate::pose::Scope;
use crate::question::{Family, Goal, Question};
use crate::rows::Strip;
use crate::seeds;
use crate::velocity::Velocity;

/// How far a box grows where the question sets no bound.
const LARGEST_GUESS: i64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Backtracking,
    Rows,
    /// Rows that run along the height, and are added from one side.
    Columns,
    /// Attempts that each have as long as all before.
    Sat,
    /// One attempt, for as long as it takes.
    LongSat,
    Seeds,
    Catalysts,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Backtracking => "backtracking",
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Sat | Self::LongSat => "SAT",
            Self::Seeds => "seeds",
            Self::Catalysts => "catalysts",
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Backtracking => Family::Backtracking,
            Self::Seeds | Self::Catalysts => Family::Running,
            Self::Rows | Self::Columns => Family::Rows,
            Self::Sat | Self::LongSat => Family::Sat,
        }
    }

    pub fn strip(self, question: &Question, scope: Scope) -> Option<Strip> {
        Strip::new(question, scope, self == Self::Columns)
    }
}

/// Scopes to search one after another.
pub struct Chain {
    pub stages: Vec<(Method, Scope)>,
    /// Whether its one stage is all that the question allows.
    pub is_proof: bool,
    /// Its share of the time is in proportion to its group's weight, and within the group to its own.
    pub group: usize,
    pub weight: f64,
}

#[derive(Default)]
pub struct Plan {
    pub chains: Vec<Chain>,
    pub group_weights: Vec<f64>,
}

impl Plan {
    pub fn new(question: &Question) -> Result<Self> {
        let mut plan = Self::default();
        match question.scope() {
            whole if question.velocity().is_some() => plan.for_repeating(question, whole),
            Some(whole) if question.goal == Goal::Catalyst => plan.prove(Method::Catalysts, whole, 1.0),
            Some(whole) => plan.for_given_cells(question, whole),
            None => {}
        }
        if let Some(family) = question.terms.family {
            plan.chains
                .iter_mut()
                .for_each(|chain| chain.stages.retain(|(method, _)| method.family() == family));
            // One method alone is there to be compared with the others.
            let has_proof = plan.chains.iter().any(|chain| chain.is_proof && !chain.stages.is_empty());
            let is_boxed = question.scope().is_some_and(|whole| whole.area.height != 0);
            plan.chains.retain(|chain| chain.is_proof || !has_proof && !is_boxed);
        }
        plan.chains.retain(|chain| !chain.stages.is_empty());
        if plan.chains.is_empty() {
            return Err(Error::argument("that method does not suit this search; give another")
                .with_setting("method", "auto"));
        }
        Ok(plan)
    }

    fn prove(&mut self, method: Method, whole: Scope, weight: f64) {
        let group = self.group_weights.len();
        self.chains.push(Chain { stages: vec![(method, whole)], is_proof: true, group, weight: 1.0 });
        self.group_weights.push(weight);
    }

    fn guess(&mut self, chains: impl IntoIterator<Item = (Vec<(Method, Scope)>, f64)>, weight: f64) {
        let group = self.group_weights.len();
        self.chains.extend(chains.into_iter().map(|(stages, weight)| Chain {
            stages,
            is_proof: false,
            group,
            weight,
        }));
        self.group_weights.push(weight);
    }

    fn for_given_cells(&mut self, question: &Question, whole: Scope) {
        if question.goal == Goal::StillLife && whole.group == Group::NONE {
            // These come first, since they add the fewest cells.
            let margins =
                [1, 2, 3, 5].into_iter().filter(|&margin| whole.margin.is_none_or(|most| margin < most));
            let scopes: Vec<_> = margins.map(|margin| Scope { margin: Some(margin), ..whole }).collect();
            self.guess([(scopes.iter().map(|&scope| (Method::Backtracking, scope)).collect(), 1.0)], 0.5);
            self.guess([(scopes.iter().map(|&scope| (Method::Sat, scope)).collect(), 1.0)], 2.0);
            self.prove(Method::Sat, whole, 1.0);
            self.prove(Method::Backtracking, whole, 0.01);
            return;
        }
        // An attempt's seed also chooses between two ways to run the solver, so two long ones have one each.
        let is_often_better = question.goal == Goal::Grid || question.terms.wants_all;
        self.prove(Method::Backtracking, whole, if is_often_better { 1.0 } else { 0.02 });
        self.prove(Method::LongSat, whole, 1.0);
        if !is_often_better {
            self.prove(Method::LongSat, whole, 1.0);
        }
        self.prove(Method::Sat, whole, 0.3);
    }

    /// Rows beat backtracking where the pattern moves or the box is long, and are best across its narrower
    /// side.
    fn prove_repeating(&mut self, question: &Question, whole: Scope) {
        const MOST_QUICK_BITS: u32 = 9;
        let Area { width, height, .. } = whole.area;
        let bits = |method: Method| method.strip(question, whole).map(|strip| strip.bits);
        let (rows, columns) = (bits(Method::Rows), bits(Method::Columns));
        let is_long = height == 0 || width.max(height) >= 2 * width.min(height);
        let is_quick = |bits| bits <= MOST_QUICK_BITS && (is_long || question.goal == Goal::Spaceship);
        let weight = |bits| if is_quick(bits) || height == 0 { 8.0 } else { 1.0 };
        if let Some(rows) = rows {
            let is_far_wider = columns.is_some_and(|columns| columns + 1 < rows);
            self.prove(Method::Rows, whole, if is_far_wider { 0.5 } else { weight(rows) });
        }
        if let Some(columns) = columns.filter(|&columns| rows.is_none_or(|rows| columns < rows)) {
            self.prove(Method::Columns, whole, weight(columns));
        }
        if height != 0 {
            let has_quick_rows = rows.into_iter().chain(columns).any(is_quick);
            self.prove(Method::Backtracking, whole, if has_quick_rows { 2.0 } else { 5.0 });
            self.prove(Method::Sat, whole, if has_quick_rows { 0.3 } else { 1.0 });
        }
    }

    fn for_repeating(&mut self, question: &Question, whole: Option<Scope>) {
        let is_ship = question.goal == Goal::Spaceship;
        let bits = |method: Method, scope| method.strip(question, scope).map(|strip| strip.bits);
        whole.into_iter().for_each(|whole| self.prove_repeating(question, whole));
        let guesses = Guesses::new(question, whole);
        let squares = guesses.chains(|side| (side, side));
        let with = |method: Method, chains: Vec<Vec<Scope>>| {
            let suits =
                move |&scope: &Scope| method.family() != Family::Rows || bits(method, scope).is_some();
            chains.into_iter().map(move |chain| {
                (chain.into_iter().filter(suits).map(|scope| (method, scope)).collect(), 1.0)
            })
        };
        if is_ship {
            self.guess(with(Method::Rows, guesses.chains(|side| (side, i64::MAX))), 2.0);
        }
        if is_ship && whole.is_some_and(|whole| whole.area.height == 0 && bits(Method::Rows, whole).is_some())
        {
            return;
        }
        if let Some(&largest) = seed_scopes(question).last() {
            self.guess([(vec![(Method::Seeds, largest)], 1.0)], 3.0);
        }
        if is_ship {
            self.guess(with(Method::Columns, guesses.chains(|side| (i64::MAX, side))), 1.0);
        }
        let is_roomy =
            |scope: &Scope| scope.area.width.min(scope.area.height) >= 8 && scope.area.width / 2 % 2 == 0;
        let unknowns =
            |scope: Scope| (scope.area.width * scope.area.height) as f64 / scope.group.order() as f64;
        let roomy = squares.iter().flatten().copied().filter(is_roomy);
        self.guess(
            roomy.map(|scope| (vec![(Method::Sat, scope)], unknowns(scope).powi(-2))),
            if is_ship { 0.3 } else { 1.5 },
        );
        self.guess(with(Method::Backtracking, squares), if is_ship { 0.7 } else { 2.0 });
    }
}

/// Where seeds are worth running, from the fewest unknown cells up.
pub fn seed_scopes(question: &Question) -> Vec<Scope> {
    let suits =
        |velocity: Velocity| velocity.is_still() && (4..=seeds::MAX_PERIOD).contains(&velocity.period);
    if !question.velocity().is_some_and(suits) || question.alternates() || question.terms.wants_all {
        return Vec::new();
    }
    // What settles in a tight box often needs more room on the way.
    let longest = |area: Area| area.width.max(area.height);
    let most = question
        .scope()
        .filter(|whole| whole.area.height != 0)
        .map_or(i64::MAX, |whole| longest(whole.area) + 4);
    let mut scopes = Guesses::new(question, None).chains(|side| (side, side)).concat();
    scopes.retain(|scope| {
        scope.group != Group::GLIDE && (10..=most.min(seeds::LARGEST_SIDE)).contains(&longest(scope.area))
    });
    scopes.sort_by_key(|scope| scope.area.width * scope.area.height / scope.group.order());
    scopes
}

/// The scopes within what a question allows.
struct Guesses<'a> {
    question: &'a Question,
    whole: Option<Scope>,
    /// Its corner and size, where a side of 0 has no bound.
    room: Area,
}

impl<'a> Guesses<'a> {
    fn new(question: &'a Question, whole: Option<Scope>) -> Self {
        Self {
            question,
            whole,
            room: whole.map_or(Area { x: 0, y: 0, width: 0, height: 0 }, |whole| whole.area),
        }
    }

    /// For each symmetry, and each way that its mirrors can lie, the scopes of at most `size(1)`, `size(2)`
    /// and so on. A side of `i64::MAX` is as long as is allowed.
    fn chains(&self, size: impl Fn(i64) -> (i64, i64)) -> Vec<Vec<Scope>> {
        let asked = self.question.group();
        let groups = Group::all()
            .filter(|&group| group.includes(asked) && self.question.objection_to(group).is_none());
        let mut chains: Vec<Vec<Scope>> = Vec::new();
        for (group, parities) in
            groups.flat_map(|group| [(1, 1), (0, 0), (1, 0), (0, 1)].map(|parities| (group, parities)))
        {
            let scopes = (2..=LARGEST_GUESS).filter_map(|side| self.scope(group, parities, size(side)));
            let mut chain: Vec<Scope> = scopes.filter(|&scope| Some(scope) != self.whole).collect();
            chain.dedup();
            if !chains.contains(&chain) {
                chains.push(chain);
            }
        }
        chains
    }

    fn scope(&self, group: Group, parities: (i64, i64), (width, height): (i64, i64)) -> Option<Scope> {
        let (room, asked) = (self.room, self.question.group());
        // `is_centred` says that the guess has a mirror across this side, and `is_tied` that the question
        // has.
        let side = |wanted: i64, most: i64, parity: i64, is_centred: bool, is_tied: bool| {
            let side = if most == 0 { wanted.min(LARGEST_GUESS) } else { wanted.min(most) };
            let side = side - i64::from(is_centred && side % 2 != parity);
            (side > 0 && !(is_tied && most != 0 && (most - side) % 2 != 0)).then_some(side)
        };
        let is_endless = height == i64::MAX && room.height == 0;
        let mut width = side(width, room.width, parities.0, group.centres().0, asked.centres().0)?;
        let mut height = side(height, room.height, parities.1, group.centres().1, asked.centres().1)?;
        if self.question.needs_square(group) {
            if group.centres().0 && parities.0 != parities.1 {
                return None;
            }
            width = width.min(height);
            height = width;
        } else if is_endless {
            height = 0;
        }
        let corner = |start: i64, most: i64, side: i64| start + (most - side).max(0) / 2;
        let (x, y) = (corner(room.x, room.width, width), corner(room.y, room.height, height));
        Some(Scope { area: Area { x, y, width, height }, group, margin: None })
    }
}
