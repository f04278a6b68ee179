//! A whole contest: a puzzle for each name on a roster, and the results of their answers.

mod entries;
mod results;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;

use parlor_base::memory::{TryPush, copied};
use parlor_base::{Error, Result};
use parlor_text::persian::{is_combining, name_key};
use parlor_text::quote;
use unicode_normalization::UnicodeNormalization;

use self::entries::Entry;
pub use self::results::Results;
use super::{Text, write_message};

/// Well within any file system's limit, in bytes.
const LONGEST_FILE_NAME: usize = 120;

const MOST_CLASHES_NAMED: usize = 10;

pub struct Contest {
    verse: Text,
    /// What each participant's seed starts with. The name follows.
    seed: Vec<u8>,
    rounds: Option<u64>,
    participants: Vec<Entry>,
}

impl Contest {
    /// Refuses a roster in which two would get the same puzzle or file.
    pub fn new(verse: &Text, seed: &[u8], rounds: Option<u64>, roster: &[u8]) -> Result<Self> {
        let participants = entries::roster(roster)?;
        let contest = Self { verse: Text(copied(&verse.0)?), seed: copied(seed)?, rounds, participants };
        contest.refuse_clashes()?;
        Ok(contest)
    }

    pub fn file_names(&self) -> impl Iterator<Item = String> {
        self.participants.iter().map(|participant| file_name(&participant.name))
    }

    pub fn write(&self, index: usize, mut out: impl Write) -> Result<()> {
        let missing = || Error::argument(format!("there is no participant at index {index}"));
        let participant = self.participants.get(index).ok_or_else(missing)?;
        out.write_all(format!("For {}\n\n", participant.name).as_bytes())?;
        self.write_puzzle(participant, out)
    }

    fn write_puzzle(&self, participant: &Entry, out: impl Write) -> Result<()> {
        write_message(&self.verse, &[&self.seed, participant.name.as_bytes()].concat(), self.rounds, out)
    }

    fn refuse_clashes(&self) -> Result<()> {
        let (mut files, mut puzzles, mut clashes) = (HashMap::new(), HashMap::new(), Vec::new());
        files.try_reserve(self.participants.len())?;
        puzzles.try_reserve(self.participants.len())?;
        for participant in &self.participants {
            let (mut message, mut hash) = (Vec::new(), DefaultHasher::new());
            self.write_puzzle(participant, &mut message)?;
            hash.write(&message);
            let same_puzzle = puzzles.insert(hash.finish(), participant).map(|other| (other, "puzzle"));
            // Some file systems ignore case and Unicode's forms.
            let same_file = files.insert(name_key(&file_name(&participant.name)), participant);
            if let Some((other, what)) = same_puzzle.or(same_file.map(|other| (other, "file"))) {
                clashes.try_push((other, participant, what))?;
            }
        }
        let Some(&(_, first, _)) = clashes.first() else { return Ok(()) };
        let named = |entry: &Entry| format!("{} (line {})", quote(&entry.name), entry.line);
        let described =
            |&(a, b, what): &_| format!("{} and {} would get the same {what}", named(a), named(b));
        let mut faults = Vec::from_iter(clashes.iter().take(MOST_CLASHES_NAMED).map(described));
        if clashes.len() > MOST_CLASHES_NAMED {
            faults.push(format!("so would {} more", clashes.len() - MOST_CLASHES_NAMED));
        }
        let message = format!("{}; tell them apart, by a surname or a number", faults.join("; "));
        Err(Error::input(message).at(first.line, 0))
    }
}

/// The letters and digits of `name`, with `_` for whatever parts them: safe in any shell and file system.
fn file_name(name: &str) -> String {
    let name = String::from_iter(name.nfc());
    let words = name.split(|character: char| !character.is_alphanumeric() && !is_combining(character));
    let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    while stem.len() > LONGEST_FILE_NAME {
        stem.pop();
    }
    let is_reserved_by_windows = matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    format!("{stem}{}.txt", if stem.is_empty() || is_reserved_by_windows { "_" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contest(verse: &str, rounds: u64, roster: &str) -> Result<Contest> {
        Contest::new(&Text::from_utf8(verse.as_bytes())?, b"", Some(rounds), roster.as_bytes())
    }

    #[test]
    fn any_name_becomes_a_safe_file_name() {
        for (name, file) in [
            ("Sara Ahmadi", "Sara_Ahmadi.txt"),
            ("علی\u{200c}رضا", "علی_رضا.txt"),
            ("../../etc/passwd", "etc_passwd.txt"),
            ("-rf $(x) C:\\", "rf_x_C.txt"),
            ("..", "_.txt"),
            ("Con", "Con_.txt"),
            ("Zoe\u{308}", "Zoë.txt"),
        ] {
            assert_eq!(file_name(name), file);
        }
        assert_eq!(file_name(&"ش".repeat(200)), "ش".repeat(60) + ".txt");
    }

    #[test]
    fn every_pair_with_one_puzzle_or_one_file_is_named() {
        let error = contest("شب یلدا", 5, "Sara\nAli Reza\nSara\nali/reza\n").err().unwrap();
        assert_eq!(
            error.message,
            "'Sara' (line 1) and 'Sara' (line 3) would get the same puzzle; 'Ali Reza' (line 2) and \
             'ali/reza' (line 4) would get the same file; tell them apart, by a surname or a number"
        );
        assert!(contest("ab", 1, "Sara\nAli\n").err().unwrap().message.contains("the same puzzle"));
    }
}
