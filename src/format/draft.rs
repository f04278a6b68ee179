//! What a reader has learnt of a file besides its cells.

use num_bigint::{BigInt, BigUint};
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::rule::{ParsedRule, Rule};
use parlor_pattern::{Board, Description};
use parlor_text::quote;

use super::input::Line;
use super::rule_text::{self, RuleText};
use super::sieve::Sieve;
use super::states::States;
use super::zip::Zip;
use super::{Note, ReadOptions, b0, comment};

/// Enough for the largest count of generations, 2^65536.
const MAX_DIGITS: usize = 20_000;

/// Enough for a weight on every neighbour at the largest range.
const MAX_RULE_LENGTH: usize = 4 << 20;

pub struct Draft<'a> {
    pub options: &'a ReadOptions,
    pub budget: Budget,
    /// The archive that the file is in.
    pub zip: Option<&'a Zip>,
    pub rule_text: RuleText,
    /// The file's own, unless the options replace it.
    pub rule: Option<Rule>,
    pub board: Option<Board>,
    pub states: States,
    pub generation: BigUint,
    pub description: Description,
    /// The width and height that a header claims.
    pub size: Option<(i64, i64)>,
    pub b0_signs: b0::Signs,
    /// Has the cells read so far, where only one band of them is wanted.
    pub sieve: Option<Sieve>,
    notes: Vec<Note>,
    comment_bytes: usize,
    /// The number and text of the first line set aside, and how many there are.
    aside: Option<(u64, String, u64)>,
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a ReadOptions, budget: Budget) -> Self {
        let states = match &options.rule {
            Some(chosen) if chosen.rule.states() > 2 => States::Many,
            _ => States::Two,
        };
        Self {
            options,
            budget,
            zip: None,
            rule_text: RuleText::default(),
            rule: None,
            board: None,
            states,
            generation: BigUint::ZERO,
            description: Description::default(),
            size: None,
            b0_signs: b0::Signs::default(),
            sieve: None,
            notes: Vec::new(),
            comment_bytes: 0,
            aside: None,
        }
    }

    pub fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// Leaves out a line that is neither cells nor a comment. All such lines share one note.
    pub fn set_aside(&mut self, line: Line) {
        self.aside.get_or_insert_with(|| (line.number, quote(line.text.trim_ascii()), 0)).2 += 1;
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        if let Some((line, first, count)) = self.aside.take() {
            let what = match count - 1 {
                0 => format!("{first}, which is"),
                1 => format!("{first} and 1 more line, which are"),
                more => format!("{first} and {more} more lines, which are"),
            };
            let text =
                format!("set aside {what} not cells; if that is wrong, name the live symbol, or the format");
            self.notes.insert(0, Note::new(line, text).with_option("read_as"));
        }
        std::mem::take(&mut self.notes)
    }

    /// Takes the rule and topology in `part` of `line`. What the options replace need not be supported.
    pub fn set_rule(&mut self, line: Line, part: &[u8]) -> Result<()> {
        let part = part.trim_ascii();
        if part.len() > MAX_RULE_LENGTH {
            return Err(line
                .locate(part, Error::new(Kind::Limit, "the rule is longer than 4 MiB, which is the limit")));
        }
        let text = String::from_utf8_lossy(part);
        // One of LifeViewer's names has a colon in it.
        let split = text
            .rsplit_once(':')
            .filter(|(_, suffix)| !suffix.starts_with(char::is_numeric) || !suffix.contains(' '));
        let (name, suffix) = split.unwrap_or((&text, ""));
        match self.rule_named(if name.is_empty() { "Life" } else { name.trim() }) {
            Ok(parsed) => {
                rule_text::allow_memory(&parsed.rule, self.budget);
                let has_its_states = |chosen: &Rule| chosen.states() > 2 && chosen.markings().is_none();
                if parsed.rule.markings().is_some() && !has_its_states(self.chosen_rule()) {
                    self.states = States::Marked;
                } else if parsed.rule.states() > 2 && self.states == States::Two {
                    self.states = States::Many;
                }
                self.rule = Some(parsed.rule);
            }
            Err(error) if self.options.rule.is_none() => {
                return Err(if error.line == 0 { line.locate(part, error) } else { error });
            }
            Err(_) if self.states == States::Two => self.states = States::Many,
            Err(_) => {}
        }
        self.b0_signs.is_bounded = Board::parse(suffix).is_ok_and(|board| board.grid().is_some());
        if !suffix.trim().is_empty() && self.options.chosen_board().is_none() {
            self.board = Some(Board::parse(suffix).map_err(|error| line.locate(part, error))?);
        }
        Ok(())
    }

    /// A rule that came with the pattern is taken before any other of its name. History rules and their like are
    /// the exception, as in Golly: old files carry tables for them.
    fn rule_named(&self, name: &str) -> Result<ParsedRule> {
        let own = match (self.rule_text.rule(name)?, self.zip) {
            (None, Some(zip)) => zip.rule(name, self.budget)?,
            (rule, _) => rule,
        };
        match own.filter(|_| !Rule::parse(name).is_ok_and(|known| known.rule.markings().is_some())) {
            Some(rule) => Ok(ParsedRule { rule, board: None }),
            None => Rule::parse_named(name, true, &mut |name| self.options.find_rule(name, self.budget)),
        }
    }

    pub fn set_generation(&mut self, line: Line, part: &[u8]) -> Result<()> {
        let generation = big_number(line, part)?.try_into();
        self.generation =
            generation.map_err(|_| line.error(part, "the generation is negative; correct it"))?;
        Ok(())
    }

    /// Takes a line of text under its letter: `N` for the name, `O` for the author, or any other.
    pub fn describe(&mut self, line: Line, letter: u8, text: &[u8]) {
        if let Some(is_inverted) = str::from_utf8(text.trim_ascii()).ok().and_then(b0::says_inverted) {
            self.b0_signs.is_inverted = Some(is_inverted);
            return;
        }
        let had_room = self.comment_bytes <= comment::MAX_BYTES;
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + size_of::<String>());
        if self.comment_bytes > comment::MAX_BYTES {
            if had_room {
                self.note(Note::new(line.number, "left out the comments past the first 1 MiB"));
            }
            return;
        }
        let text = comment::decode(text.strip_prefix(b" ").unwrap_or(text));
        match (letter, &mut self.description) {
            (b'N' | b'O', _) if text.is_empty() => {}
            (b'N', Description { name: field @ None, .. })
            | (b'O', Description { author: field @ None, .. }) => *field = Some(text.trim().to_string()),
            (_, description) => description.comments.push(text),
        }
    }

    /// Takes a comment that starts with `#`, `!` or `//`. Any other line is passed over.
    pub fn describe_any(&mut self, line: Line) {
        match line.text.trim_ascii() {
            [b'#', ..] => self.describe_tagged(line),
            [b'!', text @ ..] | [b'/', b'/', text @ ..] => self.describe_untagged(line, text),
            _ => {}
        }
    }

    /// For the formats that have one kind of comment, and so put `Name:` and `Author:` in its `text`.
    fn describe_untagged(&mut self, line: Line, text: &[u8]) {
        let field = |tag, letter| Some((letter, after(text.trim_ascii(), tag)?));
        let (letter, text) = field("Name:", b'N').or(field("Author:", b'O')).unwrap_or((b'C', text));
        self.describe(line, letter, text);
    }

    /// Takes a line that starts with `#`, in a format where that may be a line of a rule file.
    pub fn take_comment(&mut self, line: Line) -> Result<()> {
        match line.text.strip_prefix(b"#@") {
            Some(text) => self
                .rule_text
                .push(Line { text: text.strip_prefix(b" ").unwrap_or(text), ..line }, self.budget)?,
            None => self.describe_tagged(line),
        }
        Ok(())
    }

    /// Takes a comment that starts with `#`, with or without a letter after it.
    pub fn describe_tagged(&mut self, line: Line) {
        match line.text.trim_ascii() {
            [_, letter @ (b'N' | b'O' | b'C' | b'D' | b'c'), text @ ..]
                if text.first().is_none_or(|next| !next.is_ascii_lowercase()) =>
            {
                match letter {
                    b'D' => self.describe_untagged(line, text),
                    _ => self.describe(line, *letter, text),
                }
            }
            text => self.describe(line, b'C', text.get(1..).unwrap_or_default()),
        }
    }
}

