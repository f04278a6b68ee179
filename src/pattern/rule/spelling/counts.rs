//! Rules spelled by counts of neighbours, with or without letters: `B36/S23`, `B2-a/S12`, `345/2/4`.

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
fn mark(table: &mut Table, mut conditions: &str, centre: usize, neighbourhood: Neighbourhood) -> Result<()> {
    let neighbours = neighbourhood.mask();
    while let Some(digit) = conditions.bytes().next() {
        let (count, rest) = (u32::from(digit - b'0'), &conditions[1..]);
        let letters;
        (letters, conditions) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let most = neighbours.count_ones();
        if count > most {
            return Err(Error::input(format!(
                "counts {count} of {most} neighbours; write it as in B3/S2-i34q"
            )));
        }
        let blocks = (0..512usize)
            .filter(|block| block & LifeLike::CENTRE == centre && (block & neighbours).count_ones() == count);
        let (named, negated) = letters.strip_prefix('-').map_or((letters, false), |named| (named, true));
        if named.is_empty() {
            blocks.for_each(|block| table[block] = true);
            continue;
        }
        let (lettered, notation, example): (Vec<_>, _, _) = match neighbourhood {
            Neighbourhood::Moore => {
                let ways =
                    |(letter, shape)| hensel::orientations(shape).map(move |way| (letter, way | centre));
                (hensel::letters(count as usize).flat_map(ways).collect(), "Hensel", "B3/S2-i34q")
            }
            Neighbourhood::Hexagonal => {
                let lettered = blocks.filter_map(|block| Some((hensel::hexagonal_letter(block)?, block)));
                (lettered.collect(), "Callahan", "B2o/S2m34H")
            }
            Neighbourhood::VonNeumann => {
                let cause = "is non-totalistic on von Neumann's neighbours; use letters or V, or a MAP rule";
                return Err(Error::new(Kind::Unsupported, cause));
            }
        };
        if !named.chars().all(|letter| lettered.iter().any(|&(known, _)| known == letter)) {
            let condition = quote(format!("{count}{letters}"));
            return Err(Error::input(format!(
                "has {condition}, which is not in {notation}'s notation; write it as in {example}"
            )));
        }
        lettered.into_iter().for_each(|(letter, block)| table[block] |= named.contains(letter) != negated);
    }
    Ok(())
}

/// The conditions for birth and for survival, and the neighbourhood's letter, where Golly spells the rule so.
pub fn spell(rule: &LifeLike) -> Option<[String; 3]> {
    let is_symmetric = |block| hensel::orientations(block).all(|way| rule.next(way) == rule.next(block));
    let neighbourhood = match rule {
        LifeLike::Totalistic(counts) => counts.neighbourhood,
        LifeLike::Isotropic(_) => (0..512).all(is_symmetric).then_some(Neighbourhood::Moore)?,
    };
    let suffix = match neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    let [birth, survival] = [0, LifeLike::CENTRE].map(|centre| conditions(rule, centre, neighbourhood));
    Some([birth, survival, suffix.into()])
}

/// Counts in order, each with its letters or the missing ones, whichever is shorter.
fn conditions(rule: &LifeLike, centre: usize, neighbourhood: Neighbourhood) -> String {
    let mut text = String::new();
    // The block with the first `count` of the neighbours, for each count.
    let (mut block, mut rest) = (centre, neighbourhood.mask());
    for count in 0..=rest.count_ones() as usize {
        let letters = |lives: bool| -> String {
            let all = hensel::letters(count).filter(|_| neighbourhood == Neighbourhood::Moore);
            all.filter(|(_, shape)| rule.next(shape | centre) == lives).map(|pair| pair.0).collect()
        };
        match (letters(true), letters(false)) {
            (with, without) if with.is_empty() || without.is_empty() => {
                text.extend(rule.next(block).then(|| count.to_string()));
            }
            (with, without) if without.len() + 1 < with.len() => text += &format!("{count}-{without}"),
            (with, _) => text += &format!("{count}{with}"),
        }
        (block, rest) = (block | rest & rest.wrapping_neg(), rest & rest.wrapping_sub(1));
    }
    text
}
