//! The `@TABLE` section: three settings, and then variables and transitions, of which the first to match counts.

use std::ops::Range;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Result, memory};
use parlor_text::quote;
use rustc_hash::FxHashMap;

use super::state_set::StateSet;
use super::symmetry::{self, TableSymmetry};
use super::{Line, count_of_states, leading_number, words};

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// An index in `Transitions::sets`. The first sets are the single states, in order.
pub type SetId = u32;

/// What a transition allows in the centre, in each neighbour in the order of `Transitions::places`, and at
/// `OUTPUT`, in the next state. Spare neighbours allow any state.
pub type Entries = [SetId; 10];
pub const OUTPUT: usize = 9;

#[derive(PartialEq, Eq)]
pub struct Transition {
    pub entries: Entries,
    /// Its part of `Transitions::bound`.
    bound: Range<u32>,
}

/// A variable that comes more than once in a transition, and so has one value throughout.
#[derive(PartialEq, Eq)]
struct BoundVariable {
    /// A bit for each entry that it fills.
    entries: u16,
    /// An index in `Transitions::values`.
    values: u32,
}

/// A table as it was written, with no variable or symmetry expanded.
#[derive(PartialEq, Eq)]
pub struct Transitions {
    pub states: usize,
    /// The neighbours' places in the block.
    pub places: &'static [usize],
    pub symmetry: TableSymmetry,
    pub sets: Vec<StateSet>,
    pub list: Vec<Transition>,
    bound: Vec<BoundVariable>,
    /// Each variable's states in the order given, which decides between a transition's own overlapping images.
    values: Vec<Vec<u8>>,
}

impl Transitions {
    /// The set of all states.
    pub fn any(&self) -> SetId {
        self.states as SetId
    }

    /// Calls `visit` for each value of the transition's bound variables, in Golly's order, until it gives
    /// something. It leaves out the values that follow from a partial choice which `may_match` refuses.
    pub fn find_case<T>(
        &self,
        transition: &Transition,
        may_match: &impl Fn(&Entries) -> bool,
        visit: &mut impl FnMut(&Entries) -> Option<T>,
    ) -> Option<T> {
        let bound = &self.bound[transition.bound.start as usize..transition.bound.end as usize];
        self.bind(transition.entries, bound, may_match, visit)
    }

    /// Recurs once for each bound variable, of which there are at most five.
    fn bind<T>(
        &self,
        mut entries: Entries,
        bound: &[BoundVariable],
        may_match: &impl Fn(&Entries) -> bool,
        visit: &mut impl FnMut(&Entries) -> Option<T>,
    ) -> Option<T> {
        if !may_match(&entries) {
            return None;
        }
        let Some((slowest, others)) = bound.split_last() else { return visit(&entries) };
        self.values[slowest.values as usize].iter().find_map(|&state| {
            for entry in (0..=OUTPUT).filter(|entry| slowest.entries >> entry & 1 == 1) {
                entries[entry] = state.into();
            }
            self.bind(entries, others, may_match, visit)
        })
    }
}

#[derive(Clone, Copy)]
struct Variable {
    /// An index in `Transitions::values`.
    values: u32,
    set: SetId,
}

struct Reader<'a> {
    table: Transitions,
    ids: FxHashMap<StateSet, SetId>,
    variables: FxHashMap<&'a str, Variable>,
}

/// Which of `SETTINGS` the line gives, and its value.
pub fn setting(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim().to_ascii_lowercase().replace("bour", "bor");
    Some((SETTINGS.iter().position(|&known| known == key)?, value.trim()))
}

/// As in Golly, the last value of a setting holds for the whole table.
pub fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Transitions> {
    let mut settings = [None; 3];
    for (number, line) in lines.clone() {
        setting(line).into_iter().for_each(|(index, value)| settings[index] = Some((number, value)));
    }
    let mut lines = lines.filter(|(_, line)| setting(line).is_none()).peekable();
    let first_line = lines.peek().map_or(0, |&(number, _)| number);
    let given = |index: usize| {
        let missing = || format!("{} is not set; set it before any variable or transition", SETTINGS[index]);
        settings[index].ok_or_else(|| Error::input(missing()).at(first_line, 0))
    };
    let [states, places, symmetry] = [given(0)?, given(1)?, given(2)?];
    let at = |(number, _): Line| move |error: Error| error.at(number, 0);
    let places = symmetry::neighbourhood(places.1).map_err(at(places))?;
    let symmetry = TableSymmetry::named(symmetry.1, places.len()).map_err(at(symmetry))?;
    let mut reader = Reader::new(count_of_states(states.1).map_err(at(states))?, places, symmetry);
    for (number, line) in lines {
        let taken = match line.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => reader.define(rest),
            _ => reader.add(line),
        };
        taken.map_err(at((number, line)))?;
    }
    Ok(reader.table)
}

