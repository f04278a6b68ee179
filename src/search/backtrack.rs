//! Backtracking, cell by cell, as in Dean Hickerson's and David Bell's lifesrc.
//!
//! The variables are decided in the problem's order, dead first. Each transition keeps a code for what is
//! known of its ten cells, and a table says from the code alone whether that is a contradiction, or which
//! other cells it forces. So setting a variable adds a number to the codes of the transitions that it is in,
//! and taking it back subtracts the same. Where only the number of neighbours matters, they all add the same
//! numbers, and the table is small enough for the fastest cache.
//!
//! A path is the list of decisions. Each may be marked as open, which means that its other value is yet to be
//! tried.

use parlor_base::{Result, memory};

use crate::problem::{Literal, Problem, Space};
use crate::table::{POWERS, Table};
use crate::tree::{Explorer, Outcome, Part, Timer, Turn};

/// In a path, beside the value in the lowest bit.
const OPEN: u16 = 2;

/// In an entry of the table, whose low ten bits say which cells are forced, and the next ten which of them
/// live.
const CONTRADICTION: u32 = 1 << 31;

/// Beside 0 and 1.
const UNKNOWN: u8 = 2;

/// The share of the whole tree that a part stands for, if all of one depth are alike.
pub fn share(part: &Part) -> f64 {
    part.iter().rev().fold(1.0, |below, step| (below + f64::from(step & OPEN != 0)) / 2.0)
}

/// What each of a transition's cells adds to its code when it is dead and when it is alive, and the table.
fn implications(table: &Table, by_counts: bool) -> ([[u16; 2]; 10], Vec<u32>) {
    let possibilities = table.possibilities();
    let entry = |index: usize, known: u32| match possibilities[index] {
        0 => CONTRADICTION,
        possible => {
            let forced = (possible ^ possible >> 10) & 1023 & !known;
            forced | possible & forced << 10
        }
    };
    let mut weights: [[u16; 2]; 10] =
        std::array::from_fn(|cell| [1, 2].map(|digit| digit * POWERS[cell] as u16));
    if !by_counts {
        let known = |index: usize| {
            (0..10).map(|cell| u32::from(!(index / POWERS[cell]).is_multiple_of(3)) << cell).sum()
        };
        return (weights, (0..POWERS[10]).map(|index| entry(index, known(index))).collect());
    }
    const NEIGHBOURS: [usize; 8] = [0, 1, 2, 3, 5, 6, 7, 8];
    const ALL_NEIGHBOURS: u32 = 0b1_1110_1111;
    weights = [[1, 9]; 10];
    weights[4] = [81, 162];
    weights[9] = [243, 486];
    let entries = (0..729).map(|code| {
        let (dead, alive) = (code % 9, code / 9 % 9);
        let neighbours = NEIGHBOURS.iter().enumerate().take(dead + alive);
        let digits = neighbours.map(|(nth, &cell)| (cell, 1 + usize::from(nth >= dead)));
        let digits = digits.chain([(4, code / 81 % 3), (9, code / 243)]).filter(|&(_, digit)| digit != 0);
        let index = digits.clone().map(|(cell, digit)| digit * POWERS[cell]).sum();
        let entry = entry(index, digits.map(|(cell, _)| 1 << cell).sum());
        // The last neighbour stands for all that are unknown.
        entry | ((entry >> 8 & 1) * ALL_NEIGHBOURS) | ((entry >> 18 & 1) * (ALL_NEIGHBOURS << 10))
    });
    (weights, entries.collect())
}

/// A variable's place in a transition.
#[derive(Clone, Copy, Default)]
struct Use {
    transition: u32,
    weights: [u16; 2],
}

/// The variables' values, and all that follows from them.
struct Assignment {
    table: Vec<u32>,
    /// Those of variable v are `uses[starts[v]..starts[v + 1]]`.
    uses: Vec<Use>,
    starts: Vec<u32>,
    codes: Vec<u32>,
    /// By literal.
    values: Vec<u8>,
    /// The literals that are true, in the order that they became so.
    trail: Vec<Literal>,
    /// The first `pending` are transitions that may force something.
    queue: Vec<u32>,
    pending: usize,
}