/// The whole number that is `part` of `line`, with any commas between its thousands.
pub fn big_number(line: Line, part: &[u8]) -> Result<BigInt> {
    let part = part.trim_ascii();
    if part.len() > MAX_DIGITS {
        let message = format!("a number has more than {MAX_DIGITS} digits, which is the limit");
        return Err(line.locate(part, Error::new(Kind::Limit, message)));
    }
    let digits: Vec<u8> = part.iter().copied().filter(|&byte| byte != b',').collect();
    BigInt::parse_bytes(&digits, 10)
        .ok_or_else(|| line.error(part, format!("{} is not a whole number; correct it", quote(part))))
}

/// Refuses a generation that `big_number` would.
pub fn check_generation(generation: &BigUint) -> Result<()> {
    if generation.bits() < 3 * MAX_DIGITS as u64 || *generation < BigUint::from(10u8).pow(MAX_DIGITS as u32) {
        return Ok(());
    }
    let message =
        format!("the generation has more than {MAX_DIGITS} digits, the limit in a file; save only the cells");
    Err(Error::new(Kind::Limit, message).with_setting("format", "life106"))
}

/// Whether what follows `#R` with no space is a rule, as `b36/s23` is.
pub fn is_rule(text: &[u8]) -> bool {
    let has_counts = text.contains(&b'/') && text.iter().any(u8::is_ascii_digit) && !text.contains(&b' ');
    has_counts || text.len() < 100 && Rule::parse(&String::from_utf8_lossy(text)).is_ok()
}

/// The words of a line.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A word as a number.
pub fn number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}
