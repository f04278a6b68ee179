//! Who answered rightly, and who did first. All of one person's answers are one entry, which is right if any
//! of them is.

use std::collections::HashMap;
use std::io::Write;

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Note, Result};
use parlor_text::listing::{buffered, never_a_formula, write_aligned, write_csv, write_mark_for_excel};
use parlor_text::{one_line, quote};

use super::refuse_clashes;
use crate::sheet::{ColumnChoice, Entrants, Moment, Purpose, person_key, unordered_key};
use crate::{Judge, Text};

const CORRECT: &str = "correct";

pub struct Results {
    judge: Judge,
    answers: Vec<Answer>,
    roster: Option<Vec<String>>,
    has_times: bool,
}

#[derive(Default)]
struct Answer {
    name: String,
    result: &'static str,
    /// Why it is not correct.
    reason: String,
    text: String,
    time: String,
    moment: Option<Moment>,
}

/// One person's entry.
struct Standing<'a> {
    name: &'a str,
    /// Their first right answer, or else their last. `None` if they are on the roster and gave none.
    answer: Option<&'a Answer>,
    tries: usize,
    is_outsider: bool,
    /// From 1, for those on the roster whose right answer has a time. Those who tie share one.
    rank: Option<usize>,
}

impl Results {
    pub fn new(judge: Judge) -> Self {
        Self { judge, answers: Vec::new(), roster: None, has_times: false }
    }

    /// A file that is no text gets a row that says so, and spoils nobody else's.
    pub fn add_file(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let answer = match Text::load(file) {
            Ok(text) => self.judged(&text)?,
            Err(error) if error.kind == Kind::Memory => return Err(error),
            Err(error) => Answer { result: "unreadable", reason: error.to_string(), ..Answer::default() },
        };
        self.answers.try_push(Answer { name: one_line(name)?, ..answer })
    }

    /// Adds every row, or none. Returns notes on how it was read.
    pub fn add_table(&mut self, file: &[u8], choice: &ColumnChoice) -> Result<Vec<Note>> {
        let Entrants { entries, has_times, notes } = Entrants::read(file, choice, Purpose::Answers)?;
        let mut answers = Vec::new();
        for entry in entries {
            let judged = self.judged(&Text::from_utf8(entry.answer.as_bytes())?)?;
            answers.try_push(Answer {
                name: entry.name,
                time: entry.time,
                moment: entry.moment,
                ..judged
            })?;
        }
        self.answers.try_reserve(answers.len())?;
        self.answers.extend(answers);
        self.has_times |= has_times;
        Ok(notes)
    }

    /// Returns notes on how it was read.
    pub fn set_roster(&mut self, file: &[u8], columns: Option<&str>) -> Result<Vec<Note>> {
        let roster = Entrants::read(
            file,
            &ColumnChoice { names: columns, ..ColumnChoice::default() },
            Purpose::Roster,
        )?;
        refuse_clashes(&roster.entries, "be taken for one person", |entry| Ok(person_key(&entry.name)))?;
        self.roster = Some(collected(roster.entries.into_iter().map(|entry| entry.name))?);
        Ok(roster.notes)
    }

    fn judged(&self, text: &Text) -> Result<Answer> {
        let (result, reason) = match self.judge.difference(text)? {
            Some(difference) => ("wrong", difference.message),
            None => (CORRECT, String::new()),
        };
        Ok(Answer { result, reason, text: one_line(&text.to_utf8()?)?, ..Answer::default() })
    }

