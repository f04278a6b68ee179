//! Rules as text: every usual spelling in, and Golly's own out.

use std::fmt::{self, Write};

use super::{Counts, LifeLike, Neighbourhood, Rule, hensel, names};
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

/// Whether the cell lives, for each block that `LifeLike::next` takes.
type Table = [bool; 512];

enum Fault {
    /// It is not written as counts at all.
    Unknown,
    Impossible(String),
    LettersOffMoore,
}

impl Rule {
    /// Reads `B36/S23`, `b36s23`, `23/36`, `S23/B36`, `B2-a/S12`, `B2/S34H` or a name, and any topology.
    pub fn parse(text: &str) -> Result<ParsedRule> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let mut lower = name.to_lowercase();
        lower.retain(|character| !character.is_whitespace());
        let marked = lower.strip_suffix("history").or(lower.strip_suffix("super"));
        let spelling = marked.unwrap_or(&lower);
        let spelling = names::spelling_of(spelling).map_or(spelling.to_string(), str::to_lowercase);
        let rule = from_counts(&spelling).map_err(|fault| refusal(name.trim(), &lower, fault))?;
        let board = (!suffix.trim().is_empty()).then(|| Board::parse(suffix)).transpose()?;
        Ok(ParsedRule { rule: Rule::LifeLike(rule), board, history: marked.is_some() })
    }

    /// Golly's spelling of the rule on `board`, as in `B3/S23:T80,25`.
    pub fn spelled_on(&self, board: Board) -> String {
        board.grid().map_or(self.to_string(), |grid| format!("{self}:{}", grid.suffix()))
    }
}

fn refusal(name: &str, lower: &str, fault: Fault) -> Error {
    const INSTEAD: &str = "Parlor runs two-state rules on the nearest neighbours, such as B36/S23";
    let (kind, cause) = match (names::family_of(lower), fault) {
        (Some(family), _) => (Kind::Unsupported, format!("is {family}; {INSTEAD}")),
        (None, Fault::Unknown) => (Kind::Unsupported, format!("is unknown, or is a rule table; {INSTEAD}")),
        (None, Fault::LettersOffMoore) => {
            (Kind::Unsupported, "is non-totalistic on H or V neighbours; use letters or H and V".to_string())
        }
        (None, Fault::Impossible(cause)) => (Kind::Input, format!("{cause}; write it as in B3/S2-i34q")),
    };
    Error::new(kind, format!("the rule {} {cause}", quote(name)))
}

fn from_counts(text: &str) -> std::result::Result<LifeLike, Fault> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let (birth, survival) = halves(text).ok_or(Fault::Unknown)?;
    let mut table = [false; 512];
    mark(&mut table, birth, 0, neighbourhood)?;
    mark(&mut table, survival, LifeLike::CENTRE, neighbourhood)?;
    Ok(from_table(&table, neighbourhood))
}

