//! A grid or a list as a table of values, less what only labels it: a header, an index, and an object's
//! other members.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use parlor_base::{Budget, Error, Note, Result};
use parlor_text::table;
use parlor_text::table::{Form, Number, Row, Table};

use super::draft::Draft;
use super::input::{Allowance, Line};

/// How many rows, and about how many values, are enough to tell what a table is.
pub const SAMPLE: usize = 400;
const SAMPLE_VALUES: usize = 1 << 15;
const SAMPLE_BYTES: usize = 16 << 20;

const LONGEST_NUMBER: usize = 64;

/// The most rows of titles above a header.
pub const MAX_TITLES: usize = 20;

#[derive(Clone)]
pub struct Values<'a> {
    table: Table<'a>,
    /// The line of a header that counts off the columns.
    header: Option<u64>,
    /// The line from which rows start with an index.
    index: Option<u64>,
    /// The member of an object that holds the cells.
    key: Option<&'a str>,
}

impl<'a> Values<'a> {
    /// Also gives the first rows that are neither empty nor comments.
    pub fn new(text: &'a str, budget: Budget) -> (Self, Vec<Row<'a>>) {
        let whole = Table::new(text).within(budget);
        let mut table = whole.clone().within(budget.part(budget.bytes().min(SAMPLE_BYTES)));
        let (mut sample, mut count, mut row) = (Vec::new(), 0, Row::default());
        // A fault ends the sample, and is met again when the table is read.
        while sample.len() < SAMPLE
            && (count < SAMPLE_VALUES || sample.len() < 4 && count < 32 * SAMPLE_VALUES)
        {
            let Ok(true) = table.next_filled(&mut row) else { break };
            if !is_comment(&row) {
                count += row.values.len().max(row.text.len() / 4);
                sample.push(std::mem::take(&mut row));
            }
        }
        let mut values = Self { table: whole, header: None, index: None, key: None };
        values.find_margins(&sample);
        let mut counts = BTreeMap::new();
        sample.iter().flat_map(|row| &row.keys).for_each(|&key| *counts.entry(key).or_insert(0) += 1);
        values.key = sample.iter().flat_map(|row| &row.keys).copied().max_by_key(|key| counts[key]);
        sample.retain_mut(|row| values.trim(row, &mut |_| ()));
        (values, sample)
    }

    pub fn has_margins(&self) -> bool {
        self.header.or(self.index).is_some()
    }

    /// Labels that count could also be cells or coordinates, unless they meet in a corner or what they label
    /// has only two symbols.
    fn find_margins(&mut self, sample: &[Row]) {
        let is_grid = |rows: &[Row], margin: usize| {
            let values =
                rows.iter().take(MAX_TITLES).flat_map(|row| row.values.iter().skip(margin).take(SAMPLE));
            let kinds = values.filter(|value| !value.is_empty()).filter_map(|value| match symbol(value) {
                None => table::number(value).map(|_| Err(value)),
                Some(symbol) => Some(Ok(symbol)),
            });
            let kinds: BTreeSet<_> = kinds.collect();
            (1..=2).contains(&kinds.len()) && kinds.iter().all(|kind| kind.is_ok())
        };
        for (at, row) in sample.iter().enumerate().take(MAX_TITLES).filter(|(_, row)| row.keys.is_empty()) {
            let (labels, below) = (&row.values[..], &sample[at + 1..]);
            let has_corner = symbol(labels[0]).is_none_or(|corner| !corner.is_ascii_digit())
                && table::counts_off(&labels[1..]);
            let is_counted = table::counts_off(labels);
            let is_short = is_counted && below.iter().all(|row| row.values.len() == labels.len() + 1);
            let has_index = |rows: &[Row], least| {
                let firsts = rows.iter().map(|row| row.values[0]).take_while(|first| !is_word(first));
                let firsts: Vec<_> = firsts.collect();
                firsts.len() >= least && table::counts_off(&firsts)
            };
            let is_wide = labels.len() > 2;
            if (has_corner || is_short && is_wide) && has_index(below, 2) || is_short && has_index(below, 3) {
                self.header = Some(row.line);
                self.index = Some(below[0].line);
            } else if is_counted && is_wide && is_grid(below, 0) {
                self.header = Some(row.line);
            } else if labels.len() > 3 && has_index(&sample[at..], 3) && is_grid(&sample[at..], 1) {
                self.index = Some(row.line);
            }
            if self.has_margins() || labels.len() > 2 && !labels.iter().any(|label| is_word(label)) {
                return;
            }
        }
    }

