//! The table of who answered rightly.

use std::io::Write;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use parlor_text::listing::{buffered, never_a_formula, write_aligned, write_csv};
use parlor_text::one_line;
use parlor_text::quote;

use super::entries;
use crate::{Judge, Text};

const CORRECT: &str = "correct";

pub struct Results {
    judge: Judge,
    verdicts: Vec<Verdict>,
}

struct Verdict {
    name: String,
    result: &'static str,
    /// Why it is not correct.
    reason: String,
    answer: String,
}

impl Results {
    pub fn new(judge: Judge) -> Self {
        Self { judge, verdicts: Vec::new() }
    }

    /// A file that is no text gets a row that says so, and spoils nobody else's.
    pub fn add_file(&mut self, name: &str, file: &[u8]) -> Result<()> {
        let verdict = match Text::load(file) {
            Ok(answer) => self.verdict(name, &answer)?,
            Err(error) if error.kind == Kind::Memory => return Err(error),
            Err(error) => Verdict {
                name: one_line(name)?,
                result: "unreadable",
                reason: error.to_string(),
                answer: String::new(),
            },
        };
        self.verdicts.try_push(verdict)
    }

    /// Adds every row, or none.
    pub fn add_table(&mut self, file: &[u8]) -> Result<()> {
        let mut verdicts = Vec::new();
        for entry in entries::answers(file)? {
            verdicts.try_push(self.verdict(&entry.name, &Text::from_utf8(entry.answer.as_bytes())?)?)?;
        }
        self.verdicts.try_reserve(verdicts.len())?;
        self.verdicts.extend(verdicts);
        Ok(())
    }

    fn verdict(&self, name: &str, answer: &Text) -> Result<Verdict> {
        let (result, reason) = match self.judge.difference(answer)? {
            Some(difference) => ("wrong", difference.message),
            None => (CORRECT, String::new()),
        };
        Ok(Verdict { name: one_line(name)?, result, reason, answer: one_line(&answer.to_utf8()?)? })
    }

    pub fn write(&self, format: &str, out: impl Write) -> Result<()> {
        let count = self.verdicts.len();
        let cells = |index: usize| {
            let Verdict { name, result, reason, answer } = &self.verdicts[index];
            [name.as_str(), result, reason, answer]
        };
        buffered(out, |out| match format {
            "text" => {
                let row = |index| Ok(cells(index)[..3].iter().map(|&cell| cell.into()).collect());
                write_aligned(&["name", "result", "reason"], count, row, out)?;
                let correct = self.verdicts.iter().filter(|verdict| verdict.result == CORRECT).count();
                Ok(writeln!(out, "\n{correct} of {count} correct")?)
            }
            "csv" => {
                let row = |index| Ok(cells(index).map(never_a_formula).into());
                write_csv(&["name", "result", "reason", "answer"], count, row, out)
            }
            _ => Err(Error::argument(format!("results have no format {}; use text or csv", quote(format)))),
        })
    }
}
