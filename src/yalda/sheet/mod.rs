//! Reading a roster or a sheet of answers, as an organiser keeps it.
//!
//! Nobody may be lost, and nothing that is no person may get a puzzle. So a column of text or a row is left
//! out only where it is known to be something else, by its words or by what it holds, and a note says so. Where
//! neither shows it, the sheet is refused, with the option that settles it.
//!
//! The steps are: the file as rows (`cells`); the header, and what each column holds (`columns`); then a
//! person from each row that is no title and no total. Those lie at the ends, so a first or last name that is
//! unlike all the others is in doubt.

mod cells;
mod columns;
#[cfg(test)]
mod tests;
mod time;
mod words;

use std::collections::HashMap;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Note, Result};
use parlor_text::persian::{NON_JOINER, digit};
use parlor_text::table::{Form, number};
use parlor_text::{one_line, quote};

use self::cells::{Cells, Content, is_address};
use self::columns::Columns;
pub use self::time::Moment;
use self::words::{is_about_the_list, mentions_the_list};
pub use self::words::{person_key, unordered_key};
use crate::Text;

const MOST_TITLES: usize = 10;
const MOST_NOTES: usize = 20;
const LONGEST_NAME: usize = 1000;

/// The columns that the organiser chose, as labels or numbers from 1 between commas. The rest are found.
#[derive(Clone, Copy, Default)]
pub struct ColumnChoice<'a> {
    pub names: Option<&'a str>,
    pub answer: Option<&'a str>,
    /// Or "none".
    pub time: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Roster,
    Answers,
}

impl Purpose {
    /// The option that chooses the columns of names.
    fn option(self) -> &'static str {
        match self {
            Self::Roster => "roster_columns",
            Self::Answers => "name_columns",
        }
    }
}

#[derive(Debug, Default)]
pub struct Entrants {
    pub entries: Vec<Entrant>,
    pub has_times: bool,
    /// What was left out, and then what was read.
    pub notes: Vec<Note>,
}

#[derive(Debug)]
pub struct Entrant {
    pub line: u64,
    pub name: String,
    /// These are empty on a roster.
    pub answer: String,
    pub time: String,
    pub moment: Option<Moment>,
}

/// A row that may be a person's.
struct Person<'a> {
    name: String,
    row: &'a Cells,
}

impl Entrants {
    pub fn read(file: &[u8], choice: &ColumnChoice, purpose: Purpose) -> Result<Self> {
        let text = Text::load(file)?.to_utf8()?;
        let named_lines = if purpose == Purpose::Answers { cells::named_lines(&text)? } else { None };
        let mut above = named_lines.map_or_else(|| cells::rows(&text), Ok)?;
        let header = columns::header(&above, choice, purpose)?;
        let mut rows = collected(above.drain(header.map_or(0, |header| header + 1)..))?;
        let labels = above.pop().map(|header| header.values).unwrap_or_default();
        // Where two files were joined, the header comes again.
        rows.retain(|row| row.values != labels);
        if rows.is_empty() {
            return Err(no_names());
        }
        let columns = Columns::find(&labels, &rows, choice, purpose)?;
        let mut sheet = Self::default();
        above.iter().for_each(|title| sheet.leave_out(title));
        let people = sheet.people(&rows, &columns)?;
        refuse_people_above(&above, &labels, &people)?;
        let is_numbered = choice.names.is_some_and(|names| names.split(',').all(|it| number(it).is_some()));
        if purpose == Purpose::Roster && !is_numbered {
            refuse_odd_ends(&people, rows[0].line, header.is_some(), &columns)?;
        }
        if purpose == Purpose::Answers {
            refuse_namesakes(&people, &columns)?;
        }
        sheet.fill(people, &columns)?;
        sheet.sum_up(&columns)?;
        Ok(sheet)
    }

