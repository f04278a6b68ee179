//! Solving a problem as a formula. An attempt cannot be paused or saved, and luck counts where there is a
//! solution, so each has a seed of its own.

mod encode;
mod kissat;

use std::io::{BufWriter, Write};

use parlor_base::{Budget, Error, Kind, Result};

use self::encode::encode;
pub use self::kissat::Interrupt;
use self::kissat::Verdict;
use crate::Solution;
use crate::problem::{Literal, Problem};

pub struct Attempt<'a> {
    pub seed: u64,
    pub max_population: Option<u64>,
    /// Solutions that are not wanted again.
    pub excluded: &'a [Vec<Literal>],
    pub budget: Budget,
    pub interrupt: &'a Interrupt,
}

pub enum Answer {
    /// With the literals that set it apart from any other.
    Found(Solution, Vec<Literal>),
    None,
    Unknown,
}

impl Attempt<'_> {
    pub fn run(&self, problem: &Problem) -> Result<Answer> {
        // Kissat keeps only some of the clauses that it learns, one to a conflict.
        const BYTES_A_CONFLICT: usize = 64;
        const LEAST_CONFLICTS: usize = 20_000;
        let poll = || match self.interrupt.is_raised() {
            true => Err(Error::new(Kind::Cancelled, "cancelled")),
            false => Ok(()),
        };
        let room = self.budget.less(LEAST_CONFLICTS * BYTES_A_CONFLICT);
        let formula = match encode(problem, (self.max_population, self.excluded), room, &poll) {
            Err(error) if error.kind == Kind::Cancelled => return Ok(Answer::Unknown),
            formula => formula?,
        };
        // The system may have less to give than the budget allows, and this can fail where Kissat would
        // abort.
        let mut probe = Vec::<u8>::new();
        probe.try_reserve_exact(2 * formula.bytes() + (16 << 20))?;
        drop(std::hint::black_box(probe));
        let conflicts = self.budget.less(formula.bytes()).bytes() / BYTES_A_CONFLICT;
        // These are Kissat's options for problems that have a solution, and dead cells first. Half of the
        // attempts keep to its stable mode, which often finds one sooner, and the rest also use the mode that
        // is better at proofs.
        let options = [
            (c"seed", (self.seed % (1 << 31)) as i32),
            (c"stable", 1 + (self.seed % 2) as i32),
            (c"phase", 0),
            (c"target", 2),
            (c"restartint", 50),
        ];
        let limits = (&options[..], u32::try_from(conflicts).unwrap_or(u32::MAX));
        Ok(match kissat::solve(formula, problem.variables, limits, self.interrupt) {
            Verdict::Satisfiable(values) => {
                let is_alive = |literal: Literal| values[literal.variable()] != literal.is_negated();
                let literals =
                    problem.shown.iter().flatten().map(|&(_, cell)| cell.negated_if(!is_alive(cell)));
                Answer::Found(problem.solution(is_alive), literals.collect())
            }
            Verdict::Unsatisfiable => Answer::None,
            Verdict::Unknown => Answer::Unknown,
        })
    }
}

/// Writes DIMACS. Its comments say which literal each cell of a solution is.
pub fn write_dimacs(
    problem: &Problem,
    max_population: Option<u64>,
    budget: Budget,
    sink: &mut dyn Write,
) -> Result<()> {
    let formula = encode(problem, (max_population, &[]), budget, &|| Ok(()))?;
    let mut sink = BufWriter::new(sink);
    writeln!(
        sink,
        "c Each 'cell' gives a generation, x, y, and a literal or 'alive'. Other cells are dead."
    )?;
    for (generation, cells) in problem.shown.iter().enumerate() {
        for &((x, y), literal) in cells {
            let sign = if literal.is_negated() { "-" } else { "" };
            match literal.variable() {
                0 => writeln!(sink, "c cell {generation} {x} {y} alive")?,
                variable => writeln!(sink, "c cell {generation} {x} {y} {sign}{variable}")?,
            }
        }
    }
    let clauses = formula.literals.iter().filter(|&&literal| literal == 0).count();
    writeln!(sink, "p cnf {} {clauses}", formula.variables)?;
    for literal in formula.literals {
        write!(sink, "{literal}{}", if literal == 0 { '\n' } else { ' ' })?;
    }
    Ok(sink.flush()?)
}
