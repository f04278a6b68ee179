//! A whole contest: a puzzle for each name on a roster, and the results of their answers.

mod results;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use parlor_base::memory::{TryPush, copied};
use parlor_base::{Error, Kind, Note, Result};
use parlor_text::persian::is_combining;
use unicode_normalization::UnicodeNormalization;

pub use self::results::Results;
use crate::message::write_short_message;
use crate::sheet::{ColumnChoice, Entrant, Entrants, Purpose, person_key, shown};
use crate::{Language, Text, scramble, write_message};

/// Well within any file system's limit, in bytes.
const LONGEST_FILE_NAME: usize = 120;

/// What a message on Telegram holds, in units of UTF-16.
const LONGEST_CHAT: usize = 4096;

const MOST_CLASHES_NAMED: usize = 10;

/// How the puzzles of a contest are made and sent.
#[derive(Clone, Copy)]
pub struct Mailing {
    pub rounds: Option<u64>,
    pub language: Language,
    /// Whether each message is short, with its log in a file beside it.
    pub is_short: bool,
}

pub struct Contest {
    verse: Text,
    /// What each participant's seed starts with. The name follows.
    seed: Vec<u8>,
    mailing: Mailing,
    roster: Entrants,
}

impl Contest {
    /// Refuses a roster in which two would get the same puzzle or file, or be judged as one.
    pub fn new(
        verse: &Text,
        seed: &[u8],
        mailing: Mailing,
        roster: &[u8],
        columns: Option<&str>,
    ) -> Result<Self> {
        let roster = Entrants::read(
            roster,
            &ColumnChoice { names: columns, ..ColumnChoice::default() },
            Purpose::Roster,
        )?;
        let mut contest = Self { verse: Text(copied(&verse.0)?), seed: copied(seed)?, mailing, roster };
        let people = &contest.roster.entries;
        refuse_clashes(people, "be taken for one person", |entry| Ok(person_key(&file_stem(&entry.name))))?;
        let mut longest = 0;
        refuse_clashes(people, "get the same puzzle", |entry| {
            let (mut message, mut hash) = (Vec::new(), DefaultHasher::new());
            contest.write_message(entry, &mut message)?;
            longest = longest.max(String::from_utf8_lossy(&message).encode_utf16().count());
            message.clear();
            scramble(verse, &contest.seed_of(entry), mailing.rounds, &mut message)?;
            hash.write(&message);
            Ok(hash.finish())
        })?;
        if longest > LONGEST_CHAT {
            let cause =
                format!("a message has up to {longest} characters, and Telegram takes {LONGEST_CHAT}");
            if mailing.is_short {
                return Err(Error::new(Kind::Limit, format!("{cause}; shorten the verse")));
            }
            let advice = "send each as a file, or give each its log apart";
            contest.roster.notes.push(Note::new(0, format!("{cause}; {advice}")).with_option("short"));
        }
        Ok(contest)
    }

    /// How the roster was read, and whether the messages are too long for a chat.
    pub fn notes(&self) -> &[Note] {
        &self.roster.notes
    }

    /// Each participant's message, and after a short one, its log.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let stems = self.roster.entries.iter().map(|entry| file_stem(&entry.name));
        stems.flat_map(|stem| self.extensions().iter().map(move |extension| format!("{stem}.{extension}")))
    }

    fn extensions(&self) -> &'static [&'static str] {
        if self.mailing.is_short { &["txt", "log"] } else { &["txt"] }
    }

    /// Writes the file at `index` of `file_names`.
    pub fn write(&self, index: usize, out: impl Write) -> Result<()> {
        let (each, missing) = (self.extensions().len(), || format!("there is no file at index {index}"));
        let entry = self.roster.entries.get(index / each).ok_or_else(|| Error::argument(missing()))?;
        match index % each {
            0 => self.write_message(entry, out),
            _ => scramble(&self.verse, &self.seed_of(entry), self.mailing.rounds, out).map(drop),
        }
    }

    fn write_message(&self, entry: &Entrant, mut out: impl Write) -> Result<()> {
        let (Mailing { rounds, language, is_short }, seed) = (self.mailing, self.seed_of(entry));
        out.write_all(format!("{} {}\n\n", language.greeting(), entry.name).as_bytes())?;
        if is_short {
            let log_name = format!("{}.log", file_stem(&entry.name));
            write_short_message(&self.verse, &seed, rounds, language, &log_name, out)
        } else {
            write_message(&self.verse, &seed, rounds, language, out)
        }
    }

    fn seed_of(&self, entry: &Entrant) -> Vec<u8> {
        [&self.seed, entry.name.as_bytes()].concat()
    }
}

/// Names the `people` who share a `key`, and so would meet the `fate`.
fn refuse_clashes<K: Hash + Eq>(
    people: &[Entrant],
    fate: &str,
    mut key: impl FnMut(&Entrant) -> Result<K>,
) -> Result<()> {
    let (mut seen, mut clashes) = (HashMap::new(), Vec::new());
    seen.try_reserve(people.len())?;
    for entry in people {
        if let Some(other) = seen.insert(key(entry)?, entry) {
            clashes.try_push((other, entry))?;
        }
    }
    let Some(&(_, first)) = clashes.first() else { return Ok(()) };
    let named = |entry: &Entrant| format!("{} (line {})", shown(&entry.name), entry.line);
    let described = |&(a, b): &_| format!("{} and {} would {fate}", named(a), named(b));
    let mut faults = Vec::from_iter(clashes.iter().take(MOST_CLASHES_NAMED).map(described));
    if clashes.len() > MOST_CLASHES_NAMED {
        faults.push(format!("so would {} more", clashes.len() - MOST_CLASHES_NAMED));
    }
    let message = format!("{}; tell them apart, by a surname or a number", faults.join("; "));
    Err(Error::input(message).at(first.line, 0))
}

/// The letters and digits of `name`, with `_` for whatever parts them: safe in any shell and file system.
fn file_stem(name: &str) -> String {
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
    format!("{stem}{}", if stem.is_empty() || is_reserved_by_windows { "_" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contest(verse: &str, rounds: u64, roster: &str) -> Result<Contest> {
        let mailing = Mailing { rounds: Some(rounds), language: Language::English, is_short: true };
        Contest::new(&Text::from_utf8(verse.as_bytes())?, b"", mailing, roster.as_bytes(), None)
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
            assert_eq!(file_stem(name) + ".txt", file);
        }
        assert_eq!(file_stem(&"ش".repeat(200)), "ش".repeat(60));
    }

    #[test]
    fn every_pair_with_one_puzzle_or_one_file_is_named() {
        let error = contest("شب یلدا", 5, "Sara\nAli Reza\nSara\nali/reza\n").err().unwrap();
        assert_eq!(
            error.message,
            "'Sara' (line 1) and 'Sara' (line 3) would be taken for one person; 'Ali Reza' (line 2) and \
             'ali/reza' (line 4) would be taken for one person; tell them apart, by a surname or a number"
        );
        assert!(contest("ab", 1, "Sara\nAli\n").err().unwrap().message.contains("the same puzzle"));
    }

    #[test]
    fn a_short_message_that_no_chat_would_take_is_refused() {
        assert!(contest(&"شب ".repeat(1000), 1, "Sara").is_ok());
        assert_eq!(contest(&"شب ".repeat(1400), 1, "Sara").err().unwrap().kind, Kind::Limit);
    }
}