    fn people<'a>(&mut self, rows: &'a [Cells], columns: &Columns) -> Result<Vec<Person<'a>>> {
        let names = collected(rows.iter().map(|row| name_in(row, columns)))?;
        let is_title = collected(names.iter().map(|name| is_about_the_list(name) || name.ends_with(':')))?;
        // Where teams play, every name may be like "Group 3".
        let are_teams = rows.len() > 1 && !is_title.contains(&false);
        let mut people = Vec::new();
        for ((row, name), is_title) in rows.iter().zip(names).zip(is_title) {
            let (name, has_answer) = (one_line(&name)?, !row.joined(&columns.answer).is_empty());
            let is_total = || !name.contains(char::is_alphabetic) && is_about_the_list(&row.whole());
            let is_figures = || row.filled().all(|cell| Content::of(cell) != Some(Content::Text));
            // A title lies in the first column, whatever that holds.
            let is_stray = || row.values.len() == 1 && !has_answer;
            if is_title && !are_teams || is_total() || name.is_empty() && (is_figures() || is_stray()) {
                self.leave_out(row);
            } else if name.is_empty() {
                return Err(Error::input("this row has no name; add one, or remove the row").at(row.line, 0));
            } else if name.len() > LONGEST_NAME {
                let message =
                    format!("this name has more than {LONGEST_NAME} bytes; give one participant a line");
                return Err(Error::new(Kind::Limit, message).at(row.line, 0));
            } else {
                people.try_push(Person { name, row })?;
            }
        }
        if people.is_empty() { Err(no_names()) } else { Ok(people) }
    }

    fn leave_out(&mut self, row: &Cells) {
        if self.notes.len() < MOST_NOTES {
            let message = format!("{} was left out, as being no person", shown(&row.whole()));
            self.notes.push(Note::new(row.line, message));
        }
    }

    fn fill(&mut self, people: Vec<Person>, columns: &Columns) -> Result<()> {
        let times = collected(people.iter().map(|it| (it.row.line, it.row.joined(&columns.time))))?;
        let moments = time::moments(&times)?;
        self.has_times = moments.iter().any(Option::is_some);
        for ((Person { name, row }, (line, time)), moment) in people.into_iter().zip(times).zip(moments) {
            let separator = if let Form::Fields(separator) = row.form { separator } else { ' ' };
            let cells = Vec::from_iter(columns.answer.iter().filter_map(|&at| row.values.get(at).cloned()));
            let answer = cells.join(&separator.to_string());
            self.entries.try_push(Entrant { line, name, answer, time: one_line(&time)?, moment })?;
        }
        Ok(())
    }

    fn sum_up(&mut self, columns: &Columns) -> Result<()> {
        let mut keys = collected(self.entries.iter().map(|entry| person_key(&entry.name)))?;
        keys.sort_unstable();
        keys.dedup();
        let people = if keys.len() == 1 { "1 person".into() } else { format!("{} people", keys.len()) };
        let names =
            if columns.names.is_empty() { "a list".into() } else { columns.described(&columns.names) };
        let mut message = format!("read {people} from {names}");
        if let [answer, ..] = columns.answer[..] {
            message += &format!(", with answers in {}", columns.described(&[answer]));
        } else if let [first, .., last] = &self.entries[..] {
            message += &format!(": {} is the first, and {} the last", shown(&first.name), shown(&last.name));
        }
        if self.has_times {
            message += &format!(", and times in {}", columns.described(&columns.time));
        }
        self.notes.push(Note::new(0, message));
        Ok(())
    }
}

/// Without a number before it or an address beside it, unless there is nothing else.
fn name_in(row: &Cells, columns: &Columns) -> String {
    let whole = match (row.joined(&columns.names), columns.account) {
        _ if columns.names.is_empty() => row.whole(),
        (name, Some(account)) if name.is_empty() => row.get(account).into(),
        (name, _) => name,
    };
    if columns.labels.len() > 1 {
        return whole;
    }
    let is_number =
        |word: &&str| word.trim_end_matches(['.', ')', '-']).chars().all(|it| digit(it).is_some());
    let words =
        Vec::from_iter(whole.split_whitespace().skip_while(is_number).filter(|word| !is_address(word)));
    if words.is_empty() { whole } else { words.join(" ") }
}

/// Sorting a sheet can take its header down among the people.
fn refuse_people_above(titles: &[Cells], labels: &[String], people: &[Person]) -> Result<()> {
    let width = labels.iter().filter(|label| !label.is_empty()).count();
    let is_person = |row: &&Cells| row.filled().count() >= width && oddity(&row.whole(), people).is_none();
    let message = "this row is above the header, but may be a person; remove it, or move the header up";
    match titles.iter().find(is_person).filter(|_| titles.len() > 1) {
        Some(row) => Err(Error::input(message).at(row.line, 0)),
        None => Ok(()),
    }
}