impl Assignment {
    fn new(problem: &Problem) -> Result<Self> {
        let by_counts = problem.tables.iter().all(|table| table.counts().is_some());
        let (weights, mut table) = implications(&problem.tables[0], by_counts);
        let mut odd_start = 0;
        if problem.tables[0] != problem.tables[1] {
            odd_start = table.len() as u32;
            table.extend(implications(&problem.tables[1], by_counts).1);
        }
        let mut places = Vec::new();
        places.try_reserve_exact(10 * problem.transitions.len())?;
        let mut codes = memory::zeroed::<u32>(problem.transitions.len())?;
        for (index, transition) in problem.transitions.iter().enumerate() {
            codes[index] = if transition.is_odd_generation { odd_start } else { 0 };
            for (literal, [dead, alive]) in transition.cells.into_iter().zip(weights) {
                let weights = if literal.is_negated() { [alive, dead] } else { [dead, alive] };
                match literal.variable() {
                    0 => codes[index] += u32::from(weights[0]),
                    variable => places.push((variable as u32, Use { transition: index as u32, weights })),
                }
            }
        }
        places.sort_unstable_by_key(|&(variable, place)| (variable, place.transition));
        // A symmetry, or a narrow board, can put a variable in one block twice.
        places.dedup_by(|(variable, place), (kept_variable, kept)| {
            let is_same = (*variable, place.transition) == (*kept_variable, kept.transition);
            (0..2).filter(|_| is_same).for_each(|value| kept.weights[value] += place.weights[value]);
            is_same
        });
        let start = |variable| places.partition_point(|place| (place.0 as usize) < variable) as u32;
        let mut queue = memory::zeroed::<u32>(codes.len() + places.len() + 1)?;
        queue.iter_mut().zip(0..codes.len() as u32).for_each(|(slot, transition)| *slot = transition);
        let mut trail = Vec::new();
        trail.try_reserve_exact(problem.variables)?;
        Ok(Self {
            table,
            starts: memory::collected((0..=problem.variables).map(start))?,
            uses: memory::collected(places.iter().map(|place| place.1))?,
            values: memory::collected([0, 1].into_iter().chain((2..2 * problem.variables).map(|_| UNKNOWN)))?,
            trail,
            queue,
            pending: codes.len(),
            codes,
        })
    }

    #[inline]
    fn value(&self, literal: Literal) -> u8 {
        self.values[literal.0 as usize]
    }

    /// Makes an unknown literal true.
    #[inline]
    fn set(&mut self, literal: Literal) {
        self.values[literal.0 as usize] = 1;
        self.values[literal.0 as usize ^ 1] = 0;
        self.trail.push(literal);
        let (variable, value) = (literal.variable(), usize::from(!literal.is_negated()));
        let (codes, queue, table) = (&mut self.codes[..], &mut self.queue[..], &self.table[..]);
        let mut pending = self.pending;
        for place in &self.uses[self.starts[variable] as usize..self.starts[variable + 1] as usize] {
            let code = &mut codes[place.transition as usize];
            *code += u32::from(place.weights[value]);
            queue[pending] = place.transition;
            pending += usize::from(table[*code as usize] != 0);
        }
        self.pending = pending;
    }

    fn undo_to(&mut self, length: usize) {
        let codes = &mut self.codes[..];
        for literal in self.trail.drain(length..) {
            let (variable, value) = (literal.variable(), usize::from(!literal.is_negated()));
            self.values[2 * variable..2 * variable + 2].fill(UNKNOWN);
            for place in &self.uses[self.starts[variable] as usize..self.starts[variable + 1] as usize] {
                codes[place.transition as usize] -= u32::from(place.weights[value]);
            }
        }
    }

    /// Sets all that is forced. False at a contradiction.
    fn propagate(&mut self, problem: &Problem) -> bool {
        let mut done = 0;
        while done < self.pending {
            let transition = self.queue[done] as usize;
            done += 1;
            let entry = self.table[self.codes[transition] as usize];
            if entry == CONTRADICTION {
                self.pending = 0;
                return false;
            }
            let cells = &problem.transitions[transition].cells;
            let mut forced = entry & 1023;
            while forced != 0 {
                let cell = forced.trailing_zeros() as usize;
                forced &= forced - 1;
                if self.value(cells[cell]) == UNKNOWN {
                    self.set(cells[cell].negated_if(entry >> (10 + cell) & 1 == 0));
                }
            }
        }
        self.pending = 0;
        true
    }
}

#[derive(Clone, Copy)]
struct Decision {
    variable: usize,
    /// As in a path.
    step: u16,
    /// The lengths of the two trails before it.
    assigned: usize,
    compared: usize,
}

pub struct Backtracker {
    problem: Problem,
    assignment: Assignment,
    is_contradictory: bool,
    decisions: Vec<Decision>,
    /// For each list of differences, a pair that is not known to agree. It need not move back on
    /// backtracking.
    watched: Vec<usize>,
    /// For each symmetry, how many pairs agree; or all of them, once this solution is known to come first.
    agreeing: Vec<usize>,
    /// The symmetries whose count has changed, with what it was.
    comparisons: Vec<(usize, usize)>,
    /// The most live cells that a path has had.
    furthest: usize,
}

impl Backtracker {
    pub fn new(problem: Problem) -> Result<Self> {
        let mut assignment = Assignment::new(&problem)?;
        let mut decisions = Vec::new();
        decisions.try_reserve_exact(problem.variables)?;
        Ok(Self {
            is_contradictory: !assignment.propagate(&problem),
            assignment,
            decisions,
            watched: vec![0; problem.differences.len()],
            agreeing: vec![0; problem.symmetries.len()],
            comparisons: Vec::new(),
            furthest: 0,
            problem,
        })
    }

