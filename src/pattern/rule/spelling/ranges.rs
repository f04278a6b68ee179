//! Larger than Life's spellings.

use std::fmt;
use std::ops::RangeInclusive;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::{Reading, catagolue, checked_states, number, shapes};
use crate::rule::{LargerThanLife, Rule, Shape};

const MAX_RANGE: usize = 500;

pub fn read(text: &str) -> Reading {
    let text = from_evans(text).or_else(|| catagolue::in_fields(text)).unwrap_or_else(|| text.into());
    let Some((range, fields)) = text.strip_prefix('r').and_then(|rest| rest.split_once(',')) else {
        return Ok(None);
    };
    let Some(range) = number(range).map(|range| range as usize) else { return Ok(None) };
    check_range(range, MAX_RANGE)?;
    let mut rule = from_fields(range, fields)?;
    match rule.shape {
        Shape::Triangular => check_range(range, MAX_RANGE / 2)?,
        Shape::Gaussian => check_range(range, MAX_RANGE / 10)?,
        _ => {}
    }
    let most = rule.greatest_count();
    if rule.birth.iter().chain(&rule.survival).any(|counts| *counts.end() > most) {
        return Err(Error::input(format!("counts more than its {most} neighbours; lower the count")));
    }
    // Weights say for themselves what the middle counts for.
    rule.counts_middle &= !matches!(rule.shape, Shape::Weighted { .. });
    rule.survival = within(&rule.survival, rule.counts_middle.into(), most);
    rule.birth = within(&rule.birth, 0, rule.greatest_count());
    // Golly runs B0 rightly only where the middle is left out.
    let has_b0 = rule.birth.iter().any(|counts| counts.contains(&0));
    Ok(Some(Rule::LargerThanLife(if has_b0 { rule.without_middle() } else { rule })))
}

fn check_range(range: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&range) {
        let kind = if range == 0 { Kind::Input } else { Kind::Limit };
        return Err(Error::new(kind, format!("is out of range; give it a range from 1 to {most}")));
    }
    Ok(())
}

/// Kellie Evans's `5,34,45,34,58`: the range, then the limits of birth and of survival.
pub fn from_evans(text: &str) -> Option<String> {
    let numbers: Vec<_> = text.split(',').map(number).collect::<Option<_>>()?;
    let [range, b_low, b_high, s_low, s_high] = numbers[..] else { return None };
    Some(format!("r{range},m1,s{s_low}..{s_high},b{b_low}..{b_high}"))
}

/// Reads what follows the range in `r5,c0,m1,s34..58,b34..45,nm` or `r2,c2,s2-3,5,b3,nn`.
fn from_fields(range: usize, text: &str) -> Result<LargerThanLife> {
    let (survival, birth) = (Vec::new(), Vec::new());
    let mut rule =
        LargerThanLife { range, states: 2, shape: Shape::Moore, counts_middle: false, survival, birth };
    let fault = |cause: &str| Error::input(format!("{cause}; write it as in R5,C0,M1,S34..58,B34..45,NM"));
    // Weights come last, and may have a comma among them.
    let (fields, weights) = text.split_at(text.find(",nw").unwrap_or(text.len()));
    let (mut seen, mut shape) = (String::new(), "m");
    for field in fields.split(',').chain([weights.trim_matches(',')]).filter(|field| !field.is_empty()) {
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
            ("n", _) => shape = value,
            _ => return Err(unreadable()),
        }
    }
    rule.shape = shapes::read(shape, range, rule.states)?;
    if seen.contains('s') && seen.contains('b') { Ok(rule) } else { Err(fault("lacks its S or its B")) }
}

fn counts(text: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    Some(number(low)?..=number(high)?).filter(|counts| !counts.is_empty())
}

/// The list's counts from `least` to `most`, in order, with what touches joined.
fn within(list: &[RangeInclusive<u32>], least: u32, most: u32) -> Vec<RangeInclusive<u32>> {
    let clipped = list.iter().map(|counts| least.max(*counts.start())..=most.min(*counts.end()));
    let mut list: Vec<_> = clipped.filter(|counts| !counts.is_empty()).collect();
    list.sort_by_key(|counts| *counts.start());
    list.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end() + 1;
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
    list
}

impl LargerThanLife {
    fn greatest_count(&self) -> u32 {
        (self.sums().end() - self.uncounted()) as u32
    }

    /// The same rule, with counts that leave the middle out.
    pub(super) fn without_middle(&self) -> Self {
        let own = u32::from(self.counts_middle);
        let less_own = |counts: &RangeInclusive<u32>| {
            Some(counts.start().saturating_sub(own)..=counts.end().checked_sub(own)?)
        };
        Self {
            counts_middle: false,
            survival: self.survival.iter().filter_map(less_own).collect(),
            birth: within(&self.birth, 0, self.greatest_count() - own),
            ..self.clone()
        }
    }
}

/// The older spelling, which more programs read, if it has room for the rule.
impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, states, ref shape, counts_middle, .. } = *self;
        if let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) {
            let (states, middle) = (if states == 2 { 0 } else { states }, u8::from(counts_middle));
            let [survival, birth] =
                [survival, birth].map(|counts| format!("{}..{}", counts.start(), counts.end()));
            return write!(f, "R{range},C{states},M{middle},S{survival},B{birth},N{shape}");
        }
        let Self { survival, birth, .. } = self.without_middle();
        let [survival, birth] = [survival, birth].map(|list| {
            let spelled = list.into_iter().map(|counts| match counts.into_inner() {
                (low, high) if low == high => low.to_string(),
                (low, high) => format!("{low}-{high}"),
            });
            spelled.collect::<Vec<_>>().join(",")
        });
        write!(f, "R{range},C{states},S{survival},B{birth}")?;
        if *shape == Shape::Moore { Ok(()) } else { write!(f, ",N{shape}") }
    }
}
