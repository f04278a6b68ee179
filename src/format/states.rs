//! What the states of a file's cells mean, which the rule decides.

use parlor_base::{Budget, Error, Kind, Note, Result};
use parlor_pattern::Cells;
use parlor_pattern::rule::Rule;
use parlor_text::quote;

use super::draft::Draft;

/// In LifeHistory, a cell where nothing is born, and beside which nothing survives.
const WALL: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    Two,
    /// Odd states are alive, as in LifeHistory.
    History,
    /// Any state but 0 is alive, and only gives the cell a colour.
    Colours,
    /// Those of a rule of many states, or of an unknown one that the options replace. `B` is then no dead cell.
    Many,
}

impl Draft<'_> {
    /// The rule that the cells will run under, as far as the file has been read.
    pub fn chosen_rule(&self) -> &Rule {
        self.options.rule.as_ref().map(|parsed| &parsed.rule).or(self.rule.as_ref()).unwrap_or(&Rule::LIFE)
    }

    /// The state to keep for a cell that the file has in `state`.
    #[inline]
    pub fn kept_state(&self, state: u64) -> Result<u8> {
        match self.states {
            States::Colours => Ok((state > 0).into()),
            States::History if state > u8::MAX.into() => Ok(state as u8 % 2),
            States::History => Ok(state as u8),
            _ if state < 2 || state < self.chosen_rule().states() as u64 => Ok(state as u8),
            _ => Err(self.lacks(state)),
        }
    }

    #[cold]
    fn lacks(&self, state: u64) -> Error {
        let (rule, last) = (quote(self.chosen_rule().to_string()), self.chosen_rule().states() - 1);
        let cause = format!("a cell has state {state}, and the rule {rule} ends at state {last}");
        match last {
            1 => Error::new(
                Kind::Unsupported,
                cause + "; name the pattern's own rule, or take the odd states as alive",
            )
            .with_setting("rule", "LifeHistory"),
            _ => Error::new(Kind::Unsupported, cause + "; name the pattern's own rule").with_option("rule"),
        }
    }

    /// The rule and cells to run, once all are read. LifeHistory's markings change nothing, so they are dropped for
    /// the speed of two states, unless there are walls among them.
    pub fn settle(&mut self, cells: Cells, budget: Budget) -> Result<(Rule, Cells)> {
        let rule = self.chosen_rule().clone();
        let (States::History, Some(base)) = (self.states, rule.life_like()) else { return Ok((rule, cells)) };
        let is_marked = self.marked_rule.is_some() || self.rule.as_ref().is_some_and(|own| own.states() == 2);
        if is_marked && cells.count_where(|state| state == WALL)?.bits() > 0 {
            // LifeSuper's further states are markings too.
            return Ok((
                Rule::history(base)?,
                cells.with_states(|state| if state > WALL { state % 2 } else { state }, budget)?,
            ));
        }
        if let Some((line, name)) = self
            .marked_rule
            .take()
            .filter(|_| !self.options.rule.as_ref().is_some_and(|chosen| chosen.history))
        {
            let own = self.rule.as_ref().unwrap_or(&rule);
            self.note(Note::new(line, format!("read {name} as {own}: its markings are dropped")));
        }
        let cells = cells.with_states(|state| state % 2, budget)?;
        Ok((
            rule,
            if cells.is_tree() {
                Cells::Tree(cells.into_tree(budget)?)
            } else {
                Cells::Flat(cells.into_bitmap(budget)?)
            },
        ))
    }
}