/// `top` is the first line below any header.
fn refuse_odd_ends(people: &[Person], top: u64, has_header: bool, columns: &Columns) -> Result<()> {
    let [first, second, .., last] = people else { return Ok(()) };
    let (below, above) = (&people[1..], &people[..people.len() - 1]);
    let has_one_gap = below.iter().filter(|it| it.row.follows_gap).count() == 1;
    let is_apart = first.row.line == top && second.row.follows_gap && has_one_gap;
    let as_title = oddity(&first.name, below).or_else(|| oddity_of_label(&first.name, below));
    let as_title = as_title.or(is_apart.then_some("an empty line sets it apart"));
    let as_total = oddity(&last.name, above).or_else(|| oddity_of_label(&last.name, above));
    let (person, reason, what) = match (as_title.filter(|_| !has_header), as_total) {
        (Some(reason), _) => (first, reason, "a title"),
        (None, Some(reason)) => (last, reason, "a total"),
        (None, None) => return Ok(()),
    };
    let message = format!(
        "{} may be {what}, since {reason}; put '# ' before it, or if it is a person, choose the columns of \
         names by number",
        shown(&person.name)
    );
    let width = people.iter().map(|person| person.row.values.len()).max().unwrap_or(1);
    let names = if columns.names.is_empty() { Vec::from_iter(0..width) } else { columns.names.clone() };
    let numbers = Columns::default().setting(&names);
    Err(Error::input(message).at(person.row.line, 0).with_setting(Purpose::Roster.option(), numbers))
}

/// How `name` is unlike all of the `others`. "Ali 2" is not, where there is another Ali.
fn oddity(name: &str, others: &[Person]) -> Option<&'static str> {
    let is_alone = |has: fn(&str) -> bool| has(name) && !others.iter().any(|other| has(&other.name));
    let most = others.iter().map(|other| word_count(&other.name)).max().unwrap_or(0);
    let margin = if others.len() < 10 { 2 } else { 0 };
    match () {
        _ if others.iter().any(|other| other.name.split(' ').next() == name.split(' ').next()) => None,
        _ if is_alone(mentions_the_list) => Some("it speaks of a list"),
        _ if is_alone(|name| name.contains(|each| digit(each).is_some() || each == ':')) => {
            Some("no other name has a number or a colon")
        }
        _ if word_count(name) > most + margin => Some("no other name has so many words"),
        _ => None,
    }
}

/// As `oddity`, for what marks out a label in words that are not known.
fn oddity_of_label(name: &str, others: &[Person]) -> Option<&'static str> {
    let is_latin = |name: &str| name.contains(|each: char| each.is_ascii_alphabetic());
    match () {
        _ if others.len() < 4 => None,
        _ if others.iter().all(|other| word_count(&other.name) > 1) && word_count(name) == 1 => {
            Some("no other name is one word")
        }
        _ if others.iter().all(|other| is_latin(&other.name) != is_latin(name)) => {
            Some("no other name is in its alphabet")
        }
        _ => None,
    }
}

fn word_count(name: &str) -> usize {
    name.split(' ').count()
}

/// Two people of one name would be one entry, and the one's right answer the other's.
fn refuse_namesakes(people: &[Person], columns: &Columns) -> Result<()> {
    let Some(account) = columns.account else { return Ok(()) };
    let mut seen = HashMap::new();
    seen.try_reserve(people.len())?;
    for Person { name, row } in people.iter().filter(|person| !person.row.get(account).is_empty()) {
        let first = *seen.entry(person_key(name)).or_insert(row);
        if person_key(first.get(account)) != person_key(row.get(account)) {
            let message = format!(
                "{} differs from line {} in {}, so they may be two people; choose the columns of names, with that \
                 one if they are, or else",
                shown(name),
                first.line,
                columns.described(&[account])
            );
            let names = columns.setting(&columns.names);
            return Err(Error::input(message).at(row.line, 0).with_setting(Purpose::Answers.option(), names));
        }
    }
    Ok(())
}

fn no_names() -> Error {
    Error::input("there are no names; give one participant a line")
}

/// For a message. The non-joiner would be spelled out, and is in many names.
pub fn shown(text: &str) -> String {
    quote(text.replace(NON_JOINER, " "))
}
