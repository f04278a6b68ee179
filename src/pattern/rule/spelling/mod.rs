//! Rules as text: every usual spelling in, and Golly's own out.

mod counts;
mod hensel;
mod map;
mod names;
mod ranges;
#[cfg(test)]
mod tests;

use std::fmt;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::{Generations, LifeLike, Rule, built_in, file};
use crate::board::Board;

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
        Self::parse_with(text, &mut |_| Ok(None))
    }

    /// Also reads a rule that has a file. `find` gives the bytes of NAME.rule for a NAME, which is never a path.
    pub fn parse_with(
        text: &str,
        find: &mut dyn FnMut(&str) -> Result<Option<Vec<u8>>>,
    ) -> Result<ParsedRule> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        let (rule, history) = match known(name) {
            Ok(Some(known)) => known,
            Err(fault) if fault.kind == Kind::Memory => return Err(fault),
            // A file's name may look like a faulty spelling, as B3x does.
            unknown => match file::is_name(name).then(|| find(name)).transpose()?.flatten() {
                Some(bytes) => (file::read(name, &bytes)?.into(), false),
                None => return Err(refusal(name, unknown.err())),
            },
        };
        let board = (!suffix.trim().is_empty()).then(|| Board::parse(suffix)).transpose()?;
        Ok(ParsedRule { rule, board, history })
    }

    /// Golly's spelling of the rule on `board`, as in `B3/S23:T80,25`.
    pub fn spelled_on(&self, board: Board) -> String {
        board.suffix().map_or(self.to_string(), |suffix| format!("{self}:{suffix}"))
    }
}

fn refusal(name: &str, fault: Option<Error>) -> Error {
    let refusal = |kind, cause: &str| Error::new(kind, format!("the rule {} {cause}", quote(name)));
    match fault {
        Some(fault) => refusal(fault.kind, &fault.message),
        None if file::is_name(name) => refusal(
            Kind::Unsupported,
            "is unknown, and no .rule file of that name was found; give its folder",
        )
        .with_option("rules"),
        None => refusal(
            Kind::Unsupported,
            "is unknown; spell it as in B36/S23, or give a rule file's name with no folder",
        ),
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
    if let Some(tree) = built_in::named(&names::plain(&lower)) {
        return Ok(Some(tree?.into()));
    }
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
                None => f.write_str(&map::spell(rule, Some(*states))),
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
            None => f.write_str(&map::spell_wolfram(self).unwrap_or_else(|| map::spell(self, None))),
        }
    }
}
