//! Finding a sheet's header, and which of its columns hold the names, the answers and the times.

use parlor_base::{Error, Result};
use parlor_text::persian::NON_JOINER;
use parlor_text::table::{Number, number};

use super::cells::{Cells, Content};
use super::words::{Label, exact_label, label, mentions_the_list, person_key};
use super::{ColumnChoice, MOST_TITLES, Purpose, shown};

/// Columns count from 0 here, and from 1 for the organiser.
#[derive(Default)]
pub(super) struct Columns<'a> {
    /// Empty if there is no header.
    pub labels: &'a [String],
    /// None for a list, where the whole row is the name.
    pub names: Vec<usize>,
    pub answer: Vec<usize>,
    pub time: Vec<usize>,
    /// It names whoever gave no name, and shows two people of one name to be two.
    pub account: Option<usize>,
}

/// The index of the header, if there is one. A first row that may be either a header or a person is an error.
pub(super) fn header(rows: &[Cells], choice: &ColumnChoice, purpose: Purpose) -> Result<Option<usize>> {
    let top = &rows[..rows.len().min(MOST_TITLES + 1)];
    let chosen = [choice.names, choice.answer, choice.time.filter(|&time| time != "none")];
    if let Some(label) = chosen.into_iter().flatten().flat_map(items).find(|item| number(item).is_none()) {
        let has_it = |row: &Cells| row.filled().any(|cell| person_key(cell) == person_key(label));
        return top.iter().position(has_it).map(Some).ok_or_else(|| no_column(label));
    }
    let is_list = is_list(rows);
    let weight = |index: usize| {
        let cells = || top[index].filled();
        let is_sure = |cell: &&str| match exact_label(cell) {
            Some(Label::Name) => mentions_the_list(cell),
            label => label == Some(Label::Answer),
        };
        let (sure, known) = (cells().filter(is_sure).count(), cells().filter_map(exact_label).count());
        // Further down a list, a lone word such as "Student" may be all that somebody gave for a name.
        let heads_list = || sure > 0 || index == 0 && cells().filter_map(exact_label).any(Label::may_name);
        let is_header = match cells().count() {
            0 | 1 => is_list && heads_list(),
            count => sure > 0 || known == count,
        };
        let is_repeat = top[..index].iter().any(|above| above.values == top[index].values);
        (is_header && !is_repeat).then_some((sure + known, index))
    };
    if let Some((_, index)) = (0..top.len()).filter_map(weight).max() {
        return Ok(Some(index));
    }
    // With no word known, a header shows by having text where the rows below have numbers or addresses.
    let Some(index) = top.iter().position(Cells::has_many).filter(|_| !is_list) else { return Ok(None) };
    let (first, below) = (&rows[index], &rows[index + 1..]);
    let (mut is_header, mut is_person) = (false, false);
    for (column, cell) in first.values.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let mut cells = below.iter().map(|row| row.get(column));
        is_header |= Content::of_most(cells.clone()).is_some_and(|content| content != Content::Text);
        is_person |= Content::of(cell) != Some(Content::Text) || cells.any(|other| other == cell);
    }
    if is_header || is_person || purpose == Purpose::Answers || choice.names.is_some() {
        return Ok((is_header && !is_person).then_some(index));
    }
    let message = format!(
        "cannot tell whether {} is a header or a person; choose the columns of names by their labels if it \
         is a header, or else by number",
        shown(&first.whole())
    );
    let all = Vec::from_iter(0..first.values.len());
    Err(Error::input(message)
        .at(first.line, 0)
        .with_setting(purpose.option(), Columns::default().setting(&all)))
}

/// Whether most rows have one cell.
fn is_list(rows: &[Cells]) -> bool {
    2 * rows.iter().filter(|row| row.has_many()).count() < rows.len()
}

impl<'a> Columns<'a> {
    /// `rows` are those below the header, which has `labels`.
    pub fn find(
        labels: &'a [String],
        rows: &[Cells],
        choice: &ColumnChoice,
        purpose: Purpose,
    ) -> Result<Self> {
        let mut columns = Self { labels, ..Self::default() };
        let width = rows.iter().map(|row| row.values.len()).max().unwrap_or(0).max(labels.len());
        if let Some(names) = choice.names {
            columns.names = columns.chosen(names, width)?;
        }
        if purpose == Purpose::Roster && (choice.names.is_some() || labels.len() < 2 && is_list(rows)) {
            return Ok(columns);
        }
        // With no header, a row of one cell may be a title.
        let body = || rows.iter().filter(|row| !labels.is_empty() || row.has_many());
        let contents = Vec::from_iter((0..width).map(|at| Content::of_most(body().map(|row| row.get(at)))));
        let meanings = Vec::from_iter((0..width).map(|at| labels.get(at).and_then(|cell| label(cell))));
        let those = |is_wanted: fn(Option<Label>, Option<Content>) -> bool| {
            Vec::from_iter((0..width).filter(|&at| is_wanted(meanings[at], contents[at])))
        };
        let mut unknown = those(|label, content| label.is_none() && content == Some(Content::Text));
        if choice.names.is_none() {
            columns.names = those(|label, content| match label {
                Some(Label::Name) => true,
                label => label == Some(Label::Person) && content == Some(Content::Text),
            });
            let accounts = those(|label, content| {
                content == Some(Content::Address) || label == Some(Label::Account) && content.is_some()
            });
            columns.account = accounts.first().copied();
        }
        if purpose == Purpose::Answers {
            let times = those(|label, content| match label {
                Some(label) => label == Label::Time && content.is_some(),
                None => content == Some(Content::Clock),
            });
            columns.find_time(times, &contents, choice.time)?;
            unknown.retain(|at| !columns.names.contains(at) && !columns.time.contains(at));
            let answers = those(|label, _| label == Some(Label::Answer));
            columns.find_answer(answers, &mut unknown, choice.answer, width)?;
        }
        if choice.names.is_none() {
            let is_spare = |&at: &usize| contents[at].is_some() && !columns.answer.contains(&at);
            let spare = Vec::from_iter((0..width).filter(is_spare));
            columns.complete_names(&unknown, &spare, rows, purpose)?;
        }
        Ok(columns)
    }

