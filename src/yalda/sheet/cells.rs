//! A sheet's file as rows of cells, and what kind of thing a cell holds.

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{digit, is_blank};
use parlor_text::table::{Form, Row, Table, boolean, unescaped};

use super::MOST_TITLES;
use super::time::has_clock;
use super::words::{Label, exact_label};

const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 1000;

/// A row that is not empty, with its escapes undone. Spaces do not part its cells.
pub(super) struct Cells {
    pub line: u64,
    pub values: Vec<String>,
    pub form: Form,
    /// Whether an empty row comes before it.
    pub follows_gap: bool,
}

impl Cells {
    fn new(line: u64, values: Vec<String>) -> Self {
        Self { line, values, form: Form::Words, follows_gap: false }
    }

    pub fn get(&self, column: usize) -> &str {
        self.values.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn has_many(&self) -> bool {
        self.filled().count() > 1
    }

    pub fn whole(&self) -> String {
        Vec::from_iter(self.filled()).join(" ")
    }

    pub fn joined(&self, columns: &[usize]) -> String {
        Vec::from_iter(columns.iter().map(|&column| self.get(column)).filter(|cell| !cell.is_empty()))
            .join(" ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Text,
    Clock,
    /// Of mail, of a chat or of a page.
    Address,
    /// A number, a date, a code such as `S1042`, a tick, yes or no.
    Figure,
}

impl Content {
    /// `None` for an empty cell.
    pub fn of(cell: &str) -> Option<Self> {
        let letters = cell.chars().filter(|each| each.is_alphabetic()).count();
        let digits = cell.chars().filter_map(digit).count();
        let is_flag = ["yes", "no", "بله", "خیر"].iter().any(|word| word.eq_ignore_ascii_case(cell));
        Some(match () {
            _ if cell.is_empty() => return None,
            _ if has_clock(cell) => Self::Clock,
            _ if cell.split_whitespace().all(is_address) => Self::Address,
            _ if letters == 0 || digits > letters || is_flag || boolean(cell).is_some() => Self::Figure,
            _ => Self::Text,
        })
    }

    /// What most of a column's cells hold. Text wins a tie.
    pub fn of_most<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut counts = [Self::Figure, Self::Address, Self::Clock, Self::Text].map(|content| (content, 0));
        for content in cells.filter_map(Self::of) {
            counts.iter_mut().filter(|count| count.0 == content).for_each(|count| count.1 += 1);
        }
        counts.into_iter().filter(|count| count.1 > 0).max_by_key(|count| count.1).map(|count| count.0)
    }
}

pub(super) fn is_address(word: &str) -> bool {
    word.contains("://") || word.split_once('@').is_some_and(|(_, after)| after.len() > 2)
}

/// The rows of a table. JSON's objects get a header of their keys, and its list of names gives a row each.
pub(super) fn rows(text: &str) -> Result<Vec<Cells>> {
    let (mut table, mut row) = (table(text), Row::default());
    let (mut rows, mut keys, mut follows_gap) = (Vec::new(), Vec::new(), false);
    while table.next_row(&mut row)? {
        if row.values.is_empty() || is_remark(row.text) {
            follows_gap = row.values.is_empty();
            continue;
        }
        if rows.len() == MOST_ROWS || row.values.len() > MOST_ROWS {
            return Err(too_large(row.line));
        }
        let mut values = collected(row.values.iter().map(|value| plain(value, row.form)))?;
        let is_json_list = row.form == Form::Bracketed
            && match row.keys[..] {
                [] => rows.is_empty() && !table.clone().next_filled(&mut Row::default())?,
                [first, second, ..] => first == second && row.keys.iter().all(|key| *key == first),
                [_] => false,
            };
        if is_json_list {
            values.into_iter().try_for_each(|name| rows.try_push(Cells::new(row.line, vec![name])))?;
            continue;
        } else if row.form == Form::Words {
            values = vec![values.join(" ")];
        } else if !row.keys.is_empty() {
            values = by_key(&row, values, &mut keys)?;
        }
        if values.len() > MOST_COLUMNS {
            return Err(too_large(row.line));
        }
        rows.try_push(Cells { line: row.line, values, form: row.form, follows_gap })?;
        follows_gap = false;
    }
    if let Some(first) = rows.first().filter(|_| !keys.is_empty()) {
        if !keys.iter().any(|key| exact_label(key).is_some_and(Label::may_name)) {
            return Err(no_objects(first.line));
        }
        let header = Cells::new(first.line, keys);
        rows.try_reserve(1)?;
        rows.insert(0, header);
    }
    Ok(rows)
}

/// The lines `Sara: her answer`, as rows of two cells. `None` if most lines are not of that form.
pub(super) fn named_lines(text: &str) -> Result<Option<Vec<Cells>>> {
    let split = |line| {
        let (name, answer) = str::split_once(line, ':')?;
        let is_clock = name.ends_with(|last| digit(last).is_some()) && !answer.starts_with(is_blank);
        (!is_clock && !name.contains(['\t', ';', '|', ',', '،', '"', '{'])).then_some([name, answer])
    };
    let lines = || text.lines().zip(1..).filter(|(line, _)| !line.chars().all(is_blank) && !is_remark(line));
    if 2 * lines().filter_map(|(line, _)| split(line)).count() <= lines().count() {
        return Ok(None);
    }
    let mut rows = vec![Cells::new(1, vec!["name".into(), "answer".into()])];
    for (line, number) in lines() {
        let message = "this line has no name and colon, as the others have; give each answer one line";
        let cells = split(line).ok_or_else(|| Error::input(message).at(number, 0))?;
        if rows.len() == MOST_ROWS {
            return Err(too_large(number));
        }
        rows.try_push(Cells::new(number, cells.map(|cell| cell.trim_matches(is_blank).into()).into()))?;
    }
    Ok(Some(rows))
}

/// A table goes by the separator of most lines, but every answer may hold the verse's own semicolon. So it
/// is the header's here, or else the first that is met.
fn table(text: &str) -> Table<'_> {
    let (mut ahead, mut row) = (Table::new(text), Row::default());
    let mut separator = text.chars().find(|each| "\t;|,".contains(*each));
    for _ in 0..=MOST_TITLES {
        if let (Ok(true), Form::Fields(own)) = (ahead.next_filled(&mut row), row.form)
            && row.values.len() > 1
            && row.values.iter().any(|cell| exact_label(cell).is_some_and(Label::may_name))
        {
            separator = Some(own);
            break;
        }
    }
    match separator.filter(|_| !text.starts_with("sep=")) {
        Some(separator) => Table::new(text).with_separator(separator),
        None => Table::new(text),
    }
}

fn is_remark(line: &str) -> bool {
    // A table's first label may be `#`.
    let is_label = |rest: &str| rest.trim_start_matches(' ').starts_with([',', ';', '|', '\t']);
    line.strip_prefix("# ").is_some_and(|rest| !is_label(rest)) || line.starts_with("```")
}

fn plain(value: &str, form: Form) -> String {
    match form {
        Form::Bracketed if value == "null" => String::new(),
        Form::Bracketed => unescaped(value).into_owned(),
        _ => value.replace("\"\"", "\""),
    }
}

/// Puts each of an object's `values` in the column of its key. New keys are added to `keys`.
fn by_key(row: &Row, values: Vec<String>, keys: &mut Vec<String>) -> Result<Vec<String>> {
    let mut placed = Vec::new();
    for (key, value) in row.keys.iter().map(|key| unescaped(key)).zip(values) {
        let column = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
        if column == MOST_COLUMNS {
            return Err(too_large(row.line));
        } else if column == keys.len() {
            keys.push(key.into_owned());
        }
        placed.resize(placed.len().max(column + 1), String::new());
        if !std::mem::replace(&mut placed[column], value).is_empty() {
            return Err(no_objects(row.line));
        }
    }
    Ok(placed)
}

fn no_objects(line: u64) -> Error {
    Error::input("cannot tell who the people are; give an object for each, with one 'name'").at(line, 0)
}

fn too_large(line: u64) -> Error {
    let message = format!("a table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns; split it");
    Error::new(Kind::Limit, message).at(line, 0)
}
