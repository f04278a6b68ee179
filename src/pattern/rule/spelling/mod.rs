//! Rules as text: every usual spelling in, and Golly's or Catagolue's out.

mod catagolue;
mod counts;
mod golly;
mod hensel;
mod map;
mod names;
mod ranges;
mod shapes;
#[cfg(test)]
mod tests;

use std::fmt;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use self::counts::Style;
use super::{Generations, LifeLike, Marked, Markings, Rule, built_in, file};
use crate::board::Board;

/// A rule, with what else its spelling said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedRule {
    pub rule: Rule,
    /// From a suffix such as `:T80,25`.
    pub board: Option<Board>,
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
        let rule = match known(name) {
            Ok(Some(known)) => known,
            Err(fault) if fault.kind == Kind::Memory => return Err(fault),
            // A file's name may look like a faulty spelling, as B3x does.
            unknown => match file::is_name(name).then(|| find(name)).transpose()?.flatten() {
                Some(bytes) => file::read(name, &bytes)?.into(),
                None => return Err(refusal(name, unknown.err())),
            },
        };
        let board = (!suffix.trim().is_empty()).then(|| Board::parse(suffix)).transpose()?;
        Ok(ParsedRule { rule, board })
    }

    fn spelled(&self, style: Style) -> String {
        let by_counts = |rule| counts::spell(rule, style);
        let with_letters = |[birth, survival, suffix]: [String; 3]| format!("B{birth}/S{survival}{suffix}");
        match self {
            Self::LifeLike(rule) => by_counts(rule)
                .map(with_letters)
                .or_else(|| map::spell_wolfram(rule))
                .unwrap_or_else(|| map::spell(rule, rule.neighbourhood(), "")),
            Self::Generations(Generations { rule, states }) => match by_counts(rule) {
                Some([birth, survival, suffix]) => format!("{survival}/{birth}/{states}{suffix}"),
                None => map::spell(rule, rule.neighbourhood(), &format!("/{states}")),
            },
            Self::Marked(Marked { named, neighbourhood, markings, .. }) => {
                match by_counts(named).filter(|_| named.neighbourhood() == *neighbourhood) {
                    Some(_) if *named == LifeLike::LIFE => format!("Life{}", markings.suffix()),
                    Some(counts) => with_letters(counts) + markings.suffix(),
                    None => map::spell(named, *neighbourhood, markings.suffix()),
                }
            }
            Self::LargerThanLife(rule) => rule.to_string(),
            Self::Tree(tree) => tree.name.clone(),
        }
    }
}

pub(super) fn refusal(name: &str, fault: Option<Error>) -> Error {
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

fn known(name: &str) -> Reading {
    let text: String = name.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    let base_and_markings = Markings::ALL.into_iter().find_map(|markings| {
        let base = lower.strip_suffix(&markings.suffix().to_ascii_lowercase())?;
        Some((&text[..base.len()], markings))
    });
    base_and_markings.map_or_else(|| spelled(&text), |(base, markings)| with_markings(base, markings))
}

fn with_markings(base: &str, markings: Markings) -> Reading {
    let base = match base.to_ascii_lowercase().as_str() {
        "lifeh" => "B3/S23H",
        "lifev" => "B3/S23V",
        _ => base,
    };
    let (rule, neighbourhood) = match map::parts(base, true)? {
        Some((rule, neighbourhood, None)) => (rule, neighbourhood),
        _ => match spelled(base)? {
            Some(Rule::LifeLike(rule)) => (rule, rule.neighbourhood()),
            Some(_) => return Err(super::marked::only_life_like()),
            None => return Ok(None),
        },
    };
    Ok(Some(Rule::Marked(Marked::new(rule, neighbourhood, markings)?)))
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
        f.write_str(&self.spelled(Style::Usual))
    }
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rule::LifeLike(*self).fmt(f)
    }
}
