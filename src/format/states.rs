//! What the states of a file's cells mean, which the rule decides.

use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::Cells;
use parlor_pattern::rule::Rule;
use parlor_text::quote;

use super::draft::Draft;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    Two,
    /// Those of the file's own History, Super or Investigator rule, whatever rule it will run under.
    Marked,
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
            States::Marked if self.rule.as_ref().is_some_and(|own| state < own.states() as u64) => {
                Ok(state as u8)
            }
            _ if state < 2 || state < self.chosen_rule().states() as u64 => Ok(state as u8),
            _ => Err(self.lacks(state)),
        }
    }

    #[cold]
    fn lacks(&self, state: u64) -> Error {
        let (rule, last) = (quote(self.chosen_rule().to_string()), self.chosen_rule().states() - 1);
        let cause = format!("a cell has state {state}, and the rule {rule} ends at state {last}");
        Error::new(Kind::Unsupported, cause + "; name the pattern's own rule").with_option("rule")
    }

    /// The rule and cells to run, once all are read. Markings go over to a rule that replaces theirs as far as it has them.
    pub fn settle(&mut self, cells: Cells, budget: Budget) -> Result<(Rule, Cells)> {
        let rule = self.chosen_rule().clone();
        let own = self.rule.as_ref().filter(|_| self.states == States::Marked);
        let cells = own.unwrap_or(&rule).converted(cells, &rule, budget)?;
        Ok((rule, cells))
    }
}