    /// The date and the clock may have a column each.
    fn find_time(
        &mut self,
        times: Vec<usize>,
        contents: &[Option<Content>],
        chosen: Option<&str>,
    ) -> Result<()> {
        let clocks = times.iter().filter(|&&at| contents[at] == Some(Content::Clock)).count();
        self.time = match chosen {
            Some("none") => Vec::new(),
            Some(chosen) => self.chosen(chosen, contents.len())?,
            None if times.len() < 2 || times.len() == 2 && clocks == 1 => times,
            None => {
                let message = format!("{} hold times; choose the one to rank by", self.described(&times));
                return Err(Error::input(message).with_option("time_column"));
            }
        };
        Ok(())
    }

    /// A form's question is any words, so with no label that says so, the answer is the text that is left.
    fn find_answer(
        &mut self,
        labelled: Vec<usize>,
        unknown: &mut Vec<usize>,
        chosen: Option<&str>,
        width: usize,
    ) -> Result<()> {
        self.answer = match (chosen, &labelled[..], &unknown[..]) {
            (Some(chosen), ..) => self.chosen(chosen, width)?,
            (None, &[answer], _) | (None, [], &[answer]) => vec![answer],
            (None, [], &[_, answer]) if self.names.is_empty() => vec![answer],
            _ => {
                let message = "cannot tell which column holds the answers; head it 'answer', or choose it";
                return Err(Error::input(message).with_option("answer_column"));
            }
        };
        // Separators in a last column's answer may have gone unquoted.
        if self.answer.last().is_some_and(|last| last + 1 == self.labels.len()) {
            self.answer.extend(self.labels.len()..width);
        }
        unknown.retain(|at| !self.answer.contains(at));
        Ok(())
    }

    /// A column of text that is not known to be something else is part of the name, or else a question.
    fn complete_names(
        &mut self,
        unknown: &[usize],
        spare: &[usize],
        rows: &[Cells],
        purpose: Purpose,
    ) -> Result<()> {
        let has_single_words =
            |at: usize| 2 * rows.iter().filter(|row| row.get(at).contains(' ')).count() < rows.len();
        self.names = match (&self.names[..], unknown, self.account, spare) {
            ([_, ..], [], ..) => return Ok(()),
            (&[name], &[other], ..) if name.abs_diff(other) == 1 && has_single_words(name) => {
                vec![name.min(other), name.max(other)]
            }
            ([], [_] | [_, _], ..) => unknown.to_vec(),
            ([], [], Some(only), _) | ([], [], None, &[only]) => vec![only],
            ([], ..) => {
                let message = "cannot tell which columns hold the names; head them 'name', or choose them";
                return Err(Error::input(message).with_option(purpose.option()));
            }
            (names, ..) => {
                let message = format!(
                    "cannot tell whether the names go on in {}; if they do not, choose their columns",
                    self.described(unknown)
                );
                return Err(Error::input(message).with_setting(purpose.option(), self.setting(names)));
            }
        };
        Ok(())
    }

    /// The columns in `list`, by number or by label.
    fn chosen(&self, list: &str, width: usize) -> Result<Vec<usize>> {
        let column = |item: &str| match number(item) {
            Some(Number::Whole(place)) => {
                usize::try_from(place).ok()?.checked_sub(1).filter(|&at| at < width)
            }
            _ => self.labels.iter().position(|label| person_key(label) == person_key(item)),
        };
        items(list).map(|item| column(item).ok_or_else(|| no_column(item))).collect()
    }

    /// How the organiser would choose `columns`: by label where that can be done.
    pub fn setting(&self, columns: &[usize]) -> String {
        let item = |&at: &usize| match self.labels.get(at) {
            Some(label) if exact_label(label).is_some() && items(label).count() == 1 => {
                label.replace(NON_JOINER, " ")
            }
            _ => (at + 1).to_string(),
        };
        Vec::from_iter(columns.iter().map(item)).join(",")
    }

    /// "columns 1 ('first') and 2 ('last')".
    pub fn described(&self, columns: &[usize]) -> String {
        const MOST_NAMED: usize = 5;
        let one = |&at: &usize| match self.labels.get(at).filter(|label| !label.is_empty()) {
            Some(label) => format!("{} ({})", at + 1, shown(label)),
            None => (at + 1).to_string(),
        };
        let list = Vec::from_iter(columns.iter().take(MOST_NAMED).map(one)).join(" and ");
        format!("column{} {list}", if columns.len() > 1 { "s" } else { "" })
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '،']).map(str::trim)
}

fn no_column(item: &str) -> Error {
    Error::input(format!("there is no column {}; give its label, or its number from 1", shown(item)))
}
