//! A problem as clauses.
//!
//! Where only the number of neighbours matters, they are summed in unary by a tree of small adders. The tree
//! is chosen so that cells side by side share most of it, after Knuth (The Art of Computer Programming,
//! 7.2.2.2). Any other rule is written out as clauses over the ten cells of each transition.

use parlor_base::{Budget, Result, memory};
use rustc_hash::FxHashMap;

use crate::problem::{Literal, Problem, Transition};
use crate::table::{POWERS, Table};

/// What Kissat takes for each literal of the clauses, with those that it derives early on.
const BYTES_A_LITERAL: usize = 48;

/// In DIMACS's numbers, with 0 after each clause.
pub struct Formula {
    pub variables: usize,
    pub literals: Vec<i32>,
}

impl Formula {
    pub fn bytes(&self) -> usize {
        self.literals.len() * BYTES_A_LITERAL
    }
}

/// Entry k says that more than k cells are alive.
type Sum = Vec<Literal>;

/// A clause over the cells of a transition, each with whether it is negated.
type Template = Vec<(usize, bool)>;

enum Encoding {
    Counts([[bool; 9]; 2]),
    Clauses(Vec<Template>),
}

/// Clauses that forbid each wrong transition, and from which no cell can be left out.
fn clauses_of(table: &Table) -> Vec<Template> {
    let possibilities = table.possibilities();
    let known =
        |index: usize| (0..10).map(move |cell| (cell, index / POWERS[cell] % 3)).filter(|known| known.1 != 0);
    let is_prime =
        |&index: &usize| known(index).all(|(cell, digit)| possibilities[index - digit * POWERS[cell]] != 0);
    let mut primes: Vec<usize> =
        (0..POWERS[10]).filter(|&index| possibilities[index] == 0).filter(is_prime).collect();
    primes.sort_by_key(|&index| known(index).count());
    let mut is_forbidden = [false; 1024];
    primes.retain(|&index| {
        let mask: usize = known(index).map(|(cell, _)| 1 << cell).sum();
        let alive: usize = known(index).map(|(cell, digit)| (digit - 1) << cell).sum();
        let covered = (0..1024).filter(|cells| cells & mask == alive);
        covered.filter(|&cells| !std::mem::replace(&mut is_forbidden[cells], true)).count() > 0
    });
    primes.into_iter().map(|index| known(index).map(|(cell, digit)| (cell, digit == 2)).collect()).collect()
}

struct Encoder {
    formula: Formula,
    budget: Budget,
    /// The sums of two and of four cells.
    sums: FxHashMap<[Literal; 4], Sum>,
}

impl Encoder {
    fn new_variable(&mut self) -> Literal {
        self.formula.variables += 1;
        Literal::of(self.formula.variables)
    }

    fn clause(&mut self, clause: &[Literal]) -> Result<()> {
        if clause.contains(&Literal::ALIVE) {
            return Ok(());
        }
        let literals = &mut self.formula.literals;
        self.budget.check(((literals.len() + clause.len()) * BYTES_A_LITERAL) as u128, "the SAT solver")?;
        memory::make_room_for(literals, literals.len() + clause.len() + 1)?;
        let number =
            |literal: &Literal| literal.variable() as i32 * if literal.is_negated() { -1 } else { 1 };
        literals.extend(clause.iter().map(number).filter(|&number| number != 0).chain([0]));
        Ok(())
    }

    /// Whether at least `count` are alive.
    fn at_least(sum: &[Literal], count: usize) -> Literal {
        if count == 0 { Literal::ALIVE } else { sum.get(count - 1).copied().unwrap_or(Literal::DEAD) }
    }

    /// A literal that is true if two sums together reach `count`, and if `is_exact` only then.
    fn reach(&mut self, one: &[Literal], other: &[Literal], count: usize, is_exact: bool) -> Result<Literal> {
        if count > one.len() + other.len() {
            return Ok(Literal::DEAD);
        }
        if one.is_empty() || other.is_empty() {
            return Ok(Self::at_least(if one.is_empty() { other } else { one }, count));
        }
        let reached = self.new_variable();
        for first in 0..=count.min(one.len()) {
            self.clause(&[!Self::at_least(one, first), !Self::at_least(other, count - first), reached])?;
            if is_exact && first < count && count - first <= other.len() + 1 {
                self.clause(&[
                    Self::at_least(one, first + 1),
                    Self::at_least(other, count - first),
                    !reached,
                ])?;
            }
        }
        Ok(reached)
    }

    /// Of two or four cells.
    fn sum(&mut self, cells: &[Literal]) -> Result<Sum> {
        if let [cell] = *cells {
            return Ok(if cell == Literal::DEAD { Vec::new() } else { vec![cell] });
        }
        let mut key = [Literal::DEAD; 4];
        key[..cells.len()].copy_from_slice(cells);
        key.sort_unstable();
        if let Some(sum) = self.sums.get(&key) {
            return Ok(sum.clone());
        }
        let (one, other) = cells.split_at(cells.len() / 2);
        let (one, other) = (self.sum(one)?, self.sum(other)?);
        let counts = 1..=one.len() + other.len();
        let sum: Sum = counts.map(|count| self.reach(&one, &other, count, true)).collect::<Result<_>>()?;
        self.sums.try_reserve(1)?;
        self.sums.insert(key, sum.clone());
        Ok(sum)
    }