    fn can_differ(&mut self) -> bool {
        let assignment = &self.assignment;
        let may_differ = |&(one, other): &(Literal, Literal)| {
            assignment.value(one) == UNKNOWN || assignment.value(one) != assignment.value(other)
        };
        self.problem.differences.iter().zip(&mut self.watched).all(|(pairs, watched)| {
            pairs.get(*watched).is_some_and(may_differ)
                || pairs.iter().rposition(may_differ).inspect(|&found| *watched = found).is_some()
        })
    }

    fn can_come_first(&mut self) -> bool {
        for (symmetry, (pairs, agreeing)) in
            self.problem.symmetries.iter().zip(&mut self.agreeing).enumerate()
        {
            let mut count = *agreeing;
            while let Some(&(own, image)) = pairs.get(count) {
                match (self.assignment.value(own), self.assignment.value(image)) {
                    (UNKNOWN, _) | (_, UNKNOWN) => break,
                    (0, 1) => return false,
                    (1, 0) => count = pairs.len(),
                    _ => count += 1,
                }
            }
            if count != *agreeing {
                self.comparisons.push((symmetry, *agreeing));
                *agreeing = count;
            }
        }
        true
    }

    fn is_small_enough(&self, most: u64) -> bool {
        let live = |cells: &[Literal]| cells.iter().filter(|&&cell| self.assignment.value(cell) == 1).count();
        self.problem.counted.iter().any(|cells| live(cells) as u64 <= most)
    }

    fn holds(&mut self, turn: Turn) -> bool {
        self.assignment.propagate(&self.problem)
            && self.can_differ()
            && self.can_come_first()
            && turn.max_population.is_none_or(|most| self.is_small_enough(most))
    }

    fn next_variable(&self) -> Option<usize> {
        let from = self.decisions.last().map_or(0, |decision| decision.variable);
        (from..self.problem.variables)
            .find(|&variable| self.assignment.value(Literal::of(variable)) == UNKNOWN)
    }

    fn decide(&mut self, variable: usize, step: u16) {
        let (assigned, compared) = (self.assignment.trail.len(), self.comparisons.len());
        self.decisions.push(Decision { variable, step, assigned, compared });
        self.assignment.set(Literal::of(variable).negated_if(step & 1 == 0));
    }

    /// Takes back this decision and all after it.
    fn undo(&mut self, depth: usize) {
        if let Some(&Decision { assigned, compared, .. }) = self.decisions.get(depth) {
            self.decisions.truncate(depth);
            self.assignment.pending = 0;
            self.assignment.undo_to(assigned);
            for (symmetry, count) in self.comparisons.drain(compared..).rev() {
                self.agreeing[symmetry] = count;
            }
        }
    }

    /// Tries the other value of the last open decision. False if there is none.
    fn turn_back(&mut self) -> bool {
        let Some(depth) = self.decisions.iter().rposition(|decision| decision.step & OPEN != 0) else {
            return false;
        };
        let Decision { variable, step, .. } = self.decisions[depth];
        self.undo(depth);
        self.decide(variable, step ^ OPEN ^ 1);
        true
    }

    /// The path so far, and apart from it the largest subtree that it has left open.
    fn remainder(&self) -> Vec<(Part, Option<u128>)> {
        let mut path: Vec<u16> = self.decisions.iter().map(|decision| decision.step).collect();
        let mut parts = Vec::new();
        if let Some(depth) = path.iter().position(|step| step & OPEN != 0) {
            path[depth] ^= OPEN;
            parts.push((path[..depth].iter().copied().chain([path[depth] ^ 1]).collect(), None));
        }
        parts.push((path.into(), None));
        parts
    }
}

impl Explorer for Backtracker {
    fn bytes(&self) -> usize {
        size_of_val(&self.assignment.table[..]) + self.problem.transitions.len() * Space::BYTES_A_CELL
    }

    fn explore(&mut self, parts: &[Part], turn: Turn) -> Result<Outcome> {
        const MOST_SOLUTIONS: usize = 256;
        let mut outcome = Outcome { begun: 1, ..Outcome::default() };
        if self.is_contradictory {
            return Ok(outcome);
        }
        let mut timer = Timer::new(turn);
        let mut path = parts[0].iter();
        self.undo(0);
        loop {
            let holds = self.holds(turn);
            if let Some(variable) = self.next_variable().filter(|_| holds) {
                if let Some(&step) = path.next() {
                    self.decide(variable, step);
                    continue;
                }
                self.decide(variable, OPEN);
            } else {
                let is_alive = |literal| self.assignment.value(literal) == 1;
                if holds {
                    outcome.found.push(self.problem.solution(is_alive));
                    if !turn.wants_every_path || outcome.found.len() == MOST_SOLUTIONS {
                        timer.expire();
                    }
                } else if self.assignment.trail.len() > self.furthest + self.furthest / 32 {
                    self.furthest = self.assignment.trail.len();
                    outcome.partial = Some((self.furthest, self.problem.solution(is_alive).swap_remove(0)));
                }
                // A lower bound on the population may have cut the path short.
                path = [].iter();
                if !self.turn_back() {
                    return Ok(outcome);
                }
            }
            timer.step();
            if timer.is_late() {
                outcome.left = self.remainder();
                return Ok(outcome);
            }
        }
    }
}
