//! Rules as Catagolue and lifelib spell them: in lower case, with no slashes, and with any count of states first.

use super::{counts, number, ranges, shapes};
use crate::rule::{Generations, LargerThanLife, LifeLike, Rule, Shape};

impl Rule {
    /// As in `b3s23`, `g4b2s345`, `r5b34t45s34t58` or `r2b000044s000032z`, if Catagolue has a spelling for it.
    pub fn catagolue(&self) -> Option<String> {
        let rest = match self {
            Self::LifeLike(rule) | Self::Generations(Generations { rule, .. }) => by_counts(rule)?,
            Self::LargerThanLife(rule) if rule.shape == Shape::Moore => by_ranges(rule)?,
            _ => return None,
        };
        Some(if self.states() == 2 { rest } else { format!("g{}{rest}", self.states()) })
    }
}

fn by_counts(rule: &LifeLike) -> Option<String> {
    let [birth, survival, suffix] = counts::spell(rule, counts::Style::Catagolue)?;
    Some(format!("b{birth}s{survival}{}", suffix.to_lowercase()))
}

/// Evans's limits, which count the middle, or else a bit for each count from 1 up. A `z` adds survival on 0.
fn by_ranges(rule: &LargerThanLife) -> Option<String> {
    let LargerThanLife { range, birth, survival, .. } = rule.without_middle();
    if birth.iter().any(|counts| counts.contains(&0)) {
        return None;
    }
    if let ([birth], [survival]) = (&rule.birth[..], &survival[..]) {
        let (s_low, s_high) = (survival.start() + 1, survival.end() + 1);
        return Some(format!("r{range}b{}t{}s{s_low}t{s_high}", birth.start(), birth.end()));
    }
    let lives_alone = survival.iter().any(|counts| counts.contains(&0));
    let digits = (range <= MAX_RANGE_IN_BITS).then_some(range * (range + 1))?;
    let [birth, survival] = [birth, survival]
        .map(|list| list.into_iter().flatten().fold(0u128, |bits, count| bits | 1 << count) >> 1);
    Some(format!("r{range}b{birth:0digits$x}s{survival:0digits$x}{}", if lives_alone { "z" } else { "" }))
}

const MAX_RANGE_IN_BITS: usize = 5;

/// Golly's spelling, in lower case, of what `by_ranges` writes.
pub fn in_fields(text: &str) -> Option<String> {
    let (states, rest) = text.split_once('r')?;
    let states = if states.is_empty() { 2 } else { number(states.strip_prefix('g')?)? };
    if rest.chars().filter(|c| !c.is_ascii_digit()).eq("btst".chars()) {
        return Some(format!("{},c{states}", ranges::from_evans(&rest.replace(['b', 's', 't'], ","))?));
    }
    let (range, rest) = rest.split_once('b')?;
    let range = number(range).map(|range| range as usize).filter(|&range| range <= MAX_RANGE_IN_BITS)?;
    let (birth, survival) = rest.split_once('s')?;
    let (survival, zero) = survival.strip_suffix('z').map_or((survival, ""), |survival| (survival, "0"));
    let list = |text: &str| {
        let digits = shapes::hexadecimal_digits(text).filter(|digits| digits.len() == range * (range + 1))?;
        let bits = digits.into_iter().fold(0, |bits, digit| bits << 4 | u128::from(digit));
        Some(
            (0..128)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| format!(",{}", bit + 1))
                .collect::<String>(),
        )
    };
    Some(format!("r{range},c{states},s{zero}{},b{}", list(survival)?, list(birth)?))
}