    /// Takes the labels off `row`, and gives `aside` any text that goes. Returns false if all of it does.
    fn trim(&self, row: &mut Row<'a>, aside: &mut dyn FnMut(Line)) -> bool {
        let is_record = Columns::named(&row.keys).is_some() || table::counts_off(&row.keys);
        if let Some(key) = self.key.filter(|&key| !is_record && row.keys.iter().any(|&other| other != key)) {
            let other = row.keys.iter().find(|&&other| other != key);
            aside(Line { number: row.line, text: other.unwrap_or(&key).as_bytes() });
            let mut keys = row.keys.iter();
            row.values.retain(|_| keys.next() == Some(&key));
            row.keys.retain(|&other| other == key);
            return !row.values.is_empty();
        }
        if self.header == Some(row.line) {
            aside(line_of(row));
            return false;
        }
        if self.index.is_some_and(|line| row.line >= line)
            && row.values.first().is_some_and(|first| !is_word(first))
        {
            row.values.remove(0);
        }
        true
    }

    /// Gives `take` each row, even an empty one. `draft` gets notes of what is left out.
    pub fn read(
        &self,
        draft: &mut Draft,
        mut take: impl FnMut(&Row<'a>, &mut Draft) -> Result<()>,
    ) -> Result<()> {
        if let Some(line) = self.index {
            draft.note(Note::new(line, "set aside the first column, which numbers the rows"));
        }
        let (mut table, mut row) = (self.table.clone(), Row::default());
        let is_object = table.text().trim_start().starts_with('{');
        while table.next_row(&mut row)? {
            let is_column =
                row.keys.len() > 1 && row.keys.iter().all(|key| axis(key).is_some() && *key == row.keys[0]);
            if is_column || is_object && table::counts_off(&row.keys) {
                let message =
                    "this object holds a table by columns; save a list of rows, or of x and y pairs";
                return Err(self.locate(row.values[0], Error::input(message)));
            }
            if self.trim(&mut row, &mut |line| draft.set_aside(line)) {
                take(&row, draft)?;
            }
        }
        Ok(())
    }

    pub fn separator(&self) -> Option<char> {
        self.table.separator()
    }

    pub fn text(&self) -> &'a str {
        self.table.text()
    }

    pub fn locate(&self, value: &str, error: Error) -> Error {
        table::locate(self.text(), value, error)
    }
}

/// `bytes` as text, which is Latin-1 where it is not UTF-8, and what is left of `allowance`.
pub fn text_of(bytes: &[u8], allowance: Allowance) -> Result<(Cow<'_, str>, Allowance)> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok((text.into(), allowance));
    }
    let length = super::comment::characters(bytes).map(char::len_utf8).sum();
    allowance.check(length)?;
    let mut text = String::new();
    text.try_reserve_exact(length)?;
    text.extend(super::comment::characters(bytes));
    Ok((text.into(), allowance.less(length)))
}

pub fn line_of<'a>(row: &Row<'a>) -> Line<'a> {
    Line { number: row.line, text: row.text.as_bytes() }
}

/// Whether it starts with `#`, `!` or `//`, and that is no cell or failed formula.
pub fn is_comment(row: &Row) -> bool {
    let is_cells = || {
        row.values.len() > 1
            && (row.form != Form::Words || Columns::named(&row.values).is_none())
            && row.values.iter().filter(|value| symbol(value).is_none()).count() * 4 < row.values.len()
    };
    row.form != Form::Bracketed
        && row.values.first().is_some_and(|first| match first.as_bytes() {
            [b'#', ..] => !(table::is_missing(first) || first.len() == 1 && is_cells()),
            first => matches!(first, [b'!', ..] | [b'/', b'/', ..]),
        })
}

fn is_word(value: &str) -> bool {
    symbol(value).is_none() && table::number(value).is_none()
}

/// What an empty value becomes. Text holds no NUL.
pub const EMPTY: char = '\0';

/// The one symbol that a grid's value stands for: `1` for `1.0` and for `True`.
#[inline]
pub fn symbol(value: &str) -> Option<char> {
    match *value.as_bytes() {
        [] | [b' '] => Some(EMPTY),
        [byte] => Some(byte.into()),
        // These are packed cells.
        [b'0', b'0'..=b'9', ..] => None,
        _ if value.len() > LONGEST_NUMBER => None,
        _ => match (table::number(value), table::boolean(value)) {
            (Some(Number::Whole(number)), _) => char::from_digit(number.try_into().ok()?, 10),
            (_, Some(truth)) => char::from_digit(truth.into(), 10),
            _ => table::unescaped(value).trim_end_matches('\u{fe0f}').parse().ok(),
        },
    }
}

/// Whether a name stands for x, or else for y.
fn axis(name: &str) -> Option<bool> {
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_among(&["x", "col", "column"]) { Some(true) } else { is_among(&["y", "row"]).then_some(false) }
}

/// Where a list's heading, or a record's keys, put each thing.
#[derive(Clone, Copy)]
pub struct Columns {
    pub x: usize,
    pub y: usize,
    /// The one that says whether the cell is alive.
    pub state: Option<usize>,
}

impl Columns {
    pub fn named(names: &[&str]) -> Option<Self> {
        let find = |across| names.iter().take(SAMPLE).position(|name| axis(name) == Some(across));
        let is_state = |name: &&str| {
            ["alive", "live", "state", "value"].iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        Some(Self { x: find(true)?, y: find(false)?, state: names.iter().position(is_state) })
    }
}
