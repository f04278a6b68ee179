//! The `@TABLE` section: three settings, and then variables and transitions, of which the first to match counts.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result, memory};
use parlor_text::quote;
use rustc_hash::FxHashMap;

use super::state_set::StateSet;
use super::symmetry::{self, Symmetry};
use super::{Line, count_of_states, words};

/// Once bound variables, rotations and reflections are written out.
const MAX_TRANSITIONS: usize = 1 << 20;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// An index in `Table::sets`. The first sets are the single states, in order.
pub type SetId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transition {
    pub centre: SetId,
    /// In the order of `Table::places`. Any that are spare are `Table::any`.
    pub neighbours: [SetId; 8],
    pub output: u8,
}

pub struct Table {
    pub states: usize,
    /// The neighbours' places in the block.
    pub places: &'static [usize],
    pub symmetry: Symmetry,
    pub sets: Vec<StateSet>,
    pub transitions: Vec<Transition>,
}

impl Table {
    /// The set of all states.
    pub fn any(&self) -> SetId {
        self.states as SetId
    }
}

struct Variable {
    /// In the order given, which decides between a transition's own overlapping images.
    values: Vec<u8>,
    set: SetId,
}

struct Reader<'a> {
    table: Table,
    images: Vec<Vec<usize>>,
    ids: FxHashMap<StateSet, SetId>,
    variables: FxHashMap<&'a str, Variable>,
}