    fn by_counts(&mut self, transition: &Transition, lives: &[[bool; 9]; 2]) -> Result<()> {
        let [nw, n, ne, w, centre, e, sw, s, se, next] = transition.cells;
        let (shared, own) = if transition.is_odd_column {
            ([nw, sw, n, s], [ne, se, w, e])
        } else {
            ([n, s, ne, se], [nw, sw, w, e])
        };
        let (shared, own) = (self.sum(&shared)?, self.sum(&own)?);
        let mut reached = [None; 10];
        reached[0] = Some(Literal::ALIVE);
        // A clause for each longest run of counts with one outcome: for any centre, a dead one and a live
        // one.
        for outcome in [false, true] {
            let gives =
                |states: &[usize], count: usize| states.iter().all(|&state| lives[state][count] == outcome);
            for (states, unless) in [(&[0, 1][..], Literal::DEAD), (&[0], centre), (&[1], !centre)] {
                for from in
                    (0..9).filter(|&from| gives(states, from) && (from == 0 || !gives(states, from - 1)))
                {
                    let end = (from..9).find(|&count| !gives(states, count)).unwrap_or(9);
                    let is_covered = states.len() == 1 && (from..end).all(|count| gives(&[0, 1], count));
                    let conclusion = next.negated_if(!outcome);
                    if is_covered || conclusion == Literal::ALIVE {
                        continue;
                    }
                    let mut clause = [unless, conclusion, Literal::DEAD, Literal::DEAD];
                    for (slot, count) in [(2, from), (3, end)] {
                        let literal =
                            reached[count].map_or_else(|| self.reach(&shared, &own, count, true), Ok)?;
                        reached[count] = Some(literal);
                        clause[slot] = literal.negated_if(slot == 2);
                    }
                    self.clause(&clause)?;
                }
            }
        }
        Ok(())
    }

    fn some_differ(&mut self, pairs: &[(Literal, Literal)]) -> Result<()> {
        let mut witnesses = Vec::new();
        witnesses.try_reserve_exact(pairs.len())?;
        for &(one, other) in pairs {
            let witness = if other == Literal::DEAD { one } else { self.new_variable() };
            if other != Literal::DEAD {
                self.clause(&[!witness, one, other])?;
                self.clause(&[!witness, !one, !other])?;
            }
            witnesses.push(witness);
        }
        self.clause(&witnesses)
    }

    /// A literal that is true if more than `most` cells are alive: Bailleux and Boufkhad's totalizer.
    fn exceeds(&mut self, cells: &[Literal], most: usize) -> Result<Literal> {
        let mut sums: Vec<Sum> = memory::collected(cells.iter().map(|&cell| vec![cell]))?;
        while sums.len() > 1 {
            let merged = sums.chunks(2).map(|pair| {
                let (one, other) = (&pair[0], pair.get(1).map_or(&[][..], |other| other));
                let counts = 1..=(one.len() + other.len()).min(most + 1);
                counts.map(|count| self.reach(one, other, count, false)).collect()
            });
            sums = merged.collect::<Result<_>>()?;
        }
        Ok(Self::at_least(sums.first().map_or(&[], |sum| sum), most + 1))
    }
}

/// The problem's variables keep their numbers. No solution has all the literals of a list in `excluded`.
/// `poll` can stop it.
pub fn encode(
    problem: &Problem,
    (max_population, excluded): (Option<u64>, &[Vec<Literal>]),
    budget: Budget,
    poll: &dyn Fn() -> Result<()>,
) -> Result<Formula> {
    let formula = Formula { variables: problem.variables - 1, literals: Vec::new() };
    let mut encoder = Encoder { formula, budget, sums: FxHashMap::default() };
    let encodings = problem.tables.each_ref().map(|table| match table.counts() {
        Some(counts) => Encoding::Counts(counts),
        None => Encoding::Clauses(clauses_of(table)),
    });
    let mut clause = Vec::new();
    for transition in &problem.transitions {
        poll()?;
        match &encodings[usize::from(transition.is_odd_generation)] {
            Encoding::Counts(counts) => encoder.by_counts(transition, counts)?,
            Encoding::Clauses(templates) => {
                for template in templates {
                    clause.clear();
                    clause.extend(template.iter().map(|&(cell, not)| transition.cells[cell].negated_if(not)));
                    encoder.clause(&clause)?;
                }
            }
        }
    }
    problem.differences.iter().try_for_each(|pairs| encoder.some_differ(pairs))?;
    if let Some(most) = max_population {
        let excesses = problem.counted.iter().map(|cells| Ok(!encoder.exceeds(cells, most as usize)?));
        let clause: Vec<Literal> = excesses.collect::<Result<_>>()?;
        encoder.clause(&clause)?;
    }
    for literals in excluded {
        encoder.clause(&memory::collected(literals.iter().map(|&literal| !literal))?)?;
    }
    Ok(encoder.formula)
}
