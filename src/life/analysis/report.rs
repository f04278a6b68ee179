//! What an analysis found, and how it is printed.

use std::fmt::{self, Write};

use num_bigint::BigInt;

pub enum Fact {
    Text(String),
    Shift([BigInt; 2]),
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Shift([dx, dy]) => write!(f, "{dx} {dy}"),
        }
    }
}

/// A line of a census.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The first soup that gave it.
    pub seed: Option<u64>,
}

impl Entry {
    pub fn add(&mut self, count: u64, seed: Option<u64>) {
        (self.count, self.seed) = (self.count + count, self.seed.min(seed));
    }
}

pub struct Report {
    pub facts: Vec<(&'static str, Fact)>,
    /// False for an undecided pattern, and for the census of one that does not settle.
    pub answered: bool,
    /// `None` unless it is a census.
    pub objects: Option<Vec<Entry>>,
}

impl Report {
    /// A line for each object of a census, or else for each fact.
    pub fn text(&self) -> String {
        let Some(objects) = &self.objects else {
            return self.facts.iter().map(|(key, fact)| format!("{key}: {fact}\n")).collect();
        };
        let mut text = String::new();
        for Entry { apgcode, name, count, seed } in objects {
            _ = write!(text, "{count} {apgcode}");
            _ = seed.map(|seed| write!(text, " {seed}"));
            _ = name.map(|name| write!(text, " {name}"));
            text.push('\n');
        }
        text
    }

    /// One line. No fact or name holds a character that JSON would escape.
    pub fn json(&self) -> String {
        let facts = self.facts.iter().map(|(key, fact)| match fact {
            Fact::Text(text) => format!(r#""{}": "{text}""#, key.replace(' ', "_")),
            Fact::Shift([dx, dy]) => format!(r#""{key}": {{"x": "{dx}", "y": "{dy}"}}"#),
        });
        let object = |Entry { apgcode, name, count, seed }: &Entry| {
            let seed = seed.map(|seed| format!(r#", "seed": "{seed}""#)).unwrap_or_default();
            let name = name.map(|name| format!(r#", "name": "{name}""#)).unwrap_or_default();
            format!(r#"{{"count": {count}, "apgcode": "{apgcode}"{seed}{name}}}"#)
        };
        let objects =
            self.objects.as_ref().map(|objects| objects.iter().map(object).collect::<Vec<_>>().join(", "));
        let members: Vec<_> =
            facts.chain(objects.map(|objects| format!(r#""objects": [{objects}]"#))).collect();
        format!("{{{}}}\n", members.join(", "))
    }
}