/// Which of `SETTINGS` the line gives, and its value.
fn setting(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim().to_ascii_lowercase().replace("bour", "bor");
    Some((SETTINGS.iter().position(|&known| known == key)?, value.trim()))
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Table> {
    let (mut lines, mut settings) = (lines.peekable(), [None; 3]);
    while let Some((number, (index, value))) =
        lines.peek().and_then(|&(number, line)| Some((number, setting(line)?)))
    {
        settings[index] = Some((number, value));
        lines.next();
    }
    let first_line = lines.peek().map_or(0, |&(number, _)| number);
    let given = |index: usize| {
        let missing = || format!("{} is not set; set it before any variable or transition", SETTINGS[index]);
        settings[index].ok_or_else(|| Error::input(missing()).at(first_line, 0))
    };
    let [states, places, symmetry] = [given(0)?, given(1)?, given(2)?];
    let at = |(number, _): Line| move |error: Error| error.at(number, 0);
    let places = symmetry::neighbourhood(places.1).map_err(at(places))?;
    let symmetry = Symmetry::named(symmetry.1, places.len()).map_err(at(symmetry))?;
    let mut reader = Reader::new(count_of_states(states.1).map_err(at(states))?, places, symmetry);
    for (number, line) in lines {
        let taken = match (setting(line), line.split_once(char::is_whitespace)) {
            (Some((index, value)), _) if given(index)?.1 == value => Ok(()),
            (Some((index, _)), _) => {
                Err(Error::input(format!("{} is set again; set it once", SETTINGS[index])))
            }
            (_, Some((word, rest))) if word.eq_ignore_ascii_case("var") => reader.define(rest),
            _ => reader.add(line),
        };
        taken.map_err(at((number, line)))?;
    }
    Ok(reader.table)
}

impl<'a> Reader<'a> {
    fn new(states: usize, places: &'static [usize], symmetry: Symmetry) -> Self {
        let singles = (0..states).map(|state| StateSet::of([state]));
        let sets: Vec<_> = singles.chain([StateSet::of(0..states)]).collect();
        Self {
            images: symmetry.images(places.len()),
            ids: sets.iter().copied().zip(0..).collect(),
            variables: FxHashMap::default(),
            table: Table { states, places, symmetry, sets, transitions: Vec::new() },
        }
    }

    /// The states that a number or a variable stands for.
    fn set(&self, word: &str) -> Result<SetId> {
        let last = self.table.any() - 1;
        match (self.variables.get(word), word.parse()) {
            (Some(variable), _) => Ok(variable.set),
            (_, Ok(state)) if state <= last => Ok(state),
            (_, Ok(state)) => Err(Error::input(format!("there is no state {state}; use 0 to {last}"))),
            _ => Err(Error::input(format!("{} is not a state or a variable; define it above", quote(word)))),
        }
    }

    /// Takes `a={1,2,b}`.
    fn define(&mut self, text: &'a str) -> Result<()> {
        let mut parts = text.split(['=', '{', '}']).flat_map(words).peekable();
        let (Some(name), Some(_)) = (parts.next(), parts.peek()) else {
            return Err(Error::input("the variable has no states; write it as in var a={0,1}"));
        };
        let (mut values, mut set) = (Vec::new(), StateSet::default());
        for part in parts {
            let single = [self.set(part)? as u8];
            let states = self.variables.get(part).map_or(&single[..], |variable| &variable.values);
            values.extend(states.iter().filter(|&&state| set.insert(state.into())));
        }
        self.ids.try_reserve(1)?;
        self.variables.try_reserve(1)?;
        memory::make_room(&mut self.table.sets)?;
        let set = *self.ids.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as SetId - 1
        });
        self.variables.insert(name, Variable { values, set });
        Ok(())
    }

    /// The centre, the neighbours and the output. States of one digit need no commas.
    fn entries<'l>(&self, line: &'l str) -> Result<Vec<&'l str>> {
        let count = self.table.places.len() + 2;
        let entries: Vec<_> = if self.table.states <= 10 && line.bytes().all(|byte| byte.is_ascii_digit()) {
            line.split_inclusive(|_| true).take(count + 1).collect()
        } else {
            words(line).take(count + 1).collect()
        };
        if entries.len() != count {
            let advice = format!("give the cell, its {} neighbours and its next state", count - 2);
            return Err(Error::input(format!("{} does not have {count} entries; {advice}", quote(line))));
        }
        Ok(entries)
    }

    /// Adds a transition for each value of the variables that come more than once, and for each image.
    fn add(&mut self, line: &str) -> Result<()> {
        let entries = self.entries(line)?;
        let mut sets = entries.iter().map(|entry| self.set(entry)).collect::<Result<Vec<_>>>()?;
        let is_repeated = |name: &&str| entries.iter().filter(|entry| *entry == name).count() > 1;
        let (any, last) = (self.table.any(), entries.len() - 1);
        if sets[last] >= any && !is_repeated(&entries[last]) {
            let output = quote(entries[last]);
            return Err(Error::input(format!(
                "the next state {output} has no one value; use it as an input too"
            )));
        }
        // As in Golly, the first in alphabetical order changes fastest.
        let named = entries.iter().copied().filter(is_repeated);
        let mut bound: Vec<_> =
            named.filter_map(|name| Some((name, &self.variables.get(name)?.values))).collect();
        bound.sort_unstable();
        bound.dedup();
        let cases: usize = bound.iter().map(|(_, values)| values.len()).fold(1, usize::saturating_mul);
        let transitions = &mut self.table.transitions;
        if cases > (MAX_TRANSITIONS - transitions.len()) / self.images.len() {
            let advice = "where a variable comes twice and need not have one value, use two variables";
            let cause = format!("the table expands to more than {MAX_TRANSITIONS} transitions; {advice}");
            return Err(Error::new(Kind::Limit, cause));
        }
        for mut case in 0..cases {
            for (name, values) in &bound {
                let uses = sets.iter_mut().zip(&entries).filter(|(_, entry)| *entry == name);
                uses.for_each(|(set, _)| *set = values[case % values.len()].into());
                case /= values.len();
            }
            for image in &self.images {
                let neighbours =
                    std::array::from_fn(|place| image.get(place).map_or(any, |from| sets[1 + from]));
                transitions.try_push(Transition { centre: sets[0], neighbours, output: sets[last] as u8 })?;
            }
        }
        Ok(())
    }
}