impl<'a> Reader<'a> {
    fn new(states: usize, places: &'static [usize], symmetry: TableSymmetry) -> Self {
        let singles = (0..states).map(|state| StateSet::of([state]));
        let sets: Vec<_> = singles.chain([StateSet::of(0..states)]).collect();
        Self {
            ids: sets.iter().copied().zip(0..).collect(),
            variables: FxHashMap::default(),
            table: Transitions {
                states,
                places,
                symmetry,
                sets,
                list: Vec::new(),
                bound: Vec::new(),
                values: Vec::new(),
            },
        }
    }

    /// The states that a number or a variable stands for.
    fn set(&self, word: &str) -> Result<SetId> {
        let last = self.table.states - 1;
        match (self.variables.get(word), leading_number(word)) {
            (Some(variable), _) => Ok(variable.set),
            (_, Some(state)) if state <= last => Ok(state as SetId),
            (_, Some(state)) => Err(Error::input(format!("there is no state {state}; use 0 to {last}"))),
            _ => Err(Error::input(format!("{} is not a state or a variable; define it above", quote(word)))),
        }
    }

    /// Takes `a={1,2,b}`.
    fn define(&mut self, text: &'a str) -> Result<()> {
        let mut parts = text.split(['=', '{', '}']).flat_map(words).peekable();
        let (Some(name), Some(_)) = (parts.next(), parts.peek()) else {
            return Err(Error::input("the variable has no states; write it as in var a={0,1}"));
        };
        let mut values = Vec::new();
        let mut set = StateSet::default();
        for part in parts {
            let single = [self.set(part)? as u8];
            let states = match self.variables.get(part) {
                Some(variable) => &self.table.values[variable.values as usize],
                None => &single[..],
            };
            values.extend(states.iter().filter(|&&state| set.insert(state.into())));
        }
        self.ids.try_reserve(1)?;
        self.variables.try_reserve(1)?;
        memory::make_room(&mut self.table.sets)?;
        let set = *self.ids.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as SetId - 1
        });
        self.variables.insert(name, Variable { values: self.table.values.len() as u32, set });
        self.table.values.try_push(values)
    }

    /// The centre, the neighbours and the output. States of one digit need no commas. As in Golly, whatever
    /// follows the output is passed over.
    fn words_of<'l>(&self, line: &'l str) -> Result<Vec<&'l str>> {
        let count = self.table.places.len() + 2;
        let is_packed = self.table.states <= 10
            && !line.contains(',')
            && line.bytes().take_while(u8::is_ascii_digit).count() >= count;
        let entries: Vec<_> = match is_packed {
            true => line.split_inclusive(|_| true).take(count).collect(),
            false => words(line).take(count).collect(),
        };
        if entries.len() < count {
            let advice = format!("give the cell, its {} neighbours and its next state", count - 2);
            return Err(Error::input(format!("{} does not have {count} entries; {advice}", quote(line))));
        }
        Ok(entries)
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let words = self.words_of(line)?;
        let last = words.len() - 1;
        let mut entries = [self.table.any(); 10];
        let mut variables: Vec<(&str, BoundVariable)> = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let entry = if index == last { OUTPUT } else { index };
            entries[entry] = self.set(word)?;
            let Some(&Variable { values, .. }) = self.variables.get(word) else { continue };
            match variables.iter_mut().find(|(name, _)| *name == word) {
                Some((_, variable)) => variable.entries |= 1 << entry,
                None => variables.push((word, BoundVariable { entries: 1 << entry, values })),
            }
        }
        variables.retain(|(_, variable)| variable.entries.count_ones() > 1);
        if entries[OUTPUT] >= self.table.any() && !variables.iter().any(|(name, _)| *name == words[last]) {
            let output = quote(words[last]);
            return Err(Error::input(format!(
                "the next state {output} has no one value; use it as an input too"
            )));
        }
        // In Golly, the first in alphabetical order changes fastest.
        variables.sort_unstable_by_key(|&(name, _)| name);
        let start = self.table.bound.len() as u32;
        variables.into_iter().try_for_each(|(_, variable)| self.table.bound.try_push(variable))?;
        self.table.list.try_push(Transition { entries, bound: start..self.table.bound.len() as u32 })
    }
}