    /// In the roster's order and then the answers', or with times, those who were right first.
    fn standings(&self) -> Result<Vec<Standing<'_>>> {
        let roster = self.roster.as_deref().unwrap_or_default();
        let entry = |name, is_outsider| Standing { name, answer: None, tries: 0, is_outsider, rank: None };
        let mut standings = collected(roster.iter().map(|name| entry(name.as_str(), false)))?;
        let (mut by_name, mut by_words) = (HashMap::new(), HashMap::new());
        by_name.try_reserve(roster.len() + self.answers.len())?;
        by_words.try_reserve(roster.len())?;
        for (index, name) in roster.iter().enumerate() {
            by_name.insert(person_key(name), index);
            by_words.entry(unordered_key(name)).and_modify(|only| *only = None).or_insert(Some(index));
        }
        for answer in &self.answers {
            let reordered = || by_words.get(&unordered_key(&answer.name)).copied().flatten();
            let index = *by_name
                .entry(person_key(&answer.name))
                .or_insert_with(|| reordered().unwrap_or(standings.len()));
            if index == standings.len() {
                standings.try_push(entry(&answer.name, self.roster.is_some()))?;
            }
            standings[index].add(answer);
        }
        if self.has_times {
            standings.sort_by_key(|it| (!it.is_correct(), it.moment().is_none(), it.moment()));
        }
        let mut ahead = (0, None);
        let ranked = standings.iter_mut().filter(|it| !it.is_outsider && it.moment().is_some());
        for (standing, place) in ranked.zip(1..) {
            if standing.moment() != ahead.1 {
                ahead = (place, standing.moment());
            }
            standing.rank = Some(ahead.0);
        }
        Ok(standings)
    }

    pub fn write(&self, format: &str, out: impl Write) -> Result<()> {
        let standings = self.standings()?;
        buffered(out, |out| match format {
            "text" => self.write_text(&standings, out),
            "csv" => self.write_csv(&standings, out),
            "excel" => {
                let cells = standings.iter().flat_map(|it| [it.name].into_iter().chain(it.texts()));
                write_mark_for_excel(cells, out)?;
                self.write_csv(&standings, out)
            }
            _ => Err(Error::argument(format!(
                "results have no format {}; use text, csv or excel",
                quote(format)
            ))),
        })
    }

    fn write_text(&self, standings: &[Standing], out: &mut impl Write) -> Result<()> {
        let answered = collected(standings.iter().filter(|it| it.answer.is_some()))?;
        let header: &[_] = match self.has_times {
            true => &["rank", "name", "result", "time", "reason"],
            false => &["name", "result", "reason"],
        };
        let row = |index: usize| Ok(header.iter().map(|label| answered[index].cell(label, self)).collect());
        write_aligned(header, answered.len(), row, out)?;
        let correct = answered.iter().filter(|it| it.is_correct()).count();
        writeln!(out, "\n{correct} of {} correct", answered.len())?;
        let those = |is_listed: fn(&Standing) -> bool| standings.iter().filter(move |it| is_listed(it));
        write_names("winner: ", ", tied with ", those(|it| it.rank == Some(1)), out)?;
        write_names("did not answer: ", ", ", those(|it| it.answer.is_none()), out)?;
        write_names("not on the roster: ", ", ", those(|it| it.is_outsider), out)
    }

    fn write_csv(&self, standings: &[Standing], out: &mut impl Write) -> Result<()> {
        let mut header = vec!["name", "result", "reason", "answer"];
        header.extend(["rank", "time"].into_iter().filter(|_| self.has_times));
        let cell = |index: usize, label| never_a_formula(&standings[index].cell(label, self));
        write_csv(
            &header,
            standings.len(),
            |index| Ok(header.iter().map(|it| cell(index, it)).collect()),
            out,
        )
    }
}

/// A line of names, unless there are none. `joint` comes after the first.
fn write_names<'a>(
    heading: &str,
    joint: &str,
    mut people: impl Iterator<Item = &'a Standing<'a>>,
    out: &mut impl Write,
) -> Result<()> {
    let Some(first) = people.next() else { return Ok(()) };
    write!(out, "{heading}{}", first.name)?;
    for (index, next) in people.enumerate() {
        write!(out, "{}{}", if index == 0 { joint } else { ", " }, next.name)?;
    }
    Ok(writeln!(out)?)
}

impl<'a> Standing<'a> {
    fn add(&mut self, answer: &'a Answer) {
        let lateness = |answer: &Answer| (answer.moment.is_none(), answer.moment);
        let is_better =
            self.answer.is_none_or(|kept| match (kept.result == CORRECT, answer.result == CORRECT) {
                (true, true) => lateness(answer) < lateness(kept),
                (false, false) => !answer.text.is_empty(),
                (_, is_correct) => is_correct,
            });
        if is_better {
            self.answer = Some(answer);
        }
        self.tries += 1;
    }

