//! Opening a well-known pattern by its name.
//!
//! The catalogue has each pattern once. Those that a census calls by name are in `names`, and the rest of what
//! the Life Lexicon illustrates is in `patterns`. `aliases` has their other names.

mod aliases;
mod patterns;
#[cfg(test)]
mod tests;

use std::ffi::CStr;
use std::sync::LazyLock;

use parlor_base::{Error, Result};
use parlor_format::apgcode;
use parlor_pattern::Bitmap;
use parlor_text::quote;

use self::aliases::ALIASES;
use self::patterns::{PATTERNS, STARTS};
use crate::names;

const CREDIT: &str = "From the Life Lexicon, by Stephen Silver, Dave Greene and David Bell.";

/// What a pattern does as it is stored, with its period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    StillLife,
    Oscillator(u64),
    Spaceship(u64),
    Gun(u64),
    Puffer(u64),
    Breeder,
    Methuselah,
    /// A conduit, a reflector or an eater with a signal on its way in. Its own parts have the period.
    Circuit(u64),
    /// A spark, a reaction, a fuse, a patch of an agar, and whatever else does not last as it is.
    Other,
}

impl Class {
    pub fn name(self) -> &'static CStr {
        match self {
            Self::StillLife => c"still life",
            Self::Oscillator(_) => c"oscillator",
            Self::Spaceship(_) => c"spaceship",
            Self::Gun(_) => c"gun",
            Self::Puffer(_) => c"puffer",
            Self::Breeder => c"breeder",
            Self::Methuselah => c"methuselah",
            Self::Circuit(_) => c"circuit",
            Self::Other => c"other",
        }
    }

    pub fn period(self) -> Option<u64> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator(period)
            | Self::Spaceship(period)
            | Self::Gun(period)
            | Self::Puffer(period)
            | Self::Circuit(period) => Some(period),
            Self::Breeder | Self::Methuselah | Self::Other => None,
        }
    }
}

/// A pattern of the catalogue.
#[derive(Clone, Copy)]
pub struct Known {
    /// Its main name.
    pub name: &'static str,
    pub class: Class,
    /// A comment to go with its cells.
    pub credit: Option<&'static str>,
    code: &'static str,
}

impl Known {
    /// What `name` calls, in any case, spacing and punctuation.
    pub fn find(name: &str) -> Result<Self> {
        let is_wanted = |listed: &str| letters(listed).eq(letters(name));
        let alias = ALIASES.iter().find(|(alias, _)| is_wanted(text(alias)));
        let found = match alias {
            Some(&(_, main)) => Self::first(|listed| listed == main),
            None => Self::first(is_wanted),
        };
        found.ok_or_else(|| {
            let unknown =
                |advice: &str| Error::argument(format!("no object is called {}; {advice}", quote(name)));
            match nearest(name) {
                Some(near) => unknown(&format!("try {}", quote(near))).with_setting("name", near),
                None => unknown("check the list of names"),
            }
        })
    }

    fn first(is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        if let Some((code, name)) = names::all().find(|(_, name)| is_wanted(name)) {
            return Some(Self {
                name,
                class: class_of(code, name)?,
                credit: None,
                code: code.split_once('_')?.1,
            });
        }
        let &(name, class, code) = PATTERNS.iter().find(|(name, ..)| is_wanted(text(name)))?;
        Some(Self { name: text(name), class, credit: Some(CREDIT), code })
    }

    /// In Life.
    pub fn cells(&self) -> Result<Bitmap> {
        apgcode::decode(self.code)
    }
}

/// One of all the names, from 0: those of `names`, then of `patterns`, then the other names.
pub fn listed(index: usize) -> Option<&'static CStr> {
    static COUNT: LazyLock<usize> = LazyLock::new(|| names::list().count());
    match index.checked_sub(*COUNT) {
        None => names::list().nth(index).map(names::terminated),
        Some(index) => later_names().nth(index),
    }
}

/// The class of the pattern that `listed` names.
pub fn listed_class(index: usize) -> Option<Class> {
    Known::find(text(listed(index)?)).ok().map(|known| known.class)
}

fn later_names() -> impl Iterator<Item = &'static CStr> {
    PATTERNS.iter().map(|pattern| pattern.0).chain(ALIASES.iter().map(|alias| alias.0))
}

fn all_names() -> impl Iterator<Item = &'static str> {
    names::list().chain(later_names().map(text))
}

/// For a line of `names`. An apgcode starts by saying what it is.
fn class_of(code: &str, name: &str) -> Option<Class> {
    let (prefix, _) = code.split_once('_')?;
    match prefix.split_at_checked(2)? {
        ("xs", _) => Some(Class::StillLife),
        ("xp", period) => period.parse().ok().map(Class::Oscillator),
        ("xq", period) => period.parse().ok().map(Class::Spaceship),
        _ => STARTS.iter().find(|start| start.0 == name).map(|start| start.1),
    }
}

/// The listed name that `name` is a slip for, or else the shortest that it is a part of.
fn nearest(name: &str) -> Option<&'static str> {
    const LONGEST: usize = 100;
    let key = |name: &str| String::from_iter(letters(name));
    let wanted = Some(key(name)).filter(|wanted| (3..=LONGEST).contains(&wanted.len()))?;
    let slips = all_names().map(|listed| (strsim::osa_distance(&key(listed), &wanted), listed));
    let slip = slips.min_by_key(|slip| slip.0).filter(|slip| slip.0 <= (wanted.len() / 4).max(1));
    let words = || name.split(|letter: char| !letter.is_alphanumeric()).map(key);
    let holding = all_names().filter(|listed| words().all(|word| key(listed).contains(&word)));
    slip.map(|slip| slip.1).or_else(|| holding.min_by_key(|listed| listed.len()))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The tables' names are ASCII.
fn text(name: &CStr) -> &str {
    name.to_str().unwrap_or_default()
}
