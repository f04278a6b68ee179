//! Rules as text: every usual spelling in, and Golly's own out.

mod counts;
mod hensel;
mod map;
mod names;
mod ranges;
#[cfg(test)]
mod tests;

use std::fmt;

use super::{Generations, LifeLike, Rule};
use crate::error::{Error, Kind, Result};
use crate::life::board::Board;
use crate::text::quote;

/// A rule, with what else its spelling said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedRule {
    pub rule: Rule,
    /// From a suffix such as `:T80,25`.
    pub board: Option<Board>,
    /// Whether it was LifeHistory, LifeSuper or the like, whose odd states are alive and whose others are markings.
    pub history: bool,
}

/// `None` if the text is not in the notation at all. An error's message goes on from "the rule 'B9/S' ".
type Reading = Result<Option<Rule>>;

impl Rule {
    /// Reads a rule that is spelled out or built in, and any topology.
    pub fn parse(text: &str) -> Result<ParsedRule> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        let (rule, history) = known(name)
            .and_then(|rule| {
                rule.ok_or_else(|| Error::new(Kind::Unsupported, "is unknown; check its spelling"))
            })
            .map_err(|fault| Error::new(fault.kind, format!("the rule {} {fault}", quote(name))))?;
        let board = (!suffix.trim().is_empty()).then(|| Board::parse(suffix)).transpose()?;
        Ok(ParsedRule { rule, board, history })
    }

    /// Golly's spelling of the rule on `board`, as in `B3/S23:T80,25`.
    pub fn spelled_on(&self, board: Board) -> String {
        board.grid().map_or(self.to_string(), |grid| format!("{self}:{}", grid.suffix()))
    }
}

/// The rule, and whether `History` or `Super` follows it.
fn known(name: &str) -> Result<Option<(Rule, bool)>> {
    let text: String = name.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    match lower.strip_suffix("history").or(lower.strip_suffix("super")) {
        Some(base) => {
            let base = spelled(&text[..base.len()])?;
            Ok(base.filter(|rule| rule.life_like().is_some()).map(|rule| (rule, true)))
        }
        None => Ok(spelled(&text)?.map(|rule| (rule, false))),
    }
}

fn spelled(text: &str) -> Reading {
    let lower = text.to_lowercase();
    let lower = names::spelling_of(&lower).map_or(lower, str::to_lowercase);
    let mut readings =
        [map::read(text), map::read_wolfram(&lower), ranges::read(&lower), counts::read(&lower)]
            .into_iter()
            .filter_map(Result::transpose);
    readings.next().transpose()
}

/// Digits alone. A number too large for the type is its largest, which no rule allows.
fn number(text: &str) -> Option<u32> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u32::MAX))
}

fn checked_states(states: u32) -> Result<usize> {
    if !(2..=256).contains(&states) {
        return Err(Error::input("has too few states or too many; give it from 2 to 256"));
    }
    Ok(states as usize)
}

/// A Generations rule of two states has no dying cells, and so is an ordinary rule.
fn with_states(rule: LifeLike, states: u32) -> Reading {
    Ok(Some(match checked_states(states)? {
        2 => Rule::LifeLike(rule),
        states => Rule::Generations(Generations { rule, states }),
    }))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LifeLike(rule) => rule.fmt(f),
            Self::Generations(Generations { rule, states }) => match counts::spell(rule) {
                Some([birth, survival, suffix]) => write!(f, "{survival}/{birth}/{states}{suffix}"),
                None => write!(f, "{}/{states}", map::spell(rule)),
            },
            Self::LargerThanLife(rule) => rule.fmt(f),
            Self::Tree(tree) => f.write_str(&tree.name),
        }
    }
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match counts::spell(self) {
            Some([birth, survival, suffix]) => write!(f, "B{birth}/S{survival}{suffix}"),
            None => f.write_str(&map::spell_wolfram(self).unwrap_or_else(|| map::spell(self))),
        }
    }
}