    fn is_correct(&self) -> bool {
        self.answer.is_some_and(|answer| answer.result == CORRECT)
    }

    /// When they were first right.
    fn moment(&self) -> Option<Moment> {
        self.answer.filter(|_| self.is_correct())?.moment
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.answer.into_iter().flat_map(|it| [&*it.reason, &*it.text, &*it.time])
    }

    fn cell(&self, label: &str, results: &Results) -> String {
        match (label, self.answer) {
            ("name", _) => self.name.into(),
            ("rank", _) => self.rank.map_or(String::new(), |rank| rank.to_string()),
            ("result", answer) => answer.map_or("no answer", |answer| answer.result).into(),
            ("time", Some(answer)) => answer.time.clone(),
            ("answer", Some(answer)) => answer.text.clone(),
            ("reason", Some(answer)) => {
                let has_no_time = results.has_times && self.is_correct() && answer.moment.is_none();
                let reasons = [
                    self.is_outsider.then(|| "not on the roster".into()),
                    has_no_time.then(|| "no rank, since the time cannot be read".into()),
                    (self.tries > 1).then(|| format!("{} answers", self.tries)),
                    Some(answer.reason.clone()).filter(|reason| !reason.is_empty()),
                ];
                Vec::from_iter(reasons.into_iter().flatten()).join("; ")
            }
            _ => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Strictness;

    fn written(answers: &str, roster: Option<&str>, format: &str) -> Result<String> {
        let mut results = Results::new(Judge::new(&Text::from_utf8("شب".as_bytes())?, Strictness::Usual)?);
        results.add_table(answers.as_bytes(), &ColumnChoice::default())?;
        roster.map(|roster| results.set_roster(roster.as_bytes(), None)).transpose()?;
        let mut out = Vec::new();
        results.write(format, &mut out)?;
        Ok(String::from_utf8(out).unwrap())
    }

    const SHEET: &str = "time,name,answer\n9:00,Ali Reza,x\n9:30,Sara,شب\n9:20,alireza,شب\n9:05,Kian,شب\n\
        9:40,ALI REZA,\n9:10,Sara,شب.\n?,Mina Karimi,شب\n9:20,Reza,شب\n9:50,Omid,\n";

    #[test]
    fn people_are_ranked_by_their_first_right_answer() {
        assert_eq!(
            written(SHEET, Some("Sara\nAli Reza\nReza\nZahra\nKarimi Mina\nOmid\nHamid"), "text").unwrap(),
            "rank  name         result   time  reason\n      \
                   Kian         correct  9:05  not on the roster\n\
             1     Sara         correct  9:10  2 answers\n\
             2     Ali Reza     correct  9:20  3 answers\n\
             2     Reza         correct  9:20\n      \
                   Karimi Mina  correct  ?     no rank, since the time cannot be read\n      \
                   Omid         wrong    9:50  the answer has no letters\n\n\
             5 of 6 correct\nwinner: Sara\ndid not answer: Zahra, Hamid\nnot on the roster: Kian\n"
        );
        assert!(written(SHEET, None, "text").unwrap().ends_with("5 of 6 correct\nwinner: Kian\n"));
    }

    #[test]
    fn csv_has_a_row_for_those_who_did_not_answer_and_a_mark_for_excel() {
        let rows = "name,result,reason,answer\nSara,correct,,شب\nAli,no answer,,\n";
        assert_eq!(written("Sara,شب", Some("Sara\nAli"), "csv").unwrap(), rows);
        assert_eq!(written("Sara,شب", Some("Sara\nAli"), "excel").unwrap(), format!("\u{feff}{rows}"));
        assert!(written("Sara: ", None, "excel").unwrap().starts_with("name,"));
    }

    #[test]
    fn a_roster_with_one_name_twice_is_refused() {
        let error = written("Sara,شب", Some("Ali Reza\nAlireza"), "text").unwrap_err();
        assert!(error.message.contains("would be taken for one person"));
    }
}
