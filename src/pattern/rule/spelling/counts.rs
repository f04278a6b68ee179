//! Rules spelled by counts of neighbours, with or without letters: `B36/S23`, `B2-a/S12`, `345/2/4`.

use std::collections::BTreeSet;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::{Reading, hensel, number, with_states};
use crate::rule::{LifeLike, Neighbourhood};

const SEPARATORS: [char; 3] = ['/', '_', '\\'];

/// Whether the cell lives, for each block that `LifeLike::next` takes.
type Table = [bool; 512];

pub fn read(text: &str) -> Reading {
    // The neighbourhood's letter comes before the states or after them.
    let (text, outer) = without_neighbourhood(text);
    let (text, states) = without_states(text);
    let (text, neighbourhood) =
        if outer == Neighbourhood::Moore { without_neighbourhood(text) } else { (text, outer) };
    let Some((birth, survival)) = halves(text) else { return Ok(None) };
    let mut table = [false; 512];
    mark(&mut table, birth, 0, neighbourhood)?;
    mark(&mut table, survival, LifeLike::CENTRE, neighbourhood)?;
    with_states(LifeLike::from_fn(neighbourhood, |block| table[block]), states)
}

fn without_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    }
}

/// Takes the 4 from `345/2/4`, `b2/s345/c4`, `b2s345g4`, `g4b2s345` or `c4/b2/s345`.
fn without_states(text: &str) -> (&str, u32) {
    let leading = || {
        let rest = text.strip_prefix(['g', 'c'])?;
        let (states, rest) = rest.split_at(rest.find(['b', 's'])?);
        Some((rest, number(states.trim_end_matches(SEPARATORS))?))
    };
    let third_part = || {
        let (rest, last) = text.rsplit_once(SEPARATORS)?;
        let marked = last.strip_prefix(['g', 'c']);
        let states = number(marked.unwrap_or(last))?;
        (rest.contains(SEPARATORS) || marked.is_some() && rest.contains('s')).then_some((rest, states))
    };
    let trailing = || text.rsplit_once('g').and_then(|(rest, states)| Some((rest, number(states)?)));
    leading().or_else(third_part).or_else(trailing).unwrap_or((text, 2))
}

/// The conditions for birth and for survival.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(SEPARATORS) {
        Some(parts) => parts,
        None if text.starts_with(['b', 's']) && text.contains(|c: char| c.is_ascii_digit()) => {
            text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let halves = (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    let is_counts = |half: &str| {
        half.bytes().next().is_none_or(|first| first.is_ascii_digit())
            && half.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    (is_counts(halves.0) && is_counts(halves.1)).then_some(halves)
}

/// Marks the blocks that conditions such as `2-a34q` name, with `centre` as their own cell.
fn mark(table: &mut Table, conditions: &str, centre: usize, neighbourhood: Neighbourhood) -> Result<()> {
    let most = neighbourhood.mask().count_ones() as usize;
    for (count, letters) in letters_by_count(conditions)?.into_iter().enumerate() {
        let Some(letters) = letters else { continue };
        if count > most {
            return Err(Error::input(format!(
                "counts {count} of {most} neighbours; write it as in B3/S2-i34q"
            )));
        }
        let (named, is_negated) =
            letters.strip_prefix('-').map_or((&*letters, letters.is_empty()), |named| (named, true));
        let blocks = hensel::blocks(count, neighbourhood);
        if !named.chars().all(|letter| blocks.iter().any(|&(_, known)| known == Some(letter))) {
            return Err(unknown_letters(&format!("{count}{letters}"), neighbourhood));
        }
        for (block, letter) in blocks {
            table[block | centre] = letter.is_some_and(|letter| named.contains(letter)) != is_negated;
        }
    }
    Ok(())
}

/// What follows each count that is there. A count that comes again adds to its letters, as in Golly: `2-a2-e` is `2-ae`.
fn letters_by_count(mut conditions: &str) -> Result<[Option<String>; 10]> {
    let mut by_count: [Option<String>; 10] = Default::default();
    while let Some(digit) = conditions.bytes().next() {
        let (count, rest) = (usize::from(digit - b'0'), &conditions[1..]);
        let (letters, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let letters = if letters == "-" { "" } else { letters };
        let kind = |letters: &str| letters.chars().next().map(|first| first == '-');
        match &mut by_count[count] {
            Some(earlier) if kind(earlier) == kind(letters) => {
                *earlier += letters.strip_prefix('-').unwrap_or(letters)
            }
            Some(earlier) => {
                let [first, second] =
                    [earlier.as_str(), letters].map(|letters| quote(format!("{count}{letters}")));
                return Err(Error::input(format!("has both {first} and {second}; give each count once")));
            }
            None => by_count[count] = Some(letters.into()),
        }
        conditions = rest;
    }
    Ok(by_count)
}

fn unknown_letters(condition: &str, neighbourhood: Neighbourhood) -> Error {
    let (notation, example) = match neighbourhood {
        Neighbourhood::Moore => ("Hensel", "B3/S2-i34q"),
        Neighbourhood::Hexagonal => ("Callahan", "B2o/S2m34H"),
        Neighbourhood::VonNeumann => {
            let cause = "is non-totalistic on von Neumann's neighbours; use letters or V, or a MAP rule";
            return Error::new(Kind::Unsupported, cause);
        }
    };
    let condition = quote(condition);
    Error::input(format!("has {condition}, which is not in {notation}'s notation; write it as in {example}"))
}

/// Whom a spelling is for. They differ only on hexagons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Usual,
    /// With no letters for hexagons.
    Golly,
    /// With `2-p` for `2mo`.
    Catagolue,
}

/// The conditions for birth and for survival, and the neighbourhood's letter, if they can spell the rule.
pub fn spell(rule: &LifeLike, style: Style) -> Option<[String; 3]> {
    let neighbourhood = rule.neighbourhood();
    let suffix = match (neighbourhood, rule) {
        (Neighbourhood::Moore, _) => "",
        (Neighbourhood::Hexagonal, LifeLike::Isotropic(_)) if style == Style::Golly => return None,
        (Neighbourhood::Hexagonal, _) => "H",
        (Neighbourhood::VonNeumann, _) => "V",
    };
    let spelled = |centre| conditions(rule, centre, neighbourhood, style);
    Some([spelled(0)?, spelled(LifeLike::CENTRE)?, suffix.into()])
}

/// Counts in order, each with its letters or the missing ones, whichever is shorter.
fn conditions(rule: &LifeLike, centre: usize, neighbourhood: Neighbourhood, style: Style) -> Option<String> {
    let ties_are_negated = style == Style::Catagolue && neighbourhood == Neighbourhood::Hexagonal;
    let mut text = String::new();
    for count in 0..=neighbourhood.mask().count_ones() as usize {
        let (mut with, mut without) = (BTreeSet::new(), BTreeSet::new());
        for (block, letter) in hensel::blocks(count, neighbourhood) {
            let letters = if rule.next(block | centre) { &mut with } else { &mut without };
            letters.insert(letter);
        }
        if !with.is_disjoint(&without) {
            return None;
        }
        let is_negated = without.len() + usize::from(!ties_are_negated) < with.len();
        let letters = |set: &BTreeSet<Option<char>>| set.iter().flatten().collect::<String>();
        text += &match () {
            () if with.is_empty() => continue,
            () if without.is_empty() => count.to_string(),
            () if is_negated => format!("{count}-{}", letters(&without)),
            () => format!("{count}{}", letters(&with)),
        };
    }
    Some(text)
}
