//! Larger than Life's spellings.

use std::fmt;
use std::ops::RangeInclusive;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::{Reading, checked_states, number};
use crate::rule::{LargerThanLife, Rule, Shape};

const MAX_RANGE: usize = 500;

pub fn read(text: &str) -> Reading {
    let text = from_evans(text).or_else(|| from_catagolue(text)).unwrap_or_else(|| text.into());
    let Some((range, fields)) = text.strip_prefix('r').and_then(|rest| rest.split_once(',')) else {
        return Ok(None);
    };
    let Some(range) = number(range).map(|range| range as usize) else { return Ok(None) };
    if !(1..=MAX_RANGE).contains(&range) {
        let kind = if range == 0 { Kind::Input } else { Kind::Limit };
        return Err(Error::new(kind, format!("is out of range; give it a range from 1 to {MAX_RANGE}")));
    }
    let mut rule = from_fields(range, fields)?;
    let most = rule.area() - u32::from(!rule.counts_middle);
    if rule.birth.iter().chain(&rule.survival).any(|counts| *counts.end() > most) {
        return Err(Error::input(format!("counts more than its {most} neighbours; lower the count")));
    }
    [&mut rule.birth, &mut rule.survival].into_iter().for_each(merge);
    Ok(Some(Rule::LargerThanLife(without_empty_lists(rule))))
}

/// Kellie Evans's `5,34,45,34,58`: the range, then the limits of birth and of survival.
fn from_evans(text: &str) -> Option<String> {
    let numbers: Vec<_> = text.split(',').map(number).collect::<Option<_>>()?;
    let [range, b_low, b_high, s_low, s_high] = numbers[..] else { return None };
    Some(format!("r{range},m1,s{s_low}..{s_high},b{b_low}..{b_high}"))
}

/// Catagolue's `r5b34t45s34t58`, which has Evans's numbers, and may begin with its states as `g4`.
fn from_catagolue(text: &str) -> Option<String> {
    let (states, rest) = text.split_once('r')?;
    let states = if states.is_empty() { 2 } else { number(states.strip_prefix('g')?)? };
    let is_spelled_so = rest.chars().filter(|c| !c.is_ascii_digit()).eq("btst".chars());
    Some(format!("{},c{states}", from_evans(&rest.replace(['b', 's', 't'], ",")).filter(|_| is_spelled_so)?))
}

/// Reads what follows the range in `r5,c0,m1,s34..58,b34..45,nm` or `r2,c2,s2-3,5,b3,nn`.
fn from_fields(range: usize, fields: &str) -> Result<LargerThanLife> {
    let (survival, birth) = (Vec::new(), Vec::new());
    let mut rule =
        LargerThanLife { range, states: 2, shape: Shape::Moore, counts_middle: false, survival, birth };
    let fault = |cause: &str| Error::input(format!("{cause}; write it as in R5,C0,M1,S34..58,B34..45,NM"));
    let mut seen = String::new();
    for field in fields.split(',').filter(|field| !field.is_empty()) {
        let unreadable = || fault(&format!("has {}, which does not belong", quote(field.to_uppercase())));
        // A field with no letter carries on the list before it.
        let value = field.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(field);
        let letter = &field[..field.len() - value.len()];
        let fits = if letter.is_empty() { seen.ends_with(['s', 'b']) } else { !seen.contains(letter) };
        if !fits {
            return Err(unreadable());
        }
        seen += letter;
        match (&seen[seen.len() - 1..], value) {
            ("c", _) => rule.states = checked_states(number(value).ok_or_else(unreadable)?.max(2))?,
            ("m", "0" | "1") => rule.counts_middle = value == "1",
            ("s" | "b", "") => {}
            ("s", _) => rule.survival.push(counts(value).ok_or_else(unreadable)?),
            ("b", _) => rule.birth.push(counts(value).ok_or_else(unreadable)?),
            ("n", "m") => rule.shape = Shape::Moore,
            ("n", "n") => rule.shape = Shape::VonNeumann,
            ("n", "c") => rule.shape = Shape::Circular,
            ("n", _) => {
                let cause = "has a neighbourhood that Parlor does not run; use NM, NN or NC";
                return Err(Error::new(Kind::Unsupported, cause));
            }
            _ => return Err(unreadable()),
        }
    }
    if seen.contains('s') && seen.contains('b') { Ok(rule) } else { Err(fault("lacks its S or its B")) }
}

fn counts(text: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    Some(number(low)?..=number(high)?).filter(|counts| !counts.is_empty())
}

/// Sorts the list, and joins what touches.
fn merge(list: &mut Vec<RangeInclusive<u32>>) {
    list.sort_by_key(|counts| *counts.start());
    list.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end() + 1;
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
}

/// Golly 3 cannot spell an empty list. But where the middle counts, no live cell counts 0 and no dead cell
/// counts the whole neighbourhood, so those will do.
fn without_empty_lists(mut rule: LargerThanLife) -> LargerThanLife {
    if let (0, 0 | 1) | (1, 0) = (rule.birth.len(), rule.survival.len()) {
        let (shift, area) = (u32::from(!rule.counts_middle), rule.area());
        let survival =
            rule.survival.first().map_or(0..=0, |counts| counts.start() + shift..=counts.end() + shift);
        (rule.counts_middle, rule.survival) = (true, vec![survival]);
        rule.birth.resize(1, area..=area);
    }
    rule
}

/// Golly 3's spelling, or the newer one if there are several ranges of counts.
impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, states, .. } = *self;
        let middle = u32::from(self.counts_middle);
        let shape = match self.shape {
            Shape::Moore => ",NM",
            Shape::VonNeumann => ",NN",
            Shape::Circular => ",NC",
        };
        if let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) {
            let states = if states == 2 { 0 } else { states };
            let [survival, birth] =
                [survival, birth].map(|counts| format!("{}..{}", counts.start(), counts.end()));
            return write!(f, "R{range},C{states},M{middle},S{survival},B{birth}{shape}");
        }
        // This spelling never counts the middle.
        let list = |list: &[RangeInclusive<u32>], own: u32| {
            let spelled = list.iter().filter_map(|counts| {
                let low = counts.start().saturating_sub(own);
                let high = counts.end().checked_sub(own)?.min(self.area() - 1);
                (low <= high).then(|| if low == high { low.to_string() } else { format!("{low}-{high}") })
            });
            spelled.collect::<Vec<_>>().join(",")
        };
        let shape = if self.shape == Shape::Moore { "" } else { shape };
        write!(f, "R{range},C{states},S{},B{}{shape}", list(&self.survival, middle), list(&self.birth, 0))
    }
}