/// The conditions for birth and for survival.
fn halves(text: &str) -> Option<(&str, &str)> {
    // A Generations rule of two states has no dying cells, and so is an ordinary rule.
    let text = match text.rsplit_once('/') {
        Some((rest, "2" | "c2" | "g2")) if rest.contains('/') => rest,
        _ => text,
    };
    let (first, second) = match text.split_once(['/', '_', '\\']) {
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
fn mark(
    table: &mut Table,
    mut conditions: &str,
    centre: usize,
    neighbourhood: Neighbourhood,
) -> std::result::Result<(), Fault> {
    let neighbours = neighbourhood.mask();
    while let Some(digit) = conditions.bytes().next() {
        let (count, rest) = (usize::from(digit - b'0'), &conditions[1..]);
        let letters;
        (letters, conditions) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        if count > neighbours.count_ones() as usize {
            return Err(Fault::Impossible(format!(
                "counts {count} of {} neighbours",
                neighbours.count_ones()
            )));
        }
        if letters.is_empty() {
            let blocks = (0..512).filter(|block| block & LifeLike::CENTRE == centre);
            blocks.for_each(|block| table[block] |= (block & neighbours).count_ones() as usize == count);
            continue;
        }
        if neighbourhood != Neighbourhood::Moore {
            return Err(Fault::LettersOffMoore);
        }
        let (named, negated) = letters.strip_prefix('-').map_or((letters, false), |named| (named, true));
        let exists = |letter| hensel::letters(count).any(|(known, _)| known == letter);
        if named.is_empty() || !named.chars().all(exists) {
            let condition = quote(format!("{count}{letters}"));
            return Err(Fault::Impossible(format!("has {condition}, which is not in Hensel's notation")));
        }
        for (_, shape) in hensel::letters(count).filter(|(letter, _)| named.contains(*letter) != negated) {
            hensel::orientations(shape).for_each(|block| table[block | centre] = true);
        }
    }
    Ok(())
}

fn from_table(table: &Table, neighbourhood: Neighbourhood) -> LifeLike {
    let mut counts = Counts { birth: 0, survival: 0, neighbourhood };
    let mut bits = [0; 8];
    for block in (0..512).filter(|&block| table[block]) {
        let half = if block & LifeLike::CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
        *half |= 1 << (block & neighbourhood.mask()).count_ones();
        bits[block / 64] |= 1 << (block % 64);
    }
    let totalistic = LifeLike::Totalistic(counts);
    if (0..512).all(|block| totalistic.next(block) == table[block]) {
        totalistic
    } else {
        LifeLike::Isotropic(bits)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LifeLike(rule) => rule.fmt(f),
            Self::Tree(tree) => f.write_str(&tree.name),
            other => write!(f, "{other:?}"),
        }
    }
}

/// Golly's spelling: counts in order, each with its letters or the missing ones, whichever is shorter.
impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbourhood = match self {
            Self::Totalistic(counts) => counts.neighbourhood,
            Self::Isotropic(_) => Neighbourhood::Moore,
        };
        for (title, centre) in [("B", 0), ("/S", Self::CENTRE)] {
            f.write_str(title)?;
            // The block with the first `count` of the neighbours, for each count.
            let (mut block, mut rest) = (centre, neighbourhood.mask());
            for count in 0..=rest.count_ones() as usize {
                let letters = |lives: bool| -> String {
                    let all = hensel::letters(count).filter(|_| neighbourhood == Neighbourhood::Moore);
                    all.filter(|(_, shape)| self.next(shape | centre) == lives).map(|pair| pair.0).collect()
                };
                match (letters(true), letters(false)) {
                    (with, without) if with.is_empty() || without.is_empty() => {
                        if self.next(block) {
                            write!(f, "{count}")?;
                        }
                    }
                    (with, without) if without.len() + 1 < with.len() => write!(f, "{count}-{without}")?,
                    (with, _) => write!(f, "{count}{with}")?,
                }
                (block, rest) = (block | rest & rest.wrapping_neg(), rest & rest.wrapping_sub(1));
            }
        }
        match neighbourhood {
            Neighbourhood::Moore => Ok(()),
            Neighbourhood::Hexagonal => f.write_char('H'),
            Neighbourhood::VonNeumann => f.write_char('V'),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> String {
        Rule::parse(text).unwrap().rule.to_string()
    }

    #[test]
    fn the_usual_spellings_give_one_rule() {
        for text in ["B36/S23", "b36s23", "23/36", "S23/B36", "s32b63", " B36 / S23 ", "High Life", "23/36/2"]
        {
            assert_eq!(canonical(text), "B36/S23", "{text}");
        }
        assert_eq!(Rule::parse("Conway's Life").unwrap().rule, Rule::LIFE);
        assert_eq!([canonical("B2"), canonical("/2"), canonical("B2/S")], ["B2/S"; 3]);
        assert_eq!([canonical("34/2h"), canonical("b13s04v")], ["B2/S34H", "B13/S04V"]);
    }

    #[test]
    fn letters_are_sorted_and_negated_where_that_is_shorter() {
        assert_eq!(canonical("B2nkiec/S12"), "B2-a/S12");
        assert_eq!(canonical("B2-ace4-qrtwyz/S5-a"), "B2ikn4aceijkn/S5-a");
        assert_eq!(Rule::parse("B3/S2aceikn3").unwrap().rule, Rule::LIFE);
    }

    #[test]
    fn a_suffix_gives_the_board_and_history_is_told() {
        let parsed = Rule::parse("LifeHistory:T80,25").unwrap();
        assert_eq!(parsed, ParsedRule { rule: Rule::LIFE, board: Some(Board::CLASSIC), history: true });
    }

    #[test]
    fn other_rules_are_refused_by_name_and_family() {
        for (text, family) in [
            ("345/2/4", "Generations"),
            ("B2/S/C3", "Generations"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("W22", "Wolfram"),
            ("WireWorld", "rule table"),
            ("Banks-I", "rule table"),
            ("B2o/S2m34H", "non-totalistic"),
            ("Snowflake", "unknown"),
        ] {
            let error = Rule::parse(text).unwrap_err();
            assert_eq!(error.kind, Kind::Unsupported, "{text}");
            assert!(error.message.contains(text) && error.message.contains(family), "{error}");
        }
    }

    #[test]
    fn impossible_rules_are_errors() {
        for text in ["", "B9/S23", "B5/S2V", "B2z/S", "B2-/S", "B0c/S", "23", "B3/B3", "S2/S3", "B3/S23:Q"] {
            assert!(Rule::parse(text).is_err(), "{text}");
        }
    }
}
