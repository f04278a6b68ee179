//! What a reader has learnt of a file besides its cells.

use num_bigint::{BigInt, BigUint};
use parlor_base::{Error, Kind, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Description};
use parlor_text::quote;

use super::input::Line;
use super::sieve::Sieve;
use super::states::States;
use super::{Note, ReadOptions, comment};

/// The memory that a file's comments may take. Any more are left out, with a note.
const MAX_COMMENT_BYTES: usize = 1 << 20;

/// Enough for the largest count of generations, 2^65536.
const MAX_DIGITS: usize = 20_000;

const MAX_RULE_LENGTH: usize = 1000;

pub struct Draft<'a> {
    pub options: &'a ReadOptions,
    /// The file's own, unless the options replace it.
    pub rule: Option<Rule>,
    pub board: Option<Board>,
    pub states: States,
    pub generation: BigUint,
    pub description: Description,
    /// Has the cells read so far, where only one band of them is wanted.
    pub sieve: Option<Sieve>,
    notes: Vec<Note>,
    comment_bytes: usize,
    /// The number and text of the first line set aside, and how many there are.
    aside: Option<(u64, String, u64)>,
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let states = match &options.rule {
            Some(chosen) if chosen.rule.states() > 2 => States::Many,
            _ => States::Two,
        };
        Self {
            options,
            rule: None,
            board: None,
            states,
            generation: BigUint::ZERO,
            description: Description::default(),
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
        let text = String::from_utf8_lossy(&part[..part.len().min(MAX_RULE_LENGTH)]);
        let (name, suffix) = text.split_once(':').unwrap_or((&text, ""));
        match self.options.parse_rule(if name.is_empty() { "Life" } else { name }) {
            Ok(parsed) => {
                let has_its_states = |chosen: &Rule| chosen.states() > 2 && chosen.markings().is_none();
                if parsed.rule.markings().is_some() && !has_its_states(self.chosen_rule()) {
                    self.states = States::Marked;
                } else if parsed.rule.states() > 2 && self.states == States::Two {
                    self.states = States::Many;
                }
                self.rule = Some(parsed.rule);
            }
            Err(error) if self.options.rule.is_none() => return Err(line.locate(part, error)),
            Err(_) if self.states == States::Two => self.states = States::Many,
            Err(_) => {}
        }
        if !suffix.trim().is_empty() && self.options.chosen_board().is_none() {
            self.board = Some(Board::parse(suffix).map_err(|error| line.locate(part, error))?);
        }
        Ok(())
    }

    pub fn set_generation(&mut self, line: Line, part: &[u8]) -> Result<()> {
        let generation = big_number(line, part)?.try_into();
        self.generation =
            generation.map_err(|_| line.error(part, "the generation is negative; correct it"))?;
        Ok(())
    }

    /// Takes a line of text under its letter: `N` for the name, `O` for the author, or any other.
    pub fn describe(&mut self, line: Line, letter: u8, text: &[u8]) {
        let had_room = self.comment_bytes <= MAX_COMMENT_BYTES;
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + size_of::<String>());
        if self.comment_bytes > MAX_COMMENT_BYTES {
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
            [b'!', text @ ..] | [b'/', b'/', text @ ..] => {
                let field = |tag, letter| Some((letter, after(text.trim_ascii(), tag)?));
                let (letter, text) = field("Name:", b'N').or(field("Author:", b'O')).unwrap_or((b'C', text));
                self.describe(line, letter, text);
            }
            _ => {}
        }
    }

    /// Takes a comment that starts with `#`, with or without a letter after it.
    pub fn describe_tagged(&mut self, line: Line) {
        match line.text.trim_ascii() {
            [_, letter @ (b'N' | b'O' | b'C' | b'D' | b'c'), text @ ..]
                if text.first().is_none_or(|next| !next.is_ascii_lowercase()) =>
            {
                self.describe(line, *letter, text);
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
