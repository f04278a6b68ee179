//! What an analysis found, and how it is printed.

use std::fmt::{self, Write};
use std::io;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::run::Motion;

pub enum Fact {
    Text(String),
    /// In text they are only a space apart, and in JSON each has its key.
    Numbers(Vec<(&'static str, BigInt)>),
    None,
}

impl Fact {
    pub fn of(value: impl ToString) -> Self {
        Self::Text(value.to_string())
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Numbers(numbers) => {
                f.write_str(&numbers.iter().map(|number| number.1.to_string()).collect::<Vec<_>>().join(" "))
            }
            Self::None => f.write_str("none"),
        }
    }
}

/// A line of a census.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub apgcode: Arc<str>,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The first few soups that gave it, each by its seed or id.
    pub soups: Vec<Arc<str>>,
    /// The first of them, in a search of seeds.
    pub seed: Option<u64>,
}

#[derive(Clone)]
pub struct LongLived {
    pub soup: Arc<str>,
    pub lifespan: u64,
}

/// One object of a census, where it lies.
pub struct Occurrence {
    /// Its line of the census.
    pub entry: usize,
    pub motion: Motion,
    pub cells: Vec<[i64; 2]>,
}

pub struct Report {
    pub facts: Vec<(&'static str, Fact)>,
    /// False for an undecided pattern, and for the census of one that does not settle.
    pub answered: bool,
    /// The facts "period" and "displacement" as numbers, or zeros where they do not apply.
    pub period: BigUint,
    pub displacement: [BigInt; 2],
    /// `None` unless it is a census.
    pub objects: Option<Vec<Entry>>,
    /// Empty unless they were asked for.
    pub occurrences: Vec<Occurrence>,
    /// `None` unless it is the census of a search of ids.
    pub long_lived: Option<Vec<LongLived>>,
}

impl Report {
    pub fn new(facts: Vec<(&'static str, Fact)>) -> Self {
        let (period, displacement) = Default::default();
        Self {
            facts,
            answered: true,
            period,
            displacement,
            objects: None,
            occurrences: Vec::new(),
            long_lived: None,
        }
    }

    /// A line for each object of a census, or else for each fact.
    pub fn text(&self) -> String {
        let Some(objects) = &self.objects else {
            return self.facts.iter().map(|(key, fact)| format!("{key}: {fact}\n")).collect();
        };
        let mut text = String::new();
        for Entry { apgcode, name, count, soups, .. } in objects {
            _ = write!(text, "{count} {apgcode}");
            _ = soups.first().map(|soup| write!(text, " {soup}"));
            _ = name.map(|name| write!(text, " {name}"));
            text.push('\n');
        }
        text
    }

    /// One line.
    pub fn json(&self) -> String {
        let mut json = serde_json::Serializer::with_formatter(Vec::new(), Spaced);
        self.serialize(&mut json).expect("every key is a string");
        String::from_utf8(json.into_inner()).expect("JSON is UTF-8") + "\n"
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.facts.iter().try_for_each(|(key, fact)| map.serialize_entry(&key.replace(' ', "_"), fact))?;
        self.objects.iter().try_for_each(|objects| map.serialize_entry("objects", objects))?;
        self.long_lived.iter().try_for_each(|soups| map.serialize_entry("long_lived", soups))?;
        map.end()
    }
}

/// Numbers are strings, since they may be too large for a reader's own.
impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => serializer.serialize_str(text),
            Self::Numbers(numbers) => {
                serializer.collect_map(numbers.iter().map(|(key, number)| (key, number.to_string())))
            }
            Self::None => serializer.serialize_none(),
        }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("count", &self.count)?;
        map.serialize_entry("apgcode", &*self.apgcode)?;
        if let Some(seed) = self.seed {
            map.serialize_entry("seed", &seed.to_string())?;
        } else if !self.soups.is_empty() {
            map.serialize_entry("soups", &Vec::from_iter(self.soups.iter().map(|soup| &**soup)))?;
        }
        self.name.iter().try_for_each(|name| map.serialize_entry("name", name))?;
        map.end()
    }
}

impl Serialize for LongLived {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("soup", &*self.soup), ("lifespan", &self.lifespan.to_string())])
    }
}

/// JSON on one line, with a space after each comma and colon.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }
}
